"""A number, typed as people type it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from cardlab.questions import rounding
from cardlab.questions.forms import Form
from cardlab.questions.kinds.kind import RIGHT, Entry, Kind, Mark
from cardlab.questions.own_words import OwnWords, has_percent
from cardlab.questions.parse_number import (
    LONGEST,
    Typed,
    Wanted,
    as_thousands,
    read_number,
    without_thousands_dots,
)
from cardlab.text.numbers import brief, exact, short_of_certain, whole, with_decimal
from cardlab.text.refusal import Refusal
from cardlab.text.wording import quoted
from cardlab.ui.nodes import Child, el

TOLERANCE: dict[Wanted, str] = {
    "chance": "A fraction must be exact. A decimal or percentage needs two significant figures.",
    "count": "Give the exact whole number.",
    "number": "A fraction must be exact. A decimal needs two significant figures.",
}
_MOST_REMEMBERED = 500  # marks, for a problem that a whole class may share
_MOST_SHARED = 2000  # problems
_TOO_MANY_TO_TYPE = 10**30  # a count this large may be rounded


@dataclass(frozen=True)
class Number(Kind):
    """`text` and `solution` are the question's, whose units and words an answer may repeat."""

    answer: Any
    slips: Mapping[Any, str] = field(default_factory=dict)
    kind: Wanted | None = None
    text: str = ""
    solution: str = ""
    plain: bool = False
    form: Form | None = None

    @property
    def wanted(self) -> Wanted:
        if self.kind:
            return self.kind
        if isinstance(self.answer, int):
            return "count" if self.answer >= 0 else "number"
        return "chance" if 0 <= self.answer <= 1 else "number"

    @property
    def right(self) -> str:
        answer = Fraction(exact(self.answer))
        if self.form:
            return self.form.write(answer)
        if answer.denominator == 1:
            return whole(answer.numerator)
        if isinstance(self.answer, float):
            return short_of_certain(answer)
        return with_decimal(answer) if brief(answer) == str(answer) else brief(answer)

    def controls(self, entry: Entry) -> Child:
        box = entry.box(self, "answer", entry.given, size=20, data_focus=bool(entry.change))
        return el("label", "Your answer ", box)

    def on_paper(self) -> Child:
        advice = self.form.advice if self.form else ""
        return [advice not in self.text and el("p", el("i", advice)), super().on_paper()]

    def marking_note(self) -> str:
        return f"They were told: “{self.form.advice}”" if self.form else ""

    def wrong_answers(self) -> list[tuple[Child, str]]:
        slips = {replace(self, answer=slip).right: said for slip, said in self.slips.items()}
        return [(slip, said) for slip, said in slips.items() if slip != self.right]

    def advice(self, *, test: bool) -> str:
        if self.form:
            return self.form.advice
        return "Work it out in full." if self.plain else "You may type your working."

    def rule(self, *, test: bool) -> str:
        return "" if self.form else TOLERANCE[self.kind or "number" if test else self.wanted]

    def fault(self, given: str) -> str:
        keyless = Number(0, kind=self.kind or "number", text=self.text, plain=self.plain)
        reading = keyless.reading(given) or given
        try:
            keyless._read(reading)
        except Refusal as unreadable:
            return str(unreadable)
        return self.form.advice if self.form and not self.form.found_in(reading) else ""

    def value(self, given: str) -> Fraction | int:
        value = self._read(self.reading(given) or given).value
        return int(value) if value.denominator == 1 else value

    def _read(self, given: str) -> Typed:
        large = self.wanted == "number" and abs(self.answer) >= 100
        typed = read_number(as_thousands(given) if large else given, self.wanted)
        if self.plain and typed.working:
            raise Refusal("Now work that out, and type the number that it comes to.")
        return typed

    @cached_property
    def _own_words(self) -> OwnWords:
        return OwnWords(self.text, self.solution, self.wanted, self._is_answer)

    def _is_answer(self, given: str) -> bool:
        return self._mark_text(given).verdict == "right"

    def reading(self, given: str) -> str | None:
        """A number that can be read from it, once the problem's own units and words are gone."""
        if len(given) > LONGEST:
            return None
        own = self._own_words
        in_units = own.in_own_units(given)
        for text in (in_units, own.bare(in_units), given):
            with suppress(Refusal):
                self._read(text)
                return text
        return None

    def mark(self, given: str) -> Mark:
        given = given[: 2 * LONGEST + len(self.solution)]  # still too long, if it was
        if (mark := self._marks.get(given)) is None:
            if len(self._marks) >= _MOST_REMEMBERED:
                self._marks.clear()
            mark = self._mark_afresh(given)
            mark = self._marks[given] = self._in_form(given, mark, self.form) if self.form else mark
        return mark

    @cached_property
    def _marks(self) -> dict[str, Mark]:
        """Shared by equal problems, since many in a class get the same numbers and type alike."""
        about = self.text, self.solution, self.kind, self.plain, self.form
        return _marks_of(self.answer, tuple(self.slips.items()), *about)

    def _in_form(self, given: str, mark: Mark, form: Form) -> Mark:
        """`mark` is what it would get in any form."""
        if (reading := self.reading(given)) is None:
            return Mark("unclear", form.advice) if mark.verdict == "right" else mark
        if (found := form.found_in(reading)) is None:
            lead = "That is the right value. " * (mark.verdict == "right")
            return mark if mark.verdict == "wrong" else Mark("unclear", lead + form.advice)
        text, typed = found
        if not form.digits:
            return self._mark_afresh(text) if mark.verdict == "right" else mark
        if typed.value == form.rounded(Fraction(exact(self.answer))):
            return RIGHT
        slips = {form.rounded(Fraction(exact(slip))): said for slip, said in self.slips.items()}
        close = "That is close. Round only at the end, and check the last digit."
        return Mark("wrong", slips.get(typed.value, close * (mark.verdict != "wrong")))

    def _mark_afresh(self, given: str) -> Mark:
        mark = self._mark_typed(given)
        if mark.verdict == "right" or len(given) > LONGEST:
            return mark
        dotless = without_thousands_dots(given)
        if dotless.count(".") < given.count(".") and self._mark_typed(dotless).verdict == "right":
            said = f"Do you mean {quoted(dotless)}? Then type it with no dot."
            return Mark("unclear", said)
        return mark

    def _mark_typed(self, given: str) -> Mark:
        as_typed = self._mark_text(given)
        if as_typed.verdict == "right":
            return as_typed
        own, reading = self._own_words, self.reading(given)
        if reading is None and own.is_from_solution(given):
            return RIGHT
        with suppress(Refusal):
            if own.in_percent and self._is_answer(str(100 * read_number(given).value)):
                out_of_1 = Mark("unclear", "That is out of 1. This asks for it out of 100.")
                return RIGHT if has_percent(given) else out_of_1
        return as_typed if reading in (None, given) else self._mark_text(reading or given)

    def _mark_text(self, given: str) -> Mark:
        try:
            return self._mark_number(given)
        except Refusal as unclear:
            return Mark("unclear", str(unclear))

    def _is_written_as(self, typed: Typed) -> bool:
        """Whether a teacher's decimal, such as 0.167, is this fraction or working rounded."""
        if not isinstance(self.answer, float) or typed.rounded or typed.value in self.slips:
            return False
        written = read_number(repr(float(self.answer)))
        long = self.answer % 1 and abs(written.value) >= 100 * written.precision
        return bool(long) and rounding.rounds_to(written, typed.value)

    def _mark_number(self, given: str) -> Mark:
        typed, answer = self._read(given), Fraction(exact(self.answer))
        if rounding.is_exactly(typed, answer) or self._is_written_as(typed):
            return RIGHT
        slips = {Fraction(exact(slip)): said for slip, said in self.slips.items()}
        slips.pop(answer, None)
        if self.wanted == "count" and answer < _TOO_MANY_TO_TYPE:
            if typed.rounded and rounding.rounds_to(typed, answer):
                return Mark("unclear", f"That is close. {TOLERANCE['count']}")
            return Mark("wrong", slips.get(typed.value, ""))

        sure = self.wanted == "chance" and typed.value in (0, 1)  # nearly certain is not certain
        if sure and not typed.rounded:
            return Mark("wrong", slips.get(typed.value, ""))
        rounded_slips = [slip for slip in slips if rounding.rounds_to(typed, slip)]
        cut_slips = [slip for slip in slips if rounding.is_cut_from(typed, slip)]
        rounded, cut = rounding.rounds_to(typed, answer), rounding.is_cut_from(typed, answer)
        enough = rounding.has_enough_figures(typed, answer) and not sure
        if (rounded and typed.rounded) or ((rounded or cut) and enough):
            if enough and not rounded_slips and (rounded or not cut_slips):
                return RIGHT
            return Mark("unclear", "That is too rough to tell. Give another digit.")
        for slip in sorted(rounded_slips + cut_slips, key=lambda slip: abs(slip - typed.value)):
            if rounding.has_enough_figures(typed, slip):
                return Mark("wrong", slips[slip])
        unrounded = typed.working and not any(sign in given for sign in ".,%")
        if unrounded or not rounding.is_near(typed, answer):
            return Mark("wrong", "")
        if typed.rounded or typed.working or typed.value % 1 == 0:
            return Mark("unclear", "That is close, but a digit is off. Round only at the end.")
        return Mark("unclear", "That is close, but a fraction must be exact. Or give a decimal.")


@lru_cache(_MOST_SHARED, typed=True)
def _marks_of(*problem: Any) -> dict[str, Mark]:
    return {}
