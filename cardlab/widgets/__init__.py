"""The screens, hosted in a notebook."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cardlab.pages.calls import (
        ask,
        exercises,
        experiment,
        hand_in,
        order_explorer,
        play,
        pool,
        print_deck,
        question_builder,
        rules,
        sample_space,
        tutorial,
        worksheet,
    )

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
    "tutorial",
    "worksheet",
]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("cardlab.pages.calls"), name)
