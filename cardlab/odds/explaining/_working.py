"""What an explanation is made of. Each piece can be printed, or drawn."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from cardlab.odds.anatomy import DEAL, Go, equally_likely, go_of, has_stages, parts_in, subject_of
from cardlab.odds.nouns import noun_of
from cardlab.odds.paths import writer
from cardlab.odds.process import ProcessResult
from cardlab.odds.quantity import Quantity, as_event, walk
from cardlab.odds.waiting import Tries
from cardlab.text.numbers import raised
from cardlab.ui.charts import BAR
from cardlab.ui.nodes import Node, el
from cardlab.ui.pieces import figures
from cardlab.ui.plots import scrolling

MOST_LINES = 12


class Piece(NamedTuple):
    text: str
    node: Node
    bare: Node | None = None  # a diagram as it is first drawn, before the working marks it


class Working(NamedTuple):
    method: str
    pieces: list[Piece]
    answer: Fraction | int  # as the method itself arrives at it
    last_step: str = ""  # the sum that gives the answer


class Query:
    """What is to be explained, and what the methods go by to see whether they fit it."""

    def __init__(
        self, asked: Quantity, given: Quantity | None, noun: str = "", chosen: bool = False
    ) -> None:
        """`chosen` says that the method was asked for by name."""
        self.asked, self.given, self.noun, self.chosen = asked, given, noun, chosen
        self.roots = [asked] if given is None else [asked, given]
        self.steps, self.parts = walk(self.roots), parts_in(self.roots)
        self.staged, self.equally_likely = has_stages(self.roots), equally_likely(self.roots)
        self.subject, self.go = subject_of(asked), go_of(self.roots)
        waits = (each._process for each in self.steps if isinstance(each, ProcessResult))
        tried = [each.event for each in waits if isinstance(each, Tries)]
        self.write, self.from_bags = writer([*self.roots, *tried]), bool(noun_of(self.parts))
        if self.go is DEAL and (self.from_bags or noun):
            self.go = Go("Take", "selection", "selections")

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
    items = [el("li", case, el("b", sum_, style="display:inline-block")) for case, sum_ in rows]
    node = el("div", say(title).node, el("ul", items, style="margin:0"))
    return Piece("\n".join([title, *(f"  {case}{sum_}" for case, sum_ in rows)]), node)


def table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> Piece:
    return Piece(aligned([heads, *rows]), figures(heads, rows))


def grid_of(down: list[str], across: list[str], rows: list[list[tuple[str, bool]]]) -> Piece:
    labelled = list(zip(down, rows, strict=True))
    text = [
        [name, *(f"[{words}]" if marked else f"{words or '-'} " for words, marked in row)]
        for name, row in labelled
    ]
    box = "min-width:2.1em;height:2.1em;padding:0 .3em;text-align:center;white-space:nowrap;"
    plain = f"{box}border:1px solid #8886"
    lit = f"{plain};font-weight:700;background:{BAR}44;box-shadow:inset 0 0 0 2px {BAR}"

    def square(words: str, marked: bool) -> Node:
        inside = el("mark", words, style="all:unset") if marked else words
        return el("td", inside, style=lit if marked else plain)

    def drawn(marking: bool) -> Node:
        top = el("tr", el("td"), [el("th", name, scope="col", style=box) for name in across])
        lines = [
            el(
                "tr",
                el("th", name, scope="row", style=box),
                [
                    square(words * (marking or words not in "✓·"), marked and marking)
                    for words, marked in row
                ],
                style="background:none",
            )
            for name, row in labelled
        ]
        style = "border-collapse:collapse;margin:0;font-size:inherit;table-layout:auto;width:auto"
        return scrolling("Grid", el("table", top, lines, style=style))

    heads = ["", *(f"{name} " for name in across)]
    return Piece(aligned([heads, *text]), drawn(True), drawn(False))


def reworded(piece: Piece, reword: Callable[[str], str]) -> Piece:
    def again(node: Node) -> Node:
        inside = [reword(each) if isinstance(each, str) else again(each) for each in node.children]
        said = {k: reword(v) if k == "aria-label" else v for k, v in node.attributes.items()}
        return Node(node.tag, said, list(inside), art=node.art)

    return Piece(reword(piece.text), again(piece.node), piece.bare and again(piece.bare))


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
