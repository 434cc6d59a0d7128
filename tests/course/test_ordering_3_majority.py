import re
from collections import Counter
from fractions import Fraction
from functools import partial
from itertools import permutations, product

import cardlab as cl
from cardlab.course.ordering_3_majority import exercises as lesson
from tests.course.notebook_names import names_in
from tests.course.ordering_support import (
    CARDS,
    THREES,
    is_circle,
    named,
    numbers,
    versions,
    wins_vote,
)


def elected(groups, a, b):
    return sum(n if ballot.index(a) < ballot.index(b) else -n for n, ballot in groups) > 0


def test_the_lessons_results():
    wins = {pair for pair in permutations(CARDS, 2) if wins_vote(*pair)}
    circles = [set(three) for three in THREES if is_circle(lambda *pair: pair in wins, *three)]
    assert circles == [{"J2S", "K1P", "Q3R"}, {"J3P", "K2R", "Q1S"}]
    ends = Counter(
        ((a, c) in wins) - ((c, a) in wins) for a, b in wins for c in CARDS if (b, c) in wins
    )
    assert Fraction(ends[1], ends.total()) == Fraction(656, 677)
    assert ends[0] > ends[-1] > 0
    assert [a for a in CARDS if sum((a, b) in wins for b in CARDS) == 26] == ["K3S"]
    assert sum(all(len(set(part)) == 3 for part in zip(*t, strict=True)) for t in THREES) == 36


def test_three_voters_make_a_circle_one_time_in_eighteen():
    polls = [[(1, ballot) for ballot in each] for each in product(permutations("ABC"), repeat=3)]
    circles = sum(is_circle(partial(elected, poll), *"ABC") for poll in polls)
    assert Fraction(circles, len(polls)) == Fraction(1, 18)


def test_win_the_vote():
    for each in versions(lesson.win_the_vote):
        winners = [a.label for a, b in permutations(each.cards) if wins_vote(a, b)]
        assert [each.answer] == (winners or ["They tie"])


def test_cards_beaten():
    for each in versions(lesson.cards_beaten):
        mine = named(re.search(r"does (.*) beat", each.text)[1])
        assert each.answer == sum(wins_vote(mine, card) for card in each.cards)


def test_close_the_circle():
    for each in versions(lesson.close_the_circle):
        line = re.search(r"this time, (.*?)\.", each.text)[1].split(" < ")
        beats = partial(wins_vote, suits=[suit[0] for suit in line])
        assert beats(*each.cards)
        assert [c for c in each.choices if is_circle(beats, *each.cards, named(c))] == [each.answer]


def test_enough_for_a_circle():
    for each in versions(lesson.enough_for_a_circle):
        big, small = numbers(each.text)
        assert each.answer == big - small + 1
        poll = [(big, "ABC"), (small, "BCA"), (each.answer, "CAB")]
        assert is_circle(partial(elected, poll), *"ABC")


def test_class_trip():
    waited = set()
    for each in versions(lesson.class_trip):
        groups = [(int(n), row) for n, row in re.findall(r"(\d+) people rank them (.*)", each.text)]
        a, b, c = re.search(r"on (\w+) or (\w+), .* winner or (\w+)", each.text).groups()
        finalist = a if elected(groups, a, b) else b
        assert each.answer == (finalist if elected(groups, finalist, c) else c)
        waited.add(each.answer == c)
    assert waited == {True, False}


def test_the_coding_check():
    assert cl.check("majority-vote", wins_vote)
    assert "should give False" in repr(cl.check("majority-vote", lambda a, b: not wins_vote(b, a)))
    assert not cl.check("majority-vote", cl.order("majority").beats)


def test_a_change_of_heart_makes_the_circle():
    before, after = ([(1, "PCT"), (1, "CTP"), (1, third)] for third in ("PTC", "TPC"))
    assert all(elected(before, *pair) for pair in ("PC", "CT", "PT"))
    assert is_circle(partial(elected, after), *"PCT")
    page = names_in("ordering-3-majority")
    assert len(page.friends.cycles(page.dinners)) == 1
    assert all(wins_vote(*pair) for pair in (("K1S", "Q3P"), ("Q3P", "J2R"), ("K1S", "J2R")))


def test_three_votes():
    answers = set()
    for each in versions(lesson.three_votes):
        groups = [(int(n), row) for n, row in re.findall(r"(\d+) people rank them (.*)", each.text)]
        *counts, last = each.parts.values()
        for part in counts:
            a, b = re.search(r"for (\w+) against (\w+)", part.text).groups()
            assert part.answer == sum(n for n, row in groups if row.index(a) < row.index(b))
        # Only a group that outnumbers the other two can break the circle.
        size, row = max(groups)
        outright = 2 * size > sum(n for n, _ in groups)
        assert last.answer == (row.split(",")[0] if outright else "There is none")
        answers.add(last.answer)
    assert len(answers) == 4
