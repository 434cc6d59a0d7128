"""Play games, and pick out the positions that make good puzzles."""

import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from random import Random
from typing import Any

from cardlab.bots import bot
from cardlab.bots.expert import coach_for
from cardlab.bots.puzzles.solver import Solution, Solver, Unsolved
from cardlab.bots.puzzles.stored import LEVELS, Puzzle, Puzzles
from cardlab.engine import Game, Move, State, View, shuffled
from cardlab.engine.position import Sight, piles_of
from cardlab.engine.registry import part_of
from cardlab.engine.state import trail
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted

MARGIN = Fraction(3, 20)  # by which the best move's chance beats every other
_MOST_MOVES = 12
_LONGEST_GAME = 300
_ESTIMATE = re.compile("%|tried")
_MOST_FAILURES = 3  # in a row, after which piles of those sizes are not tried again


def find(game: Game[Any], count: int, deals: int, budget: int, kinds: int = 5) -> Puzzles:
    """Up to `count` puzzles, each from a deal of its own, with at least `kinds` sets of chances."""
    solver = Solver(game, budget)
    found: list[tuple[tuple[bool, int], Puzzle]] = []
    alike: Counter[object] = Counter()
    failures: Counter[object] = Counter()
    for deal in range(1, deals + 1):
        fair = _fair(_played(game, deal), solver, failures)
        # Most puzzles lie near the end, so take the earliest for every other one.
        for state, solution, missed in [*fair][::-1] if len(found) % 2 else fair:
            moves = sorted(solution.chances, key=lambda move: -solution.chances[move])
            word = "" if moves[0].cards else moves[0]  # such as "hit": it must not always be right
            kind = *(solution.chances[move] for move in moves), word
            if alike[kind] < count / kinds and not (word and alike[word] >= count * 0.6):
                alike.update([kind, word])
                found.append(((missed, solution.steps), _puzzle(state, solution, moves)))
                break
        if len(found) == count:
            break
    if not found:
        raise Refusal(
            f"No position of {game.title} with one clearly best move could be worked out. "
            "Try more deals=, or a larger budget=."
        )
    # Harder ones are those that the casual bot gets wrong, and then those with more to try.
    found.sort(key=lambda each: each[0])
    graded = [p._replace(level=LEVELS[3 * n // len(found)]) for n, (_, p) in enumerate(found)]
    return Puzzles(type(game)(), tuple(graded))


def _played(game: Game[Any], deal: int) -> State[Any]:
    """A game between casual bots. In some deals they put off the end, to reach later positions."""
    state, casual, rng = game.deal(deal), bot("casual", deal), Random(deal)
    patience = _LONGEST_GAME * (rng.random() < 0.5)
    while not state.over and len(state.history) < _LONGEST_GAME:
        after = state.play(casual(state.view(state.player)))
        if after.over and len(state.history) < patience:
            others = map(state.play, shuffled(state.moves(), rng))
            after = next((each for each in others if not each.over), after)
        state = after
    return state


def _fair(
    end: State[Any], solver: Solver, failures: Counter[object]
) -> Iterator[tuple[State[Any], Solution, bool]]:
    """Back from the end, each position with one best move, and whether the casual bot misses it."""
    for state in reversed(trail(end)):
        if not 1 < len(state.moves()) <= _MOST_MOVES:
            continue
        view = state.view(state.player)
        piles = piles_of(view.position)
        sizes = view.seat, *(len(pile) for at, pile in piles if at.sight is not Sight.FACE_UP)
        if failures[sizes] >= _MOST_FAILURES:
            return
        try:
            solution, failures[sizes] = solver.solve(view), 0
        except Unsolved:
            failures[sizes] += 1
            return
        best, second, *rest = sorted(solution.chances, key=lambda move: -solution.chances[move])
        top, next_best = solution.chances[best], solution.chances[second]
        if top - next_best >= MARGIN and not (top == solution.at_once[best] == 1):
            missed = bot("casual", 0)(view) != best
            if missed or rest or next_best:  # or else it is the only sensible move
                yield state, solution, missed


def _puzzle(state: State[Any], solution: Solution, moves: list[Move]) -> Puzzle:
    game, view = state.game, state.view(state.player)
    usual = type(game)().options
    options = {k: game.offers[k].save(v) for k, v in game.options.items() if v != usual[k]}
    reasons = _reasons(view)
    answers = {
        str(move): [str(solution.chances[move]), reasons.get(move) or _ending(solution, move)]
        for move in moves
    }
    played = "|".join(turn.move for turn in state.history)
    return Puzzle("", options, state.seed, played, answers, solution.ways, solution.cards_decide)


def _reasons(view: View[Any]) -> dict[Move, str]:
    """What the game's coach says of each move, but for estimates, which assume other things."""
    if not part_of(view.game, "expert"):
        return {}
    reasons = {}
    for move in view.moves():
        rng = Random(0)
        coach = coach_for(view, rng)
        before, said = rng.getstate(), coach.reason(move)
        if rng.getstate() != before or _ESTIMATE.search(said):
            fact, more, _ = said.partition(", ")
            said = f"{fact}." if more and not _ESTIMATE.search(fact) else ""
        reasons[move] = said
    return reasons


def _ending(solution: Solution, move: Move) -> str:
    share = solution.at_once[move]
    if share in (0, 1):
        return "It settles the game at once." if share else "It keeps the game going."
    return f"It ends the game at once about {counted(round(share * 100) or 1, 'time')} in 100."
