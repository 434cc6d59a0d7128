"""Trees, Venn diagrams and tables to fill in."""

import json
from fractions import Fraction

import pytest

import cardlab as cl
from cardlab.screens.questions.exercises import Exercises
from cardlab.text.refusal import Refusal
from cardlab.ui.prose import words_in
from tests.screens.questions.support import Student

FIRST, SECOND = cl.random_cards({"red": 5, "blue": 3}, 2)
BRANCHES = {
    "red": "5/8",
    "blue": "3/8",
    "red after red": "4/7",
    "blue after red": "3/7",
    "red after blue": "5/7",
    "blue after blue": "2/7",
}
LANGUAGES = cl.events({"French": 18, "Spanish": 14, "not French and not Spanish": 5}, total=30)
DRINKS = cl.events(
    {"tea": 25, "coffee": 23, "milk": 19, "tea and coffee": 10, "tea and milk": 8}
    | {"coffee and milk": 7, "tea and coffee and milk": 3},
    total=50,
)
RAIN = cl.chance(0.3).named("rain")
LATE = cl.where(RAIN, cl.chance(0.4), cl.chance(0.1)).named("late")
DIAGRAMS = {
    "bag": cl.tree(FIRST, SECOND, noun="counter"),
    "hand": cl.tree(cl.random_hand({"red": 5, "blue": 3}, 2).count("red") == 1),
    "put back": cl.tree(*cl.random_cards({"red": 5, "blue": 3}, 2, replace=True)),
    "three": cl.tree(*cl.random_cards({"red": 5, "blue": 3}, 3)),
    "kings": cl.tree(*((c.rank == 13).named("King") for c in cl.random_cards(cl.STANDARD, 2))),
    "rain": cl.tree(RAIN, LATE),
    "venn": cl.venn(*LANGUAGES),
    "drinks": cl.venn(*DRINKS),
    "counts": cl.joint(*LANGUAGES),
    "chances": cl.joint(RAIN, LATE),
    "heads": cl.distribution(cl.roll(cl.COIN, 3).count("H")),
    "wait": cl.distribution(cl.tries_until(cl.roll(cl.COIN) == "H")),
}


def filled(problem):
    return {name: str(value) for name, value in problem.blanks.items()}


def test_each_has_its_usual_blanks():
    def blanks(name):
        return filled(cl.Problem("Fill it in.", DIAGRAMS[name]))

    assert [*blanks("bag").items()] == [*BRANCHES.items()]
    assert blanks("hand") == BRANCHES
    assert blanks("rain")["late after not rain"] == "1/10"
    assert blanks("three")["blue after red then blue"] == "1/3"
    assert [*blanks("venn").values()] == ["11", "7", "7", "5"]
    assert blanks("counts") == {
        "French and Spanish": "7",
        "French and not Spanish": "11",
        "not French and Spanish": "7",
        "not French and not Spanish": "5",
    }
    assert blanks("heads") == {"0": "1/8", "1": "3/8", "2": "3/8", "3": "1/8"}
    assert cl.Problem("Two?", 2).blanks == {}


@pytest.mark.parametrize("name", DIAGRAMS)
@pytest.mark.parametrize("form", [None, "simplest", "3 s.f."])
def test_its_own_key_is_right_and_any_one_change_is_wrong(name, form):
    problem = cl.Problem("Fill it in.", DIAGRAMS[name], blank="all", marks=4, form=form)
    key = problem._kind.right
    assert problem.mark(key)[:3] == ("right", "", 4)
    if not form:
        assert problem.mark(problem.blanks).verdict == "right"
        for blank, value in problem.blanks.items():
            mark = problem.mark(key | {blank: value + 1 if type(value) is int else value / 3})
            assert (mark.verdict, mark.points) == ("wrong", round(4 - 4 / len(key), 2))


