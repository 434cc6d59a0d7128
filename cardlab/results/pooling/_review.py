"""The rows as they were read, with a tick for each row and a menu for each column."""

from collections.abc import Iterator
from functools import partial

from cardlab.results.pooling._batch import Batch, Line
from cardlab.results.pooling._sheets import UNUSED, Sheet
from cardlab.results.pooling.collection import Collection
from cardlab.text.numbers import decimal, percent
from cardlab.text.wording import counted, listed, quoted
from cardlab.ui.controls import Confirm, pager, select
from cardlab.ui.nodes import Child, Node, button, el
from cardlab.ui.pieces import sheet as table

_PAGE = 50  # rows
_MOST_PROBLEMS = 5  # above the rows, each of which has its own
_MOST_SAMPLES = 3


class Review:
    """One batch is open at a time."""

    def __init__(self, batch: Batch | None = None) -> None:
        self._show(batch)

    def _show(self, batch: Batch | None) -> None:
        self._open, self._first, self._removing = batch, 0, Confirm()

    def _turn_to(self, first: int) -> None:
        self._first = first

    def draw(self, pool: Collection) -> Iterator[Node]:
        for batch in pool.batches:
            is_open, problems = batch is self._open, batch.problems
            ticked = sum(line.ticked for line in batch.lines)
            state = f"{ticked} counted, {len(batch.lines) - ticked} left out"
            if doubts := sum(bool(line.doubt) for line in batch.lines):
                state += f", {counted(doubts, 'possible repeat')}"
            title = batch.title[0].upper() + batch.title[1:]
            yield el(
                ".cl-lab-stack.cl-rows",
                button(
                    f"{title}: {'not counted yet' if problems else state}",
                    partial(self._show, None if is_open else batch),
                    key=f"open {batch.title}",
                    aria_expanded=is_open,
                    data_any_turn=True,
                ),
                bool(problems)
                and el(
                    "ul.cl-problem.cl-pool-problems",
                    [el("li", each) for each in problems[:_MOST_PROBLEMS]],
                ),
                is_open and self._inside(pool, batch),
                key=batch.title,
            )

    def _inside(self, pool: Collection, batch: Batch) -> Iterator[Child]:
        if isinstance(batch, Sheet):
            yield self._columns(pool, batch)
            if batch.column_problem:
                yield el(".cl-lab-buttons", self._sheet_buttons(pool, batch))
                return
        lines = batch.lines[self._first : self._first + _PAGE]
        rows = [
            (self._tick(pool, batch, line), [_as_read(pool, line), _note(line)]) for line in lines
        ]
        yield table("", ["Count it?", "As it was read"], rows)
        yield pager(len(batch.lines), _PAGE, self._first, self._turn_to)
        if isinstance(batch, Sheet):
            yield el(".cl-lab-buttons", self._sheet_buttons(pool, batch), key="sheet buttons")

    def _columns(self, pool: Collection, sheet: Sheet) -> Node:
        choices = {each: sheet.worded(each) for each in [*pool.columns.choices(), *sheet.meanings]}
        menus = []
        for at, meaning in enumerate(sheet.meanings):
            title = sheet.heading.cell(at)[:80] or f"Column {at + 1}"
            cells = [row.cell(at)[:20] for row in sheet.rows[:_MOST_SAMPLES]]
            choose = partial(pool.choose_column, sheet, at)
            menu = select(
                choices, meaning, choose, key=f"{sheet.title} column {at}", data_any_turn=True
            )
            menus.append(
                el("label", title, el("span.cl-fine", ", ".join(filter(None, cells))), menu)
            )
        pairs = zip(sheet.heading.cells, sheet.meanings, strict=False)
        unused = [quoted(title) for title, meaning in pairs if title and meaning == UNUSED]
        # It stays open once the problem has gone, so the menus do not vanish in mid-choice.
        sheet.needed_columns |= bool(sheet.column_problem)
        return el(
            "details",
            el(
                "summary",
                "Choose the columns",
                bool(unused) and f" (not used: {listed(unused[:8])})",
            ),
            el(".cl-lab-form", menus),
            open=sheet.needed_columns,
            key="columns",
        )

    def _tick(self, pool: Collection, batch: Batch, line: Line) -> Child:
        if line.result is None:
            return el("span.cl-rows-none", line.place)
        return el(
            "button.cl-rows-tick",
            line.place,
            type="button",
            role="checkbox",
            aria_checked=line.ticked,
            key=f"{batch.title} {line.place}",
            on_click=partial(pool.tick, line, not line.ticked),
            data_any_turn=True,
        )

    def _sheet_buttons(self, pool: Collection, sheet: Sheet) -> Iterator[Node]:
        remove = partial(pool.remove, sheet)
        yield from self._removing.draw(
            "Remove this sheet", "Keep this sheet", "Yes, remove it", remove
        )
        if sheet.problems and not (sheet.column_problem or self._removing.asking):
            yield button("Count the ticked rows", partial(pool.approve, sheet), main=True)


def _as_read(pool: Collection, line: Line) -> Node:
    if line.result is None:
        return el("p", " · ".join(filter(None, line.cells))[:200])
    counts, prediction, pick = line.result
    order = ("yes", "no") if pool.kind == "event" else ()
    said = [
        f"{counts.get(label, 0):,} {label}" if order else f"got {label} × {counts[label]:,}"
        for label in order or counts
    ]
    if pick or prediction is not None:
        write = decimal if pool.kind == "number" else percent
        said.append(f"predicted {pick or write(prediction or 0)}")
    return el("p", line.name and [el("b", line.name[:80]), " "], ", ".join(said))


def _note(line: Line) -> Child:
    if line.ticked:
        return line.doubt and el("p.cl-rows-doubt", line.doubt)
    if line.problem and line.tick is None:
        return el("p.cl-rows-doubt", line.problem)
    if line.tick is False:
        why = "You unticked it."
    elif line.repeats:
        same = line.repeats.result == line.result
        why = "It was added before." if same else "The same person has a later result."
    else:
        why = line.aside or line.problem
    return el("p.cl-fine", f"Left out. {why}")
