"""Calling someone's own function. Every value goes to it, and every result returns, through here.

A count calls a function once for each different input, and so does a simulation. Both are right
only if it is given values that behave as written, and depends on nothing else.
"""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import repeat
from typing import Any

from cardlab.cards import Card
from cardlab.odds._calls import Call, Reach, current_call, is_ours, reach_of, watched
from cardlab.odds._decimals import ExactDecimal, ExactRatio
from cardlab.odds.values import SIMPLE, as_value, for_function, holds_quantities
from cardlab.odds.wording import as_code
from cardlab.text.refusal import Refusal

_ALL_REPEATED = 200  # calls of a function that can reach something that changes
_MOST_SPIED = 200  # different cards
_CHECKED_INSIDE = 8  # functions that a step makes from the same code
_NOT_A_FUNCTION = (
    "Your function {}. It is called once for each outcome, not for each deal, so it must give the "
    "same answer for the same input. Leave chance to cardlab: in place of random.randint(1, n), "
    "write d.then(lambda n: cl.roll(cl.die(n))), and use cl.chance(0.3) or cl.roll([...]) likewise."
)


class Function:
    """A function from values to a value. With `decimals`, whole numbers mix exactly with floats."""

    _may_roll = False
    _if_random = (
        "Your function gave something random, where it must give a plain value. For a next stage, "
        "use then: d.then(lambda n: cl.roll(cl.DIE)). To use another quantity's value, write "
        "cl.combine(lambda a, b: ..., x, y)."
    )

    def __init__(self, function: Callable[..., Any], decimals: bool = False) -> None:
        self._function, self._decimals = function, decimals
        self._calls = 0
        self._first: tuple[tuple[Any, ...], Any] | None = None
        self._cards: set[int] = set()  # by id, those that it has been given
        outer = current_call.get()
        self._met = {} if outer is None else outer.met
        # A step makes the same function again for every state, and only some need checking.
        self.checked, self.inside, self._reach = False, outer is not None, Reach()
        if self._met is not None:
            code = getattr(function, "__code__", type(function))
            times, self._reach = self._met.get(code, (0, None))
            self.checked = times < _CHECKED_INSIDE or times.bit_count() == 1
            if self.checked:
                self._reach = reach_of(function)
            self._met[code] = times + 1, self._reach
        self.is_quick = not (decimals or self._may_roll or self._reach.may_draw)
        self._next_check = 1 if self.checked else sys.maxsize

    def begin(self) -> None:
        """Before a run of calls. Since the last, someone may have changed what it reads."""
        if self._next_check:
            self._first = None

    def __call__(self, *values: Any) -> Any:
        self._calls += 1
        due = self._calls >= self._next_check
        familiar = all(type(each) in SIMPLE or id(each) in self._cards for each in values)
        if self.is_quick and familiar and not due:
            return self.unwatched(*values)
        result = self.answer(values)
        if due:
            self._check(values, result)
        self.check_cards(values)
        return result

    def unwatched(self, *values: Any) -> Any:
        """Its answer for values with no decimals in them, once it has been checked."""
        result = self._function(*values)
        return result if type(result) in SIMPLE else self._returned(result)

    def answer(self, values: tuple[Any, ...], *, again: bool = False) -> Any:
        """One call. `again` says that it is only to compare with another."""
        call = Call(None if again else self._met, self._may_roll)
        try:
            result = self._run(call, values, ExactDecimal)
        except LookupError as error:
            if not call.hashed_a_decimal:
                raise
            result = error
        if call.hashed_a_decimal:  # its sets and dictionaries may hold Fractions, and not floats
            other = Call(call.met, self._may_roll)
            with suppress(LookupError):
                second = self._run(other, values, ExactRatio)
                if other.matches > call.matches:
                    call, result = other, second
            if isinstance(result, LookupError):
                raise result
        if call.hashed and not again:
            self._check_sets(call, values, result)
        return result

    def _run(self, call: Call, values: tuple[Any, ...], decimal: type[ExactDecimal]) -> Any:
        given = [for_function(value, decimal, self._decimals) for value in values]
        token = current_call.set(call)
        try:
            if not self._reach.may_draw:
                return self._returned(self._function(*given))
            result, drew = watched(partial(self._function, *given), self._reach)
            if drew:
                raise Refusal(_NOT_A_FUNCTION.format("draws random numbers of its own"))
            return self._returned(result)
        finally:
            current_call.reset(token)

    def _returned(self, result: Any) -> Any:
        if holds_quantities(result):
            raise TypeError(self._if_random)
        return as_value(result)

    def _check_sets(self, call: Call, values: tuple[Any, ...], result: Any) -> None:
        """Only a step may hash a quantity."""

    def _check(self, values: tuple[Any, ...], result: Any) -> None:
        """Asks again. After a refusal the next check is still due, so that it is refused again."""
        first = self._first or (values, result)
        closely = self._reach.may_change and self._calls < _ALL_REPEATED
        for each in [first, (values, result)] if closely else [first]:
            self.check_again(*each)
        self._first = first
        self._next_check = self._calls + 1 if closely else 4 * self._calls

    def check_again(self, values: tuple[Any, ...], result: Any) -> None:
        if not self.agree(result, self.answer(values, again=True)):
            self._next_check = 0
            raise Refusal(_NOT_A_FUNCTION.format("gave two different answers for the same input"))

    def agree(self, a: Any, b: Any) -> bool:
        return alike(a, b)

    def check_cards(self, values: tuple[Any, ...]) -> None:
        """Refuses `card == "AS"`, which Python would quietly call false."""
        if self._cards.issuperset(cards := [*_cards_in(values)]):
            return
        slips: list[str] = []
        if self.checked and len(self._cards) < _MOST_SPIED:
            with suppress(Exception):  # it may need real cards, and has just had them
                self._run(Call(None, self._may_roll), _with_spies(values, slips), ExactDecimal)
        if slips:
            raise TypeError(
                "Your function compares a whole card with text or a number, which it never equals. "
                f"Say which part of the card you mean: {slips[0]}."
            )
        self._cards.update(cards)


