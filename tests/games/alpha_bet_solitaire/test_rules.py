import pytest

import cardlab as cl
from tests.games.support import played


def dealt(inside, **options):
    """A game in which only the first few triples have their third card between the others."""
    cards = list(cl.CUBE)
    for start in range(0, 3 * inside, 3):
        cards[start + 1], cards[start + 2] = cards[start + 2], cards[start + 1]
    return cl.game("alpha-bet-solitaire", **options).deal(shuffles=[cards])


def test_one_player_makes_every_bet_and_a_wrong_one_loses_the_triple():
    state = played(dealt(1), "between", "between")
    assert (state.player, state.scores) == (0, (1,))
    assert state.position.won == (cl.CUBE.cards("A C B"),)
    assert state.position.lost == cl.CUBE.cards("D E F")


@pytest.mark.parametrize(
    ("bet", "won", "winners"),
    [
        ("call", 6, ()),
        ("call", 7, (0,)),
        ("call", 9, (0,)),
        ("between", 4, ()),
        ("between", 5, (0,)),
    ],
)
def test_the_target_depends_on_the_bet(bet, won, winners):
    end = played(dealt(won, bet=bet), *["between"] * 9)
    assert (end.over, end.scores, end.winners) == (True, (won,), winners)


@pytest.mark.parametrize("inside", [0, 9])
def test_play_goes_on_when_the_result_is_already_certain(inside):
    assert not played(dealt(inside), *["between"] * 8).over
