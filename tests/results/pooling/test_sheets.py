"""Sheets as forms and teachers make them, added from code and corrected on the page."""

import csv
import io
import random
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

import cardlab as cl
from cardlab.files.unpacking import in_bytes
from cardlab.results.migrations.result_codes import ALPHABET
from cardlab.results.pooling.pool_page import Pooling
from cardlab.screens.explorers.asked import ask
from cardlab.text.refusal import Refusal
from tests.results.pooling.old_codes import code_of, fixed, with_check
from tests.results.pooling.test_pooling import SUITS, paste, results, student, uploaded
from tests.screens.explorers.test_experiment import HIGH, press

SHEETS = Path(__file__).with_name("sheets")
EXPECTED = list(csv.reader((SHEETS / "expected.tsv").read_text().splitlines(), delimiter="\t"))[1:]
A, B = cl.random_cards(cl.Deck([1, 2, 3]), 2, replace=True)
QUESTIONS = {"event": HIGH, "sum": A.number + B.number}
TWO = "name,yes,no\nTable 1,3,17\nTable 2,5,15\n"


def totals(*files, question=HIGH):
    teacher = uploaded(*files, question=question)
    assert teacher.text("cl-problem") == ""
    return teacher.screen.people, teacher.screen.deals


def workbook(*tabs, formats=()):
    book, file = Workbook(), io.BytesIO()
    for rows in tabs:
        tab = book.create_sheet()
        for row in rows:
            tab.append(row)
        for cell, style in formats:
            tab[cell].number_format = style
    book.save(file)
    return file.getvalue()


def zipped(name, text):
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr(name, text)
    return file.getvalue()


@pytest.mark.parametrize(("files", "question", "people", "deals"), EXPECTED)
def test_the_samples_give_their_totals(files, question, people, deals):
    pool = cl.pool(QUESTIONS[question])
    for name in files.split():
        pool.add(SHEETS / name)
    assert (pool.people, pool.deals) == (int(people), int(deals))
    assert f"{deals} deals from {people} p" in str(pool.description)


@pytest.mark.parametrize(
    "file",
    [
        TWO + "Mean,4,16\nMedian,4,16\n% yes,20%,\nTotal for 9A,8,32",
        TWO + "Class average,4.5,15.5\nTable 3,-,-\nTable 4,ABS,ABS\nTable 5,0,0",
        "name,yes,no\nWhole class,8,32\nTable 1,3,17\nTable 2,5,15",
        "class,name,yes,no\n9A,Table 1,3,17\n9A,Table 2,5,15\n9A Total,,8,32",
        "class,name,yes,no\n9A,Table 1,3,17\n9B,Table 1,5,15",
        "No.,First name,Last name,No. of yes,No. of no,% yes\n1,A,B,3,17,15%\n2,A,C,5,15,25%",
        (
            "Id,Email,Name,Total points,Yes,Points - Yes,Feedback - Yes,No,Points - No\n"
            "1,anonymous,,,3,0,,17,0\n2,anonymous,,,5,0,,15,0"
        ),
        (
            "Email Address,1. How many times did you get YES?,2. How many deals did you make?\n"
            "a@example.org,1,5\na@example.org,3,20\nb@example.org,5,20"
        ),
        "9A\nname,yes,no\nTable 1,3,17\n\n9B\nname,no,yes\nTable 2,15,5",
        "name,Y,N\nMean Machine 2,,\nTable 1,3,17\nTable 2,5,15",
        TWO.replace("17", "1.70E+01"),
        zipped("Form.csv", TWO),
        workbook(
            [["name", "yes", "no"], ["Table 1", 3, 17], ["Table 2", 5.0, "15"]],
            [["class", "yes", "no"], ["9A", 8, 32], ["Total", "=B2", "=C2"]],
        ),
    ],
    ids=lambda file: repr(file[-20:]) if isinstance(file, str) else "packed",
)
def test_other_sheets_of_two_people(file):
    assert totals(file) == (2, 40)


def test_a_forms_questions_name_their_results():
    file = "Name,How many 2s?,How many were a total of 3?,Tally [4],Sum = 5,6\nA,1,2,3,4,5"
    (result,) = results(uploaded(file, question=QUESTIONS["sum"]))
    assert result.counts == {"2": 1, "3": 2, "4": 3, "5": 4, "6": 5}


def test_a_workbooks_cells_are_read_as_they_are_shown():
    heading = ["Prediction (%)", "yes", "no"]
    teacher = uploaded(workbook([heading, [0.25, 3, 17]], formats=[("A2", "0%")]))
    assert results(teacher)[0].prediction == Fraction(1, 4)
    dated = workbook([heading, [46026, 3, 17]], formats=[("A2", "d-mmm")])
    assert "is a date" in uploaded(dated).text("cl-problem")
    assert '"=1+2" is not a count' in uploaded(workbook([heading, [5, "=1+2", 7]])).text(
        "cl-problem"
    )


