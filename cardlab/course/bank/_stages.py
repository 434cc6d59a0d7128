"""A tree of two stages, and the parts that are asked about one."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from math import prod
from typing import Any

from cardlab.course.bank._parts import OPPOSITE, credible, varied
from cardlab.odds import random_cards, tree
from cardlab.odds.paths import Branch, Path, Paths
from cardlab.odds.pictures.trees import FrequencyTree, Tree
from cardlab.questions.problem import Problem
from cardlab.text.numbers import shown

_ADD_TO_ONE = "The branches from any one point add up to 1."
_MOST_KEPT = 2000  # parts, since many in a class get the same numbers
Fork = tuple[tuple[str, str], ...]  # each outcome's probability, as it is written


class Stages:
    """The tree is part (a), and the others follow from it. A path is named "red then blue"."""

    def __init__(self, diagram: Tree, hint: str, reason: str) -> None:
        self._diagram, self._hint, self._reason = diagram, hint, reason
        places = diagram._diagram._places()
        self._written = {each.name: each.written for each in places if each.group == "branches"}
        self._chances = {each.name: each.value for each in places}
        self._paths = {each.name: each for each in places if each.group == "ends"}
        # What the paths are all out of, so that they can be added by eye. Decimals have nothing.
        tops_and_bottoms = (each.split("/") for each in self._along(next(iter(self._paths))))
        self._out_of = prod(int(each[-1]) if each[1:] else 0 for each in tops_and_bottoms)
        self._as_given = Fraction if self._out_of else float

    @lru_cache(_MOST_KEPT)  # noqa: B019
    def to_fill(self, blank: tuple[str, ...] | None = None, marks: int = 2) -> Problem:
        about: dict[str, Any] = {"hint": self._hint, "solution": self._reason, "blank": blank}
        return Problem("Complete the tree diagram.", self._diagram, marks=marks, **about)

    def counts(self, total: int) -> Tree:
        return FrequencyTree(self._diagram._found, total)

    @lru_cache(_MOST_KEPT)  # noqa: B019
    def chance(self, text: str, *paths: str) -> Problem:
        """That one of these paths is taken."""
        total, others = self._sum(paths), [each for each in self._paths if each not in paths]
        slips, lines = {1 - total: OPPOSITE}, self._working(paths)
        if len(paths) == 1:
            first, second = (Fraction(self._chances[name]) for name in self._paths[paths[0]].along)
            slips[second] = "That is only the second branch. Use the whole path."
            slips[first + second] = "Multiply along a path. Do not add."
            hint = "Find the one path that fits, and multiply along it."
        else:
            slips |= {total - self._sum([p]): f"That leaves out the path “{p}”." for p in paths}
            hint = "Multiply along each path that fits. Then add the paths."
        if len(others) == 1:
            rest = f"1 − {self._write(1 - total)} = {self._write(total)}"
            lines = [*self._working(others), f"Every other path fits, so it is {rest}."]
        return Problem(
            f"Find the probability that {text}.",
            lambda a: self._as_given(credible(self._sum(paths, a))),
            marks=2,
            slips={self._as_given(slip): said for slip, said in slips.items() if slip < 1},
            hint=hint,
            solution="\n".join(lines),
        )

    def backwards(self, text: str, path: str) -> Problem:
        """That this path was taken, given how it ends. Part (b) is the probability of that end."""
        first, last = self._paths[path].route
        both = self._sum([path])
        known = self._sum(name for name, end in self._paths.items() if end.route[-1] == last)
        return Problem(
            text,
            lambda a, b: credible(self._sum([path], a) / credible(b)),
            marks=2,
            slips={
                1 - both / known: OPPOSITE,
                self._chances[first]: "That is the probability before you were told anything.",
                self._chances[self._paths[path].along[-1]]: "That is the other way round.",
                both: "That is the probability of both. Divide it by your answer to (b).",
            },
            hint=f"Two paths end in “{last}”. What share of their total is the one that you want?",
            solution=f"P({first} given {last}) = P({first} and {last}) ÷ P({last})\n"
            f"= {self._write(both)} ÷ {self._write(known)} = {both / known}.",
        )

    def _sum(self, paths: Iterable[str], chances: Mapping[str, Any] | None = None) -> Fraction:
        known = varied(chances, self._written) if chances else self._chances
        return Fraction(
            sum(prod(known[name] for name in self._paths[path].along) for path in paths)
        )

    def _along(self, path: str) -> list[str]:
        return [self._written[name] for name in self._paths[path].along]

    def _write(self, chance: Fraction) -> str:
        return f"{chance * self._out_of}/{self._out_of}" if self._out_of else shown(chance)

    def _working(self, paths: Sequence[str]) -> list[str]:
        ends = [self._write(self._sum([path])) for path in paths]
        lines = [
            f"P({path}) = {' × '.join(self._along(path))} = {end}"
            for path, end in zip(paths, ends, strict=True)
        ]
        total = f"Add the paths: {' + '.join(ends)} = {self._write(self._sum(paths))}."
        return lines + [total] * (len(paths) > 1)


@cache
def from_a_bag(noun: str, *, replace: bool = False, **bag: int) -> Stages:
    diagram, size = tree(*random_cards(bag, 2, replace=replace), noun=noun), sum(bag.values())
    reason = f"It is not put back, so {size - 1} are left, with one fewer of the kind taken."
    if replace:
        reason = "It is put back, so the second pick has the same probabilities as the first."
    hint = f"What is there to pick from when the second {noun} is taken?"
    return Stages(diagram, hint, f"The first {noun} is one of {size}. {reason}")


def either(this: str, that: str, top: int, bottom: int = 0) -> Fork:
    """`this` has a probability of top/bottom, or with no bottom, `top` hundredths as a decimal."""
    tops = {this: top, that: (bottom or 100) - top}
    return tuple((name, f"{n}/{bottom}" if bottom else str(n / 100)) for name, n in tops.items())


@lru_cache(_MOST_KEPT)
def forks(headings: tuple[str, str], first: Fork, *seconds: Fork, reason: str = "") -> Stages:
    """One second fork for each first outcome, or a single one if the stages are independent."""

    def branches(fork: Fork) -> list[Branch]:
        return [Branch(name, name, Fraction(written), written) for name, written in fork]

    if len(seconds) == 1:
        seconds *= len(first)
        reason = "The stages are independent, so both second pairs of branches are the same."
    paths = [
        Path((start, end), Fraction(0), Fraction(1))
        for start, second in zip(branches(first), seconds, strict=True)
        for end in branches(second)
    ]
    reason = reason or "Each second pair of branches depends on what happened first."
    diagram = Tree(Paths([*headings], paths, shown, sources=(None, None)), None, None)
    return Stages(diagram, _ADD_TO_ONE, f"{_ADD_TO_ONE} {reason}")
