from random import Random

import pytest

import cardlab as cl
from cardlab.games.short_zoot_suit.rules import RoundScore
from tests.games.support import played, playout

cards = cl.STANDARD.cards

# Each seat stashes its first five. That leaves seat 1 no Hearts and seat 2 no Clubs.
HANDS = (
    "AS 2S 3S 4S 5S  AC 2C 3C 4C 5C 6C 2H 3H 4H AD 2D",
    "5H 6H 7H 6S 7S  7C 8C 9C 10C 3D 4D 5D 6D 8S 9S 10S",
    "JC QC JS QS 7D  AH 8H 9H 10H JH QH 8D 9D 10D JD QD",
)
STASHES = [" ".join(hand.split()[:5]) for hand in HANDS]
NO_DRAWS = ("pass",) * 3


def dealt(**options):
    return cl.game("short-zoot-suit", **options).deal(shuffles=[" ".join(HANDS), *STASHES])


def stashed(**options):
    return played(dealt(**options), *(f"stash {card}" for card in " ".join(STASHES).split()))


def play_tricks(state, count, drawers=()):
    """Play whatever comes first. Only the drawers draw."""
    while sum(state.position.tricks) < count:
        declines = "pass" in state.moves() and state.player not in drawers
        state = state.play("pass" if declines else state.moves()[0])
    return state


def hearts_sampled(view, seat):
    rng = Random(1)
    hands = [view.sample(rng).position.hands[seat] for _ in range(200)]
    return {sum(card.suit == "H" for card in hand) for hand in hands}


@pytest.mark.parametrize(("players", "each", "kings"), [(3, 16, 0), (4, 13, 4)])
def test_every_card_is_dealt_and_three_players_have_no_kings(players, each, kings):
    hands = cl.game("short-zoot-suit", players=players).deal(seed=1).position.hands
    assert [len(hand) for hand in hands] == [each] * players
    assert sum(card.rank == 13 for hand in hands for card in hand) == kings


def test_each_player_stashes_five_before_the_next_begins():
    assert [turn.seat for turn in stashed().history] == [0] * 5 + [1] * 5 + [2] * 5
    assert (stashed().player, stashed().moves()) == (0, ("draw", "pass"))


def test_a_stash_is_shuffled_after_its_fifth_card_and_drawn_from_the_top():
    state = cl.game("short-zoot-suit").deal(shuffles=[" ".join(HANDS), "4S AS 5S 3S 2S"])
    state = played(state, *(f"stash {card}" for card in " ".join(STASHES).split()), "draw")
    assert state.position.hands[0][-1].name == "4S"
    assert state.position.stashes[0] == cards("AS 5S 3S 2S")


def test_a_stash_is_secret_from_others_and_its_order_from_its_owner():
    state, rng = stashed(), Random(1)
    assert {str(move) for seat, move in state.view(1).history if seat != 1} == {"stash ?"}
    assert not set(state.view(1).position.stashes[0]) & set(cl.STANDARD)
    samples = [state.view(0).sample(rng).position.stashes[0] for _ in range(100)]
    assert {frozenset(stash) for stash in samples} == {frozenset(cards(STASHES[0]))}
    assert len({stash[0] for stash in samples}) == 5


def test_a_player_must_follow_suit_from_the_hand_but_not_from_the_stash():
    state = played(stashed(), *NO_DRAWS)
    assert state.play("2C").moves() == ("7C", "8C", "9C", "10C")
    assert len(state.play("2H").moves()) == 11


def test_the_highest_of_the_led_suit_wins_and_an_off_suit_card_is_kept_as_a_short():
    state = played(stashed(), *NO_DRAWS, "2C", "7C", "QH")
    assert state.position.tricks == (0, 1, 0)
    assert state.position.shorts == ((), (), cards("QH"))


def test_the_ace_is_low():
    assert played(stashed(), *NO_DRAWS, "2H", "10S", "AH").position.tricks == (1, 0, 0)


def test_the_winner_is_first_to_draw_and_then_leads():
    state = played(stashed(), *NO_DRAWS, "2C", "7C", "QH", *NO_DRAWS)
    assert [turn.seat for turn in state.history[-3:]] == [1, 2, 0]
    assert state.player == 1


