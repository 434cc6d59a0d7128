"""Marking, the exercises' screen and worksheets, on problems of a teacher's own."""

import json
from fractions import Fraction

import pytest

import cardlab as cl
from cardlab.screens.printing.worksheet import Worksheet
from cardlab.screens.questions.exercises import Exercises
from tests.screens.support import Visitor, name_of

THIRD = cl.Problem("Jack?", Fraction(1, 3), slips={Fraction(9, 26): "That leaves a card out."})


def jacks(rng):
    size = 2 + int(rng.random() * 5)
    chance = cl.P(cl.random_hand(cl.CUBE, size).count(face="J") == 0)
    replaced = {Fraction(2, 3) ** size: "That is the chance with replacement."}
    text = f"No Jack in {size} <b>cards</b>?"
    return cl.Problem(text, chance, slips=replaced, hint="Multiply.", solution="18/27 × 17/26…")


def answer(visitor, text):
    visitor.send(visitor.offering("submit")[0], "submit", {"answer": str(text)})


@pytest.mark.parametrize(
    "typed", ["1/3", "2/6", "0.333", ".33", "0,33", "33%", "33.3 %", "1 in 3", "⅓", "0.3333"]
)
def test_answers_are_taken_as_people_type_them(typed):
    assert THIRD.mark(typed).verdict == "right"


@pytest.mark.parametrize(
    ("right", "typed", "verdict"),
    [
        (Fraction(1, 3), "0.34", "wrong"),
        (Fraction(1, 3), "0.32", "wrong"),
        (Fraction(1, 3), "1/4", "wrong"),
        (Fraction(1, 3), "0.3", "unclear"),
        (Fraction(1, 3), "33", "unclear"),
        (Fraction(1, 3), "33/100", "unclear"),
        (Fraction(1, 3), "__import__('os')", "unclear"),
        (Fraction(2, 3), "0.66", "right"),
        (Fraction(2, 3), "67%", "right"),
        (Fraction(6, 4165), "0.14%", "right"),
        (Fraction(6, 4165), "0", "wrong"),
        (Fraction(999, 1000), "1", "wrong"),
        (17550, "17,550", "right"),
        (17550, "17551", "wrong"),
        (Fraction(-92, 39), "−2.4", "right"),
        (Fraction(-92, 39), "2.4", "wrong"),
        (Fraction(92, 39), "2", "wrong"),
        (0.25, "1/4", "right"),
    ],
)
def test_the_tolerance(right, typed, verdict):
    assert cl.Problem("?", right).mark(typed).verdict == verdict


def test_a_typical_wrong_answer_gets_its_own_response_however_it_is_typed():
    for typed in ("9/26", "0.346", "35%"):
        assert THIRD.mark(typed)[:2] == ("wrong", "That leaves a card out.")


def test_help_comes_in_order_and_the_answer_is_not_sent_until_it_is_earned():
    visitor = Visitor(Exercises([jacks], seed=1))
    problem = visitor.screen.current(0).problem

    def sent():
        return json.dumps(visitor.description, ensure_ascii=False)

    assert [name_of(node) for node in visitor.offering("click")] == ["Hint"]
    answer(visitor, next(iter(problem.slips)))
    assert visitor.text("cl-marking") == "✗ Not quite. That is the chance with replacement."
    answer(visitor, "0.99")
    assert "Hint: Multiply." in visitor.text("cl-marking")
    assert str(problem.answer) not in sent()
    assert problem.solution not in sent()
    visitor.click("Show me how")
    assert f"The answer is {problem.answer}" in visitor.text("cl-marking")
    assert visitor.screen.solved == set()

    visitor.click("Try another like it")
    fresh = visitor.screen.current(0).problem
    assert fresh.text != problem.text
    answer(visitor, f"{fresh.answer:.1%}")
    assert visitor.screen.solved == {0}


def test_a_hint_alone_does_not_earn_the_solution():
    visitor = Visitor(Exercises([jacks], seed=1))
    visitor.click("Hint")
    answer(visitor, "no idea")
    assert visitor.offering("click") == []


def test_choices_and_moving_between_exercises():
    which = cl.Problem("Best suit?", "None", choices=["Rock", "None"], slips={"Rock": "Paper!"})
    visitor = Visitor(Exercises([which, THIRD], seed=1))
    visitor.click("Rock")
    assert "Paper!" in visitor.text("cl-marking")
    visitor.click("None")
    visitor.click("Next exercise")
    assert visitor.text("cl-asked") == "Jack?"
    assert "1 of 2 solved" in visitor.text("cl-exercise-tabs")


