"""What the table of every game must do."""

from random import Random

import pytest

import cardlab as cl
from cardlab.screens.table.layout import Layout, layout_for
from cardlab.screens.table.table import Table
from tests.games import gestures
from tests.games.support import playout, variant_id, variants
from tests.screens.support import Visitor

MOMENTS = 8


every_variant = pytest.mark.parametrize("game", variants(), ids=variant_id)


@every_variant
def test_a_whole_game_can_be_played_by_clicking(game):
    visitor = Visitor(Table(game.deal(seed=1), ["person", *["random"] * (game.players - 1)]))
    table, rng = visitor.screen, Random(1)
    while not table.state.over:
        assert visitor.text("cl-problem") == ""
        if table.session.paused:
            visitor.click("Continue")
        elif not visitor.wait():
            assert visitor.text("cl-prompt")
            before, move = table.state, rng.choice(table.state.moves())
            gestures.make(visitor, before.view(0), move)
            assert table.state.position == before.play(move).position, visitor.text("cl-news")
    assert visitor.text("cl-problem") == ""
    assert visitor.text("cl-verdict")
    assert all(step.story.move.endswith((".", "!", "”")) for step in table.session.steps)


@every_variant
def test_a_table_of_bots_can_be_watched(game):
    visitor = Visitor(Table(game.deal(seed=2), ["random"] * game.players))
    visitor.settle()
    assert visitor.text("cl-problem") == ""
    assert visitor.screen.state.over


@every_variant
def test_hidden_cards_make_no_difference_to_what_is_sent(game):
    states = playout(game, 3)
    for state in states[:: max(1, len(states) // MOMENTS)]:
        seat = game.players - 1
        seats = [*["random"] * seat, "person"]
        real = Table(state, seats)
        sent = real.describe()
        # The same past, but with every card that the person cannot see dealt afresh.
        other = state.view(seat).sample(Random(0))
        other._deal = state._deal
        real.session.state = other
        real._ended = other, real.session.starts  # the ending looks at the past, which it lacks
        assert real.describe() == sent
        assert not real.problem


@pytest.mark.parametrize("name", cl.GAMES)
def test_each_game_has_a_layout_and_a_tile(name):
    layout = layout_for(cl.game(name))
    assert layout is not Layout
    assert len(cl.game(name).deck.cards(layout.cover)) >= 2
    assert f'href="games/{name}.ipynb"' in cl.home()._repr_html_()
