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
    assert problem.mark("YES")[:2] == ("wrong", "Look again.")
    assert problem.mark("maybe").verdict == "unclear"


def test_the_answer_that_is_shown_is_marked_right():
    rng = Random(1)
    answers = [factorial(52), 1 - Fraction(1, 3**90), Fraction(1, 3**900), 0.99999, 0.200003]
    for _ in range(600):
        top, bottom = (rng.randrange(1, 10 ** rng.choice([1, 2, 4, 6, 25, 50])) for _ in "ab")
        answers += [top, -top, Fraction(top, bottom), Fraction(-top, bottom), top / bottom]
    for answer in answers:
        problem = cl.Problem("?", answer)
        assert problem.mark(problem._kind.right).verdict == "right", answer


GAP = cl.Problem("By how many percentage points did it rise?", 44, solution="70% − 26% leaves 44.")
SHARE = cl.Problem("Of 50 seeds, 22 grew. What percentage grew?", 44)
ROLLS = cl.Problem("It is 30% done. How many more rolls will it take?", 44, kind="number")
SCORE = cl.Problem("You win 3 or lose 2. How many points do you expect?", Fraction(1, 2))
MARGIN = cl.Problem("What is the margin of error?", Fraction(1, 40))
TALE = cl.Problem("?", 7, solution="Start from 12 cards.\nTaking 5 leaves 7 cards.\n7 + 5 = 12")


@pytest.mark.parametrize(
    ("problem", "verdict", "answers"),
    [
        (GAP, "right", "44%|70% - 26%|44 percentage points|44 % points|0.7 - 0.26 = 44%|44"),
        (GAP, "right", "70% - 26% leaves 44|it did rise by 44 percentage points"),
        (GAP, "wrong", "45%|70% - 25%|26 percentage points"),
        (GAP, "unclear", "0.44|0.44%|-44%|not 44%|70% - 26% leaves 45|±44%"),
        (SHARE, "right", "44%|44 percent|22/50 = 44%|44% grew|22/50 × 100%"),
        (ROLLS, "right", "44 more rolls|forty-four more|It will take 44 more rolls"),
        (ROLLS, "wrong", "44%|43 more rolls"),
        (ROLLS, "unclear", "44 percentage points|44 or more rolls|more than 44|44 fewer rolls|±44"),
        (SCORE, "right", "0.5 points|you expect 1/2"),
        (SCORE, "unclear", "50 points|you lose 0.5"),
        (MARGIN, "right", "2.5 points|2.5 percentage points|±2.5%|± 0.025|2.5pp|+-2.5%"),
        (MARGIN, "wrong", "25 points|±5%"),
        (TALE, "right", "Taking 5 leaves 7 cards."),
        (TALE, "wrong", "7 + 5 = 12"),
        (TALE, "unclear", "Start from 12 cards."),
    ],
)
def test_a_teachers_problem_takes_its_own_units_and_words(problem, verdict, answers):
    marks = {each: problem.mark(each).verdict for each in answers.split("|")}
    assert marks == dict.fromkeys(marks, verdict)


@pytest.mark.parametrize("typed", ["2.5 percentage points", "2.5 pc", "0.5 cup", "1.5 p"])
def test_a_word_is_never_taken_for_a_choice_or_a_factorial(typed):
    assert "I cannot read" in cl.Problem("?", 7).mark(typed).response


@pytest.mark.parametrize(
    ("answer", "typed", "verdict"),
    [
        (Fraction(1, 1296), "1/1.296", "unclear"),
        (Fraction(671, 1296), "1 - 625/1.296", "unclear"),
        (Fraction(1, 1296), "1 in 1.296", "unclear"),
        (Fraction(1000, 1296), "1/1.296", "right"),
        (Fraction(1, 216), "1/1.296", "wrong"),
    ],
)
def test_a_dot_that_may_mark_thousands_costs_no_try(answer, typed, verdict):
    assert cl.Problem("?", answer).mark(typed).verdict == verdict


@pytest.mark.parametrize("minus", "-‐‑‒–—―−﹘﹣－⁃˗➖⁻₋ー־⸺")
def test_every_dash_is_a_minus(minus):
    assert cl.Problem("?", Fraction(-1, 5)).mark(f"{minus}1/5").verdict == "right"
    assert cl.Problem("?", Fraction(1, 5)).mark(f"{minus}1/5").verdict != "right"
    assert cl.Problem("?", Fraction(4, 5)).mark(f"1 {minus} 1/5").verdict == "right"


@pytest.mark.parametrize(
    "typed", ["25﹪", "０。２５", "𝟏⧸𝟒", "1➗4", "﹙1/2﹚ˆ2", "1/8﹢1/8", "½⨯½"]
)
def test_other_forms_of_a_sign_are_read_as_it(typed):
    assert cl.Problem("?", Fraction(1, 4)).mark(typed).verdict == "right"
