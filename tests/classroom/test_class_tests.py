"""Tests in a live class, and every kind of answer in one: alone, and as part of a lesson."""

import csv
import io
import json
import re
import time
from random import Random

import pytest

from cardlab.classroom import marks
from cardlab.classroom._connections import Page, Pages
from cardlab.classroom._limits import LARGEST_MESSAGE
from cardlab.classroom.questions.exercises import scored_in
from cardlab.classroom.teacher._attention import as_it_is
from cardlab.classroom.teacher.page import Teacher
from cardlab.classroom.teacher.projector import Projector
from cardlab.course.bank import everything
from cardlab.questions.kinds.number import Number
from cardlab.questions.kinds.written import LONGEST_ANSWER
from tests.classroom.questioning import Classroom, Live, go_to
from tests.lessons.support import notebook

pytestmark = pytest.mark.slow

PAPER = """cl.exercises([
    cl.Problem("3 + 4?", 7, marks=2, solution="Count on from 4."),
    cl.Problem("Two sums.", parts={
        "a": cl.Problem("2 + 2?", 4, slips={5: "One too many."}),
        "b": cl.Problem("Double it.", lambda a: 2 * a, marks=2, slips={3: "That is too few."}),
        "c": cl.Problem("Why?", marks=3),
    }),
    cl.Problem("Which are even?", {2, 4}, choices=[1, 2, 3, 4], marks=2),
], test=TEST, id="paper")"""


def write(school, paper=PAPER, test=True):
    cells = "import cardlab as cl", "## Paper", paper.replace("TEST", str(test)), "## After"
    notebook(school.file, *cells, 'cl.ask("What was hard?", marks=2)')


def control(page, event, key):
    return next(each for each in page.offering(event) if each["key"].split("/")[-1] == key)


def typing(page, place, text, part=""):
    """The message, as it would be made now."""
    box = control(page, "input", " ".join(filter(None, [f"answer {place} 0", part, "answer"])))
    return page.message(box, "input", text) | {"made": time.time()}


def type_in(page, place, text, part=""):
    page.click(f"Question {place + 1}")
    page.screen.handle(typing(page, place, text, part))


def rows(school):
    table = marks.download(school.room, "csv", school.room.activities()[0].id).text
    return {row["Name"]: row for row in csv.DictReader(io.StringIO(table.lstrip("\ufeff")))}


def points(school, name):
    return tuple(rows(school)[name][each].removesuffix(".0") for each in ("Points", "Out of"))


def press(school, *labels):
    for label in labels:
        school.controls.click(label)


@pytest.fixture
def school(tmp_path):
    school = Classroom(tmp_path)
    yield school
    school.room.store.close()


@pytest.fixture(params=["exercises", "lesson"])
def sitting(school, request):
    write(school)
    school.start(request.param, id="paper")
    return school


def test_only_the_teacher_has_marks_until_they_are_shown(sitting):
    ada, ben = sitting.student("Ada"), sitting.student("Ben")
    for wrong in "1234":
        type_in(ben, 0, wrong)
    type_in(ada, 0, "7")
    for part, text in {"a": "5", "b": "10", "c": "It is twice as much."}.items():
        type_in(ada, 1, text, part)
    assert [cell.sign for cell in sitting.cells(ada).values()] == ["2", "2✎"]
    assert points(sitting, "Ada") == ("4", "7")
    assert "stuck" not in [each.flag for each in as_it_is(sitting.room)]
    assert "Finish" not in ada.words()
    assert "answered each: Question 12 (100%) Question 21 (50%)" in sitting.board.words()
    teacher = Live(Teacher(sitting.room)).words()
    assert "(a) One too many." in teacher
    assert "waiting to be marked: 1" in teacher
    assert "(c) It is twice as much." in teacher

    press(sitting, "End the test")
    assert "Not finished: Ada and Ben." in sitting.controls.words()
    press(sitting, "End it")
    assert "You answered 2 of 3 in full" in ada.words()
    assert not ada.offering("input")
    assert "answered each" in sitting.board.words()
    press(sitting, "Show the marks", "Yes")
    assert "4 of 7 marks , and 3 marks for your teacher to mark" in ada.words()
    assert "You answered “4”. The answer is 7." in ben.words()
    assert "Question 150% Question 2, so far22%" in sitting.board.words()

    sitting.file.unlink()
    sitting.restart()
    assert points(sitting, "Ada") == ("4", "7")
    assert "to be marked,(c) It is twice as much." in sitting.room.as_csv()


