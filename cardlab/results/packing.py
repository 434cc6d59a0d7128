"""Gathers the work on the open page into a hand-in."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from textwrap import shorten
from typing import Any

from cardlab.files.records import named
from cardlab.lessons import open_page
from cardlab.lessons.hosting import Recipe
from cardlab.lessons.notebook import load
from cardlab.questions.attempt import Attempt, Version
from cardlab.questions.scoring import score
from cardlab.results.hand_in import Deals, HandIn, Item, cell_id, write_code, write_file
from cardlab.screens.explorers.experiment import Experiment
from cardlab.screens.questions.asking import Asking
from cardlab.screens.questions.exercises import Exercises
from cardlab.screens.questions.handing_in import Parcel, Part
from cardlab.text.ids import digest
from cardlab.text.refusal import Refusal
from cardlab.ui.prose import plain_words
from cardlab.ui.screen import Download, Screen

_LONGEST_TITLE = 90  # characters, in the list of what is done


class Gathering:
    def __init__(self, alone: Screen | None = None) -> None:
        """With `alone`, it has only that screen's work, and none if the page has a Hand in."""
        self._alone = alone

    def _questions(self) -> dict[str, open_page.Open]:
        found = open_page.questions()
        if self._alone is None:
            return found
        if any(each.recipe.kind == "hand_in" for each in open_page.screens.values()):
            return {}
        return {name: each for name, each in found.items() if each.screen is self._alone}

    def parts(self) -> list[Part]:
        parts = [_part(each.recipe, each.screen) for each in self._questions().values()]
        return [each._replace(title=_short(each.title)) for each in parts]

    def digest(self) -> str:
        return digest({name: _done(each.screen) for name, each in self._questions().items()})

    def screen_ids(self) -> list[str]:
        return list(open_page.questions())

    def begun(self) -> list[str]:
        return [
            name
            for name, each in self._questions().items()
            if any(item.attempt.events for item in items_of(name, each.recipe, each.screen))
        ]

    def pack(self, name: str, work_id: str, time: str) -> Parcel:
        for each in self._questions().values():
            if isinstance(each.screen, Exercises):
                each.screen.end_test()
        title, file, stem, cells = self._about()
        items = tuple(
            item._replace(attempt=_to_send(item.attempt))
            for screen, each in self._questions().items()
            for item in items_of(screen, each.recipe, each.screen)
        )
        hand_in = HandIn(name, time, work_id, title, file, cells, items)
        file_name = re.sub(r'[\s<>:"/\\|?*.]+', "-", f"{stem[:40]} {name[:40]}").strip("-")
        return Parcel(Download(f"{file_name}.txt", write_file(hand_in)), write_code(hand_in))

    def _about(self) -> tuple[str, str, str, tuple[str, ...]]:
        """The lesson's title, its file's name, that without its ending, and its cells."""
        if (notebook := open_page.notebook()) is None:
            return "Homework", "", "Homework", ()
        with suppress(Refusal):  # it may not have been saved yet
            lesson = load(notebook)
            cells = tuple(cell_id(each.source) for each in lesson.cells if each.runs)
            return lesson.title, notebook.name, notebook.stem, cells
        return notebook.stem, notebook.name, notebook.stem, ()


def _short(title: str) -> str:
    short = shorten(title, _LONGEST_TITLE, placeholder="…")
    return f"{title[:_LONGEST_TITLE]}…" if short == "…" else short  # it may have no spaces


def _part(recipe: Recipe, screen: Any) -> Part:
    done, tasks = screen.progress()
    if isinstance(screen, Experiment):
        status = "Not started" if screen.prediction is None else "No deals yet"
        return Part(recipe.title, "Tried" if done else status, bool(done))
    if isinstance(screen, Asking):
        grades = (score(screen.attempt, screen.marks),) if screen.marks else ()
        status = "Answered" if done else "Not answered"
        return Part(plain_words(screen.text), status, bool(done), grades)
    if screen.testing:
        return Part("Test", f"{done} of {tasks} answered", done == tasks, testing=True)
    grades = () if screen.predict else tuple(map(screen.grade, range(tasks)))
    if screen.test:
        return Part("Test", "Finished", True, grades)
    word = "predicted" if screen.predict else "solved" if all(e.out_of for e in grades) else "done"
    if tasks > 1:
        title = "Predictions" if screen.predict else "Exercises"
        return Part(title, f"{done} of {tasks} {word}", done == tasks, grades)
    status = word.title() if done else f"Not {word}"
    return Part(plain_words(screen.current(0).problem.text), status, bool(done), grades)


def _done(screen: Any) -> object:
    if isinstance(screen, Exercises):
        attempts = [screen.attempt(place) for place in range(len(screen.exercises))]
        return [[e[:3] for e in each.counted if e.kind != "another"] for each in attempts]
    if isinstance(screen, Asking):
        return screen.answer
    result = screen.result()
    return result and (sorted(result.counts.items()), result.prediction, result.pick)


def items_of(name: str, recipe: Recipe, screen: Any) -> Iterator[Item]:
    """A screen's questions, each with the version that the student has in front of them."""
    if isinstance(screen, Exercises):
        for place, own_id in enumerate(screen.exercises.ids):
            attempt = screen.attempt(place).showing(screen.current(place).version)
            marks = screen.exercises.marks[place]
            yield Item(name, own_id, "prediction" if screen.predict else "exercise", attempt, marks)
    elif recipe.asked:
        version = Version("", 0, str(recipe.asked.fingerprint.number), recipe.title)
        attempt = Attempt().showing(version)
        if result := screen.result():
            counts = {label: int(times) for label, times in result.counts.items()}
            deals = Deals(counts, str(result.prediction), result.pick, screen.restarts)
            attempt = attempt.then("write", version, json.dumps(named(deals)))
        yield Item(name, recipe.own_id, "experiment", attempt)
    else:
        yield Item(name, recipe.own_id, "ask", screen.attempt.showing(screen.version))


def _to_send(attempt: Attempt) -> Attempt:
    """Without work on outdated versions, or the responses that marking it again will give."""
    versions = {key: each for key, each in attempt.versions.items() if not each.outdated}
    counted = attempt.only({name for name, e in attempt.events.items() if e.version in versions})
    return Attempt(versions, {name: e._replace(response="") for name, e in counted.events.items()})
