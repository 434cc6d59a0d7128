"""Parts, ticks, required forms and written answers, as `Problem.mark` takes them."""

from fractions import Fraction

import pytest

import cardlab as cl

SAME = Fraction(13, 28)


def counters():
    return cl.Problem(
        "A bag holds 5 red and 3 blue counters. **Two** are taken.",
        parts={
            "a": cl.Problem("Which is likelier first?", "red", choices=["red", "blue"], marks=2),
            "b": cl.Problem("The same colour?", SAME, marks=3, form="simplest"),
            "c": cl.Problem("And different colours?", lambda b: 1 - b),
        },
    )


@pytest.mark.parametrize(
    ("given", "verdict", "points"),
    [
        ({"a": "red", "b": "13/28", "c": "15/28"}, "right", 6),
        ({"b": "13/28", "c": "15/28"}, "wrong", 4),
        ({"b": "17/32", "c": "15/32"}, "wrong", 1),  # follows through
        ({"b": "17/32", "c": "0.47"}, "wrong", 1),
        ({"b": "17/32", "c": "15/28"}, "wrong", 1),  # right in itself
        ({"b": "17/32", "c": "1/2"}, "wrong", 0),
        ({"c": "15/28"}, "wrong", 1),
        ({"a": "RED", "b": "26/56"}, "unclear", 2),
        ({"a": "red", "b": "lots", "c": "15/28"}, "unclear", 3),
        ({"a": "", "b": None}, "unclear", 0),
        ({"z": "1"}, "unclear", 0),
        ("13/28", "unclear", 0),
    ],
)
def test_each_part_earns_its_own_marks(given, verdict, points):
    mark = counters().mark(given)
    assert (mark.verdict, mark.points) == (verdict, points)


def test_a_function_that_cannot_take_the_students_value_gives_no_follow_through():
    parts = {"a": cl.Problem("?", 4), "b": cl.Problem("?", lambda a: Fraction(1, a))}
    assert cl.Problem("", parts=parts).mark({"a": "0", "b": "1/3"}).points == 0
    assert cl.Problem("", parts=parts).mark({"a": "3", "b": "1/3"}).points == 1


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"parts": {"a": cl.Problem("?", lambda b: b), "b": cl.Problem("?", 1)}}, "earlier part"),
        ({"parts": {"a": 1}}, "Give parts as"),
        ({"parts": [cl.Problem("?", 1)]}, "Give parts as"),
        ({"parts": {"a/b": cl.Problem("?", 1)}}, "short names"),
        ({"parts": {"a": cl.Problem("?", 1)}, "answer": 1}, "no answer of its own"),
        ({"parts": {"a": cl.Problem("?", 1)}, "marks": 3}, "each part"),
        ({"answer": 1, "marks": -1}, "whole number"),
        ({"answer": 1, "marks": 1.5}, "whole number"),
        ({"answer": 1, "form": "nice"}, "simplest"),
        ({"answer": "a", "choices": "ab", "form": "decimal"}, "number"),
        ({"answer": {"c"}, "choices": "ab"}, "one or more of the choices"),
        ({"answer": set(), "choices": "ab"}, "one or more of the choices"),
    ],
)
def test_a_teachers_mistake_is_refused_with_what_to_write(given, said):
    with pytest.raises(cl.Refusal, match=said):
        cl.Problem("?", **given)


@pytest.mark.parametrize(
    ("form", "answer", "right", "unclear", "wrong"),
    [
        (
            "simplest",
            SAME,
            ["13/28", "26/56 = 13/28", "P = 13 out of 28", "¹³⁄₂₈"],
            ["26/56", "0.464", "20/56 + 6/56", "46%"],
            ["1/2", "28/56", "0.9"],
        ),
        ("simplest", Fraction(7, 2), ["7/2", "3 1/2", "3½"], ["3.5", "14/4", "3 2/4"], ["5/2"]),
        ("simplest", 2, ["2"], ["4/2", "2/1"], ["3"]),
        (
            "3 s.f.",
            Fraction(2, 3),
            ["0.667", ".667", "0,667", "2/3 = 0.667", "0.667 (3 s.f.)", "66.7%"],
            ["2/3", "0.67", "0.6667"],
            ["0.666", "0.500", "0.5"],
        ),
        ("3 s.f.", Fraction(9996, 10000), ["1.00"], ["0.9996"], ["0.900"]),
        ("3 s.f.", 17550, ["17,600", "17600", "1.76e4"], ["17550"], ["17500"]),
        ("2 d.p.", Fraction(1, 8), ["0.13"], ["0.125", "1/8", "13%"], ["0.12", "0.20"]),
        ("2 d.p.", Fraction(1, 2), ["0.50"], ["0.5", "1/2"], ["0.40"]),
        ("2 d.p.", Fraction(1, 30), ["0.03"], ["0.033"], ["0.04"]),
        ("decimal", Fraction(1, 4), ["0.25", "1/4 = 0.25"], ["1/4", "25%", "a quarter"], ["0.35"]),
        ("decimal", Fraction(1, 3), ["0.33"], ["1/3 = 0.3"], ["1/4"]),
        ("percentage", Fraction(1, 4), ["25%", "25 percent"], ["0.25", "1/4", "25"], ["35%"]),
    ],
)
def test_a_right_value_in_another_form_costs_no_try(form, answer, right, unclear, wrong):
    problem = cl.Problem("?", answer, form=form)
    wanted = {"right": [*right, problem._kind.right], "unclear": unclear, "wrong": wrong}
    found = {typed: problem.mark(typed).verdict for each in wanted.values() for typed in each}
    assert found == {typed: verdict for verdict, each in wanted.items() for typed in each}


@pytest.mark.parametrize(
    ("given", "verdict", "points"),
    [
        ([3, 2], "right", 2),
        (["2", "3"], "right", 2),
        ([2], "wrong", 1),
        ([2, 3, 4], "wrong", 1),
        ([2, 3, 4, 9], "wrong", 0),
        ([4], "wrong", 0),
        ([], "unclear", 0),
        ([5], "unclear", 0),
        ("2", "unclear", 0),
    ],
)
def test_ticking_everything_earns_nothing(given, verdict, points):
    mark = cl.Problem("Primes?", {2, 3}, choices=[2, 3, 4, 9], marks=2).mark(given)
    assert (mark.verdict, mark.points) == (verdict, points)


def test_a_wrong_tick_gets_its_reason():
    primes = cl.Problem("Primes?", {2, 3}, choices=[2, 3, 9], slips={9: "9 is 3 × 3."})
    assert primes.mark([2, 9]).response == "9 is 3 × 3."


def test_a_set_that_is_itself_a_choice_is_one_pick():
    assert cl.Problem("?", {1, 2}, choices=[{1, 2}, {3}]).mark("{1, 2}").verdict == "right"


def test_only_marks_make_a_written_answer():
    assert cl.Problem("Why?", marks=2).mark("Because.")[:3] == ("written", "", 0)
    with pytest.raises(TypeError, match="must be a number"):
        cl.Problem("Why?")
