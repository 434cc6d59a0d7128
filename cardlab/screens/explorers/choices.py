"""A question as plain choices, such as {"deck": "dice", "size": "2", "event": "sum number", ...}.

Every key and value is text, so choices can be stored as JSON. The menus on offer follow from
them, and so do the question and the Python that asks it.
"""

import operator
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

from cardlab.odds import COIN, DIE, Quantity, combine, random_cards, random_hand, roll, tries_until
from cardlab.odds.hands import RandomHand
from cardlab.odds.nouns import COLOURS
from cardlab.odds.quantity import as_quantity
from cardlab.odds.wording import ORDINALS
from cardlab.screens.explorers._menu_decks import (
    BUILT_IN,
    MenuDeck,
    bag_of,
    keyword,
    literal,
    winning,
)
from cardlab.text.numbers import shown
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted, plural_of, quoted

Choices: TypeAlias = dict[str, str]
_Hand: TypeAlias = RandomHand | tuple[Quantity, ...]
_LARGEST_HAND = 14
_MOST_TOTALS = 200
_REPLACEMENT = {"no": "keeping each one out", "yes": "putting each one back"}
_MEASURES = {
    "sum": "the total of the {}",
    "max": "the highest of the {}",
    "min": "the lowest of the {}",
    "distinct": "the number of different {}",
    "pattern": "the pattern of {}",
}
_TESTS = {
    ">=": ("is at least", operator.ge),
    "==": ("is exactly", operator.eq),
    "<=": ("is at most", operator.le),
    ">": ("is more than", operator.gt),
    "<": ("is less than", operator.lt),
    "!=": ("is not", operator.ne),
}
_IS = {"==": "is", "!=": "is not"}
_WAITS = {test: _TESTS[test][0].removeprefix("is ") for test in ("<=", "==", ">")}
_CHANCES = {str(n): f"{n}% of the time" for n in (1, 5, *range(10, 100, 10), 95, 99)}
_JOINS = {"nothing": "(and that is all)", "and": "and", "or": "or"}
_NEXT = {
    "nothing": "stop",
    "coins": "toss some coins",
    "dice": "roll some dice",
    "until": "try again, until",
}
_SECOND_STAGES = {  # what is counted, in words, and then what is thrown and the face that counts
    "coins": ("the number of heads after that", COIN, "H"),
    "dice": ("the number of 6s after that", DIE, 6),
}
_MOST_THROWN = 100  # in a second stage
_MOST_IN_ORDER, _MOST_OF_A_COLOUR = 4, 30  # counters
BAG_MENUS = range(1, 5)  # for its colours
_UNUSED = (("then", "nothing"), ("join", "nothing"))


class Menu(NamedTuple):
    options: dict[str, str]  # the words for each choice
    chosen: str


class Built(NamedTuple):
    event: Quantity
    given: Quantity | None
    code: str


