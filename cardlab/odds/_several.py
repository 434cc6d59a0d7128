"""Questions about several quantities at once, where Python's own any, all and max cannot help."""

import operator
from collections.abc import Callable, Iterable
from functools import reduce
from typing import Any

from cardlab.odds.quantity import Operation, Quantity, as_quantity
from cardlab.odds.wording import Text, told_apart
from cardlab.text import limits
from cardlab.text.refusal import Refusal
from cardlab.text.wording import listed


def any_of(*events: Quantity | Iterable[Quantity]) -> Quantity:
    """The event that at least one of these happens."""
    return reduce(operator.or_, _each(events))


def all_of(*events: Quantity | Iterable[Quantity]) -> Quantity:
    """The event that every one of these happens."""
    return reduce(operator.and_, _each(events))


def first_of(*events: Quantity | Iterable[Quantity]) -> Quantity:
    """Which of these is the first to happen, counting from 1. It is 0 if none does.

    >>> from cardlab import CUBE, P, random_cards
    >>> cards = random_cards(CUBE, 10, replace=True)
    >>> P(first_of(card.face == "J" for card in cards) == 3)
    Fraction(4, 27)
    """
    found = as_quantity(0)
    for place, event in enumerate(_each(events), 1):
        found += place * ((found == 0) & event)
    first = found.named("the first to happen")
    first._caveat = (
        f"first_of gives 0 when none of its {place} events happens, and that 0 is counted in the "
        "average. For the whole wait, however long, write cl.tries_until(event), as in "
        "cl.tries_until(cl.roll(cl.DIE) == 6)."
    )
    return first


def largest(*quantities: object) -> Quantity:
    """The largest of these."""
    return _extreme(max, "largest", _each(quantities))


def smallest(*quantities: object) -> Quantity:
    """The smallest of these."""
    return _extreme(min, "smallest", _each(quantities))


def _extreme(choose: Callable[..., Any], name: str, each: list[Quantity]) -> Quantity:
    words = told_apart(each)
    owners, _, attributes = zip(*[one.rpartition("’s ") for one in words], strict=True)
    if all(owners) and len(set(attributes)) == 1 and attributes[0].isidentifier():
        name_of_all = f"the {name} {attributes[0]} of {listed(owners)}"
    else:
        name_of_all = f"the {name} of {listed(words)}"
    text = Text(name_of_all, f"cl.{name}({', '.join(q._text.code for q in each)})")
    return reduce(lambda a, b: Operation(choose, (a, b), text, b._kind), each)


def _each(given: tuple[Any, ...]) -> list[Quantity]:
    several = given[0] if len(given) == 1 and isinstance(given[0], Iterable) else given
    if not (quantities := [as_quantity(each) for each in limits.JOINED.listed(several)]):
        raise Refusal("The list is empty. Give at least one event or quantity.")
    return quantities
