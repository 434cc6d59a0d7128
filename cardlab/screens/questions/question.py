"""Draws one question: what it asks, where it is answered, and what is said of the answer."""

from collections.abc import Callable
from typing import Any

from cardlab.questions.current import Current
from cardlab.questions.kinds.kind import Entry, Kind, Mark
from cardlab.questions.problem import Problem
from cardlab.questions.worth import marks_in_words
from cardlab.ui.controls import form, submit
from cardlab.ui.figures import figure
from cardlab.ui.nodes import Child, Node, el, picture
from cardlab.ui.pieces import fan
from cardlab.ui.prose import inline, paragraphs


def asked(problem: Problem, part: str = "", marks: int = 0) -> Node:
    """Its words and pictures, after the name of its `part`, and before any `marks`."""
    cards = [
        el(".cl-card", picture(card._picture()), role="img", aria_label=card.label)
        for card in problem.cards
    ]
    return el(
        ".cl-asked",
        paragraphs(problem.text, part and el("b.cl-part-name", f"({part}) ")),
        bool(cards) and fan(cards, "The cards in the question"),
        problem.shows is not None and figure(problem.shows),
        marks > 0 and el("p.cl-fine.cl-marks", marks_in_words(marks)),
    )


def advice(kind: Kind, test: bool, told: set[str]) -> str:
    """How to answer. Where there is a rule on rounding, what has been `told` is left out."""
    how, rule = kind.advice(test=test), kind.rule(test=test)
    if not rule:
        return how
    fresh = [each for each in (how, rule) if each not in told]
    told.update(fresh)
    return " ".join(fresh)


def answering(
    kind: Kind, entry: Entry, advice: str, send: Callable[[dict[str, str]], Any], fault: str = ""
) -> Child:
    """`send` is given the text of its boxes. A `fault` is what a test cannot read."""
    if not kind.button:
        return kind.controls(entry)
    return form(
        ".cl-exercise-entry" + ".cl-drawn" * (kind.is_drawn or bool(kind.written_share)),
        entry.key,
        send,
        kind.controls(entry),
        entry.check is not None and submit(kind.button),
        advice and el("p.cl-fine", advice.replace(fault, "")),  # a fault may repeat it
        entry.check is None and el("p.cl-unread", fault, role="status", key="unread"),
        data_deal="this",
    )


def feedback(now: Current, part: str, mark: Mark | None) -> Child:
    """On a part that can still be answered."""
    hint = now.hinted(part) and now.hint(part)
    return [
        mark and _said(mark, len(now.wrong_in(part))),
        hint and el("p", el("b", "Hint: "), inline(hint), key="hint"),
    ]


def _said(mark: Mark, wrong: int) -> Node:
    lead, said = "", mark.response
    if mark.verdict == "written":
        said = "Your teacher will mark this."
    elif mark.verdict == "right":
        lead = "✓ " if said else "✓ Right."
    elif mark.verdict == "wrong" and mark.pieces and not any(each.miss for each in mark.pieces):
        lead, said = "✓ Right so far. ", "Now fill in the rest."
    elif mark.verdict == "wrong":
        lead, said = "✗ Not quite. ", said or "Have another go."
    style = "p.cl-right" if lead.startswith("✓") or mark.verdict == "written" else "p.cl-wrong"
    return el(style, el("b", lead), _response(said, mark), key=f"said {wrong} {said}")


def _response(said: str, mark: Mark | None) -> Child:
    """What is said of an unclear answer may quote it, so it is not read as Markdown."""
    return said if mark and mark.verdict == "unclear" else inline(said)


def settled(kind: Kind, entry: Entry) -> Child:
    """The student's own answer, once it cannot change."""
    if kind.is_drawn:
        return el(".cl-drawn", kind.controls(entry._replace(change=None)))
    return el("p.cl-given", "Your answer: ", el("b", kind.written(entry.given)))


def worked(now: Current, name: str, entry: Entry) -> Child:
    """The answer to one part, and how to get it."""
    part, mark = now.parts[name], now.marks.get(name)
    kind, right = part._kind, bool(mark and mark.verdict == "right" and not mark.response)
    right |= now.right and not kind.written_share
    lead, said = _lead(now, name, mark) if not right else ("✓ Right.", "")
    in_words = not (kind.is_drawn or kind.written_share)
    answer: Child = in_words and ["The answer is ", kind.written(kind.right), "."]
    return [
        not in_words and name in now.answers and settled(kind, entry),
        el(
            ".cl-worked",
            # What is said of their answer comes first, or its "That" would mean the right one.
            el(
                "p",
                el("b", lead),
                " " * bool(said or answer),
                _response(said, mark) if said else answer,
            ),
            said and answer and el("p", answer),
            kind.is_drawn
            and not right
            and [el("p", "The answer is:"), el(".cl-drawn", kind.drawn_answer())],
            paragraphs(part.solution),
            data_right=right,
        ),
    ]


def _lead(now: Current, name: str, mark: Mark | None) -> tuple[str, str]:
    """What to say first of a part that is over and was not right, and then what to add."""
    kind = now.parts[name]._kind
    if mark is None and now.ended and any(each.kind == "elsewhere" for each in now.events):
        return "Any answer that you gave is on another device.", ""
    if mark is None:
        return "You gave no answer." if now.ended else "Here is how.", ""
    if mark.verdict == "written":
        return "Your teacher will mark this.", ""
    given = now.answers.get(name, now.tries[-1].text)
    words = "" if kind.is_drawn else f" “{str(given).removesuffix('.')}”"
    words = f" {kind.in_words(given)}" if kind.labels else words
    if now.predict and words:
        rough = not kind.labels and now.parts[name].mark(given).verdict == "unclear"
        return f"You predicted{words}.", "That is close." if rough else mark.response
    if mark.verdict == "right":  # it follows through
        return f"✓ You answered{words}." if words else "✓", mark.response
    if now.ended:
        return f"✗ You answered{words}." if words else "✗ Not quite.", mark.response
    return "Here is how.", ""
