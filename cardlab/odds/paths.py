"""The stages of a question, and every path through them with its chances."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from functools import partial
from itertools import product
from math import lcm, prod
from string import ascii_uppercase
from typing import Any, NamedTuple

from cardlab.odds._exact import counted_deals
from cardlab.odds.anatomy import has_chances, has_stages, parts_in, piece_of, unnamed, values_for
from cardlab.odds.arithmetic import chosen
from cardlab.odds.groups import Grouped
from cardlab.odds.measures import Measure, Part, Passes, Source
from cardlab.odds.nouns import is_bag, rewording
from cardlab.odds.one_card import RandomCard
from cardlab.odds.process import ProcessResult
from cardlab.odds.quantity import Operation, Quantity, as_quantity, walk
from cardlab.odds.values import Ways
from cardlab.odds.wording import ORDINALS, negated, told_apart
from cardlab.text.numbers import brief, decimal, in_order, shown, with_decimal
from cardlab.text.refusal import Refusal
from cardlab.text.wording import listed

_MOST_PATHS = 40
_TOO_MANY = (
    f"The limit is {_MOST_PATHS} paths and 6 stages in a tree. Give it stages with fewer "
    'outcomes, such as card.face == "J" in place of card, or use cl.explain.'
)
_SHORT = 12  # characters: a name this short stands on the branch, in place of "yes"


class Branch(NamedTuple):
    label: str  # under its stage's heading
    words: str  # standing alone
    chance: Fraction
    written: str


class Path(NamedTuple):
    steps: tuple[Branch, ...]
    share: Fraction  # of this path, in which the event and the condition both hold
    kept: Fraction  # of this path, in which the condition holds

    @property
    def chance(self) -> Fraction:
        return prod((step.chance for step in self.steps), start=Fraction(1))


class Paths(NamedTuple):
    headings: list[str]
    paths: list[Path]
    write: Callable[[Fraction], str]
    key: str = ""  # what the stages are, if they have only letters for names
    sources: Sequence[Source | None] = ()  # what each stage takes one thing from, if it does


class TooManyPaths(Refusal):
    """A tree that would be too large to draw."""


def paths_of(stages: Sequence[Quantity], event: Quantity, given: Quantity, noun: str = "") -> Paths:
    """With no stages, it finds those of the event and the condition."""
    parts = parts_in([event, given])
    if not stages and len(parts) == 1 < parts[0].size and not has_stages([event, given]):
        return _card_by_card(parts[0], event, given, rewording([event, given], noun))
    stages = stages or stages_in([event, given])
    if len(stages) > len(ORDINALS):
        raise TooManyPaths(_TOO_MANY)
    ways: Ways = defaultdict(int)
    for row, number in counted_deals([*stages, given & event, given], None).items():
        for depth in range(len(stages) + 1):
            ways[row[:depth]] += number
        ways[(*row[:-2], "both")] += number * row[-2]
        ways[(*row[:-2], "kept")] += number * row[-1]
    routes = _in_order([row for row in ways if len(row) == len(stages)])
    if len(routes) > _MOST_PATHS:
        raise TooManyPaths(_TOO_MANY)
    picks = list(map(_picked, stages))
    about = [
        RandomCard(parts_in([q])[0]) if pick else q for q, pick in zip(stages, picks, strict=True)
    ]
    headings = list(map(rewording(stages, noun), told_apart(about)))
    left = [_cards_left(stage, stages[:depth]) for depth, stage in enumerate(stages)]
    nameless = [n for n, stage in enumerate(stages) if stage._nameless]
    for n in nameless:
        headings[n] = ascii_uppercase[n]
    chances = {
        row: Fraction(ways[row], ways[row[:-1]]) for row in ways if 0 < len(row) <= len(stages)
    }
    write = writer(stages, chances.values())
    # Stages that sort the same cards or people: each branch is out of those on the one before.
    sorting = all(left) and len(parts_in(stages)) == 1

    def step(row: tuple[Any, ...]) -> Branch:
        chance, depth = chances[row], len(row) - 1
        among = left[0] * ways[row[:-1]] // ways[()] if sorting else left[depth]
        written = out_of(among, chance) if write is brief else write(chance)
        if pick := picks[depth]:
            label = pick if row[-1] else f"not {pick}"
            return Branch(label, label, chance, written)
        return Branch(*_said(headings[depth], row[-1]), chance, written)

    paths = [
        Path(
            tuple(step(row[: depth + 1]) for depth in range(len(row))),
            Fraction(ways[(*row, "both")], ways[row]),
            Fraction(ways[(*row, "kept")], ways[row]),
        )
        for row in routes
    ]
    letters = listed(f"{headings[n]} is the {ORDINALS[n]} stage" for n in nameless)
    key = letters and f'{letters}. To give a stage your own name, use .named("…").'
    sources = [parts_in([q])[0].source if n else None for q, n in zip(stages, left, strict=True)]
    if sorting:
        sources[1:] = [None] * len(stages[1:])  # nothing more is taken
    ends = partial(out_of, left[0]) if sorting and write is brief else _for_ends(paths, write)
    return Paths(headings, _as_in_the_bag(paths, sources), ends, key, sources)


def _as_in_the_bag(paths: list[Path], sources: Sequence[Source | None]) -> list[Path]:
    """With each bag's outcomes in the order that they were written."""
    bags = [source.deck.outcomes if source else [] for source in sources]
    orders = [{each: n for n, each in enumerate(bag) if isinstance(each, str)} for bag in bags]
    seen: dict[tuple[str, ...], int] = {}  # any other outcome keeps its place

    def place(path: Path) -> list[int]:
        labels = tuple(step.label for step in path.steps)
        return [
            order.get(labels[n], len(order) + seen.setdefault(labels[: n + 1], len(seen)))
            for n, order in enumerate(orders)
        ]

    return sorted(paths, key=place)


