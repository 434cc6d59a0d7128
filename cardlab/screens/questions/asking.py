"""A question with no right answer: a written one, or a poll."""

from collections.abc import Sequence
from functools import partial
from secrets import token_hex
from typing import Any

from cardlab.questions.attempt import Attempt, Version, attempts_from
from cardlab.questions.worth import marks_in_words
from cardlab.text.ids import digest
from cardlab.text.wording import well_formed
from cardlab.ui.nodes import Child, Node, el
from cardlab.ui.prose import inline, paragraphs, plain_words, spoken
from cardlab.ui.screen import Screen

LONGEST_ANSWER = 2000  # characters
MOST_CHOICES = 20


def answer_in(attempt: Attempt) -> str:
    """A vote, or what is written. What two devices wrote, unknown to each other, is all there."""
    writes = [each for each in attempt.written if not attempt.versions[each.version].outdated]
    if writes and attempt.versions[writes[-1].version].choices:
        return writes[-1].text
    return "\n\n".join(each.text for each in writes if each.text)


def only_writes(attempt: Attempt) -> Attempt:
    """Without anything that could earn marks, for work that a student's browser has held."""
    return attempt.only({name for name, each in attempt.events.items() if each.kind == "write"})


class Asking(Screen):
    def __init__(
        self, text: str, choices: Sequence[str] = (), *, built_in: bool = False, marks: int = 0
    ) -> None:
        """An answer to other wording counts only if the question is `built_in`."""
        super().__init__()
        self.text, self.choices, self.built_in = text, tuple(choices), built_in
        self.marks = marks  # for the teacher to give
        self.digest = digest([text, self.choices])
        self.version = Version("", 0, self.digest, plain_words(text), self.choices)
        self.attempt, self._sitting = Attempt(), token_hex(8)

    @property
    def answer(self) -> str:
        """What has been written or chosen, or "" until then."""
        return self._answer.strip()

    @property
    def _answer(self) -> str:
        return answer_in(self.attempt)

    def progress(self) -> tuple[int, int]:
        return int(bool(self.answer)), 1

    def keep(self) -> Any:
        return {"attempts": {"answer": self.attempt.to_json()}} if self.attempt.events else None

    def restore(self, kept: Any) -> None:
        """Adds to what is here."""
        attempt = self.attempt.merged(only_writes(attempts_from(kept)["answer"]))
        unfit = {each.version for each in attempt.written if not self._may_be(each.text)}
        for key, seen in attempt.versions.items():
            applies = key not in unfit and (self.built_in or key == self.version.key)
            words = self.version if applies and not seen.text else seen
            attempt = attempt.showing(words._replace(digest=seen.digest, outdated=not applies))
        self.attempt = attempt
        self.turn += 1

    def _may_be(self, answer: str) -> bool:
        return not self.choices or answer in self.choices

    def _set(self, answer: str) -> None:
        if answer != self._answer:
            answer = answer if self.choices else answer[: self._room]
            self.attempt = self.attempt.writing(self.version, answer, self._sitting).capped()

    @property
    def _room(self) -> int:
        """Two devices' answers may come to more than the limit, and must not then be cut."""
        return max(LONGEST_ANSWER, min(len(self._answer), 10 * LONGEST_ANSWER))

    def _type(self, typed: str) -> None:
        self._set(well_formed(typed))

    def draw(self) -> Node:
        outdated = not self._answer and " ".join(each.text for each in self.attempt.written)
        worth = f"{marks_in_words(self.marks)}, marked by your teacher" * bool(self.marks)
        return el(
            ".cl-exercises.cl-asking",
            el(
                ".cl-exercise",
                el(".cl-asked", paragraphs(self.text), worth and el("p.cl-fine.cl-marks", worth)),
                outdated
                and el("p.cl-fine", f"This question has changed since you answered “{outdated}”."),
                self._poll() if self.choices else self._box(),
            ),
            data_revealed=bool(self.answer),
        )

    def _poll(self) -> Child:
        choices = [
            el(
                "button.cl-button",
                el("span", inline(each)),
                key=each,
                type="button",
                on_click=partial(self._set, each),
                aria_label=spoken(each),
                aria_pressed=each == self._answer,
                data_any_turn=True,
            )
            for each in self.choices
        ]
        return [
            el(
                ".cl-exercise-buttons",
                choices,
                role="group",
                aria_label=plain_words(self.text),
                key="choices",
            ),
            el("p.cl-fine", "You can change your mind." if self._answer else "Choose one."),
        ]

    def _box(self) -> list[Node]:
        # As a browser counts them, in which an emoji is two.
        used = len(self._answer.encode("utf-16-le")) // 2
        full = "That is as much as fits: " * (used >= LONGEST_ANSWER)
        return [
            # The text is the box's content and not its value, which would replace newer typing.
            el(
                "textarea",
                self._answer,
                rows=4,
                maxlength=LONGEST_ANSWER,
                aria_label=plain_words(self.text),
                placeholder="Write your answer here.",
                autocomplete="off",
                key=f"answer {self.turn}",
                on_input=self._type,
                data_any_turn=True,
            ),
            el("p.cl-fine", f"{full}{used:,} of {LONGEST_ANSWER:,} characters.", key="length"),
        ]
