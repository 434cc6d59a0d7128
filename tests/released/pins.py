"""What stored work and people's links find each lesson by: its steps, ids, seeds and number.

To accept a change that is meant, run `python -m tests.released.pins LESSON`, and read the diff.
With no lesson named, it pins them all.
"""

import io
import json
import re
import sys
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path

from cardlab.course import LESSONS, full_name
from tests.released.stored_support import cardlab, notebook_of, pins_of

FOLDER = Path(__file__).with_name("pinned")
SEEDS = (1, 2)


@cache
def lesson_numbers():
    """As `cardlab publish --lessons` takes them."""
    with redirect_stdout(io.StringIO()) as said:
        cardlab("publish", "--list")
    listed = said.getvalue().partition("--lessons")[2].partition("\n--")[0]
    return {name: int(number) for number, name in re.findall(r"(?m)^ *(\d+) +(\S+)", listed)}


@cache
def pins_now(lesson):
    return {"number": lesson_numbers()[lesson], **pins_of(notebook_of(lesson), SEEDS)}


if __name__ == "__main__":
    for lesson in map(full_name, sys.argv[1:] or LESSONS):
        text = json.dumps(pins_now(lesson), indent=1, ensure_ascii=False)
        (FOLDER / f"{lesson}.json").write_bytes(text.encode() + b"\n")
