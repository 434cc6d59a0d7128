"""Who sits in each seat: a person, a bot's name, or any function from a view to a move."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from cardlab.bots import BOTS, Bot
from cardlab.screens.table.layout import YOU
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted, unknown

Sitter: TypeAlias = str | Bot
PERSON = "person"
USUAL_BOT = "casual"
_ALSO_A_PERSON = ("you", "me", "human")


def read_seats(given: Iterable[Sitter] | None, players: int) -> tuple[Sitter, ...]:
    if given is None:
        return filled((PERSON,), players)
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise TypeError(f'List who sits in each seat, as in seats=["{PERSON}", "{USUAL_BOT}"].')
    seats = tuple(map(_read, given))
    if len(seats) != players:
        raise Refusal(
            f"This game has {counted(players, 'seat')}, but seats= lists {len(seats)}. "
            f"Try seats={list(filled((PERSON,), players))}."
        )
    return seats


def _read(sitter: Sitter) -> Sitter:
    if callable(sitter):
        return sitter
    name = str(sitter).strip().casefold()
    if name in _ALSO_A_PERSON:
        return PERSON
    if name not in (PERSON, *BOTS):
        raise Refusal(unknown("kind of player", sitter, (PERSON, *BOTS)))
    return name


def by_name(seats: tuple[Sitter, ...]) -> list[str | None]:
    """The seats as JSON can hold them. A bot that is a Python function has no name."""
    return [each if isinstance(each, str) else None for each in seats]


def from_names(
    saved: list[str | None], own: tuple[Sitter, ...], players: int
) -> tuple[Sitter, ...]:
    """Undo `by_name`. A bot with no name is one of this table's `own`, or else the usual one."""
    bots = {seat: each for seat, each in enumerate(own) if callable(each)}
    spare = next(iter(bots.values()), USUAL_BOT)
    seats = [bots.get(seat, spare) if name is None else name for seat, name in enumerate(saved)]
    return read_seats(seats, players)


def filled(seats: tuple[Sitter, ...], players: int) -> tuple[Sitter, ...]:
    """The same sitters at a larger or smaller table. New seats get the last bot that has a name."""
    extra = next((each for each in reversed(seats) if each in BOTS), USUAL_BOT)
    return (*seats, *[extra] * players)[:players]


def facing(seats: tuple[Sitter, ...], bot: str) -> tuple[Sitter, ...]:
    """The same people, with this bot in every other seat."""
    return tuple(PERSON if each == PERSON else bot for each in seats)


def kind(sitter: Sitter) -> str:
    """A sitter as a menu shows it."""
    if isinstance(sitter, str):
        return "A person" if sitter == PERSON else f"{sitter.capitalize()} bot"
    return _own_name(sitter) or "Your bot"


def names(seats: tuple[Sitter, ...], called: Mapping[int, str] | None = None) -> tuple[str, ...]:
    """What the table calls each seat. Those that would share a name get their seat's number."""
    people = YOU if seats.count(PERSON) == 1 else "Player"
    plain = [
        (called or {}).get(seat, people if each == PERSON else _own_name(each) or "Computer")
        for seat, each in enumerate(seats)
    ]
    return tuple(
        name if plain.count(name) == 1 else f"{name} {number}"
        for number, name in enumerate(plain, 1)
    )


def _own_name(sitter: Sitter) -> str:
    name = str(getattr(sitter, "__name__", ""))
    return name if name.isidentifier() else ""
