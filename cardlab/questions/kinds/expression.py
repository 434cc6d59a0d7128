"""An algebraic expression, which is compared with the answer at several values."""

import re
from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import Any

from cardlab.questions.formula import LONGEST, Formula
from cardlab.questions.kinds.kind import RIGHT, Entry, Kind, Mark
from cardlab.text.refusal import Refusal
from cardlab.text.wording import listed, quoted
from cardlab.ui.nodes import Child, el

_POINTS = 12  # at which two expressions are compared
_TRIES = 400  # at finding them
_ROOT = re.compile(r"(?i)√|sqrt|root|½|(?:\^|\*\*)[ (\d]*[./]")
_ROOTS_AGREE = Fraction(1, 10**20)  # a root is the one thing that is not exact


class Expression(Kind):
    def __init__(self, answer: Formula, slips: Mapping[Any, str]) -> None:
        wrong = {
            each if isinstance(each, Formula) else Formula(each): s for each, s in slips.items()
        }
        self._answer, self._slips = answer, wrong
        self._letters = tuple(sorted({name for each in (answer, *wrong) for name in each.letters}))
        if len(_values(answer.text, self._letters)) < _POINTS:
            raise Refusal(f"{quoted(answer)} has no value for most numbers. Check it.")

    @property
    def right(self) -> str:
        return self._answer.text

    def value(self, given: str) -> Formula:
        """Of a chain such as "P(red) = 3/n × 2 = 6/n", the last step that has letters."""
        steps, read = given.strip().removesuffix(".").split("=")[-10:], []
        for step in steps:
            with suppress(Refusal):
                read.append(Formula(step, self._letters))
        lettered = [each for each in read[::-1] if any(map(str.isalpha, each.text))]
        last = Formula(steps[-1], self._letters)  # which says why, if it cannot be read
        return lettered[0] if lettered else last

    def fault(self, given: str) -> str:
        try:
            self.value(given)
        except Refusal as unreadable:
            return str(unreadable)
        return ""

    def mark(self, given: str) -> Mark:
        if not given.strip():
            return Mark("unclear", self.advice(test=False))
        formula = self.value(given)
        if self._same(formula, self._answer):
            return RIGHT
        points = [point for point, _ in _values(self._answer.text, self._letters)]
        if all(_at(formula, point) is None for point in points):
            formula.at(**points[0])  # which says why it has no value
        said = (said for slip, said in self._slips.items() if self._same(formula, slip))
        return Mark("wrong", next(said, ""))

    def _same(self, given: Formula, key: Formula) -> bool:
        """A point at which `given` has no value, such as a pole, is passed over."""
        rough = _ROOTS_AGREE if _ROOT.search(f"{given} {key}") else 0
        agreed = 0
        for point, right in _values(key.text, self._letters):
            if (own := _at(given, point)) is not None:
                if abs(own - right) > rough * abs(right):
                    return False
                agreed += 1
        return agreed > _POINTS // 2

    def controls(self, entry: Entry) -> Child:
        more: dict[str, Any] = {"size": 24, "maxlength": LONGEST, "data_focus": True}
        more |= {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}
        box = entry.box(self, "answer", entry.given, at_once=True, **more)
        read = entry.given and not self.fault(entry.given)
        reading = read and ["Read as ", self.written(entry.given)]
        return [el("label", "Your answer ", box), el("p.cl-reading", reading, aria_live="polite")]

    def advice(self, *, test: bool) -> str:
        letters = f" in {listed(self._letters)}" if self._letters else ""
        return f"Type an expression{letters}. Use / to divide, ^ for a power, and brackets."

    def written(self, given: str) -> Child:
        return given if self.fault(given) else self.value(given)._figure()

    def marking_note(self) -> str:
        return "Accept any expression that is equal to it."

    def wrong_answers(self) -> list[tuple[Child, str]]:
        slips = self._slips.items()
        return [(each._figure(), s) for each, s in slips if not self._same(each, self._answer)]


@lru_cache(1024)
def _values(text: str, letters: tuple[str, ...]) -> list[tuple[dict[str, Fraction], Fraction]]:
    """Some points, each with its value there. Whole numbers suit n! and 2^n, so they come first."""
    formula, rng = Formula(text, letters), Random(0)
    found: list[tuple[dict[str, Fraction], Fraction]] = []
    for tried in range(_TRIES):
        # A letter may be a chance, as in √(1 − p).
        under = [41 if tried > _TRIES // 2 and rng.random() < 0.5 else 1 for _ in letters]
        point = {
            n: Fraction(2 + int(39 * rng.random()), d) for n, d in zip(letters, under, strict=True)
        }
        if (value := _at(formula, point)) is not None:
            found.append((point, value))
        if sum(bool(value) for _, value in found) == _POINTS:
            break
    return sorted(found, key=lambda each: not each[1])[:_POINTS]  # nCr is 0 wherever r is over n


def _at(formula: Formula, point: Mapping[str, Fraction]) -> Fraction | None:
    try:
        return formula.at(**point)
    except Refusal:
        return None
