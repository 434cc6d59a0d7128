"""The controls that set up a game: New game, the deal number, the options, the seats, the pace."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from cardlab.bots import BOTS
from cardlab.engine import Game
from cardlab.engine.registry import game as find_game
from cardlab.screens.table.seats import PERSON, Sitter, facing, kind
from cardlab.screens.table.session import Session
from cardlab.text.refusal import Refusal
from cardlab.text.wording import quoted
from cardlab.ui.controls import select, text_box
from cardlab.ui.nodes import Node, button, el

_PACES = {1.7: "Slow", 1: "Normal", 0.4: "Quick", 0: "No pauses"}


class Setup:
    def __init__(self, session: Session) -> None:
        self._session = session
        own_bots = [sitter for sitter in session.seats if callable(sitter)]
        self._sitters: list[Sitter] = [PERSON, *BOTS, *own_bots]
        self._game = session.state.game
        self._options: dict[str, Any] = {}  # chosen in mid-game, and waiting for a new one
        self._typed = ""
        self._dealt: int | None = None  # the typed number, once it is on the table

    def follow(self) -> None:
        """The session has changed."""
        state = self._session.state
        if state.game is not self._game:
            self._game, self._options = state.game, {}
        # A typed number stays until play begins, because leaving the box deals it and a
        # click on "New game" follows: that must give the same deal, not a random one.
        if self._dealt is not None and (self._session.can_undo or state.seed != self._dealt):
            self._typed, self._dealt = "", None

    @property
    def next_game(self) -> Game[Any]:
        """The game that the menus show, which every new deal is of."""
        return self._game.with_options(**self._options) if self._options else self._game

    def keep(self) -> dict[str, Any]:
        return {name: self._game.offers[name].save(value) for name, value in self._options.items()}

    def restore(self, kept: dict[str, Any]) -> None:
        self.follow()
        chosen = find_game(self._game, **kept).options
        self._options = {name: chosen[name] for name in kept}

    def play_again(self, against: str = "") -> None:
        session = self._session
        state = self.next_game.deal() if self._options else session.next_deal(session.state)
        session.start(state, facing(session.seats, against) if against else None)

    def _new_game(self, seed: int | None = None) -> None:
        typed = _deal_number(self._typed)
        state = self.next_game.deal(seed if typed is None else typed)
        self._session.make_way()
        self._session.start(state)
        self._options, self._dealt = {}, typed

    def _type(self, text: str) -> None:
        self._typed, self._dealt = text, None
        if _deal_number(text) is not None:
            self._new_game()

    def _change_option(self, name: str, value: object) -> None:
        state = self._session.state
        self._options[name] = value
        if not self._session.in_progress:  # there is nothing to lose
            self._new_game(None if state.over else state.seed)
        elif value == state.game.options[name]:
            del self._options[name]

    def _change_seat(self, seat: int, sitter: Sitter) -> None:
        session = self._session
        seats = (*session.seats[:seat], sitter, *session.seats[seat + 1 :])
        begun = session.can_undo if session.people else bool(session.steps)
        if sitter == PERSON and seat not in session.people and not begun:
            # The newcomer may have seen the hand that was on show.
            session.start(self.next_game.deal(), seats)
        else:
            session.reseat(seats)

    def _change_pace(self, pace: float) -> None:
        self._session.pace = pace

    def new_game_button(self) -> Node:
        label = "Apply: new game" if self._options else "New game"
        main = bool(self._options)
        return button(label, self._new_game, main=main, key="New game", data_any_turn=True)

    def panel(self) -> Node:
        session, chosen = self._session, {**self._game.options, **self._options}
        options = [
            _menu(o.label, o.choices, chosen[name], o.show, partial(self._change_option, name))
            for name, o in self._game.offers.items()
        ]
        seats = [
            _menu(f"Seat {seat + 1}", self._sitters, sitter, kind, partial(self._change_seat, seat))
            for seat, sitter in enumerate(session.seats)
        ]
        pace = _menu("Computer’s pace", _PACES, session.pace, _pace_name, self._change_pace)
        deal = text_box(
            el("span", "Deal number"),
            "deal",
            value=self._typed,
            placeholder="any",
            enterkeyhint="go",
            key="Deal number",
            on_change=self._type,
            data_any_turn=True,
        )
        fields = el(".cl-setup", options, seats, pace, deal)
        return el("details", el("summary", "Set-up"), fields, key="setup")


def _menu(
    label: str,
    choices: Iterable[Any],
    chosen: Any,
    show: Callable[[Any], str],
    choose: Callable[[Any], None],
) -> Node:
    values: list[Any] = []
    for value in (*choices, chosen):
        if value not in values:
            values.append(value)
    # By place, because two bots or orders of a user's own may have one name.
    menu = select(
        dict(enumerate(map(show, values))),
        values.index(chosen),
        lambda place: choose(values[place]),
        key=f"menu {label}",
        aria_label=label,
        data_any_turn=True,
    )
    return el("label", el("span", label), menu, key=f"field {label}")


def _pace_name(pace: float) -> str:
    return _PACES.get(pace, f"× {pace}")


def _deal_number(typed: str) -> int | None:
    """A deal number as people copy or type it: "Deal 12345", "#12,345"."""
    digits = re.sub(r"^deal|[\s,#]", "", typed.strip().casefold())
    if not digits:
        return None
    if not re.fullmatch(r"-?\d{1,40}", digits):
        raise Refusal(
            f"{quoted(typed)} is not a deal number. "
            "Type a whole number such as 7, or leave the box empty for a random deal."
        )
    return int(digits)
