"""Tallies from a spreadsheet: what each column means, and the result in each person's row."""

import re
import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import Any

from cardlab.files.records import shaped
from cardlab.files.spreadsheets import Row
from cardlab.questions.parse_number import read_number
from cardlab.results.class_list import is_anonymous
from cardlab.results.pooling._batch import Batch, Line, keep_result, result_from, tick_from
from cardlab.results.pooling._summary_rows import set_aside_summaries
from cardlab.screens.explorers.asked import Kind
from cardlab.screens.explorers.class_results import Result
from cardlab.screens.kept import checked, count
from cardlab.text.numbers import shown
from cardlab.text.refusal import Refusal
from cardlab.text.wording import quoted

# A meaning is one of these, or GOT and a result's label.
UNUSED, NAME, GROUP, EMAIL, TIME = "not used", "name", "group", "email", "time"
PREDICTION, PICK, DEALS, GOT = "prediction", "expected most often", "deals", "got "

_WORD = re.compile(r"-?\d+(?:[-.,/]\d+)*|[^\W\d_]+(?:'t)?|[^\w\s\"'“”?:=()\[\].,*!#-]")
_FILLER = re.compile(
    "how|many|often|times?|did|do|does|you|your|we|i|it|they|get|got|gave|roll(ed)?|were|was|there"
    "|number|count|frequency|tally|of|an?|the|in|with|is|s|came?|up|make|made|have|had|all|enter"
    "|results?|altogether|totals?|sums?|scored?|deals?|dealt|trials?|tries|hands?|goes|draws?"
)
_MANY = re.compile(r"\b(totals?|deals?|trials|tries|hands|goes)\b")
# The first that is found in a heading gives its meaning.
_ROLES = {
    UNUSED: r"^(points|feedback) -|\[(score|feedback)\]|^total (points|score)$|^last modified",
    PICK: r"expected most|(predict|guess|expect|think).*\bmost\b",
    PREDICTION: r"predict|guess|\bthink\b",
    TIME: r"^(timestamp|(start|completion|submission) (time|date)|submitted( at| on)?)$",
    EMAIL: r"\be-?mail|^username$",
    NAME: r"\b(nick|sur|first|last|fore)?names?\d?\b|^(student|pupil|learner|who|person)s?$",
    GROUP: r"^((which|what|your|is|tutor) )*(group|team|table|class|pair|period|form|set)\b"
    r"( (name|number|no\.?|are you (in|at|on)))?$",
}
_WORKED_OUT = re.compile(
    r"%|\b(per ?cent\w*|share|rate|ratio|proportion|fraction|probability|chance|relative|"
    r"cumulative|running|average|mean|expected)\b|\bp\("
)
_NO_FOR_NUMBER = re.compile(r"\bno\.? of\b|\b(student|roll|table|group|seat|id) no\b|^no\.$")
_YES = re.compile(r"\b(yes(es|ses)?|true|success(es)?|hits?|wins?)\b|^y$")
_NO = re.compile(r"\b(no(s|es)?|not|didn't|false|fail(s|ures?)?|miss(es)?|loss(es)?)\b|^n$")
MOST_DEALS = 1_000_000  # in a row
_DASH = re.compile(r"[-\u2010-\u2015]*")
_AWAY = re.compile(r"\(?(abs(ent)?|a|away|ill|sick|off|missing|excused|not here|#?n/?a|x)\.?\)?")
_DATE = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}( .*)?|\d{1,2}-[a-z]{3}|[a-z]{3}-\d{1,2}")


def tidy(cell: str) -> str:
    text = unicodedata.normalize("NFKC", cell[:300]).casefold().replace("’", "'")
    seen = (each for each in text.replace("_", " ") if unicodedata.category(each) != "Cf")
    return " ".join("".join(seen).split()).strip("':?* ")


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"'?\+?\d[\d\s.,'’]*([eE]\+\d\d)?", cell))