@pytest.mark.parametrize("move_on", [False, True])
def test_typing_is_judged_by_when_it_was_done(sitting, move_on):
    ada = sitting.student("Ada")
    type_in(ada, 0, "1")
    in_time = typing(ada, 0, "7") | {"waited": True}
    ada.click("Question 3")
    tap = ada.message(control(ada, "click", "answer 2 0 2"), "click") | {"made": time.time()}
    press(sitting, "End the test", "End it and show")
    if move_on:
        sitting.ask("Was it fair?")
    sitting.restart()
    ada = sitting.student("Ada")
    ada.screen.handle(in_time)
    ada.look()
    ada.screen.handle(tap)
    ada.look()
    too_late = ada.screen.handle(in_time | {"value": "8", "made": time.time()})
    assert "did not count" in too_late.notice
    assert points(sitting, "Ada") == ("3", "10")
    sitting.room.reopen(1)
    assert "3 of 10 marks" in ada.words()
    assert ", late" in scored_in(sitting.room.activity)[0].progress(work_of(sitting, ada)).words


def work_of(school, page):
    return scored_in(school.room.activity)[0].work[page.id]


def test_someone_who_was_away_sees_no_answer_and_sits_it_later(sitting):
    ada, ben, cal = map(sitting.student, ("Ada", "Ben", "Cal"))
    sitting.room.online = {ada.id, cal.id}
    type_in(ada, 0, "7")
    press(sitting, "End the test", "End it and show")
    sitting.room.online.add(ben.id)
    sitting.room.note_who_is_here()
    assert "ask your teacher to let you sit it" in ben.words()
    assert (points(sitting, "Ben"), points(sitting, "Cal")) == (("", ""), ("0", "10"))
    board = sitting.board.words()
    for page in (ada, ben):  # she has seen the answers
        sitting.controls.send(
            sitting.controls.offering("submit")[0], "submit", {"student": str(page.id)}
        )
    assert not ada.offering("input")
    type_in(ben, 0, "7")
    assert not re.search(r"[\d¼½¾] mark", ben.words().replace("2 marks", ""))
    assert sitting.board.words() == board
    press(sitting, "End the test", "End it")
    assert "2 of 10 marks" in ben.words()
    assert points(sitting, "Ben") == ("2", "10")


def test_a_test_outlasts_a_pause_and_another_activity(sitting):
    ada, test = sitting.student("Ada"), sitting.room.activity
    ada.look()
    message = typing(ada, 0, "7")
    test.pause(True)
    assert ada.screen.handle(message).held
    test.pause(False)
    ada.screen.handle(message)
    sitting.ask("Ready?")
    sitting.restart()
    sitting.room.reopen(test.id)
    box = control(sitting.student("Ada"), "input", "answer 0 0 answer")
    assert box["attributes"]["value"] == "7"


def test_a_corrected_key_changes_a_tests_marks_only_when_the_teacher_says(sitting):
    type_in(sitting.student("Ada"), 0, "8")
    press(sitting, "End the test", "End it and show")
    write(sitting, PAPER.replace(", 7,", ", 8,"))
    sitting.restart()
    assert points(sitting, "Ada") == ("0", "10")
    Live(Teacher(sitting.room)).click("Mark these again")
    assert points(sitting, "Ada") == ("2", "10")
    assert "2 of 10 marks" in sitting.student("Ada").words()


