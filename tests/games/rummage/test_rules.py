from itertools import combinations
from random import Random

import pytest

import cardlab as cl
from cardlab.cards import adjacent
from cardlab.engine.dealer import Deal
from cardlab.engine.state import chained
from tests.games.support import played, playout

# Neither hand has a pair. J1R is adjacent to J1P.
FIRST = "J1R J2P J3S Q1P Q2S"
SECOND = "J1P Q3R K1S K2R K3P"


def dealt(*hands, stock=""):
    game = cl.game("rummage", players=len(hands))
    return game.deal(shuffles=[f"{' '.join(hands)} {stock} ..."])


def late(*hands, stock=""):
    """A game near its end, with seat 0 to move and only these cards still in play."""
    game = cl.game("rummage", players=len(hands))
    hands, stock = tuple(map(cl.CUBE.cards, hands)), cl.CUBE.cards(stock)
    gone = tuple(cl.CUBE.without(sum(hands, stock)))
    pairs = (gone, *[()] * (len(hands) - 1))
    now = game.deal(1).position.but(
        hands=hands, stock=stock, pairs=pairs, opening=False, pairing=False, player=0
    )
    return chained(game, now, Deal(1), None, [])


def held(state, seat):
    return str(state.view(seat).hand)


def has_pair(hand):
    return any(adjacent(a, b) for a, b in combinations(hand, 2))


def fitting(question, hand):
    return [c for c in hand if all(q in ("?", n) for q, n in zip(question, c.name, strict=True))]


def sampled(state, seat, seen_by):
    view, rng = state.view(seen_by), Random(1)
    return [view.sample(rng).position.hands[seat] for _ in range(150)]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_gets_five_cards(players):
    now = cl.game("rummage", players=players).deal(1).position
    assert [len(hand) for hand in now.hands] == [5] * players
    assert len(now.stock) == 27 - 5 * players


def test_dealt_pairs_go_down_seat_by_seat_and_then_seat_0_asks():
    state = dealt("J1R J1P J1S Q2R K3P", "Q1R Q1S K2P K2S J3R")
    assert state.moves() == ("pair J1R J1P", "pair J1R J1S", "pair J1P J1S")
    state = state.play("pair j1s j1r")
    assert (state.player, held(state, 0)) == (1, "J1P Q2R K3P")
    state = state.play("pair K2P K2S")
    assert (state.player, state.moves()) == (1, ("pair Q1R Q1S",))
    state = state.play("pair Q1R Q1S")
    assert (state.player, state.scores, state.moves()[0].verb) == (0, (1, 2), "ask")
    assert state.view(None).position.pairs[0] == cl.CUBE.cards("J1R J1S")


def test_a_question_is_two_dimensions_of_a_card_held():
    assert late("K1R", "K2R").moves() == ("ask 1 K1?", "ask 1 K?R", "ask 1 ?1R")


def test_a_card_is_handed_over_and_paired_and_then_the_turn_passes():
    state = dealt(FIRST, SECOND).play("ask 1 j1?")
    assert (held(state, 0), held(state, 1)) == (f"{FIRST} J1P", "Q3R K1S K2R K3P")
    assert set(state.moves()) == {"pair J1R J1P", "pair J1P J2P", "pair J1P Q1P"}
    state = state.play("pair J1P Q1P")
    assert (state.player, state.scores, len(state.position.stock)) == (1, (1, 0), 17)


def test_rummage_means_draw_and_the_turn_passes():
    state = dealt(FIRST, SECOND, stock="K3R").play("ask 1 J?R")
    assert (state.player, held(state, 0), held(state, 1)) == (1, f"{FIRST} K3R", SECOND)


def test_a_drawn_card_must_be_paired_and_the_move_does_not_say_which_it_was():
    drew_low = late("K2R", "J1P", stock="K1R Q1P").play("ask 1 K?R")
    drew_high = late("K1R", "J1P", stock="K2R Q1P").play("ask 1 K?R")
    assert drew_low.moves() == drew_high.moves() == ("pair K1R K2R",)


@pytest.mark.parametrize("hands", [("", "K1R"), ("K1R", "")])
def test_with_no_cards_or_nobody_to_ask_you_draw(hands):
    state = late(*hands, stock="J2P J2S")
    assert state.moves() == ("draw",)
    assert (state.play("draw").player, held(state.play("draw"), 0)[-3:]) == (1, "J2P")


def test_an_empty_hand_cannot_be_asked_and_is_skipped_once_the_stock_is_empty():
    state = late("K1R", "", "K2R")
    assert {move.words[1] for move in state.moves()} == {2}
    state = state.play("ask 2 K1?")
    assert (state.player, held(state, 0)) == (2, "K1R")


def test_the_game_ends_when_no_stock_and_no_possible_pair_are_left():
    assert not late("K1R", "J2P", stock="Q3S J1P").play("ask 1 K1?").over
    assert not late("K1R", "J2P", stock="J3P").play("ask 1 K1?").over
    end = late("K1R", "J2P", stock="Q3S").play("ask 1 K1?")
    assert (end.over, end.winners) == (True, (0, 1))
    end = played(late("K1R", "K2R J3P"), "ask 1 K?R", "pair K1R K2R")
    assert (end.over, end.winners) == (True, (0,))


