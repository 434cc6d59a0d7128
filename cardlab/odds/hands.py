"""Dealing and rolling, and what can be asked about a hand that has not been dealt yet."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NoReturn, overload

from cardlab.cards import STANDARD, Card, Deck
from cardlab.odds._attributes import Attribute, check_outcome, code_name, keys_of, name_of, noun_for
from cardlab.odds.applied import Applied
from cardlab.odds.bag import Cards, whole_number
from cardlab.odds.dice import Die, as_bag, is_chances
from cardlab.odds.functions import answers
from cardlab.odds.measures import (
    Count,
    Distinct,
    Highest,
    Lowest,
    Measure,
    Most,
    Part,
    Pattern,
    Source,
    Sum,
    check_ordered,
    check_value,
)
from cardlab.odds.one_card import RandomCard
from cardlab.odds.quantity import Quantity, as_quantity
from cardlab.odds.summaries import LongestRun, Median
from cardlab.odds.values import Kind, as_value, holds_quantities, kind_of
from cardlab.odds.wording import ORDINALS, Text, as_code, function_name
from cardlab.text import limits
from cardlab.text.numbers import shown
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted, listed, plural_of

_SINGULARS = {"bag": "draw"}
_PLURALS = {"die": "dice", "coin": "coins", "spinner": "spins", "chance": "tries", "bag": "draws"}
_SIDES = {"H": "head", "T": "tail"}


class RandomHand:
    """Some cards, in no order. An `attribute` is a name, or any function of one card."""

    def __init__(self, part: Part) -> None:
        self._part = part
        self._code = code_name(part)
        self._measures: dict[Hashable, Measure] = {}

    def sum(self, attribute: Attribute = "number") -> Quantity:
        """The total of an attribute over the hand."""
        self._check_numbers(attribute, "be added up")
        return self._measure(Sum, "sum", "the total of the {}s", attribute, "number")

    def mean(self, attribute: Attribute = "number") -> Quantity:
        """The average of an attribute over the hand."""
        self._check_numbers(attribute, "have a mean", at_least=1)
        mean = self.sum(attribute) / self._part.size
        mean._text = self._text("mean", "the mean of the {}s", attribute)
        return mean

    def median(self, attribute: Attribute = "number") -> Quantity:
        """The middle value of an attribute, or half-way between the two middle ones."""
        self._check_numbers(attribute, "have a median", at_least=1)
        return self._measure(Median, "median", "the median of the {}s", attribute, "number")

    def _check_numbers(self, attribute: Attribute, to: str, at_least: int = 0) -> None:
        if kind_of(keys_of(self._part, attribute)) not in ("number", "event"):
            what = f"{name_of(attribute)} is not a number on every card"
            raise TypeError(
                f"{'Not every outcome is a number' if self._part.die else what}, so it "
                f"cannot {to}. Use count, distinct or pattern."
            )
        if self._part.size < at_least:
            raise Refusal(f"An empty hand cannot {to}. Deal at least one card.")

    def count(self, test: Any = None, /, **wanted: Any) -> Quantity:
        """How many cards match: `count(face="J")`, `count(face=["J", "Q"], suit="R")`.

        A card's name, a list of names or a function of a card will do too.
        """
        if isinstance(test, Iterator):
            test = limits.VALUES.listed(test)
        if holds_quantities(sought := (test, *wanted.values())):
            return self._count_random(sought, list(wanted))
        if test is not None and not callable(test) and self._part.die and not wanted:
            return self._count_outcomes(test)
        if test is not None and not callable(test):
            several = isinstance(test, Iterable) and not isinstance(test, str)
            asked_for = limits.VALUES.listed(test) if several else [test]
            names = [card.name for card in self._part.entries.cards(asked_for)]
            test, wanted = None, {"name": names if several else names[0], **wanted}
        outcomes = self._part.source.deck.outcomes
        matches = list(map(bool, answers(test, outcomes))) if test else [True] * len(outcomes)
        words = [f"{function_name(test)} true"] if test else []
        code = [function_name(test)] if test else []
        for attribute, given in wanted.items():
            keys = keys_of(self._part, attribute)
            values = _sought(given, keys)
            for value in values:
                check_value(attribute, value, keys)
            found = set(values)
            matches = [so_far and key in found for so_far, key in zip(matches, keys, strict=True)]
            words.append(f"{attribute} {listed(map(shown, values), 'or')}")
            code.append(f"{attribute}={as_code(given)}")
        noun = "" if test else noun_for(wanted, self._part.entries)
        return self._count(matches, listed(words) or "anything", noun, ", ".join(code))

    def _count(self, matches: list[bool], subject: str, noun: str, code: str) -> Count:
        plural = plural_of(noun) if noun else f"cards with {subject}"
        text = Text(f"the number of {plural}{self._where}", f"{self._code}.count({code})")
        measure = Count(self._part, list(map(int, matches)), subject, text, "number")
        measure.noun = noun
        return measure

    def _count_random(self, sought: tuple[Any, ...], attributes: list[str]) -> Quantity:
        """How many match something that is itself dealt or rolled."""
        function = sought[0] if callable(sought[0]) else None

        def count(values: tuple[Any, ...]) -> Quantity:
            wanted = dict(zip(attributes, values[1:], strict=True))
            return self.count(function or values[0], **wanted)

        matched = as_quantity((None, *sought[1:]) if function else sought)
        return matched.then(count).named(f"the number in {self._part.name} that match")

    def _count_outcomes(self, given: Any) -> Quantity:
        outcomes = self._part.values
        values = _sought(given, outcomes)
        for value in values:
            check_outcome(self._part, value)
        sought, subject = set(values), listed(map(shown, values), "or")
        coins = self._part.die and self._part.die.shape == "coin" and not self._where
        noun = _SIDES.get(subject, subject) if coins else subject
        return self._count([each in sought for each in outcomes], subject, noun, as_code(given))

    def max(self, attribute: Attribute = "number") -> Quantity:
        """The highest value of an attribute in the hand."""
        return self._extreme(Highest, "max", "the highest {}", attribute)

    def min(self, attribute: Attribute = "number") -> Quantity:
        """The lowest value of an attribute in the hand."""
        return self._extreme(Lowest, "min", "the lowest {}", attribute)

    def pattern(self, attribute: Attribute = "name") -> Quantity:
        """The sizes of the groups of cards that share a value, largest first: (3, 2)."""
        return self._measure(Pattern, "pattern", "the pattern of {}s", attribute, "other")

    def distinct(self, attribute: Attribute = "name") -> Quantity:
        """How many different values of an attribute the hand shows."""
        words = "the number of different {}s"
        return self._measure(Distinct, "distinct", words, attribute, "number")

    def most(self, attribute: Attribute = "name") -> Quantity:
        """The size of the largest group of cards that share a value."""
        return self._measure(Most, "most", "the most that share one {}", attribute, "number")

    def longest_run(self, attribute: Attribute = "number", *, ace_high: bool = False) -> Quantity:
        """The most consecutive values, in any order. With `ace_high`, a 1 can be either end."""
        keys = keys_of(self._part, attribute)
        if any(type(key) is not int for key in keys):
            raise TypeError(
                'A run is of whole numbers, such as 3, 4, 5: hand.longest_run("rank"). A hand has '
                "no order, so for a streak of heads, keep count of it with cl.repeat."
            )
        text = self._text("longest_run", "the longest run of {}s", attribute)
        run = LongestRun(self._part, keys, name_of(attribute), text, "number")
        if ace_high:
            ranks = attribute == "rank" and STANDARD.find(self._part.entries[0])
            run.ace_follows = 13 if ranks else max(keys)
            code = f"{text.code[:-1]}, ace_high=True)".replace("(, ", "(")
            run._text = Text(f"{text.words} (ace high or low)", code)
        return run

    def apply(self, function: Callable[[tuple[Card, ...]], Any]) -> Quantity:
        """Any Python function of a tuple of the cards, in which their order makes no difference.

        An exact answer must then list every hand, which is far slower than the other questions.
        """
        if not callable(function):
            raise TypeError("apply takes a function of the cards: hand.apply(lambda cards: ...).")
        text = self._text("apply", "{}", function)
        return Applied(self._part, function, text)

    def _extreme(self, kind: type[Measure], method: str, words: str, of: Attribute) -> Quantity:
        keys = keys_of(self._part, of)
        check_ordered(name_of(of), keys)
        if self._part.size == 0:
            raise Refusal(f"An empty hand has no {method}. Deal at least one card.")
        if kind_of(keys) == "unknown":
            raise TypeError(
                f"{name_of(of)} mixes kinds of value. Use one that is all numbers or text."
            )
        return self._measure(kind, method, words, of, kind_of(keys))

    def _measure(
        self, measure: type[Measure], method: str, words: str, of: Attribute, kind: Kind
    ) -> Measure:
        keys = keys_of(self._part, of)
        # Remembered, so that asking twice does not double the counting.
        if (method, of) not in self._measures:
            text = self._text(method, words, of)
            self._measures[method, of] = measure(self._part, keys, name_of(of), text, kind)
        return self._measures[method, of]

    def _text(self, method: str, words: str, of: Callable[..., Any] | str) -> Text:
        given = f'"{of}"' if isinstance(of, str) else function_name(of)
        if (die := self._part.die) and of in ("name", "number"):
            several = die.plural if die.name else _PLURALS[die.shape]
            words, given = words.replace("of the {}s", f"of the {several}"), ""
            words = words.replace("{}", "number" if of == "number" else "outcome")
        words = words.replace("{}s", "cards") if of == "name" else words
        words = words.replace("{}s", plural_of(name_of(of))).replace("{}", name_of(of))
        return Text(words + self._where, f"{self._code}.{method}({given})")

    @property
    def _where(self) -> str:
        return f" in {self._part.name}" if len(self._part.source.sizes) > 1 else ""

    def __getattr__(self, word: str) -> NoReturn:
        if word.startswith("_"):
            raise AttributeError(word)
        raise AttributeError(
            f'A hand has no "{word}". Ask with sum, mean, median, count, distinct, most, max, '
            "min, pattern, longest_run or apply, "
            'as in hand.sum("number"). For one card\'s attributes, use cl.random_cards.'
        )

    def __iter__(self) -> Iterator[NoReturn]:
        raise TypeError(
            "A random hand has no cards to look at yet. Use hand.count(...) or "
            "hand.apply(your_function), or deal cards in order with cl.random_cards(deck, 3)."
        )

    def _not_a_quantity(self) -> NoReturn:
        raise TypeError(
            'Ask about something in the hand, such as hand.sum("number") or hand.count(face="J").'
        )

    def __eq__(self, other: object) -> NoReturn:
        self._not_a_quantity()

    __lt__ = __le__ = __gt__ = __ge__ = __eq__
    __hash__ = object.__hash__

    def __getitem__(self, place: object) -> NoReturn:
        raise TypeError("A hand has no order. Deal cards in order with cl.random_cards(deck, 3).")

    def __contains__(self, card: object) -> NoReturn:
        raise TypeError(f'`in` must be true or false now. Write hand.count("{card}") >= 1.')

    def __repr__(self) -> str:
        cards = self._part.source.deck.size
        return f"<a random hand of {counted(self._part.size, 'card')} from {cards}>"


def _sought(given: Any, among: Sequence[Any]) -> list[Any]:
    """The values to count. A tuple is a list of them, unless it is one itself."""
    many = isinstance(given, list | set | frozenset | range | tuple) and given not in among
    return [as_value(value) for value in (limits.VALUES.listed(given) if many else [given])]


def random_hand(deck: Cards, size: int, *, replace: bool = False) -> RandomHand:
    """A hand from a shuffle of its own. With `replace`, each card goes back before the next.

    >>> from cardlab import CUBE, P
    >>> P(random_hand(CUBE, 4).sum("number") >= 10)
    Fraction(163, 975)
    """
    return random_hands(deck, size, replace=replace)[0]


def random_hands(deck: Cards, *sizes: int, replace: bool = False) -> tuple[RandomHand, ...]:
    """Several hands from one shuffle: `mine, yours = random_hands(CUBE, 7, 7)`."""
    return tuple(map(RandomHand, _parts(deck, sizes, "hand", replace)))


def random_cards(deck: Cards, number: int, *, replace: bool = False) -> tuple[RandomCard, ...]:
    """Cards dealt in order, or dice rolled in order. With `replace`, each card goes back."""
    limits.HANDS.check(whole_number(number))
    parts = _parts(deck, (1,) * number, "card", replace)
    return tuple(map(RandomCard, parts))


@overload
def roll(thing: Cards | Mapping[Any, Any]) -> RandomCard: ...
@overload
def roll(thing: Cards | Mapping[Any, Any], number: int) -> RandomHand: ...
def roll(thing: Any, number: int | None = None) -> RandomCard | RandomHand:
    """One outcome of a die, coin, spinner, deck or dictionary. With a `number`, a hand of them.

    >>> from cardlab import DIE, P
    >>> P(roll(DIE) == 6), P(roll(DIE, 4).count(6) >= 1)
    (Fraction(1, 6), Fraction(671, 1296))
    """
    if isinstance(thing, str | int | Quantity):
        raise TypeError(f"{thing!r} cannot be rolled. Write cl.roll(cl.DIE) or cl.roll(cl.DIE, 2).")
    if isinstance(thing, Iterable) and not isinstance(thing, Deck):
        thing = given = thing if isinstance(thing, Mapping) else limits.LISTED_CARDS.listed(thing)
        if not is_chances(given) and (number is None or whole_number(number) < 2):
            counts = list(map(whole_number, given.values())) if isinstance(given, Mapping) else None
            if not any(isinstance(each, Card) for each in given):
                thing = Die("bag", list(given), counts)
    bag = as_bag(thing)
    if number is not None and whole_number(number) > 1 and not isinstance(bag, Die):
        raise Refusal(
            f"A deck or a bag is dealt from, not rolled. Write cl.random_hand(deck, {number}), "
            "with replace=True if each goes back before the next. For a die, use cl.die([...])."
        )
    return random_cards(bag, 1)[0] if number is None else random_hand(bag, number)


def _parts(cards: Cards, sizes: tuple[int, ...], noun: str, replace: bool) -> list[Part]:
    limits.HANDS.check(len(sizes))
    sizes = tuple(map(whole_number, sizes))
    deck = as_bag(cards)
    if isinstance(deck, Die):
        several = "set" if len(sizes) > 1 else _PLURALS[deck.shape]
        noun, replace = _SINGULARS.get(deck.shape, deck.shape) if noun == "card" else several, True
        if deck.name and noun != "set":
            noun = deck.plural if noun == several else deck.name
    if not sizes or not deck.size:
        raise Refusal("Give a deck with cards in it, and how many to deal: at least one.")
    limits.DEALT.check(sum(sizes))
    if not replace and sum(sizes) > deck.size:
        raise Refusal(
            f"That deals {sum(sizes)} cards, but the deck holds only {deck.size}. Deal "
            f"{deck.size} or fewer, or write replace=True to put each card back."
        )
    names = [f"{noun} {n + 1}" for n in range(len(sizes))] if len(sizes) > 1 else [f"the {noun}"]
    if isinstance(deck, Die) and 1 < len(sizes) <= len(ORDINALS):
        names = [f"the {ordinal} {noun}" for ordinal in ORDINALS[: len(sizes)]]
    source = Source(deck, sizes, tuple(names), replace)
    return [Part(source, place) for place in range(len(sizes))]
