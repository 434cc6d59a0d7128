"""Events from facts, their Venn diagrams, and the remainder of a wait."""

import re
from fractions import Fraction as F  # noqa: N817
from itertools import product
from random import Random

import pytest

import cardlab as cl

LANGUAGES = {"French": 18, "Spanish": 14, "not French and not Spanish": 5}
DRINKS = {"tea": 25, "coffee": 23, "milk": 19, "tea and coffee": 10, "tea and milk": 8}
DRINKS |= {"coffee and milk": 7, "tea and coffee and milk": 3}
HALVES = {"A": 0.5, "B": 0.4}


def test_exam_questions():
    french, spanish = cl.events(LANGUAGES, total=30)
    assert cl.P(french & spanish) == F(7, 30)
    tea, coffee, _ = cl.events(DRINKS, total=50)
    assert cl.P(coffee, given=tea) == cl.explain(coffee, given=tea).value == F(2, 5)
    a, b = cl.events(HALVES | {"A or B": 0.7})
    assert cl.P(a, given=b) == F(1, 2)
    assert cl.independent(a, b)
    assert not cl.independent(french, spanish)
    assert cl.joint(french, spanish)[True, False] == F(11, 30)
    assert abs(cl.simulate(a, given=b, trials=20_000, seed=1).mean - 0.5) < 0.03


@pytest.mark.parametrize(
    ("fact", "value"),
    [
        ("a AND b", "10%"),
        ("P(A ∩ B)", "1/10"),
        ("both", F(1, 10)),
        ("both A and B", " .1 "),
        ("A∪B", 0.8),
        ("either A or B", "80 %"),
        ("(A ∪ B)′", 1 - 0.8),
        ("A' ∩ B’", 0.2),
        ("Neither A nor B", 0.2),
        ("not (A or B)", 0.2),
        ("A only", 0.4),
        ("only B", 0.3),
        ("A but not B", 0.4),
        ("A only or B only", 0.7),
        ("A and not B or not A and B", 0.7),
        ("exactly one", 0.7),
        ("P(A|B)", 0.25),
        ("B, given that not A", 0.6),
        ("A given (A or B)", 5 / 8),
        ("A, B given A or B", 1 / 8),
        ("not B given not A", 0.4),
    ],
)
def test_ways_to_write_a_fact(fact, value):
    a, b = cl.events(HALVES | {fact: value})
    assert cl.P(a & b) == F(1, 10)


def test_names_keep_their_spelling_and_a_share_is_of_the_total():
    facts = {"Children's TV": "50%", "non-fiction or children's  tv": 30, "Non-Fiction": 0.5}
    regions = cl.venn(*cl.events(facts, total=40)).regions
    assert list(regions.items())[1] == ("Children's TV and non-fiction", 10)


def test_regions_that_must_be_empty_need_no_fact():
    facts = {"A": 0.2, "B": 0.3, "C": 0.4, "A and B": 0, "A and C": 0.1, "B and C": 0}
    assert cl.venn(*cl.events(facts)).regions["none"] == F(1, 5)


@pytest.mark.parametrize(
    ("facts", "total", "said"),
    [
        (HALVES, None, "leave “A and B” open: it could be from 0 to 0.4. Add another fact"),
        (HALVES | {"not A": 0.6}, None, "“not A” is given as 0.6, but those before it make it 0.5"),
        (HALVES | {"both": 0.2, "A | B": 0.6}, None, "those before it rule that out"),
        (HALVES | {"A or B": 0.95}, None, "“A and B” -0.05, and a region cannot be negative"),
        (HALVES | {"both": 0.25}, 10, "“A and B” 2.5, and a region holds a whole number"),
        ({"A": 0.5, "B": 0, "A | B": 0.5}, None, "only if what is given never happens"),
        ({"A": 0.5, "B": 0.4, "C": 0.1, "A and B": 0.6}, None, "negative"),
        (LANGUAGES, None, "for counts add total="),
        (LANGUAGES, 17, "from 0 to the total, 17"),
        (LANGUAGES, 0, "total is how many"),
        (LANGUAGES | {"Frnch or Spansh": 25}, 30, "name 4 events: “French”, “Spanish”, “Frnch”"),
        (HALVES | {"A and": 0.1}, None, "cannot be read"),
        (HALVES | {"not A only": 0.1}, None, "cannot be read"),
        (HALVES | {"(A or B": 0.1}, None, "cannot be read"),
        (HALVES | {"both": "a lot"}, None, "needs a number"),
        (HALVES | {"both": float("nan")}, None, "needs a number"),
        (HALVES | {"(" * 300: 0.1}, None, "up to 200 letters"),
    ],
)
def test_refusals(facts, total, said):
    with pytest.raises(cl.Refusal, match=re.escape(said)):
        cl.events(facts, total=total)


