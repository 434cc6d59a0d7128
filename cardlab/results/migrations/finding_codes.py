"""Picking result codes out of a chat or a form, and noticing the ones that were copied wrongly."""

import re
import unicodedata
from bisect import bisect
from typing import NamedTuple

from cardlab.results.migrations.result_codes import ALPHABET, VERSION_1, is_sound, stated_length

_LOOK_ALIKES = str.maketrans("ZSGB", "2568")
_CHARACTER = re.compile("[A-Za-z0-9]")
_WORD = re.compile(r"\b(?!(?:[AP]M|GMT|UTC)\b)[^\W\d_]+\b(?: \d{1,2}(?=[\t,;]|: ))?")
_GAP = r"[ \t_.\u2010-\u2015\u2212-]{0,3}"
_DASH = r" ?[\u2010-\u2015\u2212-] ?"
_MOST_STRANGERS = 2  # characters that no code has, near the start of something that may be one


class Found(NamedTuple):
    codes: list[str]  # sound ones, in capitals, with no spaces or dashes
    mistyped: list[tuple[int, str]]  # each one's line, and how it was written
    beside: dict[str, str]  # the other words on a code's line, which may say whose it is


def find_codes(text: str, mark: str) -> Found:
    """`mark` is the expected question's. It gives away a code whose very start is wrong."""
    text = "\n".join(text.splitlines())
    rest = list(text.translate({ord(each): _ordinary(each) for each in set(text)}))
    line_ends = [place for place, each in enumerate(rest) if each == "\n"]
    line_of: dict[str, int] = {}
    places = [place for place, each in enumerate(rest) if _CHARACTER.match(each)]
    stream = _plain("".join(rest))
    codes, start = [], stream.find(VERSION_1)
    while start >= 0:
        code = stream[start : start + stated_length(stream[start : start + 3])]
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
