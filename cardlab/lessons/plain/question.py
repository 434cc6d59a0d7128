"""A question block as an exercise: a function from some randomness to a `Problem`."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from inspect import Parameter, Signature
from itertools import islice
from math import floor
from random import Random
from string import ascii_lowercase
from typing import Any

from cardlab.lessons.plain.blocks import PART_KEYS
from cardlab.lessons.plain.parsing import Block, Fault, Mistake, items, whole
from cardlab.lessons.plain.values import (
    definitions,
    expression,
    filled,
    holds,
    number,
    offered,
    written,
)
from cardlab.questions.forms import form_named
from cardlab.questions.kinds.choice import meant
from cardlab.questions.kinds.parts import MOST_PARTS
from cardlab.questions.problem import MOST_MARKS, Exercise, Problem
from cardlab.text.numbers import exact
from cardlab.text.refusal import Refusal
from cardlab.text.wording import unknown

MOST_NAMES, MOST_CHOICES, MOST_TRIES, MOST_CHECKED = 20, 12, 500, 200
_EFFORT = 20_000  # in the units of `_cost`, on finding numbers for one version
_MOST_FAILURES = 8  # versions that cannot be made, before a student gets one that is known to work
_MOST_SAMPLED = 15  # versions, to tell whether an answer is a chance
DIAGRAMS = ("bag", "tree", "venn", "table", "distribution")
_NEEDS = {"take": "bag", "put back": "bag", "then": "tree", "tick": "choices"}
_ARROW = re.compile("[-–—−=]{1,2} ?>|[→⇒⟶➔\uf0e0\uf0e8]")
_EARLIER = re.compile(r"(?i:\bpart ?(?:\(([a-z])\)|([a-z])\b))|\bP\(([^(),+×*/]+)\)")


class Noting:
    """Collects faults, so that one mistake does not hide the next."""

    def __init__(self) -> None:
        self.faults: list[Fault] = []

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        try:
            yield
        except Mistake as mistake:
            self.faults.append(mistake.fault)
        except (ValueError, TypeError) as error:  # the library's refusals are of both kinds
            self.faults.append(Fault(line, str(error)))

    @property
    def stopped(self) -> bool:
        return any(each.stops for each in self.faults)


class Version(Noting):
    """One choice of a question's numbers. `choose` gives a place among so many."""

    def __init__(self, block: Block, choose: Callable[[int], int], is_sample: bool = False) -> None:
        super().__init__()
        self._block, self.allowed, self._is_sample = block, True, is_sample
        self.shares: list[str] = []  # the parts whose answers lie between 0 and 1
        self.values: dict[str, Any] = {}
        self.chosen: dict[str, tuple[int, int]] = {}  # each name's place, and out of how many
        waiting = [(p.line, c) for p in block.every("where") for c in re.split("[;\n]", p.value)]
        for line, definition in [
            (p.line, d) for p in block.every("let") for d in definitions(p.value)
        ]:
            with self.at(line):
                if len(self.values) == MOST_NAMES:
                    raise Refusal(f"A question has up to {MOST_NAMES} names. Use fewer.")
                name, count, value = offered(definition, self.values)
                self.chosen[name] = choose(count), count
                self.values[name] = value(self.chosen[name][0])
            # As soon as it can be, since a condition may keep the next name from dividing by 0.
            ready = [each for each in waiting if _names_in(each[1]) <= self.values.keys()]
            waiting = [each for each in waiting if each not in ready]
            if self.stopped or not self._meets(ready):
                return
        self._meets(waiting)

    def _meets(self, conditions: list[tuple[int, str]]) -> bool:
        for line, condition in conditions:
            with self.at(line):
                self.allowed = self.allowed and holds(condition, self.values)
        return self.allowed

    def numbers(self) -> str:
        varied = {n: value for n, value in self.values.items() if self.chosen[n][1] > 1}
        return ", ".join(f"{name} = {written(value)}" for name, value in varied.items())

    def problem(self, cleaned: Callable[[str], str] = str) -> Problem | None:
        """None if it has a fault that stops it. Every text goes through `cleaned`."""
        if self.stopped or not self.allowed:
            return None
        self._cleaned = cleaned
        self._answers: dict[str, Any] = {}  # of the parts so far
        self._drawing: Any = None  # the latest
        self._filled_in = ""  # the part in which students fill that in
        head, *parts = self._block.sections()
        if not parts:
            return self._part("", head)
        if len(parts) > MOST_PARTS:
            self.faults.append(Fault(parts[-1].line, f"Use up to {MOST_PARTS} parts."))
        for key in ("answer", "wrong", "choices", "tick", "shade", "letters", "form", "kind"):
            if head.get(key):
                said = f"In a question with parts, put {key}: below the part: that it is for."
                self.faults.append(Fault(head.line_of(key), said))
        about = self._about(head)
        about["shows"] = self._diagram("", head)
        names = ascii_lowercase[:MOST_PARTS]
        made: Any = {n: self._part(n, keys) for n, keys in zip(names, parts, strict=False)}
        with self.at(head.line_of("marks")):
            return None if self.stopped else Problem(parts=made, **about)
        return None

    def _words(self, text: str) -> str:
        return self._cleaned(filled(text, self.values))

    def _about(self, keys: Block) -> dict[str, Any]:
        about: dict[str, Any] = {"text": ""}
        readers: dict[str, Any] = dict.fromkeys(("part", "text", "hint", "solution"), self._words)
        readers["marks"] = lambda text: whole(text, MOST_MARKS)
        readers["form"] = lambda text: form_named(text) and text
        readers["kind"] = str.lower
        for line, key, value in keys.pairs:
            with self.at(line):
                if key in readers:
                    about["text" if key == "part" else key] = readers[key](value)
                if key in _NEEDS and not keys.get(_NEEDS[key]):
                    example = f"{_NEEDS[key]}: {PART_KEYS[_NEEDS[key]].example}"
                    raise Refusal(f'{key}: needs a line such as "{example}".')
        return about

    def _diagram(self, name: str, keys: Block) -> Any:
        if not (given := [key for key in DIAGRAMS if keys.get(key)]):
            return None
        from cardlab.lessons.plain.diagrams import Drawing  # here, as it loads numpy

        self._drawing, self._filled_in = None, ""
        with self.at(keys.line_of(given[-1])):
            if given[1:]:
                raise Refusal("There is a diagram here already. Put this one in another part.")
            self._drawing = Drawing(given[0], keys, self.values)
        return self._drawing and self._drawing.made

    def _part(self, name: str, keys: Block) -> Problem | None:
        about, diagram = self._about(keys), self._diagram(name, keys)
        if not (keys.get("text") or keys.get("part")):
            said = 'Say what is asked: add a line "text: …".'
            self.faults.append(
                Fault(keys.line, said, lacks="part" if keys.every("part") else "text")
            )
        key = next((key for key in ("tick", "shade", "answer") if keys.get(key)), "")
        if self.stopped and not self._drawing and any(map(self._block.get, DIAGRAMS)):
            return None  # its answer may be about the diagram
        if key:
            about["shows"] = None if key == "shade" else diagram
        self._answers[name] = None
        with self.at(keys.line_of(key)):
            read = self._answer(name, keys, key, diagram, about)
            about["slips"] = self._slips(keys, read, self._answers[name])
            return None if self.stopped else Problem(**about)
        return None

    def _answer(
        self, name: str, keys: Block, key: str, diagram: Any, about: dict[str, Any]
    ) -> Callable[[str], Any]:
        """Puts it in `about`, and gives what reads a wrong answer of the same kind."""
        text, letters = keys.get(key), re.findall(r"\w+", keys.get("letters"))
        if not key:
            if diagram is None or keys.get("choices"):
                said = (
                    'This has no answer. Add a line such as "answer: 1/2", or "answer: written" '
                    "if you will mark it."
                )
                raise Mistake(keys.line, said, lacks="answer")
            about["answer"], self._filled_in = diagram, name
            return self._blank
        if key == "shade":
            if not (self._drawing and self._drawing.events):
                raise Refusal('Shading needs a Venn diagram. Add a "venn:" line above.')
            about["answer"] = self._drawing.shading(filled(text, self.values))
            self._answers[name] = (*about["answer"].right,)
            return lambda text: (*self._drawing.shading(filled(text, self.values)).right,)
        if keys.get("choices"):
            choices = about["choices"] = [*map(self._words, items(keys.get("choices")))]
            if not 2 <= len({*map(folded, choices)}) == len(choices) <= MOST_CHOICES:
                raise Refusal(f"Give 2 to {MOST_CHOICES} choices, all different, with ; between.")

            def choice(text: str) -> str:
                said = self._words(text)
                return {folded(c): c for c in choices}.get(folded(said)) or meant(choices, said)

            is_one = folded(self._words(text)) in map(folded, choices) or not items(text)[1:]
            picked = {*map(choice, [text] if is_one else items(text))}
            about["answer"] = picked.pop() if is_one and key == "answer" else picked
            self._answers[name] = about["answer"]
            return choice
        if text.lower().rstrip(".") == "written":
            about.setdefault("marks", 1)
            return str
        formula, earlier = self._formula(name, text, letters)
        answer = self._answers[name] = formula()
        if not letters and 0 < answer < 1:
            self.shares.append(name)
        elif not (letters or self._is_sample) and name in _chances(self._block):
            about.setdefault("kind", "chance")
        if about.get("kind") == "chance" and not 0 <= answer <= 1:
            raise Refusal(
                f"The answer is {written(answer)}, but a chance is from 0 to 1. Check it. If it "
                'is not a chance, add the line "kind: number".'
            )
        about["answer"] = formula if earlier else answer
        return lambda text: self._formula(name, text, letters)[0]()

    def _formula(self, name: str, text: str, letters: list[str]) -> tuple[Any, list[str]]:
        """A function of the earlier parts that it names, whose true values are its defaults."""
        drawing, filled_in = self._drawing, self._filled_in
        parts, chances = dict[str, str](), dict[str, str]()

        def named(found: re.Match[str]) -> str:
            if part := (found[1] or found[2] or "").lower():
                if part == name or isinstance(self._answers.get(part), str | set | tuple | None):
                    usable = [n for n, answer in self._answers.items() if answer is not None]
                    raise Refusal(unknown("earlier part with a number", part, usable))
                parts[f"part_{part}"] = part
                return f"part_{part}"
            if not drawing:
                return found[0]
            chances[stand_in := f"chance_{len(chances)}"] = filled(found[3].strip(), self.values)
            return stand_in

        text = _EARLIER.sub(named, text)
        earlier = sorted({*parts.values(), *([filled_in] if chances and filled_in else [])})

        def formula(*given: Any) -> Any:
            own = dict(zip(earlier, given, strict=False))
            values = self.values | {n: own.get(p, self._answers[p]) for n, p in parts.items()}
            values |= {n: drawing.chance(words, own.get(filled_in)) for n, words in chances.items()}
            return expression(text, letters, values) if letters else number(text, values)

        kind = Parameter.POSITIONAL_ONLY
        formula.__signature__ = Signature([Parameter(each, kind) for each in earlier])  # type: ignore[attr-defined]
        return formula, earlier

    def _blank(self, text: str) -> tuple[str, Any]:
        place, _, value = text.partition("=")
        places = {name.lower(): name for name in self._drawing.places}
        if not (value and (name := places.get(filled(place, self.values).strip().lower()))):
            raise Refusal(f'Name the blank, as in "wrong: {next(iter(places))} = 1/2 -> …".')
        return name, number(value.strip(), self.values)

    def _slips(self, keys: Block, read: Callable[[str], Any], right: Any) -> dict[Any, Any]:
        slips: dict[Any, Any] = {}
        for pair in keys.every("wrong"):
            with self.at(pair.line):
                if len(sides := _ARROW.split(pair.value, 1)) < 2 or not sides[1].strip():
                    raise Refusal('Add an arrow and what to say, as in "wrong: 1/2 -> Look again".')
                said, wrong, into = self._words(sides[1].strip()), read(sides[0].strip()), slips
                if read == self._blank:
                    name, wrong = wrong
                    into, right = slips.setdefault(name, {}), self._drawing.places[name].value
                if _is_same(wrong, right):
                    warning = "This wrong answer equals the right one, so it is marked right."
                    self.faults.append(Fault(pair.line, warning, stops=False))
                else:
                    into.setdefault(wrong, said)
        return slips


