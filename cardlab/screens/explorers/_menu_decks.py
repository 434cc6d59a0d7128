"""The decks that the question builder offers, and the Python that makes each."""

import json
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import groupby
from keyword import iskeyword
from typing import Any, NamedTuple

from cardlab.cards import CUBE, FACE_NAMES, STANDARD, SUIT_NAMES, Card, Deck
from cardlab.cards.hipparchus import SKY
from cardlab.cards.pass_pass import COLOURS, FOUR_COLOURS
from cardlab.cards.standard import SPOKEN_RANKS, SUITS
from cardlab.odds.bag import Cards, deck_within
from cardlab.odds.dice import COIN, DIE, Die, spinner
from cardlab.text import limits
from cardlab.text.numbers import exact, shown
from cardlab.text.refusal import Refusal


class MenuDeck(NamedTuple):
    label: str
    deck: Deck
    code: str
    nouns: Mapping[tuple[str, Any], str] = {}  # the everyday word for cards with some value
    piece: tuple[str, str] = ("card", "cards")
    die: Die | None = None  # if it is thrown, with an outcome for each card of the deck
    counts: Mapping[str, int] = {}  # of each colour, if it is a bag of counters

    def attributes(self) -> dict[str, list[Any]]:
        """Each attribute that all the cards have and that Python can write, with its values."""
        found = {
            word: [exact(card.attributes.get(word)) for card in self.deck]
            for word in self.deck[0].attributes
            if word not in ("back", "letter") or not self.nouns
        }
        usable = {word: values for word, values in found.items() if _writable(values)}
        return usable or {"name": [card.name for card in self.deck]}

    def kinds(self) -> dict[str, tuple[str, Any, str]]:
        """The kinds of card that can be counted: an attribute, its value, and their name."""
        kinds = {}
        for word, values in self.attributes().items():
            different = dict.fromkeys(values)
            for value in different if isinstance(values[0], str) else sorted(different):
                plain = f"{value} cards" if word == "name" else f"cards with {word} {shown(value)}"
                kinds[f"{word}={value}"] = word, value, self.nouns.get((word, value), plain)
        return kinds


def _writable(values: list[Any]) -> bool:
    return any(all(isinstance(v, kind) for v in values) for kind in (str, int | Fraction))


def literal(value: Any) -> str:
    """A value as Python."""
    if isinstance(value, Fraction):
        return str(value) if value.denominator == 1 else f"Fraction{value.as_integer_ratio()}"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)


def _plurals(word: str, values: Iterable[Any], ending: str = "s") -> dict[tuple[str, Any], str]:
    """Each value is its own name, unless `values` maps it to another."""
    names = values if isinstance(values, Mapping) else {}
    return {(word, value): f"{names.get(value, value)}{ending}" for value in values}


def thrown(label: str, die: Die) -> MenuDeck:
    piece = {"die": ("die", "dice"), "coin": ("coin", "coins")}.get(die.shape, ("spin", "spins"))
    nouns = {("name", card.name): f"“{card}”" for card in die.entries}
    nouns |= {("number", value): f"{shown(value)}s" for value in die.outcomes}
    return MenuDeck(label, die.entries, repr(die), nouns, piece, die)


def winning(percent: int) -> MenuDeck:
    chances = {"win": percent / 100, "lose": (100 - percent) / 100}
    nouns = {("name", "win"): "wins", ("name", "lose"): "losses"}
    return thrown("a spinner", spinner(chances))._replace(nouns=nouns)


def bag_of(counts: Mapping[str, int]) -> MenuDeck:
    deck = deck_within(limits.MENU_DECK, counts)
    nouns = _plurals("name", list(counts), " counters")
    piece = "counter", "counters"
    return MenuDeck("a bag of counters", deck, json.dumps(counts), nouns, piece, counts=counts)


_NUMBERS = _plurals("number", range(1, 13))
_RANKS = _plurals("rank", range(2, 11)) | _plurals("rank", SPOKEN_RANKS)
BUILT_IN = {
    "cube": MenuDeck(
        "the cube deck",
        CUBE,
        "cl.CUBE",
        _plurals("face", FACE_NAMES) | _plurals("suit", SUIT_NAMES, " cards") | _NUMBERS,
    ),
    "ordinary": MenuDeck(
        "an ordinary deck (Ace is 1)",
        STANDARD,
        "cl.STANDARD",
        _RANKS | _plurals("suit", SUITS, ""),
    ),
    "dice": MenuDeck("dice", DIE.entries, "cl.DIE", _NUMBERS, ("die", "dice"), DIE),
    "coins": MenuDeck(
        "coins",
        Deck([Card("Heads", side="heads"), Card("Tails", side="tails")]),
        "cl.COIN",
        _plurals("side", ("heads", "tails"), ""),
        ("coin", "coins"),
        COIN,
    ),
    "spinner": winning(50),
    "bag": bag_of({"red": 5, "blue": 3}),
    "hipparchus": MenuDeck(
        "the Hipparchus deck",
        SKY,
        'cl.game("hipparchus").deck',
        _plurals("suit", ("Sun", "Moon", "Earth")),
    ),
    "pass-pass": MenuDeck(
        "the Pass Pass deck",
        FOUR_COLOURS,
        'cl.game("pass-pass").deck',
        _plurals("colour", COLOURS, " cards") | _NUMBERS,
    ),
}


def menu_decks(own: Mapping[str, Cards] | None = None) -> dict[str, MenuDeck]:
    """A teacher's own decks first, and then the usual ones."""
    if own is not None and not isinstance(own, Mapping):
        raise TypeError('Give each deck a name: decks={"the sweets": ["Red", "Red", "Blue"]}.')
    decks = {}
    for name, cards in (own or {}).items():
        if isinstance(cards, Die):
            limits.MENU_DECK.check(len(cards.outcomes))
            decks[f"own {name}"] = thrown(str(name), cards)
            continue
        if not (deck := deck_within(limits.MENU_DECK, cards)):
            raise Refusal(f'The deck "{name}" is empty. Put at least one card in it.')
        decks[f"own {name}"] = MenuDeck(str(name), deck, _deck_code(deck))
    return decks | BUILT_IN


def _deck_code(deck: Deck) -> str:
    lines = []
    for card, same in groupby(deck):
        copies, code = len(list(same)), _card_code(card)
        lines.append(f"    {code}," if copies == 1 else f"    *[{code}] * {copies},")
    return "\n".join(["cl.Deck([", *lines, "])"])


def _card_code(card: Card) -> str:
    attributes = {} if card._known_by_name else card.attributes
    given = [
        keyword(word, exact(value))
        for word, value in attributes.items()
        if _writable([exact(value)])
    ]
    return f"cl.Card({', '.join([literal(card.name), *given])})"


def keyword(word: str, value: Any) -> str:
    """A keyword argument as Python, even one such as "class" or "shoe size"."""
    if word.isidentifier() and not iskeyword(word):
        return f"{word}={literal(value)}"
    return f"**{{{literal(word)}: {literal(value)}}}"
