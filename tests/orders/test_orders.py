import pickle
from collections import Counter
from itertools import combinations, product

import pytest

import cardlab as cl

WITH_KINGDOM = cl.majority("number", "suit", "kingdom")
ALL = [*cl.ORDERS.values(), WITH_KINGDOM]


@pytest.mark.parametrize(
    ("name", "rising"),
    [
        ("number", "K1R Q2S J3P"),
        ("suit", "J1R J1P J1S J1R"),
        ("kingdom", "J3R Q2S K1P"),
        ("republic", "J1R Q1R K1R J1R"),
        ("alphabet", "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z θ"),
    ],
)
def test_which_way_each_order_runs(name, rising):
    cards = cl.CUBE.cards(rising)
    assert set(map(cl.order(name).compare, cards[1:], cards)) == {1}


@pytest.mark.parametrize(
    ("order", "ties", "circles"),
    [
        (cl.order("number"), 108, 0),
        (cl.order("kingdom"), 108, 0),
        (cl.order("suit"), 108, 729),
        (cl.order("republic"), 108, 729),
        (cl.order("alphabet"), 0, 0),
        (cl.order("majority"), 81, 243),
        (WITH_KINGDOM, 81, 111),
    ],
    ids=str,
)
def test_the_ties_and_circles_in_the_cube(order, ties, circles):
    assert sum(order.compare(a, b) == 0 for a, b in combinations(cl.CUBE, 2)) == ties
    found = order.cycles(cl.CUBE)
    assert len(found) == len(set(map(frozenset, found))) == circles
    for a, b, c in found:
        assert (order.compare(a, b), order.compare(b, c), order.compare(c, a)) == (1, 1, 1)


def test_three_linear_orders_can_vote_in_a_circle():
    ladder = cl.Order("ladder", lambda a, b: "RPS".index(a.suit) - "RPS".index(b.suit))
    assert ladder.cycles(cl.CUBE) == []
    assert len(cl.majority("number", ladder, "kingdom").cycles(cl.CUBE)) == 2


def test_how_many_cards_each_beats_under_the_majority():
    beats = cl.order("majority").beats
    assert Counter(sum(beats(a, b) for b in cl.CUBE) for a in cl.CUBE) == {5: 9, 10: 9, 15: 9}


def test_repeated_cards_make_one_circle():
    assert len(cl.order("suit").cycles(["J1R", "J1P", "J1S"] * 2)) == 1


@pytest.mark.parametrize("order", ALL, ids=str)
def test_swapping_the_cards_swaps_the_result(order):
    for a, b in product(cl.CUBE, repeat=2):
        assert order.compare(a, b) == -order.compare(b, a)


@pytest.mark.parametrize("order", ALL, ids=str)
def test_an_order_survives_repr_and_pickle(order):
    assert eval(repr(order), {"order": cl.order, "majority": cl.majority}) == order
    assert pickle.loads(pickle.dumps(order)) == order


@pytest.mark.parametrize(
    ("order", "a", "b", "why"),
    [
        ("suit", "J1R", "Q2P", "Paper beats Rock"),
        ("republic", "K1R", "J1R", "Jack beats King"),
        ("number", "J2R", "Q2P", "2 ties with 2"),
        (
            "majority",
            "J1R",
            "Q2P",
            "2 beats 1, Paper beats Rock, Queen beats Jack: three orders to none",
        ),
        ("majority", "Q1R", "J3P", "3 beats 1, Paper beats Rock: two orders to one"),
        ("majority", "J1R", "J2R", "2 beats 1: one order to none"),
        ("majority", "J2R", "J1P", "2 beats 1, but Paper beats Rock: one order each"),
        ("majority", "J1R", "J1R", "All three orders are tied"),
    ],
)
def test_an_order_says_why(order, a, b, why):
    assert cl.order(order).explain(a, b) == why


@pytest.mark.parametrize(
    "compare",
    [
        lambda a, b: (a.rank - b.rank) / 100,
        lambda a, b: a.rank > b.rank,
        lambda a, b: a.rank >= b.rank,
    ],
)
def test_your_own_order_may_give_a_number_or_true_and_false(compare):
    mine = cl.Order("mine", compare)
    assert [mine.compare("5H", other) for other in ("AS", "5C", "KD")] == [1, 0, -1]


def test_the_default_majority_is_number_suit_and_republic():
    assert cl.majority("number", cl.order("suit"), " Republic ") is cl.order("majority")


def test_orders_draw_themselves():
    assert cl.order("suit")._repr_html_().count("beats") == 3
    assert cl.order("number")._repr_html_().count("beats") == 2
    assert "King" in cl.order("majority")._repr_html_()
    assert "&lt;b&gt;" in cl.Order("<b>", max)._repr_html_()


@pytest.mark.parametrize(
    ("mistake", "error", "message"),
    [
        (lambda: cl.order("repulic"), ValueError, '"repulic". Did you mean "republic"'),
        (lambda: cl.order(lambda a, b: 0), TypeError, "Give the function a name"),
        (lambda: cl.Order("mine", "suit"), TypeError, "a name and a function"),
        (lambda: cl.majority("suit", "number"), ValueError, "three orders, not 2"),
        (lambda: cl.majority("suit", "numbr", "kingdom"), ValueError, 'Did you mean "number"'),
        (lambda: cl.order("suit").compare("J1RR", "J1P"), ValueError, 'Did you mean "J1R"'),
        (lambda: cl.order("suit").compare("AH", "J1P"), ValueError, "cannot place AH"),
        (lambda: cl.Order("mine", lambda a, b: None).compare("A", "B"), TypeError, "gave None"),
    ],
)
def test_a_mistake_is_explained(mistake, error, message):
    with pytest.raises(error, match=message):
        mistake()


@pytest.mark.parametrize("name", ["suit", "majority"])
def test_an_ordinary_spade_is_not_taken_for_scissors(name):
    with pytest.raises(ValueError, match="for cube cards, and cannot place AS"):
        cl.order(name).compare("AS", "KS")
