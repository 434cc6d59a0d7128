"""Exam questions are worked as a teacher would work them, and every sum on the board is true."""

import re
from fractions import Fraction
from math import comb, sqrt
from random import Random

import pytest

import cardlab as cl
from cardlab.odds import explaining
from cardlab.questions.problem import version
from cardlab.ui.prose import paragraphs

FRENCH, SPANISH = cl.events({"French": 18, "Spanish": 14, "neither": 5}, total=30)
TEA, COFFEE, _ = cl.events(
    {"tea": 25, "coffee": 23, "milk": 19, "all": 3}
    | {"tea and coffee": 10, "tea and milk": 8, "coffee and milk": 7},
    total=50,
)
A, B = cl.events({"A": 0.5, "B": 0.4, "A or B": 0.7})
FIRST, SECOND = cl.random_cards({"red": 5, "blue": 3}, 2)
RAIN = cl.chance(0.3).named("rain")
LATE = cl.where(RAIN, cl.chance(0.4), cl.chance(0.1)).named("late")
YEARS = {(7, "walk"): 12, (7, "bus"): 8, (8, "walk"): 9, (8, "bus"): 21}
(PUPIL,) = cl.random_cards({cl.Card(f"{y} {t}", year=y, by=t): n for (y, t), n in YEARS.items()}, 1)
SCORE = cl.roll({x: Fraction(x, 10) for x in range(1, 5)})
PRODUCT = cl.roll(cl.spinner([1, 2, 3, 4])) * cl.roll(cl.spinner([1, 2, 3]))

EXAM = [
    (FRENCH & SPANISH, {}, "7/30", "venn", ["30 − 5 = 25", "addition rule", "18 + 14 − 25 = 7"]),
    (COFFEE, {"given": TEA}, "2/5", "venn", ["tea only: 25 − 7 − 5 − 3 = 10", "= 10/25 = 2/5"]),
    (A, {"given": B}, "1/2", "venn", ["0.5 + 0.4 − 0.7 = 0.2", "P(A, given B) = 0.2 ÷ 0.4 = 0.5"]),
    (
        cl.tries_until(cl.roll(cl.DIE) == 6) % 2 == 1,
        {},
        "6/11",
        "equation",
        ["x = 1/6 + 25/36 × x"],
    ),
    (SCORE, {"method": "variance"}, "1", "variance", ["x² × chance", "= 10 − 3² = 1"]),
    (SCORE, {"method": "standard deviation"}, "1", "standard deviation", ["√1 = 1"]),
    (
        cl.random_hand({"red": 4, "blue": 3}, 2).distinct() == 2,
        {},
        "4/7",
        "tree",
        ["red, then blue: 4/7 × 3/6 = 12/42", "different colours"],
    ),
    (PRODUCT % 2 == 0, {}, "2/3", "grid", ["[4]  [8]  [12]", "is even) = 8/12"]),
    (FIRST == SECOND, {}, "13/28", "tree", ["counter matches the second) = 20/56 + 6/56 = 26/56"]),
    (
        FIRST == SECOND,
        {"method": "combinations", "noun": "sock"},
        "13/28",
        "combinations",
        ["8 socks into groups: 5 red and 3 blue", "5 × 4 = 20"],
    ),
    (FIRST == SECOND, {"method": "complement"}, "13/28", "complement", ["= 1 − 15/28"]),
    (
        FIRST == SECOND,
        {"method": "grid"},
        "13/28",
        "grid",
        ["red    ✕ ", "All 56 boxes", "= 26/56 = 13/28"],
    ),
    (
        cl.random_hand({"red": 2, "blue": 3}, 2).count("red") == 1,
        {"method": "grid"},
        "3/5",
        "grid",
        ["The first counter goes down", "= 12/20 = 3/5"],
    ),
    (
        cl.chance(0.8).named("Ann wins") & ~cl.chance(0.7).named("Ben wins"),
        {"method": "table"},
        "0.24",
        "table",
        ["not “Ann wins”", "P(Ann wins and not “Ben wins”)"],
    ),
    (LATE, {}, "0.19", "tree", ["P(late) = 0.12 + 0.07 = 0.19\n"]),
    (LATE, {"method": "table"}, "0.19", "table", ["rain  [0.12]      0.18     0.3"]),
    (
        PUPIL.year == 7,
        {"given": PUPIL.by == "walk", "noun": "pupil"},
        "4/7",
        "table",
        ["year 7    8    [12]     20", "= 12/21 = 4/7"],
    ),
    (
        cl.chance(0.8).named("Ann") | cl.chance(0.7).named("Ben"),
        {},
        "0.94",
        "complement",
        ["not Ann: 0.2"],
    ),
    (cl.chance(Fraction(2, 5)) & cl.chance(Fraction(1, 4)), {}, "1/10", "product", ["2/5 × 1/4"]),
]


@pytest.mark.parametrize(
    ("question", "how", "answer", "method", "lines"), EXAM, ids=range(len(EXAM))
)
def test_an_exam_question(question, how, answer, method, lines):
    working = cl.explain(question, **how)
    assert (working.value, working.method) == (Fraction(answer), method)
    assert [line for line in lines if line not in f"{working}\n"] == []
    assert not re.search(r"\b(cards?|deals?|with name)\b|C\(", working._repr_html_(), re.IGNORECASE)


def test_a_method_that_does_not_fit_is_refused_with_those_that_do():
    with pytest.raises(ValueError, match='Use "tree", "grid", "table", "combinations" or'):
        cl.explain(FIRST == SECOND, method="venn")
    with pytest.raises(TypeError, match="not its answer"):
        cl.explain(cl.Var(SCORE))


