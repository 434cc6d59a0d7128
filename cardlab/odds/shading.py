"""An event as some of a Venn diagram's regions, a grid's squares or a deck's cards."""

import operator
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

from cardlab.odds._exact import P, counted_deals
from cardlab.odds.anatomy import (
    MOST_ACROSS,
    Pair,
    has_stages,
    parts_in,
    sources_of,
    subject_of,
    unnamed,
    values_for,
    values_if,
)
from cardlab.odds.facts import population_of
from cardlab.odds.measures import Measure, Part
from cardlab.odds.pictures.venn import Venn, venn
from cardlab.odds.process import ProcessResult
from cardlab.odds.quantity import Operation, Quantity, as_event, walk
from cardlab.odds.regions import regions_of
from cardlab.text import limits
from cardlab.text.numbers import is_number, shown
from cardlab.text.refusal import Refusal
from cardlab.text.wording import listed

_HOW = (
    "cl.shade takes an event about one card or die, about two of up to "
    f"{MOST_ACROSS} outcomes each, or from cl.events. For any other, name the two or three sets of "
    "a Venn diagram: cl.shade(a & ~b, a, b)."
)


class Grid(NamedTuple):
    """A square is named by its row and its column, as in "3, 4"."""

    sides: tuple[str, str]
    rows: list[str]
    columns: list[str]
    subject: str  # what the `values` in the squares are, if there are any
    values: dict[str, str]


class Cards(NamedTuple):
    part: Part
    places: dict[str, int]  # among the part's entries, by name


class Shading:
    """`names` has all that can be tapped, and `right` those in the event."""

    _is_tapped = True  # which is how a `Problem` knows it

    def __init__(
        self,
        event: Quantity,
        space: Venn | Grid | Cards,
        names: Sequence[str],
        holds: Callable[[Quantity, str], Any],
    ) -> None:
        """`holds` gives None for a region that is empty, and could be shaded or not."""
        self._event, self.space, self.names, self._holds = event, space, [*names], holds
        found = {name: holds(event, name) for name in names}
        self.right = [name for name in names if found[name]]
        self.spare = {name for name in names if found[name] is None}
        self.noun = {Venn: "region", Grid: "square", Cards: "outcome"}[type(space)]
        if isinstance(space, Cards) and not space.part.die:
            self.noun = "card"
        if not self.right:
            raise Refusal(f"The event ({event}) cannot happen, so there is nothing to shade.")

    def __repr__(self) -> str:
        return f"Shade {len(self.right)} of {len(self.names)}: {'; '.join(self.right)}"

    def _repr_html_(self) -> str | None:
        space = self.space
        return space.picture(self.right)._repr_html_() if isinstance(space, Venn) else None

    def slips(self) -> Iterator[tuple[set[str], str]]:
        """What is often shaded instead, and why that is wrong. Likeliest first."""
        every, event = {*self.names} - self.spare, unnamed(self._event)
        yield every - {*self.right}, "That is where the event does not happen: its complement."
        if negated := isinstance(event, Operation) and event._function is operator.not_:
            event = unnamed(event._inputs[0])
        if not isinstance(event, Operation):
            return
        if (how := event._function) in (operator.and_, operator.or_):
            a, b = ({n for n in every if self._holds(side, n)} for side in event._inputs)
            if negated:
                said = "“Not both” leaves out only the overlap, and “neither” leaves out far more."
                yield every - (a | b if how is operator.and_ else a & b), said
            elif how is operator.and_:
                yield a | b, "That is where one or the other holds. “And” needs both at once."
            else:
                yield a & b, "That is where both hold. “Or” needs only one of them."
                yield a ^ b, "The overlap is left out. “Or” includes where both hold."
            yield from ((each, "That is only one of the two conditions.") for each in (a, b))
        for strict, loose in ((operator.lt, operator.le), (operator.gt, operator.ge)):
            if how in (strict, loose) and not negated:
                other = loose if how is strict else strict
                near = Operation(other, event._inputs, event._text, "event")
                said = "Look again at the boundary. Does it count when the two are equal?"
                yield {name for name in every if self._holds(near, name)}, said


