"""The teacher's notebooks, and which of them a hand-in was made from.

A hand-in's words are only ever compared with the known notebooks. They never make a path.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple, cast

from cardlab.lessons.contents import NOTEBOOKS
from cardlab.lessons.hosting import Recipe
from cardlab.lessons.reader import read_for_marking, title_of
from cardlab.questions.attempt import Attempt, Version
from cardlab.questions.exercise_set import ExerciseSet
from cardlab.questions.scoring import Outcome, score
from cardlab.results.hand_in import HandIn, Item
from cardlab.results.marking._finding import files_in
from cardlab.screens.questions.exercises import Exercises
from cardlab.text.refusal import Refusal
from cardlab.ui.screen import log

Key = tuple[str, str]  # the id of a set on its page, and of an exercise in that set
UNMARKED = Attempt().showing(Version("", 0, "", outdated=True))
MISSING = (
    "Its notebook is missing, so its exercises are not marked and its experiments are not pooled. "
    "Give the notebook to cl.marks or to cardlab marks, or use the marks page of its own site."
)


class Question(NamedTuple):
    text: str  # of one version
    predict: bool
    exercises: ExerciseSet | None = None  # none if the notebook is missing
    place: int = 0


class Lesson:
    """What one notebook asks. If there is a `fault`, it asks nothing that can be checked."""

    def __init__(self, title: str, recipes: Iterable[Recipe] = (), fault: str = "") -> None:
        self.title, self.fault = title, fault
        self.questions: dict[Key, Question] = {}
        self._replaced: dict[Key, Key] = {}  # with the question that has taken its place
        self.others: dict[str, Recipe] = {}  # by their own ids
        for recipe in recipes:
            if (exercises := recipe.exercises) is None:
                self.others[recipe.own_id] = self.others[str(recipe.id)] = recipe
                continue
            predict = cast(Exercises, recipe(0)).predict
            for place, name in enumerate(exercises.ids):
                text = exercises.version(place, 0).text
                self.questions[str(recipe.id), name] = Question(text, predict, exercises, place)
                self._replaced[str(recipe.id), exercises.first_ids[place]] = str(recipe.id), name

    def key_of(self, work: Item) -> Key:
        """A set's id changes when any of its exercises does, and the rest must still be found."""
        own = self._replaced.get(work[:2], work[:2])
        if own in self.questions or self.fault:
            return own
        alike = [key for key in self.questions if key[1] == work.id]
        return alike[0] if len(alike) == 1 else own

    def mark(self, hand_in: HandIn) -> dict[Key, Attempt]:
        # One that is found under its own set's id comes last, and so is the one that counts.
        works = sorted(
            hand_in.of_kind("exercise", "prediction"), key=lambda work: work[:2] in self.questions
        )
        return {self.key_of(work): self._attempt(work) for work in works}

    def _attempt(self, work: Item) -> Attempt:
        question = self.questions.get(self.key_of(work))
        if question is None or question.exercises is None:
            return UNMARKED
        try:
            exercises = question.exercises.as_asked([work.id])
            attempt = exercises.marked(question.place, work.attempt)
            return UNMARKED if score(attempt).outcome == Outcome.UNMARKED else attempt
        except Exception:  # a teacher's own function may fail for one seed
            log.exception("An exercise in %s could not be made.", self.title)
            return UNMARKED

    def fit(self, hand_in: HandIn) -> int:
        """How many of its questions are asked here, unchanged."""
        same = sum(each is not UNMARKED for each in self.mark(hand_in).values())
        return same + sum(each.id in self.others for each in hand_in.of_kind("ask", "experiment"))


class Library:
    """The given notebooks, those in the given folders, and then cardlab's own."""

    def __init__(self, given: Sequence[Path]) -> None:
        for path in given:
            if not path.exists():
                raise Refusal(f"There is no {path}. Give a notebook, or a folder of them.")
        self._given = given
        self.named = [path for path in given if not path.is_dir()]
        self.distrusted: set[Path] = set()  # they came with the hand-ins
        self._read = cache(_lesson_in)
        self._missing = cache(
            lambda title, file: Lesson(title or file or "Untitled", fault=MISSING)
        )
        self._chosen: dict[object, Lesson] = {}

    @cached_property
    def _titles(self) -> dict[Path, str]:
        folders = [*(path for path in self._given if path.is_dir()), NOTEBOOKS]
        found = [file for folder in folders for file in files_in(folder) if file.suffix == ".ipynb"]
        return {file: _title_of(file) for file in (*self.named, *found)}

    def mark(self, hand_in: HandIn) -> tuple[Lesson, dict[Key, Attempt]]:
        questions = hand_in.items
        kind = (hand_in.title, hand_in.notebook, *(each[:2] for each in questions))
        if lesson := self._chosen.get(kind):  # most hand-ins are from the same one as the last
            attempts = lesson.mark(hand_in)
            if UNMARKED not in attempts.values():
                return lesson, attempts
        lesson = self._chosen[kind] = self._choose(hand_in, {str(each[0]) for each in questions})
        return lesson, lesson.mark(hand_in)

    def _choose(self, hand_in: HandIn, screens: set[str]) -> Lesson:
        both, either, others = [], [], []
        for file, title in self._titles.items():
            known = file in self.named or file.is_relative_to(NOTEBOOKS)
            if not known and any(map(file.is_relative_to, self.distrusted)):
                continue
            alike = title == hand_in.title, _plain(file.name) == _plain(hand_in.notebook)
            if all(alike):
                both.append(file)
            elif any(alike):
                either.append(file)
            elif file in self.named or file.stem in screens:
                others.append(file)
        # Under another title or another name, it takes more to show that it is the same notebook.
        size = len(hand_in.items)
        for files, least in ((both, 0), (either, 1), (others, max(1, size))):
            best, most = None, least - 1
            for lesson in map(self._read, files):
                if (fit := lesson.fit(hand_in)) > most:
                    best, most = lesson, fit
                if most == size:
                    break
            if best:
                return best
        return self._missing(hand_in.title, hand_in.notebook)


def _lesson_in(file: Path) -> Lesson:
    try:
        page = read_for_marking(file)
        return Lesson(page.title, page.screens.values())
    except Exception as error:  # any of the teacher's code may fail
        return Lesson(_title_of(file), fault=f"Its notebook failed, so it is not marked. {error}")


def _title_of(file: Path) -> str:
    try:
        return title_of(file)
    except Refusal:  # it is damaged, which matters only if a hand-in is from it
        return file.stem


def _plain(name: str) -> str:
    """Publishing changes a file's capitals and spaces."""
    return re.sub(r"[\W_]", "", name.casefold())
