"""What an explanation is made of. Each piece can be printed, or drawn."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from cardlab.odds.anatomy import equally_likely, go_of, has_stages, parts_in, subject_of
from cardlab.odds.quantity import Quantity, as_event, walk
from cardlab.text.numbers import raised
from cardlab.ui.nodes import Node, el
from cardlab.ui.pieces import figures

MOST_LINES = 12


class Piece(NamedTuple):
    text: str
    node: Node


class Working(NamedTuple):
    method: str
    pieces: list[Piece]
    answer: Fraction | int  # as the method itself arrives at it
    last_step: str = ""  # the sum that gives the answer


class Query:
    """What is to be explained, and what the methods go by to see whether they fit it."""

    def __init__(self, asked: Quantity, given: Quantity | None) -> None:
        self.asked, self.given = asked, given
        self.roots = [asked] if given is None else [asked, given]
        self.steps, self.parts = walk(self.roots), parts_in(self.roots)
        self.staged, self.equally_likely = has_stages(self.roots), equally_likely(self.roots)
        self.subject, self.go = subject_of(asked), go_of(self.roots)

    @property
    def verdicts(self) -> list[Quantity]:
        """Whether the condition holds, and whether the event does too."""
        given = as_event(True if self.given is None else self.given)
        return [given, given & self.asked]


def say(words: str) -> Piece:
    return Piece(words, el("p", words, style="margin:0"))


def steps(title: str, lines: Iterable[tuple[str, str]]) -> Piece:
    """Under a title, a line for each case and its sum. Either may be empty."""
    rows = [(f"{case}: " if case and sum_ else case, sum_) for case, sum_ in lines]
    items = [el("li", case, el("b", sum_)) for case, sum_ in rows]
    node = el("div", say(title).node, el("ul", items, style="margin:0"))
    return Piece("\n".join([title, *(f"  {case}{sum_}" for case, sum_ in rows)]), node)


def table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> Piece:
    return Piece(aligned([heads, *rows]), figures(heads, rows))


def aligned(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  " + "  ".join(map(str.rjust, row, widths)).rstrip() for row in rows)


def power(base: str, times: int) -> str:
    if times == 1:
        return base
    return (f"({base})" if "/" in base else base) + raised(times)


def joined(terms: Sequence[str], sign: str, most: int = 6) -> str:
    """A sum or product, with its middle left out if it is long."""
    return f" {sign} ".join(terms if len(terms) <= most else [*terms[:3], "…", terms[-1]])
