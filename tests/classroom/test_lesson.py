"""Each kind of activity, from the teacher's start to the download."""

import csv
import io
import re

import cardlab as cl
from cardlab.course import exercises_of
from tests.classroom.at_tables import fresh
from tests.screens.support import name_of

TIE = {"notebook": "games/cubic-battle"}  # its exact answer is 3/13


def facts(teacher):
    rows = csv.DictReader(io.StringIO(teacher.csv().removeprefix("\ufeff")))
    return {(row["student"], row["item"]): row["value"] for row in rows}


def finish_game(page):
    page.settle()
    while not page.text("cl-verdict"):
        page.click(page.enabled()[0])
        page.settle()


def test_an_experiment_is_pooled_and_revealed_when_the_teacher_says(room):
    teacher, board = room.teacher(), room.projector()
    screen, paper = room.student("Zoë"), room.student("=1+1")
    teacher.start(**TIE)
    for page, guess in ((screen, "10%"), (paper, "1 in 2")):
        page.until("predict")
        page.submit("predict", prediction=guess)
    screen.click("Deal 1")
    screen.click("Deal 9")
    assert screen.enabled("cl-lab-buttons") == []
    paper.submit("tally", n0="99", n1="1")
    paper.submit("tally", n0="7", n1=" 23 ")

    hits = int(re.search(r"It happened in (\d+) of 10", screen.words())[1])
    board.until(f"40 deals from 2 people: {(hits + 7) / 40:.1%}".replace(".0%", "%"))
    assert "Predictions (2)" in board.words()
    assert "2 joined, 2 finished" in board.words()
    for page in (screen, paper, board):
        assert "3/13" not in page.screen.everything()
    assert "Zoë" not in board.screen.everything() + paper.screen.everything()

    teacher.click("Show the exact answer")
    board.until("Exactly: 3/13")
    screen.until("The exact chance is 3/13")
    found = facts(teacher)
    assert found["Zoë", "prediction"] == "0.1"
    assert found["'=1+1", "deals on paper that gave yes"] == "7"
    assert float(found["Zoë", "estimate"]) == hits / 10

    teacher.click("End this activity")
    screen.until("will start something soon")
    teacher.click("Show")
    assert "40 deals from 2 people" in teacher.words()


def test_someone_who_joins_after_the_answer_can_finish(room):
    teacher = room.teacher()
    teacher.start(**TIE)
    teacher.click("Show the exact answer")
    room.student("Late").click("Deal 10")
    assert "1 joined, 1 finished" in room.teacher().words()


def test_a_conditional_experiment_reads_the_same_everywhere(room):
    teacher = room.teacher()
    teacher.start(notebook="lessons/probability-5-independence")
    kept, pages = 0, [room.student(name) for name in "ABCD"]
    for page in pages:
        page.submit("predict", prediction="1/2")
        page.click("Deal 10")
    found = facts(teacher)
    for name in "ABCD":
        kept += int(found[name, "counted"])
        assert found[name, "dealt"] == "10"
        assert f"{name} ● ✓ 10 dealt, {found[name, 'counted']} counted" in teacher.words()
    rule = f"A deal counts only if {found['A', 'condition']}."
    total = f"40 dealt, {kept} counted"
    assert kept < 40
    assert found["", "the whole class"] == f"{total}. {rule}"
    assert f"{total}. {rule}" in teacher.words()
    assert f"{rule} {total}, from 4 people" in room.projector().words()


def test_a_question_from_the_builder(room):
    teacher, page = room.teacher(), room.student("A")
    teacher.start(kind="question", deals="100")
    page.until("What is the chance that")
    page.submit("predict", prediction="1/2")
    for _ in range(10):
        page.click("Deal 10")
    teacher.until("✓ 100 deals")


def test_a_shared_deal_is_kept_secret_until_the_teacher_says(room):
    teacher = room.teacher()
    one, other = room.student("A"), room.student("B")
    teacher.start(kind="game", same="yes")
    hands = []
    for page in (one, other):
        page.until("Duel 1")
        hands.append([name_of(node) for node in page.offering("click", "cl-hand")])
    assert hands[0] == hands[1]
    finish_game(one)
    sent = one.screen.everything()
    assert not re.search(r"Deal \d|Save game|Undo|saved game", sent)

    teacher.until("The class has won")
    teacher.click("Show the deal numbers")
    one.until("Save game")
    end = cl.loads(one.click("Save game")["download"]["text"])
    assert [card.label for card in end.game.deal(end.seed).view(0).hand] == hands[0]
    assert facts(teacher)["A", "game 1 score"] == str(end.scores[0])
    other.click("Jack" if "Jack" in hands[0][0] else hands[0][0])
    assert str(end.seed) not in other.screen.everything()

    one.click("Play again")
    finish_game(one)
    teacher.until("of 2 games")


def test_different_deals_differ(room):
    pages = [room.student(name) for name in "AB"]
    room.teacher().start(kind="game")
    for page in pages:
        page.until("Duel 1")
    assert pages[0].nodes("cl-hand") != pages[1].nodes("cl-hand")


def test_the_teacher_sees_which_wrong_answers_were_common(room):
    lesson = "probability-1-outcomes"
    teacher, board = room.teacher(), room.projector()
    pages = [room.student(name) for name in "AB"]
    teacher.start(kind="exercises", lesson=lesson)
    for page in pages:
        page.until("Your answer")
        page.submit("answer 0 0", answer="0.987")
    teacher.until("1 2 Some other wrong answer")
    assert facts(teacher)["A", "exercise 1 wrong answer"] == "“0.987”"

    pages[0].click("Hint")
    pages[0].click("Show me how")
    assert "The answer is" in pages[0].words()
    assert "The answer is" not in pages[1].screen.everything()
    assert f"0 of {sum(exercises_of(lesson).marks)} marks" in teacher.words()
    board.until("2 people have begun")
    assert "wrong" not in board.words()


def test_a_lessons_tally_is_pooled_for_students_and_the_projector(room):
    teacher = room.teacher()
    teacher.start(kind="lesson", **{"whole lesson": "lessons/probability-1-outcomes"})
    teacher.click(teacher.keyed("step 6"))
    pages = [room.student(name) for name in ("One", "Two")]
    for page in pages:
        finish_game(page)
    assert "The whole class" in fresh(pages[0]).words()
    assert re.findall(r"total\s*(\d+)", pages[0].words()) == ["7", "14"]
    assert re.findall(r"total\s*(\d+)", room.projector().words()) == ["14"]
