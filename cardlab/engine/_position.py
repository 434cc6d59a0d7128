"""Where the cards lie, and who may see them.

Every field of a position says who can see it. A view is built from those declarations, so a
field that says nothing is an error, never a leak.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import (
    Annotated,
    Any,
    ClassVar,
    NamedTuple,
    Self,
    TypeAlias,
    TypeVar,
    dataclass_transform,
    get_origin,
    get_type_hints,
)

from cardlab._wording import unknown
from cardlab.cards import Card, Hidden


class Sight(Enum):
    FACE_UP = auto()
    FACE_DOWN = auto()
    HELD = auto()
    SHUFFLED_BY_OWNER = auto()


class Zone(NamedTuple):
    sight: Sight
    by_seat: bool


T = TypeVar("T")
Pile: TypeAlias = tuple[Card, ...]

# A fact that everyone knows. Cards in it are only mentioned: they lie in some other field.
Public: TypeAlias = Annotated[T, None]
# One pile that everyone can see, and one that nobody can.
FaceUp: TypeAlias = Annotated[Pile, Zone(Sight.FACE_UP, by_seat=False)]
FaceDown: TypeAlias = Annotated[Pile, Zone(Sight.FACE_DOWN, by_seat=False)]
# A pile for each seat, which everyone can see.
FaceUpBySeat: TypeAlias = Annotated[tuple[Pile, ...], Zone(Sight.FACE_UP, by_seat=True)]
# A pile for each seat. Its owner sees the faces, and the others see the backs.
Hands: TypeAlias = Annotated[tuple[Pile, ...], Zone(Sight.HELD, by_seat=True)]
# A pile for each seat. Its owner knows which cards are in it, but not their order.
OwnStocks: TypeAlias = Annotated[tuple[Pile, ...], Zone(Sight.SHUFFLED_BY_OWNER, by_seat=True)]

_FACE_DOWN = Hidden.showing()
_new = object.__new__


@dataclass_transform(frozen_default=True, kw_only_default=True)
class _Declared:
    """Makes each subclass a frozen dataclass, and notes who can see its fields."""

    _zones: ClassVar[dict[str, Zone | None]]

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True)(cls)
        cls._zones = {}
        for name, hint in get_type_hints(cls, include_extras=True).items():
            if get_origin(hint) is Annotated:
                cls._zones[name] = hint.__metadata__[0]
            elif get_origin(hint) is not ClassVar:
                raise TypeError(
                    f"Say who can see {cls.__name__}.{name}: declare it as Public[...], FaceUp, "
                    "FaceDown, FaceUpBySeat, Hands or OwnStocks."
                )


_set_fields = vars(_Declared)["__dict__"].__set__  # all at once, and past the frozen check


class Position(_Declared):
    """One moment of a game. A game adds its own piles and facts in a subclass."""

    player: Public[int | None] = 0  # None once the game is over
    scores: Public[tuple[int, ...]]

    def but(self, **changes: Any) -> Self:
        """The same position, but with these fields changed."""
        # Several times as quick as dataclasses.replace, and every move goes through here.
        old = self.__dict__
        fields = old | changes
        if len(fields) != len(old):
            stray = next(name for name in changes if name not in self._zones)
            raise TypeError(unknown("field", stray, self._zones))
        changed = _new(type(self))
        _set_fields(changed, fields)
        return changed

    @property
    def seat(self) -> int:
        """The seat to move, for rules that are asked only while the game is on."""
        if self.player is None:
            raise ValueError("The game is over, so no seat is to move.")
        return self.player


P = TypeVar("P", bound=Position)


class Place(NamedTuple):
    """One pile of a position: its field and, if each seat has one, whose it is."""

    field: str
    owner: int | None
    sight: Sight


def piles_of(position: Position) -> Iterator[tuple[Place, Pile]]:
    for field, zone in position._zones.items():
        if zone is not None:
            value = getattr(position, field)
            for owner, pile in enumerate(value) if zone.by_seat else [(None, value)]:
                yield Place(field, owner, zone.sight), pile


def with_piles(position: P, piles: dict[Place, Pile]) -> P:
    """The position with some of its piles swapped for others."""
    changes: dict[str, Any] = {}
    for (field, owner, _), pile in piles.items():
        if owner is None:
            changes[field] = pile
        else:
            each = changes.get(field) or getattr(position, field)
            changes[field] = (*each[:owner], pile, *each[owner + 1 :])
    return position.but(**changes)


def seen_by(position: P, seat: int | None) -> P:
    """Build the position as one seat sees it. Seat None is someone watching."""
    fields: dict[str, Any] = {}
    for field, zone in position._zones.items():
        value = getattr(position, field)
        if zone is None or zone.sight is Sight.FACE_UP:
            fields[field] = value
        elif zone.by_seat:
            fields[field] = tuple(
                [_look(pile, zone.sight, owner == seat) for owner, pile in enumerate(value)]
            )
        else:
            fields[field] = _look(value, zone.sight, own=False)
    seen = _new(type(position))
    _set_fields(seen, fields)
    return seen


def _look(pile: Pile, sight: Sight, own: bool) -> Pile:
    if sight is Sight.HELD:
        return pile if own else tuple(map(from_behind, pile))
    if sight is Sight.SHUFFLED_BY_OWNER and own:
        return tuple(sorted(pile, key=str))
    return (_FACE_DOWN,) * len(pile)


@cache
def from_behind(card: Card) -> Card:
    return Hidden.showing(card.back)
