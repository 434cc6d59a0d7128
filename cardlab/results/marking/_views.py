"""Draws one lesson's report: by student, by exercise, the written answers and the experiments."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping

from cardlab.questions.scoring import Grade, Outcome
from cardlab.results.gradebook import Line
from cardlab.results.marking._report import Analysis, Mistake, Report, Written
from cardlab.results.marking._students import Student
from cardlab.screens.explorers.class_results import pooled
from cardlab.text.numbers import formatted
from cardlab.text.wording import counted, listed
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
    book = report.gradebook
    marked = [line for line in book.lines if line.out_of]
    facts = [(str(len(report.students)), "handed in")]
    if listed:
        facts.append((str(len(report.absent)), "not handed in"))
    if marked:
        mean = sum(line.points / line.out_of for line in marked) / len(marked)
        facts.append((formatted(mean, ".0%"), "average"))
        means = {}
        for place, label in enumerate(book.exercises):
            grades = [line.grades[place] for line in marked]
            if points := [each.points for each in grades if each.outcome != Outcome.UNMARKED]:
                means[label] = sum(points) / len(points)
        if len(set(means.values())) > 1:
            facts.append((min(means, key=lambda label: means[label]), "was hardest"))
    return el("ul.cl-grades-facts", [el("li", el("b", big), " ", small) for big, small in facts])


def students(report: Report, start: int, decisions: Callable[[Student], Child]) -> Node:
    book = report.gradebook
    heads = [
        el("th", number, scope="col", aria_label=each.label, title=each.question.text)
        for number, each in enumerate(report.analyses[: len(book.exercises)], 1)
    ]
    head = el("tr", el("th", "Name", scope="col"), el("th", "Points", scope="col"), heads)
    pairs = list(zip(report.students, book.lines, strict=False))[start : start + MOST_ROWS]
    rows = [_row(line, student.notes, decisions(student)) for student, line in pairs]
    table = el("table.cl-sheet.cl-grades-table", el("thead", head), rows)
    used = {grade.outcome for line in book.lines for grade in line.grades}
    maybe = {name: each.name for each in report.students for name in each.may_be}
    missing = [name + f" (unless “{maybe.get(name)}”)" * (name in maybe) for name in report.absent]
    absent = bool(report.absent) and el(
        "p.cl-grades-absent", el("b", "Not handed in: "), listed(missing), "."
    )
    return el(
        ".cl-lab-stack",
        absent,
        _key({each: "" for each in Outcome if each in used}),
        el(".cl-grades-scroll", table, tabindex=0, role="group", aria_label="The gradebook"),
        el(
            "p.cl-fine",
            "Right first time earns 1 point. Each wrong try halves it, and so does help. Less than "
            "a quarter is nothing, and so is a second pick from the same choices.",
        ),
        key="students",
    )


def _row(line: Line, notes: list[str], decisions: Child) -> Node:
    points: Child = (el("b", f"{line.points:g}"), f" / {line.out_of}") if line.out_of else "–"
    name = el("th", line.name, scope="row", title=f"Handed in {line.when}")
    cells = [el("td", _chip(grade)) for grade in line.grades]
    note = el(".cl-grades-note", el("span", " ".join(notes)), decisions)
    return el(
        "tbody",
        el("tr", name, el("td", points), cells),
        bool(notes) and el("tr", el("td", note, colspan=2 + len(cells))),
    )


def _chip(grade: Grade) -> Node:
    said = f"{grade.outcome}, {grade.points:g} of 1"
    style = f"span.cl-grades-chip.cl-grades-{grade.outcome.name.lower()}"
    return el(style, _SIGNS[grade.outcome], role="img", aria_label=said, title=said)


def _key(words: Mapping[Outcome, str]) -> Node:
    items = [
        el(
            "li",
            el(
                f"span.cl-grades-chip.cl-grades-{each.name.lower()}", _SIGNS[each], aria_hidden=True
            ),
            said or each.value,
        )
        for each, said in words.items()
    ]
    return el("ul.cl-grades-key", items)


def exercises(report: Report) -> Iterator[Node]:
    yield el("p.cl-fine", "Where students get different numbers, one version is shown.")
    yield el(".cl-grades-cards", map(_exercise, report.analyses))


def _exercise(analysis: Analysis) -> Node:
    counts = {each: n for each in Outcome if (n := analysis.outcomes[each])}
    predict = analysis.question.predict
    words = {Outcome.FIRST: "right", Outcome.UNSOLVED: "wrong"} if predict else {}
    bar = [el(f"span.cl-grades-{o.name.lower()}", style=f"flex:{n}") for o, n in counts.items()]
    return el(
        "section.cl-grades-card",
        el("h3", analysis.label, predict and el("span.cl-fine", " (not scored)")),
        el("p.cl-grades-text", analysis.question.text),
        el(".cl-grades-bar", bar, aria_hidden=True),
        _key({each: f"{n} {words.get(each, each)}" for each, n in counts.items()}),
        [_mistake(each) for each in analysis.mistakes[:8]],
    )


def _mistake(mistake: Mistake) -> Node:
    names, more = mistake.names[:40], len(mistake.names) - 40
    return el(
        "details.cl-grades-mistake",
        el(
            "summary",
            el("b", counted(len(mistake.names), "student")),
            " gave ",
            [[el("code", each[:40]), " "] for each in mistake.typed],
            el("span.cl-grades-why", mistake.misconception or "These match no known slip."),
        ),
        el("p.cl-fine", listed([*names, f"{more} more"] if more > 0 else names)),
    )


def written(report: Report) -> Iterator[Node]:
    for each in report.written:
        about = f"{len(each.answers)} of {len(report.students)} answered."
        about += " The notebook no longer asks this in these words." * each.changed
        yield el(
            "section.cl-grades-card",
            el("h3", each.text),
            el("p.cl-fine", about),
            _poll(each) if each.choices else _side_by_side(each),
        )


def _poll(poll: Written) -> Iterator[Node]:
    votes = Counter(answer for _, answer in poll.answers)
    for choice in poll.choices:
        share = votes[choice] / max(1, len(poll.answers))
        bar = el(".cl-grades-bar", el("span.cl-grades-first", style=f"width:{share:.0%}"))
        yield el("div", el("p", choice, ": ", el("b", votes[choice])), bar)


def _side_by_side(question: Written) -> Child:
    answers = [
        el("li", el("p.cl-grades-text", answer), el("p.cl-fine", name))
        for name, answer in question.answers[:MOST_ROWS]
    ]
    more = len(question.answers) > MOST_ROWS and el("p", "The workbook has the rest.")
    return [el("ul.cl-grades-answers", answers), more]


def experiments(report: Report) -> Iterator[Node]:
    for pool in report.pools:
        if pool.results:
            chart = pooled(pool.kind, pool.results, pool.chances, go=pool.go)
            yield el("section.cl-grades-card", el("h3", pool.title), chart)
