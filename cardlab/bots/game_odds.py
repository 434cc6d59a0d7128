"""A whole game between bots, as something to ask questions about."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from cardlab.bots._match import DEAL_NUMBERS, checked, played_out, seated
from cardlab.bots._named import Bot
from cardlab.bots.asking import bot_name
from cardlab.engine import Game
from cardlab.engine.registry import game as find_game
from cardlab.odds.columns import Column, code_type
from cardlab.odds.counting import Enumeration
from cardlab.odds.groups import TooLarge
from cardlab.odds.process import Process, ProcessResult
from cardlab.odds.quantity import Quantity
from cardlab.odds.simulation import Simulation
from cardlab.odds.values import Ways
from cardlab.odds.wording import Text, as_code
from cardlab.text.refusal import Refusal
from cardlab.text.wording import listed


def random_game(game: str | Game[Any] | type[Game[Any]], players: Iterable[str | Bot]) -> Quantity:
    """A game played to its end, with the bots in these seats. It is simulated, never counted.

    >>> from cardlab import simulate
    >>> end = random_game("top-that", ["casual", "casual"])
    >>> simulate(end.map(lambda state: state.winners == (0,)), trials=200, seed=1).trials
    200
    """
    rules = find_game(game)
    given = players if isinstance(players, str) or not isinstance(players, Iterable) else [*players]
    bots = seated(given, rules, 0)
    if len(bots) > rules.players:
        raise Refusal(f"{rules.title} is a game for one, so list one bot.")
    names = [bot_name(each) for each in bots]
    text = Text(
        f"a game of {rules.title} played by {listed(names)}",
        f"cl.random_game({as_code(game) if isinstance(game, str) else 'game'}, {as_code(names)})",
    )
    return ProcessResult(BotGame(rules, list(given)), "end", text, "other")


class BotGame(Process):
    cells = 80_000  # so that a batch is some tens of games
    go = ("Play", "game", "games")

    def __init__(self, game: Game[Any], players: list[str | Bot]) -> None:
        self.game, self._players = game, players

    def tally(self, fields: Sequence[str], inputs: tuple[Any, ...], table: Enumeration) -> Ways:
        raise TooLarge("A whole game can go in too many ways to count them all", 2_000)

    def simulate(
        self, inputs: Sequence[Column], size: int, simulation: Simulation
    ) -> dict[str, Column]:
        seed, *deals = (simulation.places(len(DEAL_NUMBERS), size + 1) + 1).tolist()
        bots = seated(self._players, self.game, seed)
        with checked(self.game, bots):
            ends = [played_out(self.game.deal(deal), bots) for deal in deals]
        return {"end": Column(np.arange(size, dtype=code_type(size)), ends)}
