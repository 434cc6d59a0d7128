import cardlab as cl
from cardlab.screens.table.table import Table
from tests.screens.support import Visitor, attribute


def table(cards="K N C θ T H R E", seats=None):
    return Visitor(Table(cl.game("words").deal(shuffles=[f"{cards} ..."]), seats))


def box(visitor):
    return next(node for node in visitor.nodes("cl-words-form") if node["tag"] == "input")


def submit(visitor, text):
    visitor.send(visitor.offering("submit")[0], "submit", {"words": text})


def lit(visitor):
    cards = [node for node in visitor.nodes("cl-hand") if "data-lit" in node.get("attributes", {})]
    return [attribute(card, "aria-label") for card in cards]


def test_typing_lights_the_cards_used_and_names_the_rest():
    visitor = table()
    visitor.send(box(visitor), "input", "THis k")
    assert lit(visitor) == ["Letter K, used", "Theta (TH), used"]
    assert "Still to use: N and C No card for S" in visitor.text("cl-middle")


def test_refused_words_stay_in_the_box_to_be_retried():
    visitor = table()
    submit(visitor, "Thick ace")
    assert "only one C card" in visitor.text("cl-refusal")
    assert attribute(box(visitor), "value") == "Thick ace"
    submit(visitor, "think ace")
    assert visitor.screen.state.player == 1


def test_both_answers_are_shown_and_then_the_box_is_empty():
    visitor = table()
    submit(visitor, "think ace")
    visitor.settle()
    shown = [attribute(node, "aria-label") for node in visitor.nodes("cl-words-summary")]
    assert set(filter(None, shown)) == {turn.move for turn in visitor.screen.state.history}
    visitor.click("Continue")
    assert (attribute(box(visitor), "value"), lit(visitor)) == ("", [])


def test_the_box_never_gives_up():
    visitor = table()
    submit(visitor, "give up")
    assert "Give up button" in visitor.text("cl-refusal")
    visitor = table("G V P I")
    submit(visitor, "Give up")
    assert visitor.screen.state.history[-1].move == "up give"


def test_nothing_can_be_played_out_of_turn():
    visitor = table(seats=["casual", "person"])
    submit(visitor, "there")
    assert visitor.text("cl-refusal") == "Wait for your turn."


def test_whoever_gives_up_is_shown_what_they_missed():
    visitor = table()
    visitor.click("Give up")
    visitor.settle()
    assert "You could have spelled" in visitor.text("cl-words-summary")


def test_a_hopeless_hand_is_not_left_to_struggle_with():
    assert "no words in the list fit" in table("Q X Z J").text("cl-prompt")
