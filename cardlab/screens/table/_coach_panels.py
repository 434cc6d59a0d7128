"""The coach's panels under a table: a hint, and the odds. Both are drawn from a view alone."""

import logging
from functools import partial
from typing import Any

from cardlab.bots import Advice, Hint, Odds, advise, key_odds
from cardlab.bots.advice import Measure, figure, margin, worth
from cardlab.engine import View
from cardlab.engine.faults import RulesError
from cardlab.screens.searching import Search, Searcher
from cardlab.screens.table.layout import Layout
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted
from cardlab.ui.nodes import Child, Node, button, el, timer

_MOVES_SHOWN = 4


class Coaching:
    """What has been asked of the coach, and its answers for the view now on the table."""

    def __init__(self) -> None:
        self.shows_odds = False
        self.searcher: Searcher | None = None  # without one, the coach thinks on the spot
        self._hint_search: Search | None = None
        self._odds_search: Search | None = None
        self._odds_for: View[Any] | None = None
        self._odds: list[Odds] | str = []
        self._odds_read = False
        self.forget_hint()

    def forget_hint(self) -> None:
        self._asked = False
        self._hint: Hint | None = None
        self._drop_hint_search()

    def _drop_hint_search(self) -> None:
        if self._hint_search:
            self._hint_search.cancel()
        self._hint_search = None

    def _drop_odds_search(self) -> None:
        if self._odds_search:
            self._odds_search.cancel()
            self._odds_search = self._odds_for = None

    def hint_button(self, layout: Layout[Any]) -> Node:
        active = layout.scene.active
        ask = (
            self._toggle_hint
            if active
            else partial(layout.scene.refuse, "Hints come on your turn.")
        )
        return button("Hint", ask, aria_pressed=self._asked, aria_disabled=not active)

    def odds_button(self) -> Node:
        return button(
            "Show the odds", self._toggle_odds, aria_pressed=self.shows_odds, data_any_turn=True
        )

    def _toggle_hint(self) -> None:
        self._asked = not self._asked
        self._drop_hint_search()

    def _toggle_odds(self) -> None:
        self.shows_odds = not self.shows_odds
        self._drop_odds_search()

    def _think(self, view: View[Any]) -> None:
        self._asked = False  # so that a failure is not tried again and again
        self._hint = advise(view)
        self._asked = True

    def hint_panel(self, layout: Layout[Any]) -> Child:
        if not (self._asked and layout.scene.active):
            return None
        if self._hint is None and self.searcher:
            search = self._hint_search or self.searcher(partial(advise, layout.view))
            self._hint_search = search
            if not search.done():
                return _thinking("The coach is thinking…")
            if isinstance(error := search.exception(), Exception):
                again = button("Try again", self._drop_hint_search, key="hint again")
                return el(".cl-coach-panel", el("p", f"There is no hint. {why(error)}"), again)
            self._hint = search.result()
        if self._hint is None:  # the search waits until this has been shown
            wait = timer(0, partial(self._think, layout.view), key="hint timer")
            return _thinking("The coach is thinking…", wait)
        return el(".cl-coach-panel.cl-hint", ranking(self._hint, layout))

    def odds_panel(self, view: View[Any], in_play: bool) -> Child:
        if not self.shows_odds:
            return None
        odds = self._odds_now(view) if in_play and view.seat is not None else []
        if odds is None:
            # It keeps about the height of the last odds, so that the page does not jump.
            rows_before = 0 if isinstance(self._odds, str) else len(self._odds)
            return _thinking("Working out the odds…", style=f"min-height:{4 * rows_before}em")
        if isinstance(odds, str):
            again = self.searcher and button("Try again", self._drop_odds_search, key="odds again")
            return el(".cl-coach-panel", el("p", odds), again)
        if not odds:
            return el(".cl-coach-panel", el("p", "There are no odds to show just now."))
        rows = [
            _row(e.event, figure(e.chance), e.error, "chance", e.chance, e.reason) for e in odds
        ]
        return el(".cl-coach-panel.cl-key-odds", el("ul", rows, aria_label="The odds"))

    def _odds_now(self, view: View[Any]) -> list[Odds] | str | None:
        """The odds, or why there are none, or None until their search is done."""
        if view != self._odds_for:
            self._drop_odds_search()
            self._odds_for, self._odds_read = view, False
            self._odds_search = self.searcher(partial(key_odds, view)) if self.searcher else None
        if (search := self._odds_search) and not search.done():
            return None
        if not self._odds_read:
            self._odds_read = True
            try:
                self._odds = search.result() if search else key_odds(view)
            except Exception as error:  # in a user's own game; the table must carry on
                self._odds = f"The odds could not be worked out. {why(error)}"
        return self._odds


def why(error: Exception) -> str:
    """What to tell a player of a search that failed. It names nobody's hand."""
    if not isinstance(error, Refusal):
        logging.getLogger("cardlab").error("The coach failed.", exc_info=error)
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
        node = _row(
            said,
            worth(advice, hint.measure),
            advice.error,
            hint.measure,
            filled,
            reason,
            advice.close,
            advice.rough,
        )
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


def _row(
    name: str,
    value: str,
    error: float,
    measure: Measure,
    filled: float,
    reason: str,
    starred: bool = False,
    rough: bool = False,
) -> Node:
    kind = "rough" if rough else "estimate"
    star = starred and el("span", "★ ", role="img", aria_label="May be best:")
    how_sure = f"{kind}, {margin(error, measure)}" if error else "exact"
    return el(
        "li.cl-rated",
        el("b.cl-rated-name", star, name),
        el("span.cl-rated-figure", el("b", value), " ", el("small", how_sure)),
        el("span.cl-rated-bar", style=f"--filled:{filled:.0%}"),
        el("span.cl-rated-reason", reason),
    )
