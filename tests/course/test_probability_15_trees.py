"""The lesson's own figures, by listing. Its exercises are solved in exam_by_hand.py."""

import re
from collections import Counter
from fractions import Fraction
from itertools import permutations, product

import cardlab as cl
from cardlab.lessons.reader import read_once
from cardlab.questions.problem import parts_of
from cardlab.text.numbers import exact
from tests.course.by_hand import share
from tests.course.exam_by_hand import Pairs, bag, hundred
from tests.released.stored_support import notebook_of

LESSON = read_once(notebook_of("probability-15-trees"))
BAG = bag(red=3, blue=2)
PUT_BACK, KEPT_OUT = Pairs(product(BAG, repeat=2)), Pairs(permutations(BAG, 2))


def a_six_in(rolls):
    return share(product(range(1, 7), repeat=rolls), lambda faces: 6 in faces)


def test_the_questions_on_the_way_agree_with_lists():
    sets = [each.exercises for each in LESSON.shown_screens if each.exercises]
    counts, lights, guess, kept_out = (each.version(0, 0) for each in sets[:-1])
    crowd = [*product(BAG, repeat=2)] * 4
    assert counts.blanks == Counter(name for x, y in crowd for name in (x, f"{y} after {x}"))
    bus = Pairs(product(*(hundred(Fraction(n, 10), "go", "stop") for n in (7, 4))))
    assert parts_of(lights)["a"].blanks == bus.tree().answer
    assert exact(parts_of(lights)["b"].answer) == bus.p(lambda a, b: a != b)
    assert KEPT_OUT.path("red", "red").answer < PUT_BACK.path("red", "red").answer
    assert guess.answer == "It goes down"
    assert kept_out.blanks == KEPT_OUT.tree().answer


def test_each_fraction_that_fills_a_gap_agrees_with_a_list():
    code = "".join(cell.source for cell in LESSON.cells).replace('"\n    "', "")
    filled = [cl.Formula(each).at() for each in re.findall(r"\[([^][|]*/[^][|]*)\|", code)]
    reds, mixed = (PUT_BACK.path("red", colour).answer for colour in ("red", "blue"))
    a_head = share(product("HT", repeat=3), lambda flips: "H" in flips)
    assert filled == [
        PUT_BACK.first("red"),
        reds,
        reds,
        mixed,
        a_head,
        1 - a_six_in(2),
        a_six_in(2),
    ]


def test_the_answers_in_the_notes():
    assert PUT_BACK.p(lambda a, b: a != b) == Fraction(12, 25)
    assert KEPT_OUT.p(lambda a, b: a == b) == Fraction(8, 20)
    assert KEPT_OUT.path("red", "red").answer == Fraction(6, 20)
    assert a_six_in(3) < 0.5 < a_six_in(4)
    assert round(100 * a_six_in(6)) == 67