class Menus(dict[str, Menu]):
    """The menus, by name. Where a wanted choice is not on offer, a sensible one stands in."""

    def __init__(self, wanted: Mapping[str, str], decks: Mapping[str, MenuDeck] = BUILT_IN) -> None:
        self._wanted = wanted
        name = self._offer("deck", {n: d.label for n, d in decks.items()})
        deck = self._offer_bag() if name == "bag" else decks[name]
        if name == "spinner":
            deck = winning(int(self._offer("chance", _CHANCES, "30")))
        self.deck = deck
        self.replace = deck.die is not None or self._offer("replace", _REPLACEMENT) == "yes"
        most = _LARGEST_HAND if self.replace else min(_LARGEST_HAND, len(deck.deck))
        sizes = {str(n): counted(n, *deck.piece) for n in range(1, most + 1)}
        self.size = int(self._offer("size", sizes, str(min(2, most))))
        self._attributes, self._kinds = deck.attributes(), deck.kinds()
        self._targets: dict[str, Any] = {}
        measures = {"count": "the number of"} | {
            f"{measure} {word}": words.format(plural_of(word))
            for measure, words in _MEASURES.items()
            for word, values in self._attributes.items()
            if measure in ("distinct", "pattern") or not isinstance(values[0], str | bool)
        }
        if deck.counts:
            measures = {
                "count": "the number of",
                "distinct name": "the number of different colours",
            }
        if (stage := self._offer("then", _NEXT)) in _SECOND_STAGES:
            self._offer("number", {m: words for m, words in measures.items() if self._counts(m)})
            self._offer_kinds("number")
            measures = {"next": _SECOND_STAGES[stage][0]} | measures
        if deck.counts and self.size <= _MOST_IN_ORDER:
            places = enumerate(ORDINALS[: self.size])
            measures |= {f"place {n}": f"the {ordinal} counter" for n, ordinal in places}
        self._offer_clause("event", measures)
        if self._offer("join", _JOINS) != "nothing":
            self._offer_clause("other", measures)
        if stage == "until":
            self._offer("wait_test", _WAITS)
            self._offer(
                "wait_target", {str(n): counted(n, "try", "tries") for n in range(1, 31)}, "4"
            )
        else:
            self._offer_clause("given", {"nothing": "nothing more"} | measures)

    @property
    def choices(self) -> Choices:
        """A menu that adds nothing is left out, as it was before there was such a menu."""
        chosen = {name: menu.chosen for name, menu in self.items()}
        return {n: c for n, c in chosen.items() if (n, c) not in _UNUSED}

    def built(self) -> Built:
        deck, size = self.deck, self.size
        hand: _Hand
        back = ", replace=True" * self.replace
        if deck.counts:
            in_order = any(menu.chosen.startswith("place ") for menu in self.values())
            take = random_cards if in_order else random_hand
            hand = take(deck.counts, size, replace=self.replace)
            lines = [f"bag = {deck.code}", f"taken = cl.{take.__name__}(bag, {size}{back})"]
        elif deck.die is None:
            hand = random_hand(deck.deck, size, replace=self.replace)
            dealt = f"cl.random_hand(deck, {size}{back})"
            lines = [f"deck = {deck.code}", f"hand = {dealt}"]
        else:
            hand, lines = roll(deck.die, size), [f"hand = cl.roll({deck.code}, {size})"]
        later = None
        if "number" in self:
            words, die, face = _SECOND_STAGES[self["then"].chosen]
            first, _, code = self._measured("number", hand)
            later = first.then(lambda n: roll(die, n).count(face)).named(words)
            stage_code = f"lambda n: cl.roll({die!r}, n).count({literal(face)})"
            lines.append(f"later = {code}.then({stage_code})")
        event, code = self._clause("event", hand, later)
        if "other" in self:
            (other, more), join = self._clause("other", hand, later), self["join"].chosen
            joined = event & other if join == "and" else event | other
            event = joined.named(f"{event} {join} {other}")
            code = f"({code}) {'&' if join == 'and' else '|'} ({more})"
        lines.append(f"event = {code}")
        given, asked = None, "event"
        if "wait_test" in self:
            test, tries = self["wait_test"].chosen, int(self["wait_target"].chosen)
            words, compare = _WAITS[test], _TESTS[test][1]
            said = f"it takes {words} {counted(tries, 'try', 'tries')} until {event}"
            event = compare(tries_until(event).named("the number of tries"), tries).named(said)
            asked = f"cl.tries_until(event) {test} {tries}"
        elif "given" in self._targets:
            given, code = self._clause("given", hand, later)
            lines.append(f"condition = {code}")
            asked = "event, given=condition"
        body = "\n".join([*lines, f"cl.P({asked})"])
        fractions = "from fractions import Fraction\n" if "Fraction(" in body else ""
        return Built(event, given, f"{fractions}import cardlab as cl\n\n{body}")

    def _offer(self, name: str, options: dict[str, str], otherwise: str = "") -> str:
        wanted = self._wanted.get(name, "")
        chosen = wanted if wanted in options else otherwise or next(iter(options))
        self[name] = Menu(options, chosen)
        return chosen

    def _offer_bag(self) -> MenuDeck:
        """Two colours, and then a menu for one more as long as the last has any counters."""
        counts: dict[str, int] = {}
        for n in BAG_MENUS:
            numbers = {str(k): str(k or "no others") for k in range(n < 3, _MOST_OF_A_COLOUR + 1)}
            if not (number := int(self._offer(f"count{n}", numbers, {1: "5", 2: "3"}.get(n, "0")))):
                break
            counts[self._offer(f"colour{n}", {c: c for c in COLOURS if c not in counts})] = number
        return bag_of(counts)

    def _counts(self, choice: str) -> bool:
        """Whether it can say how many coins or dice come next."""
        measure, _, word = choice.partition(" ")
        values = self._possible(measure, word)
        return all(type(value) is int and 0 <= value <= _MOST_THROWN for value in values)

    def _offer_kinds(self, clause: str) -> None:
        if self[clause].chosen == "count":
            self._offer(f"{clause}_of", {key: kind[2] for key, kind in self._kinds.items()})

    def _offer_clause(self, clause: str, measures: dict[str, str]) -> None:
        measure, _, word = self._offer(clause, measures).partition(" ")
        if measure == "nothing":
            return
        self._offer_kinds(clause)
        tests = ("==", "!=") if measure == "pattern" else _TESTS
        words = _IS if measure == "place" else {test: _TESTS[test][0] for test in tests}
        self._offer(f"{clause}_test", words)
        targets = {shown(target): target for target in self._possible(measure, word)}
        usual = [*targets][0 if self.deck.counts else len(targets) // 2]
        usual = "1" if measure in ("count", "next") else usual
        chosen = self._offer(f"{clause}_target", {text: text for text in targets}, usual)
        self._targets[clause] = targets[chosen]

    def _possible(self, measure: str, word: str) -> list[Any]:
        """What a measure might be compared with."""
        if measure == "count":
            return list(range(self.size + 1))
        if measure == "place":
            return list(self.deck.counts)
        if measure == "next":
            first, _, of = self["number"].chosen.partition(" ")
            return list(range(max(1, *self._possible(first, of)) + 1))
        values = self._attributes[word]
        different = sorted(set(values))
        if measure == "distinct":
            return list(range(1, min(self.size, len(different)) + 1))
        if measure == "pattern":
            largest = self.size if self.replace else max(Counter(values).values())
            return list(_patterns(self.size, largest, len(different)))
        if measure != "sum":
            return different
        pool = sorted(different * self.size if self.replace else values)
        low, high = sum(pool[: self.size]), sum(pool[-self.size :])
        totals = [0]
        for _ in range(self.size):
            totals = _thinned(sorted({a + b for a in totals for b in _thinned(different)}))
        return sorted({low, high, *(total for total in totals if low < total < high)})

    def _measured(self, clause: str, hand: _Hand) -> tuple[Quantity, str, str]:
        """What a clause looks at, with its words and its Python."""
        menu, die = self[clause], self.deck.die
        measure, _, word = menu.chosen.partition(" ")
        words = menu.options[menu.chosen]
        if self.deck.counts:
            colour = self._kinds[self[f"{clause}_of"].chosen][1] if measure == "count" else ""
            words += f" {colour} counters" * bool(colour)
            quantity, code = _in_a_bag(hand, colour, int(word) if measure == "place" else None)
            return quantity if measure == "place" else quantity.named(words), words, code
        assert isinstance(hand, RandomHand)
        if measure != "count":
            given = [] if die else [word]
            code = f"hand.{measure}({', '.join(map(literal, given))})"
            return getattr(hand, measure)(*given).named(words), words, code
        word, value, plural = self._kinds[self[f"{clause}_of"].chosen]
        if die:
            value = die.outcomes[self._attributes[word].index(value)]
        quantity = hand.count(value) if die else hand.count(**{word: value})
        code = f"hand.count({literal(value) if die else keyword(word, value)})"
        return quantity.named(words := f"{words} {plural}"), words, code

    def _clause(self, clause: str, hand: _Hand, later: Quantity | None) -> tuple[Quantity, str]:
        if later is not None and self[clause].chosen == "next":
            quantity, words, code = later, str(later), "later"
        else:
            quantity, words, code = self._measured(clause, hand)
        test, target = self[f"{clause}_test"].chosen, self._targets[clause]
        event = _TESTS[test][1](quantity, target)
        said = f"{words} {self[f'{clause}_test'].options[test]} {shown(target)}"
        return event.named(said), f"{code} {test} {literal(target)}"


def build(choices: object, decks: Mapping[str, MenuDeck] = BUILT_IN) -> Built:
    """The question for some stored choices. Any that the menus could not give are refused."""
    if not isinstance(choices, dict) or not all(isinstance(v, str) for v in choices.values()):
        raise Refusal("These are not choices from the question builder. Build it again.")
    menus = Menus(choices, decks)
    for name in [*menus.choices, *choices]:
        if choices.get(name) != menus.choices.get(name):
            raise Refusal(f"The choice of {quoted(name)} is not on offer. Build it again.")
    return menus.built()


def _in_a_bag(taken: _Hand, colour: str, place: int | None) -> tuple[Quantity, str]:
    """The number of one colour, the counter in one place, or else the number of colours."""
    sought = literal(colour)
    if isinstance(taken, RandomHand):
        if colour:
            return taken.count(colour), f"taken.count({sought})"
        return taken.distinct(), "taken.distinct()"
    if place is not None:
        return taken[place], f"taken[{place}]"
    if colour:
        number = as_quantity(sum(each == colour for each in taken))
        return number, f"sum(each == {sought} for each in taken)"
    code = "cl.combine(lambda *each: len(set(each)), *taken)"
    return combine(lambda *each: len(set(each)), *taken), code


def _thinned(values: list[Any]) -> list[Any]:
    return values[:: 1 + len(values) // _MOST_TOTALS]


def _patterns(cards: int, largest: int, groups: int) -> Iterator[tuple[int, ...]]:
    if cards == 0:
        yield ()
    elif groups:
        for first in range(min(cards, largest), 0, -1):
            yield from ((first, *rest) for rest in _patterns(cards - first, first, groups - 1))
