"""Where the cards lie, and who may see them.

Every field of a position says who can see it. A view is built from those declarations, so a
field that says nothing is an error, never a leak.
"""

import typing
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NamedTuple, Self, TypeAlias, TypeVar

from cardlab.cards import Card, Hidden
from cardlab.engine._records import Record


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


@cache
def _zones_of(kind: type) -> dict[str, Zone | None]:
    zones = {}
    for name, hint in typing.get_type_hints(kind, include_extras=True).items():
        if typing.get_origin(hint) is Annotated:
            zones[name] = hint.__metadata__[0]
        elif typing.get_origin(hint) is not ClassVar:
            raise TypeError(
                f"Say who can see {kind.__name__}.{name}: declare it as Public[...], FaceUp, "
                "FaceDown, FaceUpBySeat, Hands or OwnStocks."
            )
    return zones


class Position(metaclass=Record):
    """One moment of a game. A game adds its own piles and facts in a subclass.

    `now.but(player=1)` is the same position, but with some fields changed. `now.seat` is
    `now.player`, for rules that are asked only while the game is on. A `__post_init__` runs for
    `but` too, though not for a view's position, whose cards may be hidden.
    """

    player: Public[int | None] = 0  # None once the game is over
    scores: Public[tuple[int, ...]]

    if TYPE_CHECKING:

        def but(self, **changes: Any) -> Self: ...

        def _copy(self, **changes: Any) -> Self: ...

        @property
        def seat(self) -> int: ...

    def __init_subclass__(cls) -> None:
        _zones_of(cls)  # so that a field that does not say who sees it fails at once


# The same slot under a second name, which costs a move less than a property would.
type.__setattr__(Position, "seat", vars(Position)["player"])

P = TypeVar("P", bound=Position)


def fields_of(position: Position) -> dict[str, Any]:
    return {name: getattr(position, name) for name in _zones_of(position.__class__)}


class Place(NamedTuple):
    """One pile of a position: its field and, if each seat has one, whose it is."""

    field: str
    owner: int | None
    sight: Sight


def piles_of(position: Position) -> Iterator[tuple[Place, Pile]]:
    for field, zone in _zones_of(position.__class__).items():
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
    for field, zone in _zones_of(position.__class__).items():
        value = getattr(position, field)
        if zone is None or zone.sight is Sight.FACE_UP:
            fields[field] = value
        elif zone.by_seat:
            fields[field] = tuple(
                [_look(pile, zone.sight, owner == seat) for owner, pile in enumerate(value)]
            )
        else:
            fields[field] = _look(value, zone.sight, own=False)
    return position._copy(**fields)  # a __post_init__ could not read the hidden cards


def _look(pile: Pile, sight: Sight, own: bool) -> Pile:
    if sight is Sight.HELD:
        return pile if own else tuple(map(from_behind, pile))
    if sight is Sight.SHUFFLED_BY_OWNER and own:
        return tuple(sorted(pile, key=str))
    return (_FACE_DOWN,) * len(pile)


@cache
def from_behind(card: Card) -> Card:
    return Hidden.showing(card.back)
