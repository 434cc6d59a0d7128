"""Five ways to look at two events, A and B, from the counts of cards in and out of each."""

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction

from cardlab.odds.pictures.venn import Venn
from cardlab.odds.regions import Region
from cardlab.ui.nodes import Child, Node, el
from cardlab.ui.pieces import sheet
from cardlab.ui.plots import Plot, scrolling

_SIDES = (True, False)
_down = Plot(230).down


class Counts:
    def __init__(self, outcomes: Iterable[tuple[bool, bool]]) -> None:
        self.cell = Counter[Region](outcomes)
        self.total = self.cell.total()
        self.both = self.cell[True, True]
        self.a = self.both + self.cell[True, False]
        self.b = self.both + self.cell[False, True]
        self.either = self.total - self.cell[False, False]

    def row(self, a: bool) -> int:
        return self.a if a else self.total - self.a


def share(part: int, whole: int) -> str:
    """Such as "9/27 = 1/3": as counted, and then in lowest terms."""
    raw, lowest = f"{part}/{whole}", str(Fraction(part, whole))
    return raw if raw == lowest else f"{raw} = {lowest}"


def _side(letter: str, happens: bool) -> str:
    return letter if happens else f"not {letter}"


def _text(x: float, y: float, words: object, style: str = "", anchor: str = "middle") -> Node:
    return el(f"text.{style}", str(words), x=f"{x}%", y=_down(y), text_anchor=anchor)


def _chart(label: str, *parts: Child) -> Node:
    return scrolling("Diagram", el("svg.cl-space-chart", parts, role="img", aria_label=label))


def venn(n: Counts) -> Child:
    return Venn("AB", n.cell).picture()


def table(n: Counts) -> Child:
    rows = [(_side("A", a), n.cell[a, True], n.cell[a, False], n.row(a)) for a in _SIDES]
    totals = ("Total", n.b, n.total - n.b, n.total)
    return sheet("How many outcomes", ["", "B", "not B", "Total"], [*rows, totals])


def tree(n: Counts) -> Child:
    parts: list[Child] = []
    said = []
    for a, y in zip(_SIDES, (62, 172), strict=True):
        first = f"{n.row(a)}/{n.total}"
        parts += [
            el("line", x1="2%", y1=_down(117), x2="22%", y2=_down(y)),
            _text(8, (117 + y) / 2 + (-16 if a else 28), first),
            _text(30, y + 5, _side("A", a), "cl-space-bold"),
        ]
        if not n.row(a):
            parts.append(_text(42, y + 5, "never happens", anchor="start"))
            said.append(f"{_side('A', a)} never happens")
            continue
        for b, end in zip(_SIDES, (y - 28, y + 28), strict=True):
            second, path = f"{n.cell[a, b]}/{n.row(a)}", f"{n.cell[a, b]}/{n.total}"
            parts += [
                el("line", x1="38%", y1=_down(y), x2="63%", y2=_down(end)),
                _text(47, (y + end) / 2 + (-10 if b else 23), second),
                _text(65, end + 5, _side("B", b), "cl-space-bold", "start"),
                _text(99, end + 5, path, anchor="end"),
            ]
            said.append(f"{_side('A', a)} {first}, then {_side('B', b)} {second}, makes {path}")
    return [
        _chart(f"Probability tree: {'; '.join(said)}", parts),
        el("p", "Multiply along a path to get the chance at its end."),
    ]


def _working(*lines: str) -> Node:
    return el(".cl-space-working", [el("p", line) for line in lines])


def addition(n: Counts) -> Child:
    why = "Adding A and B counts each outcome that is in both twice, so take those away once."
    return [
        _working(
            "P(A or B) = P(A) + P(B) \N{MINUS SIGN} P(A and B)",
            f"= {n.a}/{n.total} + {n.b}/{n.total} \N{MINUS SIGN} {n.both}/{n.total}",
            f"= {share(n.either, n.total)}",
        ),
        el("p", why if n.both else "Nothing is in both, so the two chances simply add."),
    ]


def independence(n: Counts) -> Child:
    a, b = Fraction(n.a, n.total), Fraction(n.b, n.total)
    times = "\N{MULTIPLICATION SIGN}"
    same = a * b == Fraction(n.both, n.total)
    verdict = "equal, so A and B are" if same else "different, so A and B are not"
    knowing = n.a > 0 and (
        f"Knowing that A happened {'leaves' if same else 'changes'} the chance of B"
        + (f" at {b}." if same else f" from {b} to {Fraction(n.both, n.a)}.")
    )
    return [
        _working(
            f"P(A and B) = {share(n.both, n.total)}",
            f"P(A) {times} P(B) = {a} {times} {b} = {a * b}",
        ),
        el("p", el("b", f"These are {verdict} independent. "), knowing),
    ]


VIEWS: dict[str, tuple[str, Callable[[Counts], Child]]] = {
    "cards": ("Outcomes only", lambda counts: None),
    "venn": ("Venn diagram", venn),
    "table": ("Table", table),
    "tree": ("Tree", tree),
    "addition": ("A or B", addition),
    "independence": ("Independent?", independence),
}
