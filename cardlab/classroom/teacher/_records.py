"""Downloads, and the activities that are over."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from cardlab.classroom import marks
from cardlab.classroom.activity import Activity
from cardlab.classroom.pieces import delete_form
from cardlab.classroom.room import Room
from cardlab.classroom.teacher._attention import looking_back
from cardlab.classroom.teacher._grid import Pager, grid
from cardlab.classroom.teacher._marking import what_counts
from cardlab.results.store import Json, Row
from cardlab.ui.controls import select
from cardlab.ui.nodes import Child, Node, button, el
from cardlab.ui.screen import Download

_FORMS = {"xlsx": "Excel workbook", "csv": "CSV file"}


class Records:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._form: Literal["csv", "xlsx"] = "xlsx"
        self._shown: Activity | None = None
        self._pager = Pager("earlier page")

    def _show(self, row: Row | None) -> None:
        self._shown = None
        if row is not None:
            self._shown = self._room.stored(row.id)
            self._shown.records["revealed"] = 0  # on this page alone

    def _marks(self, activity: Activity | None) -> Download:
        return marks.download(self._room, self._form, activity)

    def _everything(self) -> Download:
        # Without the byte-order mark, Excel misreads every accented name.
        return Download(f"{self._room.store.name}.csv", f"\ufeff{self._room.as_csv()}")

    def _back_up(self) -> Download:
        return Download(self._room.store.path.name, self._room.store.backup())

    def _delete(self) -> None:
        self._room.deleted = True

    def draw(self, name_of: Callable[[int], str]) -> Child:
        room = self._room
        on = room.activity and room.activity.id
        if self._shown and self._shown.id == on:
            self._shown = None
        choose = partial(setattr, self, "_form")
        forms = select(_FORMS, self._form, choose, key="marks form", data_any_turn=True)
        term = partial(self._marks, None)
        earlier = [row for row in reversed(room.store.activities()) if row.id != on]
        return [
            el(
                ".cl-class-menus",
                el("label", "Marks come as", forms),
                button("Download the term’s marks", term, data_any_turn=True),
                button("Download everything as CSV", self._everything, data_any_turn=True),
                button("Download a backup", self._back_up, data_any_turn=True),
            ),
            [self._past(row, name_of) for row in earlier],
            delete_form("Delete this class", "Delete it for good", "delete", self._delete),
        ]

    def _past(self, row: Row, name_of: Callable[[int], str]) -> Node:
        shown = self._shown if self._shown and self._shown.id == row.id else None
        line = el(
            ".cl-class-row",
            el("p", el("b", str(row.plan["title"])), f" ({row.started[:16]}) "),
            button(
                "Hide" if shown else "Show",
                partial(self._show, None if shown else row),
                key=f"show {row.id}",
            ),
            button("Reopen", partial(self._room.reopen, row.id), key=f"reopen {row.id}"),
        )
        if shown is None:
            return el(".cl-teach-past", line, key=f"past {row.id}")
        work = self._room.store.work(row.id)
        sheet = grid(looking_back(shown, work, name_of), shown.columns(), self._pager)
        return el(".cl-teach-past", line, sheet, self.results(shown, work), key=f"past {row.id}")

    def results(self, activity: Activity, work: dict[int, Json]) -> Node:
        everyone = list(work.values())
        total = activity.total(everyone)
        download = button(
            "Download its marks", partial(self._marks, activity), key=f"marks {activity.id}"
        )
        return el(
            ".cl-teach-results",
            total and el("p.cl-class-wide", total),
            el(".cl-lab-stack", activity.summary(everyone)),
            el(".cl-lab-stack", activity.private_summary(everyone)),
            what_counts(activity),
            el(".cl-class-wide", download),
            key="results",
        )
