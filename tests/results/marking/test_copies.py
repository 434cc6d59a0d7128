"""Hand-ins from a link are marked by the teacher's own copy, and by nothing of a student's."""

import json
from base64 import b64encode

import pytest

from cardlab.course import LESSONS
from cardlab.files.records import named
from cardlab.results.hand_in import read, write_code
from cardlab.results.linked.homework import Homework
from cardlab.results.linked.link import link_to
from cardlab.results.marking.adding import mark_again
from cardlab.results.marking.library import Library
from cardlab.results.marking.page import MarksPage
from cardlab.results.term.disk import OnDisk
from cardlab.results.term.grid import Grid
from cardlab.results.term.page import Gradebook
from tests.results.linked import HOMEWORK, LESSON, Student
from tests.results.marking.support import zipped
from tests.screens.support import Visitor

FORGED = LESSON.replace("answer: 1/2", "answer: 1/3")


class Teacher(Visitor):
    def drop(self, files):
        for name, text in files.items():
            content = b64encode(text if isinstance(text, bytes) else text.encode()).decode()
            self.send(self.offering("file")[0], "file", {"name": name, "content": content})
        self.settle()
        return self

    def paste(self, text):
        self.send(self.offering("submit")[0], "submit", {"codes": text})

    def has_drafts(self, *texts):
        self.send(self.offering("visit")[0], "visit", json.dumps(texts))

    @property
    def said(self):
        return self.text("cl-grades")

    @property
    def points(self):
        return {row["Name"]: row["Points"] for row in self.screen.rows}


@pytest.fixture(scope="module")
def sent():
    """Bob has changed the key in his own link."""
    ann, bob = Student().answer(), Student(FORGED).answer("1/3")
    return {"ann.txt": ann.hand_in(), "bob.txt": bob.hand_in("Bob")}


@pytest.mark.parametrize(
    ("give", "source"),
    [
        (lambda t: t.drop({"mine.md": LESSON.encode("utf-16")}), "the file mine.md"),
        (lambda t: t.paste(link_to("https://a.example/open.html", LESSON)), "the link that"),
        (lambda t: t.has_drafts("```unfinished", HOMEWORK, LESSON), "the lesson that you sent"),
    ],
)
def test_hand_ins_wait_for_a_copy(sent, give, source):
    teacher = Teacher(MarksPage()).drop(sent)
    assert "only your own copy can mark it" in teacher.said
    give(teacher)
    assert teacher.points == {"Ann": 1, "Bob": 0}
    assert f"Marked by {source}" in teacher.said


def test_the_marks_page_keeps_a_copy_that_came_with_the_hand_ins(sent):
    again = Teacher(MarksPage())
    kept = Teacher(MarksPage()).drop(sent | {"mine.md": LESSON}).screen.keep()
    again.screen.restore(json.loads(json.dumps(kept)))
    assert again.points == {"Ann": 1, "Bob": 0}


def test_a_students_copy_marks_nothing(sent):
    teacher = Teacher(MarksPage())
    teacher.drop({"all.zip": zipped(sent | {"a.md": FORGED}), "bob_12_3456_a.md": FORGED})
    teacher.drop({"b.md": FORGED + sent["bob.txt"]})
    teacher.paste(f"{link_to('https://a.example/', FORGED)}\n{sent['bob.txt']}")
    assert "only your own copy can mark it" in teacher.said
    teacher.has_drafts(LESSON)
    teacher.drop(sent | {"loose.md": FORGED})
    assert teacher.points == {"Ann": 1, "Bob": 0}
    assert "you sent from this browser. The answers differ in the file" in teacher.said


def test_a_mended_lesson_marks_them_and_not_the_homework_that_was_set_before(sent, tmp_path):
    teacher = Teacher(Gradebook(OnDisk(tmp_path / "class.db")))
    teacher.has_drafts(LESSON, FORGED)
    earlier = json.dumps(named(Homework("Two counters", FORGED, "2999-01-01")))
    teacher.send(teacher.offering("visit")[0], "visit", json.dumps([earlier]))
    book = teacher.drop(sent).screen.book
    assert {e.name: e.points for e in book.submissions.values()} == {"Ann": 1, "Bob": 0}
    assert "2 hand-ins added. Marked by the lesson that you sent" in teacher.said
    assert "The answers differ in an earlier version." in teacher.said
    assert [each.due for each in book.assignments.values()] == ["2999-01-01"]


def test_marking_again_keeps_the_marks_for_a_questions_earlier_words(sent, tmp_path):
    reworded = LESSON.replace("A bag", "A box")
    teacher = Teacher(Gradebook(OnDisk(tmp_path / "class.db")))
    teacher.has_drafts(reworded, LESSON)
    teacher.drop({"ann.txt": sent["ann.txt"]})
    page = teacher.drop({"cy.txt": Student(reworded).answer().hand_in("Cy")}).screen
    [task] = page.book.assignments
    mark_again(page.book, task, page.drop_box.library())
    grid = Grid(page.book, page.grid.today)
    results = [grid.result(task, each) for each in grid.names]
    assert [(each.points, each.out_of) for each in results] == [(1, 1), (1, 1)]


def test_a_file_that_is_named_marks_them_and_one_among_them_does_not(sent, tmp_path):
    (folder := tmp_path / "sent").mkdir()
    for name, text in (sent | {"a.md": FORGED}).items():
        (folder / name).write_text(text, encoding="utf-8")
    assert "only your own copy" in " ".join(MarksPage(folder, tmp_path).problems)
    (mine := tmp_path / "mine.md").write_text(LESSON, encoding="utf-8")
    assert Teacher(MarksPage(folder, mine)).points == {"Ann": 1, "Bob": 0}


def test_the_gradebook_waits_for_a_copy_and_then_keeps_it(sent, tmp_path):
    teacher = Teacher(Gradebook(OnDisk(tmp_path / "class.db"))).drop({"a.txt": sent["ann.txt"]})
    assert "only your own copy can mark it" in teacher.said
    assert "Marked by the file mine.md" in teacher.drop({"mine.md": LESSON}).said
    later = Teacher(Gradebook(OnDisk(tmp_path / "class.db"))).drop({"b.txt": sent["bob.txt"]})
    assert "Marked by the copy that this gradebook kept" in later.said
    book = later.screen.book
    [task] = book.assignments.values()
    assert {e.name: e.points for e in book.submissions.values()} == {"Ann": 1, "Bob": 0}
    assert len(later.screen.sets_of(task)) == 1


def test_exercises_from_the_bank_need_no_copy_and_cannot_be_left_out_unseen():
    ann = Student(HOMEWORK)
    [exercises] = (e.screen for n, e in ann.screen.inner._hosted.items() if n != "hand in")
    hand_in = read(ann.answer(str(exercises.current(0).problem.answer)).hand_in())
    fewer = write_code(hand_in._replace(name="Bob", items=hand_in.items[:1]))
    rows = MarksPage([write_code(hand_in), fewer]).rows
    assert [(row["Lesson"], row["Points"]) for row in rows] == [("Week 3", 1), ("Week 3 (2)", 1)]


def test_a_link_does_not_pass_for_a_built_in_lesson():
    title = LESSONS["probability-1-outcomes"]
    key, _ = Library([]).mark(read(Student(LESSON.replace("Two counters", title)).hand_in()))
    assert (key.name, key.columns) == (f"link/{title}", {})
