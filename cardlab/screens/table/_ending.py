"""The end of a game, on the cloth: who won and why, the coach's quick look, and what next."""

from collections.abc import Callable
from functools import partial
from math import ceil
from typing import Any

from cardlab.bots import Decision, Review
from cardlab.bots.advice import figure
from cardlab.bots.decisions import choices, next_chance
from cardlab.engine import best_seats
from cardlab.screens.links import to_copy
from cardlab.screens.searching import Searcher
from cardlab.screens.table._challenge import said, side_by_side, written
from cardlab.screens.table._ladder import Ladder
from cardlab.screens.table._record import LEVELS, Result
from cardlab.screens.table._review import Judging
from cardlab.screens.table._visit import Visit
from cardlab.screens.table.assemble import verdict
from cardlab.screens.table.layout import Layout, Scene, Story
from cardlab.screens.table.session import Session
from cardlab.text.wording import counted
from cardlab.ui.nodes import Child, Node, button, el

# Each move is looked at in one short slice, so that a click soon has its turn.
_EFFORT = 0.25  # of a hint's
_MOST_MOVES = 20
_WIDEST_MARGIN = 0.15
_NOTABLE = 0.15  # a swing in the chance of winning, beyond its margins


class QuickLook:
    """A few lines of review. A long game is sampled evenly."""

    def __init__(self, session: Session, seat: int, searcher: Searcher) -> None:
        self._session, self._seat = session, seat
        real = [each for each in choices(session.state, seat) if len(each[0].moves()) > 1]
        self._chosen = len(real)
        some = real[:: ceil(len(real) / _MOST_MOVES) or 1]
        self.judging = Judging(session.state, seat, some, searcher, _EFFORT)

    def draw(self) -> Node:
        judging = self.judging
        judging.carry_on()
        if not self._chosen:
            lines: Child = el("p", "You had no decisions to make, so it was all luck.")
        elif review := judging.review:
            lines = [self._decisions(review), self._luck(review), self._key_move(review)]
        elif judging.failure:
            lines = el("p", judging.failure)
        else:
            lines = el("p.cl-thinking", "The coach is looking at your moves…"), judging.timer()
        return el(".cl-quick-look", lines, tabindex=0, role="group", aria_label="The coach")

    def _decisions(self, review: Review) -> Node:
        mistakes, seen = sum(each.mistake for each in review.decisions), len(review.decisions)
        found = counted(mistakes, "mistake") if mistakes else "no mistake"
        among = counted(seen, "sample move" if seen < self._chosen else "move")
        return el("p", el("b", "Decisions: "), f"{found} seen in {among}.")

    def _luck(self, review: Review) -> Node:
        first, most = review.decisions[0], max(review.decisions, key=lambda each: abs(each.luck))
        margins = 2 * max(each.error for each in review.decisions)
        # Between sampled moves, a swing may be the player's own doing.
        if len(review.decisions) == self._chosen and abs(most.luck) > _NOTABLE + margins:
            words = (
                f"{'good' if most.luck > 0 else 'bad'}, after move {most.number}. Your chance "
                f"went from {figure(most.after)} to {next_chance(review, most)}."
            )
        elif first.error <= _WIDEST_MARGIN:
            words = f"your chance began at about {figure(first.before)}."
        else:
            words = "it takes the full review to tell."
        return el("p", el("b", "Luck: "), words)

    def _key_move(self, review: Review) -> Node | None:
        if not review.key_decisions:
            return None
        key: Decision = review.key_decisions[0]
        view = self._session.steps[key.number - 1].before.view(self._seat)
        say = self._session.layout(Scene(view, self._session.names)).say
        better = f" Better: {say(key.hint[0].move)}." * key.mistake
        title = f"{'Worst mistake' if key.mistake else 'Best move'} (move {key.number}): "
        return el("p", el("b", title), f"{say(key.made.move)}.{better}")