def is_ignored(heading: str) -> bool:
    """Whether a heading says that its numbers are not counts."""
    return bool(_WORKED_OUT.search(tidy(heading)) or re.search(_ROLES[UNUSED], tidy(heading)))


class Columns:
    """Guesses meanings from headings. `complete` says that `labels` has every possible result."""

    def __init__(self, kind: Kind, labels: Sequence[str], *, complete: bool = True) -> None:
        self.kind, self.labels, self._complete = kind, labels, complete
        self._by_spelling = {tidy(label): label for label in labels}
        self.meaning = lru_cache(1000)(self._meaning)

    def template(self) -> list[str]:
        # Without a word before it, a spreadsheet turns the pattern 3-2 into a date.
        results = [each if self.kind == "event" else GOT + each for each in self.labels]
        return [NAME, PICK if self.kind == "category" else PREDICTION, *results]

    def choices(self) -> list[str]:
        roles = [UNUSED, NAME, GROUP, EMAIL, TIME, PREDICTION, *[PICK] * (self.kind == "category")]
        return [*roles, DEALS, *(GOT + label for label in self.labels)]

    def is_heading(self, row: Row) -> bool:
        meant = {cell: each for cell in row.cells if (each := self.meaning(cell)) != UNUSED}
        results = [each.removeprefix(GOT) for each in meant.values() if each.startswith(GOT)]
        # Bare numbers are more likely to be counts, unless they are the whole run of results.
        worded = not all(map(is_number, meant)) or results == list(self.labels)
        return bool(results) and len(set(meant.values())) > 1 and worded

    def guess(self, heading: Row, rows: Sequence[Row]) -> list[str]:
        width = max(len(row.cells) for row in [heading, *rows])
        titles = list(map(heading.cell, range(width)))
        meanings = [self.meaning(title) for title in titles]
        if self.kind == "event" and GOT + "yes" in meanings and "y" not in map(tidy, titles):
            # Beside anything but Y, an N may be the number of deals.
            meanings = [
                UNUSED if tidy(t) == "n" else m for t, m in zip(titles, meanings, strict=True)
            ]
        filled = {at for row in rows for at, cell in enumerate(row.cells) if cell}
        for at, meaning in enumerate(meanings):  # a form keeps the column of a deleted question
            if at not in filled and meanings.count(meaning) > 1:
                meanings[at] = UNUSED
        first = [row.cells[0] for row in rows if row.cells[0]]
        worded = 2 * sum(map(is_number, first)) < len(first)
        if worded and meanings[0] == UNUSED and not {NAME, GROUP} & set(meanings):
            meanings[0] = GROUP
        return meanings

    def label(self, cell: str) -> str | None:
        """The result that a cell names, and nothing else."""
        spelling = tidy(cell).replace("\u2212", "-").replace("\u2013", "-")
        bare = spelling.removeprefix(GOT)
        if label := self._by_spelling.get(spelling) or self._by_spelling.get(bare):
            return label
        if self.kind == "number" and re.fullmatch(r"-?\d{1,25}([.,/]\d{1,25})?", bare):
            with suppress(Refusal):
                label = shown(read_number(bare, plain=True).value)
                return label if label in self.labels or not self._complete else None
        others = self.kind == "category" and not self._complete and bare != spelling
        return cell.strip()[4:] if others else None

    def _meaning(self, cell: str) -> str:
        if label := self.label(cell):
            return GOT + label
        heading = tidy(cell)
        for role, pattern in _ROLES.items():
            if re.search(pattern, heading):
                return role
        if _WORKED_OUT.search(heading):
            return UNUSED
        heading = _NO_FOR_NUMBER.sub("number of", heading)
        heading = re.sub(r"^q?\d+[.)] |^.*\[(.+)\]$", r"\1", heading)  # a form's number, or grid
        words = [word for word in _WORD.findall(heading) if not _FILLER.fullmatch(word)]
        if self.kind == "event":
            yes, no = _YES.search(heading), _NO.search(heading)
            if bool(yes) != bool(no) or words == ["happened"]:
                return GOT + ("no" if no else "yes")
        elif label := self.label(heading) or self.label(" ".join(words)):
            return GOT + label
        return DEALS if not words and _MANY.search(heading) else UNUSED


