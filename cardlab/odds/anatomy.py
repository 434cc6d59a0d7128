"""Reading a question's shape, to choose how it is averaged, worded, drawn and explained."""

import operator
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from cardlab.odds.arithmetic import divide, same
from cardlab.odds.counting import Enumeration, by_shuffle, shuffle_of
from cardlab.odds.groups import Grouped
from cardlab.odds.measures import Measure, Part
from cardlab.odds.process import ProcessResult
from cardlab.odds.quantity import Constant, Operation, Quantity, walk
from cardlab.text.numbers import is_number

MOST_ACROSS = 12


class Go(NamedTuple):
    """What doing the whole experiment once is called."""

    verb: str
    one: str
    many: str

    def times(self, number: int) -> str:
        return f"{number:,} {self.one if number == 1 else self.many}"


DEAL, TRY, RUN = Go("Deal", "deal", "deals"), Go("Try", "try", "tries"), Go("Run", "run", "runs")
DRAW = Go("Draw", "draw", "draws")
_GOES = {
    "die": Go("Roll", "roll", "rolls"),
    "coin": Go("Toss", "toss", "tosses"),
    "spinner": Go("Spin", "spin", "spins"),
    "bag": DRAW,
}


def go_of(roots: Iterable[Quantity]) -> Go:
    steps = walk(roots)
    goes = {Go(*each._process.go) for each in steps if isinstance(each, ProcessResult)}
    goes = goes or {go_with(part) for part in parts_in(steps)}
    return goes.pop() if len(goes) == 1 else TRY


def go_with(part: Part) -> Go:
    return _GOES.get(part.die.shape, TRY) if part.die else DEAL


def piece_of(part: Part) -> str:
    """What one of a hand is called."""
    shape = part.die.shape if part.die else "card"
    return shape if shape in ("card", "die", "coin") else go_with(part).one


def parts_in(roots: Iterable[Quantity]) -> list[Part]:
    """The hands and rolls that a question looks at, in the order that they were made."""
    parts = {each._part for each in walk(roots) if isinstance(each, Measure)}
    return sorted(parts, key=lambda part: (part.source.number, part.place))


def shuffles_in(roots: Sequence[Quantity]) -> list[Grouped]:
    """Its shuffles and rolls, in the order that they were made."""
    measures = by_shuffle(walk(roots))
    return [Grouped(measures[each]) for each in dict.fromkeys(map(shuffle_of, parts_in(roots)))]


def has_stages(roots: Iterable[Quantity]) -> bool:
    return any(isinstance(each, ProcessResult) for each in walk(roots))


def is_weighted(part: Part) -> bool:
    """Whether it is given by its chances, and so has no equally likely outcomes to count."""
    return (die := part.die) is not None and (die.shape == "chance" or die.size > len(die.outcomes))


def has_chances(part: Part) -> bool:
    """Whether it was given by its chances, and not by how many there are of each."""
    return part.die is not None and is_weighted(part) and not part.die.is_counted


def equally_likely(roots: Sequence[Quantity]) -> bool:
    return not has_stages(roots) and not any(map(is_weighted, parts_in(roots)))


def unnamed(quantity: Quantity) -> Quantity:
    while isinstance(quantity, Operation) and quantity._function in (same, bool):
        quantity = quantity._inputs[0]
    return quantity


def subject_of(question: Quantity) -> Quantity | None:
    """The one thing that an event looks at, such as the total in `total >= 9`, by its own name."""
    found = question
    while isinstance(inner := unnamed(found), Operation) and found._kind == "event":
        subjects = {subject_of(each) for each in inner._inputs if sources_of(each)}
        if len(subjects) != 1 or (subject := subjects.pop()) is None:
            return None
        found = subject
    return found


def sources_of(*roots: Quantity) -> set[Hashable]:
    """The shuffles, rolls and waits behind them. Quantities that share none are independent."""
    steps = walk(roots)
    sources = {shuffle_of(each._part) for each in steps if isinstance(each, Measure)}
    return sources | {each._process for each in steps if isinstance(each, ProcessResult)}


