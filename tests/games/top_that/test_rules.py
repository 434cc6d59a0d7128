from random import Random

import pytest

import cardlab as cl
from tests.games.support import played, stacked

ROCKS = "J1R J2R J3R Q1R Q2R Q3R K1R"
PAPERS = "J1P J2P J3P Q1P Q2P Q3P K1P"
SCISSORS = "J1S J2S J3S Q1S Q2S Q3S K1S"
MIXED = "J1R J3P Q1P Q2S Q3R K1S K2P"


def top_that(first, second, stock, order="suit"):
    return stacked("top-that", first, second, stock, order=order)


def hands_sampled(view, seat):
    rng = Random(1)
    return [view.sample(rng).position.hands[seat] for _ in range(200)]


def test_each_gets_seven_cards_and_the_next_is_turned_up():
    state = top_that(PAPERS, SCISSORS, "K2R")
    assert [str(state.view(seat).hand) for seat in (0, 1)] == [PAPERS, SCISSORS]
    assert state.view(None).position.pile == cl.CUBE.cards("K2R")
    assert (state.player, len(state.position.stock)) == (0, 12)


@pytest.mark.parametrize(
    ("order", "top", "legal"),
    [
        ("number", "K2R", "J3P Q3R"),
        ("suit", "K2R", "J3P Q1P K2P"),
        ("kingdom", "Q2R", "K1S K2P"),
        ("kingdom", "K2R", "draw"),
        ("republic", "K2R", "J1R J3P"),
        ("alphabet", "K2R", "K1S K2P"),
        ("majority", "K2R", "J3P K2P"),
        (cl.majority("number", "suit", "kingdom"), "Q2R", "J3P Q3R K2P"),
        (cl.Order("low wins", lambda a, b: a.number < b.number), "K2R", "J1R Q1P K1S"),
    ],
    ids=str,
)
def test_only_a_card_that_beats_the_top_may_be_played(order, top, legal):
    state = top_that(MIXED, "J2R J1P J2P J1S J2S J3S Q1R", top, order)
    assert state.moves() == tuple(legal.split())


def test_the_card_played_is_the_next_to_beat():
    state = top_that(PAPERS, SCISSORS, "K2R").play("Q1P")
    assert (state.player, state.position.pile) == (1, cl.CUBE.cards("K2R Q1P"))
    assert state.moves() == tuple(SCISSORS.split())


def test_a_player_draws_one_at_a_time_until_a_card_must_be_played():
    state = top_that(ROCKS, SCISSORS, "K2R K2S J1P").play("draw")
    assert (state.player, state.moves()) == (0, ("draw",))
    state = state.play("draw")
    assert str(state.view(0).hand) == f"{ROCKS} K2S J1P"
    assert (state.player, state.moves()) == (0, ("J1P",))


def test_drawing_the_last_card_in_vain_loses():
    state = played(top_that(ROCKS, SCISSORS, "K3S", "number"), *["draw"] * 11)
    assert (state.over, state.scores) == (False, (0, 0))
    end = state.play("draw")
    assert (end.over, end.scores, end.winners) == (True, (0, 1), (1,))


def only_the_last_card_tops():
    state = top_that(ROCKS, SCISSORS, f"K2S {PAPERS} K2P K3P K2R K3R K3S", "alphabet")
    return played(state, *["draw"] * 12)


def test_the_last_card_may_still_be_played_and_then_the_other_is_stuck():
    state = only_the_last_card_tops()
    assert state.moves() == ("K3S",)
    end = state.play("K3S")
    assert (end.over, end.scores, end.winners) == (True, (1, 0), (0,))


def test_an_empty_hand_is_no_win():
    first, second = "J2R J1P J3P J2S Q1R Q3R Q2P", "J3R J2P J1S J3S Q2R Q1P Q3P"
    moves = [card for pair in zip(first.split(), second.split(), strict=True) for card in pair]
    state = played(top_that(first, second, "J1R", "alphabet"), *moves)
    assert state.position.hands == ((), ())
    assert (state.over, state.player, state.moves()) == (False, 0, ("draw",))


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (
            "draw",
            (
                "You may draw only when you cannot beat King 2 of Rock. "
                "Play Jack 3 of Paper, Queen 1 of Paper or King 2 of Paper."
            ),
        ),
        ("Q2S", "Your card must beat King 2 of Rock, and this one does not. Rock beats Scissors."),
        (
            "J1R",
            (
                "Your card must beat King 2 of Rock, and this one does not. "
                "Rock ties with Rock, and a tie is not enough."
            ),
        ),
        ("J3P Q1P", "Lay one card at a time."),
        ("J1P", "You can only use cards from your hand, and you do not hold Jack 1 of Paper."),
        (
            "pass",
            (
                '"pass" is not one of your moves now. Your choices are J3P, Q1P and K2P. '
                "You must beat King 2 of Rock if you can, and draw if you cannot."
            ),
        ),
    ],
)
def test_a_refusal_gives_the_rule(move, reason):
    with pytest.raises(cl.IllegalMove) as refusal:
        top_that(MIXED, "J2R J1P J2P J1S J2S J3S Q1R", "K2R").play(move)
    assert str(refusal.value) == reason


def test_a_drawn_card_is_not_shown_to_the_other_player():
    state = top_that(ROCKS, SCISSORS, "K2R K2S").play("draw")
    assert "K2S" in str(state.view(0).to_dict())
    assert "K2S" not in str(state.view(1).to_dict())


def test_samples_know_that_only_the_card_just_drawn_can_beat_the_top():
    view = top_that(ROCKS, SCISSORS, "K2R K2S").play("draw").view(1)
    papers = {sum(card.suit == "P" for card in hand) for hand in hands_sampled(view, 0)}
    assert papers == {0, 1}


def test_samples_know_that_the_card_which_ended_the_drawing_was_the_only_one():
    view = played(top_that(ROCKS, SCISSORS, "K2R K2S J1P"), "draw", "draw", "J1P").view(1)
    assert {card.suit for hand in hands_sampled(view, 0) for card in hand} == {"R", "S"}


def test_a_watchers_samples_know_that_the_loser_was_stuck():
    above_the_top = "K3S K2S K1S K3P K2P K1P K3R"
    end = played(top_that(ROCKS, above_the_top, "K2R", "alphabet"), *["draw"] * 12)
    hands = {frozenset(hand) for hand in hands_sampled(end.view(None), 1)}
    assert hands == {frozenset(cl.CUBE.cards(above_the_top))}


def test_a_watchers_samples_know_that_a_player_still_going_is_not_stuck():
    view = only_the_last_card_tops().view(None)
    assert all(cl.CUBE.card("K3S") in hand for hand in hands_sampled(view, 0))


def test_the_house_rulings_are_marked():
    rulings = " ".join(cl.game("top-that").house_rulings)
    for words in ("must play", "one card at a time", "does not win"):
        assert words in rulings
    assert "you lose" not in rulings
