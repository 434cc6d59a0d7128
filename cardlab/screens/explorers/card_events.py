"""Events about one card: those on the menus, and those that a lesson gives."""

from collections.abc import Callable, Iterator
from numbers import Real
from typing import NamedTuple, TypeAlias

from cardlab.cards import STANDARD, Card, Deck
from cardlab.odds import P, Quantity, distribution
from cardlab.odds.hands import RandomCard
from cardlab.odds.measures import Measure, Part
from cardlab.odds.quantity import walk
from cardlab.orders.making import spoken
from cardlab.ui.refusal import Refusal

Given: TypeAlias = Quantity | Callable[[Card], object]
_MOST_VALUES = 13
_HOW = 'Write (card,) = cl.random_cards(deck, 1), and then events such as card.suit == "R".'


class Event(NamedTuple):
    words: str
    cards: frozenset[Card]


def the_card(events: list[Given]) -> Part | None:
    """The one random card that these events are about, if any is about a random card."""
    quantities = walk([event for event in events if isinstance(event, Quantity)])
    parts = {each._part for each in quantities if isinstance(each, Measure)}
    if len(parts) > 1 or any(part.size != 1 for part in parts):
        raise Refusal(f"Both events must be about the same single card. {_HOW}")
    return next(iter(parts), None)


def event_from(given: Given, deck: Deck, words: str = "") -> Event:
    if isinstance(given, Quantity) and (part := the_card([given])):
        cards = distribution(RandomCard(part), given) if P(given) else ()
        return Event(words or str(given), frozenset(cards))
    if not callable(given):
        raise TypeError(f"An event is about a random card, or is a function of a card. {_HOW}")
    name = getattr(given, "__name__", "<lambda>").replace("_", " ")
    words = words or ("the given event" if name == "<lambda>" else name)
    return Event(words, frozenset(card for card in deck if given(card)))


def usual_events(deck: Deck) -> list[Event]:
    """Events to offer for any deck, made from its cards' attributes."""
    shared = [word for word in deck[0].attributes if all(word in c.attributes for c in deck)]
    events = [event for word in shared for event in _about(word, deck)]
    if all(map(STANDARD.find, deck)):
        events.append(Event("the card is red", frozenset(c for c in deck if c.suit in "DH")))
        events.append(Event("it is a picture card", frozenset(c for c in deck if c.rank > 10)))
    if not events:
        events = [Event(f"the card is {c}", frozenset([c])) for c in dict.fromkeys(deck)]
    return events


def _about(word: str, deck: Deck) -> Iterator[Event]:
    values = {card: card.attributes[word] for card in deck}
    names = {value: spoken(card, word) for card, value in values.items()}
    numbers = sorted(names) if all(isinstance(value, Real) for value in names) else []

    def event(words: str, wanted: list[object]) -> Event:
        return Event(f"the {word} is {words}", frozenset(c for c in deck if values[c] in wanted))

    if len(names) <= _MOST_VALUES:
        yield from (event(names[value], [value]) for value in numbers or names)
    for place in range(1, len(numbers) - 1, len(numbers) // (_MOST_VALUES + 1) + 1):
        yield event(f"{names[numbers[place]]} or more", numbers[place:])
    if len(numbers) > 2 and all(isinstance(number, int) for number in numbers):
        yield event("even", [number for number in numbers if number % 2 == 0])
        yield event("odd", [number for number in numbers if number % 2])
