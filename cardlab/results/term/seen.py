"""Draws a question as a student saw it, with what they did. Its words suit them and a teacher."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from cardlab.course.bank import stored_as
from cardlab.questions.attempt import Attempt, Event, Version
from cardlab.questions.current import Current
from cardlab.questions.exercise_set import ExerciseSet
from cardlab.questions.kinds.kind import Entry
from cardlab.questions.problem import Problem, digest_of
from cardlab.questions.scoring import answers_to, in_words, spelt_out
from cardlab.results.term.records import Key, Question
from cardlab.screens.questions.asking import answer_in
from cardlab.screens.questions.question import asked, settled
from cardlab.ui.nodes import Child, Node, el
from cardlab.ui.prose import inline, paragraphs


def draw_seen(
    question: Question,
    attempt: Attempt,
    *,
    answer: bool = False,
    sets: Sequence[ExerciseSet] = (),
    workings: Mapping[str, str] | None = None,
) -> Node:
    """Each version that they worked on. With `answer`, the right answer and its working too.

    One that is neither built in nor in `sets` is drawn from the words that were stored with it.
    `workings` has their answers, as a `Book` keeps them. No notebook is run, and nothing acts.
    """
    acts = [each for each in attempt.events.values() if each.kind in ("try", "hint", "solution")]
    worded = [key for key, each in attempt.versions.items() if each.text]
    drawn: list[Child] = []
    for key in dict.fromkeys([each.version for each in acts] or worded[-1:] or [""]):
        seen = attempt.versions.get(key, Version("", 0, ""))
        events = [each for each in acts if each.version == key]
        problem = None if question.kind == "ask" else _made_again(question.key, seen, sets)
        drawn.append(bool(drawn) and el("p.cl-fine", "Then another like it:"))
        if problem:
            drawn.append(_remade(Current(problem, seen, events, False, False), answer))
        else:
            working = answer and ((workings or {}).get(key) or question.scheme)
            story = [line for _, line in _story(events, None)]
            if words := answer_in(attempt).strip():
                story.append(_line("✎", words))
            text = " ".join([seen.text or question.text, *seen.cards])
            drawn += [el("p.cl-given", text, dir="auto"), _choices(seen.choices), _listed(story)]
            drawn.append(working and el(".cl-worked", paragraphs(working)))
        drawn.append(seen.outdated and el("p.cl-fine", "This has changed since, so is not marked."))
    return el(".cl-exercises.cl-seen", drawn)


def _made_again(key: Key, seen: Version, sets: Sequence[ExerciseSet]) -> Problem | None:
    built_in = stored_as(*key)
    places = [(ExerciseSet([built_in] * 2), at) for at in (0, 1)] if built_in else []  # set twice
    places += [(own, own.ids.index(key[1])) for own in sets if key[1] in own.ids]
    for exercises, place in places:
        with suppress(Exception):  # a teacher's own function may fail for one seed
            problem = exercises.version(place, seen.seed, seen.number)
            if digest_of(problem) == seen.digest:
                return problem
    return None


def _remade(now: Current, answer: bool) -> Iterator[Child]:
    story = list(_story(now.events, now))
    yield asked(now.problem)
    for name, part in now.parts.items():
        kind = part._kind
        entry = Entry("seen", now.answers.get(name, kind.nothing), mark=now.marks.get(name))
        is_shown = kind.is_drawn and entry.mark and entry.mark.verdict == "right"
        right = not (kind.written_share or is_shown) and [
            el("b", "The answer:"),
            kind.drawn_answer(),
        ]
        worked = answer and bool(right or part.solution)
        body = [
            settled(kind, entry) if kind.is_drawn else _choices(kind.labels),
            _listed([line for about, line in story if about == name]),
            worked and el(".cl-worked.cl-drawn", right, paragraphs(part.solution)),
        ]
        yield el(".cl-part", asked(part, name, part.marks), body) if name else body
    if now.problem.parts:
        whole, solution = [line for about, line in story if not about], now.problem.solution
        yield bool(whole) and _listed(whole)
        yield answer and bool(solution) and el(".cl-worked", paragraphs(solution))


def _story(events: Sequence[Event], now: Current | None) -> Iterator[tuple[str, Node]]:
    """Each act and the part that it is about, with the verdict and words that they were given."""
    before: Mapping[str, object] = {}
    for event in events:
        if event.kind != "try":
            part = event.text
            hint = now.hint(part) if now and part in ("", *now.parts) else ""
            said = [el("i", "Hint"), hint and [": ", inline(hint)]]
            yield part, el("li", said if event.kind == "hint" else el("i", "Shown how"))
            continue
        given = answers_to(event, event.pieces) or {"": in_words(event)}
        missed = answers_to(event, (each for each in event.pieces if each.miss))
        written = answers_to(event, (each for each in event.pieces if each.waiting))
        for part in (name for name in given if given[name] != before.get(name)):
            wrong = part in missed if part else event.verdict in ("wrong", "")
            lead = f"({part}) " * bool(part)
            told = [e.removeprefix(lead) for e in event.response.splitlines() if e.startswith(lead)]
            words = lead * (now is None) + spelt_out(missed.get(part, given[part]))
            if not wrong and now and part in now.parts and now.parts[part]._kind.is_drawn:
                words = "So far" if event.verdict == "begun" and not part else "Right"
            yield part, _line("✗" if wrong else "✎" if part in written else "✓", words, told)
        before = given


def _line(sign: str, words: str, told: Sequence[str] = ()) -> Node:
    verdict = {"✓": "right", "✗": "wrong", "✎": "written"}[sign]
    mark = el("b", sign, role="img", aria_label=f"{verdict}:")
    said = [el("p.cl-fine", inline(each)) for each in told]
    return el("li", mark, " ", el("bdi.cl-given", words), said, data_went=verdict)


def _listed(lines: list[Node]) -> Node:
    return el("ol.cl-tries", lines or el("li", el("i", "No answer")))


def _choices(labels: Sequence[str]) -> Child:
    return bool(labels) and el("p.cl-fine", "Choices:", [[" ○ ", inline(e)] for e in labels])
