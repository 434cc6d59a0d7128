"""What is the best move here? A stored position, at the game's own table."""

import json
from collections.abc import Sequence
from datetime import date
from functools import partial
from math import lcm
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

from cardlab.bots.puzzles.stored import LEVELS, Puzzle, Puzzles
from cardlab.engine import State
from cardlab.screens.assets import own_style
from cardlab.screens.kept import all_or_nothing, checked
from cardlab.screens.links import asking
from cardlab.screens.table.layout import Scene
from cardlab.screens.table.seats import PERSON
from cardlab.screens.table.session import Script, Session
from cardlab.screens.table.table import Table
from cardlab.screens.table.viewers import Features
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted
from cardlab.ui.controls import select
from cardlab.ui.nodes import Child, Node, button, el, picture
from cardlab.ui.screen import Download, Screen

_MOST_WAYS_NAMED = 100_000


def _count_of(puzzle: Puzzle, move: str, beside: Sequence[str]) -> str:
    """How often a move wins, out of the same number as the moves `beside` it."""
    chance, ways = puzzle.chance(move), puzzle.ways
    if puzzle.cards_decide and 1 < ways <= _MOST_WAYS_NAMED:
        return f"wins in {int(chance * ways):,} of the {ways:,} ways that the cards could lie"
    if chance in (0, 1):
        return "is sure to win" if chance else "cannot win"
    out_of = lcm(*(puzzle.chance(each).denominator for each in beside))
    if out_of <= 1000:
        return f"wins {counted(int(chance * out_of), 'time')} in {out_of:,}"
    return f"wins about {counted(round(chance * 1000), 'time')} in 1,000"


