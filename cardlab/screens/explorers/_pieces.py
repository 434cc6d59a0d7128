"""Cards, dice, coins and spinners as they came up, and menus and cards to pick from."""

from collections.abc import Callable, Collection, Iterable
from functools import partial

from cardlab.cards import Card
from cardlab.odds.bag import Bag
from cardlab.odds.dice import Die
from cardlab.odds.nouns import COLOURS
from cardlab.text.refusal import Refusal
from cardlab.text.wording import unknown
from cardlab.ui.controls import select
from cardlab.ui.nodes import Child, Node, el, picture
from cardlab.ui.pieces import fan

_SIDES = {"H": "heads", "T": "tails"}


def is_thrown(bag: object) -> bool:
    return isinstance(bag, Die) and bag.shape in ("die", "coin", "spinner")


def _counter(card: Card) -> Node:
    disc = el("circle", cx=50, cy=50, r=40, fill=card.name, stroke="#888", stroke_width=4)
    drawn = el("svg", disc, viewBox="0 0 100 100", aria_hidden=True)
    return el(".cl-thrown", drawn, el(".cl-caption", card.name))


def outcome(card: Card, bag: Bag | None = None) -> Node:
    if not isinstance(bag, Die) or not is_thrown(bag):
        return el(".cl-card", picture(card._picture()), role="img", aria_label=card.label)
    art = bag._face(bag.entries.index(card))
    name = _SIDES.get(card.name, card.name) if bag.shape == "coin" else card.name
    label = f"A {bag.name or bag.shape} showing {name}"
    return el(
        ".cl-thrown",
        picture(art, "0 0 100 100"),
        bag.shape == "spinner" and el(".cl-caption", name),  # a small one's arrow is hard to read
        role="img",
        aria_label=label,
        data_shape=bag.shape,
    )


def outcomes(cards: Iterable[Card], bag: Bag, label: str) -> Node:
    counters = not is_thrown(bag) and all(
        c.name.lower() in COLOURS and not c.attributes for c in bag.entries
    )
    each = [_counter(card) if counters else outcome(card, bag) for card in cards]
    if counters or is_thrown(bag):
        return el(".cl-throw", each, role="group", aria_label=label)
    return fan(each, label, "small")


def menu(label: str, options: Iterable[str], chosen: int, choose: Callable[[int], None]) -> Node:
    box = select(dict(enumerate(options)), chosen, choose, key=label, aria_label=label)
    return el("label.cl-pick-menu", el("b", label), box)


def one_of(kind: str, given: str, choices: Collection[str]) -> str:
    if given not in choices:
        raise Refusal(unknown(kind, given, choices))
    return given


def faces(cards: Iterable[Card]) -> Node:
    return el(".cl-pick-cards", map(outcome, cards))


def picker(cards: Iterable[Card], picked: Collection[Card], pick: Callable[[Card], None]) -> Node:
    buttons = [
        el(
            "button.cl-card",
            picture(card._picture()),
            key=f"pick {card}",
            type="button",
            aria_label=card.label,
            aria_pressed=card in picked,
            on_click=partial(pick, card),
        )
        for card in cards
    ]
    return el(".cl-pick-cards", buttons, role="group", aria_label="Cards to pick", data_arrows=True)


def beside(first: Child, second: Child) -> Node:
    return el(".cl-pick-split", el(".cl-pick-part", first), el(".cl-pick-part", second))


def news(*text: Child) -> Node:
    return el("p.cl-pick-news", text, key="news", aria_live="polite")
