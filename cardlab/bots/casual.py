"""The casual bot: a game's own rules of thumb, or else a short look ahead."""

from inspect import signature
from random import Random
from typing import Any

from cardlab.bots import look_ahead
from cardlab.bots.choosing import legal
from cardlab.engine import Game, Move, View
from cardlab.engine.registry import part_of
from cardlab.engine.variations import changes, note_fallback


def casual_move(view: View[Any], rng: Random) -> Move:
    choose, changed = part_of(view.game, "casual"), changes(view.game, "casual")
    if choose is None:
        return look_ahead.choose(view, rng)
    if not changed:
        choice = _ask(choose, view, rng)
        return choice if isinstance(choice, Move) else legal(view, choice)
    if "winners" in changed:  # it would play for the wrong end
        note_fallback(view.game, "casual bot")
        return look_ahead.choose(view, rng)
    try:
        return legal(view, _ask(choose, view, rng))
    except Exception as error:
        note_fallback(view.game, "casual bot", error)
        return look_ahead.choose(view, rng)


def _ask(choose: Any, view: View[Any], rng: Random) -> object:
    """An ordinary bot takes only the view, even if it has other arguments with defaults."""
    if "rng" in (call := signature(choose)).parameters:
        return choose(view, rng=rng)
    try:
        call.bind(view)
    except TypeError:
        return choose(view, rng)
    return choose(view)


def tips(game: Game[Any]) -> tuple[str, ...]:
    """What the casual bot does, in words. Tips for other rules could mislead."""
    return tuple((not changes(game, "tips") and part_of(game, "tips")) or look_ahead.TIPS)