def test_a_noun_leaves_given_names_alone_and_stays_text():
    taken = cl.random_hand({"birthday card": 2, "bill": 3}, 2)
    working = cl.explain((taken.distinct() == 1).named("card 1 again"), noun="<i>{0}\\1")
    assert "birthday card, then birthday card" in repr(working)
    assert "P(card 1 again)" in repr(working)
    assert "the first &lt;i&gt;{0}\\1" in working._repr_html_()


def test_a_working_as_a_solution_is_not_worked_out_until_it_is_shown(monkeypatch):
    def exercise(rng):
        first, second = cl.random_cards({"red": rng.randint(3, 6), "blue": 3}, 2)
        same = first == second
        return cl.Problem("Same?", cl.P(same), solution=cl.explain(same, method="tree"))

    work, calls = explaining._work, []
    monkeypatch.setattr(explaining, "_work", lambda *a, **k: calls.append(a) or work(*a, **k))
    problems = [version(exercise, seed, 0) for seed in range(1, 9)]
    assert {each.mark(str(each.answer)).verdict for each in problems} == {"right"}
    assert not calls
    assert "blue, then blue" in paragraphs(problems[0].solution)[0]._repr_html_()
    assert len(calls) == 1


def random_questions(rng):
    bag = {colour: rng.randint(1, 7) for colour in ("red", "blue", "green")[: rng.randint(2, 3)]}
    back = rng.random() < 0.5
    hand = cl.random_hand(bag, min(rng.randint(2, 4), sum(bag.values())), replace=back)
    a, b = cl.random_cards(bag, 2, replace=back)
    p, q, r = (rng.choice([float, Fraction])(Fraction(rng.randint(1, 9), 10)) for _ in range(3))
    first = cl.chance(p).named("first")
    then = cl.where(first, cl.chance(q), cl.chance(r)).named("then")
    both, x, y, rest = (rng.randint(1, 9) for _ in range(4))
    third = rng.choice([{"both": both}, {"neither": rest}, {"X or Y": both + x + y}])
    ex, why = cl.events({"X": both + x, "Y": both + y, **third}, total=both + x + y + rest)
    u, v = cl.events({"U": p, "V given U": q, "V given not U": r})
    die, other = cl.roll(cl.die(rng.randint(2, 6))), cl.roll(cl.die([-2, 0, rng.randint(1, 5)]))
    wait = cl.tries_until(rng.choice([first, die == 1]))
    yield from [(hand.count("red") >= rng.randint(1, 2), None), (hand.distinct() == 1, None)]
    yield from [(a == b, None), (a == "red", b == "blue"), (then, None), (first, then)]
    yield from [(ex | why, None), (ex, ~why), (u, v), (u ^ v, None), (die * other % 2 == 0, None)]
    yield from [(die + other, None), (cl.where(then, 3, -1), None), (wait > 2, None)]
    yield wait % rng.randint(2, 4) == 1, None


def value_of(written):
    code = re.sub("[⁰¹²³⁴-⁹]+", lambda power: f"**{power[0]}", written)
    code = code.translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹×−÷", "0123456789*-/"))
    code = re.sub(r"(?<=\d),(?=\d{3})", "", code)
    code = re.sub(r"√(\S+)", r"sqrt(\1)", code)
    code = re.sub(r"(?<![*\d])[\d.]+(/\d+)?", lambda number: f"F('{number[0]}')", code)
    return eval(code, {"F": Fraction, "C": lambda n, k: comb(int(n), int(k)), "sqrt": sqrt})


def check_sums(line):
    """How many of its equals signs stand between two sums. Each must be true."""
    pieces = re.split(" ([=≈]) ", line.rpartition(": ")[2].rstrip(". ✓"))
    checked = 0
    for left, sign, right in zip(pieces[::2], pieces[1::2], pieces[2::2], strict=False):
        sums = [re.fullmatch(r"[-\d.,/ +−×÷()C√⁰¹²³⁴-⁹]+", each) for each in (left, right)]
        if (
            all(sums)
            and left.count("(") == left.count(")")
            and right.count("(") == right.count(")")
        ):
            near = pytest.approx(float(value_of(right)), rel=1e-3 if sign == "≈" else 1e-12)
            assert float(value_of(left)) == near, line
            checked += 1
    return checked


@pytest.mark.parametrize("seed", range(8))
def test_every_line_of_arithmetic_is_true(seed):
    checked = 0
    for question, given in random_questions(Random(seed)):
        with pytest.raises(ValueError, match="does not fit") as refused:
            cl.explain(question, given, method="guessing")
        for method in (None, *re.findall('"(.*?)"', str(refused.value).partition("Use")[2])):
            working = cl.explain(question, given, method=method)
            spread = method in ("variance", "standard deviation")
            assert working._working.answer == (cl.Var if spread else cl.E)(question, given)
            checked += sum(map(check_sums, repr(working).splitlines()))
    assert checked > 100


def test_a_false_line_would_be_noticed():
    with pytest.raises(AssertionError):
        check_sums("  red, then red: 5/8 × 4/7 = 21/56")


def test_a_name_is_not_taken_for_an_adjective():
    girls = cl.random_hand({"girl": 5, "boy": 3}, 4).count("girl")
    working = repr(cl.explain(girls == 2, noun="pupil"))
    assert "8 pupils into groups: 5 “girl” and 3 “boy”" in working
    assert "P(the number of “girl” pupils = 2)" in working
