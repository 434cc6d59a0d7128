"""A question is drawn as its student saw it."""

from random import Random

import cardlab as cl
from cardlab.course.bank import everything
from cardlab.questions.attempt import Attempt
from cardlab.questions.exercise_set import ExerciseSet
from cardlab.questions.kinds.kind import stored
from cardlab.questions.scoring import as_a_try, as_seen
from cardlab.results.term.records import Question
from cardlab.results.term.seen import draw_seen
from cardlab.ui.prose import words_in
from tests.results.term.support import WHY, attempts

OWN = cl.Problem(
    "Twice **3**?", 6, hint="Add it.", solution="3 and 3 make 6.", slips={9: "That is its square."}
)
SETS = [ExerciseSet([OWN], ids=["six"])]
QUESTION = Question(("sums", "six"), "exercise", "A sample", 1)


def tried(problem, *answers, seed=7):
    attempt, seen = Attempt(), as_seen(problem, seed)
    for each in answers:
        marked = ("try", seen, stored(each), *as_a_try(problem.mark(each))) if each else ()
        attempt = attempt.then(*marked or ("hint", seen))
    return attempt.showing(seen)


def test_tries_and_hints_are_in_order_and_the_answer_comes_only_on_request():
    attempt = tried(OWN, "9", None, "5")
    words = words_in(draw_seen(QUESTION, attempt, sets=SETS))
    order = [words.index(each) for each in ("Twice 3?", "✗ 9", "its square", "Add it.", "✗ 5")]
    assert order == sorted(order)
    assert "6" not in words
    assert "3 and 3 make 6." in words_in(draw_seen(QUESTION, attempt, sets=SETS, answer=True))


def test_a_changed_question_is_drawn_from_its_stored_words():
    changed = [ExerciseSet([cl.Problem("Twice 4?", 8)], ids=["six"])]
    attempt = tried(OWN, "9")
    workings = dict.fromkeys(attempt.versions, "It is six.")
    words = words_in(draw_seen(QUESTION, attempt, sets=changed, workings=workings, answer=True))
    assert all(each in words for each in ("Twice 3?", "✗ 9", "its square", "It is six."))
    assert "4" not in words
    assert "8" not in words


def test_a_diagram_from_the_bank_has_their_own_numbers_and_answers():
    each = next(e for e in everything().values() if e.skill == "trees" and e(Random(0)).parts)
    problem = ExerciseSet([each]).version(0, 7)
    part, tree = next((n, p) for n, p in problem.parts.items() if p.blanks)
    wrong = tree._kind.right | {next(iter(tree.blanks)): "1/977"}
    question = Question(("any", f"bank/{each.id}"), "exercise", "A sample", problem.marks)
    page = draw_seen(question, tried(problem, {part: wrong}))._repr_html_()
    assert page.count('data-verdict="wrong"') == 1
    assert "<input" not in page
    assert "977" in page
    assert "No answer" in page
    assert "A sample" not in page


def test_written_words_stay_text():
    page = draw_seen(WHY, attempts(words="<b>*so*</b>")[WHY.key])._repr_html_()
    assert "Why?" in page
    assert "&lt;b&gt;*so*&lt;/b&gt;" in page