def share_nothing(quantities: Iterable[Quantity]) -> bool:
    each = list(map(sources_of, quantities))
    return sum(map(len, each)) == len(set().union(*each))


def values_if(wanted: Sequence[Quantity], known: Mapping[Quantity, Any]) -> list[Any]:
    """What some quantities come to, once all that is random in them is known."""
    table = Enumeration(wanted, None, fixed=known)
    return [table.column(each)[0] for each in wanted]


def values_for(wanted: Sequence[Quantity], hands: Mapping[Part, Sequence[int]]) -> list[Any]:
    """The same, for hands that are given as places among their bags' entries."""
    measures = [each for each in walk(wanted) if isinstance(each, Measure)]
    known: dict[Quantity, Any] = {
        each: each._of([each._keys[place] for place in sorted(hands[each._part])])
        for each in measures
    }
    return values_if(wanted, known)


def terms_of(quantity: Quantity) -> dict[Quantity, Any]:
    """Each part that is not itself a sum, with the number that multiplies it. Their means add."""
    multiples: dict[Quantity, Any] = defaultdict(int, {quantity: 1})
    for each in reversed(walk([quantity])):  # so each has its whole multiple before it is split
        if each in multiples and (parts := _addends(each)):
            times = multiples.pop(each)
            for part, share in parts:
                multiples[part] += times * share
    return dict(reversed(multiples.items()))


def _addends(quantity: Quantity) -> list[tuple[Quantity, Any]]:
    if not isinstance(quantity, Operation) or quantity._caveat:
        return []
    how, a, b = quantity._function, quantity._inputs[0], quantity._inputs[-1]
    if how is same:
        return [(a, 1)]
    if how is operator.add or how is operator.sub:
        return [(a, 1), (b, 1 if how is operator.add else -1)]
    if how is operator.mul and _number(a) is not None:
        return [(b, _number(a))]
    if how is operator.mul and _number(b) is not None:
        return [(a, _number(b))]
    return [(a, 1 / Fraction(_number(b)))] if how is divide and _number(b) else []


def _number(quantity: Quantity) -> Any:
    value = quantity.value if isinstance(quantity, Constant) else None
    return value if is_number(value) and not isinstance(value, float) else None


class Pair(NamedTuple):
    """A grid's two sides: two single draws, or one hand of two that is given twice."""

    down: Part
    across: Part

    @property
    def names(self) -> tuple[str, str]:
        if self.down.name != self.across.name:
            return self.down.name, self.across.name
        noun = piece_of(self.down)
        return f"the first {noun}", f"the second {noun}"

    @property
    def sides(self) -> list[list[int]]:
        """For each row, and for each column, its place among the entries. A copy has its own."""
        copies = (part.source.deck.copies for part in (self.down, self.across))
        return [[n for n, times in enumerate(each) for _ in range(times)] for each in copies]

    def cells(self) -> Iterator[tuple[int, int]]:
        """Each row and column that can come up together. All are equally likely."""
        kept_out = self.down.source is self.across.source and not self.down.source.replace
        every = product(range(self.down.source.deck.size), range(self.across.source.deck.size))
        return ((row, column) for row, column in every if not (kept_out and row == column))

    def values(self, wanted: Sequence[Quantity], cell: tuple[int, int]) -> list[Any]:
        if self.down is self.across:
            return values_for(wanted, {self.down: cell})
        return values_for(wanted, {self.down: cell[:1], self.across: cell[1:]})


def pair_in(roots: Sequence[Quantity], *, copies: bool = False) -> Pair | None:
    """With `copies`, some may be alike, as counters are."""
    parts = parts_in(roots)
    if [part.size for part in parts] not in ([2], [1, 1]) or not equally_likely(roots):
        return None
    decks = [part.source.deck for part in parts]
    if any(d.size > MOST_ACROSS or (d.size > len(d.copies) and not copies) for d in decks):
        return None
    return Pair(parts[0], parts[-1])
