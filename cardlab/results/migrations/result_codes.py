"""Reads the short codes in which earlier releases gave one result. See docs/pooling.md."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from cardlab.screens.explorers.asked import Fingerprint
from cardlab.screens.explorers.class_results import Result

ALPHABET = "23456789CDEFHJKMNPRTWXY"
VERSION_1 = "X"
SHORTEST = 19  # characters
_BASE = len(ALPHABET)
_AS_DIGITS = str.maketrans(ALPHABET, "0123456789abcdefghijklm")
_DIGITS = re.compile(f"[{ALPHABET}]+")
# No power of the base, up to the longest code, leaves 1 when divided by this prime. So one wrong
# character, or any two swapped, always changes the remainder.
_PRIME = 12_163
_LAST = 15  # a digit below this ends a number, and any other says that more follow
_MOST_DEALS = 10**9
_LARGEST = 10**200  # so that a float can hold it
_NUMBER = re.compile(r"-?\d[\d,]{0,80}(\.\d{1,80}|/[1-9]\d{0,80})?")


class Entry(NamedTuple):
    student: int  # chosen at random
    restarts: int
    result: Result

    @property
    def lateness(self) -> tuple[int, int]:
        """Greater for a student's later code, whichever is handed in first."""
        return self.restarts, sum(self.result.counts.values())


def read_code(code: str, question: Fingerprint) -> Entry | None:
    """The entry in a sound code for this question, or None if its numbers make no sense."""
    numbers = _unpacked(code[11:-3])
    try:
        restarts, top, bottom = islice(numbers, 3)
        if question.kind == "number":
            top = -(top + 1) // 2 if top % 2 else top // 2
        pick = _label(numbers, question) if question.kind == "category" else ""
        if question.kind == "event":
            counts = {"yes": next(numbers), "no": next(numbers)}
        else:
            counts = {_label(numbers, question): next(numbers) for _ in range(next(numbers))}
        prediction = Fraction(top, bottom)
        entry = Entry(_value(code[6:11]), restarts, Result(counts, prediction, pick))
        exactly = next(numbers, None) is None and ALPHABET.index(code[-4]) < _LAST
    except (StopIteration, ValueError, IndexError, ZeroDivisionError):
        return None
    if question.kind == "number":
        sensible = abs(prediction) < _LARGEST and all(map(_NUMBER.fullmatch, counts))
    else:
        sensible = prediction <= 1
    return entry if exactly and sensible and sum(counts.values()) <= _MOST_DEALS else None


def mark_of(question: Fingerprint) -> str:
    """The three characters that say which question a code answers."""
    return "".join(ALPHABET[question.number // _BASE**power % _BASE] for power in (2, 1, 0))


def mark_in(code: str) -> str:
    return code[3:6]


def stated_length(start: str) -> int:
    digits = start[1:3]
    return _value(digits) if _DIGITS.fullmatch(digits) else 0


def is_sound(code: str) -> bool:
    """Whether its length and check characters are right. It has no spaces or dashes."""
    fits = SHORTEST <= len(code) == stated_length(code) and bool(_DIGITS.fullmatch(code))
    return fits and _value(code) % _PRIME == 0


def grouped(code: str) -> str:
    return "-".join(code[start : start + 4] for start in range(0, len(code), 4))


def _label(numbers: Iterator[int], question: Fingerprint) -> str:
    if place := next(numbers):
        return question.labels[place - 1]
    return bytes(islice(numbers, next(numbers))).decode()


def _value(digits: str) -> int:
    return int(digits.translate(_AS_DIGITS), _BASE)


def _unpacked(digits: str) -> Iterator[int]:
    number, worth = 0, 1
    for digit in map(ALPHABET.index, digits):
        number += digit * worth
        worth *= _BASE - _LAST
        if digit < _LAST:
            yield number
            number, worth = 0, 1
