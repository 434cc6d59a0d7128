"""Every try and any help is recorded, kept and restored."""

import json

import pytest

from cardlab import Problem
from cardlab.course import exercises_of
from cardlab.questions.attempt import MOST_EVENTS
from cardlab.questions.exercise_set import ExerciseSet
from cardlab.questions.problem import digest_of
from cardlab.screens.questions.exercises import Exercises
from tests.screens.support import Visitor


def doubled(rng):
    number = rng.randrange(100, 10_000)
    return Problem(f"Double {number}.", 2 * number, hint="Add it to itself.")


def halved(rng):
    number = rng.randrange(100, 10_000)
    return Problem(f"Halve {2 * number}.", number)


def visit(*exercises, seed=1, **options):
    return Visitor(Exercises(ExerciseSet(exercises), seed, **options))


def answer(visitor, *typed):
    for each in typed:
        right = visitor.screen.current(visitor.screen.place).problem.answer
        fields = {"answer": str(right) if each is True else each}
        visitor.send(visitor.offering("submit")[0], "submit", fields)


def steps(visitor, place=0):
    return [each.text or each.kind for each in visitor.screen.attempt(place).counted]


def back(old, new):
    new.screen.restore(json.loads(json.dumps(old.screen.keep())))
    new.look()
    return new


def test_tries_and_help_are_recorded_in_order_and_come_back():
    first = visit(doubled, halved)
    answer(first, "1", "dunno", "1", "2")
    first.click("Show me how")
    first.click("Try another like it")
    first.click("Hint")
    answer(first, True)
    right = str(first.screen.current(0).problem.answer)
    first.click("Next exercise")
    answer(first, "7")
    second = back(first, visit(doubled, halved, seed=2))
    assert steps(first) == steps(second) == ["1", "2", "hint", "solution", "another", "hint", right]
    assert second.description["root"] == first.description["root"]
    assert second.screen.keep() == first.screen.keep()
    assert second.screen.progress() == (1, 2)


def test_a_changed_lesson_keeps_what_still_applies():
    first = visit(doubled, halved)
    answer(first, True)
    first.click("Next exercise")
    answer(first, True)

    def other(rng):
        return Problem("Something else.", halved(rng).answer)

    other.__name__ = "halved"
    second = back(first, visit(other, Problem("New?", 1), doubled, seed=2))
    assert second.screen.solved == {2}
    assert steps(second, 0) == steps(second, 1) == []
    assert back(first, visit(doubled, halved, seed=2, fixed=True)).screen.solved == set()


def test_the_record_is_bounded_but_never_loses_a_solve():
    visitor = visit(halved)
    for _ in range(20):
        answer(visitor, "1")
        visitor.click("Show me how")
        visitor.click("Try another like it")
    answer(visitor, *map(str, range(50)), True)
    visitor.click("Try another like it")
    answer(visitor, "1")
    again = back(visitor, visit(halved))
    for typed in range(2, 100):
        answer(again, str(typed))
    assert len(steps(again)) <= MOST_EVENTS
    assert (steps(again)[:2], steps(again)[-1]) == (["1", "solution"], "99")
    assert again.screen.grade(0) == visitor.screen.grade(0) == ("right after help", 0, 1, 0)


def test_a_wrong_prediction_is_done_and_is_no_help():
    visitor = visit(doubled, predict=True)
    answer(visitor, "3")
    again = back(visitor, visit(doubled, predict=True))
    assert (steps(again), again.screen.progress()) == (["3"], (1, 1))
    assert "You predicted “3”" in again.text("cl-worked")


@pytest.mark.parametrize(
    "kept", [None, {}, {"attempts": {}}, {"attempts": {"doubled": {"events": {"a": {"kind": 1}}}}}]
)
def test_damaged_work_changes_nothing(kept):
    visitor = visit(doubled)
    answer(visitor, "3")
    before = visitor.screen.keep()
    with pytest.raises(ValueError):  # noqa: PT011
        visitor.screen.restore(kept)
    assert visitor.screen.keep() == before


def test_no_id_or_digest_depends_on_the_answer():
    yes, no = (Problem("Is it?", each, choices=["Yes", "No"]) for each in ("Yes", "No"))
    assert digest_of(yes) == digest_of(no)
    assert ExerciseSet([yes]).id == ExerciseSet([no]).id


def test_a_question_that_was_only_read_comes_back_with_its_numbers():
    read, later = (Exercises(exercises_of("probability-3-counting"), seed) for seed in (1, 2))
    assert later.current(0).problem != read.current(0).problem
    later.restore(read.keep())
    assert later.current(0).problem == read.current(0).problem
