"""A hand-in's file and code, as people really pass them on."""

import csv
import io
import json
import zlib
from base64 import b64encode
from pathlib import Path
from random import Random
from textwrap import fill

import pytest

from cardlab.questions.record import Step, Version
from cardlab.results.hand_in import (
    AskWork,
    ExerciseWork,
    ExperimentWork,
    HandIn,
    find,
    read,
    write_code,
    write_file,
)
from cardlab.text.refusal import Refusal

SAVED = Path(__file__).with_name("saved")
TRIED = Version(0, "5d41402abc", (Step("try", "1/3"), Step("hint"), Step("try", "1/221")))
SAMPLE = HandIn(
    "Student Å",
    "2026-03-02T16:05:00+01:00",
    "0123456789abcdef",
    "Aces: a start",
    "aces.ipynb",
    (ExerciseWork("set", "two_aces", "Two aces?", "5d41402abc", 2**70, False, (TRIED,)),),
    (AskWork("why", "ask-7d793037a0", "Why?", "7d793037a1", (), '=1+1, "so"\n🂡'),),
    (ExperimentWork("deal", "experiment-1", "An ace?", "123", {"yes": 3, "no": 7}, "1/3"),),
)
CODE = write_code(SAMPLE)


def code_of(plain):
    packed = zlib.compress(plain)
    body = b64encode(packed + zlib.crc32(packed).to_bytes(4)).decode()
    return f"CARDLAB-HAND-IN-1:{body}:END"


@pytest.mark.parametrize("name", ["hand-in-1.txt", "hand-in-1-code.txt"])
def test_version_1_opens_whole(name):
    assert list(find((SAVED / name).read_text("utf-8"))) == [SAMPLE]


def test_a_code_survives_its_journey():
    sheet = io.StringIO()
    csv.writer(sheet).writerow(["Time: 10:30", f'Here: "{fill(CODE, 30)}", thanks', "9a"])
    quoted = fill(CODE, 20, initial_indent="> ", subsequent_indent="> ")
    for text in (sheet.getvalue(), quoted, f"“{' '.join(CODE)}”", "\u200b\r\n".join(CODE)):
        assert list(find(text)) == [SAMPLE]
    odd = SAMPLE._replace(name="CARDLAB-HAND-IN-1:")
    assert list(find(write_file(odd))) == [odd]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (CODE[:200], "its end is missing"),
        (CODE[30:], "its start is missing"),
        (CODE[:50] + CODE[54:], "mistyped"),
        (CODE.lower(), "mistyped"),
        (CODE.replace("-1:", "-2:"), "newer cardlab"),
        ("My homework: the end", "not a cardlab hand-in"),
        (code_of(b" " * 50_000_000), "too large"),
        (code_of(b"[" * 100_000), "did not write it"),
    ],
    ids=range(8),
)
def test_what_cannot_be_read_is_named(text, reason):
    with pytest.raises(Refusal, match=reason):
        read(text)


def test_a_cut_code_does_not_spoil_the_next():
    cut, whole = find(f"{CODE[:99]}\n{CODE}")
    assert (type(cut), whole) == (Refusal, SAMPLE)


def test_too_much_is_refused_when_written():
    with pytest.raises(Refusal, match="too large"):
        write_code(SAMPLE._replace(asks=SAMPLE.asks * 501))


def test_a_changed_code_is_never_misread():
    rng = Random(1)
    for _ in range(2000):
        at = rng.randrange(len(CODE))
        text = CODE[:at] + rng.choice(["", *"Aa0+/:-é "]) + CODE[at + rng.choice([0, 1, 1, 40]) :]
        assert all(each == SAMPLE or isinstance(each, Refusal) for each in find(text))


def test_any_contents_are_refused_or_can_be_written_again():
    rng = Random(2)
    odd = [None, True, -1, 1.5, 10**400, "", "\ud800", "1/0", [], {}, [[]], {"a": None}]
    outcomes = set()
    for _ in range(2000):
        part = data = json.loads(json.dumps(SAMPLE))
        while isinstance(part, list) and part:
            parent, place = part, rng.randrange(len(part))
            part = parent[place] if rng.random() < 0.8 else None
        parent[place] = rng.choice(odd)
        (found,) = find(code_of(json.dumps(data).encode()))
        outcomes.add(type(found))
        assert isinstance(found, Refusal) or read(write_code(found)) == found
    assert outcomes == {Refusal, HandIn}
