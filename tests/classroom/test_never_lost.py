"""Students go through cuts, restarts, reloads, second devices and turns of the step, at random.

All that they were told was kept must be there, once. A `Phone` keeps its outbox as class.js does.
"""

import json
import time
from collections import Counter
from itertools import count
from random import Random

import pytest

from cardlab.classroom._connections import Page, Pages
from cardlab.classroom.lessons.pace import Pace
from cardlab.results.term.live import answer_sent
from tests.classroom.questioning import Classroom
from tests.screens.support import Visitor, attribute

_unique = count(100)


class Line:
    """What a `Visitor` takes for its screen: the last drawing that arrived, and an outbox."""

    def __init__(self, token):
        self.token, self.outbox, self.settled = token, [], []
        self.page = self.description = None
        self.reload()

    def reload(self):
        self.name, self.numbers = f"page {next(_unique)}", count(1)

    def describe(self):
        return self.description

    def handle(self, message):
        sent = {"page": self.name, "number": next(self.numbers), "made": time.time()}
        self.outbox.append(message | sent | {"waited": self.page is None})


class School(Classroom):
    def __init__(self, folder, names):
        super().__init__(folder)
        self.lesson_id = self.start("lesson", deals=1000).id
        self.lines = {self.room.join(name * 20, name): [Line(name * 20)] for name in names}
        self.pages = Pages(self.room)
        for student in self.lines:
            self.connect(self.lines[student][0])

    def deliver(self):
        replies = {page: json.loads(text) for page, text in self.pages.release()}
        for line in (line for own in self.lines.values() for line in own):
            line.description = replies.get(line.page, {}).get("description", line.description)
        return replies

    def connect(self, line):
        if line.page is None:
            line.page = Page()
            self.pages.hear(line.page, {"page": line.name, "token": line.token})
            self.deliver()
        while line.outbox:
            self.pages.hear(line.page, line.outbox[0])
            reply = self.deliver()[line.page]
            assert reply["heard"] == line.outbox[0]["number"]
            line.settled.append((line.outbox.pop(0), reply.get("notice", "")))

    def cut(self, line, *, heard=False):
        """The next message may be `heard` first, with its reply lost."""
        if line.page is not None:
            page, line.page = line.page, None
            if heard and line.outbox:
                self.pages.hear(page, line.outbox[0])
            self.pages.leave(page)

    def crash(self):
        for line in (line for own in self.lines.values() for line in own):
            self.cut(line, heard=True)
        self.room.store.roll_back()
        self.restart()
        self.pages = Pages(self.room)

    def change_device(self, student):
        places, line = self.room.places, Line(f"device-{next(_unique)}".ljust(20, "x"))
        places.renew_code(student)
        places.enter_with_code(student, line.token, places.code_of(student))
        self.lines[student].append(line)
        self.connect(line)

    def move_on(self, rng):
        if self.room.activity.id != self.lesson_id:
            self.room.reopen(self.lesson_id)
        elif rng.random() < 0.25:
            self.ask("Ready?", "Yes\nNo")
        else:
            step = rng.randrange(4)
            self.room.activity.set_pace(Pace(first=step, last=step))


def do_something(line, rng):
    page, fresh = Visitor(line), str(next(_unique))
    controls = [n for n in page.nodes("cl-lesson") if "on" in n]
    if not controls:
        return
    node = rng.choice(controls)
    key = node["key"].partition("/")[2]
    if key == "answer":
        page.send(node, "input", f"A draft, {fresh}")
    elif "submit" in node["on"]:
        page.send(node, "submit", {"answer": fresh, "prediction": "1/2", "n0": fresh[-2:]})
    elif key != "Show me how" and attribute(node, "aria-disabled") != "true":
        for _ in range(rng.choice([1, 1, 2])):
            page.click(node)


def told_was_kept(lines):
    for line in lines:
        for message, notice in line.settled:
            if "did not count" in notice:  # only a device that has been signed out is told so
                assert "not in this class now" in notice
            else:
                yield message


def check(lesson, student, messages):
    done = lesson.work.get(student, {}).get("parts", {})
    for name, part in lesson.parts.items():
        share = done.get(name, {})
        own = [(m["key"].partition("/")[2], m) for m in messages if m["key"].startswith(f"{name}/")]
        if part.plan["kind"] == "exercises":
            typed = [(int(k.split()[1]), m["value"]["answer"]) for k, m in own if m["value"]]
            events = [(at, e) for at, t in part.tries(share).items() for e in t.attempt.counted]
            stored = [(at, e.text) for at, e in events if e.kind == "try"]
            assert Counter(stored) == Counter(typed)
        elif part.plan["kind"] == "experiment":
            deals = sum(int(k.split()[-1]) for k, _ in own if k.lower().startswith("deal"))
            tallies = [int(m["value"]["n0"]) for k, m in own if k == "tally"]
            assert sum(share.get("asks", ())) == deals
            assert sum(share.get("paper", {}).values()) == [0, *tallies][-1]
        elif part.choices:
            assert share.get("sent", "") == ["", *(k for k, _ in own)][-1]
        else:
            sent = [m["value"]["answer"] for k, m in own if k == "answer form"]
            assert answer_sent(share) == (sent or ["", *(m["value"] for _, m in own)])[-1]


@pytest.mark.parametrize("seed", range(4))
def test_all_that_was_kept_is_there_once(tmp_path, seed):
    rng, school = Random(seed), School(tmp_path, "AB")
    for _ in range(400):
        student = rng.choice(list(school.lines))
        line, luck = school.lines[student][-1], rng.random()
        if luck < 0.6:
            do_something(line, rng)
            if line.page is not None and rng.random() < 0.8:
                school.connect(line)
        elif luck < 0.72:
            school.cut(line, heard=rng.random() < 0.5)
        elif luck < 0.82:
            school.connect(line)
        elif luck < 0.86:
            school.cut(line, heard=True)
            line.reload()
            school.connect(line)
        elif luck < 0.88:
            school.connect(line)
            school.change_device(student)
        elif luck < 0.91:
            school.crash()
        else:
            school.move_on(rng)
        school.deliver()
    for line in (line for own in school.lines.values() for line in own):
        school.connect(line)
    school.crash()
    for student, lines in school.lines.items():
        messages = list(told_was_kept(lines))
        assert len(messages) > 20
        check(school.room.activities()[0], student, messages)
    school.room.store.close()
