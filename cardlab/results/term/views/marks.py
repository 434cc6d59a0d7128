"""The Marks tab: the grid of students by tasks, and each task's settings."""

from collections.abc import Iterable, Iterator
from datetime import date
from functools import partial
from statistics import fmean
from typing import TYPE_CHECKING, Any

from cardlab.results.class_list import LONGEST_NAME
from cardlab.results.marking.book_views import MarkAgain
from cardlab.results.term.grid import Grid, Result, Status
from cardlab.results.term.views.cell import Cell
from cardlab.results.term.views.student import OneStudent
from cardlab.results.term.views.students import unmatched
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted, visible
from cardlab.ui.controls import Confirm, form, pager, select, submit, text_box
from cardlab.ui.nodes import Child, Node, button, el

if TYPE_CHECKING:
    from cardlab.results.term.page import Gradebook

_AT_ONCE = {"students": 50, "tasks": 40}
_HOME, _WAITING, _UNMARKED = "done at home", "waiting to be marked", "needs its lesson"
_SIGNS = {
    Status.MISSING: "✗",
    Status.LATE: "L",
    Status.EXCUSED: "Ex",
    Status.NOT_DUE: "·",
    _HOME: "⌂",
    _WAITING: "✎",
    _UNMARKED: "?",
}
_STEPS = (
    "Import your class list, on the Students tab.",
    "Drop your students’ hand-ins in the box below, or run a live lesson with this class.",
    "Mark their written answers, give the work back, and download the marks.",
)


class Marks:
    def __init__(self, page: "Gradebook") -> None:
        self.page, self._first = page, dict.fromkeys(_AT_ONCE, 0)
        self._opened = "", ""  # the task and the student last pressed, which Back returns to

    def draw(self) -> Iterator[Child]:
        page, grid = self.page, self.page.grid
        if page.drop_box.arriving:
            yield page.drop_box.draw()
            return
        steps = el("h3", "To begin"), el("ol", [el("li", each) for each in _STEPS])
        yield el(".cl-lab-stack", self._needs(grid) if grid.assignments else steps, key="needs")
        yield page.drop_box.draw()
        shown, pagers = [], []
        for what, every in zip(_AT_ONCE, (list(grid.names), grid.assignments), strict=True):
            first, step = self._first[what] * (self._first[what] < len(every)), _AT_ONCE[what]
            shown.append(every[first : first + step])
            pagers.append(
                pager(len(every), step, first, partial(self._first.__setitem__, what), what)
            )
        yield el(".cl-lab-buttons", pagers, key="pages")
        if grid.assignments:
            yield el(".cl-term-scroll", self._table(grid, *shown), key="grid")
            signs = [el("li", el("b", s, data_is=w), " ", w) for w, s in _SIGNS.items()]
            yield el("ul.cl-term-key", signs, el("li", "Totals leave out missing work."))
        if fillers := [(n, t) for n, t in grid.book.assignments.items() if n in grid.catch_ups]:
            links = [button(t.title, partial(self._open, n), key=n) for n, t in fillers]
            yield el(".cl-term-line", "Homework that only fills gaps in a live lesson:", links)

    def _open(self, task: str = "", student: str = "") -> None:
        self._opened, page = (task, student), self.page
        if task and student:
            page.open(Cell(page, task, student))
        else:
            page.open(Settings(page, task) if task else OneStudent(page, student))

    def _needs(self, grid: Grid) -> Node:
        results = (grid.result(task, each) for task in grid.assignments for each in grid.names)
        names, works = len(unmatched(grid)), sum(each.waiting > 0 for each in results)
        needs = {
            "Students": names and f"Match {counted(names, 'name')}",
            "Mark words": works and f"✎ Mark the words in {counted(works, 'piece')} of work",
        }
        buttons = [button(w, partial(self.page.choose, tab)) for tab, w in needs.items() if w]
        return el(".cl-term-line.cl-term-needs", buttons and [el("b", "For you to do"), buttons])

    def _table(self, grid: Grid, students: list[str], tasks: list[str]) -> Node:
        is_here = any(self._opened) and {*self._opened} <= {"", *tasks, *students}
        totals = {each: grid.total(each) for each in grid.names}
        stop = self._opened if is_here else (tasks[0], "")

        def opens(task: str, student: str, content: Child, **more: Any) -> Node:
            more |= {"tabindex": -1, "on_click": partial(self._open, task, student)}
            if (task, student) == stop:
                more |= {"tabindex": 0, "data_focus": is_here and "show"}
            return el("button", content, key=f"{task}/{student}", **more)

        def heading(name: str) -> Node:
            task = grid.book.assignments[name]
            kind = "due" if task.due else "live" if task.activity else ""
            day = f"{date.fromisoformat(task.due or task.date):%d %b}".lstrip("0")
            under = el("small", f"{kind} {day}" + ", not counted" * (not task.counts))
            words = el("span", task.title, dir="auto"), " ", under
            return el("th", opens(name, "", words, title=task.title), scope="col")

        def row(student: str) -> Iterator[Node]:
            (points, out_of, missing), label = totals[student], grid.names[student]
            name = opens("", student, el("bdi", label), title=label)
            gaps = missing > 0 and (" · ", el("b", f"{missing} missing"))
            under = el("small", f"{points:g}/{out_of:g}" if out_of else "no marks", gaps)
            yield el("th", el("div", name, _mean([(points, out_of)]), under), scope="row")
            for task in tasks:
                shown, said, look = _appearance(grid.result(task, student))
                yield el("td", opens(task, student, shown, aria_label=said, data_is=look))

        means = [el("td", _mean(grid.result(t, s)[1:3] for s in grid.names)) for t in tasks]
        overall = el("div", "Mean", _mean(each[:2] for each in totals.values()))
        corner = el("th", el("div", "Student", el("span", "Total")), scope="col")
        return el(
            "table.cl-term-grid",
            el("thead", el("tr", corner, map(heading, tasks))),
            el("tbody", [el("tr", row(each)) for each in students]),
            el("tfoot", el("tr", el("th", overall, scope="row"), means)),
            aria_label="Marks. Arrow keys move about them.",
            data_cells=True,
        )


