"""A card, die, coin or spinner, drawn as it came up."""

from collections.abc import Iterable

from cardlab.cards import Card
from cardlab.odds.bag import Bag
from cardlab.odds.dice import Die
from cardlab.ui.nodes import Node, el, picture
from cardlab.ui.pieces import fan

_SIDES = {"H": "heads", "T": "tails"}


def is_thrown(bag: object) -> bool:
    return isinstance(bag, Die) and bag.shape in ("die", "coin", "spinner")


def outcome(card: Card, bag: Bag | None = None) -> Node:
    if not isinstance(bag, Die) or not is_thrown(bag):
        return el(".cl-card", picture(card._picture()), role="img", aria_label=card.label)
    art = bag._face(bag.entries.index(card))
    name = _SIDES.get(card.name, card.name) if bag.shape == "coin" else card.name
    label = f"A {bag.shape} showing {name}"
    return el(
        ".cl-thrown",
        picture(art, "0 0 100 100"),
        bag.shape == "spinner" and el(".cl-caption", name),  # a small one's arrow is hard to read
        role="img",
        aria_label=label,
        data_shape=bag.shape,
    )


def outcomes(cards: Iterable[Card], bag: Bag, label: str) -> Node:
    each = [outcome(card, bag) for card in cards]
    if is_thrown(bag):
        return el(".cl-throw", each, role="group", aria_label=label)
    return fan(each, label, "small")
