import pytest

import cardlab as cl
from cardlab.screens.table.table import Table
from tests.screens.support import Visitor, name_of

HANDS = "J1R J2P J3S Q1P Q2S  J1P Q3R K1S K2R K3P"
ASK_FOR_A_JACK_1 = ("Jack 1 of Rock", "Jack 1 (", "Ask Computer")


def after(*clicks):
    visitor = Visitor(Table(cl.game("rummage").deal(shuffles=[f"{HANDS} K3R ..."])))
    for label in clicks:
        visitor.click(label)
    return visitor


def test_a_card_offers_its_three_questions():
    assert list(map(name_of, after("Queen 1 of Paper").enabled("cl-controls"))) == [
        "Queen 1 (face + number)",
        "Queen of Paper (face + suit)",
        "1 of Paper (number + suit)",
    ]


def test_a_question_shows_which_cards_could_answer_it():
    visitor = after("Queen 1 of Paper", "1 of Paper (")
    assert visitor.text("cl-rummage-talk") == "You Any 1 of Paper?"
    assert visitor.text("cl-rummage-wanted") == "Unseen Yours Unseen"


def test_a_rummage_is_said_and_remembered_and_the_drawn_card_is_marked():
    visitor = after("Jack 1 of Rock", "Jack of Rock (", "Ask Computer")
    assert visitor.text("cl-rummage-talk") == "You Any Jack of Rock? Computer Rummage!"
    assert visitor.text("cl-rummage-latest") == "You asked Computer for a Jack of Rock: rummage."
    assert visitor.find("King 3 of Rock, New")


def test_the_player_chooses_which_pair_to_set_aside():
    visitor = after(*ASK_FOR_A_JACK_1, "Jack 1 of Rock", "Jack 1 of Rock")
    assert len(visitor.enabled("cl-hand")) == 4
    visitor.click("Queen 1 of Paper")
    assert len(visitor.enabled("cl-hand")) == 2
    visitor.click("Jack 1 of Paper")
    assert visitor.screen.state.history[-1].move == "pair J1P Q1P"
    assert visitor.text("cl-result") == "You made a pair. Each card is a 1 of Paper."


@pytest.mark.parametrize(
    ("clicks", "rule"),
    [
        (["face + suit"], "pick one first"),
        (["Jack 1 of Rock", "Ask Computer"], "two of its dimensions"),
        (["Jack 1 of Rock", "Jack 1 (", "Jack 2 of Paper", "Ask Computer"], "its dimensions"),
        ([*ASK_FOR_A_JACK_1, "Ask Computer"], "set aside a pair first"),
        ([*ASK_FOR_A_JACK_1, "Jack 3 of Scissors"], "No other card of yours matches"),
        ([*ASK_FOR_A_JACK_1, "Jack 1 of Rock", "Jack 2 of Paper"], "differ in number and suit"),
        (["Jack 1 of Rock", "Jack of Rock (", "Ask Computer", "Ask Computer"], "your turn"),
    ],
)
def test_a_click_that_cannot_be_used_says_why(clicks, rule):
    assert rule in after(*clicks).text("cl-refusal")
