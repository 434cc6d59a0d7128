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
_MODULES = {"Layout": "table.layout", "Story": "table.layout", "Tally": "tallies.tally"}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES.get(name, 'tutorial.walkthrough')}"), name)
