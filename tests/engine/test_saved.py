"""Saved games. Each game keeps a finished one beside its tests, with its final "scores" added."""

import json
from pathlib import Path
from random import Random

import pytest

import cardlab as cl
from tests.engine.toys import HighCard, Stash
from tests.games.support import playout

KEPT = sorted((Path(__file__).parents[1] / "games").glob("*/saved-format-*.json"))
STATE = playout(cl.game("cubic-battle"), 7)[5]
TEXT = cl.dumps(STATE)
SAVED = json.loads(TEXT)


def changed(**fields):
    return json.dumps(SAVED | fields)


@pytest.mark.parametrize("file", KEPT, ids=lambda file: f"{file.parent.name}-{file.stem}")
def test_a_kept_game_still_loads(file):
    recorded, state = json.loads(file.read_bytes()), cl.loads(file.read_bytes())
    assert (state.game.name, state.over) == (recorded["game"], True)
    assert list(state.scores) == recorded["scores"]


def test_every_game_has_a_kept_file():
    assert {json.loads(file.read_bytes())["game"] for file in KEPT} == set(cl.GAMES)


def test_what_format_1_holds():
    deck = [card.name for card in cl.CUBE]
    state = cl.game("cubic-battle", order="suit").deal(seed=3, shuffles=[deck]).play("b")
    assert json.loads(cl.dumps(state)) == {
        "format": 1,
        "game": "cubic-battle",
        "options": {"order": "suit"},
        "seed": 3,
        "shuffles": [deck],
        "moves": ["J2R"],
    }


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("\ufeff" + TEXT, id="byte-order mark"),
        pytest.param(TEXT.replace("\n", "\r\n"), id="Windows line ends"),
        *(
            pytest.param(TEXT.replace("\n", "\r\n").encode(encoding), id=encoding)
            for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
        ),
        pytest.param(changed(format=1.0, seed=7.0), id="whole numbers with a point"),
        pytest.param(changed(note="for Monday"), id="another field"),
        pytest.param(TEXT.lower(), id="small letters"),
        pytest.param(TEXT.ljust(1_000_000), id="just 1 MB"),
    ],
)
def test_other_ways_to_write_the_same_file(text):
    assert cl.loads(text) == STATE


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "is empty"),
        (b" \r\n", "is empty"),
        (TEXT[:-30], "damaged.* line 7, column"),
        ("Dear class,", "not a saved game"),
        (b"\x89PNG\r\n\x1a\n\xff", "not a saved game"),
        ("[1, 2]", "not a saved game"),
        ("[" * 100_000, "not a saved game"),
        ('{"cells": []}', 'no "format"'),
        (changed(format=3), "format 3 by a newer cardlab.*Upgrade"),
        ('{"format": 3}', "newer cardlab"),
        (changed(format=2), '"seats" should be'),
        (changed(format=2, seats=["person", 1]), '"seats" should be'),
        (changed(format=2, seats=["person"]), '"seats" should list 2'),
        *((changed(format=bad), '"format" should be') for bad in ("1", 0, 1.5, True, None)),
        (TEXT.ljust(1_000_001), "over 1 MB"),
        (TEXT.encode().ljust(1_000_001), "over 1 MB"),
        (changed(note="").replace('""', f'"{"θ" * 500_000}"'), "over 1 MB"),
        (changed(game=None), '"game" should be'),
        (changed(game="cubic-batle"), '"cubic-batle". Did you mean "cubic-battle"'),
        (changed(options=[]), '"options" should be'),
        (changed(options={"ordr": "suit"}), '"ordr". Did you mean "order"'),
        (changed(options={"self": 1}), 'no option of Cubic Battle called "self"'),
        (changed(options={"order": "soot"}), 'no order called "soot"'),
        (changed(options={"order": ["suit"]}), "needs three orders"),
        (changed(options={"order": [[[[["suit"] * 3] * 3] * 3] * 3] * 3}), "at most 100 orders"),
        (changed(seed="7"), '"seed" should be'),
        (changed(seed=7.5), '"seed" should be'),
        (changed(shuffles=[[1]]), '"shuffles" should be'),
        (changed(shuffles=[SAVED["shuffles"][0][:-1]]), "26 of the 27 cards"),
        (changed(shuffles=[["J1R"] * 27]), "too many of J1R"),
        (changed(shuffles=[["J4R"]]), '"J4R"'),
        (changed(moves="J1R"), '"moves" should be'),
        (changed(moves=["J1R", "J1R"]), 'Move 2, "J1R", breaks a rule: .*do not hold'),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_bad_file_is_refused_with_the_reason(text, reason):
    with pytest.raises(cl.BadSave, match=reason):
        cl.loads(text)


@pytest.mark.parametrize("field", SAVED)
def test_a_missing_field_is_named(field):
    with pytest.raises(cl.BadSave, match=f'"{field}"'):
        cl.loads(json.dumps({name: SAVED[name] for name in SAVED if name != field}))


def test_the_shuffles_decide_the_deal_and_not_the_seed():
    assert cl.loads(changed(seed=8)).position == STATE.position


def test_a_majority_of_named_orders_is_saved():
    order = cl.majority("alphabet", "suit", cl.majority("number", "suit", "kingdom"))
    state = cl.game("top-that", order=order).deal(seed=1)
    assert cl.loads(cl.dumps(state)) == state


@pytest.mark.parametrize("name", ["mine", "suit"])
def test_an_order_that_is_a_python_function_cannot_be_saved(name):
    mine = cl.Order(name, lambda a, b: a.number - b.number)
    for order in (mine, cl.majority(mine, "number", "kingdom")):
        with pytest.raises(ValueError, match=f'order "{name}" is a Python function'):
            cl.dumps(cl.game("cubic-battle", order=order).deal(seed=1))


def test_only_a_real_state_can_be_saved():
    with pytest.raises(TypeError, match="whole state"):
        cl.dumps(STATE.view(0))
    sample = STATE.view(0).sample(Random(1))
    with pytest.raises(ValueError, match="sampled state"):
        cl.dumps(sample.play(sample.moves()[0]))


def test_a_path_is_not_the_text():
    with pytest.raises(TypeError, match="read_bytes"):
        cl.loads(KEPT[0])


@pytest.mark.usefixtures("own_registry")
class TestYourOwnGame:
    def test_it_loads_once_it_is_registered(self):
        state = HighCard(players=3, doubled=True).deal(seed=1)
        with pytest.raises(cl.BadSave, match='no game called "high-card"'):
            cl.loads(cl.dumps(state))
        cl.register(HighCard)
        assert cl.loads(cl.dumps(state)) == state

    def test_shuffles_stacked_for_later_are_kept(self):
        state = cl.register(Stash)().deal(seed=1, shuffles=[["Red 1", ...], ["Red 1", ...]])
        assert cl.loads(cl.dumps(state)) == state

    def test_a_loaded_game_can_be_undone_past_a_shuffle_and_played_another_way(self):
        *_, before, after = playout(cl.register(Stash)(), 1)[:6]
        (other,) = set(before.moves()) - {after.history[-1].move}
        assert cl.loads(cl.dumps(after)).previous.play(other) == before.play(other)
