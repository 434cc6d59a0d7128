"""Dealing many times, in batches small enough to stay in the processor's cache."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from cardlab.cards import Hand
from cardlab.odds.anatomy import sources_of
from cardlab.odds.checks import defined, holds, warn_if_cut_short
from cardlab.odds.columns import Codes, Column, evaluate, joined, true_of
from cardlab.odds.estimate import Estimate, Totals
from cardlab.odds.measures import Measure, Part, Source
from cardlab.odds.process import Process, ProcessResult
from cardlab.odds.quantity import Constant, Operation, Quantity, as_quantity, walk
from cardlab.text import limits
from cardlab.text.refusal import Refusal
from cardlab.text.wording import quoted
from cardlab.ui.estimates import progress_bar

_BATCH = 32_768  # deals
_MOST_CELLS = 4_000_000  # in a batch, counting a cell for each card and each step of the question
_MOST_DECODED = 100  # cards: beyond this, shuffling whole decks is quicker
_SMALL_DECK = 10_000  # cards: so few that shuffling them all is always quick enough
_MOST_SHUFFLED = 300_000_000  # cards in a whole run, for a larger deck
_VAST = 2**32  # cards
CALL = 2_000  # what one call to numpy costs, in cells


class Trial(NamedTuple):
    """One deal, to be looked at."""

    hands: dict[str, Hand]  # by name: "the hand", or "card 1", "card 2"
    value: Any
    kept: bool  # whether the condition held


class Simulation:
    """Deals for one question, and keeps running totals. `planned` is about how many times."""

    def __init__(
        self, question: Quantity, given: Quantity | None, seed: int | None, planned: int = 10_000
    ) -> None:
        if seed is not None and (not hasattr(seed, "__index__") or seed < 0):
            raise Refusal(f"A seed is a whole number, such as 7, not {seed!r}.")
        self.question = as_quantity(question)
        self.given = None if given is None else as_quantity(given)
        self.totals = Totals()
        self.latest: dict[Quantity, Any] = {}  # each step's value in the last deal
        self._planned = planned
        self._rng = np.random.default_rng(seed)
        self.kept_for: dict[Process, Any] = {}  # what each has worked out for these deals
        self._outermost = self
        self._spent = 0
        self.roots = [self.question] if self.given is None else [self.question, self.given]
        self._plan(walk(self.roots))

    def _plan(self, steps: list[Quantity]) -> None:
        self._steps = steps
        self._stages: dict[Quantity, Simulation] = {}
        parts = {each._part for each in self._steps if isinstance(each, Measure)}
        # A hand that the question never looks at makes no difference to the others.
        self._parts: dict[Source, list[Part]] = defaultdict(list)
        for part in sorted(parts, key=lambda part: (part.source.number, part.place)):
            self._parts[part.source].append(part)
        cells = (s.deck.size if self._shuffles_all(s) else self._cards(s) for s in self._parts)
        self._width = len(self._steps) + sum(cells)
        self._width += sum(each._process.cells for each in steps if isinstance(each, ProcessResult))
        self.batch = max(1, min(_BATCH, _MOST_CELLS // (self._width or 1)))

    @property
    def most_trials(self) -> int:
        """How many deals fit in the limit on a simulation's work."""
        cards = sum(part.size for parts in self._parts.values() for part in parts)
        effort = sum(step._effort() for step in self._steps if isinstance(step, Measure))
        calls = (cards + len(self._steps)) * CALL / self.batch
        return int(limits.SIMULATION_STEPS / (self._width + effort + calls))

    @property
    def is_costly(self) -> bool:
        """Whether each deal plays a whole game."""
        return any(isinstance(each, ProcessResult) and each._process.cells for each in self._steps)

    @property
    def estimate(self) -> Estimate:
        return Estimate(self.totals, self.question, self.given)

    def run(self, trials: int) -> Trial:
        """Deal some more times. Returns the last deal."""
        for done in range(0, trials, self.batch):
            dealt, answers, kept = self._batch(min(self.batch, trials - done))
        hands: dict[str, Hand] = {}
        for part, entries in dealt.items():
            shuffle = list(self._parts).index(part.source) + 1
            alike = sum(part.name == other.name for other in dealt) > 1
            which = "" if part.die else " of shuffle"
            name = (
                f"{part.name if which else part.name.removeprefix('the ')}{which} {shuffle}"
                if alike or (which and len(self._parts) > 1)
                else part.name
            )
            hands[name] = Hand(part.entries[entry] for entry in entries[:, -1].tolist())
        return Trial(hands, answers.values[answers.codes[-1]], kept is None or bool(kept[-1]))

    @property
    def spent(self) -> int:
        """The work of this batch's stages and waits, which cannot be known beforehand."""
        return self._outermost._spent

    @spent.setter
    def spent(self, cells: int) -> None:
        self._outermost._spent = cells

    def can_afford(self, more: int) -> bool:
        share = min(1, self._outermost.batch / self._planned)
        return self.spent + more <= limits.WAITING_STEPS * share

    def inner(
        self, quantity: Quantity, size: int, fixed: Mapping[Quantity, Column] | None = None
    ) -> Column:
        """Something that is dealt afresh so many times. What has already happened is `fixed`."""
        fixed = fixed or {}
        if quantity not in self._stages:
            self._stages[quantity] = copy(self)
            self._stages[quantity]._plan(walk([quantity], fixed))
        stage, found = self._stages[quantity], []
        self.spent += size * stage._width // 2 + CALL
        if not self.can_afford(0):
            raise Refusal(
                f"The limit is {limits.WAITING_STEPS:,} steps in the stages and waits of a "
                "simulation. Lower trials=, or ask about something shorter."
            )
        for start in range(0, size, stage.batch):
            end = min(size, start + stage.batch)
            known = {each: column.at(slice(start, end)) for each, column in fixed.items()}
            found.append(stage._columns(end - start, known)[1][quantity])
        return joined(found)

    def places(self, below: int, size: int) -> Codes:
        """So many whole numbers, from 0 up to but not including `below`."""
        return self._rng.integers(below, size=size, dtype=np.uint16 if below < 2**16 else np.int64)

    def _columns(
        self, size: int, columns: dict[Quantity, Column]
    ) -> tuple[dict[Part, Codes], dict[Quantity, Column]]:
        dealt = {part: rows for source in self._parts for part, rows in self._deal(source, size)}
        results: dict[Process, dict[str, Column]] = {}
        for step in self._steps:
            inputs = [columns[each] for each in step._inputs]
            if isinstance(step, Measure):
                columns[step] = step._of_many(dealt[step._part])
            elif isinstance(step, Operation):
                columns[step] = evaluate(step, inputs)
            elif isinstance(step, Constant):
                columns[step] = Column(np.zeros(size, np.uint8), [step.value])
            elif isinstance(step, ProcessResult):
                if step._process not in results:
                    results[step._process] = step._process.simulate(inputs, size, self)
                columns[step] = results[step._process][step._field]
        return dealt, columns

    def _batch(self, size: int) -> tuple[dict[Part, Codes], Column, Codes | None]:
        self.spent = 0
        dealt, columns = self._columns(size, {})
        self.latest = {each: column.values[column.codes[-1]] for each, column in columns.items()}
        answers, kept = columns[self.question], None
        if self.given is not None:
            condition = columns[self.given]
            kept = true_of(holds(list(condition.values), self.given), condition.codes)
        seen = _times(answers.codes if kept is None else answers.codes[kept], answers.values)
        defined(seen, self.question)
        self.totals = self.totals.plus(size, seen)
        return dealt, answers, kept

    def _cards(self, source: Source) -> int:
        return sum(part.size for part in self._parts[source])

    def _shuffles_all(self, source: Source) -> bool:
        deck, cards = source.deck.size, self._cards(source)
        if source.replace or cards <= _MOST_DECODED:
            return False
        affordable = min(_MOST_CELLS, _MOST_SHUFFLED // self._planned)
        return deck <= max(_SMALL_DECK, 4 * cards, affordable)

    def _deal(self, source: Source, size: int) -> Iterable[tuple[Part, Codes]]:
        """Each hand, as entries of the bag."""
        deck, parts = source.deck, self._parts[source]
        if deck.size >= _VAST:  # for a fingerprint too, whose own 32 bits would not reach across
            places = scattered(self._rng, deck.size, self._cards(source), size, source.replace)
        else:
            places = self._shuffle(source, size)
        ends = np.cumsum([part.size for part in parts])
        return zip(parts, np.split(deck.entries_at(places), ends[:-1]), strict=True)

    def _shuffle(self, source: Source, size: int) -> Codes:
        """Where in the bag each card comes from: a row for each card, and a column for each deal.

        A seed's results depend on which of the three ways is used.
        """
        deck, cards = source.deck.size, self._cards(source)
        if source.replace or cards <= _MOST_DECODED:
            small = np.min_scalar_type(max(deck, 256))
            draw: Any = partial(self._rng.integers, size=size, dtype=small)
            return card_by_card(draw, deck, cards, size, source.replace)
        if self._shuffles_all(source):
            decks = np.tile(np.arange(deck, dtype=np.min_scalar_type(deck))[:, None], size)
            return self._rng.permuted(decks, axis=0)[:cards]
        return scattered(self._rng, deck, cards, size, source.replace)


def _times(codes: Codes, values: Any) -> Counter[Any]:
    if len(values) == 2:
        times = [len(codes) - (second := int(np.count_nonzero(codes))), second]
    else:
        times = np.bincount(codes.astype(np.intp), minlength=len(values)).tolist()
    return Counter({value: n for value, n in zip(values, times, strict=True) if n})


def simulate(
    question: Quantity,
    trials: int = 100_000,
    seed: int | None = None,
    given: Quantity | None = None,
    *,
    progress: bool = True,
) -> Estimate:
    """Estimate an event's probability, or a quantity's average, by dealing many times.

    >>> from cardlab import CUBE, P, random_hand
    >>> high = random_hand(CUBE, 4).sum("number") >= 10
    >>> P(high) in simulate(high, trials=100_000, seed=1).interval
    True

    With `given`, only the deals in which it holds are counted.
    """
    if not isinstance(trials, int | float | np.integer) or trials < 1 or trials % 1 != 0:
        raise Refusal(f"trials is how many times to deal, such as 10_000, not {trials!r}.")
    trials = int(trials)
    simulation = Simulation(question, given, seed, trials)
    if not sources_of(*simulation.roots):
        raise Refusal(
            f"{quoted(question)} does not depend on any cards, so there is nothing to deal. Ask "
            'about a random hand: cl.simulate(cl.random_hand(cl.CUBE, 4).sum("number") >= 10). '
            "To play a game many times, use cl.match or cl.random_game."
        )
    if trials > (most := simulation.most_trials):
        raise Refusal(
            f"The limit is {limits.SIMULATION_STEPS:,} steps in a simulation, which for this "
            f"question is {most:,} trials. Lower trials=, or deal fewer cards."
        )
    with progress_bar(trials, "deals", progress and trials > simulation.batch) as bar:
        for done in range(0, trials, simulation.batch):
            simulation._batch(size := min(simulation.batch, trials - done))
            bar.update(size)
    if simulation.totals.kept == 0:
        raise Refusal(
            f"The condition ({simulation.given}) never held in {trials:,} deals. It is rare, or "
            "cannot happen. Raise trials=, or check the condition with cl.P(...)."
        )
    warn_if_cut_short(simulation.totals.times or (), simulation.question)
    return simulation.estimate


def card_by_card(
    draw: Callable[[int], Codes], deck: int, cards: int, deals: int, replace: bool
) -> Codes:
    """For dice, and for a small hand. `draw(n)` gives a place below n for each deal."""
    rows = np.empty((cards, deals), np.min_scalar_type(deck))
    for card in range(cards):
        rows[card] = draw(deck if replace else deck - card)
    # Each is a place among the cards then left. Putting the cards back, last first, gives
    # their places in the whole deck, with no shuffling.
    for card in () if replace else range(cards - 2, -1, -1):
        later = rows[card + 1 :]
        later += (later >= rows[card]).view(np.uint8)
    return rows


def scattered(rng: np.random.Generator, deck: int, cards: int, deals: int, replace: bool) -> Codes:
    """For a bag of any size, far larger than the hand. A card that comes twice is drawn again.

    It uses the generator's raw bits, which every release of numpy gives alike, so that result
    codes can rest on it. Each card's chance is right to about one part in 2**53 of the whole.
    """

    def places(number: int) -> Codes:
        shares = (rng.bit_generator.random_raw(number) >> np.uint64(11)) * 2.0**-53
        found: Codes = np.floor(shares * float(deck))
        return found

    hands = places(deals * cards).reshape(deals, cards)
    unsure = np.arange(0 if replace else deals)
    while len(unsure := unsure[(np.diff(np.sort(hands[unsure])) == 0).any(1)]):
        order = hands[unsure].argsort(kind="stable")
        deal, before = np.nonzero(np.diff(np.take_along_axis(hands[unsure], order, 1)) == 0)
        hands[unsure[deal], order[deal, before + 1]] = places(len(deal))
    return np.ascontiguousarray(hands.T)
