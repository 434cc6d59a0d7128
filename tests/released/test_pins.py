"""No lesson's steps, ids, seeds or number drift unseen."""

import json

import pytest

from cardlab.course import LESSONS
from tests.released import pins
from tests.released.stored_support import STORED

RELEASED = json.loads((STORED / "keys.json").read_bytes())
ADVICE = "If that is meant, run `python -m tests.released.pins LESSON`, and read the diff."


def test_every_lesson_is_pinned():
    assert {each.stem for each in pins.FOLDER.iterdir()} == set(LESSONS), ADVICE


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_is_as_it_was_pinned(lesson):
    """As text, since the order of its screens and exercises is pinned too."""
    pinned = json.loads((pins.FOLDER / f"{lesson}.json").read_bytes())
    assert json.dumps(pins.pins_now(lesson), indent=1) == json.dumps(pinned, indent=1), ADVICE


@pytest.mark.parametrize("lesson", RELEASED)
def test_a_released_number_or_id_keeps_its_meaning(lesson):
    """Pinning again cannot accept these. An exercise that asks something else takes a new id."""
    assert pins.pins_now(lesson)["number"] == RELEASED[lesson]["number"]
    keys = {
        name: [each["key"] for each in versions.values()]
        for screen in pins.pins_now(lesson)["kept as"].values()
        for name, versions in screen.get("exercises", {}).items()
    }
    released = {name: each for name, each in RELEASED[lesson]["keys"].items() if name in keys}
    assert released
    assert {name: keys[name] for name in released} == released
