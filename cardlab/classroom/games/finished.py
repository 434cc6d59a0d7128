"""Games that students have played to the end: as plain data, in the grid, and as marks."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from cardlab.bots.match_results import outcome_for
from cardlab.classroom.progress import Column, GridCell
from cardlab.engine import State
from cardlab.results.store import Json

VERBS = {"win": "won", "draw": "drew", "loss": "lost"}


class FinishedGame(NamedTuple):
    table: int
    students: list[int | None]  # by seat, with None for a bot's own
    scores: list[int]
    winners: list[int]  # seats, as are `first` and `bots`
    first: int  # who made the first move
    bots: list[int]  # where a bot made any of the moves
    about: Json  # whatever the table was set with, such as a tournament's round

    def outcome(self, seat: int) -> str:
        """It is "win", "draw" or "loss"."""
        return outcome_for(seat, tuple(self.winners), len(self.students))


def columns_for(games_begun: Iterable[int]) -> list[Column]:
    most = max([1, *games_begun])
    return [Column(str(number), str(number), f"Game {number}") for number in range(1, most + 1)]


def cells_of(results: Sequence[tuple[str, int]]) -> dict[str, GridCell]:
    """`results` has the outcome and the score of each of one student's games."""
    return {
        str(number): GridCell("done", words=f"{VERBS[outcome]}, scoring {score}")
        for number, (outcome, score) in enumerate(results, 1)
    }


def marks_of(results: Sequence[tuple[str, int]]) -> Iterator[tuple[str, int]]:
    ends = [outcome for outcome, _ in results]
    yield from (("Played", len(ends)), ("Won", ends.count("win")), ("Drawn", ends.count("draw")))


def facts_of(results: Sequence[tuple[str, int]]) -> Iterator[tuple[str, object]]:
    for number, (outcome, score) in enumerate(results, 1):
        yield f"game {number} result", outcome
        yield f"game {number} score", score


def result_of(state: State[Any], seat: int) -> list[Any] | None:
    """The outcome and the score, once the game is over."""
    if not state.over:
        return None
    return [outcome_for(seat, state.winners, state.game.players), state.scores[seat]]
