from collections import Counter
from itertools import permutations
from random import Random

import pytest

import cardlab as cl
from tests.games.support import played, playout

GAME = cl.game("triads")


def dealt(*tricks):
    """A game whose hands, played from left to right, begin with these tricks of suits."""
    left = list(cl.CUBE)
    hands = [[], [], []]
    for trick in tricks:
        for hand, suit in zip(hands, trick, strict=True):
            hand.append(next(card for card in left if card.suit == suit))
            left.remove(hand[-1])
    for hand in hands:
        hand += [left.pop() for _ in range(9 - len(hand))]
    return GAME.deal(shuffles=[[card for hand in hands for card in hand]])


def after(*tricks):
    state = dealt(*tricks)
    for _ in range(3 * len(tricks)):
        state = state.play(state.moves()[0])
    return state


def test_three_players_share_the_deck_and_choose_in_seat_order():
    states = playout(GAME, 1)
    assert [len(hand) for hand in states[0].position.hands] == [9, 9, 9]
    assert [state.player for state in states] == [0, 1, 2] * 9 + [None]
    assert all(len(state.moves()) == 9 for state in states[:3])


@pytest.mark.parametrize(
    ("suits", "points"),
    [
        *[(suits, (4, -2, -2)) for suits in ("RSS", "SPP", "PRR")],
        *[(suits, (-4, 2, 2)) for suits in ("RPP", "PSS", "SRR")],
        *[(suits, (-1, -1, -1)) for suits in ("RRR", "PPP", "SSS")],
        ("RPS", (1, 1, 1)),
    ],
)
def test_a_trick_scores_by_suit_in_any_seats(suits, points):
    for seats in permutations(range(3)):
        assert after([suits[at] for at in seats]).scores == tuple(points[at] for at in seats)


@pytest.mark.parametrize(
    ("tricks", "scores", "winners"),
    [
        ("RPS " * 9, (9, 9, 9), (0, 1, 2)),
        ("RRR PPP SSS " * 3, (-9, -9, -9), ()),
        ("RSS SPP PRR " * 3, (36, -18, -18), (0,)),
        ("RPP PSS SRR " * 3, (-36, 18, 18), (1, 2)),
        ("RSS SRS SSR PRR RPR RRP SPP PSP PPS", (0, 0, 0), ()),
    ],
)
def test_everyone_above_zero_wins(tricks, scores, winners):
    end = after(*tricks.split())
    assert (end.over, end.scores, end.winners) == (True, scores, winners)


def test_a_choice_is_secret_until_all_three_are_made():
    start = dealt("RPS")
    choices = [played(start, a, b) for a in start.moves() for b in start.play(a).moves()]
    for seat in (2, None):
        assert len({state.view(seat) for state in choices}) == 1
    assert [turn.move for turn in choices[0].view(0).history] == ["J1R", "face down"]
    assert choices[0].view(0).position.chosen[0] == cl.CUBE.cards("J1R")
    assert choices[0].scores == (0, 0, 0)


def test_the_three_cards_are_turned_up_together():
    assert after("RPS").view(None).position.played == cl.CUBE.cards("J1R J1P J1S")


def test_a_sample_may_put_any_unseen_card_face_down():
    view, rng = dealt("RPS").play("J1R").view(1), Random(1)
    assert {view.sample(rng).position.chosen[0][0] for _ in range(300)} == set(view.unseen)


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("J2R J3R", "just one card"),
        ("pass", "must lay one of your cards"),
        ("J1P", "played in an earlier trick"),
        ("J2P", "do not hold Jack 2 of Paper"),
    ],
)
def test_a_refusal_gives_the_rule(move, rule):
    with pytest.raises(cl.IllegalMove, match=rule):
        played(dealt("RPS", "RPS"), "J1R", "J1P", "J1S", move)


def test_the_casual_bot_plays_from_its_longest_suit():
    for state in playout(GAME, 2)[:-1]:
        view = state.view(state.player)
        held = Counter(card.suit for card in view.hand)
        assert held[cl.bot("casual", seed=1)(view).card.suit] == max(held.values())