class PuzzleScreen(Screen):
    def __init__(self, games: Sequence[Puzzles], level: str = "", number: int = 0) -> None:
        """The games take turns by the day. With a `number`, there is only that one puzzle."""
        super().__init__()
        self._games = {each.game.name: each for each in games}
        self._level, self._fixed = level, number
        self._today = self._linked = ""  # until the browser has said
        self._solved: frozenset[str] = frozenset()
        self._daily = ""  # the last day whose own puzzle was solved on it
        self._left_open = ["", ""]  # the day on which another puzzle was chosen, and which
        self.table: Table | None = None
        if number:
            self._open(games[0], games[0].puzzles[number - 1])

    def keep(self) -> Any:
        work = {"solved": sorted(self._solved), "daily": self._daily, "open": self._left_open}
        return {"version": 1, **work} if self._solved or self._left_open[0] else None

    def restore(self, kept: Any) -> None:
        with all_or_nothing(self):
            self._solved = frozenset(checked(each, str) for each in checked(kept["solved"], list))
            self._daily, (day, name) = checked(kept["daily"], str), kept["open"]
            self._left_open = [checked(day, str), checked(name, str)]
            if self._today:
                self._begin()
            elif self.table:
                self._open(self._game, self.puzzle)

    def progress(self) -> tuple[int, int]:
        return (int(self._is_solved(self.puzzle)), 1) if self._fixed else (0, 0)

    # Which puzzle.

    def _arrive(self, message: str) -> None:
        page = json.loads(message)
        if page["today"] != self._today:
            self._day = date.fromisoformat(page["today"]).toordinal()
            self._today, asked = page["today"], dict(parse_qsl(page["query"])).get("game", "")
            self._linked = asked if asked in self._games else ""
            self._begin()
            if asked and not self._linked and len(self._games) > 1:
                raise Refusal("That link’s game has no puzzles, so here is another game’s.")

    def _begin(self) -> None:
        day, name = self._left_open
        game = self._games.get(name.partition("/")[0])
        if game and day == self._today and self._linked in ("", game.game.name):
            for puzzle in (each for each in game.puzzles if _id(game, each) == name):
                return self._open(game, puzzle)
        names = list(self._games)
        game = self._games[self._linked or names[self._day % len(names)]]
        return self._open(game, self._todays(game))

    def _todays(self, game: Puzzles) -> Puzzle:
        return game.of_the_day(self._day, self._level)

    def _is_solved(self, puzzle: Puzzle) -> bool:
        return _id(self._game, puzzle) in self._solved

    def _choose(self, game: Puzzles, puzzle: Puzzle | None = None) -> None:
        self._open(game, puzzle or self._todays(game))
        self._left_open = [self._today, _id(game, self.puzzle)]

    def _next(self, level: str, or_another: bool = False) -> None:
        """The next of a level that is still to be solved."""
        puzzles = self._game.puzzles
        after = puzzles.index(self.puzzle) + 1
        in_turn = sorted(puzzles[after:] + puzzles[:after], key=lambda each: each.level != level)
        fitting = [each for each in in_turn if or_another or each.level == level]
        self._choose(self._game, min(fitting, key=self._is_solved))

    def _open(self, game: Puzzles, puzzle: Puzzle) -> None:
        self._game, self.puzzle, self._state = game, puzzle, puzzle.state(game.game)
        self._wrong = ""  # the last wrong try
        self._set_out()
        if self._is_solved(puzzle):
            self._show("right")
            self._note_the_day()

    def _set_out(self) -> None:
        state, self._script = self._state, Script(judge=self._judge)
        seats = [PERSON if seat == state.player else "random" for seat in range(state.game.players)]
        self.table = Table(
            Session(state, seats, script=self._script), features=Features(notes=True)
        )
        self._outcome = self._panel = ""
        self.turn += 1

    # Trying it.

    def _judge(self, before: State[Any], after: State[Any]) -> str:
        """No move is really made, since what the hidden cards happen to be proves nothing."""
        if (move := str(after.history[-1].move)) == self.puzzle.best:
            self._solved |= {_id(self._game, self.puzzle)}
            self._note_the_day()
            self._show("right")
        else:
            self._wrong = move
            self._show("wrong")
        return "It has been weighed."

    def _note_the_day(self) -> None:
        if self._today and self.puzzle == self._todays(self._game):
            self._daily = self._today

    def _show(self, outcome: str) -> None:
        self._outcome, self._panel, self._script.judge = outcome, "", None
        self.turn += 1

    def _toggle(self, panel: str) -> None:
        self._panel = "" if self._panel == panel else panel

    def handle(self, message: object) -> Download | None:
        table = self.table
        before = table.turn if table else 0
        reply = super().handle(message)
        self.turn += table.turn - before if table else 0
        return reply

    # Drawing.

    def draw(self) -> Node:
        style = own_style(Path(__file__).with_suffix(".css"))
        clock = not self._fixed and asking("today", self._arrive, data_today=self._today or "?")
        if self.table is None:
            return el(".cl-puzzle", style, clock, el("p", "Finding today’s puzzle…", role="status"))
        panels = {"more": self._more, "unseen": self._unseen}
        sheet = panels[self._panel]() if self._panel else self._outcome and self._result()
        cloth = self.table.draw(guide=el("span"))
        told = el(".cl-puzzle-sheet", sheet, aria_live="polite")
        attempt = el(".cl-attempt", self._words(self.table), told, cloth, data_stage="move")
        return el(".cl-tutorial.cl-puzzle", style, clock, attempt, self._buttons())

    def _words(self, table: Table) -> Node:
        game, puzzle = self._game, self.puzzle
        todays = self._today and puzzle == self._todays(game)
        which = "Today’s puzzle" if todays else f"Puzzle {game.puzzles.index(puzzle) + 1}"
        name = f"{which} · {game.game.title} · {puzzle.level}" + " ✓" * self._is_solved(puzzle)
        last = [f"{step.story.move} " for step in table.session.steps[-1:]]
        assumed = "Unseen cards lie at random, and the computer moves at random. A draw is no win."
        if len(table.session.seats) == 1:
            assumed = "Every way that the unseen cards could lie is equally likely."
        refusal = not self._outcome and table.refusal
        return el(
            ".cl-coach",
            el("p.cl-puzzle-name", name),
            el("p", last, el("b", "Which move wins the game most often?")),
            el("p.cl-refusal", refusal) if refusal else el("p.cl-puzzle-small", assumed),
            aria_live="polite",
        )

    def _result(self) -> Child:
        puzzle = self.puzzle
        if self._outcome == "wrong":
            heading, moves = "There is a better move.", [self._wrong]
        else:
            heading = "✓ That is the best move!" if self._outcome == "right" else "The answer"
            moves = [puzzle.best, self._wrong or list(puzzle.answers)[1]]
        ways = f"all {puzzle.ways:,} ways" if puzzle.ways <= _MOST_WAYS_NAMED else "every way"
        cards = f"{ways} that the cards could lie, and " * (puzzle.ways > 1)
        how = f"This counts {cards}every reply by its chance. " * (not puzzle.cards_decide)
        return [
            el("p.cl-puzzle-heading", heading, data_right=self._outcome == "right"),
            [self._weighed(move, moves) for move in moves],
            el("p.cl-puzzle-small", f"{how}Your later moves are your best."),
        ]

    def _weighed(self, text: str, beside: list[str]) -> Node:
        assert self.table is not None
        state, session, puzzle = self._state, self.table.session, self.puzzle
        layout = session.layout(Scene(state.view(state.player), session.names))
        said = layout.say(state.game.read(state.position, text))
        role = {puzzle.best: "Best", self._wrong: "Your try"}.get(text, "Next best")
        share = f"--share:{float(puzzle.chance(text)):.1%}"
        return el(
            ".cl-puzzle-move",
            el("p", el("b", f"{role}: {said}. "), f"It {_count_of(puzzle, text, beside)}."),
            el(".cl-puzzle-share", style=share, data_best=text == puzzle.best),
            el("p", puzzle.answers[text][1]),
        )

    def _unseen(self) -> Child:
        assert self.table is not None
        unseen, art = self._state.view(self._state.player).unseen, self.table.session.layout.art
        cards = [el(".cl-card", picture(art(c)), role="img", aria_label=c.label) for c in unseen]
        return [
            el("p.cl-puzzle-heading", f"You have not seen {counted(len(unseen), 'card')}"),
            el(".cl-puzzle-cards", cards),
            el(
                "p", "Every way that they could lie is equally likely, if it fits the moves so far."
            ),
        ]

    def _more(self) -> Child:
        game, levels = self._game, []
        for level in LEVELS:
            if done := [self._is_solved(each) for each in game.puzzles if each.level == level]:
                label = f"{level.capitalize()}: {sum(done)} of {len(done)} solved"
                levels.append(button(label, partial(self._next, level)))
        titles = {name: each.game.title for name, each in self._games.items()}
        menu = select(titles, game.game.name, lambda name: self._choose(self._games[name]))
        today = button("Today’s puzzle", partial(self._choose, game))
        return len(titles) > 1 and el("label", "Game ", menu), today, levels

    def _buttons(self) -> Node:
        def panel(label: str, name: str) -> Node:
            return button(label, partial(self._toggle, name), aria_pressed=self._panel == name)

        main = partial(button, main=True, data_focus=True)
        if self._outcome == "wrong":
            give_up = button("Show the answer", partial(self._show, "shown"))
            return el(".cl-progress", give_up, main("Try again", self._set_out))
        onward = partial(self._next, self.puzzle.level, or_another=True)
        return el(
            ".cl-progress",
            not self._fixed and panel("More puzzles", "more"),
            button("Play it again", self._set_out)
            if self._outcome
            else panel("Unseen cards", "unseen"),
            bool(self._outcome) and not self._fixed and main("Next puzzle", onward),
        )


def _id(game: Puzzles, puzzle: Puzzle) -> str:
    return f"{game.game.name}/{puzzle.deal}"
