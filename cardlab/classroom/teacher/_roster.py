"""Who is in the class: renaming and removing students, and letting them in or back in."""

from collections.abc import Callable, Sequence
from functools import partial

from cardlab.classroom._limits import LONGEST_NAME
from cardlab.classroom.pieces import delete_form, steady_button
from cardlab.classroom.places import Request
from cardlab.classroom.room import Room
from cardlab.classroom.teacher._attention import Student
from cardlab.classroom.teacher._grid import Pager
from cardlab.ui.controls import submit, text_box
from cardlab.ui.nodes import Child, Node, button, el


class Roster:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._pager = Pager("roster page")
        self._editing: int | None = None
        self._removing = False  # the student who is being edited, once that is confirmed

    def _edit(self, student: int | None, removing: bool = False) -> None:
        self._editing, self._removing = student, removing

    def _remove(self, student: int) -> None:
        self._room.remove(student)
        self._edit(None)

    def _rename(self, student: int, fields: dict[str, str]) -> None:
        if student in self._room.students:
            self._room.rename(student, fields.get("name", ""))
        self._edit(None)

    def draw(self, students: Sequence[Student]) -> Child:
        room, is_open = self._room, self._room.store.is_on("open")
        door = button(
            "Stop more from joining" if is_open else "Let more join",
            partial(room.store.switch, "open", not is_open),
        )
        shown, menu = self._pager.part_of(students)
        names = [
            button(
                each.name,
                partial(self._edit, each.id),
                key=f"change {each.id}",
                aria_label=f"Rename or remove {each.name}",
                aria_pressed=each.id == self._editing,
                dir="auto",
            )
            for each in shown
        ]
        return [
            room.crowding and el("p", room.crowding),
            bool(names) and el("p", "Press a name to rename or remove that student."),
            menu,
            el(".cl-teach-names", names, key="names"),
            [self._editor(each.id, each.name) for each in students if each.id == self._editing],
            _doubles(room),
            el("div", door, key="door"),
            self._removed(),
        ]

    def _editor(self, student: int, name: str) -> Node:
        typed = "" if self._room.names_hidden else name
        form = el(
            "form.cl-lab-form",
            text_box("Nickname", "name", value=typed, maxlength=LONGEST_NAME, data_focus=True),
            submit("Rename"),
            button("Remove…", partial(self._edit, student, True), key=f"remove {student}"),
            button("Cancel", partial(self._edit, None)),
            key=f"rename {student}",
            on_submit=partial(self._rename, student),
        )
        confirmation = self._removing and [
            el("p", "Remove ", el("bdi", name), " and their results? You can put them back."),
            el(
                ".cl-lab-buttons",
                button("Yes, remove", partial(self._remove, student), key=f"confirm {student}"),
                button("No, keep", partial(self._edit, None)),
            ),
        ]
        # A new key, since a box that has the focus would go on showing the nickname.
        key = f"editor {self._room.names_hidden}"
        return el(".cl-lab-stack.cl-class-editor", form, confirmation, key=key)

    def _removed(self) -> Child:
        room, rows = self._room, []
        for student, nickname in room.store.students(removed=True).items():
            name = room.name_of(student) if room.names_hidden else nickname
            back, key = partial(room.put_back, student), f"put back {student}"
            undo = button("Put back", back, key=key, aria_label=f"Put back {name}")
            said = el("p", el("bdi", name), " was removed.")
            rows.append(el(".cl-class-row", said, undo, key=f"removed {student}"))
        erase = delete_form(
            "Erase the removed students",
            "Erase them for good",
            "erase",
            room.gradebook.erase_removed,
        )
        return bool(rows) and [rows, erase]


def requests(room: Room) -> Child:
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
            [_request(room, request) for request in waiting],
            len(waiting) > 1 and el("div", steady_button("Refuse them all", refuse_all)),
            role="region",
            aria_label="Asking to get back in",
            aria_live="polite",
            key="place requests",
        ),
    ]


def _request(room: Room, request: Request) -> Node:
    number, places, name = request.number, room.places, room.name_of(request.student)
    in_use = request.student in room.online
    state = "In use now: that device will be signed out." if in_use else "Nobody is using it."

    def answer(label: str, action: Callable[[Request], None], main: bool = False) -> Node:
        key = f"{label} {number}"
        return steady_button(label, partial(action, request), main=main, key=key, aria_label=key)

    return el(
        ".cl-place-request",
        el("b.cl-class-code", number),
        el("p", el("b", el("bdi", name)), " ", el("span", state, data_in_use=in_use)),
        answer("Let in", places.approve, main=True),
        answer("Refuse", places.refuse),
        key=f"place request {number}",
    )


def _doubles(room: Room) -> Child:
    """For the teacher's list of students: nicknames that may be one person's."""
    groups = room.places.doubles()
    return bool(groups) and el(
        "details.cl-place-doubles",
        el("summary", f"Nicknames that share a device ({len(groups)})"),
        el("p", "They may be students who take turns, or one student with two nicknames."),
        el("ul", [el("li", ", ".join(map(room.name_of, group))) for group in groups]),
        key="place doubles",
    )
