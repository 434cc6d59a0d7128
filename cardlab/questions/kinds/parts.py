"""Several parts that share their numbers. A later one may follow through from earlier ones."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from inspect import signature
from typing import TYPE_CHECKING, Any

from cardlab.questions.attempt import Piece
from cardlab.questions.kinds.fill_in import FillIn
from cardlab.questions.kinds.kind import Entry, Kind, Mark, combined, piece, unstored
from cardlab.questions.kinds.number import Number
from cardlab.text.refusal import Refusal
from cardlab.text.wording import listed, unknown
from cardlab.ui.nodes import Child

if TYPE_CHECKING:
    from cardlab.questions.problem import Problem

MOST_PARTS = 12


class Following(Kind):
    """A function of earlier parts. `Parts` puts its value in its place."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function, self.names = function, list(signature(function).parameters)

    @property
    def right(self) -> str:
        return ""

    def mark(self, given: str) -> Mark:
        return Mark("unclear", "This follows from other parts, so mark the whole problem.")

    def controls(self, entry: Entry) -> Child:
        return None


class Parts(Kind):
    """A screen draws each of its `parts` in turn, so it has no controls of its own."""

    nothing: Mapping[str, Any] = {}

    def __init__(self, parts: Mapping[str, Problem]) -> None:
        named = all(isinstance(name, str) and re.fullmatch(r"\w{1,12}", name) for name in parts)
        if len(parts) > MOST_PARTS or not named:
            raise Refusal(f'Give up to {MOST_PARTS} parts, with short names such as "a" and "b".')
        self._given = parts
        self.parts: dict[str, Problem] = {}  # each with its right answer
        for name, part in parts.items():
            self.parts[name] = self._answered(name, part)
        self._marks = sum(each.marks for each in parts.values())
        written = sum(each.marks * each._kind.written_share for each in parts.values())
        self.written_share = written / self._marks

    def _answered(self, name: str, part: Problem) -> Problem:
        if not isinstance(following := part._kind, Following):
            return part
        if strange := [each for each in following.names if each not in self.parts]:
            raise Refusal(f"({name}): {unknown('earlier part', strange[0], self.parts)}")
        values = [_true_value(self.parts[each]) for each in following.names]
        return replace(part, answer=following.function(*values))

    @property
    def right(self) -> dict[str, Any]:
        return {name: part._kind.right for name, part in self.parts.items()}

    def read(self, given: object) -> dict[str, Any]:
        """Each part's own answer is read as it is marked, so one bad part spoils no other."""
        answers = unstored(
            given, Mapping, "Give a dictionary of answers, by the name of each part."
        )
        if strange := [name for name in answers if name not in self.parts]:
            raise Refusal(unknown("part", strange[0], self.parts))
        return {name: answers[name] for name in self.parts if not is_blank(answers.get(name))}

    def marks_of(self, given: Mapping[str, Any]) -> dict[str, Mark]:
        """Each answered part's, out of 1."""
        return {name: self._mark_part(name, given) for name in self.parts if name in given}

    def _mark_part(self, name: str, given: Mapping[str, Any]) -> Mark:
        mark, following = _mark(self.parts[name], given[name]), self._given[name]._kind
        if mark.verdict == "right" or not isinstance(following, Following):
            return mark
        with suppress(Exception):  # a student's value may be one that the function cannot take
            own = following.function(*(self._own_value(each, given) for each in following.names))
            if (followed := _mark(self._with_answer(name, own), given[name])).verdict == "right":
                names = listed(f"({each})" for each in following.names)
                return followed._replace(response=f"That follows from your {names}, so it counts.")
            if followed.verdict == "unclear" and mark.verdict == "wrong":
                return followed
        return mark

    def _own_value(self, name: str, given: Mapping[str, Any]) -> Any:
        part = self.parts[name]
        if name not in given:
            return _true_value(part)
        return part._kind.value(part._kind.read(given[name]))

    def _with_answer(self, name: str, answer: object) -> Problem:
        part = self.parts[name]
        kind = part._kind.wanted if isinstance(part._kind, Number) else None
        return replace(part, answer=answer, kind=kind, slips={}, solution="")

    def mark(self, given: dict[str, Any]) -> Mark:
        if not given:
            return Mark("unclear", "Answer at least one part.")
        marks, pieces = self.marks_of(given), list[Piece]()
        for name, mark in marks.items():
            part = self.parts[name]
            share = part.marks / self._marks
            own = mark.pieces or [piece("", given[name], mark, 1, once=bool(part._kind.labels))]
            pieces += [
                Piece(f"{name}/{p.name}", p.earned * share, p.miss, p.once, p.waiting * share)
                for p in own
            ]
        amiss = {
            f"({name})": mark._replace(response="") if mark.verdict == "right" else mark
            for name, mark in marks.items()
        }
        return combined(pieces, amiss, complete=len(marks) == len(self.parts))

    def seen(self) -> list[str]:
        return self._lines(lambda part: part._seen)

    def summary(self) -> list[str]:
        return self._lines(lambda part: part._summary)

    def _lines(self, beside: Callable[[Problem], list[str]]) -> list[str]:
        return [
            " ".join([f"({name})", p.text, *map(str, p.choices), *map(str, p.cards), *beside(p)])
            for name, p in self.parts.items()
        ]

    def controls(self, entry: Entry) -> Child:
        return None


def is_blank(given: object) -> bool:
    return given is None or given in ([], (), {}) or not str(given).strip()


def _mark(part: Problem, given: object) -> Mark:
    try:
        return part._kind.mark(part._kind.read(given))
    except Refusal as unclear:
        return Mark("unclear", str(unclear))


def _true_value(part: Problem) -> Any:
    kind = part._kind
    if isinstance(kind, FillIn):
        return kind.value({})
    return part.answer if isinstance(kind, Number) else kind.value(kind.read(kind.right))
