"""Practice from the work that a browser keeps. ui/static/my-mistakes.js is the other half."""

import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from cardlab.course import LESSONS, exercises_of
from cardlab.course.bank import stored_as
from cardlab.files.records import shaped
from cardlab.lessons import open_page
from cardlab.lessons.contents import OPEN_PAGE
from cardlab.lessons.hosting import in_the_app
from cardlab.lessons.notebook import file_for
from cardlab.questions.attempt import Attempt, attempts_from
from cardlab.questions.exercise_set import ExerciseSet
from cardlab.results.linked.screen import inner_work
from cardlab.results.migrations.ids import is_stored_built_in
from cardlab.results.migrations.kept_work import upgraded
from cardlab.results.practice.page import Practice
from cardlab.results.practice.schedule import Work
from cardlab.screens.links import asking
from cardlab.ui.nodes import Node, el

_HOW = (
    "Whatever tripped you up comes back with new numbers. Get it right on three separate days, and "
    "you have learnt it."
)
_IN_A_NOTEBOOK = (
    "A notebook keeps no work once it is closed, so this uses only the exercises above it. Run it "
    "again after answering more. To practise from all your lessons, do them in the cardlab app."
)


class _Page(NamedTuple):
    page: str
    title: str
    link: str
    screens: dict[str, str]  # what each has kept, by its id


class _Told(NamedTuple):
    today: str
    keeps: bool  # JupyterLab does not
    pages: list[_Page]


class BrowserPractice(Practice):
    def __init__(self) -> None:
        super().__init__()
        self._told: _Told | None = None

    def _arrive(self, text: str) -> None:
        told = shaped(_Told, json.loads(text))
        self._told = told
        pages = told.pages
        if not told.keeps:
            sets = {n: each for n, each in open_page.screens.items() if each.recipe.exercises}
            pages = [_Page("", "", "", {n: json.dumps(s.screen.keep()) for n, s in sets.items()})]
        # A site may lack a lesson. It has those that are beside this page, or have been worked on.
        paths = {name: f"lessons/{name}.ipynb" for name in LESSONS}
        known = {p: p for p in paths.values() if in_the_app() and file_for(Path(p)).is_file()}
        known |= {page.page: page.link for page in pages}
        links = {name: known[path] for name, path in paths.items() if path in known}
        work = [each for page in pages for each in _work_on(page)]
        self.take(work, date.fromisoformat(told.today), links)

    def draw(self) -> Node:
        note = asking("work", self._arrive, data_wants_work=True)
        if self._told is None:
            return el("div", note, not self.problem and el("p", "Looking through your work…"))
        notebook = not self._told.keeps and el("p.cl-fine", _IN_A_NOTEBOOK)
        return el("div", note, el(".cl-lab-stack", el("p", _HOW), super().draw(), notebook))


def _work_on(page: _Page) -> Iterator[Work]:
    screens = dict(page.screens)
    if page.page.startswith(OPEN_PAGE):
        screens = {n: json.dumps(each) for text in screens.values() for n, each in inner_work(text)}
    for screen, text in screens.items():
        # The lessons' own are predictions, which work from an earlier release does not say.
        if is_stored_built_in(screen) or screen.startswith("practise-"):
            continue
        with suppress(Exception):  # storage may hold anything, and most screens have no exercises
            kept: Any = upgraded("exercises", json.loads(text))
            if "seed" in kept and not kept.get("predict"):
                for name, attempt in attempts_from(kept).items():
                    yield Work(screen, name, _marked(screen, name, attempt), page.title, page.link)


def _marked(screen: str, name: str, attempt: Attempt) -> Attempt:
    """Old work, and work that a school's system had little room for, has no verdicts."""
    exercise = stored_as(screen, name)
    if not exercise or all(each.verdict for each in attempt.counted if each.kind == "try"):
        return attempt
    if screen not in LESSONS:
        return ExerciseSet([exercise]).marked(0, attempt)
    exercises = exercises_of(screen).as_asked([name])
    return exercises.marked(exercises.ids.index(name), attempt)
