"""Reads the activities that a live class has stored, and keeps its gradebook in step with them.

It needs no notebook. An activity has a plan, records, and what the student at each place has done.
"""

import json
import sqlite3
from collections.abc import Iterator
from functools import cached_property
from hashlib import blake2b
from pathlib import PureWindowsPath
from typing import Any, NamedTuple

from cardlab.questions.attempt import Attempt, Version, attempts_from
from cardlab.questions.scoring import Outcome, score
from cardlab.results.term import roster
from cardlab.results.term.book import Book
from cardlab.results.term.records import Assignment, Key, Question, Submission
from cardlab.results.term.works import name_of_work, put_work, with_marks
from cardlab.screens.questions.asking import answer_in
from cardlab.ui.prose import plain_words

Json = dict[str, Any]


class Part(NamedTuple):
    """A set of exercises, a question or an experiment. In a lesson it has a name."""

    name: str
    plan: Json
    records: Json

    @property
    def counts(self) -> bool:
        """Whether it is in the marks. Until the teacher says, it is once they have opened it."""
        return bool(self.records.get("counts", self.records.get("opened", not self.name)))

    @property
    def marks(self) -> list[int]:
        if self.plan["kind"] == "ask":
            return [self.plan.get("marks", 0)]
        return self.plan.get("marks") or [1] * len(self.plan["ids"])

    @property
    def questions(self) -> list[Question]:
        plan = self.plan
        screen = self.name or plan.get("lesson") or plan.get("id") or "alone"
        if plan["kind"] == "ask":
            return [Question((screen, "answer"), "ask", plain_words(plan["title"]), self.marks[0])]
        if plan["kind"] != "exercises":
            return []
        kind, schemes = "prediction" if plan.get("predict") else "exercise", plan.get("schemes", {})
        return [
            Question(
                (screen, name),
                kind,
                f"A version of: {plain_words(text)}",
                marks * (kind == "exercise"),
                schemes.get(name, ""),
            )
            for name, text, marks in zip(plan["ids"], plan["texts"], self.marks, strict=True)
        ]

    def share_of(self, done: Json) -> Json:
        """Of a student's work on the whole activity."""
        return (done.get("parts", {}).get(self.name) or {}) if self.name else done

    def attempt(self, question: Question, share: Json) -> Attempt:
        if question.kind == "ask":
            return Attempt().then("write", Version("", 0, ""), answer_sent(share))
        attempt = Attempt.from_json(stored_attempts(share).get(question.key[1], {"events": {}}))
        if score(attempt).outcome == Outcome.UNMARKED:
            return Attempt()  # they have today's to answer
        # After one try at a prediction they know the answer.
        return attempt.only(list(attempt.events)[:1]) if question.kind == "prediction" else attempt

    # A test's records are when it `ended`, who was `present` then, and who sat it `later`.

    def is_over_for(self, place: int, as_of: float | None = None) -> bool:
        end = self.records.get("later", {}).get(str(place), self.records.get("ended"))
        return end is not None and (as_of is None or end <= as_of)

    def shows(self, place: int, share: Json, as_of: float | None = None) -> bool:
        """Whether they may see their marks. Someone who has answered nothing may yet sit it."""
        shown = "revealed" in self.records and self.is_over_for(place, as_of)
        return shown and bool(share.get("ended"))

    def missed_by(self, place: int, share: Json) -> bool:
        present = self.records.get("present")
        return present is not None and place not in present and not share.get("ended")


def part_of(name: str, plan: Json, lessons_records: Json) -> Part:
    prefix, every = f"part {name}/", lessons_records.items()
    return Part(name, plan, {k.removeprefix(prefix): v for k, v in every if k.startswith(prefix)})


def stored_attempts(share: Json) -> Json:
    """By exercise. A test's are as they would be if it ended now."""
    attempts: Json = share and share.get("ended", share["kept"]["attempts"])
    return attempts


def answer_sent(share: Json) -> str:
    """To a written question or a poll. If nothing was sent, it is what was left in the box."""
    if share.get("sent") or not share.get("kept"):
        return str(share.get("sent", ""))
    return answer_in(attempts_from(share["kept"])["answer"]).strip()


