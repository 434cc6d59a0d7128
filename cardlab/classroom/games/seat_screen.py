"""A student's screen while students play each other: their own seat, or a wait for one."""

from typing import TYPE_CHECKING

from cardlab.screens.table.features import Features
from cardlab.screens.table.table import Table
from cardlab.screens.table.viewers import OwnDevice
from cardlab.ui.nodes import Child, Node, button, el
from cardlab.ui.screen import Screen

if TYPE_CHECKING:
    from cardlab.classroom.games.seating import Seating

_TURNS = 999_983  # a desk has a million for each activity
_TURNS_A_DEAL = 7919


class SeatScreen(Screen):
    def __init__(self, activity: "Seating", student: int) -> None:
        super().__init__()
        self._activity, self.student = activity, student
        self._table: Table | None = None

    @property
    def turn(self) -> int:
        """It follows from the stored game, so a move sent before a restart counts after it."""
        if (number := self._activity.table_of(self.student)) is None:
            return 0
        live = self._activity.live(number)
        return (live.places.deal * _TURNS_A_DEAL + live.moment) % _TURNS

    @turn.setter
    def turn(self, turn: int) -> None:
        pass

    def draw(self) -> Node:
        activity, student = self._activity, self.student
        if (number := activity.table_of(student)) is None:
            self._table = None
            activity.notice(student)
            return el(".cl-tables-away", activity.without_table(student), key="no table")
        live = activity.live(number)
        live.wake()
        seat = live.places.students.index(student)
        if self._table is None or self._table.session is not live.session:
            plan, before = activity.plan, self._table
            features = Features(
                notes=True,
                odds=True,
                hints=plan.get("hints", False),
                review=plan.get("reviews", False),
            )
            self._table = Table(live.session, viewer=OwnDevice(seat), features=features)
            self._table.shows_odds = before is not None and before.shows_odds
            activity.room.searches.attend(self._table, student)
        if live.session.state.over:
            note = activity.after_game(student)
        else:
            note = seat in live.places.bots and self._stand_in()
        return el(
            ".cl-tables-seat",
            el(".cl-tables-top", activity.above_table(student), note, key="above the table"),
            el("div", self._table.draw(), key=f"deal {live.places.deal}"),
            key="seat",
        )

    def _stand_in(self) -> Child:
        def take_back() -> None:
            self._activity.hand_to_bot(self.student, False)

        return el(
            ".cl-tables-note",
            el("p", "A bot is playing for you.", role="status"),
            button("Take my seat back", take_back, main=True, data_any_turn=True),
        )
