"""A question in words, and as Python."""

import json
import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from cardlab.cards import Card

ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth"]
_THING = re.compile(
    rf"\bthe (?:({'|'.join(ORDINALS)}) )?(die|dice|coins?|spinner|spins|draw|card)\b"
)
PHRASE = r"(?:(?! and | or )[\w'’ ])+"  # words alone, which make one statement
_LONGEST = 150  # characters. Longer words are cut short anyway.


class Text(NamedTuple):
    """A quantity in words, and as Python."""

    words: str
    code: str
    bare: bool = True  # safe to use inside another without brackets

    @property
    def bracketed(self) -> "Text":
        return self if self.bare else Text(f"({self.words})", f"({self.code})")


def function_name(function: object) -> str:
    name = str(getattr(function, "__name__", ""))
    return name if name.isidentifier() else "your_function"


def as_code(value: object) -> str:
    """A value as it would be typed in a question."""
    if isinstance(value, str | Card):
        return json.dumps(str(value), ensure_ascii=False)
    if isinstance(value, list):
        return f"[{', '.join(map(as_code, value))}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(as_code, value))}{',' if len(value) == 1 else ''})"
    return str(value) if isinstance(value, Fraction) else repr(value)


def told_apart(quantities: Sequence[Any]) -> list[str]:
    """Each one's words, fit to stand beside the others': "the first die", not "the die"."""
    words = [each._text.words for each in quantities]
    if sum(map(len, words)) > _LONGEST or len(list(filter(_THING.search, words))) < 2:
        return words
    own = [_mentioned(each) for each in quantities]
    everyone = list(dict.fromkeys(part for parts in own for part in parts))

    def renamed(text: str, parts: list[Any]) -> str:
        def name(found: re.Match[str]) -> str:
            place, alone = ORDINALS.index(found[1] or "first"), f"the {found[2]}"
            mine, together = ([p for p in each if p.name == alone] for each in (parts, everyone))
            if place >= len(mine) or not 1 < len(together) <= len(ORDINALS):
                return found[0]
            return f"the {ORDINALS[together.index(mine[place])]} {found[2]}"

        return _THING.sub(name, text)

    return list(map(renamed, words, own))


def _mentioned(quantity: Any) -> list[Any]:
    """The hands and rolls that its words speak of, in order."""
    if part := vars(quantity).get("_part"):
        return [part]
    if not _THING.search(quantity._text.words):
        return []
    return list(dict.fromkeys(part for each in quantity._inputs for part in _mentioned(each)))


def negated(words: str) -> str:
    """Such as "not rain", "not “Ben wins”" or "not (the die = 6)"."""
    if " " not in words:
        return f"not {words}"
    return f"not “{words}”" if re.fullmatch(PHRASE, words) else f"not ({words})"


def capital(words: object) -> str:
    return str(words)[:1].upper() + str(words)[1:]
