"""An experiment: predict, deal, watch the estimate settle, and then see the count."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from secrets import randbelow
from typing import Any

from cardlab.odds import Quantity
from cardlab.odds.estimate import Totals
from cardlab.odds.measures import Pattern
from cardlab.questions.parse_number import EXAMPLES, LONGEST, Wanted, read_number
from cardlab.screens.explorers import deal_panels as panels
from cardlab.screens.explorers._setting import setting
from cardlab.screens.explorers.answer import Answer, counting, exactly, likeliest
from cardlab.screens.explorers.asked import Asked, ask, glance
from cardlab.screens.explorers.class_results import Result
from cardlab.screens.explorers.dealing import PAUSE, Dealing, UnknownValue
from cardlab.screens.kept import (
    all_or_nothing,
    check_unchanged,
    checked,
    count,
    fraction_from,
    seed_from,
)
from cardlab.screens.questions.handing_in import HandingIn
from cardlab.text.numbers import decimal, percent, shown
from cardlab.text.refusal import Refusal
from cardlab.ui.controls import form, select, submit, text_box
from cardlab.ui.nodes import Child, Node, button, el, timer
from cardlab.ui.screen import Download, Screen

PLENTY = 10_000  # deals, after which the exact answer appears unasked


class Experiment(Screen):
    """With `withhold`, the exact answer appears only when the host calls `reveal`.

    `prediction` is a chance for an event and an average for a number. For a category, such as a
    pattern, it is the chance of `pick`, the result that the reader expects most often.
    Kept work must be for the same question and title, unless it is `known_as` an id.
    `hand_in` makes the Hand in that it offers once there are deals, if its page has none.
    """

    prediction: Fraction | None
    pick: Any

    def __init__(
        self,
        question: Quantity,
        given: Quantity | None = None,
        *,
        title: str | None = None,
        seed: int | None = None,
        withhold: bool = False,
        known_as: str | None = None,
        hand_in: Callable[[Screen], HandingIn] | None = None,
        simple: bool = False,
    ) -> None:
        super().__init__()
        self.question, self.given, self.asks = ask(question, given, title)
        self.title, self.withhold, self._known_as = title, withhold, known_as
        self.seed = randbelow(2**32) if seed is None else seed
        self.kind, self._values = glance(self.question, self.given)
        self._wanted: Wanted = "number" if self.kind == "number" else "chance"
        self.revealed = False  # stays true after starting again
        self.restarts, self.simple = 0, simple
        self._hand_in = hand_in
        self._handing_in: HandingIn | None = None
        self._counting: Iterator[float | Answer] | None = None
        self._begin(self.seed)

    @property
    def totals(self) -> Totals:
        """`.trials` dealt, `.kept` by the condition, `.times` of each result, and their `.mean`."""
        return self.dealing.totals

    def result(self) -> Result | None:
        """The prediction and the deals so far, or None until there is a prediction.

        It has no counts if the deals gave too many different results to list.
        """
        if self.prediction is None:
            return None
        counts = {shown(value): times for value, times in (self.totals.times or {}).items()}
        return Result(counts, self.prediction, "" if self.pick is None else shown(self.pick))

    def reveal(self, answer: Answer | None = None) -> None:
        """Show the exact answer. A host with many screens can count once, and pass it to each."""
        if answer is not None:
            self._counting = iter([answer])
        elif self.answer is None and self._counting is None:
            self._counting = counting(self.question, self.given)
        self._count_on()

    @cached_property
    def _id(self) -> str:
        return self._known_as or Asked(self.question, self.given, self.asks).id

    def keep(self) -> Any:
        if self.prediction is None and not (self.totals.trials or self.restarts):
            return None
        return {
            "question": self._id,
            "seed": str(self.seed),
            "restarts": self.restarts,
            "prediction": None if self.prediction is None else str(self.prediction),
            "pick": None if self.pick is None else shown(self.pick),
            "deals": self.dealing.keep(),
            "answer shown": self.answer is not None or self._counting is not None,
            "revealed": self.revealed,
            "hand in": self._handing_in and self._handing_in.keep(),
        }

    def restore(self, kept: Any) -> None:
        check_unchanged(kept["question"], self._id)
        with all_or_nothing(self):
            self.seed, self.restarts = seed_from(kept["seed"]), count(kept["restarts"], 10**6)
            self._begin(self._seed_now)
            if kept["prediction"] is not None:
                self._set_prediction(kept["prediction"], kept["pick"])
            with suppress(UnknownValue):  # the prediction still stands
                self.dealing.restore(kept["deals"], self._known_values)
            if self._hand_in and kept.get("hand in"):
                self._handing_in = self._hand_in(self)
                self._handing_in.restore(kept["hand in"])
            if not self.withhold:
                self.revealed = checked(kept["revealed"], bool)
                if kept["answer shown"]:
                    self.reveal()

    def _set_prediction(self, fraction: str, pick: str | None) -> None:
        self.prediction = fraction_from(fraction)
        if self.kind == "category":
            self.pick = {shown(value): value for value in self._values}[str(pick)]
            self.dealing.follow = (self.pick,)

    @property
    def _known_values(self) -> list[Any]:
        return self._values

    def progress(self) -> tuple[int, int]:
        return int(self.prediction is not None and self.totals.trials > 0), 1

    def handle(self, message: object) -> Download | None:
        if self._handing_in:
            self._handing_in.browser = self.browser
        return super().handle(message)

    # What a click or a timer does.

    def _begin(self, seed: int) -> None:
        self.prediction = self.pick = None
        self.answer: Answer | None = None
        follow = (True,) if self.kind == "event" else tuple(self._values[:1])
        self.dealing = Dealing(self.question, self.given, seed, follow)
        self._counting = None
        self._counted = 0.0

    @property
    def _seed_now(self) -> int:
        return int(self.seed) + (self.restarts << 64)

    def _start_again(self) -> None:
        self.restarts += 1
        self._begin(self._seed_now)
        self.turn += 1

    def _predict(self, fields: dict[str, str]) -> None:
        if self.kind == "category":
            values = {str(place): value for place, value in enumerate(self._values)}
            if fields.get("pick") not in values:
                raise Refusal("Choose the result that you think will come up most often.")
            self.pick = values[fields["pick"]]
            self.dealing.follow = (self.pick,)
        self.prediction = read_number(fields.get("prediction", ""), self._wanted).value
        self.turn += 1

    def _deal(self, deals: int) -> None:
        self.dealing.step(deals)
        if self.totals.trials >= PLENTY and not (self.dealing.waiting or self.withhold):
            self.reveal()

    def _count_on(self) -> None:
        steps, self._counting = self._counting, None  # so that an error stops the count
        if steps is None:
            return
        if isinstance(found := next(steps), Answer):
            self.answer, self.revealed = found, True
        else:
            self._counting, self._counted = steps, found

    def _tick(self) -> None:
        self.turn += 1
        if self.dealing.waiting:
            self._deal(0)
        else:
            self._count_on()

    # What it shows.

    @property
    def _sizes(self) -> tuple[int, ...]:
        if self.simple:
            return (1, 10, 100)
        return (1, 10, 100, 1000) if self.dealing.is_costly else (1, 10, 1000, 100_000)

    @property
    def _exact(self) -> Fraction | None:
        if self.answer is None or (chances := self.answer.chances) is None:
            return None
        if not self.dealing.follow:
            return chances.mean
        return chances.get(self.dealing.follow[0], Fraction(0))

    def draw(self) -> Node:
        waiting = self.dealing.waiting > 0
        asking = self.prediction is None and self.answer is None
        again = el("div", button("Start again", self._start_again, data_any_turn=True))
        return el(
            ".cl-lab",
            self._heading(),
            self._form() if asking else self._bench(),
            el(".cl-lab-ending", self._ending(), aria_live="polite", key="ending"),
            self.answer and [self.answer.panel(folded=True), not self.withhold and again],
            self._own_hand_in(),
            (waiting or self._counting is not None) and timer(PAUSE * waiting, self._tick),
            data_revealed=self.revealed,
        )

    def _heading(self) -> Node:
        return el(
            "div",
            el("p.cl-lab-title", self.asks),
            el(
                "p.cl-fine",
                setting(self.dealing.roots),
                self.given is not None and f" A {self.dealing.go.one} counts only if {self.given}.",
            ),
            isinstance(self.question, Pattern) and el("p.cl-fine", panels.PATTERNS),
            key="heading",
        )

    def _form(self) -> Node:
        options = dict(enumerate(map(shown, self._values)))
        menu = select(options, prompt="Choose…", name="pick")
        asked = {
            "event": "First, predict: what is the chance?",
            "number": "First, predict: what will the average be?",
            "category": "What is its chance?",
        }
        return form(
            ".cl-lab-form",
            "predict",
            self._predict,
            bool(options) and el("label", "First, predict: which will come up most?", menu),
            text_box(asked[self.kind], "prediction", maxlength=LONGEST, size=12, data_focus=True),
            submit("Lock it in"),
            el("p.cl-fine", f"A guess is fine. Write it like {EXAMPLES[self._wanted]}."),
        )

    def _bench(self) -> Iterator[Child]:
        dealing, write = self.dealing, decimal if self.kind == "number" else percent
        if self.prediction is not None:
            pick = self.kind == "category" and f"{shown(self.pick)}, with a chance of "
            yield el("p", "You predicted ", el("b", pick, write(self.prediction)), ".")
        yield panels.deal_buttons(dealing, self._deal, self._sizes)
        prompt = el("p", f"Now {dealing.go.verb.lower()} once, and see what you get.")
        yield panels.latest(dealing, prompt, margin=not self.simple)
        if dealing.trail:
            yield self._charts()

    def _charts(self) -> Node:
        chances = None if self.answer is None else self.answer.chances
        go, trail, chance = self.dealing.go, self.dealing.trail, self.kind != "number"
        came_up = [
            el("b", "What came up"),
            panels.histogram(self.dealing, chances),
            panels.legend(bar=f"your {go.many}", exact=chances is not None and "exact"),
        ]
        if self.simple:
            return el(".cl-lab-stack", came_up, key="charts")
        running = panels.running_chart(trail, go.many, self._exact, self.prediction, chance=chance)
        return el(
            ".cl-lab-pair",
            el(".cl-lab-stack", el("b", f"The estimate, {go.one} by {go.one}"), running),
            el(".cl-lab-stack", came_up, data_spare=self.kind == "event"),
            key="charts",
        )

    def _ending(self) -> Child:
        if self.answer is not None:
            return el(".cl-lab-answer", self._verdict(self.answer))
        if self._counting is not None:
            return el("p", "Counting… ", el("progress", value=f"{self._counted:.2f}"))
        if self.prediction is None:
            return None
        if self.withhold:
            return el("p.cl-fine", "Your teacher will show the exact answer.")
        return button("Show the exact answer", self.reveal, data_any_turn=True)

    def _verdict(self, answer: Answer) -> Iterator[Child]:
        if (exact := self._exact) is None or answer.chances is None:
            yield answer.working
            return
        chance = self.kind != "number"
        name = "chance" if chance else "average, or expected value,"
        if self.kind == "category":
            names, tie = likeliest(answer.chances)
            yield el("p", el("b", names), f" {'tie as' if tie else 'is'} the most likely.")
            name = f"chance of {shown(self.dealing.follow[0])}"
        yield el("p", f"The exact {name} is ", el("b.cl-lab-exact", exactly(exact, chance=chance)))
        if self.prediction == exact:
            yield el("p", "Your prediction was exactly right!")
        elif self.prediction is not None:
            side, gap = "high" if self.prediction > exact else "low", abs(self.prediction - exact)
            by = f"{decimal(100 * gap, 2)} percentage points" if chance else decimal(gap, 2)
            yield el("p", f"Your prediction was too {side} by {by}.")

    def _own_hand_in(self) -> Node | None:
        if not (self._hand_in and self.progress()[0]):
            return None
        self._handing_in = self._handing_in or self._hand_in(self)
        return self._handing_in.folded()
