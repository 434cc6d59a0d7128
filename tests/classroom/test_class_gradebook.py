"""A live class's gradebook: its lessons in any host, its page, and feedback on students' pages."""

import json
import pickle
import socket
from base64 import b64encode
from pathlib import Path
from unittest.mock import Mock

import pytest

from cardlab.classroom._connections import Page, Pages
from cardlab.classroom._limits import LARGEST_MESSAGE
from cardlab.classroom.teacher.page import Teacher
from cardlab.course.bank import everything, stored_as
from cardlab.results.store import NotSaved
from cardlab.results.term import roster
from cardlab.results.term.class_copy import ClassCopy, OwnHome
from cardlab.results.term.disk import OnDisk
from cardlab.results.term.grid import Grid
from cardlab.results.term.records import Student
from cardlab.results.term.works import give_mark
from tests.classroom.questioning import Classroom, Live, go_to
from tests.classroom.support import Class, Line, cardlab_after
from tests.classroom.test_class_marks import SAVED
from tests.classroom.test_class_tests import points, press, type_in, write
from tests.cli.servers import PATIENCE
from tests.lessons.support import notebook
from tests.results.term.support import TODAY, hand_in, mark_and_comment, student

pytestmark = pytest.mark.slow

LESSON = "probability-1-outcomes"
SUMS = 'cl.exercises([cl.Problem("3 + 4?", 7, marks={}), cl.Problem("5 + 4?", 9)])'
WHY = 'cl.ask("Why is 7 likeliest?", marks={})'


class School(Classroom):
    def edit(self, sums=2, why=3):
        cells = "import cardlab as cl", "## Sums", SUMS.format(sums), WHY.format(why)
        notebook(self.file, *cells)

    def settle(self):
        """As the server would."""
        pages = self.pages = getattr(self, "pages", None) or Pages(self.room)
        while pages.release() or self.room.jobs:
            for job in [self.room.jobs.pop(0) for _ in self.room.jobs[:]]:
                job.then((pickle.loads(pickle.dumps(job.work)) if job.apart else job.work)())

    def change(self, work):
        home = self.room.gradebook
        home.copy_again()
        home.use(lambda: (work(home.book), home.save()), lambda _: None)
        self.settle()

    def elsewhere(self):
        store = self.room.store
        return OwnHome(ClassCopy(store.path, store.name, store.backup())).book

    def rows(self):
        grid = Grid(self.elsewhere(), TODAY)
        return {
            label: [grid.result(each, name)[:4] for each in grid.assignments]
            for name, label in grid.names.items()
        }


@pytest.fixture
def school(tmp_path):
    school = School(tmp_path)
    school.edit()
    yield school
    school.room.store.close()


@pytest.fixture
def taught(school):
    school.ada, school.ben = school.student("Ada"), school.student("Benji")
    go_to(school.start("lesson"), "Sums")
    school.ada.answer(7)
    school.ada.write("Six ways, said Ada.")
    return school


def match(book, place=1, name="Augusta King"):
    roster.add_class_list(book, [Student("Augusta King"), Student("Benedict Other")])
    roster.match(book, f"place {place}", student(book, name))
    for each, task in book.assignments.items():
        book.assignments[each] = task._replace(given_back=True)


def test_a_lesson_is_a_task_and_marks_for_words_outlast_more_work(taught):
    assert taught.rows() == {"Ada": [("marked", 2, 3, 3)], "Benji": [("missing", 0, 0, 0)]}

    def mark(book):
        [task] = book.assignments.values()
        assert task.lesson == "dice"
        give_mark(book, [*book.submissions], task.questions[-1], 2, for_words=True)

    taught.change(mark)
    assert taught.elsewhere().take_changes() == []
    taught.ada.click("Next exercise")
    taught.ada.answer(9)
    assert taught.rows()["Ada"] == [("marked", 5, 6, 0)]
    assert points(taught, "Ada") == ("5", "6")
    next(iter(taught.room.activity.parts.values())).record("counts", False)
    assert taught.rows()["Ada"] == [("marked", 2, 3, 0)]


def test_exercises_set_alone_have_their_lesson_and_their_skills(school):
    school.room.start(school.room.prepared({"kind": "exercises", "lesson": LESSON}))
    [task] = school.elsewhere().assignments.values()
    assert task.lesson == LESSON
    assert all(stored_as(*each.key) for each in task.questions)


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_a_released_class_shows_its_lessons(version):
    path = SAVED / f"version-{version}.sqlite3"
    book = OwnHome(ClassCopy(path, "Old", path.read_bytes())).book
    solved = ",1" in {
        line[-2:]
        for line in path.with_suffix(".csv").read_text("utf-8").splitlines()
        if " solved," in line
    }
    assert any(each.out_of for each in book.submissions.values())
    assert any(each.points for each in book.submissions.values()) == solved


