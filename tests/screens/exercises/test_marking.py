"""Answers as students type them. The verdicts in typed_answers.tsv are model-labelled."""

import csv
from fractions import Fraction
from math import factorial
from pathlib import Path
from random import Random

import pytest

import cardlab as cl

with Path(__file__).with_name("typed_answers.tsv").open(encoding="utf-8") as file:
    CASES = [tuple(row.values()) for row in csv.DictReader(file, delimiter="\t")]


@pytest.mark.parametrize(("answer", "kind", "typed", "verdict"), CASES)
def test_an_answer_gets_its_verdict(answer, kind, typed, verdict):
    mark = cl.Problem("?", Fraction(answer), kind=kind).mark(typed)
    assert mark.verdict == verdict, mark.response
    assert mark.response or verdict != "unclear"


@pytest.mark.parametrize(
    ("typed", "verdict", "response"),
    [
        ("0.10", "unclear", "another digit"),
        ("10%", "unclear", "another digit"),
        ("0.103", "right", ""),
        ("0.100", "wrong", "A slip."),
        ("1/10", "wrong", "A slip."),
    ],
)
def test_a_slip_that_rounds_to_the_answer_calls_for_another_digit(typed, verdict, response):
    mark = cl.Problem("?", Fraction(4, 39), slips={Fraction(1, 10): "A slip."}).mark(typed)
    assert mark.verdict == verdict
    assert response in mark.response


def test_a_plain_problem_wants_the_arithmetic_done():
    problem = cl.Problem("What is 4!?", 24, plain=True)
    assert {problem.mark(each).verdict for each in ("4!", "4×3×2", "4! = 4×6", "5!")} == {"unclear"}
    assert {problem.mark(each).verdict for each in ("24", "24 ways", "4! = 24")} == {"right"}


@pytest.mark.parametrize(
    ("answer", "typed", "verdict"),
    [
        (0.167, "1/6", "right"),
        (1 - (5 / 6) ** 4, "671/1296", "right"),
        (2**0.5, "√2", "right"),
        (0.25, "13/51", "unclear"),
        (12.0, "12.4", "wrong"),
        (102.0, "102.4", "unclear"),
    ],
)
def test_an_answer_that_a_teacher_gave_as_a_decimal(answer, typed, verdict):
    assert cl.Problem("?", answer).mark(typed).verdict == verdict


def test_a_choice_may_be_typed():
    problem = cl.Problem("?", "No", choices=["Yes", "No"], slips={"Yes": "Look again."})
    assert problem.mark(" no.").verdict == "right"
    assert problem.mark("YES") == ("wrong", "Look again.")
    assert problem.mark("maybe").verdict == "unclear"


def test_the_answer_that_is_shown_is_marked_right():
    rng = Random(1)
    answers = [factorial(52), 1 - Fraction(1, 3**90), Fraction(1, 3**900), 0.99999, 0.200003]
    for _ in range(600):
        top, bottom = (rng.randrange(1, 10 ** rng.choice([1, 2, 4, 6, 25, 50])) for _ in "ab")
        answers += [top, -top, Fraction(top, bottom), Fraction(-top, bottom), top / bottom]
    for answer in answers:
        problem = cl.Problem("?", answer)
        assert problem.mark(problem._shown_answer).verdict == "right", answer
