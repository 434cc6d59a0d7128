"""`cl.question_builder`: ask a card question with menus."""

from collections.abc import Mapping

from cardlab.odds.hands import Cards
from cardlab.screens.explorers.question_builder import QuestionBuilder
from cardlab.widgets._host import Host


def question_builder(decks: Mapping[str, Cards] | None = None, *, seed: int | None = None) -> Host:
    """Choose a deck, a hand, an event and a condition. See the chance, its count and its Python.

    `decks` adds your own, by name: `{"the sweets": ["Red", "Red", "Blue"]}`.
    With a `seed`, the deals are the same every time.
    """
    return Host(QuestionBuilder(decks, seed=seed))
