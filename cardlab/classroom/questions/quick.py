"""A poll or a question that the teacher types on the spot, whatever else is on."""

from functools import partial

from cardlab.classroom.room import Room
from cardlab.results.store import Json
from cardlab.screens.questions.asking import MOST_CHOICES
from cardlab.text.refusal import Refusal
from cardlab.ui.nodes import Node, el

_LONGEST_QUESTION = 300
_LONGEST_CHOICE = 100


def quick_question(room: Room) -> Node:
    """The form, folded away."""
    summary = el("summary", "Ask a quick poll or question")
    key = f"quick {room.activity and room.activity.id}"
    return el("details.cl-ask-quick", summary, question_form(room, "quick question"), key=key)


def question_form(room: Room, key: str) -> Node:
    question = el("input", type="text", name="question", autocomplete="off", dir="auto")
    choices = el("textarea", name="choices", rows=3, autocomplete="off", dir="auto")
    form = el(
        "form.cl-ask-form",
        el("label", "Your question", question),
        el("label", "For a poll, one choice on each line. For written answers, none", choices),
        el("div", el("button.cl-button.cl-main", "Ask the class", type="submit")),
        room.activity is not None
        and el("p.cl-fine", "You can go back afterwards. Everyone keeps their place."),
        key=key,
        on_submit=partial(_ask, room),
    )
    return el(".cl-class-wide", form, key=f"{key} {room.activity and room.activity.id}")


def _ask(room: Room, fields: dict[str, str]) -> None:
    question = _tidied(fields.get("question", ""))
    if not question:
        raise Refusal("Type your question first.")
    if len(question) > _LONGEST_QUESTION:
        raise Refusal(f"A question can have up to {_LONGEST_QUESTION} characters. Shorten it.")
    plan: Json = {"kind": "ask", "title": question, "choices": _choices(fields.get("choices", ""))}
    if (on := room.activity) is not None:
        # After several questions in a row, the way back is still to what the first interrupted.
        way_back = on.plan.get("interrupted") if on.plan["kind"] == "ask" else [on.id, on.title]
        plan |= {"interrupted": way_back} if way_back else {}
    room.start(room.prepared(plan))


def _choices(typed: str) -> list[str]:
    choices = list(filter(None, map(_tidied, typed.splitlines())))
    if len(choices) == 1:
        raise Refusal("A poll needs at least two choices. Put each on a line of its own.")
    if len(choices) > MOST_CHOICES or any(len(each) > _LONGEST_CHOICE for each in choices):
        raise Refusal(
            f"A poll can have up to {MOST_CHOICES} choices, of {_LONGEST_CHOICE} characters each."
        )
    if twice := [each for each in choices if choices.count(each) > 1]:
        raise Refusal(f"“{twice[0]}” is there twice. Take one out.")
    return choices


def _tidied(typed: str) -> str:
    return " ".join(typed.encode(errors="replace").decode().split())
