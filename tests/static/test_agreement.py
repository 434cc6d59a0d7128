"""A browser's Python has 32 bits and its own versions, and gives the same results."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from cardlab.lessons.contents import NOTEBOOKS
from cardlab.results.marking.page import MarksPage
from tests.static.in_pyodide import FOR_LESSONS, in_pyodide

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
LESSONS = sorted((NOTEBOOKS / "lessons").glob("*.*"))
QUICK = {
    "seeds": 1,
    "moves": {"random": 12, "casual": 12, "expert": 1},
    "trials": 2_000,
    "marked": ["probability-1-outcomes.ipynb"],
}
SWEEP = {
    "seeds": 3,
    "moves": {"random": 300, "casual": 300, "expert": 8},
    "trials": 40_000,
    "marked": [path.name for path in LESSONS],
}
KINDS = ["deals", "moves", "exercises", "outputs", "exact_answers", "simulations", "codes", "marks"]
FOR_PLAIN_LESSONS = ("chardet.zip", "xml.zip", "seldom.zip")
MAIN = "import facts; facts.main()"


@pytest.fixture(
    scope="module",
    params=[
        pytest.param(QUICK, id="quick"),
        pytest.param(SWEEP, id="sweep", marks=pytest.mark.full),
    ],
)
def both(request, tmp_path_factory):
    files = {f"lessons/{path.name}": path.read_bytes() for path in LESSONS}
    files["facts.py"] = Path(__file__).with_name("facts.py").read_bytes()
    files["tests/results/marking/support.py"] = (
        ROOT / "tests/results/marking/support.py"
    ).read_bytes()
    files["settings.json"] = json.dumps(request.param).encode()
    folder = tmp_path_factory.mktemp("native")
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    with subprocess.Popen(
        [sys.executable, "-c", MAIN], cwd=folder, env=os.environ | {"PYTHONPATH": str(ROOT)}
    ) as native:
        browser = in_pyodide(MAIN, files, [*FOR_LESSONS, *FOR_PLAIN_LESSONS])
    assert native.returncode == 0
    assert browser["bits"] == 32
    return browser, json.loads((folder / "result").read_text())


@pytest.mark.parametrize("kind", KINDS)
def test_the_browser_agrees(both, kind):
    browser, native = (facts[kind] for facts in both)
    assert native
    assert [name for name in native if browser.get(name) != native[name]] == []
    assert list(browser) == list(native)


def test_every_game_was_compared(both):
    assert len({name.split()[0] for name in both[0]["moves"]}) >= 14


def test_forty_rare_events_come_out_right(both):
    counts = dict(both[0]["simulations"]["40 rare events 1"])
    assert counts["True"] / sum(counts.values()) == pytest.approx(1 - (179 / 180) ** 40, abs=0.02)


def test_a_teacher_gives_a_browsers_hand_ins_the_same_marks(both):
    browser, _ = both
    marks = MarksPage(browser["hand_ins"], LESSONS)
    assert len(marks.rows) >= 3
    assert marks.problems == []
    assert json.loads(json.dumps(marks.rows, default=str)) == browser["marks"]["rows"]
