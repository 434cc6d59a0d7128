"""Values as Python, for the text of a question."""

import json
from fractions import Fraction

from cardlab.cards import Card


def as_code(value: object) -> str:
    """A value as it would be typed in a question."""
    if isinstance(value, str | Card):
        return json.dumps(str(value), ensure_ascii=False)
    if isinstance(value, list):
        return f"[{', '.join(map(as_code, value))}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(as_code, value))}{',' if len(value) == 1 else ''})"
    return str(value) if isinstance(value, Fraction) else repr(value)