def miss(state):
    hands = state.position.hands
    return state.play(next(m for m in state.moves() if not fitting(m.words[2], hands[m.words[1]])))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_twenty_misses_each_end_the_game_counting_from_when_the_stock_ran_out(players):
    state = miss(late("K1R", "K2R", *[""] * (players - 2), stock="J3P"))
    for _ in range(20 * players):
        assert not state.over
        state = miss(state)
    assert state.over


def test_a_question_that_succeeds_starts_the_count_again():
    state = late("K1R J3P", "K2R J3S")
    for _ in range(38):
        state = miss(state)
    state = played(state, "ask 1 K?R", "pair K1R K2R")
    for _ in range(39):
        state = miss(state)
    assert not state.over
    assert miss(state).over


@pytest.mark.parametrize(
    ("state", "move", "rule"),
    [
        (late("K1R", "K2R"), "ask 0 K?R", "not yourself"),
        (late("K1R", "K2R"), "ask 2 K?R", "no seat 2"),
        (late("K1R", "K2R", ""), "ask 2 K?R", "has no cards"),
        (late("K1R", "K2R"), "ask 1 Q?R", "a Queen of Rock if you hold one"),
        (late("K1R", "K2R"), "ask 1 K??", "two of face, number and suit"),
        (late("K1R", "K2R"), "ask 1 K2R", "not one card"),
        (late("K1R", "K2R"), "ask K?R", "Ask a player"),
        (late("K1R", "K2R"), "draw", "must ask someone first"),
        (late("", "K2R", stock="K1R"), "ask 1 K?R", "You have no cards"),
        (late("K2R", "", stock="K1R"), "ask 1 K?R", "Nobody else has any"),
        (late("K1R J1P", "K2R"), "pair K1R J1P", "differ in face and suit"),
        (late("K1R", "K2R"), "pair K1R K2R", "do not hold King 2 of Rock"),
        (late("K1R", "K2R"), "pair K1R K1R", "two different cards"),
        (late("K1R", "K2R").play("ask 1 K?R"), "draw", "set aside a pair first"),
        (late("K1R", "K2R").play("ask 1 K?R"), "K1R K2R", "set aside a pair first"),
    ],
)
def test_a_refusal_gives_the_rule(state, move, rule):
    with pytest.raises(cl.IllegalMove, match=rule):
        state.play(move)


def test_samples_honour_a_rummage_but_not_for_a_card_drawn_later():
    state = dealt(FIRST, SECOND, stock="K3R Q2P").play("ask 1 J?R")
    assert not any(fitting("J?R", hand) for hand in sampled(state, 1, seen_by=0))
    hands = sampled(state.play("ask 0 K2?"), 1, seen_by=0)
    assert not any(fitting("J?R", hand[:5]) for hand in hands)
    assert any(fitting("J?R", hand[5:]) for hand in hands)


def test_samples_honour_what_a_question_shows_about_the_asker():
    state = dealt(FIRST, SECOND, stock="K3R").play("ask 1 J?R")
    found = [fitting("J?R", hand) for hand in sampled(state, 0, seen_by=1)]
    assert {tuple(map(str, cards)) for cards in found} == {("J1R",), ("J2R",), ("J3R",)}


def test_samples_keep_a_card_that_was_handed_over_where_it_went():
    state = dealt(FIRST, SECOND).play("ask 1 J1?")
    assert {hand[-1].name for hand in sampled(state, 0, seen_by=None)} == {"J1P"}
    given = cl.CUBE.card("J1P")
    assert not any(has_pair((*hand, given)) for hand in sampled(state, 1, seen_by=None))


def test_samples_remember_the_card_asked_about_if_another_was_paired_instead():
    state = played(dealt(FIRST, SECOND), "ask 1 J1?", "pair J1P Q1P")
    assert all(fitting("J1?", hand) for hand in sampled(state, 0, seen_by=1))


def test_samples_know_that_one_card_of_a_drawn_pair_was_already_held():
    state = played(dealt(FIRST, SECOND, stock="K2S"), "ask 1 J?R", "pair Q2S K2S")
    hands = sampled(state, 0, seen_by=1)
    clashes = {
        tuple(has_pair((*hand, card)) for card in cl.CUBE.cards("Q2S K2S")) for hand in hands
    }
    assert clashes == {(False, False), (False, True), (True, False)}


def test_samples_of_the_opening_know_who_has_had_a_chance_to_pair():
    state = dealt(FIRST, "K1R K2R Q3P Q3S J2S", "J1P Q3R K1S K2P K3S")
    found = [{has_pair(hand) for hand in sampled(state, seat, None)} for seat in range(3)]
    assert found == [{False}, {True}, {False, True}]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_samples_fit_all_through_long_games(players):
    game, rng = cl.game("rummage", players=players), Random(1)
    for seed in range(12):
        for state in playout(game, seed):
            view, now = state.view(None), state.position
            assert not any(clue.faults(now.hands[clue.seat]) for clue in game.clues(view))
            if now.opening:
                continue
            hands = view.sample(rng).position.hands
            assert list(map(has_pair, hands)) == list(map(has_pair, now.hands))
            if state.history[-1].move.verb == "ask":
                _, seat, question = state.history[-1].move.words
                assert fitting(question, hands[state.history[-1].seat])
                assert not fitting(question, hands[seat])


def test_the_casual_bot_asks_for_what_it_has_heard_about():
    state = dealt(FIRST, SECOND, stock="K3R").play("ask 1 ?2P")
    move = cl.bot("casual", seed=1)(state.view(1))
    assert any(fitting("?2P", fitting(move.words[2], cl.CUBE)))