def _picked(stage: Quantity) -> str:
    """Such as "red", if the stage is whether one counter is red."""
    stage = unnamed(stage) if len(str(stage)) > _SHORT else stage  # a short name is kept
    if not isinstance(stage, Passes) or not is_bag(stage._part):
        return ""
    names = {card.name for card, key in zip(stage._part.entries, stage._keys, strict=True) if key}
    return names.pop() if len(names) == 1 else ""


def _for_ends(paths: list[Path], write: Callable[[Fraction], str]) -> Callable[[Fraction], str]:
    """Fractions at the ends share a denominator, so that they add."""
    if write is not brief:
        return write
    below = ([int(s.written.partition("/")[2] or 1) for s in path.steps] for path in paths)
    return partial(out_of, lcm(*map(prod, below), *(path.chance.denominator for path in paths)))


def called(event: Quantity, otherwise: str) -> str:
    """Its words in quotes, unless it has no name to speak of."""
    return otherwise if event._nameless or len(str(event)) > 80 else f"“{event}”"


def stages_in(roots: Sequence[Quantity]) -> list[Quantity]:
    """For each draw or stage behind a question, the least that needs to be known about it."""
    behind: dict[Quantity, set[Any]] = {}
    for each in walk(roots):
        own = _stage_of(each)
        behind[each] = {own} if own is not None else set().union(*(behind[q] for q in each._inputs))
    known: dict[Any, list[Quantity]] = defaultdict(list)
    seen, queue = set(roots), list(roots)
    for each in queue:
        further = each._inputs
        if len(behind[each]) == 1:
            (stage,) = behind[each]
            known[stage].append(each)
            further = () if isinstance(stage, Part) else stage._inputs
            further = further[:1] if isinstance(stage, Operation) else further
        queue += [q for q in dict.fromkeys(further) if q not in seen]
        seen.update(further)
    return [_plainest(stage, known[stage]) for stage in sorted(known, key=_age)]


def _stage_of(quantity: Quantity) -> Hashable:
    if isinstance(quantity, Measure):
        return quantity._part
    forks = isinstance(quantity, Operation) and quantity._function is chosen
    return quantity if forks or isinstance(quantity, ProcessResult) else None


def _age(stage: Any) -> tuple[int, int]:
    return (stage.source.number, stage.place) if isinstance(stage, Part) else (stage._number, 0)


def _plainest(stage: Any, facts: list[Quantity]) -> Quantity:
    """One quantity that settles all these facts about a stage."""
    single = isinstance(stage, Part) and stage.size == 1
    is_named = any(unnamed(each) is not each for each in facts)
    is_named &= not (single and is_bag(stage) and len(str(facts[0])) > _SHORT)
    if single and not is_named and len(set(stage.values)) == 2 and True not in stage.values:
        return RandomCard(stage)  # "H" and "T" read better than "yes" and "no"
    if len(facts) == 1:
        return facts[0]
    rows = counted_deals(facts, None)
    enough = [each for n, each in enumerate(facts) if len({r[n] for r in rows}) == len(rows)]
    if enough:
        return min(enough, key=lambda each: (unnamed(each) is each, len(str(each))))
    return as_quantity(tuple(facts))


