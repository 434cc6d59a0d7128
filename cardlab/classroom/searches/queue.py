"""Where a class's tables ask for a search."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from cardlab.screens.table.session import Session
from cardlab.screens.table.table import Table

if TYPE_CHECKING:
    from cardlab.classroom.room import Room


class Searches:
    def __init__(self, room: "Room") -> None:
        self._room = room

    def attend(self, table: Table, student: int) -> None:
        """Do the searches that this student's table asks for."""

    def play_unaided(self, session: Session, then: Callable[[], None]) -> None:
        """Make the next move that no person chooses, unless the session has moved on first."""
        session.play_unaided()
        then()