def test_practice_has_weighted_and_partial_points(school):
    write(school, test=False)
    lesson, ada = school.start("lesson"), school.student("Ada")
    ada.answer(7)
    ada.click("Exercise 2")
    ada.send(control(ada, "submit", "answer 1 0 a"), "submit", {"answer": "4"})
    assert school.cells(ada)["paper/2"][:2] == ("seen", 0)
    assert school.cells(ada)["paper/2"].words == "right so far: 1 of 6 marks"
    ada.send(control(ada, "submit", "answer 1 0 b"), "submit", {"answer": "3"})
    Pages(school.room)  # which has the students’ screens
    teacher = Live(Teacher(school.room))
    teacher.click(teacher.keyed(f"watch {ada.id}"))
    assert "“(b) 3” (b) That is too few." in teacher.text("cl-teach-troubles")
    assert points(school, "Ada") == ("3", "10")
    go_to(lesson, "After")
    assert points(school, "Ada") == ("3", "12")
    ada.write("The doubling")
    assert points(school, "Ada") == ("3", "10")
    assert rows(school)["Ada"]["Written 1"] == "to be marked"
    assert "written answer to be marked,The doubling" in school.room.as_csv()


def test_a_picture_beside_the_notebook_is_shown(school):
    write(school, 'cl.exercises(cl.Problem("![A spinner](spinner.svg)", 1), id="paper")')
    school.file.with_name("spinner.svg").write_text("<svg/>")
    for kind in ("exercises", "lesson"):
        school.start(kind, id="paper")
        assert "img" in [each["tag"] for each in school.student("Ada").nodes()]


