"""Build a question from menus that read as a sentence, and see it answered."""

import json
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial
from secrets import randbelow
from typing import Any, cast
from urllib.parse import parse_qsl, urlencode
from zlib import crc32

from cardlab.odds.bag import Cards
from cardlab.screens.explorers._menu_decks import menu_decks
from cardlab.screens.explorers.answer import Answer, counted_at_once, exactly
from cardlab.screens.explorers.choices import BAG_MENUS, Choices, Menus
from cardlab.screens.explorers.deal_panels import PATTERNS, deal_buttons, latest, running_chart
from cardlab.screens.explorers.dealing import PAUSE, Dealing
from cardlab.screens.kept import all_or_nothing, check_unchanged, seed_from
from cardlab.screens.links import arrived, asking_where, to_copy
from cardlab.screens.searching import Here, Search, Searcher, at_once
from cardlab.text.ids import digest
from cardlab.text.refusal import Refusal
from cardlab.ui.controls import select
from cardlab.ui.nodes import Child, Node, button, el, timer
from cardlab.ui.screen import Screen

_LABELS = {
    "deck": "Deck",
    "chance": "How often it wins",
    "size": "How many",
    "replace": "Replacement",
    "then": "What comes next",
    "number": "How many come next",
    "number_of": "How many come next: what to count",
    "join": "Another event",
    "wait_test": "The wait: comparison",
    "wait_target": "The wait: tries",
} | {
    f"{clause}{part}": f"{name}: {label}"
    for clause, name in (("event", "Event"), ("other", "Other event"), ("given", "Condition"))
    for part, label in (
        ("", "what to look at"),
        ("_of", "what to count"),
        ("_test", "comparison"),
        ("_target", "value"),
    )
}
for _n in BAG_MENUS:
    _LABELS |= {f"count{_n}": f"Colour {_n}: how many", f"colour{_n}": f"Colour {_n}"}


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
        self._searcher: Searcher = Here
        self._search: Search | None = None
        self._ask(choices or {})
        self._untouched: Choices | None = self.choices
        self._page: str | None = None  # its address, once a browser has told of its visit
        self._linked: Choices = {}

    @property
    def choices(self) -> Choices:
        """The question as plain data. `build` turns it back into a question."""
        return self._menus.choices

    def search_with(self, searcher: Searcher) -> None:
        """Have the counting done elsewhere, so that no click waits for it."""
        self._searcher = searcher

    @property
    def answer(self) -> Answer:
        """Or that it is still being counted."""
        count = partial(counted_at_once, self.built.event, self.built.given)
        search = self._search = self._search or at_once(self._searcher(count))
        if not search.done():
            return Answer(None, el("p.cl-thinking", "Counting every deal…"))
        if error := search.exception():
            failure = el("p", f"The deals could not be counted. {error}")
            return Answer(None, el("div", failure, button("Try again", self._drop_search)))
        return cast(Answer, search.result())

    def _drop_search(self) -> None:
        if self._search:
            self._search.cancel()
        self._search = None

    @property
    def _question(self) -> str:
        """A deck of the lesson's own may have changed, and kept its name."""
        return digest(self.built.code)

    def keep(self) -> Any:
        if self.choices == self._untouched and not self.dealing.totals.trials:
            return None
        return {
            "choices": self.choices,
            "question": self._question,
            "seed": str(self._seed),
            "deals": self.dealing.keep(),
        }

    def restore(self, kept: Any) -> None:
        if self._linked and kept["choices"] != self._linked:
            raise Refusal("The link asks another question than the one that was kept.")
        with all_or_nothing(self):
            self._seed, self._untouched = seed_from(kept["seed"]), None
            self._ask(kept["choices"])
            check_unchanged(kept["question"], self._question)
            self.dealing.restore(kept["deals"])

    def _arrive(self, message: str) -> None:
        page = json.loads(message)
        self._page = str(page["here"])
        asked = {name: text for name, text in parse_qsl(str(page["query"])) if name in _LABELS}
        if not asked:
            return
        self._linked = Menus(asked, self._decks).choices
        if self._linked != self.choices:
            self._ask(self._linked)
            self._untouched = self._linked
        if asked != self._linked:
            raise Refusal("This link has a mistake, so this may be another question.")

    def _ask(self, choices: Choices) -> None:
        self._menus = Menus(choices, self._decks)
        self.built = built = self._menus.built()
        self.dealing = Dealing(built.event, built.given, self._seed, (True,))
        self._drop_search()

    def _choose(self, name: str, choice: str) -> None:
        choices = self.choices | {name: choice}
        if name == "then":  # the event is then most likely about the new stage
            choices = {n: c for n, c in choices.items() if choice == "until" or "event" not in n}
        # A total of 1 is seldom what is wanted after a count of 1.
        if name in ("event", "other", "given"):
            choices.pop(f"{name}_target", None)
        self._ask(choices)

    def _tick(self) -> None:
        self.turn += 1
        self.dealing.step()

    def draw(self) -> Node:
        code = el("pre.cl-lab-code", self.built.code)
        answer = self.answer
        exact, verdict = None, answer.working
        if answer.chances is not None:
            exact = answer.chances.get(True, Fraction(0))
            chance = el("b.cl-lab-exact", exactly(exact, chance=True))
            verdict = el("p", "The exact chance is ", chance)
        return el(
            ".cl-lab",
            self._sentences(),
            el(".cl-lab-answer", verdict, aria_live="polite"),
            el(
                ".cl-lab-pair",
                el(
                    "div",
                    answer.panel(),
                    el("details", el("summary", "Ask it in Python"), code, open=True, key="code"),
                ),
                el(".cl-lab-stack.cl-lab-half", self._trial(exact)),
            ),
            self._sharing(),
            self.dealing.waiting > 0 and timer(PAUSE, self._tick),
        )

    def _sharing(self) -> Child:
        if self._page is None:
            return asking_where("question", self._arrive)
        link = f"{self._page}?{urlencode(self.choices)}"
        panel = to_copy("Whoever opens the link sees this question.", {"Link": link})
        return [
            el("details", el("summary", "Share this question"), panel, key="share"),
            arrived("question", _LABELS if self._linked not in ({}, self.choices) else ()),
        ]

    def _sentences(self) -> Iterator[Node]:
        def menus(*starts: str) -> list[Node]:
            return [self._menu(name) for name in self._menus if name.startswith(starts)]

        def sentence(*parts: Child) -> Node:
            return el("p.cl-sentence", parts)

        if self._menus.deck.counts:
            colours = [
                el("span", menus(f"count{n}"), " ", menus(f"colour{n}"))
                for n in BAG_MENUS
                if f"count{n}" in self._menus
            ]
            yield sentence("From", menus("deck"), "with", colours)
            yield sentence("take", menus("size"), menus("replace"))
        elif self._menus.deck.die is None:
            yield sentence("From", menus("deck"), "deal", menus("size"), menus("replace"))
        else:
            wins: Child = "chance" in self._menus and ["that wins", *menus("chance")]
            yield sentence("Using", menus("deck"), wins, "take", menus("size"))
        stage: Child = "number" in self._menus and ["as many as", *menus("number")]
        yield sentence("and then", menus("then"), stage)
        events = menus("event", "join", "other")
        if "wait_test" in self._menus:
            yield sentence(events)
            yield sentence("What is the chance that it takes", menus("wait"), "?")
        else:
            yield sentence("What is the chance that", events)
            yield sentence(
                "if we know" + " that" * ("given_test" in self._menus), menus("given"), "?"
            )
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

    def _trial(self, exact: Fraction | None) -> Iterator[Child]:
        dealing = self.dealing
        yield el("p.cl-lab-heading", "Test it by trying")
        yield deal_buttons(dealing, dealing.step, (1, 1000, 100_000))
        yield latest(dealing)
        if dealing.trail:
            yield running_chart(dealing.trail, dealing.go.many, exact, None, chance=True)
