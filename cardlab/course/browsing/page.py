"""The bank's page: a teacher ticks exercises, and then prints them, tries them or copies them."""

import json
from collections.abc import Sequence
from functools import partial
from typing import Any

from cardlab.course.browsing.chooser import Chooser
from cardlab.engine.dealer import fresh_seed
from cardlab.files.records import shaped
from cardlab.questions.exercise_set import BuiltIn
from cardlab.screens.holding import Holding
from cardlab.screens.printing.worksheet import Worksheet
from cardlab.screens.questions.exercises import Exercises
from cardlab.ui.controls import form, submit, text_box
from cardlab.ui.nodes import Child, Node, button, el

_LONGEST_TITLE = 80
_USES = {
    "papers": "Test papers",
    "worksheet": "Worksheet",
    "practice": "Try as practice",
    "test": "Try as a test",
    "python": "Python",
}
_ON_PAPER = {"papers": ("Test", 2), "worksheet": ("Worksheet", 0)}  # a title, and how many papers
_OWN = 'cl.Problem("Find the chance of two heads.", 1/4, marks=2)'


class BankPage(Holding):
    def __init__(self, among: Sequence[BuiltIn]) -> None:
        super().__init__()
        self._among, self._chooser = among, Chooser(among=among)
        self._use, self._title, self._seed = "", "", 0

    def keep(self) -> Any:
        ticked = self._chooser.ticked
        return {"ticked": ticked, "title": self._title} if ticked or self._title else None

    def restore(self, kept: Any) -> None:
        ticked, self._title = shaped(tuple[list[str], str], [kept["ticked"], kept["title"]])
        self._chooser.ticked = Chooser(ticked).ticked
        self._open("")

    def _open(self, use: str) -> None:
        chosen, self._seed = self._chooser.exercises, fresh_seed()
        self._use, self.inner = use, None
        if use in _ON_PAPER:
            usual, papers = _ON_PAPER[use]
            self.inner = Worksheet({self._title or usual: lambda: chosen}, 1, papers)
        elif use in ("practice", "test"):
            self.inner = trial = Exercises(chosen, self._seed, test=use == "test")
            trial.offers_practice = False
        self.turn += 1

    def _name(self, fields: dict[str, str]) -> None:
        self._title = fields.get("title", "").strip()[:_LONGEST_TITLE]
        self._open(self._use)

    def draw(self) -> Node:
        uses = [
            button(words, partial(self._open, use), main=use == "papers", data_shows=".cl-bank-top")
            for use, words in _USES.items()
        ]
        back = button("← Back to the bank", partial(self._open, ""), data_focus=True)
        return el(
            ".cl-bank",
            el(".cl-bank-top"),
            # Hidden, and not removed, so that the skills that were open stay open.
            el("div", self._chooser.draw(uses), hidden=bool(self._use)),
            self._use and [el(".cl-exercise-buttons", back), self._in_use()],
        )

    def _in_use(self) -> Child:
        if self.inner is None:
            return self._python()
        if self._use in _ON_PAPER:
            box = text_box("Title ", "title", value=self._title or None, maxlength=_LONGEST_TITLE)
            top = form(".cl-exercise-entry", "title", self._name, box, submit("Set", main=False))
        else:
            top = el("p.cl-fine", "This is what a student sees. Your answers here are not kept.")
        return [top, el("div", self.inner.draw(), key=f"use {self._seed}")]

    def _python(self) -> Node:
        code = f"import cardlab as cl\ncl.exercises({json.dumps(self._chooser.ticked)}, test=True)"
        box = el("textarea", code, readonly=True, rows=6, spellcheck="false", key=code)
        copy = el("button.cl-button", "Copy", type="button", data_copy=True)
        return el(
            ".cl-share",
            el(".cl-share-row", el("label", "Paste this into a notebook", box), copy),
            el("p", role="status", data_copied=True),
            el("p", "To add a question of your own, put it in the list: ", el("code", _OWN)),
            el("p", "For practice with hints, leave out ", el("code", "test=True"), "."),
        )
