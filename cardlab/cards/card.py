"""One card, a card seen from behind, and a hand of them."""

from collections.abc import Hashable, Iterable, Mapping
from functools import partial
from html import escape
from numbers import Real
from types import MappingProxyType
from typing import Any, ClassVar, NoReturn, Self, cast

from cardlab.cards import art
from cardlab.text.refusal import Refusal
from cardlab.text.wording import unknown

# Equal cards are one object, so comparing and hashing them is as quick as Python allows.
_MADE: dict[Hashable, "Card"] = {}
_BY_NAME_ALONE: dict[str, "Card"] = {}


class Card:
    """A card: a name, and any attributes you like.

    >>> Card("Red 5", colour="red", value=5).value
    5

    A cube card or an ordinary card needs only its name:

    >>> Card("Q1P").letter
    'M'

    Give cards a `back` attribute if their backs differ and everyone can see that.
    """

    name: str
    attributes: Mapping[str, Any]
    back: str = ""
    _known_by_name: ClassVar[bool] = False

    def __new__(cls, name: str, /, **attributes: Hashable) -> Self:
        if not isinstance(name, str) or not name.strip():
            raise Refusal(f'A card needs a name, such as Card("Red 5"), not {name!r}.')
        if not attributes and name in _BY_NAME_ALONE:
            return cast(Self, _BY_NAME_ALONE[name])
        _check(attributes)
        key = (name, *sorted((word, type(value), value) for word, value in attributes.items()))
        if key not in _MADE:
            number = attributes.get("number")
            is_number = len(attributes) == 1 and isinstance(number, Real) and name == str(number)
            is_plain = cls is Card and (is_number or not attributes)
            card = _MADE[key] = super().__new__(cast(type[Self], PlainCard) if is_plain else cls)
            vars(card).update(attributes, name=name, attributes=MappingProxyType(attributes))
            if cls._known_by_name:
                _BY_NAME_ALONE[name] = card
        return cast(Self, _MADE[key])

    @property
    def label(self) -> str:
        """The card's name as one would say it aloud."""
        return self.name

    def _spellings(self) -> Iterable[str]:
        """Other ways in which people type it, in any deck."""
        return (self.label,)

    def svg(self, width: int = 70) -> str:
        """A picture of the card, `width` pixels wide."""
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 140" width="{width}" '
            f'height="{round(width * 1.4)}" role="img" aria-label="{escape(self.label)}">'
            f"{self._picture()}</svg>"
        )

    def _picture(self) -> str:
        details = [f"{word}: {value}" for word, value in self.attributes.items()]
        return art.plain_face(self.name, details[:3])

    def __getattr__(self, word: str) -> Any:
        if word.startswith("_"):
            raise AttributeError(word)
        raise AttributeError(f"{self.name}: {unknown('attribute', word, self.attributes)}")

    def __setattr__(self, word: str, value: object) -> NoReturn:
        raise AttributeError("A card cannot be changed. Make a new one with Card(name, ...).")

    def __delattr__(self, word: str) -> NoReturn:
        self.__setattr__(word, None)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), **self.attributes), (self.name,)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        given = {} if self._known_by_name else self.attributes
        return f"Card({', '.join([repr(self.name), *(f'{k}={v!r}' for k, v in given.items())])})"

    def _repr_html_(self) -> str:
        return self.svg(90)


def _check(attributes: Mapping[str, object]) -> None:
    for word, value in attributes.items():
        if word in ("name", "attributes", "label", "svg") or word.startswith("_"):
            raise Refusal(f'Every card uses "{word}" already. Give the attribute another name.')
        if not isinstance(value, Hashable):
            raise TypeError(f'The attribute "{word}" must be a number, some text or a tuple.')


class PlainCard(Card):
    """A card that is only a word or a number. A set of them finds the value that stands for one."""

    def __eq__(self, other: object) -> bool:
        return other is self or getattr(other, "_card", None) is self or NotImplemented

    def __hash__(self) -> int:
        return hash(self.attributes.get("number", self.name))


class Hidden(Card):
    """A card lying face down. It stands in for the real one, and knows only its back."""

    @classmethod
    def showing(cls, back: str = "") -> Self:
        return cls(f"?{back}", back=back)

    @property
    def label(self) -> str:
        return f"Face-down {self.back} card" if self.back else "Face-down card"

    def _picture(self) -> str:
        return art.marked_back(self.back) if self.back else art.back()

    def __repr__(self) -> str:
        return self.name


class Hand(tuple[Card, ...]):
    """A tuple of cards that draws itself."""

    __slots__ = ()

    def __str__(self) -> str:
        return " ".join(card.name for card in self)

    def __repr__(self) -> str:
        return f"Hand({list(self)!r})"

    def _repr_html_(self) -> str:
        return row_html(self)


def row_html(cards: Iterable[Card], width: int = 70) -> str:
    """Cards side by side, wrapping on a narrow page."""
    pictures = "".join(card.svg(width) for card in cards) or "No cards"
    return f'<div style="display:flex;flex-wrap:wrap;gap:4px;margin:4px 0">{pictures}</div>'
