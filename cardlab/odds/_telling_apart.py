"""Words for two rolls that would each be "the die" alone: "the first die" and "the second die"."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cardlab.odds.quantity import Quantity

ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth"]
_THING = re.compile(
    rf"\bthe (?:({'|'.join(ORDINALS)}) )?(die|dice|coins?|spinner|spins|draw|card)\b"
)
_LONGEST = 150  # characters. Longer words are cut short anyway.


def told_apart(quantities: Sequence["Quantity"]) -> list[str]:
    """Each one's words, fit to stand beside the others'."""
    words = [each._text.words for each in quantities]
    if sum(map(len, words)) > _LONGEST or len(list(filter(_THING.search, words))) < 2:
        return words
    own = [_mentioned(each) for each in quantities]
    everyone = list(dict.fromkeys(part for parts in own for part in parts))

    def renamed(text: str, parts: list[Any]) -> str:
        def name(found: re.Match[str]) -> str:
            place, alone = ORDINALS.index(found[1] or "first"), f"the {found[2]}"
            mine, together = ([p for p in each if p.name == alone] for each in (parts, everyone))
            if place >= len(mine) or not 1 < len(together) <= len(ORDINALS):
                return found[0]
            return f"the {ORDINALS[together.index(mine[place])]} {found[2]}"

        return _THING.sub(name, text)

    return list(map(renamed, words, own))


def _mentioned(quantity: "Quantity") -> list[Any]:
    """The hands and rolls that its words speak of, in order."""
    if part := vars(quantity).get("_part"):
        return [part]
    if not _THING.search(quantity._text.words):
        return []
    return list(dict.fromkeys(part for each in quantity._inputs for part in _mentioned(each)))
