"""Marks an Attempt's tries, and scores it. docs/reference/marking.md gives the scheme."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from enum import StrEnum
from itertools import takewhile
from typing import Any, NamedTuple

from cardlab.questions.attempt import Attempt, Event, Piece, Version
from cardlab.questions.kinds.kind import Mark, rounded
from cardlab.questions.problem import Problem, digest_of
from cardlab.ui.prose import plain_words

_POINTS = (1, 0.5, 0.25)  # by the number of wrong tries and hints before the right answer
_STUMBLES = {f"{points:g}": number for number, points in enumerate(_POINTS)}


class Outcome(StrEnum):
    FIRST = "right first time"
    LATER = "right later"
    HELPED = "right after help"
    UNSOLVED = "not solved"
    UNTRIED = "not tried"
    UNMARKED = "not marked"  # the question has changed, or its notebook is missing
    WAITING = "to be marked"  # it is written, and so is for the teacher
    AWARDED = "marked by the teacher"


class Grade(NamedTuple):
    outcome: Outcome
    points: float = 0
    out_of: float = 1  # without what is `waiting`
    waiting: float = 0  # for the teacher to mark what was written

    @property
    def solved(self) -> bool:
        return self.outcome in (Outcome.FIRST, Outcome.LATER, Outcome.HELPED)

    @property
    def words(self) -> str:
        return "partly right" if self.outcome == Outcome.UNSOLVED and self.points else self.outcome


def score(attempt: Attempt, marks: int = 1) -> Grade:
    """The best of its tries, each judged by what it had seen. It needs no notebook."""
    outcome, share, waiting = _scored(attempt)
    points, waiting = rounded(min(share, 1 - waiting) * marks), rounded(waiting * marks)
    return Grade(outcome, points, marks - waiting, waiting)


def _scored(attempt: Attempt) -> tuple[Outcome, float, float]:
    """Its outcome, the share that it has earned, and the share that is waiting."""
    if marks := [each for each in attempt.events.values() if each.kind == "mark"]:
        points, _, outcome = marks[-1].text.partition(" ")
        return Outcome(outcome), int(points) if points.isdecimal() else float(points), 0
    tries = list(_scoring_tries(attempt))
    share, outcome = _share_on_all_devices(attempt, tries), _unsolved(attempt)
    rights = [(_least(attempt, *each), each[0]) for each in tries if each[0].verdict == "right"]
    if rights:
        best, right = max(rights, key=lambda each: each[0].points)
        share, outcome = share if right.pieces else max(share, best.points), best.outcome
    waiting = max((sum(p.waiting for p in each.pieces) for each, _ in tries), default=0)
    waiting = min(waiting, 1) or any(each.text.strip() for each in attempt.written)
    awards = [float(each.text) for each in attempt.events.values() if each.kind == "award"]
    if waiting == 1:
        outcome = Outcome.AWARDED if awards else Outcome.WAITING
    return (outcome, share + awards[-1], 0) if awards else (outcome, share, waiting)


def _scoring_tries(attempt: Attempt) -> Iterator[tuple[Event, list[Event]]]:
    """Each that may earn something, with what it had seen. Any after an ending is practice."""
    for event in attempt.counted:
        if event.verdict == "right" or event.pieces:
            seen = attempt.seen_by(event)
            if not any(each.verdict == "right" or each.kind == "end" for each in seen):
                yield event, seen


def _share_on_all_devices(attempt: Attempt, tries: list[tuple[Event, list[Event]]]) -> float:
    """An "elsewhere" cannot say which pieces went wrong, so it scales all that follows it."""
    share = _share_of_pieces(attempt, tries)
    for start in (each for each in attempt.counted if each.kind == "elsewhere"):
        left = float(start.text) if re.fullmatch(r"0\.[0-9]+", start.text) else 0
        later = [each for each in attempt.counted if start in attempt.seen_by(each)]
        since = [(at, [e for e in seen if e in later]) for at, seen in tries if at in later]
        apart = _share_of_pieces(attempt, (each for each in tries if each[0] not in later))
        share = min(share, max(apart, left * _share_of_pieces(attempt, since)))
    return share


def _share_of_pieces(attempt: Attempt, tries: Iterable[tuple[Event, list[Event]]]) -> float:
    """In the best version, the sum of the most that each piece earned."""
    versions: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for event, seen in tries:
        best = versions[event.version]
        for piece in (each for each in event.pieces if each.earned > best.get(each.name, 0)):
            earned = piece.earned * _least(attempt, event, seen, piece).points
            best[piece.name] = max(earned, best.get(piece.name, 0))
    return max((sum(best.values()) for best in versions.values()), default=0)


def _unsolved(attempt: Attempt) -> Outcome:
    if attempt.versions and all(each.outdated for each in attempt.versions.values()):
        return Outcome.UNMARKED
    ended = takewhile(lambda each: each.kind != "end", attempt.counted)
    tried = any(each.kind not in ("another", "draft", "write") for each in ended)
    return Outcome.UNSOLVED if tried else Outcome.UNTRIED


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
    return attempt.then("mark", version, f"{grade.points / grade.out_of:g} {grade.outcome}")


def mistakes(attempt: Attempt) -> list[Event]:
    """Its wrong tries, up to the first right one."""
    before = takewhile(lambda each: each.verdict != "right", attempt.counted)
    return [each for each in before if each.kind == "try" and each.verdict in ("wrong", "")]


def _least(attempt: Attempt, right: Event, seen: list[Event], piece: Piece | None = None) -> Grade:
    """By all that it had seen, and by what followed each "elsewhere". So no try counts twice."""
    grades = [_grade(attempt, right, seen, piece)]
    for start in (each for each in seen if each.kind == "elsewhere" and not piece):
        since = [each for each in seen if start in attempt.seen_by(each)]
        grades.append(_grade(attempt, right, since, piece, _STUMBLES.get(start.text, len(_POINTS))))
    return min(grades, key=lambda grade: grade.points)


def _grade(
    attempt: Attempt, right: Event, seen: list[Event], piece: Piece | None, wrong: int = 0
) -> Grade:
    """Of a right try, or of one `piece` of a try."""
    own, misses = attempt.versions[right.version], set[str]()
    hinted = asked = shown_how = spoilt = False
    for event in seen:
        version = attempt.versions[event.version]
        same = version.digest == own.digest or version[:2] == own[:2]  # it may have been reworded
        if event.kind == "hint" and (not piece or event.text in ("", piece.name.split("/")[0])):
            hinted = True
            asked |= wrong + len(misses) < 2  # after two wrong tries it comes unasked, and is free
        elif event.kind == "solution":
            shown_how = True
            spoilt |= same
        elif event.kind == "try" and piece and same:  # a wrong answer left standing counts once
            misses |= {each.miss for each in event.pieces if each.name == piece.name and each.miss}
            spoilt |= piece.once and bool(misses)
        elif event.kind == "try" and event.verdict != "begun":
            wrong += 1
            spoilt |= same and bool(version.choices)
    wrong += len(misses)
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
    text = "\n".join(map(plain_words, [problem.text, *problem._summary]))
    return Version(str(seed), number, digest_of(problem), text, (*problem._kind.labels,), cards)


def without_marks(attempt: Attempt) -> Attempt:
    """An exercise's, without what only a teacher may add, or what would await a teacher's mark."""
    barred = ("mark", "award", "write")
    return attempt.only({name for name, e in attempt.events.items() if e.kind not in barred})


def marked_again(
    attempt: Attempt, problem_of: Callable[[Version], Problem], *, built_in: bool = False
) -> Attempt:
    """By today's key, and with no mark that overrides it. `problem_of` makes a version today.

    A version that has been reworded still counts if it is `built_in`, or if only a typo was
    mended: its numbers are the same, and so is every verdict. Any other becomes outdated.
    """
    attempt = without_marks(attempt)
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
        return Event(*event[:5])
    mark = problem.mark(event.text)
    if mark.verdict == "unclear" and reworded and event.verdict and problem._kind.labels:
        return event  # it was a choice that now has other words
    return Event(*event[:5], *as_a_try(mark))


def as_a_try(mark: Mark) -> tuple[str, str, tuple[Piece, ...]]:
    """The verdict, response and pieces of its event. If an unclear answer counts, it is wrong."""
    pieces = tuple(p._replace(earned=round(p.earned, 6)) for p in mark.pieces)
    if mark.verdict == "unclear":
        return "wrong", "", pieces
    begun = mark.verdict == "wrong" and pieces and not any(each.miss for each in pieces)
    return "begun" if begun else mark.verdict, mark.response, pieces


def draft_in(attempt: Attempt) -> Event | None:
    """The answer to a test's question, as it stands."""
    drafts = [each for each in attempt.counted if each.kind == "draft"]
    return drafts[-1] if drafts else None


