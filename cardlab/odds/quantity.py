"""Random quantities, and the arithmetic and logic that join them into questions."""

import operator
import sys
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import partial, reduce
from itertools import count
from typing import Any, NoReturn, TypeAlias

from cardlab.cards import Card
from cardlab.odds._calls import NOT_IN_SETS, current_call, is_ours
from cardlab.odds.arithmetic import (
    DIVISIONS,
    SIGNS,
    UNDEFINED,
    check_powers,
    check_products,
    chosen,
    divide,
    length,
    power,
    same,
)
from cardlab.odds.functions import Function
from cardlab.odds.values import COLLECTIONS, Kind, as_value, holds_quantities, kind_of, kind_of_type
from cardlab.odds.wording import Text, as_code, function_name, told_apart
from cardlab.text import limits
from cardlab.text.numbers import is_number, shown
from cardlab.text.wording import listed

_LONGEST_TEXT = 200
next_number = count().__next__  # quantities and shuffles are numbered as they are made


_Operator: TypeAlias = Callable[["Quantity", object], "Quantity"]


def _both_ways(how: Callable[[Any, Any], Any]) -> tuple[_Operator, _Operator]:
    return (lambda a, b: _arithmetic(how, a, b)), (lambda a, b: _arithmetic(how, b, a))


def _comparison(how: Callable[[Any, Any], Any]) -> _Operator:
    return lambda a, b: a._compare(how, b)


def _logic(how: Callable[[Any, Any], Any]) -> _Operator:
    return lambda a, b: _joined(how, as_event(a), as_event(b), "event")


