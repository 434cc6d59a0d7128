"""The bots that have names."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Any, TypeAlias

from cardlab.bots._learning_coach import LearningCoach
from cardlab.bots.casual import by_rules_of_thumb, look_ahead
from cardlab.cards import Card
from cardlab.engine import Move, View, pick
from cardlab.engine.faults import explain
from cardlab.engine.registry import Part, changes, note_fallback, part_of
from cardlab.text.refusal import Refusal
from cardlab.text.wording import unknown

Bot: TypeAlias = Callable[[View[Any]], Move | Card | str]
BOTS = ("random", "casual", "expert")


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
            return pick(view.moves(), self.rng) if self.name == "random" else self._choice(view)
        except Exception as error:
            explain(error, view.game, view.position)

    def _choice(self, view: View[Any]) -> Move:
        """By the game's own bot, unless it has none, or inherits one that does not suit it."""
        game, rng, expert = view.game, self.rng, self.name == "expert"
        if expert and len(view.moves()) == 1:
            return view.moves()[0]
        part: Part = "expert" if expert else "casual"
        own, changed = part_of(game, part), changes(game, part)
        if "winners" in changed:  # it would play for the wrong end
            note_fallback(game, f"{part} bot")
        elif own is not None:
            try:
                choice = own(view, rng).choose() if expert else by_rules_of_thumb(own, view, rng)
                if isinstance(choice, Move) and not changed:
                    return choice
                return game.read(view.position, str(choice))
            except Exception as error:
                if not changed:
                    raise
                note_fallback(game, f"{part} bot", error)
        return LearningCoach(view, rng).choose() if expert else look_ahead(view, rng)

    def __repr__(self) -> str:
        return f"bot({self.name!r})"


def bot(name: str, seed: int | str | None = None) -> Callable[[View[Any]], Move]:
    """A computer player. With a seed, it makes the same choices every time it is made."""
    known = str(name).strip().casefold()
    if known not in BOTS:
        raise Refusal(unknown("bot", name, BOTS))
    return NamedBot(known, Random(seed))
