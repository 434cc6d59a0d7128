"""Reads words as people type them, and text files as their programs save them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from cardlab.text.refusal import Refusal
from cardlab.text.wording import quoted

Given: TypeAlias = "str | bytes | PathLike[str] | Iterable[Given]"

LARGEST_LIST = 10_000_000  # bytes
_FILE_NAME = re.compile(r".*\.(txt|csv|tsv)", re.IGNORECASE)
_BETWEEN_WORDS = re.compile(r"[\s,;|]+")
# A line's number or bullet, a comment, and a spreadsheet's note of its separator.
_NOT_CONTENT = re.compile(r"^\s*(\d+[.)]|[-•])\s|#.*|^sep=.$")
_BOLD = re.compile(r"(?<![\w*])\*\*(\w[^*]*\*?)\*\*(?![\w*])")
_UNCHANGED = "The word list has not been changed."
_ROUND_A_WORD = "\"'“”‘’.\x1a"


def plain(text: str) -> str:
    """In small letters, without accents or invisible marks, and with θ written as th."""
    letters = unicodedata.normalize("NFKD", text).casefold().replace("θ", "th")
    return "".join(each for each in letters if unicodedata.category(each) not in ("Mn", "Cf"))


def split_words(text: str) -> list[str]:
    return [word for word in _BETWEEN_WORDS.split(plain(text)) if word]


def read_words(given: Given, also: str = "") -> list[str]:
    """Each different word. Anything but letters, and the characters in `also`, is an error."""
    words: list[str] = []
    for source, text in _texts(given):
        before = len(words)
        for number, line in enumerate(text.splitlines(), 1):
            where = f" on line {number} of {source}" if source else ""
            for entry in split_words(_BOLD.sub(r"\1", _NOT_CONTENT.sub("", plain(line)))):
                word = entry.strip(_ROUND_A_WORD)
                if not word.strip("*") and text != "*":  # a stray star must not ban every word
                    continue
                if not re.fullmatch(f"[a-z{also}]*", word):
                    raise Refusal(
                        f"{quoted(entry)}{where} is not a word made of the letters A to Z. "
                        f"Change or remove it. {_UNCHANGED}"
                    )
                if "**" in word:
                    raise Refusal(
                        f"{quoted(entry)}{where} has stars in place of letters. Spell the word "
                        f"out, or write one * to mean any letters at all. {_UNCHANGED}"
                    )
                words.append(word)
        if source and len(words) == before:
            raise Refusal(f"There are no words in {source}. Check that it was saved. {_UNCHANGED}")
    return list(dict.fromkeys(words))


def _texts(given: Given) -> Iterator[tuple[str, str]]:
    """Each piece of text, after the name of its file if it has one."""
    if isinstance(given, PathLike) or (isinstance(given, str) and _FILE_NAME.fullmatch(given)):
        path = Path(given).expanduser()
        with path.open("rb") as file:
            content = file.read(LARGEST_LIST + 1)
        yield path.name, _decoded(content)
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
    from cardlab.files.spreadsheets import text_of_file  # `import cardlab` is quicker without it

    if content.startswith((b"PK\x03", b"%PDF", b"{\\rtf", b"\xd0\xcf")):
        raise Refusal("This file is a document or a spreadsheet. Save it as plain text (.txt).")
    if len(content) > LARGEST_LIST:
        raise Refusal(f"A file of words can be up to {LARGEST_LIST // 10**6} MB.")
    return text_of_file(content)
