"""What an expert does in any game. A game's own Expert overrides the parts that it knows better."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from math import fsum
from random import Random
from typing import Any, ClassVar, Generic

from cardlab.bots._advice import Advice, Hint, Measure, Odds
from cardlab.bots._expert._search import Ending, Rating, estimate, race, ratings
from cardlab.engine import Move, Pile, View, pick, shuffled
from cardlab.engine._position import P

LONGEST_PLAYOUT = 400  # moves
_HINT_EFFORT = 2  # times the expert's own: margins need more playouts than a choice does
_TRIES_FOR_THE_REST = 2
_ROUNDING = 1e-9


class Coach(ABC, Generic[P]):
    """Thinks about one view, which is all that it is given."""

    measure: Measure = "chance"
    meaning = "Chance of winning, with a draw as half"
    assumes = "It assumes that from here on, everyone follows simple rules of thumb."
    # Effort is counted in imagined moves, never in seconds, so that a seed gives one choice.
    effort: ClassVar[float] = 15_000
    guess_effort: float = 6
    guesses_for_odds: ClassVar[int] = 200
    point_worth: ClassVar[float] = 0.01  # against a whole win: it parts moves that win equally

    def __init__(self, view: View[P], rng: Random) -> None:
        self.view, self.rng = view, rng
        self.game: Any = view.game
        self.now = view.position
        self.me = view.seat or 0

    @cached_property
    def unseen(self) -> Pile:
        return self.view.unseen

    # What the bot, the table and the review ask.

    def choose(self) -> Move:
        moves = self.shortlist()
        return moves[0] if len(moves) == 1 else next(iter(race(self, moves, self.effort)))

    def hint(self, also: Iterable[Move] = ()) -> Hint:
        """`also` are legal moves to weigh with care, even if the game does not list them."""
        rated = self.rate(list(also))
        ranked = sorted(rated, key=lambda move: rated[move].value, reverse=True)
        best, shares = rated[ranked[0]], self.shares(rated)
        advice = []
        for move in ranked:
            value, error, gap_error = rated[move]
            close = best.value - value <= max(gap_error, best.gap_error, _ROUNDING)
            if self.measure == "chance":
                value, error = min(max(value, 0), 1), min(error, 1)
            advice.append(Advice(move, value, error, self.reason(move), close, shares.get(move)))
        return Hint(tuple(advice), self.measure, self.meaning, self.assumes)

    def chance_after(self, advice: Advice) -> tuple[float, float]:
        """The chance of winning after a move, and its margin."""
        if self.measure == "chance":
            return advice.value, advice.error
        endings = race(self, [advice.move], self.effort / 2)[advice.move]
        return estimate([ending.chance for ending in endings])

    @abstractmethod
    def odds(self) -> Iterable[Odds]:
        """The game's key chances, whoever is to move."""

    @abstractmethod
    def reason(self, move: Move) -> str:
        """One sentence about a move that has been rated."""

    # Weighing moves.

    def rate(self, also: list[Move]) -> dict[Move, Rating]:
        """Each move's worth. Of equal moves, the one to prefer comes first."""
        shortlist = list(dict.fromkeys([*self.shortlist(), *also]))
        start = self.rng.getstate()
        self.endings = endings = race(self, shortlist, self.effort * _HINT_EFFORT, keep=also)
        if rest := [move for move in self.view.moves() if move not in endings]:
            self.rng.setstate(start)  # so that they meet the same first guesses
            endings |= {move: [] for move in rest}
            for _ in range(_TRIES_FOR_THE_REST):
                guess, luck = self.guess(), int(self.rng.random() * 2**30)
                for move in rest:
                    endings[move].append(self.playout(guess, move, Random(luck)))
        return ratings(endings, self.value)

    def shortlist(self) -> Sequence[Move]:
        """The moves that are worth a race."""
        return self.view.moves()

    def shares(self, rated: dict[Move, Rating]) -> dict[Move, float]:
        """How often to make each move, in a game where it pays to be hard to read."""
        return {}

    def value(self, ending: Ending) -> float:
        return ending.chance if self.measure == "chance" else ending.points

    def merit(self, ending: Ending) -> float:
        if self.measure == "points":
            return ending.points
        return ending.chance + self.point_worth * ending.points

    # Imagining.

    def guess(self) -> Any:
        """One way that the hidden cards could lie."""
        return self.view.sample(self.rng).position

    @cached_property
    def guesses(self) -> list[P]:
        """Some guesses to read odds and reasons from."""
        return [self.view.sample(self.rng).position for _ in range(self.guesses_for_odds)]

    def how_often(self, happens: Callable[[P], object]) -> tuple[float, float]:
        return estimate([bool(happens(guess)) for guess in self.guesses])

    def playout(self, guess: Any, move: Move, rng: Random) -> Ending:
        def shuffle(cards: Iterable[Any]) -> Pile:
            return tuple(shuffled(cards, rng))

        play, imagine, stops = self.game.play, self.imagine, self.stops
        now, moves = play(guess, move, shuffle), 1
        while now.player is not None and not stops(now) and moves < LONGEST_PLAYOUT:
            now, moves = play(now, imagine(now, rng), shuffle), moves + 1
        return Ending(self.chance(now, rng), self.points(now), moves)

    def imagine(self, now: P, rng: Random) -> Move:
        """A quick choice in an imagined game. It may use only what the mover can see."""
        move: Move = pick(self.game.moves(now), rng)
        return move

    def stops(self, now: P) -> bool:
        """Whether to judge an imagined game here, before it is over."""
        return False

    def chance(self, end: P, rng: Random) -> float:
        return result(self.game.winners(end), self.me, self.game.players)

    def points(self, end: P) -> float:
        """The seat's lead over the average of the others."""
        mine, others = end.scores[self.me], self.game.players - 1
        return mine - (fsum(end.scores) - mine) / others if others else mine


def result(winners: Sequence[int], seat: int, players: int) -> float:
    """1 for a win and 0 for a loss. As in a match, a game that every seat wins is a draw."""
    return 0.5 if len(winners) == players > 1 else float(seat in winners)
