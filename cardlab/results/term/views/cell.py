"""One student's work on one task, where the teacher changes marks and comments."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from cardlab.questions.attempt import Attempt
from cardlab.questions.parse_number import read_number
from cardlab.questions.worth import figure
from cardlab.results.gradebook import Work
from cardlab.results.term.book import mark_name
from cardlab.results.term.grid import Result, Status
from cardlab.results.term.records import Assignment, Question, TeachersMark
from cardlab.results.term.seen import draw_seen
from cardlab.results.term.works import LONGEST_COMMENT, give_mark, set_comment, work_of
from cardlab.text.refusal import Refusal
from cardlab.text.wording import well_formed
from cardlab.ui.nodes import Child, Node, button, el, fixed

if TYPE_CHECKING:
    from cardlab.results.term.page import Gradebook

_MARK = re.compile(r"[\d.,]{0,9} ?[¼½¾⅓⅔]?|\d+ \d/\d")


def read_mark(text: str, most: float) -> float | None:
    """As a teacher types it. Nothing is no mark."""
    if not (text := " ".join(text.split())):
        return None
    if both := re.fullmatch(r"(\d{1,3}) ?/ ?([1-9]\d{0,2})", text):
        share = f"{int(both[1]) / int(both[2]):.3g}"
        raise Refusal(f"Is that {both[1]} out of {both[2]}, or {share}? Type {both[1]} or {share}.")
    if not (_MARK.fullmatch(text) and (mark := read_number(text.rstrip(",")).value) <= most):
        raise Refusal(f"Give a mark from 0 to {most:g}, such as 1, 0.5 or ½.")
    return round(float(mark), 2)


def heading(page: "Gradebook", student: str, about: str, go: Callable[[str], None]) -> Node:
    """Their name, between the ways to their neighbours."""
    names = list(page.grid.names)
    at = names.index(student)
    ways = {"‹ Previous": names[at - 1], "Next ›": names[(at + 1) % len(names)]}
    buttons = [button(w, partial(go, to), title=page.grid.names[to]) for w, to in ways.items()]
    name = el("h3", el("bdi", page.grid.names[student]), el("small", about), aria_live="polite")
    return el(".cl-one-head", name, el("span.cl-fine", f"{at + 1} of {len(names)}"), buttons)


def standing(result: Result) -> str:
    said = [f"{figure(result.points)} of {result.out_of:g}"] * (result.out_of > 0)
    said += [f"{result.waiting:g} to mark"] * (result.waiting > 0)
    said += [result.status] * (result.status != Status.MARKED) + ["from home"] * result.from_home
    said += ["needs its lesson"] * result.unmarked
    return " · ".join(said) or "handed in"


class Cell:
    """Each key is saved as it is typed. While a mark cannot be read, the one before it stands."""

    def __init__(self, page: "Gradebook", task: str, student: str) -> None:
        self.page, self._task, self._student = page, task, student
        self._which, self._answers = "", False  # the work that is showing, if not the best
        self._typed: dict[str, tuple[str, float | None, str]] = {}  # text, what stands, and a fault
        self._before: dict[str, float | None] = {}  # what each mark was, until it was typed over
        self._drawn: dict[Question, tuple[object, Node]] = {}  # making one again is slow

    def _go(self, student: str) -> None:
        if any(fault for _, _, fault in self._typed.values()):
            raise Refusal("One mark here is not saved. Mend it or clear it first.")
        self._student, self._which, self._typed, self._before = student, "", {}, {}

    def _remark(self, **change: Any) -> None:
        old = self.page.grid.result(self._task, self._student).remark
        self.page.book.remarks[f"{self._task} {self._student}"] = old._replace(**change)

    def draw(self) -> Iterator[Child]:
        page, book = self.page, self.page.book
        if self._student not in page.grid.names or self._task not in book.assignments:
            yield el("p", "This has been deleted, or matched to someone else.")
            return
        task, result = book.assignments[self._task], page.grid.result(self._task, self._student)
        yield heading(page, self._student, f"{task.title}: {standing(result)}", self._go)
        works = {each[0]: work_of(book, each) for each in result.works}
        shown = next((w for w in result.works if self._which in ("", w[0])), ())
        best = next(iter(works.values()), Work(""))
        most = best.out_of + sum(each.waiting for each in best.grades)
        most, remark = most or sum(each.marks for each in task.questions), result.remark
        name, excuse = f"{self._task} {self._student}", partial(self._remark, excused=not remark[0])
        about = [self._origin(each, works[each[0]], shown, result) for each in result.works]
        answers = partial(setattr, self, "_answers", not self._answers)
        left = [
            about or el("p", "Nothing has come from them. You can still give a mark."),
            task.due and el("p.cl-fine", f"Due {task.due}."),
            el(
                ".cl-lab-buttons",
                button("Excused", excuse, aria_pressed=remark.excused, key=f"excuse {name}"),
                bool(shown) and button("Show the answers", answers, aria_pressed=self._answers),
            ),
        ]
        earned = figure(best.points) if works else ""
        mark = self._mark(name, "Whole task", remark.points, most, earned, self._give_whole)
        comment = _comment(
            name, "the whole task", remark.comment, lambda t: self._remark(comment=t)
        )
        yield _row(name, left, [most > 0 and mark, comment])
        if shown:
            own = book.assignments[book.submissions[shown[0]].assignment]
            yield from self._questions(own, shown, works[shown[0]])

    def _give_whole(self, points: float | None) -> None:
        self._remark(points=points)

    def _origin(
        self, names: Sequence[str], work: Work, shown: Sequence[str], result: Result
    ) -> Node:
        book, copies = self.page.book, [self.page.book.submissions[each] for each in names]
        times = sorted(when for each in copies for when, _ in each.hand_ins.values())
        said = f"Done in class on {work.when}, as “{work.name}”."
        if not book.assignments[copies[0].assignment].activity:
            said = f"Handed in as “{work.name}”: {', '.join(times)}."
        more = " ".join(f"{each.source} {each.note}" for each in copies).strip()
        label = f"{'Counts' if names is result.works[0] else 'Other work'}: {figure(work.points)}"
        see = partial(setattr, self, "_which", names[0])
        pick = button(f"{label} of {work.out_of:g}", see, key=names[0], aria_pressed=names is shown)
        return el("div", len(result.works) > 1 and pick, el("p", said), el("p.cl-fine", more))

    def _questions(self, task: Assignment, names: Sequence[str], work: Work) -> Iterator[Node]:
        """Those with marks come first, in the order that sheets have them."""
        book, places = self.page.book, {key: n for n, key in enumerate(work.scored, 1)}
        sets, workings = self.page.sets_of(task), book.workings(names[0])
        for question in sorted(task.questions, key=lambda q: places.get(q.key, len(places) + 1)):
            attempt, grade = work.attempts.get(question.key, Attempt()), work.grade(question.key)
            state = attempt, self._answers, len(sets)
            if question not in self._drawn or self._drawn[question][0] != state:
                kept = workings.get(question.key)
                drawn = draw_seen(question, attempt, answer=self._answers, sets=sets, workings=kept)
                self._drawn[question] = state, fixed(drawn)
            name, seen = mark_name(names[0], question.key), self._drawn[question][1]
            if not question.marks:
                yield _row(name, seen, el("p.cl-fine", "This has no marks."))
                continue
            label, old = f"Question {places[question.key]}", book.marks.get(name, TeachersMark())
            is_whole = not (old.words and (question.kind != "ask" or grade.waiting))
            give = partial(give_mark, book, names, question, for_words=question.kind == "ask")
            earned = figure(grade.points) if grade.out_of else ""
            points = old.points if is_whole else None
            said = f"{grade.words.capitalize()}." + f" {grade.waiting:g} to mark." * (
                grade.waiting > 0 and grade.out_of > 0
            )
            right = [
                self._mark(name, label, points, question.marks, earned, give),
                el("p.cl-fine", said),
                _comment(
                    name, label.lower(), old.comment, partial(set_comment, book, names, question)
                ),
            ]
            yield _row(name, seen, right)

    def _mark(
        self,
        name: str,
        label: str,
        mark: float | None,
        most: float,
        earned: str,
        give: Callable[[float | None], None],
    ) -> Node:
        """`earned` stands in the box, faintly, until the teacher gives a `mark`."""

        def typed(text: str) -> None:
            points, fault = self._before.setdefault(name, mark), ""
            try:
                points = read_mark(text, most)
            except Refusal as refusal:
                fault = f"Not saved. {refusal}"
            give(points)
            self._typed[name] = text[:40], points, fault

        text, stood, fault = self._typed.get(name, ("", None, ""))
        if stood != mark:
            text, fault = "" if mark is None else f"{mark:g}", ""
        given = _typing(f"mark {name}", typed) | {"placeholder": earned, "inputmode": "decimal"}
        box = el("input", type="text", value=text, aria_invalid=bool(fault), **given)
        about: dict[str, Any] = {
            "key": f"back {name}",
            "aria_description": label,
            "aria_disabled": not text,
        }
        back = button("Take back", partial(typed, ""), **about)
        return el(
            ".cl-one-mark",
            el("label", el("b", label), box, f"of {most:g}"),
            (text or name in self._typed) and back,  # it stays, so as to keep the focus
            el("p.cl-unread", fault, role="status", key="fault"),
        )


def _typing(key: str, action: Callable[[str], None]) -> dict[str, Any]:
    return {"key": key, "on_input": action, "data_any_turn": True, "autocomplete": "off"}


def _comment(name: str, about: str, text: str, say: Callable[[str], None]) -> Node:
    def typed(new: str) -> None:
        say(well_formed(new[:LONGEST_COMMENT]))

    given = _typing(f"comment {name}", typed) | {"aria_label": f"Comment on {about}"}
    return el(
        "textarea", text, placeholder="Comment", maxlength=LONGEST_COMMENT, dir="auto", **given
    )


def _row(key: str, work: Child, marking: Child) -> Node:
    return el(
        "section.cl-one-row", el(".cl-lab-stack", work), el(".cl-lab-stack", marking), key=key
    )
