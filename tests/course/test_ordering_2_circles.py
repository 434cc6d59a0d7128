import re
from fractions import Fraction
from functools import partial
from itertools import combinations, permutations, product
from math import comb

import cardlab as cl
from cardlab.course.ordering_2_circles import exercises as lesson
from tests.course.notebook_names import names_in
from tests.course.ordering_support import CARDS, THREES, is_circle, named, numbers, versions


def by_suit(a, b):
    return str(a)[2] + str(b)[2] in ("RS", "SP", "PR")


def by_republic(a, b):
    return str(a)[0] + str(b)[0] in ("KQ", "QJ", "JK")


def rule(problem):
    return by_suit if problem.text.startswith("Rock") else by_republic


def duel(beats, a, b):
    return a if beats(a, b) else b


def test_the_lessons_results():
    circles = sum(is_circle(by_suit, *three) for three in THREES)
    assert (circles, len(THREES)) == (len(cl.order("suit").cycles(cl.CUBE)), 2925) == (729, 2925)
    for card in CARDS:
        assert sum(by_suit(card, c) for c in CARDS) == sum(by_suit(c, card) for c in CARDS) == 9
    meet = partial(duel, by_republic)
    for a, b, waiting in permutations(["J1R", "Q1R", "K1R"]):
        assert meet(meet(a, b), waiting) == waiting


def test_the_dice_go_round_in_a_circle():
    red, blue, green = (2, 4, 9) * 2, (1, 6, 8) * 2, (3, 5, 7) * 2
    for winner, loser in [(red, blue), (blue, green), (green, red)]:
        assert Fraction(sum(a > b for a, b in product(winner, loser)), 36) == Fraction(5, 9)


def test_top_it():
    for each in versions(lesson.top_it):
        assert [c for c in each.choices if rule(each)(named(c), each.cards[0])] == [each.answer]


def test_fix_the_draw():
    for each in versions(lesson.fix_the_draw):
        a, b = map(named, each.answer.split(" and "))
        [waiting] = set(map(str, each.cards)) - {a, b}
        champion = duel(rule(each), duel(rule(each), a, b), waiting)
        assert f"want {cl.Card(champion).label} to" in each.text


def test_count_the_circles():
    for each in versions(lesson.count_the_circles):
        assert each.answer == sum(is_circle(rule(each), *t) for t in combinations(each.cards, 3))


def test_chance_of_a_circle():
    for each in versions(lesson.chance_of_a_circle):
        r, p, s = numbers(each.text)
        assert each.answer == Fraction(r * p * s, comb(r + p + s, 3))


def test_league():
    for each in versions(lesson.league):
        beaten = [row.split(" beat ")[1] for row in each.text.splitlines()[1:-1]]
        wins = [sum(word.istitle() for word in row.split()) for row in beaten]
        assert sum(wins) == 10
        # Three teams are no circle just when one of them beat both of the others.
        assert each.answer == comb(5, 3) - sum(comb(n, 2) for n in wins)


def test_the_coding_check():
    assert cl.check("is-circle", partial(is_circle, by_suit))
    one_way = cl.check("is-circle", lambda a, b, c: all(map(by_suit, (a, b, c), (b, c, a))))
    assert "both ways round" in repr(one_way)
    assert "Two of them tie" in repr(cl.check("is-circle", lambda a, b, c: True))


def test_one_upset_spoils_the_line():
    page = names_in("ordering-2-circles")
    teams = cl.Deck(page.teams)
    assert str(page.results.sort(teams)) == "York > Leeds > Bath > Hull"
    pairs = combinations(teams, 2)
    changed = [p for p in pairs if page.results.compare(*p) != page.next_season.compare(*p)]
    assert [{team.name for team in pair} for pair in changed] == [{"Hull", "York"}]
    assert len(page.next_season.cycles(teams)) == 2
    assert Fraction(18, 26) * Fraction(9, 25) == Fraction(729, 2925) == cl.P(page.circle)


def test_spot_the_circles():
    for each in versions(lesson.spot_the_circles):
        won = re.findall(r"(\w+) beat (\w+)", each.text)
        for choice in each.choices:
            winners = {a for a, b in won if a in choice and b in choice}
            assert (choice in each.answer) == (len(winners) == 3)
