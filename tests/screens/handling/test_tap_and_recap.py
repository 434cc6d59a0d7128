"""Tapping the outcomes that count, and filling the gaps in a recap."""

import json
from fractions import Fraction

import pytest

import cardlab as cl
from cardlab.lessons.plain.reading import faults, lesson_from
from cardlab.screens.handling.laid_out import LaidOut
from cardlab.screens.handling.recap import Notes, Recap
from cardlab.screens.handling.tap import Tap
from cardlab.screens.hosted import Hosted
from tests.screens.support import Visitor, name_of

DIE = cl.roll(cl.DIE)
RED, BLUE = cl.random_cards(cl.DIE, 2)
BAG = {"red": 3, "blue": 2}
FIRST, SECOND = cl.random_cards(BAG, 2)
CARD, _ = cl.random_cards(cl.CUBE, 2)
STATUS = "cl-handle-status"


def tapping(event, given=None):
    return Visitor(Tap(LaidOut(event, given), "Tap."))


def filling(text):
    return Visitor(Recap(Notes(text), ""))


def click(visitor, *labels):
    for label in labels:
        visitor.click(label)
    return visitor.text(STATUS)


def fraction(visitor):
    return visitor.text("cl-tap-fraction").replace(" ", "/")


@pytest.mark.parametrize(
    ("event", "given", "top", "bottom"),
    [
        (DIE > 4, None, 2, 6),
        (DIE == 7, None, 0, 6),
        (RED == 6, None, 6, 36),
        (RED + BLUE >= 10, RED == 6, 3, 6),
        (cl.roll(cl.DIE, 2).sum() == 7, None, 6, 36),
        (cl.roll(cl.COIN, 3).count("H") == 2, None, 3, 8),
        ((cl.roll(cl.COIN) == "H") & (DIE > 4), None, 2, 12),
        (cl.roll(BAG) == "red", None, 3, 5),
        (FIRST == SECOND, None, 8, 20),
        (SECOND == "red", FIRST == "red", 6, 12),
        (cl.random_hand(BAG, 2, replace=True).count("red") == 2, None, 9, 25),
        (cl.random_hand(BAG, 3).count("blue") == 0, None, 6, 60),
        (cl.roll(cl.spinner({"win": 0.25, "lose": 0.75})) == "lose", None, 3, 4),
        (CARD.face == "K", CARD.number == 3, 3, 9),
    ],
)
def test_the_fraction_is_the_chance(event, given, top, bottom):
    visitor = tapping(event, given)
    click(visitor, "Check", "Check" if top else "Start again")  # twice wrong, and they are marked
    for node in visitor.offering("click"):
        if name_of(node).endswith("counts too"):
            visitor.click(node)
    assert click(visitor, "Check").startswith("Yes!")
    if given is not None:
        assert visitor.screen.progress() == (0, 1)
        visitor.click("Get the clue")
    assert fraction(visitor) == f"{top}/{bottom}"
    assert Fraction(top, bottom) == cl.P(event, given)
    assert visitor.screen.progress() == (1, 1)
    assert Hosted("tap", visitor.screen, print).revealed  # so a lock opens


def test_a_check_says_what_is_extra_and_missing():
    visitor = tapping(DIE > 4)
    said = click(visitor, "4", "5", "Check")
    assert said == "Not yet. “4” does not count. There is 1 still to find."
    assert visitor.screen.progress() == (0, 1)
    assert click(visitor, "4", "6", "Check") == "Yes! 2 out of 6: a chance of 1/3."


def test_a_heading_takes_its_whole_line_or_gives_it_back():
    visitor = tapping((RED == 6) | (BLUE == 6))
    click(visitor, "Row 6", "Column 6")
    assert fraction(visitor) == "11/36"
    click(visitor, "Row 6")
    assert fraction(visitor) == "5/36"


def test_nothing_shows_the_answer_at_first():
    assert tapping(DIE > 4, DIE > 2).description == tapping(DIE < 2).description