@pytest.mark.parametrize("seed", range(20))
def test_facts_about_random_people_give_those_people_back(seed):
    rng, names = Random(seed), "ABC"[: 2 + seed % 2]
    kinds = [dict(zip(names, each, strict=True)) for each in product((0, 1), repeat=len(names))]
    people = kinds + rng.choices(kinds, k=30)

    def words():  # which are also Python
        sides = [
            rng.choice(["", "not "]) + n for n in rng.sample(names, rng.randint(1, len(names)))
        ]
        text = sides[0] + "".join(rng.choice([" and ", " or "]) + each for each in sides[1:])
        return rng.choice(["{}", "not ({})"]).format(text)

    def count(text):
        return sum(bool(eval(text, {}, person)) for person in people)

    facts = {name: count(name) for name in names}
    for a, b in [(words(), words()) for _ in range(20)]:
        facts |= {a: count(a), f"{a} given {b}": F(count(f"({a}) and ({b})"), count(b))}
    found = cl.events(facts, total=len(people))
    for kind in kinds:
        event = cl.all_of(e if kind[n] else ~e for n, e in zip(names, found, strict=True))
        assert cl.P(event) == F(people.count(kind), len(people))


def test_a_venn_diagram_has_counts_or_chances_as_they_were_given():
    assert [*cl.venn(*cl.events(DRINKS, total=50)).regions.values()] == [10, 7, 9, 5, 3, 4, 7, 5]
    assert "A only: 0.3\n" in repr(cl.venn(*cl.events(HALVES | {"A or B": 0.7})))
    assert "A only: 1/4\n" in repr(cl.venn(*cl.events({"A": "1/2", "B": "1/2", "both": "1/4"})))
    (card,) = cl.random_cards(cl.STANDARD, 1)
    hearts = cl.venn((card.suit == "H").named("<i>"), (card.rank > 10).named("picture"))
    assert "picture only: 9" in repr(hearts)
    first, second = cl.random_cards(cl.DIE, 2)
    dice = cl.venn(first == 6, first + second > 9)
    assert repr(dice).startswith("A: the first die = 6\n")
    assert "A and B: 1/12; B only: 1/12; neither: 9/12" in dice._repr_html_()
    assert "<i>" not in cl.venn(*cl.events({"<i>": 1, "B": 1, "both": 0}, total=3))._repr_html_()


@pytest.mark.parametrize("modulus", [1, 2, 3, 7, 100])
def test_the_remainder_of_a_wait(modulus):
    wait, miss = cl.tries_until(cl.roll(cl.DIE) == 6), F(5, 6)
    chances = {
        n % modulus: miss ** (n - 1) / 6 / (1 - miss**modulus) for n in range(1, modulus + 1)
    }
    assert dict(cl.distribution(wait % modulus)) == chances
    assert cl.E(wait % modulus) == sum(n * p for n, p in chances.items())


def test_remainders_mix_with_the_rest_of_a_question():
    wait, other = cl.tries_until(cl.roll(cl.DIE) == 6), cl.tries_until(cl.roll(cl.COIN) == "H")
    odd = wait % 2 == 1
    assert cl.P(odd) == cl.P(odd, given=wait > 4) == cl.P((3 * wait + 1) % 2 == 0) == F(6, 11)
    assert cl.E(wait, given=odd) == F(61, 11)
    assert cl.Var(wait, given=odd) == 4 * F(25, 36) / F(11, 36) ** 2
    assert cl.P((wait + other) % 2 == 0) == F(6, 11) * F(2, 3) + F(5, 11) * F(1, 3)
    assert cl.P(odd & (wait % 3 == 0)) == cl.P(wait % 6 == 3)
    staged = cl.roll(cl.die([2, 6])).then(lambda n: cl.tries_until(cl.roll(cl.die(n)) == 1))
    assert cl.P(staged % 2 == 1) == (F(2, 3) + F(6, 11)) / 2
    assert abs(cl.simulate(odd, trials=20_000, seed=1).mean - 6 / 11) < 0.02
    assert cl.P(wait % 1000 == 1) == F(1, 6) / (1 - F(5, 6) ** 1000)
    with pytest.raises(cl.TooManyToCount, match="1,000 different remainders"):
        cl.P(wait % 10**9 == 1)


def test_a_question_can_show_a_venn_diagram_or_have_it_filled_in():
    diagram = cl.venn(*cl.events(LANGUAGES, total=30))
    assert "French only: 11" in cl.Problem("How many?", 18, shows=diagram)._seen[0]
    response = cl.Problem("Fill it in.", diagram).mark({"French only": 18}).response
    assert "18 is all of French, and not French only." in response


def test_a_trees_branches_are_out_of_those_on_the_branch_before():
    tree = cl.tree(*cl.events({"French": 18, "Spanish": 12, "neither": 6}, total=30))
    assert repr(tree).startswith("French (18/30)\n  Spanish (6/18): 6/30")
    assert "put back" not in cl.Problem("?", tree).mark({"Spanish after French": "11/29"}).response
