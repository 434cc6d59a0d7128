"""A whole game at one moment, hidden cards and all."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Generic

from cardlab.cards import Card
from cardlab.engine._move import IllegalMove, Move, Turn
from cardlab.engine._view import View
from cardlab.engine.dealer import Deal
from cardlab.engine.faults import check_state
from cardlab.engine.limits import short_enough
from cardlab.engine.position import P, Pile, seen_by
from cardlab.text.refusal import Refusal

if TYPE_CHECKING:
    from cardlab.engine._game import Game


class State(Generic[P]):
    """A game in progress. It never changes: `play` returns a new state.

    Get one from `game.deal()`, `loads()` or `view.sample()`.
    """

    # Plain slots, set once by the functions below: a state is made for every move played.
    __slots__ = ("_deal", "_game", "_move", "_moves", "_past", "_position", "_previous")
    _game: Game[P]
    _position: P
    _deal: Deal
    _previous: State[P] | None
    _move: Move  # the one that led here from _previous
    _moves: tuple[Move, ...] | None  # listed when first asked for
    _past: tuple[Turn, ...] | None  # with no _previous: a sample's history, or None after a deal

    @property
    def game(self) -> Game[P]:
        return self._game

    @property
    def position(self) -> P:
        """Where every card lies. The fields are the game's own."""
        return self._position

    @property
    def player(self) -> int | None:
        """The seat to move, or None once the game is over."""
        return self._position.player

    @property
    def over(self) -> bool:
        return self._position.player is None

    @property
    def scores(self) -> tuple[int, ...]:
        return self._position.scores

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning seats, or () until the game is over."""
        return tuple(self._game.winners(self._position)) if self.over else ()

    @property
    def round_points(self) -> tuple[tuple[int, ...], ...]:
        """Each seat's points in each round that has ended. A game with no rounds is one round."""
        states = trail(self)
        start, rounds = states[0]._position, []
        for before, state in pairwise(states):
            now = state._position
            if state.over or getattr(now, "round", 0) != getattr(start, "round", 0):
                rounds.append(self._game._round_points(start, before._position, state._move, now))
                start = now
        return tuple(rounds)

    @property
    def seed(self) -> int:
        return self._deal.seed

    @property
    def previous(self) -> State[P] | None:
        """The state before the last move, if there is one."""
        return self._previous

    @property
    def history(self) -> tuple[Turn, ...]:
        """Every move so far, with the seat that made it."""
        turns = []
        state = self
        while (before := state._previous) is not None:
            turns.append(tuple.__new__(Turn, (before._position.player, state._move)))
            state = before
        return (*(state._past or ()), *reversed(turns))

    def moves(self) -> tuple[Move, ...]:
        """The legal moves."""
        moves = self._moves
        if moves is None:
            now = self._position
            moves = self._moves = () if now.player is None else tuple(self._game.moves(now))
        return moves

    def play(self, move: Move | Card | str) -> State[P]:
        """The state after a move, given as a Move or as its text. Raises IllegalMove."""
        for listed in self._moves or ():
            if listed is move:
                break
        else:
            listed = self._read(move)
        after: State[P] = State()
        after._deal = self._deal
        after._game = game = self._game
        after._position = game.play(self._position, listed, after._shuffle)
        after._previous = self
        after._move = listed
        after._moves = None
        return after

    def _shuffle(self, cards: Iterable[Card]) -> Pile:
        """The rules' `shuffle`, while this state is being made."""
        self._deal = self._deal.after_shuffling(cards)
        return self._deal.made[-1]

    def _read(self, move: object) -> Move:
        if self.over:
            raise IllegalMove("The game is over, so there are no more moves.")
        if not isinstance(move, str | Card):
            check_state(self)
            raise IllegalMove(
                f'A move is one of moves(), or its text such as "{self.moves()[0]}", not {move!r}.'
            )
        if self._moves and move in self._moves:
            return self._moves[self._moves.index(move)]
        return self._game.read(self._position, short_enough(str(move)))

    def view(self, seat: int | None) -> View[P]:
        """All that one seat may know, and nothing more. Seat None is someone watching."""
        game = self._game
        if seat is not None and seat not in range(game.players):
            raise Refusal(f"There is no seat {seat!r}. Seats run from 0 to {game.players - 1}.")
        return self._view(seat, as_seen(game, self.history, seat))

    def _view(self, seat: int | None, history: tuple[Turn, ...]) -> View[P]:
        return View(self._game, seat, seen_by(self._position, seat), history, self.winners)

    def _first(self) -> State[P]:
        return trail(self)[0]

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, State)
            and (self._game, self._position) == (other._game, other._position)
            and (self._deal, self.history) == (other._deal, other.history)
        )

    def __hash__(self) -> int:
        return hash((self._game, self._position))

    def __reduce__(self) -> tuple[Any, ...]:
        # A flat list, because a long chain of earlier states would overflow pickle's stack.
        first, *later = trail(self)
        steps = [(state._move, state._position, state._deal) for state in later]
        return chained, (self._game, first._position, first._deal, first._past, steps)

    def __repr__(self) -> str:
        turn = f"won by {list(self.winners)}" if self.over else f"seat {self.player} to move"
        return f"<{self._game.title}: {turn}, scores {list(self.scores)}>"


def as_seen(game: Game[Any], turns: Iterable[Turn], seat: int | None) -> tuple[Turn, ...]:
    """Some turns as one seat saw them."""
    return tuple(
        [
            turn
            if turn.seat == seat or (shown := game.disguise(turn.move)) is turn.move
            else Turn(turn.seat, shown)
            for turn in turns
        ]
    )


def trail(state: State[P]) -> list[State[P]]:
    """Every state of a game so far, in order."""
    states = [state]
    while (before := states[-1].previous) is not None:
        states.append(before)
    return states[::-1]


def chained(
    game: Game[P],
    position: P,
    deal: Deal,
    past: tuple[Turn, ...] | None,
    steps: list[tuple[Move, P, Deal]],
) -> State[P]:
    """A starting state, or the last of the states that `steps` lead through from it."""
    state: State[P] = State()
    state._game, state._position, state._deal = game, position, deal
    state._previous, state._moves, state._past = None, None, past
    for step in steps:
        after: State[P] = State()
        after._move, after._position, after._deal = step
        after._game, after._previous, after._moves = game, state, None
        state = after
    return state
