"""Finds hand-ins in files, folders, zips, forms' exports and pasted text. It runs none of them."""

import html
import io
import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import ZipFile

from cardlab.files.spreadsheets import Grid, Row, read_grids, text_of_file
from cardlab.results.hand_in import HandIn, find
from cardlab.results.marking._names import name_columns
from cardlab.text.names import visible
from cardlab.text.refusal import Refusal

LARGEST_FILE = 7_000_000  # bytes. Encoded, it must fit in one of a server's 10 MiB messages.
LARGEST_UNPACKED = 50_000_000  # bytes, of a zip with any zips inside it
MOST_FILES = 10_000  # in a folder or a zip

_JUNK = re.compile(r"(^|/)(\.[^/.]|~\$|__MACOSX/|Thumbs\.db$|desktop\.ini$|Icon\r$)", re.IGNORECASE)
_MOODLE = re.compile(r"(?P<name>[^/]+?)_(?P<id>\d+)_assignsubmission_")
_CANVAS = re.compile(
    r"submissions.*/(?P<name>[^/_\d]+)_(?:LATE_|late_)?(?P<id>\d+)_(?:\d+_|text)[^/]*$"
)
_EMAIL = re.compile(r"e-?mail( address)?|username", re.IGNORECASE)
_SHEETS = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
_TEXT = (".txt", ".html", ".htm", ".xml")
_FOREIGN = "This is not a cardlab hand-in."
_TOO_LARGE = f"A file or a paste can be up to {LARGEST_FILE // 10**6} MB."
_TOO_MANY = f"A folder or a zip can have up to {MOST_FILES:,} files."


class Sender(NamedTuple):
    """Who sent it, according to the school's system or the form."""

    name: str = ""
    account: str = ""


class Found(NamedTuple):
    source: str
    hand_in: HandIn
    sender: Sender = Sender()


class Unread(NamedTuple):
    source: str
    reason: str


def in_text(source: str, text: str, sender: Sender | None = None) -> Iterator[Found | Unread]:
    if len(text) > LARGEST_FILE:
        yield Unread(source, _TOO_LARGE)
        return
    number = 0
    for number, each in enumerate(find(text), 1):
        place = source if number == 1 else f"{source}, code {number}"
        if isinstance(each, Refusal):
            yield Unread(place, str(each))
        else:
            yield Found(place, each, sender or Sender())
    if not number:
        yield Unread(source, _FOREIGN if text.strip() else "This is empty.")


def in_path(path: Path, skip: Collection[Path] = ()) -> Iterator[Found | Unread]:
    """A file, or every file in a folder but those in `skip`."""
    for file in files_in(path) if path.is_dir() else [path]:
        source = file.relative_to(path.parent).as_posix()
        if file != path and file in skip:
            continue
        try:
            with file.open("rb") as opened:
                content = opened.read(LARGEST_FILE + 1)
        except OSError as error:
            yield Unread(source, f"It cannot be opened: {error.strerror}.")
        else:
            yield from in_file(source, content)


def files_in(folder: Path) -> list[Path]:
    """However deep, without what an operating system leaves behind."""
    found: list[Path] = []
    for inside, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not _JUNK.search(f"{name}/")]
        found += [Path(inside, name) for name in names if not _JUNK.search(name)]
        if len(found) > MOST_FILES:
            raise Refusal(f"{_TOO_MANY} {folder} has more.")
    return sorted(each for each in found if each.is_file())


def in_file(source: str, content: bytes) -> Iterator[Found | Unread]:
    return _File().read(source, content)


