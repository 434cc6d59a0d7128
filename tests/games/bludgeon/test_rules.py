from random import Random

import pytest

import cardlab as cl
from cardlab.games.bludgeon.rules import value
from tests.games.support import played


def bludgeon(*hands, stock="", betting=True):
    """A game dealt by the cards' numbers alone, as in bludgeon("3331", "1122", stock="3")."""
    left = {str(n): [card for card in cl.CUBE if card.number == n] for n in (1, 2, 3)}
    top = [left[number].pop() for number in "".join(hands) + stock]
    return cl.game("bludgeon", players=len(hands), betting=betting).deal(shuffles=[[*top, ...]])


def after(state, moves):
    return played(state, *moves.split(", "))


def movers(state):
    return [turn.seat for turn in state.history]


TWO = bludgeon("3331", "1122", stock="32")
THREE = bludgeon("3331", "1122", "2222", stock="13")
FOUR = bludgeon("3331", "1122", "2222", "1113", stock="13")


def test_each_gets_four_cards_and_puts_in_a_point_and_betting_comes_first():
    assert [value(hand) for hand in THREE.position.hands] == [10, 6, 8]
    assert (THREE.position.put_in, THREE.scores) == ((1, 1, 1), (-1, -1, -1))
    assert (THREE.player, THREE.moves()) == (0, ("check", "bet"))


def test_betting_rounds_and_card_rounds_alternate():
    state = after(TWO, "check, check")
    assert (state.player, state.moves()) == (0, ("hit", "stand", "lay down"))
    state = after(state, "stand, hit")
    assert (state.player, state.moves()) == (0, ("check", "bet"))


def test_after_a_bet_those_who_checked_must_answer_too():
    state = after(FOUR, "check, check, bet, call, call, call")
    assert movers(state) == [0, 1, 2, 3, 0, 1]
    assert (state.player, state.position.betting_round) == (0, False)
    assert state.position.put_in == (2, 2, 2, 2)


def test_after_a_raise_play_goes_round_again_from_the_raiser():
    state = after(FOUR, "check, bet, call, raise, call, call, call")
    assert movers(state) == [0, 1, 2, 3, 0, 1, 2]
    assert (state.position.put_in, state.position.betting_round) == ((3, 3, 3, 3), False)


def test_a_player_who_checked_may_raise():
    state = after(THREE, "check, bet, call, raise, call, call")
    assert (movers(state), state.position.put_in) == ([0, 1, 2, 0, 1, 2], (3, 3, 3))


def test_each_betting_round_allows_one_bet_and_one_raise():
    assert TWO.play("bet").moves() == ("call", "raise", "fold")
    assert after(TWO, "bet, raise").moves() == ("call", "fold")
    state = after(TWO, "bet, raise, call, stand, hit, bet, raise, call")
    assert state.position.put_in == (5, 5)


def test_a_folded_seat_is_skipped_and_rounds_start_from_the_lowest_still_in():
    state = after(FOUR, "check, bet, call, call, fold, hit, stand, stand, check, bet, raise")
    assert movers(state)[5:] == [1, 2, 3, 1, 2, 3]
    assert state.player == 1


def test_a_folded_hand_cannot_win_and_is_not_shown():
    state = after(THREE, "check, bet, call, fold, lay down")
    assert (state.winners, state.scores) == ((2,), (-1, -2, 3))
    seen = state.view(None).to_dict()["position"]
    assert (seen["hands"][0], seen["shown"][0]) == (["?"] * 4, [])
    assert [value(hand) for hand in state.view(None).position.shown[1:]] == [6, 8]


def test_the_last_player_in_wins_without_showing():
    state = after(THREE, "bet, raise, fold, fold")
    assert (state.winners, state.scores) == ((1,), (-2, 3, -1))
    assert not any(state.position.shown)


def test_a_hit_is_one_hidden_card_and_standing_does_not_bar_it():
    state = after(THREE, "check, check, check, stand, hit, stand, check, check, check")
    assert state.view(0).to_dict()["position"]["hands"][1] == ["?"] * 5
    assert value(state.view(1).hand) == 7
    assert "hit" in state.moves()


def test_laying_down_brings_the_showdown_at_once_and_need_not_win():
    state = after(THREE, "check, check, check, stand, lay down")
    assert (state.winners, state.scores) == ((0,), (2, -1, -1))


