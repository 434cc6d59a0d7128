"""What the whole room sees. It has no controls, no answer before its time, and few names."""

from functools import cache

import segno

from cardlab.classroom.room import Room
from cardlab.classroom.teacher._attention import progress_in
from cardlab.ui.nodes import Child, Node, el, picture
from cardlab.ui.screen import Screen

_MARGIN = 4  # squares of white that a QR code needs around it


class Projector(Screen):
    def __init__(self, room: Room) -> None:
        super().__init__()
        self._room = room

    def draw(self) -> Node:
        room = self._room
        art, side = _qr_code(f"{room.address}?code={room.store.code}")
        joining = el(
            ".cl-class-joining",
            el(
                ".cl-class-qr",
                picture(art, f"0 0 {side} {side}"),
                role="img",
                aria_label="A QR code that opens the class",
            ),
            el(
                "div",
                el("p", "Go to ", el("b", room.address.removeprefix("http://").removesuffix("/"))),
                el("p", "Class code ", el("b.cl-class-code", room.store.code)),
                el("p", _attendance(room)),
            ),
        )
        if room.activity is None:
            return el(
                ".cl-class.cl-class-board", el("h1", room.store.name), joining, data_waiting=True
            )
        paused = room.activity.paused and el("p.cl-class-paused", "Paused: look this way")
        top = el(".cl-class-top", el("h1", room.activity.title), paused, joining)
        slide = el(".cl-class-slide", room.activity.board())
        return el(".cl-class.cl-class-board", top, slide)


def _attendance(room: Room) -> Child:
    joined = f"{len(room.students)} joined"
    if room.activity is None:
        return joined
    finished = sum(each.finished for each in progress_in(room.activity, room.work).values())
    return f"{joined}, {finished} finished"


@cache
def _qr_code(link: str) -> tuple[str, int]:
    rows = segno.make_qr(link, error="m").matrix
    side = len(rows) + 2 * _MARGIN
    squares = "".join(
        f"M{x} {y}h1v1h-1z"
        for y, row in enumerate(rows, _MARGIN)
        for x, dark in enumerate(row, _MARGIN)
        if dark
    )
    return f'<path d="M0 0h{side}v{side}H0z" fill="#fff"/><path d="{squares}" fill="#000"/>', side
