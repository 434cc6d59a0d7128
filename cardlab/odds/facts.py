"""Events that are known only by facts about them, such as P(A or B) = 0.7."""

import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from math import lcm
from typing import Any, TypeAlias

from cardlab.odds.anatomy import has_stages, parts_in
from cardlab.odds.dice import Die, as_chance
from cardlab.odds.measures import Part, Passes, Source
from cardlab.odds.quantity import Quantity
from cardlab.odds.regions import Phrase, Region, names_in, region_name, regions_of
from cardlab.odds.wording import Text
from cardlab.text import limits
from cardlab.text.numbers import brief, exact, shown
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted, listed

_Row: TypeAlias = list[Fraction]  # an equation: a multiple of each region, and their sum
_NUMBER = re.compile(r"(\d{0,15}\.?\d{1,15}|\d{1,15} ?/ ?[1-9]\d{0,14}) ?(%?)")
_EXAMPLE = 'cl.events({"A": 0.5, "B": 0.4, "A or B": 0.7})'


class Population(Die):
    """What the `events` are drawn from: its outcomes are their regions.

    `total` is 0 if it has only chances, and `decimals` says whether they were given as decimals.
    """

    def __init__(self, names: list[str], sizes: _Row, total: int, decimals: bool) -> None:
        regions, scale = regions_of(len(names)), lcm(*(size.denominator for size in sizes))
        outcomes = [region_name(names, region) for region in regions]
        super().__init__("bag", outcomes, [int(size * scale) for size in sizes])
        self.total, self.decimals, self.is_counted = total, decimals, total > 0
        self.facts: list[tuple[Phrase, Fraction]] = []  # for explaining how they fill the regions
        part = Part(Source(self, (1,), ("the region",), True), 0)
        found = [region for region, size in zip(regions, sizes, strict=True) if size]

        def event(place: int, name: str) -> Quantity:
            text = Text(name, re.sub(r"\W+", "_", name.lower()))
            return Passes(part, [each[place] for each in found], name, text, "event").named(name)

        self.events = tuple(event(*each) for each in enumerate(names))


def population_of(roots: Sequence[Quantity]) -> Population | None:
    """If these are all about the events from one call of `events`."""
    die = parts[0].die if len(parts := parts_in(roots)) == 1 and not has_stages(roots) else None
    return die if isinstance(die, Population) else None


def events(facts: Mapping[str, Any], total: int | None = None) -> tuple[Quantity, ...]:
    """Two or three events, in the order that they are first named, from facts about them.

    >>> from cardlab import P
    >>> a, b = events({"A": 0.5, "B": 0.4, "A or B": 0.7})
    >>> P(a, given=b)
    Fraction(1, 2)

    A fact joins names with not, and, or, given, only and neither … nor, or with their signs. Its
    value is a chance, such as 0.3, "1/3" or "30%". With a `total`, a whole number is a count.
    """
    if not isinstance(facts, Mapping):
        raise TypeError(f"Give the facts as a dictionary: {_EXAMPLE}.")
    if total is not None and (type(total := exact(total)) is not int or total < 1):
        raise Refusal(f"total is how many there are in all, such as 30, not {total!r}.")
    limits.FACTS.check(len(facts))
    spelt: dict[str, str] = {}
    for name in (name for fact in facts for name in names_in(fact)):
        spelt.setdefault(name.casefold(), name)
    if len(names := list(spelt.values())) not in (2, 3):
        found = f": {listed(f'“{name}”' for name in names)}" * bool(names)
        raise Refusal(
            f"These facts name {counted(len(names), 'event')}{found}. Name two or three, each "
            f"spelt the same way every time: {_EXAMPLE}."
        )
    written = [each for each in facts.values() if not isinstance(each, int)]
    decimals = any(re.fullmatch(r"\s*(\d*\.\d{1,9}|.*%)\s*", str(each)) for each in written)
    write = shown if decimals or total else brief
    regions, whole = regions_of(len(names)), Fraction(total or 1)
    rows = _with({}, [*(Fraction(1) for _ in regions), whole])
    phrases = {fact: Phrase(fact, names) for fact in facts}
    stated = []
    for fact, phrase in phrases.items():
        given = phrase.given
        value = _value(fact, facts[fact], total if given is None else None, given is not None)
        stated.append((phrase, value))
        row = [Fraction(region in phrase.regions) for region in regions]
        if given is not None:
            row = [(n - value) * (region in given) for n, region in zip(row, regions, strict=True)]
        row.append(value if given is None else Fraction(0))
        *unknown, gap = _reduced(rows, row)
        if gap and not any(unknown):
            implied = f"make it {write(value - gap)}" if given is None else "rule that out"
            raise Refusal(
                f"The facts conflict: “{fact}” is given as {facts[fact]}, but those before it "
                f"{implied}. Change one, or leave it out."
            )
        rows = _with(rows, row)
    sizes = _solved(rows, [region_name(names, region) for region in regions], write, total)
    happen: set[Region] = {region for region, size in zip(regions, sizes, strict=True) if size}
    for fact, phrase in phrases.items():
        if phrase.given is not None and not phrase.given & happen:
            raise Refusal(
                f"The facts conflict: “{fact}” can be {facts[fact]} only if what is given never "
                "happens. Change one, or leave it out."
            )
    population = Population(names, sizes, total or 0, decimals)
    population.facts = stated
    return population.events


