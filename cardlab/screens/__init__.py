"""What each screen shows and does, as plain data. A notebook or a server can host any of them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cardlab.screens._coding import check
    from cardlab.screens._home import home
    from cardlab.screens._problem import Problem

__all__ = ["Problem", "check", "home"]
# Loaded when first used, because a table alone needs no numpy.
_FILES = {"Problem": "_problem", "check": "_coding", "home": "_home"}


def __getattr__(name: str) -> Any:
    if name not in _FILES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_FILES[name]}"), name)
