"""What stored work and people's links find each lesson by: its steps, ids, seeds and number.

To accept a change that is meant, run `python -m tests.released.pins`, and read the diff.
"""

import io
import json
import re
from contextlib import redirect_stdout
from pathlib import Path

from tests.released.stored_support import LESSONS, cardlab, pins_of

FILE = Path(__file__).with_name("pins.json")
SEEDS = (1, 2)


def lesson_numbers():
    """As `cardlab publish --lessons` takes them."""
    with redirect_stdout(io.StringIO()) as said:
        cardlab("publish", "--list")
    listed = said.getvalue().partition("--lessons")[2].partition("\n--")[0]
    return {name: int(number) for number, name in re.findall(r"(?m)^ *(\d+) +(\S+)", listed)}


def pins_now():
    numbers = lesson_numbers()
    return {
        file.stem: {"number": numbers[file.stem], **pins_of(file, SEEDS)}
        for file in sorted(LESSONS.glob("*.ipynb"))
    }


if __name__ == "__main__":
    FILE.write_bytes(json.dumps(pins_now(), indent=1, ensure_ascii=False).encode() + b"\n")