def test_neighbours_get_different_versions():
    assert len({Exercises([jacks], seed).current(0).problem.text for seed in range(30)}) == 5


def test_a_worksheet_has_the_same_problems_and_keeps_its_key_back():
    visitor = Visitor(Worksheet({"Jacks": lambda: [jacks, THIRD]}, seed=4))
    problem = Exercises([jacks], seed=4).current(0).problem
    assert problem.text in visitor.text("cl-worksheet")
    assert str(problem.answer) not in json.dumps(visitor.description)
    visitor.click("Show the answer key")
    assert str(problem.answer) in visitor.text("cl-answer-key")
    visitor.click("Another version")
    assert "version 5" in visitor.text("cl-worksheet")
    assert visitor.text("cl-answer-key") == ""


def test_a_version_can_be_typed_and_its_key_keeps_its_lines():
    lines = cl.Problem("?", 5418, solution="9 × 14 = 126\n5,418 in all")
    visitor = Visitor(Worksheet({"Jacks": lambda: [jacks, lines]}, seed=1))
    visitor.send(visitor.offering("submit")[0], "submit", {"version": "2-3"})
    assert "version 1" in visitor.text("cl-worksheet")
    assert "Type the whole number" in visitor.text("cl-exercise-entry")
    visitor.send(visitor.offering("submit")[0], "submit", {"version": " 37"})
    assert "version 37" in visitor.text("cl-worksheet")
    assert visitor.screen.problems[0] == Exercises([jacks], seed=37).current(0).problem
    visitor.click("Show the answer key")
    assert '"5,418 in all"' in json.dumps(visitor.description)


def test_a_notebook_stores_no_answer():
    assert "3" not in repr(THIRD) + repr(cl.exercises(THIRD))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: cl.Problem("?", "yes"), "list the choices"),
        (lambda: cl.Problem("?", "maybe", choices=["yes", "no"]), "one of the choices"),
        (lambda: cl.exercises([]), "at least one"),
        (lambda: cl.exercises([0.5]), "Each must be a cl.Problem"),
        (lambda: cl.exercises("probability-9-baze"), 'Did you mean "probability-9-bayes"'),
    ],
)
def test_a_teachers_mistakes_are_explained(make, message):
    with pytest.raises((ValueError, TypeError), match=message):
        make()


@pytest.mark.parametrize(("guess", "said"), [("1/2", ""), ("0.3", " That is close.")])
def test_a_prediction_earns_the_answer_however_wrong(guess, said):
    visitor = Visitor(Exercises([THIRD], seed=1, predict=True))
    answer(visitor, "no idea")
    assert "data-revealed" not in json.dumps(visitor.description)
    answer(visitor, guess)
    assert visitor.text("cl-worked").startswith(f"You predicted “{guess}”.{said} The answer is 1/3")
    assert "data-revealed" in json.dumps(visitor.description)


@pytest.mark.parametrize(
    ("right", "choices", "labels"),
    [
        (7, [6, 7, 8], "6|7"),
        (0, range(1, -1, -1), "1|0"),
        (0.5, [Fraction(1, 3), Fraction(1, 2)], "1/3|1/2"),
        (Fraction(1, 4), [0.1 + 0.2, 0.25], "0.3|0.25"),
        (False, [True, False], "True|False"),
        (cl.CUBE[1], cl.CUBE[:2], "Jack 1 of Rock|Jack 2 of Rock"),
    ],
)
def test_a_choice_may_be_any_value(right, choices, labels):
    problem = cl.Problem("?", right, choices=choices, slips={next(iter(choices)): "Not that."})
    wrong, right = labels.split("|")
    visitor = Visitor(Exercises([problem], seed=1))
    visitor.click(wrong)
    assert "Not that." in visitor.text("cl-marking")
    visitor.click(right)
    assert f"The answer is “{right}”." in visitor.text("cl-worked")
    restored = Exercises([problem], seed=1)
    restored.restore(json.loads(json.dumps(visitor.screen.keep())))
    assert restored.solved == {0}
    paper = Visitor(Worksheet({"": lambda: [problem]}, seed=1))
    paper.click("Show the answer key")
    assert f"☐ {wrong}" in paper.text("cl-tick-boxes")
    assert right in paper.text("cl-answer-key")
