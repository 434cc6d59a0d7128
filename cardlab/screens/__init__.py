"""What each screen shows and does, as plain data. A notebook or a server can host any of them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cardlab.screens.table.layout import Layout, Story
    from cardlab.screens.tallies.tally import Tally
    from cardlab.screens.tutorial.walkthrough import Ask, Choice, Do, Opening, Stacked, Walkthrough

__all__ = [
    "Ask",
    "Choice",
    "Do",
    "Layout",
    "Opening",
    "Stacked",
    "Story",
    "Tally",
    "Walkthrough",
]
# Loaded when first used, because a table alone needs no numpy.
_MODULES = {
    "Tally": "cardlab.screens.tallies.tally",
    **dict.fromkeys(("Layout", "Story"), "cardlab.screens.table.layout"),
    **dict.fromkeys(
        ("Ask", "Choice", "Do", "Opening", "Stacked", "Walkthrough"),
        "cardlab.screens.tutorial.walkthrough",
    ),
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES[name]), name)
