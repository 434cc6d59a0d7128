"""A student's hand-in, as a code to paste or a file that holds that code.

docs/hand-ins.md sets out the format. Records are stored field by field, in order, so a change to
any of them needs a new version. Nothing here is a score: the teacher's side marks the tries.
A `Version`, its `Step`s and `digest_of(problem)` are in screens/exercises/record.py.
"""

import json
import re
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from cardlab.files.records import shaped
from cardlab.questions.record import Version
from cardlab.screens.questions.handing_in import LONGEST_NAME as LONGEST_NAME
from cardlab.text.names import visible
from cardlab.text.refusal import Refusal

VERSION = 1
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


class ExerciseWork(NamedTuple):
    screen: str  # the id of the set on its page
    id: str  # in that set
    text: str  # of version 0, as is the digest
    digest: str
    seed: int | str
    predict: bool  # a prediction is not scored
    versions: tuple[Version, ...] = ()  # those with a try or help, in order


class AskWork(NamedTuple):
    screen: str
    id: str  # the `Recipe.own_id`, whatever id the notebook gave the screen
    text: str
    digest: str
    choices: tuple[str, ...]  # none, unless it is a poll
    answer: str = ""


class ExperimentWork(NamedTuple):
    screen: str
    id: str  # as for an `AskWork`
    text: str
    digest: str  # its `Fingerprint.number`, in decimal
    counts: dict[str, int]  # these three are a `Result`
    prediction: str = ""  # a fraction, such as "1/3"
    pick: str = ""


class HandIn(NamedTuple):
    name: str
    time: str  # ISO 8601, with its offset from UTC
    work: str  # random, and the same each time that this student hands in this work
    title: str
    notebook: str  # its file's name, without folders. It is "" if the host could not tell.
    exercises: tuple[ExerciseWork, ...] = ()  # each kind is in the order of the page
    asks: tuple[AskWork, ...] = ()
    experiments: tuple[ExperimentWork, ...] = ()


def write_code(hand_in: HandIn) -> str:
    plain = json.dumps(hand_in, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
    packed = zlib.compress(plain, 9)
    body = b64encode(packed + zlib.crc32(packed).to_bytes(4)).decode().rstrip("=")
    if len(plain) > LARGEST_UNPACKED or len(body) > LONGEST_CODE or _has_too_many(hand_in):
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
    if version != VERSION or zlib.crc32(data[:-4]).to_bytes(4) != data[-4:]:
        raise Refusal(f"This hand-in is damaged: part of it is mistyped or missing. {_AGAIN}")
    try:
        plain = zlib.decompressobj().decompress(data[:-4], LARGEST_UNPACKED + 1)
        hand_in = None if len(plain) > LARGEST_UNPACKED else _checked(json.loads(plain))
    except (ValueError, zlib.error, RecursionError) as error:
        raise Refusal(f"This hand-in is damaged: cardlab did not write it. {_AGAIN}") from error
    if hand_in is None or _has_too_many(hand_in):
        raise Refusal(_TOO_LARGE)
    return hand_in


def _has_too_many(hand_in: HandIn) -> bool:
    return len(hand_in.exercises) + len(hand_in.asks) + len(hand_in.experiments) > MOST_QUESTIONS


def _checked(data: object) -> HandIn:
    hand_in = shaped(HandIn, data)
    time = datetime.fromisoformat(hand_in.time)
    sound: list[object] = [
        len(hand_in.name) <= LONGEST_NAME and visible(hand_in.name),
        time.tzinfo and 2000 <= time.year < 3000,
        len({each[:2] for each in hand_in.exercises}) == len(hand_in.exercises),
    ]
    for exercise in hand_in.exercises:
        sound += [each.number >= 0 and each.unlisted >= 0 for each in exercise.versions]
    for experiment in hand_in.experiments:
        sound.append(_FRACTION.fullmatch(experiment.prediction))
        sound += [0 <= times <= _MOST_DEALS for times in experiment.counts.values()]
    if not all(sound):
        raise ValueError("It holds a value that cannot be.")
    return hand_in
