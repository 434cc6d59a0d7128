"""For a game that we know nothing about: the playouts learn good replies as they go.

They grow one tree of what has been said and done in the open, so a choice in it is the same for
every guess at the hidden cards. This is information-set Monte Carlo tree search.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import log, sqrt
from random import Random
from typing import Any

from cardlab._wording import counted
from cardlab.bots._advice import Odds
from cardlab.bots._expert._coach import LONGEST_PLAYOUT, Coach, result
from cardlab.bots._expert._search import Ending, estimate
from cardlab.engine import Move, Pile, View, best_seats, pick, shuffled

_CURIOSITY = 0.7
_EFFORT_IN_THE_TREE = 2  # a move chosen there takes about twice as long


@dataclass
class _Tally:
    offered: int = 0
    tried: int = 0
    won: float = 0

    def promise(self) -> float:
        return self.won / self.tried + _CURIOSITY * sqrt(log(self.offered) / self.tried)


@dataclass
class _Branch:
    tallies: dict[Move, _Tally] = field(default_factory=dict)
    after: dict[tuple[int | None, Move], "_Branch"] = field(default_factory=dict)

    def choose(self, moves: Sequence[Move], rng: Random) -> Move:
        for move in moves:
            self.tallies.setdefault(move, _Tally()).offered += 1
        if untried := [move for move in moves if not self.tallies[move].tried]:
            return pick(untried, rng)
        return max(moves, key=lambda move: self.tallies[move].promise())


class Expert(Coach[Any]):
    assumes = (
        "It assumes that everyone favours the replies that did best in its search, and further "
        "on plays at random."
    )
    point_worth = 1e-6  # a point could be worth anything

    def __init__(self, view: View[Any], rng: Random) -> None:
        super().__init__(view, rng)
        self._root = _Branch()

    def playout(self, guess: Any, move: Move, rng: Random) -> Ending:
        def shuffle(cards: Any) -> Pile:
            return tuple(shuffled(cards, rng))

        game, now, moves = self.game, guess, 0
        branch: _Branch | None = self._root
        chosen: list[tuple[int, _Tally]] = []
        while True:
            now, moves = game.play(now, move, shuffle), moves + 1
            if now.player is None or moves == LONGEST_PLAYOUT:
                break
            if branch and (not chosen or chosen[-1][1].tried):
                branch = branch.after.setdefault((now.player, game.disguise(move)), _Branch())
                move = branch.choose(game.moves(now), rng)
                chosen.append((now.player, branch.tallies[move]))
            else:
                branch, move = None, pick(game.moves(now), rng)
        winners = game.winners(now) if now.player is None else best_seats(now.scores)
        for seat, tally in chosen:
            tally.tried += 1
            tally.won += result(winners, seat, game.players)
        effort = moves + _EFFORT_IN_THE_TREE * len(chosen)
        return Ending(result(winners, self.me, game.players), self.points(now), effort)

    def reason(self, move: Move) -> str:
        endings = self.endings[move]
        wins = sum(ending.chance == 1 for ending in endings)
        record = f"won {wins} of the {counted(len(endings), 'game')} imagined from here."
        gains = {
            self.view.sample(self.rng).play(move).scores[self.me] - self.now.scores[self.me]
            for _ in range(12)
        }
        if len(gains) == 1 and (gain := gains.pop()):
            return f"It scores {gain} at once, and {record}"
        return f"It {record}"

    def odds(self) -> Iterator[Odds]:
        results, spent = [], 0.0
        while spent < self.effort / 4:
            guess = self.guess()
            ending = self.playout(guess, self.imagine(guess, self.rng), self.rng)
            results.append(ending.chance)
            spent += ending.effort + self.guess_effort
        reason = f"From {len(results)} imagined games of mostly random play, with a draw as half."
        yield Odds("You win", *estimate(results), reason)
