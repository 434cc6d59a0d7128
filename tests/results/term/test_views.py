"""A cell, a student and Teach again, used as a teacher would."""

import json

import pytest

from cardlab.course.bank import everything
from cardlab.files.unpacking import File
from cardlab.questions.exercise_set import ExerciseSet
from cardlab.results.linked.page import OpenLesson
from cardlab.results.marking.adding import add_hand_ins
from cardlab.results.marking.library import Library
from cardlab.results.term import roster, works
from cardlab.results.term.page import Gradebook
from cardlab.results.term.records import Assignment, Question, Submission
from cardlab.results.term.skills import to_practise
from cardlab.results.term.views.cell import Cell, read_mark
from cardlab.results.term.views.student import OneStudent
from cardlab.results.term.written import written_for
from cardlab.text.refusal import Refusal
from tests.results.term.realistic import a_term
from tests.results.term.support import InMemory, empty_book, hand_in, rows, student
from tests.results.term.test_seen import tried
from tests.screens.questions.support import Student as Visitor

PUT_BACK = "if the first card goes back"


def opened(book, view, *about):
    page = Gradebook(InMemory(book))
    page.open(view(page, *about))
    return Visitor(page)


def write(teacher, kind, place, text):
    boxes = [each for each in teacher.offering("input") if each["key"].startswith(kind)]
    for end in range(bool(text), len(text) + 1):  # key by key
        teacher.send(boxes[place], "input", text[:end])


@pytest.fixture
def book():
    book = empty_book("Ann", "Bob")
    hand_in(book, "Ann", tries=("5", "6"), words="Because.")
    return book


@pytest.mark.parametrize("text", ["1.5", "1,5", "1½", " 1 ½", "1 1/2", "1.50"])
def test_a_mark_is_read_as_it_is_typed(text):
    assert read_mark(text, 2) == 1.5


@pytest.mark.parametrize("text", ["3/4", "80%", "3 out of 4", "-1", "5", "lots", ".", "1e0"])
def test_a_doubtful_mark_is_refused(text):
    with pytest.raises(Refusal):
        read_mark(text, 4)


def test_marks_and_comments_are_saved_and_taken_back(book):
    teacher = opened(book, Cell, "sums", student(book, "Ann"))
    write(teacher, "mark", 1, "1½")
    write(teacher, "comment", 1, "=Check it")
    write(teacher, "mark", 2, "2")
    assert rows(book)["Ann"] == [("marked", 3.5, 5)]
    write(teacher, "mark", 0, "4")
    assert rows(book)["Ann"] == [("marked", 4, 5)]
    for each in [e for e in teacher.offering("click") if e["key"].startswith("back ")][:2]:
        teacher.click(each)
    assert rows(book)["Ann"] == [("marked", 3, 5)]
    assert "=Check it" in [each.comment for each in book.marks.values()]
    write(teacher, "mark", 2, "")
    assert rows(book)["Ann"] == [("marked", 1, 2)]


def test_a_mark_for_words_outlasts_one_for_the_whole_exercise(tmp_path):
    book = a_term(tmp_path, size=1)
    [(name, task)] = [e for e in book.assignments.items() if e[1].title == "Tree diagrams"]
    answer = next(written_for(Gradebook(InMemory(book)).grid, name, {}))
    works.give_mark(book, answer.work, answer.question, 1, for_words=True)
    before, place = rows(book), task.questions.index(answer.question) + 1
    for text in ("0", "0.5", ""):
        write(opened(book, Cell, name, answer.student), "mark", place, text)
        assert (rows(book) == before) == (not text)


def test_the_start_of_a_bad_mark_is_not_saved(book):
    teacher = opened(book, Cell, "sums", student(book, "Ann"))
    write(teacher, "mark", 1, "2/3")
    assert rows(book)["Ann"] == [("marked", 1, 2)]
    teacher.click("Next")
    assert "Is that 2 out of 3" in teacher.text("cl-unread")
    assert "2/3" in teacher.boxes()


