"""A diagram or a table to fill in. Each blank is marked as a typed number."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from typing import TYPE_CHECKING, Any

from cardlab.questions.forms import Form
from cardlab.questions.kinds.kind import RIGHT, Entry, Kind, Mark, combined, piece, unstored
from cardlab.questions.kinds.number import TOLERANCE, Number
from cardlab.questions.parse_number import LONGEST, Wanted, read_number
from cardlab.text.numbers import exact, is_number, shown
from cardlab.text.refusal import Refusal
from cardlab.text.wording import unknown
from cardlab.ui.nodes import Child, Node, el

if TYPE_CHECKING:  # the odds load numpy, which other questions do without
    from cardlab.odds.diagram import Blank, Diagram, Place, Value

MOST_BLANKS = 40
LOOK_AGAIN = "Look again at what is marked ✗."  # when no known slip explains it
_MOST_REASONS = 2  # about single blanks, at one time
_MOST_PRINTED = 4  # wrong answers, in a mark scheme
_TYPING: dict[str, Any] = {"autocapitalize": "off", "autocorrect": "off", "spellcheck": "false"}


class Values(dict[str, Any]):
    """By the name of each place."""

    def __missing__(self, name: object) -> Any:
        if shown(name) in self:
            return self[shown(name)]
        raise Refusal(unknown("place in the diagram", name, self))


class FillIn(Kind):
    """`slips` has a dictionary for each blank. `text` is the question's, for its units."""

    nothing: Mapping[str, str] = {}
    is_drawn = True

    def __init__(
        self,
        diagram: Diagram,
        blank: Blank,
        slips: Mapping[str, Mapping[Any, str]],
        text: str,
        plain: bool,
        form: Form | None,
    ) -> None:
        self._diagram, self._slips = diagram, {shown(name): own for name, own in slips.items()}
        self._text, self._plain, self._form = text, plain, form
        self._places = {place.name: place for place in diagram._places()}
        self.blanks = _chosen(self._places, diagram._blank if blank is None else blank)
        self._shown = {n: p for n, p in self._places.items() if p.shown and n not in self.blanks}
        self._numbers: dict[str, Number] = {}
        for name, own in self._slips.items():
            if not isinstance(own, Mapping) or not all(map(is_number, own)):
                example = f'{{"{next(iter(self.blanks))}": {{0.5: "Count them again."}}}}'
                raise Refusal(f"Give a diagram’s slips by the name of each blank: {example}.")
            if name not in self.blanks:
                raise Refusal(unknown("blank", name, self.blanks))

    @property
    def right(self) -> dict[str, str]:
        form = self._form
        return {n: self._number(n).right if form else p.written for n, p in self.blanks.items()}

    def read(self, given: Any) -> dict[str, str]:
        given = unstored(given, Mapping, "Give a dictionary of answers, by the name of each blank.")
        texts = {shown(name): str(each) for name, each in given.items() if each is not None}
        if strange := [name for name in texts if name not in self.blanks]:
            raise Refusal(unknown("blank", strange[0], self.blanks))
        return self.typed({}, texts)

    def typed(self, given: dict[str, str], fields: Mapping[str, str]) -> dict[str, str]:
        texts = {**given, **fields}
        return {n: texts[n][: LONGEST + 1] for n in self.blanks if texts.get(n, "").strip()}

    def value(self, given: dict[str, str]) -> Values:
        """Every place's: the student's own, or the true one where they gave none."""
        values = Values({name: p.value for name, p in self._places.items() if name not in given})
        for name, text in given.items():
            with suppress(Refusal):
                values[name] = self._value(name, text.strip())
        return values

    def is_whole(self, given: dict[str, str]) -> bool:
        return len(given) == len(self.blanks)

    def _number(self, name: str) -> Number:
        if name not in self._numbers:
            slips = {exact(slip): said for slip, said in self._slips.get(name, {}).items()}
            for slip, said in self._diagram._slips(name):
                slips.setdefault(slip, said)
            place = self.blanks[name]
            slips.pop(place.value, None)
            about = _wanted(place), self._text, "", self._plain, self._form
            self._numbers[name] = Number(place.value, slips, *about)
        return self._numbers[name]

    def _mark_blank(self, name: str, text: str) -> Mark:
        if text == self.blanks[name].written and not self._form:  # as most are, and far quicker
            return RIGHT
        mark = self._number(name).mark(text)
        if mark.verdict == "unclear":
            with suppress(Refusal):  # adding along a path may give more than any chance can be
                value, slips = self._value(name, text), self._number(name).slips
                return Mark("wrong", slips[value]) if value > 1 and value in slips else mark
        return mark

    def _value(self, name: str, text: str) -> Value:
        if text == self.blanks[name].written:
            return self.blanks[name].value
        try:
            return self._number(name).value(text)
        except Refusal:
            return read_number(text).value

    def mark(self, given: dict[str, str]) -> Mark:
        if not given:
            return Mark("unclear", "Fill in at least one box.")
        given = {name: text.strip() for name, text in given.items()}
        marks = {name: self._mark_blank(name, text) for name, text in given.items()}
        pieces = [piece(n, given[n], mark, 1 / len(self.blanks)) for n, mark in marks.items()]
        named = {_lead(name): mark for name, mark in marks.items()}
        mark = combined(pieces, named, complete=self.is_whole(given))
        if mark.verdict == "wrong":
            wrong = {n: each.response for n, each in marks.items() if each.verdict == "wrong"}
            return mark._replace(response=self._reasons(given, wrong) if wrong else "")
        return mark._replace(points=1) if mark.verdict == "right" else mark

    def _reasons(self, given: dict[str, str], wrong: dict[str, str]) -> str:
        """`wrong` has what is said of each wrong blank by itself, if anything."""
        values = {n: p.value for n, p in self._places.items() if n in given or n in self._shown}
        values |= {name: self._value(name, given[name]) for name in wrong}
        reasons = {
            name: said or self._diagram._reason(name, values) for name, said in wrong.items()
        }
        own = [name for name in wrong if wrong[name] in self._slips.get(name, {}).values()]
        said = {wrong[name]: f"{_lead(name)} {wrong[name]}" for name in own}
        for a, b in combinations((name for name in wrong if name not in own), 2):
            swapped = (values[a], values[b]) == (self.blanks[b].value, self.blanks[a].value)
            if swapped and not (reasons[a] and reasons[a] == reasons[b]):
                reasons[a] = reasons[b] = f"This and “{b}” are swapped."
        for name, reason in reasons.items():
            if reason:
                said.setdefault(reason, f"{_lead(name)} {reason}")
        lines = [*said.values()][: max(_MOST_REASONS, len(own))]
        lines += [*self._bad_sums(values, wrong)][:1]
        return "\n".join(lines) or LOOK_AGAIN

    def _bad_sums(self, values: dict[str, Value], wrong: Iterable[str]) -> Iterator[str]:
        for names, total, subject in self._diagram._sums():
            every = {*names, total} if isinstance(total, str) else {*names}
            if every <= values.keys() and not every.isdisjoint(wrong):
                wanted = values[total] if isinstance(total, str) else total
                gap = Fraction(sum(values[name] for name in names) - wanted)
                rounding = 0 if _wanted(self._places[names[0]]) == "count" else wanted / 200
                if abs(gap) > rounding:
                    words = "1" if total == 1 else "the total"  # which may be for them to find
                    yield f"{subject} add up to {'more' if gap > 0 else 'less'} than {words}."

    def fault(self, given: dict[str, str]) -> str:
        faults = ((name, self._fault_in(name, text)) for name, text in given.items())
        return next((f"{_lead(name)} {fault}" for name, fault in faults if fault), "")

    def _fault_in(self, name: str, text: str) -> str:
        return _fault(text.strip(), _wanted(self.blanks[name]), self._text, self._plain, self._form)

    def seen(self) -> list[str]:
        return self.summary(f": {'; '.join(self.blanks)}")

    def summary(self, blanks: str = "") -> list[str]:
        given = "".join(f" {_lead(name)} {place.written}." for name, place in self._shown.items())
        return [f"{self._diagram._title} to fill in{blanks}.{given}"]

    def advice(self, *, test: bool) -> str:
        how = "" if self.rule(test=test) else "Each takes a whole number."
        return f"Fill in the boxes. {self._form.advice if self._form else how}".strip()

    def rule(self, *, test: bool) -> str:
        counts = all(_wanted(place) == "count" for place in self.blanks.values())
        return "" if self._form or counts else TOLERANCE["chance"]

    def in_words(self, given: dict[str, str]) -> str:
        return "; ".join(f"{name}: {text}" for name, text in given.items())

    def controls(self, entry: Entry) -> Child:
        verdicts = {each.name: not each.miss for each in entry.mark.pieces} if entry.mark else {}
        slots = {name: _text(".cl-filled", p.label, p.written) for name, p in self._shown.items()}
        slots |= {name: self._box(entry, name, verdicts.get(name)) for name in self.blanks}
        return self._diagram._with_slots(slots)

    def _box(self, entry: Entry, name: str, right: bool | None) -> Node:
        label, text = self.blanks[name].label, entry.given.get(name, "")
        verdict = None if right is None else "right" if right else "wrong"
        sign = verdict and el("b", "✓" if right else "✗", aria_hidden=True)
        label = f"{label}, marked {verdict}" if verdict else label
        if entry.change is None:
            box = _text("", label, text)
        else:
            invalid = right is False or bool(text and self._fault_in(name, text) and not right)
            more = _TYPING | {"aria_label": label, "aria_invalid": invalid or None}
            more |= {"readonly": right, "data_focus": name == next(iter(self.blanks))}
            box = entry.box(self, name, text, "input", size=1, **more)
        return el("span.cl-blank", box, sign, data_verdict=verdict)

    def on_paper(self) -> Child:
        return [self._form and el("p", el("i", self._form.advice)), self.controls(Entry("", {}))]

    def marking_note(self) -> str:
        return "Each box earns an equal share of the marks." * (len(self.blanks) > 1)

    def wrong_answers(self) -> list[tuple[Child, str]]:
        """The likeliest in each blank, with each reason given once."""
        found: dict[str, Child] = {}
        for name in self.blanks:
            for slip, said in self._number(name).wrong_answers()[:1]:
                found.setdefault(said, [slip, f" for “{name}”"])
        return [(slip, said) for said, slip in found.items()][:_MOST_PRINTED]


