"""The words that the word games accept. NOTICE says where words.txt comes from."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from fnmatch import filter as matching
from functools import cache
from operator import methodcaller
from pathlib import Path

from cardlab.games._wordlist.reading import Given, plain, read_words

FILE = Path(__file__).with_name("words.txt")
VOWELS = "aeiou"
# A word's size says how rare it is: from 10 for everyday words up to this.
RAREST = 50
LAST_RESORT = 99  # the size of a word that is allowed, but that the computer avoids

_NO_VOWELS = str.maketrans("", "", VOWELS)
_line_without_vowels = methodcaller("translate", None, VOWELS.encode())


def consonants(text: str) -> str:
    return text.translate(_NO_VOWELS)


class WordList(Mapping[str, int]):
    """Every word that may be played, with its size. `add` and `ban` change it for this process.

    >>> "Aqua" in WORDS, WORDS["aqua"], WORDS["have"]
    (True, 50, 10)
    """

    def __init__(self) -> None:
        self._added: dict[str, list[str]] = {}  # by their consonants
        self._banned: set[str] = set()
        self.edition = 0  # goes up with each change, so that caches can tell

    def add(self, *words: Given) -> list[str]:
        """Accept more words, given as text, lists or text files. Returns those that were new."""
        new = [word for word in read_words(words) if word not in self]
        for word in new:
            self._banned.discard(word)
            self._added.setdefault(consonants(word), []).append(word)
        self.edition += 1
        return new

    def ban(self, *words: Given) -> list[str]:
        """Refuse some words, given as for `add`. A * is any letters. Returns those removed."""
        found = set()
        for word in read_words(words, also="*"):
            found.update(matching(self, word) if "*" in word else [word])
        gone = sorted(word for word in found if word in self)
        self._banned.update(gone)
        self.edition += 1
        return gone

    def reset(self) -> None:
        """Forget every word added or banned."""
        self._added.clear()
        self._banned.clear()
        self.edition += 1

    def with_consonants(self, wanted: str) -> dict[str, int]:
        """The words that have just these consonants, in this order. The commonest come first."""
        lines, start = _shipped(), wanted.encode("ascii", "replace")
        first = bisect_left(lines, start + b" ", key=_line_without_vowels)
        last = bisect_left(lines, start + b"!", first, key=_line_without_vowels)
        sizes = {word.decode(): int(size) for word, size in map(bytes.split, lines[first:last])}
        for word in self._added.get(wanted, ()):
            sizes.setdefault(word, RAREST)
        allowed = sorted(
            (word for word in sizes if word not in self._banned), key=sizes.__getitem__
        )
        return {word: sizes[word] for word in allowed}

    def __getitem__(self, word: str) -> int:
        word = plain(str(word))
        return self.with_consonants(consonants(word))[word]

    def __iter__(self) -> Iterator[str]:
        words = {line.split()[0].decode() for line in _shipped()}.union(*self._added.values())
        return iter(sorted(words - self._banned))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __repr__(self) -> str:
        return f"<A list of {len(self):,} words>"


@cache
def _shipped() -> list[bytes]:
    """Lines such as b"have 10". Without their vowels they are in order, so they need no index."""
    return FILE.read_bytes().splitlines()


WORDS = WordList()
