"""What a notebook calls to show a screen. Each is loaded when first used: most pages need few."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cardlab.pages.calls._ask import ask
    from cardlab.pages.calls._exercises import exercises
    from cardlab.pages.calls._experiment import experiment
    from cardlab.pages.calls._hand_in import hand_in
    from cardlab.pages.calls._order_explorer import order_explorer
    from cardlab.pages.calls._play import play
    from cardlab.pages.calls._pool import pool
    from cardlab.pages.calls._print_deck import print_deck
    from cardlab.pages.calls._question_builder import question_builder
    from cardlab.pages.calls._rules import rules
    from cardlab.pages.calls._sample_space import sample_space
    from cardlab.pages.calls._shuffle_test import shuffle_test
    from cardlab.pages.calls._tally import tally
    from cardlab.pages.calls._tutorial import tutorial
    from cardlab.pages.calls._worksheet import worksheet

__all__ = [
    "ask",
    "exercises",
    "experiment",
    "hand_in",
    "order_explorer",
    "play",
    "pool",
    "print_deck",
    "question_builder",
    "rules",
    "sample_space",
    "shuffle_test",
    "tally",
    "tutorial",
    "worksheet",
]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}._{name}"), name)