def test_thirteen_is_bust_and_brings_the_showdown_at_once():
    state = after(TWO, "check, check, hit")
    assert value(state.view(1).position.shown[0]) == 13
    assert (state.winners, state.scores) == ((1,), (-1, 1))


def test_twelve_is_not_bust():
    state = after(bludgeon("3331", "3332", stock="2"), "check, check, hit, lay down")
    assert state.winners == (0,)


def test_only_a_round_in_which_all_stand_brings_the_showdown():
    state = after(TWO, "check, check, stand, hit, check, check, stand")
    assert not state.over
    assert state.play("stand").winners == (0,)


def test_tied_hands_split_the_pot():
    state = after(bludgeon("3311", "2222"), "bet, call, lay down")
    assert (state.winners, state.scores) == ((0, 1), (0, 0))


def test_an_odd_point_goes_to_the_lowest_winning_seat():
    state = after(bludgeon("1111", "3311", "2222"), "bet, raise, call, call, lay down")
    assert (state.winners, state.scores) == ((1, 2), (-3, 2, 1))


def test_two_odd_points_go_to_the_two_lowest_winning_seats():
    state = after(bludgeon("3311", "1113", "2222", "3221"), "bet, call, call, call, lay down")
    assert (state.winners, state.scores) == ((0, 2, 3), (1, -2, 1, 0))


def test_without_betting_there_are_only_card_rounds_and_each_winner_scores_one():
    state = bludgeon("3311", "1113", "2222", stock="1", betting=False)
    assert (state.moves(), state.scores) == (("hit", "stand", "lay down"), (0, 0, 0))
    state = after(state, "stand, hit, stand, stand, stand, stand")
    assert (state.winners, state.scores) == ((0, 2), (1, 0, 1))


def test_the_stock_outlasts_four_hands_of_twelve():
    state = bludgeon("1122", "1122", "1122", "1113", stock="333233322", betting=False)
    state = played(state, *["hit"] * 8, "stand", "stand", "stand", "hit")
    assert [value(hand) for hand in state.position.hands] == [12, 12, 12, 12]
    assert state.play("hit").winners == (1, 2, 3)


@pytest.mark.parametrize(
    ("state", "move", "rule"),
    [
        (TWO, "hit", "This is a betting round.*You can check or bet"),
        (TWO, "lay down", "wait for the card round to lay down"),
        (TWO, "fold", "only fold after a bet"),
        (TWO, "raise", "only raise after a bet"),
        (TWO, "bet 5", "always 1 point"),
        (TWO, "K3S", "never choose a card"),
        (TWO, "snap", "not a move in this game"),
        (TWO.play("bet"), "check", "cannot check once someone has bet"),
        (TWO.play("bet"), "bet", "only one bet.*call, raise or fold"),
        (after(TWO, "bet, raise"), "raise", "only one raise.*call or fold"),
        (after(TWO, "bet, call"), "fold", "This is a card round"),
        (bludgeon("3331", "1122", betting=False), "bet", "without betting"),
    ],
)
def test_a_refusal_gives_the_rule(state, move, rule):
    with pytest.raises(cl.IllegalMove, match=rule):
        state.play(move)


@pytest.mark.parametrize("seat", [0, None])
def test_no_hidden_hand_in_a_sample_is_bust_even_a_folded_one(seat):
    state = bludgeon("3333", "1111", "1111", stock="222222")
    state = after(state, ", ".join(["check, check, check, stand, hit, hit"] * 3))
    view, rng = after(state, "bet, fold, call").view(seat), Random(1)
    samples = [view.sample(rng).position.hands for _ in range(100)]
    for other in (1, 2):
        values = {value(hands[other]) for hands in samples}
        assert max(values) == 12
        assert len(values) > 1


def casual_moves(state):
    bot = cl.bot("casual", seed=1)
    return [bot(state.view(state.player)) for _ in range(200)]


def test_the_casual_bot_hits_only_while_it_is_safe():
    assert set(casual_moves(bludgeon("3321", "1111", betting=False))) == {"hit"}
    assert set(casual_moves(bludgeon("3331", "1111", betting=False))) == {"lay down"}


def test_the_casual_bot_bets_a_good_hand_and_bluffs_now_and_then():
    assert set(casual_moves(TWO)) == {"bet"}
    assert 10 < casual_moves(TWO.play("check")).count("bet") < 60
    assert set(casual_moves(bludgeon("3331", "1112").play("bet"))) == {"fold", "raise"}
