"""The choices that a game offers before the deal."""

from typing import Any, TypeVar, cast

from cardlab.orders import ORDERS, Majority, Order, majority, order
from cardlab.text.refusal import Refusal
from cardlab.text.wording import listed, nearest, quoted

T = TypeVar("T")
_MOST_VOTERS = 100


class Option:
    """One choice. The first of `choices` is the default."""

    def __init__(self, label: str, choices: tuple[Any, ...]) -> None:
        self.label = label
        self.choices = choices

    def read(self, name: str, given: object) -> Any:
        """The choice that was meant, whether given as itself, as text or as saved."""
        for choice in self.choices:
            if str(given).strip().casefold() in (str(choice).casefold(), self.show(choice).lower()):
                return choice
        guess = nearest(given, self.choices)
        raise Refusal(
            f'The option "{name}" cannot be {quoted(given)}. '
            + (f'Did you mean "{guess}"? ' if guess else "")
            + f"Choose from {listed(self.choices, 'or')}."
        )

    def show(self, value: Any) -> str:
        """A choice as a menu shows it."""
        if isinstance(value, bool):
            return "Yes" if value else "No"
        return str(value)[:1].upper() + str(value)[1:]

    def save(self, value: Any) -> Any:
        """A choice as JSON can hold it."""
        return value if isinstance(value, int | float) else str(value)


class _OrderOption(Option):
    def read(self, name: str, given: Any) -> Order:
        if isinstance(given, list | tuple):
            if _voters(given) > _MOST_VOTERS:
                raise Refusal(f"A majority can be made of at most {_MOST_VOTERS} orders in all.")
            return majority(*(self.read(name, voter) for voter in given))
        return order(given)

    def save(self, value: Order) -> Any:
        if ORDERS.get(value.name) is value:
            return value.name
        if isinstance(value, Majority):
            return [self.save(voter) for voter in value.voters]
        raise Refusal(
            f'This game cannot be saved: its order "{value.name}" is a Python function. '
            "Use one of the named orders, or a majority of three of them."
        )


def _voters(given: object) -> int:
    return sum(map(_voters, given)) if isinstance(given, list | tuple) else 1


class _RoundsOption(Option):
    def show(self, value: Any) -> str:
        return "One round" if value == 1 else "Full game"


def option(label: str, *choices: T) -> T:
    """Declare an option in a game's class: `players = option("Players", 2, 3, 4)`.

    On a game, that attribute is the value chosen.
    """
    return cast(T, Option(label, choices))


def order_option() -> Order:
    """Declare an option that takes an order's name, or any order."""
    return cast(Order, _OrderOption("Order", tuple(ORDERS.values())))


def rounds_option() -> int | str:
    """Declare an option that is "all", or 1 to cut a long game to one round."""
    return cast(int | str, _RoundsOption("Length", ("all", 1)))