@lru_cache(256)
def _chances(block: Block) -> set[str]:
    """The parts whose answers lie between 0 and 1 in most versions."""
    rng, tries = Random(0), min(MOST_TRIES, _EFFORT // _cost(block, "let", "where") + 1)
    made = (Version(block, lambda n: floor(rng.random() * n), True) for _ in range(tries))
    most = min(_MOST_SAMPLED, _EFFORT // 4 // _cost(block) + 1) if block.get("let") else 0
    samples = [each for each in islice((e for e in made if e.allowed), most) if each.problem()]
    names = [name for each in samples for name in each.shares]
    return {name for name in names if 2 * names.count(name) > len(samples)}


@lru_cache(1024)
def _names_in(condition: str) -> set[str]:
    words = re.findall(r"[^\W\d]\w*", condition.lower())
    return {*words} - {"and", "or", "is", "not", "even", "odd", "whole"}


def folded(text: str) -> str:
    return " ".join(text.translate(str.maketrans("‘’“”–—−", "''\"\"---")).lower().split()).rstrip(
        "."
    )


def _is_same(wrong: Any, right: Any) -> bool:
    if hasattr(right, "letters"):
        return Problem("", right).mark(wrong.text).verdict == "right"
    return bool(exact(wrong) == exact(right))


def exercise(block: Block, name: str, cleaned: Callable[[str], str]) -> Exercise | None:
    """Numbers that do not work are passed over, so a student never meets them. None if none do."""
    tries = min(MOST_TRIES, _EFFORT // _cost(block, "let", "where") + 1)

    def found(rng: Random) -> Problem | None:
        failures = 0
        for _ in range(tries):
            version = Version(block, lambda count: floor(rng.random() * count))
            if problem := version.problem(cleaned):
                return problem
            if (failures := failures + version.stopped) == _MOST_FAILURES:
                break
        return None

    if (spare := found(Random(0))) is None:
        return None
    made: Exercise = (lambda rng: found(rng) or spare) if block.get("let") else spare
    object.__setattr__(made, "__name__", name)  # which a set takes for its id
    return made


def _cost(block: Block, *keys: str) -> int:
    """Roughly how slow these keys are to work out, or the whole block."""
    text = "".join(each.value for each in block.pairs if each.key in keys or not keys)
    slow = sum(each.key in (*DIAGRAMS, "letters", "shade") for each in block.pairs) * (not keys)
    return 1 + len(text) + 50 * len(re.findall(r"[!^√]|\*\*|\d ?[CcPp]", text)) + 3000 * slow


def _every_version(block: Block) -> Iterator[Version]:
    """As an odometer turns, since a range may depend on an earlier name."""
    places: list[int] = []
    while True:
        given = iter(places)
        yield (version := Version(block, lambda _: next(given, 0)))  # noqa: B023
        chosen = [*version.chosen.values()]
        while chosen and chosen[-1][0] + 1 == chosen[-1][1]:
            chosen.pop()
        if not chosen:
            return
        places = [*(place for place, _ in chosen[:-1]), chosen[-1][0] + 1]


@lru_cache(256)  # an editor asks again at each key
def tried(block: Block, haste: int) -> list[Fault]:
    """The faults in many versions, or in all if they are few, with numbers that show each.

    In a long lesson, `haste` divides the work that is done on each question.
    """
    most, rng = min(MOST_CHECKED, _EFFORT // haste // _cost(block, "let", "where") + 1), Random(0)
    if len(versions := [*islice(_every_version(block), most + 1)]) > most:
        versions = [Version(block, lambda n: floor(rng.random() * n)) for _ in range(most)]
    allowed = [each for each in versions if each.allowed]
    seldom = len(allowed) * 20 < len(versions) and len(allowed) < 5
    allowed = rng.sample(allowed, min(len(allowed), 6 * _EFFORT // haste // _cost(block) + 1))
    works = [each.problem() for each in allowed]
    found: dict[tuple[int, str], Fault] = {}  # one of each kind, whatever its numbers
    for version, fault in ((v, fault) for v in allowed for fault in v.faults):
        if (kind := (fault.line, re.sub(r"[\W\d]", "", fault.message)[:20])) in found:
            continue
        said = fault.message
        if (numbers := version.numbers()) and not all(fault in each.faults for each in allowed):
            said = f"With {numbers}: {said}"
            if fault.stops and any(works):
                said += " Students are not given such numbers."
        found[kind] = fault._replace(message=said, stops=fault.stops and not any(works))
    if seldom:
        said = f"The conditions held in {len(allowed)} of {len(versions)} tries. Loosen them."
        found[0, ""] = Fault(block.line_of("where"), said, stops=False)
    return [*found.values()]
