"""Reading a number as people type it. It is matched against patterns, and never run as code."""

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from typing import Literal, NamedTuple, NoReturn, TypeAlias

from cardlab.questions.answer_words import in_digits, without_label, without_units
from cardlab.questions.arithmetic import calculate
from cardlab.text.numbers import figure_unit
from cardlab.text.refusal import Refusal
from cardlab.text.wording import quoted

Wanted: TypeAlias = Literal["chance", "count", "number"]
LONGEST = 200  # characters
EXAMPLES: dict[Wanted, str] = {
    "chance": "1/4, 0.25 or 25%",
    "count": "12 or 17,550",
    "number": "7, 2.5 or 7/2",
}
# Beside every character that Unicode classes as a dash, or as another form of a plain one.
_LOOK_ALIKES = {
    "-": "−˗⁃⁒⁻₋➖─━ー¯‾⎯",
    "+": "⁺₊➕˖",
    "/": "⁄∕⧸╱⟋",
    " / ": "÷➗",
    ".": "٫․。",
    ",": "٬،、",
    "'": "’‘ʼ′´",
    ":": "∶꞉",
    "%": "٪",
    "^": "ˆ",
    "~": "∼〜˜",
    "≈": "≃≅≒",
    "": "\ufe0e\ufe0f",
}
_SIGNS = {ord(each): sign for sign, alike in _LOOK_ALIKES.items() for each in alike}
_DOTTED_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:\.\d{3})+(?![.,]?\d)")
_HEDGE = re.compile(r"^(?:about|around|roughly|approximately|approx\.?|[~≈=]) ?")
_PERCENT = re.compile(r" ?(?:%|per ?cent)$")
_OVER = re.compile(r" ?(?:/|(?:chances? )?in|out of|over) ?")
_ODDS = re.compile(r"(\d+) ?(?::|to) ?(\d+)")
_MIXED = re.compile(r"(\d+) (?:and )?(\d+) ?/ ?(\d+)")
_GROUPED = re.compile(r"[1-9]\d{0,2}([ ,.'_])\d{3}(?:\1\d{3})*")
_THOUSANDS_OR_POINT = re.compile(r"(?<![\d(,.])([1-9]\d{0,2}),(\d{3})(?![\d,%])")
_JOINING = re.compile(r",? ?(?:=>|->|[=≈~→]|\b(?:or|so|which is|equals|is|i\.?e\b\.?)(?![a-z])) ?")
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺₀₁₂₃₄₅₆₇₈₉", "0123456789-+0123456789")


class Typed(NamedTuple):
    value: Fraction
    # What the last digit of a decimal or percentage is worth: 1/100 for 0.33 and for 33%.
    # It is 0 for a fraction or a whole number, which are taken to be exact.
    precision: Fraction = Fraction(0)
    percentage: bool = False
    working: bool = False  # it was left as a sum to do, such as 4/52 × 3/51

    @property
    def rounded(self) -> bool:
        return self.precision > 0


@lru_cache(4096)  # marking reads each answer several times, and a class types many alike
def read_number(text: str, wanted: Wanted = "number", *, plain: bool = False) -> Typed:
    """The number that someone typed, or a ValueError that tells them what to type instead.

    With `plain` it must be one number alone, with no working, label or unit.

    >>> read_number("1 in 3", "chance").value
    Fraction(1, 3)
    >>> read_number("P(two aces) = 4/52 × 3/51", "chance").value
    Fraction(1, 221)
    >>> read_number("33.3 %", "chance").precision
    Fraction(1, 1000)
    """
    advice = f"Type a {'whole number' if wanted == 'count' else wanted}, like {EXAMPLES[wanted]}."
    if len(text) > LONGEST:
        raise Refusal(f"That is too long: the most is {LONGEST} characters. {advice}")
    bare = _HEDGE.sub("", tidied(text)).removesuffix(".")
    if not bare:
        raise Refusal(advice)
    typed = _signed(bare, wanted) or (None if plain else _answer(text, wanted))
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
    exact = wanted == "count" and typed.precision <= 1
    return typed._replace(precision=Fraction(0)) if exact else typed


def as_thousands(text: str) -> str:
    """The text with 1,234 as 1234, for when it cannot mean a little over 1."""
    return _THOUSANDS_OR_POINT.sub(r"\1\2", text)


def without_thousands_dots(text: str) -> str:
    """The text with 1.296 as 1296, as much of the world would read it."""
    return _DOTTED_THOUSANDS.sub(lambda number: number[0].replace(".", ""), tidied(text))


def spellings(text: str) -> dict[str, Typed]:
    """Each way in which an answer gives its number: two, for "26/56 = 13/28"."""
    return {part: form for part in _parts(as_thousands(text)) if (form := _form(part, "number"))}


def _answer(text: str, wanted: Wanted) -> Typed | None:
    """An answer with more to it than a number: words, working, or several forms that agree."""
    parts = _parts(text)
    if len(parts) == 1 and _is_range(parts[0], wanted):
        raise Refusal(f"{quoted(parts[0])} looks like a range. Type one number.")
    if len(parts) > 1 and not any(re.search(r"\b0,\d", part) for part in parts):
        parts = [as_thousands(part) for part in parts]
    forms = {part: form for part in parts if (form := _form(part, wanted))}
    if not forms or len(forms) < len(set(parts)):
        return None
    for one, other in combinations(forms, 2):
        if not _agree(forms[one], forms[other]):
            raise Refusal(f"{quoted(one)} is not equal to {quoted(other)}. Which do you mean?")

    def roughness(part: str) -> tuple[bool, Fraction]:
        from_decimals = forms[part].working and bool(re.search(r"[.%]", part))
        return from_decimals, forms[part].precision

    best = forms[min(reversed(forms), key=roughness)]
    return best._replace(working=all(form.working for form in forms.values()))


