"""What every screen is made of: nodes, form controls, charts, numbers and wording."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cardlab.ui.nodes import button, el
    from cardlab.ui.pieces import fan, row, spot, tag
    from cardlab.ui.screen import Screen

__all__ = ["Screen", "button", "el", "fan", "row", "spot", "tag"]
_MODULES = {"Screen": "screen", "button": "nodes", "el": "nodes"}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES.get(name, 'pieces')}"), name)
