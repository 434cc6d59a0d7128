"""Exercises that are set together, each with an id that does not depend on its place."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any, ClassVar

from cardlab.questions.attempt import Attempt
from cardlab.questions.problem import Exercise, Problem, digest_of, in_pieces, version
from cardlab.questions.scoring import marked_again
from cardlab.text.ids import digest, numbered


@dataclass(frozen=True, repr=False)
class BuiltIn:
    """An exercise in the bank. Its id and its numbers are the same in any set."""

    STORED: ClassVar[str] = "bank/"  # before its id in stored work, so that no teacher's has it

    id: str
    title: str
    skill: str
    level: int
    make: Callable[[Random], Problem]
    key: int | str  # seeds its versions

    def __call__(self, rng: Random) -> Problem:
        return self.make(rng)

    def __repr__(self) -> str:
        return f"<{self.id}: {self.title} ({self.skill}, level {self.level})>"


class ExerciseSet(Sequence[Exercise]):
    """An exercise's versions are seeded by its id, so they stay the same when it is moved.

    Released seeds went by place, and must give the same questions for good. So an id that is in
    `released` is seeded by its place there, and with `by_place` each is seeded by its place here.
    `replaced` has, by id, the exercise that was set before one took its place. Only a built-in
    set has a `name`. It may be given its `ids`, so that they outlast a change of wording.
    Any after the first `had` are `gained`: they are not asked of work that release 0.2 kept.
    """

    def __init__(
        self,
        exercises: Iterable[Exercise],
        name: str = "",
        *,
        released: Sequence[str] = (),
        by_place: bool = False,
        replaced: Mapping[str, Exercise] | None = None,
        ids: Sequence[str] = (),
        had: int | None = None,
    ) -> None:
        self._exercises, self._replaced = tuple(exercises), replaced or {}
        self._name, self._released, self._by_place = name, released, by_place
        self._ids = ids
        self.gained = range(had or len(self), len(self))

    def __getitem__(self, place: Any) -> Any:
        return self._exercises[place]

    def __len__(self) -> int:
        return len(self._exercises)

    @cached_property
    def ids(self) -> list[str]:
        """A function's name if it has one of its own, or else a digest of what is asked."""
        if self._ids:
            return list(self._ids)
        names = [getattr(each, "__name__", "") for each in self]
        return numbered(self._id(place, names) for place in range(len(self)))

    def _id(self, place: int, names: list[str]) -> str:
        if isinstance(each := self[place], BuiltIn):
            return each.STORED + each.id
        name = names[place]
        return name if name.isidentifier() and names.count(name) == 1 else self._digest(place)

    @cached_property
    def first_ids(self) -> list[str]:
        """The id that each place had before its exercise was replaced, if it has been."""
        return [getattr(self._replaced.get(name), "__name__", name) for name in self.ids]

    @cached_property
    def short_ids(self) -> list[str]:
        """What a school's system, which has little room, keeps each mark under."""
        return [digest(name)[:4] for name in self.first_ids]

    @cached_property
    def marks(self) -> list[int]:
        """What each is worth, which is the same for everyone whatever their versions."""
        return [sample.marks if sample else 1 for sample in self.samples]

    @cached_property
    def checked(self) -> list[float]:
        """The share of each that is marked without a teacher."""
        return [1 - sample._kind.written_share if sample else 1 for sample in self.samples]

    @cached_property
    def for_a_school(self) -> str:
        """NAME:MARKS:ROOM[:gained] for each that a school can score. See publish/scorm.py."""
        every = zip(self.short_ids, self.marks, self.checked, self.samples, strict=True)
        return " ".join(
            f"{name}:{round(marks * share)}:{2 if sample and in_pieces(sample) else 1}"
            + ":gained" * (place in self.gained)
            for place, (name, marks, share, sample) in enumerate(every)
            if share
        )

    @cached_property
    def samples(self) -> list[Problem | None]:
        """A version of each, unless a teacher's function fails. That is said when it is opened."""
        samples: list[Problem | None] = [None] * len(self)
        for place in range(len(self)):
            with suppress(Exception):
                samples[place] = self.version(place, 0)
        return samples

    def as_asked(self, ids: Collection[str], *, released: bool = False) -> "ExerciseSet":
        """The same set for stored work, with any replaced exercise that it names put back.

        If the work was `released`, the set ends where it did then, unless a later one is named.
        """
        stays = released and not any(self.ids[place] in ids for place in self.gained)
        end = self.gained.start if stays else len(self)
        back = {
            name: self._replaced[name]
            for name, first in zip(self.ids, self.first_ids, strict=True)
            if first in ids and name not in ids
        }
        if not back and end == len(self):
            return self
        asked = [back.get(name, each) for name, each in zip(self.ids, self, strict=True)]
        return ExerciseSet(
            asked[:end], self._name, released=self._released, replaced=self._replaced
        )

    def known_as(self, ids: list[str]) -> "ExerciseSet":
        """The same set under the ids that stored work has, and so with the same numbers."""
        same = copy(self)
        same.ids = ids
        return same

    @property
    def id(self) -> str:
        return self._name or f"exercises-{digest(sorted(self.ids))}"

    def version(self, place: int, seed: int | str, number: int = 0) -> Problem:
        if isinstance(each := self[place], BuiltIn):
            before = sum(other is each for other in self[:place])  # a repeat has other numbers
            return version(each, seed, place, number, key=f"{each.key}{'+' * before}")
        if self._by_place:
            return version(self[place], seed, place, number)
        name = self.ids[place]
        key = self._released.index(name) if name in self._released else name
        return version(self[place], seed, place, number, key=key)

    def marked(self, place: int, attempt: Attempt, seed: str | None = None) -> Attempt:
        """An attempt at this exercise, marked by today's key. A `seed` replaces the student's."""
        return marked_again(
            attempt,
            lambda seen: self.version(place, seed or seen.seed, seen.number),
            built_in=bool(self._name) or isinstance(self[place], BuiltIn),
        )

    def _digest(self, place: int) -> str:
        samples = [version(self[place], 0, place, number, key="id") for number in range(3)]
        # Ids reach the browser, so the answer is no part of one.
        return digest([digest_of(each) for each in samples])


def as_set(exercises: Sequence[Exercise]) -> ExerciseSet:
    if isinstance(exercises, ExerciseSet):
        return exercises
    return ExerciseSet(exercises, by_place=True)
