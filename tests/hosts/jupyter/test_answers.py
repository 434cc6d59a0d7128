"""The file in which JupyterLab's answers are kept. tests/browser/test_hand_in.py uses it."""

import pytest

from cardlab.hosts.jupyter import answers


@pytest.fixture
def file(tmp_path):
    (tmp_path / ".ipynb_checkpoints").mkdir()
    return tmp_path / ".ipynb_checkpoints/week 3-answers.json"


def test_version_1_is_read_and_added_to(tmp_path, file):
    file.write_text('{"version": 1, "screens": {"why": {"seed": 9007199254740993}}}')
    assert answers.write(tmp_path / "week 3.ipynb", {"poll": [1]}) == ""
    kept = {"why": {"seed": 9007199254740993}, "poll": [1]}
    assert answers.read(tmp_path / "week 3.ipynb") == kept
    assert answers.read(tmp_path / "week 4.ipynb") == {}


def test_a_later_version_is_left_untouched(tmp_path, file):
    file.write_text(later := '{"version": 2, "screens": {"why": 1}}')
    assert answers.read(tmp_path / "week 3.ipynb") == {}
    assert "not being saved" in answers.write(tmp_path / "week 3.ipynb", {"poll": [1]})
    assert file.read_text() == later


def test_the_student_is_told_if_there_is_nowhere_to_write(tmp_path):
    (tmp_path / ".ipynb_checkpoints").touch()
    assert "could not be saved" in answers.write(tmp_path / "week 3.ipynb", {"poll": [1]})
