"""Tallies from a spreadsheet: a row for each person, and a column for each result."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from cardlab.screens.explorers.class_results import Result
from cardlab.screens.explorers.dealing import Kind
from cardlab.ui.numbers import shown
from cardlab.ui.parse_number import read_number
from cardlab.ui.refusal import Refusal
from cardlab.ui.spreadsheets import Row, read_tables, write_csv
from cardlab.ui.wording import listed, quoted

MOST_DEALS = 1_000_000  # in a row
_NAME, _PREDICTION, _PICK, _DEALS = "name", "prediction", "expected most often", "deals"
_HEADINGS = {
    **dict.fromkeys((_NAME, "names", "student", "pupil", "nickname", "group", "team"), _NAME),
    **dict.fromkeys((_PREDICTION, "predictions", "guess"), _PREDICTION),
    **dict.fromkeys((_DEALS, "total", "trials"), _DEALS),
    _PICK: _PICK,
}
_TOTALS = re.compile(r"((grand|class) )?(totals?|sum)|all|everyone")
_AVERAGES = ("average", "mean")


class Tallies(NamedTuple):
    rows: list[tuple[str, Result]]  # each with its name in lower case, which may be empty
    unused: list[str]  # headings


class _Tally(NamedTuple):
    row: int
    name: str
    result: Result


class Sheet:
    """The tallies for one question. `complete` says that `labels` has every possible result."""

    def __init__(self, kind: Kind, labels: Sequence[str], *, complete: bool = True) -> None:
        self._kind, self._labels, self._complete = kind, labels, complete
        self._by_spelling = {_tidy(label): label for label in labels}

    def template(self) -> str:
        # Without a word before it, a spreadsheet turns the pattern 3-2 into a date.
        results = [each if self._kind == "event" else f"got {each}" for each in self._labels]
        guess = _PICK if self._kind == "category" else _PREDICTION
        return "\ufeff" + write_csv([[_NAME, guess, *results]])

    def read(self, text: str) -> Tallies | None:
        """Every row, or a ValueError that names the first bad one. None if it has no headings."""
        for rows in read_tables(text):
            for place, row in enumerate(rows):
                if self._is_heading(row):
                    return self._read(row, rows[place + 1 :])
        return None

    def _label(self, cell: str) -> str | None:
        spelling = _tidy(cell)
        bare = spelling.removeprefix("got ")
        if label := self._by_spelling.get(spelling) or self._by_spelling.get(bare):
            return label
        if self._kind == "number" and re.fullmatch(r"-?\d{1,30}([.,/]\d{1,30})?", bare):
            label = shown(read_number(bare).value) if not bare.endswith("/0") else ""
            return label if label in self._labels or (label and not self._complete) else None
        others = self._kind == "category" and not self._complete and bare != spelling
        return cell.strip()[4:] if others else None

    def _is_heading(self, row: Row) -> bool:
        words = [_tidy(cell) for cell in row.cells]
        if self._kind == "event":
            return len({*map(self._label, row.cells), *map(_role, words)} - {None}) > 1
        named = any(map(_role, words)) and len(list(filter(None, words))) > 2
        return named or sum(word.startswith("got ") for word in words) > 1

    def _read(self, heading: Row, rows: list[Row]) -> Tallies:
        row = heading
        try:
            roles, results, unused = self._columns(heading)
            tallies = []
            for row in rows:
                if row.cells != heading.cells:
                    tallies += self._tally(row, heading, roles, results)
        except Refusal as error:
            raise Refusal(f"Row {row.number}: {error}") from None
        return Tallies([(each.name, each.result) for each in _people(tallies)], unused)

    def _columns(self, heading: Row) -> tuple[dict[str, int], dict[str, int], list[str]]:
        roles: dict[str, int] = {}
        results: dict[str, int] = {}
        unused = []
        for column, cell in enumerate(heading.cells):
            label = self._label(cell)
            if meaning := label or _role(_tidy(cell)):
                if (results if label else roles).setdefault(meaning, column) != column:
                    raise Refusal(f"Two columns mean {quoted(meaning)}. Keep only one.")
            elif self._kind != "event" and re.search(r"^got |\d", _tidy(cell)):
                raise Refusal(
                    f"{quoted(cell)} is not a result of this experiment. Use the template’s "
                    "headings."
                )
            elif cell:
                unused.append(cell)
        if self._kind == "event" and len(results) + (_DEALS in roles) < 2:
            raise Refusal('Head one column "yes", and another "no" or "deals".')
        if not results:
            raise Refusal(f'Head a column for each result, such as "got {self._labels[0]}".')
        return roles, results, unused

    def _tally(
        self, row: Row, heading: Row, roles: dict[str, int], results: dict[str, int]
    ) -> list[_Tally]:
        cells = row.cells + [""] * len(heading.cells)
        said = {role: cells[column] for role, column in roles.items()}
        name = _tidy(said.get(_NAME, ""))
        first = _tidy(next(filter(None, cells)))
        name = first if _TOTALS.fullmatch(first) else name
        if first in _AVERAGES:
            return []
        if any(row.cells[len(heading.cells) :]):
            raise Refusal(
                "It has more cells than there are headings. If a number has a comma in it, "
                "write it with a dot."
            )
        counts = {label: _count(cells[at], row) for label, at in results.items() if cells[at]}
        if _TOTALS.fullmatch(name):
            return [_Tally(row.number, name, Result(counts))]
        if counts:
            self._complete_counts(counts, _count(said[_DEALS], row) if said.get(_DEALS) else None)
        if sum(counts.values()) > MOST_DEALS:
            raise Refusal(f"A row can have up to {MOST_DEALS:,} deals. Check its numbers.")
        prediction = None
        if guess := said.get(_PREDICTION):
            percents = "%" in heading.cells[roles[_PREDICTION]] and "%" not in guess
            prediction = self._prediction(guess + "%" * percents)
        pick = self._label(said[_PICK]) if said.get(_PICK) else ""
        if pick is None:
            raise Refusal(f"{quoted(said[_PICK])} is not a result of this experiment.")
        result = Result(+Counter(counts), prediction, pick)
        return [_Tally(row.number, name, result)] if counts or guess or pick else []

    def _prediction(self, text: str) -> Fraction:
        return read_number(text, "number" if self._kind == "number" else "chance").value

    def _complete_counts(self, counts: dict[str, int], deals: int | None) -> None:
        if self._kind == "event" and len(counts) == 1:
            missing = "no" if "yes" in counts else "yes"
            if deals is None:
                raise Refusal(f'It has no count for "{missing}". If there were none, write 0.')
            counts[missing] = max(0, deals - sum(counts.values()))
        if deals not in (None, total := sum(counts.values())):
            raise Refusal(f"Its counts add up to {total:,}, but it says {deals:,} deals.")


def _tidy(cell: str) -> str:
    return " ".join(cell.casefold().split()).strip("':?*")


def _role(heading: str) -> str | None:
    return _HEADINGS.get(heading.strip("(%) "))


def _count(cell: str, row: Row) -> int:
    if row.separator == ";" and re.fullmatch(r"\d{1,3},\d{3}", cell):
        raise Refusal(f"{quoted(cell)} can be read in two ways. Write it with no comma.")
    if not re.fullmatch(r"\+?\d[\d\s.,'’]*", cell.lstrip("'")):
        raise Refusal(f"{quoted(cell)} is not a count. Write a whole number, such as 12.")
    try:
        return int(read_number(cell.lstrip("'"), "count").value)
    except Refusal as error:
        raise Refusal(f"Check {quoted(cell)}. {error}") from None


def _people(tallies: list[_Tally]) -> list[_Tally]:
    """The rows that are people's. A row of totals is checked, and left out."""
    people: list[_Tally] = []
    rows: dict[str, int] = {}
    above: Counter[str] = Counter()
    for tally in tallies:
        counts = Counter(tally.result.counts)
        if _TOTALS.fullmatch(tally.name):
            others = [each for each in tallies if not _TOTALS.fullmatch(each.name)]
            whole = sum((Counter(each.result.counts) for each in others), Counter[str]())
            if wrong := [quoted(each) for each in counts if counts[each] != whole[each]]:
                raise Refusal(
                    f"Row {tally.row}: The other rows do not add up to this total for "
                    f"{listed(wrong)}. Correct it, or delete the row."
                )
            continue
        if tally is tallies[-1] and len(people) > 1 and counts and counts == above:
            if not tally.name and all(each.name for each in people):
                continue
            raise Refusal(
                f'Row {tally.row}: It is the sum of the rows above. If it is a total, name it "'
                'Total". If it is a person’s tally, move it up.'
            )
        if tally.name and rows.setdefault(tally.name, tally.row) != tally.row:
            raise Refusal(
                f"Row {tally.row}: It has the same name as row {rows[tally.name]}. Give them "
                "different names, or keep only one."
            )
        people.append(tally)
        above += counts
    return people
