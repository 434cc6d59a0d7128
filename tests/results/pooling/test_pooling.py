"""From a student's experiment, or a spreadsheet, to the teacher's pooled view."""

import json
from fractions import Fraction

import pytest

import cardlab as cl
from cardlab.files.unpacking import LARGEST_FILE
from cardlab.lessons.contents import NOTEBOOKS
from cardlab.questions.attempt import Version
from cardlab.results.hand_in import HandIn, write_file
from cardlab.results.menus import pool_menu
from cardlab.results.pooling import collection
from cardlab.results.pooling.pool_page import Pooling
from cardlab.screens.explorers.asked import ask
from cardlab.screens.explorers.class_results import Result
from tests.results.marking.support import TIME, hand_in_of, written, zipped
from tests.results.pooling.old_codes import code_of
from tests.screens.explorers.test_experiment import HAND, HIGH, TOTAL, predict, press, started
from tests.screens.support import Visitor, attribute

SUITS = HAND.pattern("suit")
SHEET = "name,prediction,yes,no\nTable é,0.25,3,7\nTable 2,1/2,1,9\n"
TALLIES = [Result({"yes": 3, "no": 7}, Fraction(1, 4)), Result({"yes": 1, "no": 9}, Fraction(1, 2))]


def student(question=HIGH):
    return press(started(question), "Deal 10")


def paste(teacher, *lines):
    teacher.send(teacher.offering("submit")[0], "submit", {"codes": "\n".join(lines)})
    return teacher


def uploaded(*files, question=HIGH):
    teacher = Visitor(Pooling(ask(question)))
    for file in files:
        teacher.upload(file.encode() if isinstance(file, str) else file)
    return teacher


def results(teacher):
    return teacher.screen.collection.results


@pytest.mark.parametrize("question", [HIGH, TOTAL, TOTAL / 3, SUITS])
def test_a_code_and_its_file_carry_the_same_result(question):
    one = student(question)
    teacher = uploaded(f"{code_of(one)}\n", question=question)
    (result,) = results(paste(teacher, code_of(one)))
    assert sorted(result.counts.values()) == sorted(one.screen.totals.times.values())
    assert result.prediction == Fraction(1, 4)
    assert teacher.text("cl-pool-total").startswith("10 deals from 1 person")


def test_students_with_the_same_numbers_both_count_and_a_repeat_does_not():
    one, other = code_of(student()), code_of(student())
    teacher = paste(Visitor(Pooling(ask(HIGH))), one, other, one.lower())
    assert results(teacher)[0] == results(teacher)[1]
    assert teacher.text("cl-pool-added") == "✓ Added 2 new results. Left out 1 repeat."


@pytest.mark.parametrize("way", [1, -1])
def test_a_later_code_wins_in_either_order(way):
    one = student()
    codes = [code_of(one), code_of(press(one, "Deal 10"))]
    teacher = paste(Visitor(Pooling(ask(HIGH))), *codes[::way])
    assert teacher.text("cl-pool-total").startswith("20 deals from 1 person")
    press(predict(press(one, "Show the exact answer", "Start again")), "Deal 1")
    paste(teacher, *[*codes, code_of(one)][::way])
    assert teacher.text("cl-pool-total").startswith("1 deal from 1 person")


def test_the_answer_waits_for_the_teacher_and_starting_again_asks_first():
    teacher = uploaded(SHEET)
    assert "163/975" not in json.dumps(teacher.description)
    press(teacher, "Show the exact answer")
    assert teacher.text("cl-pool-total") == "20 deals from 2 people: 20%. Exactly: 163/975 ≈ 16.7%"
    assert results(press(teacher, "Start again", "Keep the results")) == TALLIES
    assert results(press(teacher, "Start again", "Remove every result")) == []


def test_the_menu_has_the_shipped_experiments_and_names_a_stray_code():
    teacher = Visitor(Pooling(pool_menu(NOTEBOOKS)))
    names = [attribute(node, "value") for node in teacher.nodes() if node["tag"] == "option"][1:]
    code = code_of(student())
    teacher.send(teacher.offering("change")[0], "change", names[0])
    assert "four cards add up to 10" in paste(teacher, code).text("cl-problem")
    assert results(teacher) == []
    right = next(name for name in names if name.startswith("Predict, then deal"))
    teacher.send(teacher.offering("change")[0], "change", right)
    assert len(results(paste(teacher, code))) == 1
    pools = [pool for name in names for pool in teacher.screen._open(name).values()]
    assert len({pool.mark for pool in pools}) == len({pool._question for pool in pools}) > 20


