"""The controls under a table. They are made once and reused, however many games are played."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from ipywidgets import Box, Button, Dropdown, Text

from cardlab.bots import BOTS
from cardlab.screens.table.seats import PERSON, Sitter, kind
from cardlab.screens.table.table import Table
from cardlab.ui.refusal import Refusal
from cardlab.ui.wording import quoted
from cardlab.widgets._host import Host

_PACES = {1.7: "Slow", 1: "Normal", 0.4: "Quick", 0: "No pauses"}


class Setup(Box):  # type: ignore[misc]
    def __init__(self, table: Table, host: Host) -> None:
        super().__init__()
        self.add_class("cl-setup")
        self._table, self._host = table, host
        self._following = False  # true while the controls are being set to match the table
        self._shown: object = None
        self._typed: int | None = None
        own_bots = [sitter for sitter in table.sitting.seats if callable(sitter)]
        self._sitters: list[Sitter] = [PERSON, *BOTS, *own_bots]
        self._option_menus: dict[str, Dropdown] = {}
        self._seat_menus: list[Dropdown] = []
        self._pace = self._menu("Computer’s pace", self._change_pace)
        self._deal = Text(description="Deal number", placeholder="any", continuous_update=False)
        self._deal.observe(self._guarded(self._deal_typed), "value")
        self._new = Button(description="New game", button_style="primary")
        self._new.on_click(self._guarded(self._new_game))
        self._undo = Button(description="Undo")
        self._undo.on_click(self._guarded(table.undo))
        host.observe(self._follow_table, "description")
        self._follow_table()

    def _menu(self, label: str, action: Callable[[], None]) -> Dropdown:
        menu = Dropdown(description=label)
        menu.observe(self._guarded(action), "index")
        return menu

    def _guarded(self, action: Callable[[], None]) -> Callable[[object], None]:
        def respond(change: object) -> None:
            if not self._following:
                with self._host.changing():
                    self._table.problem = ""
                    action()

        return respond

    # From the controls to the table.

    def _new_game(self, seed: int | None = None) -> None:
        game = self._table.state.game
        chosen = {name: self._option_menus[name].value for name in game.offers}
        typed = _deal_number(self._deal.value)
        self._table.new_game(game.with_options(**chosen), seed if typed is None else typed)
        self._typed = typed

    def _change_option(self) -> None:
        if self._nothing_to_lose():
            state = self._table.state
            self._new_game(None if state.over else state.seed)
        else:
            self._new.description = "Apply: new game"

    def _deal_typed(self) -> None:
        if _deal_number(self._deal.value) is not None:
            self._new_game()

    def _nothing_to_lose(self) -> bool:
        return self._table.state.over or not self._table.sitting.can_undo

    def _change_seats(self) -> None:
        players = self._table.state.game.players
        self._table.reseat([menu.value for menu in self._seat_menus[:players]])

    def _change_pace(self) -> None:
        self._table.pace = self._pace.value

    # From the table to the controls.

    def _follow_table(self, change: object = None) -> None:
        sitting = self._table.sitting
        self._undo.disabled = not sitting.can_undo
        self._following = True
        try:
            if self._shown is not sitting:
                self._shown = sitting
                self._show_settings()
            # A typed number stays until play begins, because leaving the box deals it and a
            # click on "New game" follows: that must give the same deal, not a random one.
            begun = sitting.can_undo or sitting.state.seed != self._typed
            if self._typed is not None and begun:
                self._deal.value, self._typed = "", None
        finally:
            self._following = False

    def _show_settings(self) -> None:
        table = self._table
        game, seats = table.state.game, table.sitting.seats
        for name, offer in game.offers.items():
            if name not in self._option_menus:
                self._option_menus[name] = self._menu(offer.label, self._change_option)
            self._option_menus[name].description = offer.label
            _fill(self._option_menus[name], offer.choices, game.options[name], offer.show)
        for seat, sitter in enumerate(seats):
            if seat == len(self._seat_menus):
                self._seat_menus.append(self._menu(f"Seat {seat + 1}", self._change_seats))
            _fill(self._seat_menus[seat], self._sitters, sitter, kind)
        _fill(self._pace, _PACES, table.pace, lambda pace: _PACES.get(pace, f"× {pace}"))
        self._new.description = "New game"
        options = [self._option_menus[name] for name in game.offers]
        menus = [*options, *self._seat_menus[: len(seats)], self._pace]
        self.children = [self._undo, self._new, self._deal, *menus]


def _fill(menu: Dropdown, choices: Iterable[Any], chosen: Any, show: Callable[[Any], str]) -> None:
    values: list[Any] = []
    for value in (*choices, chosen):
        if value not in values:
            values.append(value)
    menu.options = tuple((show(value), value) for value in values)
    menu.index = values.index(chosen)


def _deal_number(typed: str) -> int | None:
    """A deal number as people copy or type it: "Deal 12345", "#12,345"."""
    digits = re.sub(r"^deal|[\s,#]", "", typed.strip().casefold())
    if not digits:
        return None
    if not re.fullmatch(r"-?\d{1,18}", digits):
        raise Refusal(
            f"{quoted(typed)} is not a deal number. "
            "Type a whole number such as 7, or leave the box empty for a random deal."
        )
    return int(digits)
