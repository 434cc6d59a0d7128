"""Sorting outcomes into a diagram and lining cards up, as a student would."""

import json
from itertools import combinations, permutations, product

import pytest

import cardlab as cl
from cardlab.lessons.hosting import current_host
from cardlab.lessons.plain.reading import faults, screen_of
from cardlab.screens.explorers.order_explorer import OrderExplorer
from tests.screens.support import Visitor, attribute, name_of

N = cl.roll(cl.die(12))
EVEN, BIG, THIRD = (N % 2 == 0).named("even"), (N > 7).named("big"), (N % 3 == 0).named("third")
DICE = [
    cl.Card(name, faces=faces)
    for name, faces in {"Red": (2, 4, 9), "Blue": (1, 6, 8), "Green": (3, 5, 7)}.items()
]
HIGHER = cl.Order("higher", lambda a, b: sum(x > y for x in a.faces for y in b.faces) > 4)


def visit(call, *given, **more):
    host = current_host.set(lambda recipe: recipe)
    try:
        return Visitor(call(*given, **more)())
    finally:
        current_host.reset(host)


def said(visitor):
    return visitor.text("cl-handle-status")


def held(visitor):
    (thing,) = [n for n in visitor.nodes() if attribute(n, "aria-pressed") == "true"]
    return name_of(thing)


def places(visitor):
    return [n for n in visitor.nodes() if "cl-sort-place" in attribute(n, "class")]


def sort_one(visitor):
    turn = visitor.screen.turn
    for place in places(visitor):
        if visitor.screen.turn == turn:
            visitor.click(place)


def test_numbers_go_to_their_regions_and_give_the_chances():
    visitor = visit(cl.sort_cards, EVEN, BIG)
    for _ in range(12):
        assert visitor.screen.progress() == (0, 1)
        assert "P(" not in visitor.text("cl-sort")
        n = int(held(visitor))
        visitor.click(
            ["neither", "big only", "even only", "even and big"][2 * (1 - n % 2) + (n > 7)]
        )
        assert said(visitor).startswith("Yes")
    assert visitor.screen.progress() == (1, 1)
    chances = "P(even) = 6/12 = 1/2P(big) = 5/12P(both) = 3/12 = 1/4"
    assert visitor.text("cl-sort-tray").replace(" P", "P") == chances


@pytest.mark.parametrize(
    ("into", "place", "words"),
    [
        ("venn", "even and big", "does not fit “even”, so it goes outside that circle."),
        ("venn", "neither", "fits “big”, so it goes inside that circle."),
        ("table", "even and big", "does not fit “even”, so it goes in the other row."),
        ("table", "not even and not big", "fits “big”, so it goes in the other column."),
    ],
)
def test_a_wrong_place_names_the_fact_and_the_thing_comes_back(into, place, words):
    visitor = visit(cl.sort_cards, EVEN, BIG, into=into)
    odd = next(n for n in visitor.offering("click") if name_of(n) in ("9", "11"))
    visitor.click(odd)
    visitor.click(place)
    assert said(visitor) == f"No: {name_of(odd)} {words}"
    assert held(visitor) == name_of(odd)
    assert visitor.screen.keep() is None


def test_a_second_tap_on_a_region_does_not_place_the_next_thing():
    visitor = visit(cl.sort_cards, N > 0, N < 99)
    area = [n for n in visitor.offering("click") if n["tag"] == "path"][1]
    visitor.click(area)
    visitor.screen.handle(visitor.sent[-1])
    assert len(visitor.screen.work()) == 1


def test_the_rest_of_two_dice_are_sorted_and_the_totals_agree_with_a_count():
    red, blue = cl.random_cards(cl.DIE, 2)
    visitor, again = (visit(cl.sort_cards, red + blue > 8, red == blue, into="table") for _ in "12")
    for _ in range(5):
        assert "Sort the rest" not in visitor.text("cl-handle-buttons")
        sort_one(visitor)
    again.screen.restore(json.loads(json.dumps(visitor.screen.keep())))
    again.look()
    again.click("Sort the rest")
    rolls = [(a + b > 8, a == b) for a, b in product(range(1, 7), repeat=2)]
    sides = ([True], [False], [True, False])
    counts = [sum(a in row and b in column for a, b in rolls) for row in sides for column in sides]
    shown = [int(n["children"][0]) for n in again.nodes("cl-two-way") if n["tag"] == "b"]
    assert shown == counts
    again.click("Start again")
    assert again.screen.progress() == (1, 1)


