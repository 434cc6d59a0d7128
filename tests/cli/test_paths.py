"""Paths on the command line, as a shell that expands nothing passes them on."""

import sys
from pathlib import Path

import pytest

from cardlab.cli import _arguments, main

FILES = ("b.txt", "a.txt", ".hidden.txt", "~$c.docx", "9a.csv", "9 [A]/d.ipynb", "site/index.html")


@pytest.fixture
def given(tmp_path, monkeypatch):
    """What a command is given, or else the complaint."""
    monkeypatch.chdir(tmp_path)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    for name in FILES:
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).touch()
    runs = []
    monkeypatch.setattr(_arguments, "resolve_name", lambda command: runs.append)
    return lambda *words: runs.pop() if main(words) == 0 else None


class SysOnWindows:
    platform = "win32"

    def __getattr__(self, name):
        return getattr(sys, name)


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(_arguments, "sys", SysOnWindows())


def test_wildcards_are_expanded_in_every_command(given, tmp_path):
    texts, books = [Path("a.txt"), Path("b.txt")], [Path("9 [A]/d.ipynb")]
    args = given("marks", "*.txt", "*.docx", "--out", "~/m.csv", "--class-list", "9?.csv")
    assert args.sources == [*texts, tmp_path / "~$c.docx"]
    assert (args.out, args.class_list) == (tmp_path / "m.csv", Path("9a.csv"))
    assert given("class", "--notebooks", "9 [A]/*.ipynb").notebooks == books
    args = given("publish", "new", "--notebooks", "*/*.ipynb", "--files", "?.txt", "--title", "*")
    assert (args.folder, args.notebooks, args.files, args.title) == (Path("new"), books, texts, "*")
    assert given("serve", "~/si*").folder == tmp_path / "site"


@pytest.mark.parametrize(
    ("line", "said"),
    [("marks *.zip --out m.csv", "Nothing matches"), ("serve *.txt", "matches 2 names")],
)
def test_a_wildcard_that_fits_nothing_or_too_much_is_explained(line, said, given, capsys):
    assert not given(*line.split())
    assert said in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such names.")
def test_a_name_with_a_wildcard_in_it_means_itself(given):
    Path("?.txt").touch()
    args = given("marks", "?.txt", "--out", "*.csv")
    assert (args.sources, args.out) == ([Path("?.txt")], Path("*.csv"))


@pytest.mark.parametrize("name", ["nul.csv", "Aux/m.csv", "at 9:30.csv", "*.csv", "old./m.csv"])
def test_windows_is_never_asked_to_write_under_a_name_that_it_reserves(
    name, given, windows, capsys
):
    assert not given("marks", "a.txt", "--out", name)
    assert "Windows cannot call a file or folder" in capsys.readouterr().err


def test_windows_takes_a_quoted_folder_that_ends_in_a_backslash(given, windows):
    assert given("lab", '../9 [A]"').folder == Path("../9 [A]")