def test_two_classes_may_share_a_name_or_a_tally(tmp_path):
    teacher = uploaded(TWO, "name,yes,no\nTable 1,3,17\nTable 9,1,19")
    assert teacher.screen.people == 4
    assert "same name as row 2 in sheet 1" in teacher.text("cl-rows-doubt")
    pool = cl.pool(HIGH)
    for name in "ab":
        (tmp_path / name).write_text("yes,no\n3,17")
    pool.add(tmp_path / "a")
    pool.add(tmp_path / "a")
    with pytest.warns(UserWarning, match="same numbers"):
        pool.add(tmp_path / "b")
    assert pool.people == 2


def test_a_form_with_no_names_is_exported_twice():
    first = "Timestamp,Yes,No\n3/2/2026 9:00:01,3,17\n3/2/2026 9:00:05,3,17\n"
    assert totals(first, first + "3/2/2026 9:00:09,3,17") == (3, 60)


def test_a_student_who_reloads_is_pointed_out_and_can_be_removed():
    teacher = paste(uploaded(), *(f"10:3{n} Table 4: {code_of(student())}" for n in range(2)))
    assert "same name" in teacher.text("cl-rows-doubt")
    assert press(teacher, "Code").screen.people == 1
    assert teacher.text("cl-rows-doubt") == teacher.text("cl-pool-added") == ""


def test_a_sheet_waits_until_it_is_corrected_or_approved():
    bad = TWO + "Table 3,lots,7"
    teacher = uploaded(bad)
    assert teacher.screen.people == 0
    assert press(teacher, "Row 2", "Count the ticked rows").screen.deals == 20
    assert press(teacher, "Remove this sheet", "Yes, remove it").screen.deals == 0
    assert totals(bad, bad.replace("lots", "3")) == (3, 50)


def test_a_typed_tally_is_checked_and_added_once():
    teacher = press(uploaded(), "Type in a tally")
    form = teacher.offering("submit")[1]
    teacher.send(form, "submit", {"2": "3"})
    assert 'no count for "no"' in teacher.text("cl-pool-hand-in")
    for _ in range(2):
        teacher.send(form, "submit", {"2": "3", "3": "7"})
    assert (teacher.screen.people, teacher.screen.deals) == (1, 10)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (TWO + "Table 3,3*4,7", "Row 4"),
        ("Table 1\t3\t17", "no headings"),
        ("9a.xlsx", "give a path"),
        ("\ufdfa" * 1_000_001, "1,000,000 characters"),
        (b"yes,no\n" + b"1,2\n" * 240_000, "20,000 rows"),
        (zipped("xl/sharedStrings.xml", " " * 6_000_000), "5 MB when unpacked"),
        (zipped("content.xml", ""), "as an Excel workbook"),
    ],
    ids=range(7),
)
def test_add_refuses_and_changes_nothing(content, said, tmp_path):
    pool = cl.pool(HIGH)
    if isinstance(content, bytes):
        (tmp_path / "file").write_bytes(content)
    with pytest.raises(ValueError, match=said):
        pool.add(content if isinstance(content, str) else tmp_path / "file")
    assert pool.collection.batches == []


PIECES = [
    *(
        each.encode()
        for each in ("Total", "yes", "no", "got 2-2", "½", "1e99", "9" * 70, "²", "1/0")
    ),
    *(b",", b";", b"\t", b"\n", b'"', b"\0", b"\xff", b"-", b"%", b"prediction", b"deals", b""),
]


def damaged_sheet(rng, mark):
    file = bytearray(rng.choice(sorted(SHEETS.iterdir())).read_bytes())
    for _ in range(rng.randrange(6)):
        at = rng.randrange(len(file) + 1)
        file[at : at + rng.choice([0, 1, 2, 9])] = rng.choice(PIECES)
    return bytes(file)


def sound_nonsense(rng, mark):
    digits = rng.choice([ALPHABET, ALPHABET[:4], ALPHABET[:3] + "Y"])
    body = "".join(rng.choices(digits, k=rng.choice([5, 6, 7, 8, 10, 12, 300])))
    return with_check(f"X{fixed(len(body) + 14, 2)}{mark}2345{rng.choice('67')}{body}").encode()


def use_at_random(screen, rng, make):
    pool = screen.collection
    pool.clear()
    for _ in range(3):
        with suppress(Refusal):
            pool.add(in_bytes("The file", make(rng, pool.mark)))
        screen._review._show(pool.latest)
        for batch in pool.batches:
            pool.tick(rng.choice(batch.lines), rng.random() < 0.7)
            if hasattr(batch, "meanings"):
                column = rng.randrange(len(batch.meanings))
                pool.choose_column(batch, column, rng.choice(pool.columns.choices()))
                pool.approve(batch)
        screen.draw()
        assert screen.people <= screen.deals


@pytest.mark.parametrize("make", [damaged_sheet, sound_nonsense])
@pytest.mark.parametrize("question", [*QUESTIONS.values(), SUITS])
def test_any_input_is_read_or_refused(question, make):
    screen = Pooling(ask(question))
    for seed in range(40):
        use_at_random(screen, random.Random(seed), make)
