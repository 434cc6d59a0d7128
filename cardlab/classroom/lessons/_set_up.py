"""Choosing a lesson. Its notebook is run, and each screen tried, before it can be started."""

from functools import partial

from cardlab.classroom.lessons.shelf import Shelf
from cardlab.classroom.lessons.steps import TaughtLesson
from cardlab.classroom.menus import Menus
from cardlab.results.store import Json
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted
from cardlab.ui.nodes import Child, button, el

_DEALS = {str(number): str(number) for number in (20, 10, 50, 100)}
_OWN = "To teach from your own notebooks, start with: cardlab class --notebooks FOLDER"


def _lesson_or_failure(shelf: Shelf, name: str) -> TaughtLesson | str:
    try:
        return shelf.lesson(name)
    except Refusal as failure:
        return str(failure)


def choose(menus: Menus) -> tuple[Json | None, Child]:
    shelf = menus.room.shelf
    titles = {
        name: title + " (does not run)" * (name in shelf.failures)
        for name, title in shelf.titles().items()
    }
    name, lessons = menus.menu("whole lesson", "Notebook", titles)
    read = partial(_lesson_or_failure, shelf, name)
    lesson = menus.slowly(("lesson", name, shelf.edition(name)), read)
    others = [why for other, why in shelf.failures.items() if other != name]
    notes = [el("p.cl-problem", why) for why in others]
    if not shelf.own():
        notes.append(el("p.cl-fine", _OWN))
    if isinstance(lesson, str):
        # Any press draws this again, and a notebook that has been saved since is then run again.
        again = button("I have saved it: try again", lambda: None, data_any_turn=True)
        notes[:0] = [el("p.cl-problem", lesson, role="alert"), el("div", again)]
    if not isinstance(lesson, TaughtLesson):
        return None, [lessons, el(".cl-lesson-preview", notes, key="preview")]
    deals, each = menus.menu("lesson deals", "Deals for each student", _DEALS)
    preview = el(
        ".cl-lesson-preview",
        el("b", counted(len(lesson.steps), "step")),
        el("ol", [el("li", step.title) for step in lesson.steps]),
        [el("p.cl-lesson-note", note) for note in lesson.notes],
        notes,
        key="preview",
    )
    deals_too = any(recipe.asked for recipe in lesson.recipes.values())
    plan = {"kind": "lesson", "notebook": name, "deals": int(deals)}
    return plan, [lessons, deals_too and each, preview]
