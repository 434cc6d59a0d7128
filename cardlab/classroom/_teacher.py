"""The teacher's page. Only a page that has shown the secret is ever given this screen."""

from functools import partial

from cardlab.classroom._activity import Activity
from cardlab.classroom._limits import LONGEST_NAME
from cardlab.classroom._planner import Planner
from cardlab.classroom._projector import attendance
from cardlab.classroom.room import Room
from cardlab.ui.nodes import Child, Node, button, el
from cardlab.ui.pieces import sheet
from cardlab.ui.refusal import Refusal
from cardlab.ui.screen import Download, Screen


class Teacher(Screen):
    def __init__(self, room: Room) -> None:
        super().__init__()
        self._room = room
        self._planner = Planner(room, self.fail)
        self._editing: int | None = None
        self._looking_back: int | None = None

    # What a click does.

    def _edit(self, student: int | None) -> None:
        self._editing = student

    def _rename(self, student: int, fields: dict[str, str]) -> None:
        if student in self._room.students:
            self._room.rename(student, fields.get("name", ""))
        self._editing = None

    def _look_back(self, activity: int) -> None:
        self._looking_back = activity

    def _download(self) -> Download:
        # Without the byte-order mark, Excel misreads every accented name.
        return Download(f"{self._room.store.name}.csv", f"\ufeff{self._room.as_csv()}")

    def _delete(self, fields: dict[str, str]) -> None:
        if fields.get("word", "").strip().casefold() != "delete":
            raise Refusal("Nothing was deleted. To delete the class, type the word delete.")
        self._room.deleted = True

    # What it shows.

    def draw(self) -> Node:
        room, store = self._room, self._room.store
        # A click meant for one activity must not land on the next.
        self.turn = (room.activity.id if room.activity else 0) * 1_000_000 + self._planner.turn
        return el(
            ".cl-class",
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
            room.activity is not None and self._current(room.activity),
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
        room, everyone = self._room, list(self._room.work.values())
        hidden = activity.reveals and not activity.revealed
        return el(
            "section",
            el("h2", "Now: ", activity.title),
            el(
                ".cl-lab-buttons",
                hidden and button(activity.reveals, room.reveal, main=True),
                button("End this activity", room.end),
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
        rows = [self._student(*each) for each in by_name]
        heads = ("Nickname", "Page", "Progress", "")
        return [
            self._editing is not None and self._editor(self._editing),
            sheet("", heads, rows) if rows else el("p", "Nobody has joined yet."),
            el("div", door),
        ]

    def _student(self, student: int, name: str) -> list[Child]:
        room, progress = self._room, ""
        if room.activity is not None:
            done = room.work.get(student)
            finished, words = room.activity.progress(done) if done else (False, "not begun")
            progress = f"✓ {words}" if finished else words
        edit = partial(self._edit, student)
        change = button(
            "Change", edit, key=f"change {student}", aria_label=f"Rename or remove {name}"
        )
        return [el("bdi", name), "open" if student in room.online else "away", progress, change]

    def _editor(self, student: int) -> Node | None:
        if (name := self._room.students.get(student)) is None:
            return None
        box = el(
            "input", type="text", name="name", value=name, maxlength=LONGEST_NAME, data_focus=True
        )
        return el(
            "form.cl-lab-form.cl-class-editor",
            el("label", "Nickname", box),
            el("button.cl-button.cl-main", "Rename", type="submit"),
            button(
                "Remove, with all their results",
                partial(self._room.remove, student),
                key=f"remove {student}",
            ),
            button("Cancel", partial(self._edit, None)),
            key=f"rename {student}",
            on_submit=partial(self._rename, student),
        )

    def _records(self) -> Child:
        word = el("input", type="text", name="word", autocomplete="off", size=8)
        return [
            el("div", button("Download everything as CSV", self._download, data_any_turn=True)),
            [self._past(activity) for activity in self._room.earlier()[::-1]],
            el(
                "details",
                el("summary", "Delete this class"),
                el(
                    "form.cl-lab-form",
                    el("label", "This cannot be undone. Type the word delete", word),
                    el("button.cl-button", "Delete it for good", type="submit"),
                    key="delete",
                    on_submit=self._delete,
                ),
                key="deleting",
            ),
        ]

    def _past(self, activity: Activity) -> Node:
        heading = el("p", el("b", activity.title), f" ({activity.started[:16]}) ")
        if activity.id != self._looking_back:
            look = partial(self._look_back, activity.id)
            return el(".cl-lab-buttons", heading, button("Show", look, key=f"show {activity.id}"))
        everyone = list(self._room.store.work(activity.id).values())
        activity.revealed = True
        return el(
            ".cl-lab-stack", heading, activity.summary(everyone), activity.private_summary(everyone)
        )
