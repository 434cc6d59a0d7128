"""A whole plain lesson as one screen: its steps, its own screens, and Hand in."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from cardlab.lessons.lesson import Lesson
from cardlab.lessons.open_page import QUESTIONS, Open
from cardlab.lessons.steps import Block, Gate, Step
from cardlab.results.hand_in import cell_id
from cardlab.results.linked.link import LINKED
from cardlab.results.packing import Gathering
from cardlab.screens.assets import own_style
from cardlab.screens.hosted import Hosted, Hosting
from cardlab.screens.questions.handing_in import HandingIn
from cardlab.screens.table.table import Table
from cardlab.ui.keeper import Keeper
from cardlab.ui.nodes import Child, Node, el
from cardlab.ui.screen import Download, Screen

_HAND_IN = "hand in"


class _Work(Gathering):
    def __init__(self, lesson: Lesson, screens: dict[str, Screen]) -> None:
        super().__init__()
        self._lesson, self._screens = lesson, screens

    def _questions(self) -> dict[str, Open]:
        asked = {n: each for n, each in self._lesson.screens.items() if each.kind in QUESTIONS}
        return {name: Open(recipe, self._screens[name]) for name, recipe in asked.items()}

    def screen_ids(self) -> list[str]:
        return []  # their work comes back with the lesson's own

    def _about(self) -> tuple[str, str, str, tuple[str, ...]]:
        title, cells = self._lesson.title, self._lesson.cells
        return title, LINKED, title, tuple(cell_id(each.source) for each in cells if each.runs)


class LessonScreen(Hosting):
    """To draw it inside another screen, make that a `Holding`."""

    def __init__(self, lesson: Lesson, seed: int | None = None, step: int = 0) -> None:
        """With a `seed` it is a preview, with other numbers for each seed."""
        super().__init__()
        self.lesson, self._seed, self._moved = lesson, seed, False
        self.passed: set[str] = set()  # steps that have been read, and predictions that are made
        screens = {name: recipe(seed) for name, recipe in lesson.screens.items()}
        _, self.steps, _, self._gates = lesson.parts()
        for step_ in self.steps:
            step_.blocks = [each for block in step_.blocks for each in self._shown(block)]
        self.handing_in = HandingIn(work := _Work(lesson, screens))
        if work.parts():
            screens[_HAND_IN] = self.handing_in
            self.steps.append(Step(_HAND_IN, "Hand in", blocks=[Block(0, "<h2>Hand in</h2>")]))
        for name, screen in screens.items():
            if isinstance(screen, Table):  # the page's address is the lesson's, and not a deal's
                screen.features = replace(screen.features, open=False, sharing=False)
            self._hosted[name] = Hosted(name, screen, lambda: None)
        self.step = min(step, len(self.steps) - 1)

    def _shown(self, block: Block) -> list[Block]:
        screens = self.lesson.cells[block.cell].screens
        return [block._replace(screen=str(each.id)) for each in screens] or [block]

    def progress(self) -> tuple[int, int]:
        every = [each.screen.progress() for each in self._hosted.values()]
        return sum(done for done, _ in every), sum(tasks for _, tasks in every)

    def handle(self, message: object) -> Download | None:
        self.handing_in.browser = self.browser
        return super().handle(message)

    def keep(self) -> Any:
        """In the shape that merge.js joins. Each screen's is text, but for its Attempts."""
        attempts, screens = {}, {}
        for name, hosted in self._hosted.items():
            if (kept := hosted.screen.keep()) is not None:
                if "attempts" in kept:
                    attempts[name], kept = kept["attempts"], kept | {"attempts": {}}
                screens[name] = json.dumps(kept, separators=(",", ":"))
        inner = {"screens": screens, "passed": dict.fromkeys(sorted(self.passed), True)}
        return {"attempts": attempts, "inner": inner, "step": self.step}

    def restore(self, kept: Any) -> None:
        """Adds to what is here."""
        step, passed = range(len(self.steps))[kept["step"]], {*kept["inner"]["passed"]}
        self.step, self.passed = step, self.passed | passed
        self.take(dict(inner_work(json.dumps(kept))))

    def take(self, work: dict[str, Any]) -> None:
        """By the id of each screen. One that cannot use its work says so."""
        for name in work.keys() & self._hosted.keys():
            message = {"restore": json.dumps(work[name]), "request": name}
            Keeper(self._hosted[name].screen, name).handle(message)

    def _waits_for(self, gate: Gate | None) -> Gate | None:
        """The first prediction that must be made before what this one covers is seen."""
        if gate and gate.name not in self.passed:
            if not any(self._hosted[name].revealed for name in gate.screens):
                return self._waits_for(gate.cover) or gate
            self.passed.add(gate.name)
        return None

    def _title(self, number: int) -> str:
        """A covered heading could give the answer away."""
        step = self.steps[number]
        return (not self._waits_for(step.cover) and step.title) or f"Step {number + 1}"

    def _state(self, number: int) -> str:
        step = self.steps[number]
        if self._waits_for(step.cover):
            return "locked"
        tasks = [self._hosted[name].screen.progress() for name in step.screens]
        done = [some == every for some, every in tasks if every] or [step.slug in self.passed]
        is_done = self.handing_in.is_up_to_date if step.slug == _HAND_IN else all(done)
        return "done" if is_done else "open"

    def _go(self, number: int, *, read: bool = False) -> None:
        if read:
            self.passed.add(self.steps[self.step].slug)
        self.step, self._moved = number, True
        self.turn += 1

    def draw(self, source: str = "", *under_title: Child) -> Node:
        """`source` says where it came from, as a part of its title."""
        step, many = self.steps[self.step], len(self.steps) > 1
        # Hand in is always on the page, for the file that holds all of a student's lessons.
        ending = _HAND_IN in self._hosted and self._hosted[_HAND_IN].draw()
        return el(
            ".cl-whole",
            style(),
            el("h1", source and el("small", f"{source}: "), el("bdi", self.lesson.title[:120])),
            under_title,
            many and self._bar(),
            el(".cl-whole-step", self._body(step), key=f"step {self.step}"),
            ending and el("div", ending, hidden=step.slug != _HAND_IN, key=_HAND_IN),
            many and self._pager(),
            key=f"lesson {self._seed or ''}",
            data_steps="steps",
        )

    def _body(self, step: Step) -> Iterator[Node]:
        for block in step.blocks:
            if gate := self._waits_for(block.cover):
                said = el("p", "This opens once you have made your prediction and seen the answer.")
                way = gate.step != self.step and self._way("Go to ", gate.step, main=True)
                yield el(".cl-step-lock", el("h2", "Predict first!"), said, el("div", way))
                return
            prose = Node("div", {"class": "cl-whole-prose"}, art=block.html)
            yield self._hosted[block.screen].draw() if block.screen else prose

    def _button(self, look: str, key: str, go: partial[None], *inside: Child, **more: Any) -> Node:
        more |= {
            "type": "button",
            "on_click": go,
            "data_any_turn": True,
            "data_to_step": str(go.args[0]),
        }
        return el(f"button{look}", inside, key=key, **more)

    def _way(
        self,
        words: str,
        number: int,
        *,
        main: bool = False,
        read: bool = False,
        titled: bool = True,
    ) -> Node:
        look, go = ".cl-step-button" + ".cl-step-main" * main, partial(self._go, number, read=read)
        return self._button(look, f"{words} {number}", go, words, titled and self._title(number))

    def _bar(self) -> Node:
        marks = []
        for number in range(len(self.steps)):
            title, state = self._title(number), self._state(number)
            mark = self._button(
                "",
                f"to step {number}",
                partial(self._go, number),
                el("span.cl-step-name", title),
                aria_label=title + f" ({state})" * (state != "open"),
                aria_current=number == self.step and "step",
                data_state=state,
            )
            marks.append(el("li", mark))
        count = el(
            "p.cl-step-count",
            f"Step {self.step + 1} of {len(self.steps)}",
            key=f"count {self.step}",
            tabindex=-1,
            data_focus=self._moved and "show",
        )
        tools = el(".cl-step-tools", count)
        return el("nav.cl-step-bar", el("ol", marks), tools, aria_label="Steps")

    def _pager(self) -> Node:
        back, onward = self.step > 0 and self._way("Back", self.step - 1, titled=False), el("span")
        if (following := self.step + 1) < len(self.steps):
            here, there = (self._state(each) != "locked" for each in (self.step, following))
            onward = self._way("Next: ", following, main=there, read=here)
        return el("nav.cl-step-pager", back, onward, aria_label="Back and next")


def inner_work(text: str) -> Iterator[tuple[str, Any]]:
    """What each screen kept, by its id, from what a `LessonScreen` kept."""
    with suppress(ValueError, LookupError, TypeError, AttributeError):  # storage may hold anything
        kept = json.loads(text)
        for name, rest in kept["inner"]["screens"].items():
            attempts = {"attempts": kept["attempts"][name]} if name in kept["attempts"] else {}
            yield name, json.loads(rest) | attempts


def style() -> Node:
    return own_style(Path(__file__).with_name("lesson.css"))
