"""A Venn diagram of two or three events."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import compress, pairwise
from math import acos, atan2, cos, dist, lcm, pi, prod, sin, tau

from cardlab.odds._exact import P, counted_deals
from cardlab.odds.anatomy import has_chances, has_stages, parts_in, unnamed
from cardlab.odds.diagram import Blank, Diagram, Place, Slips, Sum, Value
from cardlab.odds.facts import population_of
from cardlab.odds.paths import as_decimal, writer
from cardlab.odds.quantity import Quantity, as_event
from cardlab.odds.regions import Phrase, Region, region_name, regions_of
from cardlab.odds.wording import told_apart
from cardlab.text.numbers import Exact, brief, short_of_certain
from cardlab.text.refusal import Refusal
from cardlab.ui.nodes import Child, Node, el
from cardlab.ui.plots import across, rem, scrolling, text_width

# In pixels on a phone. The circles are placed to leave the most room in the smallest regions.
_WIDTH, _HEIGHTS, _RADIUS = 300, {2: 248, 3: 290}, 95
_CENTRES = ((98, 99), (202, 99), (150, 189))
_SPOTS = {
    2: ((55, 99), (150, 99), (245, 99), (260, 220)),
    3: ((56, 76), (150, 61), (244, 76), (91, 163), (150, 129), (209, 163), (150, 236), (266, 262)),
}
_ROOM = {2: 70, 3: 52}  # across the narrowest region
_COLOURS = ("#2f7fd6", "#d9701a", "#2a9d63")  # each shows on white and on black
_LONGEST_NAME = 40


class Venn(Diagram):
    """It draws itself in a notebook, and prints as a list. `regions` has each value by its name."""

    _title = "Venn diagram"

    def __init__(
        self,
        names: Sequence[str],
        sizes: Mapping[Region, Value],
        key: Sequence[str] = (),
        decimals: bool = False,
    ) -> None:
        """The `key` says what the `names` stand for, if they are only letters."""
        self._names, self.key, self._decimals = names, key, decimals
        self._regions = {region_name(names, each): each for each in regions_of(len(names))}
        self.regions = {name: sizes[each] for name, each in self._regions.items()}
        self._total = sum(self.regions.values())

    def region_called(self, words: str) -> str:
        """The name of the one region that some words mean, such as "A and not B", or else ""."""
        try:
            meant = Phrase(words, self._names).regions
        except Refusal:
            return ""
        return region_name(self._names, meant.pop()) if len(meant) == 1 else ""

    def _written(self, value: Value) -> str:
        if isinstance(self._total, int):
            return f"{value:,}"
        if self._decimals:
            return as_decimal(Fraction(value))
        common = lcm(*(each.denominator for each in self.regions.values()))
        shared = 0 < value < 1 < common < 10_000  # so that they can be added by eye
        return f"{value * common}/{common}" if shared else brief(Fraction(value))

    def _lines(self) -> list[str]:
        return [f"{name}: {self._written(value)}" for name, value in self.regions.items()]

    def __repr__(self) -> str:
        total = [f"{self._total:,} in all"] if isinstance(self._total, int) else []
        return "\n".join([*self.key, *self._lines(), *total])

    def _repr_html_(self) -> str:
        return self.picture()._repr_html_()

    def picture(self, shaded: Collection[str] = ()) -> Node:
        """With its values, and with the regions of these names shaded."""
        slots = {name: _number(self._written(v), v) for name, v in self.regions.items()}
        shading = [f"Shaded: {', '.join(shaded)}"] * bool(shaded)
        said = ". ".join([self._title, *self.key, "; ".join(self._lines()), *shading])
        widest = max(text_width(str(line.children[0])) for n in slots.values() for line in n)
        drawn = el("div", self.draw(slots, shaded), role="img", aria_label=said)
        least = max(240, _WIDTH * widest / _ROOM[len(self._names)])
        drawn.attributes["style"] = f"min-width:{rem(least)}"
        return scrolling(self._title, drawn)

    def draw(
        self,
        slots: Mapping[str, Child],
        shaded: Collection[str] = (),
        taps: Mapping[str, Node] | None = None,
    ) -> Node:
        """With no values of its own. Touching a region presses its button among the `taps`."""
        sets, height = len(self._names), _HEIGHTS[len(self._names)]
        areas = [
            el(
                "path",
                d=_outline(region),
                fill="#3d8bdc80" if name in shaded else "transparent",
                fill_rule="evenodd",
                key=f"{taps[name].key} area" if taps else "",
                on_click=taps and taps[name].actions.get("click"),
                data_any_turn=bool(taps and "data-any-turn" in taps[name].attributes),
            )
            for name, region in self._regions.items()
            if taps or name in shaded
        ]
        circles = [
            el("circle", cx=x, cy=y, r=_RADIUS, fill="none", stroke=colour, stroke_width=2.5)
            for (x, y), colour in zip(_CENTRES[:sets], _COLOURS, strict=False)
        ]
        held = [
            el(
                ".cl-region",
                slots.get(name),
                style=f"position:absolute;left:{across(x / _WIDTH)};top:{across(y / height)};"
                f"width:{across(_ROOM[sets] / _WIDTH)};transform:translate(-50%,-50%);"
                "display:flex;flex-direction:column;align-items:center",
            )
            for name, (x, y) in zip(self._regions, _SPOTS[sets], strict=True)
        ]
        labels = [
            el("b", name, style=f"border-bottom:3px solid {colour};overflow-wrap:normal")
            for name, colour in zip(self._names, _COLOURS, strict=False)
        ]
        row = "position:relative;display:grid;grid-auto-flow:column;grid-auto-columns:1fr;gap:8px;"
        row += "place-items:end center;margin:.3em .5em;text-align:center;pointer-events:none"
        box, whole = f"0 0 {_WIDTH} {height}", "display:block;width:100%;overflow:visible"
        shapes = el("svg", areas, circles, viewBox=box, aria_hidden=True, style=whole)
        frame = el(
            "div",
            el("div", labels[:2], style=f"{row};z-index:1"),
            el("div", shapes, held, style="position:relative"),
            sets == 3 and el("div", labels[2], style=f"{row};margin-top:0"),
            style="border:2px solid #888;border-radius:6px;overflow:hidden;line-height:1.2",
        )
        key = [el("div", line, style="margin-top:.2em") for line in self.key]
        return el(".cl-venn", frame, key, style=f"max-width:{rem(380)};isolation:isolate")

    def _with_slots(self, slots: Mapping[str, Child]) -> Node:
        drawn = el("div", self.draw(slots), style=f"min-width:{rem(270)}")
        return el("div", drawn, style="overflow-x:auto")

    def _places(self) -> list[Place]:
        what = "How many" if isinstance(self._total, int) else "Chance"
        return [
            Place(name, "regions", f"{what}: {name}", value, self._written(value))
            for name, value in self.regions.items()
        ]

    def _sums(self) -> Iterator[Sum]:
        yield Sum((*self.regions,), self._total, "The regions")

    def _within(self, *sets: int) -> Value:
        """How much is in all of these sets."""
        inside = (name for name, region in self._regions.items() if all(region[n] for n in sets))
        return sum(self.regions[name] for name in inside)

    def _slips(self, name: str) -> Slips:
        region, every = self._regions[name], range(len(self._names))
        inside, own = [*compress(every, region)], self.regions[name]
        each = [self._within(n) for n in every]
        if not inside:
            yield self._total - own, "That is what is inside the circles. This region is the rest."
            yield self._total - sum(each), "Adding whole circles counts their overlap twice."
            for n in every:
                yield self._total - each[n], f"That is all that is outside {self._names[n]}."
        elif not all(region):
            whole, words = self._within(*inside), name.removesuffix(" only")
            yield whole, f"{self._written(whole)} is all of {words}, and not {name}."
            if len(inside) == 1 and len(region) == 3:
                twice = "That takes away the middle twice. It is in both of the overlaps."
                yield own - self._within(*every), twice
                yield own + self._within(*every), "The middle must be taken away as well."
        else:
            outside = [*self.regions.values()][-1]
            yield self._total - outside, "That is in at least one circle. This is their overlap."
            if len(region) == 2:
                yield own - outside, "That forgets those that are in neither circle."
            if not isinstance(self._total, int):
                yield prod(each), "Chances multiply only if the events are independent."
        if isinstance(self._total, int):
            yield Fraction(own, self._total), "That is a chance. This diagram shows how many."


def _number(written: str, value: Value) -> list[Node]:
    """A long fraction stands on two lines, and a longer number is rounded."""
    if not isinstance(value, int) and max(map(len, written.split("/"))) > 7:
        written = f"≈{short_of_certain(value)}"
    top, *bottom = written.split("/") if len(written) > 5 else [written]
    return [
        el("span", top, style="white-space:nowrap"),
        *(el("span", each, style="border-top:1px solid") for each in bottom),
    ]


@cache
def _outline(region: Region) -> str:
    """An SVG path. That of the outside goes far past the drawing, which its frame cuts off."""
    centres, arcs = _CENTRES[: len(region)], []

    def at(centre: tuple[int, int], angle: float) -> tuple[float, float]:
        return centre[0] + _RADIUS * cos(angle), centre[1] + _RADIUS * sin(angle)

    for own, (x, y) in enumerate(centres):
        others = {n: each for n, each in enumerate(centres) if n != own}
        crossings = sorted(
            (atan2(v - y, u - x) + side * acos(dist((x, y), (u, v)) / 2 / _RADIUS)) % tau
            for u, v in others.values()
            for side in (1, -1)
        )
        for start, end in pairwise([*crossings, crossings[0] + tau]):
            middle = at((x, y), (start + end) / 2)
            if all((dist(middle, each) < _RADIUS) == region[n] for n, each in others.items()):
                ends = [at((x, y), start), at((x, y), end)][:: 1 if region[own] else -1]
                arcs.append((ends[0], ends[1], f"{end - start > pi:d} {region[own]:d}"))
    here = arcs[0][0]
    path = f"M{here[0]:.2f} {here[1]:.2f}"
    for _ in arcs:
        _, here, flags = min(arcs, key=lambda arc: dist(arc[0], here))
        path += f"A{_RADIUS} {_RADIUS} 0 {flags} {here[0]:.2f} {here[1]:.2f}"
    return f"{path}Z" if any(region) else f"{path}ZM-9 -300H309V600H-9Z"


def venn(a: Quantity, b: Quantity, c: Quantity | None = None, *, blank: Blank = None) -> Venn:
    """A Venn diagram of two or three events. Name them with `.named`, or they are given letters.

    >>> from cardlab import events
    >>> venn(*events({"French": 18, "Spanish": 14, "neither": 5}, total=30))
    French only: 11
    French and Spanish: 7
    Spanish only: 7
    neither: 5
    30 in all

    It has counts if there is a total, or for one card or fair die, and otherwise chances. As a
    `Problem`'s answer, it has boxes where `blank` says.
    """
    given = [a, b] if c is None else [a, b, c]
    for each in given:
        P(each)  # for its refusals
    sets = list(map(as_event, given))
    ways, total = counted_deals(sets, None), _total(sets)
    chances = {r: Exact(ways.get(r, 0), sum(ways.values())) for r in regions_of(len(sets))}
    sizes = {region: int(p * total) if total else p for region, p in chances.items()}
    population = population_of(sets)
    decimals = population.decimals if population else writer(sets) is as_decimal
    decimals &= all(10**9 % p.denominator == 0 for p in chances.values())
    names, key = told_apart(sets), []
    named = all(unnamed(each) is not each for each in given)
    if not named or len({*names}) < len(names) or max(map(len, names)) > _LONGEST_NAME:
        key = [f"{letter}: {name}" for letter, name in zip("ABC", names, strict=False)]
        names = [*"ABC"[: len(sets)]]
    made = Venn(names, sizes, key, decimals)
    made._blank = blank
    return made


def _total(sets: Sequence[Quantity]) -> int:
    """How many equally likely things these events sort, or 0."""
    parts = parts_in(sets)
    if [part.size for part in parts] != [1] or has_stages(sets) or has_chances(parts[0]):
        return 0
    population = population_of(sets)
    return population.total if population else parts[0].source.deck.size
