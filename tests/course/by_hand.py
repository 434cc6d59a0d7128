"""Plain counting, to check the first five probability lessons without the odds library."""

import re
from fractions import Fraction
from itertools import product

from cardlab.questions.problem import version

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZθ"
# Each cube card, in alphabetical order, as the words that describe it.
CUBE = [
    {f"a {face}", f"a {suit} card", f"a {number}"}
    for face, suit, number in product(
        ("Jack", "Queen", "King"), ("Rock", "Paper", "Scissors"), (1, 2, 3)
    )
]


def share(outcomes, test):
    results = [bool(test(outcome)) for outcome in outcomes]
    return Fraction(sum(results), len(results))


def numbers(problem):
    return [int(each) for each in re.findall(r"\d+", re.sub(r"(?<=\d),(?=\d)", "", problem.text))]


def found(pattern, problem):
    return re.search(pattern, problem.text).groups()


def places(problem):
    return [LETTERS.index(card.letter) for card in problem.cards]


def is_between(a, b, c):
    return min(a, b) < c < max(a, b)


def check_versions(exercise, solve):
    """Every version agrees with `solve`, which has only what the student is shown."""
    problems = [version(exercise, seed, 0) for seed in range(80)]
    assert len({(each.text, tuple(each.cards)) for each in problems}) >= 6
    for problem in problems:
        assert problem.answer == solve(problem), problem
        assert problem.slips, problem
        assert problem.answer not in problem.slips, problem
        if isinstance(problem.answer, Fraction):
            rounded = f"{float(problem.answer):#.2g}"
            # Only a slip that rounds to the same calls for another digit.
            shared = rounded in [f"{float(slip):#.2g}" for slip in problem.slips]
            assert problem.mark(rounded).verdict in {"right", "unclear" if shared else ""}, problem
