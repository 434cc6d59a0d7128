"""The teacher's page. Only a page that has shown the secret is ever given this screen."""

from functools import partial
from typing import Literal

from cardlab.classroom._limits import LONGEST_NAME
from cardlab.classroom.activity import Activity
from cardlab.classroom.room import Room
from cardlab.classroom.teacher.planner import Planner
from cardlab.classroom.teacher.projector import attendance
from cardlab.ui.nodes import Action, Child, Node, button, el
from cardlab.ui.refusal import Refusal
from cardlab.ui.screen import Download, Screen


class Teacher(Screen):
    def __init__(self, room: Room) -> None:
        super().__init__()
        self._room = room
        self._planner = Planner(room, self.fail)
        self._editing: int | None = None
        self._removing = False  # the student who is being edited, once that is confirmed
        self._ended: Activity | None = None
        self._looking_back: int | None = None

    # What a click does.

    def _edit(self, student: int | None) -> None:
        self._editing, self._removing = student, False

    def _ask_to_remove(self) -> None:
        self._removing = True

    def _remove(self, student: int) -> None:
        self._room.remove(student)
        self._edit(None)

    def _erase(self, fields: dict[str, str]) -> None:
        _confirm(fields)
        self._room.store.erase_removed()

    def _end(self) -> None:
        self._ended = self._room.activity
        self._room.end()

    def _rename(self, student: int, fields: dict[str, str]) -> None:
        if student in self._room.students:
            self._room.rename(student, fields.get("name", ""))
        self._edit(None)

    def _look_back(self, activity: int) -> None:
        self._looking_back = activity

    def _download(self) -> Download:
        # Without the byte-order mark, Excel misreads every accented name.
        return Download(f"{self._room.store.name}.csv", f"\ufeff{self._room.as_csv()}")

    def _back_up(self) -> Download:
        return Download(self._room.store.path.name, self._room.store.backup())

    def _delete(self, fields: dict[str, str]) -> None:
        _confirm(fields)
        self._room.deleted = True

    # What it shows. A button stays where it is once pressed, so no other slides under the pointer.

    def draw(self) -> Node:
        room, store = self._room, self._room.store
        # A click meant for one activity must not land on the next.
        self.turn = (room.activity.id if room.activity else 0) * 1_000_000 + self._planner.turn
        return el(
            ".cl-class",
            room.trouble and el("p.cl-class-trouble", room.trouble, role="alert", key="trouble"),
            el("h1", store.name),
            el(
                "p",
                "Students go to ",
                el("b", room.address),
                " and type ",
                el("b.cl-class-code", store.code),
            ),
            el(
                "div",
                el("a.cl-button", "Open the projector’s page", href="projector", target="_blank"),
            ),
            (latest := room.activity or self._ended) is not None and self._current(latest),
            el("section", el("h2", "Start an activity"), self._planner.draw(), key="planner"),
            el(
                "section",
                el("h2", "Students: ", attendance(room)),
                self._students(),
                key="students",
            ),
            el("section", el("h2", "Records"), self._records(), key="records"),
        )

    def _current(self, activity: Activity) -> Node:
        room, on = self._room, activity is self._room.activity
        everyone = list((room.work if on else room.store.work(activity.id)).values())
        hidden = on and not activity.revealed
        return el(
            "section",
            el("h2", "Now: " if on else "Ended: ", activity.title),
            el(
                ".cl-lab-buttons",
                activity.reveals and _button(activity.reveals, hidden and room.reveal, main=True),
                _button("End this activity", on and self._end),
                not on and button("Reopen it", partial(room.reopen, activity.id), main=True),
            ),
            activity.summary(everyone),
            activity.private_summary(everyone),
            key="current",
        )

    def _students(self) -> Child:
        room, is_open = self._room, self._room.store.open_to_join
        door = button(
            "Stop more from joining" if is_open else "Let more join",
            partial(room.store.set_open_to_join, not is_open),
        )
        by_name = sorted(room.students.items(), key=lambda each: each[1].casefold())
        heads = [el("th", head, scope="col") for head in ("Nickname", "Page", "Progress")]
        table = el(
            "table.cl-class-list",
            el("thead", el("tr", heads, el("td"))),
            el("tbody", [self._student(*each) for each in by_name]),
        )
        total = room.activity.total(list(room.work.values())) if room.activity else ""
        return [
            room.crowding and el("p", room.crowding),
            total and el("p", total),
            table if by_name else el("p", "Nobody has joined yet."),
            el("div", door, key="door"),
            self._removed(),
        ]

    def _student(self, student: int, name: str) -> list[Child]:
        room, progress = self._room, ""
        if room.activity is not None:
            done = room.work.get(student)
            finished, words = room.activity.progress(done)[:2] if done else (False, "not begun")
            progress = f"✓ {words}" if finished else words
        edit = partial(self._edit, student)
        change = button(
            "Change", edit, key=f"change {student}", aria_label=f"Rename or remove {name}"
        )
        cells = ["open" if student in room.online else "away", progress, change]
        row = el("th", el("bdi", name), scope="row"), [el("td", cell) for cell in cells]
        return [
            el("tr", row, key=f"student {student}"),
            student == self._editing
            and el("tr", el("td", self._editor(student, name), colspan=4), key="editor"),
        ]

    def _editor(self, student: int, name: str) -> Node:
        box = el(
            "input", type="text", name="name", value=name, maxlength=LONGEST_NAME, data_focus=True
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
        return el(".cl-lab-stack.cl-class-editor", form, confirmation)

    def _removed(self) -> Child:
        room = self._room
        rows = [
            el(
                ".cl-class-row",
                el("p", el("bdi", name), " was removed."),
                button(
                    "Put back",
                    partial(room.put_back, student),
                    key=f"put back {student}",
                    aria_label=f"Put back {name}",
                ),
                key=f"removed {student}",
            )
            for student, name in room.store.students(removed=True).items()
        ]
        erase = _for_good("Erase the removed students", "Erase them for good", "erase", self._erase)
        return bool(rows) and [rows, erase]

    def _records(self) -> Child:
        return [
            el(
                ".cl-lab-buttons",
                button("Download everything as CSV", self._download, data_any_turn=True),
                button("Download a backup", self._back_up, data_any_turn=True),
            ),
            [self._past(activity) for activity in self._room.earlier()[::-1]],
            _for_good("Delete this class", "Delete it for good", "delete", self._delete),
        ]

    def _past(self, activity: Activity) -> Node:
        number, results = activity.id, None
        if number == self._looking_back:
            everyone = list(self._room.store.work(number).values())
            activity.revealed = True
            results = [activity.summary(everyone), activity.private_summary(everyone)]
        row = el(
            ".cl-class-row",
            el("p", el("b", activity.title), f" ({activity.started[:16]}) "),
            button("Show", partial(self._look_back, number), key=f"show {number}"),
            button("Reopen", partial(self._room.reopen, number), key=f"reopen {number}"),
        )
        return el(".cl-lab-stack", row, results, key=f"past {number}")


def _button(label: str, action: Action | Literal[False], *, main: bool = False) -> Node:
    """With no action, it keeps its place and does nothing."""
    if action:
        return button(label, action, main=main)
    return el("button.cl-button", label, type="button", key=label, aria_disabled=True)


def _for_good(summary: str, label: str, key: str, action: Action) -> Node:
    word = el("input", type="text", name="word", autocomplete="off", size=8)
    form = el(
        "form.cl-lab-form",
        el("label", "This cannot be undone. Type the word delete", word),
        el("button.cl-button", label, type="submit"),
        key=key,
        on_submit=action,
    )
    return el("details", el("summary", summary), form, key=summary)


def _confirm(fields: dict[str, str]) -> None:
    if fields.get("word", "").strip().casefold() != "delete":
        raise Refusal("Nothing was deleted. To go ahead, type the word delete.")
