"""What the teacher is told about places: who is asking for one, and who may hold two."""

from collections.abc import Callable
from functools import partial

from cardlab.classroom.places import Request
from cardlab.classroom.room import Room
from cardlab.ui.nodes import Child, Node, button, el


def requests(room: Room, name_of: Callable[[int], str]) -> Child:
    """For the top of the teacher's page: whatever is keeping a student out."""
    waiting = room.places.waiting()
    refuse_all = partial(room.places.refuse, *waiting)
    return [
        room.address_unknown
        and el(
            "p.cl-place-warning",
            "The board does not know the class’s public address yet. "
            "Open this page through your school’s web address, and it will.",
            key="place address",
        ),
        bool(waiting)
        and el(
            ".cl-place-requests",
            el("p", el("b", "Asking to get back in."), " Check the number on their screen first."),
            [_request(room, request, name_of(request.student)) for request in waiting],
            len(waiting) > 1 and el("div", _any_turn("Refuse them all", refuse_all, "all")),
            role="region",
            aria_label="Asking to get back in",
            aria_live="polite",
            key="place requests",
        ),
    ]


def _request(room: Room, request: Request, name: str) -> Node:
    number, places = request.number, room.places
    in_use = request.student in room.online
    state = "In use now: that device will be signed out." if in_use else "Nobody is using it."
    return el(
        ".cl-place-request",
        el("b.cl-class-code", number),
        el("p", el("b", el("bdi", name)), " ", el("span", state, data_in_use=in_use)),
        _any_turn("Let in", partial(places.approve, request), str(number), main=True),
        _any_turn("Refuse", partial(places.refuse, request), str(number)),
        key=f"place request {number}",
    )


def _any_turn(label: str, action: Callable[[], None], which: str, *, main: bool = False) -> Node:
    name = f"{label} {which}" if which.isdecimal() else label
    return button(label, action, main=main, key=name, aria_label=name, data_any_turn=True)


def doubles(room: Room, name_of: Callable[[int], str]) -> Child:
    """For the teacher's list of students: nicknames that may be one person's."""
    groups = room.places.doubles()
    return bool(groups) and el(
        "details.cl-place-doubles",
        el("summary", f"Nicknames that share a device ({len(groups)})"),
        el("p", "They may be students who take turns, or one student with two nicknames."),
        el("ul", [el("li", ", ".join(map(name_of, group))) for group in groups]),
        key="place doubles",
    )
