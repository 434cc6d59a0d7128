"""Draws one lesson's report: by student, by exercise, the written answers and the experiments."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from cardlab.questions.scoring import Outcome
from cardlab.results.gradebook import Column, Work, WrongAnswer
from cardlab.results.marking._report import Report
from cardlab.results.marking._students import Student
from cardlab.text.numbers import formatted
from cardlab.text.wording import counted, listed
from cardlab.ui.controls import list_items
from cardlab.ui.nodes import Child, Node, el

MOST_ROWS = 100  # drawn at once
# Each has a sign as well as a colour.
_SIGNS = {
    Outcome.FIRST: "✓",
    Outcome.LATER: "↻",
    Outcome.HELPED: "H",
    Outcome.UNSOLVED: "✗",
    Outcome.UNTRIED: "·",
    Outcome.UNMARKED: "?",
}


def summary(report: Report, *, listed: bool) -> Node:
    marked = [work for work in report.task.works if work.out_of]
    facts = [(str(len(report.students)), "handed in")]
    if listed:
        facts.append((str(len(report.absent)), "not handed in"))
    if marked:
        mean = sum(work.points / work.out_of for work in marked) / len(marked)
        facts.append((formatted(mean, ".0%"), "average"))
        means = {}
        for place, label in enumerate(report.task.exercises):
            grades = [work.grades[place] for work in marked]
            if points := [each.points for each in grades if each.outcome != Outcome.UNMARKED]:
                means[label] = sum(points) / len(points)
        if len(set(means.values())) > 1:
            facts.append((min(means, key=lambda label: means[label]), "was hardest"))
    return el("ul.cl-grades-facts", [el("li", el("b", big), " ", small) for big, small in facts])


def students(report: Report, start: int, decisions: Callable[[Student], Child]) -> Node:
    heads = [
        el("th", number, scope="col", aria_label=label, title=report.task.labelled[label].text)
        for number, label in enumerate(report.task.exercises, 1)
    ]
    head = el("tr", el("th", "Name", scope="col"), el("th", "Points", scope="col"), heads)
    pairs = list(zip(report.students, report.task.works, strict=False))[start : start + MOST_ROWS]
    weaker = report.uncounted.works
    rows = [
        _rows(work, [each for each in weaker if each.name == work.name], decisions(student))
        for student, work in pairs
    ]
    table = el("table.cl-sheet.cl-grades-table", el("thead", head), rows)
    used = {grade.outcome for work in (*report.task.works, *weaker) for grade in work.grades}
    maybe = {name: each.label for each in report.students for name in each.may_be}
    missing = [name + f" (unless “{maybe.get(name)}”)" * (name in maybe) for name in report.absent]
    absent = bool(report.absent) and el(
        "p.cl-grades-absent", el("b", "Not handed in: "), listed(missing), "."
    )
    return el(
        ".cl-lab-stack",
        absent,
        _key({each: each.value for each in Outcome if each in used}),
        el(".cl-grades-scroll", table, tabindex=0, role="group", aria_label="The gradebook"),
        el(
            "p.cl-fine",
            "Right first time earns 1 point. Each wrong try halves it, and so does help. Less than "
            "a quarter is nothing, and so is a second pick from the same choices.",
        ),
        key="students",
    )


def _rows(work: Work, weaker: list[Work], decisions: Child) -> Node:
    """A student's marks, any other works of theirs, and the notes."""
    note = el(".cl-grades-note", el("span", " ".join(work.notes)), decisions)
    return el(
        "tbody",
        el("tr", el("th", work.name, scope="row", title=f"Handed in {work.when}"), _cells(work)),
        [el("tr.cl-grades-other", el("th", "not counted", scope="row"), _cells(e)) for e in weaker],
        bool(work.notes) and el("tr", el("td", note, colspan=2 + len(work.grades))),
    )


def _cells(work: Work) -> Iterator[Node]:
    yield el("td", (el("b", f"{work.points:g}"), f" / {work.out_of}") if work.out_of else "–")
    for grade in work.grades:
        said = f"{grade.outcome}, {grade.points:g} of 1"
        yield el("td", _chip(grade.outcome, role="img", aria_label=said, title=said))


