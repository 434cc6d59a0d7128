"""The table: a session as one viewer sees it, with the features that it offers them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from cardlab.engine import State
from cardlab.engine.faults import RulesError, blamed
from cardlab.screens.kept import all_or_nothing, checked
from cardlab.screens.searching import Searcher
from cardlab.screens.table._coach_panels import Coaching
from cardlab.screens.table._ladder import Ladder
from cardlab.screens.table._resume import Resumer
from cardlab.screens.table._setup import Setup
from cardlab.screens.table._thinking import ThinkingBots
from cardlab.screens.table._visit import Visit
from cardlab.screens.table.assemble import assembled, latest, verdict, what_next
from cardlab.screens.table.footer import files, notes, reminder, rules, way_back
from cardlab.screens.table.layout import Layout, Scene
from cardlab.screens.table.seats import Sitter, facing
from cardlab.screens.table.session import Session
from cardlab.screens.table.viewers import FAIR_PLAY, FREE_PLAY, Features, Viewer
from cardlab.text.refusal import Refusal
from cardlab.ui.nodes import Action, Child, Node, button, el
from cardlab.ui.screen import Screen

if TYPE_CHECKING:  # a page shows its first card without these
    from cardlab.screens.table._ending import Ending
    from cardlab.screens.table._review import Replay

_TOOLS = ("coach", "footer")  # the keys of what goes under the cloth, or beside it


@contextmanager
def _naming_the_users_line() -> Iterator[None]:
    """An error in a user's own game, layout or coach is theirs to mend, so say where it is."""
    try:
        yield
    except Exception as error:
        fault = error if isinstance(error, Refusal) else blamed(error)
        if isinstance(fault, RulesError):
            raise Refusal(fault.for_the_table) from error
        raise


