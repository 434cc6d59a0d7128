"""A student's hand-in, as a code to paste or a file that holds that code.

The format is in docs/reference/formats.md. Nothing here is trusted: each try is marked again.
"""

import json
import re
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterator
from datetime import datetime
from typing import Any, Literal, NamedTuple

from cardlab.files.records import named, shaped
from cardlab.questions.attempt import Attempt, Version
from cardlab.questions.problem import MOST_MARKS
from cardlab.results.migrations.kept_work import from_version_1
from cardlab.screens.questions.handing_in import LONGEST_NAME as LONGEST_NAME
from cardlab.text.ids import digest
from cardlab.text.refusal import Refusal
from cardlab.text.wording import visible

VERSION = 2
LONGEST_CODE = 200_000  # characters
LARGEST_UNPACKED = 1_000_000  # bytes
MOST_QUESTIONS = 500

_NO_PART_OF_A_CODE = re.compile(r"[^A-Za-z0-9+/:]+")
_START = re.compile(r"CARDLABHANDIN(\d{1,6}):", re.IGNORECASE)
_BODY = re.compile(r"([^:]*):END", re.IGNORECASE)
_TAIL = re.compile(r"[^:]{40}:END")
_FRACTION = re.compile(r"(-?\d{1,300}(/[1-9]\d{0,300})?)?")
_MOST_DEALS = 10**9
_AGAIN = "Ask for it again."
_CUT = f"This hand-in is cut short: its {{}} is missing. {_AGAIN}"
_TOO_LARGE = "This hand-in is too large. One can hold about 1 MB of questions and answers."


class Deals(NamedTuple):
    """What came of an experiment. As JSON, it is the text of a "write"."""

    counts: dict[str, int]  # by the label of each result
    prediction: str = ""  # a fraction, such as "1/3"
    pick: str = ""  # for a category, the result that was expected most often
    restarts: int = 0


class Item(NamedTuple):
    """One question, and the student's attempt at it. That has a version even if it has no event."""

    screen: str  # its id on the page
    id: str  # of an exercise in its set, or else the `Recipe.own_id`
    kind: Literal["exercise", "prediction", "ask", "experiment"]
    attempt: Attempt
    marks: int = 1  # of an exercise. They count only if it has gone from the teacher's notebook.

    @property
    def seen(self) -> Version:
        """The version that the student had last. An experiment's digest is its fingerprint."""
        versions, events = self.attempt.versions, list(self.attempt.events.values())
        worded = [versions[each.version] for each in events if versions[each.version].text]
        return worded[-1] if worded else max(versions.values(), key=lambda each: each.text)

    @property
    def deals(self) -> Deals:
        """An experiment's. Of several copies, that which has gone furthest."""
        found = [shaped(Deals, json.loads(each.text)) for each in self.attempt.written]
        return max(found, key=lambda d: (d.restarts, sum(d.counts.values())), default=Deals({}))


class HandIn(NamedTuple):
    name: str
    time: str  # by the student's own clock: ISO 8601, with its offset from UTC
    work: str  # random, and the same each time that this student hands in this work
    title: str
    notebook: str  # its file's name, without folders. It is "" if the host could not tell.
    cells: tuple[str, ...] = ()  # the `cell_id` of each code cell in that file, run or not
    items: tuple[Item, ...] = ()  # in the order of the page

    def of_kind(self, *kinds: str) -> list[Item]:
        return [each for each in self.items if each.kind in kinds]

    def had_cell(self, source: str) -> bool | None:
        """Whether the student's notebook had this code, run or not. None if it does not say."""
        return cell_id(source) in self.cells if self.cells else None


def cell_id(source: str) -> str:
    return digest(source.split())[:5]


