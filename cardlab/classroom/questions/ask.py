"""A written question or a poll for a class. The projector shows only what the teacher picks."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import cast

from cardlab.classroom.menus import Menus
from cardlab.classroom.pieces import share_bars
from cardlab.classroom.progress import TO_MARK, Column, GridCell, Progress
from cardlab.classroom.questions.question import CHANGED, ONLY, Change, QuestionActivity, mended
from cardlab.classroom.room import Room
from cardlab.lessons.hosting import Recipe
from cardlab.questions.scoring import score
from cardlab.results.store import Json
from cardlab.results.term.live import answer_sent
from cardlab.screens.questions.asking import MOST_CHOICES, Asking
from cardlab.text.ids import numbered
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted, well_formed
from cardlab.ui.controls import form, submit, text_box
from cardlab.ui.nodes import Child, Node, button, el
from cardlab.ui.prose import plain_words
from cardlab.ui.screen import Screen

MOST_PICKED = 12  # on the projector at once
SECONDS_TO_READ = 2  # before a changed answer can be picked
_LONGEST_QUESTION = 300
_LONGEST_CHOICE = 100


class ClassAsk(QuestionActivity):
    """The plan has its `title` and `choices`, and may name the activity that it `interrupted`.

    A pick is a record of a digest of the very words that the teacher read. So other words never
    take their place, and nothing that an erased student wrote is left behind.
    """

    @property
    def reveals(self) -> str:  # type: ignore[override]
        return "Show the votes" * bool(self.choices)

    @classmethod
    def choose(cls, menus: Menus) -> tuple[Json | None, Child]:
        """The form starts it, so there is never a plan to start."""
        return None, _question_form(menus.room, "question")

    def take(self, recipe: Recipe) -> None:
        screen, plan = cast(Asking, recipe()), self.plan
        same = screen.built_in or mended(plan.get("title", screen.text), [screen.text])
        if not same or tuple(plan.get("choices", screen.choices)) != screen.choices:
            raise Refusal(CHANGED)
        marks = self.marks if "title" in plan else screen.marks
        plan.update(title=screen.text, choices=list(screen.choices), marks=marks)
        self._worth_today = [screen.marks]

    def _differences(self) -> Iterator[Change]:
        for student, done in self.work.items():
            attempt = self.stored.attempt(self.stored.questions[0], done)
            yield Change(student, 0, *(score(attempt, n) for n in (self.marks, *self._worth_today)))

    def _reweigh(self) -> None:
        [self.plan["marks"]] = self._worth_today

    def prepare(self, notebooks: Path) -> None:
        """All of it is in the plan."""

    @property
    def title(self) -> str:
        return plain_words(self.plan["title"])

    @property
    def choices(self) -> list[str]:
        return list(self.plan["choices"])

    @property
    def marks(self) -> int:
        """For the teacher to give, if it has any."""
        return self.stored.marks[0]

    @property
    def is_a_guess(self) -> bool:
        return True

    def screen(self, student: int, done: Json) -> Screen:
        # As if it were built in, so that a mended typo loses nothing.
        screen = _Reply(self.plan["title"], self.choices, built_in=True, marks=self.marks)
        if done.get("kept"):
            screen.restore(done["kept"])
        screen.sent = done.get("sent", "")
        return screen

    def results(self, screen: "_Reply", before: Json) -> Json:
        sent = screen.answer if self.choices else screen.sent
        first, changed = before.get("first sent"), before.get("changed", 0)
        if sent != before.get("sent", ""):
            first, changed = (first, time.time()) if first else (time.time(), 0)
        writing = bool(screen.answer)
        return {"writing": writing, "sent": sent, "first sent": first, "changed": changed}

    def columns(self) -> list[Column]:
        return [Column(ONLY, "Poll" if self.choices else "Ask", self.title)]

    def progress(self, done: Json) -> Progress:
        finished = bool(done["sent"])
        words = "answered" if finished else "writing" if done["writing"] else "not answered"
        cell = GridCell("done" if finished else "seen", words=words)
        if self.marks and (finished or done["writing"]):
            cell = cell._replace(words=f"{words}, to be marked", sign=TO_MARK)
        return Progress(finished, words, ONLY, {ONLY: cell})

    def facts(self, done: Json) -> Iterator[tuple[str, object]]:
        if answer := answer_sent(done):
            written = "written answer" + " to be marked" * bool(self.marks)
            yield "vote" if self.choices else written, answer

    def given(self, done: Json) -> Iterator[tuple[str, str | None]]:
        yield self.title, answer_sent(done) or None

    # The projector.

    def summary(self, everyone: Sequence[Json]) -> Child:
        sent = [done["sent"] for done in everyone if done["sent"]]
        verb = "voted" if self.choices else "answered"
        total = el("p.cl-pool-total", f"{counted(len(sent), 'person has', 'people have')} {verb}.")
        if self.choices:
            return el(".cl-pool", total, self._bars(sent if self.revealed else None))
        # The digests shuffle them: neither who joined first nor who finished first shows.
        picked = sorted(filter(self._is_picked, set(sent)), key=self._digest)
        quotes = [el("li", text, dir="auto", key=self._digest(text)) for text in picked]
        return el(".cl-pool", total, bool(quotes) and el("ul.cl-ask-quotes", quotes))

    def _bars(self, votes: list[str] | None) -> Node:
        """With None, the choices alone."""
        counts = Counter(votes)
        by_choice = {
            name: counts[choice]
            for name, choice in zip(
                numbered(map(plain_words, self.choices)), self.choices, strict=True
            )
        }
        return share_bars(by_choice, counts.total(), figures=votes is not None)

    # The teacher's page.

    def _digest(self, text: str) -> str:
        return f"picked {self.seed(ascii(text))}"

    def _is_picked(self, text: str) -> bool:
        return self._digest(text) in self.records

    def _picks_of(self, student: int) -> list[str]:
        return [
            k for k, whose in self.records.items() if k.startswith("picked ") and whose == student
        ]

    def _pick(self, student: int, text: str) -> None:
        if 0 <= time.time() - self.work.get(student, {}).get("changed", 0) < SECONDS_TO_READ:
            raise Refusal("That answer has only just changed. Read it, and then press again.")
        showing = {done["sent"] for done in self.work.values() if self._is_picked(done["sent"])}
        if len(showing - {text}) >= MOST_PICKED:
            raise Refusal(f"The projector has room for {MOST_PICKED} answers. Take one off first.")
        for earlier in self._picks_of(student):
            self.record(earlier, None)
        self.record(self._digest(text), student)

    def controls(self) -> Child:
        return el(
            ".cl-lab-stack",
            self._way_back(),
            super().controls(),
            not self.choices and self._answers(),
        )

    def _way_back(self) -> Child:
        if "interrupted" not in self.plan:
            return None
        number, title = self.plan["interrupted"]
        back = partial(self.room.reopen, number)
        return el("div", button(f"Back to “{title}”", back, main=True, key=f"back to {number}"))

    def _answers(self) -> Child:
        work = self.work
        # A card keeps its place for good, so that no other slides under the pointer.
        times = {student: when for student, done in work.items() if (when := done["first sent"])}
        senders = sorted(times, key=times.__getitem__)
        sent = sum(bool(work[each]["sent"]) for each in senders)
        writing = sum(bool(done["writing"] and not done["sent"]) for done in work.values())
        cards = [self._card(each, self.room.name_of(each), work[each]["sent"]) for each in senders]
        hidden = self.room.names_hidden  # then this page may be on the projector
        return el(
            "details.cl-ask-answers",
            el("summary", f"Answers to pick from: {sent} sent, {writing} being written"),
            el("ul", cards) if cards else el("p", "Each answer appears here when it is sent."),
            open=not hidden,
            key=f"answers {self.name} {hidden}",
        )

    def _card(self, student: int, name: str, text: str) -> Node:
        digest, picked = self._digest(text), self._is_picked(text)
        # The key names the words, so a press that was meant for earlier ones does nothing.
        key = f"{self.name} {student} {digest}"
        toggle = (
            button("Take it off", partial(self.record, digest, None), key=f"unpick {key}")
            if picked
            else button("Show it", partial(self._pick, student, text), key=f"pick {key}")
        )
        changed = not picked and bool(self._picks_of(student))
        note = "On the projector" if picked else "Changed since you showed it" * changed
        who = el("p", el("b", el("bdi", name)), el("span.cl-fine", note if text else "Taken back"))
        head = el("div", who, bool(text) and toggle)
        return el("li", head, el("p", text, dir="auto"), data_picked=picked, key=f"by {student}")

    def private_summary(self, everyone: Sequence[Json]) -> Child:
        sent = [done["sent"] for done in everyone if done["sent"]]
        if self.choices:
            folded = el("summary", "The votes so far, for you alone")
            return not self.revealed and el("details", folded, self._bars(sent), key="votes")
        rest = [el("li", text, dir="auto") for text in sorted(sent) if not self._is_picked(text)]
        folded = el("summary", "The answers that were not shown")
        return not self.on and bool(rest) and el("details", folded, el("ul.cl-ask-quotes", rest))


class _Reply(Asking):
    """Writing is kept as it is typed, and can be picked once it is sent."""

    sent = ""

    def _send(self, fields: dict[str, str]) -> None:
        """It comes with all that is in the box, whichever keystrokes have been heard of."""
        self._type(fields.get("answer", "").replace("\r\n", "\n"))
        if not (self.answer or self.sent):
            raise Refusal("Write your answer in the box first.")
        self.sent = self.answer

    def _box(self) -> list[Node]:
        if not self.sent:
            news = "Your teacher may show your answer to the class, without your name."
        elif self.sent == self.answer:
            news = "✓ Sent. You can change it, and send it again."
        else:
            news = "Your changes are not sent yet."
        unsent = self.sent != self.answer or not self.sent
        send = el(".cl-exercise-buttons", submit("Send", main=unsent), key="sending")
        box, length = super()._box()
        # Its key must outlast a restart, or typing that was held up meanwhile would miss it.
        box.key, box.attributes["name"] = "answer", "answer"
        return [
            form(".cl-lab-stack", "answer form", self._send, box, length, send),
            el("p.cl-fine", news, role="status", key="news"),
        ]


def quick_question(room: Room) -> Node:
    """A form, folded away, for a question that is typed on the spot, whatever else is on."""
    summary = el("summary", "Ask a quick poll or question")
    key = f"quick {room.activity and room.activity.id}"
    return el("details.cl-ask-quick", summary, _question_form(room, "quick question"), key=key)


def _question_form(room: Room, key: str) -> Node:
    choices = el("textarea", name="choices", rows=3, autocomplete="off", dir="auto")
    fields = el(
        "form.cl-ask-form",
        text_box("Your question", "question", dir="auto"),
        el("label", "For a poll, one choice on each line. For written answers, none", choices),
        el("div", submit("Ask the class")),
        room.activity is not None
        and el("p.cl-fine", "You can go back afterwards. Everyone keeps their place."),
        key=key,
        on_submit=partial(_ask, room),
    )
    return el(".cl-class-wide", fields, key=f"{key} {room.activity and room.activity.id}")


def _ask(room: Room, fields: dict[str, str]) -> None:
    question = _tidied(fields.get("question", ""))
    if not question:
        raise Refusal("Type your question first.")
    if len(question) > _LONGEST_QUESTION:
        raise Refusal(f"A question can have up to {_LONGEST_QUESTION} characters. Shorten it.")
    plan: Json = {"kind": "ask", "title": question, "choices": _choices(fields.get("choices", ""))}
    if (on := room.activity) is not None:
        # After several questions in a row, the way back is still to what the first interrupted.
        way_back = on.plan.get("interrupted") if on.plan["kind"] == "ask" else [on.id, on.title]
        plan |= {"interrupted": way_back} if way_back else {}
    room.start(room.prepared(plan))


def _choices(typed: str) -> list[str]:
    choices = list(filter(None, map(_tidied, typed.splitlines())))
    if len(choices) == 1:
        raise Refusal("A poll needs at least two choices. Put each on a line of its own.")
    if len(choices) > MOST_CHOICES or any(len(each) > _LONGEST_CHOICE for each in choices):
        raise Refusal(
            f"A poll can have up to {MOST_CHOICES} choices, of {_LONGEST_CHOICE} characters each."
        )
    if twice := [each for each in choices if choices.count(each) > 1]:
        raise Refusal(f"“{twice[0]}” is there twice. Take one out.")
    return choices


def _tidied(typed: str) -> str:
    return " ".join(well_formed(typed).split())
