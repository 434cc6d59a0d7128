"""Dice, stages, waits and games in an experiment, a pool, a sample space and the builder."""

import json
from fractions import Fraction

import pytest

import cardlab as cl
from cardlab.screens.explorers.class_results import labelled, mean_of
from cardlab.screens.explorers.experiment import Experiment
from cardlab.screens.explorers.question_builder import QuestionBuilder
from cardlab.screens.explorers.sample_space import SampleSpace
from tests.odds.test_stages_and_waits import KNOWN
from tests.results.marking.support import hand_in_of
from tests.screens.explorers.test_experiment import predict, press
from tests.screens.explorers.test_question_builder import choose, run
from tests.screens.support import Visitor, attribute

A, B = cl.random_cards(cl.DIE, 2)


def drawn(visitor, style):
    nodes = [node for node in visitor.nodes() if style in attribute(node, "class").split()]
    return [attribute(node, "aria-label") for node in nodes]


def tried(question, given=None, times=10):
    visitor = predict(Visitor(Experiment(question, given, seed=1)), "0.5")
    return press(visitor, f"{visitor.screen.dealing.go.verb} {times:,}")


@pytest.mark.parametrize("name", KNOWN)
def test_a_known_problem_is_tried_kept_answered_and_pooled(name):
    ask, answer = KNOWN[name]
    question, given = ask()
    visitor = press(tried(question, given, 1000), "Show the exact")
    assert visitor.screen._exact == Fraction(str(answer))
    again = Experiment(*ask())
    again.restore(json.loads(json.dumps(visitor.screen.keep())))
    assert again.totals.times == visitor.screen.totals.times
    assert again.dealing.facts == visitor.screen.dealing.facts
    pool = cl.pool(*ask())
    pool.add(hand_in_of(visitor.screen))
    assert (pool.people, pool.deals) == (1, visitor.screen.totals.kept)
    assert mean_of(again.kind, labelled(visitor.screen.answer.chances)) == Fraction(str(answer))


@pytest.mark.parametrize(
    ("question", "verb", "setting", "things"),
    [
        (A + B == 7, "Roll", "Each roll is 2 dice.", 2),
        (cl.roll(cl.COIN, 3).count("H"), "Toss", "Each toss is 3 coins.", 3),
        (cl.roll({"a": 0.2, "b": 0.8}) == "a", "Spin", "It uses a spinner (a: 20%, b: 80%).", 1),
    ],
)
def test_things_look_like_themselves_and_have_their_own_verbs(question, verb, setting, things):
    visitor = tried(question)
    assert visitor.screen.dealing.go.verb == verb
    assert setting in visitor.text("cl-lab")
    assert (len(drawn(visitor, "cl-thrown")), len(drawn(visitor, "cl-card"))) == (things, 0)


def test_a_wait_shows_as_many_tries_as_it_took():
    visitor = tried(cl.tries_until(A == 6))
    dice = [label[-1] for label in drawn(visitor, "cl-thrown")]
    assert dice.index("6") + 1 == len(dice) == visitor.screen.dealing.last.value


def test_a_game_is_played_a_few_at_a_time_and_pooled():
    def first_wins():
        return cl.random_game("top-that", ["casual", "casual"]).map(lambda s: s.winners == (0,))

    visitor = press(tried(first_wins(), times=100), "Show the exact")
    assert "of 100 games" in visitor.text("cl-lab-so-far")
    assert "too many different ways" in visitor.text("cl-lab-answer")
    pool = cl.pool(first_wins())
    pool.add(hand_in_of(visitor.screen))
    assert pool.deals == 100
    with pytest.raises(TypeError, match="something in the game"):
        cl.experiment(cl.random_game("top-that", ["casual", "casual"]))


@pytest.mark.parametrize("total", [A + B, cl.roll(cl.DIE, 2).sum()], ids=["in order", "a hand"])
def test_two_dice_make_a_grid(total):
    visitor = Visitor(SampleSpace(total >= 10, total % 2 == 0, show="addition"))
    assert (len(drawn(visitor, "cl-space-card")), len(drawn(visitor, "cl-thrown"))) == (36, 12)
    assert "6/36 + 18/36 − 4/36" in visitor.text("cl-space-working")


@pytest.mark.parametrize(
    ("choices", "chance"),
    [
        ({"deck": "spinner", "chance": "30", "event_target": "2"}, "9/100"),
        ({"deck": "dice", "size": "1", "event_of": "number=6", "then": "until"}, "671/1296"),
        ({"deck": "coins", "then": "coins", "event_target": "2"}, "1/16"),
        ({"deck": "coins", "join": "and", "other_of": "side=tails"}, "1/2"),
        ({"deck": "coins", "event_target": "2", "join": "or", "other_test": "<"}, "1/2"),
    ],
)
def test_the_builder_asks_about_spinners_stages_waits_and_two_events(choices, chance):
    visitor = choose(Visitor(QuestionBuilder()), **choices)
    (code,) = visitor.nodes("cl-lab-code")[0]["children"]
    assert Fraction(visitor.text("cl-lab-exact").split()[0]) == run(code) == Fraction(chance)
