"""What is noticed while someone's own function runs, and telling their code from cardlab's."""

import sys
from contextvars import ContextVar
from dataclasses import dataclass, field
from types import FrameType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cardlab.odds.quantity import Quantity

NOT_IN_SETS = (
    "A random quantity has no value until the cards are dealt, so a set or a dictionary cannot "
    "look it up. For `x in {1, 2}`, write x.isin([1, 2]); for a dictionary, "
    "x.map(lambda value: table[value]); and for len(set(...)), hand.distinct() or "
    "cl.combine(lambda *values: len(set(values)), a, b, c). In a step, roll first and do the rest "
    "in a function: cl.roll(cl.DIE).map(lambda value: ...)."
)


@dataclass(slots=True)
class Call:
    """One call of someone's function."""

    met: dict[Any, Any] | None  # the functions met inside it, or None if the call is only a check
    may_roll: bool = False  # whether it is a step, which may put a quantity in a set
    hashed: list["Quantity"] = field(default_factory=list)
    in_sets: list["Quantity"] = field(default_factory=list)  # that became quantities themselves
    pretended: tuple[Any, ...] = ()  # a value for each different quantity that it will hash
    values: dict[int, Any] = field(default_factory=dict)  # the same, by the quantity's id
    hashed_a_decimal: bool = False
    matches: int = 0  # how often a decimal equalled a number of the function's own

    def hash_of(self, quantity: "Quantity") -> int:
        self.hashed.append(quantity)
        if id(quantity) not in self.values and len(self.values) < len(self.pretended):
            self.values[id(quantity)] = self.pretended[len(self.values)]
        return hash(self.values.get(id(quantity), id(quantity)))


current_call: ContextVar[Call | None] = ContextVar("current_call", default=None)


def package_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]


def is_ours(frame: FrameType) -> bool:
    """Whether this is cardlab's code, or a part of Python that cardlab called, such as Counter."""
    while (package := package_of(frame)) in sys.stdlib_module_names and frame.f_back:
        frame = frame.f_back
    return package == "cardlab"
