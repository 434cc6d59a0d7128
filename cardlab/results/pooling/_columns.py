"""What each column of a sheet of tallies means, guessed from its heading."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from cardlab.files.spreadsheets import Row
from cardlab.questions.parse_number import read_number
from cardlab.screens.explorers.asked import Kind
from cardlab.text.numbers import shown
from cardlab.text.refusal import Refusal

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
    """For one question. `complete` says that `labels` has every possible result."""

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
