"""What the exam-style exercises share: lettered parts, and parts that many of them ask."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import Any

from cardlab.engine import pick, shuffled
from cardlab.questions.problem import Problem
from cardlab.text.numbers import exact, shown
from cardlab.text.wording import listed

NAMES = ("Asha", "Ben", "Chloe", "Dev", "Elif", "Femi", "Hana", "Jon", "Mei", "Omar")
OPPOSITE = "That is the probability that it does not happen."


def question(text: str, *parts: Problem, shows: Any = None) -> Problem:
    return Problem(text, parts=dict(zip("abcd", parts, strict=False)), shows=shows)


def someone(rng: Random) -> str:
    return pick(NAMES, rng)


def different(rng: Random, number: int, least: int, most: int) -> list[int]:
    """So many whole numbers, no two alike."""
    return shuffled(range(least, most + 1), rng)[:number]


def table(*rows: Sequence[object]) -> str:
    """In Markdown, on lines of its own."""
    top, *rest = (f"| {' | '.join(map(str, row))} |" for row in rows)
    return "\n".join(["", top, "|---" * len(rows[0]) + "|", *rest])


def added(terms: Iterable[Any]) -> str:
    """Such as "3 + 4 = 7", or only "7" if there is nothing to add."""
    terms = list(map(exact, terms))
    return f"{' + '.join(map(shown, terms))} = " * (len(terms) > 1) + shown(sum(terms))


def credible(chance: Any) -> Fraction:
    """A probability to follow through from. A guess of 0 or 1 would make the next part free."""
    if not 0 < chance < 1:
        raise ValueError(f"Nothing follows from a probability of {chance}.")
    return Fraction(exact(chance))


def varied(values: Mapping[str, Any], names: Iterable[str]) -> Mapping[str, Any]:
    """A diagram to follow through from. One number in all these places is only a guess."""
    if len({values[name] for name in names}) == 1:
        raise ValueError("Nothing follows from the same number in every box.")
    return values


def expected(text: str, trials: int, chance: Fraction) -> Problem:
    """How often to expect the event whose probability is part (a)."""
    times, written = trials * chance, shown(chance)
    return Problem(
        text,
        lambda a: trials * credible(a),
        kind="count",
        marks=2,
        slips={trials - times: "That is how often to expect it not to happen."},
        hint="Multiply the probability by the number of trials.",
        solution=f"Expected number = trials × probability = {trials} × {written} = {times}.",
    )


def picked(
    text: str,
    cells: Mapping[str, Any],
    event: Sequence[str],
    given: Sequence[str] = (),
    *,
    marks: int = 2,
    follows: bool = True,
) -> Problem:
    """The probability of some `cells` of a Venn diagram or table. It `follows` from part (a)."""
    wanted = [name for name in event if name in (given or cells)]
    total = sum(cells.values())
    write = float if total == 1 and not given else Fraction  # a float is shown as a decimal

    def size(names: Iterable[str], values: Mapping[str, Any] = cells) -> Fraction:
        return Fraction(sum(values[name] for name in names))

    def answer(a: Mapping[str, Any]) -> Any:
        return write(
            credible(size(wanted, varied(a, cells)) / (size(given, a) if given else total))
        )

    def working(names: Sequence[str]) -> str:
        return f"{listed(f'“{name}”' for name in names)}: {added(cells[name] for name in names)}"

    top, bottom = size(wanted), size(given or cells)
    slips, lines = {1 - top / bottom: OPPOSITE}, [f"You want {working(wanted)}."]
    hint = "Pick out every number that fits, and compare them with the total."
    if given:
        slips[top / size(event)] = (
            "That is the other way round. Divide by the size of the given group."
        )
        slips[top / total] = "That is out of the whole. Look only at the given group."
        hint = "You are given a group to pick from. Use that group as the total."
        lines.insert(0, f"Look only at {working(given)}.")
    else:
        slips[top / (total - top)] = "Divide by the total, and not by the rest."
        for name in wanted if len(wanted) > 1 else ():
            slips[(top - cells[name]) / total] = f"That leaves out “{name}”."
    if bottom != 1:
        simpler = f" = {top / bottom}" * (bottom != (top / bottom).denominator)
        lines.append(f"So the probability is {shown(top)}/{shown(bottom)}{simpler}.")
    return Problem(
        text,
        answer if follows else answer(cells),
        marks=marks,
        slips={write(slip): said for slip, said in slips.items() if slip < 1},
        hint=hint,
        solution="\n".join(lines),
    )