def shade(event: Quantity, *sets: Quantity) -> Shading:
    """As a `Problem`'s answer, it has the student tap an event's regions, squares or cards.

    >>> from cardlab import DIE, events, random_cards
    >>> a, b = events({"A": 0.5, "B": 0.4, "A or B": 0.7})
    >>> shade(~a)
    Shade 2 of 4: B only; neither
    >>> first, second = random_cards(DIE, 2)
    >>> shade(first + second == 11)
    Shade 2 of 36: 5, 6; 6, 5

    Events from `events` have a Venn diagram, as has any event that is given two or three `sets`.
    """
    P(event)  # for its refusals
    event = as_event(event)
    if not sets and (population := population_of([event])):
        sets = population.events
    if len(sets) in (2, 3):
        return _in_venn(event, sets)
    parts = parts_in([event])
    staged = has_stages([event]) or any(part.die and part.die.shape == "chance" for part in parts)
    if sets or staged or [part.size for part in parts] not in ([1], [2], [1, 1]):
        raise Refusal(_HOW)
    if (part := parts[0]).die and len(parts) == 1 and part.source.sizes == (1, 1):
        parts.insert(1 - part.place, Part(part.source, 1 - part.place))  # one of a pair of dice
    if len(parts) == 2 or part.size == 2:
        return _in_grid(event, Pair(parts[0], parts[-1]))
    places = _laid_out(part, limits.SAMPLE_SPACE.most)
    cards = Cards(part, places)
    return Shading(event, cards, [*places], lambda q, n: values_for([q], {part: [places[n]]})[0])


def _in_venn(event: Quantity, sets: Sequence[Quantity]) -> Shading:
    diagram, known = venn(*sets), [unnamed(as_event(each)) for each in sets]
    regions = dict(zip(diagram.regions, regions_of(len(sets)), strict=True))

    def holds(asked: Quantity, name: str) -> Any:
        if not any(isinstance(each, Measure | ProcessResult) for each in walk([asked], known)):
            return values_if([asked], dict(zip(known, regions[name], strict=True)))[0]
        rows = counted_deals([*map(as_event, sets), asked], None)
        found = {row[-1] for row in rows if row[:-1] == regions[name]}
        if len(found) > 1 and asked is event:
            raise Refusal(
                f"The event ({event}) is only a part of the region “{name}”, so it cannot be "
                f"shaded. Make it from {listed(sets)} with &, | and ~."
            )
        return all(found) if found else None

    return Shading(event, diagram, [*regions], holds)


def _laid_out(part: Part, most: int) -> dict[str, int]:
    """Each outcome's place among the entries. Those that are alike are numbered: "red #2"."""
    deck = part.source.deck
    copies = [1] * len(deck.copies) if part.die and part.die.shape != "bag" else deck.copies
    if sum(copies) > most:
        raise Refusal(f"{sum(copies):,} outcomes are too many to tap. {_HOW}")
    every = [(part.entries[n].label, n) for n, times in enumerate(copies) for _ in range(times)]
    times, seen, places = Counter(label for label, _ in every), Counter[str](), {}
    for label, place in every:
        seen[label] += 1
        places[f"{label} #{seen[label]}" if times[label] > 1 else label] = place
    return places


def _in_grid(event: Quantity, pair: Pair) -> Shading:
    rows, columns = (_laid_out(part, MOST_ACROSS) for part in pair)
    kept_out = pair.down.source is pair.across.source and not pair.down.source.replace
    cells = {
        f"{row}, {column}": (rows[row], columns[column])
        for row, column in product(rows, columns)
        if not (kept_out and row == column)
    }

    def value(asked: Quantity, name: str) -> Any:
        return pair.values([asked], cells[name])[0]

    grid = Grid(pair.names, [*rows], [*columns], *subject_values(event, pair, cells))
    return Shading(event, grid, [*cells], value)


def subject_values(
    event: Quantity, pair: Pair, cells: Mapping[Any, Any]
) -> tuple[str, dict[Any, str]]:
    """The total or product that an event is about, if any, and its value in each square."""
    subject = subject_of(event)
    while subject is not None and {*parts_in([subject])} == {*pair}:
        found = {name: pair.values([subject], cell)[0] for name, cell in cells.items()}
        inner = unnamed(subject)  # a remainder, or a yes and no, would be the answer
        remainder = isinstance(inner, Operation) and inner._function is operator.mod
        if not remainder and len({*found.values()}) > 2 and all(map(is_number, found.values())):
            return str(subject), {name: shown(each) for name, each in found.items()}
        inputs = [each for each in inner._inputs if sources_of(each)]
        subject = inputs[0] if len(inputs) == 1 else None
    return "", {}
