"""Exercises, experiments, polls and written answers, alone and as the parts of a lesson."""

import pytest

from cardlab.classroom.menus import Menus
from cardlab.classroom.progress import GridCell
from cardlab.classroom.questions.ask import MOST_PICKED
from cardlab.classroom.questions.choices import choose_exercises
from cardlab.classroom.questions.experiment import ClassExperiment
from tests.classroom.questioning import CELLS, Classroom, go_to
from tests.lessons.support import notebook


@pytest.fixture
def school(tmp_path):
    school = Classroom(tmp_path)
    yield school
    school.room.store.close()


def test_six_wrong_answers_and_giving_up_is_not_tapping_a_tab(school):
    school.start("exercises", id="sums")
    stuck, tapper, quick, helped = map(school.student, "ABCD")
    stuck.answer(1, 2, 3, 4, 5, 6, 6)  # the same again is a double click
    assert school.cells(stuck)["1"][:3] == ("wrong", 6, True)
    stuck.click("Show me how")
    stuck.click("Next exercise")
    tapper.click("Exercise 2")
    quick.answer("dunno", 7)  # what cannot be read is no try
    helped.click("Hint")
    helped.answer(7)
    assert school.cells(stuck)["1"] == GridCell(
        "gave up", 6, True, "6 wrong tries, read the solution"
    )
    assert school.cells(tapper)["2"] == GridCell("seen", 0, False, "opened, not tried")
    assert school.cells(quick)["1"] == GridCell("right", 0, False, "right first time")
    assert school.cells(helped)["1"] == GridCell("right", 0, True, "right after help")


def test_only_the_very_words_that_were_picked_are_projected(school, monkeypatch):
    ada, ben = school.student("Ada"), school.student("Ben")
    school.ask("Why?")
    ada.write("Six ways to make it")
    ben.write("A draft", send=False)
    assert school.board.words() == "1 person has answered."
    assert "A draft" not in school.controls.words()
    school.controls.click("Show it")
    ada.write("Something rude", send=False)
    assert school.board.words() == "1 person has answered. Six ways to make it"
    ada.send_answer("Something rude")
    assert school.board.words() == "1 person has answered."
    assert "Changed since you showed it" in school.controls.words()

    # She changes it again just as the teacher presses.
    press = school.controls.message(school.controls.find("Show it"), "click")
    ada.write("Ruder still")
    school.controls.screen.handle(press)
    assert school.board.words() == "1 person has answered."

    school.controls.click("Show it")
    assert "only just changed" in school.controls.screen.problem

    monkeypatch.setattr("cardlab.classroom.questions.ask.SECONDS_TO_READ", 0)
    school.controls.click("Show it")
    school.restart()
    assert school.board.words() == "1 person has answered. Ruder still"
    school.controls.click("Take it off")
    assert school.board.words() == "1 person has answered."
    assert "Changed" not in school.controls.words()


def test_an_answer_can_be_taken_back(school):
    school.ask("Why?")
    (ada := school.student("Ada")).write("Because")
    school.controls.click("Show it")
    ada.write("")
    assert school.board.words() == "0 people have answered."
    assert "Taken back" in school.controls.words()
    assert not school.controls.offering("click")


def test_a_removed_students_answer_leaves_the_projector(school):
    school.ask("Why?")
    (ada := school.student("Ada")).write("Because")
    school.controls.click("Show it")
    school.room.remove(ada.id)
    assert "Because" not in school.board.words()


def test_the_projector_takes_only_so_many_answers(school):
    school.ask("Why?")
    for number in range(MOST_PICKED + 1):
        school.student(f"S{number}").write(f"Reason {number}")
        school.controls.click("Show it")
    assert "Take one off first" in school.controls.screen.problem
    assert school.board.words().count("Reason") == MOST_PICKED


def test_a_poll_in_a_lesson_loses_nobodys_place(school):
    lesson, ada = school.start("lesson"), school.student("Ada")
    go_to(lesson, "Sums")
    ada.answer(7)
    ada.click("Next exercise")
    ada.answer(8)
    before = ada.text("cl-exercises")
    assert not school.ask("Ready?", " Yes \r\n\r\n1,000 times no\n")
    ada.click("Yes")
    ada.click("1,000 times no")
    assert "%" not in school.board.words()
    school.room.activity.reveal()
    assert school.board.text("cl-ask-votes") == "Yes0 (0%) 1,000 times no1 (100%)"
    school.ask("Why not?")
    school.controls.click("Back to “Dice”")
    assert ada.text("cl-exercises") == before
    assert "Not quite" in before


@pytest.mark.parametrize(
    ("question", "choices", "said"),
    [
        (" ", "a\nb", "Type your question"),
        ("?" * 301, "", "up to 300 characters"),
        ("Which?", "Yes, No", "at least two choices"),
        ("Which?", "Yes\nNo\n Yes", "“Yes” is there twice"),
        ("Which?", "\n".join(map(str, range(21))), "up to 20 choices"),
    ],
)
def test_a_quick_question_that_will_not_do(school, question, choices, said):
    assert said in school.ask(question, choices)
    assert school.room.activity is None


def test_a_lessons_questions_reach_the_projector_with_no_names(school):
    lesson = school.start("lesson", deals=10)
    students = [school.student(name) for name in ("Ada", "Ben")]
    go_to(lesson, "Why")
    for page, words in zip(students, ("Six ways", "No idea"), strict=True):
        page.write(words)
        page.click("Yes")
    school.controls.click("Show it")
    assert "100%" not in school.board.words()
    school.controls.click("Show the votes")
    shown = school.board.words()
    assert ["Six ways" in shown, "2 (100%)" in shown] == [True, True]
    assert not any(each in shown for each in ("Ada", "Ben", "No idea"))

    go_to(lesson, "Deal")
    for page in students:
        form = page.offering("submit", "cl-lab")[0]
        page.send(form, "submit", {"prediction": "1/2"})
        page.click("Deal 10")
    assert "20 deals from 2 people" in school.board.words()
    assert "2/3" not in school.board.words() + students[0].words()
    school.controls.click("Show the exact answer")
    exact = list(lesson.parts.values())[3].plan["chances"]["yes"]
    assert exact in school.board.words()
    assert exact in students[0].words()


@pytest.mark.parametrize("choose", [choose_exercises, ClassExperiment.choose])
def test_a_teachers_own_question_runs_alone_until_it_is_changed(school, choose):
    menus = Menus(room := school.room, pytest.fail)
    assert choose(menus)[0] is None
    (job,) = room.jobs
    job.then(job.work())
    room.start(room.prepared(choose(menus)[0]))
    assert room.activity.title in ("Exercises. Dice", "Four or more?")
    school.restart()
    assert school.room.activity is not None
    notebook(
        school.file,
        *(each.replace(" + 4?", " and four?").replace(">= 4", ">= 5") for each in CELLS),
    )
    school.restart()
    assert school.room.activity is None
    assert "cannot be carried on" in school.room.stopped
    assert school.room.activities()[0].columns()[0].title in ("Exercise 1. 3 + 4?", "Four or more?")
