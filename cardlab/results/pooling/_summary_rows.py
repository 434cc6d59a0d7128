"""Telling people's rows from the totals and averages that a teacher has put among them."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction

from cardlab.results.pooling._batch import Batch, Line
from cardlab.screens.explorers.class_results import total_of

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
_IS_FIGURE = re.compile(rf"\b({_FIGURE})\b")
_IS_MARKED = re.compile(rf"\b({_TOTAL}|{_FIGURE})\b|(?<!\d)%")
_ALL_THREE = re.compile(rf"\b({_TOTAL}|{_FIGURE}|{_QUALIFIER})\b")


def set_aside_summaries(lines: list[Line]) -> None:
    marked: list[Line] = []
    runs: list[list[Line]] = [[]]  # of people, between one marked row and the next
    groups: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for line in lines:
        if _IS_MARKED.search(line.label) and not _is_submitted(line):
            marked.append(line)
            runs.append([])
        elif line.result:
            runs[-1].append(line)
            groups[line.group].update(line.counts)
    people = [line for run in runs for line in run]
    named = 2 * sum(bool(line.name) for line in people) > len(people)
    above: Counter[str] = Counter()
    for run in runs:
        above += _find_unmarked(run, above, named)
    sums = [total_of(e.counts for e in run if not (e.aside or e.problem)) for run in runs]
    everyone, so_far = total_of(groups.values()), Counter[str]()
    for at, line in enumerate(marked):
        so_far += sums[at]
        _check_marked(line, [sums[at], sums[at + 1], so_far, above, everyone, *groups.values()])


def _is_submitted(line: Line) -> bool:
    """Whether a form gave it a time, so that a person sent it."""
    return bool(re.search(r"\d:\d", line.time))


def _check_marked(line: Line, sums: list[Counter[str]]) -> None:
    plainly = not re.search(r"\w", _ALL_THREE.sub("", line.label))
    if _IS_FIGURE.search(line.label) or not line.counts:
        if plainly or not (line.counts or line.problem):
            line.aside, line.problem = "It is worked out, not dealt.", ""
            return
    elif any(all(each[label] == n for label, n in line.counts.items()) for each in sums):
        line.aside, line.problem = "It is a total of other rows.", ""
        return
    line.problem = line.problem or (
        "The other rows do not add up to this total. Correct it, or leave it out."
        if plainly
        else "Its name sounds like a total or an average. Tick it if it is someone’s tally."
    )


def _find_unmarked(run: list[Line], earlier: Counter[str], named: bool) -> Counter[str]:
    """Marks the rows whose numbers give them away, and returns the sum of the rest."""
    whole: Counter[str] = Counter()
    part: list[Line] = []
    above: Counter[str] = Counter()
    for line in run:
        counts = Counter(line.counts)
        unnamed = named and not line.name
        is_sum = (len(part) > 1 and counts == above) or (
            whole + earlier != above and counts == whole + earlier
        )
        is_mean = len(part) > 1 and all(n * len(part) == above[k] for k, n in counts.items())
        if counts.total() and not _is_submitted(line) and not _predicts(line, part):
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


def set_aside_totals_of_tabs(tabs: Sequence[Batch]) -> None:
    """A workbook often has a tab that only adds up the others."""
    totals = {}
    for tab in tabs:
        if len(people := [line.counts for line in tab.lines if line.ticked]) > 1:
            totals[frozenset(total_of(people).items())] = tab
    for tab in tabs:
        for line in tab.lines:
            if line.result and totals.get(frozenset(line.counts.items()), tab) is not tab:
                line.aside, line.problem = "It is the total of another tab.", ""
