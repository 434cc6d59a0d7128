"""Hipparchus, rule by rule. A hand is written with a letter for each card: "SSME"."""

from collections import Counter
from itertools import product
from random import Random

import pytest

import cardlab as cl
from cardlab.engine import CardClue
from cardlab.engine.dealer import Deal
from cardlab.engine.state import chained
from cardlab.games.hipparchus._blocks import cards_of, plays, this_round
from cardlab.games.hipparchus.rules import points
from tests.games.support import played, playout

GAME = cl.game("hipparchus")
CARDS = {card.name[0]: card for card in GAME.deck}
MIXED = "SMESMESMESMESM"


def pile(letters):
    return tuple(CARDS[letter] for letter in letters)


def dealt(first, second):
    assert len(first) == len(second) == 14
    return GAME.deal(shuffles=[[*pile(first + second), ...]])


def late(first, second, collected=("", ""), game=GAME, **facts):
    """The last few tricks of a round."""
    hands, collected = (pile(first), pile(second)), tuple(map(pile, collected))
    position = game.deal(1).position.but(hands=hands, collected=collected, **facts)
    return chained(game, position, Deal(1), (), [])


def test_the_deck_has_ten_of_each_suit_and_two_stay_unseen():
    assert Counter(card.suit for card in GAME.deck) == {"Sun": 10, "Moon": 10, "Earth": 10}
    now = GAME.deal(1).position
    assert [len(cards) for cards in (*now.hands, now.stock)] == [14, 14, 2]
    assert len({card.svg() for card in GAME.deck}) == 3


def test_a_teachers_own_sun_is_not_one_of_these():
    assert cl.Card("Sun") is not CARDS["S"]


def test_a_short_block_is_played_whole_and_a_long_one_in_part():
    assert dealt("SMMEEESSSSMMMM", "SESESMESMESMEM").moves() == (
        *("1 Sun at 1", "2 Moon at 2", "3 Earth at 4"),
        *("1 Sun at 7", "2 Sun at 7", "3 Sun at 7"),
        *("1 Moon at 11", "2 Moon at 11", "3 Moon at 11"),
    )


def test_blocks_join_when_the_cards_between_them_leave():
    state = played(dealt("SMMSEEEESSMMEE", MIXED), "2 Moon at 2", "1 Moon at 2")
    assert state.view(0).hand == pile("SSEEEESSMMEE")
    assert state.moves()[0] == "2 Sun at 1"


def test_the_follower_must_play_the_suit_in_another_number():
    state = late("MMS", "MMSMEMMMM").play("2 Moon at 1")
    assert state.moves() == ("1 Moon at 4", "1 Moon at 6", "3 Moon at 6")


def test_a_follower_with_only_the_same_number_plays_another_suit():
    assert late("MMS", "MMSEE").play("2 Moon at 1").moves() == ("1 Sun at 3", "2 Earth at 4")


@pytest.mark.parametrize(("answer", "winner"), [("1 Moon at 1", 0), ("3 Moon at 1", 1)])
def test_in_one_suit_more_cards_win_the_trick_and_the_lead(answer, winner):
    state = played(late("MMS", "MMMM"), "2 Moon at 1", answer)
    assert state.player == winner
    assert state.position.collected[winner] == pile("MM" + "M" * int(answer[0]))


@pytest.mark.parametrize(
    ("collected", "winner"),
    [(("MEEE", "SS"), 0), (("MM", "SEEE"), 1), (("M", "S"), 1), (("SSS", "MMM"), 1)],
)
def test_in_two_suits_the_smaller_holding_wins_and_a_tie_goes_to_the_follower(collected, winner):
    assert played(late("ME", "SE", collected), "1 Moon at 1", "1 Sun at 1").player == winner


def test_collections_are_compared_before_the_trick_joins_them():
    assert played(late("MMME", "SE", ("", "S")), "3 Moon at 1", "1 Sun at 1").player == 0


def test_a_stuck_follower_copies_the_lead_and_wins():
    state = late("MMS", "MM", ("M", "MM"), GAME.with_options(rounds=1)).play("2 Moon at 1")
    assert state.moves() == ("2 Moon at 1",)
    assert state.play("2 Moon at 1").position.collected == (pile("M"), pile("MMMMMM"))


def test_the_trick_is_finished_after_the_leader_runs_out():
    state = late("S", "SSE").play("1 Sun at 1")
    assert (state.player, state.position.round) == (1, 0)
    assert state.play("2 Sun at 1").position.round == 1


