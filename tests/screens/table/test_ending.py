"""The ending, the ladder, the record and the challenge, with no browser."""

import json
from fractions import Fraction
from itertools import combinations, product
from math import comb

import pytest

import cardlab as cl
from cardlab.lessons.hosting import current_host
from cardlab.screens.table._record import Result, by_luck
from tests.screens.support import Visitor, attribute, name_of

PAGE = "http://localhost/maths/play.html"


def sit(game="alpha-bet", query="", deal=4, kept=None, **how):
    token = current_host.set(lambda recipe: recipe(deal))
    try:
        table = cl.play(game, **(how if "seats" in how else {"against": "random"} | how))
    finally:
        current_host.reset(token)
    if kept:
        table.restore(json.loads(json.dumps(kept)))
    visitor = Visitor(table)
    if table.features.sharing:
        where = json.dumps({"page": PAGE, "alone": True, "query": query})
        visitor.send(visitor.offering("visit")[0], "visit", where)
    return visitor


def finish(visitor, well=True):
    """Stops as the game ends, before the coach has looked at it."""
    table = visitor.screen
    while not table.state.over:
        if table.session.paused:
            visitor.click("Continue")
        elif not visitor.wait():
            table.play(cl.advise(table.state.view(table.state.player))[0 if well else -1].move)
            visitor.look()
        assert table.refusal + table.problem == ""
    return visitor


def having(visitor, name):
    (node,) = [node for node in visitor.nodes() if attribute(node, name)]
    return node


def record(visitor):
    return json.loads(attribute(having(visitor, "data-record"), "data-text"))


def challenge(visitor):
    return attribute(having(visitor, "data-send"), "data-send").removeprefix(f"{PAGE}?")


def buttons(visitor):
    return [name_of(node) for node in visitor.nodes("cl-ending") if node["tag"] == "button"]


def test_the_ending_says_why_the_game_was_won_apart_from_its_last_move():
    visitor = finish(sit())
    mine, theirs = visitor.screen.state.scores
    assert visitor.text("cl-ending-why") == f"The highest score wins: {mine} to {theirs}."
    assert visitor.text("cl-ending-last").startswith("Last move: ")
    sudden = finish(sit("top-that"))
    assert "got stuck" in sudden.text("cl-ending-why")
    assert "Last move" not in sudden.text("cl-ending")


def test_a_newcomer_beats_easy_and_is_offered_casual_before_the_coach_has_looked():
    visitor = sit()
    assert visitor.screen.session.seats == ("person", "random")
    finish(visitor)
    assert visitor.text("cl-verdict") == "You won the game!"
    assert visitor.text("cl-quick-look") == "The coach is looking at your moves…"
    assert visitor.text("cl-record") == (
        "Against Easy: 1 win in 1 game. Luck alone does that well 50% of the time."
    )
    assert buttons(visitor)[:3] == ["Next: play Casual", "Play again", "Challenge a friend"]
    visitor.click("Next: play Casual")
    assert visitor.screen.session.seats == ("person", "casual")
    assert "✓" in visitor.text("cl-ladder")


def test_the_quick_look_agrees_with_the_review_where_the_coach_is_exact():
    visitor = finish(sit(), well=False)
    visitor.settle()
    review, said = cl.review(visitor.screen.state), visitor.text("cl-quick-look")
    assert f"Decisions: {sum(each.mistake for each in review.decisions)} mistakes seen in 5" in said
    assert f"Better: {review.key_decisions[0].hint[0].move}".lower() in said.lower()


def test_seats_that_are_given_are_respected_and_a_rung_keeps_the_deal():
    visitor = sit(seats=["person", "expert"])
    state = visitor.screen.state
    assert visitor.screen.session.seats[1] == "expert"
    visitor.send(visitor.offering("change", "cl-ladder")[0], "change", "casual")
    assert (visitor.screen.state, visitor.screen.session.seats[1]) == (state, "casual")
    assert not sit(seats=["person", lambda view: view.moves()[0]]).nodes("cl-ladder")


def test_a_plain_table_has_the_result_and_no_extras():
    visitor = finish(sit(extras=[]))
    assert buttons(visitor) == ["Play again", "See the table"]
    assert not visitor.nodes("cl-quick-look") + visitor.nodes("cl-ladder")
    visitor.click("See the table")
    assert visitor.text("cl-verdict")
    assert not visitor.nodes("cl-ending")


def test_a_game_with_no_decisions_has_no_opponents_to_choose():
    visitor = sit(bet="between")
    assert not visitor.nodes("cl-ladder")
    finish(visitor)
    assert not visitor.nodes("cl-ladder")
    assert "all luck" in visitor.text("cl-quick-look")


