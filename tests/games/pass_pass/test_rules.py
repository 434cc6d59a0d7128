"""Pass Pass, rule by rule."""

from random import Random

import pytest

import cardlab as cl
from cardlab.cards.art import pass_pass as art
from cardlab.engine.dealer import Deal
from cardlab.engine.state import chained
from cardlab.games.pass_pass.rules import pass_passes, points
from tests.games.support import played, playout

GAME = cl.game("pass-pass")
cards = GAME.deck.cards


def holding(trick):
    """A deal in which each seat holds its own card of this trick."""
    firsts = cards(trick)
    rest = GAME.deck.without(firsts)
    hands = [(first, *rest[7 * seat : 7 * seat + 7]) for seat, first in enumerate(firsts)]
    shuffle = [card for hand in hands for card in hand]
    return GAME.with_options(players=len(firsts)).deal(shuffles=[[*shuffle, ...]])


def after(trick):
    return played(holding(trick), *trick.split())


def last_trick(trick, collected, rounds="all", **facts):
    """The eighth trick of a round for three, with all its cards played."""
    game = GAME.with_options(players=3, rounds=rounds)
    hands = tuple((card,) for card in cards(trick))
    position = game.deal(1).position.but(
        hands=hands, collected=tuple(map(cards, collected)), **facts
    )
    return played(chained(game, position, Deal(1), (), []), *trick.split())


def test_the_deck():
    card = GAME.deck.card("y7")
    assert (card.colour, card.number, card.diamonds, card.back) == ("yellow", 7, 1, "yellow")
    assert [card.diamonds for card in GAME.deck] == [3, 3, 3, 2, 2, 2, 1, 1, 1, 0, 0, 0] * 4
    assert len({card.svg() for card in GAME.deck}) == 48


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_everyone_gets_eight_cards_and_may_play_any(players):
    state = GAME.with_options(players=players).deal(1)
    assert [len(hand) for hand in state.position.hands] == [8] * players
    assert len(state.play(state.moves()[0]).moves()) == 8


@pytest.mark.parametrize(
    ("trick", "first", "second"),
    [
        pytest.param("P6 Y12 P7 G1", 2, 0, id="the biggest sum is top"),
        pytest.param("G3 Y12 G5 B7", 1, 2, id="a lone top card, then the next colour's best"),
        pytest.param("B2 G9 Y12", 2, 1, id="three lone cards"),
        pytest.param("P5 P6 Y2 Y9", 3, 2, id="equal sums rank by the highest card"),
        pytest.param("P4 Y9 P9 Y4", 1, 3, id="and then by which of those came first"),
        pytest.param("P4 P6 Y10 G1", 2, 1, id="a lone card wins a tie"),
        pytest.param("P3 P5 Y12 G8", 2, 3, id="a tie for the next colour"),
        pytest.param("B7 G7 Y7 P7", 0, 1, id="everything equal"),
    ],
)
def test_who_takes_first_and_who_second(trick, first, second):
    state = after(trick)
    assert state.player == first
    assert state.play(state.moves()[0]).player == second


def test_the_first_takes_any_card():
    assert after("P6 Y12 P7 G1").moves() == ("take P6", "take Y12", "take P7", "take G1")


@pytest.mark.parametrize(
    ("trick", "choices"),
    [
        ("P12 P9 Y2 G5 B6", ("take Y2 G5",)),
        ("P12 P9 Y2 G2 B6", ("take Y2 G2",)),
        ("P12 P9 Y2 G5 B5", ("take Y2 G5", "take Y2 B5")),
        ("P12 P9 Y2 G2 B2", ("take Y2 G2", "take Y2 B2", "take G2 B2")),
    ],
)
def test_the_second_takes_the_two_lowest_choosing_among_equals(trick, choices):
    assert after(trick).play("take P12").moves() == choices


def test_the_second_leads_and_the_rest_are_discarded():
    state = played(after("P6 Y12 G1 P7"), "take G1", "take p7 p6")
    now = state.position
    assert now.collected == (cards("P6 P7"), (), (), cards("G1"))
    assert (state.player, now.trick, now.discarded) == (0, (), cards("Y12"))


