"""`cl.shuffle_test`: could the gap between two groups be chance?"""

from collections.abc import Mapping
from functools import partial
from typing import Any

from cardlab.lessons.hosting import show
from cardlab.screens.tallies.shuffle_test import ShuffleTest, group
from cardlab.screens.tallies.tally import Tally
from cardlab.text.refusal import Refusal


def shuffle_test(
    groups: Mapping[str, tuple[int, int]] | Tally, success: str = "", *, seed: int | None = None
) -> Any:
    """Test the claim that the first of two groups does better, by shuffling their results.

    Give each group's successes and size, as in `{"soaked": (8, 10), "dry": (3, 10)}`, and a word
    for a `success`. Or give a `Tally` with two rows, whose first column is success. That uses the
    reader's own games, or in a live class everyone's.
    """
    data: Any = groups
    if isinstance(groups, Tally) and len(groups.rows) == 2 and groups.columns:
        names, success, follows = groups.rows, success or groups.columns[0], groups._id
    elif isinstance(groups, Mapping) and list(map(_length, groups.values())) == [2, 2]:
        names, data, follows = list(groups), [group(*each) for each in groups.values()], None
    else:
        raise Refusal(
            'Give two groups, as in cl.shuffle_test({"soaked": (8, 10), "dry": (3, 10)}), or a '
            "cl.Tally with two rows and some columns."
        )
    first, second = map(str, names)
    make = partial(ShuffleTest, (first, second), success or "succeeded", data, seed=seed)
    title = f"{first} or {second}"
    return show(make, kind="shuffle_test", title=title, takes_seed=seed is None, follows=follows)


def _length(given: object) -> int:
    return len(given) if isinstance(given, tuple | list) else 0
