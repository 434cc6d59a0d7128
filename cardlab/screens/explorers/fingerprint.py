"""Knowing a question by what it does, however it is worded or written in Python.

Hand-ins and result codes hold a fingerprint, so no detail here may change.
"""

from hashlib import shake_128
from typing import Any, NamedTuple, cast

import numpy as np

from cardlab.odds import Quantity
from cardlab.odds.columns import Codes
from cardlab.odds.measures import Part, Source
from cardlab.odds.simulation import Simulation
from cardlab.screens.explorers.dealing import Kind
from cardlab.text.numbers import shown

_DEALS, _GAMES = 1000, 40


class Fingerprint(NamedTuple):
    kind: Kind
    number: int
    labels: tuple[str, ...]  # of the results that the fixed deals gave, as they first came up


def fingerprint(question: Quantity, given: Quantity | None, kind: Kind) -> Fingerprint:
    """A digest of the question's answers to a fixed run of deals."""
    deals = _FixedDeals(question, given, seed=0)
    _, answers, kept = deals._batch(_GAMES if deals.is_costly else _DEALS)
    places: dict[Any, int] = {}
    seen = [kind, *deals.shapes()]
    for deal, code in enumerate(answers.codes.tolist()):
        if kept is None or kept[deal]:
            value = answers.values[code]
            place = places.setdefault(value, len(places))
            seen.append(f"{deal}:{place if kind == 'category' else value}")
    digest = shake_128(" ".join(seen).encode()).digest(8)
    return Fingerprint(kind, int.from_bytes(digest, "big"), tuple(map(shown, places)))


class _FixedDeals(Simulation):
    """Shuffles from a hash, because numpy's generators may change between its releases."""

    _draws = 0  # by stages and waits

    def shapes(self) -> list[str]:
        return [
            f"{source.deck.size}/{sum(part.size for part in parts)}/{source.replace:d}"
            for source, parts in self._parts.items()
        ]

    def _next_name(self) -> bytes:
        outermost = cast(_FixedDeals, self._outermost)
        outermost._draws += 1
        return f"stage {outermost._draws}".encode()

    def places(self, below: int, size: int) -> Codes:
        noise = np.frombuffer(shake_128(self._next_name()).digest(8 * size), ">u8")
        return np.asarray(noise % np.uint64(below), np.int64)

    def _deal(self, source: Source, size: int) -> list[tuple[Part, Codes]]:
        parts, deck = self._parts[source], source.deck.size
        ends = np.cumsum([part.size for part in parts])
        cards = int(ends[-1])
        name = f"shuffle {list(self._parts).index(source)}"
        stream = shake_128(name.encode() if self is self._outermost else self._next_name())
        noise = np.frombuffer(stream.digest(4 * cards * size), ">u4").reshape(cards, size)
        rows = np.empty((cards, size), np.min_scalar_type(deck))
        for card in range(cards):
            rows[card] = noise[card] % (deck if source.replace else deck - card)
        # Each is a place among the cards then left, and becomes a place in the whole deck.
        for card in () if source.replace else range(cards - 2, -1, -1):
            rows[card + 1 :] += rows[card + 1 :] >= rows[card]
        return list(zip(parts, np.split(rows, ends[:-1]), strict=True))
