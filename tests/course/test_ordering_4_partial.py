import re
from collections import Counter
from itertools import combinations
from math import prod

import cardlab as cl
from cardlab.course.ordering_4_partial import exercises as lesson
from cardlab.games.of_whats_left._melds import melds
from cardlab.games.pass_pass.rules import colour_sums, ranked
from tests.course.notebook_names import names_in
from tests.course.ordering_support import numbers, steps, versions


def shape(meld):
    return len(numbers(meld)), len(set(numbers(meld)))


def test_the_eight_melds_compare_as_they_do_in_the_game():
    written = ["4C", "8C", "KC", "2C 2D", "5C 5D", "9C 9D", "3H 4H 5H", "6H 7H 8H"]
    piles = [cl.STANDARD.cards(each) for each in written]
    wins = [(a, b) for a in piles for b in piles if a in melds(a, to_beat=b)]
    assert (len(wins), len(list(combinations(piles, 2)))) == (7, 28)
    assert sum(not any((a, c) in wins and (c, b) in wins for c in piles) for a, b in wins) == 5
    assert set(piles) - {loser for _, loser in wins} == {piles[2], piles[5], piles[7]}


def test_the_game_gives_the_trick_to_blue():
    trick = cl.game("pass-pass").deck.cards("P12 B9 B8 G2 G3 G4")
    assert colour_sums(trick) == {"pink": 12, "blue": 17, "green": 9}
    assert ranked(trick)[0].colour == "blue"


def test_higher_meld():
    for each in versions(lesson.higher_meld):
        a, b = each.choices[:2]
        apart = shape(a) != shape(b)
        assert each.answer == ("They cannot be compared" if apart else max(a, b, key=numbers))


def test_top_colour():
    for each in versions(lesson.top_colour):
        sums = Counter(card.colour for card in each.cards for _ in range(card.number))
        (colour, top), (_, second) = sums.most_common(2)
        assert each.answer == colour
        assert top > second


def test_count_the_lines():
    for each in versions(lesson.count_the_lines):
        written = re.findall(r"[\d-]+", each.text)
        assert each.answer == len(written) - len(set(map(shape, written)))


def test_neither_wins():
    for each in versions(lesson.neither_wins):
        place = steps(each.cards[0])
        assert each.answer == 28 - prod(n + 1 for n in place) - prod(3 - n for n in place)


def test_speakers_left():
    for each in versions(lesson.speakers_left):
        hours = [row[1] for row in sorted(map(numbers, each.text.splitlines()[1:-1]))]
        assert each.answer == len({max(hours[: n + 1]) for n in range(len(hours))})


def test_the_coding_check():
    def at_least(a, b):
        return a.number >= b.number and a.letter >= b.letter

    assert cl.check("no-worse", lambda a, b: a != b and at_least(a, b))
    assert "should give False" in repr(cl.check("no-worse", at_least))
    assert "cannot be compared" in repr(cl.check("no-worse", lambda a, b: a.letter > b.letter))


def test_the_lines_to_make():
    page = names_in("ordering-4-partial")
    assert str(page.stronger.sort([page.fox, page.snail, page.bear])) == "Bear > Fox > Snail"
    assert not page.stronger.comparable(page.bear, page.cheetah)
    assert cl.P(page.apart) * 25 == 2 * 2 + 2 * 2
    assert not page.or_tie.sort(page.melds.cards(["5-5", "3-4-5", "9-9"]))
    assert len(page.higher.incomparable(page.melds)) == 28 - 3 - 3 - 1 == 21


def test_robots_apart():
    for each in versions(lesson.robots_apart):
        speed, power = numbers(each.text)
        for choice in each.choices:
            s, p = numbers(choice)
            assert (choice in each.answer) == ((s - speed) * (p - power) < 0)
