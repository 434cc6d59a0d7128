"""Each mistake gets a message that says what to write instead."""

import re
from fractions import Fraction

import pytest

import cardlab as cl
from cardlab.odds import TooManyToCount

hand = cl.random_hand(cl.CUBE, 4)
total, jacks = hand.sum("number"), hand.count(face="J")
a, b = cl.random_cards(cl.CUBE, 2)
poker = cl.random_hand(cl.STANDARD, 5)
MISTAKES = [
    (lambda: cl.P(jacks > 1, given=total > 12), "cannot happen"),
    (lambda: cl.explain(jacks > 1, given=total > 12), "cannot happen"),
    (lambda: cl.simulate(jacks, 10, given=total > 12), "never held in 10 deals"),
    (lambda: cl.random_hand(cl.CUBE, 28), "27 or fewer, or write replace=True"),
    (lambda: cl.random_hands(cl.CUBE, 14, 14), "deals 28 cards"),
    (lambda: cl.random_cards(cl.CUBE, -1), "whole number, such as 5"),
    (lambda: cl.random_hand(cl.CUBE, 2.5), "whole number, such as 5"),
    (lambda: cl.random_hand([], 1), "a deck with cards in it"),
    (lambda: cl.random_hand("HT", 1), "a list of cards"),
    (lambda: hand.sum("nubmer"), 'Did you mean "number"?'),
    (lambda: a.colour, "Choose from"),
    (lambda: hand.pattern(["face", "suit"]), "Name one attribute in quotes"),
    (lambda: cl.random_hand([1, "Joker"], 1).sum(), 'deck.without("Joker")'),
    (lambda: hand.count(face="Jack"), "Choose from J"),
    (lambda: a.suit == "Rock", "Choose from"),
    (lambda: poker.count(rank="A"), "An Ace is 1"),
    (lambda: total == "8", "without quotes"),
    (lambda: hand.sum("suit"), "Use count, distinct or pattern"),
    (lambda: hand.max("suit"), 'a.beats(b, "suit")'),
    (lambda: a.face < b.face, 'a.beats(b, "kingdom")'),
    (lambda: a < b, "a.number < b.number"),
    (lambda: a.face + 1, ".map(your_function)"),
    (lambda: cl.random_hand(cl.CUBE, 0).max("number"), "at least one card"),
    (lambda: hand.pattern("suit") == (1, 3), "write (3, 1)"),
    (lambda: hand.pattern("suit") == 4, "write (4,)"),
    (lambda: poker.pattern("rank") == (2,), "adds up to 5"),
    (lambda: total > 3 and total < 9, "(x) & (y) for and"),
    (lambda: total > 3 or total < 9, "(x) | (y) for or"),
    (lambda: not total > 3, "~(x) for not"),
    (lambda: 1 if total > 3 else 0, "For `if`"),
    (lambda: 3 < total < 9, "(a < b) & (b < c)"),
    (lambda: total in [3, 4], "x.isin([...])"),
    (lambda: max(total, jacks), "cl.largest"),
    (lambda: total >= 3 & total <= 9, "Put brackets round"),
    (lambda: total.isin(3), "isin([3])"),
    (lambda: cl.P(total), 'hand.sum("number") =='),
    (lambda: cl.P(jacks > 1, given=total), "is not an event"),
    (lambda: cl.simulate(jacks, 10, given=total), "is not an event"),
    (lambda: cl.P(hand), "Ask about something in the hand"),
    (lambda: hand == 3, "Ask about something in the hand"),
    (lambda: cl.P(lambda cards: True), "hand.apply(your_function)"),
    (lambda: hand.number, "Ask with sum"),
    (lambda: hand[0], "cl.random_cards"),
    (lambda: list(hand), "hand.apply"),
    (lambda: "Q1P" in hand, 'hand.count("Q1P") >= 1'),
    (lambda: hand.apply("sum"), "a function of the cards"),
    (lambda: cl.combine(total, jacks), "Give a function"),
    (lambda: cl.any_of([]), "at least one"),
    (lambda: cl.E(a.suit), "has no average"),
    (lambda: cl.simulate(a.suit, 10).mean, "has no average"),
    (lambda: cl.E(total / jacks), "divides by zero"),
    (lambda: cl.simulate(total / jacks, 1000, seed=1), "divides by zero"),
    (lambda: cl.E((jacks - 1) ** 0.5), "abs(...)"),
    (lambda: cl.simulate(total, 0), "such as 10_000"),
    (lambda: cl.simulate(total, "many"), "such as 10_000"),
    (lambda: cl.simulate(total, seed="x"), "A seed is a whole number"),
]


@pytest.mark.parametrize(("mistake", "advice"), MISTAKES, ids=[advice for _, advice in MISTAKES])
def test_the_message_says_what_to_do(mistake, advice):
    with pytest.raises((ValueError, TypeError, AttributeError), match=re.escape(advice)):
        mistake()


def test_dividing_by_zero_is_fine_in_deals_that_do_not_count():
    assert cl.E(total / jacks, given=jacks > 0) == Fraction(4726, 805)
    guarded = (jacks > 0) & (total / jacks > 4)
    assert cl.simulate(guarded, seed=1).mean == pytest.approx(cl.P(guarded), abs=0.01)


BRIDGE = cl.random_hand(cl.STANDARD, 13)
LISTED, SPADES = BRIDGE.apply(len), BRIDGE.count(suit="S")
NAMES = {"cl": cl, "hand": BRIDGE}


def call_in_refusal(ask, *questions):
    with pytest.raises(TooManyToCount) as refusal:
        ask(*questions)
    return str(refusal.value).partition(": ")[2]


@pytest.mark.parametrize(
    ("question", "given"),
    [
        (LISTED > 4 * SPADES, None),
        (LISTED, ~(SPADES > 3) & (BRIDGE.pattern("suit") != (4, 3, 3, 3))),
        ((SPADES / LISTED).isin([Fraction(3, 13), 0]), None),
        ((-1) ** SPADES * LISTED - round(SPADES / 3), None),
        (cl.largest(-SPADES, LISTED - 16) + BRIDGE.count(["AS", "KS"]), None),
    ],
)
def test_the_call_in_a_refusal_simulates_the_same_question(question, given):
    call = call_in_refusal(cl.distribution, question, given)
    ran = eval(call.replace("trials=100_000", "trials=300, seed=1"), NAMES)
    assert ran == cl.simulate(question, 300, 1, given)


def test_a_refused_table_is_simulated_as_pairs():
    call = call_in_refusal(cl.joint, LISTED, SPADES > 13)
    assert eval(call.replace("100_000", "50"), NAMES).counts == {(13, False): 50}


def test_a_refusal_does_not_give_two_hands_one_name():
    call = call_in_refusal(cl.P, total < LISTED)
    assert call == "cl.simulate(your_question, trials=100_000)"


@pytest.mark.parametrize(
    "question",
    [
        cl.random_hand(["H", "T"], 100_000, replace=True).count("H"),
        cl.random_hand(range(1, 7), 1000, replace=True).sum(),
        sum(card.rank for card in cl.random_cards(cl.STANDARD, 13)),
    ],
)
def test_a_count_too_large_is_refused(question):
    assert call_in_refusal(cl.Var, question).startswith("cl.simulate(")
