"""The coach's figures agree with its words, and with each other."""

import re
from math import comb
from pathlib import Path

import pytest

import cardlab as cl
from cardlab.bots.advice import figure
from cardlab.screens.table.table import Table
from tests.engine.toys import HighCard
from tests.games.support import playout, variant_id
from tests.screens.support import Visitor

POSITIONS = Path(__file__).parents[1] / "games" / "positions"
COUNT = r"(\d+|None) of (?:the )?(\d+)"


def saved(name):
    return cl.loads((POSITIONS / f"{name}.json").read_bytes())


def worked_out(reason):
    """The figure that a reader gets from a reason alone."""
    reason = reason.replace("The one unseen", "1 of 1").replace("No unseen", "0 of 1")
    counts = [(int(k.replace("None", "0")), int(n)) for k, n in re.findall(COUNT, reason)]
    if step := re.search(r"That alone is (\S+), but .* makes it (\S+)\.", reason):
        assert step[1] == figure(counts[0][0] / counts[0][1]) != step[2]
        return step[2]
    if tried := re.search(r"([\d.]+) of (\d+) imagined", reason):
        return figure(float(tried[1]) / int(tried[2]))
    if wanted := re.search(r"which include (\w+)", reason) or "one is enough" in reason:
        good = counts[0][0] if wanted is True else int(wanted[1].replace("none", "0"))
        drawn, among = counts[-1]
        return figure(1 - comb(among - good, drawn) / comb(among, drawn))
    if re.search(r"\b([Nn]one|no higher|0 unseen)\b", reason):
        return "0%"
    return "100%" if "all the unseen cards" in reason else figure(counts[0][0] / counts[0][1])


@pytest.mark.parametrize(
    "game", [*cl.GAMES.values(), cl.game("bludgeon", players=4), HighCard()], ids=variant_id
)
def test_every_reason_adds_up_to_its_figure(game):
    checked = 0
    for seed in range(3):
        states = playout(game, seed)[:-1]
        for state in [*states[:: max(1, len(states) // 3)], states[-1]][seed::2]:
            for seat in {0, game.players - 1}:
                for odds in cl.key_odds(state.view(seat)):
                    if "hint’s top move" not in odds.reason:
                        assert worked_out(odds.reason) == figure(odds.chance), odds
                        checked += 1
    assert checked


def test_the_chance_of_going_bust_says_why_it_is_more_than_the_count():
    odds = cl.key_odds(saved("bludgeon-odds").view(0))[0]
    assert odds.reason.startswith("6 of the 23 unseen cards")
    assert worked_out(odds.reason) == figure(odds.chance) == "28%"


def test_odds_and_hint_are_one_estimate_in_a_game_of_your_own():
    view = HighCard().deal(3).view(0)
    [odds], best = cl.key_odds(view), cl.advise(view)[0]
    assert 0 < odds.chance < 1
    assert (odds.chance, odds.error) == (best.value, best.error)


def test_a_certain_draw_is_called_one_and_has_no_margin():
    end = saved("hipparchus-drawn")
    review = cl.review(end, seat=end.history[-1].seat)
    last = review.decisions[-1]
    assert (last.made.drawn, last.after, last.error) == (True, 0.5, 0)
    assert "a draw (exact)" in repr(last.hint)
    assert review.summary.endswith("The game was a draw.")
    assert not review.decisions[0].made.drawn

    visitor = Visitor(Table(end))
    visitor.click("Review the game")
    visitor.settle()
    for _ in range(max(n for n, turn in enumerate(end.history) if turn.seat == 0)):
        visitor.click("Next")
    assert "a draw was certain" in visitor.text("cl-hint")
    assert "±" not in visitor.text("cl-hint")


@pytest.mark.parametrize("name", ["cubic-battle", "hipparchus", "pass-pass", "short-zoot-suit"])
def test_the_last_move_of_a_game_is_judged_exactly(name):
    game = cl.game(name)
    *_, before, end = playout(game.with_options(rounds=1) if "rounds" in game.offers else game, 1)
    hint = cl.advise(before.view(before.player))
    made = next(each for each in hint if each.move == end.history[-1].move)
    hidden = sum(map(len, before.position.hands)) - len(before.position.hands[before.player])
    assert made.error == 0 or hidden > 1


def test_what_only_always_happened_is_not_certain():
    # The other hand almost never beats three 3s, but three 3s of its own would draw.
    hint = cl.advise(HighCard().deal(shuffles=["J3R J3P J3S ..."]).view(0))
    assert all(each.error for each in hint)


@pytest.mark.parametrize("seed", range(5))
def test_a_review_never_takes_off_more_chance_than_there_was(seed):
    state = cl.game("alpha-bet-solitaire").deal(seed)
    while not state.over:
        state = state.play(cl.advise(state.view(0))[-1].move)
    review = cl.review(state)
    worst = max(review.decisions, key=lambda each: each.cost)
    told = f"move {worst.number}, took the chance from {figure(worst.before)} down to"
    assert told in review.summary
    assert all(int(number) <= 100 for number in re.findall(r"\d+", review.summary))
    assert "other players" not in review.summary
