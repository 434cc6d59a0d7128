"""The review of a finished game: each position with all hands shown, and the coach's verdicts."""

from functools import cache, partial
from itertools import pairwise
from typing import Any

from cardlab.bots import Decision, Review
from cardlab.bots.advice import figure, margin, worth
from cardlab.bots.decisions import choices, judged, next_chance, reviewed
from cardlab.engine import Move, State, View
from cardlab.engine.position import Sight, piles_of
from cardlab.engine.state import trail
from cardlab.screens.searching import Search, Searcher, waiting_for
from cardlab.screens.table._coach_panels import ranking, why
from cardlab.screens.table.assemble import assembled, told, verdict
from cardlab.screens.table.layout import Layout, Scene
from cardlab.screens.table.session import Session
from cardlab.ui.nodes import Action, Child, Node, button, el
from cardlab.ui.pieces import fan
from cardlab.ui.plots import Plot, across, chart

_TOP, _TALL = 10, 110  # of the chart, in pixels
_PLOT = Plot(_TALL + 2 * _TOP)
_CROSS = "M-6-6 6 6M-6 6 6-6"
_STOCK_SHOWN = 4


class Judging:
    """Judges some `moves` one at a time, so that clicks and other searches get turns in between."""

    def __init__(
        self,
        end: State[Any],
        seat: int,
        moves: list[tuple[View[Any], Move, int]],
        searcher: Searcher,
        effort: float | None = None,
    ) -> None:
        self._end, self._seat, self._searcher, self._effort = end, seat, searcher, effort
        self.moves = moves
        self.decisions: list[Decision] = []  # so far
        self.review: Review | None = None
        self._search: Search | None = None
        self.failure = ""

    def rest(self) -> None:
        """Drop the search in hand, or its failure. It starts again with `carry_on`."""
        if self._search:
            self._search.cancel()
        self._search, self.failure = None, ""

    def carry_on(self) -> None:
        if self.review or self.failure:
            return
        try:
            while left := self.moves[len(self.decisions) :]:
                work = partial(judged, *left[0], self._effort)
                self._search = self._search or self._searcher(work)
                if not self._search.done():
                    return
                self.decisions.append(self._search.result())
                self._search = None
            self.review = reviewed(self._end, self._seat, self.decisions)
            self.decisions = list(self.review.decisions)  # which have their luck
        except Exception as error:
            self.failure = f"The coach could not finish this review. {why(error)}"

    def timer(self) -> Node | None:
        return waiting_for(self._search, f"review timer {self._seat} {len(self.decisions)}")


