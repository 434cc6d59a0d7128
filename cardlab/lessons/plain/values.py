"""A question's numbers: what `let` offers, what `where` allows, and what @ puts into text."""

import operator
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

from cardlab.questions.formula import Formula
from cardlab.text.numbers import brief, decimal, exact
from cardlab.text.refusal import Refusal
from cardlab.text.wording import quoted, unknown

# By name, in small letters: a word, a whole number, a Fraction, or a float to show as a decimal.
Values = Mapping[str, Any]
MOST_IN_A_RANGE = 1_000_000
_LONGEST_WORD, _MOST_DIGITS = 60, 60
_RANGE = re.compile(r"(?i)(.+?)(?: to (?!the)|\.{2,3}|…)(.+?)(?:,? (?:step|in steps of|by) (.+))?")
_AT = re.compile(r"@(@|[^\W\d]\w*|\((?:[^()]|\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))*\)|\()")
_TESTS = {"<=": "le", "≤": "le", ">=": "ge", "≥": "ge", "!=": "ne", "≠": "ne", "<>": "ne"}
_TESTS |= {"==": "eq", "=": "eq", "<": "lt", ">": "gt"}
_KINDS = {"even": (2, 0), "odd": (2, 1), "whole": (1, 0)}  # a divisor and its remainder


@lru_cache(4096)
def _formula(text: str, names: tuple[str, ...]) -> Formula:
    return Formula(text.replace("@", "").removesuffix("."), names)


def _numbers(values: Values) -> tuple[str, ...]:
    return tuple(name for name, value in values.items() if not isinstance(value, str))


def number(text: str, values: Values) -> Any:
    """The value of a formula. One that is made from decimals is a decimal, if that is exact."""
    used = {name: values[name] for name in _numbers(values) if name in text.lower()}
    _formula(text, _numbers(values))  # whose refusal lists every name
    value = _formula(text, tuple(used)).at(**used)
    if max(abs(value.numerator), value.denominator) > 10**_MOST_DIGITS:
        raise Refusal(f"That has more than {_MOST_DIGITS} digits. Use smaller numbers.")
    if value.denominator == 1:
        return int(value)
    decimals = re.search(r"\.\d|%", text) or float in map(type, used.values())
    ends = 10**9 % value.denominator == 0 and abs(value) < 10**5
    return float(value) if decimals and ends else value


def value_of(text: str, values: Values) -> Any:
    name = text.strip(" @").lower()
    return values[name] if name in values else number(text.strip(), values)


def written(value: Any) -> str:
    if isinstance(value, str):
        return value
    text = decimal(value, 14) if isinstance(value, float) else brief(Fraction(value))
    return text.replace("-", "−")


def definitions(text: str) -> list[str]:
    return [each for each in re.split(r"[;\n]|,(?= *\w+ *=)", text) if each.strip()]


