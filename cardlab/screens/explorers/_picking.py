"""Menus, tabs and cards to pick from, for the order explorer and the sample space."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial

from cardlab.cards import Card
from cardlab.screens.explorers._outcomes import outcome
from cardlab.text.refusal import Refusal
from cardlab.text.wording import unknown
from cardlab.ui.controls import select
from cardlab.ui.nodes import Child, Node, button, el, picture


def menu(label: str, options: Iterable[str], chosen: int, choose: Callable[[int], None]) -> Node:
    box = select(dict(enumerate(options)), chosen, choose, key=label, aria_label=label)
    return el("label.cl-pick-menu", el("b", label), box)


def tabs(label: str, titles: Mapping[str, str], chosen: str, choose: Callable[[str], None]) -> Node:
    buttons = [
        button(title, partial(choose, name), aria_pressed=name == chosen)
        for name, title in titles.items()
    ]
    return el(".cl-pick-bar", buttons, role="group", aria_label=label)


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


def news(*text: Child) -> Node:
    return el("p.cl-pick-news", text, key="news", aria_live="polite")
