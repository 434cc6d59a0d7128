"""Puts a layout's parts together: other seats, the middle, the news, and the near seat."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil
from typing import Any

from cardlab.screens.table.layout import Layout, Story, styled_as
from cardlab.screens.table.session import Session
from cardlab.screens.table.viewers import Viewer
from cardlab.ui.nodes import Child, Node, el, fixed, reused

_CHIPS_IN_A_ROW = 4
_UNFOLD = fixed(el("details.cl-unfold", el("summary", aria_label="The other players’ cards")))


def assembled(
    layout: Layout[Any],
    near: int,
    news: Child,
    *,
    status: str | None = None,
    corner: str = "",
    panel: Node | None = None,
    instead_of_hand: Child = None,
    buttons: Child = None,
    opponents: Child = None,
    ending: Child = None,
) -> Node:
    """The table from the seat `near`. A `panel` takes the place of the middle.

    The `opponents` to choose from go above the other seats, and an `ending` above the news.
    """
    view, players = layout.view, layout.game.players
    others = [(near + step) % players for step in range(1, players)]
    own = view.seat == near
    between = panel is not None and not view.over
    in_play = own and not view.over and not between
    return el(
        ".cl-felt",
        _style(layout),
        _corners(layout.status() if status is None else status, corner),
        opponents,
        bool(others) and _others(layout, others),
        el(".cl-middle", panel or layout.middle(), key="middle", data_anchor="middle"),
        ending,
        el(".cl-news", news, key="news", aria_live="polite"),
        el(
            ".cl-near",
            el(".cl-hand", instead_of_hand or (layout.hand() if own else layout.held(near))),
            el(".cl-controls", buttons or (in_play and layout.controls())),
            el(".cl-seat", _plate(layout, near), layout.beside(near)),
            key="near",
        ),
        style=f"--cloth:{layout.colour};--others:{len(others)}",
        data_game=styled_as(layout),
        data_mover=f"seat-{view.history[-1].seat}" if view.history else "middle",
        data_over=view.over,
        data_between=between and "rounds" in layout.game.offers,
    )


def _style(layout: Layout[Any]) -> Node | None:
    """The layout's sheet goes as art, which a page takes in once and a class sends once."""
    sheet = _safe_in_a_tag(layout.style_sheet())
    return Node("style", key="style", art=sheet) if sheet else None


@lru_cache(32)
def _safe_in_a_tag(sheet: str) -> str:
    return sheet.replace("</", r"<\/")


@reused
def _corners(status: Child, corner: str) -> Node:
    return el(".cl-corners", el("span", status), el("span", corner))


def _others(layout: Layout[Any], seats: list[int]) -> Node:
    """On a phone several seats are chips, in even rows, until a tap unfolds them."""
    folds, rows = len(seats) > 1 and layout._folds_seats, ceil(len(seats) / _CHIPS_IN_A_ROW)
    return el(
        ".cl-others",
        folds and _UNFOLD,
        [_other(layout, seat) for seat in seats],
        style=f"--chips:{ceil(len(seats) / rows)}",
        data_folds=folds,
    )


def _other(layout: Layout[Any], seat: int) -> Node:
    parts = _plate(layout, seat), layout.held(seat), layout.beside(seat)
    return el(".cl-seat", *parts, key=f"seat {seat}")


def _plate(layout: Layout[Any], seat: int) -> Node:
    to_move, won = layout.view.player == seat, seat in layout.view.winners
    return _plate_of(seat, layout.name(seat), layout.score(seat), to_move, won)


@reused
def _plate_of(seat: int, name: str, score: Child, to_move: bool, won: bool) -> Node:
    return el(
        ".cl-plate",
        to_move and el("span", "▶", role="img", aria_label="To move:"),
        won and el("span", "★", role="img", aria_label="Winner:"),
        el("b", name),
        el("span.cl-score", score),
        data_lit=to_move or won,
        data_anchor=f"seat-{seat}",
    )


def told(story: Story, number: int) -> Node:
    """A move as a line of news. Its key makes a screen reader say each one once."""
    if story.result:
        return el("p.cl-result", el("b", story.result), " ", story.why, key=f"story {number}")
    return el("p", story.move, key=f"story {number}")


def verdict(layout: Layout[Any]) -> str:
    winners = layout.view.winners
    if own := layout.verdict():
        return own
    if not winners:
        return "Game over. Nobody won."
    if len(winners) == layout.game.players > 1:
        return "The game is a draw."
    return f"{layout._seats_named(winners)} won the game!"


def latest(session: Session) -> Iterator[Node]:
    """The latest result since a person last chose, and the latest move."""
    steps = session.steps
    # Once everyone has moved again, a result is about cards that are long gone.
    for number in reversed(range(len(steps))[-session.state.game.players :]):
        if steps[number].story.result:
            yield told(steps[number].story, number)
        if steps[number].story.result or steps[number].chosen:
            break
    if steps and not steps[-1].story.result:
        yield told(steps[-1].story, len(steps) - 1)


def what_next(session: Session, viewer: Viewer, layout: Layout[Any]) -> Node:
    if session.state.over:
        return el("p.cl-verdict", verdict(layout), key="verdict")
    seat, ours = session.state.position.seat, viewer.plays(session)
    name = layout.name(seat)
    if session.paused or session.stuck or session.rules_fault:
        prompt = ""
    elif viewer.covered(session):
        prompt = f"Pass the device to {name}."
    elif layout.scene.active:
        prompt = f"{name}: {layout.prompt()}" if len(ours) > 1 else layout.prompt()
    elif seat in ours and not session.person_to_choose:
        prompt = "Only one move is possible…"
    else:
        return el("p.cl-prompt.cl-thinking", f"{name} is thinking…", key="prompt")
    return el("p.cl-prompt", prompt, key="prompt")
