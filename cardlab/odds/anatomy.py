"""Reading a question's shape, to choose how it is worded, drawn and explained."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from cardlab.odds.counting import CountedRows, shuffle_of
from cardlab.odds.dice import Die
from cardlab.odds.measures import Measure, Part
from cardlab.odds.process import ProcessValue
from cardlab.odds.quantity import Operation, Quantity, same, walk


class Go(NamedTuple):
    """What doing the whole experiment once is called."""

    verb: str
    one: str
    many: str


DEAL, TRY, RUN = Go("Deal", "deal", "deals"), Go("Try", "try", "tries"), Go("Run", "run", "runs")
_GOES = {
    "die": Go("Roll", "roll", "rolls"),
    "coin": Go("Toss", "toss", "tosses"),
    "spinner": Go("Spin", "spin", "spins"),
    "bag": Go("Draw", "draw", "draws"),
}


def go_of(roots: Iterable[Quantity]) -> Go:
    steps = walk(roots)
    goes = {Go(*each._process.go) for each in steps if isinstance(each, ProcessValue)}
    goes = goes or {go_with(part) for part in parts_in(steps)}
    return goes.pop() if len(goes) == 1 else TRY


def go_with(part: Part) -> Go:
    deck = part.source.deck
    return _GOES.get(deck.shape, TRY) if isinstance(deck, Die) else DEAL


def piece_of(part: Part) -> str:
    """What one of a hand is called."""
    deck = part.source.deck
    if not isinstance(deck, Die):
        return "card"
    return deck.shape if deck.shape in ("die", "coin") else go_with(part).one


def parts_in(roots: Iterable[Quantity]) -> list[Part]:
    """The hands and rolls that a question looks at, in the order that they were made."""
    parts = {each._part for each in walk(roots) if isinstance(each, Measure)}
    return sorted(parts, key=lambda part: (part.source.number, part.place))


def has_stages(roots: Iterable[Quantity]) -> bool:
    return any(isinstance(each, ProcessValue) for each in walk(roots))


def is_weighted(part: Part) -> bool:
    """Whether it is given by its chances, and so has no equally likely outcomes to count."""
    deck = part.source.deck
    return isinstance(deck, Die) and (deck.shape == "chance" or deck.size > len(deck.outcomes))


def equally_likely(roots: Sequence[Quantity]) -> bool:
    return not has_stages(roots) and not any(map(is_weighted, parts_in(roots)))


def unnamed(quantity: Quantity) -> Quantity:
    while isinstance(quantity, Operation) and quantity._function in (same, bool):
        quantity = quantity._inputs[0]
    return quantity


def subject_of(question: Quantity) -> Quantity | None:
    """The one thing that an event looks at, such as the total in `total >= 9`, by its own name."""
    found = question
    while isinstance(inner := unnamed(found), Operation) and found._kind == "event":
        subjects = {subject_of(each) for each in inner._inputs if sources_of(each)}
        if len(subjects) != 1 or (subject := subjects.pop()) is None:
            return None
        found = subject
    return found


def sources_of(quantity: Quantity) -> set[Hashable]:
    """The shuffles, rolls and waits behind it. Quantities that share none are independent."""
    steps = walk([quantity])
    sources = {shuffle_of(each._part) for each in steps if isinstance(each, Measure)}
    return sources | {each._process for each in steps if isinstance(each, ProcessValue)}


def share_nothing(quantities: Iterable[Quantity]) -> bool:
    each = list(map(sources_of, quantities))
    return sum(map(len, each)) == len(set().union(*each))


def values_if(wanted: Sequence[Quantity], known: Mapping[Quantity, Any]) -> list[Any]:
    """What some quantities come to, once all that is random in them is known."""
    table = CountedRows(wanted, None, fixed=known)
    return [table.column(each)[0] for each in wanted]


def values_for(wanted: Sequence[Quantity], hands: Mapping[Part, Sequence[int]]) -> list[Any]:
    """The same, for hands that are given as places among their bags' entries."""
    measures = [each for each in walk(wanted) if isinstance(each, Measure)]
    known: dict[Quantity, Any] = {
        each: each._of([each._keys[place] for place in sorted(hands[each._part])])
        for each in measures
    }
    return values_if(wanted, known)
