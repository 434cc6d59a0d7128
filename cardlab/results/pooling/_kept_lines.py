"""A pool's lines and sheets as plain data. A sheet keeps its cells, to be corrected later."""

from collections.abc import Hashable
from typing import Any

from cardlab.files.records import plain, shaped
from cardlab.files.spreadsheets import Row
from cardlab.results.pooling._batch import Line
from cardlab.results.pooling._columns import Columns
from cardlab.results.pooling._tallies import Sheet
from cardlab.screens.explorers.class_results import Result
from cardlab.screens.kept import checked, count, fraction_from


def keep_result(result: Result | None) -> list[Any]:
    counts, prediction, pick = result or Result({})
    return [dict(counts), "" if prediction is None else str(prediction), pick]


def result_from(kept: list[Any]) -> Result:
    counts, prediction, pick = kept
    return Result(
        {label: count(times) for label, times in counts.items()},
        fraction_from(prediction) if prediction else None,
        checked(pick, str),
    )


def tick_from(kept: Any) -> bool | None:
    return None if kept is None else checked(kept, bool)


def keep_sheet(sheet: Sheet, people: dict[Hashable, int]) -> dict[str, Any]:
    """`people` numbers everyone in the pool, so that one person's rows stay linked."""
    return {
        "title": sheet.title,
        "rows": plain([sheet.heading, *sheet.rows]),
        "codes": {start: keep_result(result) for start, result in sheet.codes.items()},
        "meanings": sheet.meanings[:],
        "approved": sheet.approved,
        "lines": [
            [people.setdefault(line.who, len(people)), line.tick, line.aside]
            for line in sheet.lines
        ],
    }


def sheet_from(kept: dict[str, Any], columns: Columns) -> Sheet:
    heading, *rows = (
        Row(count(number), list(shaped(tuple[str, ...], cells)), checked(separator, str))
        for number, cells, separator in kept["rows"]
    )
    codes = {start: result_from(result) for start, result in kept["codes"].items()}
    sheet = Sheet(columns, heading, rows, codes)
    if kept["meanings"] != sheet.meanings:
        pairs = zip(kept["meanings"], sheet.meanings, strict=True)
        sheet.meanings = [checked(meaning, str) for meaning, _ in pairs]
        sheet.read()
    sheet.title, sheet.approved = checked(kept["title"], str), checked(kept["approved"], bool)
    for line, (person, tick, aside) in zip(sheet.lines, kept["lines"], strict=True):
        line.who, line.tick = ("kept", count(person)), tick_from(tick)
        if checked(aside, str) and not line.aside:  # it was found by looking at other tabs
            line.aside, line.problem = aside, ""
    return sheet


def typed_from(kept: list[Any]) -> list[Line]:
    return [
        Line(f"Tally {number}", checked(name, str), result_from(result), tick=tick_from(tick))
        for number, (name, result, tick) in enumerate(kept, 1)
    ]


def keep_handed(line: Line) -> list[Any]:
    return [line.name, keep_result(line.result), line.tick, line.who, *line.lateness]


def handed_from(kept: list[Any]) -> list[Line]:
    lines = typed_from([each[:3] for each in kept])
    for number, (line, (*_, who, restarts, deals)) in enumerate(zip(lines, kept, strict=True), 1):
        line.place, line.who = f"Hand-in {number}", checked(who, str)
        line.lateness = count(restarts), count(deals)
    return lines
