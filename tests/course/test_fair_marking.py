"""Every built-in exercise takes its own solution and units, and no fixed guess passes it."""

from collections import Counter
from functools import cache

import pytest

from cardlab.course import LESSONS, exercises_of
from cardlab.course.released_exercises import REPLACED
from cardlab.lessons.reader import read
from cardlab.questions.scoring import score
from cardlab.results.hand_in import Item
from cardlab.results.marking.library import AnswerKey
from cardlab.screens.questions.exercises import Exercises
from tests.course.test_every_lesson import ROOT, is_typed

SEEDS, MORE_SEEDS = 100, 600
GUESSES = ("0", "1", "2", "3", "4", "1/2", "1/3", "1/4", "2/3")
every_exercise = pytest.mark.parametrize(
    ("lesson", "name"),
    [
        (lesson, name)
        for lesson in LESSONS
        for name, sample in zip(exercises_of(lesson).ids, exercises_of(lesson).samples, strict=True)
        if is_typed(sample)
    ],
)
every_replaced = pytest.mark.parametrize(
    ("lesson", "old"), [(lesson, old) for lesson, row in REPLACED.items() for old in row]
)


@cache
def versions(lesson, name, seeds=SEEDS):
    exercises = exercises_of(lesson, [name])
    return [exercises.version(0, seed) for seed in range(seeds)]


def a_fixed_guess_pays(problems, margin=0.07):
    """Chance is one choice in however many, and one in three for a number that is typed."""
    right = Counter(each._kind.right for each in problems)
    if problems[0].choices:
        places = [
            (each._kind.labels.index(each._kind.right), len(each.choices)) for each in problems
        ]
        right.update(end for place, size in places for end in (place, place - size))
    else:  # rounding lets one guess fit several answers
        alike = {each.answer: each for each in problems}
        often = Counter(each.answer for each in problems)
        for guess in GUESSES:
            right[guess] = sum(n for at, n in often.items() if alike[at]._kind._is_answer(guess))
    chance = sum(1 / (len(each.choices) or 3) for each in problems) / len(problems)
    return max(right.values()) / len(problems) > chance + margin


@every_exercise
@pytest.mark.slow
def test_no_fixed_guess_does_much_better_than_chance(lesson, name):
    """A few seeds clear most. One that comes near the limit is tried with many."""
    if a_fixed_guess_pays(versions(lesson, name), margin=0):
        assert not a_fixed_guess_pays(versions(lesson, name, MORE_SEEDS))


@every_replaced
def test_a_fixed_guess_passed_each_exercise_that_was_replaced(lesson, old):
    assert a_fixed_guess_pays(versions(lesson, old, MORE_SEEDS))


@every_exercise
def test_an_exercise_takes_its_own_solution_but_not_another_versions(lesson, name):
    problems = [each for each in versions(lesson, name)[:40] if not each.choices]
    for problem, other in zip(problems, problems[1:] + problems[:1], strict=True):
        last = problem.solution.splitlines()[-1]
        for typed in (last, last.upper().replace("−", "-").rstrip("."), problem.solution):
            assert problem.mark(typed).verdict == "right", (problem, typed)
        if abs(other.answer - problem.answer) > abs(problem.answer) / 10:
            assert other.mark(last).verdict != "right", (other, last)


@pytest.mark.parametrize(
    ("lesson", "name", "spellings"),
    [
        (
            "probability-13-could-it-be-chance",
            "the_gap",
            "{n}%|{n} percentage points|{n} points better|{n} pp|{more}% - 26%|{more}% − 26% = {n}",
        ),
        (
            "probability-12-samples",
            "the_margin",
            "{pc} points|{pc} percentage points|±{pc}%|+/- {pc} points|plus or minus {pc} percent",
        ),
        ("probability-11-waiting", "still_waiting", "{n} more rolls|It will take {n} more rolls."),
        ("probability-11-waiting", "finish_the_set", "{n} more boxes on average"),
        ("probability-12-samples", "scale_up", "about {n} students cycle"),
        ("probability-13-could-it-be-chance", "by_luck_alone", "{n} passes"),
        ("probability-6-expectation", "raffle", "A buyer loses {n} dollars on a ticket"),
        ("ordering-4-partial", "speakers_left", "{n} are left|{n} speakers left"),
        ("ordering-1-rankings", "medal_table", "place {n}"),
    ],
)
def test_an_exercise_takes_its_own_units(lesson, name, spellings):
    def marks(problem, n):
        values = {"n": f"{float(n):g}", "pc": f"{100 * float(n):g}", "more": n + 26}
        return {each: problem.mark(each).verdict for each in spellings.format(**values).split("|")}

    for problem in versions(lesson, name)[:25]:
        assert set(marks(problem, problem.answer).values()) == {"right"}
        assert set(marks(problem, 2 * problem.answer).values()) == {"wrong"}


@every_replaced
def test_whoever_began_a_replaced_exercise_keeps_it_and_its_mark(lesson, old):
    now = exercises_of(lesson)
    place = now.first_ids.index(old)
    before = Exercises(exercises_of(lesson, now.first_ids), seed=5)
    before.open(place)
    before._help()
    before._answer(before.current(place).problem._kind.right)

    screen = Exercises(now, seed=6)
    screen.restore(before.keep())
    assert screen.keep() == before.keep()
    assert (screen.grade(place).points, screen.progress()) == (0.5, (1, len(now)))

    marker = AnswerKey(read(ROOT / f"notebooks/lessons/{lesson}.ipynb"))
    work = Item(lesson, old, "exercise", before.attempt(place))
    assert marker.key_of(work) == (lesson, now.ids[place])
    assert score(marker._marked(marker.key_of(work), work)).points == 0.5

    screen.restore(Exercises(now, seed=6).keep())  # from a device that never had the old one
    assert screen.grade(place).points == 0.5
