"""Matches, their intervals, and bots that go wrong."""

import re
import time
from itertools import count

import pytest

import cardlab as cl
from cardlab.bots.match_results import Finish, Record
from cardlab.ui.estimates import wilson


def first(view):
    return view.moves()[0]


def test_each_bot_gets_each_hand_of_each_deal():
    hands = {"a": [], "b": []}

    def watching(name):
        def bot(view):
            if len(view.hand) == 7:
                hands[name].append((view.seat, view.hand))
            return first(view)

        return bot

    cl.match("cubic-battle", [watching("a"), watching("b")], games=10, seed=1)
    assert len(set(hands["a"])) == 10
    assert set(hands["a"]) == set(hands["b"])


def test_a_bot_is_level_with_itself():
    one, other = cl.match("cubic-battle", [first, first], games=60, seed=1)
    assert (one.wins, one.draws, one.losses) == (other.wins, other.draws, other.losses)
    assert one.wins == one.losses > 0
    assert one.wins + one.draws + one.losses == 60


def test_a_seed_repeats_a_match():
    def run(seed):
        return cl.match("top-that", ["casual", "random"], games=31, seed=seed)

    assert run(1) == run(1)
    assert run(1).records != run(2).records


def test_the_last_bot_fills_the_other_seats():
    result = cl.match("triads", [first, "random"], games=7, seed=1)
    assert [(each.name, each.games) for each in result] == [
        ("first", 7),
        ("random", 7),
        ("random", 7),
    ]


def test_in_a_game_for_one_each_bot_plays_the_same_deals():
    one, other = cl.match("alpha-bet-solitaire", [first, first], games=40, seed=1)
    assert one == other
    assert (one.games, one.draws) == (40, 0)


def test_wilson_intervals_match_published_values():
    assert wilson(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert 1 in wilson(1, 10)


def test_games_that_always_go_alike_count_as_one():
    twins = [Finish(deal, "win" if deal % 2 else "loss", 0) for deal in range(50)] * 2
    assert Record("", tuple(twins)).interval() == pytest.approx(wilson(0.5, 50))


def test_intervals_cover_the_truth():
    # Two equal players, no draws, and seats that rotate: the chance of a win is a half.
    matches = [cl.match("top-that", ["random"], games=20, seed=seed) for seed in range(100)]
    assert sum(0.5 in each[0].interval() for each in matches) >= 90
    assert sum(0.5 in each[0].interval("score") for each in matches) >= 85
    assert sum(0.9 in each[0].interval() for each in matches) <= 5


def test_a_result_draws_itself_and_names_stay_text():
    def bot(view):
        return first(view)

    bot.__name__ = "<i>"
    result = cl.match("cubic-battle", [bot, "random"], games=10, seed=1)
    assert "<i>" not in result._repr_html_()
    assert result._repr_html_().count("<circle") == 6
    assert f"<i>: won {result[0].wins}, drew {result[0].draws}" in repr(result)


def test_a_long_match_shows_a_progress_bar(capsys, monkeypatch):
    cl.match("cubic-battle", ["random"], games=1, progress=False)
    assert capsys.readouterr().err == ""
    seconds = count(time.time())
    monkeypatch.setattr("tqdm.std.time", lambda: next(seconds))
    cl.match("cubic-battle", ["random"], games=5)
    assert "/5 " in capsys.readouterr().err


@pytest.mark.parametrize(
    ("slip", "fault"),
    [
        (lambda view: 1 / 0, "raised ZeroDivisionError"),
        (lambda view: view.unseen[0], "you do not hold"),
        (lambda view: None, "not None"),
    ],
)
def test_a_faulty_bot_is_reported_with_a_way_to_repeat_it(slip, fault):
    def shaky(view):
        return slip(view) if len(view.hand) == 5 else first(view)

    with pytest.raises(cl.BotError, match=f"The bot shaky .*{fault}") as caught:
        cl.match("cubic-battle", [shaky, "random"], seed=1)
    deal, moves = re.search(
        r"deal number (\d+), after 4 moves: (.*?)\.", str(caught.value)
    ).groups()
    state = cl.game("cubic-battle").deal(int(deal))
    for move in moves.split(", "):
        state = state.play(move)
    assert state.view(0) == caught.value.view
    assert str(caught.value.view.hand) in str(caught.value)


@pytest.mark.parametrize(
    ("players", "games", "message"),
    [
        ("casual", 10, "List the bots"),
        (["casul"], 10, 'Did you mean "casual"'),
        (["random"] * 3, 10, "2 seats here, too few for 3 bots"),
        (["random"], 0, "how many to play"),
    ],
)
def test_mistakes_are_explained(players, games, message):
    with pytest.raises(ValueError, match=message):
        cl.match("cubic-battle", players, games)
