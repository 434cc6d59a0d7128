"""Methods that sort everything first: a two-way table, and a Venn diagram."""

import operator
from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import combinations
from math import lcm
from typing import Any, TypeAlias

from cardlab.odds._exact import counted_deals
from cardlab.odds.anatomy import has_chances, sources_of, unnamed
from cardlab.odds.arithmetic import LOGIC
from cardlab.odds.explaining._working import Piece, Query, Working, grid_of, say, steps
from cardlab.odds.facts import Population, population_of
from cardlab.odds.one_card import RandomCard
from cardlab.odds.paths import as_decimal, out_of, stages_in
from cardlab.odds.pictures.venn import venn
from cardlab.odds.quantity import Operation, Quantity
from cardlab.odds.regions import Region, region_name, regions_of
from cardlab.odds.wording import negated, told_apart
from cardlab.text.numbers import in_order, shown
from cardlab.text.wording import listed

_MOST_ACROSS = 6
_Area: TypeAlias = frozenset[Region]


class _Sorted:
    """How much falls in each cell, by some `sides`, and which cells are `kept` and are `hits`."""

    def __init__(self, question: Query, sides: list[Quantity]) -> None:
        ways = counted_deals([*sides, *question.verdicts], None)
        part = question.parts[0] if [each.size for each in question.parts] == [1] else None
        self.counts = bool(part and not question.staged and not has_chances(part))
        self.whole = part.source.deck.size if part and self.counts else 1
        scale = Fraction(self.whole, sum(ways.values()))
        self.sizes = Counter[Any]({row[:-2]: n * scale for row, n in ways.items()})
        self.kept, self.hits = ([row[:-2] for row in ways if row[side]] for side in (-2, -1))
        self.settles = len(self.sizes) == len(ways)  # no cell is partly in the event
        self._question, self._below = question, lcm(*(n.denominator for n in self.sizes.values()))

    def write(self, size: Any) -> str:
        decimals = self._question.write is as_decimal
        return as_decimal(Fraction(size)) if decimals else out_of(self._below, Fraction(size))

    def size(self, cells: Any) -> Fraction:
        return Fraction(sum(self.sizes[cell] for cell in cells))

    def added(self, cells: Any) -> str:
        terms = [self.write(self.sizes[cell]) for cell in cells]
        return f"{' + '.join(terms)} = " * (len(terms) > 1) + self.write(self.size(cells))

    def working(self, method: str, pieces: list[Piece], marked: str) -> Working:
        given, top, bottom = self._question.given, self.size(self.hits), self.size(self.kept)
        if given is not None:
            pieces.append(say(f"Look only at “{given}”: {self.added(self.kept)}."))
        opening = "It happens" if given is None else "Of that, it happens"
        pieces.append(say(f"{opening} in the {marked}: {self.added(self.hits)}."))
        last = f"{top}/{bottom}" if self.counts else self.write(top)
        if given is not None and not self.counts:
            last = f"{last} ÷ {self.write(bottom)}"
        return Working(method, pieces, top / bottom, last)


def _events_in(question: Query) -> list[Quantity]:
    """Those that it joins with "and", "or" and "not"."""
    if population := population_of(question.roots):
        return list(population.events)
    found, stack = {}, question.roots[::-1]
    while stack:
        inner = unnamed(each := stack.pop())
        is_join = isinstance(inner, Operation) and inner._function in (*LOGIC, operator.not_)
        if is_join and (inner is each or each is question.asked):
            stack += inner._inputs[::-1]
        elif sources_of(each):
            found[inner] = each
    return list(found.values())


def _fields(question: Query) -> dict[str, Quantity]:
    """If it picks one from a table of frequencies, what the table's headings are."""
    if [part.size for part in question.parts] != [1] or question.staged:
        return {}
    part, one = question.parts[0], RandomCard(question.parts[0])
    if all(type(value) is tuple and len(value) == 2 for value in part.values):
        return {" " * n: one.map(operator.itemgetter(n)) for n in (0, 1)}
    if part.die or len(set(part.entries)) == part.source.deck.size:
        return {}
    shared = [w for w in part.entries[0].attributes if all(w in c.attributes for c in part.entries)]
    return {word: getattr(one, word) for word in shared}


def two_way(question: Query) -> Working | None:
    choices = list(combinations(_fields(question).items(), 2))
    if question.chosen:
        for each in (_events_in(question), stages_in(question.roots)):
            choices += combinations(zip(told_apart(each), each, strict=True), 2)
    for pair in choices[:10]:
        cells = _Sorted(question, [side for _, side in pair])
        down, across = (
            _headings(name.strip(), {cell[n] for cell in cells.sizes})
            for n, (name, _) in enumerate(pair)
        )
        if cells.settles and all(1 < len(side) <= _MOST_ACROSS for side in (down, across)):
            break
    else:
        return None
    rows = [
        [
            (cells.write(cells.size((r, c) for r in rs for c in cs)), (*rs, *cs) in cells.hits)
            for cs in (*([c] for c in across), [*across])
        ]
        for rs in (*([r] for r in down), [*down])
    ]
    drawn = grid_of([*down.values(), "total"], [*across.values(), "total"], rows)
    opening = say(f"Put the {'numbers' if cells.counts else 'chances'} in a table, with totals.")
    return cells.working("table", [opening, drawn], "marked part")


