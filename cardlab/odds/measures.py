"""What can be measured in one hand. Each measure can be found in three ways:

from a whole hand (`_of`), a group of like cards at a time (`_add`), and for many hands at once
(`_of_many`). It sees only a *key* of each card, so cards with equal keys need not be told apart.
"""

import operator
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import pairwise
from math import lcm
from typing import Any

import numpy as np

from cardlab.cards import CUBE, STANDARD, Deck
from cardlab.odds.arithmetic import ORDERINGS, SIGNS
from cardlab.odds.bag import Bag
from cardlab.odds.columns import TRUTHS, WIDEST, Codes, Column, coded, compacted, rows_of, true_of
from cardlab.odds.dice import Die
from cardlab.odds.quantity import Constant, Quantity, next_number
from cardlab.odds.values import Kind, as_value
from cardlab.odds.wording import Text
from cardlab.text.numbers import in_order, shown
from cardlab.text.refusal import Refusal
from cardlab.text.wording import listed, unknown


@dataclass(frozen=True, eq=False)
class Source:
    """One shuffle of a deck, from which some hands are dealt."""

    deck: Bag
    sizes: tuple[int, ...]
    names: tuple[str, ...]  # of each hand, in words
    replace: bool
    number: int = field(default_factory=next_number)  # to list shuffles as they were made


class Part:
    """One hand of a shuffle."""

    def __init__(self, source: Source, place: int) -> None:
        self.source, self.place = source, place
        self.size, self.name = source.sizes[place], source.names[place]
        self.die = source.deck if isinstance(source.deck, Die) else None

    @property
    def entries(self) -> Deck:
        return self.source.deck.entries

    @property
    def values(self) -> Sequence[Any]:
        """Each entry: a card, or a die's plain outcome."""
        return self.die.outcomes if self.die else self.entries


class Measure(Quantity):
    _start: Any = None
    _is_a_test = False  # a key says only whether a card passes
    _counted: tuple[dict[tuple[Any, ...], int], int] | None = None  # by itself, and at what cost

    def __init__(
        self, part: Part, keys: Sequence[Any], subject: str, text: Text, kind: Kind
    ) -> None:
        super().__init__(text, kind)
        self._part = part
        self._keys = keys  # one for each entry of the bag
        self._subject = subject  # the attribute that the keys are

    def _has_decimals(self) -> bool:
        return Fraction in map(type, self._keys)

    def _of(self, keys: Sequence[Any]) -> Any:
        raise NotImplementedError

    def _add(self, so_far: Any, key: Any, number: int, last: bool) -> Any:
        """Take in some cards with one key. `last` says that no more with that key will come."""
        raise NotImplementedError

    def _finish(self, so_far: Any) -> Any:
        return so_far

    def _only_last_matters(self, keys: list[Any]) -> bool:
        """Whether, with cards coming in this order, the last one's key is the value."""
        return False

    def _of_many(self, dealt: Codes) -> Column:
        """`dealt` holds entries of the bag: a row for each card, and a column for each hand."""
        hands, which = rows_of(np.sort(dealt, axis=0))
        values = coded([self._of([self._keys[place] for place in hand]) for hand in hands])
        return Column(values.codes.take(which), values.values)

    def _effort(self) -> int:
        """The steps for each deal in `_of_many`, if they are far more than the cards."""
        return 0

    def _range(self) -> tuple[Any, Any] | None:
        """The least and the most that it could be, if that is known."""
        return (min(self._keys), max(self._keys)) if self._kind == "number" else None

    def _label(self, key: Any) -> str:
        """What the cards with this key have in common."""
        if self._is_a_test:
            return self._subject if key else f"not {self._subject}"
        return f"{self._subject} {shown(key)}".strip()

    def _fails(self, key: Any) -> bool:
        return self._is_a_test and not key

    @cached_property
    def _ranked(self) -> Column:
        """Each card's key, coded in ascending order."""
        return coded(self._keys, in_order(set(self._keys)))