class _File:
    """One file, with what is left of its allowance as the zips in it are opened."""

    def __init__(self) -> None:
        self._bytes, self._files = LARGEST_UNPACKED, MOST_FILES

    def read(self, source: str, content: bytes, depth: int = 0) -> Iterator[Found | Unread]:
        suffix = PurePosixPath(source).suffix.lower()
        try:
            if len(content) > LARGEST_FILE:
                raise Refusal(
                    _TOO_LARGE + " Unzip it, and give what is inside." * (suffix == ".zip")
                )
            if suffix in _SHEETS:
                grids = read_grids(content, _is_heading, largest=LARGEST_FILE)
                yield from _in_sheets(source, grids)
            elif content.startswith(b"PK\x03\x04") or suffix == ".zip":
                yield from self._in_zip(source, content, depth)
            elif suffix in _TEXT or b"CARDLAB-HAND-IN" in content:
                text = text_of_file(content)
                if suffix in _TEXT[1:]:
                    text = html.unescape(re.sub(r"<[^<>]*>", "", text))
                yield from in_text(source, text, _sender_in(source))
            else:
                raise Refusal(f"{_FOREIGN} Ask for the .txt file, or the code, from Hand in.")
        except Refusal as refusal:
            yield Unread(source, str(refusal))

    def _in_zip(self, source: str, content: bytes, depth: int) -> Iterator[Found | Unread]:
        if depth > 2:
            raise Refusal("This is a zip inside too many others. Unzip it first.")
        try:
            archive = ZipFile(io.BytesIO(content))
        except Exception as error:  # a damaged zip raises errors of a dozen kinds
            raise Refusal("This zip is damaged or empty. Download it again.") from error
        members = {each.filename.replace("\\", "/"): each for each in archive.infolist()}
        self._allow(len(archive.infolist()), sum(each.file_size for each in archive.infolist()))
        if "word/document.xml" in members:  # a code that was pasted into a document
            wanted = [("word/document.xml", members["word/document.xml"])]
        elif "[Content_Types].xml" in members or "mimetype" in members:
            raise Refusal(_FOREIGN)
        else:
            wanted = [(each.filename.replace("\\", "/"), each) for each in archive.infolist()]
            wanted = [(n, each) for n, each in wanted if not (n.endswith("/") or _JUNK.search(n))]
        if not wanted:
            raise Refusal("This zip has no files in it.")
        for name, member in wanted:
            try:
                with archive.open(member) as opened:
                    inside = opened.read(LARGEST_FILE + 1)
            except Exception:
                yield Unread(f"{source}/{name}", "It is damaged, or has a password.")
                continue
            if name.lower().endswith(_SHEETS) and inside.startswith(b"PK"):
                self._allow(0, 1_000_000)  # a workbook is a zip too, and is slow to open
            for each in self.read(f"{source}/{name}", inside, depth + 1):
                yield each._replace(source=each.source.replace("/word/document.xml", ""))

    def _allow(self, files: int, size: int) -> None:
        if files > self._files:
            raise Refusal(_TOO_MANY)
        if size > self._bytes:
            raise Refusal(f"A zip can be up to {LARGEST_UNPACKED // 10**6} MB when unpacked.")
        self._files, self._bytes = self._files - files, self._bytes - size


def _sender_in(path: str) -> Sender:
    path = path.removesuffix("/word/document.xml")[-500:]
    found = _MOODLE.search(path) or _CANVAS.search(path)
    return Sender(found["name"], found["id"]) if found else Sender()


def _is_heading(row: Row) -> bool:
    return len(row.cells) > 1 and any(map(_EMAIL.fullmatch, row.cells)) | bool(name_columns(row))


def _in_sheets(source: str, grids: list[Grid]) -> Iterator[Found | Unread]:
    """A form's export: a row for each response, with a code in any of its cells."""
    used = [grid for grid in grids if any(map(_code_cells, grid.rows))]
    if not used:
        raise Refusal("This sheet has no hand-in codes in it.")
    for grid in used:
        first = next(place for place, row in enumerate(grid.rows) if _code_cells(row))
        top = next((n for n, row in enumerate(grid.rows[:first]) if _is_heading(row)), None)
        heading = Row(0, []) if top is None else grid.rows[top]
        names = name_columns(heading)
        emails = [place for place, cell in enumerate(heading.cells) if _EMAIL.fullmatch(cell)]
        for row in grid.rows[min(first, 1) if top is None else top + 1 :]:
            name, email = (
                " ".join(row.cells[c] for c in columns if c < len(row.cells)).strip()
                for columns in (names, emails[:1])
            )
            # A form that does not ask who is answering gives everyone the address "anonymous".
            sender = Sender(visible(name[:100]), email.casefold() if "@" in email else "")
            place = f"{source}{f', {grid.name}' * (len(used) > 1)}, row {row.number}"
            place += f" ({sender.name})" * bool(name)
            if cells := _code_cells(row):
                yield from in_text(place, "\n".join(cells), sender)
            elif row.cells != heading.cells:
                yield Unread(place, "There is no hand-in code in this row.")


def _code_cells(row: Row) -> list[str]:
    return [cell for cell in row.cells if re.search(r"HAND.IN.\d+:|:END\b", cell, re.IGNORECASE)]
