"""What goes back to a student is their own, and nobody else's."""

import re

from cardlab.results.term.feedback import feedback_of, feedback_page
from cardlab.results.term.records import Remark
from cardlab.results.term.works import give_mark
from cardlab.ui.prose import words_in
from tests.results.term.support import WHY, empty_book, hand_in, student


def two_students():
    book = empty_book("Amara Okafor", "Zbigniew Nowak", "Away Today")
    hers = hand_in(book, "Amara Okafor", tries=("977", "6"), words="<script>mine</script>")
    his = hand_in(book, "Zbigniew Nowak", tries=("4242",), words="his secret")
    book.submissions[hers] = book.submissions[hers]._replace(
        note="The same work as Zbigniew Nowak.", source="from Zbigniew.txt"
    )
    give_mark(book, [his], WHY, 1, for_words=True, comment="See me")
    return book, hers


def test_a_page_has_their_own_marks_and_mistakes_and_no_byte_of_anyone_elses():
    book, hers = two_students()
    amara = student(book, "Amara Okafor")
    give_mark(book, [hers], WHY, 2, for_words=True, comment="Say <b>why</b>")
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
