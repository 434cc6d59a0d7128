"""A question as plain choices, such as {"deck": "dice", "size": "2", "event": "sum number", ...}.

Every key and value is text, so choices can be stored as JSON. The menus on offer follow from
them, and so do the question and the Python that asks it.
"""

import operator
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

from cardlab.odds import Quantity, random_hand
from cardlab.odds.hands import RandomHand
from cardlab.screens.explorers._menu_decks import BUILT_IN, MenuDeck, keyword, literal
from cardlab.ui.numbers import shown
from cardlab.ui.refusal import Refusal
from cardlab.ui.wording import counted, quoted

Choices: TypeAlias = dict[str, str]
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
        self.deck = deck = decks[self._offer("deck", {n: d.label for n, d in decks.items()})]
        self.replace = deck.thrown or self._offer("replace", _REPLACEMENT) == "yes"
        most = _LARGEST_HAND if self.replace else min(_LARGEST_HAND, len(deck.deck))
        sizes = {str(n): counted(n, *deck.piece) for n in range(1, most + 1)}
        self.size = int(self._offer("size", sizes, str(min(2, most))))
        self._attributes, self._kinds = deck.attributes(), deck.kinds()
        self._targets: dict[str, Any] = {}
        measures = {"count": "the number of"} | {
            f"{measure} {word}": words.format(word if word.endswith("s") else f"{word}s")
            for measure, words in _MEASURES.items()
            for word, values in self._attributes.items()
            if measure in ("distinct", "pattern") or not isinstance(values[0], str | bool)
        }
        self._offer("event", measures)
        self._offer_details("event")
        if self._offer("given", {"nothing": "nothing more"} | measures) != "nothing":
            self._offer_details("given")

    @property
    def choices(self) -> Choices:
        return {name: menu.chosen for name, menu in self.items()}

    def built(self) -> Built:
        hand = random_hand(self.deck.deck, self.size, replace=self.replace)
        event, code = self._clause("event", hand)
        lines = [
            f"deck = {self.deck.code}",
            f"hand = cl.random_hand(deck, {self.size}{', replace=True' if self.replace else ''})",
            f"event = {code}",
        ]
        given, asked = None, "event"
        if "given" in self._targets:
            given, code = self._clause("given", hand)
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

    def _offer_details(self, clause: str) -> None:
        measure, _, word = self[clause].chosen.partition(" ")
        if measure == "count":
            self._offer(f"{clause}_of", {key: kind[2] for key, kind in self._kinds.items()})
        tests = ("==", "!=") if measure == "pattern" else _TESTS
        self._offer(f"{clause}_test", {test: _TESTS[test][0] for test in tests})
        targets = {shown(target): target for target in self._possible(measure, word)}
        usual = "1" if measure == "count" else [*targets][len(targets) // 2]
        chosen = self._offer(f"{clause}_target", {text: text for text in targets}, usual)
        self._targets[clause] = targets[chosen]

    def _possible(self, measure: str, word: str) -> list[Any]:
        """What a measure might be compared with."""
        if measure == "count":
            return list(range(self.size + 1))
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

    def _clause(self, clause: str, hand: RandomHand) -> tuple[Quantity, str]:
        menu = self[clause]
        measure, _, word = menu.chosen.partition(" ")
        words = menu.options[menu.chosen]
        if measure == "count":
            word, value, plural = self._kinds[self[f"{clause}_of"].chosen]
            quantity, code = hand.count(**{word: value}), keyword(word, value)
            words = f"{words} {plural}"
            quantity = quantity.named(words)
        else:
            quantity, code = getattr(hand, measure)(word), literal(word)
        test, target = self[f"{clause}_test"].chosen, self._targets[clause]
        event = _TESTS[test][1](quantity, target)
        said = f"{words} {_TESTS[test][0]} {shown(target)}"
        return event.named(said), f"hand.{measure}({code}) {test} {literal(target)}"


def build(choices: object, decks: Mapping[str, MenuDeck] = BUILT_IN) -> Built:
    """The question for some stored choices. Any that the menus could not give are refused."""
    if not isinstance(choices, dict) or not all(isinstance(v, str) for v in choices.values()):
        raise Refusal("These are not choices from the question builder. Build it again.")
    menus = Menus(choices, decks)
    for name in [*menus, *choices]:
        if choices.get(name) != menus.choices.get(name):
            raise Refusal(f"The choice of {quoted(name)} is not on offer. Build it again.")
    return menus.built()


def _thinned(values: list[Any]) -> list[Any]:
    return values[:: 1 + len(values) // _MOST_TOTALS]


def _patterns(cards: int, largest: int, groups: int) -> Iterator[tuple[int, ...]]:
    if cards == 0:
        yield ()
    elif groups:
        for first in range(min(cards, largest), 0, -1):
            yield from ((first, *rest) for rest in _patterns(cards - first, first, groups - 1))
