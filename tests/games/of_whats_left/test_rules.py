from random import Random

import pytest

import cardlab as cl
from cardlab.cards.art.owls import wild_face
from cardlab.games.of_whats_left._melds import WILD
from cardlab.games.of_whats_left.rules import points
from tests.games.support import played, playout

# A whole suit each, so that any hand can be cut down in one move.
SUIT_EACH = [card for card in cl.STANDARD if card.rank > 1]
MIXED = (
    "2C 3C 4C 5C 5D 5H 5S 7H 9D JS QS KC",
    "2D 3D 4D 6C 6D 6H 7D 8C 8D 10H JH KD",
)
ALL_PASS = ("pass",) * 3


def mixed():
    return cl.game("of-whats-left").deal(shuffles=[" ".join([*MIXED, "..."])])


def suit_each(**options):
    return cl.game("of-whats-left", **options).deal(shuffles=[SUIT_EACH])


def cut_down(run, **options):
    """Seat 1 plays KD, this run and 2D. Then seat 0 wins the lead with a King."""
    opening = ("2C", "KD", *ALL_PASS, run, *ALL_PASS, "2D", "pass", "pass", "KC", *ALL_PASS)
    return played(suit_each(**options), *opening)


def with_two_wilds(**options):
    """Seat 0 leads. Seat 1 holds 3D 4D 5D and both wilds."""
    return cut_down("6D 7D 8D 9D 10D JD QD", **options)


def with_no_wilds(**options):
    """Seat 0 leads. Seat 1 holds just 3D 4D 5D."""
    opening = ("2C", "KD", *ALL_PASS, "*K *K", *ALL_PASS, "6D 7D 8D 9D 10D JD QD", *ALL_PASS)
    return played(suit_each(**options), *opening, "2D", "pass", "pass", "KC", *ALL_PASS)


def hands_sampled(view, seat):
    rng = Random(1)
    return [view.sample(rng).position.hands[seat] for _ in range(60)]


@pytest.mark.parametrize(("players", "each"), [(4, 14), (3, 18)])
def test_the_48_cards_are_dealt_and_each_player_gets_two_wilds(players, each):
    hands = cl.game("of-whats-left", players=players).deal(seed=1).position.hands
    assert [(len(hand), hand.count(WILD)) for hand in hands] == [(each, 2)] * players
    assert {card.rank for hand in hands for card in hand if card is not WILD} == {*range(2, 14)}


@pytest.mark.parametrize(
    "meld",
    [
        *("9D", "5C 5S", "2C 3C", "2C 3C 4C 5C", "5H *6 7H", "2C *3 4C", "JS QS *K"),
        *("5C 5D 5H 5S *5 *5", "*2", "*K", "*9 *9", "*9 *10"),
    ],
)
def test_the_leader_may_play_any_meld(meld):
    assert meld in mixed().moves()


def test_a_meld_may_be_typed_in_any_order_and_case():
    assert mixed().play("*k qs, *j") == mixed().play("*J QS *K")


@pytest.mark.parametrize(
    ("lead", "answers"),
    [
        ("QS", {"KD", "*K"}),
        ("JS *J", {"*Q *Q", "KD *K", "*K *K"}),
        ("JS QS", {"*Q KD", "*Q *K"}),
        ("5C 5D 5H 5S *5", {"6C 6D 6H *6 *6"}),
        ("KC", set()),
    ],
)
def test_an_answer_is_higher_and_has_the_same_shape_and_size(lead, answers):
    assert set(mixed().play(lead).moves()) == {*answers, "pass"}


def test_a_player_who_passed_may_come_in_again():
    state = played(suit_each(), "2C", "pass", "3H", "pass", "pass")
    assert (state.player, "4D" in state.moves()) == (1, True)


def test_when_all_the_others_pass_in_a_row_the_last_to_play_leads():
    state = played(suit_each(), "2C", "pass", "9H", *ALL_PASS)
    assert (state.player, "2H 3H" in state.moves(), "pass" in state.moves()) == (2, True, False)


def test_five_cards_must_play_but_six_may_pass():
    assert "pass" not in with_two_wilds().play("3C").moves()
    six = cut_down("7D 8D 9D 10D JD QD").play("3C")
    assert (len(six.view(1).hand), "pass" in six.moves()) == (6, True)


