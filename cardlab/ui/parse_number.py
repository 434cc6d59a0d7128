"""Reading a number as people type it. It is matched against patterns, and never run as code."""

import re
import unicodedata
from fractions import Fraction
from typing import Literal, NamedTuple, NoReturn, TypeAlias

from cardlab.ui.refusal import Refusal
from cardlab.ui.wording import quoted

Wanted: TypeAlias = Literal["chance", "count", "number"]
LONGEST = 60  # characters
EXAMPLES: dict[Wanted, str] = {
    "chance": "1/4, 0.25 or 25%",
    "count": "12 or 17,550",
    "number": "7, 2.5 or 7/2",
}
_SIGNS = str.maketrans("−–—⁄∕÷’٫٪", "---///'.%")
_HEDGE = re.compile(r"^(?:about|around|roughly|approximately|approx\.?|[~≈=]) ?")
_PERCENT = re.compile(r" ?(?:%|per ?cent)$")
_OVER = re.compile(r" ?(?:/|(?:chances? )?in|out of|over) ?")
_ODDS = re.compile(r"(\d+) ?(?::|to) ?(\d+)")
_MIXED = re.compile(r"(\d+) (?:and )?(\d+) ?/ ?(\d+)")
_GROUPED = re.compile(r"[1-9]\d{0,2}([ ,.'_])\d{3}(?:\1\d{3})*")


class Typed(NamedTuple):
    value: Fraction
    # What the last digit of a decimal or percentage is worth: 1/100 for 0.33 and for 33%.
    # It is 0 for a fraction or a whole number, which are taken to be exact.
    precision: Fraction = Fraction(0)
    percentage: bool = False

    @property
    def rounded(self) -> bool:
        return self.precision > 0


def read_number(text: str, wanted: Wanted = "number", *, plain: bool = False) -> Typed:
    """The number that someone typed, or a ValueError that tells them what to type instead.

    With `plain` it must be one number alone, with no working, label or unit.

    >>> read_number("1 in 3", "chance").value
    Fraction(1, 3)
    >>> read_number("33.3 %", "chance")
    Typed(value=Fraction(333, 1000), precision=Fraction(1, 1000), percentage=True)
    """
    advice = f"Type a {'whole number' if wanted == 'count' else wanted}, like {EXAMPLES[wanted]}."
    if len(text) > LONGEST:
        raise Refusal(f"That is too long. {advice}")
    bare = _HEDGE.sub("", _tidied(text)).removesuffix(".")
    if not bare:
        raise Refusal(advice)
    typed = _signed(bare, wanted)
    if typed is None:
        raise Refusal(f"I cannot read {quoted(text.strip())} as a number. {advice}")
    if wanted == "count" and (typed.percentage or typed.value < 0 or typed.value % 1):
        raise Refusal(f"This asks how many. {advice}")
    if wanted == "chance" and not 0 <= typed.value <= 1:
        if 1 < typed.value <= 100 and re.fullmatch(r"[\d.,]+", bare):
            raise Refusal(
                f"Do you mean {bare}%? Then type the % too. Without it, a chance is from 0 to 1, "
                "like 1/4 or 0.25."
            )
        raise Refusal(f"A chance is from 0 (never) to 1, or 100% (always). {advice}")
    return Typed(typed.value) if wanted == "count" else typed


def _tidied(text: str) -> str:
    """The same text in ordinary digits, signs and spaces."""

    def plain(character: str) -> str:
        form = unicodedata.decomposition(character)
        if character.isdecimal():
            return str(int(character))
        if form.startswith("<fraction>"):  # the space keeps 1½ from becoming 11/2
            return f" {unicodedata.normalize('NFKC', character)} "
        if form.startswith("<wide>"):
            return unicodedata.normalize("NFKC", character)
        return "" if unicodedata.category(character) == "Cf" else character

    return " ".join("".join(map(plain, text)).translate(_SIGNS).casefold().split())


def _signed(text: str, wanted: Wanted) -> Typed | None:
    sign = "-" if text.startswith("-") else ""
    digits, percents = _PERCENT.subn("", re.sub(r"^[-+] ?", "", text))
    if wanted == "chance" and re.fullmatch(r"(fifty|50) ?[-/ ] ?\1", digits):
        raise Refusal("Do you mean an even chance? Then type 1/2 or 50%.")
    if odds := _ODDS.fullmatch(digits):
        a, b = map(int, odds.groups())
        a, b = sorted((a, b)) if wanted == "chance" else (a, b)
        _ask(text, f"{a}/{b}", f"{a}/{a + b}")
    if _OVER.search(digits):
        value = _fraction(digits, wanted)
        typed = None if value is None else Typed(value)
    else:
        if wanted == "number" and re.fullmatch(r"[1-9]\d{0,2},\d{3}", digits) and not percents:
            _ask(text, sign + digits.replace(",", ""), sign + digits.replace(",", "."))
        if wanted == "count" and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", digits):
            raise Refusal(f"Do you mean {digits.replace('.', '')}? Then type it with no dot.")
        typed = _decimal(digits, thousands=wanted == "count")
        if typed and percents:
            typed = typed._replace(precision=typed.precision or Fraction(1))
    if typed is None:
        return None
    scale = Fraction(1, 100 if percents else 1)
    return Typed(typed.value * (-scale if sign else scale), typed.precision * scale, percents > 0)


def _fraction(text: str, wanted: Wanted) -> Fraction | None:
    if mixed := _MIXED.fullmatch(text):
        whole, top, bottom = mixed.groups()
        proper = int(top) < int(bottom) and not top.startswith("0")
        grouped = _GROUPED.fullmatch(text.partition("/")[0].strip())
        if proper and grouped and wanted == "number":
            _ask(text, f"{whole}{top}/{bottom}", f"{whole} and {top}/{bottom}")
        if proper and not grouped:
            return int(whole) + Fraction(int(top), int(bottom))
    sides = [_decimal(side, thousands=True) for side in _OVER.split(text)]
    if len(sides) != 2 or sides[0] is None or sides[1] is None:
        return None
    if sides[1].value == 0:
        raise Refusal("A fraction cannot have 0 underneath. Check the second number.")
    return sides[0].value / sides[1].value


def _decimal(text: str, *, thousands: bool) -> Typed | None:
    """A number with no sign. `thousands` says whether 1,234 is more than a thousand."""
    if _GROUPED.fullmatch(text):
        marks = re.sub(r"\d", "", text)
        if marks != "." and (thousands or marks != ","):
            return Typed(Fraction(re.sub(r"\D", "", text)))
    if text.isdecimal():
        return Typed(Fraction(text))
    if found := re.fullmatch(r"(\d+)(?:[.,](\d+))?e([-+]?\d{1,2})", text):
        whole, places, power = found.groups("")
        unit = Fraction(10) ** (int(power) - len(places))
        return Typed(int(whole + places) * unit, unit)
    if found := re.fullmatch(r"(.*)([.,])(\d+)(?:\.\.\.?|…)?", text):
        whole, point, places = found.groups()
        if re.fullmatch(r"\d*", whole) or (_GROUPED.fullmatch(whole) and point not in whole):
            unit = Fraction(1, 10 ** len(places))
            return Typed(int(re.sub(r"\D", "", whole) + places) * unit, unit)
    return None


def _ask(text: str, one: str, other: str) -> NoReturn:
    raise Refusal(f"{quoted(text)} can be read in two ways. Type {one} or {other}.")
