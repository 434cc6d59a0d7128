"""A teacher's own card: any name, and a few details."""

import unicodedata
from collections.abc import Sequence

from .shared import INK, WHITE, card, line, shape, text

# Neutral, so that it never contradicts a detail such as "colour: red".
_SLATE = "#414b69"

_MIDDLE = 59
_WIDTH = 70
_ROOM = _WIDTH * 1.3  # slightly condensed letters read better than smaller ones
_LEADING = 1.2
_NAME_SIZES = (44, 36, 30, 26, 22, 19, 17, 15, 13, 12, 11, 10, 9, 8)
_SMALL_SIZES = (11, 10, 9, 8, 7)
_MAX_DETAILS = 3
_DETAIL_STEP = 13
_MAX_CHARACTERS = 200  # more than a card can show, and a bound on the work of fitting


def plain_face(name: str, details: Sequence[str]) -> str:
    """A card with a name and up to three details. What cannot fit ends in an ellipsis."""
    name = _tidy(name)
    details = [_tidy(detail) for detail in details[:_MAX_DETAILS]]
    name_bottom = 128 - _DETAIL_STEP * len(details) if details else 134
    return card(
        shape("M9 3h12v134H9q-6 0-6-6V9q0-6 6-6z", _SLATE),
        _spine(name),
        _name(name, 6, name_bottom),
        _details(details, name_bottom),
    )


def _spine(name: str) -> str:
    """The name again, as on a book's spine, for when only the left edge shows."""
    size = _size_for([name], 124)
    label = text(_shorten(name, 124 / size), 70, -8, size, WHITE)
    return f'<g transform="rotate(90)">{label}</g>'


def _name(name: str, top: float, bottom: float) -> str:
    size, lines = _fit(name, bottom - top)
    step = size * _LEADING
    first = (top + bottom - step * (len(lines) - 1)) / 2 + size * 0.35
    return "".join(_row(words, first + step * i, size, INK) for i, words in enumerate(lines))


def _details(details: Sequence[str], top: float) -> str:
    if not details:
        return ""
    size = _size_for(details, _ROOM)
    return line(f"M27 {top:g}h64", "#c5cad8", 1) + "".join(
        _row(_shorten(detail, _ROOM / size), top + _DETAIL_STEP * row, size, _SLATE)
        for row, detail in enumerate(details, start=1)
    )


def _row(words: str, y: float, size: int, colour: str) -> str:
    """One line of text, held to the card's width if it might overrun."""
    return text(words, _MIDDLE, y, size, colour, _WIDTH if _ems(words) * size > _WIDTH else 0)


def _fit(name: str, height: float) -> tuple[int, list[str]]:
    """The largest size at which the name fits, and its lines. Words split as a last resort."""
    for keep_words in (True, False):
        for size in _NAME_SIZES:
            lines = _wrap(name, _ROOM / size)
            whole = " ".join(lines) == name
            if len(lines) * size * _LEADING <= height and (whole or not keep_words):
                return size, lines
    *kept, last = lines[: int(height / (size * _LEADING))]
    return size, [*kept, _shorten(last + "…", _ROOM / size)]


def _size_for(lines: Sequence[str], width: float) -> int:
    widest = max(map(_ems, lines))
    return next((size for size in _SMALL_SIZES if widest * size <= width), _SMALL_SIZES[-1])


def _wrap(words: str, ems: float) -> list[str]:
    lines = []
    while words:
        head = _head(words, ems)
        if head != words and " " in words[: len(head) + 1]:
            head = words[: len(head) + 1].rpartition(" ")[0]
        lines.append(head)
        words = words[len(head) :].lstrip()
    return lines


def _shorten(words: str, ems: float) -> str:
    return words if _ems(words) <= ems else _head(words, ems - _ems("…")).rstrip() + "…"


def _head(words: str, ems: float) -> str:
    """As much of the start as fits, and always at least one character."""
    for count, character in enumerate(words):
        ems -= _ems(character)
        if ems < 0:
            return words[: max(count, 1)]
    return words


def _ems(words: str) -> float:
    """A generous guess at the width of bold text: the reader's font is unknown."""
    return sum(map(_character_ems, words))


def _character_ems(character: str) -> float:
    if unicodedata.combining(character):
        return 0
    if character in " iIjJl.,:;'|":
        return 0.36
    if character in "frt!()[]/-":
        return 0.48
    if character in "mwMW@%…" or unicodedata.east_asian_width(character) in "WF":
        return 1.1
    if not character.isascii():
        return 0.9
    return 0.68 if character.islower() or character.isdigit() else 0.8


def _tidy(words: str) -> str:
    words = " ".join(words.split())
    return words if len(words) <= _MAX_CHARACTERS else words[:_MAX_CHARACTERS] + "…"
