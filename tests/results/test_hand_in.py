"""A hand-in's file and code, as people really pass them on."""

import csv
import io
import json
import zlib
from base64 import b64decode, b64encode
from pathlib import Path
from random import Random
from textwrap import fill

import pytest

from cardlab.questions.attempt import Attempt, Version
from cardlab.results.hand_in import HandIn, Item, find, read, write_code, write_file
from cardlab.text.refusal import Refusal

SAVED = Path(__file__).with_name("saved")
ACES = Version(str(2**70), 0, "5d41402abc", "Two aces?")
TRIED = Attempt().then("try", ACES, "1/3").then("hint", ACES).then("try", ACES, "1/221")
WHY = Attempt().then("write", Version("", 0, "7d793037a1", "Why?"), '=1+1, "so"\n🂡')
DEALS = json.dumps({"counts": {"yes": 3, "no": 7}, "prediction": "1/3", "pick": ""})
DEALT = Attempt().then("write", Version("", 0, "123", "An ace?"), DEALS)
SAMPLE = HandIn(
    "Student Å",
    "2026-03-02T16:05:00+01:00",
    "0123456789abcdef",
    "Aces: a start",
    "aces.ipynb",
    items=(
        Item("set", "two_aces", "exercise", TRIED),
        Item("why", "ask-7d793037a0", "ask", WHY),
        Item("deal", "experiment-1", "experiment", DEALT),
    ),
)
CODE = write_code(SAMPLE)


def code_of(plain, version=2):
    packed = zlib.compress(plain)
    body = b64encode(packed + zlib.crc32(packed).to_bytes(4)).decode()
    return f"CARDLAB-HAND-IN-{version}:{body}:END"


@pytest.mark.parametrize("name", ["hand-in-1.txt", "hand-in-1-code.txt", "hand-in-2.txt"])
def test_each_version_opens_whole(name):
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
        (CODE.replace("-2:", "-3:"), "newer cardlab"),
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
        write_code(SAMPLE._replace(items=SAMPLE.items * 167))


def test_a_changed_code_is_never_misread():
    rng = Random(1)
    for _ in range(2000):
        at = rng.randrange(len(CODE))
        text = CODE[:at] + rng.choice(["", *"Aa0+/:-é "]) + CODE[at + rng.choice([0, 1, 1, 40]) :]
        assert all(each == SAMPLE or isinstance(each, Refusal) for each in find(text))


@pytest.mark.parametrize("version", [1, 2])
def test_any_contents_are_refused_or_can_be_written_again(version):
    body = (SAVED / f"hand-in-{version}.txt").read_text("utf-8").split(":")[-2]
    plain = zlib.decompress(b64decode(f"{body}=="))
    rng, outcomes = Random(2), set()
    odd = [None, True, -1, 1.5, 10**400, "", "\ud800", "1/0", [], {}, [[]], {"a": None}]
    for _ in range(1000):
        part = data = json.loads(plain)
        while isinstance(part, list | dict) and part:
            parent = part
            place = rng.choice([*part] if isinstance(part, dict) else range(len(part)))
            part = parent[place] if rng.random() < 0.85 else None
        parent[place] = rng.choice(odd)
        (found,) = find(code_of(json.dumps(data).encode(), version))
        outcomes.add(type(found))
        assert isinstance(found, Refusal) or read(write_code(found)) == found
    assert outcomes == {Refusal, HandIn}
