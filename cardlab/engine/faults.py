"""Say which method and line of a user's own game is at fault.

Play itself checks nothing, so that it stays quick. A table or a match checks each real position,
and a bot looks at an imagined one only once something has failed there.
"""

from __future__ import annotations

import linecache
import sys
from collections.abc import Iterable, Sequence
from inspect import unwrap
from pathlib import Path
from traceback import walk_tb
from types import FrameType
from typing import TYPE_CHECKING, Any, NoReturn

from cardlab.cards import Card, Hidden
from cardlab.engine.position import Position, fields_of, seen_by
from cardlab.text.refusal import Refusal

if TYPE_CHECKING:
    from cardlab.engine._game import Game
    from cardlab.engine.state import State


class RulesError(Refusal):
    """A mistake in a game's own code. `for_the_table` is the message without anyone's hand."""

    def __init__(self, message: str, private: str = "") -> None:
        super().__init__(message + private)
        self.for_the_table = message


def where_raised(error: BaseException) -> str:
    """The last line of the user's own code that an error passed through, or ""."""
    for frame, line in reversed(list(walk_tb(error.__traceback__))):
        if _is_the_users(frame):
            code = frame.f_code
            source = linecache.getline(code.co_filename, line).strip()
            place = _place(code.co_qualname, frame.f_globals, line)
            return f"{place} (`{source}`)" if source else place
    return ""


def blamed(error: Exception) -> Exception:
    """The error reworded to name the user's line, or as it was if none of theirs is involved."""
    if isinstance(error, RulesError) or not (place := where_raised(error)):
        return error
    fault = RulesError(f"There is a mistake in {place}. {type(error).__name__}: {error}")
    fault.__cause__ = error
    return fault


def explain(error: Exception, game: Game[Any], now: Any) -> NoReturn:
    """Raise the real cause of an error that was met at the position `now`."""
    if not isinstance(error, RulesError):
        try:
            check_position(game, now)
            if now.player is not None:
                check_moves(game, now, game.moves(now))
        except RulesError as cause:
            raise cause from None
        except Exception:  # the same failure again, which `error` has already
            raise blamed(error) from error.__cause__
    raise blamed(error)


def check_state(state: State[Any]) -> None:
    """Raise RulesError unless the game is properly over, or can go on."""
    check_position(state.game, state.position)
    if not state.over:
        try:
            moves = state.moves()
        except Exception as error:
            explain(error, state.game, state.position)
        check_moves(state.game, state.position, moves)


def check_position(game: Game[Any], now: object, made_by: str = "play") -> None:
    if not isinstance(now, Position):
        raise RulesError(
            f"{_method(game, made_by)} gave back {_kind(now)}, not a position. "
            "Make sure that every way through it ends by returning one."
        )
    if now.player is not None and now.player not in range(game.players):
        raise RulesError(
            f"{_method(game, made_by)} set player to {now.player!r}. Seats run from 0 to "
            f"{game.players - 1}, and None ends the game."
        )
    if not hasattr(now.scores, "__len__") or len(now.scores) != game.players:
        raise RulesError(
            f"{_method(game, made_by)} set scores to {now.scores!r}. Give each seat one score."
        )
    if now.player is None and not isinstance(winners := game.winners(now), Iterable):
        raise RulesError(
            f"{_method(game, 'winners')} gave back {_kind(winners)}. "
            "Return a tuple of the winning seats, such as (0,)."
        )


def check_moves(game: Game[Any], now: Position, moves: object) -> None:
    if not isinstance(moves, Iterable):
        raise RulesError(f"{_method(game, 'moves')} gave back {_kind(moves)}, not a list of moves.")
    if not tuple(moves):
        facts = fields_of(seen_by(now, None)).items()
        hands = getattr(now, "hands", None)
        raise RulesError(
            f"Your rules leave a player with no move: {_method(game, 'moves')} lists none for "
            f'seat {now.player}. Offer one such as Move("pass"), or end the game with player=None. '
            f"The position was: {'; '.join(f'{name} {_shown(fact)}' for name, fact in facts)}.",
            f" That player's hand was {_shown(hands[now.seat])}." if hands else "",
        )


def _is_the_users(frame: FrameType) -> bool:
    package = str(frame.f_globals.get("__name__", "")).partition(".")[0]
    if package in ("", "cardlab") or package in sys.stdlib_module_names:
        return False
    if {"site-packages", "dist-packages"}.isdisjoint(Path(frame.f_code.co_filename).parts):
        return True
    # An installed package is a library, unless this is a method of its game, layout or coach.
    kinds = type(frame.f_locals.get("self")).__mro__
    return any(kind.__module__.startswith("cardlab.") for kind in kinds)


def _method(game: Game[Any], name: str) -> str:
    method = unwrap(getattr(game, name))
    if not hasattr(method, "__code__"):
        return f"{type(game).__name__}.{name}"
    return _place(method.__qualname__, method.__globals__, method.__code__.co_firstlineno) + ","


def _place(name: str, module: dict[str, Any], line: int) -> str:
    parts = [part for part in name.split(".") if not part.startswith("<")]
    file = module.get("__file__")  # a notebook's cell has none
    return f"{'.'.join(parts[-2:]) or name}, line {line}" + (
        f" of {Path(file).name}" if file else ""
    )


def _kind(value: object) -> str:
    return "nothing" if value is None else f"a value of type {type(value).__name__}"


def _shown(fact: object) -> str:
    if isinstance(fact, str | Card) or not isinstance(fact, Sequence):
        return str(fact)
    if fact and isinstance(fact[0], Hidden):
        return f"[{len(fact)} hidden]"
    return f"[{' '.join(map(_shown, fact))}]"
