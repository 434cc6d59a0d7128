"""For a game that we know nothing about: the playouts learn good moves as they go.

They grow one tree of what has been said and done in the open, so a choice in it is the same for
every guess at the hidden cards. This is information-set Monte Carlo tree search. The tree is
shallow, so they also keep hunches: how each move has done whenever the public facts were the same.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import fsum, sqrt
from random import Random
from typing import Any, TypeAlias

from cardlab.bots.advice import Odds, figure
from cardlab.bots.coach import LONGEST_PLAYOUT, Coach, result, shuffler
from cardlab.bots.search import Ending, Rating, estimate
from cardlab.engine import Game, Move, View, best_seats
from cardlab.engine.faults import explain
from cardlab.engine.position import fields_of
from cardlab.text.wording import counted, listed

_CURIOSITY = 0.25
_WHIMS = 0.05  # how often a move beyond the tree is random
_TRUST = 6  # how many results in the tree a hunch is worth
_FORGETTING = 0.08  # early playouts are foolish, so each new result takes this much of a hunch
_EFFORT_OF_A_MOVE = 1.5  # choosing it takes time too
_HOPE = 0.7  # the hunch for a move not yet tried, high enough that it will be


@dataclass(slots=True)
class _Tries:
    tried: int = 0
    won: float = 0


_Hunches: TypeAlias = dict[Move, float]


@dataclass
class _Branch:
    visits: int = 0
    tallies: dict[Move, _Tries] = field(default_factory=lambda: defaultdict(_Tries))
    after: dict[tuple[int, Move], "_Branch"] = field(default_factory=lambda: defaultdict(_Branch))

    def choose(self, moves: Sequence[Move], hunches: _Hunches, rng: Random) -> Move:
        def promise(move: Move) -> float:
            tally = self.tallies[move]
            mean = (tally.won + _TRUST * hunches.get(move, _HOPE)) / (tally.tried + _TRUST)
            return mean + _CURIOSITY * sqrt(sqrt(self.visits) / (tally.tried + _TRUST))

        self.visits += 1
        return max(_from_anywhere(moves, rng), key=promise)


class LearningCoach(Coach[Any]):
    assumes = (
        "It has learnt this game by playing it quickly against itself, and assumes that everyone "
        "plays as it has learnt to. Really good play may give quite different figures."
    )
    guesses_for_odds = 20
    point_worth = 1e-6  # a point could be worth anything

    def __init__(self, view: View[Any], rng: Random) -> None:
        super().__init__(view, rng)
        self._root = _Branch()
        self._hunches: dict[object, _Hunches] = defaultdict(dict)
        self._facts = [name for name, fact in fields_of(self.now).items() if _is_plain(fact)]
        self._highest = 1.0
        if self.game.players == 1 and type(self.game).winners is Game.winners:  # it cannot be lost
            self.measure, self.meaning = "points", "Expected final score"

    def rate(self, also: list[Move]) -> dict[Move, Rating]:
        self._practise(self.effort)
        return super().rate(also)

    def choose(self) -> Move:
        self._practise(self.effort / 2)
        return super().choose()

    def _practise(self, effort: float) -> list[Ending]:
        """Playouts that teach the tree and the hunches, before any result is counted."""
        endings = []
        while effort > 0:
            guess = self.guess()
            endings.append(self.playout(guess, self._hunch(guess, self.rng), self.rng))
            effort -= endings[-1].effort + self.guess_effort
        return endings

    def _hunches_in(self, now: Any) -> _Hunches:
        facts = [getattr(now, name) for name in self._facts]
        return self._hunches[tuple(filter(_is_plain, facts))]

    def _hunch(self, now: Any, rng: Random) -> Move:
        moves = _from_anywhere(self.game.moves(now), rng)
        if rng.random() < _WHIMS:
            return moves[0]
        hunches = self._hunches_in(now)
        return max(moves, key=lambda move: hunches.get(move, _HOPE))

    def playout(self, guess: Any, move: Move, rng: Random) -> Ending:
        game, now, shuffle = self.game, guess, shuffler(rng)
        branch: _Branch | None = self._root
        made: list[tuple[int, Move, _Hunches]] = []
        chosen: list[tuple[int, _Tries]] = []
        try:
            while True:
                made.append((now.player, move, self._hunches_in(now)))
                now = game.play(now, move, shuffle)
                if now.player is None or len(made) == LONGEST_PLAYOUT:
                    break
                if branch and (not chosen or chosen[-1][1].tried):
                    branch = branch.after[now.player, game.disguise(move)]
                    move = branch.choose(game.moves(now), self._hunches_in(now), rng)
                    chosen.append((now.player, branch.tallies[move]))
                else:
                    branch, move = None, self._hunch(now, rng)
            winners = game.winners(now) if now.player is None else best_seats(now.scores)
            results = [result(winners, seat, game.players) for seat in range(game.players)]
            points = self.points(now)
        except Exception as error:
            explain(error, game, now)
        ending = Ending(results[self.me], points, _EFFORT_OF_A_MOVE * len(made))
        if self.measure == "points":  # learn from the score, on the same scale as a win
            self._highest = max(self._highest, abs(now.scores[0]))
            results = [(1 + now.scores[0] / self._highest) / 2]
        for seat, tried, hunches in made:
            hunch = hunches.get(tried, _HOPE)
            hunches[tried] = hunch + _FORGETTING * (results[seat] - hunch)
        for seat, tally in chosen:
            tally.tried += 1
            tally.won += results[seat]
        return ending

    def reason(self, move: Move) -> str:
        """What the move is sure to change, or else how the scores tend to end."""
        after = [self.game.play(guess, move, shuffler(self.rng)) for guess in self.guesses]
        effects = []
        gains = {each.scores[self.me] - self.now.scores[self.me] for each in after}
        if len(gains) == 1 and (gain := gains.pop()):
            effects.append(f"scores {gain}")
        for name in self._facts:
            old, new = getattr(self.now, name), getattr(after[0], name)
            sure = all(getattr(each, name) == new for each in after)
            if name != "player" and sure and new != old and _is_plain(new):
                effects.append(f"takes “{name.replace('_', ' ')}” from {old} to {new}")
        if all(each.player is None for each in after):
            effects.append("ends the game")
        if effects:
            return f"It {listed(effects)}."
        endings = self.endings[move]
        points = figure(fsum(ending.points for ending in endings) / len(endings), "points")
        lead = "scored" if self.game.players == 1 else "finished ahead by"
        games = counted(len(endings), "game")
        return f"In {games} imagined from here, you {lead} {points} points on average."

    def odds(self) -> Iterable[Odds]:
        if self.measure == "chance":
            return super().odds()
        rises = [ending.points > self.now.scores[0] for ending in self._endings_from_here()]
        reason = f"You did in {sum(rises)} of {counted(len(rises), 'imagined game')}."
        return [Odds("You add to your score", *estimate(rises), reason)]

    def _endings_from_here(self) -> list[Ending]:
        self._practise(self.effort)  # as much as for a hint
        return self._practise(self.effort / 2)


def _from_anywhere(moves: Sequence[Move], rng: Random) -> list[Move]:
    """The moves from a random start, so that a tie does not always go to the first."""
    start = int(rng.random() * len(moves))
    return [*moves[start:], *moves[:start]]


def _is_plain(fact: object) -> bool:
    return isinstance(fact, int | str)