def write_code(hand_in: HandIn) -> str:
    items = [named(each) | {"attempt": each.attempt.to_json()} for each in hand_in.items]
    data = named(hand_in) | {"items": items}
    plain = json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
    packed = zlib.compress(plain, 9)
    body = b64encode(packed + zlib.crc32(packed).to_bytes(4)).decode().rstrip("=")
    if len(plain) > LARGEST_UNPACKED or len(body) > LONGEST_CODE or len(items) > MOST_QUESTIONS:
        raise Refusal(_TOO_LARGE)
    return f"CARDLAB-HAND-IN-{VERSION}:{body}:END"


def write_file(hand_in: HandIn) -> str:
    """The text of a .txt file. Only its code is ever read."""
    about = f"{hand_in.name}\n{hand_in.title}".replace(":", ",")  # so that it starts no code
    advice = "This is a cardlab hand-in. Give it to your teacher as it is."
    return f"{about}\n{advice}\n\n{write_code(hand_in)}\n"


def find(text: str) -> Iterator[HandIn | Refusal]:
    """Each hand-in in a file's or a cell's text, or why it cannot be read. There may be none."""
    before, *rest = _START.split(_NO_PART_OF_A_CODE.sub("", text))
    if _TAIL.search(before):
        yield Refusal(_CUT.format("start"))
    for version, after in zip(rest[::2], rest[1::2], strict=True):
        body = _BODY.match(after)
        try:
            yield _unpacked(int(version), body[1] if body else None)
        except Refusal as refusal:
            yield refusal
        if body and _TAIL.search(after, body.end()):
            yield Refusal(_CUT.format("start"))


def read(text: str) -> HandIn:
    """The first hand-in in the text."""
    found = next(find(text), Refusal("This is not a cardlab hand-in."))
    if isinstance(found, Refusal):
        raise found
    return found


def _unpacked(version: int, body: str | None) -> HandIn:
    if version > VERSION:
        raise Refusal("This hand-in was made by a newer cardlab. Update cardlab to mark it.")
    if body is None:
        raise Refusal(_CUT.format("end"))
    if len(body) > LONGEST_CODE:
        raise Refusal(_TOO_LARGE)
    data = b"" if len(body) % 4 == 1 else b64decode(body + "==")
    if not version or zlib.crc32(data[:-4]).to_bytes(4) != data[-4:]:
        raise Refusal(f"This hand-in is damaged: part of it is mistyped or missing. {_AGAIN}")
    try:
        plain = zlib.decompressobj().decompress(data[:-4], LARGEST_UNPACKED + 1)
        hand_in = None if len(plain) > LARGEST_UNPACKED else _checked(version, json.loads(plain))
    except (ValueError, LookupError, TypeError, zlib.error, RecursionError) as error:
        raise Refusal(f"This hand-in is damaged: cardlab did not write it. {_AGAIN}") from error
    if hand_in is None or len(hand_in.items) > MOST_QUESTIONS:
        raise Refusal(_TOO_LARGE)
    return hand_in


def _checked(version: int, data: Any) -> HandIn:
    data = from_version_1(data) if version == 1 else data
    items = [each | {"attempt": Attempt.from_json(each["attempt"])} for each in data["items"]]
    hand_in = shaped(HandIn, data | {"items": items})
    time = datetime.fromisoformat(hand_in.time)
    sound: list[object] = [
        len(hand_in.name) <= LONGEST_NAME and visible(hand_in.name),
        time.tzinfo and 1900 < time.year < 3000,
        len({each[:2] for each in hand_in.items}) == len(items),
        all(each.attempt.versions and 0 < each.marks <= MOST_MARKS for each in hand_in.items),
    ]
    for experiment in hand_in.of_kind("experiment"):
        for write in experiment.attempt.written:
            deals = shaped(Deals, json.loads(write.text))
            sound.append(_FRACTION.fullmatch(deals.prediction))
            sound += [0 <= times <= _MOST_DEALS for times in deals.counts.values()]
    if not all(sound):
        raise ValueError("It holds a value that cannot be.")
    return hand_in
