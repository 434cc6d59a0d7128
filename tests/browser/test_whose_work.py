"""Copies of one student's work merge, and different students' work stays apart."""

import json
import time

import pytest
from playwright.sync_api import expect

from tests.browser import homework
from tests.browser.homework import WHY, hand_in, load, opened, press, saved, settled, write
from tests.browser.tables import PHONE


@pytest.fixture
def lesson(scratch_app):
    homework.write_homework(scratch_app.home)
    return scratch_app.page_url("sums.ipynb")


def as_version_1(file):
    """The same file, as if 0.2.0 had kept one older wrong try in it."""
    facts = json.loads(file)["facts"]
    (key,) = [key for key in facts if " screen exercises" in key]
    ((name, attempt),) = json.loads(facts[key]["value"])["attempts"].items()
    seed, _, digest = next(iter(attempt["versions"])).split("/")
    value = json.dumps([int(seed), name, {name: [[0, digest, [["try", "4001"]], 0]]}])
    old = {key: {"version": 1, "at": 1, "value": value}}
    return json.dumps({"format": "cardlab work", "version": 1, "facts": old}).encode()


def test_an_older_file_adds_to_newer_work_and_can_be_undone(page, lesson, scratch_app):
    homework.try_answer(opened(page, lesson), 42)
    expect(page.get_by_text("1 of 2 done.")).to_be_visible()
    home = page.context.new_page()
    home.goto(scratch_app.address)
    before = saved(home, "Download my work")
    page.goto("about:blank")
    load(home, as_version_1(before))
    handed = hand_in(opened(page, lesson))
    assert '"4001"' in handed
    assert '"42"' in handed
    page.goto("about:blank")
    with home.expect_navigation():
        press(home, "Undo")
    assert json.loads(saved(home, "Download my work")) == json.loads(before)
    expect(home.get_by_text("Work set aside (1)")).to_be_visible()


def test_two_tabs_take_turns_at_one_answer(page, lesson):
    other = opened(opened(page, lesson).context.new_page(), lesson)
    write(page, "One, and plenty more after it.")
    expect(other.get_by_label(WHY)).to_have_value("One, and plenty more after it.")
    write(other, " Two.")
    expect(page.get_by_label(WHY)).to_have_value("One, and plenty more after it. Two.")


def test_a_second_student_is_asked_and_the_first_gets_their_work_back(new_page, lesson, axe):
    page = new_page(shared=True)
    write(opened(page, lesson), "Mine")
    first = json.loads(hand_in(page, "Zoë Smith"))
    question = opened(page, lesson + "?").get_by_role("dialog", name="Is this you?")
    expect(question).to_contain_text("Zoë Smith")
    axe(page, ".cl-work-whose")
    with page.expect_navigation():
        press(page, "No, I am someone else")
    expect(page.get_by_label(WHY)).to_have_value("")
    write(page, "Theirs")
    assert json.loads(hand_in(page, "Ben"))["work"] != first["work"]

    page.clock.set_fixed_time(time.time() + 300)  # the page is left open
    page.mouse.move(5, 5)
    with page.expect_navigation():
        press(page, "No, I am Zoë Smith")
    expect(page.get_by_label(WHY)).to_have_value("Mine")
    expect(question).to_have_count(0)


def test_a_phone_is_asked_once(new_page, lesson):
    page = new_page(shared=True, **PHONE)
    write(opened(page, lesson), "Mine")
    settled(page)
    for days, asked in ((1, 1), (2, 0)):
        page.clock.set_fixed_time(time.time() + days * 86_400)
        page.keyboard.press("Shift")
        expect(page.get_by_role("dialog", name="Is this you?")).to_have_count(asked)
        if asked:
            press(page, "Yes, carry on")
