"""How far a student has got and how their games ended, for the teacher's grid and the marks."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from cardlab.bots.match_results import outcome_for
from cardlab.engine import State
from cardlab.questions.attempt import Attempt

TO_MARK = "✎"  # the sign of written work that waits for the teacher
VERBS = {"win": "won", "draw": "drew", "loss": "lost"}


class Column(NamedTuple):
    key: str
    label: str  # a few characters, such as "3" or "Q2"
    title: str  # in full
    group: str = ""  # columns that stand together, such as one step's exercises


class GridCell(NamedTuple):
    """A "right" with no wrong tries and no help is right first time. "done" has no right answer."""

    state: Literal["seen", "done", "right", "part", "wrong", "gave up"]
    wrong_tries: int = 0
    helped: bool = False
    words: str = ""
    sign: str = ""  # a character or two, in place of the state's own


class Progress(NamedTuple):
    finished: bool
    words: str
    at: str = ""  # the key of the column that the student is on
    cells: Mapping[str, GridCell] = MappingProxyType({})  # by column, for those that were reached
    waiting: bool = False  # on the teacher or on another player, so not idle
    brief: str = ""  # in place of the words, beside a grid that is wide
    attempts: Mapping[str, Attempt] = MappingProxyType({})  # by column, for exercises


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
