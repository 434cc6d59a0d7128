"""The sample space, used as a reader would."""

import pytest

import cardlab as cl
from cardlab.screens.explorers.sample_space import SampleSpace
from tests.screens.support import Visitor, attribute, name_of

(CARD,) = cl.random_cards(cl.STANDARD, 1)


def chart(visitor):
    return name_of(visitor.nodes("cl-space-chart")[0])


def test_every_view_of_hearts_and_picture_cards():
    visitor = Visitor(SampleSpace(CARD.suit == "H", lambda card: card.rank > 10))
    said = "Venn diagram. A only: 10; A and B: 3; B only: 9; neither: 30"
    assert said in map(name_of, visitor.nodes())
    assert "King of Hearts: in A and B" in map(name_of, visitor.nodes("cl-space-card"))
    visitor.click("Table")
    assert visitor.text("cl-sheet").endswith("A 3 10 13 not A 9 30 39 Total 12 40 52")
    visitor.click("Tree")
    assert "not A 39/52, then B 9/39, makes 9/52" in chart(visitor)
    visitor.click("A or B")
    assert visitor.text("cl-space-working").endswith("= 22/52 = 11/26")
    visitor.click("Independent?")
    assert "A and B are independent" in visitor.text("cl-space")


def test_menus_and_opposites_change_the_events():
    visitor = Visitor(SampleSpace(show="independence"))
    visitor.send(visitor.offering("change")[1], "change", "1")
    assert "not independent" in visitor.text("cl-space")
    visitor.click("Not B")
    assert "from 2/3 to 1." in visitor.text("cl-space")


def test_repeated_cards_each_count():
    visitor = Visitor(SampleSpace(deck=["Red"] * 3 + ["Blue"] * 2))
    assert visitor.text("cl-space-chances") == "P(A) = 3/5 P(B) = 2/5"


@pytest.mark.parametrize("show", ["venn", "table", "tree", "addition", "independence"])
def test_impossible_and_certain_events(show):
    visitor = Visitor(SampleSpace(CARD.rank > CARD.rank, CARD.rank >= 1, show=show))
    assert visitor.text("cl-space-chances") == "P(A) = 0/52 = 0 P(B) = 52/52 = 1"


def test_a_hand_of_one_card_will_do():
    visitor = Visitor(SampleSpace(cl.random_hand(cl.CUBE, 1).sum("number") >= 2))
    assert "P(A) = 18/27" in visitor.text("cl-space-chances")


def test_cards_alone_give_no_chance_away():
    screen = SampleSpace(CARD.rank == 1, names=("an Ace", ""), show="cards", menus=False)
    visitor = Visitor(screen)
    assert "an Ace" in visitor.text("cl-space-event")
    assert "P(" not in visitor.text("cl-space")
    assert sum(attribute(node, "data-event") == "A" for node in visitor.nodes("cl-space-card")) == 4


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: cl.sample_space(cl.random_hand(cl.CUBE, 2).sum("number") > 3), "single card"),
        (lambda: cl.sample_space(CARD.rank > 3, deck=cl.CUBE), "another deck"),
        (lambda: cl.sample_space(CARD.rank), "event"),
        (lambda: cl.sample_space("red"), "function of a card"),
        (lambda: cl.sample_space(cl.STANDARD), "deck="),
        (lambda: cl.sample_space(show="ven"), 'Did you mean "venn"'),
        (lambda: cl.sample_space(deck=[]), "1 to 216"),
    ],
)
def test_mistakes_say_what_to_do(mistake, message):
    with pytest.raises((TypeError, ValueError), match=message):
        mistake()
