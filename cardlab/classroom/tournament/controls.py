"""What the teacher runs a tournament with."""

from collections.abc import Callable
from functools import partial

from cardlab.classroom.games.steering import table_list
from cardlab.classroom.tournament.board import SLIDES, slide_of
from cardlab.classroom.tournament.ladder import in_order, ladder
from cardlab.classroom.tournament.rounds import MOST_ROUNDS, Rounds
from cardlab.ui.nodes import Child, Node, button, el
from cardlab.ui.wording import counted, listed

_MOST_NAMES = 8


def draw(cup: Rounds, name_of: Callable[[int], str]) -> Node:
    if cup.so_far.playing:
        now, below = _during_a_round(cup, name_of), table_list(cup, name_of)
    else:
        now = _between_rounds(cup, name_of)
        below = cup.round > 0 and ladder(cup.so_far.standings, name_of)
    slides = [
        button(label, partial(cup.project, slide), aria_pressed=slide == slide_of(cup))
        for slide, label in SLIDES.items()
    ]
    return el(
        ".cl-cup-controls",
        cup.round > 0 and el(".cl-cup-row", "On the projector:", slides, key="slides"),
        now,
        below,
    )


def _between_rounds(cup: Rounds, name_of: Callable[[int], str]) -> Child:
    number, here = cup.round + 1, cup.present()
    start = partial(cup.start_round, number)
    if cup.over:
        more = number <= MOST_ROUNDS and button("Play one more round", start, key=f"add {number}")
        return el(".cl-cup-row", el("b", "The standings are final."), more, key="final")
    away = [student for student in cup.room.students if student not in cup.room.online]
    bots = -len(here) % cup.game.players if len(here) > 1 else 0
    return [
        el(
            ".cl-cup-row",
            button(f"Start round {number} of {cup.last_round}", start, main=True),
            cup.round > 0 and button("Make these standings final", cup.stop_here),
            key=f"before {number}",
        ),
        el(
            "p",
            f"{counted(len(here), 'student')} ready",
            f", and {counted(bots, 'bot')} to fill the tables." if bots else ".",
            bool(away) and f" Offline, and so left out of this round: {_some(away, name_of)}.",
        ),
    ]


def _during_a_round(cup: Rounds, name_of: Callable[[int], str]) -> Child:
    number, late = cup.round, [] if cup.hurried else cup.latecomers()
    doing = "being finished by bots" if cup.hurried else "playing"
    stage = f"Round {number} of {cup.last_round}: {counted(len(cup.so_far.playing), 'table')}"
    cut = el(
        "details",
        el("summary", "Cut this round short"),
        el(
            ".cl-cup-row",
            "Games that are not over:",
            button("Bots play them out now", cup.hurry, key=f"hurry {number}"),
            button("Call them draws", cup.call_draws, key=f"draws {number}"),
        ),
        key=f"cut {number}",
    )
    waiting = bool(late) and el(
        ".cl-cup-row.cl-cup-late",
        button("Seat the latecomers", cup.seat_latecomers, main=True),
        el("p", f"Waiting for a table: {_some(late, name_of)}."),
        key="late",
    )
    return [el("p", el("b", f"{stage} {doing}."), key="stage"), cut, waiting]


def _some(students: list[int], name_of: Callable[[int], str]) -> str:
    names = sorted(map(name_of, students), key=in_order)
    more = len(names) - _MOST_NAMES
    return listed(names[:_MOST_NAMES] + [f"{more} more"] * (more > 0))
