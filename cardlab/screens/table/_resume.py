"""A game in progress, as text for a browser to keep. Unlike a saved game, it names no hidden card.

The shuffles follow from the deal number, which the table shows anyway.
"""

import json
from typing import Any
from zlib import crc32

from cardlab.engine import Game, State
from cardlab.engine.registry import game as find_game
from cardlab.screens.table._deal_links import saved_options
from cardlab.screens.table.seats import Sitter, by_name, from_names
from cardlab.screens.table.session import Session
from cardlab.ui.refusal import Refusal


def follows_its_number(state: State[Any]) -> bool:
    """False if the cards were stacked or sampled."""
    return state._first() == state.game.deal(state.seed)


def kept(session: Session) -> str:
    state = session.state
    turns = zip(session.steps, state.history, strict=True)
    moves: list[str | int] = []
    for number, (step, turn) in enumerate(turns):
        if state.game.disguise(turn.move) is turn.move:
            moves.append(str(turn.move))
        else:
            legal = step.before.moves()
            moves.append((legal.index(turn.move) + _offset(state, number)) % len(legal))
    fields = {
        "game": state.game.name,
        "options": saved_options(state.game),
        "seed": state.seed,
        "seats": by_name(session.seats),
        "pace": session.pace,
        "paused": session.paused,
        "moves": moves,
    }
    return json.dumps(fields, separators=(",", ":"))


def resumed(
    text: str, own_game: Game[Any], own_seats: tuple[Sitter, ...]
) -> tuple[State[Any], tuple[Sitter, ...], float, bool]:
    """The state, seats and pace in `text`, and whether a round's end was being read.

    The page's own game and bots may have no name.
    """
    try:
        fields = json.loads(text)
        rules = type(own_game) if fields["game"] == own_game.name else fields["game"]
        state = find_game(rules, **fields["options"]).deal(int(fields["seed"]))
        for number, move in enumerate(fields["moves"]):
            if isinstance(move, int):
                legal = state.moves()
                state = state.play(legal[(move - _offset(state, number)) % len(legal)])
            else:
                state = state.play(move)
        seats = from_names(fields["seats"], own_seats, state.game.players)
        return state, seats, min(100, max(0, fields["pace"])), bool(fields.get("paused"))
    except (ValueError, TypeError, LookupError, ArithmeticError, RecursionError):
        raise Refusal("Your last game could not be brought back, so here is a new one.") from None


def _offset(state: State[Any], number: int) -> int:
    """A secret move's bare place in the list would tell a low card from a high one."""
    return crc32(f"{state.seed}/{number}".encode())
