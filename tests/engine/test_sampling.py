from collections import Counter
from itertools import permutations
from random import Random

import pytest

import cardlab as cl
from cardlab.engine import CardClue, HandClue, HandMemory
from tests.engine.toys import COLOURS, HighCard, Stash, Tokens
from tests.games.support import played

NINE = cl.Deck(range(1, 10))


def view_knowing(*clues, cards=NINE):
    """Seat 0's view, holding the deck's first three cards."""

    class Told(HighCard):
        deck = cards

        def clues(self, view):
            return clues

    return Told().deal(shuffles=[cards]).view(0)


def not_at(place, numbers):
    return CardClue(1, place, frozenset(NINE.cards(numbers)))


def positions(view, samples):
    rng = Random(1)
    return [view.sample(rng).position for _ in range(samples)]


def assert_drawn_evenly(drawn, possible):
    """A chi-squared test, allowing four standard deviations."""
    counts, expected = Counter(drawn), Counter(possible)
    assert set(counts) == set(expected)
    scale, freedom = counts.total() / expected.total(), len(expected) - 1
    misfit = sum(
        (counts[each] - ways * scale) ** 2 / (ways * scale) for each, ways in expected.items()
    )
    assert misfit < freedom + 4 * (2 * freedom) ** 0.5


@pytest.mark.parametrize(
    "clues",
    [
        pytest.param([], id="no clues"),
        pytest.param([not_at(0, [4, 5, 6]), not_at(1, [4])], id="nested"),
        pytest.param([not_at(0, [4, 5, 6, 7]), not_at(1, [7, 8]), not_at(2, [9])], id="crossing"),
        pytest.param(
            [not_at(0, [4, 5, 6, 7]), not_at(1, [4, 5, 6, 9]), not_at(2, [4, 5, 6, 9])], id="tight"
        ),
        pytest.param([HandClue(1, lambda hand: NINE.card(9) not in hand)], id="whole hand"),
    ],
)
def test_every_hand_that_fits_the_clues_is_as_likely(clues):
    def fits(hand):
        return not any(
            hand[clue.place] in clue.ruled_out if isinstance(clue, CardClue) else clue.faults(hand)
            for clue in clues
        )

    drawn = [now.hands[1] for now in positions(view_knowing(*clues), 3_000)]
    assert_drawn_evenly(drawn, filter(fits, permutations(NINE[3:], 3)))


def test_the_stock_is_shuffled_too():
    drawn = [now.stock for now in positions(view_knowing(), 3_000)]
    assert_drawn_evenly(drawn, permutations(NINE[3:], 3))


def test_copies_of_a_card_make_it_likelier():
    view = Tokens().deal(shuffles=["1 2 3 ..."]).view(0)
    drawn = [now.hands[1][0].number for now in positions(view, 2_000)]
    assert_drawn_evenly(drawn, [1] * 5 + [2] * 3 + [3])


def test_a_sample_keeps_the_colours_of_the_backs():
    view = Stash().deal(shuffles=[COLOURS]).view(0)
    drawn = [now.hands[1] for now in positions(view, 2_000)]
    reds, blues = permutations(COLOURS[4:6]), list(permutations(COLOURS[6:], 2))
    assert_drawn_evenly(drawn, [red + blue for red in reds for blue in blues])


def test_your_own_stock_keeps_its_cards_in_any_order():
    moves = ["stash Red 1", "stash Red 5", "stash Red 2", "stash Red 6", "stash Red 3"]
    view = played(Stash().deal(shuffles=[COLOURS]), *moves).view(0)
    drawn = [now.stashes[0] for now in positions(view, 600)]
    assert_drawn_evenly(drawn, permutations(COLOURS[:3]))


def test_a_rare_hand_is_found():
    wanted = set(cl.CUBE.cards("K1S K2S K3S"))
    view = view_knowing(HandClue(1, lambda hand: len(wanted - set(hand))), cards=cl.CUBE)
    assert {frozenset(now.hands[1]) for now in positions(view, 10)} == {frozenset(wanted)}


@pytest.mark.parametrize(
    "clues",
    [[not_at(0, range(5, 10)), not_at(1, range(5, 10))], [HandClue(1, lambda hand: 1)]],
    ids=["cards", "hand"],
)
def test_impossible_clues_are_reported(clues):
    with pytest.raises(ValueError, match=r"Check its clues\(\)"):
        view_knowing(*clues).sample(Random(1))


def test_a_game_that_mislays_a_card_is_told_so():
    class Mislays(HighCard):
        def start(self, shuffle):
            return super().start(shuffle).but(stock=())

    with pytest.raises(ValueError, match="24 cards are unseen, but 3 lie face down"):
        Mislays().deal(seed=1).view(0).sample(Random(1))


def test_a_sample_depends_on_the_view_and_the_randomness_alone():
    one, two = (HighCard().deal(seed, ["J1R J2R J3R ..."]).view(0) for seed in (1, 2))
    assert one.sample(Random(5)) == two.sample(Random(5)) != two.sample(Random(6))
    with pytest.raises(TypeError, match=r"random\.Random"):
        one.sample(5)


def test_a_memory_forgets_what_the_card_played_lacked():
    four, five = NINE.cards([4, 5])
    memory = HandMemory(seat=1, size=1)
    memory.lacked([four])
    memory.drew()
    memory.lacked([five])
    memory.drew()
    assert list(memory.clues()) == [not_at(0, [4, 5]), not_at(1, [5])]
    memory.played(four)
    assert list(memory.clues()) == [not_at(0, [4, 5])]
