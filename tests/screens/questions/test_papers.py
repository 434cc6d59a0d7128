import json
from fractions import Fraction

import pytest

import cardlab as cl
from cardlab.screens.printing.worksheet import Worksheet
from cardlab.text.maths import UNREAD
from tests.screens.support import Visitor


def counters(rng):
    red = rng.choice([3, 5, 6])
    parts = {
        "a": cl.Problem(
            "Red?", Fraction(red, 97), marks=3, form="simplest", slips={0.5: "Uneven."}
        ),
        "b": cl.Problem("Not red?", lambda a: 1 - a, solution="Take it from **1**."),
    }
    return cl.Problem(f"{red} of 97 are red.", parts=parts)


def papers(count, seed=1):
    exercises = [counters, cl.Problem("Why?", marks=2)]
    return Visitor(Worksheet({"Bags": lambda: exercises}, seed, count))


@pytest.mark.parametrize("seed", range(5))
def test_papers_differ_as_far_as_an_exercise_has_versions(seed):
    firsts = [paper[0].text for paper in papers(4, seed).screen.papers.values()]
    assert len(set(firsts[:3])) == 3
    assert firsts[3] == firsts[0]


def test_each_paper_has_its_own_mark_scheme_which_is_kept_back():
    teacher = papers(2)
    assert "/97" not in json.dumps(teacher.description)
    assert "the same on every paper: 2." in teacher.text("cl-worksheets")
    for words in ("Bags: paper B", "out of 6", "[3]", "simplest form"):
        assert words in teacher.text("cl-test-B")
    teacher.click("Show the mark schemes")
    for name, (problem, _) in teacher.screen.papers.items():
        red = int(problem.text[0])
        for words in (f"{red}/97", f"{97 - red}/97", "their own (a)", "1/2", "Uneven.", "[3]"):
            assert words in teacher.text(f"cl-scheme-{name}")


def test_the_whole_bank_prints_with_every_formula_drawn():
    teacher = Visitor(Worksheet({"All": cl.bank}, 1, 1))
    teacher.click("Show the mark schemes")
    assert "Common wrong answers" in teacher.text("cl-scheme-A")
    assert UNREAD not in json.dumps(teacher.description)


def test_too_many_papers():
    with pytest.raises(cl.Refusal, match="from 1 to 8"):
        cl.worksheet("probability-1", test=True, papers=9)
