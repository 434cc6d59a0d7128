"""An experiment for a class: everyone predicts and deals a few, and the deals are pooled."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any, cast

from cardlab.classroom._limits import MOST_PAPER_DEALS
from cardlab.classroom.lessons.shelf import file_of
from cardlab.classroom.menus import Menus
from cardlab.classroom.progress import Column, GridCell, Progress
from cardlab.classroom.questions.question import CHANGED, ONLY, QuestionActivity
from cardlab.lessons.hosting import Recipe
from cardlab.lessons.reader import experiments_in, read_once
from cardlab.odds.anatomy import DEAL, Go
from cardlab.questions.parse_number import read_number
from cardlab.results.menus import experiment_pages
from cardlab.results.migrations.released_experiments import released_experiments
from cardlab.results.store import Json
from cardlab.screens.explorers.answer import counted_at_once
from cardlab.screens.explorers.asked import Asked, glance
from cardlab.screens.explorers.choices import build
from cardlab.screens.explorers.class_results import Result, is_endless, labelled, mean_of, pooled
from cardlab.screens.explorers.experiment import Experiment
from cardlab.screens.explorers.question_builder import QuestionBuilder
from cardlab.text.numbers import shown
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted
from cardlab.ui.controls import form, submit, text_box
from cardlab.ui.nodes import Child, Node, el
from cardlab.ui.screen import Screen

_MOST_BOXES = 30
_DEALS = {str(number): str(number) for number in (10, 20, 50, 100)}


class ClassExperiment(QuestionActivity):
    """The plan has `deals` for each student, and `choices` or a `notebook` and an `id`."""

    reveals = "Show the exact answer"
    simple = False

    @classmethod
    def choose(cls, menus: Menus) -> tuple[Json | None, Child]:
        shelf = menus.room.shelf
        pages = shelf.own() | experiment_pages(menus.room.notebooks)
        notebook, lessons = menus.menu("notebook", "From", pages)
        key = ("experiments", notebook, shelf.edition(notebook))
        found = menus.slowly(key, partial(shelf.screens, notebook, "experiment"))
        if not found:
            nothing = found is not None and el("p", "That has no experiment to start.")
            return None, [lessons, nothing]
        chosen, questions = menus.menu("id", "Question", {n: r.title for n, r in found.items()})
        deals, each = menus.menu("deals", "Deals for each student", _DEALS)
        plan = {"kind": "experiment", "notebook": notebook, "id": chosen, "deals": int(deals)}
        return plan, [lessons, questions, each]

    @classmethod
    def choose_own(cls, menus: Menus) -> tuple[Json, Child]:
        builder = menus.builder = menus.builder or QuestionBuilder()
        deals, each = menus.menu("deals", "Deals for each student", _DEALS)
        plan = {"kind": "experiment", "choices": builder.choices, "deals": int(deals)}
        return plan, [el(".cl-class-wide", builder.draw()), each]

    def prepare(self, notebooks: Path) -> None:
        plan = self.plan
        if "choices" in plan:
            built = build(plan["choices"])
            self._set(Asked(built.event, built.given, f"What is the chance that {built.event}?"))
            return
        file = file_of(notebooks, plan["notebook"])
        known = {each.id: each for each in released_experiments().get(plan["notebook"], [])}
        known |= experiments_in(file) if file.is_file() else {}
        if plan["id"] in known:
            self._set(known[plan["id"]])
            if file.is_file() and (recipe := read_once(file).screens.get(plan["id"])):
                self._draw_as(recipe)
        elif "digest" in plan:
            self.take_from(read_once(file).screens, plan["id"])
        else:
            raise Refusal("The lesson has changed since this was chosen. Reload this page.")

    def take(self, recipe: Recipe) -> None:
        """A seed in the notebook is passed over: the same deals for all would pool to nothing."""
        assert recipe.asked is not None
        self._set(recipe.asked)
        self._draw_as(recipe)

    def _draw_as(self, recipe: Recipe) -> None:
        self.simple = cast(Experiment, recipe(0)).simple

    def _set(self, asked: Asked) -> None:
        """Its title may have been mended, but what is dealt must be the same."""
        plan, (question, given, title) = self.plan, asked
        first_title = str(plan.get("first title", plan.get("title", title)))
        digest = asked._replace(title=first_title).id
        if plan.setdefault("digest", digest) != digest:
            raise Refusal(CHANGED)
        self.asked, plan["title"], plan["first title"] = asked, title, first_title
        self.answer = counted_at_once(question, given)
        plan["given"] = "" if given is None else str(given)
        plan["type"] = glance(question, given)[0]
        plan["chances"] = {label: str(p) for label, p in labelled(self.answer.chances).items()}
        plan["go"] = list(asked.go)

    def screen(self, student: int, done: Json) -> Screen:
        screen = _Share(self, student)
        if done:
            screen.restore(done["kept"])
        return screen

    def results(self, screen: "_Share", before: Json) -> Json:
        totals = screen.totals
        return {
            "prediction": None if screen.prediction is None else str(screen.prediction),
            "pick": "" if screen.pick is None else shown(screen.pick),
            "asks": [totals.trials] if totals.trials else [],
            "dealt": {shown(value): n for value, n in (totals.times or {}).items()},
            "paper": screen.paper,
        }

    def columns(self) -> list[Column]:
        return [Column(ONLY, self.go.verb, self.title)]

    def progress(self, done: Json) -> Progress:
        dealt, paper = sum(done["asks"]), sum(done["paper"].values())
        finished = dealt >= self.plan["deals"] or paper > 0
        if done["prediction"] is None and not (dealt or paper or self.revealed):
            words = "predicting"
        elif self._condition:
            words = _dealt_and_counted([done])
        else:
            words = counted(dealt, *self.go[1:]) + f", and {paper} on paper" * bool(paper)
        cell = GridCell("done" if finished else "seen", words=words)
        return Progress(finished, words, ONLY, {ONLY: cell})

    def summary(self, everyone: Sequence[Json]) -> Child:
        exact = {label: Fraction(chance) for label, chance in self.plan["chances"].items()}
        chances = exact if self.revealed else None
        results = list(map(_result, everyone))
        if not self._condition:
            return pooled(self.plan["type"], results, chances, go=self.go, simple=self.simple)
        people = sum(bool(done["asks"] or done["paper"]) for done in everyone)
        so_far = f"{_dealt_and_counted(everyone)}, from {counted(people, 'person', 'people')}"
        together = pooled(self.plan["type"], results, chances, so_far, self.go, simple=self.simple)
        return [el("p", self._rule), together]

    def total(self, everyone: Sequence[Json]) -> str:
        return self._condition and f"{_dealt_and_counted(everyone)}. {self._rule}"

    def totals(self, everyone: Sequence[Json]) -> Counter[str]:
        return sum((Counter(_result(done).counts) for done in everyone), Counter())

    def given(self, done: Json) -> Iterator[tuple[str, int | None]]:
        deals = sum(done["asks"]) + sum(done["paper"].values()) if done else None
        yield f"Deals: {self.title}" if self.name else "Deals", deals

    def facts(self, done: Json) -> Iterator[tuple[str, object]]:
        result = _result(done)
        if result.pick:
            yield "expected most often", f"result {result.pick}"
        if result.prediction is not None:
            yield "prediction", float(result.prediction)
        if self._condition:
            yield "condition", self._condition
            yield "dealt", sum(done["asks"])
            yield "counted", sum(done["dealt"].values())
        for way, counts in (("on screen", done["dealt"]), ("on paper", done["paper"])):
            yield from ((f"deals {way} that gave {label}", n) for label, n in counts.items())
        if (estimate := mean_of(self.plan["type"], result.counts)) is not None:
            yield "estimate", float(estimate)

    @property
    def _condition(self) -> str:
        return str(self.plan["given"])

    @property
    def go(self) -> Go:
        return Go(*self.plan.get("go", DEAL))

    @property
    def _rule(self) -> str:
        return f"A {self.go.one} counts only if {self._condition}."


def _dealt_and_counted(everyone: Sequence[Json]) -> str:
    dealt = sum(sum(done["asks"]) for done in everyone)
    kept, paper = (sum(sum(d[way].values()) for d in everyone) for way in ("dealt", "paper"))
    # A paper tally does not say how many deals were thrown out.
    return f"{dealt:,} dealt, {kept:,} counted" + f", and {paper:,} counted on paper" * bool(paper)


def _result(done: Json) -> Result:
    prediction = None if done["prediction"] is None else Fraction(done["prediction"])
    return Result(Counter(done["dealt"]) + Counter(done["paper"]), prediction, done["pick"])


class _Share(Experiment):
    """One student's few deals, on the screen or on paper."""

    def __init__(self, activity: ClassExperiment, student: int) -> None:
        question, given, title = activity.asked
        super().__init__(question, given, title=title, seed=activity.seed(student), withhold=True)
        self._activity, self.simple = activity, activity.simple
        self._id = activity.plan["digest"]  # found once for the whole class
        self.paper: dict[str, int] = {}

    def keep(self) -> Any:
        return {"on screen": super().keep(), "on paper": self.paper}

    def restore(self, kept: Any) -> None:
        if kept["on screen"] is not None:
            super().restore(kept["on screen"])
        self.paper = kept["on paper"]

    @property
    def _known_values(self) -> list[Any]:
        return [*self._values, *(self._activity.answer.chances or ())]

    @property
    def _left(self) -> int:
        return int(self._activity.plan["deals"]) - self.totals.trials

    @property
    def _sizes(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys((1, min(10, self._left)))) if self._left else ()

    def _deal(self, deals: int) -> None:
        self.dealing.step(deals)
        while self.dealing.waiting:
            self.dealing.step()

    def _tally(self, fields: dict[str, str]) -> None:
        typed = {label: fields.get(f"n{n}", "").strip() for n, label in enumerate(self._labels)}
        tally = {
            label: int(read_number(text, "count", plain=True).value)
            for label, text in typed.items()
            if text
        }
        if sum(tally.values()) > MOST_PAPER_DEALS:
            raise Refusal(f"A tally can have up to {MOST_PAPER_DEALS:,} deals. Check your numbers.")
        self.paper = {label: n for label, n in tally.items() if n}

    @property
    def _labels(self) -> list[str]:
        labels = ["yes", "no"] if self.kind == "event" else list(self._activity.plan["chances"])
        return [] if any(map(is_endless, labels)) else labels  # no row of boxes holds every wait

    def draw(self) -> Node:
        activity = self._activity
        if activity.revealed and not activity.has_happened("revealed"):
            self.answer = None  # as it was when a late prediction was made
        elif activity.revealed and self.answer is None:
            self.reveal(activity.answer)
        predicted = self.prediction is not None or self.answer is not None
        done = f"✓ Your {self.dealing.go.many} are in. Look at the board."
        over = not self._left and el("p.cl-class-done", done)
        return el(".cl-lab-stack", over, super().draw(), predicted and self._paper_form())

    def _paper_form(self) -> Node | None:
        if not 0 < len(self._labels) <= _MOST_BOXES:
            return None
        names = {"yes": "Times it happened", "no": "Times it did not"}
        go, sent, boxes = self.dealing.go, sum(self.paper.values()), []
        for n, label in enumerate(self._labels):
            name, had = names.get(label, f"Times you got {label}"), self.paper.get(label)
            box = text_box(name, f"n{n}", value=had, inputmode="numeric", size=4, maxlength=6)
            boxes.append(box)
        received = f"✓ Your tally of {counted(sent, *go[1:])} is in. Sending again replaces it."
        return el(
            "details",
            el("summary", "I am using paper cards" if go == DEAL else "I am using real ones"),
            self.given is not None and el("p", f"Tally a {go.one} only if {self.given}."),
            form(".cl-lab-form", "tally", self._tally, boxes, submit("Send my tally")),
            el("p", sent > 0 and received, role="status"),
            key="paper",
        )
