"""No lesson's steps, ids, seeds or number drift unseen."""

import json

import pytest

from tests.released import pins
from tests.released.stored_support import STORED

PINNED = json.loads(pins.FILE.read_bytes())
RELEASED = json.loads((STORED / "keys.json").read_bytes())
ADVICE = "If that is meant, run `python -m tests.released.pins`, and read the diff."


@pytest.fixture(scope="module")
def now():
    return pins.pins_now()


def test_every_lesson_is_pinned(now):
    assert sorted(now) == sorted(PINNED), ADVICE


@pytest.mark.parametrize("lesson", PINNED)
def test_a_lesson_is_as_it_was_pinned(now, lesson):
    """As text, since the order of its screens and exercises is pinned too."""
    assert json.dumps(now[lesson], indent=1) == json.dumps(PINNED[lesson], indent=1), ADVICE


@pytest.mark.parametrize("lesson", RELEASED)
def test_a_released_number_or_id_keeps_its_meaning(now, lesson):
    """Pinning again cannot accept these. An exercise that asks something else takes a new id."""
    assert now[lesson]["number"] == RELEASED[lesson]["number"]
    keys = {
        name: [each["key"] for each in versions.values()]
        for screen in now[lesson]["kept as"].values()
        for name, versions in screen.get("exercises", {}).items()
    }
    released = {name: each for name, each in RELEASED[lesson]["keys"].items() if name in keys}
    assert released
    assert {name: keys[name] for name in released} == released
