"""A plain lesson in a link: the link itself, the screen, and what a stranger cannot do."""

import json
import struct
import zlib
from base64 import b64encode, urlsafe_b64encode
from datetime import date
from textwrap import wrap

import pytest

from cardlab.files.pictures import pixels_in
from cardlab.lessons.plain.reading import faults, lesson_from
from cardlab.results.linked.link import LONGEST_LINK, link_to, read_link
from cardlab.results.linked.screen import LessonScreen
from cardlab.results.practice.from_browser import BrowserPractice
from cardlab.text.refusal import Refusal
from cardlab.ui.keeper import Keeper
from tests.results.linked import HOMEWORK, LESSON, Student
from tests.screens.support import Visitor, attribute

LINK = link_to("https://school.example/open.html", LESSON)
VERSION_1 = (
    "#v1.eNozMjA21DUAIjMuZYWo_MOrHzXMLFZIyUxO5eJKSEhILM7mKkmtKLFSCM-otAeJAAB2Dg_M"
    ".1974b3c90da63f17e6af7db0"
)


def test_a_link_of_version_1_opens_and_names_the_same_work():
    linked = read_link(VERSION_1)
    assert linked == ("# Zoë’s dice\n\n```ask\ntext: Why?\n```", "2031-01-06")
    assert linked.check == VERSION_1[-24:]


@pytest.mark.parametrize(
    "sent",
    [
        f"<{LINK}>.",
        "\r\n> ".join(wrap(LINK, 72)),
        "%20".join(wrap(LINK, 72)),
        LINK.replace("#", "%23"),
        link_to("", "\ufeff" + LESSON.replace("\n", "\r\n")),
    ],
)
def test_a_link_survives_the_post(sent):
    assert read_link(sent) == read_link(LINK) == (LESSON.rstrip(), "")


def test_a_link_that_is_cut_or_changed_says_so():
    start = LINK.index("#") + 4
    for end in range(start, len(LINK)):
        with pytest.raises(Refusal, match="cut short"):
            read_link(LINK[:end])
    other = link_to("", "# Other")
    for link in (LINK.lower(), LINK[: start + 9] + LINK[start + 10 :], other[:-24] + LINK[-24:]):
        with pytest.raises(Refusal, match="damaged"):
            read_link(link)
    with pytest.raises(Refusal, match="newer cardlab"):
        read_link(LINK.replace("#v1", "#v12"))


def test_a_link_that_is_too_large_or_a_bomb_is_refused():
    bomb = urlsafe_b64encode(zlib.compress(bytes(20_000_000))).decode().rstrip("=")
    for link in (f"v1.{bomb}.{'0' * 24}", "v1." + "A" * LONGEST_LINK):
        with pytest.raises(Refusal, match="too large"):
            read_link(link)


def states(visitor):
    return [attribute(each, "aria-label") for each in visitor.offering("click", "cl-step-bar")]


def test_steps_are_locked_ticked_and_kept():
    ann = Student(fragment=link_to("", LESSON, date(2031, 1, 6)))
    assert "Due on Monday 6 January 2031" in ann.text("cl-whole")
    assert states(ann) == ["A guess", "Step 2 (locked)", "Step 3 (locked)", "Hand in"]
    ann.click("Next")
    assert "A bag holds" not in ann.text("cl-whole-step")
    ann.click("Go to A guess")
    ann.answer().send(ann.offering("input", "cl-whole-step")[-1], "input", "One has gone.")
    ann.hand_in()
    assert states(ann) == [
        "A guess (done)",
        "Without putting back (done)",
        "Play",
        "Hand in (done)",
    ]
    tomorrow = Student()
    tomorrow.screen.restore(json.loads(json.dumps(ann.screen.keep())))
    tomorrow.look()
    assert tomorrow.text("cl-whole-step") == ann.text("cl-whole-step")
    assert states(tomorrow) == states(ann)


def test_a_preview_has_the_numbers_of_its_seed():
    lesson = lesson_from("# A\n\n```question\nlet: n = 1 to 900\ntext: Is it @n?\nanswer: n\n```")
    first, again, other = (Visitor(LessonScreen(lesson, n)).text("cl-asked") for n in (1, 1, 2))
    assert first == again != other


def test_a_link_that_does_not_open_touches_no_work():
    forged = Student(fragment=link_to("", "# Other")[:-24] + LINK[-24:], wanted=LINK[-24:])
    assert "damaged" in forged.text("cl-problem")
    assert "work" not in Keeper(forged.screen, "open").describe()
    assert Keeper(Student().screen, "open").describe()["work"]["query"] == f"lesson={LINK[-24:]}"


def test_only_the_student_can_bring_answers_to_a_mended_lesson():
    kept = json.dumps(Student().answer().screen.keep())
    pages = [{"page": "open.ipynb?lesson=1", "title": "From: Two counters", "screens": {"a": kept}}]
    mended = Student(LESSON.replace("Read", "Look"), pages=pages)
    assert mended.screen.progress()[0] == 0
    mended.click("Copy my answers")
    assert mended.screen.progress()[0] == 2
    assert not mended.text("cl-whole-offer")
    assert not Student(LESSON.replace("Two counters", "Mine"), pages=pages).text("cl-whole-offer")


def test_mistakes_in_it_are_practised():
    kept = {"open": json.dumps(Student(HOMEWORK).answer("0.987").screen.keep())}
    page = {"page": "open.ipynb?lesson=1", "title": "Week 3", "link": "", "screens": kept}
    practice = Visitor(BrowserPractice())
    told = {"today": "2031-01-06", "keeps": True, "pages": [page]}
    practice.send(practice.offering("visit")[0], "visit", json.dumps(told))
    assert "1 question to go" in practice.text("cl-practice-news")


def address(content):
    return f"data:image/png;base64,{b64encode(content).decode()}"


def png(width, height):
    return b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", width, height)


@pytest.mark.parametrize(
    ("content", "pixels"),
    [
        (png(3, 5), 15),
        (b"GIF89a\3\0\5\0", 15),
        (b"\xff\xd8\xff\xe0\0\4ab\xff\xc2\0\x11\x08\0\5\0\3", 15),
        (b"RIFF....WEBPVP8 ..........\3\0\5\0", 15),
        (b"RIFF....WEBPVP8L....\x2f\2\0\1\0", 15),
        (b"RIFF....WEBPVP8X........\2\0\0\4\0\0", 15),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", 0),
        (b"\xff\xd8\xff\xe0\0\0\0\0\0\0", 0),
    ],
)
def test_a_picture_is_known_by_its_bytes(content, pixels):
    assert pixels_in(address(content)) == pixels


def test_pictures_that_are_not_raster_or_are_vast_are_left_out():
    pictures = [b"<svg/>", png(60_000, 60_000), png(7000, 7000), png(7000, 7000), png(3, 5)]
    text = "# A\n" + "\n".join(f"![a]({address(each)})" for each in pictures)
    assert [each.line for each in faults(text)] == [2, 3, 5]
    assert lesson_from(text).cells[0].html().count("<img") == 2
