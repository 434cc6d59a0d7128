"""Where a class's file is kept: sharing it, opening one, deleting, and who can reach it."""

import json
import sqlite3
import subprocess
import sys
from base64 import b64encode
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path

import pytest
from ipywidgets.embed import embed_data

import cardlab as cl
from cardlab.cli import main
from cardlab.lessons.hosting import current_host
from cardlab.results import class_file
from cardlab.results.class_file import class_names, path_of, waiting_folder
from cardlab.results.store import NotSaved, Store
from cardlab.results.term import classes, disk, roster
from cardlab.results.term.book import Book
from cardlab.results.term.class_copy import ClassCopy, OwnHome
from cardlab.results.term.classes import ClassesPage
from cardlab.results.term.disk import InFolder, OnDisk
from cardlab.results.term.in_browser import InBrowser
from cardlab.results.term.records import Student
from cardlab.results.term.works import set_comment
from tests.results.term.support import WHY, hand_in, mark_and_comment, student

RELEASED = sorted(Path(__file__).parents[2].glob("released/stored/*/classes/*.sqlite3"))
# A busy class. It says when it holds the file.
LIVE = """
import sys, time
from pathlib import Path
from cardlab.results.store import Store
store = Store(Path(sys.argv[1]))
print(flush=True)
for n in range(6000):
    store.add_student(str(n), "x" * 3000)
    store.commit()
    store.take_in()
    time.sleep(0.005)
"""


@pytest.fixture(autouse=True)
def path(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDLAB_DATA", str(tmp_path))
    return path_of("Year 9")


@contextmanager
def live_class(path):
    """It ends in a crash."""
    command = [sys.executable, "-c", LIVE, path]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline()
            yield
        finally:
            process.kill()


def add(home, name):
    roster.add_class_list(home.book, [Student(name)])
    home.save()


def names(home):
    return sorted(each.name for each in home.book.students.values() if each.listed)


def send(page, key, event="click", value=None):
    page.describe()
    assert key in page._offered
    return page.handle({"turn": page.turn, "key": key, "event": event, "value": value})


def open_file(page, content, name="Year 9 (1).sqlite3"):
    send(page, "class file", "file", {"name": name, "content": b64encode(content).decode()})


def test_a_class_starts_while_its_page_is_open_and_the_page_still_saves(path):
    home = OnDisk(path)
    with live_class(path):
        for name in ("Ann", "Bo", "Cy"):
            add(home, name)
            assert names(OnDisk(path)) == names(home)
    assert names(OnDisk(path)) == ["Ann", "Bo", "Cy"]
    assert not list(waiting_folder(path).iterdir())


def test_a_class_that_crashed_as_a_save_began_is_read_as_it_was(path, monkeypatch):
    add(OnDisk(path), "Ann")
    crash = (
        "import os, pathlib, sys; from cardlab.results.store import Store\n"
        "store = Store(pathlib.Path(sys.argv[1]))\n"
        "store.db.execute('UPDATE class SET open = 0'); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", crash, path], check=True)
    assert Path(f"{path}-journal").stat().st_size
    monkeypatch.setattr(disk, "_PATIENCE", 1)
    assert names(OnDisk(path)) == ["Ann"]


@contextmanager
def unanswered(path, home, monkeypatch):
    """The home's changes are left waiting, while the class makes its own."""
    with closing(Store(path)) as live:
        monkeypatch.setattr(disk, "_PATIENCE", 0)
        with pytest.raises(NotSaved, match="not saved yet"):
            home.save()
        yield live, (book := Book(live.db, "Year 9"))
        live.apply(book.take_changes())
        live.commit()


def test_what_a_class_never_took_in_is_not_called_saved_and_is_not_lost(path, monkeypatch):
    home = OnDisk(path)
    roster.add_class_list(home.book, [Student("Ann")])
    with unanswered(path, home, monkeypatch) as (_, book):
        hand_in(book, "Bo")
    assert names(OnDisk(path)) == ["Ann"]


