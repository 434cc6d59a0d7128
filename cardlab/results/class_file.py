"""A class on disk is one SQLite file in the user's data folder: find, check and open it."""

import json
import os
import secrets
import shutil
import sqlite3
import stat
import time
from contextlib import closing, suppress
from hashlib import sha256
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unicodedata import normalize
from urllib.parse import quote, unquote

from cardlab.files.names import is_reserved
from cardlab.results.migrations.class_tables import MIGRATIONS
from cardlab.text.refusal import Refusal

_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # no vowels, so it spells nothing, and none look alike
_SUFFIX = ".sqlite3"
LONGEST_NAME = 40
_BROKEN = "it is cut short or damaged"
_ENDINGS = ("", "-wal", "-shm", "-journal")  # of the file, and of those that SQLite puts beside it
_SAVE_ID = slice(68, 72)  # SQLite's application_id, in the header of a file's first page


class CannotOpen(Refusal):
    """A class that cannot be opened. The message says what to do."""


class InUse(CannotOpen):
    """A class that another program holds."""


class Damaged(CannotOpen):
    """A file that does not hold a whole class."""

    def __init__(self, path: Path, cause: str) -> None:
        self.cause = cause
        super().__init__(
            f"{path} cannot be read: {cause}. It has been left as it is. Name another class, "
            f'or restore a backup with: cardlab class "{_name_of(path)}" --restore FILE'
        )


def new_code(letters: int) -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(letters))


def folder() -> Path:
    from platformdirs import user_data_path  # a static site has no such folder, and no such package

    chosen = os.environ.get("CARDLAB_DATA")
    return (Path(chosen) if chosen else user_data_path("cardlab", appauthor=False)) / "classes"


def class_names() -> list[str]:
    return sorted(map(_name_of, folder().glob(f"*{_SUFFIX}")))


def path_of(name: str) -> Path:
    """Where a class is kept. Its name may be typed again in any letter case."""
    kept = {folded(_name_of(path)): path for path in sorted(folder().glob(f"*{_SUFFIX}"))}
    return kept.get(folded(name)) or folder() / file_name(name)


