"""The tree, Venn diagram, table or distribution that a question's keys describe."""

import re
from fractions import Fraction
from functools import reduce
from itertools import combinations
from math import prod
from operator import and_, or_
from typing import Any

from cardlab import odds
from cardlab.lessons.plain.parsing import Block, is_yes, items, whole
from cardlab.lessons.plain.values import Values, filled, number, written
from cardlab.odds.paths import Branch, Path, Paths
from cardlab.odds.pictures.trees import Tree
from cardlab.odds.regions import Phrase
from cardlab.screens.handling.laid_out import MOST_OUTCOMES
from cardlab.text.numbers import brief, exact, shown
from cardlab.text.refusal import Refusal
from cardlab.text.wording import quoted, unknown

MOST_ENTRIES, MOST_PATHS, MOST_STAGES, MOST_IN_A_BAG = 12, 27, 4, 1000


class Drawing:
    """`made` is what `cl.tree` or a sibling gives. `key` is the one that describes it."""

    def __init__(self, key: str, keys: Block, values: Values) -> None:
        self._key, self._values = key, values
        self._labels = items(filled(keys.get("labels"), values))
        blank = items(filled(keys.get("blank"), values)) or None
        entries, label = self._entries(keys.get(key)), "".join(self._labels[:1])
        self.events: tuple[Any, ...] = ()
        self.made: Any
        if key == "bag":
            self.made = self._bag(entries, keys, label or "counter", blank)
        elif key == "tree":
            self.made = self._tree([entries, *(self._entries(p.value) for p in keys.every("then"))])
            self.made._to_fill = "card", blank, False
        elif key == "distribution":
            fork = {
                number(name, {}) if re.fullmatch(r"[-−–]?[\d.]+", name) else name: chance
                for name, chance in _fork(entries).items()
            }
            spun = odds.roll(odds.spinner(fork)).named(label or "x")
            self.made = odds.distribution(spun, blank=blank)
        else:
            total = next((n for name, n in entries.items() if name.lower() == "total"), None)
            facts = {name: n for name, n in entries.items() if name.lower() != "total"}
            total = number(keys.get("total"), values) if keys.get("total") else total
            if keys.get("shade") and {*facts.values()} == {None}:  # no number is shown
                facts, total = _even_regions([*facts]), None
            self.events = odds.events(facts, total)
            if key == "table" and len(self.events) > 2:
                raise Refusal("A two-way table has two events. For three, type venn: instead.")
            draw: Any = odds.venn if key == "venn" else odds.joint
            self.made = draw(*self.events, blank=blank)
        self.places = {each.name: each for each in self.made._diagram._places()}

    def _entries(self, text: str) -> dict[str, Any]:
        """Each name and its number, or None if it has none."""
        entries: dict[str, Any] = {}
        for entry in (each for line in items(text) for each in items(line)):
            name, _, value = entry.partition("=")
            if self._key == "bag" and not value:
                value, _, name = entry.rpartition(") ") if ") " in entry else entry.partition(" ")
                value += ")" * (") " in entry)
            name = " ".join(filled(name, self._values).split())
            if name in entries or not 0 < len(name) <= 60 or len(entries) == MOST_ENTRIES:
                raise Refusal(
                    f'Give up to {MOST_ENTRIES} short names, all different, as in "red = 5".'
                )
            entries[name] = number(value.strip(), self._values) if value else None
        return entries

    def _bag(self, counts: dict[str, Any], keys: Block, noun: str, blank: Any) -> Tree:
        taken = whole(keys.get("take") or "2", MOST_STAGES)
        if not all(type(n) is int and 0 <= n <= MOST_IN_A_BAG for n in counts.values()):
            raise Refusal(f"A bag holds a whole number of each kind, up to {MOST_IN_A_BAG:,}.")
        _check_paths(len(counts) ** taken)
        stages = odds.random_cards(counts, taken, replace=is_yes(keys.get("put back")))
        return odds.tree(*stages, noun=noun, blank=blank)

    def _tree(self, stages: list[dict[str, Any]]) -> Tree:
        paths: list[tuple[Branch, ...]] = [()]
        if len(stages) > MOST_STAGES:
            raise Refusal(f"A tree has up to {MOST_STAGES} stages. Take out a then: line.")
        for stage in stages:
            entries = [(*name.partition(" after ")[::2], n) for name, n in stage.items()]
            known = ["", *(name for path in paths for name in _called(path))]
            if strange := [after for _, after, _ in entries if after.lower() not in known]:
                raise Refusal(unknown("earlier branch", strange[0], known[1:]))
            paths = [
                (*path, Branch(name, name, Fraction(exact(chance)), written(chance)))
                for path in paths
                for name, chance in _fork(
                    {name: n for name, after, n in entries if after.lower() in ["", *_called(path)]}
                ).items()
            ]
            _check_paths(len(paths))
        headings = [*self._labels, *["first", "second", "third", "fourth"][len(self._labels) :]]
        write = shown if any("." in step.written for path in paths for step in path) else brief
        ends = [Path(path, Fraction(0), Fraction(1)) for path in paths]
        found = Paths(headings[: len(stages)], ends, write, sources=[None] * len(stages))
        return Tree(found, None, None)

    def shading(self, words: str) -> Any:
        if not (regions := sorted(self._phrase(words).regions)):
            raise Refusal(f"{quoted(words)} is no region. Check each and, or and not.")
        pieces = [
            reduce(and_, (e if inside else ~e for e, inside in zip(self.events, r, strict=True)))
            for r in regions
        ]
        return odds.shade(reduce(or_, pieces).named(words), *self.events)

    def _phrase(self, words: str) -> Phrase:
        return Phrase(words, [*map(str, self.events)])

    def chance(self, words: str, own: Values | None = None) -> Any:
        """What P(words) is, by the student's `own` values for the places, or by the true ones."""
        own = own or {name: place.value for name, place in self.places.items()}
        first, *_ = places = [*self.places.values()]
        if self.events:
            sizes = [(self._phrase(p.name), own[p.name]) for p in places if p.group == first.group]
            asked = self._phrase(words)
            among = [(p, n) for p, n in sizes if asked.given is None or p.regions <= asked.given]
            out_of = sum(place.value for place in places if place.group == first.group)
            if not (out_of := out_of if asked.given is None else sum(n for _, n in among)):
                raise Refusal("That divides by 0: what is given never happens.")
            chance = Fraction(sum(n for p, n in among if p.regions <= asked.regions)) / out_of
        elif not (name := {name.lower(): name for name in self.places}.get(words.lower())):
            raise Refusal(unknown("place in the diagram", words, self.places))
        else:
            chance = prod(own[each] for each in self.places[name].along or [name])
        is_decimal = "." in first.written and 10**9 % chance.denominator == 0
        return float(chance) if is_decimal else Fraction(chance)