def _appearance(result: Result) -> tuple[str, str, str | None]:
    """What a cell shows, what it says to a screen reader, and what it is coloured for."""
    states: list[str] = [result.status] * (result.status != Status.MARKED)
    states += [_HOME] * result.from_home + [_WAITING] * (result.waiting > 0)
    states += [_UNMARKED] * result.unmarked
    mark = [f"{round(result.points, 2):g}/{result.out_of:g}"] * (result.out_of > 0)
    shown = " ".join([*mark, *(_SIGNS[each] for each in states)])
    said = ", ".join([*mark, *states]).replace("/", " of ")
    return shown or "✓", said or "handed in", states[-1] if states else None


def _mean(marks: Iterable[tuple[float, float]]) -> Node:
    shares = [points / out_of for points, out_of in marks if out_of]
    return el("span", f"{fmean(shares):.0%}" if shares else "–")


class Settings:
    def __init__(self, page: "Gradebook", task: str) -> None:
        self.page, self.task, self._deleting = page, task, Confirm()

    def _save(self, fields: dict[str, str]) -> None:
        title, due = visible(fields.get("title", "")), fields.get("due", "")
        if not 0 < len(title) <= LONGEST_NAME:
            raise Refusal(f"Give the task a title, of up to {LONGEST_NAME} letters.")
        try:
            due = due and date.fromisoformat(due).isoformat()
        except ValueError:
            raise Refusal("Choose the due date from the calendar, or leave it empty.") from None
        catch_up = {"True": True, "False": False}.get(fields.get("use", ""))
        tasks = self.page.book.assignments
        new = tasks[self.task]._replace(title=title, due=due, counts="counts" in fields)
        tasks[self.task] = new._replace(catch_up=catch_up)
        self.page.back()

    def _mark_again(self) -> None:
        self.page.open(MarkAgain(self.page, self.task))

    def _delete(self) -> None:
        self.page.book.delete_assignment(self.task)
        self.page.back()

    def draw(self) -> Iterator[Child]:
        book = self.page.book
        if (task := book.assignments.get(self.task)) is None:
            yield el("p", "This task has been deleted.")
            return
        live = {each.lesson for each in book.assignments.values() if each.activity}
        uses = {
            None: "Go by who handed it in",
            True: "Catch-up: it only fills that lesson’s gaps",
            False: "A task of its own",
        }
        use = el("label", "This lesson was also run live", select(uses, task.catch_up, name="use"))
        yield el("h3", el("bdi", task.title))
        yield form(
            ".cl-term-form",
            f"settings {self.task}",
            self._save,
            text_box("Title", "title", value=task.title, dir="auto"),
            el("label", "Due date", el("input", type="date", name="due", value=task.due)),
            not task.activity and task.lesson in live and use,
            el(
                "label.cl-term-line",
                el("input", type="checkbox", name="counts", checked=task.counts),
                "Counts towards the total",
            ),
            el("div", submit("Save")),
        )
        again = button("Mark again by the latest version", self._mark_again)
        yield not task.activity and el(".cl-term-line", again, "You see what would change first.")
        works = counted(sum(s.assignment == self.task for s in book.submissions.values()), "piece")
        said = f"Its {works} of work, and your marks and comments, will leave the gradebook."
        buttons = self._deleting.draw("Delete this task", "Keep it", "Delete it", self._delete)
        yield el(".cl-term-line", self._deleting.asking and el("p", said, role="alert"), buttons)
