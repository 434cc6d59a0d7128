"""What goes back to a student is their own, and nobody else's."""

import re

from cardlab.files.names import is_reserved
from cardlab.files.zips import unzipped
from cardlab.results.term.feedback import feedback_of, feedback_page
from cardlab.results.term.page import Gradebook
from cardlab.results.term.records import Remark, Setting
from cardlab.ui.prose import words_in
from tests.results.term.realistic import a_term
from tests.results.term.support import (
    WHY,
    InMemory,
    empty_book,
    hand_in,
    mark_and_comment,
    saved,
    sit_live,
    student,
)
from tests.screens.support import Visitor


def two_students():
    book = empty_book("Amara Okafor", "Zbigniew Nowak", "Away Today")
    hers = hand_in(book, "Amara Okafor", tries=("977", "6"), words="<script>mine</script>")
    his = hand_in(book, "Zbigniew Nowak", tries=("4242",), words="his secret")
    book.submissions[hers] = book.submissions[hers]._replace(
        note="The same work as Zbigniew Nowak.", source="from Zbigniew.txt"
    )
    mark_and_comment(book, [his], WHY, 1, for_words=True, comment="See me")
    return book, hers


def test_a_page_has_their_own_marks_and_mistakes_and_no_byte_of_anyone_elses():
    book, hers = two_students()
    amara = student(book, "Amara Okafor")
    mark_and_comment(book, [hers], WHY, 2, for_words=True, comment="Say <b>why</b>")
    book.remarks[f"sums {amara}"] = Remark(comment="Good start")
    page = feedback_page(book, amara, ["sums"])
    for own in ("Amara Okafor", "3 out of 5", "977", "Say &lt;b&gt;why", "Good start", "mine"):
        assert own in page
    assert not re.search("Zbigniew|Nowak|Away|4242|his secret|See me|same work", page)
    assert not re.search(r"<(script|link|iframe)| on\w+=| src=|@import|url\(\W?http", page)
    for name in list(book.submissions):  # so it has no mean and no rank
        if name != hers:
            book.delete_submission(name)
    assert feedback_page(book, amara, ["sums"]) == page


def test_it_says_what_is_unmarked_or_missing_and_gives_no_answers_for_missing_work():
    book, _ = two_students()
    waiting = words_in(feedback_of(book, student(book, "Amara Okafor"), ["sums"]))
    assert "1 out of 2" in waiting
    assert "up to 3 more marks" in waiting
    missing = words_in(feedback_of(book, student(book, "Away Today"), ["sums"]))
    assert "does not have this from you" in missing
    assert "Twice" not in missing


def giving_back(book):
    teacher = Visitor(Gradebook(InMemory(book)))
    teacher.click("Give back")
    return teacher


def test_the_zip_has_a_safe_file_of_their_own_for_each_student():
    names = ["../Sam: Lee?", "sam lee", "SAM/LEE", "CON", "=ليلى", "Sam Lee (2)", "字" * 80]
    book = empty_book(*names)
    hand_in(book, "CON", words="Because.")
    sit_live(book, 1, "Only in class", lesson="other")
    teacher = giving_back(book)
    assert "from 1 student are still to be marked" in teacher.text("cl-term-needs")
    files = unzipped(teacher.click("Download 7 pages").text)
    assert len({each.casefold() for each in files}) == 7
    assert not any(is_reserved(each) or len(each.encode()) > 255 for each in files)
    assert [each for each in files if b"1 of 2" in files[each] or b"2 of 2" in files[each]] == [
        "Feedback CON.html"
    ]


def test_only_the_chosen_tasks_go_on_phones():
    book = empty_book("Ann")
    hand_in(book, "Ann", task="first")
    hand_in(book, "Ann", task="second")
    teacher = giving_back(book)
    for press, given in (("Show on phones", [False, True]), ("Take off phones", [False, False])):
        teacher.click(press)
        assert [each.given_back for each in saved(book).assignments.values()] == given


def test_practice_has_links_only_to_a_site_that_students_can_reach(tmp_path):
    book = a_term(tmp_path, size=4)
    for site, linked in (("http://localhost:8866", False), ("https://school.example", True)):
        book.settings["practice page"] = Setting(f"{site}/practise.html")
        page = "".join(feedback_page(book, each, list(book.assignments)) for each in book.students)
        assert "What to practise next" in page
        assert (f'href="{site}/open.html#' in page) == linked
