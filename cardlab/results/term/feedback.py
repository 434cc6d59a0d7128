"""What goes back to one student. It is drawn from their own work, and from nobody else's."""

from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path

from cardlab.questions.attempt import Attempt
from cardlab.questions.exercise_set import ExerciseSet
from cardlab.questions.scoring import Outcome
from cardlab.questions.worth import figure
from cardlab.results.linked.homework import practice_link
from cardlab.results.term.book import Book
from cardlab.results.term.grid import Grid, Result, Status
from cardlab.results.term.seen import draw_seen
from cardlab.results.term.site import practice_page
from cardlab.results.term.skills import Topic, to_practise
from cardlab.results.term.works import comment_on, work_of
from cardlab.screens.assets import own_style, styles
from cardlab.text.wording import counted
from cardlab.ui.nodes import Child, Node, el
from cardlab.ui.prose import inline

Sets = Sequence[ExerciseSet]  # a teacher's own exercises, as `draw_seen` takes them
_NO_WORK = {
    Status.MISSING: "Your teacher does not have this from you yet. If you sent it, let them know.",
    Status.NOT_DUE: "This is not due yet.",
    Status.EXCUSED: "You are excused from this one.",
}
_NOTHING_ELSE = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


def feedback_of(book: Book, student: str, tasks: Sequence[str], sets: Sets = ()) -> Node:
    """It brings its own style, so any screen can show it."""
    grid = Grid(book, str(date.today()))
    return el("div", style(), draw_feedback(grid, student, tasks, sets=sets))


def feedback_page(book: Book, student: str, assignments: Sequence[str]) -> str:
    """One HTML file, which needs nothing else and runs no script."""
    head = [
        el("meta", charset="utf-8"),
        el("meta", name="viewport", content="width=device-width, initial-scale=1"),
        el("meta", http_equiv="Content-Security-Policy", content=_NOTHING_ELSE),
        el("title", f"Feedback for {book.students[student].name}"),
        Node("style", art=styles()),
    ]
    body = el("main.cl-screen.cl-back-file", feedback_of(book, student, assignments))
    page = el("html", el("head", head), el("body", body), lang="en")._repr_html_()
    return "<!doctype html>" + page.replace("</meta>", "").replace("</br>", "")


def style() -> Node:
    return own_style(*map(Path(__file__).with_name, ("seen.css", "feedback.css")))


def draw_feedback(
    grid: Grid, student: str, tasks: Sequence[str], *, short: bool = False, sets: Sets = ()
) -> Node:
    """A `short` one has marks, comments and what to practise, and no mistakes or working."""
    name = grid.names.get(student, grid.book.students[student].name)
    topics = [_practice(grid.book, each) for each in to_practise(grid, student, tasks)]
    return el(
        "article.cl-back",
        el("h2", "Feedback for ", el("bdi", name)),
        [el("section", _task(grid.book, t, grid.result(t, student), short, sets)) for t in tasks],
        bool(topics) and el("section", el("h3", "What to practise next"), el("ul", topics)),
    )


def _practice(book: Book, topic: Topic) -> Node:
    chosen, address = topic.practice(), practice_page(book)
    if not (chosen and address):
        return el("li", topic.title)
    link = practice_link(address, chosen, book.assignments[topic.cases[0].assignment].date)
    return el("li", el("a", topic.title, href=link, target="_blank"))


def _task(book: Book, task: str, result: Result, short: bool, sets: Sets) -> Iterator[Child]:
    mark = result.out_of > 0 and el("b", f"{figure(result.points)} out of {result.out_of:g}")
    yield el("h3", el("bdi", book.assignments[task].title), " ", mark)
    yield result.status in _NO_WORK and el("p", _NO_WORK[result.status])
    if result.unmarked:
        yield el("p", "Your teacher has this, and has still to mark it.")
    elif result.waiting:
        more = counted(round(result.waiting), "more mark")
        yield el("p", f"Your teacher has still to read what you wrote. It is worth up to {more}.")
    elif result.out_of and result.points >= result.out_of:
        yield el("p", "Full marks. Well done!")
    yield _said(result.remark.comment)
    if result.works and result.status != Status.EXCUSED:
        yield from _questions(book, result.works[0], short, sets)


def _questions(book: Book, submissions: Sequence[str], short: bool, sets: Sets) -> Iterator[Child]:
    """Each one's mark, and then those that lost any or have a comment."""
    work, task = work_of(book, submissions), book.submissions[submissions[0]].assignment
    numbers = {key: n for n, key in enumerate(work.scored, 1)}
    workings = {key: each for name in submissions for key, each in book.workings(name).items()}
    marks, closer = [], []
    for question in sorted(book.assignments[task].questions, key=lambda q: numbers.get(q.key, 999)):
        grade, comment = work.grade(question.key), comment_on(book, submissions, question)
        number = numbers.get(question.key)
        is_marked = bool(number and grade.out_of) and grade.outcome != Outcome.UNMARKED
        lost = is_marked and grade.points < grade.out_of
        earned = f"{figure(grade.points)} of {grade.out_of:g}" if is_marked else "not marked"
        marks.append(
            number
            and el("li", el("b", f"Q{number}"), f" {earned}", data_lost=lost or not is_marked)
        )
        title = f"Question {number}: {earned}" if number else "What you wrote"
        if short:
            closer.append(_said(comment, f"Q{number}" if number else inline(question.text)))
        elif lost or comment:
            attempt, working = (
                work.attempts.get(question.key, Attempt()),
                workings.get(question.key),
            )
            seen = draw_seen(question, attempt, answer=lost, sets=sets, workings=working)
            if grade.outcome == Outcome.UNTRIED and not comment:
                closer.append(el("details", el("summary", f"Question {number}: not tried"), seen))
            else:
                closer.append(el(".cl-back-question", el("h4", title), _said(comment), seen))
    yield any(marks) and el("ul.cl-back-marks", marks, aria_label="Your mark for each question")
    yield any(closer) and not short and el("p", "These are worth another look.")
    yield closer


def _said(comment: str, lead: Child = "Your teacher says") -> Child:
    return comment and el("p.cl-back-said", el("b", lead, ": "), el("bdi", comment))
