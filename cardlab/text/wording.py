"""Small pieces of English that messages are built from, and people's names as they are typed."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

_MOST_LISTED = 16
_LONGEST_QUOTE = 40
# Unicode counts these as letters and symbols, but they are drawn as nothing.
_BLANKS = re.compile("[\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159]")


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """Join items as in a sentence: "a, b and c"."""
    texts = [str(item) for item in items]
    if len(texts) < 2:
        return "".join(texts)
    return f"{', '.join(texts[:-1])} {joiner} {texts[-1]}"


@lru_cache(256)
def plural_of(noun: str) -> str:
    """Such as "cards", "sixes" or "cherries". A word such as "heads" is taken to be plural."""
    if re.search(r"(ss|us|.[xz]|[cs]h|\b[a-z]{2}s)$", noun):
        return f"{noun}es"
    if re.search(r".[^aeiou\W]y$", noun):
        return f"{noun[:-1]}ies"
    return noun if noun.endswith("s") else f"{noun}s"


def counted(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun: "1 card", "2 cards"."""
    return f"{number} {noun if abs(number) == 1 else plural or plural_of(noun)}"


def quoted(given: object) -> str:
    """What someone typed, short enough to repeat in a message."""
    text = str(given)
    return f'"{text[:_LONGEST_QUOTE]}…"' if len(text) > _LONGEST_QUOTE else f'"{text}"'


def nearest(given: object, choices: Iterable[object]) -> str | None:
    """The choice that was most likely meant, if any is close."""
    by_spelling = {str(choice).casefold(): str(choice) for choice in choices}
    typed = str(given).strip().casefold()[:_LONGEST_QUOTE]
    close = get_close_matches(typed, by_spelling, n=1, cutoff=0.5)
    close = close or [spelling for spelling in by_spelling if typed and typed in spelling]
    return by_spelling[close[0]] if close else None


def unknown(kind: str, given: object, choices: Iterable[object]) -> str:
    """Say that there is no such thing, and what to write instead."""
    names = list(dict.fromkeys(str(choice) for choice in choices))
    message = f"There is no {kind} called {quoted(given)}."
    if guess := nearest(given, names):
        message += f' Did you mean "{guess}"?'
    if len(names) > _MOST_LISTED:
        return f"{message} They are written like {listed(names[:: len(names) // 3][:3], 'or')}."
    return f"{message} Choose from {listed(names, 'or')}." if names else message


def visible(typed: str) -> str:
    """The name without what cannot be seen, or "" if that leaves nothing."""
    # Control characters could hide a name, or turn the text around it backwards.
    kept = (c for c in typed if c.isspace() or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    name = " ".join(unicodedata.normalize("NFC", _BLANKS.sub(" ", "".join(kept))).split())
    return name if any(unicodedata.category(c)[0] in "LNPS" for c in name) else ""


def well_formed(typed: str) -> str:
    """With "?" for half of an emoji, which a limit on length can leave and UTF-8 cannot hold."""
    return typed.encode(errors="replace").decode()
