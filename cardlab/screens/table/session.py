"""Games being played: who moves next, and what has been said. Any number of tables may show it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from cardlab.bots import Bot, BotError, bot
from cardlab.bots.asking import ask
from cardlab.engine import Move, State
from cardlab.engine.faults import RulesError, check_position, check_state, explain
from cardlab.engine.position import Sight, piles_of, seen_by
from cardlab.engine.state import trail
from cardlab.screens.searching import Search
from cardlab.screens.table.layout import Scene, Story, layout_for
from cardlab.screens.table.seats import PERSON, Sitter, filled, names, read_seats
from cardlab.text.refusal import Refusal

# Seconds before the computer moves: long enough to read what has just happened.
_AFTER_LITTLE = 0.3
_AFTER_A_MOVE = 0.9
_AFTER_A_RESULT = 2.6
_AFTER_A_ROUND = 5.0
_RULES_OF_THUMB = ("casual", "random")

Seated = tuple[State[Any], tuple[Sitter, ...]]


class PlayedMove(NamedTuple):
    before: State[Any]
    story: Story
    chosen: bool  # by a person, so that undo can return to it


@dataclass
class Script:
    """Runs a session in place of its bots, as a walk-through does."""

    moves: list[str] = field(default_factory=list)  # these play themselves, one at a time
    # While this is set a person may move. It gives the reason to turn a move down, or "".
    judge: Callable[[State[Any], State[Any]], str] | None = None
    why_not_now: str = ""  # said of a move that is tried at any other time


def _goes_on_in_secret(state: State[Any]) -> bool:
    """A replayed game has no clicks to go by, so one seat's run of secret moves is one choice."""
    last = state.history[-2:]
    secret = [seat for seat, move in last if state.game.disguise(move) is not move]
    return len(secret) == 2 and secret[0] == secret[1]


