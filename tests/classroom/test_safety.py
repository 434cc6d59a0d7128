"""Who may see and do what, and the stated limits."""

import asyncio
import json
import socket
import time
import urllib.error
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from cardlab.classroom import _limits
from cardlab.classroom.room import Room
from cardlab.cli import _class, main
from cardlab.results.store import Store
from cardlab.screens.assets import modules
from tests.classroom.support import Line
from tests.cli.servers import fetch

pytestmark = pytest.mark.slow


def test_without_the_secret_nothing_of_the_teachers_is_sent_or_done(room):
    teacher, student = room.teacher(), room.student("Private name")
    for role in ("teacher", "projector"):
        for secret in ("", None, room.code, room.secret[:-1]):
            assert list(Line(room, role=role, secret=secret).received[0]) == ["refused"]

    teacher.start(kind="game")
    student.until("Duel 1")
    other = room.student("Other")
    for node in teacher.offering("click"):
        other.screen.handle(teacher.message(node, "click") | {"role": "teacher", "student": 1})
    assert "Private name" not in other.screen.everything()
    assert room.secret not in other.screen.everything() + fetch(f"{room.url}/teacher")
    assert "Now: Cubic Battle" in room.teacher().words()


def test_joining(room):
    page = room.visitor()
    room.student("Taken")
    for fields, reason in (
        ({"code": "AAAAA", "name": "A"}, "not this class’s code"),
        ({"code": room.code, "name": " \u200b "}, "1 to 24 characters"),
        *(
            ({"code": room.code, "name": blank}, "that can be seen")
            for blank in ("\u3164", "\u2800\u2800", "\uffa0 \u115f", "\ufe0f", "\u034f", "\u0301")
        ),
        ({"code": room.code, "name": "x" * 25}, "1 to 24 characters"),
    ):
        page.submit("join", **fields)
        assert reason in page.text("cl-problem")
    for taken in ("Taken\u3164", "Ta\ufe0fken", "TAKEN "):
        page.submit("join", code=room.code, name=taken)
        assert "Someone here is called Taken already" in page.words()
        page.click("Not me: choose another nickname")
    page.submit("join", code=f" {room.code.lower()} ", name="Mei\u202e  Li")
    assert page.text("cl-class-name") == "You are Mei Li"

    guesser = room.visitor()
    for _ in range(_limits.MOST_WRONG_CODES):
        guesser.submit("join", code="AAAAA", name="B")
    guesser.submit("join", code=room.code, name="B")
    assert "too many wrong codes" in guesser.text("cl-problem")


def test_renaming_removing_and_closing_the_door(room):
    teacher, page = room.teacher(), room.student("Rude")
    teacher.until("Rude")
    teacher.click("Rename or remove Rude")
    teacher.submit("rename 1", name="Polite")
    page.until("You are Polite")
    teacher.click("Stop more from joining")
    teacher.remove("Polite")
    page.until("removed you")
    page.submit("join", code=room.code, name="Rude")
    assert "closed to new students" in page.text("cl-problem")
    assert "Polite" not in teacher.csv()


def test_long_and_senseless_messages_are_turned_down_and_a_flood_is_slowed(room):
    page = room.student("A")
    for text in ("", "[1]", "{", json.dumps({"number": "x"}), "[" * 3000):
        page.screen.socket.send(text)
    long = page.screen.handle({"value": "x" * _limits.LARGEST_MESSAGE})
    assert "too long" in long["notice"]
    began = time.monotonic()
    for _ in range(4 * _limits.MESSAGES_A_SECOND):
        page.screen.post({})
    assert "heard" in page.screen.handle({})
    assert time.monotonic() - began > 0.9
    assert "You are B" in room.student("B").words()


def test_a_full_class_says_so(tmp_path):
    room = Room(Store(tmp_path / "full.sqlite3"), tmp_path, "")
    for number in range(_limits.MOST_STUDENTS):
        room.join(f"token {number}", f"Student {number}")
    with pytest.raises(ValueError, match="full"):
        room.join("another", "Another")
    assert room.join("token 0", "Again") == 1


def test_the_join_page_is_small_and_only_our_files_are_served(room):
    names = ["", "class.css", "class.js", "outbox.js", *modules()]
    assert sum(len(fetch(f"{room.url}/{name}").encode()) for name in names) < 300_000
    with pytest.raises(urllib.error.HTTPError, match="404"):
        fetch(f"{room.url}/_store.py")


def test_it_says_that_it_listens_on_the_network_and_gives_the_likeliest_address(
    tmp_path, monkeypatch, capsys
):
    addresses = {
        "lo": "127.0.0.1",
        "docker": "172.17.0.1",
        "wifi": "10.1.2.3",
        "off": "192.168.0.2",
    }
    found = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in addresses.items()}
    status = {name: SimpleNamespace(isup=name != "off") for name in addresses}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: found)
    monkeypatch.setattr("psutil.net_if_stats", lambda: status)
    monkeypatch.setattr(_class, "set_up_process", lambda verbose: None)
    monkeypatch.setattr(_class, "run_until_stopped", lambda name, address, browser: print(address))
    monkeypatch.setattr(_class.Server, "run", lambda *_: asyncio.sleep(0))  # so nothing listens
    monkeypatch.setenv("CARDLAB_DATA", str(tmp_path))
    listener = SimpleNamespace(getsockname=lambda: ("0.0.0.0", 8800))
    monkeypatch.setattr(_class, "listen", lambda *_, **__: nullcontext(listener))
    assert main(["class", "A", "--no-browser"]) == 0
    said = capsys.readouterr().out
    assert "Listening on the local network" in said
    assert "Students go to http://10.1.2.3:8800/" in said
    assert "try http://172.17.0.1:8800/" in said
    assert "http://127.0.0.1:8800/teacher#" in said
