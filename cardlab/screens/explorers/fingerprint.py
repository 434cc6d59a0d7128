"""Knowing a question by what it does, however it is worded or written in Python.

Hand-ins and result codes hold a fingerprint, so no detail here may change.
"""

from hashlib import shake_128
from typing import Any, NamedTuple, cast

import numpy as np

from cardlab.odds import Quantity
from cardlab.odds.columns import Codes
from cardlab.odds.measures import Source
from cardlab.odds.simulation import Simulation, card_by_card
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
            f"{source.deck.size}/{self._cards(source)}/{source.replace:d}" for source in self._parts
        ]

    def _next_name(self) -> bytes:
        outermost = cast(_FixedDeals, self._outermost)
        outermost._draws += 1
        return f"stage {outermost._draws}".encode()

    def places(self, below: int, size: int) -> Codes:
        noise = np.frombuffer(shake_128(self._next_name()).digest(8 * size), ">u8")
        return np.asarray(noise % np.uint64(below), np.int64)

    def _shuffle(self, source: Source, size: int) -> Codes:
        deck, cards = source.deck.size, self._cards(source)
        name = f"shuffle {list(self._parts).index(source)}"
        stream = shake_128(name.encode() if self is self._outermost else self._next_name())
        noise = iter(np.frombuffer(stream.digest(4 * cards * size), ">u4").reshape(cards, size))
        return card_by_card(lambda below: next(noise) % below, deck, cards, size, source.replace)
