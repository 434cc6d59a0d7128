"""A score that is worked out as the student goes is the one that the marks page would give."""

import itertools
import random
import re

import pytest

from cardlab.lessons import open_page
from cardlab.lessons.hosting import Recipe
from cardlab.lessons.lesson import Lesson
from cardlab.questions.exercise_set import as_set
from cardlab.questions.problem import Problem
from cardlab.questions.scoring import score
from cardlab.results import hand_in as hand_in_file
from cardlab.results.marking.library import AnswerKey
from cardlab.results.packing import Gathering
from cardlab.results.scorm import Reporting, School
from cardlab.screens.questions.exercises import Exercises
from tests.results.marking.support import TIME

standings = School("A student", {}).standings


def doubling(rng):
    number = rng.randrange(1, 50)
    return Problem(f"Twice {number}?", 2 * number, hint="Add it to itself.")


@pytest.mark.parametrize(
    "exercise", [doubling, Problem("Two and two?", 4), Problem("Which?", "a", choices=[*"abc"])]
)
def test_what_can_still_be_earned_only_falls_and_ends_at_the_mark(exercise, monkeypatch):
    exercises, rng, ends = as_set([exercise]), random.Random(0), set()
    recipe = Recipe(lambda: Exercises(exercises, 1), "exercises", "set", exercises=exercises)
    for _ in range(60):
        monkeypatch.setattr(open_page, "screens", {})
        _, screen = open_page.open_screen(recipe)
        seen = [*standings().values()]
        while not screen.solved:
            work, choice = screen.current(0), rng.random()
            if work.done and not callable(exercise):
                break
            if work.done:
                screen._another()
            elif choice < 0.3:
                screen._help()
            elif choice < 0.6:
                screen._answer(rng.choice(work.problem.choices[1:] or ["101", "103", "105"]))
            else:
                screen._answer(str(work.problem.answer))
            seen += standings().values()
        hand_in = hand_in_file.read(Gathering().pack("A student", "1", TIME).code)
        [attempt] = AnswerKey(Lesson("", (), screens={"set": recipe})).mark(hand_in).values()
        assert seen[-1] == (score(attempt).points, True, 0)
        assert [each.points for each in seen] == sorted((e.points for e in seen), reverse=True)
        assert {each.points for each in seen if each.settled} == {score(attempt).points}
        ends.add(score(attempt).points)
    assert {0, 1} <= ends


def test_hand_in_says_that_there_is_no_need(monkeypatch):
    monkeypatch.setattr(open_page, "screens", {})
    exercises = as_set([doubling])
    open_page.open_screen(Recipe(lambda: Exercises(exercises, 1), "exercises", exercises=exercises))
    said = Reporting("A student").draw()._repr_html_()
    assert "0 of 1 done." in said
    assert "You do not need to hand anything in." in said
    assert "hand in now" not in said


def opened(monkeypatch, exercise, marks, test=False):
    monkeypatch.setattr(open_page, "screens", {})
    recipe = Recipe(lambda: Exercises([exercise], 1, test=test), "exercises", "set")
    return School("A student", marks).open_screen(recipe)[1]


def points_shown(screen):
    """What has been earned, or else what a right answer and a wrong one would leave."""
    said = re.search(r'"cl-worth"[^>]*>([^<]*)', screen.draw()._repr_html_())[1]
    return re.findall(r"([\d½¼]+|no) (?:of 1 )?point", said)


@pytest.mark.parametrize("first", ["w", "h", "ww", "www", "r", "wr", "wwr", "hr"])
@pytest.mark.parametrize("second", ["", "r", "wr", "wwr"])
def test_a_device_that_the_tries_did_not_reach_goes_on_as_if_they_had(first, second, monkeypatch):
    wrong = map(str, itertools.count(100))

    def play(screen, acts):
        for act in acts:
            screen._help() if act == "h" else screen._answer("4" if act == "r" else next(wrong))

    exercise = Problem("Two and two?", 4, hint="Count.")
    laptop = opened(monkeypatch, exercise, {})
    play(laptop, first)
    marks, tries, shown = standings(), laptop.keep(), points_shown(laptop)
    play(laptop, second)
    expected = standings()

    phone = opened(monkeypatch, exercise, marks)
    assert (standings(), points_shown(phone)) == (marks, shown)
    play(phone, second)
    assert standings() == expected
    # With both devices' tries and no word from the school, as in a hand-in.
    both = opened(monkeypatch, exercise, {})
    both.restore(tries)
    both.restore(phone.keep())
    assert standings() == expected


PARTS = Problem(
    "Sums.",
    parts={
        "a": Problem("2 + 2?", 4),
        "b": Problem("3 + 3?", 6, marks=3),
        "c": Problem("Why?", marks=2),
    },
)


def standing():
    (only,) = standings().values()
    return only


def test_parts_count_as_they_are_earned_and_words_are_left_out(monkeypatch):
    screen = opened(monkeypatch, PARTS, {})
    assert re.fullmatch(r"\w{4}:4:2", screen.exercises.for_a_school)
    screen._answer("4", "a")
    assert standing() == (1, False, 0.25)
    screen._answer("7", "b")
    assert standing() == (0.625, False, 0.25)
    screen._answer("6", "b")
    assert standing() == (0.625, True, 0)
    assert "Written answers are left out" in Reporting("A student").draw()._repr_html_()
    assert not opened(monkeypatch, PARTS.parts["c"], {}).exercises.for_a_school
    assert not standings()


def test_parts_on_a_device_that_lacks_the_tries_neither_gain_nor_lose(monkeypatch):
    laptop = opened(monkeypatch, PARTS, {})
    laptop._answer("4", "a")
    laptop._answer("7", "b")
    marks = standings()
    phone = opened(monkeypatch, PARTS, marks)
    assert (standings(), phone.grade(0).points) == (marks, 1)
    phone._answer("4", "a")
    assert standings() == marks
    phone._answer("6", "b")
    assert standing() == (0.625, True, 0)
    both = opened(monkeypatch, PARTS, {})
    both.restore(laptop.keep())
    both.restore(phone.keep())
    assert both.grade(0).points == 2.5


@pytest.mark.parametrize(("answer", "share"), [("6", 0.75), ("7", 0)])
def test_a_test_tells_nothing_until_it_ends_and_then_stays_ended(answer, share, monkeypatch):
    laptop = opened(monkeypatch, PARTS, {}, test=True)
    laptop._send("b", {"answer": answer})
    assert standing() == (1, False, 0)
    drafts = laptop.keep()
    laptop.end_test()
    marks = standings()
    assert standing() == (share, True, 0)
    phone = opened(monkeypatch, PARTS, marks, test=True)
    for kept in (phone.keep(), drafts, laptop.keep()):
        phone.restore(kept)
        assert (standings(), phone.testing, phone.grade(0).points) == (marks, False, 4 * share)


def test_tries_that_arrive_late_do_not_count_twice(monkeypatch):
    exercise = Problem("Two and two?", 4, hint="Count.")
    laptop = opened(monkeypatch, exercise, {})
    laptop._answer("5")
    phone = opened(monkeypatch, exercise, standings())
    phone._answer("6")
    phone.restore(laptop.keep())
    phone._answer("4")
    assert phone.grade(0).points == 0.25
