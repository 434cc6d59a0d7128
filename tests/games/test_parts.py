"""Each game with its layout, bots and walk-through. The full tests take every option too."""

import re

import pytest

import cardlab as cl
from cardlab.engine.registry import built_in, changes
from cardlab.screens.assets import styles
from cardlab.screens.table.layout import layout_for
from cardlab.testing import check_game, parts
from cardlab.testing.playouts import playout

every_game = pytest.mark.parametrize("name", built_in())


@every_game
def test_it_passes_check_game(name):
    check_game(name, seed=0)


@every_game
def test_no_part_is_borrowed_from_other_rules(name):
    for part in ("layout", "casual", "tips", "expert"):
        assert not changes(cl.game(name), part)


@every_game
def test_it_brings_the_style_of_whatever_it_draws(name):
    def classes(css):
        return set(re.findall(r"(?m)^\.(cl-[\w-]+)", css))

    game = cl.game(name)
    of_games = classes("".join(layout_for(each).style_sheet() for each in built_in().values()))
    missing = of_games - classes(styles() + layout_for(game).style_sheet())
    for state in playout(game, 1)[::5]:
        for node in parts._nodes(parts._drawn(state, 0)):
            assert not missing & set(node.attributes.get("class", "").split())
