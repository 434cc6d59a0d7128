"""The solver, and every stored puzzle against a second way of working it out."""

import json
from collections import Counter
from fractions import Fraction
from random import Random

import pytest

import cardlab as cl
from cardlab.bots.puzzles import stored as storage
from cardlab.bots.puzzles.solver import Solver, Unsolved
from cardlab.bots.puzzles.stored import LEVELS, stored
from cardlab.engine import FaceDown, FaceUp, Position, Public
from cardlab.engine.registry import built_in
from tests.bots import puzzles_by_hand

WITHOUT = ("triads", "words", "crossword-solitaire")
NAMES = [name for name in built_in() if name not in WITHOUT]


def view_of(game, puzzle):
    state = puzzle.state(game)
    return state.view(state.player)


def check(game, puzzle):
    found = puzzles_by_hand.chances(view_of(game, puzzle))
    assert found == {move: puzzle.chance(move) for move in puzzle.answers}, puzzle.deal


@pytest.mark.parametrize("name", NAMES)
def test_a_game_has_thirty_with_one_clearly_best_move(name):
    puzzles = stored(cl.game(name)).puzzles
    assert len({each.deal for each in puzzles}) == len(puzzles) >= 30
    assert all(sum(each.level == level for each in puzzles) >= 10 for level in LEVELS)
    for each in puzzles:
        best, *others = map(each.chance, each.answers)
        assert best - max(others) >= Fraction(15, 100)
        assert not each.cards_decide or all((c * each.ways).denominator == 1 for c in others)


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[pytest.mark.slow] * (n == "bludgeon")) for n in NAMES]
)
def test_the_easiest_agrees_with_the_second_route_and_the_solver(name):
    game = cl.game(name)
    puzzle = stored(game).puzzles[0]
    check(game, puzzle)
    view = view_of(game, puzzle)
    assert Solver(view.game).solve(view).chances == {m: puzzle.chance(m) for m in puzzle.answers}


@pytest.mark.full
@pytest.mark.parametrize("name", NAMES)
def test_every_puzzle_agrees_with_the_second_route(name):
    for puzzle in stored(cl.game(name)).puzzles:
        check(cl.game(name), puzzle)


class Guessing(Position):
    stock: FaceDown
    shown: FaceUp = ()
    stage: Public[str] = "choose"


class Guess(cl.Game):
    """Call the top card of three, or first turn one up. Or shuffle, and win if A is on top."""

    players = 1
    deck = cl.Deck([cl.Card(name) for name in "ABC"])

    def start(self, shuffle):
        return Guessing(stock=shuffle(self.deck), scores=(0,))

    def moves(self, now):
        words = ("wait", "look", "shuffle") if now.stage == "choose" else ("a", "b", "c")
        return [cl.Move(word) for word in words]

    def play(self, now, move, shuffle):
        if move == "wait":
            return now.but(stage="call")
        if move == "look":
            return now.but(stage="call", shown=now.stock[:1], stock=now.stock[1:])
        top = shuffle(now.stock)[0] if move == "shuffle" else now.stock[0]
        wanted = "A" if move == "shuffle" else move.upper()
        return now.but(player=None, scores=(int(top.name == wanted),))

    def winners(self, end):
        return (0,) if end.scores[0] else ()


@pytest.mark.parametrize("seed", range(3))
def test_later_moves_use_only_what_is_seen_and_shuffles_are_chance(seed):
    found = Solver(Guess()).solve(Guess().deal(seed).view(0)).chances
    assert found == {"wait": Fraction(1, 3), "look": Fraction(1, 2), "shuffle": Fraction(1, 3)}


def test_the_ways_are_counted():
    state = cl.game("cubic-battle").deal(1)
    while len(state.history) < 11:
        state = state.play(state.moves()[0])
    solution = Solver(state.game).solve(state.view(state.player))
    assert (solution.ways, solution.cards_decide) == (14, True)  # their last card is one of 14


def test_it_gives_up_past_its_budget_and_on_moves_that_are_not_listed():
    game = cl.game("cubic-battle")
    with pytest.raises(Unsolved, match="too many ways"):
        Solver(game, budget=500).solve(game.deal(1).view(0))
    with pytest.raises(Unsolved, match="more moves than it lists"):
        cl.make_puzzles("words")


def test_against_random_players_no_card_in_triads_is_better():
    for seed in range(5):
        state, rng = cl.game("triads").deal(seed), Random(seed)
        while len(state.history) < 21 + seed % 3:
            state = state.play(rng.choice(state.moves()))
        chances = Solver(state.game).solve(state.view(state.player)).chances
        assert list(Counter(chances.values()).values()) == [2]


def test_a_games_own_puzzles_are_made_saved_and_found(tmp_path, monkeypatch):
    file = tmp_path / "puzzles.json"
    monkeypatch.setattr(storage, "_file_of", lambda game: file)
    made = cl.make_puzzles(Guess, 1)
    assert [each.best for each in made.puzzles] == ["look"]
    assert made.save() == file
    assert stored(Guess()) == made
    for text, said in (("{", "damaged"), (json.dumps({"format": 2}), "newer cardlab")):
        file.write_text(text)
        stored.cache_clear()
        with pytest.raises(cl.Refusal, match=said):
            cl.puzzle(Guess)
