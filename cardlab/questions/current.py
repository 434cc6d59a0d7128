"""The version of an exercise that is in front of a student, and how each part of it stands."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from cardlab.questions.attempt import Event, Version
from cardlab.questions.kinds.kind import Mark, stored
from cardlab.questions.kinds.parts import Parts, is_blank
from cardlab.questions.problem import Problem, parts_of
from cardlab.text.refusal import Refusal


@dataclass
class Current:
    """A problem with no parts is its own only part, whose name is ""."""

    problem: Problem
    version: Version
    events: list[Event]  # on this version
    predict: bool
    testing: bool  # it is in a test that has not ended

    @property
    def parts(self) -> Mapping[str, Problem]:
        return parts_of(self.problem)

    @cached_property
    def tries(self) -> list[Event]:
        return [each for each in self.events if each.kind == "try"]

    @property
    def wrong(self) -> list[str]:
        return [each.text for each in self.events if each.verdict == "wrong"]

    @property
    def right(self) -> bool:
        return any(each.verdict == "right" for each in self.events)

    @property
    def ended(self) -> bool:
        return any(each.kind == "end" for each in self.events)

    @property
    def done(self) -> bool:
        if self.predict and self.tries and len(self.answers) >= len(self.problem.parts):
            return True
        return self.right or any(each.kind in ("solution", "end") for each in self.events)

    def hint(self, part: str = "") -> str:
        return (self.parts[part] if part else self.problem).hint

    def hinted(self, part: str = "") -> bool:
        """Whether there is no hint still to come."""
        return not self.hint(part) or any(e[:3:2] == ("hint", part) for e in self.events)

    @cached_property
    def answers(self) -> dict[str, Any]:
        """By part: what was last checked or, in a test, what stands."""
        given = [e for e in self.events if e.kind == ("draft" if self.testing else "try")]
        return self._split(given[-1].text) if given else {}

    def text_with(self, part: str, answer: object) -> str:
        """Of a try or a draft, in which the other parts stay as they are."""
        answers = {
            n: each for n, each in (self.answers | {part: answer}).items() if not is_blank(each)
        }
        if not self.problem.parts:
            return stored(answer) if answers or isinstance(answer, str) else ""
        return stored({n: answers[n] for n in self.parts if n in answers}) if answers else ""

    def wrong_in(self, part: str) -> list[Any]:
        """The answers to one part that were checked, and were wrong."""
        missed = [
            each
            for each in self.tries
            if each.verdict == "wrong"
            and (not part or any(p.miss and p.name.startswith(f"{part}/") for p in each.pieces))
        ]
        given = [self._split(each.text).get(part) for each in missed]
        return [each for at, each in enumerate(given) if each not in given[:at]]

    @cached_property
    def marks(self) -> dict[str, Mark]:
        """By part, for what was last checked."""
        if self.testing or not self.tries:
            return {}
        if isinstance(kind := self.problem._kind, Parts):
            return kind.marks_of(self.answers)
        last = self.tries[-1]
        if self.ended:  # which says why, if it could not be read
            return {"": self.problem.mark(last.text)._replace(pieces=last.pieces)}
        verdict: Any = last.verdict if last.verdict in ("right", "written") else "wrong"
        return {"": Mark(verdict, last.response, 0, last.pieces)}

    def is_settled(self, part: str) -> bool:
        """Whether it is right in itself, while other parts are still to do."""
        right = {n for n, m in self.marks.items() if m.verdict == "right" and not m.response}
        return part in right and len(right) < len(self.parts)

    @property
    def is_whole(self) -> bool:
        """Whether every part and every blank has an answer."""
        given = self.answers
        return all(n in given and part._kind.is_whole(given[n]) for n, part in self.parts.items())

    @cached_property
    def faults(self) -> dict[str, str]:
        """By part, what would stop an answer in a test from being marked."""
        found = {name: self.parts[name]._kind.fault(each) for name, each in self.answers.items()}
        return {name: fault for name, fault in found.items() if fault}

    @cached_property
    def answered(self) -> bool:
        """Whether every part has an answer that can be read."""
        return self.is_whole and not self.faults

    def _split(self, text: str) -> dict[str, Any]:
        """Without whatever cannot be an answer, since the question may have changed."""
        answers = {}
        with suppress(Refusal):
            given = self.problem._kind.read(text) if self.problem.parts else {"": text}
            for name, each in given.items():
                with suppress(Refusal):
                    answers[name] = self.parts[name]._kind.read(each)
        return {name: each for name, each in answers.items() if not is_blank(each)}
