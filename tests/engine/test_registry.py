import pytest

import cardlab as cl
from tests.engine.toys import HighCard


@pytest.mark.parametrize("name", ["top-that", "Top That", "top_that", " TOPTHAT "])
def test_a_game_is_found_however_its_name_is_spaced(name):
    assert cl.game(name) == cl.GAMES["top-that"]


def test_the_easiest_games_come_first():
    assert list(cl.GAMES)[:2] == ["cubic-battle", "top-that"]


def test_a_game_or_its_class_takes_options():
    assert cl.game(HighCard, players=3).options == {"players": 3, "doubled": False}
    assert cl.game(HighCard(players=3), doubled=True).options == {"players": 3, "doubled": True}


def test_a_games_repr_reads_back():
    game = cl.game("top-that", order=cl.majority("number", "suit", "kingdom"))
    assert eval(repr(game), vars(cl).copy()) == game


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("cubic-batle", {}, 'no game called "cubic-batle". Did you mean "cubic-battle"'),
        ("zzz", {}, 'no game called "zzz". Choose from cubic-battle'),
        ("top-that", {"oder": "suit"}, 'option of Top That called "oder". Did you mean "order"'),
        ("top-that", {"order": "kingdon"}, 'no order called "kingdon". Did you mean "kingdom"'),
    ],
)
def test_an_unknown_name_gets_the_nearest(name, options, message):
    with pytest.raises(ValueError, match=message):
        cl.game(name, **options)


@pytest.mark.usefixtures("own_registry")
def test_registering_again_replaces_a_game():
    cl.register(HighCard)

    @cl.register
    class Revised(HighCard):
        name = "high-card"

    assert type(cl.game("high-card")) is Revised


def test_a_built_in_game_cannot_be_replaced():
    class TopThat(HighCard):
        pass

    with pytest.raises(ValueError, match="another name"):
        cl.register(TopThat)


def test_only_a_games_class_can_be_registered():
    with pytest.raises(TypeError, match="class"):
        cl.register(HighCard())
