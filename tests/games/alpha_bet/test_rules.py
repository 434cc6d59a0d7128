import pytest

import cardlab as cl
from tests.games.support import played, playout


def dealt(letters, **options):
    return cl.game("alpha-bet", **options).deal(shuffles=[f"{letters} ..."])


def test_two_cards_are_up_and_the_next_is_hidden():
    view = dealt("D R M").view(0)
    assert view.position.ends == cl.CUBE.cards("D R")
    assert view.moves() == ("between", "outside")
    assert view == dealt("D R A").view(0)


@pytest.mark.parametrize(
    ("letters", "right", "wrong"),
    [
        ("D R M", "between", "outside"),
        ("R D E", "between", "outside"),
        ("D R C", "outside", "between"),
        ("D R S", "outside", "between"),
        ("Y θ Z", "between", "outside"),
        ("Z B A", "outside", "between"),  # the alphabet does not wrap round
        ("Z B θ", "outside", "between"),
        ("M N A", "outside", "between"),
    ],
)
def test_the_triple_goes_to_a_right_bettor_or_else_to_the_other(letters, right, wrong):
    triple = cl.CUBE.cards(letters)
    won, lost = dealt(letters).play(right), dealt(letters).play(wrong)
    assert (won.scores, won.position.won) == ((1, 0), (triple, ()))
    assert (lost.scores, lost.position.won) == ((0, 1), ((), triple))


def test_the_second_player_bets_on_the_next_two_cards():
    state = dealt("D R M A C B").play("between")
    assert (state.player, state.position.ends) == (1, cl.CUBE.cards("A C"))
    assert state.play("between").scores == (1, 1)
    assert state.play("outside").scores == (2, 0)


def test_nine_alternating_bets_use_up_the_deck():
    states = playout(cl.game("alpha-bet"), 1)
    assert [state.player for state in states] == [0, 1, 0, 1, 0, 1, 0, 1, 0, None]
    assert sum(map(len, states[-1].position.won)) == 27


def test_more_triples_win():
    start = cl.game("alpha-bet").deal(shuffles=[cl.CUBE])
    assert played(start, *["outside"] * 9).winners == (0,)
    assert played(start, *["between"] * 9).winners == (1,)


def test_the_literal_bet_is_always_between():
    state = dealt("D R M", bet="between")
    assert state.moves() == ("between",)
    with pytest.raises(cl.IllegalMove, match="the only bet"):
        state.play("outside")


@pytest.mark.parametrize(("move", "rule"), [("M", "do not name a card"), ("pass", "two bets")])
def test_a_refusal_gives_the_rule(move, rule):
    with pytest.raises(cl.IllegalMove, match=rule):
        dealt("D R M").play(move)


def test_the_casual_bot_goes_by_the_gap_and_the_expert_counts_unseen_letters():
    casual, expert = cl.bot("casual", seed=1), cl.bot("expert", seed=1)
    fresh = dealt("A O").view(0)  # 13 letters to 12
    later = dealt("B C D A O").play("outside").view(1)  # 10 unseen to 12
    assert (casual(fresh), expert(fresh)) == ("between", "between")
    assert (casual(later), expert(later)) == ("between", "outside")
    assert casual(dealt("A N").view(0)) == "outside"
