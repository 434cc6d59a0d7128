"""A game fills a tally, and later screens use it."""

import json
from collections import Counter
from math import comb

import pytest

import cardlab as cl
from cardlab.course import tallies
from cardlab.engine import option
from cardlab.lessons import open_page
from cardlab.screens.tallies.shuffle_test import Group, ShuffleTest
from cardlab.screens.tallies.tally import written
from cardlab.screens.tallies.tallying import TallyingTable, TallyReport
from cardlab.ui.screen import Followed
from tests.screens.support import Visitor, name_of

# The turns are A-C-B (between), D-E-S (outside), F-T-J (between) and K-U-G (outside).
STACKED = "A C B  D E S  F T J  K U G ..."


def table_for(tally, turns=4):
    table = TallyingTable(tally, cl.game("alpha-bet-solitaire").deal(shuffles=[STACKED]))
    for _ in range(turns):
        table.session.play("between")
    return table


def finish(table):
    while not table.state.over:
        table.session.play(table.state.moves()[0])
    table.describe()


def following(screen, *counts):
    kept = [{"tally": written(Counter(each))} for each in counts]
    screen.followed = Followed(lambda: kept[0], (lambda: [*kept, None]) if kept[1:] else None)
    return Visitor(screen)


@pytest.mark.parametrize(
    ("tally", "counts"),
    [
        (tallies.BETS, {"between": 2, "outside": 2}),
        (tallies.SUITS, {"one suit": 1, "two suits": 3}),
        (tallies.JACK_WAITS, {1: 5, 2: 1, 5: 1}),
        (tallies.RUNS, {("after between", "outside"): 2, ("after outside", "between"): 1}),
        (
            tallies.FACES,
            {(a, b): 1 for a in ("same face", "different faces") for b in ("between", "outside")},
        ),
    ],
)
def test_a_known_deal_gives_known_counts(tally, counts):
    assert table_for(tally).counts == counts


def test_counts_build_up_over_games_and_reloads_and_forget_an_undone_move():
    def fresh():
        return TallyingTable(tallies.BETS, cl.game("alpha-bet-solitaire").deal(1))

    finish(table := fresh())
    Visitor(table).click("Play again")
    table.play("between")
    assert table.counts.total() == 10
    table.session.undo()
    assert table.counts.total() == 9
    table.play("between")
    for _ in range(2):
        kept, table = json.loads(json.dumps(table.keep())), fresh()
        table.restore(kept)
        assert table.counts.total() == 10
    finish(table)
    assert table.counts.total() == 18


@pytest.mark.parametrize(
    ("noted", "columns", "said"),
    [
        ({"a": 1}, (), "a word or a number"),
        (("a", "b"), (), "a word or a number"),
        (("a", "maybe"), ("yes", "no"), "one of its columns"),
        (list(range(61)), (), "60 different things"),
    ],
)
def test_a_teachers_slip_is_named(noted, columns, said):
    table = table_for(cl.Tally("Mine", lambda *_: noted, columns=columns), 1)
    assert said in Visitor(table).text("cl-problem")


def test_a_plain_table_offers_only_what_was_asked_for():
    visitor = Visitor(cl.play("cubic-battle", extras=["odds"], seed=1)._screen)
    cards = visitor.offering("click", "cl-hand")
    others = [name_of(each) for each in visitor.offering("click") if each not in cards]
    assert others == ["Show the odds"]
    with pytest.raises(ValueError, match="hints"):
        cl.play(extras=["hint"])


def test_a_report_in_a_notebook_follows_its_table(monkeypatch):
    monkeypatch.setattr(open_page, "screens", {})
    monkeypatch.setattr("cardlab.hosts.jupyter.notebook._hosts", {})
    table = cl.play(cl.game("alpha-bet-solitaire").deal(shuffles=[STACKED]), tally=tallies.BETS)
    report = cl.tally(tallies.BETS)
    assert "Nothing has been counted" in json.dumps(report.description)
    table.play("between")
    assert '"100%"' in json.dumps(report.description)


def test_a_report_gives_shares_means_and_the_classs_totals():
    said = following(TallyReport(tallies.TRICKS), {4: 1, -2: 3}, {1: 4}).text("cl-tallies")
    assert "4 in all. Their mean is -0.5" in said
    assert "8 in all. Their mean is 0.25" in said
    counts = {("answering", "won"): 30, ("answering", "did not"): 20, ("leading", "did not"): 50}
    said = following(TallyReport(tallies.DUELS, luck=True), counts).text("cl-tallies")
    assert "answering: won in 30 of 50, or 60%" in said
    assert "60 points apart" in said
    assert "a gap of about 20" in said


def test_shuffles_agree_with_the_count():
    visitor = Visitor(test := ShuffleTest(("a", "b"), "grew", [Group(8, 10), Group(3, 10)], seed=1))
    for _ in range(20):
        visitor.click("Shuffle 1,000")
    lucky = sum(each >= 8 for each in test.results)
    exact = sum(comb(11, k) * comb(9, 10 - k) for k in (8, 9, 10)) / comb(20, 10)
    assert lucky / 20_000 == pytest.approx(exact, abs=0.004)
    assert f"8 or more in {lucky} of 20,000 shuffles" in visitor.text("cl-tally")


def test_a_shuffle_test_uses_the_whole_class_or_typed_numbers():
    own = {("answering", "won"): 3, ("leading", "did not"): 4}
    visitor = following(ShuffleTest(("answering", "leading"), "won", tallies.DUELS), own, own)
    assert "answering: 6 of 6 won" in visitor.text("cl-tally")
    for typed, problem in (("2,000", "cannot be"), ("2.5", "whole"), ("", "Type"), (" 1,200 ", "")):
        fields = {"successes 0": typed, "size 0": "1500", "successes 1": "5", "size 1": "ten"}
        visitor.send(visitor.offering("submit")[0], "submit", fields)
        assert problem in visitor.text("cl-problem")
    assert "answering: 1,200 of 1,500 won" in visitor.text("cl-tally")
    visitor.click("Put back")
    assert "answering: 6 of 6 won" in visitor.text("cl-tally")


@pytest.mark.parametrize(
    "groups", [{"a": (1, 2)}, {"a": (3, 2), "b": (1, 2)}, {"a": 1, "b": 2}, tallies.BETS]
)
def test_groups_that_cannot_be_tested_are_refused(groups):
    with pytest.raises(ValueError, match="Give two"):
        cl.shuffle_test(groups)


def test_a_games_own_options_keep_their_names():
    class Mine(type(cl.game("alpha-bet"))):
        extras = option("Extras", 0, 2)
        tally = option("Tally", "cards", "points")

    game = cl.play(Mine, extras=2, tally="points").state.game
    assert (game.extras, game.tally) == (2, "points")


def test_a_game_that_is_gone_back_to_is_counted_once():
    table = table_for(tallies.BETS)
    visitor = Visitor(table)
    for label in ("New game", "Back to last game"):
        visitor.click(label)
        assert table.counts == {"between": 2, "outside": 2}
