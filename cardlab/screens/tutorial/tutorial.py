"""A walk-through: its steps, a check on fresh deals, and then a real game."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import Any

from cardlab.cards.card import Hidden
from cardlab.engine.dealer import fresh_seed
from cardlab.engine.position import Place, Sight, piles_of
from cardlab.engine.registry import game
from cardlab.engine.state import trail
from cardlab.screens.kept import all_or_nothing, check_unchanged, checked, seed_from
from cardlab.screens.table.layout import layout_for
from cardlab.screens.table.table import Table
from cardlab.screens.table.viewers import FREE_PLAY
from cardlab.screens.tutorial._open_step import OpenStep, played
from cardlab.screens.tutorial.walkthrough import AnyState, Do, Opening, Walkthrough
from cardlab.text.ids import digest, numbered
from cardlab.ui.nodes import Child, Node, button, el, picture
from cardlab.ui.pieces import spot, stack
from cardlab.ui.screen import Download, Screen

_REAL_GAME = replace(FREE_PLAY, undo=False, setup=False, ladder=True)


def starting_states(walkthrough: Walkthrough) -> list[AnyState | None]:
    """Where each step begins, so that any of them can be skipped to."""
    starts: list[AnyState | None] = []
    state = None
    for step in walkthrough.steps:
        state = step.deal.of(walkthrough.game) if step.deal else state
        state = state and played(state, step.setup)
        starts.append(state)
        state = state and played(state, [*(step.moves if isinstance(step, Do) else ()), *step.then])
    return starts


class Tutorial(Screen):
    def __init__(self, walkthrough: Walkthrough, seed: int | None = None, pace: float = 1) -> None:
        super().__init__()
        self._walkthrough, self._pace = walkthrough, pace
        self._starts = starting_states(walkthrough)
        self._seed = fresh_seed() if seed is None else seed
        self._steps, self._checks = len(walkthrough.steps), len(walkthrough.checks)
        self._done: dict[int, bool] = {}  # for each place got right: whether at the first try
        self._finished = False  # the real game has been reached
        # Kept work names its places, so it stays with the right step if others come or go.
        steps = numbered(digest([step.title, step.text]) for step in walkthrough.steps)
        self._places = [*steps, *(f"check {n + 1}" for n in range(self._checks)), "game"]
        self._about = [game(walkthrough.game).name, walkthrough.title]
        self._turns_before = 0
        self.attempt: OpenStep | None = None
        self.table: Table | None = None
        self._game: Table | None = None  # the real game, which waits while a step is shown
        self.go(0)
        self._untouched = self._work()

    def _work(self) -> dict[str, Any]:
        shown = self.attempt or self.table
        return {
            "about": self._about,
            "seed": str(self._seed),
            "place": self._places[self.place],
            "done": {self._places[place]: first for place, first in self._done.items()},
            "finished": self._finished,
            "shown": shown and shown.keep(),
        } | ({"game": self._game.keep()} if self._game and not self.table else {})

    def keep(self) -> Any:
        return None if (work := self._work()) == self._untouched else work

    def restore(self, kept: Any) -> None:
        check_unchanged(kept["about"], self._about)
        places, marks = self._places, checked(kept["done"], dict)
        with all_or_nothing(self):
            self._seed, self._finished = seed_from(kept["seed"]), checked(kept["finished"], bool)
            self._done = {
                place: checked(marks[name], bool)
                for place, name in enumerate(places[:-1])
                if name in marks
            }
            self._game = None
            if kept.get("game"):
                self._game = self._real_game()
                with suppress(ValueError):  # its moves may no longer fit
                    self._game.restore(kept["game"])
            if kept["place"] not in places:
                self.go(min(set(range(len(places))) - set(self._done)))
                return
            self.go(places.index(kept["place"]))
            try:
                if self.attempt:
                    self.attempt.replay(kept["shown"])
                elif self.table and kept["shown"]:
                    self.table.restore(kept["shown"])
            except ValueError:  # the moves that were made there do not fit
                self.go(self.place)

    def progress(self) -> tuple[int, int]:
        """Reaching the real game finishes it, whatever was skipped, and nothing else does."""
        tasks = max(1, self._steps + self._checks)
        return tasks if self._finished else min(len(self._done), tasks - 1), tasks

    def go(self, place: int) -> None:
        """Show a step, then a check, and after the last of those the real game."""
        attempt = table = None
        if place < self._steps:
            attempt = OpenStep(self._walkthrough.steps[place], self._starts[place], self._pace)
        elif place < self._steps + self._checks:
            check = self._walkthrough.checks[place - self._steps]
            state, question = check(Random(f"{self._seed}/{place}"))
            attempt = OpenStep(question, state, self._pace)
        else:
            table = self._game = self._game or self._real_game()
            self._finished = True
        self._turns_before = self.turn + 1
        self.place, self.attempt, self.table = place, attempt, table

    def _real_game(self) -> Table:
        rules = game(self._walkthrough.game)
        rules = rules.with_options(rounds=1) if "rounds" in rules.offers else rules
        return Table(rules.deal(self._seed), pace=self._pace, features=_REAL_GAME, against="random")

    def _again(self, place: int) -> None:
        if self._game and not self._game.session.in_progress:
            self._game = None
        self._seed += 1
        self._finished = self._finished and place > 0
        self._done = {each: first for each, first in self._done.items() if each < place}
        self.go(place)

    def handle(self, message: object) -> Download | None:
        reply = super().handle(message)
        if self.attempt and self.attempt.right:
            self._done.setdefault(self.place, self.attempt.slips == 0)
        self._count_turns()
        return reply

    def describe(self) -> dict[str, Any]:
        self._count_turns()
        return super().describe()

    def _count_turns(self) -> None:
        shown = self.attempt or self.table
        self.turn = self._turns_before + (shown.turn if shown else 0)

    def draw(self) -> Node:
        if self.attempt:
            return el(".cl-tutorial", self.attempt.draw(), self._progress_bar())
        assert self.table is not None
        how = self._walkthrough.how_to_play
        game = el("div", how and el("p.cl-how", how), self.table.draw(), key="game")
        return el(".cl-tutorial", game, self._result(), self._progress_bar())

    @cached_property
    def _opening(self) -> Node | None:
        opening, dealt = self._walkthrough.opening, self._starts[0] if self._starts else None
        return opening_picture(opening, trail(dealt)[0]) if opening and dealt else None

    def _progress_bar(self) -> Node:
        place, total = self.place, self._steps + self._checks
        where = "A real game"
        if place < self._steps:
            where = f"Step {place + 1} of {self._steps}"
        elif place < total:
            where = f"Check {place + 1 - self._steps} of {self._checks}"
        marks = [
            el("span", data_done=each in self._done, data_here=each == place)
            for each in range(total)
        ]
        done = f"{len(self._done)} of {total} done"
        back: Child = place > 0 and button("Back", lambda: self.go(place - 1))
        if place == 0 and self._opening:
            back = el("details", el("summary.cl-button", "Basics"), self._opening)
        right = bool(self.attempt and self.attempt.finished)
        label = "Skip" if not right else "Next" if place + 1 < total else "Play a real game"
        return el(
            ".cl-progress",
            el("div", el("b", where), el(".cl-marks", marks, role="img", aria_label=done)),
            back,
            button("Restart", lambda: self._again(0)),
            place < total
            and button(
                label, lambda: self.go(place + 1), main=right, data_focus=right, data_onward=True
            ),
            key="progress",
        )

    def _result(self) -> Node:
        tried = [first for place, first in self._done.items() if place >= self._steps]
        score = f"You got {sum(tried)} of {self._checks} checks right first time. " if tried else ""
        rules = game(self._walkthrough.game)
        against = " against the computer" * (rules.players > 1)
        return el(
            ".cl-finale",
            el("p", f"{score}Now play {rules.title}{against}.", role="status"),
            bool(self._checks) and button("More checks", lambda: self._again(self._steps)),
        )


def opening_picture(opening: Opening, dealt: AnyState) -> Node:
    deck, layout = dealt.game.deck, layout_for(dealt.game)
    some = [*deck.cards(layout.cover), *deck][:3]
    cover = [el(".cl-card", picture(layout.art(card))) for card in some]
    piles = []
    for place, cards in piles_of(dealt.position):
        if cards:
            top = cards[0] if place.sight is Sight.FACE_UP else Hidden.showing(cards[0].back)
            name = _name(place)
            piles.append(spot(stack(layout.art(top), len(cards), name), name))
    return el(
        ".cl-opening",
        _part("The deck", el(".cl-opening-art", cover, aria_hidden=True), opening.deck),
        _part("The deal", el(".cl-opening-art", piles), opening.deal),
        _part("The aim", el(".cl-opening-art.cl-opening-aim", "★", aria_hidden=True), opening.aim),
        style=f"--cloth:{layout.colour}",
    )


def _name(place: Place) -> str:
    if place.owner is not None:
        return "Them" if place.owner else "You"
    return "Shown" if place.sight is Sight.FACE_UP else place.field.capitalize()


def _part(heading: str, art: Child, words: str) -> Node:
    return el("div", art, el("p", el("b", f"{heading}. "), words))
