"""Finds hand-ins, and who sent them, in files, forms' exports and pasted text."""

import html
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from cardlab.files.spreadsheets import ZIP, Grid, Row, read_grids, text_of_file
from cardlab.files.unpacking import LARGEST_FILE, File, Unread
from cardlab.results import hand_in
from cardlab.results.class_list import is_anonymous, name_columns
from cardlab.text.refusal import Refusal
from cardlab.text.wording import visible

# How each system names the files in its download. With blind marking, Moodle's name is one word.
_SYSTEMS = (
    re.compile(r"/(?:(?P<name>[^/\d]+ [^/\d]+)|[^/]+?)_(?P<id>\d+)_assignsubmission_"),
    re.compile(r"_(?P<id>[^/_]+)_[^/_]+_\d{4}(?:-\d\d){5}(?:(?P<receipt>\.txt)|_[^/]+)$"),
    re.compile(r"/(?P<name>[^/_ A-Z]+)_(?:LATE_|late_)?(?P<id>\d+)_(?:\d{3,}_|text\b)[^/]*$"),
    re.compile(r"/(?P<id>(?P<name>[^/]+))/[^/]+/Version \d+/[^/]+$"),
)  # Moodle, Blackboard, Canvas and Teams
_MOODLE_FOLDER = re.compile(r"/([^/]+?_(\d+)_assignsubmission_[a-z]*)")
_ON_A_RECEIPT = re.compile(r"[^:\n]{1,20}: (.{1,100}) \(\S+\)\s")
_EMAIL = re.compile(r"[^@\s]{1,100}@[^@\s]{1,100}")
_CODE = re.compile(r"HAND\W*IN\W*\d+:|:END\b", re.IGNORECASE)
# A code is ASCII, so it can be found without reading the words around it.
_NO_PART_OF_A_CODE = bytes([0, *range(128, 256)])
_WHOLE_CODE = re.compile(r"CARDLAB[\W_]*HAND[\W_]*IN[\W_]*\d+:[^:]*(:END)?", re.IGNORECASE)
_SHEETS = (".csv", ".tsv")


class Sender(NamedTuple):
    """Who sent it, according to the school's system or the form."""

    name: str = ""
    account: str = ""  # an email address, if the form collected them


class Found(NamedTuple):
    source: str
    hand_in: hand_in.HandIn
    sender: Sender = Sender()

    @property
    def in_moodle(self) -> tuple[str, str]:
        """The sender's folder and participant's number, if it is from Moodle's download."""
        found = _MOODLE_FOLDER.search(f"/{self.source[-500:]}")
        return (found[1], found[2]) if found else ("", "")


class Other(NamedTuple):
    """A file or a form's row with no hand-in in it. It may have result codes or tallies."""

    source: str
    grids: list[Grid]
    is_row: bool = False


Finding = Found | Other | Unread


def find(
    files: Iterable[File | Unread], is_heading: Callable[[Row], bool] | None = None
) -> Iterator[Finding]:
    """All that the files hold. `is_heading` is for a caller that wants more than hand-ins.

    It helps to split the files that have none, and the text between hand-ins is then given too.
    """
    names: dict[str, str] = {}  # by account, from Blackboard's receipts
    for file in files:
        if isinstance(file, Unread):
            yield file
            continue
        try:
            yield from _in_file(file, is_heading, names)
        except Refusal as refusal:
            yield Unread(file.source, str(refusal))


def is_a_students(name: str, content: bytes) -> bool:
    """Whether a file is named as a school's system names what they send, or holds a hand-in."""
    is_sent = any(each.search(f"/{name[-500:]}") for each in _SYSTEMS)
    return is_sent or bool(_WHOLE_CODE.search(content.decode("ascii", "ignore")))


def pasted(source: str, text: str) -> list[File]:
    return [File(source, text.encode("utf-8-sig", errors="replace"))]


def _in_file(
    file: File, is_heading: Callable[[Row], bool] | None, names: dict[str, str]
) -> Iterator[Finding]:
    source = file.source
    if len(file.content) > LARGEST_FILE:
        raise Refusal(f"A file or a paste can be up to {LARGEST_FILE // 10**6} MB.")
    if file.content.startswith(ZIP):
        yield from _in_sheets(source, read_grids(file.content))
        return
    content = file.content
    if file.markup:
        content = html.unescape(re.sub(r"<[^<>]*>", "", text_of_file(content))).encode()
    letters = content.translate(None, _NO_PART_OF_A_CODE).decode("ascii")
    has_code = bool(_CODE.search(letters))
    if has_code and source.lower().endswith(_SHEETS):
        yield from _in_sheets(source, read_grids(content, _is_heading))
        return
    sent = next((m.groupdict() for each in _SYSTEMS if (m := each.search(f"/{source[-500:]}"))), {})
    account = sent.get("id", "")
    if receipt := sent.get("receipt") and _ON_A_RECEIPT.match(text_of_file(content)):
        names[account] = receipt[1]
    sender = Sender(sent.get("name") or names.get(account, ""), account)
    if found := has_code and list(_in_text(source, letters, sender)):
        yield from found
        if is_heading:
            between = _WHOLE_CODE.sub(
                lambda code: "\n" * code[0].count("\n"), text_of_file(content)
            )
            yield Other(source, [Grid("", [], between)])
        return
    grids = read_grids(content, is_heading or (lambda row: False))
    if not (receipt or (account and not grids[0].rows)):  # the system made those, not the student
        yield Other(source, grids)


def _in_text(source: str, text: str, sender: Sender) -> Iterator[Found | Unread]:
    for number, each in enumerate(hand_in.find(text), 1):
        place = source if number == 1 else f"{source}, code {number}"
        yield Unread(place, str(each)) if isinstance(each, Refusal) else Found(place, each, sender)


def _is_heading(row: Row) -> bool:
    return len(row.cells) > 1 and bool(name_columns(row))


def _in_sheets(source: str, grids: list[Grid]) -> Iterator[Finding]:
    """A form's export: a row for each response, with a code in any of its cells."""
    used = [grid for grid in grids if _CODE.search(grid.text)]
    if not used:
        yield Other(source, grids)
    for grid in used:
        first = next((at for at, row in enumerate(grid.rows) if _code_cells(row)), 0)
        top = next((at for at, row in enumerate(grid.rows[:first]) if _is_heading(row)), None)
        heading = Row(0, []) if top is None else grid.rows[top]
        columns = name_columns(heading)
        for row in grid.rows[min(first, 1) if top is None else top + 1 :]:
            name = visible(" ".join(row.cells[c] for c in columns if c < len(row.cells))[:100])
            email = next(filter(_EMAIL.fullmatch, row.cells), "").casefold()
            sender = Sender("" if is_anonymous(name) else name, email)
            place = f"{source}{f', {grid.name}' * (len(used) > 1)}, row {row.number}"
            place += f" ({sender.name or email})" * any(sender)
            if found := list(_in_text(place, "\n".join(_code_cells(row)), sender)):
                yield from found
            elif row.cells != heading.cells:
                yield Other(place, [Grid(grid.name, [], "\t".join(row.cells))], is_row=True)


def _code_cells(row: Row) -> list[str]:
    return list(filter(_CODE.search, row.cells))
