"""Noticing when results that arrived separately are one person's."""

from collections import Counter
from collections.abc import Hashable, Iterable

from cardlab.results.pooling._batch import Batch, Line
from cardlab.results.pooling._sheets import Sheet, tidy

_PAST_CHANCE = 3  # more rows than this are not alike by chance


def link(new: Sheet, old: Sheet) -> bool:
    """Gives rows of `new` their people from `old`. Returns whether it is a version of that sheet.

    A name alone is never enough, as two classes may each have a Sam.
    """
    same = _is_a_version(new, old)
    before: dict[Hashable, list[Line]] = {}
    for line in _tallies(old):
        before.setdefault(_key(line, same), []).append(line)
    for line in _tallies(new):
        if twins := before.get(_key(line, same)):
            line.who = twins.pop(0).who
    return same


def _key(line: Line, same_sheet: bool) -> Hashable:
    if same_sheet:
        return tidy(line.name) or _content(line)
    return (line.time, _content(line)) if line.time else line


def _is_a_version(new: Sheet, old: Sheet) -> bool:
    fewer, more = sorted(([_content(line) for line in _tallies(s)] for s in (new, old)), key=len)
    if not fewer:
        return False
    names = [{name for name, _ in rows} for rows in (fewer, more)]
    one_file = new.origin is not None and new.origin == old.origin
    if names[0] == {""}:
        if all(any(line.time for line in sheet.lines) for sheet in (new, old)):
            return False  # their times tell, row by row
        if len(fewer) > _PAST_CHANCE or one_file:
            return (len(fewer) == len(more) and _nearly(fewer, more)) or fewer == more[: len(fewer)]
        return fewer == more and (new.origin is None or old.origin is None)
    alike = (Counter(fewer) & Counter(more)).total()
    if names[0] <= names[1]:
        return one_file or 2 * alike >= len(fewer) or (len(names[0]) > _PAST_CHANCE and alike > 0)
    return alike >= _PAST_CHANCE and 2 * alike >= len(fewer)


def _nearly(one: list[tuple[str, str]], other: list[tuple[str, str]]) -> bool:
    return 4 * sum(a != b for a, b in zip(one, other, strict=True)) <= len(one)


def settle(batches: Iterable[Batch]) -> None:
    """Keeps each person's latest result, and points out those that may be repeats."""
    latest: dict[Hashable, Line] = {}
    lines = [(batch, line) for batch in batches for line in batch.lines]
    waiting = {batch for batch in dict(lines) if batch.problems}
    for batch, line in lines:
        line.repeats, line.doubt = None, ""
        if batch in waiting or line.result is None:
            continue
        if (old := latest.setdefault(line.who, line)) is line:
            continue
        if line.result == old.result or line.lateness < old.lateness:
            line.repeats = old
        else:
            old.repeats, latest[line.who] = line, line
    alike: dict[Hashable, list[tuple[Batch, Line]]] = {}
    for batch, line in lines:
        if line.ticked and batch not in waiting:
            alike.setdefault(tidy(line.name) or _content(line), []).append((batch, line))
    for (batch, first), *others in alike.values():
        # Words that stand beside many codes, such as "here is mine", are nobody's name.
        for where, line in others if len(others) < _PAST_CHANCE else ():
            if line.tick is None and not (where is batch and isinstance(batch, Sheet)):
                line.doubt = (
                    f"It has the same {'name' if line.name else 'numbers'} as "
                    f"{first.place[0].lower()}{first.place[1:]} in {batch.title}. "
                    "Untick one if they are one person’s."
                )


def _tallies(sheet: Sheet) -> list[Line]:
    return [line for line in sheet.lines if line.result and not line.aside]


def _content(line: Line) -> tuple[str, str]:
    counts, *guesses = line.result or ({},)
    return tidy(line.name), repr((sorted(counts.items()), guesses))
