"""The Give back tab: each student's own feedback, as files, as slips or on their phone."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING

from cardlab.files.zips import zipped
from cardlab.results.class_list import spelling
from cardlab.results.term.feedback import draw_feedback, feedback_page, style
from cardlab.results.term.grid import Grid
from cardlab.results.term.sheets import titles_of
from cardlab.results.term.site import Site
from cardlab.text.wording import counted
from cardlab.ui.controls import wide_menu
from cardlab.ui.nodes import Child, Node, button, el, fixed, timer
from cardlab.ui.pieces import print_button
from cardlab.ui.screen import Download

if TYPE_CHECKING:
    from cardlab.results.term.page import Gradebook

_AT_A_TIME = 0.05  # seconds of drawing slips, so that a live class is not held up
_FORMS = {"page": "A student’s page", "short": "Short slips", "long": "Slips with the working"}


def zip_of(names: dict[str, str], tasks: list[str], grid: Grid) -> Download:
    """A file for each of `names`, which are by student."""
    files, used = {}, Counter[str]()
    for student, name in names.items():
        safe = " ".join(re.sub(r'[<>:"/\\|?*().\x00-\x1f]', " ", name)[:50].split())
        used[same := spelling(safe)] += 1  # a disk may not tell capitals apart
        path = f"Feedback {safe}" + f" ({used[same]})" * (used[same] > 1)
        files[f"{path}.html"] = feedback_page(grid.book, student, tasks).encode()
    return Download(f"{grid.book.name} feedback.zip", zipped(files))


class GiveBack:
    def __init__(self, page: "Gradebook") -> None:
        self.page, self._site, self._form, self._student = page, Site(page), "page", ""
        self._chosen = set(page.grid.begun()[-1:])
        self._slips: tuple[object, list[Node]] = None, []  # what they are of, and those so far

    def _on_phones(self, tasks: list[str], given: bool) -> None:
        every = self.page.book.assignments
        every.update({each: every[each]._replace(given_back=given) for each in tasks})

    def draw(self) -> Iterator[Child]:
        page, grid, every = self.page, self.page.grid, self.page.book.assignments
        if not (grid.assignments and grid.names):
            yield el("p", "There is nothing to give back until some work has been added.")
            return
        tasks = [each for each in grid.assignments if each in self._chosen]
        ticks = [
            button(
                title + " · on phones" * every[task].given_back,
                partial(self._chosen.symmetric_difference_update, [task]),
                aria_pressed=task in tasks,
                key=f"choose {task}",
            )
            for task, title in reversed(titles_of(grid).items())
        ]
        yield el("p", "Choose one task or several. Each student sees only their own work.")
        yield el(".cl-lab-buttons.cl-back-tasks", ticks, role="group", aria_label="Tasks")
        if not tasks:
            return
        # A nickname with no work in these tasks is nobody who missed them.
        names = {
            student: name
            for student, name in grid.names.items()
            if page.book.students[student].listed
            or any(r.works or any(r.remark) for r in (grid.result(t, student) for t in tasks))
        }
        if waiting := sum(any(grid.result(t, s).waiting for t in tasks) for s in names):
            said = f"Written answers from {counted(waiting, 'student')} are still to be marked. "
            go = button("Mark them", partial(page.choose, "Mark words"))
            yield el("p.cl-term-needs.cl-term-line", said, "Their pages say so.", go)
        given = all(every[each].given_back for each in tasks)
        download = partial(page.download, partial(zip_of, names, tasks))
        phones = "Take off phones" if given else "Show on phones"
        yield el(
            ".cl-lab-buttons",
            button(f"Download {counted(len(names), 'page')}", download, main=True, key="zip"),
            button(phones, partial(self._on_phones, tasks, not given), key="phones"),
            key="ways",
        )
        yield el("p.cl-fine", "Phones are those in a live class that you have matched to a name.")
        yield self._site.draw()[1]
        student = self._student if self._student in names else next(iter(names), "")
        slips = self._slips_for(names, tasks) if self._form != "page" else []
        is_ready = len(slips) == len(names)
        yield el(
            ".cl-lab-buttons",
            wide_menu("See or print", "form", _FORMS, self._form, partial(setattr, self, "_form")),
            wide_menu("Whose", "whose", names, student, partial(setattr, self, "_student"))
            if self._form == "page"
            else is_ready and print_button(f"Print {counted(len(slips), 'slip')}", ".cl-slips"),
            key="preview",
        )
        if self._form == "page":
            yield student and el(".cl-back-preview", draw_feedback(grid, student, tasks))
        elif is_ready:
            yield el("p.cl-fine", "Print on one side, and cut along the dashed lines.")
            yield el(".cl-back-preview", el(".cl-slips", style(), slips))
        else:
            yield el("p", "Making the slips…", timer(0, lambda: None, f"slip {len(slips)}"))

    def _slips_for(self, names: dict[str, str], tasks: list[str]) -> list[Node]:
        """Some more are drawn each time."""
        grid, until = self.page.grid, monotonic() + _AT_A_TIME
        if self._slips[0] != (of := (grid, tasks, self._form)):
            self._slips = of, []
        for student in list(names)[len(slips := self._slips[1]) :]:
            drawn = draw_feedback(grid, student, tasks, short=self._form == "short")
            slips.append(fixed(el(".cl-slip", drawn)))
            if monotonic() > until:
                break
        return slips
