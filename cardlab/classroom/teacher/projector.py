"""What the whole room sees. It has no controls, no answer before its time, and few names."""

from cardlab.classroom.room import Room
from cardlab.classroom.teacher._attention import progress_in
from cardlab.ui.nodes import Child, Node, el
from cardlab.ui.qr import qr_code
from cardlab.ui.screen import Screen


class Projector(Screen):
    def __init__(self, room: Room) -> None:
        super().__init__()
        self._room = room

    def draw(self) -> Node:
        room = self._room
        link = f"{room.address}?code={room.store.code}"
        joining = el(
            ".cl-class-joining",
            qr_code(link, "A QR code that opens the class", ".cl-class-qr"),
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
