"""What a tree, a Venn diagram and a table have in common, so that any of them can be filled in."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from cardlab.ui.nodes import Child, Node

Blank: TypeAlias = str | Iterable[str] | None  # groups of places, or their names
Value: TypeAlias = Fraction | int  # an int is a count
Slips: TypeAlias = Iterator[tuple[Value, str]]
BOX_WIDTH = 60  # pixels at the usual size of text: the room that a slot needs


class Place(NamedTuple):
    """Somewhere in a diagram that holds a number."""

    name: str  # short and stable, such as "blue after red" or "French only"
    group: str  # such as "branches" or "totals". The first place's is blank by default.
    label: str  # in full, for a screen reader: "Chance of blue second, after red first"
    value: Value
    written: str  # the value, as the diagram shows it
    shown: bool = True  # while it is not blank. False if it would give the blanks away.
    route: tuple[str, ...] = ()  # at the end of a tree's path: the outcome at each stage
    along: tuple[str, ...] = ()  # and the names of the branches that lead there


class Sum(NamedTuple):
    """Places whose values must add up to a total."""

    names: tuple[str, ...]
    total: Value | str  # or the name of the place that has it
    subject: str  # "These branches", which "add up to more than" the total


class Diagram(ABC):
    _title = "Diagram"
    _blank: Blank = None  # if it was chosen as the diagram was made

    @property
    def _diagram(self) -> "Diagram":
        """Whatever has this can be a `Problem`'s answer."""
        return self

    @abstractmethod
    def _places(self) -> list[Place]:
        """In the order that they are filled in."""

    @abstractmethod
    def _with_slots(self, slots: Mapping[str, Child]) -> Node:
        """A drawing with no values of its own, in which each of these stands at its place.

        A slot is HTML, such as a box to type in, so the drawing is not an image to a screen reader.
        They go in the order of the places. A place with no slot is left empty.
        """

    def _slips(self, name: str) -> Slips:
        """Values that are typically put in this place, each with why it is wrong. Likeliest first.

        One that happens to be right is passed over. No reason may tell a value that is still blank.
        """
        yield from ()

    def _reason(self, name: str, values: Mapping[str, Value]) -> str:
        """For a wrong value that is no slip, from all the `values` that the student has."""
        return ""

    def _sums(self) -> Iterator[Sum]:
        """The first that a student's values miss is a further reason."""
        yield from ()
