"""`cl.question_builder`: ask a card question with menus."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from cardlab.lessons.hosting import as_now, show
from cardlab.odds.hands import Cards
from cardlab.screens.explorers.question_builder import QuestionBuilder


def question_builder(decks: Mapping[str, Cards] | None = None, *, seed: int | None = None) -> Any:
    """Choose a deck, a hand, an event and a condition. See the chance, its count and its Python.

    `decks` adds your own, by name: `{"the sweets": ["Red", "Red", "Blue"]}`.
    With a `seed`, the deals are the same every time.
    """
    if isinstance(decks, Mapping):
        decks = {name: as_now(cards) for name, cards in decks.items()}
    make = partial(QuestionBuilder, decks, seed=seed)
    return show(make, kind="question_builder", takes_seed=seed is None)