def test_renaming_removing_and_erasing_carry_through(taught):
    room = taught.room
    taught.change(
        lambda book: mark_and_comment(book, [*book.submissions], *_why(book), comment="Lovely")
    )
    room.rename(1, "Addy")
    marked = taught.rows()["Addy"]
    room.remove(1)
    assert list(taught.rows()) == ["Benji"]
    room.put_back(1)
    assert taught.rows()["Addy"] == marked == [("marked", 5, 6, 0)]
    taught.change(match)
    room.remove(1)
    assert taught.rows()["Augusta King"] == [("missing", 0, 0, 0)]
    room.gradebook.erase_removed()
    room.store.commit()
    left = room.store.path.read_bytes()
    assert not [each for each in (b"Ada", b"Addy", b"Lovely", b"place 1") if each in left]
    kinds = {kind for (kind,) in room.store.db.execute("SELECT kind FROM gradebook")}
    assert kinds == {"student", "alias", "assignment"}


def _why(book):
    return next(iter(book.assignments.values())).questions[-1], 3


def test_feedback_closes_with_its_match_or_its_device(taught):
    ada, ben = taught.ada, taught.ben

    def opened():
        ada.click("My feedback")
        taught.settle()
        return "Feedback for Augusta King" in ada.words()

    taught.change(lambda book: None)
    assert "My feedback" not in ada.words()
    taught.change(match)
    assert opened()
    assert "feedback" not in ben.words()
    assert "The answers come when" in ada.words()
    taught.room.end()
    taught.room.places.leave(ada.id)
    assert "Augusta" not in ada.words()
    assert opened()
    taught.change(lambda book: match(book, name="Benedict Other"))
    assert "Feedback for" not in ada.words()
    taught.change(lambda book: roster.undo_match(book, "place 1"))
    assert "feedback" not in ada.words()


def test_feedback_shows_nothing_of_a_test_before_the_teacher_does(school):
    write(school)
    ada, ben = school.student("Ada"), school.student("Benji")
    school.start("exercises", id="paper")
    type_in(ada, 0, "7")
    school.change(lambda book: (match(book), match(book, 2, "Benedict Other")))
    assert "My feedback" not in ada.words()

    def feedback(page):
        page.click("My feedback")
        school.settle()
        return page.text("cl-place-feedback")

    press(school, "End the test…", "End it")
    assert "has not shown" in feedback(ada)
    ada.click("Close my feedback")
    press(school, "Show the marks…", "Yes, show the marks")
    assert "2 out of" in feedback(ada)
    assert "has not shown" in feedback(ben)
    assert school.rows()["Benedict Other"] == [("missing", 0, 0, 0)]


def test_hidden_names_cover_the_gradebook_and_practice_starts_from_it(taught):
    taught.settle()
    page, room = Page(), taught.room
    taught.pages.hear(page, {"role": "gradebook", "secret": room.store.secret})
    taught.settle()
    assert "Benji" in json.dumps(page.screen.describe())
    room.hide_names(True)
    [(_, sent)] = taught.pages.release()
    assert "Names are hidden" in sent
    assert "Benji" not in sent
    page.screen._inner.start_practice("Practice: trees", [next(iter(everything()))])
    page.screen.take({})
    taught.settle()
    assert room.activity.title == "Practice: trees"


def test_the_page_never_shows_what_the_disk_refused(taught, monkeypatch):
    taught.settle()
    page, pages, room = Page(), taught.pages, taught.room
    pages.hear(page, {"role": "gradebook", "secret": room.store.secret})
    taught.settle()
    pages.hear(page, {"number": 1, "turn": 0, "key": "Students", "event": "click"})
    taught.settle()
    message = {"key": "names", "event": "submit", "value": {"names": "Augusta King"}}
    pages.hear(page, message | {"number": 2, "turn": page.screen.describe()["turn"]})
    pages.release()
    job = room.jobs.pop()
    job.then(job.work())
    assert "1 added" in json.dumps(page.screen.describe())
    with monkeypatch.context() as full:
        full.setattr(room.store, "commit", Mock(side_effect=NotSaved("The disk is full.")))
        [(_, sent)] = pages.release()
    assert "could not be saved" in sent
    assert "Augusta" not in sent
    taught.settle()
    assert "Augusta" not in json.dumps(page.screen.describe())
    assert "Augusta King" not in taught.rows()


