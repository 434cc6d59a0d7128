"""Exam-style exercises on tree diagrams."""

from fractions import Fraction
from random import Random

from cardlab.course._shared import some
from cardlab.course.bank._parts import credible, different, question, someone, varied
from cardlab.course.bank._stages import either, forks, from_a_bag
from cardlab.engine import pick
from cardlab.questions.formula import Formula
from cardlab.questions.problem import Problem


def driving_tests(rng: Random) -> Problem:
    (passed, failed), (lucky, unlucky) = different(rng, 2, 21, 39), different(rng, 2, 4, 15)
    ready, unready = passed + unlucky, lucky + failed
    total = ready + unready
    stages = forks(
        ("before", "test"),
        either("lessons", "no lessons", ready, total),
        either("pass", "fail", passed, ready),
        either("pass", "fail", lucky, unready),
    )
    counts = Problem(
        "Complete the frequency tree.",
        stages.counts(total),
        marks=2,
        hint="Put in the numbers that you are told. Each pair adds up to the number before it.",
        solution=f"{total} − {ready} = {unready} had no lessons. Of those who had lessons, "
        f"{ready} − {passed} = {unlucky} failed.\nOf the others, {passed + lucky} − {passed} = "
        f"{lucky} passed, and {unready} − {lucky} = {failed} failed.",
    )
    chance = Problem(
        "One is picked at random. Find the probability that they had no lessons and failed.",
        lambda a: credible(Fraction(varied(a, a)["fail after no lessons"], total)),
        slips={Fraction(failed, unready): "That is out of one group. Pick from everyone."},
        hint="Find the end of that path, and compare it with the total.",
        solution=f"{failed} of the {total} took that path, so the probability is {failed}/{total}.",
    )
    return question(
        f"{total} people took a driving test, and {ready} of them had lessons first. Of those who "
        f"had lessons, {passed} passed. In all, {passed + lucky} people passed.",
        counts,
        chance,
    )


def counter_put_back(rng: Random) -> Problem:
    red, blue = different(rng, 2, 2, 7)
    stages = from_a_bag("counter", replace=True, red=red, blue=blue)
    colour = pick(("red", "blue"), rng)
    return question(
        f"A bag holds {red} red counters and {blue} blue counters. {someone(rng)} takes one at "
        "random, notes its colour and **puts it back**, and then takes a second at random.",
        stages.to_fill(),
        stages.chance(f"both counters are {colour}", f"{colour} then {colour}"),
    )


def two_stalls(rng: Random) -> Problem:
    name, (hoopla, darts) = someone(rng), [10 * n for n in different(rng, 2, 1, 4)]
    stages = forks(("hoopla", "darts"), either("win", "lose", hoopla), either("win", "lose", darts))
    return question(
        f"At a fair, {name} has one go at hoopla and one go at darts. The probability of winning "
        f"is {hoopla / 100} at hoopla and {darts / 100} at darts. The games are independent.",
        stages.to_fill(("lose", "lose after win", "win after lose", "lose after lose")),
        stages.chance(f"{name} wins both games", "win then win"),
        stages.chance(f"{name} loses both games", "lose then lose"),
    )


def two_boxes(rng: Random) -> Problem:
    (pens, pencils), red, sharp = different(rng, 2, 7, 10), some(rng, 1, 3), some(rng, 5, 6)
    first, second = either("red", "black", red, pens), either("sharp", "blunt", sharp, pencils)
    stages, colour = forks(("pen", "pencil"), first, second), pick(("red", "black"), rng)
    return question(
        f"A box holds {pens} pens: {red} red and the rest black. A pot holds {pencils} pencils: "
        f"{sharp} sharp and the rest blunt. {someone(rng)} takes a pen and a pencil at random.",
        stages.to_fill(),
        stages.chance(f"the pen is {colour} and the pencil is blunt", f"{colour} then blunt"),
    )


def two_sweets(rng: Random) -> Problem:
    name, (mint, toffee) = someone(rng), different(rng, 2, 2, 8)
    stages = from_a_bag("sweet", mint=mint, toffee=toffee)
    return question(
        f"A bag holds {mint} mints and {toffee} toffees. {name} takes a sweet at random and eats "
        "it, and then takes a second sweet at random.",
        stages.to_fill(),
        stages.chance("both sweets are mints", "mint then mint"),
        stages.chance(f"{name} gets one of each kind", "mint then toffee", "toffee then mint"),
    )