def offered(definition: str, values: Values) -> tuple[str, int, Callable[[int], Any]]:
    """A name, how many values it can have, and a function from a place among them to the value."""
    if not (found := re.fullmatch(r"\s*@?([^\W\d]\w{0,19}) *=(.+)", definition)):
        raise Refusal('Type a name, "=" and its values, as in "r = 3 to 7" or "n = r + 1".')
    name, text = found[1].lower(), found[2].strip()
    if name in values:
        raise Refusal(f"{name} is given twice. Use another name: capitals make no difference.")
    if re.search(r"\d,(?!\d{3}\b)\d(?![^()]*\))", text):
        raise Refusal("Put a space after each comma of a list, and type a decimal with a point.")
    if dash := re.fullmatch(r"([\d.]+) ?[-–—−] ?([\d.]+)", text):
        raise Refusal(f'For a range, type "{name} = {dash[1]} to {dash[2]}".')
    listed = re.split(r",? or |, (?![^()]*\))", re.sub("(?i)^one of:? ", "", text))
    if len(listed) > 1 and not re.search("(?i), (step|in steps|by) ", text):
        listed = [each.strip(" \"'“”‘’") for each in listed]
        if _are_formulas(tuple(listed), _numbers(values)):
            return name, len(listed), lambda at: number(listed[at], values)
        if not all(0 < len(each) <= _LONGEST_WORD and "![" not in each for each in listed):
            raise Refusal(f"Each thing in a list is words of 1 to {_LONGEST_WORD} characters.")
        return name, len(listed), listed.__getitem__
    if not (ends := _RANGE.fullmatch(text)):
        return name, 1, lambda _: value_of(text, values)
    places = max(map(len, re.findall(r"\.(\d+)", f"{ends[1]} {ends[2]}")), default=0)
    step = ends[3] or (f"0.{1:0{places}}" if places else "1")
    first, last, gap = (exact(number(each, values)) for each in (ends[1], ends[2], step))
    if gap <= 0 or not 0 <= (last - first) // gap < MOST_IN_A_RANGE:
        raise Refusal(
            f'A range goes up, as in "3 to 7" or "10 to 50 step 5", through at most '
            f"{MOST_IN_A_RANGE:,} numbers."
        )
    stepped = f"({ends[1]}) + at_ * ({step})"
    return name, (last - first) // gap + 1, lambda at: number(stepped, {**values, "at_": at})


@lru_cache(256)
def _are_formulas(texts: tuple[str, ...], names: tuple[str, ...]) -> bool:
    try:
        return all(_formula(each, names) for each in texts)
    except Refusal:
        return False


def holds(conditions: str, values: Values) -> bool:
    return all(
        any(all(_is_true(c, values) for c in way.split(" and ")) for way in each.split(" or "))
        for each in re.split(r"[;\n]|, (?![^()]*\))", conditions.lower())
        if each.strip()
    )


def _is_true(condition: str, values: Values) -> bool:
    if found := re.fullmatch(r"(.+) is (not )?(even|odd|whole) *", condition):
        divisor, left = _KINDS[found[3]]
        return bool(exact(number(found[1], values)) % divisor == left) != bool(found[2])
    parts = re.split(f"({'|'.join(_TESTS)})", condition)
    sides, tests = parts[::2], [_TESTS[sign] for sign in parts[1::2]]
    if not tests:
        raise Refusal('Type a condition, such as "r > b", "r ≠ b" or "n is even".')
    read = value_of if {*tests} <= {"eq", "ne"} else number
    seen = [exact(read(each, values)) for each in sides]
    return all(getattr(operator, test)(*seen[at : at + 2]) for at, test in enumerate(tests))


def filled(text: str, values: Values) -> str:
    """With the value of each @name and @(formula)."""

    def put(found: re.Match[str]) -> str:
        if (asked := found[1]) == "@":
            return asked
        if asked == "(":
            raise Refusal("An @( is not closed. Type its closing bracket.")
        if asked[0] == "(" or asked.lower() in values:
            return written(value_of(asked[1:-1] if asked[0] == "(" else asked, values))
        if text[: found.start()][-1:].isalpha():  # an email address
            return found[0]
        said = unknown("name", f"@{asked}", [f"@{name}" for name in values])
        raise Refusal(f'{said} To make it, add a line such as "let: {asked[:20]} = 1 to 6".')

    return _AT.sub(put, text)


def expression(text: str, letters: list[str], values: Values) -> Formula:
    """With its `letters` left in it, and each other name's value in its place."""

    def put(found: re.Match[str]) -> str:
        if (name := found[0].lower()) not in values:
            return found[0]
        value = values[name]
        value = str(value) if isinstance(value, Formula) else written(value)
        alone = value.isdecimal() and not found.string[: found.start()][-1:].isdecimal()
        return value if alone else f"({value})"

    if both := [each for each in letters if each.lower() in values]:
        raise Refusal(f"{quoted(both[0])} is in both let: and letters:. Take it out of one.")
    return Formula(re.sub(r"[^\W\d]\w*", put, text.replace("@", "")), letters)
