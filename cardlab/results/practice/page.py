"""The screen that gives a student fresh versions of what they got wrong."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date
from functools import partial
from random import Random
from typing import Any

from cardlab.course import title_of
from cardlab.course.bank import SKILLS, stored_as
from cardlab.questions.attempt import Attempt, attempts_from
from cardlab.questions.exercise_set import BuiltIn, ExerciseSet
from cardlab.questions.problem import Problem
from cardlab.questions.scoring import as_seen
from cardlab.results.practice.schedule import GAPS, Record, Work, records, shortened, went_well
from cardlab.screens.holding import Holding
from cardlab.screens.kept import all_or_nothing
from cardlab.screens.questions.exercises import Exercises
from cardlab.text.ids import digest
from cardlab.text.wording import counted
from cardlab.ui.nodes import Child, Node, button, el
from cardlab.ui.pieces import share_bar
from cardlab.ui.prose import plain_words

_AT_A_TIME = 6
_TRIES_AT_A_FRESH_ONE = 10


class Practice(Holding):
    """Its host calls `take` with the student's work. It keeps only a log of its own."""

    inner: Exercises | None

    def __init__(self) -> None:
        super().__init__()
        self._work: list[Work] = []
        self._today = date.min
        self._links: Mapping[str, str] = {}
        self._log: dict[str, Attempt] = {}  # today's are up to date only in `inner`
        self._entries: dict[str, str] = {}  # the log's name for each of the ids in `inner`
        self._showing: dict[str, Any] = {}  # the rest of what `inner` keeps

    def take(
        self, work: Iterable[Work], today: date, links: Mapping[str, str] | None = None
    ) -> None:
        """`work` has no predictions. `links` has the address of each lesson that can be opened."""
        self._log = {
            name: attempt if name.endswith(str(today)) else shortened(attempt)
            for name, attempt in self._logged().items()
        }
        self._work, self._today, self._links = list(work), today, links or {}
        self._set_out()

    def _logged(self) -> dict[str, Attempt]:
        done = self.inner.attempts.items() if self.inner else ()
        return self._log | {self._entries[name]: attempt for name, attempt in done}

    def keep(self) -> Any:
        attempts = {name: each.to_json() for name, each in self._logged().items()}
        rest = self.inner.keep() if self.inner else self._showing
        return rest | {"attempts": attempts} if attempts or rest else None

    def restore(self, kept: Any) -> None:
        found, log = attempts_from(kept), self._logged()
        with all_or_nothing(self):
            self._log = log | {n: each.merged(log.get(n, each)) for n, each in found.items()}
            self._showing = {name: kept[name] for name in ("showing", "taps") if name in kept}
            self.inner, self._entries = None, {}
            self._set_out()

    def _records(self) -> list[Record]:
        return records(self._work, self._logged(), self._today)

    def _set_out(self, more: int = 0) -> None:
        """Today's exercises: any that are begun, and then those that have waited longest."""
        self._log, today = self._logged(), self._today
        every = self._records()
        begun = [each for each in every if each.entry(today) in self._log]
        due = [each for each in every if each.due and each.due <= today and each not in begun]
        due.sort(key=lambda each: (each.due, each.exercise.level, each.exercise.id))
        chosen = begun + due[: max(_AT_A_TIME - len(begun), more)]
        chosen.sort(key=lambda each: (each.exercise.level, each.exercise.id))
        exercises = ExerciseSet(
            replace(each.exercise, make=partial(_self_marking, each.exercise)) for each in chosen
        )
        entries = {
            name: each.entry(today) for name, each in zip(exercises.ids, chosen, strict=True)
        }
        if entries == self._entries:
            return
        self.inner, self._entries = None, entries
        if chosen:
            seed = today.toordinal()
            for place, each in enumerate(chosen):
                self._log.setdefault(each.entry(today), _fresh(exercises, place, seed, each.seen))
            attempts = {name: self._log[entry].to_json() for name, entry in entries.items()}
            inner = Exercises(exercises, seed)
            inner.is_scored = inner.offers_practice = False
            inner.restore({"showing": "", **self._showing, "seed": str(seed), "attempts": attempts})
            waiting = [at for at in range(len(chosen)) if not inner.current(at).done]
            if waiting and inner.current(inner.place).done:
                inner.open(waiting[0])
            self.inner = inner
        self.turn += 1

    def draw(self) -> Node:
        every, own = self._records(), self._own()
        return el(
            ".cl-practice",
            el("p.cl-practice-news", self._news(every, bool(own)), role="status"),
            self.inner is not None and self._exercise(self.inner),
            self._more(every),
            bool(own) and el("section", el("h2", "Look at these again"), el("ul", own)),
            bool(every) and el("section", el("h2", "Your skills"), el("ul", self._skills(every))),
        )

    def _exercise(self, inner: Exercises) -> Node:
        # Its key keeps what was typed from passing to the next one that has this place.
        return el("div", inner.draw(), key=" ".join([str(self._today), digest(self._entries)]))

    def _left(self) -> int:
        inner = self.inner
        return sum(not inner.current(at).done for at in range(len(self._entries))) if inner else 0

    def _waiting(self, every: list[Record]) -> int:
        """How many are due, and not yet set out."""
        due = [each for each in every if each.due and each.due <= self._today]
        return sum(each.entry(self._today) not in self._entries.values() for each in due)

    def _more(self, every: list[Record]) -> Child:
        more = 0 if self._left() else min(self._waiting(every), _AT_A_TIME)
        return more > 0 and button(f"Practise {more} more", partial(self._set_out, more), main=True)

    def _news(self, every: list[Record], own: bool) -> str:
        if left := self._left():
            return f"{counted(left, 'question')} to go, with new numbers. This changes no mark."
        if self._waiting(every):
            return "Well done. Stop here, or do a few more."
        if dates := [each.due for each in every if each.due]:
            days = (min(dates) - self._today).days
            when = "tomorrow" if days <= 1 else f"in {days} days"
            return f"That is all for today. Come back {when}, to see if it has stuck."
        if own:
            return "Here is what you found tricky."
        if every:
            return "Nothing to practise: you have got the hang of everything so far. Well done!"
        return "Nothing to practise yet. Any exercise that trips you up will be waiting here."

    def _own(self) -> list[Node]:
        """A teacher's own questions can be made only on their page, so these lead back there."""
        rows = []
        for each in self._work:
            name = f"own-{digest([each.title, each.screen, each.question])}"
            if went_well(each.attempt) is not False or name in self._log:
                continue
            if stored_as(each.screen, each.question) is None:
                text = each.attempt.versions[each.attempt.counted[-1].version].text
                where = el("a", each.title, href=each.link) if each.link else each.title
                about = el("div", el("p", plain_words(text.partition("\n")[0])), el("p", where))
                done = button("Got it", partial(self._put_away, name), key=name)
                rows.append(el("li.cl-bank-row", about, done))
        return rows

    def _put_away(self, name: str) -> None:
        self._log = self._log | {name: Attempt()}

    def _skills(self, every: list[Record]) -> Iterable[Node]:
        for name, skill in SKILLS.items():
            if runs := [each.run for each in every if each.exercise.skill == name]:
                share = sum(runs) / len(runs) / len(GAPS)
                lesson, link = title_of(skill.lesson), self._links.get(skill.lesson)
                yield el(
                    "li.cl-skill",
                    el("b", skill.title),
                    el("span", f"{runs.count(len(GAPS))} of {len(runs)} learnt"),
                    share_bar(share),
                    share < 1 and el("p.cl-fine", el("a", lesson, href=link) if link else lesson),
                    key=name,
                )


def _self_marking(exercise: BuiltIn, rng: Random) -> Problem:
    """Without its written parts, since no teacher sees practice."""
    problem = exercise(rng)
    parts = {name: each for name, each in problem.parts.items() if not each._kind.written_share}
    return replace(problem, parts=parts, marks=0) if len(parts) < len(problem.parts) else problem


def _fresh(exercises: ExerciseSet, place: int, seed: int, seen: set[str]) -> Attempt:
    """An Attempt that starts at a version which the student has not met, if there is one."""
    for number in range(_TRIES_AT_A_FRESH_ONE):
        version = as_seen(exercises.version(place, seed, number), seed, number)
        if version.digest not in seen:
            break
    return Attempt().then("another", version)
