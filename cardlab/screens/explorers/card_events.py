"""Events about one card: those on the menus, and those that a lesson gives."""

import operator
from collections.abc import Callable, Iterator
from itertools import compress
from numbers import Real
from typing import NamedTuple, TypeAlias

from cardlab.cards import STANDARD, Card, Deck
from cardlab.odds import P, Quantity
from cardlab.odds.anatomy import MOST_ACROSS, Pair, has_stages, pair_in, parts_in, values_for
from cardlab.odds.bag import Bag
from cardlab.odds.functions import answers
from cardlab.odds.measures import Part
from cardlab.orders.making import spoken
from cardlab.text import limits
from cardlab.text.numbers import is_number, shown
from cardlab.text.refusal import Refusal

Given: TypeAlias = Quantity | Callable[[Card], object]
_MOST_VALUES = 13
_HOW = 'Write (card,) = cl.random_cards(deck, 1), and then events such as card.suit == "R".'


class CardEvent(NamedTuple):
    words: str
    cards: frozenset[Card]


class Space(NamedTuple):
    """Equally likely outcomes: cards, or the pairs of a grid."""

    outcomes: Deck
    part: Part | None = None
    pair: Pair | None = None


def space_of(events: list[Given]) -> Space | None:
    """What these events are about, if any is about something random."""
    roots = [event for event in events if isinstance(event, Quantity)]
    if not (parts := parts_in(roots)) and not has_stages(roots):
        return None
    if pair := pair_in(roots):
        return Space(Deck(_paired(pair, cell) for cell in pair.cells()), pair=pair)
    if len(parts) != 1 or parts[0].size != 1 or has_stages(roots):
        raise Refusal(
            "Both events must be about the same single card, or the same two dice of up to "
            f"{MOST_ACROSS} faces. {_HOW} For stages, use cl.tree."
        )
    return Space(parts[0].source.deck.laid_out(limits.SAMPLE_SPACE), parts[0])


def _paired(pair: Pair, cell: tuple[int, int]) -> Card:
    first, second = pair.down.entries[cell[0]], pair.across.entries[cell[1]]
    return Card(f"{first} and {second}", row=cell[0], column=cell[1])


def event_from(given: Given, space: Space, words: str = "") -> CardEvent:
    deck, part, pair = space
    if isinstance(given, Quantity) and (part or pair):
        P(given)  # for its refusal of what is not an event
        if pair:
            cards = [c for c in deck if pair.values([given], (c.row, c.column))[0]]
        else:
            assert part is not None
            cards = [c for n, c in enumerate(part.entries) if values_for([given], {part: [n]})[0]]
        return CardEvent(words or str(given), frozenset(cards))
    if not callable(given) or pair:
        raise TypeError(f"An event is about a random card, or is a function of a card. {_HOW}")
    name = getattr(given, "__name__", "<lambda>").replace("_", " ")
    words = words or ("the given event" if name == "<lambda>" else name)
    bag = part.source.deck if part else Bag(deck)
    outcomes = dict(zip(bag.entries, bag.outcomes, strict=True))
    happens = answers(given, [outcomes.get(card, card) for card in deck])
    return CardEvent(words, frozenset(compress(deck, happens)))


def pair_events(space: Space, pair: Pair) -> list[CardEvent]:
    """Events to offer for a grid."""
    first, second = (list(part.values) for part in pair)
    values = {card: (first[card.row], second[card.column]) for card in space.outcomes}

    def event(words: str, test: Callable[..., bool]) -> CardEvent:
        return CardEvent(words, frozenset(card for card, both in values.items() if test(*both)))

    events = [
        event(f"{name} is {shown(value)}", lambda *both, n=n, value=value: both[n] == value)
        for n, (name, each) in enumerate(zip(pair.names, (first, second), strict=True))
        for value in dict.fromkeys(each)
    ]
    if all(map(is_number, [*first, *second])):
        events.append(event(f"{pair.names[0]} is higher", operator.gt))
        for total in sorted({a + b for a, b in values.values()}):
            events.append(event(f"the total is {shown(total)}", lambda a, b, t=total: a + b == t))
    return [*events, event("the two match", operator.eq)]


def usual_events(deck: Deck) -> list[CardEvent]:
    """Events to offer for any deck, made from its cards' attributes."""
    shared = [word for word in deck[0].attributes if all(word in c.attributes for c in deck)]
    events = [event for word in shared for event in _about(word, deck)]
    if all(map(STANDARD.find, deck)):
        events.append(CardEvent("the card is red", frozenset(c for c in deck if c.suit in "DH")))
        events.append(CardEvent("it is a picture card", frozenset(c for c in deck if c.rank > 10)))
    if not events:
        events = [CardEvent(f"the card is {c}", frozenset([c])) for c in dict.fromkeys(deck)]
    return events


def _about(word: str, deck: Deck) -> Iterator[CardEvent]:
    values = {card: card.attributes[word] for card in deck}
    names = {value: spoken(card, word) for card, value in values.items()}
    numbers = sorted(names) if all(isinstance(value, Real) for value in names) else []

    def event(words: str, wanted: list[object]) -> CardEvent:
        return CardEvent(
            f"the {word} is {words}", frozenset(c for c in deck if values[c] in wanted)
        )

    if len(names) <= _MOST_VALUES:
        yield from (event(names[value], [value]) for value in numbers or names)
    for place in range(1, len(numbers) - 1, len(numbers) // (_MOST_VALUES + 1) + 1):
        yield event(f"{names[numbers[place]]} or more", numbers[place:])
    if len(numbers) > 2 and all(isinstance(number, int) for number in numbers):
        yield event("even", [number for number in numbers if number % 2 == 0])
        yield event("odd", [number for number in numbers if number % 2])
