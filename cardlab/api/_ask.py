"""`cl.ask`: a written answer, or a poll."""

from collections.abc import Iterable
from functools import partial
from itertools import islice
from typing import Any

from cardlab.lessons.hosting import show
from cardlab.results.migrations.ids import is_built_in, stored_id
from cardlab.screens.questions.asking import MOST_CHOICES, Asking
from cardlab.text.refusal import Refusal


def ask(text: str, choices: Iterable[object] | None = None, *, id: str | None = None) -> Any:
    """Ask for a written answer of up to 2,000 characters or, with `choices`, take a poll.

    It is not marked. It goes into the hand-in, and is the widget's `.answer`.
    An `id` names it in stored results. Without one, it is known by its text.
    """
    if not (isinstance(text, str) and text.strip()):
        raise Refusal('Give the question in quotes, such as cl.ask("Why is it smaller?").')
    listed = () if choices is None else _checked(choices)
    make = partial(Asking, text.strip(), listed, built_in=is_built_in(id))
    return show(make, kind="ask", id=stored_id(id), title=text.strip())


def _checked(choices: Iterable[object]) -> list[str]:
    if isinstance(choices, str) or not isinstance(choices, Iterable):
        raise Refusal('Give the choices as a list, such as choices=["Yes", "No"].')
    words = [str(each).strip() for each in islice(choices, MOST_CHOICES + 1)]
    if isinstance(choices, set | frozenset):
        words.sort()  # or each kernel would have its own order
    if not (2 <= len(set(words)) == len(words) <= MOST_CHOICES and all(words)):
        raise Refusal(f"A poll has 2 to {MOST_CHOICES} choices, all different and none blank.")
    return words
