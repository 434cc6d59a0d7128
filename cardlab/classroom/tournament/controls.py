"""What the teacher runs a tournament with."""

from collections.abc import Callable
from functools import partial

from cardlab.classroom.games.steering import table_list
from cardlab.classroom.tournament.board import SLIDES, slide_of
from cardlab.classroom.tournament.ladder import in_order, ladder
from cardlab.classroom.tournament.rounds import MOST_ROUNDS, Rounds
from cardlab.text.wording import counted, listed
from cardlab.ui.nodes import Action, Child, Node, button, el

_MOST_NAMES = 8


def draw(cup: Rounds, name_of: Callable[[int], str]) -> Node:
    """Two short rows, with the rest folded away, so that the grid stays in sight."""
    first, second = (_during_a_round if cup.so_far.playing else _between_rounds)(cup, name_of)
    slides = [
        button(label, partial(cup.project, slide), aria_pressed=slide == slide_of(cup))
        for slide, label in SLIDES.items()
    ]
    projector = cup.round > 0 and el(".cl-cup-row", "On the projector:", slides, key="slides")
    return el(
        ".cl-cup-controls",
        el(".cl-cup-row.cl-cup-apart", el(".cl-cup-row", first), projector),
        el(".cl-cup-row.cl-cup-folds", second),
    )


def _between_rounds(cup: Rounds, name_of: Callable[[int], str]) -> tuple[Child, Child]:
    number, here = cup.round + 1, cup.present()
    start = partial(cup.start_round, number)
    standings = cup.round > 0 and _fold("Standings", ladder(cup.so_far.standings, name_of))
    if cup.over:
        more = number <= MOST_ROUNDS and button("Play one more round", start, key=f"add {number}")
        return [el("b", "The standings are final."), more], standings
    away = [student for student in cup.room.students if student not in cup.room.online]
    bots = -len(here) % cup.game.players if len(here) > 1 else 0
    ready = el(
        "p",
        f"{counted(len(here), 'student')} ready",
        f", and {counted(bots, 'bot')} to fill the tables." if bots else ".",
        bool(away) and f" Offline, and so left out of this round: {_some(away, name_of)}.",
    )
    buttons = [
        button(f"Start round {number} of {cup.last_round}", start, main=True),
        cup.round > 0 and button("Make these standings final", cup.stop_here),
    ]
    return buttons, [ready, standings]


def _during_a_round(cup: Rounds, name_of: Callable[[int], str]) -> tuple[Child, Child]:
    number, late, gone = cup.round, [] if cup.hurried else cup.latecomers(), cup.dropped_out()
    doing = "being finished by bots" if cup.hurried else "playing"
    stage = f"Round {number} of {cup.last_round}: {counted(len(cup.so_far.playing), 'table')}"
    cuts = el(
        ".cl-cup-row",
        "Games that are not over:",
        button("Bots play them out now", cup.hurry, key=f"hurry {number}"),
        button("Call them draws", cup.call_draws, key=f"draws {number}"),
    )
    return el("b", f"{stage} {doing}."), [
        _fold("Cut this round short", cuts),
        _fold("Tables and seats", table_list(cup, name_of)),
        _offer("Seat the latecomers", cup.seat_latecomers, "Waiting for a table", late, name_of),
        _offer("Let bots stand in", cup.stand_in, "Offline in mid-game", gone, name_of),
    ]


def _fold(label: str, content: Child) -> Node:
    return el("details", el("summary", label), content, key=label)


def _offer(
    label: str, action: Action, why: str, students: list[int], name_of: Callable[[int], str]
) -> Child:
    return bool(students) and el(
        ".cl-cup-row.cl-cup-offer",
        button(label, action, main=True),
        el("p", f"{why}: {_some(students, name_of)}."),
        key=why,
    )


def _some(students: list[int], name_of: Callable[[int], str]) -> str:
    names = sorted(map(name_of, students), key=in_order)
    more = len(names) - _MOST_NAMES
    return listed(names[:_MOST_NAMES] + [f"{more} more"] * (more > 0))
