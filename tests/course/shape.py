"""The shape of a built-in lesson. To check one: python -m tests.course.shape probability-3"""

import json
import sys

from cardlab.classroom.lessons.steps import tried
from cardlab.course import exercises_of, full_name
from cardlab.course.released_exercises import RELEASED_EXERCISES, REPLACED
from cardlab.lessons.reader import read_once
from tests.released.stored_support import STORED, notebook_of

MOST_STEPS, LEAST_ACTIVE = 16, 0.85  # Hand in counts for the first, and not for the second


def shape_faults(lesson, file):
    """A step has something to do if one of its screens has a control."""
    taught = tried(lesson, file)
    steps = [step for step in taught.steps if step.slug != "hand-in"]
    active = [bool({*step.screens} - taught.passive) for step in steps]
    if not active[0]:
        yield "The first step has nothing to do."
    if sum(active) < LEAST_ACTIVE * len(steps):
        idle = [step.title for step, does in zip(steps, active, strict=True) if not does]
        yield f"Under {LEAST_ACTIVE:.0%} of its steps have something to do. These have none: {idle}"
    for place, step in enumerate(steps):
        if active[place : place + 3] == [False] * 3:
            yield f"Three steps in a row have nothing to do, from: {step.title}"
        if step.title[0] in "“\"‘'":
            yield f"A heading is in quotation marks: {step.title}"
    if "recap" not in [taught.recipes[name].kind for name in steps[-1].screens]:
        yield "The step before Hand in has no recap."
    if len(steps) + 1 > MOST_STEPS:
        yield f"It has {len(steps) + 1} steps, and the most is {MOST_STEPS}."


def lost_screens(lesson):
    """Stored work and classes need the release's screens."""
    file = STORED / "lessons" / lesson.name / "results.json"
    shown = {each.id: each for each in lesson.shown_screens}
    for name in json.loads(file.read_bytes())["screens"] if file.is_file() else ():
        if name not in shown:
            yield f"The release's {name} has gone. It may move, but it must stay."
        elif name.startswith("tally-") and not name.endswith("-2") and shown[name].follows:
            yield f"Put cl.tally after its cl.play, or it takes the game's id, {name}."
    keys = json.loads((STORED / "keys.json").read_bytes()).get(lesson.name, {}).get("keys", {})
    own = keys.keys() & {*RELEASED_EXERCISES.get(lesson.name, ()), *REPLACED.get(lesson.name, ())}
    if gone := own - {*exercises_of(lesson.name).first_ids}:
        yield f"EXERCISES has lost the release's {sorted(gone)}."


if __name__ == "__main__":
    file = notebook_of(full_name(sys.argv[1]))
    lesson = read_once(file)
    sys.exit("\n".join([*shape_faults(lesson, file), *lost_screens(lesson)]) or None)
