"""Simulation: honest intervals, seeds, memory and the progress bar."""

import tracemalloc
from collections import Counter

import pytest
from tqdm import tqdm

import cardlab as cl
from cardlab.odds.simulation import Simulation

RUNS = 400
HAND = cl.random_hand(cl.STANDARD, 5)
TOTAL = cl.random_hand(cl.CUBE, 4).sum("number")
ACES = HAND.count(rank=1)
RAFFLE = cl.random_hand({0: 199, 1000: 1}, 1)


@pytest.mark.parametrize(
    ("question", "given", "trials"),
    [
        pytest.param(TOTAL >= 10, None, 500, id="common"),
        pytest.param(HAND.pattern("rank") == (3, 2), None, 500, id="mostly never seen"),
        pytest.param(ACES >= 3, None, 3000, id="rare"),
        pytest.param(ACES < 3, None, 300, id="nearly certain"),
        pytest.param(HAND.count(suit="H") >= 2, ACES >= 2, 400, id="seldom-held condition"),
        pytest.param(TOTAL, None, 300, id="mean"),
        pytest.param(HAND.sum("rank"), ACES >= 2, 400, id="mean of a few deals"),
        pytest.param(RAFFLE.sum(), None, 100, id="skewed mean"),
        pytest.param(100 * (ACES >= 3) - 1, None, 300, id="a long-shot bet"),
        pytest.param(RAFFLE.sum().map(abs), None, 100, id="skewed, with no known range"),
        pytest.param(ACES.map(lambda n: 4**n), None, 1000, id="long tail, with no known range"),
    ],
)
def test_the_interval_covers_the_true_value(question, given, trials):
    truth = cl.E(question, given)
    covered = sum(
        truth in cl.simulate(question, trials, seed, given).interval for seed in range(RUNS)
    )
    assert covered / RUNS >= 0.92  # 95%, less three standard errors


@pytest.mark.parametrize("question", [TOTAL, TOTAL >= 10, TOTAL.map(abs)])
def test_the_interval_is_no_wider_than_it_need_be(question):
    low, high = cl.simulate(question, 10_000, seed=1).interval
    assert high - low == pytest.approx(2 * 1.96 * (cl.Var(question) / 10_000) ** 0.5, rel=0.05)


def test_a_seed_repeats_a_run():
    first, again, other = (cl.simulate(TOTAL, 1000, seed) for seed in (1, 1, 2))
    assert first == again != other
    assert first.trials == first.kept == sum(first.counts.values()) == 1000


@pytest.mark.parametrize(("deck", "size"), [(300, 3), (256, 2), (120, 110)])
def test_large_deals_are_even_and_repeat_no_card(deck, size):
    hand = cl.random_hand(range(deck), size)
    assert dict(cl.simulate(hand.distinct(), 2000, seed=1).counts) == {size: 2000}
    assert cl.simulate(hand.sum(), 20_000, seed=1).mean == pytest.approx(
        size * (deck - 1) / 2, rel=0.01
    )


@pytest.mark.parametrize(("deck", "size"), [(365, 88), (2, 600)])
def test_the_pattern_of_a_large_hand_is_that_of_its_cards(deck, size):
    simulation = Simulation(cl.random_hand(range(deck), size, replace=True).pattern(), None, 1)
    for _ in range(5):
        trial = simulation.run(20)
        assert list(trial.value) == sorted(Counter(trial.hands["the hand"]).values())[::-1]


def test_ten_times_the_trials_take_no_more_memory():
    def peak(trials):
        tracemalloc.start()
        try:
            cl.simulate(TOTAL, trials, seed=1, given=ACES > 0, progress=False)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(100)
    assert peak(2_000_000) < 1.05 * peak(200_000)


def test_endlessly_different_values_are_averaged_but_not_kept():
    number = sum(card * 100**n for n, card in enumerate(cl.random_cards(range(100), 3)))
    estimate = cl.simulate(number, 20_000, seed=1)
    assert estimate.mean == pytest.approx(499_999.5, rel=0.02)
    with pytest.raises(ValueError, match="Round or group them"):
        dict(estimate.counts)


@pytest.mark.parametrize(
    ("trials", "progress", "shown"),
    [(100_000, True, True), (100_000, False, False), (100, True, False)],
)
def test_a_long_run_shows_a_progress_bar(monkeypatch, capsys, trials, progress, shown):
    start = tqdm.__init__

    def at_once(bar, *given, **options):
        start(bar, *given, **options | {"delay": 0, "mininterval": 0, "miniters": 1})

    monkeypatch.setattr(tqdm, "__init__", at_once)
    cl.simulate(TOTAL, trials, progress=progress)
    assert (f"{trials}/{trials}" in capsys.readouterr().err) == shown
