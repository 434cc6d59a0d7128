"""Result codes: copied well or badly, and read again."""

import random
from fractions import Fraction
from itertools import combinations

import pytest

import cardlab as cl
from cardlab.results.finding import pasted
from cardlab.results.migrations import result_codes
from cardlab.results.migrations.result_codes import ALPHABET, Entry, mark_of, read_code
from cardlab.results.pooling.collection import Collection
from cardlab.screens.explorers.asked import Asked, fingerprint
from cardlab.screens.explorers.class_results import Result
from tests.results.pooling.old_codes import with_check, write_code

HAND = cl.random_hand(cl.CUBE, 4)
HIGH = HAND.sum("number") >= 10
A, B = cl.random_cards(cl.STANDARD, 2, replace=True)
POKER = cl.random_hand(cl.STANDARD, 5).pattern("rank")
CODE = "X2TC-N56D-EPT2-3659-F66"
RESULT = Result({"yes": 3, "no": 7}, Fraction(1, 4))

# Every later release must read these. Never change one.
VERSION_1 = [
    (CODE, HIGH, None, RESULT),
    (
        "X397-DK6D-EPT2-XM5N-TJPR-P8NR-YW4N-EH",
        HIGH,
        HAND.count(face="J") == 0,
        Result({"yes": 4321, "no": 20000}, Fraction(333, 1000)),
    ),
    (
        "X34Y-FJ6D-EPT2-3455-4H7M-33FR-N",
        A.rank - B.rank,
        None,
        Result({"-3": 2, "0": 5, "12": 1}, Fraction(-1, 2)),
    ),
    (
        "X3DD-5H6D-EPT2-3445-4835-25W6-X5P6-3D5K",
        POKER,
        None,
        Result({"2-1-1-1": 6, "1-1-1-1-1": 3, "4-1": 1}, Fraction(1, 2), "2-1-1-1"),
    ),
]


def collection(question=HIGH, given=None):
    return Collection(Asked(question, given, "A question"), lambda mark: None)


def paste(pool, text):
    return pool.add(pasted("The text", text))


@pytest.mark.parametrize(("code", "question", "given", "result"), VERSION_1)
def test_codes_of_version_1_are_read(code, question, given, result):
    pool = collection(question, given)
    assert paste(pool, code) == []
    assert pool.results == [result]


@pytest.mark.parametrize("gap", ["-", " ", ""])
@pytest.mark.parametrize("sample", [VERSION_1[0], VERSION_1[2]])
def test_every_slip_is_pointed_out(sample, gap):
    code, pool = sample[0].replace("-", ""), collection(sample[1])
    slips = {code[:n] + c + code[n + 1 :] for n in range(len(code)) for c in [*ALPHABET, "O", ""]}
    slips |= {code[:n] + code[n + 1] + code[n] + code[n + 2 :] for n in range(len(code) - 1)}
    for slip in sorted(slips - {code}):
        written = result_codes.grouped(slip).replace("-", gap)
        problems = paste(pool, f"Hello\n10:32 Table 4: {written}")
        assert [each[:7] for each in problems] == ["Line 2:"], written
        assert written[-9:] in problems[0]
    assert pool.results == []


def test_the_check_catches_a_swap_at_any_distance():
    code = list(CODE.replace("-", ""))
    for a, b in combinations(range(len(code)), 2):
        swapped = code.copy()
        swapped[a], swapped[b] = code[b], code[a]
        assert result_codes.is_sound("".join(swapped)) == (swapped == code)
    assert 1 not in [pow(len(ALPHABET), n, result_codes._PRIME) for n in range(1, 23**2 - 1)]


@pytest.mark.parametrize(
    "text",
    [
        CODE.lower(),
        " ".join(CODE),
        CODE.replace("-", "\u2013"),
        CODE.replace("-", "\n", 1),
        CODE.replace("-", "\u200b").replace("2", "z").replace("5", "S"),
        f'2026-03-04 10:32,"Table 2",max2@example.org,"{CODE}",thanks',
        f"mine is{CODE}thanks",
        f"x 2 is the next one. Call 555-0100-22-33 for a well-to-do-looking x2 deck\n{CODE}",
        "id 3f2b8c9e-77d2-4c3e-9f6d-2c4e8d7f3b5a " + CODE,
    ],
)
def test_a_code_is_found_however_it_is_written(text):
    pool = collection()
    assert paste(pool, text) == []
    assert pool.results == [RESULT]


def test_any_result_comes_back_as_it_was():
    rng, question = random.Random(1), fingerprint(A.rank - B.rank, None, "number")
    for _ in range(200):
        labels = rng.sample([*question.labels, "1/3", "-1,234.5"], rng.randrange(12))
        counts = {label: rng.randrange(10 ** rng.randrange(1, 7)) for label in labels}
        guess = Fraction(rng.randrange(-999, 999), rng.randrange(1, 999))
        entry = Entry(rng.randrange(23**5), rng.randrange(20), Result(counts, guess))
        assert read_code(write_code(entry, question).replace("-", ""), question) == entry


def test_a_question_is_known_by_its_answers_and_not_its_words():
    def mark(question, given=None, kind="event"):
        return mark_of(fingerprint(question, given, kind))

    again = cl.random_hand(cl.CUBE, 4).apply(lambda cards: sum(c.number for c in cards) > 9)
    assert mark(HIGH) == mark(HIGH.named("a big hand")) == mark(again)
    assert mark(POKER, kind="category") == mark(POKER.map(lambda p: f"a {p}"), kind="category")
    others = [mark(HAND.sum("number") >= 11), mark(~HIGH), mark(HIGH, HAND.count(face="J") == 0)]
    assert len({mark(HIGH), *others}) == 4


def test_a_later_version_is_named_as_one():
    code = with_check("Y" + CODE.replace("-", "")[1:-3])
    assert "newer cardlab" in paste(collection(), result_codes.grouped(code))[0]


@pytest.mark.parametrize("body", ["23264", "27364", "YYYYY"])
def test_a_sound_code_with_impossible_numbers_is_refused(body):
    pool = collection()
    assert "mistyped" in paste(pool, with_check(CODE.replace("-", "")[:11] + body))[0]
    assert pool.results == []
