"""A mistake in a user's game is named, with its method and line, wherever it is met."""

import re

import pytest

import cardlab as cl
from cardlab.screens.table.table import Table
from tests.engine.toys import HighCard
from tests.screens.support import Visitor


class Stuck(HighCard):
    def moves(self, now):
        return [] if len(now.pile) == 2 else super().moves(now)


class Raises(HighCard):
    def play(self, now, move, shuffle):
        return super().play(now, move, shuffle) if len(now.pile) < 2 else now.pile[9]


class MovesRaise(HighCard):
    def moves(self, now):
        return super().moves(now) if len(now.pile) < 2 else now.trumps


class ReturnsNothing(HighCard):
    def play(self, now, move, shuffle):
        return super().play(now, move, shuffle) if len(now.pile) < 2 else None


class ListsNothing(HighCard):
    def moves(self, now):
        return super().moves(now) if len(now.pile) < 2 else None


class NoSuchSeat(HighCard):
    def play(self, now, move, shuffle):
        return super().play(now, move, shuffle).but(player=now.seat + 1)


class OneWinner(HighCard):
    def winners(self, end):
        return 0


class Endless(HighCard):
    def play(self, now, move, shuffle):
        return now.but(player=1 - now.seat)


def named(method):
    return rf"{method.__qualname__}, line {method.__code__.co_firstlineno} of test_faults.py, "


def raised(method):
    return (
        rf"{method.__qualname__}, line {method.__code__.co_firstlineno + 1} of test_faults.py \(`"
    )


FAULTS = {
    Stuck: rf"leave a player with no move: {named(Stuck.moves)}.*seat 0.*pile \[\w+ \w+\]",
    Raises: raised(Raises.play) + ".*IndexError",
    MovesRaise: raised(MovesRaise.moves) + ".*trumps",
    ReturnsNothing: named(ReturnsNothing.play) + "gave back nothing",
    ListsNothing: named(ListsNothing.moves) + "gave back nothing",
    NoSuchSeat: named(NoSuchSeat.play) + "set player to 2",
    OneWinner: named(OneWinner.winners) + "gave back a value of type int",
}
every_fault = pytest.mark.parametrize("game", FAULTS)


@every_fault
@pytest.mark.parametrize("name", ["random", "casual", "expert"])
def test_in_a_match(game, name):
    with pytest.raises(ValueError, match=FAULTS[game]):
        cl.match(game, [name], games=2, seed=1)


@every_fault
@pytest.mark.parametrize("ask", [cl.bot("casual"), cl.bot("expert"), cl.advise, cl.key_odds])
def test_in_an_imagined_game(game, ask):
    with pytest.raises(ValueError, match=FAULTS[game]):
        ask(game().deal(1).view(0))


@every_fault
@pytest.mark.parametrize(
    "seats", [("person", "random"), ("random", "person"), ("person", "casual")]
)
def test_at_the_table(game, seats):
    visitor = Visitor(Table(game().deal(1), seats))
    for _ in range(4):
        visitor.settle()
        if not visitor.text("cl-problem"):
            visitor.click(visitor.enabled()[0])
    problem, state = visitor.text("cl-problem"), visitor.screen.state
    assert re.search(FAULTS[game], problem)
    assert visitor.nodes("cl-felt")
    assert not [
        card
        for card in state.position.hands[1 - seats.index("person")]
        if card.name in problem and seats[1] != "casual"
    ]


@pytest.mark.parametrize("name", ["random", "casual", "expert", lambda view: view.moves()[0]])
def test_a_game_that_never_ends_stops_a_match(name):
    with pytest.raises(ValueError, match=r"not ended after 10,000 moves.*Endless\.play"):
        cl.match(Endless, [name])
