"""Tick all that apply."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from cardlab.questions.kinds.choice import label_among, labels_of, meant
from cardlab.questions.kinds.kind import Entry, Kind, Mark, piece, unstored
from cardlab.text.refusal import Refusal
from cardlab.text.wording import listed
from cardlab.ui.nodes import Child, el
from cardlab.ui.prose import inline, plain_words, spoken


class Ticks(Kind):
    """A slip is a choice, with what to say if it is ticked wrongly or is missed."""

    nothing = ()
    is_drawn = True

    def __init__(self, choices: Sequence[Any], answer: Any, slips: Mapping[Any, str]) -> None:
        self._choices, self._labels = choices, labels_of(choices)
        self._answer = {label_among(choices, each) for each in answer}
        self._slips = {label_among(choices, each): said for each, said in slips.items()}
        if not answer or None in (*self._answer, *self._slips):
            raise Refusal(
                "The answer must be one or more of the choices, and each slip one of them: "
                f"{listed(self._labels)}."
            )

    @property
    def right(self) -> list[str]:
        return [each for each in self._labels if each in self._answer]

    def read(self, given: object) -> list[str]:
        ticked = unstored(given, Collection, "Give a list of the choices that apply.")
        return sorted({meant(self._choices, each) for each in ticked})

    def value(self, given: list[str]) -> list[Any]:
        return [each for each in self._choices if label_among(self._choices, each) in given]

    def mark(self, given: list[str]) -> Mark:
        if not given:
            return Mark("unclear", "Tick at least one.")
        amiss = [each for each in self._labels if (each in given) != (each in self._answer)]
        said = [self._slips[each] for each in amiss if each in self._slips]
        general = "One that you ticked does not apply."
        if set(given) < self._answer:
            general = "Those apply, and so does at least one more."
        return mark_of_selection(given, self.right, len(self._labels), said[0] if said else general)

    def controls(self, entry: Entry) -> Child:
        boxes = [
            entry.toggle(
                "button.cl-button.cl-tick",
                each,
                el("span", "✓" if each in entry.given else "", aria_hidden=True),
                el("span", inline(each)),
                type="button",
                role="checkbox",
                aria_label=spoken(each),
                aria_checked=each in entry.given,
            )
            for each in self._labels
        ]
        return el(".cl-ticks", boxes, role="group", aria_label="Tick all that apply")

    def advice(self, *, test: bool) -> str:
        return "Tick all that apply."

    def in_words(self, given: list[str]) -> str:
        return listed(f"“{plain_words(each)}”" for each in self._labels if each in given)

    def on_paper(self) -> Child:
        boxes = [el("p", "☐ ", inline(each)) for each in self._labels]
        return el(".cl-tick-boxes", el("p", el("i", self.advice(test=True))), boxes)

    def marking_note(self) -> str:
        return "Give the share of the right ones that are ticked, less the share of the others."

    def wrong_answers(self) -> list[tuple[Child, str]]:
        return [
            (["Missing “" if each in self._answer else "Ticking “", inline(str(each)), "”"], said)
            for each, said in self._slips.items()
        ]


def mark_of_selection(
    given: Collection[str], right: Collection[str], among: int, said: str
) -> Mark:
    """The share of the right ones that are picked, less that of the others. So all earn nothing."""
    if set(given) == set(right):
        mark = Mark("right", "", 1)
    else:
        found, others = len({*given} & {*right}), among - len(right)
        share = found / max(len(right), 1) - (len(given) - found) / max(others, 1)
        mark = Mark("wrong", said, max(share, 0))
    return mark._replace(pieces=(piece("", sorted(given), mark, 1),))
