"""Reports, sorting and new orders, against known counts and brute force."""

from collections import Counter
from itertools import permutations, product
from random import Random

import pytest

import cardlab as cl

LINE = cl.linear_order("suit", ["Rock", "Paper", "Scissors"])
FOUR = cl.Deck([0, 1, 2, 3])


@pytest.mark.parametrize(
    ("order", "ties", "circles", "unbeaten", "ranks"),
    [
        ("number", 108, 0, 9, 3),
        ("kingdom", 108, 0, 9, 3),
        ("suit", 108, 729, 0, 0),
        ("republic", 108, 729, 0, 0),
        ("alphabet", 0, 0, 1, 27),
        ("majority", 81, 243, 0, 0),
        (cl.majority("number", "suit", "kingdom"), 81, 111, 0, 0),
        (cl.dictionary_order("number", "kingdom"), 27, 0, 3, 9),
    ],
)
def test_known_counts(order, ties, circles, unbeaten, ranks):
    report = cl.order(order).report(cl.CUBE)
    assert (len(report.ties), len(report.cycles), len(report.unbeaten)) == (ties, circles, unbeaten)
    assert len(cl.order(order).sort(cl.CUBE).ladder or ()) == ranks


def test_wins_under_the_majority():
    wins = Counter(sum(cl.order("majority").beats(a, b) for b in cl.CUBE) for a in cl.CUBE)
    assert wins == {5: 9, 10: 9, 15: 9}


def test_three_lines_vote_in_two_circles():
    circles = cl.majority("number", "kingdom", LINE).cycles(cl.CUBE)
    assert [sorted(map(str, circle)) for circle in circles] == [
        ["J3P", "K2R", "Q1S"],
        ["J2S", "K1P", "Q3R"],
    ]


def test_made_orders_match_the_named_ones():
    same = {
        "suit": cl.circular_order("suit", ["R", "P", "S"]),
        "republic": cl.circular_order("face", ["Jack", "Queen", "King"]),
        "alphabet": cl.dictionary_order("kingdom", LINE, "number"),
    }
    for (name, made), a, b in product(same.items(), cl.CUBE, cl.CUBE):
        assert made.compare(a, b) == cl.order(name).compare(a, b)


def test_opposites_tie_in_an_even_circle():
    circle = cl.circular_order("number", range(4))
    assert [circle.compare(FOUR[0], card) for card in FOUR] == [0, -1, 0, 1]


def test_no_worse_in_all_three():
    fair = cl.no_worse("number", "kingdom", LINE)
    assert (len(fair.ties(cl.CUBE)), len(fair.incomparable(cl.CUBE))) == (0, 351 - (6**3 - 27))
    covers = fair.covers(cl.CUBE)
    assert len(covers) == 54
    assert all(cl.adjacent(*pair) for pair in covers)
    assert fair.explain("K1R", "J3R") == "King beats Jack, but 3 beats 1: they cannot be compared"


def test_a_partial_order_from_a_yes_or_no():
    divides = cl.partial_order("multiple", lambda a, b: a.number % b.number == 0)
    covers = divides.covers(cl.Deck([1, 2, 3, 6]))
    assert {(a.number, b.number) for a, b in covers} == {(2, 1), (3, 1), (6, 2), (6, 3)}


@pytest.mark.parametrize("seed", range(8))
def test_random_relations_against_brute_force(seed):
    rng = Random(seed)
    for _ in range(40):
        ranks = {card: rng.randrange(3) for card in FOUR}
        table = {(a, b): ranks[a] - ranks[b] for a, b in product(FOUR, FOUR)}
        for _ in range(rng.randrange(4)):
            (a, b), way = rng.sample(FOUR, 2), rng.choice([1, 0, None])
            table[a, b], table[b, a] = way, way and -way
        check(cl.partial_order("random", lambda a, b, table=table: table[a, b]), table)


def check(order, table):
    wins = {pair for pair, way in table.items() if way and way > 0}
    ties = {pair for pair, way in table.items() if way == 0}
    for finding, links in ((order.transitive(FOUR), wins), (order.ties_transitive(FOUR), ties)):
        triples = permutations(FOUR, 3)
        broken = [(a, b, c) for a, b, c in triples if {(a, b), (b, c)} <= links]
        broken = [(a, b, c) for a, b, c in broken if (a, c) not in links]
        assert finding.counterexample in (broken or [None])
    assert set(order.unbeaten(FOUR)) == set(FOUR) - {loser for _, loser in wins}
    assert 2 * len(order.incomparable(FOUR)) == list(table.values()).count(None)

    def fits(rank):
        return all(
            ((a, b) in wins, (a, b) in ties) == (rank[a] < rank[b], rank[a] == rank[b])
            for a, b in permutations(rank, 2)
        )

    sorting = order.sort(FOUR)
    if sorting:
        rank = {card: n for n, rung in enumerate(sorting.ladder) for card in rung}
        assert len(rank) == 4
        assert fits(rank)
    else:
        cards = sorting.counterexample
        tries = product(range(3), repeat=len(cards))
        assert not any(fits(dict(zip(cards, each, strict=True))) for each in tries)


def test_results_keep_names_as_text():
    deck = cl.Deck(["<i>", "b", "c"])
    for make in (cl.linear_order, cl.circular_order):
        order = make("name", ["<i>", "b", "c"], name="<i>")
        pages = [each._repr_html_() for each in (order, order.sort(deck), order.report(deck))]
        assert all("&lt;i&gt;" in page and "<i>" not in page for page in pages)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: cl.linear_order("suit", "RPS"), "a list of its values"),
        (lambda: cl.linear_order("suit", ["R", "R"]), "twice"),
        (lambda: cl.circular_order("suit", ["R", "P"]), "at least 3"),
        (lambda: cl.linear_order("suit", ["R", "P"]).ties(cl.CUBE), 'Add "Scissors"'),
        (lambda: cl.linear_order("siut", ["R"]).ties(cl.CUBE), 'Did you mean "suit"'),
        (lambda: cl.no_worse("number"), "two orders or more"),
        (lambda: cl.order("suit").covers(cl.CUBE), "no diagram"),
        (lambda: cl.order("suit").sort(3), "several cards"),
    ],
)
def test_mistakes_say_what_to_do(mistake, message):
    with pytest.raises((TypeError, ValueError), match=message):
        mistake()