def test_three_sets_end_as_the_venn_diagram_does():
    visitor = visit(cl.sort_cards, EVEN, BIG, THIRD)
    for _ in range(12):
        sort_one(visitor)
    counts = [name_of(place).partition(".")[0] for place in places(visitor)]
    assert counts == [f"{name}: {n}" for name, n in cl.venn(EVEN, BIG, THIRD).regions.items()]


def test_a_plain_lesson_lists_its_groups():
    block = "```sort\noutcomes: 1 to 8; ten\nfirst: low = 1 to 3\nsecond: odd = 1,3, 5, 7, Ten\n```"
    visitor = Visitor(screen_of(block)())
    for _ in range(9):
        sort_one(visitor)
    assert "P(both) = 2/9" in visitor.text("cl-sort-tray")
    (fault,) = faults("# T\n\n" + block.replace("5, 7", "5, 9"))
    assert fault.line == 6
    assert "no outcome called" in str(fault)


def arrange(visitor, names):
    """By swaps, of which there is at least one."""
    for place in (0, 1):
        visitor.click(visitor.offering("click", "cl-line-cards")[place])
    for place, name in enumerate(names):
        visitor.click(visitor.offering("click", "cl-line-cards")[place])
        visitor.click(name)


def test_the_arrows_of_dice_agree_with_their_chances_and_never_all_point_forwards():
    rolls = {each.name: cl.roll(cl.die(each.faces)) for each in DICE}
    visitor = visit(cl.line_up, HIGHER, DICE)
    assert "Red beats" not in visitor.text("cl-line")
    for line in permutations(rolls):
        arrange(visitor, line)
        arcs = [attribute(n, "class") for n in visitor.nodes() if n["tag"] == "g"]
        backwards = sum(cl.P(rolls[b] > rolls[a]) > 0.5 for a, b in combinations(line, 2))
        assert arcs.count("cl-line-backwards") == backwards > 0
    assert visitor.screen.progress() == (0, 1)
    visitor.click("It cannot be done")
    assert visitor.nodes("cl-line-circle")
    again = visit(cl.line_up, HIGHER, DICE)
    again.screen.restore(visitor.screen.keep())
    assert again.screen.describe()["root"] == visitor.screen.describe()["root"]
    assert again.screen.progress() == (1, 1)


def test_a_ranking_starts_unsorted_and_giving_up_brings_a_hint():
    dinners = ["Pizza", "Curry", "Tacos"]
    visitor = visit(cl.line_up, cl.linear_order("name", dinners[::-1]), dinners)
    assert name_of(visitor.offering("click")[0]) != "Pizza, place 1"
    visitor.click("Curry")
    visitor.click("Tacos")
    visitor.click("It cannot be done")
    assert said(visitor) == "It can be done. Try moving Pizza nearer the front."
    assert visitor.screen.progress() == (0, 1)
    arrange(visitor, dinners)
    assert said(visitor).startswith("Sorted!")
    assert visitor.screen.progress() == (1, 1)


def test_a_partial_order_shows_what_cannot_be_compared():
    visitor = visit(cl.line_up, cl.no_worse("number", "kingdom"), "J1R K1R J3R")
    arrange(visitor, ["King 1", "Jack 3", "Jack 1"])
    assert "K1R cannot be compared with J3R" in said(visitor)
    assert visitor.screen.progress() == (0, 1)
    visitor.click("It cannot be done")
    assert visitor.screen.progress() == (1, 1)


def test_the_explorer_opens_a_line_that_was_half_picked():
    explorer = OrderExplorer("number", "J1R J2R J3R", activity="sort", seed=1)
    visitor = Visitor(explorer)
    arrange(visitor, [])
    kept = explorer.keep()
    kept["activities"]["sort"] = {"picked": [2], "answer": "", "hand": [1, 0, 2]}
    explorer.restore(kept)
    assert explorer.keep()["activities"]["sort"]["picked"] == [2, 1, 0]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: cl.sort_cards(EVEN, BIG, THIRD, into="table"), "two events"),
        (lambda: cl.sort_cards(EVEN, BIG, into="tabel"), 'Did you mean "table"'),
        (lambda: cl.sort_cards(EVEN, cl.roll(cl.DIE, 99).sum() > 9), "too many"),
        (lambda: cl.sort_cards(*cl.events({"A": 0.5, "B": 0.4, "A or B": 0.7})), "cl.venn"),
        (lambda: cl.line_up("number", cl.CUBE), "Give fewer"),
        (lambda: cl.line_up("number", "J1R J1R"), "two different"),
        (lambda: cl.line_up("number", ["Pizza", "Curry"]), "cube cards"),
    ],
)
def test_mistakes_are_refused_at_the_call(call, words):
    with pytest.raises(cl.Refusal, match=words):
        visit(call)
