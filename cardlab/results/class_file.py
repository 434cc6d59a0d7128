"""A class on disk is one SQLite file in the user's data folder: find, check and open it."""

import json
import os
import secrets
import sqlite3
import stat
from hashlib import sha256
from pathlib import Path
from typing import Any
from unicodedata import normalize
from urllib.parse import quote, unquote

from platformdirs import user_data_path

from cardlab.files.names import is_reserved
from cardlab.results.migrations.class_tables import MIGRATIONS
from cardlab.text.refusal import Refusal

_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # no vowels, so it spells nothing, and none look alike
_SUFFIX = ".sqlite3"
_BROKEN = "it is cut short or damaged"


class CannotOpen(Refusal):
    """A class that cannot be opened. The message says what to do."""


class Damaged(CannotOpen):
    """A file that does not hold a whole class."""


def new_code(letters: int) -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(letters))


def folder() -> Path:
    chosen = os.environ.get("CARDLAB_DATA")
    return (Path(chosen) if chosen else user_data_path("cardlab", appauthor=False)) / "classes"


def class_names() -> list[str]:
    return sorted(map(_name_of, folder().glob(f"*{_SUFFIX}")))


def path_of(name: str) -> Path:
    """Where a class is kept. Its name may be typed again in any letter case."""
    kept = {_folded(_name_of(path)): path for path in sorted(folder().glob(f"*{_SUFFIX}"))}
    return kept.get(_folded(name)) or folder() / _file_name(name)


def _folded(name: str) -> str:
    return normalize("NFD", " ".join(name.split())).casefold()


def _file_name(name: str) -> str:
    """One that every system allows. Escaping other alphabets too would make it too long."""
    stem = "".join(quote(each, safe=" ") if each.isascii() else each for each in name)
    if is_reserved(stem + _SUFFIX):
        stem = f"%{ord(stem[0]):02X}{stem[1:]}"
    return stem + _SUFFIX


def _name_of(path: Path) -> str:
    return unquote(path.name.removesuffix(_SUFFIX))


def delete(path: Path) -> None:
    for ending in ("", "-wal", "-shm", "-journal"):
        Path(f"{path}{ending}").unlink(missing_ok=True)


def hashed(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


class ClassFile:
    """Made if it is missing, brought up to date, and locked while it is open."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()  # the current folder changes while a notebook is read
        self.name = _name_of(path)
        try:
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            if kept := path.exists():
                self._check_the_file()
            self._db = sqlite3.connect(path, timeout=0, check_same_thread=False)
        except (OSError, sqlite3.Error) as error:
            raise self._unwritable(error) from None
        try:
            self._db.execute("PRAGMA locking_mode = EXCLUSIVE")  # two servers must not share it
            self._bring_up_to_date(self._checked_version() if kept else 0)
        except (CannotOpen, sqlite3.Error, json.JSONDecodeError) as error:
            self._db.close()
            if not kept and "locked" not in str(error):
                delete(path)
            raise self._why_not(error) from None

    def _check_the_file(self) -> None:
        """SQLite would take an empty file for a new one, and a read-only one until it writes."""
        if not self.path.stat().st_size:
            raise self._damaged("it is empty")
        for place in (self.path, self.path.parent):
            if not (os.access(place, os.W_OK) and place.stat().st_mode & stat.S_IWUSR):
                raise CannotOpen(
                    f"{place} is read-only, so the class could not save anything. "
                    "Allow writing to it, and try again. Nothing was changed."
                )

    def _checked_version(self) -> int:
        version = int(self._one("PRAGMA user_version"))
        if version > len(MIGRATIONS):
            raise CannotOpen(f'"{self.name}" was saved by a newer cardlab. Upgrade to open it.')
        cut_short = self.path.stat().st_size % self._one("PRAGMA page_size")
        if cut_short or self._one("PRAGMA quick_check") != "ok":
            raise self._damaged(_BROKEN)
        if not version or not self._one("SELECT count(*) FROM class"):
            raise self._damaged(
                "it holds no class. If it is a copy, the class may be in a file beside the "
                f"original, {self.path.name}-wal, which must be copied too"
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
        ):
            db.execute(f"PRAGMA {setting}")
        db.executescript("BEGIN EXCLUSIVE; COMMIT")  # the lock is held from here on
        if due := MIGRATIONS[version:]:
            db.executescript(f"BEGIN; {'; '.join(due)}; PRAGMA user_version = {len(MIGRATIONS)}")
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
            return CannotOpen(
                f'"{self.name}" is open already. Stop it there, or give this class another name.'
            )
        if kind in ("SQLITE_NOTADB", "SQLITE_ERROR"):
            return self._damaged("it is not a class file")
        if not kind or kind.startswith("SQLITE_CORRUPT"):
            return self._damaged(_BROKEN)
        return self._unwritable(error)

    def _damaged(self, cause: str) -> Damaged:
        return Damaged(
            f"{self.path} cannot be read: {cause}. It has been left as it is. "
            "Put a backup in its place, or name another class."
        )

    def _unwritable(self, error: Exception) -> CannotOpen:
        return CannotOpen(
            f"Cannot write to {self.path} ({error}). "
            "Make room on the disk, or set CARDLAB_DATA to a folder that you can write to."
        )

    def _one(self, query: str, *values: object) -> Any:
        row = self._db.execute(query, values).fetchone()
        return row and row[0]
