"""Every card that could be drawn, or every roll of two dice, lit by two events."""

import operator
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import compress
from numbers import Real
from typing import Any, NamedTuple, TypeAlias

from cardlab.cards import CUBE, FACE_NAMES, STANDARD, SUIT_NAMES, Card, Deck
from cardlab.cards.standard import SUITS
from cardlab.odds import P, Quantity, roll
from cardlab.odds.anatomy import MOST_ACROSS, Pair, has_stages, pair_in, parts_in, values_for
from cardlab.odds.bag import Bag, Cards, deck_within
from cardlab.odds.dice import Die
from cardlab.odds.functions import answers
from cardlab.odds.measures import Part
from cardlab.orders.making import spoken
from cardlab.screens.explorers._pieces import beside, menu, one_of, outcome
from cardlab.screens.explorers._two_events import VIEWS, Counts, share
from cardlab.screens.kept import all_or_nothing, check_unchanged, checked, count
from cardlab.text import limits
from cardlab.text.ids import digest
from cardlab.text.numbers import is_number, shown
from cardlab.text.refusal import Refusal
from cardlab.ui.controls import tabs
from cardlab.ui.nodes import Child, Node, button, el
from cardlab.ui.screen import Screen

Given: TypeAlias = Quantity | Callable[[Card], object]
_MOST_VALUES = 13
_HOW = 'Write (card,) = cl.random_cards(deck, 1), and then events such as card.suit == "R".'
_LETTERS = "AB"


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