class Session:
    def __init__(
        self,
        state: State[Any],
        seats: Iterable[Sitter] | None = None,
        pace: float = 1,
        *,
        called: Mapping[int, str] | None = None,
        next_deal: Callable[[State[Any]], State[Any]] = lambda last: last.game.deal(),
        script: Script | None = None,
        host: Callable[[], None] | None = None,
    ) -> None:
        """`called` has the seats' own names. `next_deal` is given the game that ended.

        A `host` serves people at separate devices. It is told of each move and each Continue,
        and it keeps the time for the bots.
        """
        self.host = host
        self.pace = pace  # every pause is multiplied by this
        self.next_deal = next_deal
        self.script = script
        self._called = called or {}
        self.turn = 0  # raised by each change to what may be done
        self.starts = 0  # raised by each change of deal or of seats
        # While a saved game of another kind is open: the game that it took the place of.
        self.put_aside: Seated | None = None
        self.unfinished: Seated | None = None  # the last game that was left part of the way through
        # Deal numbers: those played with a hint, an undo, a change of seats or a second go.
        self.helped: frozenset[int] = frozenset()
        self._begun: frozenset[int] = frozenset()
        self._checked: State[Any] | None = None  # the last that had no `rules_fault`
        self.start(state, read_seats(seats, state.game.players))

    # Changing the game.

    def start(self, state: State[Any], seats: tuple[Sitter, ...] | None = None) -> None:
        """Carry on from any state, by default with the same sitters."""
        self.seats: tuple[Sitter, ...] = filled(seats or self.seats, state.game.players)
        self.names = names(self.seats, self._called)
        self.people = [seat for seat, sitter in enumerate(self.seats) if sitter == PERSON]
        self.layout = layout_for(state.game)
        self.has_secrets = any(
            place.owner is not None and place.sight is not Sight.FACE_UP
            for place, _ in piles_of(state.position)
        )
        self.steps: list[PlayedMove] = []
        self.state, *later = trail(state)
        for after in later:
            self._step_to(after, same_choice=_goes_on_in_secret(after))
        self.opened_at = len(self.steps)
        if self.steps or state.seed in self._begun:
            self.note_help()
        self.starts += 1
        self._next_turn()

    def note_help(self) -> None:
        self.helped |= {self.state.seed}

    @property
    def in_progress(self) -> bool:
        return self.can_undo and not self.state.over

    def make_way(self) -> None:
        """Another game is about to take the table, so see that this one can be gone back to."""
        if self.in_progress:
            self.unfinished = self.state, self.seats

    def go_back(self) -> None:
        if earlier := self.unfinished:
            self.unfinished, helped = None, self.helped
            self.open(*earlier)
            self.helped = helped

    def reseat(self, seats: Iterable[Sitter]) -> None:
        """Change who plays, and carry on with the same game."""
        paused = self.paused
        self.start(self.state, read_seats(seats, self.state.game.players))
        if paused:
            self.pause()

    def open(
        self, state: State[Any], seats: tuple[Sitter, ...] | None = None, unread: bool = True
    ) -> None:
        """Carry on a game from elsewhere. One of another kind puts this one aside.

        If a round has just ended and is `unread`, play waits at its score sheet.
        """
        own = self.put_aside or (self.state, self.seats)
        if self.put_aside or self.state.game.name == state.game.name:
            self.make_way()
        self.start(state, seats)
        self.put_aside = own if own[0].game.name != state.game.name else None
        if unread:
            self._pause_after_a_round()

    # Whose move it is.

    @property
    def rules_fault(self) -> str:
        """Why a game of the user's own cannot go on from here, or ""."""
        if self._checked is not self.state:
            try:
                check_state(self.state)
            except RulesError as error:
                return error.for_the_table
            self._checked = self.state
        return ""

    @property
    def person_to_choose(self) -> bool:
        """An only move is made for a person. With a host they may make it, or the host does."""
        return self.state.player in self.people and (bool(self.host) or self.only_move is None)

    @property
    def only_move(self) -> Move | None:
        """A person's only move, if it is one that may play itself."""
        state = self.state
        if self.script or state.player not in self.people or len(state.moves()) != 1:
            return None
        layout = self.layout(Scene(state.view(state.player), self.names))
        return state.moves()[0] if layout.plays_itself(state.moves()[0]) else None

    @property
    def moves_itself(self) -> bool:
        """Whether the next move is for `play_unaided` to make."""
        if self.paused or self.stuck or self.state.over or self.rules_fault:
            return False
        return bool(self.script.moves) if self.script else not self.person_to_choose

    @property
    def wait(self) -> float:
        """Seconds until a move makes itself, or until a table of bots leaves a score sheet."""
        if self.paused:
            return _AFTER_A_ROUND * self.pace
        story = self.steps[-1].story if self.steps else Story("")
        unread = story.result and story.panel is None  # a panel has been read and dismissed
        seconds = _AFTER_A_RESULT if unread else _AFTER_LITTLE if story.minor else _AFTER_A_MOVE
        return seconds * self.pace

    def may_move(self, seat: int | None) -> bool:
        held_back = self.paused or (self.script is not None and self.script.judge is None)
        return self.state.player == seat and not held_back and self.person_to_choose

    @property
    def can_undo(self) -> bool:
        return any(step.chosen for step in self.steps)

    # Moving.

    def choose(self, seat: int | None, move: Move | str, same_choice: bool = False) -> None:
        """Make a person's move, or raise a Refusal that says why not.

        If it is part of the `same_choice` as the last move, undo takes them back together.
        """
        if self.script and not self.may_move(seat):
            raise Refusal(self.script.why_not_now or "There is no move to make just now.")
        if self.state.over:
            raise Refusal("The game is over.")
        if self.paused:
            unread = seat is None or seat in self.reading
            raise Refusal("Press Continue first." if unread else "Wait for the others.")
        if seat not in self.people or self.state.player != seat:
            raise Refusal("Wait for your turn.")
        after = self.state.play(move)
        judge = self.script.judge if self.script else None
        if judge and (objection := judge(self.state, after)):
            raise Refusal(objection)
        self._move_to(after, same_choice)

    def play(self, move: Move | str) -> None:
        """Make a move, whoever's turn it is."""
        self._move_to(self.state.play(move))

    def play_unaided(self, search: Search | None = None) -> None:
        """Make a bot's move, a forced one, or the next in the script.

        A bot that has done its thinking elsewhere left its move in `search`.
        """
        self._next_turn()
        self.stuck = True  # if this fails, wait to be asked rather than fail again and again
        try:
            if (mover := self._bot_to_move) is not None:
                self.play(ask(mover, self.state, search.result if search else None))
            else:
                self.play(self.script.moves.pop(0) if self.script else self.state.moves()[0])
        except BotError as error:
            self.bot_fault = error.for_the_table

    @property
    def slow_move(self) -> "partial[Any] | None":
        """The search for the next unaided move, unless that is sure to take no time."""
        state, mover = self.state, self._bot_to_move
        ours = type(state.game).__module__.startswith("cardlab.")
        if mover is None or (ours and self.seats[state.position.seat] in _RULES_OF_THUMB):
            return None
        return partial(mover, state.view(state.player))

    @property
    def _bot_to_move(self) -> Bot | None:
        state = self.state
        if self.script or state.player is None or state.player in self.people:
            return None
        if isinstance(sitter := self.seats[state.player], str):
            # Seeded by the position, so that a deal number repeats and undo rerolls nothing.
            return bot(sitter, seed=f"{state.seed}/{len(self.steps)}")
        return sitter

    def pause(self) -> None:
        """Wait while the end of a round is read."""
        self.paused, self.reading = True, set(self.people)

    def carry_on(self, seats: Iterable[int] = ()) -> None:
        """These people have read the end of the round. Play goes on once they all have."""
        self.reading -= set(seats)
        if not self.reading:
            self._next_turn()
        if self.host:
            self.host()

    def follow(self, other: "Session") -> None:
        """Catch up with the same game, which is being played under other names."""
        if self.state is not other.state or self.paused != other.paused:
            for after in trail(other.state)[len(self.steps) + 1 :]:
                self._step_to(after, same_choice=_goes_on_in_secret(after))
            self._next_turn()
            self.paused = other.paused

    def undo(self) -> None:
        """Go back to the last choice that a person made."""
        if self.can_undo:
            while not (step := self.steps.pop()).chosen:
                pass
            self.state = step.before
            self.note_help()
            self._next_turn()

    def story(self, after: State[Any]) -> Story:
        """The move that leads to `after`, from a watcher's view so that every seat may read it."""
        view = after.view(None)
        seen = seen_by(self.state.position, None)
        return self.layout(Scene(view, self.names)).tell(seen, *view.history[-1])

    def _move_to(self, after: State[Any], same_choice: bool = False) -> None:
        # Rules that fail do so here, while there is still a position that can be drawn.
        check_position(after.game, after.position)
        try:
            after.moves()
        except Exception as error:
            explain(error, after.game, after.position)
        self._step_to(after, same_choice)
        self._next_turn()
        self._pause_after_a_round()
        if self.host:
            self.host()

    def _pause_after_a_round(self) -> None:
        if self.steps and self.steps[-1].story.panel is not None and not self.state.over:
            self.pause()

    def _step_to(self, after: State[Any], same_choice: bool) -> None:
        chosen = self.person_to_choose and not same_choice
        if chosen:
            self._begun |= {after.seed}
        self.steps.append(PlayedMove(self.state, self.story(after), chosen))
        self.state = after

    def _next_turn(self) -> None:
        self.turn += 1
        self.paused = self.stuck = False
        self.reading = set()
        self.bot_fault = ""
