"""A teacher's own notebook, a tournament of its game at two tables, and a row of marks each."""

import csv
import io
import re

import pytest
from playwright.sync_api import expect

from tests.browser.tables import ENABLED, PHONE, fits_the_window, moving_on
from tests.classroom.own_lesson import SECRET, class_with, write

NAMES = ("Ada", "Bo", "Cy", "Zoë")


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def shows(page, words):
    expect(page.locator("main")).to_contain_text(words)


def answer(teacher, phones, name, typed, sign):
    """Answer the first exercise, and wait for its sign in the teacher's grid."""
    phones[name].get_by_label("Your answer").first.fill(typed)
    phones[name].get_by_role("button", name="Check").first.click()
    row = teacher.locator(".cl-teach-grid tr", has=teacher.get_by_text(name, exact=True))
    expect(row.locator("td[data-state]", has_text=sign)).to_have_count(1)


def teach(teacher, board, phones, axe):
    ada, bo = phones["Ada"], phones["Bo"]
    teacher.get_by_role("radio", name="A whole lesson").check()
    teacher.get_by_role("combobox", name="Notebook").select_option(label="Kings and threes")
    shows(teacher, "Warm up")
    press(teacher, "Start")
    for page in (board, *phones.values()):
        shows(page, "Today we add chances.")
        expect(page.get_by_role("img", name="Two circles")).to_be_visible()
        expect(page.locator("math")).to_be_visible()

    press(teacher, "Next step")
    for phone in (ada, bo):
        phone.get_by_label("First, predict").fill("1/2")
        press(phone, "Lock it in")
        press(phone, "Deal 10")
    shows(board, "20 deals from 2 people")
    assert SECRET not in ada.content()

    teacher.get_by_role("button", name=re.compile(r"^\d Practise")).click()
    answer(teacher, phones, "Ada", "42", "✓")
    for tries, wrong in enumerate(("13", "36", "48"), 1):
        answer(teacher, phones, "Bo", wrong, f"✗{tries}")
    answer(teacher, phones, "Cy", "41", "✗1")
    shows(phones["Cy"], "A right answer now earns ½ mark.")
    answer(teacher, phones, "Cy", "42", "✓1")
    shows(phones["Cy"], "You earned ½ of 1 mark.")
    stuck = teacher.locator('.cl-teach-chip[data-flag="stuck"]')
    expect(stuck).to_have_text([re.compile("Bo 3 wrong")])
    stuck.click()
    shows_bo = teacher.get_by_role("complementary", name="One student")
    expect(shows_bo.locator(".cl-teach-screen")).to_contain_text("Six times seven?")
    axe(teacher)
    press(teacher, "Close")

    press(teacher, "Pause everyone")
    shows(bo, "Your teacher has paused the class")
    press(teacher, "Paused: carry on")
    expect(bo.get_by_text("Your teacher has paused the class")).to_have_count(0)


def pairs_on(board, number):
    shows(board, f"Round {number} of 2: 2 tables playing")
    names = board.get_by_role("list", name="Pairings").locator("bdi").all_inner_texts()
    assert sorted(names) == sorted(NAMES)
    return [names[:2], names[2:]]


def move(phone):
    """Wait for this player's turn, and take it. Returns False if the game is over instead."""
    cards, news = phone.locator(ENABLED), phone.locator(".cl-cup-note")
    expect(cards.or_(news).first).to_be_visible()
    if news.count():
        return False
    moving_on(
        phone, lambda: cards.first.click(position={"x": 8, "y": 14})
    )  # quick taps count as one
    return True


def play_out(phones, first, second):
    """Returns the winner. In this game, whoever makes the last move loses."""
    while move(phones[first]):
        first, second = second, first
    shows(phones[first], "You won.")
    shows(phones[second], "You lost.")
    return first


@pytest.mark.full
def test_a_lesson_a_tournament_and_the_marks(new_page, axe, tmp_path):
    notebooks = write(tmp_path / "mine" / "kings.ipynb").parent
    with class_with(tmp_path, notebooks) as room:
        teacher = new_page()
        teacher.goto(room.address)
        with teacher.expect_popup() as opened:
            teacher.get_by_role("link", name="Open the projector’s page").click()
        board = opened.value
        phones = {name: new_page(**PHONE, reduced_motion="reduce") for name in NAMES}
        for name, phone in phones.items():
            phone.goto(f"{room.url}/?code={room.code}")
            phone.get_by_label("Your nickname").fill(name)
            press(phone, "Join")
        shows(teacher, "4 joined")
        teach(teacher, board, phones, axe)

        teacher.get_by_role("radio", name="A tournament").check()
        teacher.get_by_label("Games each").select_option("2")
        teacher.get_by_role("combobox", name="Game", exact=True).select_option(label="Eleven")
        expect(teacher.get_by_role("combobox", name="Order")).to_have_count(0)
        press(teacher, "Start this instead")
        teacher.get_by_role("button", name="Start round 1 of 2").dblclick()
        winners = [play_out(phones, *pair) for pair in pairs_on(board, 1)]
        shows(board, "Standings after round 1")

        press(teacher, "Start round 2 of 2")
        top, bottom = pairs_on(board, 2)
        assert sorted(top) == sorted(winners)
        for phone in phones.values():
            shows(phone, "Round 2 of 2")
        assert move(phones[top[0]])
        room.crash()
        expect(phones[top[1]].get_by_role("alert")).to_contain_text("connection is lost")

    with class_with(tmp_path, notebooks, room.port) as room:
        phones[top[1]].reload()
        shows(phones[top[1]], "Moves so far (1)")
        champion = play_out(phones, *top[::-1])
        winners += [champion, play_out(phones, *bottom)]
        shows(board, "Final standings")
        expect(board.locator("[data-top] bdi")).to_have_text([champion])
        shows(phones[champion], "You finished 1st of 4, with 4 points.")
        assert fits_the_window(phones[champion])
        axe(phones[champion])
        axe(board)
        press(teacher, "Luck")
        shows(board, "1 of you reached 4 points")
        axe(board)
        press(teacher, "Going first")
        shows(board, re.compile(r"In this room: the first player won \d of 4"))
        shows(board, "Bots, simulated: the first player won")

        teacher.get_by_label("Marks come as").select_option("csv")
        with teacher.expect_download() as download:
            press(teacher, "Download the term’s marks")
        rows = list(csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig"))))
        assert [row["Name"] for row in rows] == list(NAMES)
        points = [float(row["1. Kings and threes: Points"]) for row in rows]
        assert points[0] == 1
        assert points[1] == points[3] == 0
        assert [int(row["2. Eleven tournament: Tournament points"]) for row in rows] == [
            2 * winners.count(name) for name in NAMES
        ]
        for page in (teacher, board, *phones.values()):
            page.goto("about:blank")
    assert "Traceback" not in room.output
