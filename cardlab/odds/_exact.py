"""Exact answers."""

from cardlab.odds._distribution import Distribution
from cardlab.odds._two_way import Independence, TwoWay
from cardlab.odds.checks import ImpossibleCondition, defined, holds
from cardlab.odds.counting import count
from cardlab.odds.groups import Tally, TooLarge
from cardlab.odds.measures import Measure
from cardlab.odds.quantity import Quantity, as_quantity, walk
from cardlab.ui import question_limits as limits
from cardlab.ui.numbers import Exact
from cardlab.ui.refusal import Refusal


class TooManyToCount(Refusal):
    """An exact count that would take too long. The message gives the `simulate` call to use."""


def P(event: Quantity, given: Quantity | None = None) -> Exact:  # noqa: N802
    """The probability of an event, or its probability `given` that another happens."""
    chances = distribution(event, given)
    holds(list(chances), as_quantity(event))
    return chances.get(True, Exact(0))


def E(quantity: Quantity, given: Quantity | None = None) -> Exact:  # noqa: N802
    """The expected value: the average over every deal."""
    return distribution(quantity, given).mean


def Var(quantity: Quantity, given: Quantity | None = None) -> Exact:  # noqa: N802
    """The variance: the average squared distance from the expected value."""
    return distribution(quantity, given).variance


def distribution(quantity: Quantity, given: Quantity | None = None) -> Distribution:
    """Each value that a quantity can take, with its probability."""
    quantity = as_quantity(quantity)
    tally = counted_deals([quantity], given)
    return Distribution({row[0]: deals for row, deals in tally.items()}, quantity, given)


def joint(rows: Quantity, columns: Quantity, given: Quantity | None = None) -> TwoWay:
    """The two-way table of two quantities or events."""
    pair = as_quantity(rows), as_quantity(columns)
    return TwoWay(counted_deals(list(pair), given), *pair, given)


def independent(a: Quantity, b: Quantity, given: Quantity | None = None) -> Independence:
    """Whether knowing one tells you nothing about the other. The answer is true or false, and
    shows why."""
    return joint(a, b, given).independent


def counted_deals(wanted: list[Quantity], given: Quantity | None) -> Tally:
    condition = None if given is None else as_quantity(given)
    try:
        tally = count(wanted, condition)
    except TooLarge:
        raise TooManyToCount(
            "There are too many different deals to count this exactly. The limit is "
            f"{limits.COUNTING_STEPS:,} steps, or {limits.LISTED_HANDS:,} hands for apply. "
            "Estimate it instead, with your own names for the cards: "
            + simulate_call(wanted, condition)
        ) from None
    if not tally:
        raise ImpossibleCondition(
            f"The condition ({condition}) cannot happen, so nothing has a chance given it. "
            "Write a given= whose own cl.P(...) is above 0."
        )
    for place, quantity in enumerate(wanted):
        defined([row[place] for row in tally], quantity)
    return tally


def simulate_call(wanted: list[Quantity], given: Quantity | None) -> str:
    steps = walk(wanted if given is None else [*wanted, given])
    parts = {each._part for each in steps if isinstance(each, Measure)}
    names_clash = len({part.name for part in parts}) < len(parts)

    def code(quantity: Quantity, otherwise: str) -> str:
        return otherwise if names_clash or "…" in quantity._text.code else quantity._text.code

    asked = ", ".join(code(each, "your_question") for each in wanted)
    asked = asked if len(wanted) == 1 else f"({asked})"
    condition = "" if given is None else f", given={code(given, 'your_condition')}"
    return f"cl.simulate({asked}{condition}, trials=100_000)"
