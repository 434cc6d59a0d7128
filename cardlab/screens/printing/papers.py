"""Questions and their answers as they are printed, and a test's papers and mark schemes."""

from collections.abc import Sequence

from cardlab.questions.exercise_set import ExerciseSet
from cardlab.questions.kinds.parts import Following
from cardlab.questions.problem import Problem, digest_of, parts_of
from cardlab.screens.questions.question import asked
from cardlab.text.wording import counted, listed
from cardlab.ui.nodes import Child, Node, el
from cardlab.ui.prose import inline, paragraphs

LETTERS = "ABCDEFGH"
_TRIES_AT_ANOTHER = 50
_ROOM_A_MARK = 10  # millimetres
_MOST_ROOM = 100  # for one question, which must leave room on its page for the words


def different_papers(exercises: ExerciseSet, seed: int, count: int) -> dict[str, list[Problem]]:
    """Each has its own version of each exercise, as far as there are enough."""
    papers: dict[str, list[Problem]] = {name: [] for name in LETTERS[:count]}
    for place in range(len(exercises) if count else 0):
        found: dict[str, Problem] = {}
        for number in range(_TRIES_AT_ANOTHER if callable(exercises[place]) else 1):
            problem = exercises.version(place, seed, number)
            found.setdefault(digest_of(problem), problem)
            if len(found) == count:
                break
        for paper, problem in zip(papers.values(), [*found.values()] * count, strict=False):
            paper.append(problem)
    return papers


def on_paper(problem: Problem, *, marks: bool) -> Child:
    room = min(_ROOM_A_MARK, _MOST_ROOM // problem.marks)
    parts = [
        el(
            ".cl-printed-part",
            name and asked(part, name),
            part._kind.on_paper(),
            marks and el("b.cl-printed-marks", f"[{part.marks}]"),
            style=f"--to-work:{room * part.marks}mm",
        )
        for name, part in parts_of(problem).items()
    ]
    return [asked(problem), parts]


def answers(problem: Problem, *, scheme: bool) -> Child:
    """A mark `scheme` adds what a marker needs."""
    parts = [
        el(
            ".cl-printed-part",
            name and el("b.cl-part-name", f"({name})"),
            el(
                "div",
                part._kind.drawn_answer(),
                paragraphs(part.solution),
                scheme and _notes(part, problem.parts.get(name, part)),
            ),
            (scheme or problem.marks > 1) and el("b.cl-printed-marks", f"[{part.marks}]"),
        )
        for name, part in parts_of(problem).items()
    ]
    return [parts, bool(problem.parts) and paragraphs(problem.solution)]


def _notes(part: Problem, as_given: Problem) -> Child:
    kind = part._kind
    notes = [kind.marking_note()]
    if isinstance(following := as_given._kind, Following):
        names = listed(f"({name})" for name in following.names)
        notes.append(f"Follow through: give the marks if it is right for their own {names}.")
    wrong = [el("li", el("b", each), ": ", inline(said)) for each, said in kind.wrong_answers()]
    return el(
        ".cl-scheme-notes",
        [el("p", el("i", note)) for note in notes if note],
        bool(wrong) and [el("p", "Common wrong answers:"), el("ul", wrong)],
    )


def question_paper(title: str, seed: int, name: str, problems: Sequence[Problem]) -> Node:
    total = sum(each.marks for each in problems)
    questions = [
        el(
            "li",
            on_paper(each, marks=True),
            # A loose page says which paper it is from.
            el("p.cl-printed-total", f"Paper {name}, question {at}: {counted(each.marks, 'mark')}"),
        )
        for at, each in enumerate(problems, 1)
    ]
    return el(
        f"section.cl-test.cl-test-{name}",
        el("h3", f"{title}: paper {name}"),
        el(
            ".cl-test-heading",
            el("p.cl-to-fill", "Name"),
            el("p.cl-to-fill", "Date"),
            el("p", f"Marks: _____ out of {total}"),
        ),
        el("p.cl-fine", f"Answer every question, and show your working. Version {seed}."),
        el("ol", questions),
    )


def mark_scheme(title: str, seed: int, name: str, problems: Sequence[Problem]) -> Node:
    total = counted(sum(each.marks for each in problems), "mark")
    return el(
        f"section.cl-scheme.cl-scheme-{name}",
        el("h3", f"{title}: mark scheme for paper {name}"),
        el("p.cl-fine", f"{total} in all. Version {seed}."),
        el("ol", [el("li", answers(each, scheme=True)) for each in problems]),
    )
