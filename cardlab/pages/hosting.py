"""Hands a screen to the current host. Unless another has taken over, that is the notebook."""

from collections.abc import Callable
from contextvars import ContextVar
from pkgutil import resolve_name
from typing import Any

from cardlab.ui.screen import Screen

Host = Callable[[Callable[[], Screen]], Any]
current_host: ContextVar[Host | None] = ContextVar("current_host", default=None)


def show(make: Callable[[], Screen]) -> Any:
    """`make` gives a fresh screen each time, so that a host can make one for each reader."""
    host = current_host.get() or resolve_name("cardlab.widgets.notebook:widget_for")
    return host(make)
