"""How often the first player wins."""

import cardlab as cl
from cardlab.classroom.games.first_player import SeatWins, simulated, verdict


def test_draws_are_left_out_and_the_first_player_need_not_be_seat_0():
    endings = [(2, [2]), (2, [0]), (1, [1, 3]), (0, [0, 1, 2, 3]), (0, [])]
    assert SeatWins.of(endings, 4) == SeatWins(won=2, decided=3, drawn=2, fair=1)


def test_the_verdict_goes_no_further_than_the_interval():
    assert "too few" in verdict(SeatWins(7, 10, 0, 5))
    assert "no clear difference" in verdict(SeatWins(55, 100, 0, 50))
    assert "help" in verdict(SeatWins(50, 100, 0, 25))
    assert "hurt" in verdict(SeatWins(30, 100, 0, 50))


def test_the_simulated_figure_agrees_with_games_played_one_by_one():
    game, player, ends = cl.game("five-jacks"), cl.bot("casual", seed=5), []
    for seed in range(5000, 5200):
        state = game.deal(seed)
        while not state.over:
            state = state.play(player(state.view(state.player)))
        ends.append(state.winners)
    tally = simulated(game, games=200, seconds=60)
    assert tally.decided + tally.drawn == 200
    assert abs(tally.won - ends.count((0,))) < 30


def test_a_simulation_stops_when_its_time_is_up():
    assert simulated(cl.game("rummage"), games=10**9, seconds=-1) == SeatWins(0, 0, 0, 0)
