"""What `cardlab class` makes of its options: a teacher's notebooks, a prefix and a proxy."""

import sys
from contextlib import closing
from urllib.error import HTTPError

import pytest

import cardlab as cl
from cardlab.classroom.room import Room
from cardlab.cli import _class
from cardlab.cli._arguments import main
from cardlab.results.store import Store
from cardlab.text.refusal import Refusal
from tests.cli.servers import ANY_PORT, CARDLAB, Server, fetch, write_notebook

HERE = ("--host", "127.0.0.1", *ANY_PORT)

LONG_NAMES_ARE_MISSING = sys.platform == "win32" or sys.version_info >= (3, 14)  # to Path.exists


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CARDLAB_DATA", str(tmp_path / "kept"))
    monkeypatch.setattr(_class, "set_up_process", lambda verbose: None)
    return tmp_path


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ("dise.ipynb", 'Did you mean "dice.ipynb"?'),
        ("nowhere/at all", "There is no"),
        ("Year 9", "name goes before --notebooks"),
        ("x" * 300, "There is no" if LONG_NAMES_ARE_MISSING else "cannot be read"),
        ("notes.txt", "is not a notebook"),
        ("empty", "has no notebooks"),
        ("static", "is a static site"),
        ("many", "over 100 notebooks"),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_no_notebook_is_refused_before_a_class_is_made(given, said, home, capsys):
    write_notebook(home / "dice.ipynb", "1")
    many = [f"many/{number}.ipynb" for number in range(101)]
    for name in (
        "notes.txt",
        "empty/a.txt",
        "static/cardlab-site.json",
        "static/index.html",
        *many,
    ):
        (home / name).parent.mkdir(exist_ok=True)
        (home / name).write_text("{}")
    assert main(["class", *HERE, "--notebooks", "dice.ipynb", given]) == 1
    assert said in capsys.readouterr().err
    assert not (home / "kept").exists()


def test_each_notebook_that_fails_is_named_and_the_class_starts(home):
    (folder := home / "my lessons").mkdir()
    write_notebook(folder / "good.ipynb", "import cardlab as cl\ncl.play('top-that')")
    write_notebook(folder / "divides.ipynb", "1 / 0")
    write_notebook(folder / "exits.ipynb", "raise SystemExit")
    write_notebook(folder / "unfinished.ipynb", "print(")
    spoilt = {"empty": b"", "binary": b"\xff\x00\x80", "list": b"[]", "cut": b'{"cells": ['}
    for name, content in spoilt.items():
        (folder / f"{name}.ipynb").write_bytes(content)
    with Server([*CARDLAB, "class", *HERE, "--notebooks", "my lessons"], home) as server:
        assert "cardlab class" in fetch(server.url)
    tried = server.output.split("Only this computer")[0].split("Trying ")[1:]
    failed = {each.split(".ipynb")[0]: "Mend it" in each for each in tried}
    bad = ["divides", "exits", "unfinished", *spoilt]
    assert failed == {"good": False} | dict.fromkeys(bad, True)
    assert "Traceback" not in server.output


def test_a_prefix_is_in_every_address(home):
    with Server([*CARDLAB, "class", *HERE, "--base-url", "year.9"], home) as server:
        assert f"Students go to {server.url}/year.9/ and" in server.output
        assert server.address.startswith(f"{server.url}/year.9/teacher#")
        for path in ("/", "/year.9", "/year.9/", "/year.9/teacher/"):
            assert "class.js" in fetch(server.url + path)
        for path in ("/teacher", "/class.js", "/yearx9/"):
            with pytest.raises(HTTPError, match="404"):
                fetch(server.url + path)


@pytest.mark.parametrize("prefix", ["https://school.example/cards/", "/a b/", "/../"])
def test_a_prefix_must_be_a_path(prefix, capsys):
    with pytest.raises(SystemExit):
        main(["class", "--base-url", prefix])
    assert "is not a path" in capsys.readouterr().err


def test_behind_a_proxy_it_listens_on_loopback_and_on_one_port_only(monkeypatch):
    asked = []

    def listen(port, *, usual, host):
        asked.append((host, port))
        raise Refusal("Nothing listens in this test.")

    monkeypatch.setattr(_class, "listen", listen)
    for options in ([], ["--behind-proxy"], ["--behind-proxy", *HERE]):
        main(["class", *options])
    assert asked == [("0.0.0.0", None), ("127.0.0.1", 8800), ("127.0.0.1", 0)]


@pytest.mark.parametrize("behind_proxy", [True, False])
def test_the_board_takes_its_address_from_the_teacher_only_behind_a_proxy(behind_proxy, tmp_path):
    own = "http://127.0.0.1:8800/9a/"
    with closing(Store(tmp_path / "class.sqlite3")) as store:
        room = Room(store, tmp_path, own, behind_proxy=behind_proxy)
        for origin in ("", "null", "http://localhost:8800", "https://a.example/<b>"):
            room.teacher_came_from(origin)
        assert (room.address, room.address_unknown) == (own, behind_proxy)
        for origin in ("https://school.example", "http://school.example", "http://127.0.0.1:8800"):
            room.teacher_came_from(origin)
        assert room.address == ("https://school.example/9a/" if behind_proxy else own)
        assert not room.address_unknown


def test_the_apps_home_page_tells_teachers_how_to_start_a_class(monkeypatch):
    assert "desk.ipynb#Class-and-site" in cl.home()._repr_html_()
    assert "Run a live class" not in cl.home({"marks.ipynb": "Marks"})._repr_html_()
    monkeypatch.setenv("HTTP_CARDLAB_VISITOR", "student")
    assert "Run a live class" not in cl.home()._repr_html_()
