"""The bank: every built-in exercise, with a title, a skill and a level. Labels are model-labelled.

`lessons.csv` labels the lessons' exercises. The others are in a module here that is named after
their skill, such as `trees.py`, which ends with a table of titles and levels:

    EXERCISES = {
        two_counters: ("Two counters, not put back", 2),
    }

Each is a function from a `random.Random` to a `Problem`. Its name, with hyphens, is its id, so it
never changes and no other has it. Level 1 is one step, 2 is several, and 3 is a stretch.
"""

import csv
from collections.abc import Iterable, Iterator
from functools import cache, partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from cardlab.course import LESSONS, exercises_of, full_name, written_for
from cardlab.course.released_exercises import RELEASED_EXERCISES, REPLACED
from cardlab.questions.exercise_set import BuiltIn
from cardlab.questions.problem import Exercise, Problem
from cardlab.text.ids import digest
from cardlab.text.refusal import Refusal
from cardlab.text.wording import nearest, unknown

_HERE = Path(__file__).parent
BLOCK = "question_"  # starts the id of a plain lesson's question


class Skill(NamedTuple):
    title: str
    lesson: str  # that teaches it


SKILLS = {
    "chances": Skill("Simple chances", "probability-1-outcomes"),
    "venn": Skill("Venn diagrams", "probability-14-venn"),
    "experiments": Skill("Chance in the long run", "probability-2-long-run"),
    "counting": Skill("Counting the ways", "probability-3-counting"),
    "tables": Skill("Tables and grids", "probability-4-conditional"),
    "trees": Skill("Tree diagrams", "probability-15-trees"),
    "conditional": Skill("Chances, given a fact", "probability-4-conditional"),
    "independence": Skill("Independent events", "probability-5-independence"),
    "expectation": Skill("Averages and spread", "probability-6-expectation"),
    "distributions": Skill("Distributions", "probability-8-distributions"),
    "evidence": Skill("Samples and evidence", "probability-10-evidence"),
    "rankings": Skill("Rankings", "ordering-1-rankings"),
    "circles": Skill("Beating in a circle", "ordering-2-circles"),
}
LEVELS = {1: "one step", 2: "several steps", 3: "a stretch"}


@cache
def everything() -> dict[str, BuiltIn]:
    """By id, in order of skill and then of level. No exercise is made."""
    found = [*_exam_style(), *(each for lesson in _lessons().values() for each in lesson.values())]
    found.sort(key=lambda each: (list(SKILLS).index(each.skill), each.level))
    by_id = {each.id: each for each in found}
    if twice := [each.id for each in found if by_id[each.id] is not each]:
        raise ValueError(f"Each exercise in the bank needs an id of its own: {twice}.")
    return by_id


def _exam_style() -> Iterator[BuiltIn]:
    for skill in (name for name in SKILLS if find_spec(f"{__name__}.{name}")):
        for make, (title, level) in import_module(f"{__name__}.{skill}").EXERCISES.items():
            name = make.__name__
            yield BuiltIn(name.replace("_", "-"), title, skill, level, make, name)


@cache
def _lessons() -> dict[str, dict[str, BuiltIn]]:
    """By lesson, and then by the id that each has there. It is seeded as it is there."""
    lessons: dict[str, dict[str, BuiltIn]] = {name: {} for name in LESSONS}
    _, *rows = csv.reader((_HERE / "lessons.csv").read_text(encoding="utf-8").splitlines())
    for name, title, skill, level, lesson, given in rows:
        # A plain lesson's block has "id: cardlab/NAME", and the reader names its function by that.
        function = given or f"{BLOCK}{digest(['question', f'cardlab/{name}'])}"
        released = RELEASED_EXERCISES.get(lesson, [])
        key = released.index(function) if function in released else function
        make = partial(_from_a_lesson, lesson, function)
        lessons[lesson][function] = BuiltIn(name, title, skill, int(level), make, key)
    return lessons


def _from_a_lesson(lesson: str, function: str, rng: Random) -> Problem:
    problem: Problem = getattr(written_for(lesson), function)(rng)
    return problem


def selected(skill: str | None = None, level: int | None = None) -> list[BuiltIn]:
    if skill is not None and (skill := str(skill).strip().casefold()) not in SKILLS:
        raise Refusal(f'There is no skill called "{skill}". Choose from {", ".join(SKILLS)}.')
    if level is not None and not (type(level) is int and level in LEVELS):
        raise Refusal(f"A level is 1, 2 or 3, not {level!r}.")
    every = everything().values()
    return [each for each in every if skill in (None, each.skill) and level in (None, each.level)]


def mixed(given: Any) -> list[Exercise]:
    """The exercises in any mix of lessons' names, ids in the bank, exercises and lists of those."""
    found: list[Exercise] = []
    for each in given if isinstance(given, Iterable) and not isinstance(given, str) else [given]:
        if isinstance(each, str):
            found += _named(each)
        else:
            found += mixed(each) if isinstance(each, list) else [each]
    return found


def _named(name: str) -> Iterable[BuiltIn]:
    typed = "-".join(name.casefold().replace("_", " ").split())
    if typed in everything():
        return [everything()[typed]]
    try:
        lesson = full_name(name)
    except Refusal:
        if typed in SKILLS:
            raise Refusal(f'"{name}" is a skill. Give cl.bank(skill="{typed}").') from None
        if nearest(typed, [*LESSONS, *everything()]) not in everything():
            raise
        raise Refusal(unknown("exercise", name, everything())) from None
    return filter(None, (stored_as(lesson, each) for each in exercises_of(lesson).ids))


def stored_as(screen: str, question: str) -> BuiltIn | None:
    """The exercise, if it is in the bank, that work under these ids was done on."""
    if question.startswith(BLOCK):  # its screen is not named after its lesson
        return next((each[question] for each in _lessons().values() if question in each), None)
    if not question.startswith(BuiltIn.STORED):
        return _lessons().get(screen, {}).get(REPLACED.get(screen, {}).get(question, question))
    name = question.removeprefix(BuiltIn.STORED)
    return everything().get(name) or everything().get(name.rpartition("-")[0])  # it was set twice
