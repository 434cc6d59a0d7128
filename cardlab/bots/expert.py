"""Asking the coach: the expert that a game registers, or else the general search."""

from random import Random
from typing import Any, cast

from cardlab.bots._learning_coach import LearningCoach
from cardlab.bots.advice import Hint, Odds
from cardlab.bots.coach import Coach
from cardlab.engine import View
from cardlab.engine.faults import explain
from cardlab.engine.registry import changes, note_fallback, part_of
from cardlab.text.refusal import Refusal


def advise(view: View[Any], seed: int | str = 0) -> Hint:
    """The moves of the seat to move, best first, each with its worth and a reason.

    The same view and seed always give the same advice.

    >>> import cardlab as cl
    >>> state = cl.game("alpha-bet").deal(shuffles=["C T ..."])
    >>> best = advise(state.view(0))[0]
    >>> best.move, best.error, best.reason
    (Move('between'), 0, '16 of the 25 unseen cards fall between C and T.')
    """
    _check(view, "advise")
    if view.over:
        raise Refusal("The game is over, so there is no move to advise. Try review(state).")
    if view.seat != view.player:
        raise Refusal(f"Seat {view.player} is to move. Ask for advice on that seat's view.")
    try:
        return coach_for(view, Random(seed)).hint()
    except Exception as error:
        explain(error, view.game, view.position)


def key_odds(view: View[Any], seed: int | str = 0) -> list[Odds]:
    """The chances that matter most to a seat now, such as going bust on a hit."""
    _check(view, "key_odds")
    if view.seat is None:
        raise Refusal("Odds are for one seat, such as state.view(0), not for someone watching.")
    try:
        return [] if view.over else list(coach_for(view, Random(seed)).odds())
    except Exception as error:
        explain(error, view.game, view.position)


def _check(view: object, function: str) -> None:
    if not isinstance(view, View):
        raise TypeError(
            f"The coach sees only what a player sees. Give it a view: {function}(state.view(0))."
        )


def coach_for(view: View[Any], rng: Random) -> Coach[Any]:
    if changes(view.game, "expert"):  # its figures and reasons were worked out for other rules
        note_fallback(view.game, "coach")
        return LearningCoach(view, rng)
    return cast(Coach[Any], (part_of(view.game, "expert") or LearningCoach)(view, rng))