class Replay:
    def __init__(self, session: Session, seat: int, leave: Action, searcher: Searcher) -> None:
        self._session, self._leave, self._seat = session, leave, seat
        self._states = trail(end := session.state)
        self._at = 0  # how many moves have been made
        self._by_seat = cache(lambda seat: Judging(end, seat, [*choices(end, seat)], searcher))

    @property
    def _judging(self) -> Judging:
        return self._by_seat(self._seat)

    def _follow(self, seat: int) -> None:
        self._judging.rest()
        self._seat = seat

    def _go(self, to: int) -> None:
        self._at = to

    def _layout(self, at: int) -> Layout[Any]:
        return self._session.layout(Scene(self._states[at].view(self._seat), self._session.names))

    def draw(self) -> Node:
        self._judging.carry_on()
        layout, steps = self._layout(self._at), self._session.steps
        whose = layout.whose(self._seat, first=True)
        story = steps[self._at - 1].story if self._at else None
        decision = next(
            (each for each in self._judging.decisions if each.number == self._at + 1), None
        )
        news = [
            told(story, self._at) if story else el("p", "The cards were dealt.", key="dealt"),
            layout.view.over and el("p.cl-prompt", verdict(layout), key="verdict"),
            el("p", _judgement(decision, layout), key=f"judged {self._at}") if decision else None,
        ]
        table = assembled(
            layout,
            self._seat,
            news,
            corner="Review",
            panel=story.panel if story and layout.view.over else None,
            buttons=self._stepper(whose),
        )
        this_move = _this_move(decision, self._judging.review, layout) if decision else None
        verdicts = el(".cl-coach-panels", self._whole_game(whose), this_move, key="coach")
        panels = self._hidden_cards(layout), verdicts
        return el(
            ".cl-replay", table, panels, el(".cl-coach-bar", self._ways_out(layout)), key="replay"
        )

    def _stepper(self, whose: str) -> list[Node]:
        last = len(self._states) - 1
        own = [n for n, state in enumerate(self._states) if state.player == self._seat]

        def step(label: str, to: int, **more: Any) -> Node:
            return button(label, partial(self._go, to), aria_disabled=to == self._at, **more)

        where = f"Move {self._at + 1} of {last}" if self._at < last else "End"
        place = el("span.cl-replay-place", where)
        forward = step("Next", min(self._at + 1, last), main=True, data_focus=True)
        return [
            el(".cl-replay-steps", step("Back", max(self._at - 1, 0)), place, forward),
            step(f"{whose} next move", next((n for n in own if n > self._at), last)),
        ]

    def _ways_out(self, layout: Layout[Any]) -> list[Node]:
        seats = [
            button(f"Review {layout.whose(seat)} moves", partial(self._follow, seat))
            for seat in range(layout.game.players)
            if seat != self._seat
        ]
        return [button("Leave the review", self._leave), *seats]

    def _hidden_cards(self, layout: Layout[Any]) -> Child:
        piles = []
        for place, pile in piles_of(self._states[self._at].position):
            known = place.sight is Sight.FACE_UP or place.owner == self._seat
            if known or not pile:
                continue
            kind = {"hands": "hand", "stashes": "stash", "claimed": "claims", "chosen": "choice"}
            name = kind.get(place.field, place.field.replace("_", " "))
            if place.owner is None:
                label, pile = f"Top of the {name}", pile[:_STOCK_SHOWN]  # noqa: PLW2901
            else:
                label = f"{layout.whose(place.owner, first=True)} {name}"
                if place.sight is Sight.HELD:
                    pile = layout.tidied(pile)  # noqa: PLW2901
            cards = [layout.card(card, key=f"seen {card.name}") for card in pile]
            piles.append(el("div", el("p", label), fan(cards, label, "small")))
        return bool(piles) and el(
            ".cl-coach-panel",
            el("p", el("b", "Hidden at the time")),
            el(".cl-replay-piles", piles),
            key="hidden",
        )

    def _whole_game(self, whose: str) -> Node:
        if self._judging.review:
            outcome: Child = [
                el("p", self._judging.review.summary),
                self._key_decisions(self._judging.review),
            ]
        elif not self._judging.failure:
            done, moves = len(self._judging.decisions), len(self._judging.moves)
            outcome = [
                el("p.cl-thinking", f"The coach has looked at {done} of {moves} moves…"),
                self._judging.timer(),
            ]
        else:
            outcome = el("p", self._judging.failure), button("Try again", self._judging.rest)
        others = self._states[0].game.players > 1
        fine = " A draw counts as half, and luck includes other players’ choices." * others
        return el(
            ".cl-coach-panel.cl-replay-game",
            el("p", el("b", f"{whose} chance of winning"), ", on what could be known then"),
            self._chart(fine),
            outcome,
            key="whole game",
        )

    def _key_decisions(self, review: Review) -> Child:
        if not review.key_decisions:
            return el("p", "No one decision stood out in this game.")
        rows = [
            el(
                "li",
                el("span", _judgement(each, self._layout(each.number - 1))),
                button(
                    "Show",
                    partial(self._go, each.number - 1),
                    key=f"show {each.number}",
                    aria_label=f"Show move {each.number}",
                    data_shows=".cl-felt",
                ),
            )
            for each in review.key_decisions
        ]
        return [el("p", el("b", "The decisions that mattered most")), el("ul.cl-replay-key", rows)]

    def _chart(self, fine: str) -> Node:
        last = len(self._states) - 1

        def x(moves: float) -> str:
            return across(moves / max(last, 1))

        def y(chance: float) -> str:
            return _PLOT.down(_TOP + _TALL * (1 - min(max(chance, 0), 1)))

        def line(kind: str, a: tuple[float, float], b: tuple[float, float]) -> Node:
            return el(f"line.{kind}", x1=x(a[0]), y1=y(a[1]), x2=x(b[0]), y2=y(b[1]))

        shapes = [line("cl-replay-now", (self._at, 0), (self._at, 1))]
        for level in (0, 0.5, 1):
            shapes.append(line("cl-replay-grid", (0, level), (last, level)))
            shapes.append(el("text", f"{level:.0%}", dx=-9, y=y(level), dy=".3em"))
        path = [(each.number - 1, each.before, each.after) for each in self._judging.decisions]
        if self._judging.review:
            path.append((last, self._judging.review.result, self._judging.review.result))
        shapes += [line("cl-replay-luck", (a[0], a[2]), b[:2]) for a, b in pairwise(path)]
        for each in self._judging.decisions:
            at = each.number - 1
            low, high = (at, each.after - each.error), (at, each.after + each.error)
            shapes.append(line("cl-replay-margin", low, high))
            if each.mistake:
                shapes.append(line("cl-replay-slip", (at, each.before), (at, each.after)))
                cross = el("path", d=_CROSS)
                shapes.append(el("svg.cl-replay-cross", cross, x=x(at), y=y(each.after)))
            else:
                shapes.append(el("circle", cx=x(at), cy=y(each.after), r=3))
        said = "; ".join(
            f"move {each.number}: {figure(each.after)}" for each in self._judging.decisions
        )
        drawing = chart(f"Chance of winning. {said}", _PLOT.draw(shapes))
        key = "A dot is a move, with its margin, and × is a mistake. The slopes between are luck."
        return el(".cl-replay-chart", drawing, el("p.cl-fine", key + fine))


def _this_move(decision: Decision, review: Review | None, layout: Layout[Any]) -> Node:
    return el(
        ".cl-coach-panel.cl-hint",
        el("p", el("b", f"Move {decision.number}."), " ", _swing(decision, review)),
        len(decision.hint) > 1 and ranking(decision.hint, layout),
        key="this move",
    )


def _judgement(decision: Decision, layout: Layout[Any]) -> Child:
    hint, made = decision.hint, decision.made
    words = f" {layout.name(layout.view.seat or 0)} chose: {layout.say(made.move)}."
    if decision.mistake:
        best, own = (worth(each, hint.measure) for each in (hint[0], made))
        unit = " points" * (hint.measure == "points")
        by = "by a little" if best == own else f"with {best}{unit} against {own}"
        words += f" Better was: {layout.say(hint[0].move)}, {by}."
    return f"Move {decision.number}. ", el("b", f"{decision.verdict}."), words


def _swing(decision: Decision, review: Review | None) -> str:
    if decision.made.drawn:
        return "After it, a draw was certain."
    now = (
        f"After it, the chance of winning was {figure(decision.after)} ({margin(decision.error)})."
    )
    if review is None or (later := next_chance(review, decision)) == figure(decision.after):
        return now
    return f"{now} What came next took it to {later}."
