from fractions import Fraction
from itertools import permutations

import pytest

import cardlab as cl
from cardlab.course.probability_4_conditional.exercises import EXERCISES
from cardlab.lessons.reader import read
from tests.course.by_hand import CUBE, check_versions, found, is_between, numbers, places, share
from tests.course.filled_in import unsaid
from tests.released.stored_support import notebook_of


def in_the_gap(problem):
    ends = places(problem)
    return share(set(range(27)) - set(ends), lambda place: is_between(*ends, place))


def a_peek(problem):
    [words] = found(r"chance that it is (.*)\?", problem)
    return share(places(problem), lambda place: words in CUBE[place])


def from_a_tally(problem):
    both, outside, same, _ = numbers(problem)
    return Fraction(both, both + (outside if "Given that the faces" in problem.text else same))


def one_then_another(problem):
    total, ones, others = numbers(problem)
    pile = ("A" * ones + "B" * others).ljust(total)
    return share(permutations(pile, 2), lambda deal: deal == ("A", "B"))


def two_piles(problem):
    left, left_size, right, right_size, *rolls = numbers(problem)
    chances = Fraction(left, left_size), Fraction(right, right_size)
    return sum(chances[roll not in rolls] for roll in range(1, 7)) / 6


def late_for_school(problem):
    riders, by_bus, walkers, on_foot = numbers(problem)
    assert riders * by_bus % 100 == walkers * on_foot % 100 == 0
    return Fraction(riders * by_bus, riders * by_bus + walkers * on_foot)


# The last is from the bank, and exam_by_hand.py solves it.
@pytest.mark.parametrize("exercise", EXERCISES[:-1], ids=lambda exercise: exercise.__name__)
def test_each_exercise_by_another_route(exercise):
    check_versions(exercise, globals()[exercise.__name__])


def test_the_lessons_results():
    turns = [(a // 9 != b // 9, is_between(a, b, c)) for a, b, c in permutations(range(27), 3)]
    assert share(turns, all) == Fraction(99, 325)
    assert share(turns, lambda turn: turn[0]) == Fraction(9, 13)
    assert share(turns, lambda turn: turn[1]) == Fraction(1, 3)
    assert share((between for differ, between in turns if differ), bool) == Fraction(11, 25)
    assert share((between for differ, between in turns if not differ), bool) == Fraction(7, 75)
    assert share((differ for differ, between in turns if between), bool) == Fraction(297, 325)


def test_the_coding_check():
    def said(work):
        return repr(cl.check("chance-between", work))

    assert cl.check("chance-between", lambda a, b: (abs(a - b) - 1) / 25)
    assert cl.check("chance-between", lambda a, b: Fraction(abs(a - b) - 1, 25))
    assert "may come first" in said(lambda a, b: (b - a - 1) / 25)
    assert "fewer than 27" in said(lambda a, b: (abs(a - b) - 1) / 27)
    assert "holds 15" in said(lambda a, b: abs(a - b) / 25)
    assert "a number" in said(lambda a, b: None)


def test_the_recaps_figures():
    days = ["wet late"] * 6 + ["wet"] * 4 + ["late"] * 10 + [""] * 30
    wet, late = (sum(word in day for day in days) for word in ("wet", "late"))
    both = days.count("wet late")
    assert not unsaid(
        "probability-4-conditional",
        f"an even number is {share((8, 9, 10), lambda n: n % 2 == 0)}.",
        f"late, given wet, is {both}/{wet}.",
        f"P(wet) is {wet}/{len(days)}, and P(late and wet) is {both}/{len(days)}.",
        f"{both}/{len(days)} ÷ {wet}/{len(days)}",
    )
    assert Fraction(both, late) == Fraction(3, 8)


def test_the_tally_counts_both_players_turns_as_the_lesson_says():
    lesson = read(notebook_of("probability-4-conditional"))
    [table] = [recipe(1) for recipe in lesson.screens.values() if recipe.kind == "play"]
    while not table.state.over:
        table.session.play(table.state.moves()[-1])
    assert table.counts.total() == 27 // 3
    assert any("yours and the computer’s" in cell.source for cell in lesson.cells)
