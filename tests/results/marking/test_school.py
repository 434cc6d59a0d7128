"""A score that is worked out as the student goes is the one that the marks page would give."""

import random

import pytest

from cardlab.lessons import open_page
from cardlab.lessons.hosting import Recipe
from cardlab.lessons.lesson import Lesson
from cardlab.questions.exercise_set import as_set
from cardlab.questions.problem import Problem
from cardlab.questions.scoring import score
from cardlab.results import hand_in as hand_in_file
from cardlab.results.marking._library import AnswerKey
from cardlab.results.packing import Gathering
from cardlab.results.scorm import Reporting, standings
from cardlab.screens.questions.exercises import Exercises
from tests.results.marking.support import TIME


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
        assert seen[-1] == (score(attempt).points, True)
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
