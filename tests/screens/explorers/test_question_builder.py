"""The question builder, used through its menus."""

import json
from fractions import Fraction
from random import Random
from urllib.parse import urlencode

import pytest

import cardlab as cl
from cardlab.screens.explorers._menu_decks import menu_decks
from cardlab.screens.explorers.answer import exactly
from cardlab.screens.explorers.choices import build
from cardlab.screens.explorers.question_builder import QuestionBuilder
from tests.screens.support import Visitor, attribute

OWN = {
    "sweets": ["Red"] * 3 + ['"Blue"'] * 2,
    "prizes": [0.5, 0.5, 2, Fraction(1, 3), -10],
    "pupils": [cl.Card(f"P{n}", **{"class": "AB"[n % 2], "left hand": n > 3}) for n in range(6)],
}


def menus(visitor):
    return {node["key"]: node for node in visitor.offering("change")}


def choose(visitor, **choices):
    for name, choice in choices.items():
        visitor.send(menus(visitor)[name], "change", choice)
        assert not visitor.screen.problem
    return visitor


def run(code):
    *steps, last = code.splitlines()
    names = {}
    exec("\n".join(steps), names)
    return eval(last, names)


@pytest.mark.parametrize(
    ("choices", "chance"),
    [
        ({"size": "4", "event": "sum number", "event_target": "10"}, "163/975"),
        ({"deck": "dice", "event": "sum number", "event_test": "==", "event_target": "7"}, "1/6"),
        ({"deck": "coins", "event_target": "2", "given": "count"}, "1/3"),
        ({"replace": "yes", "event_target": "2"}, "1/9"),
        (
            {"deck": "ordinary", "size": "5", "event": "pattern rank", "event_target": "3-2"},
            "6/4165",
        ),
    ],
)
def test_well_known_chances(choices, chance):
    visitor = choose(Visitor(QuestionBuilder()), **choices)
    assert visitor.text("cl-lab-exact").split()[0] == chance


@pytest.mark.parametrize("deck", menu_decks(OWN))
@pytest.mark.slow
def test_the_python_and_the_stored_choices_give_the_fraction_shown(deck):
    rng, visitor, answered = Random(deck), choose(Visitor(QuestionBuilder(OWN)), deck=deck), 0
    for _ in range(40):
        name = rng.choice([name for name in menus(visitor) if name != "deck"])
        options = [attribute(option, "value") for option in menus(visitor)[name]["children"]]
        choose(visitor, **{name: rng.choice(options[:4] if name == "size" else options)})
        (code,) = visitor.nodes("cl-lab-code")[0]["children"]
        if not visitor.text("cl-lab-exact"):
            too_many = "too many" in visitor.text("cl-lab-answer")
            assert too_many or "happen" in visitor.text("cl-lab-answer")
            with pytest.raises(ValueError, match="too many" if too_many else "cannot happen"):
                run(code)
            continue
        stored = build(json.loads(json.dumps(visitor.screen.choices)), menu_decks(OWN))
        assert (chance := run(code)) == cl.P(stored.event, stored.given)
        assert visitor.text("cl-lab-exact") == exactly(chance, chance=True)
        answered += 1
    assert answered >= 10


def test_dealing_tests_the_question_and_a_new_question_starts_afresh():
    visitor = choose(Visitor(QuestionBuilder(seed=1)), deck="coins")
    visitor.click("Toss 100,000")
    visitor.settle()
    assert "of 100,000 tosses" in visitor.text("cl-lab-so-far")
    assert visitor.screen.dealing.trail[-1].mean == pytest.approx(3 / 4, abs=0.005)
    assert not choose(visitor, size="3").text("cl-lab-so-far")


@pytest.mark.parametrize("change", [{"size": "99"}, {"size": 2}, {"event": "apply x"}, {"x": "y"}])
def test_stored_choices_that_no_menu_offers_are_refused(change):
    with pytest.raises(ValueError, match="Build it again"):
        build(QuestionBuilder().choices | change)


def test_a_mistaken_deck_says_what_to_write():
    with pytest.raises(TypeError, match="Give each deck a name"):
        cl.question_builder(cl.CUBE)
    with pytest.raises(ValueError, match="is empty"):
        cl.question_builder({"none": []})


@pytest.mark.parametrize(
    ("choices", "chance", "line"),
    [
        ({"event": "distinct name", "event_test": "=="}, "13/28", "20/56 + 6/56"),
        ({"count1": "4", "colour2": "pink", "event_of": "name=pink"}, "5/7", "1 − 12/42"),
        ({"count3": "2", "replace": "yes", "event_target": "2"}, "1/4", "5/10 × 5/10"),
        ({"event": "place 1", "given": "place 0", "given_target": "blue"}, "5/7", "3/8 × 5/7"),
        ({"event": "distinct name", "event_test": "==", "given": "place 0"}, "4/7", "5/8 × 4/7"),
    ],
)
def test_a_bag_of_counters(choices, chance, line):
    visitor = choose(Visitor(QuestionBuilder()), deck="bag", **choices)
    assert visitor.text("cl-lab-exact").split()[0] == str(run(visitor.screen.built.code)) == chance
    assert line in visitor.text("cl-lab-count")
    assert "card" not in visitor.text("cl-lab-count") + visitor.text("cl-sentence")
    visitor.click("Draw 100")
    linked = QuestionBuilder()
    linked._arrive(json.dumps({"here": "page", "query": urlencode(visitor.screen.choices)}))
    assert linked.built.code == visitor.screen.built.code
