"""Schools' downloads and forms' exports: who sent what, and what must not stop the rest."""

from base64 import b64encode
from pathlib import Path
from random import Random

import pytest

from cardlab.lessons.reader import read
from cardlab.results.hand_in import write_code, write_file
from cardlab.results.marking.page import MarksPage
from tests.results.marking.support import hand_in, zipped
from tests.screens.support import Visitor

SAMPLES = Path(__file__).with_name("samples")  # their hand-ins are of version 1
SUMS = SAMPLES / "two-sums.ipynb"


def marked(file):
    marks = MarksPage(SAMPLES / file, [SUMS, SAMPLES / "dice.ipynb"])
    return {row["Name"]: row for row in marks.rows}, marks.problems


def work(name, seed=1):
    return hand_in(read(SUMS), name, lambda _: ["right"], seed, SUMS.name)


def photo(size):
    return b"\xff\xd8\xff" + Random(0).randbytes(size)


@pytest.mark.parametrize(
    ("file", "sender"), [("canvas-renamed.zip", "daledan"), ("blackboard.zip", "Dan Dale")]
)
def test_one_account_is_one_row_and_a_classmates_name_is_noted(file, sender):
    rows, problems = marked(file)
    assert (list(rows), problems) == (["Ann Able", "Ben Best", "Cat Cole"], [])
    assert "The best of 2 separate works" in rows["Ann Able"]["Notes"]
    assert (rows["Ben Best"]["Notes"], rows["Cat Cole"]["Notes"]) == (
        None,
        f"Sent in by “{sender}”.",
    )


def test_blind_marking_and_an_empty_text_entry_need_no_note(tmp_path):
    rows, problems = marked("moodle-blind.zip")
    assert ([row["Notes"] for row in rows.values()], problems) == ([None, None], [])
    files = {
        "Teilnehmer_7_assignsubmission_file/a.txt": write_file(work("Ann Able")),
        "Teilnehmer_7_assignsubmission_onlinetext/onlinetext.html": "<html><body></body></html>",
    }
    (tmp_path / "a.zip").write_bytes(zipped(files))
    rows, problems = marked(tmp_path / "a.zip")
    assert (rows["Ann Able"]["Notes"], problems) == (None, [])


@pytest.mark.parametrize(
    "path", ["Submitted files/Ann Able/Sums/Version {}/a.txt", "able2ann_101_900{}_a.txt"]
)
def test_other_layouts_give_the_account(path, tmp_path):
    files = {path.format(n): write_file(work("Ann Able", n)) for n in (1, 2)}
    (tmp_path / "a.zip").write_bytes(zipped(files))
    assert list(marked(tmp_path / "a.zip")[0]) == ["Ann Able"]


def test_a_forms_email_is_kept():
    rows, _ = marked("google-form.csv")
    assert [row["Email"] for row in rows.values()] == ["a@example.org", "d@example.org"]


def test_one_code_from_two_senders_gives_both():
    rows, _ = marked("one-code-twice.csv")
    assert rows["Ann Lee"]["Notes"].startswith("The same work as Bo Chen")
    assert rows["Bo Chen"]["Notes"].startswith("Handed in as “Ann Lee”. The same work as Ann Lee")


def test_a_later_blank_hand_in_loses_nothing():
    [row] = marked("blank-after-full-marks.zip")[0].values()
    assert (row["Points"], row["Out of"]) == (6, 6)
    assert row["Notes"].endswith("Not counted: 2026-03-03 16:00 (0 marks).")


def test_a_cell_that_was_not_run_is_not_tried():
    rows, problems = marked("skipped-cell.txt")
    assert [rows["Ann"][each] for each in ("Points", "Out of", "Not tried")] == [1, 4, 3]
    assert (rows["Ann"]["Notes"], problems) == (None, [])


def test_one_huge_code_does_not_stop_a_form(tmp_path):
    huge = f"CARDLAB-HAND-IN-1:{'A' * 142_000}:END"
    text = f"Name,Code\nBo,{huge}\nanonymous,{write_code(work('Ann'))}\n"
    (tmp_path / "form.csv").write_text(text)
    rows, [problem] = marked(tmp_path / "form.csv")
    assert (rows["Ann"]["Points"], rows["Ann"]["Notes"]) == (2, None)
    assert problem.startswith("form.csv, row 2 (Bo): This hand-in is damaged")


def test_a_large_photo_or_a_bomb_does_not_stop_a_zip_that_comes_in_pieces():
    files = {
        "a.jpg": photo(7_100_000),
        "b.txt": bytes(51_000_000),
        "c.txt": write_file(work("Ann")),
    }
    content, teacher = zipped(files), Visitor(MarksPage((), SUMS))
    for start in (0, 4_000_000):
        piece = b64encode(content[start : start + 4_000_000]).decode()
        sent = {"name": "9a.zip", "content": piece, "start": start, "more": not start}
        teacher.send(teacher.offering("file")[0], "file", sent)
    assert [row["Points"] for row in teacher.screen.rows] == [2]
    assert [each.split(":")[0] for each in teacher.screen.problems] == [
        "9a.zip/a.jpg",
        "9a.zip/b.txt",
    ]
    teacher.send(teacher.offering("file")[0], "file", sent)
    assert "did not arrive whole" in teacher.text("cl-problem")


def test_a_result_code_is_sent_to_the_pool_page(tmp_path):
    (tmp_path / "result.txt").write_text("X2TC-N56D-EPT2-3659-F66")
    assert "Pool a class’s results" in marked(tmp_path / "result.txt")[1][0]
