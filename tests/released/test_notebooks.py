"""The release's notebooks, which people have copied, still run."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.released.promises import released

NOTEBOOKS = released("notebooks")
ROOT = Path(__file__).parents[2]


def errors_in(notebooks):
    # In a process of its own, because a notebook registers a game.
    command = [sys.executable, "-m", "tests.released.run_cells"]
    output = subprocess.check_output(command, input=json.dumps(notebooks), text=True, cwd=ROOT)
    return json.loads(output)


@pytest.fixture(scope="module")
def errors():
    return errors_in(NOTEBOOKS)


@pytest.mark.parametrize("path", NOTEBOOKS)
def test_a_copy_still_runs(path, errors):
    assert not errors[path], errors[path]


def test_a_failing_cell_is_noticed():
    errors = errors_in(
        {
            "good": ["cards = []", "cards.append(1)", "1 / len(cards)"],
            "apart": ["1", "cards"],
            "unshown": ["class Odd:\n    def _repr_html_(self): 1 / 0\nOdd()"],
        }
    )
    assert not errors["good"]
    assert "code cell 2" in errors["apart"]
    assert "ZeroDivisionError" in errors["unshown"]
