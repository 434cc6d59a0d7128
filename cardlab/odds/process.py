"""Chance that takes more than one deal: a second stage, or a wait."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from cardlab.odds.columns import Column
from cardlab.odds.quantity import Quantity
from cardlab.odds.values import Kind, Ways
from cardlab.odds.wording import Text


class Process(ABC):
    """It runs once in each deal, given the values of its `inputs`, and has named results."""

    inputs: tuple[Quantity, ...] = ()
    cells = 0  # what it costs to simulate once, if that is known
    go = ("Run", "run", "runs")  # what doing it once is called

    def has_decimals(self) -> bool:
        """Whether it is known to bring fractions into a question."""
        return False

    @abstractmethod
    def tally(self, fields: Sequence[str], inputs: tuple[Any, ...], table: Any) -> Ways:
        """Whole numbers in proportion to the chances of each combination of these results.

        `table` is the `Enumeration` that it is a part of.
        """

    @abstractmethod
    def simulate(self, inputs: Sequence[Column], size: int, simulation: Any) -> dict[str, Column]:
        """Its results in so many deals of a `Simulation`."""


class ProcessResult(Quantity):
    """One result of a process."""

    def __init__(self, process: Process, field: str, text: Text, kind: Kind) -> None:
        super().__init__(text, kind)
        self._process, self._field, self._inputs = process, field, process.inputs

    def _has_decimals(self) -> bool:
        return self._process.has_decimals()
