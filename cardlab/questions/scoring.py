"""Marks an Attempt's tries, and scores it. docs/marks.md gives the scheme and its reasons."""

import re
from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from itertools import takewhile
from typing import NamedTuple

from cardlab.questions.attempt import Attempt, Event, Version
from cardlab.questions.problem import Problem, digest_of

_POINTS = (1, 0.5, 0.25)  # by the number of wrong tries and hints before the right answer
_STUMBLES = {f"{points:g}": number for number, points in enumerate(_POINTS)}


class Outcome(StrEnum):
    FIRST = "right first time"
    LATER = "right later"
    HELPED = "right after help"
    UNSOLVED = "not solved"
    UNTRIED = "not tried"
    UNMARKED = "not marked"  # the question has changed, or its notebook is missing


class Grade(NamedTuple):
    outcome: Outcome
    points: float = 0  # out of 1

    @property
    def solved(self) -> bool:
        return self.outcome in (Outcome.FIRST, Outcome.LATER, Outcome.HELPED)


def score(attempt: Attempt) -> Grade:
    """The best of its right tries, each judged by what it had seen. It needs no notebook."""
    if marks := [each for each in attempt.events.values() if each.kind == "mark"]:
        points, _, outcome = marks[-1].text.partition(" ")
        return Grade(Outcome(outcome), int(points) if points.isdecimal() else float(points))
    events, grades = attempt.counted, []
    for right in (each for each in events if each.verdict == "right"):
        seen = attempt.seen_by(right)
        if not any(each.verdict == "right" for each in seen):  # or else it is extra practice
            grades.append(min(_grades(attempt, right, seen), key=lambda grade: grade.points))
    if grades:
        return max(grades, key=lambda grade: grade.points)
    if attempt.versions and all(each.outdated for each in attempt.versions.values()):
        return Grade(Outcome.UNMARKED)
    return Grade(Outcome.UNSOLVED if any(e.kind != "another" for e in events) else Outcome.UNTRIED)


def if_right(
    attempt: Attempt, version: Version, first: Iterable[tuple[str, Version]] = ()
) -> Grade:
    """What can still be earned: its score if this version were answered rightly next.

    `first` has the kind and version of any events to imagine before that. Every drawing asks
    this several times, so they are given no real ids.
    """
    versions, events, after = dict(attempt.versions), dict(attempt.events), attempt.latest
    for kind, seen, verdict in [*((*each, "") for each in first), ("try", version, "right")]:
        name, versions[seen.key] = f"imagined {len(events)}", seen
        events[name], after = Event(kind, seen.key, after=after, verdict=verdict), (name,)
    return score(Attempt(versions, events))


def overridden(attempt: Attempt, version: Version, grade: Grade) -> Attempt:
    """With a mark that stands whatever its tries have earned."""
    return attempt.then("mark", version, f"{grade.points:g} {grade.outcome}")


def mistakes(attempt: Attempt) -> list[Event]:
    """Its wrong tries, up to the first right one."""
    before = takewhile(lambda each: each.verdict != "right", attempt.counted)
    return [each for each in before if each.kind == "try"]


def _grades(attempt: Attempt, right: Event, seen: list[Event]) -> Iterator[Grade]:
    """By all that it had seen, and by what followed each "elsewhere". So no try counts twice."""
    yield _grade(attempt, right, seen)
    for start in (each for each in seen if each.kind == "elsewhere"):
        since = [each for each in seen if start in attempt.seen_by(each)]
        yield _grade(attempt, right, since, wrong=_STUMBLES.get(start.text, len(_POINTS)))


def _grade(attempt: Attempt, right: Event, seen: list[Event], wrong: int = 0) -> Grade:
    own = attempt.versions[right.version]
    hinted = asked = shown_how = spoilt = False
    for event in seen:
        version = attempt.versions[event.version]
        same = version.digest == own.digest or version[:2] == own[:2]  # it may have been reworded
        if event.kind == "hint":
            hinted = True
            asked |= wrong < 2  # after two wrong tries it comes unasked, and costs no more
        elif event.kind == "solution":
            shown_how = True
            spoilt |= same
        elif event.kind == "try":
            wrong += 1
            spoilt |= same and bool(version.choices)
    return grade_of_right(wrong, hinted=hinted, asked=asked, shown_how=shown_how, spoilt=spoilt)


def grade_of_right(
    wrong: int, *, hinted: bool, asked: bool, shown_how: bool, spoilt: bool
) -> Grade:
    """From what came before it. A `spoilt` question had its answer shown, or a choice ruled out."""
    stumbles = max(wrong + (asked or shown_how), 2 * shown_how)
    late = Outcome.LATER if stumbles else Outcome.FIRST
    earned = stumbles < len(_POINTS) and not spoilt
    return Grade(
        Outcome.HELPED if hinted or shown_how else late, _POINTS[stumbles] if earned else 0
    )


def as_seen(problem: Problem, seed: object, number: int = 0) -> Version:
    cards = tuple(card.label for card in problem.cards)
    return Version(str(seed), number, digest_of(problem), problem.text, (*problem._labels,), cards)


def marked_again(
    attempt: Attempt, problem_of: Callable[[Version], Problem], *, built_in: bool = False
) -> Attempt:
    """By today's key, and with no mark that overrides it. `problem_of` makes a version today.

    A version that has been reworded still counts if it is `built_in`, or if only a typo was
    mended: its numbers are the same, and so is every verdict. Any other becomes outdated.
    """
    attempt = attempt.only({name for name, each in attempt.events.items() if each.kind != "mark"})
    versions, events = {}, dict(attempt.events)
    for key, seen in attempt.versions.items():
        problem = problem_of(seen)
        today = as_seen(problem, seen.seed, seen.number)
        reworded = today.digest != seen.digest
        own = {name: each for name, each in events.items() if each.version == key}
        marked = {name: _marked(each, problem, reworded) for name, each in own.items()}
        if reworded and not built_in:
            same = all(marked[name].verdict == each.verdict for name, each in own.items())
            if not (same and seen.text and _numbers(seen) == _numbers(today)):
                versions[key] = seen._replace(outdated=True)
                continue
        words = seen if reworded and seen.text else today
        versions[key] = words._replace(digest=seen.digest, outdated=False)
        events |= marked
    return Attempt(versions, events)


def _marked(event: Event, problem: Problem, reworded: bool) -> Event:
    if event.kind != "try":
        return event._replace(verdict="", response="")
    verdict, response = problem.mark(event.text)
    if verdict != "unclear":
        return event._replace(verdict=verdict, response=response)
    if reworded and event.verdict and problem.choices:  # it was a choice that now has other words
        return event
    return event._replace(verdict="wrong", response="")  # it counted as a try when it was made


def _numbers(version: Version) -> tuple[object, ...]:
    return re.findall(r"\d+", " ".join([version.text, *version.choices])), version.cards