def _card_by_card(
    part: Part, event: Quantity, given: Quantity, reword: Callable[[str], str]
) -> Paths:
    measures = [each for each in walk([event, given]) if isinstance(each, Measure)]
    groups = Grouped(measures).groups
    if part.size > len(ORDINALS) or len(groups) ** part.size > _MOST_PATHS:
        raise TooManyPaths(_TOO_MANY)
    keys = list(zip(*(measure._keys for measure in measures), strict=True))
    places = [[n for n, each in enumerate(keys) if each == group.keys] for group in groups]
    labels = [_group_name(part, measures, each) for each in places]
    if is_bag(part) and len(labels) == 2 and "other" in labels:
        named = labels[1 - labels.index("other")]
        labels = [each if each == named else f"not {named}" for each in labels]
    headings = [reword(f"the {ordinal} {piece_of(part)}") for ordinal in ORDINALS[: part.size]]
    size = part.source.deck.size
    write = writer(measures, [Fraction(group.size, size) for group in groups])
    paths = []
    first = sorted(range(len(groups)), key=lambda group: labels[group] == "other")
    for route in product(first, repeat=part.size):
        steps, gone = [], Counter[int]()
        for group in route:
            left = size - gone.total()
            chance = Fraction(groups[group].size - gone[group], left)
            written = write(chance) if has_chances(part) else out_of(left, chance)
            steps.append(Branch(labels[group], labels[group], chance, written))
            gone[group] += not part.source.replace
        if all(step.chance > 0 for step in steps):
            both, kept = values_for([given & event, given], {part: [places[g][0] for g in route]})
            paths.append(Path(tuple(steps), Fraction(both), Fraction(kept)))
    sources = [part.source] * part.size
    return Paths(headings, _as_in_the_bag(paths, sources), _for_ends(paths, write), sources=sources)


def _group_name(part: Part, measures: list[Measure], places: list[int]) -> str:
    if len(names := {part.entries[place].name for place in places}) == 1:
        return names.pop()
    keys = [(each, each._keys[places[0]]) for each in measures]
    said = [getattr(m, "noun", "") or m._label(key) for m, key in keys if not m._fails(key)]
    return ", ".join(dict.fromkeys(said)) or "other"


def _in_order(routes: list[tuple[Any, ...]]) -> list[tuple[Any, ...]]:
    """By each stage in turn, with "yes" before "no"."""
    ranks = []
    for values in map(in_order, map(set, zip(*routes, strict=True))):
        ranks.append({v: -n if _is_truth(v) else n for n, v in enumerate(values)})
    return sorted(routes, key=lambda row: [rank[v] for rank, v in zip(ranks, row, strict=True)])


def _is_truth(value: Any) -> bool:
    return all(isinstance(each, bool) for each in (value if type(value) is tuple else [value]))


def _said(heading: str, value: Any) -> tuple[str, str]:
    if not isinstance(value, bool):
        label = ", ".join(map(shown, value)) if _is_truth(value) else shown(value)
        return label, label if len(heading) > _SHORT and label.isalpha() else f"{heading} = {label}"
    words = heading if value else negated(heading)
    return words if len(heading) <= _SHORT and " " not in heading else shown(value), words


def _cards_left(stage: Quantity, before: Sequence[Quantity]) -> int:
    """If a stage is one card, how many it is drawn from, so that 8/26 stays 8/26. Otherwise 0."""
    parts = parts_in([stage])
    if [part.size for part in parts] != [1] or has_stages([stage]) or has_chances(parts[0]):
        return 0
    source = parts[0].source
    earlier = [p for p in parts_in(before) if p.source is source and p is not parts[0]]
    return source.deck.size - (0 if source.replace else sum(p.size for p in earlier))


def out_of(cards: int, chance: Fraction) -> str:
    whole = 0 < cards <= 10_000 and (chance * cards).denominator == 1 and 0 < chance < 1
    return f"{chance * cards}/{cards}" if whole else brief(chance)


def writer(of: Sequence[Quantity], chances: Iterable[Fraction] = ()) -> Callable[[Fraction], str]:
    """Chances that were given as decimals stay decimals, unless one of these would be long."""
    short = all(10**4 % p.denominator == 0 for p in chances)
    given = [part.die.decimals for part in parts_in(of) if part.die and has_chances(part)]
    return as_decimal if short and given and all(given) else brief


def as_answer(number: Fraction, write: Callable[[Fraction], str]) -> str:
    """In its lowest terms, with its decimal. Among decimals, the decimal alone if it is exact."""
    short = write is as_decimal and 10**8 % number.denominator == 0
    return as_decimal(number) if short else with_decimal(number)


def equated(*steps: str) -> str:
    """Equal things joined by "=", each only once."""
    terms = [term for step in steps for term in step.split(" = ") if term]
    plain = [term.replace(",", "").partition(" ≈")[0] for term in terms]
    return " = ".join(term for n, term in enumerate(terms) if plain[n] not in plain[n + 1 :])


def as_decimal(number: Fraction) -> str:
    return decimal(number, 12) if 10**12 % number.denominator == 0 else brief(number)
