"""The user's own copy of the notebooks."""

import errno
import os
import re
import tempfile

import pytest

from cardlab.cli import main
from cardlab.cli._serve import students_files
from cardlab.lessons.contents import TEACHERS_PAGES, copy_missing, files_in
from cardlab.text.refusal import Refusal


@pytest.fixture
def source(tmp_path):
    for name in ["index.ipynb", "games/a.ipynb", ".ipynb_checkpoints/index.ipynb"]:
        path = tmp_path / "source" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("shipped")
    return tmp_path / "source"


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def test_a_new_folder_gets_the_notebooks_and_no_litter(source, tmp_path):
    copy_missing(files_in(source), tmp_path / "my" / "copy")
    assert contents(tmp_path / "my") == {
        "copy/index.ipynb": "shipped",
        "copy/games/a.ipynb": "shipped",
    }


def test_edits_are_kept_and_missing_files_come_back(source, tmp_path):
    mine = tmp_path / "mine"
    copy_missing(files_in(source), mine)
    (mine / "index.ipynb").write_text("edited")
    (mine / "notes.txt").write_text("my own")
    (mine / "games/a.ipynb").unlink()
    copy_missing(files_in(source), mine)
    assert contents(mine) == {
        "index.ipynb": "edited",
        "notes.txt": "my own",
        "games/a.ipynb": "shipped",
    }


@pytest.mark.parametrize(
    ("file", "folder"), [("mine", "mine"), ("mine", "mine/inner"), ("games", ".")]
)
def test_a_file_where_a_folder_belongs_is_named_and_kept(file, folder, tmp_path, capsys):
    (tmp_path / file).write_text("precious")
    assert main(["lab", str(tmp_path / folder), "--port", "0"]) == 1
    assert f"{tmp_path / file} is a file, where a folder is needed" in capsys.readouterr().err
    assert (tmp_path / file).read_text() == "precious"


def test_an_unwritable_folder_is_refused_even_when_complete(source, monkeypatch):
    # Permissions do not bind root, so the refusal is staged.
    def refuse(**options):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))

    monkeypatch.setattr(tempfile, "TemporaryFile", refuse)
    with pytest.raises(Refusal, match=r"Cannot write to .*source: Permission denied\. Name a"):
        copy_missing(files_in(source), source)


@pytest.mark.slow
def test_a_hubs_students_get_no_teachers_page_and_no_link_to_one(source):
    files = students_files(None)
    assert {"index.ipynb", "play.ipynb", "open.ipynb", "games/triads.ipynb"} <= files.keys()
    for page in (f"{name}.ipynb" for name in TEACHERS_PAGES):
        assert page not in files
        link = re.compile(rf"[(/']{page}".encode())
        assert not [name for name, content in files.items() if link.search(content)]
    assert students_files(source) == {"games/a.ipynb": b"shipped", "index.ipynb": b"shipped"}
