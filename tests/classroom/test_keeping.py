"""Nothing that was acknowledged is lost, and nothing counts twice."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from base64 import b64decode
from contextlib import ExitStack, closing
from pathlib import Path

import psutil
import pytest

from cardlab.classroom._connections import Page, Pages
from cardlab.classroom._student_session import StudentSession
from cardlab.classroom.room import Room
from cardlab.course.released_exercises import RELEASED_EXERCISES
from cardlab.lessons.contents import NOTEBOOKS
from cardlab.results import class_file
from cardlab.results.class_file import CannotOpen
from cardlab.results.store import NotSaved, Store
from tests.classroom.questioning import opened_as_version_2
from tests.classroom.support import Class
from tests.cli.servers import ANY_PORT, CARDLAB, PATIENCE

pytestmark = pytest.mark.slow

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
        room.crash()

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
        room.crash()
    with Class(tmp_path) as room:
        assert room.visitor(page.token).nodes() == page.nodes()


def test_a_burst_of_work_all_counts(room):
    page = room.student("A")
    room.teacher().start(notebook="games/cubic-battle", deals="100")
    page.until("predict")
    page.submit("predict", prediction="1/4")
    for _ in range(80):
        page.screen.post(page.message(page.find("Deal 1"), "click"))
    page.submit("tally", n0="2", n1="3")
    assert "85 deals from 1 person" in room.projector().words()


@pytest.mark.parametrize("restart", [False, True])
def test_late_work_counts_once_for_its_own_activity(restart, tmp_path):
    with ExitStack() as stack:
        room = stack.enter_context(Class(tmp_path))
        (page,) = predicting(room, "A")
        late = [page.message(page.find("Deal 1"), "click") | {"number": n} for n in (50, 51)]
        late.append(page.message(page.keyed("tally"), "submit", {"n0": "7"}) | {"number": 52})
        room.teacher().start(notebook="games/cubic-battle")
        if restart:
            room.stop()
            room = stack.enter_context(Class(tmp_path))
        back = room.visitor(page.token, page=page.screen.hello["page"])
        replies = [back.screen.handle(message) for message in late * 2]
        assert ["has been counted" in str(each.get("notice")) for each in replies] == (
            [True] * 3 + [False] * 3
        )
        bad = back.screen.handle(late[-1] | {"number": 53, "value": {"n0": "many"}})
        assert "did not count" in bad["notice"]
        assert "0 deals from 0 people" in room.projector().words()
        room.teacher().click("Reopen")
        back.until("Your tally of 7 deals is in")
        assert "9 deals from 1 person" in room.projector().words()


def test_a_prediction_that_arrives_after_the_answer_is_refused_aloud(room):
    teacher, page = room.teacher(), room.student("A")
    teacher.start(notebook="games/cubic-battle")
    page.until("predict")
    teacher.click("Show the exact answer")
    assert "did not count" in page.submit("predict", prediction="3/13")["notice"]


def test_a_removed_student_can_be_put_back_or_erased(room):
    (page,) = predicting(room, ["Sam"])
    page.click("Deal 10")
    before = (teacher := room.teacher()).csv()
    teacher.remove("Sam")
    assert "0 deals from 0 people" in teacher.words()
    assert "removed you" in room.visitor(page.token).words()
    teacher.click("Put back Sam")
    assert teacher.csv() == before
    assert "You are Sam" in room.visitor(page.token).words()

    teacher.remove("Sam")
    room.visitor(page.token).submit("join", code=room.code, name="Sam")
    teacher.click("Put back Sam")
    assert "Sam 2,prediction" in teacher.csv()
    teacher.remove("Sam 2")
    teacher.submit("erase", word="delete")
    assert "Sam 2" not in teacher.words()
    assert b"Sam 2" not in file_of(room).read_bytes()


def file_of(room):
    return room.home / "kept/classes/Year 9.sqlite3"


def test_a_backup_or_a_copy_of_the_one_file_is_the_whole_class(room, tmp_path):
    predicting(room, "AB")[0].click("Deal 10")
    whole = (teacher := room.teacher()).csv()
    copies = [b64decode(teacher.download("Download a backup")["base64"])]
    copies.append(file_of(room).read_bytes())
    room.crash()
    for content in (*copies, file_of(room).read_bytes()):
        (copy := tmp_path / "copy.sqlite3").write_bytes(content)
        with closing(Store(copy)) as store:
            assert "\ufeff" + Room(store, NOTEBOOKS, "").as_csv() == whole


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process")
def test_a_full_disk_is_reported_and_the_work_counts_once_there_is_room(tmp_path):
    with Class(tmp_path) as room:
        (page,) = predicting(room, "A")
        teacher, process = room.teacher(), psutil.Process(room.process.pid)
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        # Too small for SQLite's journal, and large enough for what the terminal says.
        process.rlimit(psutil.RLIMIT_FSIZE, (3000, usual[1]))
        deal = page.message(page.find("Deal 10"), "click") | {"number": 50}
        for _ in range(2):
            reply = page.screen.handle(deal)
            assert (reply.get("heard"), reply["again"]) == (None, True)
        (newcomer := room.visitor()).submit("join", code=room.code, name="B")
        assert "Join the class" in newcomer.words()
        teacher.until("Make room on the disk")
        assert "1 joined" in teacher.words()
        assert room.output.count("Make room on the disk") == 1

        process.rlimit(psutil.RLIMIT_FSIZE, usual)
        assert page.screen.handle(deal)["heard"] == 50
        teacher.until("10 deals from 1 person")
        assert "Make room" not in teacher.words()
        assert "Traceback" not in room.output


def test_a_failed_commit_is_not_acknowledged_and_prepares_nothing_again(tmp_path, monkeypatch):
    room = Room(Store(tmp_path / "full.sqlite3"), tmp_path, "")
    room.start(activity := room.prepared({"kind": "exercises", "lesson": "probability-1-outcomes"}))
    pages, page = Pages(room), Page()
    pages.hear(page, {"token": "t" * 20})
    pages.release()
    fields = {"code": room.store.code, "name": "A"}
    pages.hear(page, {"number": 1, "turn": 0, "key": "join", "event": "submit", "value": fields})

    def full_disk():
        raise NotSaved("The disk is full.")

    monkeypatch.setattr(room.store, "commit", full_disk)
    ((_, reply),) = pages.release()
    assert '"heard"' not in reply
    assert "could not be saved" in reply
    assert "Join the class" in reply
    assert room.students == {}
    assert room.activity is activity


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b""), "it is empty"),
        (lambda path: os.truncate(path, 50), "not a class file|cut short"),
        (lambda path: os.truncate(path, 4096), "cut short"),
        (lambda path: os.truncate(path, 20_000), "cut short"),
        (lambda path: os.truncate(path, path.stat().st_size - 1), "cut short"),
        (lambda path: path.chmod(0o444), "read-only"),
        (lambda path: path.write_text("some notes " * 50), "not a class file"),
        (lambda path: run_sql(path, "PRAGMA user_version = 0"), "holds no class"),
        (lambda path: run_sql(path, "UPDATE work SET done = '{'"), "damaged"),
    ],
)
@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.sqlite3")), ids=lambda path: path.stem)
def test_a_file_that_cannot_be_used_is_explained_and_left_alone(sample, spoil, cause, tmp_path):
    spoil(path := Path(shutil.copy(sample, tmp_path)))
    before = path.read_bytes()
    with pytest.raises(CannotOpen, match=cause):
        Store(path)
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def test_version_1_keeps_what_a_crash_left_in_its_log(tmp_path):
    with closing(sqlite3.connect(shutil.copy(SAMPLES / "version-1.sqlite3", tmp_path))) as db:
        db.executescript("UPDATE students SET name = 'Only in the log' WHERE id = 1")
        for ending in ("", "-wal"):
            shutil.copy(tmp_path / f"version-1.sqlite3{ending}", tmp_path / f"a.sqlite3{ending}")
    with closing(Store(tmp_path / "a.sqlite3")) as store:
        assert store.students()[1] == "Only in the log"
        assert not (tmp_path / "a.sqlite3-wal").exists()


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.sqlite3")), ids=lambda path: path.stem)
def test_a_class_from_each_release_opens_whole(sample, tmp_path):
    room = Room(Store(Path(shutil.copy(sample, tmp_path))), NOTEBOOKS, "")
    assert room.as_csv().splitlines() == sample.with_suffix(".csv").read_text("utf-8").splitlines()
    assert len(room.activities()) == {"1": 3, "2": 7, "3": 2, "4": 2}[sample.stem[-1]]
    for activity in room.activities():
        assert activity.summary(list(room.store.work(activity.id).values()))
    student, done = next(iter(room.work.items()))
    assert room.activity.screen(student, done).state.history


def test_version_1_migrates_to_the_tables_of_a_new_class_and_keeps_everyones_place(tmp_path):
    def contents(path):
        with closing(sqlite3.connect(path)) as db:
            columns = "SELECT m.name, c.* FROM sqlite_master m, pragma_table_info(m.name) c"
            queries = (
                "PRAGMA user_version",
                f"{columns} ORDER BY 1, 2",
                "SELECT code, secret, id, token_hash, name FROM class, students",
            )
            return [db.execute(query).fetchall() for query in queries]

    old = Path(shutil.copy(SAMPLES / "version-1.sqlite3", tmp_path))
    *_, people = contents(old)
    for path in (old, new := tmp_path / "new.sqlite3"):
        Store(path).close()
    assert contents(old) == [[(4,)], contents(new)[1], people]
    assert contents(shutil.copy(SAMPLES / "version-4.sqlite3", tmp_path))[:2] == contents(new)[:2]
    with closing(Store(old)) as store:
        places = Room(store, NOTEBOOKS, "").places
        places.renew_code(1)
        places.enter_with_code(1, "another device", places.code_of(1))
        assert store.student_with("another device") == 1


def test_what_is_new_in_version_2_carries_on(tmp_path):
    shutil.copy(SAMPLES / "version-2-lesson.json", tmp_path / "threes.ipynb")
    room = Room(Store(Path(shutil.copy(SAMPLES / "version-2.sqlite3", tmp_path))), tmp_path, "")
    assert room.names_hidden
    assert room.places.code_of(1)
    numbers = {row.plan["kind"]: row.id for row in room.store.activities()}
    for kind, words in (
        ("ask", "Ties are rare."),
        ("lesson", "Six times seven?"),
        ("tables", "Moves so far"),
        ("tournament", "Moves so far"),
    ):
        room.reopen(numbers[kind])
        screens = [StudentSession(room, student).describe()["root"] for student in room.students]
        assert words in json.dumps(screens)
        assert room.activity.board()


def test_each_activity_of_version_1_carries_on_and_is_then_kept_as_any_other(tmp_path):
    sample = shutil.copy(SAMPLES / "version-1.sqlite3", tmp_path)
    room = Room(Store(Path(sample)), NOTEBOOKS, "")
    for row in room.store.activities():
        activity = room.ready(row.id)
        for student, old in room.store.work(row.id).items():
            screen = activity.screen(student, old)
            done = json.loads(json.dumps(activity.done(student, screen, old)))
            assert list(activity.facts(done)) == list(activity.facts(old))
            assert activity.screen(student, done).describe()["root"] == screen.describe()["root"]


@pytest.mark.parametrize("lesson", RELEASED_EXERCISES)
def test_what_was_solved_in_version_1_stays_solved(lesson, tmp_path):
    count = len(RELEASED_EXERCISES[lesson])
    plan = {"kind": "exercises", "lesson": lesson, "count": count, "seed": "s", "title": "Old"}
    right, moved_on = [0, [], ["right", ""], True, False], [2, [], None, False, False]
    opened = {str(place): moved_on if place % 2 else right for place in range(count)}
    done = {"place": 1, "solved": [*range(count)], "wrong": [], "opened": opened}
    with closing(opened_as_version_2(tmp_path / "old.sqlite3", plan, done, {})) as store:
        room = Room(store, NOTEBOOKS, "")
    screen = room.activity.screen(1, room.work[1])
    assert [screen.grade(place).points for place in range(count)] == ([0.5, 1] * 3)[:count]
    assert (screen.current(1).version.number, screen.current(1).right) == (2, False)


def test_a_migration_that_fails_changes_nothing(tmp_path):
    path = Path(shutil.copy(SAMPLES / "version-2.sqlite3", tmp_path))
    run_sql(path, "UPDATE activities SET plan = '{}' WHERE id = 7")
    before = path.read_bytes()
    with pytest.raises(CannotOpen, match="cannot be read"):
        Store(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize(("kind", "act"), [("game", play_a_trick), ("exercises", answer_wrongly)])
def test_a_student_is_never_sent_what_is_kept(kind, act, room, tmp_path):
    (teacher := room.teacher()).start(kind=kind)
    act(page := room.student("A"))
    copy = tmp_path / "copy.sqlite3"
    copy.write_bytes(b64decode(teacher.download("Download a backup")["base64"]))
    with closing(Store(copy)) as store:
        (done,) = store.work(1).values()
    seed = done["kept"]["game"]["seed"] if kind == "game" else done["kept"]["seed"]
    assert seed not in page.screen.everything() + room.visitor(page.token).screen.everything()


def test_a_migration_runs_once_and_a_newer_file_is_left_alone(tmp_path, monkeypatch):
    path = tmp_path / "class.sqlite3"
    (store := Store(path)).close()
    with monkeypatch.context() as newer:
        newer.setattr(class_file, "MIGRATIONS", (*class_file.MIGRATIONS, "CREATE TABLE later (a)"))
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
    (tmp_path / "kept/classes/Empty.sqlite3").touch()
    assert "it is empty" in command(tmp_path, "Empty", "--host", "127.0.0.1", *ANY_PORT)
    assert "is deleted" in command(tmp_path, "--delete", "Empty")
    assert "is deleted" in command(tmp_path, "--delete", "9B / maths")
    assert list((tmp_path / "kept/classes").iterdir()) == []
