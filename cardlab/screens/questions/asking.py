"""A question with no right answer: a written one, or a poll."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from cardlab.files.records import plain, shaped
from cardlab.text.ids import digest
from cardlab.ui.nodes import Child, Node, button, el
from cardlab.ui.screen import Screen

LONGEST_ANSWER = 2000  # characters
MOST_CHOICES = 20


class _Kept(NamedTuple):
    digest: str
    answer: str


class Asking(Screen):
    def __init__(self, text: str, choices: Sequence[str] = ()) -> None:
        super().__init__()
        self.text, self.choices = text, tuple(choices)
        self.digest = digest([text, self.choices])
        self._answer = ""
        self._outdated: _Kept | None = None  # an answer from before the question was changed

    @property
    def answer(self) -> str:
        """What has been written or chosen, or "" until then."""
        return self._answer.strip()

    def progress(self) -> tuple[int, int]:
        return int(bool(self.answer)), 1

    def keep(self) -> Any:
        return plain(_Kept(self.digest, self._answer) if self._answer else self._outdated)

    def restore(self, kept: Any) -> None:
        stored = shaped(_Kept, kept)
        applies = stored.digest == self.digest and stored.answer in (
            self.choices or [stored.answer]
        )
        self._set(stored.answer if applies else "")
        self._outdated = None if applies else stored._replace(answer=stored.answer[:LONGEST_ANSWER])
        self.turn += 1

    def _set(self, answer: str) -> None:
        self._answer = answer if self.choices else answer[:LONGEST_ANSWER]

    def _type(self, typed: str) -> None:
        self._set(typed.encode(errors="replace").decode())  # a limit may cut an emoji in half

    def draw(self) -> Node:
        return el(
            ".cl-exercises.cl-asking",
            el(
                ".cl-exercise",
                el(".cl-asked", [el("p", line) for line in self.text.splitlines()]),
                self._outdated
                and el(
                    "p.cl-fine",
                    f"This question has changed since you answered “{self._outdated.answer}”.",
                ),
                self._poll() if self.choices else self._box(),
            ),
            data_revealed=bool(self.answer),
        )

    def _poll(self) -> Child:
        choices = [
            button(
                each,
                partial(self._set, each),
                aria_pressed=each == self._answer,
                data_any_turn=True,
            )
            for each in self.choices
        ]
        return [
            el(".cl-exercise-buttons", choices, role="group", aria_label=self.text, key="choices"),
            el("p.cl-fine", "You can change your mind." if self._answer else "Choose one."),
        ]

    def _box(self) -> Child:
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
                aria_label=self.text,
                placeholder="Write your answer here.",
                autocomplete="off",
                key=f"answer {self.turn}",
                on_input=self._type,
                data_any_turn=True,
            ),
            el("p.cl-fine", f"{full}{used:,} of {LONGEST_ANSWER:,} characters.", key="length"),
        ]