@pytest.mark.parametrize(
    "file",
    [
        SHEET,
        SHEET.encode("utf-8-sig"),
        SHEET.encode("cp1252"),
        SHEET.replace(",", "\t").encode("utf-16"),
        SHEET.replace("\n", "\r").upper(),
        "sep=;\r\n" + SHEET.replace(",", ";").replace(".", ","),
        "Our class, in March\n,,,\n" + SHEET.replace("\n", "\n\n") + "Absent,,,\n",
        SHEET + "TOTAL,,4,16\nAverage,0.375,2,8\n",
        SHEET + ",,4,16\n",
        SHEET + "Total,,,16\n",
        "Deals;Yes;Prediction (%)\n10;3,0;25\n10;1;50\n",
    ],
)
def test_tallies_are_read_as_spreadsheets_save_them(file):
    teacher = uploaded(file, file)
    assert (teacher.text("cl-problem"), results(teacher)) == ("", TALLIES)


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("Table 3,25,3,7", "Do you mean 25%?"),
        ("Table 3,0,25,3,7", "more cells"),
        ("Table 3,,3,", 'no count for "no"'),
        ("Table 3,,2.5,7", '"2.5"'),
        ("Table 3,,-1,7", "not a count"),
        ("Table 3,,1.000,7", "Do you mean 1000?"),
        ("Table 3,,1000000,1", "1,000,000 deals"),
        ("table 2,,3,7", "same name as row 3"),
        ("Total,,4,15", "do not add up"),
        ("Zusammen,,4,16", "sum of the rows above"),
    ],
)
def test_a_doubtful_row_is_named_and_nothing_is_imported(row, said):
    teacher = uploaded(f"{SHEET}\n{row}\n")
    assert teacher.text("cl-problem").startswith("Row 5: ")
    assert said in teacher.text("cl-problem")
    assert results(teacher) == []


@pytest.mark.parametrize(
    ("question", "row", "result"),
    [
        (HIGH, "A,1/4,3,7", TALLIES[0]),
        (TOTAL, "A,7.5,1,,2", Result({"4": 1, "6": 2}, Fraction(15, 2))),
        (SUITS, "A,got 2-2,5,,1", Result({"2-1-1": 5, "3-1": 1}, None, "2-2")),
    ],
)
def test_the_template_can_be_filled_in(question, row, result):
    template = uploaded(question=question).click("Get a tally template").text
    assert results(uploaded(template + row, question=question)) == [result]


def test_a_result_that_cannot_happen_is_refused():
    teacher = uploaded("name,4,13\nA,1,2", question=TOTAL)
    assert teacher.text("cl-problem").startswith('Row 1: "13" is not a result')


def test_a_corrected_sheet_replaces_its_rows_and_a_bad_file_stays_reported():
    teacher = uploaded(SHEET, b"PK\x03\x04", SHEET.replace("1,9", "2,8"))
    assert [each.counts["yes"] for each in results(teacher)] == [3, 2]
    assert "is damaged" in teacher.text("cl-problem")


def test_anonymous_rows_each_count():
    teacher = uploaded("Email,Name,Yes,No\n" + "anonymous,anonymous,3,17\n" * 2 + ",Anonymous,1,9")
    assert (teacher.text("cl-problem"), teacher.screen.people) == ("", 3)


@pytest.mark.parametrize("way", [1, -1])
def test_hand_ins_are_pooled_and_a_students_furthest_counts(way):
    version = Version("", 0, str(ask(HIGH).fingerprint.number), "High?")

    def file(work, yes):
        item = written("e", "e", "experiment", version, json.dumps({"counts": {"yes": yes}}))
        return write_file(HandIn("Ann", TIME, work, "Lesson", "", (), (item,)))

    files = [file("a", 5), zipped({"1.txt": file("a", 7), "2.txt": file("b", 1)})]
    teacher = uploaded(*files[::way])
    (again := Pooling(ask(HIGH))).restore(json.loads(json.dumps(teacher.screen.keep())))
    again.add(file("b", 1))
    assert (teacher.screen.people, teacher.screen.deals) == (again.people, again.deals) == (2, 8)
    assert "no result for this" in uploaded(files[0], question=TOTAL).text("cl-problem")


def test_one_paste_may_have_hand_ins_and_short_codes():
    teacher = paste(
        uploaded(), code_of(student()), hand_in_of(student().screen), code_of(student())
    )
    assert (teacher.text("cl-problem"), teacher.screen.people) == ("", 3)


def test_limits_are_kept():
    assert "is empty" in uploaded(b"").text("cl-problem")
    assert "up to 7 MB" in uploaded(b" " * (LARGEST_FILE + 1)).text("cl-problem")
    teacher = paste(uploaded(), " " * (collection.MOST_TEXT + 1))
    assert "1,000,000 characters" in teacher.text("cl-problem")
    teacher = uploaded("yes,no\n" + "1,2\n" * (collection.MOST_PEOPLE + 1))
    assert "up to 2,000" in teacher.text("cl-problem")
    assert results(teacher) == []


def test_pool_needs_a_question_about_cards():
    with pytest.raises(TypeError, match="question too"):
        cl.pool(given=HIGH)
    with pytest.raises(TypeError, match="does not depend on any cards"):
        cl.pool("ten or more")