@pytest.mark.parametrize(
    ("event", "given", "said"),
    [
        (cl.roll(cl.die({1: 0.9, 2: 0.1})) == 1, None, "not equally likely"),
        (cl.roll(cl.DIE, 3).sum() == 9, None, "too many"),
        (cl.roll(cl.COIN, 10**6).count("H") == 9, None, "too many"),
        (cl.tries_until(DIE == 6) > 2, None, "For stages"),
        (DIE > 4, DIE > 6, "never|cannot|impossible"),
    ],
)
def test_what_cannot_be_tapped_is_refused(event, given, said):
    with pytest.raises(cl.Refusal, match=said):
        cl.tap(event, given)


def test_a_recap_grows_into_notes():
    visitor = filling("- At most **[1|6 -> That is a die.]**.\n- At least [0|−1].")
    assert click(visitor, "6") == "Not that one. That is a die."
    click(visitor, "1")
    visitor.screen.handle(visitor.sent[-1])  # a repeated tap does not answer the next gap
    assert visitor.screen.keep()["work"] == [1]
    assert visitor.screen.progress() == (0, 1)
    click(visitor, "0")
    assert visitor.text("cl-recap-notes") == "At most 1. At least 0."
    click(visitor, "Start again")
    assert visitor.screen.progress() == (1, 1)


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("$[a|b]$ `[c|d]` [e|f](https://example.org) [g] [h|i]", "h", "i"),
        (r"[$P(A|B)$|$|x| \in [0, 1]$ -> As $a|b$.]", "$P(A|B)$", r"$|x| \in [0, 1]$"),
        ("[ P(A|B) | P(B|A) ]", "P(A|B)", "P(B|A)"),
        ("It costs [$5|$2].", "$5", "$2"),
    ],
)
def test_only_a_gap_is_a_gap(text, right, wrong):
    (gap,) = Notes(text).gaps
    assert {each.words: each.is_right for each in gap} == {right: True, wrong: False}


def test_the_right_choice_is_in_no_fixed_place():
    gaps = Notes("[a|b|c] " * 20).gaps
    assert {[each.is_right for each in gap].index(True) for gap in gaps} == {0, 1, 2}


@pytest.mark.parametrize("text", ["No gap.", "$[1|2]$", "[1|1]", "[1|]", "[1|2] [3|4", None])
def test_a_faulty_recap_is_refused(text):
    with pytest.raises(cl.Refusal, match=r"^(Give|Close)"):
        cl.recap(text)


@pytest.mark.parametrize(
    ("make", "other", "clicks"),
    [
        (lambda: tapping(DIE > 4), lambda: tapping(DIE > 3), ["1", "Check"]),
        (lambda: filling("[a|b] [c|d]"), lambda: filling("[b|a] [c|d]"), ["a", "d"]),
    ],
)
def test_work_is_kept(make, other, clicks):
    before, after = make(), make()
    assert before.screen.keep() is None
    click(before, *clicks)
    kept = json.loads(json.dumps(before.screen.keep()))
    with pytest.raises(ValueError, match="damaged"):
        after.screen.restore(kept | {"work": [1, 99, 99]})
    assert after.screen.keep() is None
    with pytest.raises(cl.Refusal, match="changed"):
        other().screen.restore(kept)
    after.screen.restore(kept)
    assert after.screen.describe()["root"] == before.screen.describe()["root"]


def test_they_are_blocks_of_a_plain_lesson():
    text = (
        "```tap\nlink: ?deck=bag&count1=3&count2=2&size=1\npredict: yes\n```\n"
        "```recap\ntext: One is [1|2].\n  Note: two is [2|1].\n```"
    )
    tap, recap = (Visitor(each()) for each in lesson_from(text).shown_screens)
    assert fraction(tap) == "0/5"
    click(recap, "1", "2")
    assert recap.text("cl-recap-notes") == "One is 1. Note: two is 2."
    assert faults("```recap\n\ntext: No gap.\n```")[0].line == 3
