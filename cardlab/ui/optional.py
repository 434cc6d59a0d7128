"""Libraries that cardlab can hand results to, but does not install."""

from importlib import import_module
from typing import Any


def optional(module: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        package = module.partition(".")[0]
        raise ImportError(f"This needs {package}. Run: python -m pip install {package}") from None