class Quantity:
    """Something that depends on the deal. An *event* is a quantity that is true or false."""

    __array_ufunc__ = None  # so that numpy's numbers leave arithmetic with one to us
    _inputs: tuple["Quantity", ...] = ()
    _may_be_undefined = False
    _truth: bool | None = None  # only while a step is replayed with values for what it hashed
    _nameless = False  # its words are made up, as in "something with chance 0.3 happens"
    _caveat = ""  # why its average misleads, if it can be 0

    def __init__(self, text: Text, kind: Kind) -> None:
        self._text = text
        self._kind = kind
        self._number = next_number()

    def named(self, words: str) -> "Quantity":
        """The same quantity, called something else in charts and explanations."""
        named = Operation(same, (self,), Text(str(words), *self._text[1:]), self._kind)
        named._caveat, named._nameless = self._caveat, False
        return named

    def map(self, function: Callable[[Any], Any]) -> "Quantity":
        """Any Python function of this quantity's value."""
        return combine(function, self)

    def then(self, function: Callable[[Any], object]) -> "Quantity":
        """A next stage. The function takes this one's outcome, and may roll or deal afresh.

        >>> from cardlab import COIN, DIE, E, roll
        >>> E(roll(DIE).then(lambda n: roll(COIN, n).count("H")))
        Fraction(7, 4)
        """
        from cardlab.odds.stages import then  # which is built on this module

        return then(self, function)

    def isin(self, values: Iterable[Any]) -> "Quantity":
        """The event that the value is one of these."""
        if isinstance(values, str) or not isinstance(values, Iterable):
            raise TypeError(f"isin takes a list of values: write isin([{as_code(values)}]).")
        given = limits.VALUES.listed(values)
        if holds_quantities(given):
            _note_set(values)
            events: list[Quantity] = [self == each for each in limits.JOINED.listed(given)]
            return reduce(operator.or_, events)
        given = [self._comparable(value, operator.eq) for value in given]
        if given and self._kind in ("number", "other") and kind_of(given) == "text":
            self._compare(operator.eq, given[0])  # for its refusal
        words = f"{self._text.words} is {listed(map(shown, given), 'or')}"
        text = Text(words, f"{self._text.bracketed.code}.isin({as_code(given)})")
        event = Operation(frozenset(given).__contains__, (self,), text, "event")
        return event._comparing(self, given)

    def _comparable(self, value: Any, how: Callable[[Any, Any], Any]) -> Any:
        """A value to compare this with, or an error if comparing them must be a mistake."""
        return as_value(value)

    def _compare(self, how: Callable[[Any, Any], Any], other: Any) -> "Quantity":
        other = as_quantity(self._comparable(other, how))
        kinds = {"number" if q._kind == "event" else q._kind for q in (self, other)}
        if len(kinds - {"unknown"}) > 1:
            raise TypeError(
                f"{self._text.code} and {other._text.code} are different kinds of thing, so "
                "they cannot be compared. Write numbers without quotes, and text with them."
            )
        event = _joined(how, self, other, "event")
        return event._comparing(self, [other.value]) if isinstance(other, Constant) else event

    def __eq__(self, other: object) -> "Quantity":  # type: ignore[override]
        event = self._compare(operator.eq, other)
        if (call := current_call.get()) and id(self) in call.values:
            other = call.values.get(id(other), other)
            event._truth = None if holds_quantities(other) else call.values[id(self)] == other
        return event

    __ne__ = _comparison(operator.ne)  # type: ignore[assignment]
    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)
    __and__ = __rand__ = _logic(operator.and_)
    __or__ = __ror__ = _logic(operator.or_)
    __xor__ = __rxor__ = _logic(operator.xor)
    __sub__, __rsub__ = _both_ways(operator.sub)
    __mul__, __rmul__ = _both_ways(operator.mul)
    __truediv__, __rtruediv__ = _both_ways(divide)
    __floordiv__, __rfloordiv__ = _both_ways(operator.floordiv)
    __mod__, __rmod__ = _both_ways(operator.mod)
    __pow__, __rpow__ = _both_ways(power)

    def __add__(self, other: object) -> "Quantity":
        return _arithmetic(operator.add, self, other)

    def __radd__(self, other: object) -> "Quantity":
        if type(other) is int and other == 0 and self._kind == "number":  # as sum() begins
            return self
        return _arithmetic(operator.add, other, self)

    def __round__(self, digits: int | None = None) -> "Quantity":
        limits.PLACES.check(abs(digits or 0))
        places = "" if digits is None else f", {digits}"
        text = Text(f"{self._text.bracketed.words}, rounded", f"round({self._text.code}{places})")
        return Operation(partial(round, ndigits=digits), (_numeric(self),), text, "number")

    def __neg__(self) -> "Quantity":
        return -1 * self

    def __abs__(self) -> "Quantity":
        text = Text(f"|{self._text.words}|", f"abs({self._text.code})")
        return Operation(abs, (_numeric(self),), text, "number")

    def __invert__(self) -> "Quantity":
        text = Text(f"not ({self._text.words})", f"~{self._text.bracketed.code}", bare=False)
        return Operation(operator.not_, (as_event(self),), text, "event")

    def _has_decimals(self) -> bool:
        """Whether it may bring fractions into a question, apart from those of its inputs."""
        return False

    def __hash__(self) -> int:
        frame = sys._getframe(1)
        if frame.f_globals.get("__package__") == __package__ or is_ours(frame):
            return id(self) >> 4
        if (call := current_call.get()) and call.may_roll:
            return call.hash_of(self)
        raise TypeError(NOT_IN_SETS)

    def __index__(self) -> NoReturn:
        raise TypeError(
            f"{self._text.code} has no value until the cards are dealt, and Python needs one here. "
            "Put that part in a function: x.map(lambda value: prizes[value]), "
            'x.map(lambda value: "H" in value), or x.then(lambda n: cl.roll(cl.DIE, n).sum()).'
        )

    def __contains__(self, value: object) -> NoReturn:
        self.__index__()

    def __bool__(self) -> bool:
        if self._truth is not None:
            return self._truth
        raise TypeError(
            "A random quantity is not true or false until the cards are dealt, so Python's "
            "`and`, `or`, `not`, `if` and `a < b < c` cannot use it. Write (x) & (y) for and, "
            "(x) | (y) for or, ~(x) for not, and (a < b) & (b < c) for a < b < c. "
            "For `if`, write cl.P(x, given=y) or x.map(your_function); for `in`, x.isin([...]); "
            "and for any, all, max and min, cl.any_of, cl.all_of, cl.largest and cl.smallest."
        )

    def __str__(self) -> str:
        return self._words()

    def __format__(self, spec: str) -> str:
        return format(self._words(), spec)

    def _words(self) -> str:
        if current_call.get() and not is_ours(sys._getframe(2)):
            raise TypeError(
                f"{self._text.code} has no value yet, so it cannot be made into text. Roll first, "
                'and do the rest in a function: cl.roll(cl.COIN).map(lambda side: f"{seen}{side}").'
            )
        return self._text.words

    def __repr__(self) -> str:
        return f"<random: {self}>"


