"""A game that students have played to its end, as plain data."""

from typing import NamedTuple

from cardlab.classroom.store import Json
from cardlab.engine import outcome_for

VERBS = {"win": "won", "draw": "drew", "loss": "lost"}


class FinishedGame(NamedTuple):
    table: int
    students: list[int | None]  # by seat, with None for a bot's own
    scores: list[int]
    winners: list[int]  # seats, as are `first` and `bots`
    first: int  # who made the first move
    bots: list[int]  # where a bot made any of the moves
    about: Json  # whatever the table was set with, such as a tournament's round

    def outcome(self, seat: int) -> str:
        """It is "win", "draw" or "loss"."""
        return outcome_for(seat, tuple(self.winners), len(self.students))