def _value(fact: str, given: Any, total: int | None, is_given: bool) -> Fraction:
    """A count if there is a total, and otherwise a chance."""
    value = given
    if isinstance(given, str) and (found := _NUMBER.fullmatch(given.strip())):
        value = Fraction(found[1].replace(" ", "")) / (100 if found[2] else 1)
    if isinstance(value, bool) or not isinstance(number := exact(value), int | Fraction):
        raise Refusal(f'“{fact}” needs a number, such as 0.3, "1/3" or "30%", not {given!r}.')
    if total and number % 1 == 0 <= number <= total and not re.search("[%/]", str(given)):
        return Fraction(number)
    if not 0 <= number <= 1:
        advice = f"a count is a whole number from 0 to the total, {total}"
        if not total:
            advice = 'a chance is from 0 to 1. Write a percentage as "30%"'
            advice += "" if is_given else ", and for counts add total="
        raise Refusal(f"“{fact}” is given as {given}, but {advice}.")
    return as_chance(value) * (total or 1)


def _reduced(rows: dict[int, _Row], row: _Row) -> _Row:
    """An equation, without the regions that these others have been solved for."""
    for place, other in rows.items():
        if times := row[place]:
            row = [a - times * b for a, b in zip(row, other, strict=True)]
    return row


def _with(rows: dict[int, _Row], row: _Row) -> dict[int, _Row]:
    """Gaussian elimination, one equation at a time. One that says nothing new is left out."""
    row = _reduced(rows, row)
    if (place := next((n for n, each in enumerate(row[:-1]) if each), None)) is None:
        return rows
    new = {place: [each / row[place] for each in row]}
    return {n: _reduced(new, other) for n, other in rows.items()} | new


def _solved(
    rows: dict[int, _Row], names: list[str], write: Callable[[Fraction], str], total: int | None
) -> _Row:
    """Each region's size. That none is negative may settle some, as when "A and B" is 0."""
    places, free = range(len(names)), len(names) - len(rows)
    corners = set()  # the extremes of all that the facts allow
    for empty in combinations(places, free):
        known = rows
        for place in empty:
            known = _with(known, [Fraction(n == place) for n in range(len(names) + 1)])
        if len(known) == len(names):
            corners.add(tuple(known[place][-1] for place in places))
    possible = [each for each in corners if min(each) >= 0]
    ranges = zip(names, zip(*(possible or corners), strict=True), strict=True)
    for name, sizes in sorted(ranges, key=lambda each: " and " not in each[0]):
        least, most = min(sizes), max(sizes)
        if most < 0 or (total and least == most and least % 1):
            raise Refusal(
                f"The facts make “{name}” {'at most ' * (least < most)}{write(most)}, and a region "
                f"{'cannot be negative' if most < 0 else 'holds a whole number'}. Check each fact"
                f"{', and the total' * bool(total)}."
            )
        if possible and least < most:
            raise Refusal(
                f"The facts leave “{name}” open: it could be from {write(least)} to {write(most)}. "
                f'Add {"another fact" if free == 1 else "more facts"}, such as "{name}": ….'
            )
    if not possible:
        raise Refusal("The facts conflict: some region would be negative. Check each fact.")
    return list(possible[0])