class SampleSpace(Screen):
    def __init__(
        self,
        a: Given | None = None,
        b: Given | None = None,
        *,
        deck: Cards | None = None,
        names: Sequence[str] = ("", ""),
        show: str = "venn",
        menus: bool = True,
    ) -> None:
        super().__init__()
        if isinstance(a, Deck):
            raise TypeError("The events come first. For a deck, write sample_space(deck=...).")
        if isinstance(names, str) or len(names) != 2:
            raise Refusal('Give a name for each event: names=("a King", "an odd number").')
        self._space = space = _space_for([event for event in (a, b) if event is not None], deck)
        self._deck = space.outcomes
        self._events = pair_events(space, space.pair) if space.pair else usual_events(self._deck)
        self._chosen = [0, len(self._events) - 1]
        for side, given in enumerate((a, b)):
            if given is not None:
                self._chosen[side] = len(self._events)
                self._events.append(event_from(given, space, names[side]))
        self._opposite = [False, False]
        self._show = one_of("view", show, VIEWS)
        self._menus = menus
        self._untouched = self._choices()
        events = [(each.words, sorted(map(str, each.cards))) for each in self._events]
        self._setting = digest([events, self._untouched, menus])

    def _choices(self) -> dict[str, Any]:
        return {"events": self._chosen[:], "not": self._opposite[:], "view": self._show}

    def keep(self) -> Any:
        choices = self._choices()
        return None if choices == self._untouched else choices | {"setting": self._setting}

    def restore(self, kept: Any) -> None:
        check_unchanged(kept["setting"], self._setting)
        with all_or_nothing(self):
            self._chosen = [count(kept["events"][side]) for side in (0, 1)]
            self._opposite = [checked(kept["not"][side], bool) for side in (0, 1)]
            self._show = one_of("view", kept["view"], VIEWS)

    def draw(self) -> Node:
        counts = Counts((self._holds(0, card), self._holds(1, card)) for card in self._deck)
        titles = {name: title for name, (title, _) in VIEWS.items()}
        chances = self._show != "cards" and el(
            ".cl-space-chances",
            el("p", f"P(A) = {share(counts.a, counts.total)}"),
            el("p", f"P(B) = {share(counts.b, counts.total)}"),
        )
        view = el(".cl-pick-part", chances, VIEWS[self._show][1](counts), aria_live="polite")
        choices = self._menus and tabs(".cl-pick-bar", "What to show", titles, self._show, self._go)
        events = el(".cl-pick-bar", map(self._event, (0, 1)))
        return el(".cl-pick.cl-space", events, beside(self._grid(), [choices, view]))

    def _holds(self, side: int, card: Card) -> bool:
        return (card in self._events[self._chosen[side]].cards) != self._opposite[side]

    def _event(self, side: int) -> Node:
        letter, opposite = _LETTERS[side], self._opposite[side]
        words = [f"not ({event.words})" if opposite else event.words for event in self._events]
        if not self._menus:
            return el(".cl-space-event", _mark(side), el("p", words[self._chosen[side]]))
        flip = partial(self._flip, side)
        return el(
            ".cl-space-event",
            _mark(side),
            menu(f"Event {letter}", words, self._chosen[side], partial(self._choose, side)),
            button(
                "Not", flip, key=f"not {letter}", aria_label=f"Not {letter}", aria_pressed=opposite
            ),
        )

    def _grid(self) -> Child:
        if self._space.pair:
            return self._pairs(self._space.pair)
        if sorted(self._deck, key=str) == sorted(CUBE, key=str):
            return el(".cl-space-cube", map(self._cube_face, FACE_NAMES))
        if all(map(STANDARD.find, self._deck)):
            suits = [[card for card in self._deck if card.suit == suit] for suit in SUITS]
            return [el(".cl-space-suit", map(self._outcome, cards)) for cards in suits if cards]
        return el(".cl-space-any", map(self._outcome, self._deck))

    def _cube_face(self, which: str) -> Node:
        cards = [CUBE.card(f"{which}{n}{suit}") for suit in SUIT_NAMES for n in (1, 2, 3)]
        return el(".cl-space-face", el("b", f"{FACE_NAMES[which]}s"), map(self._outcome, cards))

    def _pairs(self, pair: Pair) -> Node:
        cards = {(card.row, card.column): card for card in self._deck}
        down, across = ([outcome(card, part.source.deck) for card in part.entries] for part in pair)
        rows: list[Child] = [
            [head, [self._outcome(cards.get((row, n)), drawn=False) for n in range(len(across))]]
            for row, head in enumerate(down)
        ]
        grid = el(".cl-space-pairs", el("div"), across, rows, style=f"--across:{len(across) + 1}")
        first, second = pair.names
        return el("div", el("p.cl-fine", f"Down the side: {first}. Across: {second}."), grid)

    def _outcome(self, card: Card | None, drawn: bool = True) -> Node:
        if card is None:  # one card cannot be drawn twice
            return el("div")
        sides = [side for side in (0, 1) if self._holds(side, card)]
        where = " and ".join(_LETTERS[side] for side in sides) or "neither"
        part = self._space.part
        return el(
            ".cl-space-card",
            drawn and outcome(card, part.source.deck if part else None),
            el(".cl-space-marks", map(_mark, sides)),
            role="img",
            aria_label=f"{card.label}: in {where}",
            data_lit=bool(sides),
        )

    def _choose(self, side: int, place: int) -> None:
        self._chosen[side] = place

    def _flip(self, side: int) -> None:
        self._opposite[side] = not self._opposite[side]

    def _go(self, name: str) -> None:
        self._show = name


def _mark(side: int) -> Node:
    return el("span.cl-space-mark", _LETTERS[side], data_event=_LETTERS[side])


def _space_for(events: list[Given], cards: Cards | None) -> Space:
    space = space_of(events)
    if space is None and isinstance(cards, Die):
        return space_of([roll(cards)]) or Space(CUBE)
    if cards is None:
        return space or Space(CUBE)
    deck = deck_within(limits.SAMPLE_SPACE, cards)
    if space and deck != space.outcomes:
        raise Refusal("The events are about a card from another deck. Leave out deck=.")
    if not deck:
        raise Refusal(f"Give a deck of 1 to {limits.SAMPLE_SPACE.most} cards, not {len(deck)}.")
    return space or Space(deck)
