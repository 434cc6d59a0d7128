"""Numbers as people type them."""

import re
from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest

from cardlab.questions.parse_number import read_number
from cardlab.text import numbers
from cardlab.text.refusal import Refusal

THIRDS = ["1/3", "2/6", " 1 / 3 ", "1 in 3", "1 Out Of 3", "⅓", "１／３", "1÷3", "1 chance in 3"]


@pytest.mark.parametrize("text", THIRDS)
def test_a_fraction_is_exact(text):
    typed = read_number(text, "chance")
    assert (typed.value, typed.rounded) == (Fraction(1, 3), False)


@pytest.mark.parametrize(
    ("text", "wanted", "value", "precision"),
    [
        ("0.333", "chance", "0.333", "0.001"),
        ("0,333", "chance", "0.333", "0.001"),
        (".33", "chance", "0.33", "0.01"),
        ("0,33", "chance", "0.33", "0.01"),
        ("0.30", "chance", "0.3", "0.01"),
        ("33%", "chance", "0.33", "0.01"),
        ("33.3 %", "chance", "0.333", "0.001"),
        ("33,333 percent", "chance", "0.33333", "0.00001"),
        ("33⅓%", "chance", "1/3", "0"),
        ("３３％", "chance", "0.33", "0.01"),
        ("about 0.3", "chance", "0.3", "0.1"),
        ("0.333...", "chance", "0.333", "0.001"),
        ("1.5e-6", "chance", "0.0000015", "0.0000001"),
        ("1", "chance", "1", "0"),
        ("1 in 17,550", "chance", "1/17550", "0"),
        ("2 934/17 550", "chance", "2934/17550", "0"),
        ("1½", "number", "3/2", "0"),
        ("-1 1/2", "number", "-3/2", "0"),
        ("1 and 234/567", "number", "801/567", "0"),
        ("−2", "number", "-2", "0"),
        ("1.234", "number", "1.234", "0.001"),
        ("1,234.5", "number", "1234.5", "0.1"),
        ("1.234,5", "number", "1234.5", "0.1"),
        ("2,598,960", "number", "2598960", "0"),
        ("17 550", "number", "17550", "0"),
        ("17,550", "count", "17550", "0"),
        ("17\u202f550", "count", "17550", "0"),
        ("12.0", "count", "12", "0"),
    ],
)
def test_the_value_and_how_finely_it_was_typed(text, wanted, value, precision):
    typed = read_number(text, wanted)
    assert (typed.value, typed.precision) == (Fraction(value), Fraction(precision))
    assert typed.percentage == bool(re.search("[%％]|percent", text))


@pytest.mark.parametrize(
    ("text", "wanted", "offer"),
    [
        ("33", "chance", "33%"),
        ("1,234", "number", "1234 or 1.234"),
        ("1:3", "chance", "1/3 or 1/4"),
        ("3 to 1", "chance", "1/3 or 1/4"),
        ("50/50", "chance", "1/2 or 50%"),
        ("17.550", "count", "17550"),
        ("1 234/567", "number", "1234/567 or 1 and 234/567"),
        ("4/3", "chance", "from 0"),
        ("-0.1", "chance", "from 0"),
        ("2.5", "count", "whole number"),
        ("1/0", "number", "0 underneath"),
        ("", "chance", "1/4, 0.25 or 25%"),
        pytest.param("9" * 1_000_000, "number", "too long", id="huge"),
    ],
)
def test_a_refusal_says_what_to_type(text, wanted, offer):
    with pytest.raises(ValueError, match=re.escape(offer)):
        read_number(text, wanted)


@pytest.mark.parametrize(
    "text", ["1+1", "2**3", "2²", "1e999999", "nan", "inf", "1/2/3", "1 2", "1,2,3", "3 ways", "%"]
)
def test_nothing_else_is_a_plain_number(text):
    with pytest.raises(ValueError, match="cannot read"):
        read_number(text, plain=True)


def test_any_jumble_is_a_chance_or_a_refusal():
    rng, read = Random(1), []
    for _ in range(5000):
        text = "".join(rng.choices([*"00123 ,./%:-e½", " in "], k=rng.randrange(7)))
        with suppress(ValueError):
            read.append(read_number(text, "chance").value)
    assert len(read) > 100
    assert all(0 <= value <= 1 for value in read)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("9^9^9^9", "3,000 digits"),
        ("1000!*1000!", "3,000 digits"),
        ("1^9^9^3", "3,000 digits"),
        ("C(99999999,5000)", "0 to 1,000"),
        ("(9!)!", "0 to 1,000"),
        ("(" * 90 + "1" + ")" * 90, "too many brackets"),
        ("1+" * 100 + "1", "200 characters"),
    ],
)
def test_working_has_limits(text, limit):
    with pytest.raises(Refusal, match=limit):
        read_number(text)


PIECES = [
    *"0012359 ,./%:-+e½²⁻₂()[]^!×x·÷=≈√CP$…\u0307\u0663\u2460",
    *("10", "999", "e999", " in ", " or ", " ways", "P(A)", "third", "one ", " million", "0.3r"),
]


def test_any_jumble_of_working_is_a_number_or_a_refusal():
    rng, worked = Random(2), 0
    for _ in range(6000):
        text = "".join(rng.choices(PIECES, k=rng.randrange(8)))
        with suppress(Refusal):
            worked += read_number(text, rng.choice(["chance", "count", "number"])).working
    assert worked > 20


def test_working_has_the_value_that_it_was_built_to_have():
    rng = Random(3)

    def built(depth):
        if not depth:
            top, bottom = rng.randint(1, 60), rng.randint(1, 9)
            return rng.choice(
                [(f"{top}", Fraction(top)), (f"{top}/{bottom}", Fraction(top, bottom))]
            )
        (a, x), (b, y) = built(depth - 1), built(rng.randrange(depth))
        forms = [(f"({a} + {b})", x + y), (f"({a} × {b})", x * y), (f"(({a})^2 - {b})", x**2 - y)]
        return rng.choice(forms + ([(f"({a} ÷ {b})", x / y)] if y else []))

    for _ in range(500):
        text, value = built(3)
        assert read_number(text).value == value, text


def test_every_way_of_writing_a_number_is_read_back():
    rng = Random(4)
    for _ in range(500):
        top, bottom = sorted(rng.randrange(1, 10 ** rng.choice([1, 3, 6, 45])) for _ in "ab")
        share = Fraction(top, bottom)
        for write in (numbers.decimal, numbers.percent, numbers.with_decimal, numbers.brief):
            assert abs(read_number(write(share), "chance").value / share - 1) < 0.005, write(share)
        assert abs(read_number(numbers.with_decimal(1 / share)).value * share - 1) < 0.001
        assert abs(read_number(numbers.whole(bottom), "count").value / bottom - 1) < 0.001
