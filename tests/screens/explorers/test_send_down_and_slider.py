"""Deals down a tree, and sliders. Each figure is checked by a formula."""

import json
import re
from fractions import Fraction
from itertools import count
from math import comb, perm

import pytest

import cardlab as cl
from cardlab.lessons.hosting import current_host
from cardlab.lessons.plain.reading import faults, lesson_from
from cardlab.text.numbers import percent
from tests.screens.support import Visitor, attribute


@pytest.fixture(autouse=True)
def recipes():
    host = current_host.set(lambda recipe: recipe)
    yield
    current_host.reset(host)


def status(visitor):
    return visitor.text("cl-handle-status")


def tap(visitor, *ends):
    for end in ends:
        visitor.click(visitor.offering("click", "cl-send-ends")[end])


def again(recipe, visitor):
    screen = recipe()
    screen.restore(json.loads(json.dumps(visitor.screen.keep())))
    return Visitor(screen)


def illness(rate):
    ill = cl.chance(rate).named("ill")
    return ill, cl.where(ill, cl.chance(0.9), cl.chance(0.05)).named("positive")


@pytest.mark.parametrize(
    ("replace", "ways", "added"),
    [(False, [20, 15, 15, 6], "20/56 + 6/56 = 26/56"), (True, [25, 15, 15, 9], "= 34/64")],
)
def test_deals_pile_up_as_the_branches_multiply(replace, ways, added):
    recipe = cl.send_down(*cl.random_cards({"red": 5, "blue": 3}, 2, replace=replace), seed=1)
    visitor = Visitor(recipe())
    assert visitor.screen.keep() is None
    visitor.click("Send 1")
    end = ["red.*red", "red.*blue", "blue.*red", "blue.*blue"][visitor.screen.piles.index(1)]
    assert re.search(end, status(visitor))
    assert ("×" in visitor.text("cl-send-ends"), visitor.screen.progress()) == (False, (0, 1))
    for _ in range(10):
        visitor.click("Send 1,000")
    shares = [pile / 10_001 for pile in visitor.screen.piles]
    assert shares == pytest.approx([n / sum(ways) for n in ways], abs=0.015)
    assert f"5/8×3/{7 + replace} = 15/{sum(ways)}" in visitor.text("cl-send-ends")
    tap(visitor, 0, 1, 3, 1)
    assert added in status(visitor)
    assert percent(shares[0] + shares[3]) in status(visitor)
    assert status(again(recipe, visitor)) == status(visitor)
    visitor.click("Clear")
    assert (visitor.screen.piles, again(recipe, visitor).screen.progress()) == ([0] * 4, (1, 1))


def test_only_the_events_own_ends_are_called_its_chance():
    first, second = cl.random_cards({"red": 3, "blue": 2}, 2, replace=True)
    visitor = Visitor(cl.send_down(first, second, event=(first != second).named("a mix"))())
    visitor.click("Send 100")
    tap(visitor, 0, 1)
    assert status(visitor).endswith("15/25. Tap every end with “a mix”, and no others.")
    tap(visitor, 0, 2)
    assert status(visitor).startswith("The chance is 6/25 + 6/25 = 12/25")


def test_the_ends_with_a_clue_give_the_conditional_chance():
    ill, positive = illness(0.01)
    visitor = Visitor(cl.send_down(ill, positive, given=positive, noun="people", seed=2)())
    visitor.click("Send 1,000")
    tap(visitor, 0, 2)
    true, _, false, _ = visitor.screen.piles
    assert f"Of these {true + false} people, {true} came by “ill”" in status(visitor)
    assert percent(Fraction(90, 90 + 495)) in status(visitor)


def test_a_plain_lesson_sends_deals_down():
    lesson = lesson_from("```send-down\ntree: rain = 0.3; dry\nthen: late = 0.2; on time\n```")
    visitor = Visitor(lesson.shown_screens[0](1))
    visitor.click("Send 100")
    assert "0.7×0.8 = 0.56" in visitor.text("cl-send-ends")
    assert "Give either" in str(faults("```send-down\ntake: 2\n```")[0])


