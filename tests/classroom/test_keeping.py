"""Nothing that was acknowledged is lost, and nothing counts twice."""

import os
import shutil
import signal
import sqlite3
import subprocess
from pathlib import Path

import pytest

from cardlab.classroom import store as store_module
from cardlab.classroom._connections import Page, Pages
from cardlab.classroom.room import Room
from cardlab.classroom.store import CannotOpen, Store
from cardlab.cli._files import shipped_notebooks
from tests.classroom.support import Class
from tests.cli.servers import CARDLAB, PATIENCE

SAMPLES = Path(__file__).parent / "saved"


def predicting(room, names):
    pages = [room.student(name) for name in names]
    room.teacher().start(notebook="games/cubic-battle", deals="50")
    for page in pages:
        page.until("predict")
        page.submit("predict", prediction="1/4")
    return pages


def test_a_message_counts_once_however_often_it_is_sent(room):
    (page,) = predicting(room, "A")
    message = page.message(page.find("Deal 1"), "click") | {"number": 50}
    for _ in range(3):
        page.screen.handle(message)
    again = room.visitor(page.token, page=page.screen.hello["page"])
    again.screen.handle(message)
    room.projector().until("1 deal from 1 person")


def test_killing_the_server_in_mid_write_loses_nothing(tmp_path):
    with Class(tmp_path) as room:
        pages = predicting(room, "ABCDEF")
        clicks = {
            page: [
                page.message(page.find("Deal 1"), "click") | {"number": 100 + n} for n in range(40)
            ]
            for page in pages
        }
        for turn in zip(*clicks.values(), strict=True):
            for page, message in zip(pages, turn, strict=True):
                page.screen.post(message)
        while (acknowledged := pages[0].screen.read().get("heard", 0) - 99) < 1:
            pass
        room.stop(signal.SIGKILL)

    with Class(tmp_path) as room:
        back = [room.visitor(page.token, page=page.screen.hello["page"]) for page in pages]
        assert int(back[0].text("cl-lab-deal").split("Deal ")[1].split()[0]) >= acknowledged
        for page, messages in zip(back, clicks.values(), strict=True):
            for message in messages:
                page.screen.handle(message)
        room.projector().until("240 deals from 6 people")


def play_a_trick(page):
    for _ in range(3):
        page.click(page.enabled()[0])
        page.settle()


def answer_wrongly(page):
    page.click("Exercise 2")
    page.click("Hint")
    page.click("Exercise 1")
    page.submit("answer 0 0", answer="0.987")


@pytest.mark.parametrize(("kind", "act"), [("game", play_a_trick), ("exercises", answer_wrongly)])
def test_a_student_returns_to_their_place(kind, act, tmp_path):
    with Class(tmp_path) as room:
        room.teacher().start(kind=kind)
        act(page := room.student("A"))
        assert room.visitor(page.token).nodes() == page.nodes()
        room.stop(signal.SIGKILL)
    with Class(tmp_path) as room:
        assert room.visitor(page.token).nodes() == page.nodes()


def test_what_cannot_be_saved_is_not_acknowledged(tmp_path, monkeypatch):
    room = Room(Store(tmp_path / "full.sqlite3"), tmp_path, "")
    pages, page = Pages(room), Page()
    pages.hear(page, {"token": "t" * 20})
    pages.release()
    fields = {"code": room.store.code, "name": "A"}
    pages.hear(page, {"number": 1, "turn": 0, "key": "join", "event": "submit", "value": fields})

    def full_disk():
        raise sqlite3.OperationalError("database or disk is full")

    monkeypatch.setattr(room.store, "commit", full_disk)
    ((_, reply),) = pages.release()
    assert '"heard"' not in reply
    assert "could not be saved" in reply
    assert "Join the class" in reply
    assert room.students == {}


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.sqlite3")), ids=lambda path: path.stem)
def test_a_class_from_each_release_opens_whole(sample, tmp_path):
    room = Room(Store(Path(shutil.copy(sample, tmp_path))), shipped_notebooks(), "")
    assert room.as_csv().splitlines() == sample.with_suffix(".csv").read_text("utf-8").splitlines()
    assert len(room.earlier()) == 2
    for activity in room.earlier():
        assert activity.summary(list(room.store.work(activity.id).values()))
    student, done = next(iter(room.work.items()))
    assert room.activity.screen(student, done).state.history


def test_a_migration_runs_once_and_a_newer_file_is_left_alone(tmp_path, monkeypatch):
    path = tmp_path / "class.sqlite3"
    (store := Store(path)).close()
    with monkeypatch.context() as newer:
        newer.setattr(
            store_module, "MIGRATIONS", (*store_module.MIGRATIONS, "CREATE TABLE later (a)")
        )
        for _ in range(2):
            (again := Store(path)).close()
            assert again.code == store.code
    before = path.read_bytes()
    with pytest.raises(CannotOpen, match="newer cardlab"):
        Store(path)
    assert path.read_bytes() == before
    path.write_text("not a database, but some notes " * 10)
    with pytest.raises(CannotOpen, match="cannot be read"):
        Store(path)


def command(home, *words):
    env = {**os.environ, "CARDLAB_DATA": str(home / "kept")}
    done = subprocess.run(
        [*CARDLAB, "class", *words],
        env=env,
        capture_output=True,
        text=True,
        check=False,
        timeout=PATIENCE,
    )
    return done.stdout + done.stderr


def test_classes_are_listed_and_deleted_for_good(tmp_path):
    with Class(tmp_path, "9B / maths") as room:
        assert "open already" in command(tmp_path, "--delete", "9b / MATHS")
    with Class(tmp_path, "Other") as room:
        assert command(tmp_path, "--list").splitlines() == ["9B / maths", "Other"]
        teacher = room.teacher()
        teacher.submit("delete", word="no")
        assert "Nothing was deleted" in teacher.text("cl-problem")
        teacher.submit("delete", word="Delete")
        assert room.process.wait(PATIENCE) == 0
    assert 'Did you mean "9B / maths"' in command(tmp_path, "--delete", "9B maths")
    assert "is deleted" in command(tmp_path, "--delete", "9B / maths")
    assert list((tmp_path / "kept/classes").iterdir()) == []
