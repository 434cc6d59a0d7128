"""The bots that have names."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Any, TypeAlias

from cardlab.bots.casual import casual_move
from cardlab.bots.expert import expert_move
from cardlab.cards import Card
from cardlab.engine import Move, View, pick
from cardlab.engine.faults import explain
from cardlab.text.refusal import Refusal
from cardlab.text.wording import unknown

Bot: TypeAlias = Callable[[View[Any]], Move | Card | str]
_Strategy: TypeAlias = Callable[[View[Any], Random], Move]


def _any_move(view: View[Any], rng: Random) -> Move:
    return pick(view.moves(), rng)


_STRATEGIES: dict[str, _Strategy] = {
    "random": _any_move,
    "casual": casual_move,
    "expert": expert_move,
}
BOTS = tuple(_STRATEGIES)


@dataclass(frozen=True)
class NamedBot:
    name: str
    rng: Random = field(repr=False)

    def __call__(self, view: View[Any]) -> Move:
        if not isinstance(view, View):
            raise TypeError("A bot is given a view, not the state: bot(state.view(state.player)).")
        if view.over:
            raise Refusal("The game is over, so the bot has no move to make.")
        if view.seat != view.player:
            raise Refusal(f"Seat {view.player} is to move. Give the bot that seat's view.")
        try:
            return _STRATEGIES[self.name](view, self.rng)
        except Exception as error:
            explain(error, view.game, view.position)

    def __repr__(self) -> str:
        return f"bot({self.name!r})"


def bot(name: str, seed: int | str | None = None) -> Callable[[View[Any]], Move]:
    """A computer player. With a seed, it makes the same choices every time it is made."""
    known = str(name).strip().casefold()
    if known not in _STRATEGIES:
        raise Refusal(unknown("bot", name, _STRATEGIES))
    return NamedBot(known, Random(seed))
