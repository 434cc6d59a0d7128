"""Students by steps and exercises. Every state has a sign of its own, as well as a colour."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from cardlab.classroom.pieces import bare_button
from cardlab.classroom.progress import TO_MARK, Column, GridCell
from cardlab.classroom.teacher._attention import Student, unsolved
from cardlab.text.wording import counted
from cardlab.ui.controls import select
from cardlab.ui.nodes import Child, Node, el, reused

Watch = Callable[[int], None]

PAGE = 48  # students drawn at once, so that a large class costs little more than a small one
_MOST_NAMED = 12
_FEWEST_ROWS = 6
# Up to so many columns: how many tables fit across a laptop, and a cell's width in pixels.
_LAYOUTS = ((6, 3, 32), (14, 2, 30), (16, 2, 26), (18, 2, 23), (22, 2, 20), (math.inf, 1, 26))
_SIGNS = {"seen": "·", "done": "●", "right": "✓", "wrong": "✗", "gave up": "!"}
_FLAGS = {"stuck": "!", "idle": "z", "offline": "×", "": ""}
_KEY = (
    (GridCell("right"), "right first time"),
    (GridCell("right", 2), "right after 2 wrong"),
    (GridCell("right", helped=True), "took help"),
    (GridCell("wrong", 2), "2 wrong so far"),
    (GridCell("gave up", 4), "gave up"),
    (GridCell("done"), "done"),
    (GridCell("seen"), "opened"),
)


class Pager:
    """Which part of a long list of students is drawn."""

    def __init__(self, key: str) -> None:
        self._key, self._page = key, 0

    def part_of(self, students: Sequence[Student]) -> tuple[Sequence[Student], Child]:
        pages = [students[start : start + PAGE] for start in range(0, len(students), PAGE)]
        if len(pages) < 2:
            return students, None
        page = min(self._page, len(pages) - 1)
        choices = {n: f"{each[0].name} to {each[-1].name}" for n, each in enumerate(pages)}
        turn_to = partial(setattr, self, "_page")
        menu = select(choices, page, turn_to, key=self._key, data_any_turn=True)
        return pages[page], el("label.cl-teach-pager", "Students ", menu, key=f"{self._key} menu")


def needs(students: Sequence[Student], watch: Watch) -> Node:
    """One line, however many there are, so that nothing under it moves."""
    flagged = [s for s in students if s.flag and (s.flag == "stuck" or not s.progress.finished)]
    flagged.sort(key=lambda each: each.urgency, reverse=True)
    counts = Counter(each.flag for each in flagged)
    chips = [_chip(each, watch) for each in flagged[:_MOST_NAMED]]
    more = len(flagged) - len(chips)
    tally = ", ".join(f"{number} {flag}" for flag, number in counts.items())
    return el(
        ".cl-teach-needs",
        el("div", el("h3", "Who needs me?"), el("p", tally or "Nobody just now")),
        el(".cl-teach-chips", chips, more > 0 and el("span", f"and {more} more")),
        key="needs",
    )


def _chip(student: Student, watch: Watch) -> Node:
    name, why = el("b", el("bdi", student.name)), el("span.cl-teach-why", student.why)
    words, look = (_flag(student), name, " ", why), partial(watch, student.id)
    return bare_button(".cl-teach-chip", f"needs {student.id}", look, words, data_flag=student.flag)


def _flag(student: Student) -> Node:
    return el("span.cl-teach-flag", _FLAGS[student.flag], aria_hidden=True)


def grid(
    students: Sequence[Student],
    columns: Sequence[Column],
    pager: Pager,
    watch: Watch | None = None,
    watched: int | None = None,
) -> Node:
    """It is cut into tables that stand side by side, so that a whole class fits on a laptop."""
    if not students:
        return el("p", "Nobody has joined yet.")
    shown, menu = pager.part_of(students)
    across, width = next(each[1:] for each in _LAYOUTS if len(columns) <= each[0])
    rows = max(_FEWEST_ROWS, math.ceil(len(shown) / across))
    head = _head(columns)
    tables = [
        el(
            "table",
            head,
            el("tbody", [_row(s, columns, watch, watched) for s in shown[start : start + rows]]),
        )
        for start in range(0, len(shown), rows)
    ]
    key = len(columns) > 1 and _key(shown, live=bool(watch))
    return el(
        ".cl-teach-sheet",
        el(
            ".cl-teach-grid",
            tables,
            style=f"--columns: {len(columns)}; --across: {across}; --cell: {width}px",
            role="group",
            aria_label="Each student’s progress",
            tabindex=0,
        ),
        el(".cl-teach-under", key, menu, _hardest(students, columns)),
        key="grid",
    )


def _head(columns: Sequence[Column]) -> list[Node]:
    labels = [
        el("th", each.label, scope="col", title=each.title, aria_label=each.title)
        for each in columns
    ]
    groups = [
        el("th", group, scope="col", colspan=len(list(together)), title=group)
        for group, together in groupby(columns, lambda column: column.group)
    ]
    grouped = any(column.group for column in columns)
    student, progress = (el("th", each, scope="col") for each in ("Student", "Progress"))
    widths = [el("col.cl-teach-name"), *(el("col.cl-teach-cell") for _ in columns), el("col")]
    return [
        el("colgroup", widths),
        el(
            "thead",
            grouped and el("tr.cl-teach-groups", el("td"), groups, el("td")),
            el("tr", student, labels, progress),
        ),
    ]


def _row(
    student: Student, columns: Sequence[Column], watch: Watch | None, watched: int | None
) -> Node:
    finished, words, at, cells, _, brief, _ = student.progress
    action = watch and partial(watch, student.id)
    name = [_flag(student), el("bdi", student.name)]
    opener = action and bare_button("", f"watch {student.id}", action, name)
    shown = "✓ " * finished + (brief or words)
    at = at if watch and len(columns) > 1 else ""
    return el(
        "tr",
        el("th", opener or el("div", name), scope="row", title=student.name),
        [_cell("td", cells.get(each.key), each.key == at) for each in columns],
        el("td", student.why and el("b", student.why, " "), shown, title=words),
        key=f"row {student.id}",
        data_flag=student.flag or None,
        data_watched=student.id == watched,
        on_click=action,
        data_any_turn=True,
    )


@reused
def _cell(tag: str, cell: GridCell | None, here: bool) -> Node:
    """A lesson has a thousand, and most are alike."""
    node = Node(tag, {"data-here": "", "title": "here now"} if here else {})
    if cell is not None:
        slow = cell.state == "right" and (cell.wrong_tries or cell.helped)
        words = (cell.words or cell.state) + ", here now" * here
        state = "right later" if slow else cell.state
        node.attributes |= {"data-state": state, "title": words}
        if cell.helped and cell.state != "gave up":
            node.attributes["data-helped"] = ""
        if cell.wrong_tries > 9 or len(cell.sign) > 2:
            node.attributes["data-long"] = ""
        node.children = [cell.sign or _SIGNS[cell.state] + str(min(cell.wrong_tries, 99) or "")]
    return node


def sign(cell: GridCell | None, *, here: bool = False) -> Node:
    return el("span.cl-teach-sign", _cell("span", cell, here))


def _key(students: Sequence[Student], *, live: bool) -> Node:
    """Only the signs that are in use."""
    states = {c.state for each in students for c in each.progress.cells.values() if not c.sign}
    signs = [el("li", sign(cell), words) for cell, words in _KEY if cell.state in states]
    own = {each.progress.cells[key].sign for each in students for key in each.progress.attempts}
    if own - {"", TO_MARK}:
        signs.append(el("li", sign(GridCell("part", sign="1½")), "marks"))
    if any(TO_MARK in each for each in own):
        signs.append(el("li", sign(GridCell("done", sign=TO_MARK)), "for you to mark"))
    return el("ul.cl-teach-key", signs, live and el("li", sign(None, here=True), "here now"))


def _hardest(students: Sequence[Student], columns: Sequence[Column]) -> Child:
    """Where several are wrong, it is quicker to stop the class than to visit each."""
    wrong = Counter(key for student in students for key in unsolved(student.progress))
    column = max(columns, key=lambda each: wrong[each.key], default=None)
    if column is None or wrong[column.key] < 2:
        return None
    many = counted(wrong[column.key], "student")
    return el("p.cl-teach-hardest", el("b", f"Hardest, with {many} wrong: "), column.title)