def test_a_missing_cell_is_marked_or_excused(book):
    teacher = opened(book, Cell, "sums", student(book, "Ann"))
    teacher.click("Next")
    write(teacher, "mark", 0, "5")
    assert rows(book)["Bob"] == [("marked", 5, 5)]
    teacher.click("Excused")
    assert rows(book) == {"Ann": [("marked", 1, 2)], "Bob": [("excused", 0, 0)]}


def test_another_work_of_theirs_is_opened_and_marked(book):
    hand_in(book, "Ann", work="again", tries=("7",), when="2030-03-02 09:00")
    teacher = opened(book, Cell, "sums", student(book, "Ann"))
    teacher.click("Other work")
    assert teacher.text("cl-tries").startswith("✗ 7")
    write(teacher, "mark", 1, "2")
    assert rows(book)["Ann"] == [("marked", 2, 5)]
    assert teacher.text("cl-tries").startswith("✗ 7")


def put_back(book, name, task, seed, wrong=True):
    """They slip once, with numbers of their own, and then get it right."""
    problem = ExerciseSet([everything()["one-then-another"]]).version(0, seed)
    question = Question(("set", "bank/one-then-another"), "exercise", "", 1)
    slip = next(str(each) for each, said in problem.slips.items() if PUT_BACK in said)
    works.put_assignment(book, task, Assignment(task, task, "2030-03-01", (question,)))
    new = Submission(task, roster.alias_of_sender(book, name), name, name)
    attempt = tried(problem, *[slip] * wrong, str(problem.answer), seed=seed)
    works.put_work(book, new, {question.key: attempt}, merge=True)


def test_a_student_has_skills_and_repeated_misconceptions(book):
    for seed, task in enumerate("ab", 1):
        put_back(book, "Ann", task, seed)
    teacher = opened(book, OneStudent, ann := student(book, "Ann"))
    teacher.settle()
    assert f"2 times: That is the chance {PUT_BACK}" in teacher.text("cl-one-columns")
    assert "Tree diagrams50% in 2 questions" in teacher.text("cl-one-columns")
    topics = {each.title: each for each in to_practise(teacher.screen.grid, ann, ["a", "sums"])}
    assert everything()["one-then-another"] in topics["Tree diagrams"].practice()
    assert topics["Sums"].practice() == []


def practising(link, kept=None):
    pupil = Visitor(OpenLesson())
    pupil.send(pupil.offering("visit")[0], "visit", json.dumps({"fragment": link}))
    if kept:
        pupil.screen.restore(json.loads(json.dumps(kept)))
    return pupil


def test_practice_from_a_link_comes_back_into_the_gradebook():
    book = empty_book("Ann", "Bob", "Cy")
    for seed, name in enumerate(["Ann", "Bob", "Cy"], 1):
        put_back(book, name, "a", seed, wrong=name != "Cy")
    teacher = Visitor(Gradebook(InMemory(book)))
    teacher.click("Teach again")
    teacher.settle()
    assert "2 of 3 students were told this" in teacher.text("cl-again")
    asking = next(each for each in teacher.offering("visit") if each["key"] == "open.ipynb")
    teacher.send(asking, "visit", "http://127.0.0.1:8866/voila/render/open.ipynb")
    assert "only on this computer" in teacher.text("cl-share")
    teacher.send(teacher.offering("input")[0], "input", "https://x.example/practise.html?old")
    link = teacher.boxes()[1]
    assert link.startswith("https://x.example/open.html#")

    pupil = practising(link)
    inner = next(iter(pupil.screen.inner._hosted.values())).screen
    inner.open(at := inner.exercises.ids.index("bank/one-then-another"))
    inner._answer(str(inner.current(at).problem.answer))
    pupil = practising(link, pupil.screen.keep())
    form = next(e for e in pupil.offering("submit") if e["key"].endswith("hand in"))
    file = pupil.send(form, "submit", {"name": "Bob"})
    added = add_hand_ins(book, [File(file.name, file.text.encode())], Library([]))
    assert [title.partition(",")[0] for title in added.new] == ["Practice: Tree diagrams"]
    marks = sum(inner.exercises.marks)
    assert ("marked", 1, marks) in rows(book)["Bob"]
