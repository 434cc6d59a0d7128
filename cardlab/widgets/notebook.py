"""The host that a notebook has: each screen becomes an ipywidget."""

import logging
import os
import sys
from collections.abc import Callable
from typing import Any

from IPython.display import display

from cardlab.screens.table.table import Table
from cardlab.ui.screen import Screen, log
from cardlab.widgets._host import Host


def widget_for(make: Callable[[], Screen]) -> Any:
    if "VOILA_REQUEST_URL" in os.environ and not log.handlers:
        # Voila drops what a click prints, so tracebacks go to the server's terminal.
        log.addHandler(logging.StreamHandler(sys.__stderr__))
    screen = make()
    if isinstance(screen, Table):
        return Host(screen, lambda: f"A table for {screen.state.game.title}")
    return Host(screen)


def display_screen(screen: Screen) -> None:
    display(widget_for(lambda: screen))  # type: ignore[no-untyped-call]
