"""A game as one seat sees it."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from html import escape
from random import Random
from typing import TYPE_CHECKING, Any, Generic

from cardlab.cards import Card, Hand, Hidden
from cardlab.cards.card import row_html
from cardlab.engine._move import IllegalMove, Move, Turn
from cardlab.engine._sampling import Redealer
from cardlab.engine.dealer import Deal
from cardlab.engine.limits import short_enough
from cardlab.engine.position import P, fields_of, piles_of

if TYPE_CHECKING:
    from cardlab.engine._game import Game
    from cardlab.engine.state import State


@dataclass(frozen=True, repr=False)
class View(Generic[P]):
    """All that one seat may know. It has no link back to the real state.

    `position` has the game's own fields, with a Hidden card wherever this seat cannot see one.
    """

    game: Game[P]
    seat: int | None
    position: P
    history: tuple[Turn, ...]
    winners: tuple[int, ...]

    @property
    def player(self) -> int | None:
        return self.position.player

    @property
    def over(self) -> bool:
        return self.position.player is None

    @property
    def scores(self) -> tuple[int, ...]:
        return self.position.scores

    @property
    def hand(self) -> Hand:
        """This seat's cards, in the order they were dealt."""
        hands = getattr(self.position, "hands", None)
        return Hand(hands[self.seat] if hands and self.seat is not None else ())

    @property
    def unseen(self) -> Hand:
        """The cards that lie face down somewhere, in the deck's order."""
        return Hand(self._redealer.unseen)

    def moves(self) -> tuple[Move, ...]:
        """This seat's legal moves: none unless it is to move."""
        return self._moves

    def why_not(self, move: Move | Card | str) -> str | None:
        """The rule that forbids a move, or None if it is legal."""
        if not self._to_move:
            return "The game is over." if self.over else "It is not your turn."
        try:
            if move not in vars(self).get("_moves", ()):
                self.game.read(self.position, short_enough(str(move)))
        except IllegalMove as rule:
            return str(rule)
        return None

    def sample(self, rng: Random) -> State[P]:
        """A whole state that this seat could not tell from the real one."""
        from cardlab.engine.state import chained  # a state makes views, and a view states

        if not isinstance(rng, Random):
            raise TypeError("Pass in the randomness to use: view.sample(random.Random(1)).")
        position = self._redealer.position(rng)
        return chained(self.game, position, Deal(int(rng.random() * 2**53)), self.history, [])

    def to_dict(self) -> dict[str, Any]:
        """The view as JSON can hold it. A face-down card is "?" and whatever its back shows."""
        return {
            "game": self.game.name,
            "options": _plain(dict(self.game.options)),
            "seat": self.seat,
            "player": self.player,
            "over": self.over,
            "scores": list(self.scores),
            "winners": list(self.winners),
            "hand": _plain(self.hand),
            "moves": _plain(self.moves()),
            "history": _plain(self.history),
            "position": _plain(fields_of(self.position)),
        }

    @property
    def _to_move(self) -> bool:
        return self.seat is not None and self.seat == self.player

    @cached_property
    def _moves(self) -> tuple[Move, ...]:
        return tuple(self.game.moves(self.position)) if self._to_move else ()

    @cached_property
    def _redealer(self) -> Redealer[P]:
        return Redealer(self.position, self.seat, self.game.deck, self.game.clues(self))

    def __repr__(self) -> str:
        who = "someone watching" if self.seat is None else f"seat {self.seat}"
        return f"<{self.game.title} seen by {who}: hand [{self.hand}], scores {list(self.scores)}>"

    def _repr_html_(self) -> str:
        turn = "game over" if self.over else f"seat {self.player} to move"
        parts = [f"<p><b>{escape(self.game.title)}</b>: {turn}, scores {list(self.scores)}</p>"]
        for (field, owner, _), pile in piles_of(self.position):
            if pile:
                whose = "" if owner is None else f" of seat {owner}"
                shown = pile[:1] if owner is None and isinstance(pile[0], Hidden) else pile
                name = "hand" if field == "hands" else field
                parts.append(f"<div>{name}{whose} ({len(pile)}){row_html(shown, 50)}</div>")
        return "".join(parts)


def _plain(value: Any) -> Any:
    if isinstance(value, Enum):
        return _plain(value.value)
    if value is None or isinstance(value, int | float):
        return value
    if hasattr(value, "_asdict"):
        return _plain(value._asdict())
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, frozenset):
        return sorted(map(_plain, value), key=str)
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return str(value)
