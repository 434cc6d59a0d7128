"""Build a question from menus that read as a sentence, and see it answered."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial
from secrets import randbelow
from zlib import crc32

from cardlab.odds.bag import Cards
from cardlab.screens.explorers._menu_decks import menu_decks
from cardlab.screens.explorers._running_chart import running_chart
from cardlab.screens.explorers.answer import Answer, counting
from cardlab.screens.explorers.choices import Choices, Menus
from cardlab.screens.explorers.deal_panels import PATTERNS, deal_buttons, exactly, last_deal, so_far
from cardlab.screens.explorers.dealing import PAUSE, Dealing
from cardlab.ui.controls import select
from cardlab.ui.nodes import Child, Node, el, timer
from cardlab.ui.screen import Screen

_LABELS = {"deck": "Deck", "size": "How many", "replace": "Replacement"} | {
    f"{clause}{part}": f"{name}: {label}"
    for clause, name in (("event", "Event"), ("given", "Condition"))
    for part, label in (
        ("", "what to look at"),
        ("_of", "what to count"),
        ("_test", "comparison"),
        ("_target", "value"),
    )
}


class QuestionBuilder(Screen):
    def __init__(
        self,
        decks: Mapping[str, Cards] | None = None,
        *,
        choices: Choices | None = None,
        seed: int | None = None,
    ) -> None:
        super().__init__()
        self._decks = menu_decks(decks)
        self._seed = randbelow(2**32) if seed is None else seed
        self._ask(choices or {})

    @property
    def choices(self) -> Choices:
        """The question as plain data. `build` turns it back into a question."""
        return self._menus.choices

    def _ask(self, choices: Choices) -> None:
        self._menus = Menus(choices, self._decks)
        self.built = built = self._menus.built()
        self.dealing = Dealing(built.event, built.given, self._seed, (True,))
        self.answer = next(a for a in counting(built.event, built.given) if isinstance(a, Answer))

    def _choose(self, name: str, choice: str) -> None:
        choices = self.choices | {name: choice}
        if name in ("event", "given"):  # a total of 1 is seldom what is wanted after a count of 1
            choices.pop(f"{name}_target", None)
        self._ask(choices)

    def _deal(self, deals: int) -> None:
        self.dealing.ask(deals)
        self.dealing.step()

    def _tick(self) -> None:
        self.turn += 1
        self.dealing.step()

    def draw(self) -> Node:
        code = el("pre.cl-lab-code", self.built.code)
        return el(
            ".cl-lab",
            self._sentences(),
            el(".cl-lab-answer", self._verdict(), aria_live="polite"),
            el(
                ".cl-lab-pair",
                el(
                    "div",
                    self.answer.panel(),
                    el("details", el("summary", "Ask it in Python"), code, open=True, key="code"),
                ),
                el(".cl-lab-stack.cl-lab-half", self._trial()),
            ),
            self.dealing.waiting > 0 and timer(PAUSE, self._tick),
        )

    def _sentences(self) -> Iterator[Node]:
        menu = self._menu
        if self._menus.deck.thrown:
            yield el("p.cl-sentence", "Using", menu("deck"), "throw", menu("size"))
        else:
            yield el("p.cl-sentence", "From", menu("deck"), "deal", menu("size"), menu("replace"))
        for clause, lead in (("event", "What is the chance that"), ("given", "if we know")):
            that = " that" if f"{clause}_test" in self._menus and clause == "given" else ""
            menus = [menu(name) for name in self._menus if name.startswith(clause)]
            yield el("p.cl-sentence", lead + that, menus, clause == "given" and "?")
        if any(choice.startswith("pattern ") for choice in self.choices.values()):
            yield el("p.cl-fine", PATTERNS)

    def _menu(self, name: str) -> Node:
        options, chosen = self._menus[name]
        box = select(
            options,
            chosen,
            partial(self._choose, name),
            aria_label=_LABELS[name],
            key=name,
            data_any_turn=True,
        )
        # New options get a new element, or the browser would keep its place in the old list.
        return el("span", box, key=f"{name} {crc32(repr(options).encode())}")

    @property
    def _exact(self) -> Fraction | None:
        chances = self.answer.chances
        return None if chances is None else chances.get(True, Fraction(0))

    def _verdict(self) -> Child:
        if self._exact is None:
            return self.answer.working
        written = exactly(self._exact, chance=True)
        return el("p", "The exact chance is ", el("b.cl-lab-exact", written))

    def _trial(self) -> Iterator[Child]:
        dealing, conditional = self.dealing, self.built.given is not None
        yield el("p.cl-lab-heading", "Test it by dealing")
        yield deal_buttons(dealing, self._deal, (1, 1000, 100_000))
        latest = dealing.last and [
            last_deal(dealing, dealing.last, conditional=conditional),
            so_far(dealing, conditional=conditional),
        ]
        yield el(".cl-lab-stack", latest, aria_live="polite", aria_busy=dealing.waiting > 0)
        if dealing.trail:
            exact = None if self._exact is None else float(self._exact)
            yield running_chart(dealing.trail, chance=True, prediction=None, exact=exact)
