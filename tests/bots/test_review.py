"""What a review says is true of its own figures, in every game."""

import re
from itertools import pairwise

import pytest

import cardlab as cl
from cardlab.bots.advice import figure
from cardlab.engine.registry import built_in
from tests.games.support import playout

QUICK = {"five-jacks": 100, "alpha-bet": 10, "alpha-bet-solitaire": 10, "triads": 2, "bludgeon": 1}
BIG, WIDEST = 0.15, 0.1


def check(review):
    said, decisions = review.summary, review.decisions
    if not decisions:
        return
    # As the chart draws them: from each move's dot to where the next one starts.
    later = [*(each.before for _, each in pairwise(decisions)), review.result]
    swings = {each.number: (each.after, to) for each, to in zip(decisions, later, strict=True)}
    for each in decisions:
        start, end = swings[each.number]
        assert each.error <= WIDEST
        assert ("good luck" in each.verdict) == (end - start >= BIG)
        assert ("bad luck" in each.verdict) == (start - end >= BIG)
        assert each.mistake or each.before == each.after
        assert not each.mistake or each.hint[0].value > each.made.value
        if "too close to call" in each.hint.verdict:
            best, *_, last = (advice for advice in each.hint if advice.close)
            assert best.value - last.value <= best.error + last.error

    biggest = max(abs(end - start) for start, end in swings.values())
    assert ("Luck made no big difference" in said) == (biggest < BIG)
    if biggest >= BIG:
        told = re.search(
            r"luck was (\w+): what came after move (\d+) .* from (.+?) to (.+?)\.", said
        )
        start, end = swings[int(told[2])]
        assert abs(end - start) == biggest
        assert (told[1], told[3]) == ("good" if end > start else "bad", figure(start))
        assert told[4] in (figure(end), "a draw" * (end == 0.5))

    mistakes = {each.number: each for each in decisions if each.mistake}
    assert f"{len(mistakes) or 'no'} clear mistake" in said
    if told := re.search(r"ove (\d+),? took the chance from (\S+%) down to (\S+%)", said):
        worst = mistakes[int(told[1])]
        assert (told[2], told[3]) == (figure(worst.before), figure(worst.after))
        assert worst.before - worst.after == max(e.before - e.after for e in mistakes.values()) > 0


def test_a_lost_challenge_was_bad_luck():
    state = cl.game("five-jacks").deal(4).play("discard").play("claim").play("challenge")
    review = cl.review(state)
    assert review.summary.endswith("bad: what came after move 3 took the chance from 36% to 0%.")
    assert review.decisions[-1].error < 0.05


@pytest.mark.parametrize(
    ("name", "games"),
    [*QUICK.items(), *(pytest.param(name, 3, marks=pytest.mark.full) for name in built_in())],
)
def test_a_reviews_words_agree_with_its_figures(name, games):
    game = cl.game(name)
    for seed in range(games):
        check(cl.review(playout(game, seed)[-1], seat=seed % game.players))


def test_the_coach_works_harder_where_a_hints_margin_is_wide():
    start = cl.game("crossword-solitaire").deal(0)
    best = cl.advise(start.view(0))[0]
    assert best.error > WIDEST
    check(cl.review(start.play(best.move).play("give up")))
