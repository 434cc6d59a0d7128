"""Who needs the teacher, and what hiding names hides. There is no network here."""

import json
import time

import pytest

from cardlab.classroom._connections import Pages
from cardlab.classroom._student_session import StudentSession
from cardlab.classroom.room import Room
from cardlab.classroom.teacher.page import Teacher
from cardlab.classroom.teacher.projector import Projector
from cardlab.lessons.contents import NOTEBOOKS
from cardlab.results.store import Store
from tests.classroom.support import Page
from tests.screens.support import attribute, name_of, text_of

NAMES = ("Domino", "Pepper", "Quill", "Ziggy")
EXERCISES = {"kind": "exercises", "lesson": "probability-1-outcomes"}
GAME = {"game": "cubic-battle", "options": {}}


class Seat(Page):
    """A student's page, whose messages are kept as the server keeps them."""

    def send(self, node, event, value=None):
        self.sent.append(self.message(node, event, value))
        self.screen.take(self.sent[-1], "page", len(self.sent))
        self.look()

    def answer(self, *answers):
        for typed in answers:
            (form,) = self.offering("submit")
            self.send(form, "submit", {"answer": typed})

    def answer_rightly(self):
        exercises = self.screen._screen
        self.answer(str(exercises.current(exercises.place).problem.answer))


class Lesson:
    def __init__(self, folder):
        self.room = room = Room(Store(folder / "class.sqlite3"), NOTEBOOKS, "http://here/")
        self.pages = Pages(room)
        room.online = {room.join(name * 5, name) for name in NAMES}
        self.teacher = Page(Teacher(room))

    def start(self, plan):
        room = self.room
        room.start(room.prepared(plan))
        desks: list[StudentSession] = [self.pages._desk_of(student) for student in room.students]
        seats = [Seat(desk) for desk in desks]
        while room.timers and not room.timers[0][0]:
            room.timers.pop(0)[1]()
        for page in (*seats, self.teacher):
            page.look()
        return seats

    def needs(self):
        self.teacher.look()
        chips = self.teacher.offering("click", "cl-teach-chips")
        return [" ".join(text_of(each).split())[1:].strip() for each in chips]

    def rows(self, within="cl-teach-grid"):
        self.teacher.look()
        rows = [n for n in self.teacher.nodes(within) if n.get("key", "").startswith("row ")]
        return {attribute(row["children"][0], "title"): row["children"][1:-1] for row in rows}


@pytest.fixture
def lesson(tmp_path):
    lesson = Lesson(tmp_path)
    yield lesson
    assert lesson.teacher.screen.problem == ""
    lesson.room.store.close()


@pytest.fixture
def minutes_pass(monkeypatch):
    def wait(minutes):
        monkeypatch.setattr(time, "time", lambda then=time.time: then() + 60 * minutes)

    return wait


def test_one_who_gave_up_does_not_look_like_one_who_opened_a_tab(lesson):
    first, later, gave_up, browsing = lesson.start(EXERCISES)
    first.answer_rightly()
    later.click("Hint")
    later.answer("0.987")
    later.answer_rightly()
    gave_up.answer(*(f"0.98{n}" for n in range(1, 7)))
    gave_up.click("Show me how")
    browsing.click("Exercise 2")

    assert lesson.needs() == ["Quill gave up, 6 wrong"]
    rows = lesson.rows()
    assert [text_of(rows[name][0]) for name in NAMES[:3]] == ["✓", "✓1", "!6"]
    assert ["data-helped" in rows[name][0]["attributes"] for name in NAMES[:2]] == [False, True]
    assert text_of(rows["Ziggy"][1]) == "·"
    assert "data-here" in rows["Ziggy"][1]["attributes"]

    lesson.room.end()
    lesson.start({"kind": "game", "same": False, **GAME})
    lesson.teacher.click(lesson.teacher.keyed("show 1"))
    assert text_of(lesson.rows("cl-teach-past")["Quill"][0]) == "!6"


