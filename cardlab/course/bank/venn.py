"""Exam-style exercises on Venn diagrams and set notation."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from random import Random
from typing import Any

from cardlab.course._shared import some
from cardlab.course.bank._parts import added, different, picked, question
from cardlab.engine import pick, shuffled
from cardlab.odds import events, shade
from cardlab.odds.pictures.venn import Venn
from cardlab.odds.regions import Phrase, region_name, regions_of
from cardlab.questions.problem import Problem
from cardlab.text.numbers import shown
from cardlab.text.wording import listed

_SIGNS = "∩ means “and”, ∪ means “or, or both”, and ′ means “not”."
_LATEX = str.maketrans({"∩": r"\cap", "∪": r"\cup", "′": "'", "|": r"\mid"})


class Sets:
    """A Venn diagram with these sizes, across and then down, and the parts asked about it."""

    def __init__(self, names: Sequence[str], *sizes: Any) -> None:
        self._names, self._regions = names, regions_of(len(names))
        self.diagram = Venn(names, dict(zip(self._regions, sizes, strict=True)), decimals=True)
        self.total, self._is_filled_in = sum(sizes), False

    def to_fill(self, hint: str, *working: str, marks: int = 2) -> Problem:
        """Part (a), which the later parts follow from. Its `working` stops short of the outside."""
        self._is_filled_in = True
        *inside, outside = self.diagram.regions.values()
        last = f"Outside the circles: {self.total} − {shown(sum(inside))} = {shown(outside)}."
        solution = "\n".join([*working, last])
        text = "Complete the Venn diagram."
        return Problem(text, self.diagram, marks=marks, hint=hint, solution=solution)

    def chance(self, event: str, text: str = "", marks: int = 2) -> Problem:
        """`event` is in words or signs. With no `text`, it is asked in its signs."""
        phrase = Phrase(event, self._names)
        wanted, given = (
            [region_name(self._names, each) for each in self._regions if each in regions]
            for regions in (phrase.regions, phrase.given or ())
        )
        text = text or f"Find $P({event.translate(_LATEX)})$."
        cells = self.diagram.regions
        return picked(text, cells, wanted, given, marks=marks, follows=self._is_filled_in)

    def rest_of_each(self) -> list[str]:
        """The working for the two regions beside the overlap."""
        left, both, right, _ = self.diagram.regions.values()
        return [
            f"“{name} only”: {shown(own + both)} − {shown(both)} = {shown(own)}."
            for name, own in zip(self._names, (left, right), strict=True)
        ]


@cache
def _shadings(sets: int) -> dict[str, Problem]:
    """Parts that each ask for one set to be shaded, by its signs. The easier come first."""
    names = "ABC"[:sets]
    a, b, *more = events({region_name(names, each): 1 for each in regions_of(sets)}, 2**sets)
    asked = {"A ∩ B": a & b, "A ∪ B": a | b, "A′": ~a, "B′": ~b}
    asked |= {"A ∩ B′": a & ~b, "A′ ∩ B": ~a & b, "A′ ∪ B": ~a | b, "A ∪ B′": a | ~b}
    for c in more:
        asked = {"A ∩ (B ∪ C)": a & (b | c), "(A ∩ B) ∪ C": a & b | c, "A ∩ B ∩ C′": a & b & ~c}
        asked |= {"(A ∪ B) ∩ C′": (a | b) & ~c, "A′ ∩ (B ∪ C)": ~a & (b | c)}
        asked |= {"(A ∪ C)′ ∩ B": ~(a | c) & b, "(A ∪ B)′ ∪ C": ~(a | b) | c}
    return {
        signs: Problem(
            f"Shade ${signs.translate(_LATEX)}$.",
            shading := shade(event),
            hint=f"{_SIGNS} Try each region in turn.",
            solution=f"{_SIGNS}\nSo shade {listed(f'“{name}”' for name in shading.right)}.",
        )
        for signs, event in asked.items()
    }


def read_a_venn(rng: Random) -> Problem:
    sets, one = Sets(["choir", "band"], *different(rng, 4, 2, 15)), pick(("choir", "band"), rng)
    return question(
        "The Venn diagram shows how many students in a year group are in the choir and the band. "
        "One of the students is picked at random.",
        sets.chance("both", "Find the probability that the student is in both.", 1),
        sets.chance(one, f"Find the probability that the student is in the {one}."),
        shows=sets.diagram,
    )


def cats_and_dogs(rng: Random) -> Problem:
    cat, both, dog, neither = different(rng, 4, 2, 12)
    sets = Sets(["cat", "dog"], cat, both, dog, neither)
    return question(
        f"In a class of {sets.total} students, {cat + both} have a cat and {dog + both} have a "
        f"dog. These numbers include {both} who have both. One student is picked at random.",
        sets.to_fill("Start with the overlap. It is part of both circles.", *sets.rest_of_each()),
        sets.chance("neither", "Find the probability that the student has neither pet.", 1),
    )


def sorting_tickets(rng: Random) -> Problem:
    last, (a, b) = some(rng, 15, 24), pick(((2, 3), (2, 5), (3, 4), (3, 5), (4, 6)), rng)
    tickets = range(1, last + 1)
    found = {r: [n for n in tickets if (n % a == 0, n % b == 0) == r] for r in regions_of(2)}
    sets = Sets(["A", "B"], *map(len, found.values()))
    lists = [
        f"“{region_name('AB', r)}”: {len(found[r])} ({listed(found[r])})." for r in found if any(r)
    ]
    return question(
        f"Raffle tickets are numbered from 1 to {last}, and one is drawn at random.\n"
        f"Set A is the multiples of {a}, and set B is the multiples of {b}.\n"
        "The Venn diagram will show **how many** tickets are in each region.",
        sets.to_fill("List each set. Which numbers are in both lists?", *lists),
        sets.chance("A or B", "Find the probability that the ticket drawn is in A or B or both."),
    )


def shade_two_sets(rng: Random) -> Problem:
    parts = [*_shadings(2).values()]
    return question("A and B are two sets.", pick(parts[:4], rng), pick(parts[4:], rng))


def two_languages(rng: Random) -> Problem:
    french, both, spanish, neither = different(rng, 4, 3, 14)
    sets = Sets(["French", "Spanish"], french, both, spanish, neither)
    inside, each = sets.total - neither, f"{french + both} + {spanish + both}"
    return question(
        f"Of {sets.total} students, {french + both} study French, {spanish + both} study Spanish "
        f"and {neither} study neither. One of the students is picked at random.",
        sets.to_fill(
            "How many study at least one? Compare that with the two subjects added together.",
            f"{sets.total} − {neither} = {inside} study at least one.",
            f"{each} counts the overlap twice, so the overlap is {each} − {inside} = {both}.",
            *sets.rest_of_each(),
            marks=3,
        ),
        sets.chance("exactly one", "Find the probability that they study exactly one of the two."),
    )


def set_notation(rng: Random) -> Problem:
    sets = Sets("AB", *different(rng, 4, 2, 15))
    return question(
        "The Venn diagram shows how many members of a sports club do athletics (A) and badminton "
        "(B). One member is picked at random.",
        sets.chance(pick(("A ∪ B", "A′", "B′"), rng)),
        sets.chance(pick(("A ∩ B′", "A′ ∩ B", "A′ ∪ B", "A ∪ B′"), rng)),
        shows=sets.diagram,
    )


def three_fruits(rng: Random) -> Problem:
    sets = Sets(["apples", "pears", "plums"], *different(rng, 8, 2, 14))
    one, number = pick(("apples", "pears", "plums"), rng), pick(("one", "two"), rng)
    return question(
        "A survey asked people which of three fruits they like. The Venn diagram shows the "
        "results. One of the people is picked at random.",
        sets.chance(one, f"Find the probability that they like {one}."),
        sets.chance(
            f"exactly {number}",
            f"Find the probability that they like exactly {number} of the fruits.",
        ),
        shows=sets.diagram,
    )


def three_clubs(rng: Random) -> Problem:
    (art, chess, drama, none), (ac, ad, cd, every) = (
        different(rng, 4, 7, 16),
        different(rng, 4, 2, 6),
    )
    sets = Sets(["art", "chess", "drama"], art, ac, chess, ad, every, cd, drama, none)
    rows = {"art": (art, ac, ad), "chess": (chess, ac, cd), "drama": (drama, ad, cd)}
    whole = {club: sum(row) + every for club, row in rows.items()}
    return question(
        f"{sets.total} students were asked which clubs they go to.\n"
        + "{art} go to art, {chess} to chess and {drama} to drama.\n".format(**whole)
        + f"{ac + every} go to art and chess, {ad + every} to art and drama, and {cd + every} to "
        f"chess and drama.\nAll of these numbers include the {every} who go to all three.",
        sets.to_fill(
            "Start in the middle, and work outwards.",
            f"Put {every} in the middle. Take it from each pair, to leave {ac}, {ad} and {cd}.",
            *(
                f"“{c} only”: {whole[c]} − {x} − {y} − {every} = {n}."
                for c, (n, x, y) in rows.items()
            ),
            marks=4,
        ),
        sets.chance(
            "chess given art",
            "A member of the art club is picked at random. Find the probability that they also go "
            "to the chess club.",
        ),
    )


def venn_of_probabilities(rng: Random) -> Problem:
    a, both, b = (Fraction(n, 20) for n in different(rng, 3, 1, 7))
    sets = Sets("AB", a, both, b, 1 - a - both - b)
    p, q, either = shown(a + both), shown(b + both), shown(a + both + b)
    return question(
        f"For two events, $P(A) = {p}$, $P(B) = {q}$ and $P(A \\cup B) = {either}$.",
        sets.to_fill(
            "P(A ∪ B) = P(A) + P(B) − P(A ∩ B).",
            f"P(A ∩ B) = {p} + {q} − {either} = {shown(both)}.",
            *sets.rest_of_each(),
            marks=3,
        ),
        sets.chance(pick(("A′ ∪ B", "A ∪ B′"), rng)),
        sets.chance(pick(("A | B", "B | A", "A | B′", "B | A′"), rng)),
    )


def shade_three_sets(rng: Random) -> Problem:
    return question("A, B and C are three sets.", *shuffled(_shadings(3).values(), rng)[:2])


def venn_with_algebra(rng: Random) -> Problem:
    x, times, more, neither = some(rng, 3, 9), some(rng, 2, 4), some(rng, 2, 7), some(rng, 4, 12)
    sets = Sets(["swim", "cycle"], times * x, x, x + more, neither)
    return question(
        f"Of {sets.total} people at a camp, $x$ both swim and cycle, ${times}x$ swim but do not "
        f"cycle, and $x + {more}$ cycle but do not swim. The other {neither} do neither.",
        sets.to_fill(
            "The four regions add up to the total. Find x, and then put a number in each region.",
            f"{times}x + x + (x + {more}) + {neither} = {sets.total}, so x = {x}.",
            f"The circles hold {added([times * x, x, x + more])}.",
            marks=3,
        ),
        sets.chance(
            "swim given cycle",
            "Someone who cycles is picked at random. Find the probability that they also swim.",
        ),
    )


EXERCISES = {
    read_a_venn: ("Read a Venn diagram", 1),
    cats_and_dogs: ("Pets in a class", 1),
    sorting_tickets: ("Sorting raffle tickets", 1),
    shade_two_sets: ("Shade a set", 2),
    two_languages: ("French and Spanish", 2),
    set_notation: ("Set notation", 2),
    three_fruits: ("Read three sets", 2),
    three_clubs: ("Three clubs", 3),
    venn_of_probabilities: ("A Venn diagram of probabilities", 3),
    shade_three_sets: ("Shade among three sets", 3),
    venn_with_algebra: ("A Venn diagram with algebra", 3),
}
