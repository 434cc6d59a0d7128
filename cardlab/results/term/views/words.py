"""The Mark words tab. Every card has its own controls, so a late key cannot mark another card."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from cardlab.results.term.records import Key
from cardlab.results.term.sheets import titles_of
from cardlab.results.term.works import LONGEST_COMMENT, give_mark
from cardlab.results.term.written import (
    Known,
    Written,
    by_similarity,
    comment_for,
    keep_comments,
    likeness,
    written_for,
)
from cardlab.text.ids import digest
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted, listed, well_formed
from cardlab.ui.controls import wide_menu
from cardlab.ui.nodes import Child, Node, button, el
from cardlab.ui.prose import paragraphs, plain_words

if TYPE_CHECKING:
    from cardlab.results.term.page import Gradebook

_KEYS = (
    "A digit gives that mark and moves on. ↑ and ↓ move, and Delete takes a mark back. "
    "A letter starts a comment, and Enter ends it. Shift and a digit uses one again."
)


class MarkWords:
    def __init__(self, page: "Gradebook") -> None:
        self.page, self._named, self._apart = page, False, False
        self._read: tuple[object, list[Written]] = None, []
        self._question: Key = ("", "")
        self._cards: dict[str, list[Written]] = {}  # they keep their order while they are marked
        self._known: Known = {}
        self._task = self._first = ""  # the first card takes the focus, and no later one may
        self._move_on()

    def _waiting(self, task: str) -> int:
        return sum(self.page.grid.result(task, s).waiting > 0 for s in self.page.grid.names)

    def _answers(self) -> list[Written]:
        """Those of the whole task, as they are in the book."""
        grid = self.page.grid
        if self._read[0] != (grid, self._task):
            answers = (
                written_for(grid, self._task, self._known) if self._task in grid.assignments else ()
            )
            self._read = (grid, self._task), list(answers)
        return self._read[1]

    def _open(self, task: str, question: Key | None = None) -> None:
        self._task, self._cards, self._known, self._first = task, {}, {}, ""
        first = sorted(self._answers(), key=lambda each: not each.is_waiting(self.page.book))
        self._question = question or (first[0].question.key if first else ("", ""))
        self.page.turn += 1

    def _move_on(self) -> None:
        """To another question with answers left: in this task, or else in the earliest."""
        left = (e.question.key for e in self._answers() if e.is_waiting(self.page.book))
        if question := next((each for each in left if each != self._question), None):
            return self._open(self._task, question)
        every = self.page.grid.assignments
        tasks = [each for each in every if each != self._task and self._waiting(each)]
        return self._open(next(iter(tasks), self._task) or self._latest_with_words())

    def _latest_with_words(self) -> str:
        """Only a task that asks for words, or has a mark for some, is read to find out."""
        book, grid = self.page.book, self.page.grid
        marks = (name.split()[0] for name, each in book.marks.items() if each.words)
        marked = {book.submissions[each].assignment for each in marks if each in book.submissions}
        for task in sorted(grid.assignments, key=marked.__contains__)[::-1]:
            asks = any(each.kind == "ask" for each in book.assignments[task].questions)
            if (asks or task in marked) and any(written_for(grid, task, {})):
                return task
        return next(reversed(grid.assignments), "")

    def _regroup(self) -> None:
        self._apart = not self._apart
        self._open(self._task, self._question)

    def _deal(self) -> None:
        """An answer that has changed leaves its card. It and any new ones come at the end."""
        book, new = self.page.book, defaultdict(list)
        today = dict.fromkeys(e for e in self._answers() if e.question.key == self._question)
        kept = {name: [e for e in card if e in today] for name, card in self._cards.items()}
        self._cards = {name: card for name, card in kept.items() if card}
        placed = {each for card in kept.values() for each in card}
        for each in (e for e in today if e not in placed):
            mark, waiting = each.mark(book), each.is_waiting(book)
            state = waiting, waiting or mark.points, mark.comment, self._apart and each.work
            new[repr([likeness(each), state])].append(each)
        for card in sorted(by_similarity(new.values()), key=lambda c: not c[0].is_waiting(book)):
            self._cards[digest([self._question, [(e.work, e.words) for e in card]])] = card
        self._first = self._first or next(iter(self._cards), "")

    def _give(self, name: str, points: int | None) -> None:
        self._deal()
        if name not in self._cards:
            raise Refusal("That answer has just been changed, so it is at the end, still to mark.")
        for each in self._cards[name]:
            give_mark(self.page.book, each.work, each.question, points, for_words=True)

    def _say(self, name: str, text: str) -> None:
        text = well_formed(text[:LONGEST_COMMENT])
        here = [each for each in self._cards[name] if each.work[0] in self.page.book.submissions]
        comment_for(self.page.book, here, text)

    def _forget(self, text: str) -> None:
        comments = self.page.book.comments
        for name in [name for name, each in comments.items() if each.text == text]:
            del comments[name]

    def draw(self) -> Iterator[Child]:
        book, titles = self.page.book, titles_of(self.page.grid)
        if not titles:
            yield el("p", "There is nothing to mark until some work has been added.")
            return
        if self._task not in titles or (self._answers() and not any(self._question)):
            self._open(self._task if self._task in titles else next(iter(titles)))
        self._deal()
        waiting = {each: self._waiting(each) for each in titles}
        tasks = {t: f"{title}{' ✎' * bool(waiting[t])}" for t, title in titles.items()}
        left = Counter(e.question.key for e in self._answers() if e.is_waiting(book))
        questions = {
            key: _brief(plain_words(each.asked(each.question.text).split("\n")[-1]))
            + " ✎" * (key in left)
            for key, each in {each.question.key: each for each in self._answers()}.items()
        }
        ask, names = (
            partial(self._open, self._task),
            partial(setattr, self, "_named", not self._named),
        )
        yield el(
            ".cl-lab-buttons",
            wide_menu("Task", "task", tasks, self._task, self._open),
            bool(questions) and wide_menu("Question", "question", questions, self._question, ask),
            button("Show names", names, aria_pressed=self._named),
            button("One card each", self._regroup, aria_pressed=self._apart),
            key="choices",
        )
        if not self._cards:
            yield el("p", "There are no written answers here.")
            return
        more = left.total() > left[self._question] or any(
            waiting[t] for t in tasks if t != self._task
        )
        end = (
            button("Next question", self._move_on, main=True)
            if more
            else "No other question is waiting."
        )
        cards = [self._card(*each) for each in self._cards.items()]
        yield el(
            ".cl-words",
            el(".cl-words-side", self._side(left[self._question]), tabindex=0),
            el(".cl-lab-stack", cards, el("p.cl-words-end", end, tabindex=-1)),
            key=digest([self._task, self._question, self._apart]),
        )

    def _side(self, left: int) -> Iterator[Child]:
        answers = [each for card in self._cards.values() for each in card]
        question, name = answers[0].question, " ".join(self._question)
        said = f"{left} of {len(answers)} left" if left else f"All {len(answers)} marked"
        yield el("h3", said if question.marks else "Comments only", role="status")
        yield el(".cl-asked", paragraphs(answers[0].asked(question.text)))
        if question.scheme:
            yield el(".cl-worked", el("b", "Mark scheme"), paragraphs(question.scheme))
        own = [each.text for each in self.page.book.comments.values() if each.question == name]
        others = {e.text: None for e in self.page.book.comments.values() if e.text not in own}
        yield el("h4", "Comments")
        yield [self._saved(text, at) for at, text in enumerate(own, 1)] or el(
            "p.cl-fine", "Each line that you type is kept here, unless it names a student."
        )
        older = [self._saved(text, 0) for text in reversed(others)]
        yield bool(older) and el("details", el("summary", "From other questions"), older, key="old")
        yield el("p.cl-fine.cl-words-keys", _KEYS)

    def _saved(self, text: str, place: int) -> Node:
        """The browser adds it to the comment of the card in hand: see marking.js."""
        key = 0 < place < 10 and el("kbd", f"⇧{place}")
        use = el(
            "button.cl-button",
            key,
            el("bdi", text),
            type="button",
            data_says=text,
            data_place=place,
        )
        forget, name = partial(self._forget, text), digest(text)
        delete = button("×", forget, aria_label=f"Delete “{text}”", key=f"delete {name}")
        return el(
            ".cl-words-saved",
            use,
            delete,
            key=name,
        )

    def _card(self, name: str, card: list[Written]) -> Node:
        book, first = self.page.book, card[0]
        marks, waiting = [e.mark(book) for e in card], any(e.is_waiting(book) for e in card)
        given = {each.points if each.words else None for each in marks}
        notes = [counted(len(card), "student")]
        if any(each.points is not None for each in marks) and (waiting or given == {None}):
            notes.append("Changed since you marked it" if waiting else "Marked as a whole question")
        if self._named:
            notes.append(listed(f"\u2068{self.page.grid.names[e.student]}\u2069" for e in card))
        comments = [*dict.fromkeys(each.comment for each in marks)]
        lines = dict.fromkeys(line for each in comments for line in each.split("\n") if line)
        choices = {str(n): n for n in range(first.most + 1)} | {"Clear": None}
        buttons = [
            button(
                label,
                partial(self._give, name, points),
                key=f"{name} {label}",
                aria_pressed=None if points is None else not waiting and given == {points},
                # With 10 marks, its digits would be two marks for two cards.
                data_press="Delete" if points is None else first.most < 10 and label,
                data_any_turn=True,
            )
            for label, points in choices.items()
        ]
        box = el(
            "textarea",
            comments[0] if len(comments) == 1 else "\n".join(lines),
            key=f"{name} comment",
            on_input=partial(self._say, name),
            on_change=lambda text: keep_comments(book, " ".join(self._question), text),
            aria_label="Comment",
            placeholder="Comment",
            maxlength=LONGEST_COMMENT,
            dir="auto",
            data_any_turn=True,
        )
        seen = [el("p.cl-given", each) for each in dict.fromkeys(e.asked(e.seen) for e in card)]
        varies = len({e.seen for each in self._cards.values() for e in each}) > 1
        return el(
            ".cl-words-card",
            el("p.cl-given", first.text, dir="auto", id=f"cl-{name}"),
            el("p.cl-fine", " · ".join(notes)),
            varies and el("details", el("summary", "Their own question"), seen),
            el(".cl-words-give", first.most > 0 and el(".cl-lab-buttons", buttons), box),
            key=name,
            role="group",
            aria_labelledby=f"cl-{name}",
            tabindex=-1,
            data_focus=name == self._first,
            data_marked=first.most > 0 and not waiting,
        )


def _brief(words: str) -> str:
    return words if len(words) <= 45 else f"{words[:44].rsplit(' ', 1)[0]}…"
