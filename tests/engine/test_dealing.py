import random
from collections import Counter
from itertools import permutations
from random import Random

import pytest

import cardlab as cl
from cardlab.engine import deal_hands, shuffled
from tests.engine.toys import COLOURS, HighCard, Stash, Tokens
from tests.games.support import played, playout

DECK = [card.name for card in cl.CUBE]
STASHING = [f"stash {colour} {value}" for value in (1, 2, 3) for colour in ("Red", "Blue")]
REDS_THEN_BLUES = [f"{colour} {value}" for colour in ("Red", "Blue") for value in (1, 2, 3, 4)]


def dealt(state):
    now = state.position
    return [card.name for pile in (*now.hands, now.stock) for card in pile]


# People keep deal numbers and print them in lessons, so these must never change.
@pytest.mark.parametrize(
    ("seed", "top"),
    [
        (0, "J1S Q2R J2P J3P J3S J1P Q2P"),
        (7, "J1R K3S J3P K2S Q3S K3R J3S"),
        (-3, "K2S K1R J2P Q2P Q2R Q1R K2R"),
        (10**20, "Q1P K2P J3P J1S K3S K1R Q2R"),
    ],
)
def test_a_seed_gives_a_known_deal(seed, top):
    assert dealt(HighCard().deal(seed))[:7] == top.split()


def test_a_seed_gives_a_known_later_shuffle():
    assert str(playout(Stash(), 7)[8].view(0).hand) == "Blue 1 Red 3 Red 2 Blue 5"


def test_every_arrangement_is_as_likely():
    rng = Random(1)
    counts = Counter(tuple(shuffled("abcd", rng)) for _ in range(24_000))
    assert counts == pytest.approx(dict.fromkeys(permutations("abcd"), 1_000), abs=125)


def test_a_deal_without_a_seed_tells_its_number():
    states = [HighCard().deal() for _ in range(5)]
    assert len({state.seed for state in states}) > 1
    assert HighCard().deal(states[0].seed) == states[0]


def test_global_randomness_is_left_alone():
    before = random.getstate()
    playout(Stash(), 1)[3].view(0).sample(Random(1))
    HighCard().deal()
    assert random.getstate() == before


@pytest.mark.parametrize("shuffles", [[DECK], [cl.CUBE], [" ".join(DECK)], ", ".join(DECK).lower()])
def test_hands_are_cut_from_a_stacked_shuffle_in_blocks(shuffles):
    assert dealt(HighCard().deal(shuffles=shuffles)) == DECK


@pytest.mark.parametrize("top", [["K3S", "J1R", ...], "K3S J1R ..."])
def test_a_shuffle_may_fix_only_its_top_cards(top):
    one, two = (dealt(HighCard().deal(seed, [top])) for seed in (1, 2))
    assert one[:2] == two[:2] == ["K3S", "J1R"]
    assert one != two
    assert sorted(one) == sorted(DECK)


def test_a_stacked_shuffle_may_repeat_a_card_that_the_deck_repeats():
    assert dealt(Tokens().deal(shuffles=["3 3 1 ..."]))[:3] == ["3", "3", "1"]


def test_several_shuffles_are_stacked_in_turn():
    stashes = [["Red 3", "Red 1", "Red 2"], ["Blue 2", ...]]
    state = Stash().deal(shuffles=[[*REDS_THEN_BLUES, ...], *stashes, COLOURS])
    state = played(state, *STASHING, "show", "show")
    assert state.scores == (3, 2)
    assert dealt(state) == [card.name for card in COLOURS]


def test_shuffles_after_the_stacked_ones_follow_the_seed():
    def second_deal(seed):
        state = Stash().deal(seed, [[*REDS_THEN_BLUES, ...]])
        return dealt(played(state, *STASHING, "show", "show"))

    assert second_deal(1) == second_deal(1) != second_deal(2)


def test_each_round_has_a_new_shuffle_and_undoing_does_not_change_it():
    states = playout(Stash(), 1)
    assert dealt(states[8]) != dealt(states[0])
    assert states[7].play("show") == states[8]


@pytest.mark.parametrize(
    ("shuffles", "message"),
    [
        (DECK, "a list of shuffles, each a list of cards"),
        ([DECK[:-1]], r"Shuffle 1 has 26 of the 27 cards being shuffled \(K3S is missing\)"),
        ([["J1R", "J1R", ...]], "Shuffle 1 has too many of J1R"),
        ([["J1RR", ...]], '"J1RR". Did you mean "J1R"'),
        ([[]], "Shuffle 1 has 0 of the 27"),
    ],
)
def test_a_bad_shuffle_is_refused(shuffles, message):
    with pytest.raises(ValueError, match=message):
        HighCard().deal(shuffles=shuffles)


def test_a_bad_later_shuffle_is_refused_when_it_is_reached():
    state = Stash().deal(shuffles=[[*REDS_THEN_BLUES, ...], ["Red 4", ...]])
    state = played(state, *STASHING[:4])
    with pytest.raises(ValueError, match="Shuffle 2 has too many of Red 4"):
        state.play(STASHING[4])


@pytest.mark.parametrize("seed", ["7", 7.5])
def test_a_seed_is_a_whole_number(seed):
    with pytest.raises(TypeError, match="whole number"):
        HighCard().deal(seed)


def test_a_deck_can_be_too_small():
    with pytest.raises(ValueError, match="27 cards are too few for 4 hands of 7"):
        deal_hands(tuple(cl.CUBE), players=4, each=7)


def test_a_list_of_shuffles_may_end_with_dots_too():
    game = cl.game("cubic-battle")
    state = game.deal(shuffles=[["Q1P", ...], ...])
    assert dealt(state)[0] == "Q1P"
    assert state == game.deal(shuffles=[["Q1P", ...]])


@pytest.mark.parametrize("shuffles", [5, [5], None, [..., ["Q1P", ...]], cl.CUBE[0]])
def test_shuffles_that_are_not_lists_of_cards_are_explained(shuffles):
    with pytest.raises(ValueError, match="Give a list of shuffles"):
        cl.game("cubic-battle").deal(shuffles=shuffles)
