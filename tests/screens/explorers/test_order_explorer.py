"""The order explorer, used as a reader would."""

import json
from itertools import permutations

import pytest

import cardlab as cl
from cardlab.screens.explorers.order_explorer import OrderExplorer
from tests.screens.handling.test_sort_and_line_up import arrange
from tests.screens.support import Visitor, attribute, name_of, text_of


def choose(visitor, label, text):
    (menu,) = [node for node in visitor.offering("change") if name_of(node) == label]
    (option,) = [node for node in menu["children"] if text_of(node) == text]
    visitor.send(menu, "change", attribute(option, "value"))


def pick(visitor, names):
    for card in cl.CUBE.cards(names):
        visitor.click(card.label)
    return visitor.text("cl-pick-news")


def test_comparing_shows_the_votes_and_keeps_the_cards_for_the_next_order():
    visitor = Visitor(OrderExplorer())
    assert pick(visitor, "K1R J3P").startswith("J3P beats K1R")
    assert "republic J3P Jack beats King" in visitor.text("cl-sheet")
    choose(visitor, "Order", "No worse in all three")
    assert visitor.text("cl-pick-news").startswith("K1R cannot be compared with J3P")


def test_circles_are_counted_only_when_asked():
    visitor = Visitor(OrderExplorer(activity="circle"))
    assert pick(visitor, "J1R J2R J3R") == "Not a circle: neither of the others beats J3R."
    visitor.click("Show me one")
    assert visitor.text("cl-pick-news").startswith("A circle!")
    assert "243" not in json.dumps(visitor.description["root"])
    visitor.click("Count them")
    assert "243 circles among the 2925" in visitor.text("cl-pick-news")


def test_the_reader_builds_condorcets_paradox():
    visitor = Visitor(OrderExplorer(activity="circle"))
    choose(visitor, "Order", "Any three vote…")
    choose(visitor, "Voter 2", "Suit in a line")
    choose(visitor, "Voter 3", "Kingdom")
    assert pick(visitor, "J2S Q3R K1P").startswith("A circle!")
    visitor.click("Count them")
    assert "are 2 circles" in visitor.text("cl-pick-news")


@pytest.mark.parametrize(("order", "lines_that_work"), [("number", 1), ("suit", 0)])
def test_sorting_accepts_only_true_rankings(order, lines_that_work):
    visitor = Visitor(OrderExplorer(order, "J1R Q2P K3S", activity="sort"))
    verdicts = []
    for line in permutations(["J1R", "Q2P", "K3S"]):
        arrange(visitor, [card.label for card in cl.CUBE.cards(line)])
        verdicts.append(visitor.text("cl-handle-status"))
    assert sum(verdict.startswith("Sorted!") for verdict in verdicts) == lines_that_work


@pytest.mark.parametrize("seed", range(5))
def test_the_cards_to_sort_include_even_a_rare_circle(seed):
    vote = cl.majority("number", "kingdom", cl.linear_order("suit", ["R", "P", "S"]))
    visitor = Visitor(OrderExplorer(vote, activity="sort", seed=seed))
    arrange(visitor, [])
    visitor.click("It cannot be done")
    assert "None of the three can go on top" in visitor.text("cl-handle-status")


@pytest.mark.parametrize(
    ("order", "tag", "count"),
    [
        ("Number", "li", 3),
        ("Suit", "polygon", 3),
        ("Majority", "polygon", 20),
        ("No worse in all three", "line", 54),
    ],
)
def test_the_picture_suits_the_order(order, tag, count):
    visitor = Visitor(OrderExplorer(activity="graph"))
    choose(visitor, "Order", order)
    nodes = visitor.nodes("cl-order-map") + visitor.nodes("cl-order-ladder")
    assert sum(node["tag"] == tag for node in nodes) == count


@pytest.mark.parametrize("activity", ["compare", "graph", "circle", "sort"])
@pytest.mark.parametrize("deck", [cl.STANDARD, cl.Deck([1, 2]), cl.Deck(list("abcde") * 2)])
def test_a_teachers_order_and_deck_survive_every_button(deck, activity):
    names = list(dict.fromkeys(map(str, deck)))
    order = (cl.circular_order if len(names) > 2 else cl.linear_order)("name", names)
    visitor = Visitor(OrderExplorer(order, deck, activity=activity, menus=False))
    assert not visitor.offering("change")
    for node in visitor.offering("click")[-8:]:
        visitor.click(node)
        assert not visitor.screen.problem
    assert visitor.text("cl-handle-status" if activity == "sort" else "cl-pick-news")


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"activity": "circles"}, 'Did you mean "circle"'),
        ({"cards": cl.STANDARD}, "is for cube cards"),
        ({"cards": "J1R"}, "from 2 to 80"),
    ],
)
def test_mistakes_say_what_to_do(given, message):
    with pytest.raises(ValueError, match=message):
        cl.order_explorer(**given)