def test_blanks_are_chosen_by_group_or_name_in_either_call():
    assert len(cl.Problem("?", DIAGRAMS["bag"], blank="ends").blanks) == 4
    assert [*cl.Problem("?", cl.tree(FIRST, SECOND, blank=["blue", "red"])).blanks] == [
        "red",
        "blue",
    ]
    assert [*cl.Problem("?", cl.venn(*LANGUAGES, blank="neither")).blanks] == ["neither"]
    assert cl.Problem("?", cl.joint(RAIN, LATE, total=100, blank="totals")).blanks == {
        "row rain": 30,
        "row not rain": 70,
        "column late": 19,
        "column not late": 81,
        "total": 100,
    }


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: cl.Problem("?", DIAGRAMS["bag"], blank="branch"), 'mean "branches"'),
        (lambda: cl.Problem("?", DIAGRAMS["bag"], blank=[]), "from 1 to 40 blanks"),
        (lambda: cl.Problem("?", cl.tree(*cl.random_cards(cl.DIE, 2))), "this has 42"),
        (lambda: cl.Problem("?", cl.distribution(cl.roll(cl.die(500)))), "100 cells"),
        (lambda: cl.Problem("?", 3, blank="all"), "Only an answer that is a diagram"),
        (lambda: cl.Problem("?", DIAGRAMS["bag"], slips={0.5: "No."}), "by the name of each"),
        (lambda: cl.Problem("?", DIAGRAMS["bag"], slips={"rde": {1: "No."}}), "no blank called"),
        (lambda: cl.joint(RAIN, LATE, total=30), "multiple of 100"),
    ],
)
def test_a_teachers_mistake_is_refused_at_once(make, said):
    with pytest.raises(Refusal, match=said):
        make()


@pytest.mark.parametrize(
    ("name", "changes", "said"),
    [
        ("bag", {"blue": "5/8"}, "these branches add up to more than 1"),
        ("bag", {"blue after red": "1/7"}, "After red, these branches add up to less than 1"),
        ("bag", {"red after red": "5/8"}, "The first counter is not put back"),
        ("bag", {"red after red": "0.63"}, "The first counter is not put back"),
        ("hand", {"red after red": "5/7"}, "the top of the fraction goes down"),
        ("bag", {"red after red": "4/8"}, "the bottom of the fraction goes down"),
        ("bag", {"blue after red": "2/7"}, "the top stays"),
        ("three", {"red after red then blue": "5/8"}, "not put back"),
        ("kings", {"King after King": "4/52"}, "first card is"),
        ("put back", {"red after red": "4/7"}, "The first counter is put back"),
        ("bag", {"red": "3/8", "blue": "5/8"}, "“red”: This and “blue” are swapped"),
        ("bag", {"red then blue": "5/8 + 3/7"}, "Multiply along a path"),
        ("rain", {"rain then late": "0.7"}, "Multiply along a path"),
        ("rain", {"rain": "0.2", "rain then late": "0.08"}, "You multiplied rightly"),
        ("rain", {"late after rain": "0.12"}, "That is the whole path"),
        ("venn", {"French only": "18"}, "18 is all of French, and not French only"),
        ("venn", {"neither": "0"}, "The regions add up to less than the total"),
        ("drinks", {"tea and coffee only": "10"}, "10 is all of tea and coffee"),
        ("counts", {"French and Spanish": "18"}, "That is the total of the row"),
        ("counts", {"French and not Spanish": "7", "not French and Spanish": "11"}, "rows and col"),
        ("counts", {"French and Spanish": "9"}, "row “French” add up to more than the total"),
        ("chances", {"rain and late": "0.4"}, "out of one row or column"),
        ("heads", {"1": "1/3"}, "These chances add up to less than 1"),
        ("heads", dict.fromkeys("0123", "1/4"), "not all equally likely"),
    ],
)
def test_a_wrong_diagram_gets_the_reason(name, changes, said):
    problem = cl.Problem("Fill it in.", DIAGRAMS[name], blank="all")
    mark = problem.mark(filled(problem) | changes)
    assert mark.verdict == "wrong"
    assert said in mark.response


def test_a_distributions_places_may_be_given_by_value():
    table = cl.Problem("?", DIAGRAMS["heads"], blank=[1, 2], slips={2: {0.25: "Three ways."}})
    assert table.mark({1: 0.375, 2: "1/4"}).response.startswith("“2”: Three ways.")
    mean = cl.Problem("Mean?", lambda a: sum(n * a[n] for n in range(4)))
    whole = cl.Problem("Three coins.", parts={"a": table, "b": mean})
    assert whole.mark({"b": "1.5"}).points == 1
    assert whole.mark({"a": {"2": "1/4"}, "b": "1.25"}).points == 1


def test_a_teachers_own_slip_comes_first():
    slips = {"blue after blue": {0.375: "One blue has gone."}}
    problem = cl.Problem("?", DIAGRAMS["bag"], slips=slips)
    mark = problem.mark(BRANCHES | {"red after red": "5/8", "blue after blue": "3/8"})
    assert mark.response.startswith("“blue after blue”: One blue has gone.\n")


