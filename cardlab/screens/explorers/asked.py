"""The question of an experiment, apart from any screen."""

from hashlib import shake_128
from typing import Any, Literal, NamedTuple, TypeAlias, cast

import numpy as np

from cardlab.odds import Quantity
from cardlab.odds.anatomy import Go, sources_of
from cardlab.odds.columns import Codes
from cardlab.odds.measures import Source
from cardlab.odds.nouns import trial_of
from cardlab.odds.process import ProcessResult
from cardlab.odds.quantity import as_quantity
from cardlab.odds.simulation import Simulation, card_by_card
from cardlab.text import limits
from cardlab.text.ids import digest
from cardlab.text.numbers import in_order, is_number, shown
from cardlab.text.refusal import Refusal
from cardlab.text.wording import quoted

Kind: TypeAlias = Literal["event", "number", "category"]
GAMES_A_STEP = 10
_FEWEST_DEALS = 1000
_GLANCE = 200  # deals
_DEALS, _GAMES = 1000, 40  # in a fingerprint
_TITLES = {
    "event": "What is the chance that {}?",
    "number": "On average, what is {}?",
    "category": "What will {} be?",
}


class Fingerprint(NamedTuple):
    """Knows a question by what it does, however it is worded or written in Python.

    Hand-ins and result codes hold one, so no detail of how it is made may change.
    """

    kind: Kind
    number: int
    labels: tuple[str, ...]  # of the results that the fixed deals gave, as they first came up


def fingerprint(question: Quantity, given: Quantity | None, kind: Kind) -> Fingerprint:
    """A digest of the question's answers to a fixed run of deals."""
    deals = _FixedDeals(question, given, seed=0)
    _, answers, kept = deals._batch(_GAMES if deals.is_costly else _DEALS)
    places: dict[Any, int] = {}
    seen = [kind, *deals.shapes()]
    for deal, code in enumerate(answers.codes.tolist()):
        if kept is None or kept[deal]:
            value = answers.values[code]
            place = places.setdefault(value, len(places))
            seen.append(f"{deal}:{place if kind == 'category' else value}")
    digest = shake_128(" ".join(seen).encode()).digest(8)
    return Fingerprint(kind, int.from_bytes(digest, "big"), tuple(map(shown, places)))


class _FixedDeals(Simulation):
    """Shuffles from a hash, because numpy's generators may change between its releases."""

    _draws = 0  # by stages and waits

    def shapes(self) -> list[str]:
        return [
            f"{source.deck.size}/{self._cards(source)}/{source.replace:d}" for source in self._parts
        ]

    def _next_name(self) -> bytes:
        outermost = cast(_FixedDeals, self._outermost)
        outermost._draws += 1
        return f"stage {outermost._draws}".encode()

    def places(self, below: int, size: int) -> Codes:
        noise = np.frombuffer(shake_128(self._next_name()).digest(8 * size), ">u8")
        return np.asarray(noise % np.uint64(below), np.int64)

    def _shuffle(self, source: Source, size: int) -> Codes:
        deck, cards = source.deck.size, self._cards(source)
        name = f"shuffle {list(self._parts).index(source)}"
        stream = shake_128(name.encode() if self is self._outermost else self._next_name())
        noise = iter(np.frombuffer(stream.digest(4 * cards * size), ">u4").reshape(cards, size))
        return card_by_card(lambda below: next(noise) % below, deck, cards, size, source.replace)


class Asked(NamedTuple):
    question: Quantity
    given: Quantity | None
    title: str

    @property
    def fingerprint(self) -> Fingerprint:
        return fingerprint(self.question, self.given, glance(self.question, self.given)[0])

    @property
    def go(self) -> Go:
        return trial_of(roots(self.question, self.given))

    @property
    def id(self) -> str:
        """From what it does, and from its title, which tells very rare events apart."""
        return f"experiment-{digest([self.fingerprint.number, self.title])}"


def ask(question: Quantity, given: Quantity | None = None, title: str | None = None) -> Asked:
    """Checks a question, and words it if it has no title."""
    asked, given = as_quantity(question), None if given is None else as_quantity(given)
    if not sources_of(asked):
        raise TypeError(
            f"{quoted(question)} does not depend on any cards. Ask about a random hand: "
            'cl.experiment(cl.random_hand(cl.CUBE, 4).sum("number") >= 10, title="...").'
        )
    if isinstance(asked, ProcessResult) and asked._process.cells:
        raise TypeError(
            "Ask about something in the game: "
            'cl.experiment(end.map(lambda state: state.winners == (0,)), title="...").'
        )
    return Asked(asked, given, str(title or _TITLES[glance(asked, given)[0]].format(asked)))


def roots(question: Quantity, given: Quantity | None) -> list[Quantity]:
    return [question] if given is None else [question, given]


def glance(question: Quantity, given: Quantity | None) -> tuple[Kind, list[Any]]:
    """What kind of result a question has and, for a category, some of its values."""
    known = question._kind in ("event", "number")
    sample = Simulation(question, given, seed=0)
    if sample.most_trials < _FEWEST_DEALS:
        raise Refusal(
            f"The limit is {limits.SIMULATION_STEPS:,} steps in a simulation, and an experiment "
            f"needs {_FEWEST_DEALS:,} deals to fit in that. Deal fewer cards."
        )
    last = sample.run(1 if known else GAMES_A_STEP if sample.is_costly else _GLANCE)
    if known:
        return "event" if question._kind == "event" else "number", []
    if not sample.totals.kept and not question._may_be_undefined:
        sample = Simulation(question, None, seed=0)
        sample.run(_GLANCE)
    values = in_order(sample.totals.times or [last.value])
    if all(isinstance(value, bool) for value in values):
        return "event", []
    return ("number", []) if all(map(is_number, values)) else ("category", values)