def test_a_player_with_no_stash_is_not_asked_to_draw():
    state = played(play_tricks(stashed(), 5, drawers=[1]), "pass", "pass")
    assert {turn.seat for turn in state.history[-2:]} == {0, 2}
    assert "pass" not in state.moves()


def test_an_empty_hand_ends_the_round_only_after_everyone_could_draw():
    state = play_tricks(stashed(rounds=1), 11)
    assert not any(state.position.hands)
    assert not played(state, "draw", "draw", "draw").over
    assert not played(state, "pass", "draw").over
    assert played(state, "pass", "draw", "draw").over


def test_the_round_ends_with_the_last_trick_if_every_card_was_drawn():
    state = play_tricks(stashed(rounds=1), 16, drawers=[0, 1, 2])
    assert state.over
    assert state.scores == tuple(state.position.tally(seat).points for seat in range(3))


@pytest.mark.parametrize(
    ("tricks", "shorts", "points"),
    [(1, 1, 6), (3, 3, 18), (3, 2, 9), (1, 6, 4), (0, 0, 0), (0, 4, 0), (4, 0, 4)],
)
def test_scoring(tricks, shorts, points):
    assert RoundScore(tricks, shorts).points == points


@pytest.mark.parametrize("players", [3, 4])
def test_each_seat_leads_one_round_and_the_points_add_up(players):
    states = playout(cl.game("short-zoot-suit", players=players), 1)
    starts = [next(s for s in states if s.position.round == number) for number in range(players)]
    assert [state.player for state in starts] == list(range(players))
    rounds = [state.position.last_round for state in [*starts[1:], states[-1]]]
    totals = tuple(sum(tally.points for tally in seat) for seat in zip(*rounds, strict=True))
    assert states[-1].scores == totals


def test_equal_totals_share_the_win():
    game = cl.game("short-zoot-suit")
    assert game.winners(dealt().position.but(scores=(18, 9, 18))) == (0, 2)


@pytest.mark.parametrize(
    ("state", "move", "rule"),
    [
        (dealt(), "2C", "First choose five cards to stash"),
        (dealt(), "stash 2C 3C", "one at a time"),
        (dealt(), "stash QH", "do not hold Queen of Hearts"),
        (dealt().play("stash AS"), "stash AS", "is in your stash"),
        (stashed(), "2C", "first choose whether to draw"),
        (played(stashed(), *NO_DRAWS), "draw", "only before a trick"),
        (played(stashed(), *NO_DRAWS), "pass", "you cannot pass"),
        (played(stashed(), *NO_DRAWS), "stash 2C", "only at the start of a round"),
        (played(stashed(), *NO_DRAWS), "2C 3C", "exactly one card"),
        (played(stashed(), *NO_DRAWS), "KS", "is not in the deck"),
        (dealt(), "stash ks", "the Kings are left out, so KS"),
        (played(stashed(), *NO_DRAWS, "2C"), "hello", 'not a card. Play one, such as "7C"'),
        (played(stashed(), *NO_DRAWS), "AS", "until you draw it"),
        (played(stashed(), *NO_DRAWS, "2C"), "3D", "Clubs were led.*Play 7 of Clubs"),
    ],
)
def test_a_refusal_names_the_rule(state, move, rule):
    with pytest.raises(cl.IllegalMove, match=rule):
        state.play(move)


def test_samples_honour_a_short_and_allow_for_later_draws():
    state = played(stashed(), *NO_DRAWS, "2H", "10S", "AH")
    assert hearts_sampled(state.view(0), 1) == {0}
    state = played(state, "pass", "draw", "pass")
    assert hearts_sampled(state.view(0), 1) == {0, 1}
    state = played(state, "3H", "5H")
    assert hearts_sampled(state.view(0), 1) == {0}


def test_a_short_says_nothing_about_the_stash():
    view, rng = played(stashed(), *NO_DRAWS, "2H", "10S").view(0), Random(1)
    stashes = [view.sample(rng).position.stashes[1] for _ in range(50)]
    assert any(card.suit == "H" for stash in stashes for card in stash)


def test_shorts_are_forgotten_in_the_next_round():
    states = playout(cl.game("short-zoot-suit"), 1)
    second = [state for state in states if state.position.round == 1]
    assert not any(list(state.game.clues(state.view(0))) for state in second[:19])