def rain_and_the_bus(rng: Random) -> Problem:
    rain, wet, dry = pick((20, 30, 40, 60), rng), pick((30, 40, 60), rng), pick((5, 10, 20), rng)
    late = either("late", "on time", wet), either("late", "on time", dry)
    stages = forks(("weather", "bus"), either("rain", "dry", rain), *late)
    return question(
        f"The probability of rain tomorrow is {rain / 100}. If it rains, the probability that the "
        f"school bus is late is {wet / 100}. If it is dry, that probability is {dry / 100}.",
        stages.to_fill(),
        stages.chance("it is dry and the bus is on time", "dry then on time"),
        stages.chance("the bus is late", "rain then late", "dry then late"),
    )


def two_sets_of_tennis(rng: Random) -> Problem:
    name, first = someone(rng), pick((40, 55, 60, 70), rng)
    up, down = pick((70, 80, 90), rng), pick((20, 30, 40), rng)
    seconds = either("win", "lose", up), either("win", "lose", down)
    stages = forks(("first set", "second set"), either("win", "lose", first), *seconds)
    one = "win then lose", "lose then win"
    return question(
        f"{name} plays two sets of tennis, and wins the first with probability {first / 100}. The "
        f"probability of winning the second is {up / 100} after a win, and {down / 100} after a "
        "loss.",
        stages.to_fill(),
        stages.chance(f"{name} wins at least one set", "win then win", *one),
    )


def socks_in_a_drawer(rng: Random) -> Problem:
    socks = dict(zip(("black", "grey", "white"), different(rng, 3, 2, 5), strict=True))
    stages = from_a_bag("sock", replace=False, **socks)
    return question(
        "A drawer holds {black} black, {grey} grey and {white} white socks. ".format(**socks)
        + f"{someone(rng)} takes two socks at random, one after the other, to wear.",
        stages.to_fill(marks=3),
        stages.chance("the socks are the same colour", *(f"{c} then {c}" for c in socks)),
    )


def moved_counter(rng: Random) -> Problem:
    (red, blue), (reds, blues) = different(rng, 2, 2, 5), different(rng, 2, 2, 6)
    size = reds + blues + 1
    seconds = either("red", "blue", reds + 1, size), either("red", "blue", reds, size)
    reason = f"Bag B then holds {size} counters, with one more of the colour that was moved."
    first = either("red", "blue", red, red + blue)
    stages = forks(("from A", "from B"), first, *seconds, reason=reason)
    return question(
        f"Bag A holds {red} red and {blue} blue counters. Bag B holds {reds} red and {blues} blue "
        "counters. A counter is taken at random from A and **put into B**. Then a counter is taken "
        "at random from B.",
        stages.to_fill(marks=3),
        stages.chance("the counter from B is red", "red then red", "blue then red"),
    )


def n_sweets(rng: Random) -> Problem:
    lemon = some(rng, 3, 7)
    n, top = lemon + some(rng, 2, 8), lemon * (lemon - 1)
    pairs = n * (n - 1)
    both = Problem(
        "Write an expression in $n$ for the probability that both sweets are lemon.",
        Formula(f"{lemon}/n × {lemon - 1}/(n − 1)"),
        marks=2,
        slips={
            f"{lemon}/n × {lemon}/n": "That puts the first sweet back.",
            f"{lemon}/n × {lemon - 1}/n": "There is also one sweet fewer in the bag.",
            f"{lemon}/n + {lemon - 1}/(n − 1)": "Multiply along a path. Do not add.",
        },
        hint="After one lemon sweet is eaten, how many lemon sweets are left? How many sweets?",
        solution=f"The first is lemon with probability {lemon}/n. Then {lemon - 1} of the n − 1 "
        "sweets that are left are lemon. Multiply the two.",
    )
    solved = Problem(
        f"The probability that both are lemon is {Fraction(top, pairs)}. Find $n$.",
        n,
        marks=3,
        slips={n - 1: "That is how many are left after one is eaten.", pairs: "That is n(n − 1)."},
        hint="Put your expression equal to this fraction, and rearrange it into a quadratic.",
        solution=f"{top}/(n(n − 1)) = {Fraction(top, pairs)}, so n² − n − {pairs} = 0.\n"
        f"So (n − {n})(n + {n - 1}) = 0. It cannot be negative, so n = {n}.",
    )
    text = f"There are $n$ sweets in a bag, and {lemon} of them are lemon. {someone(rng)} takes"
    return question(f"{text} one at random and eats it, and then does so again.", both, solved)


EXERCISES = {
    driving_tests: ("A frequency tree", 1),
    counter_put_back: ("A counter, put back", 1),
    two_stalls: ("Two stalls at a fair", 1),
    two_boxes: ("A pen and a pencil", 1),
    two_sweets: ("Two sweets, not put back", 2),
    rain_and_the_bus: ("Rain and the bus", 2),
    two_sets_of_tennis: ("Two sets of tennis", 2),
    socks_in_a_drawer: ("Socks in three colours", 3),
    moved_counter: ("From one bag to another", 3),
    n_sweets: ("There are n sweets", 3),
}
