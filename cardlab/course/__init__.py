"""The built-in lessons. Each is a notebook or plain text, and a folder here that is named like it.

A folder has `cover.json`, `cover.svg`, the teacher's `notes.md`, any tallies in `__init__.py`, and
`exercises.py`. That has `EXERCISES`, easiest first, and may have `CODING`: by name, functions that
say what is wrong with a student's value, or return "". A plain lesson has no Python: its
exercises are its set called Exercises.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType, SimpleNamespace
from typing import TYPE_CHECKING, Any, NamedTuple

from cardlab.course.released_exercises import RELEASED_COUNTS, RELEASED_EXERCISES, REPLACED
from cardlab.text.refusal import Refusal
from cardlab.text.wording import unknown

if TYPE_CHECKING:  # the home page lists the lessons, and should not load numpy for that
    from cardlab.questions.exercise_set import ExerciseSet

YOU = 0  # the reader's seat, in a lesson's game


class Cover(NamedTuple):
    """What is known of a lesson without loading it."""

    course: str  # such as "probability"
    place: int  # in its course
    number: int  # for `cardlab publish --lessons`. Scripts hold it, so it never changes.
    title: str
    question: str


def _covers() -> dict[str, Cover]:
    """In the order that they are taught. The course with the lowest number comes first."""
    found = {}
    for file in Path(__file__).parent.glob("*/cover.json"):
        course, place, *_ = words = file.parent.name.split("_")
        found["-".join(words)] = Cover(course, int(place), **json.loads(file.read_bytes()))
    courses = [cover.course for cover in sorted(found.values(), key=lambda cover: cover.number)]
    order = {name: (courses.index(cover.course), cover.place) for name, cover in found.items()}
    return {name: found[name] for name in sorted(found, key=order.__getitem__)}


COVERS = _covers()
LESSONS = {name: cover.title for name, cover in COVERS.items()}


def title_of(lesson: str) -> str:
    cover = COVERS[lesson]
    return f"{cover.course.capitalize()} {cover.place}: {cover.title}"


def full_name(given: str) -> str:
    """A lesson's name, from the whole of it or from its start: "probability-3"."""
    typed = "-".join(given.casefold().replace("_", " ").split())
    for name, cover in COVERS.items():
        if f"{name}-".startswith(f"{typed}-") and typed != cover.course:
            return name
    raise Refusal(unknown("lesson", given, LESSONS))


def exercises_of(lesson: str, ids: Sequence[str] | None = None) -> ExerciseSet:
    """The lesson's exercises now, or those with these ids, which may have left it since release."""
    from cardlab.questions.exercise_set import ExerciseSet

    module, released = written_for(lesson), RELEASED_EXERCISES.get(lesson, [])
    replaced = {new: getattr(module, old) for old, new in REPLACED.get(lesson, {}).items()}
    had = RELEASED_COUNTS.get(lesson)
    now = ExerciseSet(module.EXERCISES, lesson, released=released, replaced=replaced, had=had)
    if ids is None or [*ids] == [*now.ids]:
        return now
    known = {
        name: getattr(module, name) for name in (*released, *now.first_ids) if hasattr(module, name)
    }
    known |= dict(zip(now.ids, now, strict=True))
    if not known.keys() >= set(ids):
        raise Refusal("The lesson has changed since these exercises were started.")
    return ExerciseSet([known[name] for name in ids], lesson, released=released)


def coding_checks() -> dict[str, Callable[[Any], str]]:
    each = [getattr(written_for(name), "CODING", {}) for name in LESSONS if not is_plain(name)]
    return {name: check for checks in each for name, check in checks.items()}


def is_plain(lesson: str) -> bool:
    return find_spec(f"{__name__}.{folder_of(lesson).name}.exercises") is None


@cache
def written_for(lesson: str) -> Any:
    """Its `exercises.py`, or the same names made from a plain lesson's blocks."""
    if not is_plain(lesson):
        return module_of(lesson, ".exercises")
    found = resolve_name("cardlab.lessons.plain.reading:built_in_exercises")(lesson)
    return SimpleNamespace(EXERCISES=found, **{getattr(e, "__name__", ""): e for e in found})


def folder_of(lesson: str) -> Path:
    return Path(__file__).with_name(lesson.replace("-", "_"))


def module_of(lesson: str, part: str = "") -> ModuleType:
    return import_module(f"{__name__}.{lesson.replace('-', '_')}{part}")