class Constant(Quantity):
    def __init__(self, value: Any, text: Text | None = None) -> None:
        if text is None:
            limits.WRITTEN_DIGITS.check(int(length(value)) + 1)
            code = as_code(value)
            bare = not is_number(value) or ("/" not in code and value >= 0)
            text = Text(shown(value), code, bare)
        super().__init__(text, kind_of_type(value.__class__))
        self.value = value

    def _has_decimals(self) -> bool:
        return type(self.value) is Fraction


class Operation(Quantity):
    """A function of other quantities."""

    _names: frozenset[str] = frozenset()  # a card in its first input may be asked for by these

    def __init__(
        self, function: Callable[..., Any], inputs: tuple[Quantity, ...], text: Text, kind: Kind
    ) -> None:
        if len(text.code) > _LONGEST_TEXT or any(q._text.code == "…" for q in inputs):
            text = text._replace(code="…")
        if len(text.words) > _LONGEST_TEXT:
            text = text._replace(words=text.words[: _LONGEST_TEXT - 1] + "…")
        super().__init__(text, kind)
        self._function = function
        self._inputs = inputs
        self._nameless = any(each._nameless for each in inputs)
        self._may_be_undefined = function in DIVISIONS or any(q._may_be_undefined for q in inputs)

    def _evaluate(self, columns: Sequence[Sequence[Any]]) -> list[Any]:
        """The value for each row of inputs."""
        if names := self._names:
            named = [v.name if isinstance(v, Card) and v.name in names else v for v in columns[0]]
            columns = [named, *columns[1:]]
        if isinstance(self._function, Function):
            self._function.begin()
        if self._function is power:
            check_powers(*columns)
        elif self._function in (operator.mul, divide):
            check_products(*columns)
        return list(map(self._warily if self._may_be_undefined else self._function, *columns))

    def _comparing(self, quantity: Quantity, values: list[Any]) -> "Operation":
        if quantity._kind == "unknown":
            self._names = frozenset(each for each in values if isinstance(each, str))
        return self

    def _warily(self, *values: Any) -> Any:
        if self._function is not chosen and any(value is UNDEFINED for value in values):
            decisive = {operator.and_: False, operator.or_: True}.get(self._function, UNDEFINED)
            return decisive if any(value is decisive for value in values) else UNDEFINED
        try:
            return self._function(*values)
        except ZeroDivisionError:
            return UNDEFINED


class Collected(Operation):
    """A tuple or a set with quantities in it."""


def combine(function: Callable[..., Any], *quantities: object) -> Quantity:
    """Any Python function of several quantities' values.

    >>> from cardlab import CUBE, P, random_cards
    >>> a, b = random_cards(CUBE, 2)
    >>> P(combine(lambda x, y: x + y == "JQ", a.face, b.face))
    Fraction(3, 26)
    """
    if not callable(function) or not quantities:
        raise TypeError("Give a function, then the quantities it takes: combine(max, a, b).")
    inputs = tuple(map(as_quantity, quantities))
    name = function_name(function)
    text = Text(
        f"{name}({', '.join(told_apart(inputs))})",
        f"cl.combine({name}, {', '.join(q._text.code for q in inputs)})",
    )
    return Operation(Function(function, has_decimals(inputs)), inputs, text, "unknown")