def test_a_majority_scores_the_other_players_cards():
    mine, theirs = pile("SSSSS" + "MMM" + "EE"), pile("SSSS" + "EE")
    assert (points(mine, theirs), points(theirs, mine)) == (4, 0)


def test_the_winner_of_a_round_leads_a_fresh_one():
    state = played(late("SS", "SE", ("M", "MM")), "2 Sun at 1", "1 Sun at 1")
    assert (state.scores, state.player, state.position.collected) == ((0, 1), 1, ((), ()))
    assert [len(hand) for hand in state.position.hands] == [14, 14]


@pytest.mark.parametrize("opener", [0, 1])
def test_a_tied_round_counts_for_nobody_and_the_other_player_opens(opener):
    state = played(late("SS", "SE", opener=opener), "2 Sun at 1", "1 Sun at 1")
    assert (state.scores, state.player, state.position.round) == ((0, 0), 1 - opener, 1)


def test_two_rounds_win():
    state = played(late("SS", "SE", ("M", "MM"), scores=(1, 1)), "2 Sun at 1", "1 Sun at 1")
    assert (state.scores, state.winners) == ((1, 2), (1,))


def test_a_tied_game_of_one_round_is_a_draw():
    state = late("SS", "SE", game=GAME.with_options(rounds=1))
    assert played(state, "2 Sun at 1", "1 Sun at 1").winners == (0, 1)


def test_a_move_may_be_typed_in_the_plural():
    assert late("MMS", "E").play("2 moons at 1").history[-1].move == "2 Moon at 1"


@pytest.mark.parametrize(
    ("lead", "move", "rule"),
    [
        ("3 Earth at 1", "Moon", "Say how many cards"),
        ("3 Earth at 1", "1 Moon at 0", "there is no place 0"),
        ("3 Earth at 1", "1 Moon at 12", "You hold 11 cards"),
        ("3 Earth at 1", "2 Sun at 1", "holds Moon, not Sun"),
        ("3 Earth at 1", "1 Moon at 2", "This one starts at 1"),
        ("3 Earth at 1", "1 Moon at 1", "played whole"),
        ("3 Earth at 1", "4 Sun at 3", "one, two or three"),
        ("3 Earth at 1", "3 Earth at 7", "so play another suit"),
        ("1 Sun at 4", "1 Sun at 3", "Play a different number of Suns"),
        ("1 Sun at 4", "2 Moon at 1", "a different number of Suns, so you must"),
    ],
)
def test_each_refusal_names_its_rule(lead, move, rule):
    with pytest.raises(cl.IllegalMove, match=rule):
        late("EEES", "MMSSSSEEEMM").play(lead).play(move)


def could_have_played(hand, seat, state):
    """Whether the round's moves are all legal from the deal that would leave this hand."""
    now = state.position
    turns = this_round(state.history, len(now.led) + sum(map(len, now.collected)))
    for number, (mover, move) in reversed(list(enumerate(turns))):
        if mover == seat:
            start = move.words[2] - 1
            hand = hand[:start] + cards_of(move) + hand[start:]
            if move not in plays(hand, cards_of(turns[number - 1].move) if number % 2 else ()):
                return False
    return True


@pytest.mark.parametrize("seed", range(6))
def test_the_clues_allow_exactly_the_hands_that_could_have_played_so(seed):
    def broken(clue, hand):
        if isinstance(clue, CardClue):
            return hand[clue.place] in clue.ruled_out
        return clue.faults(hand)

    states = [state for state in playout(GAME, seed) if len(state.position.hands[1]) <= 5]
    assert states
    for state in states:
        clues = list(GAME.clues(state.view(0)))
        for hand in product(CARDS.values(), repeat=len(state.position.hands[1])):
            fits = not any(broken(clue, hand) for clue in clues)
            assert fits == could_have_played(hand, 1, state)


@pytest.mark.parametrize("seed", range(8))
def test_every_sample_could_have_been_played_the_same_way(seed):
    rng = Random(seed)
    for state, viewer in product(playout(GAME, seed), (0, 1, None)):
        hands = state.view(viewer).sample(rng).position.hands
        assert all(could_have_played(hands[seat], seat, state) for seat in (0, 1))


def test_failing_to_follow_leaves_only_blocks_of_the_led_size():
    state = played(dealt("MMSSSSSEEEEEMM", "ESESMMESESMMES"), "2 Moon at 1", "1 Earth at 1")
    view, rng = state.view(0), Random(1)
    hands = {view.sample(rng).position.hands[1] for _ in range(50)}
    assert len(hands) > 40
    for hand in hands:
        letters = "".join("M" if card.suit == "Moon" else " " for card in hand)
        assert set(letters.split()) == {"MM"}
