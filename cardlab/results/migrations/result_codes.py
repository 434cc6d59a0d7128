"""Finds and reads the short result codes of earlier releases. See docs/reference/formats.md."""

import re
import unicodedata
from bisect import bisect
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

_LOOK_ALIKES = str.maketrans("ZSGB", "2568")
_CHARACTER = re.compile("[A-Za-z0-9]")
_WORD = re.compile(r"\b(?!(?:[AP]M|GMT|UTC)\b)[^\W\d_]+\b(?: \d{1,2}(?=[\t,;]|: ))?")
_GAP = r"[ \t_.\u2010-\u2015\u2212-]{0,3}"
_DASH = r" ?[\u2010-\u2015\u2212-] ?"
_MOST_STRANGERS = 2  # characters that no code has, near the start of something that may be one


class Entry(NamedTuple):
    student: int  # chosen at random
    restarts: int
    result: Result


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


def _stated_length(start: str) -> int:
    digits = start[1:3]
    return _value(digits) if _DIGITS.fullmatch(digits) else 0


def is_sound(code: str) -> bool:
    """Whether its length and check characters are right. It has no spaces or dashes."""
    fits = SHORTEST <= len(code) == _stated_length(code) and bool(_DIGITS.fullmatch(code))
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


class Found(NamedTuple):
    codes: list[str]  # sound ones, in capitals, with no spaces or dashes
    mistyped: list[tuple[int, str]]  # each one's line, and how it was written
    beside: dict[str, str]  # the other words on a code's line, which may say whose it is


def find_codes(text: str, mark: str) -> Found:
    """Those in a chat or a form. The expected `mark` gives away one whose very start is wrong."""
    text = "\n".join(text.splitlines())
    rest = list(text.translate({ord(each): _ordinary(each) for each in set(text)}))
    line_ends = [place for place, each in enumerate(rest) if each == "\n"]
    line_of: dict[str, int] = {}
    places = [place for place, each in enumerate(rest) if _CHARACTER.match(each)]
    stream = _plain("".join(rest))
    codes, start = [], stream.find(VERSION_1)
    while start >= 0:
        code = stream[start : start + _stated_length(stream[start : start + 3])]
        if sound := is_sound(code):
            codes.append(code)
            line_of[code] = bisect(line_ends, places[start])
            for place in places[start : start + len(code)]:
                rest[place] = "|"
        start = stream.find(VERSION_1, start + (len(code) if sound else 1))
    mistyped, suspects = [], _suspects(mark)
    lines = "".join(rest).split("\n")
    for number, line in enumerate(lines, 1):
        start = 0
        while found := suspects.search(line, start):
            if is_sound(plain := _plain(found[0])):
                codes.append(plain)  # of a later version
            elif _is_like_a_code(plain, mark):
                mistyped.append((number, found[0]))
            else:
                start = max(found.start() + 1, found.end() - 100)  # a long run is read once
                continue
            start = found.end()
    beside = {code: " ".join(_WORD.findall(lines[at][:200])) for code, at in line_of.items()}
    return Found(codes, mistyped, beside)


def _ordinary(character: str) -> str:
    """A wide letter as a plain one. Nothing is spelled out, as one character can become 18."""
    if unicodedata.category(character) == "Cf":
        return ""
    plain = unicodedata.normalize("NFKC", character)
    return plain if len(plain) == 1 else character


def _plain(text: str) -> str:
    return "".join(_CHARACTER.findall(text)).upper().translate(_LOOK_ALIKES)


def _suspects(mark: str) -> re.Pattern[str]:
    """Groups joined by dashes, or else a code's start or its question's mark in any spacing."""
    one, start = "[A-Z0-9]", f"{VERSION_1}{_GAP}[2-9Z]"
    dashed = f"{one}{{3,5}}(?:{_DASH}{one}{{1,5}}(?!{one})){{3,140}}"
    marked = f"(?:{one}{_GAP}){{2,4}}{_GAP.join(mark)}"
    more = f"(?:{_GAP}(?!(?<=\\s){VERSION_1}2){one})"
    pattern = (
        f"(?<!{one})(?:{dashed}|(?:{start}|(?!. +{start}){marked}){more}{{4,24}}{one}{{0,500}})"
    )
    return re.compile(pattern, re.IGNORECASE)


def _is_like_a_code(plain: str, mark: str) -> bool:
    strangers = sum(each not in ALPHABET for each in plain[:16])
    if plain.startswith(f"{VERSION_1}2") and plain[3:6] == mark:
        return True
    mixed = any(each.isdigit() for each in plain[:16]) and sum(map(str.isalpha, plain)) > 2
    return len(plain) >= 14 and strangers <= _MOST_STRANGERS and mixed
