"""A probability tree."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, groupby
from math import fsum, lcm
from operator import mul
from textwrap import wrap

from cardlab.odds._exact import P
from cardlab.odds.anatomy import parts_in, sources_of, unnamed
from cardlab.odds.diagram import Blank
from cardlab.odds.nouns import noun_of
from cardlab.odds.paths import Branch, Path, Paths, as_answer, called, equated, paths_of, stages_in
from cardlab.odds.pictures.blank_trees import BlankCounts, BlankTree
from cardlab.odds.quantity import Quantity, as_event, as_quantity
from cardlab.text.numbers import exact, nearest_whole, shown, with_decimal
from cardlab.text.refusal import Refusal
from cardlab.ui.charts import BAR
from cardlab.ui.nodes import Child, Node, el
from cardlab.ui.plots import Plot, across, chart, rem, scrolling, text_width

_LINE = 17  # pixels
_ALONG = 0.8  # how far along a branch its chance ends
_SMALL = 13  # pixels, for a branch's chance and for headings
_LEAST_BRANCH = 30  # pixels


class Tree:
    """It draws itself in a notebook, and prints as an outline."""

    _to_fill: tuple[str, Blank, bool] = ("card", None, False)  # as a `BlankTree` takes them
    _row = 38  # pixels
    _longest_line = 16  # letters, unless a label needs more than two such lines

    def __init__(
        self, found: Paths, event: Quantity | None, given: Quantity | None, noun: str = "times"
    ) -> None:
        self._found, self._event, self._given, self._noun = found, event, given, noun
        self._crowd = 0 if given is None else _crowd(found.paths)

    @cached_property
    def _diagram(self) -> BlankTree:
        return BlankTree(self._found, *self._to_fill)

    def _lit(self, path: Path) -> bool:
        return (self._event is not None or self._given is not None) and path.share > 0

    def _end(self, path: Path) -> str:
        if not self._crowd:
            return self._found.write(path.chance)
        return f"{nearest_whole(path.chance * self._crowd):,}"

    def _sentences(self) -> list[str]:
        paths, write = self._found.paths, self._found.write
        lit = [path.chance * path.share for path in paths if self._lit(path)]
        total = sum(lit, Fraction(0))
        event = "" if self._event is None else called(self._event, "the event")
        if self._given is None:
            adding = [" + ".join(map(write, lit)), write(total)] if 1 < len(lit) <= 6 else []
            added = equated(*adding, as_answer(total, write))
            return [
                "Multiply along a path to get the chance at its end.",
                event and f"For {event}, add the ticked paths: {added}",
                self._found.key,
            ]
        kept = sum((path.chance * path.kept for path in paths), Fraction(0))
        both, some = total * self._crowd, kept * self._crowd
        about = "" if both.denominator == some.denominator == 1 else "about "
        plain = "" if about or str(total / kept) == f"{both}/{some}" else f"{both}/{some} = "
        given = called(self._given, "the condition")
        those, of_those = nearest_whole(some), nearest_whole(both)
        return [
            f"Of {self._crowd:,} {self._noun}, expect {about}{those:,} with {given}.",
            event and f"Of those {those:,}, expect {about}{of_those:,} with {event}.",
            event and f"So the chance is {plain}{with_decimal(total / kept)}",
            self._found.key,
        ]

    def __repr__(self) -> str:
        lines = [*self._outline(self._found.paths, 0), *self._sentences()]
        return "\n".join(filter(None, lines))

    def _outline(self, paths: Sequence[Path], depth: int) -> Iterator[str]:
        for step, group in groupby(paths, lambda path: path.steps[depth]):
            first, *_ = after = list(group)
            line = f"{'  ' * depth}{step.words} ({step.written})"
            if depth + 1 < len(first.steps):
                yield from (line, *self._outline(after, depth + 1))
            else:
                yield f"{line}: {self._end(first)}{' ✓' * self._lit(first)}"

    def _repr_html_(self) -> str:
        said = [el("p", line, style="margin:0") for line in self._sentences() if line]
        return el("div", self._picture(), said, style="display:grid;gap:.4em")._repr_html_()

    def _picture(self) -> Node:
        heads, drawing, _, least = self._layout(f"of {self._crowd:,}" if self._crowd else "chance")
        size = f"min-width:{rem(least)};max-width:{rem(1.7 * least)}"
        return scrolling("Tree", el("div", heads, drawing, style=size))

    def _layout(self, last: str) -> tuple[Node, Node, list[float], float]:
        """Its headings, drawing, edges and least width. With no `last` heading, it has no ends.

        Widths are percentages, so that it fits a phone with its text the same size.
        """
        paths, headings = self._found.paths, self._found.headings
        columns = list(zip(*(path.steps for path in paths), strict=True))
        labels = [max(self._label_width(step.label) for step in each) for each in columns]
        branches = [max(_branch_width(step.written) for step in each) for each in columns]
        ends = max(text_width(f"✓ {self._end(path)}", bold=True) for path in paths) * bool(last)
        least = fsum([*labels, *branches, ends])
        edges = [0.0]  # where each stage's branches start and end, as shares of the width
        for branch, label in zip(branches, labels, strict=True):
            edges += [edges[-1] + branch / least, edges[-1] + (branch + label) / least]
        plot = Plot(self._row * len(paths) + 10)
        widths = [*map(sum, zip(branches, labels, strict=True)), ends]
        heads = el(
            "div",
            [el("b", each, style="padding:0 4px;text-align:center") for each in headings],
            el("b", last),
            style=f"display:grid;grid-template-columns:{' '.join(f'{w:.0f}fr' for w in widths)};"
            f"align-items:end;text-align:right;font-size:{rem(_SMALL)};line-height:1.2",
        )
        said = "Tree. " + "; ".join(map(str.strip, self._outline(paths, 0)))
        drawing = plot.draw(self._branches(plot, list(enumerate(paths)), 0, edges))
        return heads, chart(said, drawing), edges, least

    def _branches(
        self, plot: Plot, rows: list[tuple[int, Path]], depth: int, edges: list[float]
    ) -> Iterator[Child]:
        start, end, after = edges[2 * depth : 2 * depth + 3]
        root = self._middle(rows)
        for step, group in groupby(rows, lambda row: row[1].steps[depth]):
            below = list(group)
            y, lit = self._middle(below), any(self._lit(path) for _, path in below)
            dropped = self._given is not None and not any(path.kept for _, path in below)
            yield el(
                "line",
                x1=across(start + 0.005),
                y1=plot.down(root),
                x2=across(end),
                y2=plot.down(y),
                stroke=BAR if lit else "#888",
                stroke_width=4 if lit else 1.5,
                stroke_dasharray="3 4" if dropped else None,
                stroke_linecap="round",
            )
            shift = -7 if y <= root else 17
            yield plot.text(
                step.written,
                start + (end - start) * _ALONG,
                root + (y - root) * _ALONG + shift,
                text_anchor="end",
                style=f"font-size:{rem(_SMALL)}",
            )
            lines = self._lines(step.label)
            for n, line in enumerate(lines):
                down = y + 5 + _LINE * (n - (len(lines) - 1) / 2)
                yield plot.text(
                    line, (end + after) / 2, down, text_anchor="middle", font_weight=700
                )
            path = below[0][1]
            if depth + 1 < len(path.steps):
                yield self._branches(plot, below, depth + 1, edges)
            elif self._end(path):
                words, weight = f"{'✓ ' * lit}{self._end(path)}", 700 if lit else None
                yield plot.text(words, 0.995, y + 5, text_anchor="end", font_weight=weight)

    def _middle(self, rows: list[tuple[int, Path]]) -> float:
        return self._row * (rows[0][0] + rows[-1][0] + 1) / 2 + 5

    def _lines(self, label: str) -> list[str]:
        """A label on one line, or on two."""
        width = max(self._longest_line, len(label) // 2)
        first, *rest = wrap(label, width, break_long_words=False, break_on_hyphens=False) or [""]
        return [first, " ".join(rest)] if rest else [first]

    def _label_width(self, label: str) -> float:
        return max(text_width(line, bold=True) for line in self._lines(label)) + 6


class FrequencyTree(Tree):
    """Each branch has how many of the `total` come that way."""

    def __init__(self, found: Paths, total: int) -> None:
        if type(total := exact(total)) is not int or total < 1:
            raise Refusal(f"total is how many there are in all, such as 100, not {total!r}.")
        self._total = total
        paths = [path._replace(steps=(*self._counted(path),)) for path in found.paths]
        found = found._replace(paths=paths, write=lambda chance: f"{chance * total}/{total}")
        super().__init__(found, None, None)

    def _counted(self, path: Path) -> Iterator[Branch]:
        shares = accumulate((step.chance for step in path.steps), mul)
        for step, share in zip(path.steps, shares, strict=True):
            if (count := share * self._total) % 1:
                raise Refusal(
                    f"A total of {self._total:,} puts {shown(count)} on “{step.words}”. "
                    "Choose one that gives each branch a whole number."
                )
            yield step._replace(written=f"{int(count):,}")

    @cached_property
    def _diagram(self) -> BlankTree:
        return BlankCounts(self._found, self._total, self._to_fill[1])

    def _sentences(self) -> list[str]:
        return [f"{self._total:,} in all", self._found.key]


def _branch_width(chance: str) -> float:
    return max(_LEAST_BRANCH + 5 * len(chance), text_width(chance, _SMALL) / _ALONG)


def _crowd(paths: list[Path]) -> int:
    """How many to imagine, so that each path gets a whole number of them if it can."""
    shares = [path.chance * part for path in paths for part in (1, path.share, path.kept)]
    least = lcm(*(share.denominator for share in shares))
    round_numbers = [100, 1000, 10_000, 100_000, 1_000_000]
    if fitting := [n for n in round_numbers if n % least == 0]:
        return fitting[0]
    smallest = min(filter(None, shares))
    return (
        least if least <= 20_000 else next((n for n in round_numbers if n * smallest >= 10), 10**6)
    )


def tree(
    *stages: Quantity,
    given: Quantity | None = None,
    event: Quantity | None = None,
    noun: str = "times",
    blank: Blank = None,
    ends: bool = False,
    total: int | None = None,
) -> Tree:
    """A tree of these stages, or of the stages behind one event.

    >>> from cardlab import chance, where
    >>> ill = chance(0.1).named("ill")
    >>> positive = where(ill, chance(0.9), chance(0.2)).named("positive")
    >>> tree(ill, positive, given=positive, noun="people")
    ill (0.1)
      positive (0.9): 9 ✓
      not positive (0.1): 1
    not ill (0.9)
      positive (0.2): 18
      not positive (0.8): 72
    Of 100 people, expect 27 with “positive”.
    Of those 27, expect 9 with “ill”.
    So the chance is 9/27 = 1/3 ≈ 0.3333

    The ticked paths are those of `event`, or else of the last stage that is an event and is not
    the condition. With `given`, the ends are counts of `noun`. Without it, `noun` is what is taken
    from a bag, such as "counter". As a `Problem`'s answer it has boxes where `blank` says, and
    shows the chances of whole paths only with `ends`. A `total` makes it a frequency tree, with
    counts on its branches.
    """
    each = list(map(as_quantity, stages))
    if not each or not all(map(sources_of, each)):
        raise TypeError("Give the stages in order, or one event: cl.tree(first, second).")
    condition = None if given is None else as_quantity(given)
    events = [q for q in each if q._kind == "event" and not _alike(q, condition)]
    event = as_quantity(event) if event is not None else events[-1] if events else None
    wanted = [as_quantity(True) if q is None else q for q in (event, condition)]
    if event is not None or condition is not None:
        P(wanted[0], condition)  # for its refusals
    own = str(noun) if given is None and noun != "times" else ""
    found = _settled(each, as_event(wanted[0]), as_event(wanted[1]), own)
    if total is not None and given is not None:
        raise Refusal("A tree with given= chooses its own total. Leave out one of them.")
    made = (
        Tree(found, event, condition, str(noun)) if total is None else FrequencyTree(found, total)
    )
    made._to_fill = own or noun_of(parts_in(each)) or "card", blank, ends
    return made


def _settled(stages: list[Quantity], event: Quantity, given: Quantity, noun: str) -> Paths:
    """With a last stage for the condition or the event, if the others leave it open."""
    if len(stages) == 1 and _alike(stages[0], event):
        return paths_of([], event, given, noun)
    stages = stages_in(stages) if len(stages) == 1 else stages
    found = paths_of(stages, event, given, noun)
    if any(0 < path.kept < 1 for path in found.paths):
        found = paths_of(stages := [*stages, given], event, given, noun)
    if any(0 < path.share < 1 for path in found.paths):
        found = paths_of([*stages, event], event, given, noun)
    return found


def _alike(a: Quantity, b: Quantity | None) -> bool:
    return b is not None and unnamed(a) is unnamed(b)
