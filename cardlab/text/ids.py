"""Ids that are stored, so the way that they are made is fixed."""

import json
from collections.abc import Iterable
from hashlib import sha256


def digest(plain_data: object) -> str:
    return sha256(json.dumps(plain_data, default=str).encode()).hexdigest()[:10]


def numbered(names: Iterable[str]) -> list[str]:
    """The same names, with "-2", "-3" and so on after any that repeats."""
    taken: dict[str, None] = {}
    for name in names:
        free, number = name, 1
        while free in taken:
            number += 1
            free = f"{name}-{number}"
        taken[free] = None
    return list(taken)
