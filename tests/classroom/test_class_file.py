"""A class's file is replaced, deleted, left with a journal, and restored."""

import shutil
import sqlite3
from contextlib import closing
from itertools import product
from pathlib import Path

import pytest

from cardlab.classroom._connections import Page, Pages
from cardlab.classroom.room import Room
from cardlab.cli import main
from cardlab.results.class_file import class_names, path_of
from cardlab.results.store import NotSaved, Store


@pytest.fixture
def store(tmp_path, monkeypatch):
    """Ann joined before the backup was made, and Bo after."""
    monkeypatch.setenv("CARDLAB_DATA", str(tmp_path / "kept"))
    with closing(Store(path_of("Year 9"))) as store:
        store.add_student("a", "Ann")
        store.commit()
        (tmp_path / "backup.sqlite3").write_bytes(store.backup())
        store.add_student("b", "Bo")
        store.keep(
            store.start({"kind": "ask", "title": "Why?", "choices": []}).id,
            2,
            {"long": "x" * 100_000},
        )
        store.commit()
        yield store


def names_in(path):
    with closing(Store(path)) as store:
        return list(store.students().values())


MISHAPS = {
    "deleted": lambda backup, path: path.unlink(),
    "its folder deleted": lambda backup, path: shutil.rmtree(path.parent),
    "replaced": lambda backup, path: backup.replace(path),
    "written over": shutil.copyfile,
    "emptied": lambda backup, path: path.write_bytes(b""),
}


@pytest.mark.parametrize("mishap", MISHAPS)
@pytest.mark.parametrize("late", [[], ["Cy"]])
def test_a_file_that_is_taken_away_is_saved_again(store, tmp_path, mishap, late):
    store.close()
    with closing(Store(store.path)) as store:
        MISHAPS[mishap](tmp_path / "backup.sqlite3", store.path)
        for name in late:
            store.add_student(name, name)
        store.commit()
        assert "saved again" in store.news
        _, _, aside = store.news.partition("The other file is now ")
        store.news = ""
        store.add_student("d", "Di")
        store.commit()
        store.add_student("e", "Never saved")
        store.roll_back()
        store.commit()
        assert not store.news
        assert len(store.done_by(2, 1)["long"]) == 100_000
    assert names_in(store.path) == ["Ann", "Bo", *late, "Di"]
    assert class_names() == ["Year 9"]
    if mishap in ("replaced", "written over"):
        assert names_in(Path(aside)) == ["Ann"]


def test_nothing_is_acknowledged_while_the_file_cannot_be_put_back(store):
    shutil.rmtree(store.path.parent)
    store.path.parent.touch()
    with pytest.raises(NotSaved):
        store.commit()
    store.roll_back()
    store.path.parent.unlink()
    store.commit()
    store.close()
    assert names_in(store.path) == ["Ann", "Bo"]


def test_the_teacher_is_told(store):
    store.set_removed(2, True)
    pages, page = Pages(Room(store, Path(), "")), Page()
    pages.hear(page, {"role": "teacher", "secret": store.secret})
    assert "saved again" not in dict(pages.release())[page]
    store.path.unlink()
    assert "saved again" in dict(pages.release())[page]


def crash_in_mid_save(store, tmp_path):
    store.close()
    with closing(sqlite3.connect(store.path)) as db:
        db.execute("PRAGMA cache_size = 1")
        db.execute("UPDATE students SET name = 'Half saved'")
        db.execute("UPDATE work SET done = ?", ["y" * 500_000])
        shutil.copytree(store.path.parent, tmp_path / "crashed")
    shutil.copytree(tmp_path / "crashed", store.path.parent, dirs_exist_ok=True)
    assert Path(f"{store.path}-journal").stat().st_size


def test_a_journal_mends_its_own_file(store, tmp_path):
    crash_in_mid_save(store, tmp_path)
    assert names_in(store.path) == ["Ann", "Bo"]


def test_a_journal_is_never_played_into_a_backup(store, tmp_path):
    crash_in_mid_save(store, tmp_path)
    shutil.copyfile(tmp_path / "backup.sqlite3", store.path)
    assert names_in(store.path) == ["Ann"]


def crash_at_the_end_of_a_save(store):
    """Gives the file before and after a save, and that save's journal as SQLite had it on disk."""
    before, journal = store.path.read_bytes(), Path(f"{store.path}-journal")
    store._db.execute("PRAGMA journal_size_limit = -1")  # so a commit wipes only its header
    store.rename(1, "Amy")
    store.set_current(None)
    sizes = journal.read_bytes()[12:28]
    store.commit()
    left = bytes.fromhex("d9d505f920a163d7 ffffffff") + sizes + journal.read_bytes()[28:]
    store.close()
    return before, store.path.read_bytes(), left


def test_a_crash_between_page_writes_keeps_none_of_the_save(store):
    before, after, journal = crash_at_the_end_of_a_save(store)
    pages = [slice(at, at + 4096) for at in range(0, len(before), 4096)]
    changed = [{before[page], after[page]} for page in pages]
    assert sum(len(each) == 2 for each in changed) == 3
    for written in product(*changed):
        store.path.write_bytes(b"".join(written))
        Path(f"{store.path}-journal").write_bytes(journal)
        assert names_in(store.path) == ["Ann", "Bo"]
        assert store.path.read_bytes() == before


@pytest.mark.parametrize("copy", [Store.backup, lambda store: store.path.read_bytes()])
def test_a_copy_from_one_save_earlier_is_not_taken_for_the_journals_own(store, copy):
    backup = copy(store)
    store.add_student("c", "Cy")
    store.commit()
    *_, journal = crash_at_the_end_of_a_save(store)
    store.path.write_bytes(backup)
    Path(f"{store.path}-journal").write_bytes(journal)
    assert names_in(store.path) == ["Ann", "Bo"]
    assert store.path.read_bytes() == backup


def test_restoring_can_be_undone(store, tmp_path, capsys):
    crash_in_mid_save(store, tmp_path)
    assert main(["class", "year 9", "--restore", str(tmp_path / "backup.sqlite3")]) == 0
    assert names_in(store.path) == ["Ann"]
    aside = capsys.readouterr().out.partition(" is kept in ")[2].splitlines()[0]
    assert main(["class", "Year 9", "--restore", aside]) == 0
    assert names_in(store.path) == ["Ann", "Bo"]
    assert main(["class", "--delete", "Year 9"]) == 0
    assert list(store.path.parent.iterdir()) == []


@pytest.mark.parametrize(
    ("file", "said"),
    [("backup.sqlite3", "open already"), ("notes.txt", "is no backup"), ("gone", "cannot be used")],
)
def test_a_restore_that_is_refused_changes_nothing(store, tmp_path, capsys, file, said):
    (tmp_path / "notes.txt").write_text("some notes " * 50)
    assert main(["class", "Year 9", "--restore", str(tmp_path / file)]) != 0
    assert said in capsys.readouterr().err
    store.close()
    assert list(store.path.parent.iterdir()) == [store.path]
    assert names_in(store.path) == ["Ann", "Bo"]