class Table(Screen):
    def __init__(
        self,
        session: Session | State[Any],
        seats: Iterable[Sitter] | None = None,
        pace: float = 1,
        *,
        viewer: Viewer | None = None,
        features: Features | None = None,
        any_deal: bool = True,
        against: str | None = None,
    ) -> None:
        """`Table(state, seats, pace)` is short for `Table(Session(state, seats, pace))`.

        With no `viewer`, everyone shares this screen. Without `any_deal`, the cards are part of
        the lesson, so a game that was kept comes back only if the table was set with the same ones.
        `against` names a bot to start in every seat that no person has.
        """
        if isinstance(session, State):
            session = Session(session, seats, pace)
        elif seats is not None or pace != 1:
            raise TypeError("A session has its own seats and pace.")
        self.session = session
        super().__init__()
        self.viewer = viewer or Viewer(shared=True)
        self.features = features or (FAIR_PLAY if viewer else FREE_PLAY)
        self._bots = ThinkingBots(session)
        self.coaching = Coaching()
        self._setup = Setup(session)
        self._resumer = Resumer(session, any_deal)
        self._ladder = Ladder(session) if self.features.ladder else None
        if against:  # after the resumer, which knows a table by its usual seats
            session.reseat(facing(session.seats, against))
        self._visit = Visit(session, self._resumer, self.features.sharing)
        self._ending: Ending | None = None
        self._ended: tuple[State[Any], int] | None = None  # what that is the ending of
        self._untouched = session.turn, session.pace, False
        self._clicked_at: int | None = None  # the session's turn, while a click is handled
        self._start_turn()

    @property
    def state(self) -> State[Any]:
        return self.session.state

    @property
    def turn(self) -> int:
        """It goes up with the session's, so a move at any table outdates messages to them all."""
        return self.session.turn + self._own_turns

    @turn.setter
    def turn(self, turn: int) -> None:
        self._own_turns = turn - self.session.turn

    def search_with(self, searcher: Searcher) -> None:
        """Have the coach and the bots think elsewhere, so that no click waits for them."""
        self.coaching.searcher = searcher
        if not self.session.host:
            self._bots = ThinkingBots(self.session, searcher)

    def keep(self) -> Any:
        session, odds = self.session, self.coaching.shows_odds
        if (session.turn, session.pace, odds) == self._untouched and not self._visit.arrived:
            return None  # the page's link may yet ask for another deal
        try:
            own = {"odds": odds, "link": self._visit.came_by}
            if waiting := self._setup.keep():
                own["next options"] = waiting
            return self._resumer.keep(session) | own
        except Refusal:
            return None

    def restore(self, kept: Any) -> None:
        session, visit = self.session, self._visit
        with all_or_nothing(self, session, visit, self.coaching, self._setup, self.viewer):
            self._resumer.restore(session, kept)
            if not visit.allows(kept["link"], session.state):
                raise Refusal("The link asks for another game than the one that was kept.")
            visit.came_by, visit.problem = kept["link"], ""
            self.coaching.shows_odds = checked(kept["odds"], bool)
            self._setup.restore(checked(kept.get("next options", {}), dict))

    # What a click or a timer does.

    def play(self, move: str) -> None:
        """Make the viewer's move, or show the rule that forbids it."""
        self._catch_up()
        if self.refusal:  # one click may try several moves, and stops at the first refused
            return
        same_choice = self._clicked_at not in (None, self.session.turn)
        try:
            self.session.choose(self.viewer.sees(self.session), move, same_choice)
        except RulesError:
            raise
        except Refusal as rule:
            self._refuse(str(rule))
        self._catch_up()

    def _refuse(self, rule: str) -> None:
        self.refusal = rule

    def _catch_up(self) -> None:
        if self._seen != self.session.turn:
            self._start_turn()

    def _start_turn(self) -> None:
        self._seen = self.session.turn
        self.refusal = ""
        self._draft: dict[str, Any] = {}
        self._replay: Replay | None = None
        self.coaching.forget_hint()
        self._setup.follow()
        self.viewer.follow(self.session)
        if self._ladder:
            self._ladder.follow()
        if self._ending and self._ending.look:
            self._ending.look.judging.rest()

    def _next_turn(self) -> None:
        """For a change that only this viewer sees."""
        self.turn += 1
        self._start_turn()

    def _lift_cover(self) -> None:
        self.viewer.seat = self.state.player
        self._next_turn()

    def _open_review(self) -> None:
        from cardlab.screens.table._review import Replay

        self._next_turn()
        self._replay = Replay(
            self.session, self._home_seat, self._next_turn, self.coaching.searcher
        )

    def _guard(self, node: Node) -> None:
        """Send every action through `_act`. A screen that holds a table then need do nothing."""
        nodes, now, act = [node], self.turn, self._act
        for each in nodes:  # which grows
            if actions := each.actions:
                turn = None if "data-any-turn" in each.attributes else now
                for event, action in actions.items():
                    actions[event] = partial(act, turn, event, action)
            for child in each.children:
                if isinstance(child, Node) and not child.is_fixed:
                    nodes.append(child)

    def _act(self, turn: int | None, event: str, action: Action, *given: object) -> object:
        if turn not in (None, self.turn):
            return None
        self._catch_up()
        self.refusal = ""  # a rule stays up until the player tries something else
        if event != "timer":
            self._visit.problem = ""
        self._clicked_at = self.session.turn
        try:
            with _naming_the_users_line():
                return action(*given)
        finally:
            self._clicked_at = None
            if self.coaching._asked:
                self.session.note_help()

    # What it shows.

    @_naming_the_users_line()
    def draw(self, guide: Node | None = None) -> Node:
        """A `guide` takes the place of the prompt, and it is for the guide to show `refusal`."""
        self._catch_up()
        features, visit = self.features, self._visit
        bot_fault = self.session.bot_fault
        if bot_fault and not features.deal_number:  # its account names the deal
            bot_fault = "The computer could not choose a move."
        problem = self.session.rules_fault or bot_fault or visit.problem
        drawing = el(
            ".cl-table",
            visit.heading(),
            problem and el("p.cl-problem", problem, role="alert", key="table problem"),
            features.open and way_back(self.session),
            self._replay.draw() if self._replay else self._cloth(guide),
            self._footer(),
            not self.session.host and self._bots.timer(),
            (features.sharing or features.ladder) and visit.note(),
            self._ladder.record.note() if self._ladder else None,
            data_reviewing=self._replay is not None,
        )
        # With :has() in place of these, a browser would style the whole table again at each move.
        if any(isinstance(each, Node) and each.key in _TOOLS for each in drawing.children):
            drawing.attributes["data-tools"] = ""
        self._guard(drawing)
        return drawing

    @property
    def _home_seat(self) -> int:
        return next(iter(self.viewer.plays(self.session)), 0)

    @property
    def _only_watching(self) -> bool:
        """Whether it is for people at other tables to say when play goes on."""
        return bool(self.session.people) and not self.viewer.plays(self.session)

    def _cloth(self, guide: Node | None) -> Child:
        session, state, features = self.session, self.state, self.features
        seat = self.viewer.sees(session)
        active = session.may_move(seat)
        layout = session.layout(
            Scene(state.view(seat), session.names, active, self._draft, self.play, self._refuse)
        )
        near = state.player if self.viewer.covered(session) else seat
        showing_round = session.steps and (session.paused or state.over)
        ending = self._the_ending() if state.over and not session.script else None
        table = assembled(
            layout,
            self._home_seat if near is None else near,
            self._news(layout, guide, ending),
            status=self._round_just_ended() if session.paused and session.steps else None,
            corner=f"Deal {state.seed}" if features.deal_number else "",
            panel=session.steps[-1].story.panel if showing_round else None,
            instead_of_hand=self._cover(),
            buttons=self._buttons(layout, ending),
            opponents=None if session.can_undo or state.over else self._opponents(),
            ending=self._draw_ending(layout, ending) if ending and ending.shown else None,
        )
        playing = not state.over and bool(self.viewer.plays(session))
        coach = playing and self.coaching.draw(layout, features, in_play=not session.paused)
        return [table, self._under_the_cloth(), coach, reminder(layout)]

    def _opponents(self) -> Child:
        if self._ladder and (theirs := self._visit.challenge):
            from cardlab.screens.table._challenge import invitation

            return invitation(theirs, self._ladder.record.of_deal(self.state))
        return self._ladder.before_play() if self._ladder else None

    def _the_ending(self) -> "Ending":
        from cardlab.screens.table._ending import Ending, QuickLook

        session, ours = self.session, self.viewer.plays(self.session)
        if not self._ending or self._ended != (self.state, session.starts):
            self._ending = Ending(session, self._ladder, self._visit)
            self._ended = self.state, session.starts
        if self.features.review and len(ours) == 1 and not self._ending.look:
            self._ending.look = QuickLook(session, ours[0], self.coaching.searcher)
        return self._ending

    def _draw_ending(self, layout: Layout[Any], ending: "Ending") -> Node:
        features = self.features
        again = self._setup.play_again if features.play_again and not self._only_watching else None
        review = features.review and button("Review the game", self._open_review)
        return ending.draw(layout, self.viewer.plays(self.session), again, review)

    def _under_the_cloth(self) -> Child:
        return None

    def _round_just_ended(self) -> str:
        """The heading of a score sheet. The state has moved on to the next round by then."""
        session = self.session
        return session.layout(Scene(session.steps[-1].before.view(None), session.names)).status()

    def _news(self, layout: Layout[Any], guide: Node | None, ending: "Ending | None") -> Child:
        session = self.session
        past = list(latest(session))
        if ending and ending.shown:  # it lies over the news, which a screen reader still says
            return past, el("p", verdict(layout), key="ended")
        if guide:
            if len(session.steps) == session.opened_at:  # an older result would only distract
                past = past[-1:]
            return past, self.state.over and what_next(session, self.viewer, layout), guide
        if self.refusal:
            return past, el("p.cl-refusal", self.refusal, key=f"refusal {self.refusal}")
        return past, what_next(session, self.viewer, layout)

    def _cover(self) -> Node | None:
        session, ours = self.session, self.viewer.plays(self.session)
        if session.paused:
            if (script := session.script) and not (script.moves or script.judge):
                return el("span")  # there is nothing to continue to
            if session.people and session.reading.isdisjoint(ours):
                return el(".cl-cover", el("p", "Waiting for the other players…"))
            carry_on = partial(session.carry_on, ours)
            return el(".cl-cover", button("Continue", carry_on, main=True, data_focus=True))
        if self.viewer.covered(session):
            label = f"I am {session.names[self.state.position.seat]}: show my cards"
            return el(".cl-cover", button(label, self._lift_cover, main=True, data_focus=True))
        return None

    def _buttons(self, layout: Layout[Any], ending: "Ending | None") -> Child:
        session = self.session
        if session.script:
            # Greyed-out buttons would seem to answer a question about what may be played.
            return None if session.script.judge else el("span")
        if ending:
            back = button("Back to the result", ending.toggle, main=True, data_focus=True)
            return not ending.shown and back
        if session.stuck and not self._only_watching:
            return button("Ask the bot again", self._bots.play)
        if session.host and layout.scene.active and (move := session.only_move):
            return button(
                f"Your only move: {layout.say(move)}", partial(self.play, move), main=True
            )
        return None

    def _footer(self) -> Node | None:
        session, features = self.session, self.features
        undo = button("Undo", session.undo, aria_disabled=not session.can_undo, data_any_turn=True)
        at_hand = el(
            ".cl-at-hand",
            features.undo and undo,
            features.setup and self._setup.new_game_button(),
            (features.setup or features.open)
            and session.unfinished
            and button("Back to last game", session.go_back),
            key="at hand",
        )
        footer = el(
            ".cl-footer",
            bool(at_hand.children) and at_hand,
            features.setup and self._setup.panel(),
            notes(session) if features.notes else features.rules and rules(session.state.game),
            self._visit.sharing(),
            files(session, features),
            key="footer",
        )
        return footer if footer.children else None
