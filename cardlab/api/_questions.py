"""What a student answers, and hands in."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cardlab.engine.dealer import fresh_seed
from cardlab.lessons.hosting import show
from cardlab.results.migrations.ids import exercise_ids, is_built_in, stored_id
from cardlab.text.refusal import Refusal
from cardlab.text.wording import unknown

if TYPE_CHECKING:
    from cardlab.questions.exercise_set import ExerciseSet
    from cardlab.questions.problem import Exercise


def ask(
    text: str, choices: Iterable[object] | None = None, *, marks: int = 0, id: str | None = None
) -> Any:
    """Ask for a written answer of up to 2,000 characters or, with `choices`, take a poll.

    It goes into the hand-in, and is the widget's `.answer`. With `marks`, the teacher marks it.
    An `id` names it in stored results. Without one, it is known by its text.
    """
    from cardlab.questions.problem import MOST_MARKS
    from cardlab.screens.questions.asking import Asking

    if not (isinstance(text, str) and text.strip()):
        raise Refusal('Give the question in quotes, such as cl.ask("Why is it smaller?").')
    if type(marks) is not int or not 0 <= marks <= MOST_MARKS:
        raise Refusal(f"marks is a whole number from 1 to {MOST_MARKS}, not {marks!r}.")
    if marks and choices is not None:
        raise Refusal("A poll has no marks. To mark a choice, give cl.exercises a cl.Problem.")
    listed = () if choices is None else _checked(choices)
    make = partial(Asking, text.strip(), listed, built_in=is_built_in(id), marks=marks)
    return show(make, kind="ask", id=stored_id(id), title=text.strip())


def _checked(choices: Iterable[object]) -> list[str]:
    from cardlab.screens.questions.asking import MOST_CHOICES

    if isinstance(choices, str) or not isinstance(choices, Iterable):
        raise Refusal('Give the choices as a list, such as choices=["Yes", "No"].')
    words = [str(each).strip() for each in islice(choices, MOST_CHOICES + 1)]
    if isinstance(choices, set | frozenset):
        words.sort()  # or each kernel would have its own order
    if not (2 <= len(set(words)) == len(words) <= MOST_CHOICES and all(words)):
        raise Refusal(f"A poll has 2 to {MOST_CHOICES} choices, all different and none blank.")
    return words


def exercises(
    problems: str | Exercise | Iterable[str | Exercise],
    *,
    seed: int | None = None,
    predict: bool = False,
    test: bool = False,
    id: str | None = None,
) -> Any:
    """A lesson's exercises, by its name, or your own, checked as they are answered.

    A list may mix lessons' names, exercises from the `bank` or their ids, and your own.
    Each of your own is a `Problem`, or a function that makes one from a `random.Random`.
    Without a `seed`, every reader gets different numbers. With `predict`, the reader gets one
    guess, and then the answer whatever they guessed. A `test` gives no hint, and no verdict until
    it is handed in or the teacher shows them. An `id` names the set in stored results.
    """
    from cardlab.questions.exercise_set import ExerciseSet
    from cardlab.screens.questions.exercises import Exercises

    if predict and test:
        raise Refusal("A prediction shows its answer at once, and a test does not. Choose one.")
    # A seed that was written for a list with no id has always gone by place.
    chosen = listed_exercises(problems, by_place=seed is not None and id is None)
    if id and is_built_in(id):
        id, ids = str(stored_id(id)), exercise_ids(id, len(chosen))
        chosen = ExerciseSet(chosen, id, by_place=seed is not None, ids=ids)
    fixed = seed is not None

    def make(seed: int | None = seed) -> Exercises:
        return Exercises(chosen, fresh_seed() if seed is None else seed, predict, fixed, test)

    return show(make, kind="exercises", id=id, takes_seed=not fixed, exercises=chosen)


def practise() -> Any:
    """Fresh versions of the exercises that the reader got wrong, again after a few days.

    It uses the work that this browser has kept on every page, and changes no mark.
    In JupyterLab it uses the exercises in the same notebook.
    """
    from cardlab.results.practice.from_browser import BrowserPractice

    return show(BrowserPractice, kind="practise")


def open_lesson() -> Any:
    """Open a plain lesson from the link that led to this page, or else from a file."""
    from cardlab.results.linked.page import OpenLesson

    return show(OpenLesson, kind="open_lesson")


def lesson(file: str | PathLike[str]) -> Any:
    """A whole plain lesson, from its .md file, with its steps and Hand in."""
    from cardlab.lessons.contents import existing
    from cardlab.lessons.plain.reading import lesson_from, text_in
    from cardlab.results.linked.screen import LessonScreen

    made = lesson_from(text_in(path := existing(Path(file))), path.stem)
    return show(partial(LessonScreen, made), kind="lesson", title=made.title)


def block(text: str) -> Any:
    """One block of a plain lesson, or the blocks of one set, with the id that it has there."""
    from cardlab.lessons.plain.reading import screen_of

    return show(**vars(screen_of(text)))


def lesson_named(problems: object) -> str | None:
    from cardlab.course import full_name

    with suppress(Refusal):
        return full_name(problems) if isinstance(problems, str) else None
    return None


def listed_exercises(
    problems: str | Exercise | Iterable[str | Exercise], *, by_place: bool
) -> ExerciseSet:
    from cardlab.course import exercises_of
    from cardlab.course.bank import mixed
    from cardlab.questions.exercise_set import ExerciseSet

    if lesson := lesson_named(problems):
        return exercises_of(lesson)
    if not (given := mixed(problems)):
        raise Refusal("The list is empty. Give at least one cl.Problem(text, answer).")
    return ExerciseSet(given, by_place=by_place)


@dataclass(frozen=True, repr=False)
class Verdict:
    """True if the work is right. It reads as what to do next."""

    right: bool
    message: str

    def __bool__(self) -> bool:
        return self.right

    def __repr__(self) -> str:
        return self.message


def check(name: str, work: object) -> Verdict:
    """Check a lesson's coding exercise, and say what is wrong with it."""
    from cardlab.course import coding_checks

    checks = coding_checks()
    if name not in checks:
        raise Refusal(unknown("coding exercise", name, checks))
    if work is ...:
        return Verdict(False, "Put your answer in place of the three dots, and run the cell again.")
    try:
        fault = checks[name](work)
    except Exception as error:  # it is the student's own code that failed
        fault = f"Trying it raised {type(error).__name__}: {error}"
    return Verdict(not fault, f"✗ {fault}" if fault else "✓ Right.")


def hand_in() -> Any:
    """End a lesson. The student gives a name, and gets a file or a code for `marks`.

    It holds their work on the page's exercises, experiments, written answers and polls.
    Handing in ends any test on the page. The app adds it to a lesson that lacks it.
    """
    from cardlab.results.packing import Gathering
    from cardlab.screens.questions.handing_in import HandingIn

    return show(partial(HandingIn, Gathering()), kind="hand_in")