class Session:
    """One activity, with the work of removed students too."""

    def __init__(self, db: sqlite3.Connection, number: int) -> None:
        self._db, self.number, self.name = db, number, f"live-{number:05}"
        [(self.started, plan)] = self._rows("SELECT started, plan FROM activities WHERE id = ?")
        records = self._rows("SELECT key, value FROM records WHERE activity = ? ORDER BY key")
        self.plan, self._records = json.loads(plan), {k: json.loads(v) for k, v in records}
        parts = self.plan.get("parts", {}).items()
        self.parts = [part_of(name, each, self._records) for name, each in parts]
        self.parts = self.parts or [Part("", self.plan, self._records)]
        self.questions = [(part, each) for part in self.parts for each in part.questions]
        self.counted = [
            (part, each) for part, each in self.questions if part.counts or not each.marks
        ]

    def _rows(self, query: str) -> list[Any]:
        return self._db.execute(query, (self.number,)).fetchall()

    @cached_property
    def _stored(self) -> dict[int, str]:
        return dict(
            self._rows("SELECT student, done FROM work WHERE activity = ? ORDER BY student")
        )

    @cached_property
    def work(self) -> dict[int, Json]:
        """By place, for all who took part: they were shown it, even if they pressed nothing."""
        done = {place: json.loads(text) for place, text in self._stored.items()}
        return {place: {} for place in self._records.get("here", ())} | done

    def missed_by(self, place: int) -> list[Part]:
        """The tests that they did not sit."""
        return [p for p in self.parts if p.missed_by(place, p.share_of(self.work[place]))]

    def shows(self, place: int) -> bool:
        """Whether they may see their marks in each of its tests."""
        tests = (part for part in self.parts if part.plan.get("test") and part.counts)
        return all(each.shows(place, each.share_of(self.work.get(place, {}))) for each in tests)

    def attempts(self, place: int) -> dict[Key, Attempt]:
        done, missed = self.work[place], self.missed_by(place)
        sat = ((part, each) for part, each in self.counted if part not in missed)
        return {each.key: part.attempt(each, part.share_of(done)) for part, each in sat}

    def marked(self, book: Book, place: int) -> dict[Key, Attempt]:
        """With the teacher's own marks."""
        attempts, name = self.attempts(place), name_of_work(self._submission(place, ""))
        asked = [each for _, each in self.counted if each.key in attempts]
        return with_marks(book, [name], asked, attempts)

    def _submission(self, place: int, nickname: str) -> Submission:
        return Submission(self.name, f"{roster.PLACE}{place}", nickname, str(place))

    def put_in(self, book: Book, places: dict[int, str]) -> None:
        questions, plan = tuple(each for _, each in self.counted), self.plan
        scored = {each.key for each in questions if each.marks}
        is_deleted = f"deleted {self.name}" in book.settings
        if is_deleted or (not scored and self.name not in book.assignments):
            return
        stored = "\n".join([json.dumps([plan, self._records]), *self._stored.values()])
        stamp = blake2b(stored.encode(), digest_size=8).hexdigest()
        lesson = plan.get("lesson") or PureWindowsPath(plan.get("notebook", "")).name
        new = Assignment(plan["title"], plan.get("from", lesson), self.started[:10])
        if (old := book.assignments.get(self.name, new)).stamp == stamp:
            return
        now = old._replace(questions=questions, activity=self.number, stamp=stamp)
        book.assignments[self.name] = now
        for place in filter(places.__contains__, self.work):
            submission, attempts = self._submission(place, places[place]), self.attempts(place)
            if not scored or scored & attempts.keys():
                put_work(book, submission, attempts, merge=False)
            elif (name := name_of_work(submission)) in book.submissions:
                book.delete_submission(name)


def sessions(db: sqlite3.Connection) -> Iterator[Session]:
    for (number,) in db.execute("SELECT id FROM activities ORDER BY id").fetchall():
        yield Session(db, number)


def read_live(book: Book) -> None:
    """Bring it up to date with the class that shares its file. It is quick if nothing is new."""
    places = read_places(book)
    for each in sessions(book.db):
        each.put_in(book, places)


def read_places(book: Book) -> dict[int, str]:
    """Follow each place that has been taken, renamed, removed or erased. Gives their nicknames."""
    rows = book.db.execute("SELECT id, name, removed FROM students").fetchall()
    known = {roster.alias_of_place(book, n, name, bool(removed)): name for n, name, removed in rows}
    for alias in [n for n in book.aliases if n.startswith(roster.PLACE) and n not in known]:
        roster.delete_alias(book, alias)
    for name, each in list(book.submissions.items()):
        if known.get(each.alias, each.name) != each.name:
            book.submissions[name] = each._replace(name=known[each.alias])
    return {place: name for place, name, _ in rows}
