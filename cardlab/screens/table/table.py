"""The table as a screen: a game in play, with its coach, log, rules and saved games."""

from collections.abc import Iterable, Iterator
from typing import Any

from cardlab.bots import BotError
from cardlab.engine import Game, IllegalMove, State
from cardlab.engine.saved import LARGEST, dumps, loads
from cardlab.screens.table._coach_panels import Coaching
from cardlab.screens.table._review import Replay
from cardlab.screens.table.assemble import felt, told, verdict
from cardlab.screens.table.layout import Layout, Scene, Story
from cardlab.screens.table.rules_sheet import rules_page, tips_page
from cardlab.screens.table.seats import Sitter, filled, read_seats
from cardlab.screens.table.session import Sitting
from cardlab.ui.nodes import Child, Node, button, el, timer
from cardlab.ui.screen import Download, Screen

# Seconds before the computer moves: long enough to read what has just happened.
_AFTER_LITTLE = 0.3
_AFTER_A_MOVE = 0.9
_AFTER_A_RESULT = 2.6
_AFTER_A_ROUND = 5.0
_THINKING = "is thinking…"


class Table(Screen):
    def __init__(
        self, state: State[Any], seats: Iterable[Sitter] | None = None, pace: float = 1
    ) -> None:
        super().__init__()
        self.pace = pace  # every pause is multiplied by this
        self._coaching = Coaching()
        self._sit(state, read_seats(seats, state.game.players))

    @property
    def state(self) -> State[Any]:
        return self.sitting.state

    def new_game(self, game: Game[Any] | None = None, seed: int | None = None) -> None:
        state = (game or self.state.game).deal(seed)
        self._sit(state, filled(self.sitting.seats, state.game.players))

    def reseat(self, seats: Iterable[Sitter]) -> None:
        """Change who plays, and carry on with the same game."""
        self._sit(self.state, read_seats(seats, self.state.game.players))

    def undo(self) -> None:
        self.sitting.undo()
        self._next_turn()

    def save(self) -> Download:
        return Download(f"{self.state.game.name}-{self.state.seed}.json", dumps(self.state))

    def open(self, saved: str | bytes) -> None:
        """Carry on a saved game. If it cannot be opened, the game on the table stays."""
        state = loads(saved)
        self._sit(state, filled(self.sitting.seats, state.game.players))

    # What a click or a timer does.

    def _sit(self, state: State[Any], seats: tuple[Sitter, ...]) -> None:
        self.sitting = Sitting(state, seats)
        self._next_turn()

    def _next_turn(self) -> None:
        self.turn += 1
        self._refusal = ""
        self._stuck = False
        self._draft: dict[str, Any] = {}
        self._replay: Replay | None = None
        self._coaching.forget_hint()

    def _play(self, move: str) -> None:
        sitting = self.sitting
        if self.state.over:
            self._refuse("The game is over.")
        elif sitting.paused:
            self._refuse("Press Continue first.")
        elif self.state.player != sitting.viewer:
            self._refuse("Wait for your turn.")
        else:
            try:
                sitting.play(move)
            except IllegalMove as rule:
                self._refuse(str(rule))
            else:
                self._next_turn()

    def _refuse(self, rule: str) -> None:
        self._refusal = rule

    def _play_unaided(self) -> None:
        self._next_turn()
        self._stuck = True  # if this fails, wait to be asked rather than fail again and again
        try:
            self.sitting.play_unaided()
        except BotError as error:
            self.problem = error.for_the_table
        else:
            self._stuck = False

    def _carry_on(self) -> None:
        self.sitting.paused = False
        self._next_turn()

    def _lift_cover(self) -> None:
        self.sitting.lift_cover()
        self._next_turn()

    def _open_review(self) -> None:
        self._next_turn()
        self._replay = Replay(self.sitting, leave=self._next_turn)

    def handle(self, message: object) -> Download | None:
        self.forget_refusal(self.is_current(message))
        return super().handle(message)

    def forget_refusal(self, tried_again: bool) -> None:
        """A rule stays up until the player tries something else."""
        if tried_again:
            self._refusal = ""

    # What it shows.

    def draw(self) -> Node:
        cloth = self._replay.draw() if self._replay else self._cloth()
        return el(".cl-table", cloth, self._footer(), self._timer())

    @property
    def _active(self) -> bool:
        sitting = self.sitting
        theirs = self.state.player == sitting.viewer
        return sitting.person_to_choose and theirs and not sitting.paused

    def _cloth(self) -> Child:
        sitting, state = self.sitting, self.state
        view = state.view(sitting.viewer)
        layout = sitting.layout(
            Scene(view, sitting.names, self._active, self._draft, self._play, self._refuse)
        )
        near = state.player if sitting.covered else view.seat
        showing_round = sitting.steps and (sitting.paused or state.over)
        table = felt(
            layout,
            near if near is not None else next(iter(sitting.people), 0),
            self._news(layout),
            corner=self._corner(),
            panel=sitting.steps[-1].story.panel if showing_round else None,
            instead_of_hand=self._cover(),
            buttons=self._buttons(),
        )
        return [table, self._coach(layout), el(".cl-reminder", layout.reminder())]

    def _coach(self, layout: Layout[Any]) -> Child:
        coaching, sitting = self._coaching, self.sitting
        if self.state.over or not sitting.people:
            return None
        hint = coaching.hint_panel(layout)
        odds = coaching.odds_panel(layout.view, in_play=not sitting.paused)
        return el(
            ".cl-coach-area",
            el(".cl-coach-bar", self._hint_button(layout), coaching.odds_button()),
            el(".cl-coach-panels", el("div", hint, aria_live="polite"), odds),
            key="coach",
        )

    def _hint_button(self, layout: Layout[Any]) -> Node | None:
        return self._coaching.hint_button(layout)

    def _review_button(self) -> Node | None:
        return button("Review the game", self._open_review)

    def _corner(self) -> str:
        return f"Deal {self.state.seed}"

    def _news(self, layout: Layout[Any]) -> Iterable[Child]:
        if self._refusal:
            now = el("p.cl-refusal", self._refusal, key=f"refusal {self._refusal}")
        elif self.state.over:
            now = el("p.cl-verdict", verdict(layout), key="verdict")
        else:
            prompt = self._prompt(layout)
            style = "p.cl-prompt.cl-thinking" if prompt.endswith(_THINKING) else "p.cl-prompt"
            now = el(style, prompt, key="prompt")
        return [*self._latest(), now]

    def _latest(self) -> Iterator[Node]:
        """The latest result since a person last chose, and the latest move."""
        steps = self.sitting.steps
        # Once everyone has moved again, a result is about cards that are long gone.
        for number in reversed(range(len(steps))[-self.state.game.players :]):
            if steps[number].story.result:
                yield told(steps[number].story, number)
            if steps[number].story.result or steps[number].chosen:
                break
        if steps and not steps[-1].story.result:
            yield told(steps[-1].story, len(steps) - 1)

    def _prompt(self, layout: Layout[Any]) -> str:
        sitting = self.sitting
        name = layout.name(self.state.position.seat)
        if sitting.paused or self._stuck:
            return ""
        if sitting.covered:
            return f"Pass the device to {name}."
        if layout.scene.active:
            return f"{name}: {layout.prompt()}" if len(sitting.people) > 1 else layout.prompt()
        return "Only one move is possible…" if sitting.forced else f"{name} {_THINKING}"

    def _cover(self) -> Node | None:
        if self.sitting.paused:
            return el(".cl-cover", button("Continue", self._carry_on, main=True, data_focus=True))
        if self.sitting.covered:
            label = f"I am {self.sitting.names[self.state.position.seat]}: show my cards"
            return el(".cl-cover", button(label, self._lift_cover, main=True, data_focus=True))
        return None

    def _buttons(self) -> Child:
        if self.state.over:
            again = button("Play again", self.new_game, main=True, data_focus=True)
            return again, self._review_button()
        if self._stuck:
            return button("Ask the bot again", self._play_unaided)
        return None

    def _timer(self) -> Node | None:
        sitting = self.sitting
        if sitting.paused:
            return None if sitting.people else timer(_AFTER_A_ROUND * self.pace, self._carry_on)
        if self.state.over or sitting.person_to_choose or self._stuck:
            return None
        return self._wait()

    def _wait(self) -> Node:
        story = self.sitting.steps[-1].story if self.sitting.steps else Story("")
        unread = story.result and story.panel is None  # a panel has been read and dismissed
        seconds = _AFTER_A_RESULT if unread else _AFTER_LITTLE if story.minor else _AFTER_A_MOVE
        return timer(seconds * self.pace, self._play_unaided)

    def _footer(self) -> Node:
        stories = [step.story for step in self.sitting.steps]
        lines = [el("li", " ".join(filter(None, [s.move, s.result, s.why]))) for s in stories]
        log = el("ol", lines[::-1], reversed=True, tabindex=0, aria_label="Moves, latest first")
        return el(
            ".cl-footer",
            el("details", el("summary", "Rules"), rules_page(self.state.game)),
            el("details", el("summary", "Tips"), tips_page(self.state.game)),
            el("details.cl-log", el("summary", f"Moves so far ({len(lines)})"), log),
            el(".cl-files", self._files()),
        )

    def _files(self) -> list[Node]:
        chooser = el(
            "input",
            type="file",
            accept=".json,.txt,application/json",
            key="open",
            on_file=self.open,
            data_largest=LARGEST,
            data_any_turn=True,
        )
        return [
            button("Save game", self.save, data_any_turn=True),
            el("label.cl-button", "Open a saved game", chooser),
        ]
