"""A tree with a slot on each branch, and the mistakes that are made in filling one in."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from math import prod

from cardlab.odds.diagram import BOX_WIDTH, Blank, Diagram, Place, Slips, Sum, Value
from cardlab.odds.paths import Branch, Paths
from cardlab.odds.wording import ORDINALS, capital
from cardlab.ui.nodes import Child, Node, el, fixed
from cardlab.ui.plots import across, scrolling, text_width

_Route = tuple[str, ...]  # the word for each step from the root
_PHONE, _STAGE, _WIDEST_ABOVE = 280, 72, 110  # pixels: all the room, a fork and box, and a label


class BlankTree(Diagram):
    """`noun` is what is taken from a bag. With `ends`, those that are not blank are shown."""

    _title = "Tree"

    def __init__(self, found: Paths, noun: str, blank: Blank, ends: bool) -> None:
        self._found, self._noun, self._blank, self._shows_ends = found, noun, blank, ends
        self._steps: dict[_Route, Branch] = {}
        self._rows: dict[_Route, list[int]] = {}  # the paths that go through each fork
        for row, path in enumerate(found.paths):
            route = tuple(map(_word, path.steps))
            for depth in range(len(route) + 1):
                self._rows.setdefault(route[:depth], []).append(row)
            self._steps |= {route[: n + 1]: step for n, step in enumerate(path.steps)}
        self._branches = {_name(route): route for route in sorted(self._steps, key=len)}
        whole = [route for route in self._steps if len(route) == len(found.headings) > 1]
        self._ends = {" then ".join(route): route for route in whole}

    def _along(self, route: _Route) -> list[Branch]:
        return [self._steps[route[: n + 1]] for n in range(len(route))]

    def _spoken(self, route: _Route) -> list[str]:
        """Such as "red first". An event's own words need no ordinal."""
        return [
            word if word != step.label or heading in word else f"{word} {ordinal}"
            for word, step, heading, ordinal in zip(
                route, self._along(route), self._found.headings, ORDINALS, strict=False
            )
        ]

    def _places(self) -> list[Place]:
        places = []
        for name, route in self._branches.items():
            step, (*before, last) = self._steps[route], self._spoken(route)
            label = f"Chance of {last}{', after ' * bool(before)}{' and '.join(before)}"
            places.append(Place(name, "branches", label, step.chance, step.written))
        for name, route in self._ends.items():
            path = self._found.paths[self._rows[route][0]]
            label = f"Chance of the whole path: {' and '.join(self._spoken(route))}"
            written, shown = self._found.write(path.chance), self._shows_ends
            along = tuple(_name(route[: n + 1]) for n in range(len(route)))
            places.append(Place(name, "ends", label, path.chance, written, shown, route, along))
        return places

    def _sums(self) -> Iterator[Sum]:
        for fork in sorted(self._rows, key=len):
            if names := tuple(n for n, route in self._branches.items() if route[:-1] == fork):
                where = f"After {' then '.join(fork)}" if fork else "At the start"
                yield Sum(names, 1, f"{where}, these branches")
        if self._ends:
            yield Sum((*self._ends,), 1, "The ends of the paths")

    def _slips(self, name: str) -> Slips:
        if name in self._ends:
            chances = [step.chance for step in self._along(self._ends[name])]
            yield sum(chances), _ADDED
            yield chances[-1], "That is only the last branch. Multiply along the whole path."
        elif len(route := self._branches[name]) > 1:
            yield from self._slips_with_a_bag(route)
            path = prod(step.chance for step in self._along(route))
            yield path, "That is the whole path. A branch has the chance of its own step alone."
            for other, step in self._steps.items():
                if len(other) == len(route) and other[-1] == route[-1]:
                    after = " then ".join(route[:-1])
                    yield (
                        step.chance,
                        f"This branch comes after {after}. Use the chance in that case.",
                    )

    def _slips_with_a_bag(self, route: _Route) -> Slips:
        *earlier, source = self._found.sources[: len(route)] or [None]
        if source is None or source not in earlier:
            return
        taken = [w for w, each in zip(route, earlier, strict=False) if each is source]
        size, word, noun, depth = source.deck.size, route[-1], self._noun, len(route) - 1
        # Over all paths, an outcome is as likely at any stage as it is from the full bag.
        alike = [path for path in self._found.paths if _word(path.steps[depth]) == word]
        full = sum((path.chance for path in alike), Fraction(0)) * size
        left, gone = size - len(taken), f"The {ORDINALS[len(taken) - 1]} {noun}"
        if source.replace:
            fewer = full - taken.count(word)
            for top, bottom in ((fewer, left), (full, left), (fewer, size)):
                if bottom > 0:
                    yield top / bottom, f"{gone} is put back, so nothing has changed."
            return
        now, lead = self._steps[route].chance * left, f"{gone} is not put back"
        yield full / size, f"{lead}, so there are fewer to pick from."
        yield full / left, f"{lead}, so the top of the fraction goes down too."
        yield now / size, f"{lead}, so the bottom of the fraction goes down too."
        if now == full:
            yield (full - 1) / left, "None of these has been taken, so the top stays as it was."

    def _reason(self, name: str, values: Mapping[str, Value]) -> str:
        route = self._ends.get(name, ())
        own = [values.get(_name(route[: n + 1]), 0) for n in range(len(route))]
        if own and all(own) and values[name] == prod(own):
            return "You multiplied rightly, but a branch on this path is wrong."
        return _ADDED if own and all(own) and values[name] == sum(own) else ""

    def _with_slots(self, slots: Mapping[str, Child]) -> Node:
        """A grid with a row for each path. A stage has three columns: lines, slots and labels."""
        stages, ends = len(self._found.headings), [n for n in self._ends if n in slots]
        # Where a phone has no room for labels beside the boxes, they stand above them.
        width = sum(self._label_widths) + _STAGE * stages + BOX_WIDTH * bool(ends)
        tight = width > _PHONE and max(self._label_widths) <= _WIDEST_ABOVE
        columns = f"repeat({stages},var(--stage)){' var(--slot)' * bool(ends)}"
        tree = el(
            ".cl-tree" + ".cl-tight" * tight,
            self._frame,
            bool(ends) and el("b.cl-stage", "Path", style=f"grid-area:1/{3 * stages + 1}"),
            [
                el(".cl-branch", slots.get(name), style=self._area(route, 3 * len(route) - 1))
                for name, route in self._branches.items()
            ],
            [
                el(".cl-end", slots[n], style=self._area(self._ends[n], 3 * stages + 1))
                for n in ends
            ],
            style=f"grid-template-columns:{columns}",
        )
        return scrolling("Tree", tree)

    def _area(self, route: _Route, column: int) -> str:
        rows = self._rows[route]
        return f"grid-area:{rows[0] + 2}/{column}/span {len(rows)}"

    @cached_property
    def _label_widths(self) -> list[float]:
        """Of the longest word at each stage."""
        stages = zip(*(path.steps for path in self._found.paths), strict=True)
        words = (" ".join(step.label for step in each).split() or [""] for each in stages)
        return [max(text_width(word, bold=True) for word in each) for each in words]

    @cached_property
    def _frame(self) -> list[Node]:
        """All but the slots. Their own labels tell a screen reader what it shows."""
        frame = [
            el("b.cl-stage", capital(words), style=f"grid-area:1/{3 * n + 1}/auto/span 3")
            for n, words in enumerate(each.removeprefix("the ") for each in self._found.headings)
        ]
        for fork, rows in self._rows.items():
            below = [self._rows[route] for route in self._steps if route[:-1] == fork]
            downs = [(each[0] - rows[0] + len(each) / 2) / len(rows) for each in below]
            lines = [el("line", x1=0, y1="50%", x2="100%", y2=across(down)) for down in downs]
            if lines:
                style = self._area(fork, 3 * len(fork) + 1)
                frame.append(el(".cl-fork", el("svg", lines, aria_hidden=True), style=style))
            if fork:
                style = f"grid-row:{rows[0] + 2}/span {len(rows)};"
                style += f"--box:{3 * len(fork) - 1};--label:{3 * len(fork)}"
                tag = "b.cl-outcome" + ".cl-onward" * bool(lines)
                frame.append(el(tag, self._steps[fork].label, style=style, aria_hidden=True))
        return list(map(fixed, frame))


