"""Tap an event's regions in a Venn diagram, its squares in a grid, or its cards."""

import re
from collections.abc import Callable, Collection, Mapping
from functools import cached_property
from typing import Any

from cardlab.cards import Card
from cardlab.odds.pictures.venn import Venn
from cardlab.odds.shading import Cards, Grid, Shading
from cardlab.odds.wording import capital
from cardlab.questions.kinds.kind import Entry, Kind, Mark, unstored
from cardlab.questions.kinds.ticks import mark_of_selection
from cardlab.text.numbers import shown
from cardlab.text.refusal import Refusal
from cardlab.text.wording import unknown
from cardlab.ui.nodes import Child, Node, el, picture
from cardlab.ui.plots import scrolling

_Button = Callable[[str, str, Child], Node]  # from a name, its label, and what is drawn in it


class Shade(Kind):
    """A slip is a tuple of names, with what to say if just those are tapped."""

    nothing = ()
    is_drawn = True

    def __init__(self, shading: Shading, slips: Mapping[Any, str]) -> None:
        self._shading, self._space, self._noun = shading, shading.space, shading.noun
        self._spellings = {_tidied(name): name for name in shading.names}
        if isinstance(space := shading.space, Cards):
            short = {_tidied(space.part.entries[n].name): name for name, n in space.places.items()}
            self._spellings |= short if len(short) == len(space.places) else {}
        own = (([slip] if isinstance(slip, str) else slip, said) for slip, said in slips.items())
        self._own_slips = [({*self.read(slip)}, said) for slip, said in own]

    @property
    def right(self) -> list[str]:
        return self._shading.right

    @property
    def blanks(self) -> dict[str, bool]:
        return {name: name in self.right for name in self._shading.names}

    def read(self, given: object) -> list[str]:
        tapped = unstored(given, Collection, f"Give a list of the {self._noun}s to shade.")
        if isinstance(tapped, Mapping):
            tapped = [name for name, shaded in tapped.items() if shaded]
        return sorted({*map(self._meant, tapped)})

    def _meant(self, given: object) -> str:
        if given in self._shading.names:
            return str(given)
        each = given if isinstance(given, tuple | list) else [given]
        text = ", ".join(one.label if isinstance(one, Card) else shown(one) for one in each)
        name = self._spellings.get(_tidied(text))
        if not name and isinstance(self._space, Venn):
            name = self._space.region_called(text)
        if not name:
            raise Refusal(unknown(self._noun, text, self._shading.names))
        return name

    @cached_property
    def _slips(self) -> list[tuple[set[str], str]]:
        return [*self._own_slips, *self._shading.slips()]

    def mark(self, given: list[str]) -> Mark:
        if not given:
            return Mark("unclear", f"Tap at least one {self._noun}.")
        spare = self._shading.spare
        tapped, among = {*given} - spare, len(self._shading.names) - len(spare)
        said = "" if tapped == {*self.right} else self._reason(tapped, {*self.right})
        return mark_of_selection(tapped, self.right, among, said)

    def _reason(self, tapped: set[str], right: set[str]) -> str:
        if said := next((said for slip, said in self._slips if slip == tapped), ""):
            return said
        if not tapped < right:
            return f"At least one {self._noun} that you shaded is not in the event."
        turned = {name: ", ".join(name.split(", ")[::-1]) for name in sorted(tapped)}
        if isinstance(self._space, Grid) and tapped | {*turned.values()} == right:
            one = next(name for name in turned if turned[name] not in tapped)
            return f"Order matters: ({one}) and ({turned[one]}) are different squares."
        return f"Those are in the event, and so is at least one more {self._noun}."

    def controls(self, entry: Entry) -> Child:
        def button(name: str, label: str, content: Child) -> Node:
            # Arrows move within a grid, so that Tab need not pass every square.
            skipped = name != self._shading.names[0] and not isinstance(self._space, Venn)
            return entry.toggle(
                "button.cl-shade-place",
                name,
                content,
                el("span.cl-shade-sign", "✓" * (name in entry.given), aria_hidden=True),
                type="button",
                role="checkbox",
                aria_checked=name in entry.given,
                aria_label=label,
                tabindex=-1 if skipped else None,
            )

        drawn, label = self._drawn(button, entry.given), f"{capital(self._noun)}s to shade"
        return el(".cl-shade", drawn, role="group", aria_label=label, data_arrows=True)

    def on_paper(self) -> Child:
        if isinstance(self._space, Venn):
            return el(".cl-shade", self._space.draw({}))
        return el(".cl-shade", self._drawn(lambda _, __, c: el(".cl-shade-place", c), ()))

    def marking_note(self) -> str:
        return "Give the share of the right ones that are shaded, less the share of the others."

    def wrong_answers(self) -> list[tuple[Child, str]]:
        wrong = [(slip, said) for slip, said in self._slips if slip and slip != {*self.right}]
        return [
            (self.in_words([*slip]) if len(slip) < 4 else f"{len(slip)} {self._noun}s", said)
            for slip, said in wrong[:3]
        ]

    def _drawn(self, button: _Button, shaded: Collection[str]) -> Child:
        space, names = self._space, self._shading.names
        if isinstance(space, Venn):
            buttons = {name: button(name, name, None) for name in names}
            return space.draw(buttons, shaded, buttons)
        if isinstance(space, Grid):
            return _grid(space, {*names}, button)
        if (die := space.part.die) and die.shape not in ("die", "coin"):
            return el(".cl-shade-words", [button(n, n, el("span", _plain(n))) for n in names])
        cards = [button(name, name, _face(space, name)) for name in names]
        across = next((n for n in (13, 9) if len(names) % n == 0), 10)  # a suit, or a face
        return el(".cl-shade-cards", cards, style=f"--across:{across}")

    def seen(self) -> list[str]:
        space = self._space
        key = space.key if isinstance(space, Venn) else []
        key = [_caption(space)] if isinstance(space, Grid) else key
        return [*key, f"To shade: {'; '.join(self._shading.names)}"]

    def summary(self) -> list[str]:
        return self.seen()[:-1]

    def advice(self, *, test: bool) -> str:
        return f"Tap each {self._noun} in the event, or use the arrow keys and Space."

    def in_words(self, given: list[str]) -> str:
        return "; ".join(name for name in self._shading.names if name in given)