def has_ended(attempt: Attempt) -> bool:
    """Whether it was part of a test that is over."""
    return any(each.kind == "end" for each in attempt.counted)


def ended(attempt: Attempt, problem: Problem, version: Version) -> Attempt:
    """A test's question with its last answer marked, and closed."""
    if has_ended(attempt):
        return attempt
    if (draft := draft_in(attempt)) and (text := draft.text.strip()):
        attempt = attempt.then("try", version, text, *as_a_try(problem.mark(text)))
    return attempt.then("end", version)


def in_words(event: Event) -> str:
    """What was given in a try, for a teacher to read."""
    with suppress(ValueError, RecursionError):
        if event.text.startswith(("{", "[")):
            return spelt_out(json.loads(event.text))
    return event.text


def answers_to(event: Event, pieces: Iterable[Piece]) -> dict[str, Any]:
    """What a try gave for these of its pieces, by part. Blanks are in a dictionary."""
    found: dict[str, Any] = {}
    for piece in pieces:
        if not piece.name:
            return {"": event.text if piece.waiting else in_words(event)}
        with suppress(ValueError, LookupError, TypeError, RecursionError):
            given = json.loads(event.text)
            part, blank = ("", piece.name) if piece.name in given else piece.name.split("/", 1)
            given = given[part] if part else given
            found[part] = {**found.get(part, {}), blank: given[blank]} if blank else given
    return found


def written_in(attempt: Attempt) -> dict[str, tuple[Event, str]]:
    """By part, the last words that an exercise has for the teacher to mark, with their try."""
    if not any(piece.waiting for event in attempt.counted for piece in event.pieces):
        return {}
    return {
        part: (event, str(words))
        for event, _ in _scoring_tries(attempt)
        for part, words in answers_to(event, (p for p in event.pieces if p.waiting)).items()
    }


def spelt_out(given: object) -> str:
    if isinstance(given, dict):
        return "; ".join(f"({name}) {spelt_out(each)}" for name, each in given.items())
    return ", ".join(map(str, given)) if isinstance(given, list) else str(given)


def _numbers(version: Version) -> tuple[object, ...]:
    return re.findall(r"\d+", " ".join([version.text, *version.choices])), version.cards
