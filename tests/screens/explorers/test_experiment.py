"""The experiment, used through its descriptions and messages."""

import json
from fractions import Fraction

import pytest

import cardlab as cl
from cardlab.screens.explorers import experiment as experiment_module
from cardlab.screens.explorers.answer import counting
from cardlab.screens.explorers.dealing import SLOW_STEP
from cardlab.screens.explorers.experiment import Experiment
from tests.screens.support import Visitor, attribute, name_of

HAND = cl.random_hand(cl.CUBE, 4)
TOTAL = HAND.sum("number")
HIGH = TOTAL >= 10
JACKS = HAND.count(face="J")


def predict(visitor, prediction="1/4", pick="0"):
    visitor.send(visitor.offering("submit")[0], "submit", {"prediction": prediction, "pick": pick})
    return visitor


def started(question, given=None, **options):
    return predict(Visitor(Experiment(question, given, **{"seed": 1, **options})))


def press(visitor, *labels):
    for label in labels:
        visitor.click(label)
        visitor.settle()
        assert not visitor.screen.problem
    return visitor


def revealed(visitor):
    return any("data-revealed" in node.get("attributes", {}) for node in visitor.nodes())


def test_nothing_can_be_done_before_predicting():
    visitor = predict(Visitor(Experiment(HIGH, title="<b>Ten or more?</b>")), "33")
    assert visitor.text("cl-lab-title") == "<b>Ten or more?</b>"
    assert "33%" in visitor.text("cl-problem")
    assert not visitor.offering("click")
    assert predict(visitor, "33%").screen.prediction == Fraction(33, 100)


def test_the_answer_is_not_counted_until_it_is_earned(monkeypatch):
    asked = []
    monkeypatch.setattr(experiment_module, "counting", lambda *q: asked.append(q) or counting(*q))
    visitor = press(started(HIGH), "Deal 1", "Deal 10", "Deal 1,000")
    assert visitor.screen.totals.trials == 1011
    assert (asked, revealed(visitor)) == ([], False)
    assert "163/975" not in json.dumps(visitor.description)
    press(visitor, "Deal 100,000")
    assert (len(asked), revealed(visitor)) == (1, True)
    assert visitor.text("cl-lab-exact") == "163/975 ≈ 16.7%"
    assert "C(27, 4) = 17,550" in visitor.text("cl-lab")
    point = visitor.screen.dealing.trail[-1]
    assert point.mean == pytest.approx(163 / 975, abs=0.005)
    assert point.low < point.mean < point.high < point.low + 0.005


def test_each_deal_shows_its_cards_and_what_they_gave():
    visitor, cards, counted = started(TOTAL, JACKS == 0), {c.label: c for c in cl.CUBE}, 0
    for _ in range(30):
        press(visitor, "Deal 1")
        hand = [cards[name_of(n)] for n in visitor.nodes() if attribute(n, "class") == "cl-card"]
        assert len(set(hand)) == 4
        jacks = sum(card.face == "J" for card in hand)
        assert f"The number of Jacks is {jacks}." in visitor.text("cl-lab-deal")
        if jacks:
            assert "does not count" in visitor.text("cl-lab-deal")
        else:
            counted += 1
            assert f"gave {sum(card.number for card in hand)}." in visitor.text("cl-lab-deal")
    assert 0 < counted == visitor.screen.totals.kept < 30


def test_a_number_ends_with_its_expected_value():
    visitor = press(predict(Visitor(Experiment(TOTAL)), "8"), "Show the exact")
    assert visitor.text("cl-lab-exact") == "8"
    assert "exactly right" in visitor.text("cl-lab-answer")


def test_a_pattern_follows_the_one_that_was_picked():
    visitor = predict(Visitor(Experiment(HAND.pattern("suit"), seed=1)), pick="")
    assert "Choose the result" in visitor.text("cl-problem")
    screen = press(predict(visitor, pick="1"), "Deal 1,000", "Show the exact").screen
    assert screen.pick == (2, 2)
    assert screen.dealing.trail[-1].mean == screen.totals.times[2, 2] / 1000
    assert "2-1-1 is the most likely" in visitor.text("cl-lab-answer")
    assert visitor.text("cl-lab-exact").startswith("72/325")


