"""Reading an attribute from every card of a bag, and naming it."""

from collections.abc import Callable, Hashable
from typing import Any

from cardlab.cards import CUBE, FACE_NAMES, STANDARD, SUIT_NAMES, Card, Deck
from cardlab.cards.plain import Whole
from cardlab.cards.standard import SPOKEN_RANKS, SUITS
from cardlab.odds.functions import answers
from cardlab.odds.measures import Part
from cardlab.odds.values import as_value, kind_of
from cardlab.odds.wording import as_code, function_name
from cardlab.text.refusal import Refusal
from cardlab.text.wording import listed, unknown

Attribute = str | Callable[[Card], Hashable]
_CUBE_NOUNS: dict[Any, str] = {("face", face): name for face, name in FACE_NAMES.items()}
_CUBE_NOUNS |= {("suit", suit): f"{name} card" for suit, name in SUIT_NAMES.items()}
_STANDARD_NOUNS: dict[Any, str] = {("suit", suit): name[:-1] for suit, name in SUITS.items()}
_STANDARD_NOUNS |= {("rank", rank): name for rank, name in SPOKEN_RANKS.items()}


class UnknownAttribute(Refusal, AttributeError):
    """An attribute that the cards lack, whether it was named in quotes or after a dot."""


def check_outcome(part: Part, value: Any) -> None:
    """Refuse what is surely a slip, because it would silently never come up."""
    if (die := part.die) is None or value in die.written:
        return
    if isinstance(value, str) or kind_of(die.written) == "text":
        outcomes = listed(map(as_code, list(dict.fromkeys(die.written))[:13]))
        raise Refusal(f"{as_code(value)} never comes up here. The outcomes are {outcomes}.")


def keys_of(part: Part, attribute: Attribute) -> list[Any]:
    if callable(attribute):
        keys = answers(attribute, part.source.deck.outcomes)
        return [int(key) if isinstance(key, Whole) else key for key in keys]
    if part.die and attribute in ("name", "number"):
        return part.die.outcomes
    deck = part.entries
    if not isinstance(attribute, str):
        raise TypeError(f'Name one attribute in quotes, such as "suit", not {attribute!r}.')
    if attribute == "name":
        return [card.name for card in deck]
    try:
        keys = [card.attributes[attribute] for card in deck]
    except KeyError:
        known = dict.fromkeys(word for card in deck for word in card.attributes)
        if attribute not in known:
            raise UnknownAttribute(unknown("attribute", attribute, [*known, "name"])) from None
        lacking = next(card for card in deck if attribute not in card.attributes)
        raise UnknownAttribute(
            f'The card {lacking} has no "{attribute}". Give it one, or leave it out with '
            f'deck.without("{lacking}").'
        ) from None
    return keys if set(map(type, keys)) <= {int, str} else list(map(as_value, keys))


def noun_for(wanted: dict[str, Any], deck: Deck) -> str:
    """The everyday word for the cards being counted, if they have one: "Jack", "Heart"."""
    if len(wanted) != 1 or not isinstance(value := next(iter(wanted.values())), str | int):
        return ""
    asked = (*wanted, value)
    if "name" in wanted:
        return str(value) if str(value).isdecimal() else f"{value} card"
    if CUBE.find(deck[0]):
        return _CUBE_NOUNS.get(asked, "")
    return _STANDARD_NOUNS.get(asked, "") if STANDARD.find(deck[0]) else ""


def name_of(attribute: Callable[..., Any] | str) -> str:
    return attribute if isinstance(attribute, str) else function_name(attribute)


def code_name(part: Part) -> str:
    if part.die and len(part.source.sizes) > 1:
        return f"{part.name.split()[-1 if part.name.startswith('the ') else 0]}{part.place + 1}"
    return part.name.removeprefix("the ").replace(" ", "")
