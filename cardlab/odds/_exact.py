"""Exact answers."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from fractions import Fraction
from math import gcd, sqrt
from typing import Any

from cardlab.odds._distribution import Distribution, Independence, TwoWay, moment
from cardlab.odds.anatomy import has_chances, has_stages, parts_in, terms_of
from cardlab.odds.blank_tables import Filling
from cardlab.odds.checks import ImpossibleCondition, check_random, defined, holds, warn_if_cut_short
from cardlab.odds.counting import count
from cardlab.odds.diagram import Blank
from cardlab.odds.facts import population_of
from cardlab.odds.groups import Budget, TooLarge
from cardlab.odds.measures import Sum
from cardlab.odds.nouns import rewording
from cardlab.odds.quantity import Quantity, as_quantity
from cardlab.odds.tails import EndlessError, Tail, Unsettled
from cardlab.odds.values import Ways
from cardlab.odds.wording import told_apart
from cardlab.text import limits
from cardlab.text.numbers import Exact
from cardlab.text.refusal import Refusal

_HORIZONS = (10, 30, 100)  # how much of a wait a distribution lists: the most that can be counted
_TOO_MANY_DEALS = (
    "There are too many different deals to count this exactly. The limit is "
    f"{limits.COUNTING_STEPS:,} steps, or {limits.LISTED_HANDS:,} hands for apply. "
    "Estimate it instead, with your own names for the cards"
)
_TOO_MANY_STATES = (
    "There are too many different ways for this to go to count it exactly, and a repeat whose "
    f"states keep growing may never end. The limit is {limits.COUNTING_STEPS:,} steps. "
    "Estimate it instead, with your own names"
)
_ENDLESS = (
    "This wait has no longest length. It can be added to, multiplied by a number, averaged and "
    "compared with a number exactly, but this question needs every length, one by one. "
    "Estimate it instead, with your own names"
)


class TooManyToCount(Refusal):
    """An exact count that would take too long. The message gives the `simulate` call to use."""


def P(event: Quantity, given: Quantity | None = None) -> Exact:  # noqa: N802
    """The probability of an event, or its probability `given` that another happens."""
    check_random(event, given)
    event = as_quantity(event)
    if event._kind != "number":
        tally = counted_deals([event], given)
    else:  # a mistake, which is explained with one of its values
        tally = {(value,): 1 for value in distribution(event, given)}
    holds([row[0] for row in tally], event)
    return Exact(tally.get((True,), 0), sum(tally.values()))


def E(quantity: Quantity, given: Quantity | None = None) -> Exact:  # noqa: N802
    """The expected value: the average over every deal. A sum is averaged part by part."""
    quantity = as_quantity(quantity)
    with _refusing([quantity], given):
        terms, budget, means = terms_of(quantity), Budget(()), []
        try:
            for term, times in terms.items():
                means.append(times * _mean(term, given, budget))
        except TooLarge:
            if not means:
                raise
            return Exact(_mean(quantity, given))  # its parts share so much that this is less work
        return Exact(sum(means))


def _mean(quantity: Quantity, given: Quantity | None, budget: Budget | None = None) -> Fraction:
    if isinstance(quantity, Sum) and given is None:
        return quantity._mean_key() * quantity._part.size
    return moment(_to_average(quantity, given, budget), 1, quantity)


def Var(quantity: Quantity, given: Quantity | None = None) -> Exact:  # noqa: N802
    """The variance: the average squared distance from the expected value."""
    quantity = as_quantity(quantity)
    with _refusing([quantity], given):
        deals = _to_average(quantity, given)
        return Exact(moment(deals, 2, quantity) - moment(deals, 1, quantity) ** 2)


def SD(quantity: Quantity, given: Quantity | None = None) -> float:  # noqa: N802
    """The standard deviation: the square root of the variance, so not a fraction."""
    return sqrt(Var(quantity, given))


def _to_average(
    quantity: Quantity, given: Quantity | None, budget: Budget | None = None
) -> dict[Any, int]:
    deals = {row[0]: n for row, n in _counted([quantity], given, 0, budget, tails=True).items()}
    warn_if_cut_short(deals, quantity)
    return deals


def distribution(
    quantity: Quantity, given: Quantity | None = None, *, blank: Blank = None
) -> Distribution:
    """Each value that a quantity can take, with its probability.

    For an endless wait, the last entry is the exact chance of "more than" the one before.
    As a `Problem`'s answer, it has boxes where `blank` says.
    """
    quantity = as_quantity(quantity)
    found = distribution_within(quantity, given, None)
    found._filling = _filling([quantity], blank)
    return found


def distribution_within(
    quantity: Quantity, given: Quantity | None, budget: Budget | None
) -> Distribution:
    with _refusing([quantity], given):
        tally = _counted([quantity], given, 0, budget, tails=True)
        with suppress(TooLarge):
            for horizon in _HORIZONS:
                if Tail not in {type(value) for (value,) in tally}:
                    break
                tally = _counted([quantity], given, horizon, budget, tails=True)
        return Distribution({row[0]: deals for row, deals in tally.items()}, quantity, given)


def joint(
    rows: Quantity,
    columns: Quantity,
    given: Quantity | None = None,
    *,
    total: int | None = None,
    blank: Blank = None,
) -> TwoWay:
    """The two-way table of two quantities or events.

    It is drawn with counts if it has a `total`, or if its `events` had one. As a `Problem`'s
    answer, it has boxes where `blank` says.
    """
    pair = [as_quantity(rows), as_quantity(columns)]
    deals = counted_deals(pair, given)
    if total is None:
        population = population_of(pair) if given is None else None
        total = population.total if population else 0
    elif type(total) is not int or total < 1:
        raise Refusal(f"total is how many there are in all, such as 30, not {total!r}.")
    if total % (least := sum(deals.values()) // gcd(*deals.values())):
        raise Refusal(
            f"Some counts would not be whole. Give a total that is a multiple of {least}."
        )
    table = TwoWay(deals, pair[0], pair[1], given)
    table._filling = _filling(pair, blank)._replace(total=total)
    return table


def _filling(quantities: list[Quantity], blank: Blank) -> Filling:
    headings = list(map(rewording(quantities), told_apart(quantities)))
    given = [part.die.decimals for part in parts_in(quantities) if part.die and has_chances(part)]
    return Filling(headings, blank, decimals=bool(given) and all(given))


def independent(a: Quantity, b: Quantity, given: Quantity | None = None) -> Independence:
    """Whether knowing one tells you nothing about the other. The answer is true or false, and
    shows why."""
    return joint(a, b, given).independent


def counted_deals(wanted: list[Quantity], given: Quantity | None) -> Ways:
    with _refusing(wanted, given):
        return _counted(wanted, given)


@contextmanager
def _refusing(wanted: list[Quantity], given: Quantity | None) -> Iterator[None]:
    try:
        yield
    except (TooLarge, EndlessError) as error:
        condition = [] if given is None else [as_quantity(given)]
        if isinstance(error, EndlessError):
            reason = _ENDLESS
        elif error.reason:
            reason = f"{error.reason}. Estimate it instead, with your own names"
        elif has_stages([*wanted, *condition]):
            reason = _TOO_MANY_STATES
        else:
            reason = _TOO_MANY_DEALS
        parts = parts_in([*wanted, *condition])
        names_clash = len({part.name for part in parts}) < len(parts)

        def code(quantity: Quantity, otherwise: str) -> str:
            return otherwise if names_clash or "…" in quantity._text.code else quantity._text.code

        asked = ", ".join(code(each, "your_question") for each in wanted)
        asked = asked if len(wanted) == 1 else f"({asked})"
        asked += "".join(f", given={code(each, 'your_condition')}" for each in condition)
        trials = getattr(error, "trials", 100_000)
        raise TooManyToCount(f"{reason}: cl.simulate({asked}, trials={trials:_})") from None


def _counted(
    wanted: list[Quantity],
    given: Quantity | None,
    horizon: int = 0,
    within: Budget | None = None,
    *,
    tails: bool = False,
) -> Ways:
    """With `tails`, a value may be the long end of a wait."""
    condition = None if given is None else as_quantity(given)
    try:
        tally = count(wanted, condition, horizon, within)
        kinds = {type(value) for row in tally for value in row}
        if Unsettled in kinds or (Tail in kinds and not tails):
            raise EndlessError
    except EndlessError:
        if horizon >= _HORIZONS[-1]:
            raise
        with suppress(TooLarge):  # it may only have looked endless
            return _counted(wanted, given, _HORIZONS[-1], tails=tails)
        raise
    if not tally:
        raise ImpossibleCondition(
            f"The condition ({condition}) cannot happen, so nothing has a chance given it. "
            "Write a given= whose own cl.P(...) is above 0."
        )
    for place, quantity in enumerate(wanted):
        defined([row[place] for row in tally], quantity)
    return tally