def _even_regions(names: list[str]) -> dict[str, Any]:
    """Facts that put as much in each region as in any other."""
    if len(names) not in (2, 3):
        raise Refusal('Name two or three sets, as in "venn: A; B".')
    groups = (group for size in (1, 2, 3) for group in combinations(names, size))
    return {" and ".join(group): Fraction(1, 2 ** len(group)) for group in groups}


def sets_in(block: Block) -> list[Any]:
    """The events of a sort block, each of which lists its outcomes."""
    with block.reading("outcomes") as typed:
        every = _listed(typed)
        known = {name.lower(): name for name in every}
        thing, sets = odds.roll(odds.spinner([known[name.lower()] for name in every])), []
    for key in ("first", "second", "third")[: 2 + bool(block.get("third"))]:
        with block.reading(key) as typed:
            name, _, members = map(str.strip, typed.partition("="))
            if not (name and members):
                raise Refusal(f'Name the set and list what is in it: "{key}: even = 2, 4, 6".')
            if strange := [each for each in _listed(members) if each.lower() not in known]:
                raise Refusal(unknown("outcome", strange[0], every))
            sets.append(thing.isin([known[each.lower()] for each in _listed(members)]).named(name))
    return sets


def _listed(text: str) -> list[str]:
    """Words and numbers, where "1 to 3" stands for three."""
    found: list[str] = []
    for each in filter(None, map(str.strip, re.split("[;,\n]", text))):
        ends = re.fullmatch(r"(-?\d{1,9}) to (-?\d{1,9})", each, re.IGNORECASE)
        found += map(str, range(int(ends[1]), int(ends[2]) + 1)[:99]) if ends else [each]
    if not 0 < len(found) <= MOST_OUTCOMES:
        raise Refusal(f'List 1 to {MOST_OUTCOMES} outcomes, as in "outcomes: 1 to 12".')
    return found


def _called(path: tuple[Branch, ...]) -> list[str]:
    """What may follow "after": its last branch, or all of them."""
    names = [step.label.lower() for step in path]
    return [*names[-1:], " then ".join(names)]


def _check_paths(count: int) -> None:
    if count > MOST_PATHS:
        raise Refusal(f"A tree has up to {MOST_PATHS} paths. Use fewer stages or fewer outcomes.")


def _fork(chances: dict[str, Any]) -> dict[str, Any]:
    """One with no chance takes what is left. A lone one gains its opposite."""
    given = [each for each in chances.values() if each is not None]
    left: Any = 1 - sum(map(exact, given))
    if len(chances) == len(given) == 1:
        chances = chances | {f"not {next(iter(chances))}": None}
    if strange := [each for each in given if not 0 <= each <= 1]:
        raise Refusal(f"A chance is from 0 to 1, and one here is {written(strange[0])}.")
    if left < 0 or len(chances) - len(given) not in ((1,) if left else (0, 1)) or not given:
        raise Refusal(
            f"The chances from one point must add up to 1, and these make {shown(1 - left)}. "
            "Give each its chance, or leave one with none to take what is left."
        )
    left = float(left) if float in map(type, given) and 10**9 % left.denominator == 0 else left
    return {name: left if each is None else each for name, each in chances.items()}
