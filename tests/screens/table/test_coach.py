"""The hint, the odds and the review, at the table."""

import re
from random import Random

import pytest

import cardlab as cl
from cardlab.screens.table.table import Table
from tests.engine.toys import HighCard
from tests.games.support import playout, variant_id
from tests.screens.support import Visitor, attribute, name_of

GAMES = [
    game.with_options(rounds=1) if "rounds" in game.offers else game for game in cl.GAMES.values()
]
every_game = pytest.mark.parametrize("game", [*GAMES, HighCard()], ids=variant_id)


def at_my_turn(game, seats=None):
    visitor = Visitor(Table(game.deal(2), seats))
    visitor.settle()
    return visitor


def hinted(visitor):
    visitor.click("Hint")
    assert visitor.text("cl-thinking") == "The coach is thinking…"
    assert visitor.wait()


@every_game
def test_a_hint_can_be_followed(game):
    visitor = at_my_turn(game)
    before = visitor.screen.state
    hint = cl.advise(before.view(0))
    visitor.click("Show the odds")
    hinted(visitor)
    shown = visitor.text("cl-hint")
    assert all(text in shown for text in (hint[0].reason, hint.verdict, hint.assumes))
    assert ("estimate, ±" in shown) == any(advice.error for advice in hint)
    assert cl.key_odds(before.view(0))[0].event in visitor.text("cl-key-odds")

    visitor.click(visitor.offering("click", "cl-hint")[0])
    if game.name == "crossword-solitaire":
        visitor.click("Lay cards")
    assert visitor.screen.state == before.play(hint[0].move)
    assert visitor.text("cl-hint") == visitor.text("cl-problem") == ""
    assert attribute(visitor.find("Show the odds"), "aria-pressed") == "true"


@pytest.mark.parametrize("name", ["cubic-battle", "bludgeon", "five-jacks", "rummage"])
def test_hidden_cards_make_no_difference_to_the_panels(name):
    state = at_my_turn(cl.game(name)).screen.state
    other = state.view(0).sample(Random(0))
    assert other.position != state.position
    shown = []
    for each in (state, other):
        visitor = Visitor(Table(each))
        visitor.click("Show the odds")
        hinted(visitor)
        shown.append(visitor.nodes("cl-coach-area"))
    assert shown[0] == shown[1]


def test_there_is_no_hint_out_of_turn_and_no_odds_while_a_device_is_passed_on():
    visitor = Visitor(Table(cl.game("cubic-battle").deal(2), ["person", "person"]))
    visitor.click("Show the odds")
    visitor.click("Hint")
    assert visitor.text("cl-refusal") == "Hints come on your turn."
    assert visitor.text("cl-coach-panel") == "There are no odds to show just now."
    visitor.click("I am")
    assert visitor.screen.state.view(0).hand[0].label in visitor.text("cl-key-odds")


def test_the_table_says_that_the_expert_is_thinking_before_it_thinks():
    visitor = Visitor(Table(cl.game("cubic-battle").deal(2), ["expert", "person"]))
    assert visitor.text("cl-thinking") == "Computer is thinking…"
    assert visitor.screen.state.history == ()
    visitor.wait()
    assert len(visitor.screen.state.history) == 1


def test_a_game_that_the_coach_cannot_imagine_can_still_be_played():
    class Careless(HighCard):
        def clues(self, view):
            raise ValueError("A card has gone missing.")

    visitor = at_my_turn(Careless())
    visitor.click("Show the odds")
    assert "gone missing" in visitor.text("cl-coach-panel")
    hinted(visitor)
    assert re.search("There is no hint.*gone missing.*The odds", visitor.text("cl-coach-panel"))
    assert not visitor.wait()
    visitor.click(visitor.enabled()[0])
    assert visitor.screen.state.history


@every_game
def test_every_position_of_a_game_can_be_stepped_through(game):
    states = playout(game, 2)
    visitor = Visitor(Table(states[-1]))
    visitor.click("Review the game")
    for number, state in enumerate(states):
        place = "End" if state.over else f"Move {number + 1} of {len(states) - 1}"
        assert visitor.text("cl-replay-place") == place
        labels = " ".join(map(name_of, visitor.nodes("cl-replay")))
        held = {card for hand in getattr(state.position, "hands", ()) for card in hand}
        assert all(card.label in labels for card in held.intersection(state.view(0).unseen))
        visitor.click("Next")
    assert visitor.text("cl-problem") == ""
    visitor.click("Leave the review")
    assert visitor.text("cl-verdict")


SLOW_TO_REVIEW = ("short-zoot-suit", "of-whats-left", "pass-pass", "rummage")


@pytest.mark.parametrize(
    "game",
    [pytest.param(g, marks=pytest.mark.full) if g.name in SLOW_TO_REVIEW else g for g in GAMES],
    ids=variant_id,
)
def test_a_review_judges_each_move(game):
    end = playout(game, 2)[-1]
    visitor = Visitor(Table(end))
    visitor.click("Review the game")
    assert "has looked at 0 of" in visitor.text("cl-thinking")
    visitor.settle()
    assert "began at about" in visitor.text("cl-replay-game")
    for _ in range(sum(turn.seat == 0 for turn in end.history)):
        if not visitor.text("cl-hint"):
            visitor.click("Your next move")
        assert "You chose" in visitor.text("cl-news")
        visitor.click("Next")
    assert visitor.text("cl-problem") == ""


def test_a_review_leads_to_the_decisions_that_mattered_and_to_the_other_seat():
    end = playout(cl.game("alpha-bet"), 2)[-1]
    visitor = Visitor(Table(end))
    visitor.click("Review the game")
    visitor.settle()
    worst = cl.review(end).key_decisions[0]
    visitor.click(f"Show move {worst.number}")
    assert visitor.text("cl-replay-place") == f"Move {worst.number} of 9"
    assert worst.verdict in visitor.text("cl-news")
    visitor.click("Review Computer’s moves")
    visitor.settle()
    assert cl.review(end, seat=1).summary in visitor.text("cl-replay-game")
