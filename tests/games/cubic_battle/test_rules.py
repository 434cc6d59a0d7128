from random import Random

import pytest

import cardlab as cl
from tests.games.support import played, stacked

FIRST = "J1R J2R J3R Q1R Q2R Q3R K1R"
SECOND = "J1P J2P J3P Q1S Q2S Q3S K2R"


def battle(**options):
    return stacked("cubic-battle", FIRST, SECOND, **options)


def duel(lead, answer, order):
    rest = [card.name for card in cl.CUBE.without([lead, answer])]
    hands = " ".join([lead, *rest[:6]]), " ".join([answer, *rest[6:12]])
    return played(stacked("cubic-battle", *hands, order=order), lead, answer)


def test_each_gets_seven_cards_and_seat_0_leads():
    state = battle()
    assert [str(state.view(seat).hand) for seat in (0, 1)] == [FIRST, SECOND]
    assert (state.player, state.scores, len(state.position.stock)) == (0, (0, 0), 13)
    assert state.moves() == tuple(FIRST.split())


def test_the_default_order_is_the_majority():
    assert cl.game("cubic-battle").order is cl.order("majority")


def test_the_lead_is_face_up_and_any_card_may_answer():
    view = battle().play("Q2R").view(1)
    assert view.position.led == cl.CUBE.cards("Q2R")
    assert view.moves() == tuple(SECOND.split())


@pytest.mark.parametrize(
    ("order", "winner", "loser"),
    [
        ("number", "J3S", "K1R"),
        ("suit", "J1R", "K3S"),
        ("suit", "J1S", "K3P"),
        ("suit", "J1P", "K3R"),
        ("kingdom", "K1S", "J3R"),
        ("republic", "J1S", "K3R"),
        ("alphabet", "K3S", "K2S"),
        ("majority", "Q2P", "J1R"),
        ("majority", "J3P", "Q1R"),
        ("majority", "J2R", "J1R"),
        (cl.majority("number", "suit", "kingdom"), "K2R", "J1P"),
        (cl.Order("low wins", lambda a, b: b.number - a.number), "J1R", "Q3P"),
    ],
    ids=str,
)
def test_the_better_card_takes_the_pair_whoever_leads(order, winner, loser):
    led, answered = duel(winner, loser, order), duel(loser, winner, order)
    assert (led.scores, answered.scores) == ((1, 0), (0, 1))
    assert led.position.won == (cl.CUBE.cards([winner, loser]), ())
    assert answered.position.won == ((), cl.CUBE.cards([loser, winner]))
    assert led.position.last == (0, cl.CUBE.cards([winner, loser]), 0)


@pytest.mark.parametrize(
    ("order", "lead", "answer"),
    [
        ("number", "J2R", "Q2P"),
        ("suit", "J1R", "Q2R"),
        ("kingdom", "Q1R", "Q2P"),
        ("republic", "Q1R", "Q2P"),
        ("majority", "J2R", "J1P"),
    ],
)
def test_a_tied_pair_goes_to_nobody(order, lead, answer):
    state = duel(lead, answer, order)
    assert (state.scores, state.position.won) == ((0, 0), ((), ()))
    assert state.position.tied == cl.CUBE.cards([lead, answer])
    assert state.position.last.winner is None


def test_the_lead_alternates_whoever_wins_and_seven_duels_end_it():
    moves = "J1R J1P  J2P J2R  J3R J3P  Q1S Q1R  Q2R Q2S  Q3S Q3R  K1R K2R"
    end = played(battle(), *moves.split())
    assert [turn.seat for turn in end.history] == [0, 1, 1, 0] * 3 + [0, 1]
    assert (end.over, end.scores, end.winners) == (True, (3, 4), (1,))
    assert not end.previous.over


def test_equal_scores_share_the_win():
    moves = "J1R J1P  J2P J2R  J3R J3P  Q1S Q1R  Q2R Q2S  Q3S Q3R  K1R K2R"
    end = played(battle(order="suit"), *moves.split())
    assert (end.scores, end.winners) == ((3, 3), (0, 1))


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("J1P", "You can only use cards from your hand, and you do not hold Jack 1 of Paper."),
        ("J1R J2R", "A duel is one card against one card, so play just one."),
        ("K1RR", '"k1rr" is not one of your moves now. Did you mean "K1R"? Your choices are J1R,'),
    ],
)
def test_a_refusal_gives_the_rule(move, reason):
    with pytest.raises(cl.IllegalMove) as refusal:
        battle().play(move)
    assert str(refusal.value).startswith(reason)


def test_a_card_cannot_be_played_twice():
    state = played(battle(), "J1R", "J1P")
    assert "you do not hold Jack 1 of Paper" in state.view(1).why_not("J1P")


def test_a_card_can_be_played_by_its_letter():
    assert battle().play("a") == battle().play("J1R")


def test_a_sample_may_give_the_other_player_any_card_not_yet_seen():
    view, rng = played(battle(), "J1R", "J1P", "K2R").view(0), Random(1)
    held = {card for _ in range(100) for card in view.sample(rng).position.hands[1]}
    assert held == set(cl.CUBE.without(f"{FIRST} J1P K2R"))


def test_the_house_rulings_are_marked():
    rulings = " ".join(cl.game("cubic-battle").house_rulings)
    for words in ("any card", "goes to nobody", "one tie", "share the win"):
        assert words in rulings
    assert "seven cards" not in rulings


def test_nobody_may_pass():
    assert "you must lay one card" in battle().view(0).why_not("pass")
