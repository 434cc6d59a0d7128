"""The ids under which work on the built-in questions is stored.

Release 0.2.0 used digests of each question's wording. A notebook's `id="cardlab/..."` stands for
the released one, so the wording may change, and kept work, hand-ins and classes still find the
question. A newer question is stored under its own id.
"""

import json
from pathlib import Path

from cardlab.text.ids import numbered

# By the `id=` in a notebook: the screen's id and then, for a set, each exercise's. Never change it.
_RELEASED: dict[str, list[str]] = json.loads(Path(__file__).with_suffix(".json").read_bytes())


def is_built_in(given: object) -> bool:
    return isinstance(given, str) and given.startswith("cardlab/")


def stored_id(given: str | None) -> str | None:
    """The id that work on a question is stored under."""
    return _RELEASED.get(given, [given])[0] if isinstance(given, str) else given


def is_stored_built_in(stored: str) -> bool:
    return is_built_in(stored) or any(stored == ids[0] for ids in _RELEASED.values())


def exercise_ids(given: str, count: int) -> list[str]:
    """The same for each exercise of a built-in set, by its place."""
    return numbered([*_RELEASED.get(given, [])[1:], *[given] * count])[:count]