def _chip(outcome: Outcome, **given: Any) -> Node:
    return el(f"span.cl-grades-chip.cl-grades-{outcome.name.lower()}", _SIGNS[outcome], **given)


def _key(words: Mapping[Outcome, str]) -> Node:
    items = [el("li", _chip(each, aria_hidden=True), said) for each, said in words.items()]
    return el("ul.cl-grades-key", items)


def exercises(report: Report) -> Iterator[Node]:
    yield el("p.cl-fine", "Open a group of wrong answers to see the numbers that each student had.")
    cards = [_exercise(report, label, column) for label, column in report.task.labelled.items()]
    yield el(".cl-grades-cards", cards)


def _exercise(report: Report, label: str, column: Column) -> Node:
    outcomes = Counter(w.grade(column.key).outcome for w in report.task.works if w.attempts)
    counts = {each: n for each in Outcome if (n := outcomes[each])}
    predict = column.kind == "prediction"
    words = {Outcome.FIRST: "right", Outcome.UNSOLVED: "wrong"} if predict else {}
    bar = [el(f"span.cl-grades-{o.name.lower()}", style=f"flex:{n}") for o, n in counts.items()]
    groups = list(report.task.wrong_answers(column).items())
    return el(
        "section.cl-grades-card",
        el("h3", label, predict and el("span.cl-fine", " (not scored)")),
        el("p.cl-grades-text", column.text),
        el(".cl-grades-bar", bar, aria_hidden=True),
        _key({each: f"{n} {words.get(each, each)}" for each, n in counts.items()}),
        [_mistake(column, said, answers) for said, answers in groups[:8]],
    )


def _mistake(column: Column, said: str, answers: list[WrongAnswer]) -> Node:
    """What was typed stands only beside the question that it answers."""
    typed = Counter(each.typed for each in answers)
    shown = all(each.question == column.text for each in answers)
    items = [
        [el("b", name), " gave ", el("code", text[:40]), not shown and el("p.cl-fine", question)]
        for name, question, text in answers
    ]
    return el(
        "details.cl-grades-mistake",
        el(
            "summary",
            el("b", counted(len({each.name for each in answers}), "student")),
            shown and [" gave ", [[el("code", t[:40]), " "] for t, _ in typed.most_common(4)]],
            el("span.cl-grades-why", said or "These match no known slip."),
        ),
        el("ul", list_items(items)),
    )


def written(report: Report) -> Iterator[Node]:
    for column in report.task.of_kind("ask"):
        choices = report.items[column.key].seen.choices
        for text, answers in (report.task.written(column) or {column.text: []}).items():
            yield el(
                "section.cl-grades-card",
                el("h3", text),
                el("p.cl-fine", f"{len(answers)} of {len(report.students)} answered."),
                _poll(choices, answers) if choices else _side_by_side(answers),
            )


def _poll(choices: tuple[str, ...], answers: list[tuple[str, str]]) -> Iterator[Node]:
    votes = Counter(dict.fromkeys(choices, 0))
    votes.update(answer for _, answer in answers)
    for choice, n in votes.items():
        bar = el("span.cl-grades-first", style=f"width:{n / max(1, len(answers)):.0%}")
        yield el("div", el("p", choice, ": ", el("b", n)), el(".cl-grades-bar", bar))


def _side_by_side(answers: list[tuple[str, str]]) -> Child:
    items = [
        el("li", el("p.cl-grades-text", answer), el("p.cl-fine", name))
        for name, answer in answers[:MOST_ROWS]
    ]
    more = len(answers) > MOST_ROWS and el("p", "The workbook has the rest.")
    return [el("ul.cl-grades-answers", items), more]


def experiments(report: Report) -> Iterator[Node]:
    for pool in report.pools:
        yield el("section.cl-grades-card", el("h3", pool.asked.title), pool.chart(revealed=True))
