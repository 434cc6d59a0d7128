"""What an expert does in any game. A game's own Expert overrides the parts that it knows better."""

from abc import ABC
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import cycle, takewhile
from math import ceil, fsum, log2
from random import Random
from typing import Any, ClassVar, Generic

from cardlab.bots.advice import Advice, Hint, Measure, Odds
from cardlab.bots.certainty import Certainty
from cardlab.bots.match_results import outcome_for
from cardlab.bots.search import Ending, Rating, estimate, glances, ratings
from cardlab.engine import Move, Pile, Shuffle, View, pick, shuffled
from cardlab.engine.faults import explain
from cardlab.engine.position import P
from cardlab.text.numbers import nearest_whole
from cardlab.text.wording import counted

LONGEST_PLAYOUT = 400  # moves
_HINT_EFFORT = 2  # times the expert's own: margins need more playouts than a choice does
_MOST_GUESSES = 2_000  # near the end of a game, playouts cost next to nothing
_GUESSES_FOR_THE_REST = 40
_PLAYOUTS_FOR_THE_REST = 120  # shared out, but at least two each
_ROUNDING = 1e-9
_WORTH = {"win": 1.0, "draw": 0.5, "loss": 0.0}
_ROUGH = " Moves that look poor by rule of thumb get only a rough estimate."


