"""The sample space."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from cardlab.cards import Card
from cardlab.lessons import hosting
from cardlab.screens.explorers.card_events import Given
from cardlab.screens.explorers.sample_space import SampleSpace


def sample_space(
    a: Given | None = None,
    b: Given | None = None,
    *,
    deck: Iterable[Card | str | float] | None = None,
    names: Sequence[str] = ("", ""),
    show: str = "venn",
    menus: bool = True,
) -> Any:
    """Every card of a deck, lit by two events: the cube deck, unless you give another.

    `a` and `b` are events about one random card or about two dice, which make a grid, or else
    functions of a card. `names` says them in words.
    `show` is "cards", "venn", "table", "tree", "addition" or "independence".
    With `menus=False` the reader keeps to these events and this view.
    """
    deck, names = hosting.as_now(deck), hosting.as_now(names)
    make = partial(SampleSpace, a, b, deck=deck, names=names, show=show, menus=menus)
    return hosting.show(make, kind="sample_space")
