"""The coach's advice, odds and review."""

from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

import cardlab as cl
from cardlab.games.alpha_bet.bots import best_bet_chance
from tests.engine.toys import HighCard, Stash
from tests.games.support import played, playout, stacked, variant_id

GAMES = [
    *cl.GAMES.values(),
    cl.game("bludgeon", players=4),
    cl.game("bludgeon", betting=False),
    cl.game("rummage", players=3),
    cl.game("alpha-bet", bet="between"),
    HighCard(),
    Stash(),
]
every_game = pytest.mark.parametrize("game", GAMES, ids=variant_id)


@every_game
def test_advice_ranks_the_moves_and_ignores_hidden_cards(game):
    states = playout(game, 2)[:-1]
    state = states[len(states) // 3]
    view = state.view(state.player)
    hint = cl.advise(view)

    values = [advice.value for advice in hint]
    assert values == sorted(values, reverse=True)
    assert hint[0].close
    assert all(each.error >= 0 and each.reason.endswith((".", "!”")) for each in hint)
    assert hint.measure == "points" or 0 <= min(values) <= max(values) <= 1
    moves = {advice.move for advice in hint}
    assert len(moves) == len(hint)
    assert moves <= set(view.moves()) if "crossword" in game.name else moves == set(view.moves())

    swapped = (view.sample(Random(seed)) for seed in range(20))
    other = next(each for each in swapped if each.position != state.position).view(view.seat)
    assert cl.advise(other) == hint
    assert cl.key_odds(other) == cl.key_odds(view)


@every_game
def test_there_are_odds_for_every_seat_all_through_a_game(game):
    states, shown = playout(game, 5), 0
    for state in [*states[:: max(1, len(states) // 8)], *states[-4:]]:
        for seat in {0, game.players - 1}:
            for odds in cl.key_odds(state.view(seat)):
                assert 0 <= odds.chance <= 1
                assert odds.event
                shown += 1
    assert shown


def test_alpha_bet_is_counted_exactly():
    expected = sum(best_bet_chance(cards) for cards in range(27, 0, -3))
    assert expected == Fraction(1334170781, 185910725)
    game = cl.game("alpha-bet-solitaire", bet="between")
    firsts = [game.deal(shuffles=[[a, b, ...]]).view(0) for a, b in combinations(cl.CUBE, 2)]
    mean = sum(cl.advise(view)[0].value for view in firsts) / len(firsts)
    assert mean == pytest.approx(2851 / 19683)


def test_the_chance_of_winning_alpha_bet_is_what_a_match_finds():
    game = cl.game("alpha-bet")
    start = game.deal(shuffles=["A O ..."])
    expert, wins = cl.bot("expert"), 0
    for seed in range(600):
        state = game.deal(seed, shuffles=["A O ..."])
        while not state.over:
            state = state.play(expert(state.view(state.player)))
        wins += state.winners == (0,)
    assert cl.advise(start.view(0))[0].value == pytest.approx(wins / 600, abs=0.05)


def test_a_reason_is_drawn_from_the_position():
    state = played(
        cl.game("alpha-bet").deal(shuffles=["A G H B I C T F ..."]), "outside", "outside"
    )
    best, other = cl.advise(state.view(0))
    assert best.reason == "10 of the 19 unseen cards fall between F and T."
    assert (best.error, other.error, other.close) == (0, 0, False)


def test_the_margin_covers_the_value_that_many_searches_settle_on():
    view = cl.game("cubic-battle").deal(3).view(0)
    firsts = [
        next(a for a in cl.advise(view, seed) if a.move == view.moves()[0]) for seed in range(30)
    ]
    settled = sum(advice.value for advice in firsts) / len(firsts)
    assert len({advice.value for advice in firsts}) > 20
    assert sum(abs(each.value - settled) <= each.error for each in firsts) >= 26


def test_it_says_when_moves_are_too_close_to_call():
    rocks, others = "J1R J2R J3R Q1R Q2R Q3R K1R", "J1P J2P J3P J1S J2S J3S K1S"
    state = stacked("cubic-battle", rocks, others, order="suit")
    hint = cl.advise(state.view(0))
    assert hint.too_close
    assert hint.verdict == "All the moves are too close to call."


@pytest.mark.parametrize("name", ["of-whats-left", "short-zoot-suit"])
def test_moves_that_were_only_glanced_at_do_not_crowd_the_top(name):
    for seed in range(3):
        hint = cl.advise(cl.game(name).deal(seed).view(0))
        rough = [advice for advice in hint if advice.rough]
        assert len(rough) > len(hint) / 2
        assert not any(advice.close for advice in rough)
        assert sum(advice.value == hint[0].value for advice in rough) <= 2


def test_a_partner_of_two_cards_is_counted_once():
    view = cl.game("rummage").deal(5).view(0)
    [pair] = [advice for advice in cl.advise(view) if advice.move == "pair J2R J2P"]
    assert pair.reason.startswith("12 of the 22 unseen cards pair")


def test_a_game_for_one_that_cannot_be_lost_is_judged_on_points():
    class Alone(HighCard):
        players = 1

        def play(self, now, move, shuffle):
            return super().play(now, move, shuffle).but(player=None)

    start = Alone().deal(shuffles=["J1R J3R J2R ..."])
    assert [(advice.move, advice.value) for advice in cl.advise(start.view(0))] == [
        ("J3R", 3),
        ("J2R", 2),
        ("J1R", 1),
    ]
    assert "1 clear mistake cost about 2.00 points." in cl.review(start.play("J1R")).summary


def test_top_that_is_solved_once_the_stock_is_empty():
    def wins(state, seat):
        if state.over:
            return seat in state.winners
        best = any if state.player == seat else all
        return best(wins(state.play(move), seat) for move in state.moves())

    late = [
        state
        for seed in range(40)
        for state in playout(cl.game("top-that"), seed)[:-1]
        if not state.position.stock and len(state.moves()) > 1
    ]
    assert len(late) > 10
    for state in late:
        for advice in cl.advise(state.view(state.player)):
            assert (advice.value, advice.error) == (wins(state.play(advice.move), state.player), 0)


def test_the_chance_of_going_bust_allows_for_the_other_hand_not_being_bust():
    cards = "J3R J3P J3S J1R K1R K2R K2P Q2R Q1R Q1P ..."
    start = cl.game("bludgeon", betting=False).deal(shuffles=[cards])
    assert cl.key_odds(start.view(0))[0].chance == pytest.approx(6 / 23)
    view = played(start, "stand", "hit", "stand", "hit").view(0)
    rng = Random(1)
    busts = [view.sample(rng).position.stock[0].number == 3 for _ in range(4000)]
    odds = cl.key_odds(view)[0]
    assert odds.error == 0
    assert odds.chance > 6 / 23
    assert odds.chance == pytest.approx(sum(busts) / 4000, abs=0.02)


def test_a_claim_is_false_once_every_jack_has_been_seen():
    jacks = " ".join(card.name for card in cl.CUBE if card.face == "J")
    state = cl.game("five-jacks").deal(shuffles=[f"{jacks} ..."])
    view = played(state, *["discard"] * 9, "claim").view(0)
    assert [(odds.chance, odds.error) for odds in cl.key_odds(view)] == [(0, 0)]
    best = cl.advise(view)[0]
    assert (best.move, best.value, best.error, best.share) == ("challenge", 1, 0, 1)


def test_a_player_who_keeps_claiming_is_believed_less():
    def belief(*moves):
        start = cl.game("five-jacks").deal(shuffles=["K1R K2R K3R Q1R Q2R ..."])
        return cl.key_odds(played(start, *moves, "claim").view(1))[0].chance

    assert belief(*["claim", "accept", "discard"] * 2) < belief() < belief(*["discard"] * 4)


def bets(*moves):
    """A then Z leaves 24 of 25 cards between. θ, which is outside, comes next."""
    state = played(cl.game("alpha-bet-solitaire").deal(1, shuffles=["A Z θ ..."]), *moves)
    while not state.over:
        state = state.play(cl.bot("expert")(state.view(0)))
    return state


def test_a_review_tells_bad_luck_from_a_bad_decision():
    unlucky, lucky = cl.review(bets("between")), cl.review(bets("outside"))
    assert unlucky.decisions[0].verdict == "A good decision, then bad luck"
    assert "no clear mistake" in unlucky.summary
    assert lucky.decisions[0].verdict == "A mistake, then good luck"
    assert lucky.key_decisions[0] is lucky.decisions[0]
    assert "1 clear mistake" in lucky.summary
    assert "Better was between" in repr(lucky)


def test_decisions_and_luck_add_up_to_the_result():
    end = playout(cl.game("hipparchus", rounds=1), 3)[-1]
    review = cl.review(end, seat=1)
    assert len(review.decisions) == sum(turn.seat == 1 for turn in end.history)
    changes = sum(each.after - each.before + each.luck for each in review.decisions)
    assert review.decisions[0].before + changes == pytest.approx(review.result)
    assert review.result == (1 in end.winners) / len(end.winners)


def test_a_review_weighs_words_that_were_typed():
    state = cl.game("words").deal(shuffles=["A Z H V ..."])
    review = cl.review(played(state, "zoo have", "give up"))
    assert [(each.made.move, each.mistake) for each in review.decisions] == [("zoo have", False)]


def test_advice_draws_itself_as_text():
    class Marked(HighCard):
        def moves(self, now):
            return [cl.Move("<b>", move.card) for move in super().moves(now)]

    hint = cl.advise(Marked().deal(1).view(0))
    assert "&lt;b&gt;" in hint._repr_html_()
    assert "<b>" not in hint._repr_html_()
    assert hint.assumes in repr(hint)


START = cl.game("alpha-bet").deal(1)
END = playout(cl.game("alpha-bet"), 1)[-1]


@pytest.mark.parametrize(
    ("ask", "error", "message"),
    [
        (lambda: cl.advise(START), TypeError, r"advise\(state.view"),
        (lambda: cl.advise(START.view(1)), ValueError, "Seat 0 is to move"),
        (lambda: cl.advise(END.view(0)), ValueError, "over"),
        (lambda: cl.key_odds(START.view(None)), ValueError, "one seat"),
        (lambda: cl.review(START), ValueError, "not over"),
        (lambda: cl.review(END.view(0)), TypeError, "last state"),
        (lambda: cl.review(END, seat=1.0), ValueError, "one seat"),
        (lambda: cl.review(END, seat=2), ValueError, "no seat 2"),
    ],
)
def test_a_wrong_question_says_what_to_ask(ask, error, message):
    with pytest.raises(error, match=message):
        ask()
