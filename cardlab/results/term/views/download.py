"""The Download tab: spreadsheets, and the files that Moodle and Canvas take."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from cardlab.files.spreadsheets import write_csv
from cardlab.files.unpacking import LARGEST_FILE
from cardlab.files.zips import zipped
from cardlab.results.gradebook import Rows
from cardlab.results.term.exports import (
    EVERY,
    TOTAL,
    Export,
    Worksheet,
    read_maximum,
    read_worksheet,
)
from cardlab.results.term.grid import Grid
from cardlab.results.term.sheets import grid_rows, titles_of, workbook
from cardlab.text.wording import counted
from cardlab.ui.controls import file_chooser, form, submit, text_box, wide_menu
from cardlab.ui.nodes import Child, button, el
from cardlab.ui.screen import Download, Upload

if TYPE_CHECKING:
    from cardlab.results.term.page import Gradebook

_WORKSHEET, _FEEDBACK = "Moodle grading worksheet", "Moodle feedback files"
_MOODLE, _CANVAS = "Moodle gradebook import", "Canvas gradebook import"
_STEPS = {
    _WORKSHEET: (
        "In the assignment’s Settings, under Feedback types, tick “Offline grading worksheet” and "
        "“Feedback comments”.",
        "Open “View all submissions”, and under Grading action choose “Upload grading worksheet”.",
        "Tick “Allow updating records…”, or Moodle skips anyone who has a grade or feedback. "
        "These marks and comments replace those that are there.",
    ),
    _FEEDBACK: (
        "In the assignment’s Settings, under Feedback types, tick “File feedback”.",
        "Open “View all submissions”, and under Grading action choose “Upload multiple feedback "
        "files in a zip”. Each student gets their own page.",
    ),
    _MOODLE: (
        "In the course’s Grades, choose Import, and upload the file.",
        "Map from its first column to the field of that name.",
        "The marks are percentages. Map each to “New grade item”, or to an item that is out of 100.",
    ),
    _CANVAS: (
        "In the course’s Grades, choose Import, and upload the file.",
        "Say which assignment each column is for, and check the changes before you save them.",
    ),
}


class Downloads:
    def __init__(self, page: "Gradebook") -> None:
        self._page, self._kind, self._which, self._zeros = page, _WORKSHEET, "", False
        self._given: dict[str, tuple[str, Worksheet]] = {}  # by assignment, with its file's name

    def _set(self, name: str, value: object) -> None:
        setattr(self, f"_{name}", value)

    def _give(self, which: str, file: Upload) -> None:
        self._given[which] = file.name, read_worksheet(file)

    def _send(self, ending: str, make: Callable[[Grid], str | bytes]) -> Download | None:
        today, name = self._page.grid.today, f"{self._page.book.name} {ending}"
        return self._page.home.download(lambda book: Download(name, make(Grid(book, today))))

    def draw(self) -> Iterator[Child]:
        grid = self._page.grid
        if not grid.assignments:
            yield el("p", "There is nothing to download until a task has been added.")
            return
        waiting = sum(bool(grid.result(a, s).waiting) for a in grid.assignments for s in grid.names)
        sheets = [
            button("Download workbook", partial(self._send, "marks.xlsx", workbook), main=True),
            button("Download CSV", partial(self._send, "marks.csv", lambda g: _csv(grid_rows(g)))),
        ]
        yield el("h2.cl-lab-title", "A spreadsheet")
        yield el("p", "Both have the grid. The workbook adds totals, comments and answers.")
        yield waiting > 0 and el(
            "p.cl-term-needs",
            f"Not final: {counted(waiting, 'mark')} will lack the points for written answers until "
            "you give them, under Mark words.",
        )
        yield el(".cl-lab-buttons", sheets)
        yield el("h2.cl-lab-title", "Moodle or Canvas")
        yield el(".cl-term-out", self._for_school(grid))

    def _for_school(self, grid: Grid) -> Iterator[Child]:
        kind, titles = self._kind, titles_of(grid)
        if is_import := kind in (_MOODLE, _CANVAS):
            titles = {EVERY: "Every task that counts", TOTAL: "The term’s total", **titles}
        which = self._which if self._which in titles else grid.assignments[-1]
        source, sheet = (not is_import and self._given.get(which)) or ("", None)
        zeros = self._zeros and kind != _FEEDBACK
        export = Export(grid, which, zeros)
        tables = [] if kind == _FEEDBACK else _tables(export, kind, sheet, 100)
        size = len(export.feedback_files(sheet)) if kind == _FEEDBACK else len(export.going)

        def download(fields: dict[str, str]) -> Download | None:
            maximum = sheet.maximum if sheet else read_maximum(fields.get("maximum", "100"))
            ending = "zip" if kind == _FEEDBACK or len(tables) > 1 else "csv"

            def make(grid: Grid) -> str | bytes:
                again = Export(grid, which, zeros)
                if kind == _FEEDBACK:
                    paths = again.feedback_files(sheet).items()
                    return zipped(
                        {p: feedback_page(grid.book, s, [which]).encode() for s, p in paths}
                    )
                files = [_csv(each) for each in _tables(again, kind, sheet, maximum)]
                parts = {f"marks {n}.csv": each.encode() for n, each in enumerate(files, 1)}
                return zipped(parts) if ending == "zip" else files[0]

            return self._send(f"{titles[which]} {kind}.{ending}", make)

        missing = {False: "Leave it out", True: "Give it 0"}
        yield el(
            ".cl-lab-buttons",
            wide_menu("File", "file", {k: k for k in _STEPS}, kind, partial(self._set, "kind")),
            wide_menu("Marks for", "task", titles, which, partial(self._set, "which")),
            kind != _FEEDBACK
            and wide_menu("Missing work", "zeros", missing, zeros, partial(self._set, "zeros")),
            key="choices",
        )
        if not is_import:
            chooser = file_chooser("worksheet", partial(self._give, which), LARGEST_FILE)
            said = (
                [
                    el("bdi", source),
                    f": {counted(len(sheet.participants), 'student')}, out of {sheet.maximum}.",
                ]
                if sheet
                else "It is under Grading action, as “Download grading worksheet”. It gives the "
                "maximum, and finds those who did not hand in through Moodle."
            )
            give = el("label.cl-button", "Choose Moodle’s worksheet", chooser)
            yield el(".cl-term-line", give, el("span.cl-fine", said, role="status"), key="given")
        reasons = [
            el(
                "li",
                el("b", why),
                ": ",
                [[", " * bool(at), el("bdi", n)] for at, n in enumerate(names)],
            )
            for why, names in export.left_out.items()
        ]
        left = bool(reasons) and el(".cl-term-needs", el("h3", "Left out"), el("ul", reasons))
        yield el("div", left, role="status", key="left out")
        yield len(tables) > 1 and el(
            "p",
            f"You get a zip of {len(tables)} files, to import one by one, since an empty cell would "
            "erase a grade. Tasks share a file if the same students have marks in them.",
        )
        asks = kind == _CANVAS or (kind == _WORKSHEET and not sheet)
        label = f"The assignment’s maximum in {kind.split()[0]}"
        box = asks and text_box(
            label, "maximum", inputmode="numeric", size=6, required=True, key=f"maximum {which}"
        )
        go = submit(f"Download for {counted(size, 'student')}")
        yield (
            form(".cl-lab-form", "send", download, box, go)
            if size
            else el("p", "Nobody has a mark that can go in this file.")
        )
        yield el("ol", [el("li", each) for each in _STEPS[kind]])


def _tables(export: Export, kind: str, sheet: Worksheet | None, maximum: float) -> list[Rows]:
    if kind == _WORKSHEET:
        return export.worksheet(sheet, maximum)
    return export.moodle_import() if kind == _MOODLE else export.canvas_import(maximum)


def _csv(rows: Rows) -> str:
    return "\ufeff" + write_csv(rows)  # or Excel misreads every accented name
