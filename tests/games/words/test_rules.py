import re
from collections import defaultdict
from itertools import combinations
from random import Random

import pytest

import cardlab as cl
from cardlab.engine import shuffled
from cardlab.games._spelling import letters_of
from tests.games.support import played

GAME = cl.game("words")
# Six hands that can all be spelled.
EASY = "A Z H V K N C θ B R E D F L O G S T I M P W U Y J Q X"


def holding(cards):
    return GAME.deal(shuffles=[f"{cards} ..."])


def spelled(state, times):
    for _ in range(times):
        state = state.play(state.moves()[0])
    return state


@pytest.mark.parametrize(
    ("cards", "typed", "move"),
    [
        ("A Z H V", "have zoo", "have zoo"),
        ("A Z H V", "  ZOO,\tHave ", "zoo have"),
        ("Q V N H", "aqua haven", "aqua haven"),
        ("K N C θ", "think ace", "think ace"),
        ("K N C θ", "Θink,ace", "think ace"),
        ("T H N K", "think", "think"),
        ("T H N K", "θink", "think"),
        ("T H θ R", "thither", "thither"),
        ("A R E N", "arena", "arena"),
        ("A B D Y", "body a", "body a"),
        ("I B D Y", "I body", "i body"),
        ("G V P I", "up give", "up give"),
    ],
)
def test_legal_words(cards, typed, move):
    after = holding(cards).play(typed)
    assert (after.history[-1].move, after.player) == (move, 1)
    assert after.history[-1].move.cards == ()


@pytest.mark.parametrize(
    ("cards", "typed", "rule"),
    [
        ("A Z H V", "have", r"^You must use all four cards, and you have not used Z\.$"),
        ("A Z H V", "haze zoo", "only one Z card.* not used V"),
        ("Q V N H", "queen haven", r"^You have only one N card[^.]*\.$"),
        ("K N C θ", "thick ace", "only one C card.* not used N"),
        ("A Z H V", "hive zoo", "not used A"),
        ("A Z H V", "shave zoo", "you have no S"),
        ("A Z H V", "heavy zoo", "you have no Y"),
        ("A Z H V", "havo zoo", r'^"havo" is not in the word list\.$'),
        ("θ A N K", "hat oak", "no H or T.* not used θ and N"),
        ("θ A N K", "that honk", "no T or H"),
        ("θ I N E", "thin the", "spells TH once"),
        ("θ T H E", "the", "not used T and H"),
        ("A Z H V", "ha via zoo", "one word or two, but that is 3"),
        ("A Z H V", "J1R", "letters only"),
        ("A Z H V", " , ", "Type one or two words"),
    ],
)
def test_refusals(cards, typed, rule):
    with pytest.raises(cl.IllegalMove, match=rule):
        holding(cards).play(typed)


def test_hands_lie_face_up():
    assert holding(EASY).view(None).position.hands == holding(EASY).position.hands


@pytest.mark.parametrize(
    ("moves", "scores", "winners"),
    [
        (("give up", "think ace"), (0, 1), (1,)),
        (("have zoo", "GIVE  UP"), (1, 0), (0,)),
        (("give up", "give up"), (0, 0), (0, 1)),
    ],
)
def test_giving_up(moves, scores, winners):
    end = played(holding(EASY), *moves)
    assert (end.over, end.scores, end.winners) == (True, scores, winners)


def test_give_up_gives_up_even_when_the_cards_spell_it():
    assert played(holding("G V P I K N C θ"), "give up", "think ace").winners == (1,)


def test_three_deals_from_each_shuffle_and_a_draw_after_nine():
    again = " ".join(EASY.split()[8:24] + EASY.split()[:8])
    state = GAME.deal(shuffles=[EASY, f"{again} ...", EASY])
    firsts = []
    while not state.over:
        firsts.append(letters_of(state.position.hands[0]))
        state = spelled(state, 2)
    assert " ".join(firsts) == "azhv bred stim bred stim azhv azhv bred stim"
    assert (state.scores, state.winners) == ((0, 0), (0, 1))


def test_a_sample_keeps_used_cards_out_of_the_stock():
    sample = spelled(holding(EASY), 4).view(0).sample(Random(1))
    assert sorted(letters_of(sample.position.stock)) == ["j", "q", "x"]


def test_a_play_is_listed_just_when_trying_every_word_finds_one():
    vowels_with = defaultdict(set)  # by the consonant cards that a word takes
    for word in cl.WORDS:
        for form in {word, word.replace("th", "θ", 1)}:
            needs = re.sub("[aeiou]", "", form)
            if len(needs) == len(set(needs)) <= 4:
                vowels_with[frozenset(needs)].add(frozenset(form) - set(needs))
    vowels_with[frozenset()].add(frozenset())  # no second word

    def possible(hand):
        vowels = set(hand) & set("aeiou")
        needs = frozenset(hand) - vowels
        splits = [frozenset(some) for count in range(3) for some in combinations(needs, count)]
        return any(
            vowels <= first | second
            for some in splits
            for first in vowels_with[some]
            for second in vowels_with[needs - some]
        )

    outcomes = set()
    for hand in shuffled(combinations(letters_of(cl.CUBE), 4), Random(1))[:1500]:
        state = holding(" ".join(hand))
        *real, last = state.moves()
        assert (bool(real), last) == (possible(hand), "give up"), hand
        assert all(state.view(0).why_not(str(move)) is None for move in real)
        outcomes.add(bool(real))
    assert outcomes == {True, False}


def test_the_casual_bot_knows_only_everyday_words():
    casual = cl.bot("casual", seed=1)
    assert casual(holding("T H N K").view(0)) in ("thank", "think")
    assert casual(holding("A Z H V").view(0)) == "give up" != holding("A Z H V").moves()[0]