def _headings(name: str, values: set[Any]) -> dict[Any, str]:
    if all(isinstance(value, bool) for value in values):
        return {True: name, False: negated(name)}
    return {v: v if isinstance(v, str) else f"{name} {shown(v)}".strip() for v in in_order(values)}


def regions(question: Query) -> Working | None:
    population, events = population_of(question.roots), _events_in(question)
    if not (population or question.chosen) or len(events) not in (2, 3):
        return None
    if not (cells := _Sorted(question, events)).settles:
        return None
    diagram, every = venn(*events), regions_of(len(events))
    cells.kept, cells.hits = ([r for r in every if r in each] for each in (cells.kept, cells.hits))
    shaded = [region_name(diagram._names, region) for region in cells.hits]
    pieces = [Piece(repr(diagram) * (not population), diagram.picture(shaded), diagram.draw({}))]
    if population:
        pieces.append(steps("Fill in the Venn diagram:", _filling(population, cells)))
    working = cells.working("venn", pieces, f"shaded part ({'; '.join(shaded) or 'nothing'})")
    if question.given is None and len(events) == 2 and cells.hits == every[:3]:
        a, b = diagram._names
        sizes = (cells.write(cells.size(each)) for each in (every[:2], every[1:3], every[1:2]))
        rule = f"Or, by the addition rule, add {a} and {b}, and take away the overlap"
        total = cells.write(cells.size(cells.hits))
        pieces.append(say(f"{rule}: {'{} + {} − {}'.format(*sizes)} = {total}."))
    return working


def _filling(population: Population, cells: _Sorted) -> Iterator[tuple[str, str]]:
    """A line for each region: those that are given, and then each that follows from them."""
    names = list(map(str, population.events))
    every = regions_of(len(names))
    stated = [frozenset(fact.regions) for fact, _ in population.facts if fact.given is None]
    known, done = [*stated, frozenset(every)], set[Region]()

    def size(area: Any) -> str:
        return cells.write(cells.size(area))

    while left := [region for region in every if region not in done]:
        ways = _ways_on(population, known, done, size)
        area, reason, sum_ = next(ways, (frozenset(left[:1]), "from all the facts together", ""))
        if len(area) == 1:
            done |= area
            name = region_name(names, *area)
        else:
            known.append(area)
            name = _name(names, area)
        yield name + f" ({reason})" * bool(reason), f"{sum_} = " * bool(sum_) + size(area)


def _ways_on(
    population: Population, known: list[_Area], done: set[Region], size: Callable[[Any], str]
) -> Iterator[tuple[_Area, str, str]]:
    """What can be found next, the plainest first: an area, the reason, and the sum."""
    every = regions_of(len(population.events))
    for area in sorted(known, key=len):
        if len(area - done) == 1:
            terms = [size(area), *(size([r]) for r in every if r in area & done)]
            yield area - done, "given" * (len(area) == 1), " − ".join(terms) * (len(area) > 1)
    for fact, chance in population.facts:
        if fact.given and (whole := frozenset(fact.given)) in known:
            part = whole & fact.regions
            if part not in known and part - done:
                share = shown(chance) if population.decimals else chance
                yield part, "", f"{share} × {size(whole)}"
    union = frozenset(filter(any, every))
    for area in known[:]:
        rest = frozenset(every) - area
        if rest not in known and rest in (union, *(fact.given for fact, _ in population.facts)):
            yield rest, "", f"{size(every)} − {size(area)}"
    sets = range(len(population.events))
    within = {
        ns: frozenset(r for r in every if all(r[n] for n in ns))
        for k in sets
        for ns in combinations(sets, k + 1)
    }
    *outer, (_, middle) = within.items()
    if middle - done and all(area in known for area in (union, *dict(outer).values())):
        terms = [f"{'+' if (len(sets) - len(ns)) % 2 else '−'} {size(a)}" for ns, a in outer]
        terms.append(f"{'+' if len(sets) % 2 else '−'} {size(union)}")
        ordered = " ".join(sorted(terms, key=lambda term: term[0] != "+"))
        yield middle, "by the addition rule, as the overlap is counted twice", ordered[2:]


def _name(names: list[str], area: _Area) -> str:
    if area == frozenset(filter(any, regions_of(len(names)))):
        return " or ".join(names)
    fixed = [{region[n] for region in area} for n in range(len(names))]
    said = [
        n if v == {True} else f"not {n}" for n, v in zip(names, fixed, strict=True) if len(v) < 2
    ]
    if len(area) == 2 ** (len(names) - len(said)):
        return " and ".join(said)
    return listed((region_name(names, r) for r in regions_of(len(names)) if r in area), "or")