class Sum(Measure):
    _start = 0

    def _of(self, keys: Sequence[Any]) -> Any:
        return sum(keys)

    def _add(self, so_far: Any, key: Any, number: int, last: bool) -> Any:
        return so_far + key * number

    def _mean_key(self) -> Fraction:
        """What one card adds on average, as it is as likely to be any of them."""
        deck = self._part.source.deck
        return Fraction(sum(map(operator.mul, self._keys, deck.copies)), deck.size)

    def _range(self) -> tuple[Any, Any]:
        size, source = self._part.size, self._part.source
        if source.replace:
            return size * min(self._keys), size * max(self._keys)
        ascending = sorted(zip(self._keys, source.deck.copies, strict=True))
        return _total_of_first(size, ascending), _total_of_first(size, ascending[::-1])

    @cached_property
    def _steps(self) -> tuple[Any, int, Codes | None]:
        """The keys as whole steps above the least, so that small integers can add them."""
        least, scale = min(self._keys), lcm(*(Fraction(key).denominator for key in set(self._keys)))
        steps = [int((key - least) * scale) for key in self._keys]
        most = max(steps) * max(1, self._part.size)
        return least, scale, np.array(steps, np.min_scalar_type(most)) if most < WIDEST else None

    def _of_many(self, dealt: Codes) -> Column:
        least, scale, steps = self._steps
        if steps is None:
            return super()._of_many(dealt)
        total = np.zeros(dealt.shape[1], steps.dtype)
        for row in dealt:
            total += steps.take(row)
        codes, totals = compacted(total)
        base = least * len(dealt)
        return Column(codes, [base + (n if scale == 1 else Fraction(n, scale)) for n in totals])


def _total_of_first(cards: int, entries: list[tuple[Any, int]]) -> Any:
    total = 0
    for key, copies in entries:
        total += key * min(cards, copies)
        cards -= min(cards, copies)
    return total


class Count(Sum):
    _is_a_test = True
    noun = ""  # the everyday word for one of the cards counted, if there is one


class Value(Measure):
    """An attribute of a single card."""

    def _of(self, keys: Sequence[Any]) -> Any:
        return keys[0]

    def _add(self, so_far: Any, key: Any, number: int, last: bool) -> Any:
        return key if number else so_far

    def _of_many(self, dealt: Codes) -> Column:
        codes, values = self._ranked
        if self._kind == "event":
            return Column(true_of(list(self._keys), dealt[0]).view(np.uint8), TRUTHS)
        ascending = len(codes) < 256 and codes.tolist() == list(range(len(codes)))
        return Column(dealt[0] if ascending else codes.take(dealt[0]), values)

    def _comparable(self, value: Any, how: Callable[[Any, Any], Any]) -> Any:
        if how in ORDERINGS:
            check_ordered(self._subject, self._keys)
        elif not isinstance(value, Quantity):
            check_value(self._subject, value, self._keys)
        return as_value(value)


class OfCard(Value):
    """An attribute of a card dealt by itself."""

    def _compare(self, how: Callable[[Any, Any], Any], other: Any) -> Quantity:
        event = super()._compare(how, other)
        if not isinstance(fixed := event._inputs[1], Constant):
            return event
        # Now the cards fall into two groups, however many values they have.
        sign = "" if how is operator.eq else f"{SIGNS[how][0]} "
        subject = f"{self._subject or 'name'} {sign}{fixed}"
        keys = [how(key, fixed.value) for key in self._keys]
        passes = Passes(self._part, keys, subject, event._text, "event")
        passes._nameless = self._nameless
        return passes


class Passes(Value):
    """Whether a single card passes a test."""

    _is_a_test = True


class Highest(Value):
    _choose: Any = staticmethod(max)

    def _of(self, keys: Sequence[Any]) -> Any:
        return self._choose(keys)

    def _add(self, so_far: Any, key: Any, number: int, last: bool) -> Any:
        if number == 0:
            return so_far
        return key if so_far is None else self._choose(so_far, key)

    def _only_last_matters(self, keys: list[Any]) -> bool:
        return all(self._choose(a, b) == b for a, b in pairwise(keys))

    def _of_many(self, dealt: Codes) -> Column:
        ranks = self._ranked.codes.take(dealt)
        return Column(ranks.max(0) if self._choose is max else ranks.min(0), self._ranked.values)


class Lowest(Highest):
    _choose = staticmethod(min)


