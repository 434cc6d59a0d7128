"""Look back over a game, and tell the decisions from the luck."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from numbers import Integral
from random import Random
from typing import Any

from cardlab.bots.advice import Advice, Hint, figure
from cardlab.bots.expert import coach_for
from cardlab.engine import State
from cardlab.engine.state import trail
from cardlab.ui.nodes import el
from cardlab.ui.refusal import Refusal
from cardlab.ui.wording import counted

_KEY_DECISIONS = 3
_NOTABLE_LUCK = 0.15  # in the chance of winning


@dataclass(frozen=True)
class Decision:
    """One move, judged on what its player could know. `number` counts all moves, from 1.

    `before` is the chance of winning with the best move, and `after` with the one `made`, give or
    take `error`. `luck` is how that chance then changed, up to the player's next move.
    """

    number: int
    made: Advice
    hint: Hint
    before: float
    after: float
    error: float
    luck: float = 0

    @property
    def mistake(self) -> bool:
        """Whether another move was better by more than the margin."""
        return not self.made.close

    @property
    def cost(self) -> float:
        """What a mistake gave up, in the hint's measure."""
        return float(self.hint[0].value - self.made.value) if self.mistake else 0

    @property
    def stakes(self) -> float:
        """What the best move gained over a middling one, if it was clearly better."""
        middling = self.hint[len(self.hint) // 2]
        return 0 if middling.close else float(self.hint[0].value - middling.value)

    @property
    def verdict(self) -> str:
        """A few words, such as "A good decision, then bad luck"."""
        if len(self.hint) == 1:
            judged = "The only move"
        elif self.mistake:
            judged = "A mistake"
        else:
            judged = "A fair choice" if self.hint.too_close else "A good decision"
        if abs(self.luck) < max(_NOTABLE_LUCK, self.error):
            return judged
        return f"{judged}, then {'good' if self.luck > 0 else 'bad'} luck"


@dataclass(frozen=True, repr=False)
class Review:
    """One seat's `decisions` in a finished game. `result` is 1, 0, or a half for a draw."""

    seat: int
    decisions: tuple[Decision, ...]
    result: float

    @property
    def key_decisions(self) -> list[Decision]:
        """Up to three: the costliest mistakes, then the good moves with most at stake."""
        mattered = [each for each in self.decisions if each.cost or each.stakes]
        mattered.sort(key=lambda each: (each.cost, each.stakes), reverse=True)
        return mattered[:_KEY_DECISIONS]

    @property
    def summary(self) -> str:
        if not self.decisions:
            return "The game ended before this player had a move, so it was all luck."
        start = self.decisions[0].before
        mistakes = sum(each.mistake for each in self.decisions)
        lost = sum(each.before - each.after for each in self.decisions)
        luck = round(100 * (self.result - start + lost))
        own = "The coach found no clear mistake."
        if mistakes:
            cost = f"took about {counted(round(100 * lost), 'percentage point')} off it"
            if self.decisions[0].hint.measure == "points":
                points = figure(sum(each.cost for each in self.decisions), "points")
                cost = f"cost about {points} points" + (f", and {cost}" if lost >= 0.005 else "")
            own = f"{counted(mistakes, 'clear mistake')} {cost}{' in all' * (mistakes > 1)}."
        story = f"The chance of winning began at about {figure(start)}. {own}"
        if not luck:
            return story
        swing = f"{'took off' if luck < 0 else 'added'} {counted(abs(luck), 'percentage point')}"
        return f"{story} Luck, which includes other players’ choices, {swing}."

    def _lines(self) -> list[str]:
        return [
            f"Move {each.number}, {each.made.move}: {each.verdict}. {each.made.reason}"
            + (f" Better was {each.hint[0].move}." if each.mistake else "")
            for each in self.key_decisions
        ]

    def __repr__(self) -> str:
        return "\n".join([self.summary, *self._lines()])

    def _repr_html_(self) -> str:
        lines = [el("li", line) for line in self._lines()]
        return el("div", el("p", self.summary), el("ul", lines))._repr_html_()


def review(state: State[Any], seat: int = 0) -> Review:
    """Judge one seat's moves in a finished game, each on what that seat could know at the time."""
    if not isinstance(state, State):
        raise TypeError("A review needs the whole game. Give it the last state: review(state).")
    if not state.over:
        raise Refusal("This game is not over. Finish it first, or ask advise(view) for a hint.")
    if not isinstance(seat, Integral):
        raise Refusal("A review is of one seat's moves, as in review(state, seat=0).")
    state.view(seat)  # which refuses a seat that is not there
    return reviewed(state, seat, list(judged(state, seat)))


def judged(end: State[Any], seat: int) -> Iterator[Decision]:
    """The seat's decisions one at a time, so that a table can show its progress."""
    states = trail(end)[:-1]
    turns = end.history[len(end.history) - len(states) :]
    for number, (state, (mover, move)) in enumerate(zip(states, turns, strict=True), 1):
        if mover == seat:
            coach = coach_for(state.view(seat), Random(0))
            hint = coach.hint(also=[move])
            made = next(advice for advice in hint if advice.move == move)
            after, error = coach.chance_after(made)
            before = after if made.close else max(after, coach.chance_after(hint[0])[0])
            yield Decision(number, made, hint, before, after, error)


def reviewed(end: State[Any], seat: int, decisions: list[Decision]) -> Review:
    result = coach_for(end.view(seat), Random(0)).chance(end.position, Random(0))
    next_chances = [*(each.before for each in decisions[1:]), result]
    with_luck = [
        replace(each, luck=chance - each.after)
        for each, chance in zip(decisions, next_chances, strict=False)
    ]
    return Review(seat, tuple(with_luck), result)
