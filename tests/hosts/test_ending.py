"""Hand in is added to a lesson by what its cells make, and not by how they are written."""

import json

import pytest

from cardlab.hosts.web.page import with_ending
from cardlab.lessons.cells import Cell
from cardlab.lessons.contents import NOTEBOOKS
from cardlab.lessons.lesson import Lesson
from cardlab.lessons.notebook import as_json, load
from cardlab.lessons.plain_python import PlainPython
from cardlab.lessons.reader import read


@pytest.mark.parametrize(
    ("code", "settings", "added"),
    [
        ('cl.ask("Why #1?")', {}, True),
        ('from cardlab import ask as put\nkept = put("Why?")', {}, True),
        ('cl.ask("Why?")\n# cl.hand_in()', {}, True),
        ("cl.CUBE", {"hand_in": True}, True),
        ('cl.ask("Why?")\ncl.hand_in()', {"hand_in": True}, False),
        ('cl.ask("Why?")', {"hand_in": False}, False),
        ('cl.ask("Why?")', {"steps": "tabs"}, False),
        ('def unused(): cl.ask("Why?")\nprint("cl.ask()")', {}, False),
    ],
)
def test_which_lessons_are_given_an_ending(tmp_path, code, settings, added):
    lesson = Lesson("", (Cell("code", "import cardlab as cl"), Cell("code", code)), settings)
    ended = with_ending(lesson, "mine.ipynb")
    assert with_ending(ended, "mine.ipynb") == ended
    (tmp_path / "mine.ipynb").write_text(json.dumps(as_json(ended)))
    cells = read(tmp_path / "mine.ipynb", PlainPython).cells[2:]
    assert [each.kind for cell in cells for each in cell.screens] == ["hand_in"] * added


def test_games_and_explorers_are_not_homework():
    for folder in ("games", "explore", "make"):
        for path in (NOTEBOOKS / folder).glob("*.ipynb"):
            assert with_ending(load(path), path.as_posix()) == load(path)
