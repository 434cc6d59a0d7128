"""What a student is told of points is what the teacher's marks then give."""

import re
from fractions import Fraction
from functools import partial
from random import Random

import pytest

import cardlab as cl
from cardlab.questions.problem import digest_of
from cardlab.questions.scoring import score
from cardlab.results.migrations.kept_work import upgraded
from cardlab.screens.questions.exercises import Exercises
from tests.screens.questions.test_exercises import THIRD, answer
from tests.screens.support import Visitor, name_of

POINTS = {"1": 1, "½": 0.5, "¼": 0.25, "0": 0}


def doubled(rng, hint="Add it to itself.", choices=False):
    n = rng.randrange(10**6)
    return cl.Problem(f"Twice {n}?", 2 * n, hint=hint, choices=range(2 * n, 2 * n + 4 * choices))


def teachers_points(screen):
    return score(screen.exercises.marked(0, screen.attempt(0))).points


def if_right_now(visitor):
    screen = Exercises(visitor.screen.exercises, 0)
    screen.restore(visitor.screen.keep())
    if screen.current(0).done:
        screen._another()
    screen._answer(screen.current(0).problem._kind.right)
    return teachers_points(screen)


def said(pattern, text):
    found = re.search(pattern + " ([10½¼]) ", text)
    return found and POINTS[found[1]]


@pytest.mark.parametrize("hint", ["Add.", ""])
@pytest.mark.parametrize("choices", [False, True])
def test_every_promise_about_points_is_kept(hint, choices):
    for seed in range(25):
        rng = Random(seed)
        visitor = Visitor(Exercises([partial(doubled, hint=hint, choices=choices)], seed))
        for _ in range(5):
            work, worth = visitor.screen.current(0), visitor.text("cl-worth")
            cost, now = visitor.text("cl-help-cost"), if_right_now(visitor)
            assert (said("(?:now earns|can earn)", worth) or 0) == now
            helps = [n for n in map(name_of, visitor.offering("click")) if not n.isdecimal()]
            untried = [n for n in range(1, 4) if str(work.problem.answer + n) not in work.wrong]
            if helps and (work.done or not untried or rng.random() < 0.5):
                visitor.click(helps[0])
                if helps == ["Hint"]:
                    assert if_right_now(visitor) == (now if "nothing" in cost else said("to", cost))
                elif helps == ["Show me how"] and now:
                    assert if_right_now(visitor) == (said("can earn", cost) or 0)
            elif untried:
                wrong = str(work.problem.answer + untried[0])
                visitor.click(wrong) if choices else answer(visitor, wrong)
                assert if_right_now(visitor) == (said("cuts that to", worth) or 0)


def test_the_set_shows_its_points_and_practice_does_not_change_them():
    visitor = Visitor(Exercises([doubled, THIRD], seed=1))
    assert visitor.text("cl-help-cost") == "The hint cuts it to ½ mark."
    visitor.click("Hint")
    answer(visitor, visitor.screen.current(0).problem.answer)
    assert visitor.text("cl-worth") == "You earned ½ of 1 mark."
    visitor.click("Try another like it")
    answer(visitor, visitor.screen.current(0).problem.answer)
    assert "does not change" in visitor.text("cl-worth")
    visitor.click("Next exercise")
    answer(visitor, "1/3")
    assert "2 of 2 solved · 1½ of 2 marks" in visitor.text("cl-exercise-tabs")


def test_a_prediction_has_no_points():
    visitor = Visitor(Exercises([THIRD, THIRD], seed=1, predict=True))
    answer(visitor, "1/3")
    assert not re.search("mark", visitor.text("cl-exercises"))


def test_a_try_that_counted_still_counts_when_it_is_restored():
    problem = cl.Problem("?", Fraction(1, 1296))
    steps = [["try", "1/1.296"], ["try", "1/1296"]]
    screen = Exercises([problem], seed=1)
    name = screen.exercises.ids[0]
    screen.restore(upgraded("exercises", [1, name, {name: [[0, digest_of(problem), steps, 0]]}]))
    assert screen.grade(0).points == 0.5
