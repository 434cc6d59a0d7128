"""The files inside folders and zips. One that cannot be read never stops the rest."""

import io
import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import ZipFile

from cardlab.files.spreadsheets import ZIP
from cardlab.text.refusal import Refusal

LARGEST_FILE = 7_000_000  # bytes, of any but a zip
LARGEST_ZIP = 200_000_000  # bytes, of one that is held in memory
MOST_GROWTH = 50_000_000  # bytes that unpacking may add. A photo adds next to none.
MOST_FILES = 10_000  # in a folder or a zip

_JUNK = re.compile(r"(^|/)(\.[^/.]|~\$|__MACOSX/|Thumbs\.db$|desktop\.ini$|Icon\r$)", re.IGNORECASE)
_TOO_MANY = f"A folder or a zip can have up to {MOST_FILES:,} files."
_WORD = "word/document.xml"
_DOCUMENTS = {"[Content_Types].xml", "mimetype", "xl/sharedStrings.xml", "content.xml"}


class File(NamedTuple):
    source: str  # its path, through any zips
    content: bytes  # cut just past `LARGEST_FILE`
    markup: bool = False  # its words are among tags


class Unread(NamedTuple):
    source: str
    reason: str


def files_in(folder: Path) -> list[Path]:
    """However deep, without what an operating system leaves behind."""
    found: list[Path] = []
    for inside, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not _JUNK.search(f"{name}/")]
        found += [Path(inside, name) for name in names if not _JUNK.search(name)]
        if len(found) > MOST_FILES:
            raise Refusal(f"{_TOO_MANY} {folder} has more.")
    return sorted(each for each in found if each.is_file())


def in_path(path: Path, skip: Collection[Path] = ()) -> Iterator[File | Unread]:
    """A file, or every file in a folder but those in `skip`."""
    for file in [each for each in files_in(path) if each not in skip] if path.is_dir() else [path]:
        source = file.relative_to(path.parent).as_posix()
        try:
            with file.open("rb") as opened:
                yield from _Unpacking().read(source, opened)
        except OSError as error:
            yield Unread(source, f"It cannot be opened: {error.strerror}.")


def in_bytes(source: str, content: bytes) -> Iterator[File | Unread]:
    if len(content) > LARGEST_ZIP and content.startswith(ZIP):
        most = f"A zip can be up to {LARGEST_ZIP // 10**6} MB."
        yield Unread(source, f"{most} Unzip it, and give what is inside.")
    else:
        yield from _Unpacking().read(source, io.BytesIO(content))


class _Unpacking:
    """One file, with what is left of its allowance as the zips in it are opened."""

    def __init__(self) -> None:
        self._growth, self._files = MOST_GROWTH, MOST_FILES

    def read(self, source: str, file: IO[bytes], depth: int = 0) -> Iterator[File | Unread]:
        content = file.read(LARGEST_FILE + 1)
        if not (content.startswith(ZIP) or source.lower().endswith(".zip")):
            yield File(source, content, source.lower().endswith((".html", ".htm", ".xml")))
            return
        try:
            archive = ZipFile(io.BytesIO(content + file.read(LARGEST_ZIP)) if depth else file)
        except Exception:  # a damaged zip raises errors of a dozen kinds
            yield Unread(source, "This zip or workbook is damaged or empty. Download it again.")
            return
        names = archive.namelist()
        if _WORD in names:
            for each in self._member(archive, _WORD, _WORD, depth):
                yield each._replace(source=source)
        elif _DOCUMENTS.intersection(names):  # a workbook, which is slow to open
            self._growth -= 1_000_000 * bool(depth)
            yield File(source, content) if self._growth >= 0 else self._too_large(source)
        elif depth > 2:
            yield Unread(source, "This is a zip inside too many others. Unzip it first.")
        elif len(names) > self._files:
            yield Unread(source, _TOO_MANY)
        else:
            self._files -= len(names)
            paths = {name.replace("\\", "/"): name for name in names}
            wanted = sorted(p for p in paths if not (p.endswith("/") or _JUNK.search(p)))
            for path in wanted:
                yield from self._member(archive, paths[path], f"{source}/{path}", depth)
            if not wanted:
                yield Unread(source, "This zip has no files in it.")

    def _member(
        self, archive: ZipFile, name: str, source: str, depth: int
    ) -> Iterator[File | Unread]:
        member = archive.getinfo(name)
        if (growth := max(0, member.file_size - member.compress_size)) > self._growth:
            yield self._too_large(source)
            return
        self._growth -= growth
        try:
            with archive.open(member) as opened:
                yield from self.read(source, opened, depth + 1)
        except Exception:
            yield Unread(source, "It is damaged, or has a password.")

    @staticmethod
    def _too_large(source: str) -> Unread:
        most = f"A zip can grow by up to {MOST_GROWTH // 10**6} MB when unpacked."
        return Unread(source, f"{most} Unzip it, and give what is inside.")
