"""Reads words as people type them, and text files as their programs save them."""

import re
import unicodedata
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from cardlab.ui.refusal import Refusal
from cardlab.ui.wording import quoted

Given: TypeAlias = "str | bytes | PathLike[str] | Iterable[Given]"

_FILE_NAME = re.compile(r".*\.(txt|csv|tsv)", re.IGNORECASE)
_BETWEEN_WORDS = re.compile(r"[\s,;|]+")
# A line's number or bullet, a comment, a spreadsheet's note of its separator, and bold marks.
_NOT_CONTENT = re.compile(r"^\s*(\d+[.)]|[-•])\s|#.*|^sep=.$|\*\*+")
_ROUND_A_WORD = "\"'“”‘’.\x1a"


def plain(text: str) -> str:
    """In small letters, without accents or invisible marks, and with θ written as th."""
    letters = unicodedata.normalize("NFKD", text).casefold().replace("θ", "th")
    return "".join(each for each in letters if unicodedata.category(each) not in ("Mn", "Cf"))


def split_words(text: str) -> list[str]:
    return [word for word in _BETWEEN_WORDS.split(plain(text)) if word]


def read_words(given: Given, also: str = "") -> list[str]:
    """Each different word. Anything but letters, and the characters in `also`, is an error."""
    words = []
    for source, text in _texts(given):
        for number, line in enumerate(text.splitlines(), 1):
            for entry in split_words(_NOT_CONTENT.sub("", plain(line))):
                word = entry.strip(_ROUND_A_WORD)
                if not re.fullmatch(f"[a-z{also}]*", word):
                    where = f" on line {number} of {source}" if source else ""
                    raise Refusal(
                        f"{quoted(entry)}{where} is not a word made of the letters A to Z. "
                        "Change or remove it. The word list has not been changed."
                    )
                if word.strip("*") or text == "*":  # a stray star must not ban every word
                    words.append(word)
    return list(dict.fromkeys(words))


def _texts(given: Given) -> Iterator[tuple[str, str]]:
    """Each piece of text, after the name of its file if it has one."""
    if isinstance(given, PathLike) or (isinstance(given, str) and _FILE_NAME.fullmatch(given)):
        path = Path(given).expanduser()
        yield path.name, _decoded(path.read_bytes())
    elif isinstance(given, str):
        yield "", given
    elif isinstance(given, bytes):
        yield "the file", _decoded(given)
    elif isinstance(given, Iterable):
        for each in given:
            yield from _texts(each)
    else:
        raise TypeError(f'Give words, such as "cat, dog", or a text file\'s name, not {given!r}.')


def _decoded(content: bytes) -> str:
    if content.startswith((b"PK\x03", b"%PDF", b"{\\rtf", b"\xd0\xcf")):
        raise Refusal("This file is a document or a spreadsheet. Save it as plain text (.txt).")
    if content.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        return content.decode("utf-16", errors="replace")
    if 0 in content[:2]:
        return content.decode("utf-16-le" if content[0] else "utf-16-be", errors="replace")
    try:
        return content.decode("utf-8")
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="replace")
