"""Exam-style exercises on the mean and variance of a distribution."""

from fractions import Fraction
from functools import cache
from random import Random

from cardlab.course._shared import some
from cardlab.course.bank._parts import added, credible, question, varied
from cardlab.engine import pick
from cardlab.odds import die, distribution, roll
from cardlab.questions.problem import Problem


def fairground_game(rng: Random) -> Problem:
    return _fairground_game(some(rng, 3, 6), some(rng, 2, 4), pick((10, 12, 20), rng))


@cache
def _fairground_game(sides: int, small: int, large: int) -> Problem:
    prize = roll(die(sides), 2).count(1).map((0, small, large).__getitem__)
    chances, ways, misses = distribution(prize.named("prize")), sides**2, sides - 1
    filled = Problem(
        "Complete the probability distribution of the prize.",
        chances,
        marks=3,
        slips={str(small): {Fraction(misses, ways): "The star can come first or second."}},
        hint="A tree helps: star or no star, and then again.",
        solution=f"There are {sides} × {sides} = {ways} equally likely outcomes. One has two "
        f"stars, {2 * misses} have one star, and {misses} × {misses} = {misses**2} have none.",
    )
    mean = Problem(
        "Find the expected prize, in tokens.",
        lambda a: sum(n * credible(varied(a, a)[str(n)]) for n in (small, large)),
        kind="number",
        marks=2,
        slips={Fraction(small + large, 3): "The three prizes are not equally likely."},
        hint="Multiply each prize by its probability, and add.",
        solution=f"{small} × {2 * misses}/{ways} + {large} × 1/{ways} = {chances.mean}.",
    )
    return question(
        f"At a fair, a wheel has {sides} equal sections, and one of them has a star. You spin it "
        f"twice. You win {large} tokens for two stars, {small} for one, and none otherwise.",
        filled,
        mean,
    )


def find_k(rng: Random) -> Problem:
    more, xs = some(rng, 1, 6), range(1, some(rng, 3, 4) + 1)
    total, first, second = (sum(x**power * (x + more) for x in xs) for power in range(3))
    mean, square = Fraction(first, total), Fraction(second, total)

    def terms(power: int) -> str:
        return " + ".join(f"{x**power} × {x + more}/{total}" for x in xs)

    k = Problem(
        "Find $k$.",
        Fraction(1, total),
        marks=2,
        slips={Fraction(1, len(xs)): "The values are not equally likely."},
        hint="Write each probability in terms of k. What must they add up to?",
        solution=f"The probabilities add up to 1, and {added(x + more for x in xs)}.\n"
        f"So {total}k = 1, and k = 1/{total}.",
    )
    average = Problem(
        "Find $E(X)$.",
        lambda a: first * credible(a),
        marks=2,
        slips={Fraction(sum(xs), len(xs)): "The larger values are more likely, so weight them."},
        hint="Multiply each value by its probability, and add.",
        solution=f"E(X) = {terms(1)} = {mean}.",
    )
    spread = Problem(
        "Find $\\text{Var}(X)$, to 3 significant figures.",
        square - mean**2,
        kind="number",
        form="3 s.f.",
        marks=3,
        slips={square: "That is E(X²). Take E(X)² from it.", square - mean: "Square E(X) first."},
        hint="Var(X) = E(X²) − E(X)².",
        solution=f"E(X²) = {terms(2)} = {square}.\n"
        f"Var(X) = {square} − ({mean})² ≈ {float(square - mean**2):#.3g}.",
    )
    text = f"The random variable $X$ takes the whole numbers from 1 to {xs[-1]}, with"
    return question(f"{text} $P(X = x) = k(x + {more})$.", k, average, spread)


EXERCISES = {fairground_game: ("A fairground game", 2), find_k: ("Find k, mean and variance", 3)}
