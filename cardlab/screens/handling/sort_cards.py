"""Outcomes for a student to put in the regions of a Venn diagram, or in a two-way table."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import product, zip_longest
from random import Random
from typing import Any, NamedTuple

from cardlab.odds.blank_tables import BlankTable, Filling
from cardlab.odds.measures import Part
from cardlab.odds.pictures.venn import Venn
from cardlab.odds.regions import Region, regions_of
from cardlab.screens.handling._handled import Handled
from cardlab.screens.handling.laid_out import LaidOut, face
from cardlab.screens.kept import count
from cardlab.ui.nodes import Child, Node, button, el

_BY_HAND, _LARGE = 5, 12  # after so many, the rest of a large deck can be sorted at once
_LONGEST_NAME = 24  # of a circle, or else it has a letter


class Thing(NamedTuple):
    name: str
    region: Region
    faces: list[Node]


def _face(part: Part, entry: int) -> Node:
    """A die of many faces is a row of numbers, which pips would only confuse."""
    is_numbers = part.die and part.die.shape == "die" and len(part.entries) > 6
    return el("span", part.entries[entry].name) if is_numbers else face(part, entry)


def _things_in(space: LaidOut) -> list[Thing]:
    """Mixed, with one from each region in turn, so that the first few show every case."""
    sets, piles = [*map(space.where, space.roots)], dict[Region, list[Thing]]()
    for n in Random(0).sample(range(len(space.outcomes)), len(space.outcomes)):
        drawn = [*zip(space.draws, space.entries(n), strict=True)]
        name = ", ".join(part.entries[entry].label for part, entry in drawn)
        region = tuple(n in each for each in sets)
        thing = Thing(f"({name})" if drawn[1:] else name, region, [_face(*each) for each in drawn])
        piles.setdefault(region, []).append(thing)
    rounds = ([*filter(None, each)] for each in zip_longest(*piles.values()))
    return [thing for n, some in enumerate(rounds) for thing in Random(n).sample(some, len(some))]


class SortCards(Handled):
    def __init__(self, space: LaidOut, is_table: bool, title: str) -> None:
        self._things, self._words, self._is_table = _things_in(space), space.words, is_table
        super().__init__(title, [(thing.name, thing.region) for thing in self._things])
        names, key, regions = self._words, [], regions_of(len(self._words))
        if len({*names}) < len(names) or max(map(len, names)) > _LONGEST_NAME:
            key = [f"{letter}: {name}" for letter, name in zip("ABC", names, strict=False)]
            names = [*"ABC"[: len(names)]]
        cells: dict[Any, Any] = dict.fromkeys(regions, 0)
        self._names, self._key, self._venn = names, key, Venn(names, cells, key)
        self._called = dict(zip(regions, self._venn.regions, strict=True))
        if is_table:
            self._table = BlankTable(cells, [(True, False)] * 2, Filling(names))
            self._called = {r: self._table._name(1 - r[0], 1 - r[1]) for r in regions}
        self._start()

    def work(self) -> Any:
        return self._placed

    def resume(self, work: Any) -> None:
        self._start([*dict.fromkeys(count(each, len(self._things) - 1) for each in work)])

    def _start(self, placed: Sequence[int] = ()) -> None:
        self._placed, self._said = [*placed], ""
        self._wrong: Region | None = None
        self._left = [n for n in range(len(self._things)) if n not in placed]
        self._held = self._left[0] if self._left else None
        self.done |= not self._left
        self.turn += 1

    def _pick(self, place: int) -> None:
        self._held, self._said, self._wrong = place, "", None

    def _put(self, region: Region) -> None:
        if self._held is None:
            return
        thing = self._things[self._held]
        if region == thing.region:
            self._start([*self._placed, self._held])
            self._said = f"Yes, {thing.name} goes in “{self._called[region]}”. "
            return
        n = next(n for n, inside in enumerate(thing.region) if inside != region[n])
        where = f"{'inside' if thing.region[n] else 'outside'} that circle"
        if self._is_table:
            where = f"in the other {'column' if n else 'row'}"
        fits = "fits" if thing.region[n] else "does not fit"
        self._wrong = region
        self._said = f"No: {thing.name} {fits} “{self._words[n]}”, so it goes {where}."

    def draw(self) -> Node:
        diagram = self._in_table() if self._is_table else self._in_venn()
        may_finish = len(self._placed) >= _BY_HAND and len(self._things) > _LARGE and self._left
        finish = partial(self._start, [*self._placed, *self._left])
        return self.frame(
            "sort",
            el(
                ".cl-sort-area",
                self._tray() if self._left else self._results(),
                el("div", diagram, data_drop=True, data_arrows=True),
                data_drags=True,
                data_sets=len(self._words),
            ),
            self._status(),
            bool(may_finish) and button("Sort the rest", finish, main=True),
            not self._left and button("Start again", self._start),
        )

    def _status(self) -> str:
        if self._held is None:
            return f"{self._said}All {len(self._things)} are sorted."
        name = self._things[self._held].name
        how = "" if self._placed else " Tap the place, or drag it."
        return self._said if self._wrong else f"{self._said}Where does {name} go?{how}"

    def _tray(self) -> Node:
        shown = self._left[: max(1, 5 // len(self._things[0].faces))]
        things = [
            el(
                "button.cl-sort-thing",
                el(".cl-sort-faces", self._things[n].faces, aria_hidden=True),
                key=f"thing {n}",
                type="button",
                aria_label=self._things[n].name,
                aria_pressed=n == self._held,
                data_drag=True,
                data_card=True,
                on_click=partial(self._pick, n),
            )
            for n in shown
        ]
        more = len(self._left) > len(shown) and el(".cl-fine", f"+{len(self._left) - len(shown)}")
        return el(".cl-sort-tray", things, more, role="group", aria_label="Next", data_arrows=True)

    def _results(self) -> Node:
        regions, lines = [thing.region for thing in self._things], []
        counts = [*map(sum, zip(*regions, strict=True)), sum(map(all, regions))]
        names = [*self._names, "all three" if self._names[2:] else "both"]
        for name, ways in zip(names, counts, strict=True):
            forms = dict.fromkeys([f"{ways}/{len(regions)}", str(Fraction(ways, len(regions)))])
            lines.append(el("li", f"P({name}) = {' = '.join(forms)}"))
        return el("ul.cl-sort-tray", lines)

    def _within(self, *regions: Region) -> list[int]:
        return [n for n in self._placed if self._things[n].region in regions]

    def _place(self, region: Region) -> Node:
        """Its count, and the latest things that there is room for."""
        inside, room = self._within(region), 8 if len(region) == 2 else 5
        room = 2 if len(self._things) > _LARGE else room if any(region) else 5
        latest = inside[-max(1, room // len(self._things[0].faces) ** 2) :]
        things = [
            el(".cl-sort-faces", self._things[n].faces, key=f"thing {n}", data_card=True)
            for n in latest
        ]
        names = "".join(f" {self._things[n].name}." for n in inside if len(inside) <= room)
        return el(
            "button.cl-sort-place",
            el("div", el("b.cl-sort-count", len(inside)), things, aria_hidden=True),
            key=f"place {region}",
            type="button",
            aria_label=f"{self._called[region]}: {len(inside)}.{names}",
            aria_disabled=not self._left,
            data_wrong=region == self._wrong,
            on_click=partial(self._put, region),
        )

    def _in_venn(self) -> Child:
        places = {name: self._place(region) for region, name in self._called.items()}
        return self._venn.draw(places, taps=places)

    def _in_table(self) -> Child:
        slots = {}
        sides = {0: [True], 1: [False], None: [True, False]}
        for (row, column), name in self._table._names.items():
            regions = [*product(sides[row], sides[column])]
            total = el("b", len(self._within(*regions)))
            slots[name] = total if len(regions) > 1 else self._place(regions[0])
        return [self._table._with_slots(slots), [el("div", line) for line in self._key]]
