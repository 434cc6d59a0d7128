"""Whole games as quantities, matches with the seats kept, and each round's points."""

import pytest

import cardlab as cl


def first_move(view):
    return view.moves()[0]


def test_a_random_game_agrees_with_a_match_in_the_same_seats():
    end = cl.random_game("cubic-battle", ["casual", "random"])
    first_wins = end.map(lambda state: state.winners == (0,))
    estimate = cl.simulate(first_wins, trials=400, seed=1)
    low, high = cl.match("cubic-battle", ["casual", "random"], 400, 1, rotate=False)[0].interval()
    assert 0.5 < estimate.interval.low < high
    assert low < estimate.interval.high
    assert estimate.mean == cl.simulate(first_wins, trials=400, seed=1).mean


def test_two_questions_see_the_same_game():
    end = cl.random_game("top-that", [first_move])
    assert cl.simulate(end.map(lambda s: s.seed) == end.map(lambda s: s.seed), 60).mean == 1
    assert len(cl.simulate(end.map(lambda s: s.seed), 120, seed=1).counts) == 120


def test_a_game_is_not_counted():
    with pytest.raises(cl.TooManyToCount, match=r"whole game.*cl.simulate\(.*2_000"):
        cl.P(cl.random_game("top-that", ["casual"]).map(lambda state: state.over))


def test_seats_stay_put_and_each_game_is_a_new_deal():
    table = cl.match("top-that", ["casual", "random"], 12, seed=1, rotate=False).to_pandas()
    assert list(table.columns) == ["game", "deal", "player", "bot", "seat", "outcome", "score"]
    assert list(table.seat) == list(table.player) == [0, 1] * 12
    assert table.deal.nunique() == 12
    turned = cl.match("top-that", ["casual", "random"], 12, seed=1).to_pandas()
    assert list(turned.seat) == [0, 1, 1, 0] * 6


@pytest.mark.parametrize("name", ["pass-pass", "short-zoot-suit", "of-whats-left"])
def test_the_rounds_add_up_to_the_score(name):
    table = cl.match(name, ["random"], 4, seed=1).to_pandas()
    assert "round 2" in table
    assert list(table.filter(like="round").sum(axis=1)) == list(table.score)


def test_the_points_of_a_hipparchus_round_decide_it():
    for seed in range(20):
        state, player = cl.game("hipparchus").deal(seed), cl.bot("random", seed)
        assert state.round_points == ()
        while not state.over:
            state = state.play(player(state.view(state.player)))
        rounds = state.round_points
        assert state.scores == (sum(a > b for a, b in rounds), sum(b > a for a, b in rounds))


def test_a_match_is_plotted():
    from matplotlib.figure import Figure

    result = cl.match("top-that", ["casual", "random"], 20, seed=1, rotate=False)
    ax = result.plot(Figure().subplots())
    assert [bar.get_height() for bar in ax.patches] == [each.wins / 20 for each in result]
    assert ax.get_xticklabels()[1].get_text() == "random, seat 1"