def hits(chance, tries):
    return cl.roll(cl.spinner({"hit": chance, "miss": 1 - chance}), tries).count("hit")


def binomial(p, n, wanted):
    return sum(comb(n, k) * p**k * (1 - p) ** (n - k) for k in wanted)


SLIDERS = {
    "dice": (lambda n: cl.roll(cl.DIE, n).sum(), [1, 2], (10, None), Fraction(6, 36)),
    "sixes": (lambda n: cl.roll(cl.DIE, n).count(6) > 0, [1, 4], None, 1 - Fraction(5, 6) ** 4),
    "birthdays": (
        lambda n: cl.roll(cl.die(365), n).distinct() < n,
        [2, 23],
        None,
        1 - Fraction(perm(365, 23), 365**23),
    ),
    "base rate": (lambda r: cl.P(*illness(r)), {"a": 0.5, "b": 0.01}, None, Fraction(90, 585)),
    "given": (lambda r: cl.distribution(*illness(r)), [0.5, 0.01], None, Fraction(90, 585)),
    "wait": (
        lambda n: cl.tries_until(cl.roll(cl.die(n)) == 1),
        [2, 6],
        (4, None),
        Fraction(5, 6) ** 3,
    ),
    "sample": (
        lambda n: hits(0.6, n) / n,
        [10, 400],
        (0.55, 0.65),
        binomial(Fraction(3, 5), 400, range(220, 261)),
    ),
    "bounds that Python rounds": (
        lambda p: hits(p, 20) / 20,
        [0, 0.35],
        lambda p: (p - 0.05, p + 0.05),
        binomial(Fraction(7, 20), 20, [6, 7, 8]),
    ),
}


def slide(visitor, place):
    visitor.send(visitor.offering("change")[0], "change", str(place))


@pytest.mark.parametrize("name", SLIDERS)
def test_a_slider_gives_the_chance(name):
    function, values, shade, chance = SLIDERS[name]
    visitor = Visitor(cl.slider(function, values, shade=shade)())
    slide(visitor, 1)
    assert status(visitor).endswith(f" is {percent(chance)}.")


def test_a_slider_counts_once_keeps_its_place_and_is_done_after_a_few_values():
    asked = []
    recipe = cl.slider(lambda n: asked.append(n) or cl.roll(cl.DIE, n).sum(), range(1, 7), start=2)
    visitor = Visitor(recipe())
    assert status(visitor) == "The mean is 7. At least 9 times in 10, you get 3 to 11."
    bars = [attribute(node, "d") for node in visitor.nodes("cl-slider-bars")][1]
    heights = [int(tall) for tall in re.findall(r"v(\d+)", bars)]
    assert heights == [round((6 - abs(n - 7)) / 36 / 0.2 * 1000) for n in range(2, 13)]
    slide(visitor, 0)
    assert visitor.screen.progress() == (0, 1)
    slide(visitor, 3)
    back = again(recipe, visitor)
    assert (status(back)[:15], back.screen.progress()) == ("The mean is 14.", (1, 1))
    assert asked == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize(
    ("function", "values", "more", "said"),
    [
        (cl.chance, count(), {}, "101 values"),
        (cl.chance, [0.5], {}, "two values"),
        (cl.chance, [0, 1], {"start": 2}, "one of the slider’s values"),
        (cl.chance, [0, 1], {"shade": (0, 1)}, "no shade"),
        (lambda n: cl.roll(cl.COIN), [1, 2], {}, "must return"),
        (lambda n: cl.roll(cl.die(n)), [2, 3], {"shade": (3, 1)}, "least and the most"),
        (lambda n: cl.roll(cl.DIE, n).sum(), [10**5, 10**6], {}, "steps of counting"),
    ],
)
def test_a_slider_refuses(function, values, more, said):
    with pytest.raises(cl.Refusal, match=said):
        cl.slider(function, values, **more)
