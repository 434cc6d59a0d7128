"""Draws one lesson's report: by student, by exercise, the written answers and the experiments."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from cardlab.questions.scoring import Grade, Outcome
from cardlab.questions.worth import figure
from cardlab.results.gradebook import Answer, Column, Work
from cardlab.results.marking._report import Report
from cardlab.results.marking._students import Student
from cardlab.text.numbers import formatted
from cardlab.text.wording import counted, listed
from cardlab.ui.controls import list_items
from cardlab.ui.nodes import Child, Node, el
from cardlab.ui.prose import plain_words

MOST_ROWS = 100  # drawn at once
_MOST_GROUPS = 8  # of wrong answers to one exercise
_LONGEST_QUOTED = 100  # characters, of a wrong answer
_PARTLY = Grade(Outcome.UNSOLVED, 0.5).words
# By a grade's words: a sign, and the name of a colour.
_LOOKS: dict[str, tuple[str, str]] = {
    Outcome.FIRST: ("✓", "first"),
    Outcome.LATER: ("↻", "later"),
    Outcome.HELPED: ("H", "helped"),
    _PARTLY: ("◐", "partly"),
    Outcome.UNSOLVED: ("✗", "unsolved"),
    Outcome.WAITING: ("✎", "waiting"),
    Outcome.AWARDED: ("✎", "later"),
    Outcome.UNTRIED: ("·", "untried"),
    Outcome.UNMARKED: ("?", "unmarked"),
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
            grades = [
                w.grades[place] for w in marked if w.grades[place].outcome != Outcome.UNMARKED
            ]
            # While some wait to be marked, only the blanks would count.
            if grades and all(each.out_of for each in grades):
                means[label] = sum(each.points / each.out_of for each in grades) / len(grades)
        if len(set(means.values())) > 1:
            facts.append((min(means, key=lambda label: means[label]), "was hardest"))
    if waiting := sum(len(answers) for label, _, answers in report.task.written if label):
        facts.append((str(waiting), f"written {'answer' if waiting == 1 else 'answers'} to mark"))
    return el("ul.cl-grades-facts", [el("li", el("b", big), " ", small) for big, small in facts])


def students(report: Report, start: int, decisions: Callable[[Student], Child]) -> Node:
    heads = [
        el("th", _short(label), scope="col", aria_label=label, title=plain_words(column.text))
        for label, column in report.task.scored.items()
    ]
    head = el("tr", el("th", "Name", scope="col"), el("th", "Marks", scope="col"), heads)
    pairs = list(zip(report.students, report.task.works, strict=False))[start : start + MOST_ROWS]
    weaker = report.uncounted.works
    rows = [
        _rows(work, [each for each in weaker if each.name == work.name], decisions(student))
        for student, work in pairs
    ]
    table = el("table.cl-sheet.cl-grades-table", el("thead", head), rows)
    used = {grade.words for work in (*report.task.works, *weaker) for grade in work.grades}
    used |= {Outcome.WAITING for work in report.task.works for e in work.grades if e.waiting}
    maybe = {name: each.label for each in report.students for name in each.may_be}
    missing = [name + f" (unless “{maybe.get(name)}”)" * (name in maybe) for name in report.absent]
    absent = bool(report.absent) and el(
        "p.cl-grades-absent", el("b", "Not handed in: "), listed(missing), "."
    )
    full = "full marks" if report.task.is_weighted else "1 mark"
    return el(
        ".cl-lab-stack",
        absent,
        _key({each: str(each) for each in _LOOKS if each in used}),
        el(".cl-grades-scroll", table, tabindex=0, role="group", aria_label="The gradebook"),
        el(
            "p.cl-fine",
            f"Right first time earns {full}. Each wrong try halves it, and so does help. Less than "
            "a quarter is nothing, and so is a second pick from the same choices. In a test, only "
            "the last answer counts.",
        ),
        key="students",
    )


def _short(label: str) -> str:
    return label.removeprefix("Exercise ").replace("Written ", "W")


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
    yield el("td", (el("b", f"{work.points:g}"), f" / {work.out_of:g}") if work.out_of else "–")
    for grade, marks in zip(work.grades, work.scored.values(), strict=True):
        is_marked = grade.out_of and grade.outcome != Outcome.UNMARKED
        points = f"{figure(grade.points)} of {grade.out_of:g}" if is_marked and marks > 1 else ""
        said = f"{grade.words}" + f", {grade.points:g} of {grade.out_of:g}" * bool(is_marked)
        if is_marked and grade.waiting:
            points, said = f"{points} ✎", f"{said}, and {grade.waiting:g} to be marked"
        yield el("td", _chip(grade.words, points, role="img", aria_label=said, title=said))


def _chip(words: str, points: str = "", **given: Any) -> Node:
    sign, colour = _LOOKS[words]
    return el(f"span.cl-grades-chip.cl-grades-{colour}", f"{sign} {points}".strip(), **given)


def _key(words: Mapping[str, str]) -> Node:
    items = [el("li", _chip(each, aria_hidden=True), said) for each, said in words.items()]
    return el("ul.cl-grades-key", items)


def exercises(report: Report) -> Iterator[Node]:
    yield el("p.cl-fine", "Open a group of wrong answers to see the numbers that each student had.")
    cards = [_exercise(report, label, column) for label, column in report.task.labelled.items()]
    yield el(".cl-grades-cards", cards)


def _exercise(report: Report, label: str, column: Column) -> Node:
    outcomes = Counter(w.grade(column.key).words for w in report.task.works if w.attempts)
    counts = {each: n for each in _LOOKS if (n := outcomes[each])}
    predict = column.kind == "prediction"
    words: dict[str, str] = {Outcome.FIRST: "right", Outcome.UNSOLVED: "wrong"} if predict else {}
    worth = " (not scored)" if predict else f" ({column.marks} marks)" * (column.marks > 1)
    bar = [el(f"span.cl-grades-{_LOOKS[o][1]}", style=f"flex:{n}") for o, n in counts.items()]
    groups = list(report.task.wrong_answers(column).items())
    return el(
        "section.cl-grades-card",
        el("h3", label, worth and el("span.cl-fine", worth)),
        el("p.cl-grades-text", plain_words(column.text)),
        el(".cl-grades-bar", bar, aria_hidden=True),
        _key({each: f"{n} {words.get(each, each)}" for each, n in counts.items()}),
        [_mistake(column, said, answers) for said, answers in groups[:_MOST_GROUPS]],
        len(groups) > _MOST_GROUPS and el("p.cl-fine", "The workbook has the other wrong answers."),
    )


def _quoted(typed: str) -> Node:
    return el("code", typed[:_LONGEST_QUOTED] + "…" * (len(typed) > _LONGEST_QUOTED))


def _mistake(column: Column, said: str, answers: list[Answer]) -> Node:
    """What was typed stands only beside the question that it answers."""
    typed, lines = Counter(each.typed for each in answers), {*column.text.splitlines()}
    shown = all(lines.issuperset(each.question.splitlines()) for each in answers)
    items = [
        [
            el("b", name),
            " gave ",
            _quoted(text),
            not shown and el("p.cl-fine", plain_words(question)),
        ]
        for name, question, text in answers
    ]
    return el(
        "details.cl-grades-mistake",
        el(
            "summary",
            el("b", counted(len({each.name for each in answers}), "student")),
            shown and [" gave ", [[_quoted(t), " "] for t, _ in typed.most_common(4)]],
            el("span.cl-grades-why", plain_words(said) or "These match no known slip."),
        ),
        el("ul", list_items(items)),
    )


def written(report: Report) -> Iterator[Node]:
    for label, column, answers in report.task.written:
        item = report.items.get(column.key)
        choices = item.seen.choices if item else ()
        questions = {each.question for each in answers} or {column.text}
        shared = plain_words(questions.pop()) if len(questions) == 1 else ""
        waiting = ". These are waiting to be marked" * bool(label and answers)
        yield el(
            "section.cl-grades-card",
            el("h3", label or shared or plain_words(column.text)),
            label and shared and el("p.cl-grades-text", shared),
            el("p.cl-fine", f"{len(answers)} of {len(report.students)} answered{waiting}."),
            _poll(choices, answers) if choices else _side_by_side(answers, asked=not shared),
        )


def _poll(choices: tuple[str, ...], answers: list[Answer]) -> Iterator[Node]:
    votes = Counter(dict.fromkeys(choices, 0))
    votes.update(each.typed for each in answers)
    for choice, n in votes.items():
        bar = el("span.cl-grades-first", style=f"width:{n / max(1, len(answers)):.0%}")
        yield el("div", el("p", plain_words(choice), ": ", el("b", n)), el(".cl-grades-bar", bar))


def _side_by_side(answers: list[Answer], *, asked: bool) -> Child:
    """With `asked`, each has the question that it answers."""
    items = [
        el(
            "li",
            asked and el("p.cl-fine.cl-grades-text", plain_words(question)),
            el("p.cl-grades-text", typed),
            el("p.cl-fine", name),
        )
        for name, question, typed in answers[:MOST_ROWS]
    ]
    more = len(answers) > MOST_ROWS and el("p", "The workbook has the rest.")
    return [el("ul.cl-grades-answers", items), more]


def experiments(report: Report) -> Iterator[Node]:
    for pool in report.pools:
        yield el("section.cl-grades-card", el("h3", pool.asked.title), pool.chart(revealed=True))
