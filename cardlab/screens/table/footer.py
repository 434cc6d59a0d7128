"""What lies under a table: the rules, the tips, the moves so far, and saved games."""

from functools import partial
from typing import Any

from cardlab.bots.casual import tips
from cardlab.engine import Game, House
from cardlab.engine.saved import LARGEST, dumps_with_seats, loads_with_seats
from cardlab.screens.table.layout import Layout
from cardlab.screens.table.seats import by_name, from_names
from cardlab.screens.table.session import Session
from cardlab.screens.table.viewers import Features
from cardlab.ui.controls import file_button
from cardlab.ui.nodes import Node, button, el, reused
from cardlab.ui.pieces import print_button
from cardlab.ui.screen import Download, Screen

_SAVED_GAMES = ".json,.txt,application/json"


def reminder(layout: Layout[Any]) -> Node:
    return el(".cl-reminder", layout.reminder())


def notes(session: Session) -> list[Node]:
    game, lines = session.state.game, [_line(step.story[:3]) for step in reversed(session.steps)]
    log = el("ol", *lines, reversed=True, tabindex=0, aria_label="Moves, latest first")
    return [rules(game), _tips(game), el("details.cl-log", _log_heading(len(lines)), log)]


@reused
def rules(game: Game[Any]) -> Node:
    return el("details", el("summary", "Rules"), _rules_page(game))


@reused
def _tips(game: Game[Any]) -> Node:
    whose = el("p.cl-fine", "This is how the casual bot plays. You can do better.")
    page = el(".cl-rules", el("ul", [el("li", tip) for tip in tips(game)]), whose)
    return el("details", el("summary", "Tips"), page)


@reused
def _log_heading(moves: int) -> Node:
    return el("summary", f"Moves so far ({moves})")


@reused
def _line(words: tuple[str, ...]) -> Node:
    return el("li", " ".join(filter(None, words)))


def files(session: Session, features: Features) -> Node | None:
    if not (features.save or features.open):
        return None
    opens = partial(_open, session)
    buttons = el(
        ".cl-files",
        features.save and button("Save game", partial(_save, session), data_any_turn=True),
        features.open
        and file_button("Open a saved game", "open", opens, LARGEST, accept=_SAVED_GAMES),
    )
    return el("details", el("summary", "Save or open"), buttons, key="files")


def _save(session: Session) -> Download:
    state = session.state
    text = dumps_with_seats(state, by_name(session.seats))
    return Download(f"{state.game.name}-{state.seed}.json", text)


def _open(session: Session, saved: bytes) -> None:
    state, names = loads_with_seats(saved)
    session.open(state, from_names(names, session.seats, state.game.players) if names else None)


def way_back(session: Session) -> Node | None:
    """The notice above a saved game of another kind than the table's own."""
    if session.put_aside is None:
        return None
    state, seats = session.put_aside
    own, opened = state.game.title, session.state.game.title
    return el(
        ".cl-notice",
        el("p", f"You opened a game of {opened}. Your game of {own} is put aside.", role="status"),
        button(f"Back to {own}", partial(session.open, state, seats), data_any_turn=True),
        key="notice",
    )


class RulesSheet(Screen):
    """A game's rules by themselves, on one page."""

    def __init__(self, game: Game[Any]) -> None:
        super().__init__()
        self._game = game

    def draw(self) -> Node:
        top = el(".cl-on-paper", el("h3", self._game.title), el("p", self._game.summary), el("br"))
        sheet = el(".cl-rules-sheet", top, _rules_page(self._game))
        return el("div", sheet, print_button("Print the rules", ".cl-rules-sheet"))


def _rules_page(game: Game[Any]) -> Node:
    lines = [
        el("li", rule, isinstance(rule, House) and [" ", el("span.cl-house", "House ruling")])
        for rule in game.rules
    ]
    return el(
        ".cl-rules",
        el("ul", lines) if lines else el("p", game.summary or "This game lists no rules."),
        bool(game.house_rulings)
        and el("p.cl-fine", "A house ruling is our own, made where the original leaves a gap."),
        game.credit and el("p.cl-fine", game.credit),
    )
