"""The lesson that has no Python."""

import re
from fractions import Fraction
from random import Random

import pytest

from cardlab.course import exercises_of
from cardlab.course.bank import everything, stored_as
from cardlab.lessons.contents import NOTEBOOKS, copy_missing
from cardlab.lessons.plain.reading import faults, text_in
from cardlab.lessons.reader import read

LESSON = "probability-14-venn"
FILE = NOTEBOOKS / "lessons" / f"{LESSON}.md"


def circles(a, b, both):
    return set(range(a)), set(range(a - both, a - both + b))


def union(a, b, both):
    return len(set.union(*circles(a, b, both)))


BY_HAND = {
    "venn-one-circle": lambda swim, both: len(set.difference(*circles(swim, both, both))),
    "venn-union": union,
    "venn-overlap": lambda n, a, b: next(k for k in range(n) if union(a, b, k) == n),
    "venn-outside": lambda n, *sizes: Fraction(n - union(*sizes), n),
}


@pytest.mark.parametrize("seed", range(5))
def test_its_answers_agree_with_sets(seed):
    def asked(name):
        problem = everything()[name](Random(seed))
        return problem, map(int, re.findall(r"\d+", problem.text))

    for name, solve in BY_HAND.items():
        problem, numbers = asked(name)
        assert problem.answer == solve(*numbers)
    problem, (n, *sizes) = asked("venn-fill-in")
    a, b = circles(*sizes)
    assert sorted(problem.blanks.values()) == sorted(
        map(len, (a - b, a & b, b - a, set(range(n)) - a - b))
    )


def test_it_has_no_mistake_and_its_exercises_are_in_the_bank():
    assert faults(text_in(FILE)) == []
    assert all(stored_as(LESSON, name) for name in exercises_of(LESSON).ids)
    assert everything().keys() >= BY_HAND.keys()


def test_jupyterlab_is_given_a_notebook_that_asks_the_same(tmp_path):
    copy_missing(NOTEBOOKS, tmp_path)
    (copy,) = tmp_path.glob(f"lessons/{LESSON}.*")
    assert copy.suffix == ".ipynb"
    lesson, plain = read(copy), read(FILE)
    assert [*lesson.screens][:-1] == [*plain.screens]  # and then Hand in
    assert lesson.cells[-1].source == plain.cells[-1].source