def comment(text):
    return lambda book: set_comment(book, [*book.submissions], WHY, text)


def delete_zed(book):
    roster.delete_student(book, student(book, "Zed"))


def more_from_zed(book):
    hand_in(book, "Zed", work="another")


@pytest.mark.parametrize(
    ("waiting", "later"),
    [(comment("Old"), comment("New")), (more_from_zed, delete_zed), (delete_zed, more_from_zed)],
)
def test_changes_that_were_left_waiting_give_way_to_later_ones(path, monkeypatch, waiting, later):
    home = OnDisk(path)
    hand_in(home.book, "Zed")
    home.save()
    waiting(home.book)
    with unanswered(path, home, monkeypatch) as (_, book):
        later(book)
    monkeypatch.setattr(disk, "_PATIENCE", -2)  # so that they were left long enough ago
    page = ClassesPage(InFolder(), "Year 9")
    for kind in ("students", "submissions", "marks"):
        assert getattr(page.book, kind) == getattr(book, kind)
    assert "were not saved" in str(page.describe())
    send(page, "I have checked")
    assert not list(waiting_folder(path).iterdir())


def test_nor_do_they_bring_back_a_place_that_has_been_erased(path, monkeypatch):
    with closing(Store(path)) as live:
        live.add_student("token", "Quill")
        live.commit()
    home = OnDisk(path)
    roster.match(home.book, "place 1", None)
    with unanswered(path, home, monkeypatch) as (live, _):
        live.set_removed(1, True)
        live.erase_removed()
    Store(path).close()
    assert b"Quill" not in path.read_bytes()


@pytest.mark.parametrize("left", [b"", bytes(600), b"\1" * 600, b"[[1, 2, 3]]"])
@pytest.mark.parametrize("ending", ["-journal", "-wal", ".new", " changes/1.json"])
def test_nothing_that_is_left_beside_a_class_keeps_it_from_being_used(path, ending, left):
    add(OnDisk(path), "Ann")
    Path(f"{path}{ending}").write_bytes(left)
    add(OnDisk(path), "Bo")
    assert names(OnDisk(path)) == ["Ann", "Bo"]


def test_a_save_is_noticed_on_a_disk_with_a_coarse_clock(path, monkeypatch):
    monkeypatch.setattr(disk, "look_at", lambda _: ())
    home = OnDisk(path)
    add(OnDisk(path), "Ann")
    home.refresh()
    assert names(home) == ["Ann"]


def test_two_tabs_see_and_keep_each_others_changes():
    one, other = ClassesPage(InFolder(), "Year 9"), ClassesPage(InFolder(), "year 9")
    for page, name in ((one, "Ann"), (other, "Bo"), (one, "Cy")):
        page.handle({})
        add(page.home, name)
    other.handle({})
    assert names(one) == names(other) == ["Ann", "Bo", "Cy"]
    send(one, "All classes")
    send(one, "Rename Year 9")
    send(one, "rename", "submit", {"name": "9/B"})
    other.handle({})
    assert "deleted or renamed" in other.problem
    assert class_names() == ["9/B"]
    assert names(OnDisk(path_of("9/B"))) == ["Ann", "Bo", "Cy"]


def test_work_is_not_added_for_someone_who_has_just_been_deleted(path):
    slow = OnDisk(path)
    add(slow, "Zed")
    add(other := OnDisk(path), "Ann")
    hand_in(slow.book, "Zed")
    slow.save()
    other.refresh()
    roster.delete_student(other.book, student(other.book, "Zed"))
    other.save()
    hand_in(slow.book, "Zed", task="trees")
    with pytest.raises(NotSaved, match="Do it again"):
        slow.save()
    assert (names(slow), b"Zed" in path.read_bytes()) == (["Ann"], False)


