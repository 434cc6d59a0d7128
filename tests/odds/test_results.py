"""How results are written, drawn and taken away."""

import copy
import csv
import pickle
import sys
from fractions import Fraction

import pytest
from IPython.lib.pretty import pretty

import cardlab as cl
from cardlab.files.spreadsheets import write_csv

A, B = cl.random_cards(range(1, 7), 2, replace=True)
HAND = cl.random_hand(cl.CUBE, 3)
SUITS = cl.distribution(HAND.distinct("suit"))
PATTERNS = cl.distribution(HAND.pattern("suit"))
TABLE = cl.joint(A > 4, A + B == 12)


def test_an_exact_answer_is_a_fraction_that_shows_its_decimal():
    chance = cl.P(A > 4)
    assert isinstance(chance, Fraction)
    assert f"{chance} {chance:.3f} {chance:.1%} {chance:>4}" == "1/3 0.333 33.3%  1/3"
    assert (repr(chance), pretty(chance)) == ("Fraction(1, 3)", "1/3 ≈ 0.3333")
    assert (pretty(cl.E(A)), pretty(cl.E(A + B))) == ("7/2 = 3.5", "7")


def test_extreme_chances_are_not_rounded_to_certainty():
    assert pretty(cl.P(cl.random_hand(range(365), 100, replace=True).distinct() < 100)) == (
        "about 0.9999997"
    )
    no_heads = cl.random_hand(["H", "T"], 1100, replace=True).count("H") == 0
    assert pretty(cl.P(no_heads)) == "about 7.362e-332"


@pytest.mark.parametrize("result", [cl.P(A > 4), SUITS, TABLE, cl.explain(A + B == 7)])
def test_an_exact_result_can_be_pickled_and_copied(result):
    for twin in (pickle.loads(pickle.dumps(result)), copy.deepcopy(result)):
        assert twin == result
        assert pretty(twin) == pretty(result)


@pytest.mark.parametrize(
    "question",
    [
        HAND.apply(lambda cards: min(card.number for card in cards)),
        A.map(lambda n: n % 2),
        (A + B).isin([7]),
    ],
)
def test_a_distribution_pickles_whatever_functions_made_it(question):
    result = cl.distribution(question, given=B > 1)
    assert pickle.loads(pickle.dumps(result))._repr_html_() == result._repr_html_()


def test_numpy():
    values, chances = SUITS.to_numpy()
    assert values.tolist() == [1, 2, 3]
    assert chances * 2925 == pytest.approx([252, 1944, 729])
    assert PATTERNS.to_numpy()[0].tolist() == [(1, 1, 1), (2, 1), (3,)]
    assert cl.distribution(A / 2).to_numpy()[0].dtype == float


def test_csv(tmp_path):
    text = PATTERNS.to_csv(tmp_path / "suits.csv")
    assert (tmp_path / "suits.csv").read_bytes() == text.encode("utf-8-sig")
    heads, first, *_ = csv.reader(text.splitlines())
    assert heads == ["value", "probability", "numerator", "denominator"]
    assert first == ["(1, 1, 1)", str(81 / 325), "81", "325"]
    assert TABLE.to_csv().splitlines()[1:] == [f"False,{2 / 3},0.0", f"True,{11 / 36},{1 / 36}"]


def test_a_spreadsheet_does_not_take_text_for_a_formula():
    text = write_csv([["=1+1", " @x", "-a", -1, -0.5, None, "θ,"]])
    assert text == "'=1+1,' @x,'-a,-1,-0.5,,\"θ,\"\r\n"


def test_pandas():
    assert SUITS.to_pandas().to_dict() == {n: float(chance) for n, chance in SUITS.items()}
    assert list(PATTERNS.to_pandas().index) == list(PATTERNS)
    assert TABLE.to_pandas().loc[True, False] == 11 / 36


@pytest.mark.parametrize("chances", [SUITS, PATTERNS, cl.distribution((A > 4).named("$^$"))])
def test_matplotlib(chances):
    from matplotlib.figure import Figure

    axes = chances.plot(Figure().subplots())
    axes.figure.draw_without_rendering()
    assert [bar.get_height() for bar in axes.patches] == list(map(float, chances.values()))


@pytest.mark.parametrize(
    ("module", "export"),
    [("pandas", SUITS.to_pandas), ("pandas", TABLE.to_pandas), ("matplotlib.pyplot", SUITS.plot)],
)
def test_a_missing_package_is_named(monkeypatch, module, export):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(ImportError, match=f"pip install {module.partition('.')[0]}$"):
        export()


def test_a_two_way_table_has_margins_and_empty_cells():
    assert TABLE[False, True] == 0
    assert (TABLE.rows[True], TABLE.columns[True]) == (Fraction(1, 3), Fraction(1, 36))
    assert sum(TABLE.values()) == 1
    assert not TABLE.independent


def test_a_cards_name_stays_text_in_every_drawing():
    a, b = cl.random_cards(["<i>x", "y", "y"], 2)
    for result in cl.distribution(a), cl.joint(a, b), cl.explain(a == b), cl.simulate(a, 99, 1):
        assert "<i>" not in result._repr_html_()
        assert "&lt;i&gt;x" in result._repr_html_()


def test_hundreds_of_values_are_gathered_into_a_few_bars():
    drawing = cl.distribution(cl.random_hand(range(1, 7), 100, replace=True).sum())._repr_html_()
    assert 10 < drawing.count("<rect") <= 60


def test_an_explanation_rounds_counts_too_long_to_read():
    none = cl.random_hand(range(365), 23).count(0) == 0
    assert "C(365, 23) = about 1.632 × 10³⁶" in repr(cl.explain(none))


def test_an_explanation_says_what_sets_overlapping_groups_apart():
    both = (HAND.count(face="J") > 0) & (HAND.count(suit="R") > 0)
    assert "6 with face J and not suit R" in repr(cl.explain(both))
