"""Which of a student's mistakes are due, from their work and from a log of their practice."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import NamedTuple

from cardlab.course.bank import stored_as
from cardlab.questions.attempt import Attempt
from cardlab.questions.exercise_set import BuiltIn
from cardlab.questions.scoring import draft_in, has_ended

GAPS = (1, 3, 7)  # days to wait, by the days in a row that it has been right. Then it is learnt.


class Work(NamedTuple):
    """An Attempt at an exercise, with the ids that it is stored under, and where it was done."""

    screen: str
    question: str
    attempt: Attempt
    title: str = ""
    link: str = ""


def went_well(attempt: Attempt) -> bool | None:
    """Whether it was right with no mistake and no help. None while there is nothing to go on."""
    if draft_in(attempt) and not has_ended(attempt):
        return None
    signs = {each.verdict or each.kind for each in attempt.counted}
    if signs & {"wrong", "hint", "solution"}:
        return False
    if "right" in signs:
        return True
    return False if "end" in signs and "written" not in signs else None


@dataclass
class Record:
    """How a student stands with one exercise."""

    exercise: BuiltIn
    mistakes: int = 0  # the sets in which it went wrong. One more starts its practice again.
    days: dict[date, bool] = field(default_factory=dict)  # how it has gone since
    seen: set[str] = field(default_factory=set)  # the digests of the versions that they have met

    def entry(self, day: date) -> str:
        """The name in the log of that day's Attempt."""
        return f"{self.exercise.id} {self.mistakes} {day}"

    @property
    def run(self) -> int:
        """The days in a row that it has been right."""
        results = [self.days[day] for day in sorted(self.days, reverse=True)]
        return min([*results, False].index(False), len(GAPS)) if self.mistakes else len(GAPS)

    @property
    def due(self) -> date | None:
        """None once it is learnt."""
        if self.run == len(GAPS):
            return None
        return max(self.days) + timedelta(GAPS[self.run]) if self.days else date.min


def records(work: Iterable[Work], log: Mapping[str, Attempt], today: date) -> list[Record]:
    """One for each exercise in the bank that the student has answered."""
    found: dict[str, Record] = {}
    for each in work:
        exercise, result = stored_as(each.screen, each.question), went_well(each.attempt)
        if exercise and result is not None:
            record = found.setdefault(exercise.id, Record(exercise))
            record.mistakes += not result
            record.seen |= {version.digest for version in each.attempt.versions.values()}
    rounds: defaultdict[tuple[str, int], dict[date, bool]] = defaultdict(dict)
    for entry, attempt in log.items():
        with suppress(ValueError, KeyError):  # it is a teacher's own, or has left the bank
            name, mistakes, written = entry.split(" ")
            record, day = found[name], date.fromisoformat(written)
            record.mistakes = max(record.mistakes, int(mistakes))
            record.seen |= {version.digest for version in attempt.versions.values()}
            # A day that is still to come was logged by a wrong clock.
            if (result := went_well(attempt)) is not None and day <= today:
                rounds[name, int(mistakes)][day] = result
    for name, record in found.items():
        record.days = rounds[name, record.mistakes]
    return list(found.values())


def shortened(attempt: Attempt) -> Attempt:
    """All that the log needs of an earlier day: how it went, and on which version."""
    if (result := went_well(attempt)) is None:
        return Attempt()
    version = attempt.versions[attempt.counted[0].version]._replace(text="", choices=(), cards=())
    return Attempt().then("try", version, "", "right" if result else "wrong")
