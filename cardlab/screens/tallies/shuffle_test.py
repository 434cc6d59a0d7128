"""Could it be chance? Deal two groups' results out again, and see how often luck does as well."""

from collections import Counter
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from cardlab.engine.dealer import fresh_seed
from cardlab.questions.parse_number import read_number
from cardlab.screens.kept import all_or_nothing, count, seed_from
from cardlab.screens.tallies.tally import Tally
from cardlab.screens.tallies.tallying import NOTHING_YET
from cardlab.text.numbers import formatted, percent
from cardlab.text.refusal import Refusal
from cardlab.ui.charts import bar_chart
from cardlab.ui.controls import form, submit, text_box
from cardlab.ui.nodes import Child, Node, button, el
from cardlab.ui.screen import Screen

LARGEST_GROUP = 100_000
_MOST_SHUFFLES = 20_000
_MOST_DOTS = 60


class Group(NamedTuple):
    successes: int
    size: int


def group(successes: Any, size: Any) -> Group:
    whole = all(hasattr(each, "__index__") for each in (successes, size))
    if not (whole and 0 <= successes <= size and 1 <= size <= LARGEST_GROUP):
        raise Refusal(
            f"{successes} out of {size} cannot be. Give two whole numbers, such as 8 out of 10, "
            f"for a group of 1 to {LARGEST_GROUP:,}."
        )
    return Group(int(successes), int(size))


class ShuffleTest(Screen):
    def __init__(
        self,
        names: tuple[str, str],
        success: str,
        data: Tally | list[Group],
        seed: int | None = None,
    ) -> None:
        """The claim on trial is that the first group does better."""
        super().__init__()
        self._names, self._success, self._data = names, success, data
        self._seed = fresh_seed() if seed is None else seed
        self._typed: list[Group] = []
        self._shuffles = 0

    @property
    def _groups(self) -> list[Group]:
        if not isinstance(tally := self._typed or self._data, Tally):
            return tally
        own, everyones = self.followed
        counts = tally._added_up(everyones() if everyones else [own()] if own else [])
        rows = [[counts[name, column] for column in tally.columns] for name in self._names]
        return [Group(row[0], sum(row)) for row in rows]

    @property
    def results(self) -> list[int]:
        """The successes that each shuffle gave the first group."""
        (a, of_a), (b, of_b) = self._groups
        deal = np.random.default_rng(self._seed).hypergeometric
        return list(map(int, deal(a + b, of_a + of_b - a - b, of_a, self._shuffles)))

    def keep(self) -> Any:
        work = {"shuffles": self._shuffles, "typed": list(map(list, self._typed))}
        return work | {"seed": str(self._seed)} if any(work.values()) else None

    def restore(self, kept: Any) -> None:
        with all_or_nothing(self):
            self._shuffles = count(kept["shuffles"], _MOST_SHUFFLES)
            self._typed = [group(*each) for each in kept["typed"]]
            self._seed = seed_from(kept["seed"])

    def progress(self) -> tuple[int, int]:
        return int(self._shuffles > 0), 1

    def _shuffle(self, times: int) -> None:
        self._shuffles = min(_MOST_SHUFFLES, self._shuffles + times)

    def _use(self, fields: dict[str, str]) -> None:
        typed = [[_whole(fields.get(f"{part} {n}", "")) for part in Group._fields] for n in (0, 1)]
        self._typed, self._shuffles = [group(*each) for each in typed], 0

    def _forget_typed(self) -> None:
        self._typed, self._shuffles = [], 0

    def draw(self) -> Node:
        groups, full = self._groups, self._shuffles == _MOST_SHUFFLES
        if not all(each.size for each in groups):
            return el(".cl-tally", el("p", NOTHING_YET), self._form(groups))
        pooled = isinstance(self._data, Tally) and self.followed.everyones and not self._typed
        buttons = [
            button(
                f"Shuffle {n:,}",
                partial(self._shuffle, n),
                main=(n == 1) == (self._shuffles == 0),
                aria_disabled=full,
                data_any_turn=True,
            )
            for n in (1, 1000)
        ]
        return el(
            ".cl-tally",
            self._picture("The whole class" if pooled else "What really happened", groups),
            el(".cl-tally-buttons", buttons),
            el("div", self._findings(groups), aria_live="polite"),
            self._form(groups),
        )

    def _picture(self, caption: str, groups: list[Group]) -> Node:
        small = max(each.size for each in groups) <= _MOST_DOTS
        lines = [
            el(
                "p",
                f"{name}: {n:,} of {size:,} {self._success} ({formatted(n / size, '.0%')})",
                small and el("span.cl-dots", "●" * n + "○" * (size - n), aria_hidden=True),
            )
            for name, (n, size) in zip(self._names, groups, strict=True)
        ]
        return el("div", el("b", caption), lines)

    def _findings(self, groups: list[Group]) -> Child:
        if not (results := self.results):
            return None
        (real, size), (others, other_size) = groups
        last = [Group(results[-1], size), Group(real + others - results[-1], other_size)]
        as_good, shuffles = sum(each >= real for each in results), len(results)
        shares = {n: Fraction(times, shuffles) for n, times in Counter(results).items()}
        return [
            shuffles < 1000 and self._picture(f"Shuffle {shuffles}", last),
            shuffles >= 10
            and [el("b", f"{self._names[0]}: how many {self._success}"), bar_chart(shares)],
            el(
                "p",
                f"Luck alone gave “{self._names[0]}” {real:,} or more in {as_good:,} of "
                f"{shuffles:,} shuffle{'s' * (shuffles > 1)}: ",
                el("b", percent(Fraction(as_good, shuffles))),
            ),
        ]

    def _form(self, groups: list[Group]) -> Node:
        def box(part: str, place: int, words: str) -> Node:
            label, name = el("span", f"{self._names[place]}: {words}"), f"{part} {place}"
            value = getattr(groups[place], part)
            return text_box(label, name, inputmode="numeric", value=value, key=f"{name} {value}")

        boxes = [[box("successes", n, self._success), box("size", n, "out of")] for n in (0, 1)]
        back = bool(self._typed) and button("Put back", self._forget_typed, data_any_turn=True)
        use = submit("Use these", main=False)
        numbers = form(".cl-tally-form", "numbers", self._use, boxes, use, back)
        return el("details", el("summary", "Type other numbers"), numbers, key="other numbers")


def _whole(typed: str) -> Any:
    number = read_number(typed, "count").value
    return int(number) if number.denominator == 1 else number
