"""The results that a teacher has gathered for one question, from hand-ins, codes and sheets."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import cached_property
from typing import Any

from cardlab.files.spreadsheets import MOST_ROWS, Grid, Row
from cardlab.files.unpacking import File, Unread
from cardlab.results.finding import Found, Other, find
from cardlab.results.hand_in import HandIn, Item
from cardlab.results.migrations.result_codes import (
    SHORTEST,
    VERSION_1,
    find_codes,
    grouped,
    mark_in,
    mark_of,
    read_code,
)
from cardlab.results.pooling._batch import Batch, Line, keep_line, line_from, tick_from
from cardlab.results.pooling._repeats import link, settle
from cardlab.results.pooling._sheets import Columns, Sheet, has_numbers, sections
from cardlab.results.pooling._summary_rows import set_aside_totals_of_tabs
from cardlab.screens.explorers.answer import Answer, counted_at_once
from cardlab.screens.explorers.asked import Asked
from cardlab.screens.explorers.class_results import Result, labelled, pooled, total_of
from cardlab.screens.kept import checked, count
from cardlab.text.numbers import shown
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted, quoted
from cardlab.ui.nodes import Node

MOST_PEOPLE = 2000
MOST_SHEETS = 200
MOST_TEXT = 1_000_000  # characters of result codes and tallies, added at once
_LABELS = {
    "event": re.compile("yes|no"),
    "number": re.compile(r"-?\d[\d,]{0,60}(\.\d{1,60}|/[1-9]\d{0,60})?"),
    "category": re.compile(".{0,300}", re.DOTALL),
}
_TOO_MANY = (
    f"A pool holds up to {MOST_PEOPLE:,} people’s results, from up to {MOST_SHEETS} sheets with "
    f"{MOST_ROWS:,} rows in all."
)


class Collection:
    """`title_of` names the question that has a mark, if it is known."""

    def __init__(self, asked: Asked, title_of: Callable[[str], str | None]) -> None:
        self.asked, self._title_of = asked, title_of
        self._question = asked.fingerprint
        self.kind = self._question.kind
        self.mark = mark_of(self._question)
        self.clear()

    def clear(self) -> None:
        self.revealed = False
        self._codes, self._typed = Batch("the codes"), Batch("the typed tallies")
        self._handed = Batch("the hand-ins")
        self._sheets: list[Sheet] = []
        self._sheets_read = 0
        self.latest: Batch | None = None
        self._corrected()

    def forget_messages(self) -> None:
        """Until then they add up, as files that are chosen together arrive one by one."""
        self.changes: Counter[str] = Counter()  # "new", "newer", "repeated", "aside" or "waiting"
        self.problems: list[str] = []

    def _corrected(self) -> None:
        self.forget_messages()
        self._settle()

    def _settle(self) -> None:
        """After any change."""
        settle(self.batches)
        vars(self).pop("kept", None)

    @cached_property
    def kept(self) -> dict[str, Any]:
        people: dict[Hashable, int] = {}
        return {
            "codes": [[line.cells[0], line.name, line.tick] for line in self._codes.lines],
            "typed": list(map(keep_line, self._typed.lines)),
            "sheets": [sheet.keep(people) for sheet in self._sheets],
            "sheets read": self._sheets_read,
        } | ({"hand-ins": list(map(keep_line, self._handed.lines))} if self._handed.lines else {})

    def restore(self, kept: dict[str, Any]) -> None:
        """For an empty one."""
        with self._all_or_nothing():
            for code, name, tick in kept["codes"]:
                if (line := self._line_for(code, checked(name, str))) is None:
                    raise ValueError("Kept work is damaged: a code cannot be read.")
                line.tick = tick_from(tick)
                self._codes.lines.append(line)
            typed, handed = enumerate(kept["typed"], 1), enumerate(kept.get("hand-ins", []), 1)
            self._typed.lines = [line_from(f"Tally {n}", each) for n, each in typed]
            self._handed.lines = [line_from(f"Hand-in {n}", each) for n, each in handed]
            self._sheets = [Sheet.restored(self.columns, each) for each in kept["sheets"]]
            self._sheets_read = count(kept["sheets read"])
        self.revealed = bool(kept.get("answer shown"))

    @cached_property
    def answer(self) -> Answer:
        return counted_at_once(self.asked.question, self.asked.given)

    def chart(self, *, revealed: bool) -> Node:
        chances = labelled(self.answer.chances) if revealed else None
        return pooled(self.kind, self.results, chances, go=self.asked.go)

    @property
    def batches(self) -> list[Batch]:
        batches = self._handed, self._codes, *self._sheets, self._typed
        return [each for each in batches if each.lines]

    @property
    def results(self) -> list[Result]:
        lines = [line for batch in self.batches if not batch.problems for line in batch.lines]
        return [line.result for line in lines if line.result and line.ticked]

    @property
    def totals(self) -> Counter[str]:
        return total_of(result.counts for result in self.results)

    @cached_property
    def columns(self) -> Columns:
        if self.kind == "event":
            return Columns("event", ["yes", "no"])
        if (chances := self.answer.chances) and len(chances._listed) == len(chances):
            return Columns(self.kind, [shown(value) for value in chances])
        labels = sorted(self._question.labels, key=lambda label: (len(label), label))
        return Columns(self.kind, labels, complete=False)

    def result_in(self, item: Item) -> Result | None:
        """None unless it is this experiment, and has a result that makes sense."""
        if item.seen.digest != str(self._question.number):
            return None
        counts, prediction, pick, _ = item.deals
        sound = all(map(_LABELS[self.kind].fullmatch, counts)) and len(prediction) < 200
        if sound and (any(counts.values()) or prediction or pick):
            return Result(counts, Fraction(prediction) if prediction else None, pick)
        return None

    def take(self, hand_ins: Iterable[tuple[str, HandIn]]) -> list[Line]:
        """Adds their results. Each comes after an id, which is the same for one person's."""
        lines, before = self._handed.lines, len(self._handed.lines)
        for who, hand_in in hand_ins:
            for item in hand_in.of_kind("experiment"):
                if result := self.result_in(item):
                    line = Line(f"Hand-in {len(lines) + 1}", hand_in.name, result, who=who)
                    line.lateness = _lateness(item.deals.restarts, result)
                    lines.append(line)
        self._settle()
        return lines[before:]

    def type_in(self, cells: list[str]) -> None:
        """One row of the template."""
        self.forget_messages()
        heading = Row(1, self.columns.template())
        (line,) = Sheet(self.columns, heading, [Row(2, [*cells, "-"])], {}).lines
        if line.result is None or line.problem:
            raise Refusal(line.problem or "Type how many times each result came up.")
        place = f"Tally {len(self._typed.lines) + 1}"
        with self._all_or_nothing():
            self._typed.lines.append(Line(place, line.name, line.result))
        self.latest = self._typed

    # The teacher's corrections.

    def tick(self, line: Line, ticked: bool) -> None:
        if ticked and len(self.results) >= MOST_PEOPLE:
            raise Refusal(_TOO_MANY)
        line.tick = ticked
        self._corrected()

    def choose_column(self, sheet: Sheet, column: int, meaning: str) -> None:
        sheet.meanings[column] = meaning
        sheet.read()
        for each in self._sheets[self._sheets.index(sheet) :]:
            self._link(each)
        self._corrected()

    def approve(self, sheet: Sheet) -> None:
        if len(self.results) + sum(line.ticked for line in sheet.lines) > MOST_PEOPLE:
            raise Refusal(_TOO_MANY)
        sheet.approved = True
        self._corrected()

    def remove(self, sheet: Sheet) -> None:
        self._sheets.remove(sheet)
        self._corrected()

    # Reading.

    def add(
        self, files: Iterable[File | Unread], origin: Hashable = None, *, strict: bool = False
    ) -> list[str]:
        """Gives all that it points out. With `strict`, a sheet that would wait is refused."""
        # Listing a question's results can be slow, and a separator can be chosen without them.
        words = Columns("event", ["yes", "no"])
        given = list(find(files, lambda row: len(set(map(words.meaning, row.cells))) > 1))
        others = [each for each in given if isinstance(each, Other)]
        grids = [g._replace(name=g.name or each.source) for each in others for g in each.grids]
        if sum(len(grid.text) for grid in grids) > MOST_TEXT:
            raise Refusal(f"Add up to {MOST_TEXT:,} characters of codes and tallies at a time.")
        if sum(has_numbers(row) for grid in grids for row in grid.rows) > 2 * MOST_PEOPLE:
            raise Refusal(_TOO_MANY)
        problems = [": ".join(each) for each in given if isinstance(each, Unread)]
        codes = [line for grid in grids for line in self._read_codes(grid.text, problems)]
        sheets = list(self._read_sheets(grids, codes, has_codes=bool(codes or problems)))
        handed = []
        for source, hand_in, _ in (each for each in given if isinstance(each, Found)):
            if any(map(self.result_in, hand_in.of_kind("experiment"))):
                handed.append((f"{hand_in.work} {hand_in.name.casefold()}", hand_in))
            else:
                problems.append(f"{source}: This hand-in has no result for this question.")
        if not (handed or codes or sheets or problems):
            raise Refusal(
                f"{others[0].source} has no hand-in, no result code, and no tallies under headings "
                "like the template’s."
                if any(grid.text.strip() for grid in grids)
                else "That is empty."
            )
        set_aside_totals_of_tabs(sheets)
        waiting = [problem for sheet in sheets for problem in sheet.problems]
        if strict and (said := waiting or ([] if handed or codes or sheets else problems)):
            raise Refusal("\n".join([*said[:10], "Nothing was added."]))
        known = {line.who for batch in self.batches if not batch.problems for line in batch.lines}
        with self._all_or_nothing():
            taken = self.take(handed)
            held = {line.cells[0] for line in self._codes.lines}
            fresh = {line.cells[0]: line for line in codes if line.cells[0] not in held}
            self._codes.lines += fresh.values()
            for sheet in sheets:
                self._sheets_read += 1
                sheet.title = f"sheet {self._sheets_read}" + f" ({sheet.title})" * bool(sheet.title)
                sheet.origin = origin and (origin, sheet.origin)
                self._sheets.append(sheet)
                for old in self._link(sheet):
                    if old.problems and old not in sheets:  # this is its correction
                        self._sheets.remove(old)
        added = [*taken, *fresh.values(), *(e for s in sheets if not s.problems for e in s.lines)]
        self.changes += Counter(_change(line, known) for line in added)
        self.changes += Counter(
            repeated=len(codes) - len(fresh), waiting=sum(bool(s.problems) for s in sheets)
        )
        self.problems += problems
        otherwise = self._handed if taken else self._codes
        self.latest = max(sheets, key=lambda sheet: bool(sheet.problems), default=otherwise)
        return problems + [f"{e.place}: {e.doubt}" for e in added if e.doubt]

    def _link(self, sheet: Sheet) -> list[Sheet]:
        """Returns the earlier versions of it."""
        return [old for old in self._sheets[: self._sheets.index(sheet)] if link(sheet, old)]

    @contextmanager
    def _all_or_nothing(self) -> Iterator[None]:
        lists = self._handed.lines, self._codes.lines, self._sheets, self._typed.lines
        before: list[Any] = [each[:] for each in lists]
        yield
        self._settle()
        rows = sum(len(batch.lines) for batch in self.batches)
        if len(self.results) > MOST_PEOPLE or rows > MOST_ROWS or len(self._sheets) > MOST_SHEETS:
            self._handed.lines, self._codes.lines, self._sheets, self._typed.lines = before
            self._settle()
            raise Refusal(_TOO_MANY)

    def _read_sheets(
        self, grids: list[Grid], codes: list[Line], has_codes: bool
    ) -> Iterator[Sheet]:
        starts = {line.cells[0][:SHORTEST]: line.result for line in codes if line.result}
        parts = [
            (grid.name, heading, rows)
            for grid in grids
            if any(map(has_numbers, grid.rows))
            for heading, rows in sections(self.columns, grid.rows)
            if rows
        ]
        if len(parts) > MOST_SHEETS:
            raise Refusal(_TOO_MANY)
        for name, heading, rows in parts:
            sheet = Sheet(self.columns, heading, rows, starts)
            sheet.title, sheet.origin = name * (len(grids) > 1), name
            if self.columns.is_heading(heading) or not has_codes:
                yield sheet

    def _read_codes(self, text: str, problems: list[str]) -> Iterator[Line]:
        found = find_codes(text, self.mark)
        problems += [
            f"Line {line}: {quoted(code)} is mistyped. Check it against the student’s own."
            for line, code in found.mistyped
        ]
        for code in found.codes:
            name = quoted(grouped(code))
            if not code.startswith(VERSION_1):
                problems.append(f"{name} is from a newer cardlab. Update yours to read it.")
            elif mark_in(code) != self.mark:
                title = self._title_of(mark_in(code))
                problems.append(f"{name} answers another question{f': {title}' if title else '.'}")
            elif known := self._line_for(code, found.beside[code]):
                yield known
            else:
                problems.append(f"{name} is mistyped. Check it against the student’s own.")

    def _line_for(self, code: str, name: str) -> Line | None:
        if not (entry := read_code(code, self._question)):
            return None
        student, restarts, result = entry
        place = f"Code …{grouped(code)[5:14]}…"
        return Line(place, name, result, [code], student, _lateness(restarts, result))


def _lateness(restarts: int, result: Result) -> tuple[int, int]:
    """Greater for a student's later result, whichever is handed in first."""
    return restarts, sum(result.counts.values())


def _change(line: Line, known: set[Hashable]) -> str:
    if line.ticked:
        return "newer" if line.who in known else "new"
    return "aside" if line.aside else "repeated"


def summary(changes: Counter[str]) -> str:
    said = [f"✓ Added {counted(changes['new'], 'new result')}."] * bool(changes["new"])
    if changes["newer"]:
        said.append(f"{changes['newer']} replaced the same person’s earlier result.")
    if changes["repeated"]:
        said.append(f"Left out {counted(changes['repeated'], 'repeat')}.")
    if changes["aside"]:
        said.append(f"Left out {counted(changes['aside'], 'other row')}.")
    if changes["waiting"]:
        said.append(f"{counted(changes['waiting'], 'sheet')} to check, below.")
    return " ".join(said)
