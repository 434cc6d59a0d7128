"""The puzzle screen, used through its descriptions and messages."""

import json

import pytest

import cardlab as cl
from cardlab.bots.puzzles.stored import stored
from cardlab.lessons.contents import NOTEBOOKS
from cardlab.lessons.hosting import current_host
from tests.bots.test_puzzles import NAMES, view_of
from tests.games import gestures
from tests.screens.support import Visitor, attribute

MONDAY, TUESDAY = "2030-01-07", "2030-01-08"


def opened(*game, day=MONDAY, query="", kept=None, **more):
    token = current_host.set(lambda recipe: recipe())
    try:
        screen = cl.puzzle(*game, **more)
    finally:
        current_host.reset(token)
    if kept:
        screen.restore(json.loads(json.dumps(kept)))
    visitor = Visitor(screen)
    if "number" not in more:
        it_is(visitor, day, query)
    return visitor


def it_is(visitor, day, query=""):
    (note,) = [node for node in visitor.nodes() if attribute(node, "data-today")]
    visitor.send(note, "visit", json.dumps({"today": day, "query": query}))


def play(visitor, place):
    """Make the best move, or with -1 the worst, as a person would."""
    state = visitor.screen.table.state
    move = state.game.read(state.position, list(visitor.screen.puzzle.answers)[place])
    gestures.make(visitor, state.view(state.player), move)


def solve_after_a_slip(name, number):
    visitor = opened(name, number=number)
    play(visitor, -1)
    assert "There is a better move" in visitor.text("cl-puzzle-sheet")
    assert "Best:" not in visitor.text("cl-puzzle-sheet")
    assert visitor.screen.progress() == (0, 1)
    visitor.click("Try again")
    play(visitor, 0)
    said, (best, *_, worst) = (
        visitor.text("cl-puzzle-sheet"),
        visitor.screen.puzzle.answers.values(),
    )
    assert all(words in said for words in ("Best:", "Your try:", best[1], worst[1]))
    assert visitor.screen.progress() == (1, 1)


@pytest.mark.parametrize("name", NAMES)
def test_a_puzzle_is_solved_at_the_real_table(name):
    solve_after_a_slip(name, 1)
    assert f"puzzles.ipynb?game={name})" in (NOTEBOOKS / f"games/{name}.ipynb").read_text("utf-8")


@pytest.mark.full
@pytest.mark.parametrize("name", NAMES)
def test_every_puzzle_is_solved_at_the_real_table(name):
    for number in range(1, len(stored(cl.game(name)).puzzles) + 1):
        solve_after_a_slip(name, number)


def test_the_count_is_of_ways_only_where_the_cards_alone_decide():
    game = cl.game("cubic-battle")
    for decide in (True, False):
        puzzles = enumerate(stored(game).puzzles, 1)
        number, puzzle = next((n, each) for n, each in puzzles if each.cards_decide == decide)
        visitor = opened(game, number=number)
        play(visitor, 0)
        said, ways = visitor.text("cl-puzzle-sheet"), len(view_of(game, puzzle).unseen)
        assert (f"wins in {puzzle.chance(puzzle.best) * ways} of the {ways} ways" in said) == decide
        assert ("every reply" in said) != decide


def test_todays_is_the_same_for_everyone_and_new_tomorrow():
    ann, bob = opened(), opened()
    monday = ann.screen.puzzle
    assert bob.screen.puzzle == monday
    play(ann, 0)
    assert ann.screen.keep()["daily"] == MONDAY
    assert "Best:" in opened(kept=ann.screen.keep()).text("cl-puzzle-sheet")
    ann.click("Next puzzle")
    kept = ann.screen.keep()
    assert opened(kept=kept).screen.puzzle == ann.screen.puzzle != monday
    it_is(ann, TUESDAY)
    tuesday = opened(day=TUESDAY).screen
    assert ann.screen.puzzle == opened(day=TUESDAY, kept=kept).screen.puzzle == tuesday.puzzle
    assert tuesday.table.state.game.name != bob.screen.table.state.game.name
    assert ann.screen.keep()["solved"] == kept["solved"]


def test_a_link_or_the_menu_chooses_the_game_and_a_button_the_level():
    visitor = opened(query="game=top-that")
    assert visitor.screen.puzzle == opened("top-that").screen.puzzle
    visitor.click("More puzzles")
    visitor.send(visitor.offering("change", "cl-puzzle-sheet")[0], "change", "rummage")
    visitor.click("More puzzles")
    visitor.click("Hard")
    assert "Rummage · hard" in visitor.text("cl-puzzle-name")
    assert "has no puzzles" in opened(query="game=words").text("cl-problem")
    assert opened("rummage", level="easy").screen.puzzle.level == "easy"


def test_an_answer_that_is_shown_is_not_solved():
    visitor = opened("top-that")
    play(visitor, -1)
    visitor.click("Show the answer")
    assert "Best:" in visitor.text("cl-puzzle-sheet")
    assert visitor.screen.keep() is None


@pytest.mark.parametrize(
    ("game", "more", "said"),
    [
        ("words", {}, "Words has no puzzles"),
        ("top-that", {"level": "hrad"}, "hard"),
        ("top-that", {"number": 0}, "from 1 to"),
        (None, {"number": 1}, "goes with a game"),
    ],
)
def test_what_cannot_be_shown_is_refused(game, more, said):
    with pytest.raises(cl.Refusal, match=said):
        cl.puzzle(game, **more)