def alike(a: Any, b: Any, rounding: float = 0) -> bool:
    """Equal, but for this much rounding of floats, and for objects that cannot be compared."""
    if type(a) in SIMPLE and type(b) in SIMPLE:
        return bool(a == b)
    if type(a) is type(b) is tuple:
        return len(a) == len(b) and all(map(alike, a, b, repeat(rounding)))
    if isinstance(a, int | Fraction) and isinstance(b, int | Fraction):
        return a == b or abs(Fraction(a - b)) / max(Fraction(1), abs(Fraction(a))) < rounding
    if type(a) is type(b) and _has_no_equality(type(a)) and not isinstance(a, Card):
        return True
    return (a == b) is not False or (a != a and b != b)


def _has_no_equality(kind: type) -> bool:
    return not any("__eq__" in vars(each) for each in kind.__mro__[:-1])


def answers(function: Callable[[Any], Any], values: Iterable[Any]) -> list[Any]:
    """A function's answer for each card or outcome of a bag."""
    values = list(values)
    return list(map(Function(function, Fraction in map(type, values)), values))


class _Spy(Card):
    """A card that notes when it is compared with its own name, or with one of its attributes."""

    def __eq__(self, other: object) -> bool:
        if isinstance(other, str | int) and not is_ours(sys._getframe(1)):
            parts = {"name": self.name, "label": self._real.label, **self.attributes}
            self._slips.extend(f"card.{k} == {as_code(v)}" for k, v in parts.items() if v == other)
        return other is self._real or getattr(other, "_real", None) is self._real

    def __hash__(self) -> int:
        return hash(self.name)


def _cards_in(values: Iterable[Any]) -> Iterator[int]:
    for each in values:
        if type(each) is tuple:
            yield from _cards_in(each)
        elif issubclass(type(each), Card):
            yield id(each)


def _with_spies(value: Any, slips: list[str]) -> Any:
    if type(value) is tuple:
        return tuple(_with_spies(each, slips) for each in value)
    if not isinstance(value, Card):
        return value
    spy = object.__new__(_Spy)
    vars(spy).update(vars(value), _real=value, _slips=slips)
    return spy
