"""Questions with parts or ticks on the screen, for practice and in a test."""

import json
from fractions import Fraction

import pytest

import cardlab as cl
from cardlab.questions.kinds.number import TOLERANCE
from cardlab.questions.scoring import Grade, Outcome, in_words, mistakes
from cardlab.screens.questions.exercises import Exercises
from cardlab.screens.questions.handing_in import _points
from tests.screens.questions.support import Student

PRIMES = cl.Problem("Primes?", {2, 3}, choices=[2, 3, 4, 9], marks=2)


def counters(same=Fraction(13, 28), first="red"):
    return cl.Problem(
        "Two counters are taken.",
        parts={
            "a": cl.Problem("Likelier?", first, choices=["red", "blue", "neither"], marks=2),
            "b": cl.Problem("The same?", same, marks=4, hint="Add two paths.", solution="So."),
            "c": cl.Problem("Different?", lambda b: 1 - b, marks=2),
        },
    )


def sitting(*problems, test=False):
    return Student(Exercises(problems, 1, test=test))


def test_parts_that_are_checked_one_by_one_are_all_right_first_time():
    student = sitting(counters())
    student.click("red")
    student.check("b", "13/28")
    assert student.screen.grade(0) == Grade(Outcome.UNSOLVED, 6, 8)
    assert not mistakes(student.screen.attempt(0))
    student.check("c", "15/28")
    assert student.screen.grade(0) == Grade(Outcome.FIRST, 8, 8)
    assert student.text("cl-worth") == "You earned 8 of 8 marks."


def test_a_wrong_try_costs_only_its_own_part_and_only_once():
    student = sitting(counters())
    student.check("b", "17/32")
    student.click("red")
    student.check("c", "15/32")
    assert "follows from your (b)" in student.text("cl-right")
    assert student.screen.grade(0).points == 4
    student.check("b", "13/28")
    student.check("c", "15/28")
    assert student.screen.grade(0) == Grade(Outcome.LATER, 2 + 2 + 2, 8)
    assert in_words(mistakes(student.screen.attempt(0))[0]) == "(b) 17/32"


def test_a_second_pick_in_a_part_earns_nothing_and_a_hint_halves_only_its_part():
    student = sitting(counters())
    student.click("blue")
    student.click("red")
    student.click("Hint")
    assert "Add two paths." in student.text("cl-marking")
    student.check("b", "13/28")
    student.check("c", "15/28")
    assert student.screen.grade(0) == Grade(Outcome.HELPED, 0 + 2 + 2, 8)


def test_giving_up_keeps_what_was_earned_on_every_device():
    student = sitting(counters())
    student.click("red")
    student.check("b", "1/2")
    assert "13/28" not in json.dumps([student.description, student.screen.keep()])
    student.click("Show me how")
    again = student.on(Exercises([counters()], 2))
    assert again.screen.grade(0) == Grade(Outcome.UNSOLVED, 2, 8)
    assert "15/28" in again.text("cl-worked")


def test_an_unclear_part_is_no_try():
    student = sitting(counters())
    student.check("b", "lots")
    student.check("c", "")
    assert "Type a chance" in student.text("cl-wrong")
    assert not student.screen.attempt(0).events


def test_ticks_are_kept_before_they_are_checked_and_a_second_try_earns_half():
    student = sitting(PRIMES)
    student.tap("", "2", "9", "4", "9")
    student = student.on(Exercises([PRIMES], 2))
    student.check()
    assert in_words(student.screen.attempt(0).counted[0]) == "2, 4"
    student.tap("", "4", "3")
    student.check()
    assert student.screen.grade(0) == Grade(Outcome.LATER, 1, 2)


def test_a_written_part_waits_for_the_teacher_and_is_left_out_until_then():
    parts = {"a": cl.Problem("?", 3), "b": cl.Problem("Why?", marks=2)}
    student = sitting(cl.Problem("", parts=parts))
    student.check("a", "3")
    student.check("b", "Because.")
    assert student.screen.grade(0) == Grade(Outcome.FIRST, 1, 1, waiting=2)
    assert "Your teacher will mark 2 marks." in student.text("cl-worth")


def sit(student):
    student.click("blue")
    student.click("red")
    student.write("b", "13/2")
    student.write("b", "17/32")
    student.write("c", "15/32")
    student.click("Next question")
    student.tap("", "2", "3")
    student.click("Next question")
    student.write("", "0.3")
    return student


def test_nothing_that_leaves_a_test_depends_on_its_key():
    def sent(*problems):
        student = sit(sitting(*problems, test=True))
        seen = [student.screen.progress(), student.screen.grade(0)]
        for number in "123":
            student.click(f"Question {number}")
            seen.append(student.description)
        kept = student.screen.keep()["attempts"].values()
        return seen, [[sorted(each.items()) for each in a["events"].values()] for a in kept]

    other = cl.Problem("Primes?", {9}, choices=[2, 3, 4, 9], marks=2)
    one = sent(counters(), PRIMES, cl.Problem("?", Fraction(1, 3), hint="Think."))
    assert one == sent(counters(Fraction(17, 32), "blue"), other, cl.Problem("?", 12))