def test_each_blank_is_read_as_any_number_is():
    problem = cl.Problem("?", DIAGRAMS["bag"], marks=3)
    typed = {"red": " 62.5% ", "blue": "3 out of 8", "red after red": "0,57"}
    assert problem.mark(BRANCHES | typed).verdict == "right"
    assert problem.mark(typed)[:3] == ("wrong", "", 1.5)
    for unclear in ({}, {"red": " "}, {"green": "1"}, "5/8", BRANCHES | {"red": "lots"}):
        assert problem.mark(unclear).verdict == "unclear"
    simplest = cl.Problem("?", DIAGRAMS["bag"], form="simplest").mark(BRANCHES | {"red": "10/16"})
    assert simplest.response.startswith("“red”: That is the right value.")


def test_a_later_part_follows_from_the_students_own_diagram():
    parts = {
        "a": cl.Problem("Complete the tree.", DIAGRAMS["bag"], marks=3, form="2 d.p."),
        "b": cl.Problem("Two reds?", lambda a: a["red"] * a["red after red"], marks=2),
    }
    problem = cl.Problem("Two are taken.", parts=parts)
    assert problem._kind.parts["b"].answer == Fraction(5, 14)
    own = {"red": "0.63", "red after red": "0.50"}
    assert problem.mark({"a": own, "b": "0.315"}).points == 2.5


def test_a_bag_has_no_cards():
    assert "card" not in repr(cl.tree(FIRST, SECOND)) + cl.tree(FIRST, SECOND)._repr_html_()
    assert repr(DIAGRAMS["bag"]).startswith("red (5/8)")


@pytest.mark.parametrize("test", [False, True])
def test_nothing_on_the_page_depends_on_the_blanks(test):
    def pages(n):
        picks = cl.random_cards({"red": n, "blue": 3}, 2)
        events = cl.events({"A": n, "B": 9, "A and B": 2}, total=n * 10)
        for diagram in (cl.tree(*picks), cl.venn(*events), cl.joint(*picks, blank="all")):
            student = Student(Exercises([cl.Problem("Fill it in.", diagram)], 1, test=test))
            if test:
                student.write("", "5/8", next(iter(student.screen.exercises[0].blanks)))
            yield json.dumps(student.screen.describe())

    assert [*pages(5)] == [*pages(104)]


def test_ends_are_shown_only_if_they_are_asked_for():
    def page(**more):
        problem = cl.Problem("?", cl.tree(FIRST, SECOND, **more))
        return words_in(Exercises([problem], 1).draw())

    assert "15/56" not in page(blank="red")
    assert "4/7" in page(blank="red")
    assert "20/56" in page(ends=True)


def test_each_blank_is_scored_by_its_own_tries():
    student = Student(Exercises([cl.Problem("?", DIAGRAMS["bag"], marks=6)], 1))
    student.check("", {"red": "5/8"})
    student.check("", BRANCHES | {"red after red": "5/8"})
    page = json.dumps(student.screen.describe())
    assert "Chance of red second, after red first, marked wrong" in page
    assert "Chance of blue second, after red first, marked right" in page
    student = student.on(Exercises([cl.Problem("?", DIAGRAMS["bag"], marks=6)], 1))
    student.check("", BRANCHES)
    assert student.screen.grade(0).points == 5.5


def test_a_test_says_only_what_it_cannot_read():
    student = Student(Exercises([cl.Problem("?", DIAGRAMS["bag"], marks=6)], 1, test=True))
    student.write("", "lots", "red")
    student.write("", "3/8", "blue")
    assert student.screen.current(0).faults[""].startswith("“red”: ")
    student.write("", "1/8", "red")
    assert not student.screen.current(0).faults
    assert not student.screen.current(0).is_whole
    student.screen.end_test()
    assert student.screen.grade(0).points == 1


def test_a_frequency_tree_holds_counts():
    tree = cl.tree(FIRST, SECOND, total=56)
    problem = cl.Problem("Complete the tree.", tree)
    assert problem.blanks == dict(zip(BRANCHES, (35, 21, 20, 15, 15, 6), strict=True))
    assert "red (35)\n  red (20): 20/56" in repr(tree)
    said = problem.mark(problem.blanks | {"red after red": 32}).response
    assert "Split only the group before it" in said
    assert "After red, these branches add up to more than the total" in said


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ({"total": 8}, "whole number"),
        ({"total": 0}, "such as 100"),
        ({"total": "many"}, "such as 100"),
        ({"total": 56, "given": SECOND == "red"}, "Leave out one"),
    ],
)
def test_a_frequency_tree_needs_a_total_that_fits(asked, said):
    with pytest.raises(Refusal, match=said):
        cl.tree(FIRST, SECOND, **asked)