@pytest.mark.parametrize(
    ("question", "given", "said"),
    [
        (cl.random_hand(cl.STANDARD, 13).apply(len) == 13, None, "too many"),
        (HIGH, TOTAL > 12, "can never happen"),
    ],
)
def test_it_works_with_no_exact_answer(question, given, said):
    visitor = press(started(question, given), "Deal 10", "Show the exact", "Deal 10")
    assert said in visitor.text("cl-lab-answer")
    assert revealed(visitor)
    assert visitor.screen.totals.trials == 20


def test_a_python_function_is_dealt_and_counted_in_small_steps():
    calls = []
    faces = cl.random_hand(cl.CUBE, 3).apply(lambda c: calls.append(c) or len({x.face for x in c}))
    visitor, steps = started(faces), []
    for label in ("Deal 1,000", "Deal 1,000", "Show the exact"):
        calls.clear()
        visitor.click(label)
        while calls:
            steps.append(len(calls))
            calls.clear()
            visitor.wait()
    assert max(steps) <= SLOW_STEP
    assert visitor.screen.answer.chances == cl.distribution(faces)


def test_a_long_run_can_be_stopped_by_a_late_click():
    visitor = started(HIGH)
    visitor.click("Deal 100,000")
    stop = visitor.message(visitor.find("Stop"), "click")
    visitor.wait()
    visitor.screen.handle(stop)
    visitor.look()
    assert not visitor.wait()
    assert visitor.screen.totals.trials == 20


def test_starting_again_deals_afresh_and_stays_revealed():
    visitor = press(started(TOTAL), "Deal 1,000", "Show the exact")
    first = visitor.screen.totals
    press(visitor, "Start again")
    assert (visitor.screen.prediction, visitor.screen.totals.trials) == (None, 0)
    assert revealed(visitor)
    assert press(predict(visitor), "Deal 1,000").screen.totals != first


def test_a_withheld_answer_waits_for_the_host():
    visitor = press(started(HIGH, withhold=True), "Deal 100,000")
    assert all(name_of(node).startswith("Deal") for node in visitor.offering("click"))
    assert not revealed(visitor)
    visitor.screen.reveal()
    visitor.look()
    assert visitor.text("cl-lab-exact").startswith("163/975")
    latecomer = Experiment(HIGH, withhold=True)
    latecomer.reveal(visitor.screen.answer)
    assert Visitor(latecomer).text("cl-lab-exact").startswith("163/975")


def test_the_seed_and_the_messages_rebuild_the_screen():
    visitor = press(started(HIGH, JACKS > 0, seed=None), "Deal 1", "Deal 100,000", "Start again")
    press(predict(visitor), "Deal 1,000")
    again = Experiment(HIGH, JACKS > 0, seed=visitor.screen.seed)
    for message in visitor.sent:
        again.describe()
        again.handle(message)
    assert again.describe() == visitor.description


@pytest.mark.parametrize(
    "question", [TOTAL > 12, TOTAL > 0, TOTAL * 0, TOTAL / -7, cl.random_cards(cl.CUBE, 1)[0]]
)
def test_odd_questions_draw(question):
    visitor = press(predict(Visitor(Experiment(question)), "0"), "Deal 1", "Deal 100,000")
    assert visitor.text("cl-lab-exact")


def test_a_mistaken_call_says_what_to_write():
    with pytest.raises(TypeError, match="Ask about a random hand"):
        cl.experiment("Ten or more?")
    with pytest.raises(TypeError, match="not an event"):
        cl.experiment(HIGH, given=JACKS)
    with pytest.raises(ValueError, match="A seed is a whole number"):
        cl.experiment(HIGH, seed="x")