def test_only_the_last_answer_in_a_test_scores():
    problems = counters(), PRIMES, cl.Problem("?", Fraction(1, 3)), cl.Problem("Left?", 1)
    student = sit(sitting(*problems, test=True)).on(Exercises(problems, 2, test=True))
    assert student.boxes() == ["0.3"]
    student.click("Finish the test")
    assert "question 4." in student.text("cl-test-ending")
    student.click("Yes, finish")
    assert "too rough" in student.text("cl-worked")
    assert not student.offering("input")
    grades = [student.on(Exercises(problems, 3, test=True)).screen.grade(at) for at in range(4)]
    assert grades == [
        Grade(Outcome.UNSOLVED, 4, 8),
        Grade(Outcome.FIRST, 2, 2),
        Grade(Outcome.UNSOLVED),
        Grade(Outcome.UNTRIED),
    ]


@pytest.mark.parametrize("typed", ["", "99"])
def test_practice_after_a_test_changes_no_mark(typed):
    def twice(rng):
        number = rng.randint(1, 40)
        return cl.Problem(f"Twice {number}?", 2 * number)

    student = sitting(twice, test=True)
    student.write("", typed)
    student.screen.end_test()
    before = student.screen.grade(0)
    student.look()
    student.click("Try another like it")
    student.check("", str(student.screen.current(0).problem.answer))
    assert "extra practice" in student.text("cl-worth")
    assert student.screen.grade(0) == before
    assert before.points == 0


def test_a_test_says_what_it_cannot_read_or_is_not_in_its_form():
    student = sitting(cl.Problem("?", Fraction(1, 3), form="simplest"), test=True)
    for typed, said in [("one over", "cannot read"), ("2/4", "simplest"), ("1/2", "")]:
        student.write("", typed)
        assert said in student.text("cl-unread")
        assert bool(said) == bool(student.text("cl-unread"))


def test_whole_points_have_no_decimal_point():
    student = sitting(counters())
    student.check("b", "13/28")
    assert str(student.screen.grade(0).points) == str(counters().mark({"b": "13/28"}).points) == "4"


def test_a_question_is_counted_as_answered_only_when_its_tab_says_so():
    student = sitting(counters(), cl.Problem("Six?", 6), test=True)
    student.write("b", "13/28")
    assert "0 of 2 answered" in student.text("cl-exercise-tabs")
    assert student.screen.progress() == (0, 2)
    student.click("Finish the test")
    assert "questions 1 and 2" in student.text("cl-test-ending")


def test_a_form_is_asked_for_once():
    student = sitting(cl.Problem("Half?", Fraction(1, 2), form="simplest"), test=True)
    student.write("", "2/4")
    assert student.text("cl-exercise").count("simplest form") == 1


def test_the_reason_for_a_wrong_answer_comes_before_the_right_one():
    student = sitting(cl.Problem("Either?", 17, slips={22: "That counts some twice."}), test=True)
    student.write("", "22")
    student.screen.end_test()
    said = Student(student.screen).text("cl-worked")
    assert said.index("“22”") < said.index("That counts some twice.") < said.index("is 17")


def test_the_focus_does_not_jump_over_a_part_that_has_no_box():
    def focused():
        return ["data-focus" in e["attributes"] for e in student.nodes() if e["tag"] == "input"]

    student = sitting(counters())
    assert focused() == [False, False]
    student.click("red")
    assert focused() == [True, False]


def test_the_rule_on_rounding_and_a_hints_cost_are_said_once():
    def times(words):
        return json.dumps(student.screen.describe(), ensure_ascii=False).count(words)

    rounded = {name: cl.Problem("Rounded?", Fraction(1, 3), form="2 d.p.") for name in "de"}
    plain = {name: cl.Problem("Chance?", Fraction(1, 3), hint="Count.") for name in "abc"}
    student = sitting(cl.Problem("Five parts.", parts=plain | rounded))
    assert (times(TOLERANCE["chance"]), times("cl-help-cost")) == (1, 1)
    assert times(rounded["d"]._kind.advice(test=False)) == 2
    student.check("a", "1/3")
    assert (times(TOLERANCE["chance"]), times("cl-help-cost")) == (1, 1)


def test_points_that_stand_together_are_written_in_one_style():
    def written(*points):
        return _points([Grade(Outcome.LATER, each, 3) for each in points], each=True)

    assert written(8 / 3, 2.25) == "4.92 of 6 marks: 2.67 + 2.25"
    assert written(0.5, 2.25) == "2¾ of 6 marks: ½ + 2¼"