def has_decimals(quantities: Iterable[Quantity]) -> bool:
    """Whether any whole numbers among their values are there as decimals, as 1.0 is after 0.9."""
    return any(each._has_decimals() for each in walk(quantities))


def as_quantity(value: object) -> Quantity:
    if isinstance(value, Quantity):
        return value
    if isinstance(value, int):
        value = as_value(value)
    if type(value) is int and abs(value) < 1000:
        return Constant(value, Text(str(value), str(value), value >= 0))
    if callable(value):
        raise TypeError("To ask with a function, write hand.apply(your_function).")
    if isinstance(value, COLLECTIONS) and holds_quantities(value):
        _note_set(value)
        each = tuple(map(as_quantity, value))
        words, code = ", ".join(told_apart(each)), "".join(f"{q._text.code}, " for q in each)
        text = Text(f"({words})", f"({code.rstrip()})")
        unordered = isinstance(value, set | frozenset)
        pack = frozenset if unordered else getattr(value, "_make", tuple)
        return Collected(lambda *values: pack(values), each, text, "other")
    if hasattr(value, "_not_a_quantity"):
        value._not_a_quantity()
    if holds_quantities(value):
        raise TypeError(
            f"A {type(value).__name__} cannot hold a random quantity. Use a tuple, or roll first "
            "and make it in a function: cl.roll(cl.DIE).map(lambda value: ...)."
        )
    return Constant(as_value(value))


def _note_set(value: Any, in_set: bool = False) -> None:
    """Tells a step which quantities are safely in this set, if it is one."""
    if isinstance(value, set | frozenset) or (in_set and isinstance(value, tuple)):
        for each in value:
            _note_set(each, in_set=True)
    elif in_set and isinstance(value, Quantity) and (call := current_call.get()):
        call.in_sets.append(value)


def _joined(how: Callable[[Any, Any], Any], a: Quantity, b: Quantity, kind: Kind) -> Operation:
    def side(quantity: Quantity, words: str, first: bool) -> Text:
        inner = quantity._function if isinstance(quantity, Operation) else None
        chained = first and inner is how and how in (operator.add, operator.and_, operator.or_)
        tighter = kind == "event" and quantity._kind == "number"
        _, code, bare = quantity._text
        return Text(words, code) if bare or chained or tighter else Text(f"({words})", f"({code})")

    left, right = map(side, (a, b), told_apart((a, b)), (True, False))
    sign, symbol = SIGNS[how]
    text = Text(f"{left.words} {sign} {right.words}", f"{left.code} {symbol} {right.code}", False)
    return Operation(how, (a, b), text, kind)


def _arithmetic(how: Callable[[Any, Any], Any], a: object, b: object) -> Quantity:
    return _joined(how, _numeric(a), _numeric(b), "number")


def _numeric(value: object) -> Quantity:
    quantity = as_quantity(value)
    if quantity._kind in ("text", "other"):
        raise TypeError(
            f"{quantity._text.code} is not a number, so it cannot be calculated with. "
            "Use an attribute that is one, or turn it into one with .map(your_function)."
        )
    return quantity


def as_event(value: object) -> Quantity:
    quantity = as_quantity(value)
    if quantity._kind == "unknown":
        return Operation(bool, (quantity,), quantity._text, "event")
    if quantity._kind != "event":
        raise TypeError(
            f"&, | and ~ join events, and {quantity._text.code} is not one. Put brackets round "
            "each comparison: (total >= 3) & (total <= 9)."
        )
    return quantity


def walk(roots: Iterable[Quantity], known: Iterable[Quantity] = ()) -> list[Quantity]:
    """Every quantity in a question, each after its inputs, but for those that are `known`."""
    done = {id(each): each for each in known}
    skipped, stack = len(done), list(roots)[::-1]  # a long sum is too deep to recurse
    while stack:
        if id(top := stack[-1]) in done:
            stack.pop()
        elif waiting := [each for each in top._inputs if id(each) not in done]:
            stack += waiting[::-1]
        else:
            done[id(top)] = stack.pop()
    return list(done.values())[skipped:]
