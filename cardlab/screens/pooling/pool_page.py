"""The teacher's page for results that were dealt elsewhere: paste or upload them, and pool them."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from cardlab.engine.registry import built_in
from cardlab.odds import Quantity
from cardlab.pages.contents import NOTEBOOKS, SECTIONS
from cardlab.pages.in_notebooks import Asked, experiments_in
from cardlab.screens.explorers.answer import Answer, counting
from cardlab.screens.explorers.class_results import pooled
from cardlab.screens.explorers.experiment import Experiment
from cardlab.screens.pooling._collection import LARGEST_FILE, Collection, Report, summary
from cardlab.ui.controls import select
from cardlab.ui.nodes import Child, Node, button, el, timer
from cardlab.ui.numbers import shown
from cardlab.ui.screen import Download, Screen

_MOST_PROBLEMS = 50  # shown at once


class Pooling(Screen):
    def __init__(
        self,
        question: Quantity | None = None,
        given: Quantity | None = None,
        *,
        title: str | None = None,
    ) -> None:
        super().__init__()
        self._menu: dict[str, Asked] = {}
        self._opened: dict[str, Collection] = {}
        self._chosen = ""
        if question is not None:
            own = Experiment(question, given, title=title)
            self._opened[""] = Collection(Asked(own.question, own.given, own.asks), self._title_of)
        elif given is not None or title is not None:
            raise TypeError("Give the question too: cl.pool(question, given, title=...).")
        else:
            self._menu = _shipped()
        self._counting: Iterator[float | Answer] | None = None
        self._emptying = False
        self._forget_messages()

    @property
    def collection(self) -> Collection | None:
        return self._opened.get(self._chosen)

    def _open(self, name: str) -> Collection:
        if name not in self._opened:
            self._opened[name] = Collection(self._menu[name], self._title_of)
        return self._opened[name]

    def _title_of(self, mark: str) -> str | None:
        return next((name for name in self._menu if self._open(name).mark == mark), None)

    # What a click, a file or a timer does.

    def _choose(self, name: str) -> None:
        self._open(name)
        self._chosen, self._counting, self._emptying = name, None, False
        self._forget_messages()

    def _forget_messages(self) -> None:
        self._changes: Counter[str] = Counter()
        self._problems: list[str] = []

    def _paste(self, pool: Collection, fields: dict[str, str]) -> None:
        self._forget_messages()
        self._take(partial(pool.paste, fields.get("codes", "")), "Nothing was added.")

    def _upload(self, pool: Collection, content: bytes) -> None:
        # Files that are chosen together arrive one by one, so their messages add up.
        self._take(partial(pool.upload, content), "Nothing from this file was added.")

    def _take(self, add: Callable[[], Report], refusal: str) -> None:
        try:
            report = add()
        except ValueError as error:
            report = Report(Counter(), [f"{error} {refusal}"])
        self._changes += report.changes
        self._problems += report.problems

    def _reveal(self, pool: Collection) -> None:
        self._counting = counting(pool.asked.question, pool.asked.given)
        self._count_on(pool)

    def _count_on(self, pool: Collection) -> None:
        self.turn += 1
        steps, self._counting = self._counting, None  # so that an error stops the count
        if steps is not None and isinstance(found := next(steps), Answer):
            pool.answer = found
        else:
            self._counting = steps

    def _ask_to_empty(self, asking: bool) -> None:
        self._emptying = asking

    def _empty(self, pool: Collection) -> None:
        pool.clear()
        self._counting, self._emptying = None, False
        self._forget_messages()

    # What it shows.

    def draw(self) -> Node:
        pool = self.collection
        return el(
            ".cl-lab",
            bool(self._menu) and self._chooser(),
            pool is not None and el("p.cl-lab-title", pool.asked.title, key="title"),
            pool is not None and [self._inbox(pool), self._messages(), self._results(pool)],
        )

    def _chooser(self) -> Node:
        menu = select(
            {name: name for name in self._menu},
            self._chosen,
            self._choose,
            prompt="Choose…",
            key="experiment",
            data_any_turn=True,
        )
        return el("label.cl-pool-field", "Which experiment did they do?", menu, key="menu")

    def _inbox(self, pool: Collection) -> Node:
        files = el(
            "input",
            type="file",
            multiple=True,
            key="files",
            on_file=partial(self._upload, pool),
            data_largest=LARGEST_FILE,
            data_any_turn=True,
        )
        # The box is never redrawn, so what was pasted stays there to be corrected.
        box = el("textarea", name="codes", rows=4, spellcheck="false", autocomplete="off")
        form = el(
            "form.cl-lab-stack",
            el("label.cl-pool-field", "Paste the codes. Other text around them is fine.", box),
            el(
                ".cl-lab-buttons",
                el("button.cl-button.cl-main", "Add the codes", type="submit"),
                el("label.cl-button", "Upload results or tallies", files),
                button(
                    "Get a tally template",
                    lambda: Download("tallies.csv", pool.sheet.template()),
                    data_any_turn=True,
                ),
            ),
            key="codes",
            on_submit=partial(self._paste, pool),
            data_any_turn=True,
        )
        return el("details", el("summary", "Add results"), form, open=True, key="inbox")

    def _messages(self) -> Node:
        problems = list(dict.fromkeys(self._problems))
        if (more := len(problems) - _MOST_PROBLEMS) > 0:
            problems[_MOST_PROBLEMS:] = [f"There are {more:,} more. Put these right first."]
        return el(
            ".cl-lab-stack",
            bool(self._changes) and el("p.cl-pool-added", "✓ ", summary(self._changes)),
            bool(problems)
            and [
                el("ul.cl-problem.cl-pool-problems", [el("li", each) for each in problems]),
                el("div", button("Clear these messages", self._forget_messages)),
            ],
            role="status",
            key="messages",
        )

    def _results(self, pool: Collection) -> Child:
        if not pool.results:
            return el("p.cl-fine", 'After dealing, each student presses "Hand in my result".')
        answer = pool.answer
        chances = answer and answer.chances and {shown(v): p for v, p in answer.chances.items()}
        return [
            pooled(pool.kind, pool.results, chances or None),
            el(
                ".cl-lab-stack",
                answer and (answer.panel() or answer.working),
                self._counting is not None and el("p", "Counting every deal…"),
                aria_live="polite",
                key="answer",
            ),
            self._counting is not None and timer(0, partial(self._count_on, pool)),
            el(".cl-lab-buttons", self._buttons(pool), key="buttons"),
        ]

    def _buttons(self, pool: Collection) -> Iterator[Child]:
        if self._emptying:
            yield button("Keep the results", partial(self._ask_to_empty, False), data_focus=True)
            yield button("Remove every result", partial(self._empty, pool))
            return
        if pool.answer is None and self._counting is None:
            yield button("Show the exact answer", partial(self._reveal, pool), main=True)
        yield button("Start again", partial(self._ask_to_empty, True))


def _shipped() -> dict[str, Asked]:
    """The experiments in cardlab's own notebooks, by their page and their question."""
    pages = {path: title for section in SECTIONS.values() for path, title in section.items()}
    pages |= {f"games/{name}": game.title for name, game in built_in().items()}
    return {
        f"{title}: {asked.title}": asked
        for path, title in pages.items()
        if not path.startswith("make/") and (notebook := NOTEBOOKS / f"{path}.ipynb").is_file()
        for asked in experiments_in(notebook)
    }
