"""The teacher's page for results that were dealt elsewhere: paste or upload them, and pool them."""

import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from cardlab.files.spreadsheets import write_csv
from cardlab.files.unpacking import LARGEST_ZIP, in_path
from cardlab.results.controls import Confirm, file_chooser, list_items, paste_form
from cardlab.results.migrations.result_codes import mark_of
from cardlab.results.pooling._review import Review
from cardlab.results.pooling.collection import Collection, Report, summary
from cardlab.screens.explorers.answer import Answer, counting
from cardlab.screens.explorers.asked import Asked
from cardlab.screens.explorers.class_results import labelled, pooled
from cardlab.screens.kept import all_or_nothing, check_unchanged, checked
from cardlab.text.ids import digest, numbered
from cardlab.text.refusal import Refusal
from cardlab.ui.controls import select
from cardlab.ui.nodes import Child, Node, button, el, timer
from cardlab.ui.screen import Download, Screen, Upload


class Source(NamedTuple):
    """A lesson or a game that experiments come from."""

    read: Callable[[], Sequence[Asked]]  # slow, so it waits until this is chosen
    released: Sequence[Asked]  # students may hold codes for these, whatever it asks now


class Pooling(Screen):
    keeps_apart = True

    def __init__(self, asked: Asked | Mapping[str, Source]) -> None:
        """For one question, or for any on a menu."""
        super().__init__()
        self._menu = {} if isinstance(asked, Asked) else asked
        self._opened: dict[str, list[Collection]] = {}
        self._source, self._place = "", 0
        if isinstance(asked, Asked):
            self._opened[""] = [Collection(asked, self._title_of)]
        self._counting: Iterator[float | Answer] | None = None
        self._emptying, self._clearing, self._typing = Confirm(), Confirm(), False
        self._typed = 0  # each tally gets a fresh form, so a double click adds it once
        self._review = Review(self._forget_messages)
        self._forget_messages()
        # What was kept for each source that is not open yet: opening one runs its notebook.
        self._waiting: dict[str, Any] = {}
        self._added = ""  # a digest of what `add` was given, which it will be given again

    def keep(self) -> Any:
        pools = dict(self._waiting)
        for source, opened in self._opened.items():
            pools[source] = {
                mark: pool.kept | {"answer shown": pool.answer is not None}
                for mark, pool in _by_mark(opened).items()
                if pool.batches
            }
        if not (self._source or any(pools.values())):
            return None
        chosen = [*_by_mark(self._opened[self._source]), ""][self._place] if self.collection else ""
        return {"source": self._source, "chosen": chosen, "pools": pools, "added": self._added}

    def restore(self, kept: Any) -> None:
        check_unchanged(kept["added"], self._added)
        source = checked(kept["source"], str)
        pools = {name: checked(each, dict) for name, each in kept["pools"].items()}
        with all_or_nothing(self, self._review):
            if self._menu:
                opened = self._open(source) if source in self._menu else []
            else:
                opened = [Collection(self._chosen().asked, self._title_of)]
                check_unchanged([source, *pools[""]], ["", opened[0].mark])
            _fill(opened, pools.pop(source, {}))
            self._source = source if opened else ""
            self._opened, self._waiting = {self._source: opened}, pools
            marks = list(_by_mark(opened))
            self._choose(str(marks.index(kept["chosen"]) if kept["chosen"] in marks else 0))
            self._review.show(None)

    @property
    def people(self) -> int:
        """How many people's deals are counted."""
        return sum(any(each.counts.values()) for each in self._chosen().results)

    @property
    def deals(self) -> int:
        """How many deals are counted."""
        return sum(sum(each.counts.values()) for each in self._chosen().results)

    def add(self, results: str | PathLike[str]) -> None:
        """Add a file or a folder, given as a `Path`, or codes or cells, given as text.

        What the page would refuse is a ValueError, and changes nothing. What it would add but
        point out, such as one mistyped code among good ones, is a warning.
        """
        pool = self._chosen()
        if not isinstance(results, str | PathLike):
            raise TypeError('Give text, or a file as a path: pool.add(Path("9a.xlsx")).')
        if not isinstance(results, str):
            path = Path(results).expanduser()
            path.stat()  # so that a wrong name is the usual error
            report = pool.add(in_path(path), path.resolve(), strict=True)
        elif results.lower().endswith((".csv", ".tsv", ".txt", ".xlsx")) and "\n" not in results:
            raise Refusal(f"For a file, give a path: pool.add(Path({results[-100:]!r})).")
        else:
            report = pool.paste(results, strict=True)
        self._added = digest([self._added, pool.results])
        self._forget_messages()
        self._take(pool, lambda: report, "")
        if said := report.problems + report.doubts:
            warnings.warn("\n".join(said[:50]), stacklevel=3)

    def _chosen(self) -> Collection:
        if self.collection is None:
            raise Refusal("Choose an experiment on the page, or give one: cl.pool(question).")
        return self.collection

    @property
    def collection(self) -> Collection | None:
        pools = self._opened.get(self._source)
        return pools[self._place] if pools else None

    def _open(self, name: str) -> list[Collection]:
        source = self._menu[name]
        pools = [Collection(asked, self._title_of) for asked in source.read()]
        marks = {pool.mark for pool in pools}
        for old in source.released:
            if mark_of(old.fingerprint) not in marks:
                title = f"{old.title} (from an earlier cardlab)"
                pools.append(Collection(old._replace(title=title), self._title_of))
        return pools

    @cached_property
    def _released_titles(self) -> dict[str, str]:
        titles: dict[str, list[str]] = {}
        for name, source in self._menu.items():
            for old in source.released:
                titles.setdefault(mark_of(old.fingerprint), []).append(f"{name}: {old.title}")
        return {mark: same[0] for mark, same in titles.items()}

    def _title_of(self, mark: str) -> str | None:
        for name, pools in self._opened.items():
            for pool in pools:
                if pool.mark == mark:
                    return f"{name}: {pool.asked.title}"
        return self._released_titles.get(mark)

    # What a click, a file or a timer does.

    def _choose_source(self, name: str) -> None:
        if name not in self._opened:
            self._opened[name] = self._open(name)
            try:
                _fill(self._opened[name], self._waiting.pop(name, {}))
            except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError):
                self._opened[name] = self._open(name)
                self.problem = "The results that were kept for this are damaged. Add them again."
        self._source = name
        self._choose("0")

    def _choose(self, place: str) -> None:
        self._place, self._counting, self._emptying = int(place), None, Confirm()
        self._forget_messages()

    def _forget_messages(self) -> None:
        self._changes: Counter[str] = Counter()
        self._problems: list[str] = []

    def _paste(self, pool: Collection, fields: dict[str, str]) -> None:
        self._forget_messages()
        self._take(pool, partial(pool.paste, fields.get("codes", "")), "Nothing was added.")

    def _upload(self, pool: Collection, file: Upload) -> None:
        # Files that are chosen together arrive one by one, so their messages add up.
        add = partial(pool.upload, file, file.name or "The file")
        self._take(pool, add, "Nothing from this file was added.")

    def _take(self, pool: Collection, add: Callable[[], Report], refusal: str) -> None:
        try:
            report = add()
        except Refusal as error:
            report = Report(Counter(), [f"{error} {refusal}"], [])
        self._changes += report.changes
        self._problems += report.problems
        self._review.show(pool.latest)

    def _toggle_typing(self) -> None:
        self._typing = not self._typing
        self._forget_messages()

    def _type(self, pool: Collection, fields: dict[str, str]) -> None:
        self._forget_messages()
        headings = pool.columns.template()
        pool.type_in([fields.get(str(place), "").strip() for place in range(len(headings))])
        self._typed += 1
        self._review.show(pool.latest)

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

    def _empty(self, pool: Collection) -> None:
        pool.clear()
        self._choose(str(self._place))

    def _clear(self) -> None:
        """Every question's results. The button has the browser forget what it kept, too."""
        if self._menu:
            self._opened, self._source = {}, ""
        else:
            self._chosen().clear()
        self._waiting, self._typing = {}, False
        self._review.show(None)
        self._choose("0")

    # What it shows.

    def draw(self) -> Node:
        pool = self.collection
        return el(
            ".cl-lab",
            bool(self._menu) and self._chooser(),
            pool is not None and el("p.cl-lab-title", pool.asked.title, key="title"),
            pool is not None and [self._inbox(pool), self._results(pool)],
            el(".cl-lab-buttons", self._clearer(), key="clear"),
        )

    def _clearer(self) -> Iterator[Child]:
        if self._clearing.asking:
            yield el(
                "p", "Remove the names and results for every question, and all that was typed?"
            )
        words = "Clear this page", "Keep them", "Remove them all"
        yield self._clearing.draw(*words, self._clear, data_forgets=True, data_any_turn=True)

    def _chooser(self) -> Iterator[Child]:
        sources = select(
            {name: name for name in self._menu},
            self._source,
            self._choose_source,
            prompt="Choose…",
            key="experiment",
            data_any_turn=True,
        )
        yield el("label.cl-pool-field", "Which experiment did they do?", sources, key="menu")
        pools = self._opened.get(self._source, [])
        if len(pools) > 1:
            titles = {str(place): pool.asked.title for place, pool in enumerate(pools)}
            menu = select(
                titles, str(self._place), self._choose, key="question", data_any_turn=True
            )
            yield el("label.cl-pool-field", "Which question?", menu, key=f"in {self._source}")
        elif self._source and not pools:
            yield el("p", "That has no experiment. Choose another.", role="status")

    def _inbox(self, pool: Collection) -> Node:
        files = file_chooser(
            "files",
            partial(self._upload, pool),
            LARGEST_ZIP,
            multiple=True,
            on_change=lambda _: self._forget_messages(),
        )
        form = paste_form(
            "codes",
            "Paste the codes, or cells from a sheet. Other text is fine.",
            partial(self._paste, pool),
            "Add the codes",
            el("label.cl-button", "Upload hand-ins or tallies", files),
            button(
                "Get a tally template",
                lambda: Download("tallies.csv", "\ufeff" + write_csv([pool.columns.template()])),
                data_any_turn=True,
            ),
            button(
                "Type in a tally",
                self._toggle_typing,
                aria_expanded=self._typing,
                data_any_turn=True,
            ),
        )
        parts = el(
            ".cl-lab-stack",
            form,
            self._messages(),
            self._typing and self._tally_form(pool),
            self._review.draw(pool),
        )
        return el("details", el("summary", "Add results"), parts, open=True, key="inbox")

    def _tally_form(self, pool: Collection) -> Node:
        boxes = [
            el(
                "label",
                heading + " (optional)" * (place < 2),
                el(
                    "input",
                    type="text",
                    name=place,
                    size=12 if place < 2 else 4,
                    maxlength=60,
                    inputmode="text" if place < 2 else "numeric",
                    autocomplete="off",
                    data_focus=place == 0,
                ),
            )
            for place, heading in enumerate(pool.columns.template())
        ]
        return el(
            "form.cl-lab-form.cl-pool-hand-in",
            boxes,
            el("button.cl-button.cl-main", "Add this tally", type="submit"),
            key=f"tally {pool.mark} {self._typed}",
            on_submit=partial(self._type, pool),
            data_any_turn=True,
        )

    def _messages(self) -> Node:
        problems = list_items(list(dict.fromkeys(self._problems)))
        return el(
            ".cl-lab-stack",
            bool(self._changes) and el("p.cl-pool-added", summary(self._changes)),
            bool(problems)
            and [
                el("ul.cl-problem.cl-pool-problems", problems),
                el("div", button("Clear these messages", self._forget_messages)),
            ],
            role="status",
            key="messages",
        )

    def _results(self, pool: Collection) -> Child:
        if not pool.results:
            return el("p.cl-fine", 'After dealing, each student goes to "Hand in".')
        answer = pool.answer
        chances = answer and labelled(answer.chances)
        return [
            pooled(pool.kind, pool.results, chances or None, go=pool.asked.go),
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
        if pool.answer is None and self._counting is None and not self._emptying.asking:
            yield button("Show the exact answer", partial(self._reveal, pool), main=True)
        words = "Start again", "Keep the results", "Remove every result"
        yield self._emptying.draw(*words, partial(self._empty, pool))


def _by_mark(pools: list[Collection]) -> dict[str, Collection]:
    return dict(zip(numbered(pool.mark for pool in pools), pools, strict=True))


def _fill(pools: list[Collection], kept: dict[str, Any]) -> None:
    for mark, pool in _by_mark(pools).items():
        if mark in kept:
            pool.restore(kept[mark])
