"""The teacher's marks and records: downloads, past activities, and what counts."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Literal

from cardlab.classroom import marks
from cardlab.classroom.activity import Activity
from cardlab.classroom.book import Copy, Snapshot
from cardlab.classroom.downloads import Downloader
from cardlab.classroom.pieces import delete_form
from cardlab.classroom.questions.exercises import scored_in
from cardlab.classroom.questions.question import QuestionActivity, questions_in
from cardlab.classroom.room import Room
from cardlab.classroom.teacher._attention import looking_back
from cardlab.classroom.teacher._grid import Pager, grid
from cardlab.files.spreadsheets import for_excel
from cardlab.questions.scoring import Grade
from cardlab.questions.worth import figure
from cardlab.results.class_file import as_a_backup
from cardlab.results.store import Json, Row
from cardlab.ui.controls import select
from cardlab.ui.nodes import Child, Node, button, el
from cardlab.ui.pieces import sheet
from cardlab.ui.screen import Download, Screen

_FORMS = {"xlsx": "Excel workbook", "csv": "CSV file"}


class Records:
    def __init__(self, room: Room, page: Screen) -> None:
        self._room, self._downloader = room, Downloader(room, page)
        self._form: Literal["csv", "xlsx"] = "xlsx"
        self._shown: Activity | None = None
        self._pager = Pager("earlier page")

    def _show(self, row: Row | None) -> None:
        self._shown = None
        if row is not None:
            self._shown = self._room.stored(row.id)
            self._shown.records["revealed"] = 0  # on this page alone

    def _download(self, make: Callable[[Room], Download]) -> None:
        room = self._room
        self._downloader.start(partial(_made, make, Snapshot.of(room.store), room.notebooks))

    def _marks(self, activity: Activity | None) -> None:
        self._download(
            partial(marks.download, form=self._form, only=activity.id if activity else 0)
        )

    def _back_up(self) -> None:
        self._downloader.start(partial(_backup, Snapshot.of(self._room.store)))

    def _delete(self) -> None:
        self._room.deleted = True

    def draw(self) -> Child:
        room = self._room
        on = room.activity and room.activity.id
        if self._shown and self._shown.id == on:
            self._shown = None
        choose = partial(setattr, self, "_form")
        forms = select(_FORMS, self._form, choose, key="marks form", data_any_turn=True)
        term = partial(self._marks, None)
        earlier = [row for row in reversed(room.store.activities()) if row.id != on]
        return [
            el("div", el("a.cl-button", "Open the gradebook", href="gradebook", target="_blank")),
            el(
                ".cl-class-menus",
                el("label", "Marks come as", forms),
                button("Download the term’s marks", term, data_any_turn=True),
                button(
                    "Download everything as CSV",
                    partial(self._download, _everything),
                    data_any_turn=True,
                ),
                button("Download a backup", self._back_up, data_any_turn=True),
                self._downloader.draw(),
            ),
            [self._past(row) for row in earlier],
            delete_form("Delete this class", "Delete it for good", "delete", self._delete),
        ]

    def _past(self, row: Row) -> Node:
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
        sheet = grid(looking_back(shown, work), shown.columns(), self._pager)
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
            _what_counts(activity),
            el(".cl-class-wide", download),
            key="results",
        )


def _made(make: Callable[[Room], Download], snapshot: Snapshot, notebooks: Path) -> Download:
    return make(Room(Copy(snapshot), notebooks, ""))


def _backup(snapshot: Snapshot) -> Download:
    return Download(snapshot.path.name, as_a_backup(snapshot.content))


def _everything(room: Room) -> Download:
    # Without the byte-order mark, Excel misreads every accented name.
    return Download(f"{room.store.name}.csv", for_excel(room.as_csv()))


def _what_counts(activity: Activity) -> Child:
    if scored_in(activity) and not activity.on:  # another page may have changed it
        activity = activity.room.stored(activity.id)
    rows, first = [], 1
    for each in scored_in(activity):
        last = first + len(each.plan["ids"]) - 1
        which = f"Exercises {first} to {last}" if last > first else f"Exercise {first}"
        counts = each.stored.counts
        switch = button(
            "Leave out" if counts else "Count",
            partial(each.record, "counts", not counts),
            key=f"counts {activity.id} {each.name} {counts}",
            aria_label=f"{'Leave out' if counts else 'Count'} {which.lower()}",
        )
        state = "in everyone’s marks. " if counts else "in nobody’s marks. "
        about = el("p", el("b", f"{which}: {state}"), el("span.cl-fine", each.texts[0]))
        rows.append(el(".cl-class-row", switch, about))
        first = last + 1
    return bool(rows) and el(".cl-class-wide.cl-lab-stack", el("h3", "What counts"), rows)


def changed_keys(activity: Activity) -> Child:
    return [_choice(each) for each in questions_in(activity) if each.changes]


def _choice(exercises: QuestionActivity) -> Node:
    name_of = exercises.room.name_of
    rows = sorted(
        (name_of(student), exercises.texts[place], _words(before), _words(after))
        for student, place, before, after in exercises.changes
    )
    heads, key = ("Student", "Question", "Their mark", "If marked again"), exercises.name
    said = "The notebook would mark some answers differently now. No mark changes until you choose."
    return el(
        ".cl-class-news.cl-class-changes",
        el("p", el("b", said), role="alert"),
        el("div", sheet("Marks that would change", heads, rows), tabindex=0),
        el(
            ".cl-lab-buttons",
            button("Mark these again", exercises.mark_again, main=True, key=f"mark again {key}"),
            button("Keep their marks", exercises.keep_marks, key=f"keep marks {key}"),
        ),
        key=f"changes {key}",
    )


def _words(grade: Grade) -> str:
    return f"{figure(grade.points)} of {grade.out_of + grade.waiting:g}, {grade.words}"