def test_wilds_count_as_being_able_to_play():
    assert with_two_wilds().play("QC").moves() == ("*K",)
    assert with_two_wilds().play("QC *Q").moves() == ("*K *K",)
    assert with_two_wilds().play("3C 4C 5C 6C").moves() == ("4D 5D *6 *7",)


def test_five_cards_or_fewer_pass_when_they_cannot_play():
    assert with_two_wilds().play("*K").moves() == ("pass",)
    assert with_no_wilds().play("QC").moves() == ("pass",)


def test_going_out_ends_the_round_at_once_and_scores_nothing():
    state = played(with_two_wilds(rounds=1), "3C", "*K", *ALL_PASS, "3D 4D 5D *6")
    assert (state.over, state.scores, state.winners) == (True, (0, 0, 0, 0), (0, 1, 2, 3))
    run = "4C 5C 6C 7C 8C 9C 10C JC QC"
    state = played(with_two_wilds(rounds=1), run, *ALL_PASS, "3C", "*K", *ALL_PASS, "3D 4D 5D *6")
    assert (state.scores, state.winners) == ((4, 0, 0, 0), (0,))


def test_the_others_score_six_less_their_cards_and_never_below_zero():
    assert [points(cards) for cards in range(9)] == [0, 5, 4, 3, 2, 1, 0, 0, 0]


@pytest.mark.parametrize("players", [3, 4])
def test_each_seat_leads_one_round_and_the_points_add_up(players):
    states = playout(cl.game("of-whats-left", players=players), 1)
    starts = [next(s for s in states if s.position.round == number) for number in range(players)]
    assert [state.player for state in starts] == list(range(players))
    assert all(hand.count(WILD) == 2 for state in starts for hand in state.position.hands)
    rounds = [state.position.last_round for state in [*starts[1:], states[-1]]]
    assert states[-1].scores == tuple(sum(map(points, left)) for left in zip(*rounds, strict=True))


@pytest.mark.parametrize(
    ("state", "move", "rule"),
    [
        (mixed(), "pass", "leader, so you cannot pass"),
        (mixed(), "5C *", "Write which one"),
        (mixed(), "*A 2C", "from 2 to King"),
        (mixed(), "hello", "is not a move"),
        (mixed(), "AC 2C", "no Aces"),
        (mixed(), "6C", "do not hold 6 of Clubs"),
        (mixed(), "5C 5C", "that many of 5 of Clubs"),
        (mixed(), "*5 *5 *5", "2 wilds left"),
        (mixed(), "2C 4C", "not a meld"),
        (mixed(), "4C 5D", "not a meld"),
        (mixed().play("2C 3C"), "6C 6D", "Only a run of 2 can beat a run of 2, not a set of 2"),
        (mixed().play("2C 3C"), "6D 7D 8D", "not a run of 3"),
        (mixed().play("2C 3C"), "2D 3D", "higher in rank"),
        (mixed().play("9D"), "8D", "higher in rank"),
        (with_two_wilds().play("QC"), "pass", "must play if you can.*Wild as King"),
    ],
)
def test_a_refusal_names_the_rule(state, move, rule):
    with pytest.raises(cl.IllegalMove, match=rule):
        state.play(move)


def test_everyone_knows_how_many_wilds_each_seat_has():
    view = played(suit_each(), "*2", "*3", "*4", "5S", "*6").view(None)
    for seat, wilds in enumerate([0, 1, 1, 2]):
        assert sum(card.back == "wild" for card in view.position.hands[seat]) == wilds
        assert {hand.count(WILD) for hand in hands_sampled(view, seat)} == {wilds}


def test_samples_honour_a_pass_made_with_five_cards_or_fewer():
    view = played(with_no_wilds(), "5C", "pass").view(0)
    assert max(card.rank for hand in hands_sampled(view, 1) for card in hand) == 5


def test_a_pass_made_with_more_cards_says_nothing():
    view = played(suit_each(), "5C", "pass").view(0)
    assert max(card.rank for hand in hands_sampled(view, 1) for card in hand) == 13


def test_a_pass_is_judged_with_the_cards_that_were_played_after_it():
    state = played(with_two_wilds(), "6C 7C 8C", *ALL_PASS, "3C", "*K")
    # With both wilds, any card above 6 would have made a higher run of three.
    assert max(card.rank for hand in hands_sampled(state.view(0), 1) for card in hand) == 6


def test_a_view_draws_every_wild_as_the_table_does():
    assert mixed().view(0)._repr_html_().count(wild_face()) == 8
