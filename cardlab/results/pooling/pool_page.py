"""The teacher's page for results that were dealt elsewhere: paste or upload them, and pool them."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from cardlab.files.spreadsheets import for_excel, write_csv
from cardlab.files.unpacking import LARGEST_ZIP, File, Unread, in_bytes, in_path
from cardlab.results.finding import pasted
from cardlab.results.migrations.result_codes import mark_of
from cardlab.results.pooling._review import Review
from cardlab.results.pooling.collection import Collection, summary
from cardlab.screens.explorers.asked import Asked
from cardlab.screens.kept import all_or_nothing, check_unchanged, checked
from cardlab.text.ids import digest, numbered
from cardlab.text.refusal import Refusal
from cardlab.ui.controls import (
    Confirm,
    file_button,
    form,
    list_items,
    paste_form,
    submit,
    text_box,
    wide_menu,
)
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
        self._menu = {"": Source(lambda: [asked], [])} if isinstance(asked, Asked) else asked
        self._clearing = Confirm()
        self._typed = 0  # each tally gets a fresh form, so a double click adds it once
        self._added = ""  # a digest of what `add` was given, which it will be given again
        self._clear()

    def _clear(self) -> None:
        """Every question's results. The button has the browser forget what it kept, too."""
        # What was kept for each source that is not open yet: opening one runs its notebook.
        self._waiting: dict[str, Any] = {}
        self._source, self._typing = "", False
        self._opened = {"": self._open("")}
        self._choose("")

    def keep(self) -> Any:
        pools = dict(self._waiting)
        for source, opened in self._opened.items():
            if opened:
                used = {mark: pool for mark, pool in opened.items() if pool.batches}
                pools[source] = {m: p.kept | {"answer shown": p.revealed} for m, p in used.items()}
        if not (self._source or any(pools.values())):
            return None
        return {"source": self._source, "chosen": self._mark, "pools": pools, "added": self._added}

    def restore(self, kept: Any) -> None:
        check_unchanged(kept["added"], self._added)
        if "" in self._menu:
            check_unchanged([kept["source"], *kept["pools"][""]], ["", self._mark])
        with all_or_nothing(self):
            self._waiting = {name: checked(each, dict) for name, each in kept["pools"].items()}
            self._source = source = kept["source"] if kept["source"] in self._menu else ""
            self._opened = {source: self._open(source)}
            self._choose(kept["chosen"])

    @property
    def people(self) -> int:
        """How many people's deals are counted."""
        return sum(any(each.counts.values()) for each in self._chosen().results)

    @property
    def deals(self) -> int:
        """How many deals are counted."""
        return self._chosen().totals.total()

    def add(self, results: str | PathLike[str]) -> None:
        """Add a file or a folder, given as a `Path`, or codes or cells, given as text.

        What the page would refuse is a ValueError, and changes nothing. What it would add but
        point out, such as one mistyped code among good ones, is a warning.
        """
        pool = self._chosen()
        if not isinstance(results, str | PathLike):
            raise TypeError('Give text, or a file as a path: pool.add(Path("9a.xlsx")).')
        pool.forget_messages()
        if not isinstance(results, str):
            path = Path(results).expanduser()
            path.stat()  # so that a wrong name is the usual error
            said = pool.add(in_path(path), path.resolve(), strict=True)
        elif results.lower().endswith((".csv", ".tsv", ".txt", ".xlsx")) and "\n" not in results:
            raise Refusal(f"For a file, give a path: pool.add(Path({results[-100:]!r})).")
        else:
            said = pool.add(pasted("The pasted text", results), strict=True)
        self._added = digest([self._added, pool.results])
        self._review = Review(pool.latest)
        if said:
            warnings.warn("\n".join(said[:50]), stacklevel=3)

    def _chosen(self) -> Collection:
        if self.collection is None:
            raise Refusal("Choose an experiment on the page, or give one: cl.pool(question).")
        return self.collection

    @property
    def collection(self) -> Collection | None:
        return self._opened[self._source].get(self._mark)

    def _open(self, name: str) -> dict[str, Collection]:
        """A source's pools by their marks, with what was kept for them."""
        source = self._menu.get(name, Source(list, []))
        pools = [Collection(asked, self._title_of) for asked in source.read()]
        marks = {pool.mark for pool in pools}
        for old in source.released:
            if mark_of(old.fingerprint) not in marks:
                title = f"{old.title} (from an earlier cardlab)"
                pools.append(Collection(old._replace(title=title), self._title_of))
        opened = dict(zip(numbered(pool.mark for pool in pools), pools, strict=True))
        kept = self._waiting.pop(name, {})
        for mark in opened.keys() & kept.keys():
            opened[mark].restore(kept[mark])
        return opened

    @cached_property
    def _released_titles(self) -> dict[str, str]:
        olds = [(name, old) for name, source in self._menu.items() for old in source.released]
        return {mark_of(old.fingerprint): f"{name}: {old.title}" for name, old in reversed(olds)}

    def _title_of(self, mark: str) -> str | None:
        for name, pools in self._opened.items():
            if mark in pools:
                return f"{name}: {pools[mark].asked.title}"
        return self._released_titles.get(mark)

    # What a click, a file or a timer does.

    def _choose_source(self, name: str) -> None:
        if name not in self._opened:
            try:
                self._opened[name] = self._open(name)
            except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError):
                self._opened[name] = self._open(name)  # which has nothing kept this time
                self.problem = "The results that were kept for this are damaged. Add them again."
        self._source = name
        self._choose("")

    def _choose(self, mark: str) -> None:
        """Or the source's first question, if it has no such one."""
        pools = self._opened[self._source]
        self._mark: str = mark if mark in pools else next(iter(pools), "")
        self._counting, self._emptying, self._review = False, Confirm(), Review()
        if self.collection:
            self.collection.forget_messages()

    def _paste(self, pool: Collection, fields: dict[str, str]) -> None:
        pool.forget_messages()
        self._take(pool, pasted("The pasted text", fields.get("codes", "")), "Nothing was added.")

    def _upload(self, pool: Collection, file: Upload) -> None:
        self._take(
            pool, in_bytes(file.name or "The file", file), "Nothing from this file was added."
        )

    def _take(self, pool: Collection, files: Iterable[File | Unread], refusal: str) -> None:
        try:
            pool.add(files)
        except Refusal as error:
            pool.problems.append(f"{error} {refusal}")
        self._review = Review(pool.latest)

    def _toggle_typing(self, pool: Collection) -> None:
        self._typing = not self._typing
        pool.forget_messages()

    def _type(self, pool: Collection, fields: dict[str, str]) -> None:
        headings = pool.columns.template()
        pool.type_in([fields.get(str(place), "").strip() for place in range(len(headings))])
        self._typed += 1
        self._review = Review(pool.latest)

    def _ask_for_answer(self) -> None:
        self._counting = True

    def _reveal(self, pool: Collection) -> None:
        self._counting = False  # so that an error stops the count
        pool.revealed = bool(pool.answer)

    def _empty(self, pool: Collection) -> None:
        pool.clear()
        self._choose(self._mark)

    # What it shows.

    def draw(self) -> Node:
        pool = self.collection
        return el(
            ".cl-lab",
            "" not in self._menu and self._chooser(),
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
        sources, label = {name: name for name in self._menu}, "Which experiment did they do?"
        yield wide_menu(label, "experiment", sources, self._source, self._choose_source, "Choose…")
        titles = {mark: pool.asked.title for mark, pool in self._opened[self._source].items()}
        if len(titles) > 1:
            yield wide_menu(
                "Which question?", f"in {self._source}", titles, self._mark, self._choose
            )
        elif self._source and not titles:
            yield el("p", "That has no experiment. Choose another.", role="status")

    def _inbox(self, pool: Collection) -> Node:
        files = file_button(
            "Upload hand-ins or tallies",
            "files",
            partial(self._upload, pool),
            LARGEST_ZIP,
            multiple=True,
            on_change=lambda _: pool.forget_messages(),
        )
        pasting = paste_form(
            "codes",
            "Paste the codes, or cells from a sheet. Other text is fine.",
            partial(self._paste, pool),
            "Add the codes",
            files,
            button(
                "Get a tally template",
                lambda: Download("tallies.csv", for_excel(write_csv([pool.columns.template()]))),
                data_any_turn=True,
            ),
            button(
                "Type in a tally",
                partial(self._toggle_typing, pool),
                aria_expanded=self._typing,
                data_any_turn=True,
            ),
        )
        parts = el(
            ".cl-lab-stack",
            pasting,
            self._messages(pool),
            self._typing and self._tally_form(pool),
            self._review.draw(pool),
        )
        return el("details", el("summary", "Add results"), parts, open=True, key="inbox")

    def _tally_form(self, pool: Collection) -> Node:
        boxes = [
            text_box(
                heading + " (optional)" * (place < 2),
                str(place),
                size=12 if place < 2 else 4,
                maxlength=60,
                inputmode="text" if place < 2 else "numeric",
                data_focus=place == 0,
            )
            for place, heading in enumerate(pool.columns.template())
        ]
        key, add = f"tally {pool.mark} {self._typed}", partial(self._type, pool)
        return form(".cl-lab-form.cl-pool-hand-in", key, add, boxes, submit("Add this tally"))

    def _messages(self, pool: Collection) -> Node:
        problems = list_items(list(dict.fromkeys(pool.problems)))
        return el(
            ".cl-lab-stack",
            bool(pool.changes) and el("p.cl-pool-added", summary(pool.changes)),
            bool(problems)
            and [
                el("ul.cl-problem.cl-pool-problems", problems),
                el("div", button("Clear these messages", pool.forget_messages)),
            ],
            role="status",
            key="messages",
        )

    def _results(self, pool: Collection) -> Child:
        if not pool.results:
            return el("p.cl-fine", 'After dealing, each student goes to "Hand in".')
        working = pool.revealed and (pool.answer.panel() or pool.answer.working)
        counting = self._counting and el("p", "Counting every deal…")
        return [
            pool.chart(revealed=pool.revealed),
            el(".cl-lab-stack", working, counting, aria_live="polite", key="answer"),
            self._counting and timer(0, partial(self._reveal, pool)),
            el(".cl-lab-buttons", self._buttons(pool), key="buttons"),
        ]

    def _buttons(self, pool: Collection) -> Iterator[Child]:
        if not (pool.revealed or self._counting or self._emptying.asking):
            yield button("Show the exact answer", self._ask_for_answer, main=True)
        words = "Start again", "Keep the results", "Remove every result"
        yield self._emptying.draw(*words, partial(self._empty, pool))
