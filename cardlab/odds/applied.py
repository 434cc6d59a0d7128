"""Someone's own function of a whole hand.

A hand has no order, so the function is called once for all its orders. One that minds the order
would give a wrong answer, and is found out by being given the same cards in other orders.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import islice, product
from random import Random
from typing import Any

import numpy as np

from cardlab.odds.columns import Codes, Column
from cardlab.odds.functions import Function, alike
from cardlab.odds.measures import Measure, Part
from cardlab.odds.wording import Text
from cardlab.text.numbers import shown
from cardlab.text.refusal import Refusal

_DEALS = 1_300  # to try before the first answer: every deal of four dice, or of ten coins
_DEALS_IF_RARE = 8_000  # while they all give one answer
_ALL_IF_RARE = 50_000  # or all of them, if there are no more than this: six dice
_SHARE_INSIDE = 16  # a step makes many such functions, so each has fewer deals
_CARDS_A_DEAL = 10  # larger hands have fewer deals too
_MOST_RESULTS = 30  # the first hand to give each of these is shuffled
_SHUFFLES = 8
_WATCHED = 20  # hands
_ROUNDING = 1e-12  # floats that are added in another order differ by less


class Applied(Measure):
    """Any Python function of the cards. Its keys are the cards themselves."""

    def __init__(self, part: Part, function: Callable[[Any], Any], text: Text) -> None:
        super().__init__(part, part.source.deck.outcomes, "", text, "unknown")
        self._user = Function(function, any(isinstance(key, Fraction) for key in self._keys))
        self._results: set[Any] = set()
        self._searching = self._user.checked
        self._plain = self._user.is_quick and tuple not in map(type, self._keys)

    def _answer(self, hand: tuple[Any, ...]) -> Any:
        return self._user.unwatched(hand) if self._plain else self._user.answer((hand,))

    def _of(self, keys: Sequence[Any]) -> Any:
        result = self._answer(hand := tuple(keys))
        if self._searching and result not in self._results:
            if not self._results:
                self._search()
            shuffler = Random(0)
            for _ in range(_SHUFFLES):
                self._check_order(hand, result, tuple(shuffler.sample(hand, len(hand))))
            self._results.add(result)
            self._searching = len(self._results) < _MOST_RESULTS
        return result

    def _search(self) -> None:
        """Looks for a deal that gives another answer than its cards do in the deck's order."""
        share = max(1, self._part.size // _CARDS_A_DEAL) * (
            _SHARE_INSIDE if self._user.inside else 1
        )
        known: dict[tuple[int, ...], tuple[tuple[Any, ...], Any]] = {}
        results: set[Any] = set()
        for number, deal in enumerate(self._deals(share)):
            if number >= _DEALS // share and len(results) > 1:
                break
            if (places := tuple(sorted(deal))) not in known:
                hand = tuple([self._keys[place] for place in places])
                with suppress(ArithmeticError, LookupError):  # only if that hand is really dealt
                    known[places] = hand, self._answer(hand)
                    results.add(known[places][1])
                if places not in known:
                    continue
                if len(known) <= _WATCHED:
                    self._user.check_again((hand,), known[places][1])
                if number < _DEALS:
                    self._user.check_cards((hand,))
                    self._check_order(*known[places], hand[::-1])
            self._check_order(*known[places], tuple([self._keys[place] for place in deal]))

    def _deals(self, share: int) -> Iterator[Sequence[int]]:
        """Deals in order, as places in the bag: a sample, or every one, or both."""
        size, source, shuffler = self._part.size, self._part.source, Random(0)
        copies = Counter[int]()
        for place, number in zip(self._first_copy.tolist(), source.deck.copies, strict=True):
            copies[place] = size if source.replace else min(size, copies[place] + number)
        few, most = _DEALS // share, _ALL_IF_RARE // share
        every = len(copies) ** min(size, 64)
        pool = list(copies if source.replace else copies.elements())
        for _ in range(0 if every <= few else few if every <= most else _DEALS_IF_RARE // share):
            yield shuffler.choices(pool, k=size) if source.replace else shuffler.sample(pool, size)
        for deal in islice(product(copies, repeat=size), every) if every <= most else ():
            if (
                source.replace
                or len(set(deal)) == size
                or all(deal.count(n) <= copies[n] for n in deal)
            ):
                yield deal

    def _check_order(self, hand: tuple[Any, ...], result: Any, shuffled: tuple[Any, ...]) -> None:
        if shuffled == hand or alike(result, self._answer(shuffled), _ROUNDING):
            return
        for _ in range(_SHUFFLES):  # it may not be the order that it depends on
            self._user.check_again((hand,), result)
        first, second = (", ".join(map(shown, cards[:12])) for cards in (hand, shuffled))
        raise Refusal(
            f"A hand has no order, but your function gives one answer for {first} and another for "
            f"{second}. For the order that they come in, write cl.combine(lambda *cards: ..., "
            f"*cl.random_cards(deck, {len(hand)})). For lowest first, use sorted(...) in it."
        )

    def _of_many(self, dealt: Codes) -> Column:
        # Copies of a card go beside the first, as they do when hands are listed.
        return super()._of_many(self._first_copy.take(dealt))

    @cached_property
    def _first_copy(self) -> Codes:
        first: dict[Any, int] = {}
        return np.array([first.setdefault(key, place) for place, key in enumerate(self._keys)])
