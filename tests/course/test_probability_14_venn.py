"""The lesson that has no Python."""

import re
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from cardlab.course import exercises_of
from cardlab.course.bank import everything, stored_as
from cardlab.lessons.contents import NOTEBOOKS, copy_missing, files_in
from cardlab.lessons.plain.reading import faults, text_in
from cardlab.lessons.reader import read, read_once
from cardlab.questions.problem import parts_of
from cardlab.text.numbers import exact
from cardlab.ui.figures import described
from tests.course.exam_by_hand import counted, in_signs, inside, numbers, read_off, two_sets

LESSON = "probability-14-venn"
FILE = NOTEBOOKS / "lessons" / f"{LESSON}.md"


def chance(regions, event, given=None):
    return counted(regions, event, given).answer


def read_off_the_diagram(problem):
    regions = read_off(described(problem.shows))
    return sum(regions[each] for each in inside(regions, "swim")), chance(regions, {"run only"})


def fill_in(problem):
    total, tea, coffee, told = numbers(problem)
    regions = two_sets("tea", "coffee", total, lambda n: [(tea - n, coffee - n)] * (n == told))
    return regions, chance(regions, inside(regions, "tea") | inside(regions, "coffee"))


def shade_signs(problem):
    signs = problem.text[len("Shade ") : -1].translate(
        {ord("′"): "'", ord("∩"): "&", ord("∪"): "|"}
    )
    return in_signs(("A only", "A and B", "B only", "neither"), f"${signs}$")


def overlap(problem):
    total, a, b, neither = numbers(problem)

    def facts(n):
        return [(a - n, b - n)] * (len({*range(a), *range(a - n, a - n + b)}) + neither == total)

    regions = two_sets("sing", "act", total, facts)
    return regions, chance(regions, inside(regions, "sing") ^ inside(regions, "act"))


def of_chances(problem):
    a, b, both = numbers(problem)
    regions = two_sets("A", "B", 1, lambda n: [(a - n, b - n)] * (n == both), Fraction(1, 100))
    return regions, chance(regions, *in_signs(regions, problem.parts["b"].text))


def three_sets(sets, total, centre, pairs, singles):
    """By inclusion and exclusion."""
    groups = [each for n in range(4) for each in combinations(sets, n)]
    told = dict(zip(groups, (total, *singles, *pairs, centre), strict=True))
    names = ["none", *(f"{' and '.join(each)} only" for each in groups[1:-1]), "all three"]
    return {
        name: sum((-1) ** (len(g) - len(own)) * n for g, n in told.items() if {*own} <= {*g})
        for name, own in zip(names, groups, strict=True)
    }


def three_apps(problem):
    total, centre, *rest = numbers(problem)
    regions = three_sets(("games", "music", "video"), total, centre, rest[:3], rest[3:])
    return regions, chance(regions, inside(regions, "music"), inside(regions, "games"))


def unknown_overlap(problem):
    total, times, cars, neither = numbers(problem)

    def facts(x):
        return [(times * x, cars - x)] * (times * x + cars + neither == total)

    regions = two_sets("bike", "car", total, facts)
    x, given = regions["bike and car"], inside(regions, "car")
    return f"{regions['car only']} + {x} - x", x, chance(regions, inside(regions, "bike"), given)


BY_HAND = {
    "venn-read-off": read_off_the_diagram,
    "venn-fill-in": fill_in,
    "venn-shade-signs": shade_signs,
    "venn-overlap": overlap,
    "venn-of-chances": of_chances,
    "venn-three-apps": three_apps,
    "venn-unknown-overlap": unknown_overlap,
}


def check(problem, answers):
    for part, answer in zip(parts_of(problem).values(), answers, strict=True):
        assert part.mark(sorted(answer) if isinstance(answer, set) else answer).verdict == "right"
        if not isinstance(answer, str | set):
            assert (part.blanks or exact(part.answer)) == answer


@pytest.mark.parametrize("name", BY_HAND)
def test_each_exercise_agrees_with_a_search(name):
    for problem in (everything()[name](Random(seed)) for seed in range(20)):
        check(problem, BY_HAND[name](problem))


def test_the_questions_on_the_way_agree_with_sets():
    sets = [each.exercises for each in read_once(FILE).shown_screens if each.exercises]
    pets = {"dog only": 9, "dog and cat": 4, "cat only": 6, "neither": 11}
    dog, cat = inside(pets, "dog"), inside(pets, "cat")
    a, b = {"A only", "A and B"}, {"B only", "A and B"}
    not_a = {*b, "neither"} - a
    answers = [
        [sum(pets[each] for each in dog), chance(pets, {"neither"})],
        [a & b],
        [a | b, {*"246"} | {*"456"}],
        [not_a, not_a & b],
        [two_sets("pizza", "curry", 20, lambda n: [(14 - n, 11 - n)] * (n == 8))],
        [three_sets(("art", "music", "drama"), 40, 2, (5, 6, 3), (18, 13, 15))],
        [chance(pets, cat, dog)],
    ]
    for exercises, own in zip(sets[:-1], answers, strict=True):
        check(exercises.version(0, 0), own)


def test_the_working_for_a_missing_overlap_is_right():
    swim = {*range(19)}
    [run] = [r for n in range(19) if len(swim | (r := {*range(n, n + 15)})) == 30 - 4]
    right = [len(swim | run), len(swim) + len(run), len(swim & run), len(swim - run)]
    assert re.findall(r"\[(\d+)\|", text_in(FILE)) == [*map(str, right)]


def test_it_has_no_mistake_and_its_exercises_are_in_the_bank():
    assert faults(text_in(FILE)) == []
    assert [stored_as(LESSON, name).id for name in exercises_of(LESSON).ids] == [*BY_HAND]


def test_jupyterlab_is_given_a_notebook_that_asks_the_same(tmp_path):
    copy_missing(files_in(NOTEBOOKS), tmp_path)
    (copy,) = tmp_path.glob(f"lessons/{LESSON}.*")
    assert copy.suffix == ".ipynb"
    lesson, plain = read(copy), read(FILE)
    assert [*lesson.screens][:-1] == [*plain.screens]  # and then Hand in
    assert lesson.cells[-1].source == plain.cells[-1].source