def sections(columns: Columns, rows: list[Row]) -> Iterator[tuple[Row, list[Row]]]:
    """Each row of headings, with the rows under it. Row 0 stands in for missing headings."""
    start = next((at for at, row in enumerate(rows[:50]) if columns.is_heading(row)), None)
    if start is None:
        first = next(at for at, row in enumerate(rows) if has_numbers(row))
        if first and len(rows[first - 1].cells) > 1:
            yield rows[first - 1], rows[first:]
        else:
            yield Row(0, []), rows[first:]
        return
    heading, under = rows[start], list[Row]()
    for row in rows[start + 1 :]:
        if row.cells == heading.cells:
            continue
        if not has_numbers(row) and columns.is_heading(row):
            yield heading, under
            heading, under = row, []
        else:
            under.append(row)
    yield heading, under


def has_numbers(row: Row) -> bool:
    return len(row.cells) > 1 and any(map(is_number, row.cells))


class Sheet(Batch):
    """`codes` has the result of each code that is in the same file."""

    def __init__(
        self, columns: Columns, heading: Row, rows: list[Row], codes: Mapping[str, Result]
    ) -> None:
        super().__init__("")
        self.columns, self.heading, self.rows, self.codes = columns, heading, rows, codes
        self.meanings = columns.guess(heading, rows)
        self.origin: Hashable = None  # its file, where that is known
        self.approved = False  # the teacher has seen its problems, and wants the ticked rows
        self.needed_columns = False  # the teacher has been asked to choose them
        self.read()

    def read(self) -> None:
        before, self.lines = self.lines, list(map(self._line, self.rows))
        for line, old in zip(self.lines, before, strict=False):
            line.tick = old.tick
        self._find_second_tries()
        set_aside_summaries(self.lines)

    def keep(self, people: dict[Hashable, int]) -> dict[str, Any]:
        """With its cells, to be corrected later. `people` numbers everyone in the pool."""
        return {
            "title": self.title,
            "rows": [list(row) for row in (self.heading, *self.rows)],
            "codes": {start: keep_result(result) for start, result in self.codes.items()},
            "meanings": self.meanings[:],
            "approved": self.approved,
            "lines": [[people.setdefault(e.who, len(people)), e.tick, e.aside] for e in self.lines],
        }

    @classmethod
    def restored(cls, columns: Columns, kept: dict[str, Any]) -> "Sheet":
        heading, *rows = (shaped(Row, each) for each in kept["rows"])
        sheet = cls(columns, heading, rows, {k: result_from(v) for k, v in kept["codes"].items()})
        if kept["meanings"] != sheet.meanings:
            pairs = zip(kept["meanings"], sheet.meanings, strict=True)
            sheet.meanings = [checked(meaning, str) for meaning, _ in pairs]
            sheet.read()
        sheet.title, sheet.approved = checked(kept["title"], str), checked(kept["approved"], bool)
        for line, (person, tick, aside) in zip(sheet.lines, kept["lines"], strict=True):
            line.who, line.tick = ("kept", count(person)), tick_from(tick)
            if checked(aside, str) and not line.aside:  # it was found by looking at other tabs
                line.aside, line.problem = aside, ""
        return sheet

    @property
    def problems(self) -> list[str]:
        if trouble := self.column_problem:
            return [trouble]
        if self.approved:
            return []
        rows = [f"{line.place}: {line.problem}" for line in self.lines if line.problem]
        return [*self._strange_columns(), *rows]

    @property
    def column_problem(self) -> str:
        """No row can be read until this is put right."""
        where = f"Row {self.heading.number}: " if self.heading.number else "There are no headings. "
        times = Counter(
            each for each in self.meanings if each not in (UNUSED, NAME, GROUP, EMAIL, TIME)
        )
        results = sum(each.startswith(GOT) for each in times)
        if twice := [each for each, n in times.items() if n > 1]:
            return f"{where}Two columns mean {quoted(self.worded(twice[0]))}. Keep only one."
        if self.columns.kind == "event" and results + (DEALS in times) < 2:
            return f'{where}One column must be "yes", and another "no" or "deals".'
        if not results:
            return f'{where}Each result needs a column, such as "got {self.columns.labels[0]}".'
        return ""

    def worded(self, meaning: str) -> str:
        return meaning.removeprefix(GOT) if self.columns.kind == "event" else meaning

    def _strange_columns(self) -> Iterator[str]:
        """Unused columns that may hold counts, so that leaving them out would lose deals."""
        missing = {GOT + label for label in self.columns.labels} - set(self.meanings)
        for at, meaning in enumerate(self.meanings if self.columns.kind != "event" else ()):
            title = self.heading.cell(at)
            # Once the results have begun, any column of whole numbers may be a missing one.
            among = any(each.startswith(GOT) for each in self.meanings[:at])
            like_one = re.search(r"^got |^\W*\d[^%]*$", tidy(title)) or (
                missing and (among or re.search(r"\d|how many", tidy(title)))
            )
            counts = like_one and any(row.cell(at).isdigit() for row in self.rows)
            if meaning == UNUSED and counts and not is_ignored(title):
                yield (
                    f"Row {self.heading.number}: {quoted(title)} is not a result of this "
                    "experiment. Use the template’s headings."
                )

    def _under(self, wanted: str, row: Row) -> list[str]:
        pairs = zip(self.meanings, row.cells, strict=False)
        return [c for meaning, c in pairs if meaning == wanted and c and not is_anonymous(c)]

    def _line(self, row: Row) -> Line:
        names, groups = self._under(NAME, row), self._under(GROUP, row)
        emails = [each for each in self._under(EMAIL, row) if "@" in each]
        name = " ".join(dict.fromkeys(names + groups if names else emails or groups))
        line = Line(f"Row {row.number}", name, cells=row.cells, group=tidy(" ".join(groups)))
        line.time = "".join(self._under(TIME, row))
        counts: dict[str, int] = {}
        try:
            line.result = self._result(row, counts)
        except Refusal as error:
            line.problem = str(error)
        letters = re.sub(r"[\W_]", "", "".join(row.cells).upper()) if self.codes else ""
        runs = re.finditer("X", letters)
        coded = [self.codes[key] for x in runs if (key := letters[x.start() :][:19]) in self.codes]
        if coded and (not counts or +Counter(counts) == +Counter(coded[0].counts)):
            line.aside, line.problem = "Its code is counted instead.", ""
        elif coded:
            line.problem = "It has a code, and a different tally. Tick it to count both."
        elif line.result is None and not line.problem:
            line.aside = "It has no tally."
        first = next(cell for cell in row.cells if cell)
        line.label = tidy(re.sub(r"\S+@\S+", "", (" ".join(names + groups) or first)[:200]))
        if not line.result and counts and re.search("total|sum", line.label):
            line.result = Result(counts) if "no count" in line.problem else None
        return line

    def _result(self, row: Row, counts: dict[str, int]) -> Result | None:
        """It fills in `counts` as far as it gets."""
        pairs = zip(self.meanings, row.cells, strict=False)
        said = {meaning: cell for meaning, cell in pairs if not _DASH.fullmatch(cell)}
        written = {m.removeprefix(GOT): cell for m, cell in said.items() if m.startswith(GOT)}
        if all(_AWAY.fullmatch(tidy(cell)) for cell in written.values() if not cell.isdigit()):
            written = written if any(map(is_number, written.values())) else {}
        guess, pick = said.get(PREDICTION, ""), said.get(PICK, "")
        guess, pick = ("" if _AWAY.fullmatch(tidy(each)) else each for each in (guess, pick))
        end = len(self.heading.cells)
        spills = self.meanings[end : end + 1] == [UNUSED] and is_number(row.cell(end))
        if spills and row.separator == "," and self.heading.number and written:
            raise Refusal(
                "It has more cells than there are headings. If a number has a comma in it, "
                "write it with a dot."
            )
        counts.update({label: _whole(cell, row) for label, cell in written.items()})
        if counts:
            self._complete(counts, _whole(said[DEALS], row) if DEALS in said else None)
        if sum(counts.values()) > MOST_DEALS:
            raise Refusal(f"A row can have up to {MOST_DEALS:,} deals. Check its numbers.")
        if (label := pick and self.columns.label(pick)) is None:
            raise Refusal(f"{quoted(pick)} is not a result of this experiment.")
        result = Result(+Counter(counts), self._prediction(guess) if guess else None, label)
        return result if result.counts or guess or pick else None

    def _prediction(self, text: str) -> Fraction:
        if _DATE.fullmatch(text.lower()):
            raise Refusal(
                f"The prediction {quoted(text)} is a date, as spreadsheets turn 1/4 into one. "
                "Write it as a decimal."
            )
        title = self.heading.cell(self.meanings.index(PREDICTION))
        # A form's question may give examples, such as "1/4 or 25%", which name no unit.
        percents = re.search(r"(?<![\d ])\s*%|^%|percent", title.lower()) and is_number(text)
        chance = self.columns.kind != "number"
        text += "%" if percents and chance else ""
        value = read_number(text.lstrip("'"), "chance" if chance else "number", plain=True).value
        if abs(value) > 10**200:
            raise Refusal(f"The prediction {quoted(text)} is too large.")
        return value

    def _complete(self, counts: dict[str, int], deals: int | None) -> None:
        if self.columns.kind == "event" and len(counts) == 1:
            missing = "no" if "yes" in counts else "yes"
            if deals is None:
                raise Refusal(f'It has no count for "{missing}". If there were none, write 0.')
            counts[missing] = max(0, deals - sum(counts.values()))
        if deals not in (None, total := sum(counts.values())):
            raise Refusal(f"Its counts add up to {total:,}, but it says {deals:,} deals.")

    def _find_second_tries(self) -> None:
        first: dict[Hashable, Line] = {}
        for line, row in zip(self.lines, self.rows, strict=True):
            email = tidy("".join(each for each in self._under(EMAIL, row) if "@" in each))
            name = email or (tidy(line.name) if self._under(NAME, row) else "")
            if not (line.result and name) or (old := first.setdefault(name, line)) is line:
                continue
            # One address is one person, unless it sent in several people's tallies.
            if old.result == line.result and tidy(old.name) == tidy(line.name):
                line.who = old.who
            elif email and tidy(old.name) == tidy(line.name):
                line.who, line.lateness = old.who, (0, row.number)
            elif not email:
                line.problem = (
                    f"It has the same name as {old.place.lower()}. If they are two people, tick "
                    "both. Otherwise keep only one."
                )


def _whole(cell: str, row: Row) -> int:
    if cell.isascii() and cell.isdigit() and len(cell) < 20:
        return int(cell)
    if row.separator == ";" and re.fullmatch(r"\d{1,3},\d{3}", cell):
        raise Refusal(f"{quoted(cell)} can be read in two ways. Write it with no comma.")
    if not is_number(cell):
        raise Refusal(f"{quoted(cell)} is not a count. Write a whole number, such as 12.")
    try:
        return int(read_number(cell.lstrip("'"), "count", plain=True).value)
    except Refusal as error:
        raise Refusal(f"Check {quoted(cell)}. {error}") from None
