"""The hand-ins that have been given so far, each marked once and filed under its lesson."""

import gc
import json
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from cardlab.files.records import named, shaped
from cardlab.files.spreadsheets import write_workbook
from cardlab.files.unpacking import File, Unread
from cardlab.results.finding import Found, Other, Sender, find
from cardlab.results.gradebook import Rows, other_sheets, table_of
from cardlab.results.hand_in import read, write_code
from cardlab.results.linked.link import LINKED
from cardlab.results.marking._report import Report
from cardlab.results.marking._students import Marked, content_of
from cardlab.results.marking.copies import DRAFT, Copy
from cardlab.results.marking.library import AnswerKey, Library
from cardlab.results.migrations.result_codes import find_codes
from cardlab.text.ids import digest
from cardlab.text.refusal import Refusal

MOST_HAND_INS = 5000
MOST_TEXT = 100_000_000  # characters, in all of them unpacked
_FULL = (
    f"Up to {MOST_HAND_INS:,} hand-ins, or {MOST_TEXT // 10**6} MB of them, can be marked "
    "together. This one and any after it were not read."
)


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """Marking keeps most of what it makes, so Python's searches for garbage are time lost."""
    usual = gc.get_threshold()
    gc.set_threshold(200_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


class _Kept(NamedTuple):
    """What was added on the page. A notebook gives its own sources again."""

    hand_ins: dict[
        str, tuple[str, str, str, str]
    ]  # by digest: the code, its source, and its `Sender`
    unread: tuple[Unread, ...]
    class_list: tuple[str, ...]
    renamed: tuple[tuple[str, str], ...]  # each a digest and a name
    joined: tuple[str, ...]
    as_shown: tuple[tuple[str, ...], ...]
    copies: tuple[Copy, ...] = ()


class Inbox:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._empty()

    def clear(self) -> None:
        self._library.copies = [each for each in self._library.copies if each.rank == DRAFT]
        self._empty()

    def _empty(self) -> None:
        self._marked: dict[str, Marked] = {}  # by digest
        self._codes: dict[str, tuple[str, str, str, str]] = {}
        self._text = self.repeats = 0
        self.unread: dict[Unread, bool] = {}  # with whether it was added on the page
        self.class_list: list[str] = []
        self.given_list: list[str] = []  # by the notebook
        self.as_shown: set[Hashable] = set()  # the questions whose marks stand as students saw them
        self.changed()

    def changed(self) -> None:
        self._reports: list[Report] | None = None

    def __len__(self) -> int:
        return len(self._marked)

    @collecting_seldom()
    def add(self, files: Iterable[File | Unread], *, keep: bool = False) -> None:
        self.changed()
        for tried, each in enumerate(find(files)):
            if max(len(self), tried // 4) >= MOST_HAND_INS or self._text > MOST_TEXT:
                self.unread[Unread(each.source, _FULL)] = keep
                return
            if not isinstance(each, Found):
                self.unread[_why_not(each) if isinstance(each, Other) else each] = keep
                continue
            try:
                self.repeats += not self._file(each, keep)
            except Refusal as refusal:
                self.unread[Unread(each.source, str(refusal))] = keep

    def _file(self, found: Found, keep: bool) -> bool:
        """Returns whether it is new."""
        hand_in = found.hand_in
        text = json.dumps([found.sender, *content_of(hand_in)])
        self._text += len(text)
        if (name := digest(text)) in self._marked:
            return False
        if code := write_code(hand_in) if keep else "":
            self._codes[name] = code, found.source, *found.sender
        key, attempts = self._library.mark(hand_in)
        self._marked[name] = Marked(found, key, attempts, key.disputed(hand_in, attempts), code)
        return True

    def add_copies(self, copies: list[Copy]) -> None:
        self._library.add_copies(copies)
        for each in self._marked.values() if copies else ():
            if (hand_in := each.found.hand_in).notebook == LINKED:
                each.key, each.attempts = self._library.mark(hand_in)
                each.shown = each.key.disputed(hand_in, each.attempts)
                self.changed()

    def keep_every_mark_as_shown(self) -> None:
        self.as_shown = {name for each in self._marked.values() for name in each.shown}

    def keep(self) -> Any:
        kept = _Kept(
            self._codes,
            tuple(each for each, on_page in self.unread.items() if on_page),
            tuple(self.class_list),
            tuple((n, each.renamed) for n, each in self._marked.items() if each.renamed),
            tuple(name for name, each in self._marked.items() if each.joined),
            tuple(sorted(each for each in self.as_shown if isinstance(each, tuple))),
            tuple(each for each in self._library.copies if each.rank != DRAFT),
        )
        return named(kept) if any(kept) else None

    def restore(self, stored: object) -> None:
        """Adds to what is here."""
        kept = shaped(_Kept, stored)
        renamed = dict(kept.renamed)
        found = [
            Found(source, read(code), Sender(sender, account))
            for code, source, sender, account in kept.hand_ins.values()
        ]
        self.add_copies(list(kept.copies))
        for each in found:
            self._file(each, keep=True)
        for name, marked in self._marked.items():
            marked.renamed, marked.joined = renamed.get(name, ""), name in kept.joined
        self.unread |= dict.fromkeys(kept.unread, True)
        self.class_list = list(kept.class_list)
        self.as_shown |= set(kept.as_shown)
        self.changed()

    @property
    def reports(self) -> list[Report]:
        """One for each lesson, the most handed in first."""
        if self._reports is None:
            lessons: dict[AnswerKey, list[Marked]] = {}
            for marked in self._marked.values():
                lessons.setdefault(marked.key, []).append(marked)
            reports, titles, names = [], Counter[str](), self.class_list or self.given_list
            for key, hand_ins in sorted(lessons.items(), key=lambda each: -len(each[1])):
                titles[key.title] += 1
                title = key.title + f" ({titles[key.title]})" * (titles[key.title] > 1)
                reports.append(Report(title, key, hand_ins, names, self.as_shown))
            self._reports = reports
        return self._reports

    @property
    def problems(self) -> list[Unread]:
        said = [(r.title, w) for r in self.reports for w in (*r.warnings, *r.changes.values())]
        said += [(r.title, r.key.said) for r in self.reports if r.key.rivals]
        return [*self.unread, *map(Unread._make, said)]

    def table(self) -> Rows:
        return table_of([report.task for report in self.reports])

    @collecting_seldom()
    def workbook(self) -> bytes:
        sheets = {report.title: table_of([report.task]) for report in self.reports}
        sheets = {"Marks": self.table()} if len(sheets) < 2 else sheets
        others = other_sheets([report.task for report in self.reports])
        others["Other works"] = table_of([report.uncounted for report in self.reports])
        others["Not marked"] = [[what, why] for what, why in [("What", "Why"), *self.problems]]
        for name, table in others.items():
            if len(table) > 1:
                sheets[name + " " * (name in sheets)] = table
        return write_workbook(sheets)


def _why_not(other: Other) -> Unread:
    text = "\n".join(grid.text for grid in other.grids)
    if find_codes(text[:20_000], "").codes:
        reason = (
            "This is an experiment’s result code, which has no marks in it. Add it on the page "
            "“Pool a class’s results”, or with cl.pool."
        )
    elif other.source.lower().endswith(".md"):
        reason = "A lesson that came among students’ files marks nothing. Give your own by itself."
    elif other.is_row:
        reason = "There is no hand-in code in this row."
    elif text.strip():
        reason = "This is not a cardlab hand-in. Ask for the .txt file, or the code, from Hand in."
    else:
        reason = "This is empty."
    return Unread(other.source, reason)
