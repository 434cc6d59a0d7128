"""The teacher's list of tables: who is holding one up, and what to do about it."""

from functools import partial

from cardlab.classroom.games.seating import Seating
from cardlab.classroom.pieces import steady_button
from cardlab.text.wording import counted
from cardlab.ui.nodes import Child, Node, el

_MOST_LISTED = 24


def table_list(activity: Seating) -> Child:
    """A long list is cut short, but not of the tables that need the teacher."""
    for number in activity.tables:
        activity.live(number).wake()  # after a restart, a table of bots has nobody else to do it
    numbers = sorted(activity.tables)
    listed = sorted(numbers, key=lambda number: not _needs_a_look(activity, number))[:_MOST_LISTED]
    cards = [_table(activity, number) for number in sorted(listed)]
    rest = len(numbers) - len(listed)
    return bool(cards) and [
        el("ul.cl-tables-list", cards, aria_label="Tables", key="tables"),
        bool(rest) and el("p", f"And {counted(rest, 'more table')}."),
    ]


def _needs_a_look(activity: Seating, number: int) -> bool:
    away = not activity.room.online.issuperset(activity.people(number).values())
    return number == activity.shown or (away and activity.in_play(number))


def _table(activity: Seating, number: int) -> Node:
    live, shown = activity.live(number), activity.shown == number
    session = live.session
    show = steady_button(
        "Project",
        partial(activity.record, "shown", None if shown else number),
        key=f"{'hide' if shown else 'show'} table {number}",
        aria_label=f"Project table {number}",
        aria_pressed=shown,
    )
    stage = "finished" if session.state.over else f"move {len(session.steps) + 1}"
    return el(
        "li",
        el(".cl-tables-row", el("b", f"Table {number}"), el("small", stage), show),
        [_seat(activity, number, seat) for seat in range(len(session.seats))],
        key=f"table {number}",
    )


def _seat(activity: Seating, number: int, seat: int) -> Node:
    room, places, session = activity.room, activity.tables[number], activity.live(number).session
    student, state, handed = places.students[seat], session.state, seat in places.bots
    awaited = seat in session.reading if session.paused else state.player == seat
    mark, meaning = ("★", "Winner:") if seat in state.winners else ("▶", "Waiting for:")
    lit = awaited or seat in state.winners
    sign = el("span", mark, role="img", aria_label=meaning) if lit else el("span")
    if student is None or student not in room.students:
        return el(
            ".cl-tables-row.cl-tables-sitter", sign, el("i", "Empty" if state.over else "Bot")
        )
    name, offline = room.name_of(student), student not in room.online
    label = "Give back" if handed else "Hand to a bot"
    swap = steady_button(
        label,
        partial(activity.hand_to_bot, student, not handed),
        key=f"{label} {student}",
        aria_label=f"{label}: {name}’s seat",
    )
    notes = ", ".join(["offline"] * offline + ["bot playing"] * handed)
    return el(
        ".cl-tables-row.cl-tables-sitter",
        sign,
        el("span", name, notes and el("small", f" {notes}")),
        not state.over and swap,
        data_holding_up=offline and awaited and not handed,
    )
