"""The host that a notebook has: each screen becomes an ipywidget."""

import logging
import os
import sys
from typing import Any

from IPython.display import display

from cardlab.pages.hosting import Recipe
from cardlab.pages.open_page import open_screen
from cardlab.screens.table.table import Table
from cardlab.ui.screen import Screen, log
from cardlab.widgets._host import Host


def widget_for(recipe: Recipe) -> Any:
    if "VOILA_REQUEST_URL" in os.environ and not log.handlers:
        # Voila drops what a click prints, so tracebacks go to the server's terminal.
        log.addHandler(logging.StreamHandler(sys.__stderr__))
    name, screen = open_screen(recipe)
    if isinstance(screen, Table):
        return Host(screen, lambda: f"A table for {screen.state.game.title}", work_id=name)
    return Host(screen, work_id=name)


def display_screen(screen: Screen) -> None:
    display(widget_for(Recipe(lambda: screen, title=type(screen).__name__)))  # type: ignore[no-untyped-call]
