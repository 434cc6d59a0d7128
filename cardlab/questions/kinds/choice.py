"""One of several choices."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from cardlab.cards import Card
from cardlab.questions.kinds.kind import RIGHT, Entry, Kind, Mark
from cardlab.text.numbers import decimal, exact
from cardlab.text.refusal import Refusal
from cardlab.text.wording import listed
from cardlab.ui.nodes import Child, el
from cardlab.ui.prose import inline, plain_words, spoken


class Choice(Kind):
    button = ""

    def __init__(self, choices: Sequence[Any], answer: Any, slips: Mapping[Any, str]) -> None:
        self._choices, self._answer = choices, label_among(choices, answer)
        self._slips = {label_among(choices, slip): said for slip, said in slips.items()}
        self.labels = labels_of(choices)
        if self._answer is None:
            raise Refusal(f"The answer must be one of the choices: {listed(self.labels, 'or')}.")

    @property
    def right(self) -> str:
        return str(self._answer)

    def read(self, given: object) -> str:
        return meant(self._choices, given)

    def value(self, given: str) -> Any:
        return next(each for each in self._choices if _label(each) == given)

    def mark(self, given: str) -> Mark:
        if given == self._answer:
            return RIGHT
        return Mark("wrong", self._slips.get(given, ""))

    def controls(self, entry: Entry) -> Child:
        def pick(label: str) -> None:
            if entry.check:
                entry.check(label)
            elif entry.change:
                entry.change(lambda _: label)

        choices = [
            el(
                "button.cl-button",
                el("span", inline(each)),
                type="button",
                key=f"{entry.key.replace('answer', 'choice', 1)} {each}",
                on_click=partial(pick, each),
                data_any_turn=True,
                data_deal="this",
                aria_label=spoken(each),
                aria_disabled=each in entry.wrong,
                aria_pressed=None if entry.check else each == entry.given,
            )
            for each in self.labels
        ]
        return el(".cl-exercise-buttons", choices, role="group", aria_label="Choose one")

    def in_words(self, given: str) -> str:
        return f"“{plain_words(given).removesuffix('.')}”"

    def written(self, given: str) -> Child:
        return ["“", inline(given.removesuffix(".")), "”"]

    def drawn_answer(self) -> Child:
        return el("p", el("b", inline(self.right)))

    def on_paper(self) -> Child:
        return el(".cl-tick-boxes", [el("p", "☐ ", inline(each)) for each in self.labels])

    def wrong_answers(self) -> list[tuple[Child, str]]:
        return [(self.written(label), said) for label, said in self._slips.items() if label]


def labels_of(choices: Sequence[Any]) -> list[str]:
    """The choices as they are shown, and as a try at them is stored."""
    return list(dict.fromkeys(map(_label, choices)))


def label_among(choices: Sequence[Any], value: object) -> str | None:
    """Of the choice that is written as this value is, or else that equals it."""
    alike = [c for c in choices if {str(c), _label(c)} & {str(value), _label(value)}]
    equal = alike or [c for c in choices if exact(c) == exact(value)]
    return _label(equal[0]) if equal else None


def meant(choices: Sequence[Any], given: object) -> str:
    """The label of the choice that a student gave, whatever its capitals and spaces."""

    def tidied(text: str) -> str:
        return " ".join(text.casefold().split()).removesuffix(".")

    labels, label = labels_of(choices), label_among(choices, given)
    found = [label] if label else [each for each in labels if tidied(each) == tidied(str(given))]
    if len(found) != 1:
        raise Refusal(f"Choose one of these: {listed(labels, 'or')}.")
    return found[0]


def _label(choice: object) -> str:
    if isinstance(choice, Card):
        return choice.label
    return decimal(choice, 10) if isinstance(choice, float) else str(choice)
