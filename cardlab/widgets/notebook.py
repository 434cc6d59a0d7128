"""The host that a notebook has: each screen becomes an ipywidget."""

from collections.abc import Callable
from typing import Any

from cardlab.screens.table.table import Table
from cardlab.ui.screen import Screen
from cardlab.widgets._host import Host, TableHost


def widget_for(make: Callable[[], Screen]) -> Any:
    screen = make()
    return TableHost(screen) if isinstance(screen, Table) else Host(screen)
