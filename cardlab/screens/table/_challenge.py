"""A challenge: the sender's result in the link to a deal, and two results side by side."""

from contextlib import suppress
from typing import Any

from cardlab.engine import State
from cardlab.screens.table._record import LEVELS, Result
from cardlab.text.ids import digest
from cardlab.text.refusal import Refusal
from cardlab.ui.nodes import Node, el

_OUTCOMES = {"loss": "lost", "draw": "drew", "win": "won"}
_LONGEST = 200  # characters


def written(result: Result, deal: str) -> str:
    """Such as "casual.0.5_2.0.0.9f3a1c". The end ties it to the query of its `deal`."""
    scores, winners = ("_".join(map(str, each)) for each in (result.scores, result.winners))
    text = f"{result.against}.{result.seat}.{scores}.{winners}.{result.helped:d}"
    return f"{text}.{digest([text, deal])[:6]}"


def read(text: str, deal: str, state: State[Any]) -> Result:
    with suppress(ValueError):
        against, seat, *lists, helped, _ = text[:_LONGEST].split(".")
        scores, winners = (tuple(map(int, filter(None, each.split("_")))) for each in lists)
        result = Result(against, int(seat), scores, winners, helped == "1")
        fits = result.is_possible and len(scores) == state.game.players
        if fits and written(result, deal) == text:
            return result
    raise Refusal("This challenge’s link is damaged, so here is a plain game. Ask for it again.")


def _scores(result: Result) -> list[int]:
    """The player's own, and then the best of the others'."""
    others = [score for seat, score in enumerate(result.scores) if seat != result.seat]
    return [result.scores[result.seat], *sorted(others)[-1:]]


def said(result: Result) -> str:
    """Such as "won 5 to 2, with help"."""
    verb = _OUTCOMES[result.outcome] if len(result.scores) > 1 else "scored"
    scores = " to ".join(map(str, _scores(result))).replace("-", "−")
    return f"{verb} {scores}{', with help' * result.helped}"


def invitation(theirs: Result, earlier: Result | None) -> Node:
    """Whoever has played the deal, as its first sender has, sees both results at once."""
    whom = f" against {LEVELS[theirs.against]}" if theirs.against else ""
    ask = f"You {said(earlier)}." if earlier else "Can you do better?"
    words = f" On this deal{whom}, your friend {said(theirs)}. {ask}"
    return el("p.cl-ladder.cl-challenge", el("span", el("b", "A challenge!"), words))


def side_by_side(ours: Result, theirs: Result) -> Node:
    def merit(result: Result) -> tuple[int, int]:
        own, *best_other = _scores(result)
        return list(_OUTCOMES).index(result.outcome), own - sum(best_other)

    ahead, behind = merit(ours) > merit(theirs), merit(ours) < merit(theirs)
    judged = "You did better!" if ahead else "Your friend did better." if behind else "Level!"
    return el(
        ".cl-side-by-side",
        el("p", el("b", "You "), said(ours), data_lit=ahead),
        el("p", el("b", "Your friend "), said(theirs), data_lit=behind),
        el("p", el("b", judged)),
    )