def test_a_card_scores_one_and_one_for_each_diamond():
    assert points(cards("P1 Y4 G9 B12")) == 4 + 3 + 2 + 1


def test_a_new_round_clears_collections_and_keeps_pass_passes():
    state = last_trick("P12 P11 B10", ("P10 Y10 G10", "", "Y1"))
    state = played(state, "take B10", "take P12 P11")
    assert (state.scores, state.position.collected) == ((4, 2, 4), ((), (), ()))
    assert [pass_passes(state.position, seat) for seat in range(3)] == [1, 0, 0]


def test_each_round_is_led_by_the_next_seat():
    states = playout(GAME.with_options(players=6), 1)
    openings = [state for state in states if set(map(len, state.position.hands)) == {8}]
    assert [state.player for state in openings] == [0, 1, 2]


def test_the_most_points_after_three_rounds_wins_and_a_tie_is_shared():
    state = last_trick("P12 P11 B10", ("", "", ""), round=2, scores=(9, 8, 9))
    state = played(state, "take B10", "take P12 P11")
    assert (state.scores, state.winners) == ((10, 10, 9), (0, 1))


def test_a_game_may_be_cut_to_one_round():
    state = played(last_trick("P12 P11 B10", ("", "", ""), rounds=1), "take B10", "take P12 P11")
    assert state.winners == (1,)


def test_a_third_pass_pass_wins_at_once_and_the_round_is_not_scored():
    collected = ("P1 Y1 G1", "Y2 G2 B2", "")
    state = last_trick("P12 P11 B10", collected, earlier_passes=(2, 2, 0), scores=(0, 5, 50))
    first = state.play("take B10")
    assert (first.winners, first.scores) == ((0,), (0, 5, 50))
    second = played(state, "take P12", "take P11 B10")
    assert (second.winners, second.scores) == ((1,), (0, 5, 50))


def test_two_full_sets_in_one_collection_are_two_pass_passes():
    state = last_trick("P12 P11 B10", ("P1 Y1 G1 B1 P2 Y2 G2", "", ""), earlier_passes=(1, 0, 0))
    assert state.play("take B10").winners == (0,)
    assert not state.play("take P11").over


@pytest.mark.parametrize(
    ("made", "move", "rule"),
    [
        (0, "take P6", "until everyone has played"),
        (0, "P6 P1", "Play one card"),
        (0, "Y12", "you do not hold Yellow 12"),
        (4, "P7", "take from it now"),
        (4, "take B1", "Blue 1 does not"),
        (4, "take P6 P7", "exactly one card"),
        (5, "take G1 P6", "Green 1 does not"),
        (5, "take P6", "exactly two cards"),
        (5, "take P6 P6", "exactly two cards"),
        (5, "take P6 Y12", "Their numbers are 6 and 7"),
    ],
)
def test_each_refusal_names_its_rule(made, move, rule):
    state = played(holding("P6 Y12 P7 G1"), *["P6", "Y12", "P7", "G1", "take G1"][:made])
    with pytest.raises(cl.IllegalMove, match=rule):
        state.play(move)


def test_backs_show_colours_and_samples_keep_them():
    state = playout(GAME, 2)[9]
    view, rng = state.view(0), Random(1)
    colours = [card.colour for card in state.position.hands[2]]
    assert [card.back for card in view.position.hands[2]] == colours
    hands = {view.sample(rng).position.hands[2] for _ in range(20)}
    assert len(hands) == 20
    assert all([card.colour for card in hand] == colours for hand in hands)


def test_a_view_draws_the_other_hands_with_their_coloured_backs():
    state = GAME.deal(seed=1)
    drawn = state.view(0)._repr_html_()
    others = [card.colour for hand in state.position.hands[1:] for card in hand]
    for colour in ("pink", "yellow", "green", "blue"):
        assert drawn.count(art.back(colour)) == others.count(colour) > 0