def _why(layout: Layout[Any], story: Story) -> Child:
    """Why the game was won. A last move that is not the reason is named as the last move."""
    last = f"{story.result} {story.why}".strip()
    if story.result and layout._won_by_last_move():
        return el("p.cl-ending-why", last)
    view, why = layout.view, ""
    if len(view.scores) > 1 and view.winners == best_seats(view.scores) and not layout.verdict():
        best, second, *_ = sorted(view.scores, reverse=True)
        why = f"The highest score wins: {best} to {second}."
        if best == second:
            why = f"The highest scores were equal, at {best}."
    last = last or story.move
    return why and el("p.cl-ending-why", why), last and el("p.cl-ending-last", f"Last move: {last}")


class Ending:
    def __init__(self, session: Session, ladder: Ladder | None, visit: Visit) -> None:
        self._session, self._ladder, self._visit = session, ladder, visit
        self.look: QuickLook | None = None
        self._result = ladder.result if ladder else None
        self._next = ladder.suggested if ladder else ""
        self._sent = ""  # how the browser says that sending the challenge went
        self.shown = True

    def toggle(self) -> None:
        self.shown = not self.shown

    def _choose(self, name: str) -> None:
        self._next = name

    def _hear(self, how: str) -> None:
        self._sent = how

    def draw(
        self, layout: Layout[Any], ours: list[int], again: Callable[..., None] | None, review: Child
    ) -> Node:
        """`again` deals another game, and may be given the name of its bots."""
        winners, steps = layout.view.winners, self._session.steps
        story = steps[-1].story if steps else Story("")
        scores = [
            el("span", el("b", layout.name(seat)), " ", layout.score(seat))
            for seat in range(layout.game.players)
        ]
        won = bool(set(ours) & set(winners)) and len(winners) < max(2, layout.game.players)
        result = el(
            ".cl-ending-result",
            el("p.cl-verdict", verdict(layout)),
            len(scores) > 1 and el("p.cl-ending-scores", scores),
            _why(layout, story),
            self.look.draw() if self.look and review else None,
        )
        aside = button("See the table", self.toggle, key="ending")
        puzzle = self._visit.puzzle_link() if self._ladder else None
        lesser = el(".cl-ending-lesser", review, aside, puzzle)
        onward = el(".cl-ending-next", self._standing(), self._buttons(again), lesser)
        return el(".cl-ending", result, onward, key="the ending", data_won=won)

    def _standing(self) -> Child:
        ladder, result = self._ladder, self._result
        if not (ladder and result):
            return None
        if theirs := self._visit.challenge:
            return side_by_side(result, theirs)
        against, record = result.against, ladder.record
        whom = f"Against {LEVELS[against]}: " if against else "So far: "
        line = record.line(against)
        return [
            el("p.cl-record", line and [el("b", whom), f"{line} {record.luck(against)}"]),
            against and ladder.rungs(self._next, self._choose),
        ]

    def _buttons(self, again: Callable[..., None] | None) -> Child:
        """The first is the obvious one."""
        result, buttons = self._result, []
        if again and result and self._next != result.against and not self._visit.challenge:
            label = f"Next: play {LEVELS[self._next]}"
            buttons.append(button(label, partial(again, self._next), key="next opponent"))
        if again:
            buttons.append(button("Play again", again))
        link = result and self._visit.link(partial(written, result))
        if result and link:
            buttons.insert(0 if self._visit.challenge else 3, self._challenge(result, link))
        for first in buttons[:1]:
            first.attributes |= {"class": "cl-button cl-main", "data-focus": ""}
        by_hand = link and self._sent == "failed" and to_copy("", {"Link": link})
        return el(".cl-ending-buttons", buttons, aria_live="polite"), by_hand

    def _challenge(self, result: Result, link: str) -> Node:
        label = "Send yours back" if self._visit.challenge else "Challenge a friend"
        return el(
            "button.cl-button",
            "Link copied ✓" if self._sent == "copied" else label,
            key="challenge",
            type="button",
            on_visit=self._hear,
            data_send=link,
            data_text=f"I {said(result)} at {self._session.state.game.title}. Try the same deal!",
        )
