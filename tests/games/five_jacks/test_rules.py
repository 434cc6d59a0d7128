from random import Random

import pytest

import cardlab as cl
from tests.games.support import played

JACKS = "J1R J2R J3R J1P J2P J3P J1S J2S J3S"
# Seat 0 claims four Queens while seat 1 discards four Kings.
FOUR_BLUFFS = "Q1R K1R Q2R K2R Q3R K3R Q1P K1P"
TO_FOUR_CLAIMS = ("claim", "accept", "discard") * 4


def five_jacks(top):
    return cl.game("five-jacks").deal(shuffles=[f"{top} ..."])


def after_four_claims(card):
    return played(five_jacks(f"{FOUR_BLUFFS} {card}"), *TO_FOUR_CLAIMS)


def test_seat_0_starts_by_taking_a_card_that_only_it_sees():
    state = five_jacks("Q2P")
    assert (state.player, state.moves()) == (0, ("discard", "claim"))
    assert str(state.view(0).hand) == "Q2P"
    for seat in (1, None):
        assert state.view(seat).to_dict()["position"]["hands"] == [["?"], []]


def test_even_a_jack_may_be_discarded_and_it_lies_face_up():
    state = five_jacks("J2P K1R").play("discard")
    assert state.view(1).position.discards == cl.CUBE.cards("J2P")
    assert (state.player, str(state.view(1).hand)) == (1, "K1R")


def test_a_claim_is_answered_before_the_next_card_is_taken():
    state = five_jacks("Q2P K1R").play("claim")
    assert (state.player, state.moves(), state.view(1).hand) == (1, ("challenge", "accept"), ())
    state = state.play("accept")
    assert (state.player, str(state.view(1).hand)) == (1, "K1R")


def test_a_claimed_card_stays_its_owners_secret_to_the_end():
    state = played(five_jacks("Q2P K1R"), "claim", "accept", "claim", "challenge")
    assert state.view(0).position.claimed[0] == cl.CUBE.cards("Q2P")
    assert "Q2P" not in str(state.view(1).to_dict())


@pytest.mark.parametrize(("card", "scores", "winner"), [("J2P", (1, 0), 0), ("Q2P", (0, 1), 1)])
def test_a_challenge_turns_the_card_up_and_decides_the_game(card, scores, winner):
    state = played(five_jacks(card), "claim", "challenge")
    assert (state.over, state.scores, state.winners) == (True, scores, (winner,))
    assert state.view(None).position.shown == cl.CUBE.cards(card)


def test_a_challenge_tests_only_the_latest_claim():
    state = played(five_jacks("Q1R K1R J1R"), "claim", "accept", "discard", "claim", "challenge")
    assert state.winners == (0,)


def test_four_bluffs_and_a_real_jack_win():
    state = after_four_claims("J1R")
    assert state.moves() == ("discard", "show")
    state = state.play("show")
    assert (state.scores, state.winners) == ((1, 0), (0,))
    assert state.view(1).position.shown == cl.CUBE.cards("J1R")


def test_after_four_claims_any_other_card_must_be_discarded():
    assert after_four_claims("K3S").moves() == ("discard",)


def test_the_game_is_drawn_when_the_stock_runs_out():
    state = played(five_jacks("J1R"), *["discard"] * 26)
    assert not state.over
    for end in (state.play("discard"), played(state, "claim", "accept")):
        assert (end.over, end.scores, end.winners) == (True, (0, 0), (0, 1))


def test_a_claim_on_the_last_card_can_be_challenged():
    state = played(five_jacks(JACKS), *["discard"] * 26, "claim", "challenge")
    assert state.winners == (1,)


@pytest.mark.parametrize(
    ("state", "move", "rule"),
    [
        (five_jacks("J1R"), "show", "after four claims, and you have made 0 claims"),
        (five_jacks("J1R"), "challenge", "only challenge a claim straight after it is made"),
        (five_jacks("J1R"), "accept", "only accept a claim straight after it is made"),
        (five_jacks("J1R"), "claim J1R", "only use the card just taken"),
        (five_jacks("J1R"), "snap", "not a move in this game.*discard or claim"),
        (five_jacks("J1R").play("claim"), "discard", "must accept or challenge"),
        (played(five_jacks("J1R"), "claim", "accept"), "challenge", "straight after"),
        (after_four_claims("J1R"), "claim", "Four claims are the most"),
        (after_four_claims("K3S"), "show", "must be real, and you took King 3 of Scissors"),
    ],
)
def test_a_refusal_gives_the_rule(state, move, rule):
    with pytest.raises(cl.IllegalMove, match=rule):
        state.play(move)


def test_samples_keep_your_own_claims_and_let_the_others_be_true_or_false():
    view, rng = played(five_jacks("Q2P J1R"), "claim", "accept", "claim").view(0), Random(1)
    samples = [view.sample(rng).position.claimed for _ in range(100)]
    assert {mine for mine, _ in samples} == {cl.CUBE.cards("Q2P")}
    assert {theirs[0].face for _, theirs in samples} == {"J", "Q", "K"}


def casual_moves(state):
    bot = cl.bot("casual", seed=1)
    return [bot(state.view(state.player)) for _ in range(200)]


def test_the_casual_bot_claims_and_shows_real_jacks():
    assert set(casual_moves(five_jacks("J1R"))) == {"claim"}
    assert set(casual_moves(after_four_claims("J1R"))) == {"show"}


def test_the_casual_bot_bluffs_now_and_then_unless_every_jack_is_discarded():
    assert 10 < casual_moves(five_jacks("Q1R")).count("claim") < 80
    assert set(casual_moves(played(five_jacks(JACKS), *["discard"] * 9))) == {"discard"}


def test_the_casual_bot_challenges_more_as_claims_get_less_likely():
    first = five_jacks("J1R").play("claim")
    fourth = played(five_jacks(FOUR_BLUFFS), *TO_FOUR_CLAIMS[:-2])
    impossible = played(five_jacks(JACKS), *["discard"] * 9, "claim")
    counts = [casual_moves(state).count("challenge") for state in (first, fourth, impossible)]
    assert 0 < counts[0] < 100 < counts[1] < counts[2] == 200
