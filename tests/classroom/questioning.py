"""A class in this process, with a teacher's own notebook, for tests of questions and marks."""

import json
from contextlib import closing
from itertools import count

from cardlab.classroom._student_session import StudentSession
from cardlab.classroom.lessons.pace import Pace
from cardlab.classroom.lessons.shelf import Shelf
from cardlab.classroom.questions.ask import quick_question
from cardlab.classroom.room import Room
from cardlab.lessons.contents import NOTEBOOKS
from cardlab.results.store import Store
from cardlab.ui.nodes import el
from cardlab.ui.screen import Screen
from tests.classroom.support import Page
from tests.lessons.support import notebook

CELLS = (
    "# Dice",
    "import cardlab as cl",
    "## Sums",
    (
        'cl.exercises([cl.Problem("3 + 4?", 7, hint="Count on.", solution="It is 7.", '
        'slips={12: "That is 3 times 4."}), cl.Problem("5 + 4?", 9, hint="Count on.")], id="sums")'
    ),
    "## Why",
    'cl.ask("Why is 7 likeliest?")',
    'cl.ask("Is it fair?", ["Yes", "No"])',
    "## Deal",
    'cl.experiment(cl.random_hand(cl.CUBE, 2).sum("number") >= 4, title="Four or more?")',
    "## More",
    'cl.exercises(cl.Problem("6 + 6?", 12))',
)
_numbers = count(1)


def go_to(lesson, title):
    step = [each["title"] for each in lesson.plan["steps"]].index(title)
    lesson.set_pace(Pace(first=step, last=step), step)


def opened_as_version_2(path, plan, work, records):
    """A class with this one activity, and Ada's work in it, as version 2 stored them."""
    with closing(Store(path)) as store:
        ada, number = store.add_student(b"Ada".hex().ljust(20, "x"), "Ada"), store.start(plan).id
        if work:
            store.keep(number, ada, work)
        for key, value in records.items():
            store.record(number, key, value)
        store._db.execute("DROP TABLE gradebook")
        store._db.execute("PRAGMA user_version = 2")
        store.commit()
    return Store(path)


class Drawn(Screen):
    def __init__(self, draw):
        super().__init__()
        self._draw = draw

    def draw(self):
        return el("div", self._draw())


class _AtDesk(StudentSession):
    """Takes messages as the server gives them."""

    def __init__(self, room, student):
        super().__init__(room, student)
        self._taking = False

    def handle(self, message):
        if self._taking:
            return super().handle(message)
        self._taking = True
        try:
            return self.take(message, "page", next(_numbers))
        finally:
            self._taking = False


class Live(Page):
    """Always looks before it acts."""

    def nodes(self, within=""):
        self.look()
        return super().nodes(within)

    def words(self):
        self.look()
        return super().words()

    def answer(self, *answers):
        for each in answers:
            self.send(self.offering("submit", "cl-exercises")[0], "submit", {"answer": str(each)})

    def write(self, text, *, send=True):
        self.send(self.offering("input")[0], "input", text)
        if send:
            self.send_answer(text)

    def send_answer(self, text):
        self.send(self.offering("submit", "cl-asking")[0], "submit", {"answer": text})


class Classroom:
    def __init__(self, folder):
        self._folder = folder
        self.file = notebook(folder / "dice.ipynb", *CELLS)
        self._open([self.file])
        self.controls = Live(Drawn(lambda: self._drawn("controls")))
        self.quick = Live(Drawn(lambda: quick_question(self.room)))
        self.board = Live(Drawn(lambda: self._drawn("board")))

    def _drawn(self, what):
        return self.room.activity and getattr(self.room.activity, what)()

    def _open(self, own):
        self.room = Room(Store(self._folder / "Year 9.sqlite3"), NOTEBOOKS, "http://here/")
        self.room.shelf = Shelf(NOTEBOOKS, own)

    def restart(self):
        self.room.store.commit()
        self.room.store.close()
        self._open([])

    def student(self, name):
        student = self.room.join(name.encode().hex().ljust(20, "x"), name)
        page = Live(_AtDesk(self.room, student))
        page.id = student
        return page

    def start(self, kind, **plan):
        if kind in ("lesson", "exercises"):
            plan["notebook"] = str(self.file.with_suffix(""))
        self.room.start(self.room.prepared({"kind": kind, **plan}))
        return self.room.activity

    def ask(self, question, choices=""):
        self.quick.submit("quick question", question=question, choices=choices)
        return self.quick.screen.problem

    def cells(self, page):
        done = json.loads(json.dumps(self.room.work[page.id]))
        return self.room.activity.progress(done).cells
