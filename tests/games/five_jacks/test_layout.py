import json

import cardlab as cl
from cardlab.screens.table.table import Table
from tests.games.support import played
from tests.screens.support import Visitor, attribute, name_of

FOUR_BLUFFS = "Q1R K1R Q2R K2R Q3R K3R Q1P K1P"
TO_FOUR_CLAIMS = ("claim", "accept", "discard") * 4


def visit(top, *moves, seats=("person", "casual")):
    return Visitor(
        Table(played(cl.game("five-jacks").deal(shuffles=[f"{top} ..."]), *moves), seats)
    )


def cards(visitor, within):
    return [name_of(n) for n in visitor.nodes(within) if attribute(n, "class") == "cl-card"]


def test_the_card_taken_is_shown_to_its_taker_alone():
    assert cards(visit("Q2P"), "cl-jacks-centre") == ["Queen 2 of Paper"]
    for seats in (("casual", "person"), ("casual", "casual"), ("person", "person")):
        visitor = visit("Q2P", seats=seats)
        assert cards(visitor, "cl-jacks-centre") == ["Face-down card"]
        assert "Queen 2" not in json.dumps(visitor.description)


def test_you_see_your_own_claims_and_the_backs_of_theirs():
    visitor = visit("Q2P J1R", "claim", "accept", "claim", "accept")
    assert cards(visitor, "cl-hand") == ["Queen 2 of Paper, Bluff"]
    assert cards(visitor, "cl-others") == ["Face-down card"]
    assert visitor.text("cl-score") == "1 of 5 1 of 5"


def test_jacks_seen_counts_the_discards_and_your_own_cards_but_not_theirs():
    visitor = visit("J1R J2R J3R J1P J2P", "claim", "accept", "claim", "accept", *["discard"] * 2)
    assert cards(visitor, "cl-jacks-discards") == ["Jack 3 of Rock", "Jack 1 of Paper"]
    assert "Jacks seen: 4 of 9. That leaves 5 in 23 unseen cards." in visitor.text("cl-jacks-seen")


def test_a_claim_waits_face_down_until_a_challenge_turns_it_up():
    visitor = visit("K1R Q2P", "discard", "claim")
    assert cards(visitor, "cl-jacks-centre") == ["Face-down card"]
    assert "data-focus" in visitor.find("Accept")["attributes"]
    visitor.click("Challenge")
    assert cards(visitor, "cl-jacks-centre") == ["Queen 2 of Paper"]
    assert visitor.text("cl-result").startswith("Computer bluffed.")
    assert visitor.text("cl-verdict") == "You won the game!"


def test_showing_too_soon_gives_the_rule():
    visitor = visit("J1R")
    visitor.click("Show a Jack")
    assert "after four claims" in visitor.text("cl-refusal")


def test_a_forced_discard_plays_itself_and_says_why():
    visitor = visit(f"{FOUR_BLUFFS} K3S", *TO_FOUR_CLAIMS)
    assert visitor.wait()
    assert "You needed a real Jack, so discarded King 3 of Scissors." in visitor.text("cl-news")


def test_the_fifth_jack_fills_the_row():
    visitor = visit(f"{FOUR_BLUFFS} J3S", *TO_FOUR_CLAIMS)
    visitor.click("Show a Jack")
    assert cards(visitor, "cl-hand")[4:] == ["Jack 3 of Scissors"]
    assert visitor.text("cl-score") == "0 of 5 5 of 5"


def test_an_empty_stock_is_told_as_a_draw():
    visitor = visit("J1R", *["discard"] * 27)
    assert visitor.text("cl-result").startswith("The stock ran out.")
    assert visitor.text("cl-verdict") == "The game is a draw."