@pytest.mark.parametrize("clashes", [True, False])
def test_an_edit_made_while_changes_wait_for_a_class_is_not_overwritten(path, monkeypatch, clashes):
    home = OnDisk(path)
    for task in ("sums", "trees"):
        hand_in(home.book, "Ann", task=task)
    home.save()
    hand_in(home.book, "Bo", when="2030-02-01 17:00")  # which makes the task's date earlier
    edited = "sums" if clashes else "trees"
    with closing(Store(path)) as live:

        def edit_and_take_in():
            book = Book(live.db, "Year 9")
            book.assignments[edited] = book.assignments[edited]._replace(due="2030-04-01")
            live.apply(book.take_changes())
            live.commit()
            live.take_in()

        monkeypatch.setattr(home, "_visit", edit_and_take_in)
        with pytest.raises(NotSaved, match="Do it again") if clashes else nullcontext():
            home.save()
    book = OnDisk(path).book
    assert (book.assignments[edited].due, len(book.submissions)) == ("2030-04-01", 3 - clashes)
    assert not list(waiting_folder(path).iterdir())


@pytest.mark.parametrize("on_disk", [True, False])
def test_deleting_a_student_leaves_none_of_their_bytes(path, tmp_path, on_disk):
    home = OnDisk(path) if on_disk else OwnHome(ClassCopy(path, "Year 9"))
    add(home, "Ann")
    add(home, "Bo")
    for n in range(30):  # enough to move rows between the file's pages
        for name in ("Ann", "Zed Quill", "Bo"):
            work = hand_in(home.book, name, task=f"task {n}", words=name)
            mark_and_comment(home.book, [work], WHY, 1, comment=f"Good, {name}. " * n)
        if n % 5 == 4:
            home.save()
    if on_disk:
        class_file.put_in_place(path.read_bytes(), path)  # which sets a copy aside
        (waiting_folder(path) / "1.json.new").write_text("Zed Quill")

    def everything():
        files = [each.read_bytes() for each in tmp_path.rglob("*") if each.is_file()]
        return b"".join([*files, home.back_up().text]).lower()

    assert b"zed quill" in everything()
    roster.delete_student(home.book, student(home.book, "Zed Quill"))
    home.save()
    assert b"quill" not in everything()
    assert names(home) == ["Ann", "Bo"]


def test_a_class_is_deleted_whole_but_not_while_it_is_live(path, tmp_path):
    page = ClassesPage(InFolder(), "Year 9")
    add(page.home, "Ann")
    class_file.put_in_place(path.read_bytes(), path)
    send(page, "All classes")
    send(page, "Delete Year 9")
    with closing(Store(path)):
        send(page, "Delete it for good")
        assert "open already" in page.problem
    send(page, "Delete it for good")
    assert not list(class_file.folder().iterdir())


@pytest.mark.parametrize("file", RELEASED, ids=lambda file: file.name)
def test_a_released_class_opens_in_a_browser_and_its_download_is_restored(file, tmp_path):
    page = ClassesPage(InBrowser())
    send(page, "browser", "classes", '{"classes": {}}')
    open_file(page, file.read_bytes())
    add(page.home, "Ann")
    download = send(page, "Download a backup")
    assert not class_names()
    (backup := tmp_path / download.name).write_bytes(download.text)
    assert main(["class", "Back", "--restore", str(backup)]) == 0
    assert (download.name, names(OnDisk(path_of("Back")))) == ("Year 9.sqlite3", ["Ann"])
    with closing(Store(path_of("Back"))) as store:
        assert store.students()
        assert store.activities()


def altered(script):
    db = sqlite3.connect(":memory:")
    db.deserialize(ClassCopy(Path(), "").backup())
    return db.executescript(script).connection.serialize()


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (lambda: b"", "not a class file"),
        (lambda: b"Name,Mark\n", "not a class file"),
        (lambda: altered("")[:9000], "cut short"),
        (lambda: altered("PRAGMA user_version = 99"), "newer cardlab"),
        (lambda: altered("DROP TABLE departures"), "not a class file"),
        (lambda: altered("INSERT INTO gradebook VALUES ('student', 'a', '7')"), "damaged"),
        (lambda: altered("") + bytes(2_000_000), "over 1 MB"),
    ],
)
def test_a_bad_file_changes_nothing(content, said, monkeypatch):
    monkeypatch.setattr(classes, "LARGEST_FILE", 1_000_000)
    page = ClassesPage(InFolder())
    open_file(page, content())
    assert said in page.problem
    assert not class_names()


