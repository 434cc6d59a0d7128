"""A table, with the controls that set up its games."""

from typing import Any

from ipywidgets import VBox

from cardlab.engine import State
from cardlab.screens.table.table import Table
from cardlab.widgets._host import Host
from cardlab.widgets._setup import Setup


class TableWidget(VBox):  # type: ignore[misc]
    def __init__(self, table: Table) -> None:
        self._table = table
        host = Host(table)
        super().__init__([host, Setup(table, host)])

    @property
    def state(self) -> State[Any]:
        """The game on the table now."""
        return self._table.state

    def __repr__(self) -> str:
        # A notebook stores this text, so it names no card.
        return f"<A table for {self.state.game.title}>"
