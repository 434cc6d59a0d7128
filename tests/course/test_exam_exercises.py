"""The bank's exam-style exercises: their keys, slips and follow-through, and guesses."""

import json
import re
from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

import cardlab as cl
from cardlab.course.bank import LEVELS, _exam_style
from cardlab.questions.exercise_set import ExerciseSet
from cardlab.questions.problem import digest_of, parts_of, version
from cardlab.screens.questions.exercises import Exercises
from cardlab.text.numbers import exact, is_number
from cardlab.ui.prose import plain_words
from tests.course import exam_by_hand
from tests.course.test_every_lesson import as_typed
from tests.course.test_fair_marking import GUESSES
from tests.screens.support import Visitor

EXERCISES = {each.id: each for each in _exam_style()}
every_exercise = pytest.mark.parametrize("name", EXERCISES)


@cache
def made(name, seed):
    return version(EXERCISES[name], seed, 0)


def distinct(name, seeds):
    return {digest_of(problem): problem for problem in (made(name, n) for n in seeds)}.values()


def value_of(answer):
    """An expression is known by its values at a few n."""
    if isinstance(answer, cl.Formula | str):
        return [cl.Formula(str(answer)).at(n=n) for n in (8, 9, 13)]
    return [answer(n) for n in (8, 9, 13)] if callable(answer) else exact(answer)


def test_there_are_enough_for_a_lesson_on_trees_and_one_on_venn_diagrams():
    found = Counter((each.skill, each.level) for each in EXERCISES.values())
    assert len(EXERCISES) >= 40
    assert min(found[skill, level] for skill in ("trees", "venn") for level in LEVELS) >= 3


@every_exercise
def test_every_answer_blank_and_slip_is_what_another_route_gives(name):
    solve = getattr(exam_by_hand, name.replace("-", "_"))
    for problem in distinct(name, range(60)):
        for part, (answer, wrong) in zip(parts_of(problem).values(), solve(problem), strict=True):
            if answer is None:
                assert part.mark("Because.").verdict == "written"
            elif isinstance(answer, dict):
                assert part.blanks == answer, problem
                for blank, slips in part.slips.items():
                    check_slips(slips, wrong[blank], lambda s, p=part, b=blank: p.mark({b: str(s)}))
            elif isinstance(answer, set):
                assert {*part._kind.right} == answer, problem
            elif isinstance(answer, str):
                assert part.answer == answer, problem
            else:
                assert value_of(part.answer) == value_of(answer), (problem, part)
                slips = {s: said for s, said in part.slips.items() if exact(s) != answer}
                check_slips(slips, wrong, lambda s, p=part: p.mark(in_its_form(p, s)))


def check_slips(slips, wrong, mark):
    for slip, said in slips.items():
        assert value_of(slip) in [value_of(v) for words, v in wrong.items() if words in said], said
        verdict, response, *_ = mark(slip)
        assert verdict == "wrong", (slip, said)
        assert any(each in response for each in slips.values()), (slip, said)


def in_its_form(part, value):
    return part._kind.form.write(Fraction(exact(value))) if part.form else str(exact(value))


@every_exercise
def test_it_varies_marks_itself_and_takes_its_own_solution(name):
    problems = distinct(name, range(30))
    assert len(problems) >= 8
    assert len({tuple(p.marks for p in parts_of(each).values()) for each in problems}) == 1
    for problem in problems:
        parts = parts_of(problem).values()
        written = sum(part.marks for part in parts if part.answer is None)
        assert problem.mark(problem._kind.right).points == problem.marks - written, problem
        for part in parts:
            assert part.solution
            assert part.hint or part.answer is None
            words = plain_words("\n".join([problem.text, part.text, part.hint, part.solution]))
            assert not re.search(r"[\\${}*]|\d{9}|Fraction", words), words
            if is_number(part.answer):
                assert part.mark(part.solution.splitlines()[-1]).verdict != "wrong", part.solution
            if is_number(part.answer) and not part.form:
                verdicts = [part.mark(each).verdict for each in as_typed(exact(part.answer))]
                assert "wrong" not in verdicts, part
                assert verdicts[-1] == "right", part


def guessed(part, guess, place):
    """The same thing in every box, and the same place among whatever can be tapped."""
    names = part.choices or getattr(getattr(part._kind, "_shading", None), "names", ())
    if not names:
        return dict.fromkeys(part.blanks, guess) or guess
    one = names[place % len(names)]
    return one if part._kind.labels else [one] if place < 6 else [*names]


@every_exercise
def test_no_fixed_guess_earns_much_even_with_follow_through(name):
    problems = [made(name, seed) for seed in range(30)]
    for place, guess in enumerate(GUESSES):
        points = 0
        for problem in problems:
            given = {n: guessed(part, guess, place) for n, part in parts_of(problem).items()}
            points += problem.mark(given.get("", given)).points
        assert points / sum(each.marks for each in problems) < 0.4, guess


@every_exercise
def test_no_part_usually_has_one_answer_or_one_that_the_question_shows(name):
    problems = [made(name, seed) for seed in range(60)]
    for letter, first in parts_of(problems[0]).items():
        parts = [parts_of(each)[letter] for each in problems]
        if first.answer is not None:
            keys = [
                p._kind.labels.index(p.answer) if p._kind.labels else p._kind.right for p in parts
            ]
            assert max(Counter(map(str, keys)).values()) <= 30, letter
        if is_number(first.answer):
            shown = [
                exact(part.answer) in exam_by_hand.numbers(each)
                for part, problem in zip(parts, problems, strict=True)
                for each in (problem, *problem.parts.values())
            ]
            assert sum(shown) <= 15, letter


@every_exercise
def test_no_solution_is_sent_before_it_is_earned(name):
    visitor = Visitor(Exercises(ExerciseSet([EXERCISES[name]]), seed=1))
    sent = json.dumps(visitor.description, ensure_ascii=False)
    for part in parts_of(visitor.screen.current(0).problem).values():
        assert plain_words(part.solution).splitlines()[-1] not in sent


def test_a_tree_that_puts_the_sweet_back_loses_only_its_own_marks():
    problem = made("two-sweets", 0)
    mint, toffee = exam_by_hand.numbers(problem)
    p = {"mint": Fraction(mint, mint + toffee), "toffee": Fraction(toffee, mint + toffee)}
    tree = {name: str(p[name.split()[0]]) for name in problem.parts["a"].blanks}
    mark = problem.mark({"a": tree, "b": p["mint"] ** 2, "c": 2 * p["mint"] * p["toffee"]})
    assert "not put back" in mark.response
    assert mark.points == round(4 + 2 * 2 / 6, 2)


def test_a_probability_follows_from_a_wrong_venn_diagram_but_not_from_a_guess():
    problem = made("venn-with-algebra", 0)
    regions = problem.parts["a"].blanks
    own = regions | {"swim and cycle": 100, "cycle only": 1}
    assert problem.mark({"a": own, "b": "100/101"}).points == 1.5 + 2
    assert problem.mark({"a": dict.fromkeys(regions, 100), "b": "1/2"}).points == 0
