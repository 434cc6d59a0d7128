"""Look back over a game, and tell the decisions from the luck."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from numbers import Integral
from random import Random
from typing import Any

from cardlab.bots.advice import Advice, Hint, figure
from cardlab.bots.expert import coach_for
from cardlab.engine import Move, State, View
from cardlab.engine.state import trail
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted
from cardlab.ui.nodes import el

_KEY_DECISIONS = 3
_DRAW = 0.5
_NOTABLE_LUCK = 0.15  # in the chance of winning
_WIDEST_MARGIN = 0.1  # any wider, and error could pass for notable luck
_MOST_EFFORT = 32  # times a hint's, for a coach whose margin will not narrow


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
        return f"{judged}, then {self._kind_of_luck} luck" if self._kind_of_luck else judged

    @property
    def _kind_of_luck(self) -> str:
        if abs(self.luck) < _NOTABLE_LUCK:
            return ""
        return "good" if self.luck > 0 else "bad"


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
        # Changes in a chance are told one at a time: their sum can pass 100%, and means little.
        first = self.decisions[0]
        about = "about " * bool(first.error or 0 < first.before < 1)
        start = f"The chance of winning began at {about}{figure(first.before)}."
        if first.hint[0].drawn:
            start = "With the best first move, a draw was certain."
        end = "The game was a draw." * (self.result == _DRAW)
        return " ".join(filter(None, [start, self._mistakes(), self._luck(), end]))

    def _mistakes(self) -> str:
        mistakes = [each for each in self.decisions if each.mistake]
        if not mistakes:
            return "The coach found no clear mistake."
        several, how_many = len(mistakes) > 1, counted(len(mistakes), "clear mistake")
        found = f"The coach found {how_many} in {counted(len(self.decisions), 'move')}."
        if mistakes[0].hint.measure == "points":
            points = figure(sum(each.cost for each in mistakes), "points")
            found = f"{how_many} cost about {points} points{' in all' * several}."
        worst = max(mistakes, key=lambda each: each.before - each.after)
        before = "a certain draw" if worst.hint[0].drawn else figure(worst.before)
        after = "a certain draw" if worst.made.drawn else figure(worst.after)
        if before == after:
            return found
        which = f"The worst, move {worst.number}," if several else f"Move {worst.number}"
        return f"{found} {which} took the chance from {before} down to {after}."

    def _luck(self) -> str:
        most = max(self.decisions, key=lambda each: abs(each.luck))
        if not most._kind_of_luck:
            return "Luck made no big difference at any one move."
        return (
            f"The biggest piece of luck was {most._kind_of_luck}: what came after move "
            f"{most.number} took the chance from {figure(most.after)} to {next_chance(self, most)}."
        )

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


def next_chance(review: Review, decision: Decision) -> str:
    """Where luck took the chance after a decision, such as "40%" or "a draw"."""
    later = [each for each in review.decisions if each.number > decision.number]
    if later[0].hint[0].drawn if later else review.result == _DRAW:
        return "a draw"
    return figure(later[0].before if later else review.result)


def review(state: State[Any], seat: int = 0) -> Review:
    """Judge one seat's moves in a finished game, each on what that seat could know at the time."""
    if not isinstance(state, State):
        raise TypeError("A review needs the whole game. Give it the last state: review(state).")
    if not state.over:
        raise Refusal("This game is not over. Finish it first, or ask advise(view) for a hint.")
    if not isinstance(seat, Integral):
        raise Refusal("A review is of one seat's moves, as in review(state, seat=0).")
    state.view(seat)  # which refuses a seat that is not there
    return reviewed(state, seat, [judged(*choice) for choice in choices(state, seat)])


def choices(end: State[Any], seat: int) -> Iterator[tuple[View[Any], Move, int]]:
    """What the seat saw at each of its turns, the move that it made, and that move's number."""
    states = trail(end)[:-1]
    turns = end.history[len(end.history) - len(states) :]
    for number, (state, (mover, move)) in enumerate(zip(states, turns, strict=True), 1):
        if mover == seat:
            yield state.view(seat), move, number


def judged(view: View[Any], move: Move, number: int, only: float | None = None) -> Decision:
    """The coach works harder at a move until its margin is narrow, or with `only` this effort."""
    effort = only or 1.0
    while True:
        coach = coach_for(view, Random(0))
        coach.effort *= effort
        hint = coach.hint(also=[move])
        made = next(advice for advice in hint if advice.move == move)
        after, error = coach.chance_after(made)
        if only or error <= _WIDEST_MARGIN or effort == _MOST_EFFORT:
            break
        # Half the margin takes four times the effort. A little extra saves another try.
        effort = min(_MOST_EFFORT, 1.4 * effort * (error / _WIDEST_MARGIN) ** 2)
    before = after if made.close else max(after, coach.chance_after(hint[0])[0])
    return Decision(number, made, hint, before, after, error)


def reviewed(end: State[Any], seat: int, decisions: list[Decision]) -> Review:
    result = coach_for(end.view(seat), Random(0)).chance(end.position, Random(0))
    next_chances = [*(each.before for each in decisions[1:]), result]
    with_luck = [
        replace(each, luck=chance - each.after)
        for each, chance in zip(decisions, next_chances, strict=False)
    ]
    return Review(seat, tuple(with_luck), result)
