"""What every kind of answer has."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Literal, NamedTuple

from cardlab.questions.attempt import Piece
from cardlab.text.ids import digest
from cardlab.text.refusal import Refusal
from cardlab.text.wording import well_formed
from cardlab.ui.nodes import Child, Node, el

LONGEST_STORED = 30_000  # characters, for all the parts of one answer


class Mark(NamedTuple):
    verdict: Literal["right", "wrong", "unclear", "written"]  # "unclear" does not count as a try
    response: str
    points: float = 0  # from a `Kind`, out of 1. From a `Problem`, out of its marks.
    pieces: tuple[Piece, ...] = ()  # each part or blank that was answered, if there are several


RIGHT = Mark("right", "", 1)


def rounded(points: float) -> float:
    """To two places, and as an int if that is whole, so that 4 points are not shown as 4.0."""
    points = round(points, 2)
    return points if points % 1 else int(points)


def piece(name: str, given: object, mark: Mark, share: float, *, once: bool = False) -> Piece:
    """One answer that is worth this `share` of its question, from its mark out of 1."""
    miss = "" if mark.verdict == "right" else digest(given)[:4]
    return Piece(name, mark.points * share, miss, once)


def combined(pieces: Sequence[Piece], marks: Mapping[str, Mark], *, complete: bool) -> Mark:
    """One mark for several. `marks` has them by the name that a response should be put under."""
    unclear = {name: each for name, each in marks.items() if each.verdict == "unclear"}
    said: dict[str, str] = {}
    for name, mark in (unclear or marks).items():
        for line in mark.response.splitlines():
            said.setdefault(line, f"{name} {line}".strip())
    response = "\n".join(said.values())
    points, verdicts = sum(each.earned for each in pieces), {m.verdict for m in marks.values()}
    if unclear or not complete or "wrong" in verdicts:
        return Mark("unclear" if unclear else "wrong", response, points, (*pieces,))
    return Mark("right" if "right" in verdicts else "written", response, points, (*pieces,))


class Entry(NamedTuple):
    """One answer as it stands on a student's screen."""

    key: str  # starts the key of each of its controls
    given: Any
    # Takes a function from the answer to a new one. None when the answer can no longer change.
    change: Callable[[Callable[[Any], Any]], None] | None = None
    check: Callable[[Any], None] | None = None  # None in a test, where each key is kept at once
    mark: Mark | None = None  # of what was last checked
    wrong: Sequence[Any] = ()  # what has been checked, and was wrong
    leads: bool = True  # it may take the focus, which must not jump over an earlier part

    def box(self, kind: "Kind", name: str, text: str, tag: str = "input", **more: Any) -> Node:
        """Somewhere to type. Its text reaches `kind.typed`, under this `name`.

        That is when it is checked or, in a test or with `at_once=True`, at each key.
        """
        at_once = more.pop("at_once", False) or self.check is None
        if not self.leads:
            more.pop("data_focus", None)
        if self.change is None:
            more["readonly"] = True
        elif at_once:
            change = self.change
            more["on_input"] = lambda new: change(lambda old: kind.typed(old, {name: new}))
            more |= {"key": f"{self.key} {name}", "data_any_turn": True}
        if tag == "textarea":
            return el(tag, text, name=name, autocomplete="off", **more)
        return el(tag, type="text", name=name, value=text or None, autocomplete="off", **more)

    def toggle(self, selector: str, name: str, *content: Child, **more: Any) -> Node:
        """A button that puts `name` in an answer that is a list, or takes it out."""
        change = self.change

        def toggled(old: Sequence[str]) -> list[str]:
            return sorted({*old} ^ {name})

        return el(
            selector,
            content,
            key=f"{self.key} {name}",
            on_click=change and partial(change, toggled),
            aria_disabled=change is None or None,
            data_any_turn=True,
            data_deal="this",
            **more,
        )


class Kind(ABC):
    """An answer is text, unless `nothing` is a list or a dictionary. Then it is stored as JSON."""

    nothing: Any = ""  # the answer of someone who has not begun
    labels: Sequence[str] = ()  # of its choices, if a second pick from them earns nothing
    button = "Check"  # or "" if its own controls check it
    is_drawn = False  # whether a finished answer is shown in its controls, and not in words
    written_share: float = 0  # of its marks, which only a teacher can give

    @abstractmethod
    def mark(self, given: Any) -> Mark:
        """Out of 1. `given` has been through `read`."""

    @property
    @abstractmethod
    def right(self) -> Any:
        """An answer that is right, as a student would give it."""

    @abstractmethod
    def controls(self, entry: Entry) -> Child:
        """Nothing in them may depend on the key, but for what is in `entry.mark`."""

    def read(self, given: object) -> Any:
        """An answer in this kind's own shape, from Python or as it is stored. Or a `Refusal`."""
        return str(given)

    def typed(self, given: Any, fields: Mapping[str, str]) -> Any:
        """The answer with the text of these boxes in it."""
        return fields.get("answer", given) if isinstance(self.nothing, str) else given

    def value(self, given: Any) -> Any:
        """What a later part follows through from. A `Refusal` if it cannot be read."""
        return given

    def seen(self) -> list[str]:
        """What the student is shown beside the question's text. Never anything of the key."""
        return []

    def summary(self) -> list[str]:
        """As `seen`, for a teacher to read: without the name of every place in a diagram."""
        return self.seen()

    def advice(self, *, test: bool) -> str:
        """How to answer. In a `test` it must not depend on the key."""
        return ""

    def rule(self, *, test: bool) -> str:
        """How exact an answer must be, which is said once in a question. It follows `advice`."""
        return ""

    def fault(self, given: Any) -> str:
        """What would stop this from being marked, judged without the key."""
        return ""

    def is_whole(self, given: Any) -> bool:
        """Whether an answer that has been begun has nothing left empty."""
        return True

    def in_words(self, given: Any) -> str:
        """As plain text."""
        return str(given)

    def written(self, given: Any) -> Child:
        """The same within a sentence on a screen. What a student typed must stay text."""
        return self.in_words(given)

    def drawn_answer(self) -> Child:
        """For a solution or a mark scheme."""
        if self.is_drawn:
            return self.controls(Entry("key", self.right))
        return el("p", el("b", self.written(self.right)))

    def on_paper(self) -> Child:
        return el(".cl-working")

    def marking_note(self) -> str:
        """For a mark scheme: how its marks are given, if that is not plain."""
        return ""

    def wrong_answers(self) -> list[tuple[Child, str]]:
        """For a mark scheme: each common one, and what is wrong with it."""
        return []


def stored(given: object) -> str:
    """An answer as the text of a try."""
    return well_formed(given if isinstance(given, str) else json.dumps(given, ensure_ascii=False))


def unstored(given: object, shape: Any, wanted: str) -> Any:
    """A list or a dictionary, from itself or from its stored text."""
    if isinstance(given, str) and len(given) <= LONGEST_STORED:
        try:
            given = json.loads(given)
        except (ValueError, RecursionError):
            raise Refusal(wanted) from None
    if isinstance(given, str) or not isinstance(given, shape):
        raise Refusal(wanted)
    return given
