"""The screens, hosted in a notebook. Each is loaded when first used: most pages need only a few."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cardlab.widgets._exercises import exercises
    from cardlab.widgets._experiment import experiment
    from cardlab.widgets._order_explorer import order_explorer
    from cardlab.widgets._play import play
    from cardlab.widgets._pool import pool
    from cardlab.widgets._print_deck import print_deck
    from cardlab.widgets._question_builder import question_builder
    from cardlab.widgets._rules import rules
    from cardlab.widgets._sample_space import sample_space
    from cardlab.widgets._tutorial import tutorial
    from cardlab.widgets._worksheet import worksheet

__all__ = [
    "exercises",
    "experiment",
    "order_explorer",
    "play",
    "pool",
    "print_deck",
    "question_builder",
    "rules",
    "sample_space",
    "tutorial",
    "worksheet",
]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}._{name}"), name)
