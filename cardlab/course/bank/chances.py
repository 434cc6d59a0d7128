"""Exam-style exercises on one event."""

from fractions import Fraction
from random import Random

from cardlab.cards.art.dice import spinner_face
from cardlab.course._shared import some
from cardlab.course.bank._parts import added, credible, different, expected, question, someone
from cardlab.engine import pick, shuffled
from cardlab.questions.problem import Problem
from cardlab.text.wording import listed
from cardlab.ui.nodes import el, picture


def bag_of_sweets(rng: Random) -> Problem:
    kinds = pick(((2, 4, 5), (2, 6, 7), (3, 5, 6), (3, 6, 7), (4, 5, 7), (5, 7, 8)), rng)
    lemon, mint, toffee = sweets = [2 * n for n in shuffled(kinds, rng)]  # so that it cancels
    chance = Fraction(mint, total := sum(sweets))
    is_mint = Problem(
        "Find the probability that it is a mint. Give a fraction in its simplest form.",
        chance,
        form="simplest",
        marks=2,
        slips={
            Fraction(1, 3): "There are three kinds, but they are not equally likely.",
            Fraction(mint, lemon + toffee): "Divide by all the sweets, and not by the others.",
        },
        hint="How many sweets are there altogether? How many of them are mints?",
        solution=f"There are {added(sweets)} sweets.\nSo P(mint) = {mint}/{total} = {chance}.",
    )
    is_not = Problem(
        "Find the probability that it is **not** a mint.",
        lambda a: 1 - credible(a),
        slips={Fraction(2, 3): "The three kinds are not equally likely."},
        hint="It is either a mint or not, so the two probabilities add up to 1.",
        solution=f"1 − {chance} = {1 - chance}.",
    )
    text = f"A bag holds {lemon} lemon drops, {mint} mints and {toffee} toffees."
    return question(f"{text} {someone(rng)} takes one sweet at random.", is_mint, is_not)


def could_it_be_a_probability(rng: Random) -> Problem:
    small, large = sorted(different(rng, 2, 2, 9))
    can = [f"0.{small}", f"{small}/{large}", f"{10 * large + 5}%", "0", "1"]
    cannot = [f"1.{large}", f"{large}/{small}", f"1{small}0%", f"−0.{large}", str(large)]
    right = shuffled(can, rng)[: some(rng, 2, 4)]
    choices = shuffled([*right, *shuffled(cannot, rng)[: 6 - len(right)]], rng)
    said = {each: f"{each} is {'below 0' if '−' in each else 'more than 1'}." for each in cannot}
    said |= {"0": "An impossible event has probability 0.", "1": "A certain one has probability 1."}
    return Problem(
        "Which of these numbers could be a probability?",
        set(right),
        choices=choices,
        marks=2,
        slips={each: said[each] for each in choices if each in said},
        hint="What is the probability of something impossible? And of something certain?",
        solution="A probability is from 0 to 1, which is from 0% to 100%.\n"
        f"That leaves {listed(each for each in choices if each in right)}.",
    )


def fair_spinner(rng: Random) -> Problem:
    numbers = different(rng, size := pick((5, 6, 8), rng), 1, 9)
    bar, spins = pick(sorted(numbers)[1:-1], rng), size * pick((10, 15, 20, 30), rng)
    above = sorted(n for n in numbers if n > bar)
    chance = Fraction(len(above), size)
    once = Problem(
        f"It is spun once. Find the probability that it lands on a number greater than {bar}.",
        chance,
        slips={chance + Fraction(1, size): f"{bar} is not greater than {bar}, so leave it out."},
        hint="Count the sections that fit, and then count all the sections.",
        solution=f"That means {listed(above, 'or')}, so the probability is {len(above)}/{size}.",
    )
    often = (
        f"It is spun {spins} times. How many times would you expect a number greater than {bar}?"
    )
    face = picture(spinner_face([*map(str, numbers)], [1 / size] * size, 0), "0 0 100 100")
    return question(
        f"A fair spinner has {size} equal sections, numbered {listed(sorted(numbers))}.",
        once,
        expected(often, spins, chance),
        shows=el("div", face, role="img", aria_label="The spinner", style="width:9rem"),
    )


def beads_in_a_ratio(rng: Random) -> Problem:
    blue, green = shuffled(pick(((1, 3), (2, 3), (1, 4), (3, 5), (3, 4), (2, 5)), rng), rng)
    share, shares = pick((5, 8, 10, 12), rng), blue + green
    rest = share * shares  # in hundredths
    return Problem(
        "A jar holds only red, blue and green beads. The probability that a bead taken at random "
        f"is red is {(100 - rest) / 100}. The ratio of blue beads to green beads is {blue} : "
        f"{green}. Find the probability that the bead is blue.",
        share * blue / 100,
        marks=3,
        slips={
            rest / 200: "Blue and green are not equally likely. Use the ratio.",
            Fraction(blue, shares): "That leaves out the red beads.",
            share * green / 100: "That is the probability of green.",
        },
        hint="Find the probability that it is not red, and share that in the ratio.",
        solution=f"P(blue or green) = 1 − {(100 - rest) / 100} = {rest / 100}.\n"
        f"Blue has {blue}/{shares} of that, which is {share * blue / 100}.",
    )


EXERCISES = {
    could_it_be_a_probability: ("Could it be a probability?", 1),
    bag_of_sweets: ("A bag of sweets", 1),
    fair_spinner: ("A fair spinner", 1),
    beads_in_a_ratio: ("Beads in a ratio", 2),
}
