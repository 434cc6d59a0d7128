"""Every walk-through, with right and wrong answers, so that no change of rule leaves one stale."""

import re

import pytest

import cardlab as cl
from cardlab.engine.registry import built_in
from cardlab.games.walkthroughs import walkthrough
from cardlab.screens.tutorial.tutorial import Tutorial
from cardlab.screens.tutorial.walkthrough import Ask, Do
from tests.games.support import WALKTHROUGHS
from tests.screens.support import Visitor, attribute, text_of
from tests.screens.tutorial.learner import Learner

every_tutorial = pytest.mark.parametrize("name", WALKTHROUGHS)
MOST_WORDS = 50
MOST_TRIED = 12


def try_wrong_moves(learner):
    """Each typical mistake, and legal moves that are not the one wanted, change nothing."""
    step, table = learner.attempt.step, learner.attempt.table
    start = table.state
    wanted = [start.play(m).position for m in step.moves if start.view(0).why_not(m) is None]
    unwanted = [
        move
        for move in start.moves()[:MOST_TRIED]
        if not (
            step.accept(start, start.play(move))
            if step.accept
            else start.play(move).position in wanted
        )
    ]
    for move in [*step.mistakes, *unwanted]:
        table.refusal = ""
        table.play(move)
        learner.look()
        assert table.state is start, f"{move} was accepted"
        reason = start.view(0).why_not(move) or step.hint
        assert reason
        assert " ".join(reason.split()) in learner.text("cl-refusal")


def try_wrong_answers(learner):
    assert learner.wrong_answers()
    for wrong in learner.wrong_answers():
        learner.give(wrong)
        assert not learner.attempt.right
        assert len(learner.text("cl-refusal")) > len("Not quite. A rule.")


@every_tutorial
def test_each_step_refuses_wrong_tries_and_takes_the_right_one(name):
    learner = Learner(name)
    steps = walkthrough(name).steps
    assert 5 <= len(steps) <= 10
    for step in steps:
        attempt = learner.attempt
        assert attempt.step is step
        assert len(step.text.split()) <= MOST_WORDS, step.title
        assert step.praise, step.title
        for target in step.look_at:
            assert list(attempt.pointed_at(attempt.draw(), [target])), (step.title, target)
        if isinstance(step, Do):
            try_wrong_moves(learner)
        else:
            assert attempt.answer == step.expect, step.title
            try_wrong_answers(learner)
        learner.get_it_right()
        assert " ".join(step.praise.split()) in learner.text("cl-coach")
        learner.onward()
        assert learner.text("cl-problem") == ""


@every_tutorial
def test_a_step_that_takes_other_moves_can_carry_on_from_them(name):
    learner = Learner(name)
    for place, step in enumerate(walkthrough(name).steps):
        if isinstance(step, Do) and step.accept and len(step.moves) == 1:
            start = learner.screen._starts[place]
            for move in start.moves()[:MOST_TRIED]:
                if step.accept(start, start.play(move)):
                    learner.screen.go(place)
                    learner.attempt.table.play(move)
                    learner.look()
                    while learner.carry_on() or learner.wait():
                        assert learner.text("cl-problem") == "", (step.title, move)
                    assert learner.attempt.finished


@every_tutorial
def test_the_checks_are_fresh_and_lead_to_a_real_game(name):
    asked = set()
    for seed in range(4):
        learner = Learner(name, seed)
        for _ in walkthrough(name).steps:
            learner.click("Skip")
        checks = len(walkthrough(name).checks)
        assert checks >= 3
        for number in range(checks):
            assert isinstance(learner.attempt.step, Ask)
            asked.add(str([learner.nodes("cl-felt")[0], number]))
            if number == 0:
                try_wrong_answers(learner)
            learner.get_it_right()
            learner.onward()
        assert f"You got {checks - 1} of {checks}" in learner.text("cl-finale")
        assert learner.screen.table.session.seats[1:] in [("random",) * n for n in range(4)]
        learner.settle()
        assert learner.text("cl-prompt")
    assert len(asked) > 3 * checks


def test_back_skip_and_restart():
    learner = Learner("cubic-battle")
    learner.get_it_right()
    learner.onward()
    learner.click("Skip")
    assert learner.text("cl-progress").startswith("Step 3 of 6 Back")
    assert learner.screen.progress()[0] == 1
    learner.click("Back")
    assert learner.text("cl-progress").startswith("Step 2 of 6")
    learner.get_it_right()
    learner.click("Restart")
    assert learner.text("cl-progress").startswith("Step 1 of 6 Basics")
    assert learner.screen.progress()[0] == 0


def test_a_double_click_on_skip_skips_once():
    learner = Learner("cubic-battle")
    learner.click("Skip")
    learner.screen.handle(learner.sent[-1])
    assert learner.screen.place == 1


def test_an_unknown_tutorial_is_named():
    with pytest.raises(ValueError, match='Did you mean "hipparchus"'):
        cl.tutorial("hiparchus")


def test_a_move_during_a_question_points_back_to_the_question():
    learner = Learner("cubic-battle")
    learner.click("Skip")
    learner.click("Skip")
    learner.click("Queen 3 of Paper")
    assert "This is a question" in learner.text("cl-refusal")


def test_a_question_about_letters_reads_them_out():
    learner = Learner("cube")
    learner.click("Skip")
    learner.click("Skip")
    learner.click("Queen 2 of Rock, letter K")
    assert learner.attempt.right


@pytest.mark.parametrize("name", ["words", "crossword-solitaire"])
def test_giving_up_on_a_word_gives_a_clue(name):
    learner = Learner(name)
    learner.click("Give up")
    assert learner.text("cl-refusal").startswith("Here is a clue.")


@pytest.mark.parametrize("name", built_in())
def test_it_opens_with_the_set_up_and_explains_its_words(name):
    teaching = walkthrough(name)
    visitor = Visitor(Tutorial(teaching))
    opening = visitor.text("cl-opening")
    assert all(part in opening for part in ("The deck.", "The deal.", "The aim."))
    piles = [int(text_of(each)) for each in visitor.nodes("cl-opening") if is_count(each)]
    assert sum(piles) == len(teaching.steps[0].deal.of(name).game.deck)
    steps = " ".join(f"{step.title} {step.text} {step.praise}" for step in teaching.steps)
    for word in ("stock", "round", "wild"):
        assert word in opening or not re.search(
            rf"\b(a|the|each|one) {word}s?\b", steps, re.IGNORECASE
        )
    visitor.click("Skip")
    assert visitor.text("cl-opening") == ""


def is_count(node):
    return attribute(node, "class") == "cl-count"


def test_a_hint_that_crowds_out_words_gives_them_back():
    learner = Learner("crossword-solitaire")
    step = learner.attempt.step
    learner.click("Give up")
    assert "Your aim is" in learner.text("cl-first-words")
    assert "Give up shows" not in learner.text("cl-first-words")
    learner.click("Read it all")
    assert learner.text("cl-coach") == f"{step.title}. {step.text}"
