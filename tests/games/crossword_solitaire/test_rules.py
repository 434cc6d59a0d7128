from itertools import permutations
from pathlib import Path
from random import Random

import pytest

import cardlab as cl
from cardlab.games._spelling import letters_of, word_for
from cardlab.games.crossword_solitaire.rules import move_for, plays
from tests.games.support import playout

GAME = cl.game("crossword-solitaire")
START = GAME.deal(shuffles=["H A V Z S N T E ..."])
SECOND = START.play("H@0,0 A@0,1 V@0,2")
WON = cl.loads((Path(__file__).parent / "saved-format-1.json").read_bytes())


def with_left(count):
    """The second turn, as if only this many cards were left."""
    now = SECOND.position
    return now.but(hands=(now.hands[0][:count],), stock=(), under=())


@pytest.mark.parametrize(
    ("run", "word"),
    [("hv", "have"), ("θnk", "thank"), ("thnk", "thank"), ("hiv", "hive"), ("qu", "queue")],
)
def test_a_run_spells_the_commonest_word_that_free_vowels_allow(run, word):
    assert word_for(run).text == word


@pytest.mark.parametrize("run", ["vh", "ahv", "huv", "hθv"])
def test_a_run_must_be_in_order_with_each_card_used(run):
    assert word_for(run) is None


def test_theta_cannot_have_a_vowel_inside_it():
    assert word_for("thrd").text == "third"
    assert word_for("thlds").text == "toeholds"
    assert word_for("θlds") is None


def test_a_card_kept_back_goes_under_the_stock_and_stays_known():
    assert letters_of(SECOND.view(0).hand) == "snte"
    assert SECOND.scores == (3,)
    sample = SECOND.view(0).sample(Random(1)).position
    assert letters_of(sample.under) == "z"
    assert "z" not in letters_of(sample.stock)


def test_cards_under_the_stock_come_round_in_order():
    now = SECOND.position.but(stock=SECOND.position.stock[:1])
    after = GAME.play(now, GAME.read(now, "S@0,-1 E@0,3 N@0,4"), shuffle=None)
    assert letters_of(after.hands[0]) == letters_of(now.stock) + "zt"
    assert after.stock == after.under == ()


@pytest.mark.parametrize(
    "typed", ["v@0,2 h@0,0 a@0,1", "H @ 0, 0, A@0,1,  V@0,2", "J2S@0,0 J1R@0,1 K1P@0,2"]
)
def test_other_ways_to_write_a_move(typed):
    assert START.play(typed) == SECOND


@pytest.mark.parametrize("name", ["θ", "Θ", "th"])
def test_ways_to_write_theta(name):
    state = GAME.deal(shuffles=["θ N K Z ..."]).play(f"{name}@0,0 N@0,1 K@0,2")
    assert state.history[-1].move == "θ@0,0 N@0,1 K@0,2"


def test_a_first_turn_may_lie_anywhere_across_or_down():
    assert START.play("H@-7,5 A@-6,5 V@-5,5").scores == (3,)


@pytest.mark.parametrize(
    "move",
    [
        pytest.param("S@0,-1 E@0,3 N@0,4", id="through older cards"),
        pytest.param("S@-1,1 N@1,1 E@2,1", id="crossing"),
        pytest.param("S@0,3 E@1,3 N@2,3 T@3,3", id="off the end"),
    ],
)
def test_ways_to_join_on(move):
    assert SECOND.play(move).scores == (3 + len(move.split()),)


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("S@1,1 E@2,1", "three or four cards in a turn, not 2"),
        ("S@-1,1 N@1,1 Z@2,1", "do not hold Z"),
        ("S@-1,1 N@1,1 S@2,1", "only one S"),
        ("S@0,1 N@1,1 E@2,1", "empty square"),
        ("S@1,1 N@1,1 E@2,1", "share a square"),
        ("S@-1,1 N@1,1 E@1,2", "one row or in one column"),
        ("S@-1,1 N@1,1 E@3,1", "leave an empty square"),
        ("S@5,5 E@5,6 T@5,7", "join the crossword"),
        ("S@1,3 E@1,4 T@1,5", "join the crossword"),
        ("S@-3,2 T@-2,2 N@-1,2", "fits S-T-N-V"),
        ("T@0,3 E@1,3 N@2,3", "fits H-A-V-T,"),
        ("S@1,1 ?@2,1 E@3,1", 'letter "\\?"'),
        ("sent", "letter, row and column"),
        ("S@1,1 E@2,1 N@3", "letter, row and column"),
    ],
)
def test_refusals(move, rule):
    with pytest.raises(cl.IllegalMove, match=rule):
        SECOND.play(move)


def test_the_last_three_cards_or_fewer_must_all_be_laid():
    with pytest.raises(cl.IllegalMove, match="only 3 cards left"):
        GAME.read(with_left(3), "S@-1,1 N@1,1")
    assert GAME.read(with_left(2), "S@-1,1 N@1,1") in GAME.moves(with_left(2))
    assert GAME.read(with_left(1), "S@0,3") in GAME.moves(with_left(1))


def test_a_first_hand_with_no_word_is_dealt_again():
    state = GAME.deal(shuffles=["Q X Z J ...", "H A V Z ..."])
    assert letters_of(state.view(0).hand) == "havz"


def test_laying_every_card_wins_and_giving_up_does_not():
    assert (WON.scores, WON.winners) == ((27,), (0,))
    end = SECOND.play("Give up")
    assert (end.over, end.scores, end.winners) == (True, (3,), ())


def test_a_run_that_looks_rude_is_legal_but_not_listed():
    state, move = GAME.deal(shuffles=["A R S E ..."]), "A@0,0 R@0,1 S@0,2 E@0,3"
    assert word_for("arse").text == "arise"
    assert move not in state.moves()
    assert state.play(move).scores == (4,)


def every_play(now):
    """Tries the hand in every order on every set of squares in a line near the crossword."""
    grid, hand = now.grid, letters_of(now.hands[0])
    rows, columns = (range(min(each) - 4, max(each) + 5) for each in zip(*grid, strict=True))
    lines = [[(row, column) for column in columns] for row in rows]
    for line in [*lines, *zip(*lines, strict=True)]:
        empty = [square for square in line if square not in grid]
        for count in range(1, len(hand) + 1):
            for first in range(len(empty) - count + 1):
                for letters in permutations(hand, count):
                    move = move_for(dict(zip(empty[first:], letters, strict=False)))
                    rule = GAME.refusal(now, move)
                    if not rule:
                        yield move
                    elif "spell" not in rule:
                        break  # the squares are at fault, in whatever order the cards lie


@pytest.mark.parametrize("seed", range(4))
def test_the_search_finds_what_brute_force_does(seed):
    for state in [*playout(GAME, seed)[1:-1][-2:], WON.previous]:
        expected = set(every_play(state.position))
        assert set(plays(state.position)) == expected
        listed = set(state.moves()) - {"give up"}
        assert listed <= expected
        assert bool(listed) == bool(expected)


def test_any_kind_of_space_may_surround_a_move():
    assert START.play("\xa0h@0,0\xa0a@0,1 v@0,2\xa0") == SECOND


def test_a_crossword_begun_far_from_the_middle_can_grow_every_way():
    state = START.play("H@9999,0 A@9999,1 V@9999,2")
    beyond = next(move for move in state.moves() if "@10000," in move)
    assert state.play(beyond).scores[0] >= 6
    with pytest.raises(cl.IllegalMove, match="Start nearer the middle"):
        START.play("H@10000,0 A@10000,1 V@10000,2")