def test_the_longest_written_answer_fits_in_a_message():
    assert len(json.dumps('"\n' * (LONGEST_ANSWER // 2))) + 1000 < LARGEST_MESSAGE


EVERY_KIND = """
from fractions import Fraction
n = KEY
first, second = cl.random_cards({"red": n, "blue": 3}, 2)
a, b = cl.events({"A": 12, "B": 8, "A and B": n}, total=30)
# In practice, the advice says whether a chance or a count is wanted.
number = 12 if TEST and n == 4 else Fraction(1, n + 1)
cl.exercises([
    cl.Problem("A number?", number, hint="Think.", solution=f"It is {n}."),
    cl.Problem("In a form?", Fraction(1, n + 1), form="simplest"),
    cl.Problem("Which one?", n, choices=[1, 2, 3, 4]),
    cl.Problem("Which ones?", set(range(1, n)), choices=[1, 2, 3, 4]),
    cl.Problem("Why?", marks=2, solution=f"Because {n}."),
    cl.Problem("Parts.", parts={"a": cl.Problem("One?", n), "b": cl.Problem("Two?", lambda a: a)}),
    cl.Problem("A tree.", cl.tree(first, second), marks=2),
    cl.Problem("A Venn diagram.", cl.venn(a, b)),
    cl.Problem("A table.", cl.joint(a, b)),
    cl.Problem("A distribution.", cl.distribution(cl.random_hand({"x": n, "y": 3}, 2).count("x"))),
    cl.Problem("Shade.", cl.shade(a & b if n == 2 else a | b, a, b)),
    cl.Problem("Squares.", cl.shade(cl.roll(cl.DIE) + cl.roll(cl.DIE) == n + 3)),
    cl.Problem("An expression in n.", cl.Formula(f"{n}/n")),
], test=TEST, id="paper")"""


class Socket:
    """All that is sent to one page, word for word."""

    def __init__(self, room):
        self.pages, self.page, self.sent = Pages(room), Page(), []
        self.pages.hear(self.page, {"role": "student", "token": b"Ada".hex().ljust(20, "x")})
        self.describe()
        del self.sent[0]["class"], self.sent[0]["now"]

    def describe(self):
        self.sent += [json.loads(text) for _, text in self.pages.release()]
        return next(each["description"] for each in reversed(self.sent) if "description" in each)

    def handle(self, message):
        self.pages.hear(self.page, message | {"number": len(self.sent)})


def messages(folder, kind, key, test):
    """Those before any answer is earned, and then all of them."""
    folder.mkdir()
    school = Classroom(folder)
    write(school, EVERY_KIND.replace("KEY", str(key)), test)
    (paper,) = scored_in(school.start(kind, id="paper"))
    school.student("Ada")
    ada, board = Live(socket := Socket(school.room)), Live(Projector(school.room))
    for number in range(1, len(paper.exercises) + 1):
        ada.click(f"{'Question' if test else 'Exercise'} {number}")
        for text in ("what", "1/3", "2"):
            for box in ada.offering("input"):
                ada.send(box, "input", text)
        picks = ("answer ", "choice ") if test else ("answer ",)
        taps = [n for n in ada.offering("click") if any(each in n["key"] for each in picks)]
        for each in taps[1::-1]:
            ada.click(each)
        for form in ada.offering("submit") * test:
            ada.send(form, "submit", {})
        socket.sent.append({"projector": board.text("cl-class-slide")})
    if test:
        assert len(paper.work[1]["ended"]) == len(paper.exercises)
        press(school, "End the test", "End it")
    ada.look()
    before = list(socket.sent)
    if test:
        press(school, "Show the marks", "Yes")
    else:
        ada.click("Exercise 1")
        ada.answer("1/3")
    ada.look()
    school.room.store.close()
    return before, socket.sent


@pytest.mark.parametrize("test", [True, False])
@pytest.mark.parametrize("kind", ["exercises", "lesson"])
def test_no_message_depends_on_the_key_until_it_is_earned(tmp_path, kind, test):
    one, other = (messages(tmp_path / str(key), kind, key, test) for key in (2, 4))
    assert one[0] == other[0]
    assert one[1] != other[1]


def test_the_bank_is_set_beside_a_notebooks_own_and_its_mistakes_are_practised(school):
    write(school, test=False)
    teacher, ada = Live(Teacher(school.room)), school.student("Ada")

    def wait():
        teacher.look()
        while school.room.jobs:
            job = school.room.jobs.pop()
            job.then(job.work())

    teacher.send(teacher.keyed("kind"), "change", "exercises")
    wait()
    teacher.click("Add some from the bank")
    numbers = [e for e in everything().values() if isinstance(e(Random(1))._kind, Number)]
    for each in numbers[:2]:
        teacher.click(teacher.keyed(f"tick {each.id}"))
    teacher.send(teacher.keyed("mode"), "change", "test")
    teacher.click("Start")
    wait()
    school.restart()
    ada, test = school.student("Ada"), school.room.activity
    assert test.marks[2:] == [2, 6, 2]
    type_in(ada, 0, "0")
    type_in(ada, 1, ada.screen._screen.current(1).problem._kind.right.split(" ")[0])
    type_in(ada, 2, "7")
    press(school, "End the test", "End it")
    school.start("practice")
    assert "Nothing to practise yet" in ada.words()  # or she would know what was wrong
    school.room.reopen(test.id)
    press(school, "Show the marks", "Yes")
    before = points(school, "Ada")
    ada.click("Exercise 1")
    ada.click("Try another like it")
    ada.answer(ada.screen._screen.current(0).problem._kind.right.split(" ")[0])
    assert "✓ Right." in ada.words()
    press(school, "Have them practise")
    assert "1 question to go" in ada.words()
    assert "Two sums." in ada.words()  # the teacher's own, which she left blank
    ada.answer(ada.screen._screen.inner.current(0).problem._kind.right.split(" ")[0])
    school.restart()
    school.start("practice")
    assert "That is all for today" in school.student("Ada").words()
    assert points(school, "Ada") == before