def test_a_student_who_was_helped_is_stuck_again_only_by_new_slips(lesson):
    student, teacher = lesson.start(EXERCISES)[0], lesson.teacher
    student.answer("0.981", "0.982")
    assert lesson.needs() == []
    student.answer("0.983")
    assert lesson.needs() == ["Domino 3 wrong"]
    teacher.click(teacher.keyed("needs 1"))
    assert "“0.983”" in teacher.text("cl-teach-troubles")
    assert "Not quite" in teacher.text("cl-teach-screen")
    assert not [node for node in teacher.nodes("cl-teach-screen") if "on" in node]

    teacher.click("I have helped them")
    student.answer("0.984", "0.985")
    assert lesson.needs() == []
    student.answer("0.986")
    assert lesson.needs() == ["Domino 6 wrong"]
    student.answer_rightly()
    assert lesson.needs() == []


def test_idle_counts_only_time_with_something_to_do(lesson, minutes_pass):
    busy = lesson.start(EXERCISES)[0]
    lesson.room.online.discard(4)
    minutes_pass(2)
    busy.answer("0.987")
    assert lesson.needs() == ["Ziggy offline"]
    minutes_pass(2)
    assert lesson.needs() == ["Pepper idle 4 min", "Quill idle 4 min", "Ziggy offline"]

    lesson.teacher.click("Pause everyone")
    minutes_pass(10)
    assert lesson.needs() == ["Ziggy offline"]
    assert "Paused" in Page(Projector(lesson.room)).words()
    lesson.teacher.click("Paused: carry on")
    assert lesson.needs() == ["Ziggy offline"]

    minutes_pass(10)
    lesson.start({"kind": "tables", "seating": "random", **GAME})
    assert lesson.needs() == ["Ziggy offline"]


@pytest.mark.parametrize(
    "plan", [{"kind": "tournament", "rounds": 2}, {"kind": "tables", "seating": "invite"}]
)
def test_nobody_is_idle_while_they_wait_for_a_table(lesson, minutes_pass, plan):
    lesson.start(plan | GAME)
    minutes_pass(10)
    assert lesson.needs() == []


@pytest.mark.parametrize("kind", ["exercises", "tables", "tournament"])
def test_hidden_names_reach_neither_the_teachers_page_nor_the_projector(lesson, kind):
    room, teacher = lesson.room, lesson.teacher
    plans = {"exercises": EXERCISES, "tables": {"seating": "random"}, "tournament": {"rounds": 2}}
    lesson.start({"kind": kind, **GAME, **plans[kind]})
    if kind == "tournament":
        teacher.click("Start round 1")
    if kind != "exercises":
        teacher.click("Project table 1")
    room.remove(4)
    room.places.ask(3, "another device" * 2)
    teacher.look()
    teacher.click(teacher.keyed("watch 1"))
    teacher.click("Rename or remove Pepper")
    teacher.click("Remove…")

    def names_sent():
        sent = json.dumps([teacher.description, Projector(room).describe()])
        return [name for name in NAMES if name in sent]

    assert names_sent() == list(NAMES)
    teacher.click("Hide names")
    assert names_sent() == []
    animals = list(lesson.rows())
    assert animals == sorted(set(animals))
    assert len(animals) == 3
    teacher.click("Show names")
    assert names_sent() == list(NAMES)


def test_a_large_class_is_drawn_a_page_at_a_time_but_nobody_is_overlooked(lesson):
    room, teacher = lesson.room, lesson.teacher
    room.online |= {room.join(f"{n:020}", f"Seat {n:03}") for n in range(60)}
    last = lesson.start(EXERCISES)[3]
    last.answer("0.981", "0.982", "0.983")
    assert len(rows := lesson.rows()) == 48
    assert "Ziggy" not in rows
    assert lesson.needs() == ["Ziggy 3 wrong"]
    teacher.send(teacher.keyed("grid page"), "change", "1")
    assert len(rows := lesson.rows()) == 16
    assert "Ziggy" in rows


def test_marks_come_for_one_activity_or_the_term(lesson):
    teacher = lesson.teacher
    lesson.start(EXERCISES)[0].answer_rightly()
    teacher.look()

    def download(label):
        teacher.click(label)
        job = lesson.room.jobs.pop()
        job.then(job.work())
        return json.loads(lesson.room.sending.pop()[1])

    assert download("Download its marks")["name"] == "class marks 1.xlsx"
    teacher.send(teacher.keyed("marks form"), "change", "csv")
    rows = download("Download the term’s marks")["text"].splitlines()[1:]
    assert [row.split(",")[0] for row in rows] == list(NAMES)
    assert "Download everything as CSV" in map(name_of, teacher.offering("click"))
