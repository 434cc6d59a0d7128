from fractions import Fraction
from itertools import combinations

import cardlab as cl
from cardlab.course.ordering_1_rankings import exercises as lesson
from tests.course.notebook_names import names_in
from tests.course.ordering_support import CARDS, numbers, steps, versions


def key(problem, card):
    face, number, _ = steps(card)
    return (number, face) if "by number" in problem.text.split(".")[0] else (face, number)


def test_the_lessons_results():
    pairs = list(combinations(CARDS, 2))
    ties = sum(a[1] == b[1] for a, b in pairs)
    assert (ties, len(pairs)) == (len(cl.order("number").ties(cl.CUBE)), 351) == (108, 351)
    assert Fraction(ties, len(pairs)) == Fraction(8, 26)
    in_turn = sorted(CARDS, key=lambda card: (steps(card)[0], steps(card)[2], steps(card)[1]))
    assert "".join(cl.Card(card).letter for card in in_turn) == "ABCDEFGHIJKLMNOPQRSTUVWXYZθ"
    assert in_turn.index("Q1R") == in_turn.index("J3S") + 1


def test_win_or_tie():
    for each in versions(lesson.win_or_tie):
        a, b = sorted(each.cards, key=lambda card: key(each, card))
        assert each.answer == ("They tie" if key(each, a) == key(each, b) else b.label)


def test_tied_duels():
    for each in versions(lesson.tied_duels):
        values = [key(each, card)[0] for card in each.cards]
        assert each.answer == sum(a == b for a, b in combinations(values, 2))


def test_cards_above():
    for each in versions(lesson.cards_above):
        first, second = key(each, each.cards[0])
        assert each.answer == 9 * (2 - first) + 3 * (2 - second)


def test_chance_of_a_tie():
    for each in versions(lesson.chance_of_a_tie):
        _, ranks, copies = numbers(each.text)
        assert each.answer == Fraction(copies - 1, ranks * copies - 1)


def test_near_enough():
    for each in versions(lesson.near_enough):
        gap, a, b = numbers(each.text)
        assert b - a <= gap
        assert each.answer == min(c for c in range(99) if c - a > gap >= abs(c - b))


def test_medal_table():
    for each in versions(lesson.medal_table):
        _, *rows, asked = each.text.splitlines()
        table = [row.split(":")[0] for row in sorted(rows, key=numbers, reverse=True)]
        assert f"is {table[each.answer - 1]}?" in asked


def test_the_coding_check():
    assert cl.check("tie-break", lambda a, b: (a.number, a.letter) > (b.number, b.letter))
    assert "should give True" in repr(cl.check("tie-break", lambda a, b: a.number > b.number))
    assert "True or False" in repr(cl.check("tie-break", lambda a, b: a.number - b.number))
    assert "function of two cards" in repr(cl.check("tie-break", True))


def test_the_lines_to_make():
    page = names_in("ordering-1-rankings")
    assert not page.near_enough.sort("J1R J2R J3R")
    ladder = page.in_turn.sort("J3R Q3P J3S Q2P K1R").ladder
    assert "".join(card.letter for [card] in ladder) == "SONIC"
    assert len(page.in_turn.sort(cl.CUBE).ladder) == 27


def test_names_ahead():
    for each in versions(lesson.names_ahead):
        mine = each.text.split()[-1].rstrip("?")
        ahead = {
            n for n in each.choices if len(n) > len(mine) or (len(n) == len(mine) and n < mine)
        }
        assert set(each.answer) == ahead
