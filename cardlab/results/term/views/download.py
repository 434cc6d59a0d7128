"""The Download tab: spreadsheets, and the files that Moodle and Canvas take."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from cardlab.files.spreadsheets import for_excel, write_csv
from cardlab.files.unpacking import LARGEST_FILE
from cardlab.files.zips import zipped
from cardlab.results.gradebook import Rows
from cardlab.results.term.book import Book
from cardlab.results.term.exports import (
    EVERY,
    TOTAL,
    Export,
    Worksheet,
    read_maximum,
    read_worksheet,
)
from cardlab.results.term.feedback import feedback_page
from cardlab.results.term.grid import Grid
from cardlab.results.term.sheets import grid_rows, titles_of, workbook
from cardlab.text.wording import counted
from cardlab.ui.controls import file_button, form, submit, text_box, wide_menu
from cardlab.ui.nodes import Child, button, el
from cardlab.ui.screen import Download, Upload

if TYPE_CHECKING:
    from cardlab.results.term.page import Gradebook

_WORKSHEET, _FEEDBACK = "Moodle grading worksheet", "Moodle feedback files"
_MOODLE, _CANVAS = "Moodle gradebook import", "Canvas gradebook import"
_SEVERAL = "You get a zip of {files} files to upload in turn, as a blank cell would erase {what}."
_IMPORT = "In the course’s Grades, choose Import, and upload the file."
_STEPS = {
    _WORKSHEET: (
        "In the assignment’s Settings, tick “Offline grading worksheet” and “Feedback comments”.",
        "Open “View all submissions”, and choose “Upload grading worksheet”.",
        "Tick “Allow updating records…”, so that these replace any marks and comments there.",
    ),
    _FEEDBACK: (
        "In the assignment’s Settings, under “Feedback types”, tick “File feedback”.",
        "Open “View all submissions”, and choose “Upload multiple feedback files in a zip”.",
    ),
    _MOODLE: (
        _IMPORT,
        "Under “Identify user by”, map the first column to the field that has the same name.",
        "These are percentages. Map each to “New grade item”, or to an item that is out of 100.",
    ),
    _CANVAS: (_IMPORT, "Say which assignment each column is for. Check the changes, and save."),
}


class _Choice(NamedTuple):
    kind: str = _WORKSHEET
    which: str = ""
    zeros: bool = False
    sheet: Worksheet | None = None

    def tables(self, export: Export, maximum: float) -> list[Rows]:
        if self.kind in (_WORKSHEET, _FEEDBACK):  # the same students are in both
            return export.worksheet(self.sheet, maximum)
        return export.moodle_import() if self.kind == _MOODLE else export.canvas_import(maximum)

    def file(self, maximum: float, grid: Grid) -> Download:
        export = Export(grid, self.which, self.zeros)
        name = f"{grid.book.name} {titles_of(grid).get(self.which, 'term')} {self.kind}"
        if self.kind == _FEEDBACK:
            paths = export.feedback_files(self.sheet).items()
            files = {path: feedback_page(grid.book, each, [self.which]) for each, path in paths}
        else:
            tables = self.tables(export, maximum)
            if len(tables) == 1:
                return Download(f"{name}.csv", _csv(tables[0]))
            files = {f"marks {number}.csv": _csv(each) for number, each in enumerate(tables, 1)}
        return Download(f"{name}.zip", zipped({n: text.encode() for n, text in files.items()}))


class Downloads:
    def __init__(self, page: "Gradebook") -> None:
        self._page, self._choice = page, _Choice()
        self._given: dict[str, Worksheet] = {}  # by assignment

    def _give(self, which: str, file: Upload) -> None:
        self._given[which] = read_worksheet(file)

    def _send_to_school(self, choice: _Choice, fields: dict[str, str]) -> Download | None:
        most = choice.sheet.maximum if choice.sheet else read_maximum(fields.get("maximum", "100"))
        return self._page.download(partial(choice.file, most))

    def draw(self) -> list[Child]:
        grid = self._page.grid
        if not grid.assignments:
            return [el("p", "There is nothing to download until a task has been added.")]
        results = (grid.result(a, s) for a in grid.assignments for s in grid.names)
        waiting = sum(bool(each.waiting or each.unmarked) for each in results)
        said = f"Not final: answers are still to be marked in {counted(waiting, 'cell')}."
        excel = partial(self._page.download, _workbook)
        csv = partial(self._page.download, _grid_alone)
        return [
            el("h2.cl-lab-title", "A spreadsheet"),
            el("p", "The grid of marks. The workbook also has totals, comments and answers."),
            waiting > 0 and el("p.cl-term-needs", said),
            el(".cl-lab-buttons", button("Download workbook", excel), button("Download CSV", csv)),
            el("h2.cl-lab-title", "Moodle or Canvas"),
            el(".cl-term-out", self._for_school(grid)),
        ]

    def _menu(self, label: str, field: str, choices: Mapping[Any, str], now: _Choice) -> Child:
        def choose(value: Any) -> None:
            self._choice = self._choice._replace(**{field: value})

        return wide_menu(label, field, choices, getattr(now, field), choose)

    def _for_school(self, grid: Grid) -> Iterator[Child]:
        (kind, which, zeros, _), titles = self._choice, titles_of(grid)
        if is_import := kind in (_MOODLE, _CANVAS):
            titles = {EVERY: "Every task that counts", TOTAL: "The term’s total", **titles}
        which = which if which in titles else grid.assignments[-1]
        sheet = None if is_import else self._given.get(which)
        now = _Choice(kind, which, zeros and kind != _FEEDBACK, sheet)
        tables = now.tables(export := Export(grid, which, now.zeros), 100)
        missing = self._menu("Missing work", "zeros", {False: "Leave out", True: "Give 0"}, now)
        menus = [self._menu("File", "kind", {each: each for each in _STEPS}, now)]
        menus += [self._menu("Marks for", "which", titles, now), kind != _FEEDBACK and missing]
        yield el(".cl-lab-buttons", menus, key="choices")
        if not is_import:
            give = partial(self._give, which)
            chooser = file_button("Add Moodle’s worksheet", "worksheet", give, LARGEST_FILE)
            said = el("span", _about(sheet, grid.book, which), role="status")
            yield el(".cl-term-line", chooser, said)
        reasons = [
            el(
                "li",
                el("b", why),
                ": ",
                [[", " * bool(at), el("bdi", n)] for at, n in enumerate(s)],
            )
            for why, s in export.left_out.items()
        ]
        left = bool(reasons) and el(".cl-term-needs", el("h3", "Left out"), el("ul", reasons))
        yield el("div", left, role="status", key="left out")
        if len(tables) > 1 and kind != _FEEDBACK:
            what = "a grade" if is_import else "a comment in Moodle"
            yield el("p", _SEVERAL.format(files=len(tables), what=what))
        asks = kind == _CANVAS or (kind == _WORKSHEET and not sheet)
        label, key = f"The assignment’s maximum in {kind.split()[0]}", f"maximum {which}"
        box = asks and text_box(label, "maximum", inputmode="numeric", required=True, key=key)
        go = submit(f"Download for {counted(len(export.going), 'student')}")
        send = form(".cl-lab-form", "send", partial(self._send_to_school, now), box, go)
        yield send if tables else el("p", "Nobody has a mark that can go in this file.")
        steps = el("ol", [el("li", each) for each in _STEPS[kind]])
        yield el("div", el("h3", f"Then in {kind.split()[0]}"), steps)


def _about(sheet: Worksheet | None, book: Book, assignment: str) -> str:
    if sheet is None:
        return "In the assignment’s submissions, choose “Download grading worksheet”."
    said = f"It has {counted(len(sheet.participants), 'student')}, and is out of {sheet.maximum}."
    known = {e.participant for e in book.submissions.values() if e.assignment == assignment} - {""}
    other = " It is not from the assignment that they handed in to. Is it the right one?"
    return said + other * (bool(known) and known.isdisjoint(sheet.participants))


def _workbook(grid: Grid) -> Download:
    return Download(f"{grid.book.name} marks.xlsx", workbook(grid))


def _grid_alone(grid: Grid) -> Download:
    return Download(f"{grid.book.name} marks.csv", _csv(grid_rows(grid)))


def _csv(rows: Rows) -> str:
    return for_excel(write_csv(rows))
