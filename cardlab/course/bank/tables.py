"""Exam-style exercises on two-way tables and grids of outcomes."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from random import Random

from cardlab.course._shared import some
from cardlab.course.bank._parts import credible, different, picked, question
from cardlab.engine import pick
from cardlab.odds import roll, shade, spinner
from cardlab.odds.blank_tables import BlankTable, Filling
from cardlab.questions.problem import Problem


def _to_fill(
    rng: Random, rows: Sequence[str], columns: Sequence[str], blank: Sequence[str]
) -> tuple[Problem, dict[str, int]]:
    """A table of counts, and its cells by name. Each `blank` can be found from those before it."""
    pairs = [*product(rows, columns)]
    counts = dict(zip(pairs, different(rng, len(pairs), 5, 24), strict=True))
    total = sum(counts.values())
    chances = {pair: Fraction(n, total) for pair, n in counts.items()}
    diagram = BlankTable(chances, [rows, columns], Filling(["", ""], blank, total=total))
    hint = "Look for a row or a column with only one number missing."
    solution = "\n".join(_working(diagram, blank))
    part = Problem("Complete the table.", diagram, marks=3, hint=hint, solution=solution)
    return part, {" and ".join(pair): n for pair, n in counts.items()}


def _working(diagram: BlankTable, blank: Sequence[str]) -> Iterator[str]:
    values = {place.name: place.value for place in diagram._places()}
    sums = [(each.names, str(each.total)) for each in diagram._sums()]
    for at, name in enumerate(blank):
        cells, total = next((c, t) for c, t in sums if {*c, t} & {*blank[at:]} == {name})
        rest = [str(values[each]) for each in cells if each != name]
        working = " + ".join(rest) if name == total else " − ".join([str(values[total]), *rest])
        yield f"“{name}”: {working} = {values[name]}."


def getting_to_school(rng: Random) -> Problem:
    years, ways = ("Year 8", "Year 9"), ("walk", "bus")
    blank = ["Year 8 and bus", "Year 9 and walk", "row Year 9", "column bus", "Year 9 and bus"]
    (table, cells), year = _to_fill(rng, years, ways, blank), pick(years, rng)
    asked = f"Find the probability that a student picked at random is in {year} and walks."
    text = "The table shows how some students in Years 8 and 9 get to school."
    return question(text, table, picked(asked, cells, [f"{year} and walk"], marks=1))


def cinema_snacks(rng: Random) -> Problem:
    snacks, ages = ("popcorn", "ice cream", "nachos"), ("child", "adult")
    blank = ["popcorn and adult", "nachos and child", "ice cream and child", "ice cream and adult"]
    table, cells = _to_fill(rng, snacks, ages, [*blank, "column adult", "total"])
    snack, age = pick(snacks, rng), pick(ages, rng)
    chose, group = [f"{snack} and {each}" for each in ages], [f"{s} and {age}" for s in snacks]
    asked = f"One {age} is picked at random. Find the probability that they chose {snack}."
    text = "Everyone at a film chose one snack. The table shows some of the numbers."
    return question(text, table, picked(asked, cells, chose, group))


def two_spinners(rng: Random) -> Problem:
    return _two_spinners(some(rng, 3, 5), some(rng, 4, 5), some(rng, 4, 6))


@cache
def _two_spinners(first: int, second: int, bar: int) -> Problem:
    total = roll(spinner(range(1, first + 1))) + roll(spinner(range(1, second + 1)))
    squares, size = shade(total.named("the score") > bar), first * second
    number, equal = len(squares.right), len(shade(total == bar).right)
    shaded = Problem(
        f"Shade every outcome with a score of more than {bar}.",
        squares,
        hint="Go along each row in turn.",
        solution=f"A score of exactly {bar} does not count. That leaves {number} squares.",
    )
    chance = Problem(
        f"Find the probability that the score is more than {bar}.",
        lambda a: credible(Fraction(len(a), size)),
        marks=2,
        slips={Fraction(number + equal, size): f"That counts the scores of exactly {bar} too."},
        hint="Every square is equally likely. How many are there?",
        solution=f"There are {first} × {second} = {size} squares, so it is {number}/{size}.",
    )
    text = f"Of two fair spinners, the first is numbered 1 to {first} and the second 1 to {second}."
    return question(f"{text} Both are spun, and the score is their total.", shaded, chance)


EXERCISES = {
    getting_to_school: ("Getting to school", 1),
    two_spinners: ("Two spinners", 1),
    cinema_snacks: ("Snacks at the cinema", 2),
}