class BlankCounts(BlankTree):
    """A frequency tree: each slot is how many of the `total` come that way."""

    _title = "Frequency tree"

    def __init__(self, found: Paths, total: int, blank: Blank) -> None:
        super().__init__(found, "", blank, ends=False)
        self._total = total

    def _count(self, route: _Route) -> int:
        return int(self._total * prod(step.chance for step in self._along(route)))

    def _places(self) -> list[Place]:
        return [
            Place(name, "branches", f"How many: {' and '.join(self._spoken(route))}", n, f"{n:,}")
            for name, route in self._branches.items()
            for n in [self._count(route)]
        ]

    def _sums(self) -> Iterator[Sum]:
        for names, _, subject in super()._sums():
            if names[0] in self._branches:
                fork = self._branches[names[0]][:-1]
                yield Sum(names, _name(fork) if fork else self._total, subject)

    def _slips(self, name: str) -> Slips:
        chance = self._steps[self._branches[name]].chance
        yield chance * self._total, "That is a share of the whole. Split only the group before it."


_ADDED = "Multiply along a path. Adding is for joining different paths."


def _word(step: Branch) -> str:
    return step.words if step.label in ("yes", "no") else step.label


def _name(route: _Route) -> str:
    return f"{route[-1]} after {' then '.join(route[:-1])}" if route[:-1] else route[-1]
