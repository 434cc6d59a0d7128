from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest

import cardlab as cl
from cardlab.text.numbers import Exact, decimal, formatted, percent, whole, with_decimal


def test_halves_round_up_wherever_a_number_is_written():
    assert percent(Fraction(5, 16)) == percent(5 / 16) == "31.3%"
    assert percent(0.145, 2) == "15%"
    assert with_decimal(Fraction(5, 32)) == "5/32 ≈ 0.1563"
    assert [decimal(n, 2) for n in (-0.125, 2.25, Fraction(1001, 2))] == ["-0.13", "2.3", "501"]
    assert whole(10005 * 10**30) == "about 1.001 × 10³⁴"
    assert f"{cl.P(cl.roll(cl.COIN, 4).count('H') >= 3):.1%}" == "31.3%"
    assert cl.Problem("?", Fraction(5, 16)).mark("31.3%").verdict == "right"


@pytest.mark.parametrize(
    ("spec", "written"), [(">7.2f", "   0.13"), (".1e", "1.3e-01"), (".2g", "0.13"), ("", "1/8")]
)
def test_an_exact_number_takes_pythons_formats(spec, written):
    assert format(Exact(1, 8), spec) == written


def test_rounding_goes_by_the_exact_value():
    for n in range(2001):
        right = (Decimal(n) / 20).quantize(Decimal(1), ROUND_HALF_UP)
        assert formatted(n / 2000, ".0%") == formatted(Fraction(n, 2000), ".0%") == f"{right}%"
    assert formatted(Fraction(1, 8) - Fraction(1, 10**30), ".2f") == "0.12"
