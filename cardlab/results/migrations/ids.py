"""The ids under which release 0.2.0 stored the built-in lessons' questions.

They were digests of each question's wording. A notebook's `id=` stands for the released one, so
the wording may change, and kept work, hand-ins and classes still find the question.
"""

# By the `id=` in a notebook: the screen's id and then, for a set, each exercise's. A question
# that is newer than that release has its own id here. A line that is released never changes.
BUILT_IN_IDS: dict[str, tuple[str, ...]] = {}


def stored_id(given: str | None) -> str | None:
    """The id that work on a question is stored under."""
    return BUILT_IN_IDS[given][0] if given and is_built_in(given) else given


def is_built_in(given: object) -> bool:
    return isinstance(given, str) and given in BUILT_IN_IDS