class Sharing(Measure):
    """A measure of the pattern: the sizes of the groups of like cards, largest first."""

    _start: Any = ((), ())  # the sizes that are settled, and a (key, size) for each that may grow
    # Forgetting what makes no difference lets more hands be counted as one.
    _sizes_matter = True
    _groups_that_matter: int | None = None  # of the largest

    def _of_pattern(self, pattern: tuple[int, ...]) -> Any:
        return pattern

    def _of_patterns(self, sizes: Codes) -> Column:
        """`sizes` has a column for each hand, with the size of every group once, among zeros."""
        raise NotImplementedError

    def _of(self, keys: Sequence[Any]) -> Any:
        return self._finish(((), Counter(keys).items()))

    def _add(self, so_far: Any, key: Any, number: int, last: bool) -> Any:
        settled, growing = so_far
        if growing:
            sizes = dict(growing)
            number += sizes.pop(key, 0)
            growing = frozenset(sizes.items()) or ()
        if number == 0:
            return so_far
        size = number if self._sizes_matter else 1
        if last:
            return _with_size(settled, size)[: self._groups_that_matter], growing
        return settled, frozenset([*growing, (key, size)])

    def _finish(self, so_far: Any) -> Any:
        settled, growing = so_far
        sizes = [*settled, *(size for _, size in growing)]
        return self._of_pattern(tuple(sorted(sizes, reverse=True)))

    def _of_many(self, dealt: Codes) -> Column:
        if not len(dealt):
            return super()._of_many(dealt)
        keys = self._ranked.codes.take(dealt)
        kinds, small = len(self._ranked.values), np.min_scalar_type(len(keys))
        if kinds <= len(keys):
            sizes = [(keys == key).sum(0, dtype=small) for key in range(kinds)]
        else:
            sizes = [
                (keys[place:] == key).sum(0, dtype=small) * (keys[:place] != key).all(0)
                for place, key in enumerate(keys)
            ]
        return self._of_patterns(np.array(sizes))

    def _effort(self) -> int:
        cards = self._part.size
        return cards * min(cards, len(self._ranked.values)) // 32  # many are compared at once


class Pattern(Sharing):
    """The whole pattern."""

    def _of_patterns(self, sizes: Codes) -> Column:
        largest_first = range(int(sizes.max()), 0, -1)
        rows, which = rows_of([(sizes == n).sum(0, dtype=sizes.dtype) for n in largest_first])
        return Column(which, [tuple(np.repeat(largest_first, row).tolist()) for row in rows])

    def _comparable(self, value: Any, how: Callable[[Any, Any], Any]) -> Any:
        value = as_value(value)
        if isinstance(value, int):
            raise TypeError(f"A pattern is a tuple of group sizes: write ({value},) or (2, 2).")
        if isinstance(value, tuple) and value != (right := tuple(sorted(value, reverse=True))):
            raise Refusal(f"A pattern lists its largest group first: write {right}.")
        if isinstance(value, tuple) and how not in ORDERINGS and sum(value) != self._part.size:
            raise Refusal(
                f"A pattern includes the single cards, so it adds up to {self._part.size} here. "
                "One pair in four cards is (2, 1, 1)."
            )
        return value


class Distinct(Sharing):
    """How many groups of like cards there are."""

    _sizes_matter = False

    def _of_pattern(self, pattern: tuple[int, ...]) -> Any:
        return len(pattern)

    def _of_patterns(self, sizes: Codes) -> Column:
        return Column(*compacted((sizes > 0).sum(0, dtype=sizes.dtype)))

    def _range(self) -> tuple[Any, Any]:
        return min(1, self._part.size), min(self._part.size, len(set(self._keys)))


class Most(Sharing):
    """The size of the largest group of like cards."""

    _groups_that_matter = 1

    def _of_pattern(self, pattern: tuple[int, ...]) -> Any:
        return max(pattern, default=0)

    def _of_patterns(self, sizes: Codes) -> Column:
        return Column(*compacted(sizes.max(0)))

    def _range(self) -> tuple[Any, Any]:
        return min(1, self._part.size), self._part.size


@lru_cache(maxsize=4096)
def _with_size(sizes: tuple[int, ...], size: int) -> tuple[int, ...]:
    return tuple(sorted((*sizes, size), reverse=True))


def check_value(attribute: str, value: Any, keys: Sequence[Hashable]) -> None:
    """Refuse a value that is surely misspelt, because it would silently match nothing."""
    if not isinstance(value, str) or value in keys:
        return
    whole = next((deck for deck in (CUBE, STANDARD) if _comes_from(deck, attribute, keys)), ())
    if not any(getattr(card, attribute) == value for card in whole):
        if not any(isinstance(key, str) for key in keys):
            values = listed(map(shown, in_order(set(keys))[:13]))
            more = ", among others" if len(set(keys)) > 13 else ""
            ace = " An Ace is 1, a Jack 11, a Queen 12 and a King 13." if whole is STANDARD else ""
            raise TypeError(
                f"{attribute} is not text here, so leave out the quotes. "
                f"Its values are {values}{more}.{ace}"
            )
        raise Refusal(unknown(f"{attribute} in this deck", value, keys))


def check_ordered(attribute: str, keys: Sequence[Hashable]) -> None:
    if attribute in ("face", "suit") and _comes_from(CUBE, attribute, keys):
        order = "kingdom" if attribute == "face" else "suit"
        raise Refusal(
            f"A {attribute} has no size, and would only be compared by its spelling. "
            f'Write a.beats(b, "{order}").'
        )


def _comes_from(deck: Deck, attribute: str, keys: Sequence[Hashable]) -> bool:
    return {getattr(card, attribute, None) for card in deck}.issuperset(keys)
