"""The coach's panels under a table: a hint, and the odds. Both are drawn from a view alone."""

import logging
from functools import lru_cache, partial
from typing import Any

from cardlab.bots import Advice, Hint, advise, key_odds
from cardlab.bots.advice import Measure, figure, margin, worth
from cardlab.engine import View
from cardlab.engine.faults import RulesError, blamed
from cardlab.screens.searching import Here, Search, Searcher, at_once, waiting_for
from cardlab.screens.table.layout import Layout
from cardlab.screens.table.viewers import Features
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted
from cardlab.ui.nodes import Child, Node, button, el

_MOVES_SHOWN = 4


class Coaching:
    """What has been asked of the coach, and its answers for the view now on the table."""

    def __init__(self) -> None:
        self.shows_odds = False
        self.searcher: Searcher = Here
        self._asked = False
        self._hint: Search | None = None
        self._odds: Search | None = None
        self._odds_for: View[Any] | None = None
        self._rows = 0  # that the odds last had

    def forget_hint(self, asked: bool = False) -> None:
        if self._hint:
            self._hint.cancel()
        self._hint, self._asked = None, asked

    def _forget_odds(self) -> None:
        if self._odds:
            self._odds.cancel()
        self._odds = None

    def _toggle_hint(self) -> None:
        self._asked = not self._asked
        if self._hint and not self._hint.done():
            self.forget_hint(self._asked)

    def _toggle_odds(self) -> None:
        self.shows_odds = not self.shows_odds
        if self._odds and not self._odds.done():
            self._forget_odds()

    def draw(self, layout: Layout[Any], features: Features, in_play: bool) -> Node | None:
        if not (features.hints or features.odds):
            return None
        active = layout.scene.active
        not_now = partial(layout.scene.refuse, "Hints come on your turn.")
        ask = self._toggle_hint if active else not_now
        shows = ".cl-hint-place" if active and not self._asked else None
        hint = button(
            "Hint", ask, aria_pressed=self._asked, aria_disabled=not active, data_shows=shows
        )
        odds = button(
            "Show the odds",
            self._toggle_odds,
            aria_pressed=self.shows_odds,
            data_any_turn=True,
            data_shows=None if self.shows_odds else ".cl-coach-bar",
        )
        panel = features.hints and self._hint_panel(layout)
        close = panel and button("✕", self._toggle_hint, aria_label="Close the hint")
        bar = el(".cl-coach-bar", features.hints and hint, features.odds and odds)
        odds_panel = features.odds and self._odds_panel(layout.view, in_play)
        panels = el(
            ".cl-coach-panels",
            el(".cl-hint-place", panel, close, aria_live="polite"),
            odds_panel and el(".cl-odds-place", odds_panel, tabindex=0),
        )
        return el(".cl-coach-area", bar, panels, key="coach")

    def _hint_panel(self, layout: Layout[Any]) -> Child:
        if not (self._asked and layout.scene.active):
            return None
        search = self._hint = self._hint or self.searcher(partial(advise, layout.view))
        if not search.done():
            return _thinking("The coach is thinking…", waiting_for(search, "hint timer"))
        if error := search.exception():
            again = button("Try again", partial(self.forget_hint, asked=True), key="hint again")
            return el(".cl-coach-panel", el("p", f"There is no hint. {why(error)}"), again)
        return el(".cl-coach-panel.cl-hint", ranking(search.result(), layout))

    def _odds_panel(self, view: View[Any], in_play: bool) -> Child:
        if not self.shows_odds:
            return None
        odds = []
        if in_play and view.seat is not None:
            if not self._odds or view != self._odds_for:
                self._forget_odds()
                self._odds, self._odds_for = at_once(self.searcher(partial(key_odds, view))), view
            if not self._odds.done():
                # It keeps about the height of the last odds, so that the page does not jump.
                return _thinking("Working out the odds…", style=f"min-height:{4 * self._rows}em")
            if error := self._odds.exception():  # in a user's own game; the table must carry on
                said = el("p", f"The odds could not be worked out. {why(error)}")
                again = button("Try again", self._forget_odds, key="odds again")
                return el(".cl-coach-panel", said, again)
            odds = self._odds.result()
            self._rows = len(odds)
        if not odds:
            return el(".cl-coach-panel", el("p", "There are no odds to show just now."))
        rows = [
            _row(e.event, figure(e.chance), _how_sure(e.error), e.chance, e.reason) for e in odds
        ]
        return el(".cl-coach-panel.cl-key-odds", el("ul", rows, aria_label="The odds"))


@lru_cache(8)  # so that it is logged once, however often it is drawn
def why(error: BaseException) -> str:
    """What to tell a player of a search that failed. It names nobody's hand."""
    if not isinstance(error, Refusal):
        logging.getLogger("cardlab").error("The coach failed.", exc_info=error)
        error = blamed(error) if isinstance(error, Exception) else error
    return error.for_the_table if isinstance(error, RulesError) else str(error)


def _thinking(words: str, wait: Child = None, style: str | None = None) -> Node:
    return el(".cl-coach-panel", el("p.cl-thinking", words), wait, style=style)


def ranking(hint: Hint, layout: Layout[Any]) -> Child:
    """The moves, best first. During play, each has a button that makes it."""
    low, high = 0.0, 1.0
    if hint.measure == "points":  # the margin keeps a close call from looking like a gulf
        low, high = hint[-1].value - 2 * hint[0].error, hint[0].value + hint[0].error

    def row(advice: Advice) -> Node:
        said = layout.say(advice.move)
        reason = advice.reason
        if advice.share is not None and 0.005 < advice.share < 0.995:
            reason += (
                f" To be hard to read, the expert does this {figure(advice.share)} of the time."
            )
        filled = (advice.value - low) / (high - low) if high > low else 1
        star = advice.close and el("span", "★ ", role="img", aria_label="May be best:")
        how_sure = _how_sure(advice.error, hint.measure, advice.rough)
        node = _row([star, said], worth(advice, hint.measure), how_sure, filled, reason)
        if layout.scene.active:
            label, follow = layout.hint_label(advice.move), partial(layout.follow_hint, advice.move)
            names = {"key": f"follow {advice.move}", "aria_label": f"{label}: {said}"}
            node.children.append(button(label, follow, main=False, data_shows=".cl-felt", **names))
        return node

    ranked = sorted(hint, key=lambda advice: advice.rough)
    rest = ranked[_MOVES_SHOWN:]
    return [
        el("p", el("b", f"{hint.meaning}."), " ", hint.verdict),
        el("ol", map(row, ranked[:_MOVES_SHOWN])),
        bool(rest)
        and el(
            "details",
            el("summary", counted(len(rest), "more move")),
            el("ol", map(row, rest), start=_MOVES_SHOWN + 1),
        ),
        el("p.cl-fine", hint.assumes),
    ]


def _how_sure(error: float, measure: Measure = "chance", rough: bool = False) -> str:
    return f"{'rough' if rough else 'estimate'}, {margin(error, measure)}" if error else "exact"


def _row(name: Child, value: str, how_sure: str, filled: float, reason: str) -> Node:
    return el(
        "li.cl-rated",
        el("b.cl-rated-name", name),
        el("span.cl-rated-figure", el("b", value), " ", el("small", how_sure)),
        el("span.cl-rated-bar", style=f"--filled:{filled:.0%}"),
        el("span.cl-rated-reason", reason),
    )
