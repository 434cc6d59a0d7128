"""The class's deals for each experiment in a lesson."""

import re
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property

from cardlab.odds.anatomy import DEAL
from cardlab.results.hand_in import HandIn, Item
from cardlab.results.marking._library import Lesson
from cardlab.screens.explorers.answer import Answer, counting
from cardlab.screens.explorers.asked import Asked
from cardlab.screens.explorers.class_results import Result, labelled
from cardlab.screens.explorers.dealing import Kind, glance
from cardlab.text.wording import counted

_LABELS = {
    "event": re.compile("yes|no"),
    "number": re.compile(r"-?\d[\d,]{0,60}(\.\d{1,60}|/[1-9]\d{0,60})?"),
    "category": re.compile(".{0,300}", re.DOTALL),
}


class Pool:
    def __init__(self, title: str, asked: Asked | None) -> None:
        """`asked` is None if the notebook has no such experiment."""
        self.title, self._asked = title, asked
        self.kind: Kind = glance(asked.question, asked.given)[0] if asked else "category"
        self._digest = asked and str(asked.fingerprint.number)
        self.go = asked.go if asked else DEAL
        self.results: list[Result] = []
        self._unused = 0

    def add(self, item: Item) -> None:
        work = item.deals
        if not (any(work.counts.values()) or work.prediction or work.pick):
            return
        sound = all(map(_LABELS[self.kind].fullmatch, work.counts)) and len(work.prediction) < 200
        if sound and item.seen.digest == self._digest:
            prediction = Fraction(work.prediction) if work.prediction else None
            self.results.append(Result(work.counts, prediction, work.pick))
        else:
            self._unused += 1

    @property
    def left_out(self) -> str:
        why = "the notebook has changed" if self._asked is None else "they do not fit the question"
        return f"{counted(self._unused, 'result')} not pooled, as {why}." * bool(self._unused)

    @property
    def totals(self) -> Counter[str]:
        totals: Counter[str] = Counter()
        for result in self.results:
            totals.update(result.counts)
        return totals

    @cached_property
    def chances(self) -> dict[str, Fraction] | None:
        """The exact answer, if it can be counted."""
        if self._asked is None:
            return None
        steps = counting(self._asked.question, self._asked.given)
        exact = next(step for step in steps if isinstance(step, Answer)).chances
        return labelled(exact) or None


def pools_of(lesson: Lesson, hand_ins: Iterable[HandIn]) -> list[Pool]:
    pools: dict[tuple[str, str], Pool] = {}
    for hand_in in hand_ins:
        for work in hand_in.of_kind("experiment"):
            if (key := (work.screen, work.id)) not in pools:
                recipe = lesson.others.get(work.id) or lesson.others.get(work.screen)
                pools[key] = Pool(work.seen.text, recipe.asked if recipe else None)
            pools[key].add(work)
    return list(pools.values())
