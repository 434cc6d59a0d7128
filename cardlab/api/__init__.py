"""What a notebook calls to show a screen. Each is loaded when first used: most pages need few."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cardlab.api._ask import ask
    from cardlab.api._check import check
    from cardlab.api._exercises import exercises
    from cardlab.api._experiment import experiment
    from cardlab.api._hand_in import hand_in
    from cardlab.api._home import home
    from cardlab.api._marks import marks
    from cardlab.api._order_explorer import order_explorer
    from cardlab.api._play import play
    from cardlab.api._pool import pool
    from cardlab.api._print_deck import print_deck
    from cardlab.api._question_builder import question_builder
    from cardlab.api._rules import rules
    from cardlab.api._sample_space import sample_space
    from cardlab.api._shuffle_test import shuffle_test
    from cardlab.api._tally import tally
    from cardlab.api._tutorial import tutorial
    from cardlab.api._worksheet import worksheet

__all__ = [
    "ask",
    "check",
    "exercises",
    "experiment",
    "hand_in",
    "home",
    "marks",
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
