"""Measures that read a hand in order of value: its median and its longest run."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from cardlab.odds.columns import Codes, Column, coded, compacted, rows_of
from cardlab.odds.measures import Measure


class Ascending(Measure):
    """A measure that reads a hand from its lowest value up, whatever order the groups come in."""

    _first: Any  # what has been read before any card

    def _read(self, so_far: Any, key: Any, number: int) -> Any:
        raise NotImplementedError

    def _value(self, so_far: Any) -> Any:
        raise NotImplementedError

    @property
    def _start(self) -> Any:
        """What is read, how many keys that covers, and the keys that came before their turn."""
        return self._first, 0, frozenset()

    def _of(self, keys: Sequence[Any]) -> Any:
        return self._finish((self._first, 0, [(k, (n, True)) for k, n in Counter(keys).items()]))

    def _add(self, so_far: Any, key: Any, number: int, last: bool) -> Any:
        read, place, early = so_far[0], so_far[1], dict(so_far[2])
        early[key] = early.get(key, (0,))[0] + number, last
        keys = self._ranked.values
        while place < len(keys) and early.get(keys[place], (0, False))[1]:
            read = self._read(read, keys[place], early.pop(keys[place])[0])
            place += 1
        return read, place, frozenset(early.items())

    def _finish(self, so_far: Any) -> Any:
        read = so_far[0]
        for key, (number, _) in sorted(so_far[2]):
            read = self._read(read, key, number)
        return self._value(read)


class Median(Ascending):
    _first = (0, 0)  # how many cards, and the total of the two middle ones among them

    @property
    def _middles(self) -> tuple[int, int]:
        return (self._part.size - 1) // 2, self._part.size // 2

    def _read(self, so_far: Any, key: Any, number: int) -> Any:
        cards, total = so_far
        return cards + number, total + key * sum(0 <= n - cards < number for n in self._middles)

    def _value(self, so_far: Any) -> Any:
        return half if (half := Fraction(so_far[1], 2)).denominator > 1 else int(half)

    def _of_many(self, dealt: Codes) -> Column:
        ranks, keys = np.sort(self._ranked.codes.take(dealt), axis=0), self._ranked.values
        pairs, which = rows_of([ranks[place] for place in self._middles])
        medians = coded([self._value((0, keys[low] + keys[high])) for low, high in pairs])
        return Column(medians.codes.take(which), medians.values)


class LongestRun(Ascending):
    """The most consecutive whole numbers."""

    ace_follows: int | None = None  # the value that a 1 may also come after
    _first = (0, 0, None, False)  # the longest run, the last one, where that ends, and any ace

    def _read(self, so_far: Any, key: Any, number: int) -> Any:
        longest, run, end, ace = so_far
        if not number:
            return longest, 0, None, ace
        run = run + 1 if end == key - 1 else 1
        return max(longest, run), run, key, ace or (key == 1 and self.ace_follows is not None)

    def _value(self, so_far: Any) -> Any:
        longest, run, end, ace = so_far
        # A run all the way up from the ace has used it already.
        return max(longest, run + 1) if ace and end == self.ace_follows and run < end else longest

    def _range(self) -> tuple[Any, Any]:
        return min(1, self._part.size), min(self._part.size, len(self._ranked.values))

    @cached_property
    def _spaced(self) -> Codes:
        """Small numbers for the keys, which are consecutive where the keys are."""
        gaps = (min(2, high - low) for low, high in pairwise(self._ranked.values))
        return np.array(list(accumulate(gaps, initial=0)), np.int32)

    def _of_many(self, dealt: Codes) -> Column:
        if not len(dealt):
            return super()._of_many(dealt)
        ranks, keys = np.sort(self._ranked.codes.take(dealt), axis=0), self._ranked.values
        longest = run = np.ones(dealt.shape[1], np.int32)
        for gap in np.diff(self._spaced.take(ranks), axis=0):
            run = run * (gap < 2) + (gap > 0)
            longest = np.maximum(longest, run)
        if self.ace_follows is not None and self.ace_follows in keys and 1 in keys:
            ace, king = (ranks == keys.index(1)).any(0), ranks[-1] == keys.index(self.ace_follows)
            longest = np.maximum(longest, run + (ace & king & (run < self.ace_follows)))
        return Column(*compacted(longest))
