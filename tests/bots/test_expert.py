"""The expert: legal, repeatable, and stronger than the other bots."""

from random import Random

import pytest

import cardlab as cl
from cardlab.bots.expert import coach_for
from cardlab.engine import FaceDown, Position, Public
from cardlab.games._spelling import letters_of
from cardlab.games._wordlist import RAREST
from cardlab.games.crossword_solitaire._laying import layings, numbered
from cardlab.games.crossword_solitaire.rules import placings, plays
from cardlab.games.cubic_battle.rules import CubicBattle
from tests.bots.habits import HABITS
from tests.games.support import playout, variant_id, variants


def choices(game, seed=1):
    """The states of a random game in which there is something to choose."""
    return [state for state in playout(game, seed) if len(state.moves()) > 1]


@pytest.mark.parametrize("game", variants(), ids=variant_id)
def test_it_plays_a_legal_move_and_repeats_from_a_seed(game):
    states = choices(game) or playout(game, 1)[:1]
    view = (state := states[len(states) // 2]).view(state.player)
    move = cl.bot("expert", seed=1)(view)
    assert move in state.moves()
    assert cl.bot("expert", seed=1)(state.view(state.player)) == move


OWN_PLAYERS = ("of-whats-left", "pass-pass", "short-zoot-suit", "rummage")


@pytest.mark.parametrize("game", [g for g in variants() if g.name in OWN_PLAYERS], ids=variant_id)
def test_imagined_players_keep_to_the_rules(game):
    """Playouts skip the rules' check of each move, so it is made here."""
    for seed in range(10):
        state, rng = game.deal(seed), Random(seed)
        coach = coach_for(state.view(0), rng)
        while not state.over:
            move = coach.imagine(state.position, rng)
            unchecked = game.play(state.position, move, tuple)
            state = state.play(move)
            assert (unchecked.player, unchecked.scores) == (state.player, state.scores)


def test_the_quick_hipparchus_playout_ends_as_the_rules_do():
    game, checked = cl.game("hipparchus", rounds=1), 0
    for seed in range(150):
        *_, lead, answer, end = playout(game, seed)
        for state in (lead, answer) if len(answer.moves()) == 1 else (answer,):
            move, seat = end.history[len(state.history)].move, state.player
            ending = coach_for(state.view(seat), Random(0)).playout(state.position, move, Random(0))
            assert ending.chance == (seat in end.winners) / len(end.winners)
            checked += 1
    assert checked > 150


def test_the_quick_crossword_search_finds_just_the_plays_that_the_rules_do():
    game, found = cl.game("crossword-solitaire"), 0
    for seed in range(4):
        state = game.deal(seed)
        while not (state := state.play(state.moves()[0])).over:
            now = state.position
            board = {numbered(square): letter for square, letter in now.grid.items()}
            quick = {frozenset(new.items()) for new in layings(board, letters_of(now.hands[0]))}
            assert quick == {
                frozenset((numbered(square), letter) for square, letter in placings(move).items())
                for move, size in plays(now).items()
                if size <= RAREST
            }
            found += len(quick)
    assert found > 100


def test_it_always_makes_the_best_bet_in_alpha_bet_solitaire():
    alphabet, expert = list(cl.CUBE), cl.bot("expert")
    for seed in range(60):
        for state in playout(cl.game("alpha-bet-solitaire"), seed)[:-1]:
            low, high = sorted(map(alphabet.index, state.position.ends))
            inside = [low < alphabet.index(card) < high for card in state.position.stock]
            view = state.view(0)
            for bet in (expert(view), cl.advise(view)[0].move):
                assert 2 * inside.count(bet == "between") >= len(inside)


def test_it_never_gives_up_a_hand_that_can_be_spelt():
    for seed in range(40):
        state = cl.game("words").deal(seed)
        assert (cl.bot("expert")(state.view(0)) == "give up") == (len(state.moves()) == 1)


@pytest.mark.parametrize(
    ("name", "cards"),
    [
        ("triads", "..."),
        ("five-jacks", "K1R ..."),
        ("bludgeon", "J1R J2R K2R Q2R ..."),
    ],
)
def test_it_mixes_its_moves_where_it_could_be_read(name, cards):
    view = cl.game(name).deal(shuffles=[cards]).view(0)
    assert len({cl.bot("expert", seed)(view) for seed in range(30)}) > 1
    assert sum(advice.share for advice in cl.advise(view)) == pytest.approx(1)


@pytest.mark.parametrize("habit", HABITS["five-jacks"])
@pytest.mark.slow
def test_no_habit_beats_it_at_five_jacks(habit):
    own, expert = cl.match("five-jacks", [HABITS["five-jacks"][habit], "expert"], 300, seed=1)
    assert expert.wins > own.wins


@pytest.mark.full
@pytest.mark.parametrize("habit", HABITS["bludgeon"])
def test_no_habit_beats_it_at_bludgeon(habit):
    own, _ = cl.match("bludgeon", [HABITS["bludgeon"][habit], "expert"], 100, seed=1)
    assert own.mean_score < 0


@pytest.mark.parametrize("habit", HABITS["triads"])
def test_no_habit_beats_it_at_triads(habit):
    own, *_ = cl.match("triads", [HABITS["triads"][habit], "expert"], 900, seed=1)
    assert own.interval("score").low < 9 * 53 / 325  # what anyone expects by chance


@pytest.mark.parametrize(
    ("name", "options", "games"),
    [
        ("hipparchus", {"rounds": 1}, 20),
        ("words", {}, 40),
        ("alpha-bet-solitaire", {}, 1200),
        pytest.param("of-whats-left", {"rounds": 1}, 48, marks=pytest.mark.full),
        pytest.param("short-zoot-suit", {"rounds": 1}, 30, marks=pytest.mark.full),
    ],
)
def test_it_beats_the_casual_bot(name, options, games):
    """The games in which a short match can show it. benchmarks/bots.py plays them all."""
    expert, casual = cl.match(cl.game(name, **options), ["expert", "casual"], games, 1).records[:2]
    assert expert.interval().low > casual.interval().high


class Heap(Position):
    stock: FaceDown
    left: Public[int] = 10


class TakeAway(cl.Game):
    """Take one, two or three. Whoever takes the last wins, so always leave a multiple of four."""

    def start(self, shuffle):
        return Heap(stock=shuffle(self.deck), scores=(0, 0))

    def moves(self, now):
        return [cl.Move.of("take", count) for count in (1, 2, 3) if count <= now.left]

    def play(self, now, move, shuffle):
        if left := now.left - move.words[1]:
            return now.but(left=left, player=1 - now.seat)
        return now.but(left=0, player=None, scores=(1 - now.seat, now.seat))


def test_it_looks_ahead_in_a_game_that_it_has_never_seen():
    view = TakeAway().deal(1).view(0)
    assert cl.bot("expert", seed=1)(view) == "take 2"
    best, *others = cl.advise(view)
    assert best.value > 0.8
    assert best.reason == "It takes “left” from 10 to 8."
    assert all(advice.value < 0.25 for advice in others)
    assert not any(advice.close for advice in others)


def test_a_game_that_forgets_its_number_of_players_is_told_so():
    class ForThree(TakeAway):
        def start(self, shuffle):
            return super().start(shuffle).but(scores=(0, 0, 0))

    with pytest.raises(ValueError, match="players = "):
        ForThree().deal(1)


def test_it_beats_random_in_a_game_of_hidden_cards_that_it_has_never_seen():
    class Unheard(CubicBattle):
        pass

    expert, random = cl.match(Unheard, ["expert", "random"], games=12, seed=1)
    assert expert.interval().low > random.interval().high


def test_a_game_that_random_play_would_never_finish_is_judged_on_points():
    class Endless(TakeAway):
        def play(self, now, move, shuffle):
            first = now.scores == (0, 0)
            return now.but(scores=(move.words[1], 2) if first else now.scores)

    assert cl.bot("expert", seed=1)(Endless().deal(1).view(0)) == "take 3"