def _tidied(name: str) -> str:
    """So that "(3,4)" and "3 and 4" are both "3, 4"."""
    return " ".join(re.sub(r"[(),]|\band\b", " ", name.casefold()).split())


def _caption(grid: Grid) -> str:
    inside = f" In the squares: {grid.subject}." * bool(grid.subject)
    return f"Down the side: {grid.sides[0]}. Across: {grid.sides[1]}.{inside}"


def _grid(grid: Grid, names: set[str], button: _Button) -> Node:
    def square(name: str) -> Node:
        value = grid.values.get(name, "")
        label = f"{name}: {value}" if value else name
        return el("td", name in names and button(name, label, value and el("span", value)))

    def heading(name: str, scope: str) -> Node:
        return el("th", _plain(name), scope=scope)

    rows = [
        el("tr", heading(row, "row"), [square(f"{row}, {column}") for column in grid.columns])
        for row in grid.rows
    ]
    top = el("tr", el("td"), [heading(column, "col") for column in grid.columns])
    table = el("table", el("tbody", top, rows), style=f"--across:{len(grid.columns)}")
    return el(".cl-shade-grid", el("p.cl-fine", _caption(grid)), scrolling("Grid", table))


def _face(cards: Cards, name: str) -> Child:
    part, place = cards.part, cards.places[name]
    if part.die:
        return picture(part.die._face(place), "0 0 100 100")
    return picture(part.entries[place]._picture())


def _plain(name: str) -> str:
    """Without the number that tells it from others that are alike."""
    return name.partition(" #")[0]