def _chosen(places: dict[str, Place], blank: Blank) -> dict[str, Place]:
    groups = [*dict.fromkeys(place.group for place in places.values())]
    asked = [groups[0]] if blank is None else blank
    asked = [*asked] if isinstance(asked, Iterable) and not isinstance(asked, str) else [asked]
    asked = [*map(shown, asked)]  # a distribution's places may be given by their values
    if strange := [each for each in asked if each not in [*groups, "all", *places]]:
        raise Refusal(unknown("place or group", strange[0], [*groups, "all", *places]))
    chosen = {n: p for n, p in places.items() if {n, p.group, "all"}.intersection(asked)}
    if not 0 < len(chosen) <= MOST_BLANKS:
        raise Refusal(
            f"A diagram has from 1 to {MOST_BLANKS} blanks, and this has {len(chosen)}. "
            "Choose some with blank=[...], or make a smaller one."
        )
    return chosen


def _wanted(place: Place) -> Wanted:
    return "count" if isinstance(place.value, int) else "chance"


def _lead(name: str) -> str:
    return f"“{name}”:"


def _text(style: str, label: str, text: str) -> Node:
    top, slash, bottom = text.partition("/")
    seen = el("span", top, slash, slash and el("wbr"), bottom)  # a long fraction takes two lines
    return el(f"span{style}", el("span.cl-unseen", f"{label}: ", not text and "blank"), seen)


@lru_cache(2000)  # a test asks about every box at each key
def _fault(given: str, wanted: Wanted, text: str, plain: bool, form: Form | None) -> str:
    return Number(0, kind=wanted, text=text, plain=plain, form=form).fault(given)
