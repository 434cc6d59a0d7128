"""Regions, squares and cards to tap."""

import pytest

import cardlab as cl
from cardlab.questions.kinds.kind import Entry
from cardlab.questions.problem import digest_of
from cardlab.screens.questions.exercises import Exercises
from tests.screens.questions.support import Student

A, B = cl.events({"A": 0.5, "B": 0.4, "A or B": 0.7})
FIRST, SECOND = cl.random_cards(cl.DIE, 2)
(CARD,) = cl.random_cards(cl.STANDARD, 1)


def problem(*events, **more):
    return cl.Problem("Shade it.", cl.shade(*events), **more)


def right(*events):
    return [name for name, shaded in problem(*events).blanks.items() if shaded]


def drawn(*events):
    return problem(*events)._kind.controls(Entry("answer", (), print))._repr_html_()


def test_what_is_tapped():
    assert right(~B) == ["A only", "neither"]
    assert right(FIRST * SECOND == 4) == ["1, 4", "2, 2", "4, 1"]
    assert right(SECOND == 6) == [f"{n}, 6" for n in range(1, 7)]
    assert right(cl.roll(cl.DIE, 2).sum() == 3) == ["1, 2", "2, 1"]
    assert right(cl.roll(cl.DIE) > 4) == ["5", "6"]
    assert right((CARD.rank == 13) & (CARD.suit == "H")) == ["King of Hearts"]
    one, other = cl.random_cards({"red": 2, "blue": 1}, 2)
    assert right(one == other) == ["red #1, red #2", "red #2, red #1"]


def test_an_empty_region_is_still_in_an_event():
    a, b = cl.events({"A": 0.5, "B": 0.4, "both": 0})
    assert right(a | b) == ["A only", "A and B", "B only"]
    six = problem(FIRST > 5, FIRST == 6, FIRST % 2 == 0)  # which is not made from the sets
    assert six.mark(["A and B"]).verdict == six.mark(["A and B", "A only"]).verdict == "right"


def test_names_as_people_write_them():
    assert problem(A & ~B).mark(["a ∩ b′"]).verdict == "right"
    assert problem(FIRST + SECOND == 4).mark([(1, 3), "(2,2)", "3 and 1"]).verdict == "right"
    kings = problem(CARD.rank == 13)
    assert kings.mark(["KH", "king of clubs", cl.STANDARD.card("KS"), "KD"]).verdict == "right"
    assert kings.mark(kings.blanks).verdict == "right"
    for unclear in ([], ["A"], "A only", [7], 3):
        assert problem(A).mark(unclear).verdict == "unclear"


@pytest.mark.parametrize(
    ("event", "tapped", "points", "said"),
    [
        (A | B, ["neither"], 0, "its complement"),
        (A | B, ["A and B"], 2, "“Or” needs only one"),
        (A | B, ["A only", "B only"], 4, "The overlap is left out"),
        (A & B, ["A only", "B only", "both"], 2, "“And” needs both"),
        (A & ~B, ["A only", "both"], 4, "only one of the two conditions"),
        (~(A | B), ["A only", "B only", "neither"], 2, "“Not both”"),
        (A, ["A only", "B only", "both", "neither"], 0, "is not in the event"),
        (FIRST + SECOND == 4, ["1, 3", "2, 2"], 4, "(1, 3) and (3, 1) are different"),
        (FIRST + SECOND >= 11, ["6, 6"], 2, "the boundary"),
        (FIRST + SECOND == 4, ["2, 2"], 2, "at least one more square"),
    ],
)
def test_a_wrong_selection_gets_its_reason(event, tapped, points, said):
    mark = problem(event, marks=6).mark(tapped)
    assert (mark.verdict, mark.points) == ("wrong", points)
    assert said in mark.response


def test_a_teachers_own_slip_comes_first():
    assert (
        problem(A | B, slips={("A only", "B only"): "No."}).mark(["B only", "A only"])[1] == "No."
    )


def test_nothing_drawn_depends_on_the_key():
    assert drawn(A) == drawn(~A & B)
    assert digest_of(problem(A)) == digest_of(problem(~A & B))
    assert drawn(CARD.rank == 1) == drawn(CARD.suit == "H")
    assert drawn(FIRST > SECOND) == drawn(FIRST == 2)
    assert drawn(FIRST * SECOND % 2 == 0) == drawn(FIRST * SECOND > 20)
    assert 'aria-label="5, 6: 30"' in drawn(FIRST * SECOND % 2 == 0)


@pytest.mark.parametrize(
    ("events", "said"),
    [
        ((A & ~A,), "nothing to shade"),
        ((cl.roll(cl.DIE, 3).sum() > 9,), "name the two or three sets"),
        ((cl.chance(0.3) & cl.chance(0.5),), "name the two or three sets"),
        ((cl.roll(cl.die(20), 2).sum() > 9,), "too many to tap"),
        ((FIRST == 1, FIRST < 3, SECOND == 1), "only a part of the region"),
    ],
)
def test_refusals(events, said):
    with pytest.raises(cl.Refusal, match=said):
        cl.shade(*events)


def test_taps_in_a_test_are_kept_and_marked_at_its_end():
    def screen():
        parts = {"a": problem(A), "b": problem(~A)}
        return Exercises([cl.Problem("Twice.", parts=parts)], seed=1, test=True)

    student = Student(screen())
    student.tap("a", "A only", "neither", "A and B", "neither")
    student.tap("b", "neither area")
    student = student.on(screen())
    student.screen.end_test()
    assert student.screen.grade(0).points == 1.5
