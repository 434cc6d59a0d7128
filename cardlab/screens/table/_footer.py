"""What lies under a table: the rules, the tips, the moves so far, and saved games."""

from functools import partial
from typing import Any

from cardlab.engine import Game
from cardlab.engine.saved import LARGEST, dumps_with_seats, loads_with_seats
from cardlab.screens.table.features import Features
from cardlab.screens.table.layout import Layout
from cardlab.screens.table.rules_sheet import rules_page, tips_page
from cardlab.screens.table.seats import by_name, from_names
from cardlab.screens.table.session import Session
from cardlab.ui.nodes import Node, button, el, reused
from cardlab.ui.screen import Download


def reminder(layout: Layout[Any], folds: bool) -> Node:
    """Where the rules are at hand too, it folds away on a phone."""
    shown = el(".cl-reminder", layout.reminder())
    if not (folds and shown.children):
        return shown
    return el("details.cl-phone-fold", el("summary", "Reminder"), shown, key="reminder")


def notes(session: Session) -> list[Node]:
    game, lines = session.state.game, [_line(step.story[:3]) for step in reversed(session.steps)]
    log = el("ol", *lines, reversed=True, tabindex=0, aria_label="Moves, latest first")
    return [rules(game), _tips(game), el("details.cl-log", _log_heading(len(lines)), log)]


@reused
def rules(game: Game[Any]) -> Node:
    return el("details", el("summary", "Rules"), rules_page(game))


@reused
def _tips(game: Game[Any]) -> Node:
    return el("details", el("summary", "Tips"), tips_page(game))


@reused
def _log_heading(moves: int) -> Node:
    return el("summary", f"Moves so far ({moves})")


@reused
def _line(words: tuple[str, ...]) -> Node:
    return el("li", " ".join(filter(None, words)))


def files(session: Session, features: Features) -> Node | None:
    if not (features.save or features.open):
        return None
    chooser = el(
        "input",
        type="file",
        accept=".json,.txt,application/json",
        key="open",
        on_file=partial(_open, session),
        data_largest=LARGEST,
        data_any_turn=True,
    )
    buttons = el(
        ".cl-files",
        features.save and button("Save game", partial(_save, session), data_any_turn=True),
        features.open and el("label.cl-button", "Open a saved game", chooser),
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
