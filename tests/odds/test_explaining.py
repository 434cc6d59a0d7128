"""Each method is chosen where a teacher would choose it, and its own sums reach the answer."""

import re
from fractions import Fraction

import pytest

import cardlab as cl
from cardlab.results.migrations.released_experiments import released_experiments
from tests.odds.test_stages_and_waits import KNOWN, ruin

A, B = cl.random_cards(cl.DIE, 2)
X, Y, Z = cl.random_cards(cl.CUBE, 3)
ILL = cl.chance(0.004).named("ill")
POSITIVE = cl.where(ILL, cl.chance(0.99), cl.chance(0.005)).named("positive")
SIX = cl.tries_until(A == 6)
DECKS = [cl.random_cards(cl.STANDARD, 52) for _ in range(2)]

METHODS = [
    (A % 2 == 0, None, "outcomes", "It happens for 2, 4 and 6: 3 of the 6."),
    (A + B == 7, None, "grid", "6/36 = 1/6"),
    (A + B >= 9, A == 6, "grid", "4/6 = 2/3"),
    (cl.roll(cl.DIE, 2).sum() == 7, None, "grid", "The first die goes down the side"),
    (cl.roll(cl.DIE, 4).count(6) >= 1, None, "complement", "1 − (5/6)⁴ = 671/1296"),
    (cl.random_hand(range(1, 7), 4, replace=True).count(6) > 0, None, "complement", "(5/6)⁴"),
    (cl.any_of(cl.roll(cl.DIE, 2).sum() == 12 for _ in range(24)), None, "complement", "(35/36)²⁴"),
    (cl.roll(cl.die(365), 23).distinct() < 23, None, "falling product", "× … × 343/365"),
    (cl.roll(cl.die(365), 23).most() == 1, None, "falling product", "365/365 × 364/365"),
    (cl.roll(cl.COIN, 10).count("H") >= 8, None, "binomial", "C(10, 8) × (1/2)⁸ × (1/2)²"),
    (sum(cl.chance(0.3) for _ in range(5)) == 2, None, "binomial", "C(5, 2) × 0.3² × 0.7³"),
    (cl.chance(0.3) & cl.chance(0.5), None, "product", "0.3 × 0.5"),
    (X.number > Y.number, None, "tree", "9/27 × 9/26"),
    ((X.letter < Y.letter) & (Y.letter < Z.letter), None, "orders", "card 1 < card 2 < card 3"),
    (POSITIVE, None, "tree", "not ill, then positive: 0.996 × 0.005 = 0.00498"),
    (ILL, POSITIVE, "Bayes’ rule", "0.00396 ÷ (0.00396 + 0.00498) = 0.00396 ÷ 0.00894 = 66/149"),
    (cl.roll(cl.DIE, 5).pattern() == (3, 2), None, "count", "30 × C(5, 3) = 300"),
    (cl.roll({0: 0.2, 1: 0.5, 2: 0.3}), None, "value times chance", "0 + 0.5 + 0.6"),
    (A.then(lambda n: cl.roll(cl.COIN, n).count("H")), None, "stages", "1/6 × 1/2 + 1/6 × 1"),
    (sum(a == b for a, b in zip(*DECKS, strict=True)), None, "sum", "52 × 1/52 = 1"),
    (cl.roll(cl.DIE, 20).sum(), None, "sum", "20 × 7/2 = 70"),
    (SIX, None, "equation", "W = 1 + 5/6 × W"),
    (SIX == 3, None, "product", "(5/6)² × 1/6"),
    (SIX >= 3, None, "product", "(5/6)² = 25/36"),
    (SIX < 3, None, "complement", "1 − (5/6)²"),
    (ruin(1, 3).steps, None, "equation", "W(1) = 1 + 1/2 × W(2) + 1/2 × 0"),
    (ruin(1, 3).end == 3, None, "equation", "P(2) = 1/2 × 1 + 1/2 × P(1)"),
    (~X.beats(Y) & ~Y.beats(X), None, "none", "There is no short working"),
]


@pytest.mark.parametrize(("question", "given", "method", "line"), METHODS, ids=range(len(METHODS)))
def test_the_method_that_a_teacher_would_choose(question, given, method, line):
    shown = cl.explain(question, given)
    assert (shown.method, shown._working.answer) == (method, cl.E(question, given))
    assert line in repr(shown)


@pytest.mark.parametrize("name", KNOWN)
def test_the_working_for_a_known_answer_arrives_at_it(name):
    ask, answer = KNOWN[name]
    assert cl.explain(*ask())._working.answer == Fraction(str(answer))


def test_no_working_in_the_released_lessons_is_gibberish():
    for asked in (each for lesson in released_experiments().values() for each in lesson):
        if asked.question._kind == "event" and "pair" not in asked.title:
            shown = repr(cl.explain(asked.question, asked.given))
            assert not re.search(r"cases like “[^”]*(;|×)|\b1 \d card", shown), shown


def test_chances_are_not_passed_off_as_equally_likely_deals():
    for question in (POSITIVE, cl.roll({"a": 0.25, "b": 0.75}, 6).distinct() == 1):
        assert "as likely" not in repr(cl.explain(question))


def test_a_tree_finds_the_stages_behind_one_event():
    assert repr(cl.tree(POSITIVE)) == repr(cl.tree(ILL, POSITIVE))
    assert "0.00396 + 0.00498 = 0.00894" in repr(cl.tree(POSITIVE))


def test_a_condition_is_told_as_natural_frequencies():
    told = repr(cl.tree(ILL, POSITIVE, given=POSITIVE, noun="people"))
    assert "Of 100,000 people, expect 894 with “positive”" in told
    assert "396/894 = 66/149" in told


def test_a_tree_takes_a_hand_card_by_card():
    lines = repr(cl.tree(cl.random_hand({"red": 3, "blue": 2}, 2).count("red") == 1)).splitlines()
    assert lines[:3] == ["red (3/5)", "  red (2/4): 6/20", "  blue (2/4): 6/20 ✓"]


def test_a_tree_adds_a_stage_for_a_condition_that_its_stages_leave_open():
    seven = (A + B == 7).named("seven")
    assert "    seven (1/3): 1 ✓" in repr(cl.tree(A > 3, B > 3, given=seven)).splitlines()


def test_a_tree_too_large_to_read_is_refused_with_what_to_do():
    with pytest.raises(ValueError, match="fewer outcomes"):
        cl.tree(X, Y)
    with pytest.raises(ValueError, match="cannot happen"):
        cl.tree(A, given=A > 6)
    with pytest.raises(TypeError, match="Give the stages"):
        cl.tree(3)


def test_names_stay_text_in_trees_and_diagrams():
    side = cl.roll(["<i>", "b"])
    race = cl.repeat("<i>", lambda _: cl.roll(["<i>", "b"]), until=lambda side: side == "b")
    for drawn in (cl.tree(side, cl.chance(0.5).named("<i>")), race):
        assert "<i>" not in drawn._repr_html_()
        assert "&lt;i&gt;" in drawn._repr_html_()


def test_a_small_repeat_draws_an_arrow_for_each_move_and_a_large_one_says_so():
    assert ruin(1, 4)._repr_html_().count(">1/2<") == 6
    assert "too many to draw" in ruin(1, 400)._repr_html_()