def test_a_backup_never_takes_the_place_of_a_class(path):
    add(OnDisk(path), "Ann")
    open_file(ClassesPage(InFolder()), altered(""))
    assert (class_names(), names(OnDisk(path))) == (["Year 9", "Year 9 (2)"], ["Ann"])


def task(page):
    """What the browser is asked to do."""
    page.describe()
    return json.loads(page._offered["browser"].attributes["data-task"])


def test_a_change_survives_a_full_browser_and_another_tabs_writing():
    def holds(stamp, *students, **more):
        about = {"name": "Year 9", "stamp": stamp, "downloaded": False}
        reply = {"id": task(page).get("id"), "classes": {"k": about}, **more}
        if students:
            add(other := OwnHome(ClassCopy(Path(), "")), *students)
            content = b64encode(other.copy.backup()).decode()
            name = json.dumps(about | {"id": reply["id"]})
            send(page, "browser", "file", {"name": name, "content": content})
        send(page, "browser", "classes", json.dumps(reply))

    page = ClassesPage(InBrowser(), "Year 9")
    holds("first")
    holds("first", "Ann")
    add(page.home, "Bo")
    holds("first", failed=True)
    assert "was not kept" in str(page.describe())
    assert "data-unkept" in page._offered["browser"].attributes
    send(page, "Try again")
    holds("second")
    holds("second", "Cy")
    assert (names(page), task(page)["over"]) == (["Bo", "Cy"], "second")


def test_a_browser_is_sent_nothing_unasked_and_then_only_what_has_changed():
    page = ClassesPage(InBrowser(), "Year 9")
    send(page, "browser", "classes", '{"classes": {}}')
    for n in range(600):
        hand_in(page.book, f"Student {n % 30}", task=f"task {n // 30}")
    send(page, "Students")
    assert not task(page)
    send(page, "This computer is my own: keep classes here")
    whole = task(page)
    held = {"id": whole["id"], "classes": {whole["write"]: whole["about"]}}
    send(page, "browser", "classes", json.dumps(held))
    send(page, "Marks")
    assert not task(page)
    add(page.home, "Ann")
    assert 0 < len(task(page)["blocks"]) < len(whole["blocks"]) / 8


@pytest.mark.parametrize(
    "variables",
    [
        {"VOILA_REQUEST_URL": "/"},
        {"VOILA_REQUEST_URL": "/", "HTTP_CARDLAB_VISITOR": "teacher"},
        {"VOILA_PREHEAT": "True"},
        {"JUPYTERHUB_USER": "ann"},
    ],
)
def test_no_server_opens_the_classes_on_its_disk(path, monkeypatch, variables):
    add(OnDisk(path), "Ann")
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    page = cl.gradebook("Year 9")._screen
    send(page, "browser", "classes", '{"classes": {}}')
    assert (page.book.name, names(page)) == ("Year 9", [])


def test_nor_does_a_notebook_that_a_class_or_the_publisher_reads(path):
    add(OnDisk(path), "Ann")
    token = current_host.set(lambda recipe: recipe())
    try:
        assert "Year 9" not in str(cl.gradebook().describe())
    finally:
        current_host.reset(token)


def test_a_saved_notebook_holds_no_names(path):
    add(OnDisk(path), "Zed Quill")
    widget = cl.gradebook("Year 9")
    widget.choose("Students")
    assert "Zed Quill" in str(widget.description)
    assert "Quill" not in str([widget._repr_mimebundle_(), embed_data([widget])])
