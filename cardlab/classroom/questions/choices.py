"""The teacher's menus for setting exercises: a lesson's, a notebook's, and any from the bank."""

from functools import partial
from textwrap import shorten
from typing import cast

from cardlab.classroom.lessons.shelf import Shelf
from cardlab.classroom.menus import Menus
from cardlab.course import LESSONS, title_of
from cardlab.course.bank import mixed
from cardlab.course.browsing.chooser import Chooser
from cardlab.questions.exercise_set import BuiltIn
from cardlab.results.store import Json
from cardlab.screens.questions.exercises import Exercises
from cardlab.text.wording import counted
from cardlab.ui.nodes import Child, button, el

_BANK = "the bank"
_MODES = {"practice": "Practice: marked at once", "test": "A test: you show the marks"}


def choose_exercises(menus: Menus) -> tuple[Json | None, Child]:
    shelf = menus.room.shelf
    titles = shelf.own() | {name: title_of(name) for name in LESSONS}
    source, sources = menus.menu("lesson", "Lesson", titles | {_BANK: "Only what I tick"})
    if source == _BANK:
        menus.chooser = menus.chooser or Chooser()
    ticked = list(menus.chooser.ticked) if menus.chooser else []
    plan: Json = {"kind": "exercises"}
    shown, is_test = [sources], False
    if source in LESSONS and ticked:
        own = [cast(BuiltIn, each).id for each in mixed(source)]
        plan |= {"bank": list(dict.fromkeys(own + ticked)), "from": source}
    elif source in LESSONS:
        plan["lesson"] = source
    elif source == _BANK:
        plan["bank"] = ticked
    else:
        key = ("exercises", source, shelf.edition(source))
        if not (found := menus.slowly(key, partial(_sets_in, shelf, source))):
            return None, [sources, found is not None and el("p", "That has no exercises.")]
        chosen, sets = menus.menu("set", "Exercises", {n: each[0] for n, each in found.items()})
        plan |= {"notebook": source, "id": chosen, "bank": ticked}
        shown, is_test = [sources, sets], found[chosen][1]
    # A notebook's test is a test until the teacher says otherwise, whatever they chose last.
    modes = dict(reversed(_MODES.items())) if is_test else _MODES
    mode, how = menus.menu("mode of a test" if is_test else "mode", "Set it as", modes)
    about = titles.get(source, "From the bank")
    plan |= {
        "test": mode == "test",
        "title": f"{'Test' if mode == 'test' else 'Exercises'}. {about}",
    }
    return plan if ticked or source != _BANK else None, [shown, how, _bank(menus, source)]


def _bank(menus: Menus, source: str) -> Child:
    label = "Add none from the bank" if menus.chooser else "Add some from the bank"
    switch = partial(setattr, menus, "chooser", None if menus.chooser else Chooser())
    return [
        source != _BANK and button(label, switch),
        menus.chooser is not None and el(".cl-class-wide.cl-bank", menus.chooser.draw()),
    ]


def _sets_in(shelf: Shelf, notebook: str) -> dict[str, tuple[str, bool]]:
    """By id: what a menu calls each set of exercises, and whether it is a test."""
    return {
        name: (
            f"{counted(len(each.exercises), 'exercise')}: "
            + shorten(each.exercises.version(0, 0).text, 60, placeholder="…"),
            screen.test,
        )
        for name, each in shelf.screens(notebook, "exercises").items()
        if each.exercises and not (screen := cast(Exercises, each(0))).predict
    }
