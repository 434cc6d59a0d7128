"""Ask a bot for its move, and say how to reproduce whatever goes wrong."""

from collections.abc import Callable
from typing import Any

from cardlab.bots._named import Bot
from cardlab.engine import IllegalMove, Move, State
from cardlab.engine.faults import RulesError, where_raised
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted, listed, quoted

_MOST_MOVES_NAMED = 12


class SearchFailed(Refusal):
    """A host could not finish a search that it was doing elsewhere."""


class BotError(Refusal):
    """A bot raised an error or chose an illegal move. `view` is what it had been given."""

    def __init__(self, bot: Bot, state: State[Any], fault: str) -> None:
        self.view = view = state.view(state.player)
        moves = state.moves()
        more = ["others"] if len(moves) > _MOST_MOVES_NAMED else []
        so_far = [str(turn.move) for turn in state.view(None).history]
        where = (
            f"It was seat {view.seat} in {state.game!r}, deal number {state.seed}, after "
            f"{counted(len(so_far), 'move')}{': ' if so_far else ''}{', '.join(so_far)}."
        )
        self.for_the_table = f"The bot {bot_name(bot)} {fault} {where}"  # shows no hand
        super().__init__(
            f"{self.for_the_table} Its hand was [{view.hand}], "
            f"and its legal moves were {listed([*moves[:_MOST_MOVES_NAMED], *more])}."
        )


def bot_name(bot: Bot) -> str:
    return str(getattr(bot, "name", None) or getattr(bot, "__name__", type(bot).__name__))


def ask(bot: Bot, state: State[Any], answer: Callable[[], object] | None = None) -> Move:
    """The bot's move, which is known to be legal. `answer` is called in place of the bot itself."""
    try:
        choice = answer() if answer else bot(state.view(state.player))
    except SearchFailed as error:
        raise BotError(bot, state, f"gave no move. {error}") from error
    except RulesError as error:
        fault = f"was thinking ahead. {error.for_the_table.rstrip('.')}."
        raise BotError(bot, state, fault) from error
    except Exception as error:
        place = f" That was in {where}." if (where := where_raised(error)) else ""
        raise BotError(bot, state, f"raised {type(error).__name__}: {error}.{place}") from error
    if isinstance(choice, Move) and choice in state.moves():
        return choice
    try:
        return state._read(choice)
    except IllegalMove as rule:
        raise BotError(bot, state, f"chose {quoted(choice)}, which is illegal. {rule}") from None