@pytest.mark.parametrize(("choice", "after"), [("Mark these again", 5), ("Keep their marks", 2)])
def test_what_a_question_is_worth_stands_until_the_teacher_chooses(taught, choice, after):
    taught.edit(sums=5, why=1)
    taught.restart()
    assert taught.rows()["Ada"] == [("marked", 2, 3, 3)]
    assert "5 marks" not in taught.student("Benji").words()
    teacher = Live(Teacher(taught.room))
    assert "2 of 2, right first time 5 of 5" in " ".join(teacher.text("cl-class-changes").split())
    for _ in range(2):
        teacher.look()
        teacher.click(next(n for n in teacher.offering("click") if choice in json.dumps(n)))
    taught.student("Benji").answer(7)
    taught.restart()
    assert not Live(Teacher(taught.room)).text("cl-class-changes")
    assert taught.rows()["Ada"] == [("marked", after, after + 1, 1 if after == 5 else 3)]


def test_feedback_has_the_working_of_a_teachers_own_exercise(school):
    sums = 'cl.exercises([cl.Problem("3 + 4?", 7, solution="Count on from four.")])'
    notebook(school.file, "import cardlab as cl", "## Sums", sums)
    ada = school.student("Ada")
    go_to(school.start("lesson"), "Sums")
    ada.answer(8)
    school.room.end()
    school.change(match)
    ada.click("My feedback")
    school.settle()
    assert "Count on from four." in ada.words()


def test_a_term_is_first_read_apart_and_each_download_can_be_sent_there(taught):
    page, pages = Page(), Pages(taught.room)
    taught.pages = pages
    pages.hear(page, {"role": "gradebook", "secret": taught.room.store.secret})
    pages.release()
    assert [job.apart for job in taught.room.jobs] == [True]
    taught.settle()
    taught.change(match)

    def press(key):
        turn = page.screen.describe()["turn"]
        pages.hear(page, {"number": 1, "turn": turn, "key": key, "event": "click"})
        sent = pages.release()
        while taught.room.jobs:
            job = taught.room.jobs.pop()
            job.then((pickle.loads(pickle.dumps(job.work)) if job.apart else job.work)())
            sent += pages.release()
        return [file for _, text in sent if (file := json.loads(text).get("download"))]

    assert not press("Download")
    assert "Augusta King,2" in press("Download CSV")[0]["text"]
    assert press("Download workbook")[0]["name"] == "Year 9 marks.xlsx"
    press("Give back")
    assert press("zip")[0]["name"] == "Year 9 feedback.zip"


HOLDING = """
import functools, sys
sys.path.append({root!r})
from cardlab.classroom import downloads
from tests.classroom.held import until_released
downloads.encoded = functools.partial(until_released, {port})
"""


def test_clicks_and_start_are_served_while_downloads_are_made(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as gate:
        gate.settimeout(PATIENCE)
        code = HOLDING.format(root=str(Path(__file__).parents[2]), port=gate.getsockname()[1])
        with Class(tmp_path, cardlab=cardlab_after(code)) as room:
            teacher, ada = room.teacher(), room.student("Ada")
            teacher.start(kind="exercises")
            book = room.gradebook()
            book.click("Download")
            book.click("Download CSV")
            teacher.click("Download a backup")
            with gate.accept()[0] as one, gate.accept()[0] as other:
                assert room.process.pid not in (int(one.recv(20)), int(other.recv(20)))
                teacher.start(kind="game")
                ada.until("Duel 1")
                ada.click("My code")
                assert "Your personal code is" in ada.words()
                book.click("Students")
                assert "Making your download" in book.words()
            assert "Ada" in book.file()["text"]
            assert teacher.file()["name"] == "Year 9.sqlite3"


def test_the_roster_reaches_no_socket_but_the_gradebooks(tmp_path):
    with Class(tmp_path) as room:
        board, ada, ben = room.projector(), room.student("Ada"), room.student("Benji")
        stranger = Line(room, role="gradebook", secret="a guess")
        assert list(stranger.received[0]) == ["refused"]
        page = room.gradebook()
        page.click("Students")
        [chooser] = page.offering("file")
        names = "Augusta King\nBenedict Other" + " " * LARGEST_MESSAGE
        page.send(chooser, "file", {"name": "9.txt", "content": b64encode(names.encode()).decode()})
        assert "2 added" in page.words()

        other = OnDisk(next(tmp_path.rglob("*.sqlite3")))  # as `cardlab marks --class` would
        hand_in(other.book, "Augusta King", words="Mine")
        hand_in(other.book, "Benedict Other", words="Private words")
        match(other.book)
        other.save()
        ada.until("My feedback")
        ada.click("My feedback")
        ada.until("Feedback for Augusta King")

        page.screen.handle({})
        page.look()
        for label in ("Edit Augusta King", "Delete this student", "Delete all of it"):
            page.click(label)
        ada.until("Your nickname")
        for each in (board, ben, ada):
            each.screen.handle({})
            sent = each.screen.everything()
            assert "Benedict" not in sent
            assert "Private words" not in sent
            assert ("Augusta" in sent) == (each is ada)
        assert b"Augusta" not in other.path.read_bytes()
