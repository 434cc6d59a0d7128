"""Gathers the work on the open page into a hand-in."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from textwrap import shorten
from typing import Any, cast

from cardlab.lessons import open_page
from cardlab.lessons.hosting import Recipe
from cardlab.lessons.reader import title_of
from cardlab.questions.record import digest_of
from cardlab.results.hand_in import (
    AskWork,
    ExerciseWork,
    ExperimentWork,
    HandIn,
    write_code,
    write_file,
)
from cardlab.screens.explorers.class_results import Result
from cardlab.screens.explorers.experiment import Experiment
from cardlab.screens.questions.asking import Asking
from cardlab.screens.questions.exercises import Exercises
from cardlab.screens.questions.handing_in import Parcel, Part
from cardlab.text.ids import digest
from cardlab.text.refusal import Refusal
from cardlab.ui.screen import Download

_LONGEST_TITLE = 90  # characters, in the list of what is done


class Gathering:
    def parts(self) -> list[Part]:
        parts = [_part(each.recipe, each.screen) for each in open_page.questions().values()]
        return [each._replace(title=_short(each.title)) for each in parts]

    def digest(self) -> str:
        return digest({name: _done(each.screen) for name, each in open_page.questions().items()})

    def pack(self, name: str, work_id: str) -> Parcel:
        notebook = open_page.notebook()
        title = stem = notebook.stem if notebook else "Homework"
        with suppress(Refusal):  # it may not have been saved yet
            title = title_of(notebook) if notebook else title
        found = [
            record
            for screen, each in open_page.questions().items()
            for record in _records(screen, each.recipe, each.screen)
        ]
        hand_in = HandIn(
            name,
            datetime.now().astimezone().isoformat(timespec="seconds"),
            work_id,
            title,
            notebook.name if notebook else "",
            tuple(each for each in found if isinstance(each, ExerciseWork)),
            tuple(each for each in found if isinstance(each, AskWork)),
            tuple(each for each in found if isinstance(each, ExperimentWork)),
        )
        file_name = re.sub(r'[\s<>:"/\\|?*.]+', "-", f"{stem[:40]} {name[:40]}").strip("-")
        return Parcel(Download(f"{file_name}.txt", write_file(hand_in)), write_code(hand_in))


def _short(title: str) -> str:
    short = shorten(title, _LONGEST_TITLE, placeholder="…")
    return f"{title[:_LONGEST_TITLE]}…" if short == "…" else short  # it may have no spaces


def _part(recipe: Recipe, screen: Any) -> Part:
    if isinstance(screen, Experiment):
        dealt = screen.prediction is not None and screen.totals.trials > 0
        status = "Not started" if screen.prediction is None else "No deals yet"
        return Part(recipe.title, "Tried" if dealt else status, dealt)
    done, tasks = screen.progress()
    if isinstance(screen, Asking):
        return Part(screen.text, "Answered" if done else "Not answered", bool(done))
    word = "predicted" if screen.predict else "solved"
    points = () if screen.predict else tuple(screen.grade(at).points for at in range(tasks))
    if tasks > 1:
        title = "Predictions" if screen.predict else "Exercises"
        return Part(title, f"{done} of {tasks} {word}", done == tasks, points)
    status = word.title() if done else f"Not {word}"
    return Part(screen.work[0].problem.text, status, bool(done), points)


def _done(screen: Any) -> object:
    if isinstance(screen, Exercises):
        return [[each.record for each in screen.tried(at)] for at in range(screen.progress()[1])]
    if isinstance(screen, Asking):
        return screen.answer
    result = screen.result()
    return result and (sorted(result.counts.items()), result.prediction, result.pick)


def _records(name: str, recipe: Recipe, screen: Any) -> Iterator[object]:
    if isinstance(screen, Exercises):
        for place, own_id in enumerate(screen.exercises.ids):
            first = screen.exercises.version(place, cast(int, screen.seed))
            tried = tuple(each.record for each in screen.tried(place))
            about = name, own_id, first.text, digest_of(first)
            yield ExerciseWork(*about, screen.seed, bool(screen.predict), tried)
    elif recipe.asked:
        counts, prediction, pick = screen.result() or Result({})
        about = name, recipe.own_id, recipe.title, str(recipe.asked.fingerprint.number)
        predicted = "" if prediction is None else str(prediction)
        yield ExperimentWork(*about, {k: int(n) for k, n in counts.items()}, predicted, pick)
    else:
        about = name, recipe.own_id, screen.text, screen.digest
        yield AskWork(*about, screen.choices, screen.answer)