def _parts(text: str) -> list[str]:
    """The forms in which an answer is given, with its powers written as ^."""
    text = re.sub(r"[¼-¾⅐-⅞](?= ?[\^⁰¹²³⁴-⁹])", r"(\g<0>)", text)
    text = re.sub(r"[⁰¹²³⁴-⁹]+(?=[CPcp]|[⁄/][₀-₉])|[₀-₉]+", lambda m: m[0].translate(_RAISED), text)
    text = re.sub(r"[⁻⁺]?[⁰¹²³⁴-⁹]+", lambda m: f"^({m[0].translate(_RAISED)})", text)
    text = without_label(tidied(text).rstrip("?. ") + "…" * text.rstrip().endswith(".."))
    parts = []
    for piece in filter(None, _JOINING.split(re.sub(r"\((?:or|=|≈) ?", "(", text))):
        part = without_units(without_label(piece))
        aside = re.fullmatch(r"(.*[\d%a-z]) \(([^(),]+)\)", part)
        multiplied = aside and re.search(r"(\b(x|of|times|by|over|sqrt|minus|plus)|\dx)$", aside[1])
        if aside and not multiplied and aside[1] != aside[2]:
            parts += [without_units(without_label(each)) for each in aside.groups()]
        else:
            parts.append(part)
    return parts


def _is_range(text: str, wanted: Wanted) -> bool:
    """Such as 20-30%. Where an answer may be negative, 3 - 4 with its spaces is a subtraction."""
    span = re.fullmatch(r"(\d*\.?\d+) ?%?( ?- ?)(\d*\.?\d+) ?(%?)", text)
    if not span or (wanted == "number" and span[2] != "-") or (span[1], span[4]) == ("1", "%"):
        return False
    return Fraction(span[1]) < Fraction(span[3])


def _form(text: str, wanted: Wanted) -> Typed | None:
    text = in_digits(text, counting=wanted == "count")
    text = re.sub(r"(?<!\d)0·(?=\d)", "0.", text)
    if dotted := re.fullmatch(r"(\d+)·(\d+)( ?%)?", text):
        if dotted[3]:
            text = text.replace("·", ".")
        elif wanted != "count":
            _ask(text, text.replace("·", "."), text.replace("·", " × "))
    text = re.sub(
        r"^(-?[\d.,]+) ?[x×*·] ?10 ?(?:\^|\*\*) ?(\()?([-+]?\d+)(?(2)\))$", r"\1e\3", text
    )
    text = re.sub(r"^\( ?([^()]*?) ?\)$", r"\1", text)
    if typed := _recurring(text, wanted) or _signed(text, wanted):
        return typed
    if re.fullmatch(r"\d+\.\d+\(\d+\)", text):
        raise Refusal(f"{quoted(text)} can be read in two ways. Type a fraction, or use ×.")
    value = calculate(text)
    return None if value is None else Typed(value, working=True)


def _recurring(text: str, wanted: Wanted) -> Typed | None:
    """A decimal such as 0.3 recurring, 0.(3), or one with dots or a bar over its digits."""
    marks = "\u0304\u0305\u0307"
    if said := re.fullmatch(r"(-?\d*\.(\d+)) ?(%?) ?(?:recurring|repeating|rec|r) ?(%?)", text):
        number, places, percent = said[1], said[2], said[3] or said[4]
        if len(set(places[-2:])) > 1:  # 0.16 may repeat its 6 or its 16, so it is just cut short
            return _signed(number + percent, wanted)
        text = f"{number}\u0307{percent}"
    text = re.sub(r"(?<=\.)\((\d)(\d*)\)", "\\1\u0307\\2", text)
    found = re.fullmatch(rf"(-?)(\d*)\.(\d*)(\d[{marks}][\d{marks}]*) ?(%?)", text)
    if not found:
        return None
    sign, whole, fixed, repeated, percent = found.groups()
    repeated = re.sub(r"\D", "", repeated)
    digits = int(f"0{whole}{fixed}") + Fraction(int(repeated), 10 ** len(repeated) - 1)
    value = digits / 10 ** len(fixed) / (100 if percent else 1)
    return Typed(-value if sign else value, percentage=bool(percent))


def _agree(one: Typed, other: Typed) -> bool:
    """Whether they are equal, or one is the other rounded or cut short."""
    for rough, fine in ((one, other), (other, one)):
        unit = rough.precision
        if not unit and not rough.working and rough.value % 1 == 0 and fine.value % 1:
            unit = Fraction(1) if abs(rough.value) >= 10 else figure_unit(rough.value, 4)
        short_by = (fine.value - rough.value) * (-1 if fine.value < 0 else 1)
        if short_by == 0 or -unit / 2 <= short_by < unit:
            return True
    return False


@lru_cache(4096)
def tidied(text: str) -> str:
    """The same text in ordinary digits, signs and spaces."""
    plain = re.sub(r"[^\x00-\x7f]", lambda found: _plain(found[0]), text)
    return " ".join(plain.translate(_SIGNS).casefold().split())


def _plain(character: str) -> str:
    form = unicodedata.decomposition(character)
    if character.isdecimal():
        return str(int(character))
    if form.startswith("<fraction>"):  # the space keeps 1½ from becoming 11/2
        return f" {unicodedata.normalize('NFKC', character)} "
    if form.startswith(("<wide>", "<narrow>", "<small>", "<font>")):
        character = unicodedata.normalize("NFKC", character)
    if ord(character[0]) in _SIGNS:
        return character
    return {"Cf": "", "Pd": "-"}.get(unicodedata.category(character[0]), character)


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
    if found := re.fullmatch(r"(\d+)(?:[.,](\d+))?e([-+]?\d{1,3})", text):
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
