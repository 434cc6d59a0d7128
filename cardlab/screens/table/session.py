"""A game being played at a table: who moves next, who may look, and what has been said."""

from typing import Any, NamedTuple

from cardlab.bots import bot
from cardlab.bots.asking import ask
from cardlab.engine import Move, State
from cardlab.engine.position import Sight, piles_of
from cardlab.engine.state import trail
from cardlab.screens.table.layout import Scene, Story, layout_for
from cardlab.screens.table.seats import PERSON, Sitter, names


class Step(NamedTuple):
    before: State[Any]
    story: Story
    chosen: bool  # by a person, so that undo can return to it


class Sitting:
    def __init__(self, state: State[Any], seats: tuple[Sitter, ...]) -> None:
        self.seats = seats
        self.names = names(seats)
        self.people = [seat for seat, sitter in enumerate(seats) if sitter == PERSON]
        self.layout = layout_for(state.game)
        self.steps: list[Step] = []
        self.plays_forced_moves = True
        self._holder: int | None = None  # of a shared device
        self._has_secrets = any(
            place.owner is not None and place.sight is not Sight.FACE_UP
            for place, _ in piles_of(state.position)
        )
        self.state, *later = trail(state)
        for after in later:
            self._step_to(after)
        self.paused = False  # while the end of a round is being read

    @property
    def viewer(self) -> int | None:
        """The seat whose cards the screen shows. None shows only what everyone can see."""
        if len(self.people) == 1:
            return self.people[0]
        if self.person_to_choose and not self._has_secrets:
            return self.state.player
        return None if self.covered else self._holder

    @property
    def covered(self) -> bool:
        """Whether the device must be passed on before the next hand is shown."""
        shared = self._has_secrets and len(self.people) > 1
        return shared and self.person_to_choose and self.state.player != self._holder

    @property
    def person_to_choose(self) -> bool:
        return self.state.player in self.people and self.forced is None

    @property
    def forced(self) -> Move | None:
        """A person's only move, if it is one that plays itself."""
        state = self.state
        ours = self.plays_forced_moves and state.player in self.people
        if not ours or len(state.moves()) != 1:
            return None
        layout = self.layout(Scene(state.view(state.player), self.names))
        return state.moves()[0] if layout.plays_itself(state.moves()[0]) else None

    @property
    def can_undo(self) -> bool:
        return any(step.chosen for step in self.steps)

    def lift_cover(self) -> None:
        self._holder = self.state.player

    def play(self, move: Move | str) -> None:
        self._step_to(self.state.play(move))
        if self.covered:
            self._holder = None

    def play_unaided(self) -> None:
        """Make a bot's move, or a forced one."""
        state = self.state
        sitter = self.seats[state.position.seat]
        if isinstance(sitter, str) and sitter != PERSON:
            # Seeded by the position, so that a deal number repeats and undo rerolls nothing.
            sitter = bot(sitter, seed=f"{state.seed}/{len(self.steps)}")
        self.play(state.moves()[0] if isinstance(sitter, str) else ask(sitter, state))

    def undo(self) -> None:
        """Go back to the last choice that a person made."""
        if self.can_undo:
            while not (step := self.steps.pop()).chosen:
                pass
            self.state, self.paused = step.before, False

    def story(self, after: State[Any]) -> Story:
        """The move that leads to `after`, from a watcher's view so that every seat may read it."""
        view = after.view(None)
        seen = self.state.view(None).position
        return self.layout(Scene(view, self.names)).tell(seen, *view.history[-1])

    def _step_to(self, after: State[Any]) -> None:
        story = self.story(after)
        self.steps.append(Step(self.state, story, self.person_to_choose))
        self.state = after
        self.paused = story.panel is not None and not after.over
