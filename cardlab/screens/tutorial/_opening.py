"""The picture that a walk-through opens with: the deck, the deal and the aim."""

from cardlab.cards.card import Hidden
from cardlab.engine.position import Place, Sight, piles_of
from cardlab.screens.table.layout import layout_for
from cardlab.screens.tutorial.walkthrough import AnyState, Opening
from cardlab.ui.nodes import Child, Node, el, picture
from cardlab.ui.pieces import spot, stack


def opening_picture(opening: Opening, dealt: AnyState) -> Node:
    deck, layout = dealt.game.deck, layout_for(dealt.game)
    some = [*deck.cards(layout.cover), *deck][:3]
    cover = [el(".cl-card", picture(layout.art(card))) for card in some]
    piles = []
    for place, cards in piles_of(dealt.position):
        if cards:
            top = cards[0] if place.sight is Sight.FACE_UP else Hidden.showing(cards[0].back)
            name = _name(place)
            piles.append(spot(stack(layout.art(top), len(cards), name), name))
    return el(
        ".cl-opening",
        _part("The deck", el(".cl-opening-art", cover, aria_hidden=True), opening.deck),
        _part("The deal", el(".cl-opening-art", piles), opening.deal),
        _part("The aim", el(".cl-opening-art.cl-opening-aim", "★", aria_hidden=True), opening.aim),
        style=f"--cloth:{layout.colour}",
    )


def _name(place: Place) -> str:
    if place.owner is not None:
        return "Them" if place.owner else "You"
    return "Shown" if place.sight is Sight.FACE_UP else place.field.capitalize()


def _part(heading: str, art: Child, words: str) -> Node:
    return el("div", art, el("p", el("b", f"{heading}. "), words))
