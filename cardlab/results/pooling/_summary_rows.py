"""Telling people's rows from the totals and averages that a teacher has put among them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

from cardlab.results.pooling._batch import Line

_TOTAL = r"(sub-?|grand)?totals?|sum|overall|altogether|combined|everyone|all|whole class|pooled"
_FIGURE = (
    r"averages?|avg|ave|mean|median|mode|range|maximum|minimum|highest|lowest|st\.? ?dev|"
    r"per ?cent(age)?s?|proportion|share|probability|relative frequency|expected|exact|theory|"
    r"theoretical|example|e\.g"
)
_QUALIFIER = (
    r"grand|sub|running|class(es)?|group|table|team|year|period|set|"
    r"for|of|the|per|yes|no|\w|\w*\d\w*"
)
_IS_TOTAL, _IS_FIGURE = (re.compile(rf"\b({each})\b") for each in (_TOTAL, _FIGURE))
_ALL_THREE = re.compile(rf"\b({_TOTAL}|{_FIGURE}|{_QUALIFIER})\b")


class Candidate(NamedTuple):
    line: Line
    label: str  # its words that may call it a total, in small letters
    group: str
    submitted: bool  # a form gave it a time, so a person sent it


def set_aside_summaries(rows: list[Candidate]) -> None:
    people = [row for row in rows if row.line.result and not _is_marked(row)]
    groups: dict[str, Counter[str]] = {}
    for row in people:
        groups.setdefault(row.group, Counter()).update(_counts(row.line))
    everyone = _sum(row.line for row in people)
    named = 2 * sum(bool(row.line.name) for row in people) > len(people)
    runs: list[list[Line]] = [[]]  # of people, between one marked row and the next
    for row in rows:
        if _is_marked(row):
            runs.append([])
        elif row.line.result:
            runs[-1].append(row.line)
    above: Counter[str] = Counter()
    submitted = {row.line for row in rows if row.submitted}
    for run in runs:
        above += _find_unmarked(run, above, named, submitted)
    sums = [_sum(each for each in run if not (each.aside or each.problem)) for run in runs]
    so_far: Counter[str] = Counter()
    for at, row in enumerate(filter(_is_marked, rows)):
        so_far += sums[at]
        _check_marked(row, [sums[at], sums[at + 1], so_far, above, everyone, *groups.values()])


def _is_marked(row: Candidate) -> bool:
    words = (
        _IS_TOTAL.search(row.label)
        or _IS_FIGURE.search(row.label)
        or re.search(r"(?<!\d)%", row.label)
    )
    return bool(words) and not row.submitted


def _check_marked(row: Candidate, sums: list[Counter[str]]) -> None:
    line, counts = row.line, _counts(row.line)
    plainly = not re.search(r"\w", _ALL_THREE.sub("", row.label))
    adds_up = any(all(each[label] == n for label, n in counts.items()) for each in sums)
    if _IS_FIGURE.search(row.label) or not counts:
        if plainly or not (counts or line.problem):
            line.aside, line.problem = "It is worked out, not dealt.", ""
            return
    elif adds_up:
        line.aside, line.problem = "It is a total of other rows.", ""
        return
    line.problem = line.problem or (
        "The other rows do not add up to this total. Correct it, or leave it out."
        if plainly
        else "Its name sounds like a total or an average. Tick it if it is someone’s tally."
    )


def _find_unmarked(
    run: list[Line], earlier: Counter[str], named: bool, submitted: set[Line]
) -> Counter[str]:
    """Marks the rows whose numbers give them away, and returns the sum of the rest."""
    whole: Counter[str] = Counter()
    part: list[Line] = []
    above: Counter[str] = Counter()
    for line in run:
        counts = Counter(_counts(line))
        unnamed = named and not line.name
        is_sum = (len(part) > 1 and counts == above) or (
            whole + earlier != above and counts == whole + earlier
        )
        is_mean = len(part) > 1 and all(n * len(part) == above[k] for k, n in counts.items())
        if counts.total() and line not in submitted and not _predicts(line, part):
            if is_sum and unnamed:
                line.aside = "It has no name, and is the sum of the rows above."
            elif is_sum or (is_mean and unnamed):
                line.problem = (
                    f"It is the {'sum' if is_sum else 'average'} of the rows above. Tick it if "
                    "it is someone’s own tally."
                )
            if is_sum:
                part, above = [], Counter()
                continue
        part.append(line)
        above += counts
        whole += counts
    return whole


def _predicts(line: Line, above: list[Line]) -> bool:
    """Whether it has a prediction of its own. A total has none, or the others' average or sum."""
    if line.result is None or (own := line.result.prediction) is None:
        return False
    others = [each.result.prediction for each in above[-200:] if each.result]
    total = sum(filter(None, others), Fraction(0))
    made = sum(each is not None for each in others)
    return not made or (own != total and abs(own - total / made) > Fraction(1, 100))


def _counts(line: Line) -> Mapping[str, int]:
    return line.result.counts if line.result else {}


def _sum(lines: Iterable[Line]) -> Counter[str]:
    total: Counter[str] = Counter()
    for line in lines:
        total.update(_counts(line))
    return total
