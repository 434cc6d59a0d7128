"""`cl.play`: a table for any game."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from cardlab.engine import Game, State
from cardlab.games import game as find_game
from cardlab.pages.hosting import show
from cardlab.screens.table.features import FREE_PLAY
from cardlab.screens.table.seats import Sitter
from cardlab.screens.table.table import Table
from cardlab.ui.refusal import Refusal

_EVERYTHING = replace(FREE_PLAY, sharing=True)


def play(
    game: str | Game[Any] | type[Game[Any]] | State[Any] = "cubic-battle",
    /,
    *,
    seats: Iterable[Sitter] | None = None,
    seed: int | None = None,
    pace: float = 1,
    **options: object,
) -> Any:
    """A table for a game, given by name, as a game, or as a state to carry on from.

    `seats` lists who plays: "person", a bot's name, or any function from a view to a move.
    `seed` is the deal number. `pace` multiplies the computer's pauses, so 0 leaves them out.
    Any other keyword is one of the game's options.
    """
    if not isinstance(pace, int | float) or not 0 <= pace <= 100:
        raise Refusal(f"pace is a number from 0 (no pauses) to 100, not {pace!r}. Usual is 1.")
    if isinstance(game, State):
        if options or seed is not None:
            raise Refusal("A state is dealt already, so it takes no seed or options.")
        return show(
            lambda: Table(game, seats, pace, features=_EVERYTHING, any_deal=False),
            kind="play",
            title=game.game.title,
        )
    rules = find_game(game, **options)
    if isinstance(seats, list | tuple) and "players" in rules.offers and "players" not in options:
        rules = rules.with_options(players=len(seats))

    any_deal = seed is None

    def make(seed: int | None = seed) -> Table:
        return Table(rules.deal(seed), seats, pace, features=_EVERYTHING, any_deal=any_deal)

    return show(make, kind="play", title=rules.title, takes_seed=any_deal)
