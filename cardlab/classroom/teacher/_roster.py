"""Renaming and removing students, and letting more in."""

from collections.abc import Callable, Sequence
from functools import partial

from cardlab.classroom._limits import LONGEST_NAME
from cardlab.classroom.pieces import delete_form
from cardlab.classroom.room import Room
from cardlab.classroom.teacher._attention import Student
from cardlab.classroom.teacher._grid import Pager
from cardlab.classroom.teacher._place_notices import doubles
from cardlab.ui.nodes import Child, Node, button, el


class Roster:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._pager = Pager("roster page")
        self._editing: int | None = None
        self._removing = False  # the student who is being edited, once that is confirmed

    def _edit(self, student: int | None) -> None:
        self._editing, self._removing = student, False

    def _ask_to_remove(self) -> None:
        self._removing = True

    def _remove(self, student: int) -> None:
        self._room.remove(student)
        self._edit(None)

    def _rename(self, student: int, fields: dict[str, str]) -> None:
        if student in self._room.students:
            self._room.rename(student, fields.get("name", ""))
        self._edit(None)

    def draw(self, students: Sequence[Student], name_of: Callable[[int], str]) -> Child:
        room, is_open = self._room, self._room.store.open_to_join
        door = button(
            "Stop more from joining" if is_open else "Let more join",
            partial(room.store.set_open_to_join, not is_open),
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
            doubles(room, name_of),
            el("div", door, key="door"),
            self._removed(name_of),
        ]

    def _editor(self, student: int, name: str) -> Node:
        typed = "" if self._room.names_hidden else name
        box = el(
            "input", type="text", name="name", value=typed, maxlength=LONGEST_NAME, data_focus=True
        )
        form = el(
            "form.cl-lab-form",
            el("label", "Nickname", box),
            el("button.cl-button.cl-main", "Rename", type="submit"),
            button("Remove…", self._ask_to_remove, key=f"remove {student}"),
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

    def _removed(self, name_of: Callable[[int], str]) -> Child:
        room, rows = self._room, []
        for student, nickname in room.store.students(removed=True).items():
            name = name_of(student) if room.names_hidden else nickname
            back = partial(room.put_back, student)
            rows.append(
                el(
                    ".cl-class-row",
                    el("p", el("bdi", name), " was removed."),
                    button(
                        "Put back", back, key=f"put back {student}", aria_label=f"Put back {name}"
                    ),
                    key=f"removed {student}",
                )
            )
        erase = delete_form(
            "Erase the removed students", "Erase them for good", "erase", room.store.erase_removed
        )
        return bool(rows) and [rows, erase]