def test_a_solitaire_has_a_best_score():
    visitor = finish(sit("alpha-bet-solitaire"))
    (score,) = visitor.screen.state.scores
    visitor.click("Play again")
    assert f"Best score: {score}." in visitor.text("cl-ladder")


def test_a_deal_counts_once_by_its_first_result():
    visitor = finish(sit(), well=False)
    first = record(visitor)
    assert first["summary"]["line"] == "0 wins in 1 game."
    for _ in range(5):
        visitor.click("Undo")
    assert record(finish(visitor)) == first
    elsewhere = sit()
    stored = first["games"] | {"damaged": ["random", 9, [1], [], False], "worse": 7}
    elsewhere.send(having(elsewhere, "data-record"), "visit", json.dumps(stored))
    assert record(finish(elsewhere))["summary"] == first["summary"]
    assert record(sit(kept=visitor.screen.keep()))["games"] == {}


@pytest.mark.parametrize("help_", ["Hint", "Undo", None])
def test_help_is_counted_apart_even_after_a_reload(help_):
    visitor = sit()
    visitor.click(visitor.enabled()[0])
    visitor.click("Continue")
    visitor.settle()
    if visitor.screen.session.paused:
        visitor.click("Continue")
    if help_:
        visitor.click(help_)
    summary = record(finish(sit(kept=visitor.screen.keep())))["summary"]
    assert ("with help" in summary["line"]) == bool(help_)
    assert summary["beaten"] == ([] if help_ else ["Easy"])


def won_by(players, *winners):
    return Result("random", 0, (0,) * players, winners, False)


@pytest.mark.parametrize(("players", "wins", "games"), [(2, 7, 10), (4, 3, 5), (3, 40, 90)])
def test_luck_is_the_binomial_tail_and_draws_change_nothing(players, wins, games):
    share = Fraction(1, players)
    tail = sum(
        comb(games, k) * share**k * (1 - share) ** (games - k) for k in range(wins, games + 1)
    )
    results = [won_by(players, int(game >= wins)) for game in range(games)]
    draws = [won_by(players, *range(players)), won_by(players)]
    assert by_luck(results) == by_luck(results + draws) == pytest.approx(tail)


def test_luck_with_shared_wins_agrees_with_listing_every_way():
    results = [won_by(4, 0, 2), won_by(3, 1, 2), won_by(2, 0), won_by(4, 0)]
    ways = [*product(*(combinations(range(len(r.scores)), len(r.winners)) for r in results))]
    as_good = [way for way in ways if sum(0 in winners for winners in way) >= 3]
    assert by_luck(results) == pytest.approx(len(as_good) / len(ways))


def test_a_challenge_is_the_same_game_and_ends_side_by_side():
    sender = finish(sit(seats=["random", "person"], deal=5))
    friend = sit("triads", challenge(sender), deal=99)
    assert "against Easy, your friend won" in friend.text("cl-challenge")
    assert finish(friend).screen.state == sender.screen.state
    assert friend.text("cl-side-by-side").endswith("Level!")
    worse = finish(sit("triads", challenge(sender)), well=False)
    assert worse.text("cl-side-by-side").endswith("Your friend did better.")
    assert buttons(worse)[0] == "Send yours back"

    back = sit("triads", challenge(worse))
    back.send(having(back, "data-record"), "visit", json.dumps(record(sender)["games"]))
    assert "your friend lost" in back.text("cl-challenge")
    assert "You won" in back.text("cl-challenge")
    worse.click("Play again")
    assert not worse.nodes("cl-challenge")


@pytest.mark.parametrize(
    "damage",
    [
        lambda link: link[:-1],
        lambda link: link.replace("deal=", "deal=1"),
        lambda link: link.replace("random", "expert"),
        lambda link: link.replace("random", "<img src=x>"),
        lambda link: link.replace("random.0.", "random.0." + "9" * 9000),
    ],
)
def test_a_damaged_challenge_says_so_and_is_a_plain_game(damage):
    visitor = sit(query=damage(challenge(finish(sit()))))
    assert "link is damaged" in visitor.text("cl-problem")
    assert not visitor.nodes("cl-challenge")
    assert visitor.enabled()


def test_a_table_starts_against_the_casual_bot_unless_another_is_named():
    assert sit(against=None).screen.session.seats == ("person", "casual")
    assert sit(against="expert").screen.session.seats == ("person", "expert")
    with pytest.raises(ValueError, match="expert"):
        sit(against="exprt")
