"""A lesson's recaps as a student leaves them, so that a test can check their figures."""

import ast
import re

from cardlab.lessons.notebook import load
from tests.released.stored_support import notebook_of


def unsaid(lesson, *phrases):
    """Those phrases that no recap says, once each gap has its right choice."""
    cells = load(notebook_of(lesson)).cells
    calls = [ast.parse(c.source).body[0].value for c in cells if c.source.startswith("cl.recap(")]
    text = " ".join(call.args[0].value for call in calls)
    filled = re.sub(r"\[(.*?)(?: ->|\|).*?\]", r"\1", text)
    return [each for each in phrases if each not in filled]