class Coach(ABC, Generic[P]):
    """A game's expert and its hints. It thinks about one `view`, which is all that it is given.

    As it stands, it tries each move in imagined games, played at random. Override `imagine` to
    play them better, `reason` to explain a move, and `odds` to give the chances that matter.
    It has `now` (the view's position), `me` (its seat), `game`, `rng` and the `unseen` cards.
    """

    measure: Measure = "chance"
    meaning = "Chance of winning, with a draw as half"
    assumes: str = "It plays the game out many times, with quick choices for everyone."
    # Effort is counted in imagined moves, never in seconds, so that a seed gives one choice.
    effort: float = 15_000
    guess_effort: float = 6
    guesses_for_odds: ClassVar[int] = 200
    point_worth: ClassVar[float] = 0.01  # against a whole win: it parts moves that win equally

    def __init__(self, view: View[P], rng: Random) -> None:
        self.view, self.rng = view, rng
        self.game: Any = view.game
        self.now = view.position
        self.me = view.seat or 0
        self.endings: dict[Move, list[Ending]] = {}

    @cached_property
    def unseen(self) -> Pile:
        return self.view.unseen

    @cached_property
    def _others(self) -> list[int]:
        return [seat for seat in range(self.game.players) if seat != self.me]

    # What the bot, the table and the review ask.

    def choose(self) -> Move:
        moves = self.shortlist()
        return moves[0] if len(moves) == 1 else next(iter(self._race(moves, self.effort)))

    def hint(self, also: Iterable[Move] = ()) -> Hint:
        """`also` are legal moves to weigh with care, even if the game does not list them."""
        also = list(also)
        rated = self.rate(also)
        for move in rated:
            if (sure := self._sure_value(move)) is not None:
                rated[move] = rated[move]._replace(value=sure, error=0)
        ranked = sorted(rated, key=lambda move: rated[move].value, reverse=True)
        best, shares = rated[ranked[0]], self.shares(rated)

        def is_close(move: Move) -> bool:
            margin = max(rated[move].gap_error, best.gap_error, _ROUNDING)
            return best.value - rated[move].value <= margin

        # Below a move that is clearly worse, a wide margin alone does not make one a rival.
        rivals = set(takewhile(is_close, (move for move in ranked if not rated[move].rough)))
        rivals.update(filter(is_close, also))
        advice = []
        for move in ranked:
            value, error, _, rough = rated[move]
            if self.measure == "chance":
                value, error = min(max(value, 0), 1), min(error, 1)
            why, share = self.reason(move), shares.get(move)
            may_draw = not error and (self.measure == "points" or value == _WORTH["draw"])
            drawn = may_draw and self._sure_chance(move) == _WORTH["draw"]
            advice.append(Advice(move, value, error, why, move in rivals, share, rough, drawn))
        caution = _ROUGH * any(each.rough for each in advice)
        return Hint(tuple(advice), self.measure, self.meaning, self.assumes + caution)

    def chance_after(self, advice: Advice) -> tuple[float, float]:
        """The chance of winning after a move, and its margin."""
        if self.measure == "chance":
            return advice.value, advice.error
        endings = self._race([advice.move], self.effort / 2)[advice.move]
        chances = [ending.chance for ending in endings]
        if len(set(chances)) == 1 and (sure := self._sure_chance(advice.move)) is not None:
            return sure, 0
        return estimate(chances)

    def odds(self) -> Iterable[Odds]:
        """The game's key chances, whoever is to move."""
        draws = ", with a draw as half" * (self.game.players > 1)
        if self.view.moves():  # the hint's own figure, so that the two cannot disagree
            best = self.hint()[0]
            if best.drawn:
                return [Odds("The game is a draw", 1, 0, "With the hint’s top move, it must be.")]
            return [Odds("You win", *self.chance_after(best), f"With the hint’s top move{draws}.")]
        chances = [ending.chance for ending in self._endings_from_here()]
        games = counted(len(chances), "imagined game")
        return [Odds("You win", *estimate(chances), f"You won {sum(chances):g} of {games}{draws}.")]

    def _endings_from_here(self) -> list[Ending]:
        return [self.playout(now, self.imagine(now, self.rng), self.rng) for now in self.guesses]

    def reason(self, move: Move) -> str:
        """One sentence about a move that has been rated."""
        tried = len(self.endings.get(move, ()))
        return f"It was tried in {counted(tried, 'imagined game')}." if tried else ""

    # Weighing moves.

    def rate(self, also: list[Move]) -> dict[Move, Rating]:
        """Each move's worth. Of equal moves, the one to prefer comes first."""
        shortlist = list(dict.fromkeys([*self.shortlist(), *also]))
        self.endings = endings = self._race(shortlist, self.effort * _HINT_EFFORT, keep=also)
        rated = ratings(endings, self.value)
        if rest := [move for move in self.view.moves() if move not in endings]:
            guesses = cycle([self.guess() for _ in range(_GUESSES_FOR_THE_REST)])
            tries = range(max(2, _PLAYOUTS_FOR_THE_REST // max(len(rest), len(shortlist))))
            values = {
                move: [self.value(self.playout(next(guesses), move, self.rng)) for _ in tries]
                for move in rest
            }
            rated |= glances(values, [each.value for each in rated.values()])
        return rated

    def _race(
        self, moves: Sequence[Move], effort: float, keep: Sequence[Move] = ()
    ) -> dict[Move, list[Ending]]:
        """Each move's endings, the winner first. Those at the same place come from the same guess.

        After each heat the worse half drop out, so most effort goes on the best few. All meet the
        same guesses and the same luck, which makes small differences show much sooner.
        The moves to `keep` run in every heat, however badly they do.
        """
        endings: dict[Move, list[Ending]] = {move: [] for move in moves}
        merit = dict.fromkeys(moves, 0.0)
        running, dropped = list(moves), list[Move]()
        heats = max(1, ceil(log2(len(moves))))
        for _ in range(heats):
            spent = 0.0
            for _ in range(_MOST_GUESSES // heats):
                guess, luck = self.guess(), int(self.rng.random() * 2**30)
                spent += self.guess_effort
                for move in running:
                    ending = self.playout(guess, move, Random(luck))
                    endings[move].append(ending)
                    merit[move] += self.merit(ending)
                    spent += ending.effort
                if spent >= effort / heats:
                    break
            running.sort(key=merit.__getitem__, reverse=True)
            half = ceil(len(running) / 2)
            dropped = [move for move in running[half:] if move not in keep] + dropped
            running = running[:half] + [move for move in running[half:] if move in keep]
        return {move: endings[move] for move in running + dropped}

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

    @cached_property
    def _certainty(self) -> Certainty:
        return Certainty(self.view)

    def _sure_value(self, move: Move) -> float | None:
        """Imagined games that all end alike only suggest that a move's worth is certain."""
        if len(set(map(self.value, self.endings.get(move, ())))) != 1:
            return None
        if self.measure == "chance":
            return self._sure_chance(move)
        return self._certainty.after(move, self.points)

    def _sure_chance(self, move: Move) -> float | None:
        return self._certainty.after(move, lambda end: self.chance(end, Random(0)))

    # Imagining.

    def guess(self) -> Any:
        """One way that the hidden cards could lie."""
        return self.view.sample(self.rng).position

    @cached_property
    def guesses(self) -> list[P]:
        """Guesses for odds and reasons. They ignore the seed, so that the two always agree."""
        rng = Random(0)
        return [self.view.sample(rng).position for _ in range(self.guesses_for_odds)]

    def _sampled(self, event: str, how_often: tuple[float, float], reason: str) -> Odds:
        """Odds from the guesses, with the count behind the figure added to their reason."""
        (chance, error), tried = how_often, self.guesses_for_odds
        if error:
            reason += f" It happens in {nearest_whole(chance * tried)} of {tried} imagined deals."
        return Odds(event, chance, error, reason)

    def how_often(self, happens: Callable[[P], object]) -> tuple[float, float]:
        return estimate([bool(happens(guess)) for guess in self.guesses])

    def playout(self, guess: Any, move: Move, rng: Random) -> Ending:
        shuffle = shuffler(rng)
        play, imagine, stops = self.game.play, self.imagine, self.stops
        now, moves = play(guess, move, shuffle), 1
        try:
            while now.player is not None and not stops(now) and moves < LONGEST_PLAYOUT:
                now, moves = play(now, imagine(now, rng), shuffle), moves + 1
            return Ending(self.chance(now, rng), self.points(now), moves)
        except Exception as error:
            explain(error, self.game, now)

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


def shuffler(rng: Random) -> Shuffle:
    return lambda cards: tuple(shuffled(cards, rng))


def result(winners: Sequence[int], seat: int, players: int) -> float:
    return _WORTH[outcome_for(seat, winners, players)]
