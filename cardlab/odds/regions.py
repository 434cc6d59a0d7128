"""The regions of two or three events, and reading words such as "tea and not milk" as regions."""

import re
from collections.abc import Callable, Sequence
from itertools import compress, product, takewhile
from typing import NoReturn, TypeAlias

from cardlab.text.refusal import Refusal
from cardlab.text.wording import quoted

Region: TypeAlias = tuple[bool, ...]  # whether each event happens

_LONGEST = 200  # characters
_SIGNS = {"∩": "and", "&": "and", "but": "and", "∪": "or", "|": "given", "given that": "given"}
_SIGNS |= {"~": "not", "¬": "not"} | dict.fromkeys("'’′ᶜ", "′")
_JOINS = re.compile(
    r"([()∩∪&|~¬,′ᶜ]|['’](?!\w)|(?<![\w-])(?:given that|given|not|and|but|or|neither|nor|only)"
    r"(?![\w-]))",
    re.IGNORECASE,
)
_HOW_MANY: dict[str, Callable[[Region], bool]] = {
    **dict.fromkeys(("both", "all", "all three"), all),
    **dict.fromkeys(("either", "at least one"), any),
    "none": lambda region: not any(region),
    "exactly one": lambda region: sum(region) == 1,
    "exactly two": lambda region: sum(region) == 2,
    "at least two": lambda region: sum(region) >= 2,
}
_KEYWORDS = {*"(),′", "given", "not", "and", "or", "neither", "nor", "only", *_HOW_MANY}


def regions_of(sets: int) -> list[Region]:
    """In the order that they are read in a Venn diagram: across, and then down."""
    order = "10 11 01 00" if sets == 2 else "100 110 010 101 111 011 001 000"
    return [tuple(digit == "1" for digit in each) for each in order.split()]


def region_name(names: Sequence[str], region: Region) -> str:
    """Such as "tea only", "tea and milk only" or "all three". Each can be read as a fact."""
    inside = " and ".join(compress(names, region))
    if all(region):
        return inside if len(names) == 2 else "all three"
    return f"{inside} only" if inside else "neither" if len(names) == 2 else "none"


def names_in(text: str) -> list[str]:
    return [word for word in _words(text) if word not in _KEYWORDS]


def _words(text: str) -> list[str]:
    """Names as they are written, and the words that join them in one spelling."""
    if not isinstance(text, str) or len(text) > _LONGEST:
        raise Refusal(f'A fact is up to {_LONGEST} letters in quotes, such as "A and not B".')
    text = re.sub(r"^(?:Pr?|n) ?(?=\()", "", " ".join(text.split()), flags=re.IGNORECASE)
    words: list[str] = []
    for piece in filter(None, map(str.strip, _JOINS.split(text))):
        word = _SIGNS.get(piece.lower(), piece.lower())
        words.append(word if word in _KEYWORDS else re.sub("(?i)^(both|either) ", "", piece))
    for place in reversed(range(len(words))):
        if words[place] == ",":  # as in "A, B or C", where it stands for the next join
            rest = takewhile(lambda word: word not in (")", "given"), words[place + 1 :])
            joins = [word for word in rest if word in ("and", "or", "nor")]
            spare = words[place + 1 : place + 2] in (["and"], ["or"], ["nor"], ["given"])
            words[place : place + 1] = [] if spare else joins[:1] or ["and"]
    return words


class Phrase:
    """Some words about events with these names: the `regions` meant, and any that are `given`.

    "not" binds tightest, then "and", then "only", and then "or".
    """

    def __init__(self, text: str, names: Sequence[str]) -> None:
        self._text, self._left = text, _words(text)
        self._names = [name.casefold() for name in names]
        self._all = set(product((True, False), repeat=len(names)))
        self._named: list[int] = []
        self.regions = self._either()
        self.given = self._either() if self._took("given") else None
        if self._left:
            self._refuse()

    def _refuse(self) -> NoReturn:
        raise Refusal(
            f"{quoted(self._text)} cannot be read. Join names with not, and, or and given, as in "
            '"A and not B" or "A given (B or C)". A name cannot have one of those words in it.'
        )

    def _took(self, word: str) -> bool:
        return self._left[:1] == [word] and bool(self._left.pop(0))

    def _either(self) -> set[Region]:
        found = self._each()
        return found | self._either() if self._took("or") else found

    def _each(self) -> set[Region]:
        start, only, found = len(self._named), self._took("only"), self._one()
        while self._took("and"):
            found = found & self._one()
        if self._took("only") or only:
            others = set(range(len(self._names))) - set(self._named[start:])
            found = {region for region in found if not any(region[n] for n in others)}
            if not any(map(any, found)):  # "not A only" could mean two things
                self._refuse()
        return found

    def _one(self) -> set[Region]:
        word = self._left.pop(0) if self._left else self._refuse()
        if word == "not":
            return self._all - self._one()
        if word == "neither" and self._left[:1] in ([], [")"], ["or"], ["given"]):
            word = "none"
        if word == "neither":
            found = self._all - self._one()
            while self._took("nor") or self._took("or"):
                found -= self._one()
        elif word == "(":
            found = self._either()
            if self._left[:1] == ["given"] and self._left[-1] == ")":  # as in P(A | B)
                self._left.pop()
            elif not self._took(")"):
                self._refuse()
        elif word in _HOW_MANY and (word != "both" or len(self._names) == 2):
            found = set(filter(_HOW_MANY[word], self._all))
        elif word.casefold() in self._names:
            self._named.append(place := self._names.index(word.casefold()))
            found = {region for region in self._all if region[place]}
        else:
            self._refuse()
        while self._took("′"):
            found = self._all - found
        return found
