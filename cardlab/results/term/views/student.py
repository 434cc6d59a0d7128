"""One student across the term: their tasks, skills and misconceptions."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from cardlab.results.term.skills import Topic, Topics
from cardlab.results.term.views.cell import Cell, heading, standing
from cardlab.text.wording import counted
from cardlab.ui.controls import list_items
from cardlab.ui.nodes import Child, Node, button, el, timer
from cardlab.ui.pieces import share_bar
from cardlab.ui.prose import inline

if TYPE_CHECKING:
    from cardlab.results.term.page import Gradebook


class OneStudent:
    def __init__(self, page: "Gradebook", student: str) -> None:
        self.page, self._student = page, student
        self._topics = Topics((), ())
        self._of: object = None  # the results that those are from

    def _opens(self, task: str, key: str = "") -> Node:
        title, cell = self.page.book.assignments[task].title, Cell(self.page, task, self._student)
        return button(title, partial(self.page.open, cell), key=f"open {task} {key}")

    def draw(self) -> Iterator[Child]:
        grid, student = self.page.grid, self._student
        if student not in grid.names:
            yield el("p", "They have been deleted, or matched to someone else.")
            return
        points, out_of, missing = grid.total(student)
        total = f"{points / out_of:.0%} · {points:g} of {out_of:g}" if out_of else "No marks yet"
        total += f" · {missing} missing" * bool(missing)
        yield heading(self.page, student, total, partial(setattr, self, "_student"))
        results = {each: grid.result(each, student) for each in reversed(grid.assignments)}
        if results != self._of:
            self._of, self._topics = results, Topics(grid.assignments, [student])
        self._topics.read(grid)
        if left := len(self._topics.unread):
            yield el("p", "Looking through their work…", timer(0, lambda: None, f"read {left}"))
        skills, mistakes = self._topics.weakest(), self._topics.misconceptions()
        tasks = [el("li.cl-skill", self._opens(t), standing(each)) for t, each in results.items()]
        lists = {
            "Skills, weakest first": list(map(_skill, skills)),
            "Misconceptions, commonest first": list_items([*map(self._mistake, mistakes)]),
            "Tasks, latest first": tasks,
        }
        yield el(
            ".cl-one-columns",
            [
                el("section", el("h4", title), el("ul", items or el("li", "None so far.")))
                for title, items in lists.items()
            ],
        )

    def _mistake(self, topic: Topic) -> Child:
        times = len(topic.cases) > 1 and el("b", f"{len(topic.cases)} times: ")
        latest = self._opens(topic.cases[0].assignment, topic.title)
        return [
            el("p", times, inline(topic.title)),
            el("p.cl-fine", f"{topic.within}, in ", latest),
        ]


def _skill(topic: Topic) -> Node:
    said = f"{topic.share:.0%} in {counted(len(topic.cases), 'question')}"
    return el("li.cl-skill", el("b", topic.title), el("span", said), share_bar(topic.share))
