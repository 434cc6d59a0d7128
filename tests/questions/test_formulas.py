from fractions import Fraction
from random import Random

import pytest

import cardlab as cl
from cardlab.screens.questions.exercises import Exercises
from tests.screens.questions.support import Student

BOTH = "6/n × 5/(n − 1)"


def verdict(key, given):
    return cl.Problem("?", cl.Formula(key)).mark(given).verdict


@pytest.mark.parametrize(
    ("key", "right", "wrong", "unclear"),
    [
        (
            BOTH,
            (
                "30/(n(n-1)); 30/(N²−N); 6/n x 5/(n-1); 6/nx5/(n-1); 30/(n-1) - 30/n; "
                "P(both) = 6/n * 5/(n-1) = 1/3; 6C2/nC2; 6 over n times 5/(𝑛 - 1)"
            ),
            "30/n^2; 30/n*(n-1); 1/3; n",
            "30/n(n-1); 30/(x(x-1)); 2x-1; 30/(n(n-1); 1/(n-n); ; __import__('os'); n2",
        ),
        ("2x(x + 1)", "2x²+2x; 2*X*(x+1); 2xx+2x", "2x+2", "2 x (x+1); 2n(n+1)"),
        ("3p(1 − p)^2", "3P(1-p)²; 3C1 p(1-p)(1-p); p(1-p)^2*3", "3p(1-p)", "3pq^2"),
        ("c + 2e", "2e+c; 2e-1+c+1", "2e-1", "2e3"),
        (
            "nCr",
            "n!/(r!(n-r)!); C(n, r); ⁿCᵣ; n choose r; nC(n-r); nPr/r!; ncr; nCr(n,n-r)",
            "0; nPr; rCn",
            "n!/r!(n-r)!",
        ),
        ("1 − (5/6)^n", "1-5ⁿ/6ⁿ; 1 - (5/6)(5/6)ⁿ⁻¹", "1-5/6^n; 1; 1-0.8333^n", "n^n^n^n"),
        ("n/2", "½n; 0.5n; n(n-7)/(2(n-7)); 50% of n", "n/2 + 1/10^40", "1/2n; 1½n"),
        ("√(2p(1 − p))", "sqrt(2)sqrt(p-p^2); (2p-2p²)^0.5", "2p(1-p)", "√"),
    ],
)
def test_expressions_as_people_type_them(key, right, wrong, unclear):
    every = {"right": f"{key}; {right}", "wrong": wrong, "unclear": unclear}
    wanted = {given: name for name, each in every.items() for given in each.split("; ")}
    assert {given: verdict(key, given) for given in wanted} == wanted


def test_a_stray_letter_names_the_right_ones_and_a_slip_is_known_in_any_form():
    slips = {cl.Formula("r/n × r/n"): "That puts it back.", 1: "It is not certain."}
    problem = cl.Problem("?", cl.Formula("r/n × (r − 1)/(n − 1)"), slips=slips)
    assert "Use only n and r" in problem.mark("r/k").response
    assert problem.mark("(r/n)²").response == "That puts it back."
    assert problem.mark("n/n").response == "It is not certain."


def test_later_parts_follow_through():
    parts = {
        "a": cl.Problem("Both red?", cl.Formula(BOTH)),
        "b": cl.Problem("Not both?", lambda a: 1 - a),
        "c": cl.Problem("With 10?", lambda a: a.at(n=10)),
    }
    problem = cl.Problem("A bag.", parts=parts)
    assert problem.mark({"a": BOTH, "b": "1 - 30/(n²-n)", "c": "1/3"}).points == 3
    assert problem.mark({"a": "36/n²", "b": "(n²-36)/n²", "c": "0.36"}).points == 2


def value_at(text, values):
    return cl.Formula(text, values).at(**values)


def test_names_of_several_letters_are_not_taken_for_words_or_signs():
    values = {"red": 5, "max": 8, "n1": 2, "times": 3, "n": 7, "N": 4, "p": 0.1, "in_box": 6}
    assert value_at("red/max × (red − 1)/(max − 1)", values) == Fraction(5, 14)
    assert value_at("n1 x times + 2n - N + 10p + in_box", values) == 23
    assert value_at("C(max, n1) + red choose 2", values) == 38
    with pytest.raises(cl.Refusal, match='"blue" stands for'):
        value_at("red + blue", values)
    with pytest.raises(cl.Refusal, match="divides by 0"):
        value_at("1/(red - 5)", values)


def test_the_screen_shows_how_it_is_read_and_what_was_typed_stays_text():
    student = Student(Exercises([cl.Problem("Both red?", cl.Formula(BOTH))], 1))
    assert "mfrac" not in str(student.description)
    student.write("", "30/n-1")
    assert "mfrac" in str(student.description)
    student.check("", "**n** $n$")
    assert '"**n** $n$"' in student.text("cl-marking")


def test_random_expressions_have_pythons_values():
    rng = Random(1)

    def made(depth):
        if not depth or rng.random() < 0.2:
            text = rng.choice("ncpxe279")
            return text, Fraction(values.get(text, text))
        (a, x), (b, y) = made(depth - 1), made(depth - 1)
        ways = {"({})+{}": x + y, "{}−({})": x - y, "({})({})": x * y, "({})×({})": x * y}
        ways |= {"({})²": x**2} | ({"({})/({})": x / y} if y else {})
        shape = rng.choice(list(ways))
        return shape.format(a, b), ways[shape]

    values = {name: rng.randint(-9, 9) for name in "ncpxe"}
    for text, value in (made(4) for _ in range(300)):
        assert value_at(text, values) == value, text


def test_nothing_typed_breaks_the_marking_or_the_screen():
    rng, problem = Random(2), cl.Problem("?", cl.Formula("nCr × p^r"))
    signs = [
        *"nrpnr019nr()()+-*/^!%√²ⁿ₂½CPxe=,. _ꀅİß\0\ud83d",
        "999",
        "choose",
        "in",
        "C(",
        "sqrt",
    ]
    for _ in range(2000):
        given = "".join(rng.choices(signs, k=rng.randint(1, 7)))
        assert problem.mark(given).verdict in ("wrong", "unclear"), given
        problem._kind.written(given)
    for given in ("n" * 200, "(" * 150, "n+" * 99 + "n", "n" * 100_000):
        assert problem.mark(given).verdict != "right"
        problem._kind.written(given)
