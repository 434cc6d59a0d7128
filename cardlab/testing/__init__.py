"""Checks a game that you have written, and says how to repeat a failure."""

from traceback import walk_tb
from typing import Any

from cardlab.engine import Game, State
from cardlab.engine.registry import found_by_name
from cardlab.engine.registry import game as find_game
from cardlab.testing import contract, parts
from cardlab.testing.playouts import variants_of
from cardlab.text.refusal import Refusal

__all__ = ["check_game"]
_MOST_MOVES_SHOWN = 100


def check_game(
    game: str | Game[Any] | type[Game[Any]], *, deals: int = 3, seed: int | None = None
) -> None:
    """Play a game at random, and check its rules, layout, bots and walk-through.

    It tries this many `deals` with each choice of each option. With a `seed`, it tries that one
    deal with the options as given. A fault raises AssertionError, which says how to repeat it.

    >>> check_game("cubic-battle", seed=1)
    """
    if not isinstance(deals, int) or deals < 1:
        raise Refusal(f"deals is how many to try, such as 3, not {deals!r}.")
    rules = find_game(game)
    with found_by_name(rules):  # so that its saved games open
        for check in (*contract.CHECKS, *parts.CHECKS):
            for variant in variants_of(rules) if seed is None else [rules]:
                for number in range(deals) if seed is None else [seed]:
                    try:
                        check(variant, number)
                    except Exception as error:
                        call = _call(variant, by_name=isinstance(game, str))
                        report = _report(error, check.__name__.replace("_", " "), call, number)
                        raise AssertionError(f"{rules.title} {report}") from error


def _call(game: Game[Any], by_name: bool) -> str:
    """The Python that makes this game."""
    options = [
        f"{name}={value!r}".replace("=order(", "=cl.order(")
        for name, value in game.options.items()
        if value != game.offers[name].choices[0]
    ]
    if by_name or type(game).__module__.startswith("cardlab."):
        return f"cl.game({', '.join([repr(game.name), *options])})"
    return f"{type(game).__name__}({', '.join(options)})"


def _report(error: Exception, check: str, call: str, seed: int) -> str:
    fault = error if type(error) is AssertionError else f"{type(error).__name__}: {error}"
    lines = [f'fails the check that "{check}": {fault}', "To repeat it:"]
    lines.append(f"    check_game({call}, seed={seed})")
    state = _state_at(error, seed)
    if state is not None and len(state.history) <= _MOST_MOVES_SHOWN:
        moves = "".join(f".play({str(turn.move)!r})" for turn in state.history)
        lines += ["To see the position:", f"    state = {call}.deal(seed={seed}){moves}"]
    return "\n".join(lines)


def _state_at(error: Exception, seed: int) -> State[Any] | None:
    """The dealt state that was being looked at. Every check calls it `state`."""
    found = None
    for frame, _ in walk_tb(error.__traceback__):
        state = frame.f_locals.get("state")
        ours = frame.f_globals.get("__package__") == __package__
        if ours and isinstance(state, State) and state._first()._past is None:
            found = state if state.seed == seed else found
    return found