def checked_name(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal(f'A class’s name has 1 to {LONGEST_NAME} characters, like "Year 9".')
    return name


def folded(name: str) -> str:
    return normalize("NFD", " ".join(name.split())).casefold()


def file_name(name: str) -> str:
    """One that every system allows. Escaping other alphabets too would make it too long."""
    stem = "".join(quote(each, safe=" ") if each.isascii() else each for each in name)
    if is_reserved(stem + _SUFFIX):
        stem = f"%{ord(stem[0]):02X}{stem[1:]}"
    return stem + _SUFFIX


def _name_of(path: Path) -> str:
    return unquote(path.name.removesuffix(_SUFFIX))


def delete(path: Path) -> None:
    """With every copy of it that was set aside."""
    for ending in _ENDINGS:
        Path(f"{path}{ending}").unlink(missing_ok=True)
    shutil.rmtree(waiting_folder(path), ignore_errors=True)
    delete_copies(path)


def rename(path: Path, name: str) -> None:
    """The name must be no other class's."""
    check_unused(path)
    new = path.rename(path.with_name(file_name(name)))
    for beside in (_aside_folder, waiting_folder):
        with suppress(FileNotFoundError):
            beside(path).rename(beside(new))


def delete_copies(path: Path) -> None:
    """Those that were set aside, and whatever a crash has left half written."""
    shutil.rmtree(_aside_folder(path), ignore_errors=True)
    for each in (Path(f"{path}.new"), *waiting_folder(path).glob("*.new")):
        with suppress(OSError):
            each.unlink()


def waiting_folder(path: Path) -> Path:
    """Where other programs leave changes to the gradebook, for whoever holds the file."""
    return path.with_name(f"{path.name} changes")


def _aside_folder(path: Path) -> Path:
    return path.with_name(f"{path.name} set aside")


def _set_aside(path: Path, endings: tuple[str, ...] = _ENDINGS) -> Path | None:
    """Move these files to where nothing opens them. Gives the class's file's new place, if any."""
    now = time.strftime("%Y-%m-%d %H.%M.%S")
    places = (_aside_folder(path) / f"{now} ({n})" for n in count(1))
    place = next(each for each in places if not each.exists())
    for ending in endings:
        if (file := Path(f"{path}{ending}")).exists():
            place.mkdir(parents=True, exist_ok=True)
            file.replace(place / file.name)
    return place / path.name if (place / path.name).exists() else None


def written_beside(content: bytes, path: Path) -> Path:
    """A file that is safely on the disk, and can take the place of `path` in one step."""
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    with (new := Path(f"{path}.new")).open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    return new


def put_in_place(content: bytes, path: Path) -> Path | None:
    """Gives where the file that was there has been set aside, if there was one."""
    new, aside = written_beside(content, path), _set_aside(path)
    new.replace(path)
    return aside


def restore(backup: Path, path: Path) -> Path | None:
    """Make a backup the class at `path`. Gives where the class that was there has been set aside.

    The backup is tried first, on a copy, so that a bad one changes nothing.
    """
    with TemporaryDirectory() as place:
        copy = Path(shutil.copyfile(backup, Path(place, backup.name)))
        for ending in _ENDINGS[1:]:
            with suppress(FileNotFoundError):
                shutil.copyfile(f"{backup}{ending}", f"{copy}{ending}")
        try:
            ClassFile(copy).close()
        except Damaged as error:
            raise Refusal(f"{backup} is no backup: {error.cause}. Nothing was changed.") from None
        check_unused(path)
        shutil.rmtree(waiting_folder(path), ignore_errors=True)  # they were for the class as it was
        return put_in_place(copy.read_bytes(), path)


def check_unused(path: Path) -> None:
    if _trouble_reading(path).startswith("SQLITE_BUSY"):
        raise CannotOpen(f'"{_name_of(path)}" is open already. Stop it there, and try again.')


def _trouble_reading(path: Path, how: str = "mode=ro") -> str:
    """SQLite's name for what is wrong with a file, or "". No journal is played into it."""
    try:
        address = f"{path.absolute().as_uri()}?{how}"
        with closing(sqlite3.connect(address, timeout=0, uri=True)) as db:
            return "" if _is_whole(db, path.stat().st_size) else "SQLITE_CORRUPT"
    except sqlite3.Error as error:
        return error.sqlite_errorname


def _is_whole(db: sqlite3.Connection, length: int) -> bool:
    (size,), (verdict,) = (
        db.execute(f"PRAGMA {n}").fetchone() for n in ("page_size", "quick_check")
    )
    return bool(verdict == "ok" and not length % size)


def _set_stray_journals_aside(path: Path) -> None:
    """SQLite would play any journal that has the file's name, even into a backup put in its place.

    A journal is for the file whose save it undoes, or for one that is in pieces without it. A log
    is for a file whose header says that it has one.
    """
    if Path(f"{path}-wal").exists() and path.read_bytes()[18:19] != b"\2":
        _set_aside(path, ("-wal", "-shm"))
    left = Path(f"{path}-journal").exists() and _trouble_reading(path) == "SQLITE_READONLY_ROLLBACK"
    if left and not (_owns_its_journal(path) or _trouble_reading(path, "immutable=1")):
        _set_aside(path, ("-journal",))


def _owns_its_journal(path: Path) -> bool:
    """Whether the file has the id of the save that the journal goes back to, or of the next."""
    journal = Path(f"{path}-journal").read_bytes()
    first = journal[int.from_bytes(journal[20:24]) :]  # a page's number, and the page as it was
    before, now = first[4:][_SAVE_ID], path.read_bytes()[_SAVE_ID]
    return int.from_bytes(first[:4]) == 1 and any(now) and (now == before or now[:2] == before[2:])


def look_at(path: Path) -> tuple[int, ...]:
    """Which file has this name, and how large and how new it is."""
    try:
        found = path.stat()
    except OSError:
        return ()
    return found.st_ino, found.st_size, found.st_mtime_ns


def as_a_backup(content: bytes) -> bytes:
    """It has an id of its own, so that no journal is ever taken for its."""
    return content[: _SAVE_ID.start] + secrets.token_bytes(4) + content[_SAVE_ID.stop :]


def hashed(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


class ClassFile:
    """Made if it is missing, brought up to date, and locked while it is open."""

    _patience = 1.0  # seconds, for a gradebook's page to finish saving

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()  # the current folder changes while a notebook is read
        self.name = _name_of(path)
        self._open()

    def _open(self) -> None:
        path = self.path
        try:
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            if kept := path.exists():
                self._check_the_file()
                _set_stray_journals_aside(path)
            self._db = sqlite3.connect(path, timeout=self._patience, check_same_thread=False)
        except (OSError, sqlite3.Error) as error:
            raise self._unwritable(error) from None
        try:
            self._db.execute("PRAGMA locking_mode = EXCLUSIVE")  # two servers must not share it
            self._db.execute("PRAGMA cache_size = -2000000")  # all of it, for `_save_again`
            self._bring_up_to_date(self._checked_version(path.stat().st_size) if kept else 0)
        except (CannotOpen, sqlite3.Error, json.JSONDecodeError) as error:
            self._db.close()
            if not kept and getattr(error, "sqlite_errorname", "") != "SQLITE_BUSY":
                path.unlink(missing_ok=True)
            raise self._why_not(error) from None
        self._stamp = self._look()

    @property
    def db(self) -> sqlite3.Connection:
        """For reading. It may be another after a commit."""
        return self._db

    def close(self) -> None:
        self._db.close()

    def backup(self) -> bytes:
        return as_a_backup(self._db.serialize())

    def _beginning(self) -> tuple[str, str]:
        """The statements that begin a save. They give it an id, which starts as the last one ends.

        SQLite's own count of changes will not do: it stands still while the file is locked.
        """
        last = self._one("PRAGMA application_id").to_bytes(4, signed=True)
        new = int.from_bytes(last[2:] + secrets.token_bytes(2), signed=True)
        return "BEGIN", f"PRAGMA application_id = {new}"

    def _look(self) -> tuple[int, ...]:
        return look_at(self.path)

    def _save_again(self) -> Path | None:
        """Write the whole class from memory. Gives where any other file has been set aside."""
        content = self._db.serialize()
        self._db.close()
        try:
            aside = put_in_place(content, self.path)
            self._open()
        except (OSError, CannotOpen):
            self._db = sqlite3.connect(":memory:", check_same_thread=False)
            self._db.deserialize(content)
            self._db.execute("PRAGMA foreign_keys = ON")
            self._stamp = (0,)  # no file's, so the next commit tries again
            raise
        return aside

    def _check_the_file(self) -> None:
        """SQLite would take an empty file for a new one, and a read-only one until it writes."""
        if not self.path.stat().st_size:
            raise Damaged(self.path, "it is empty")
        for place in (self.path, self.path.parent):
            if not (os.access(place, os.W_OK) and place.stat().st_mode & stat.S_IWUSR):
                raise CannotOpen(
                    f"{place} is read-only, so the class could not save anything. "
                    "Allow writing to it, and try again. Nothing was changed."
                )

    def _checked_version(self, length: int) -> int:
        version = int(self._one("PRAGMA user_version"))
        if version > len(MIGRATIONS):
            raise CannotOpen(f'"{self.name}" was saved by a newer cardlab. Upgrade to open it.')
        if not _is_whole(self._db, length):
            raise Damaged(self.path, _BROKEN)
        if not version or not self._one("SELECT count(*) FROM class"):
            raise Damaged(
                self.path,
                "it holds no class. If it is a copy, the class may be in a file beside the "
                f"original, {self.path.name}-wal, which must be copied too",
            )
        for (text,) in self._db.execute(
            "SELECT plan FROM activities UNION ALL SELECT done FROM work"
        ):
            json.loads(text)
        return version

    def _bring_up_to_date(self, version: int) -> None:
        db = self._db
        for setting in (
            "journal_mode = DELETE",  # with a write-ahead log, a copy of the file would lack work
            "journal_size_limit = 0",
            "synchronous = FULL",
            "foreign_keys = ON",
            "secure_delete = ON",
            "temp_store = MEMORY",
        ):
            db.execute(f"PRAGMA {setting}")
        db.executescript("BEGIN EXCLUSIVE; COMMIT")  # the lock is held from here on
        if due := MIGRATIONS[version:]:
            last = f"PRAGMA user_version = {len(MIGRATIONS)}"
            db.executescript("; ".join([*self._beginning(), *due, last]))
        if 0 < version < 3:  # in the same transaction, so it is all done or none
            from cardlab.results.migrations.class_work import to_attempts

            try:
                to_attempts(db)
            except (LookupError, TypeError, ValueError) as error:
                raise Damaged(self.path, f"some of its work cannot be read ({error!r})") from error
        if not version:
            query = "INSERT INTO class (code, secret, open) VALUES (?, ?, 1)"
            db.execute(query, (new_code(5), secrets.token_urlsafe(24)))
        db.commit()
        self.code, self.secret = db.execute("SELECT code, secret FROM class").fetchone()
        self.id = hashed(self.secret)[:16]  # tells classes at one address apart, and is no secret

    def _why_not(self, error: Exception) -> CannotOpen:
        if isinstance(error, CannotOpen):
            return error
        kind = getattr(error, "sqlite_errorname", "")
        if kind.startswith("SQLITE_BUSY"):
            return InUse(
                f'"{self.name}" is open already. Stop it there, or give this class another name.'
            )
        if kind in ("SQLITE_NOTADB", "SQLITE_ERROR"):
            return Damaged(self.path, "it is not a class file")
        if not kind or kind.startswith("SQLITE_CORRUPT"):
            return Damaged(self.path, _BROKEN)
        return self._unwritable(error)

    def _unwritable(self, error: Exception) -> CannotOpen:
        return CannotOpen(
            f"Cannot write to {self.path} ({error}). "
            "Make room on the disk, or set CARDLAB_DATA to a folder that you can write to."
        )

    def _one(self, query: str, *values: object) -> Any:
        row = self._db.execute(query, values).fetchone()
        return row and row[0]
