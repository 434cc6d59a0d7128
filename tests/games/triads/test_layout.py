import cardlab as cl
from cardlab.screens.table.table import Table
from tests.games.support import played
from tests.screens.support import Visitor, attribute, name_of, text_of

START = cl.game("triads").deal(shuffles=[cl.CUBE])


def laid(visitor):
    return [name_of(node) for node in visitor.nodes("cl-triad") if attribute(node, "data-card")]


def test_a_laid_card_is_face_down_and_only_its_owner_is_reminded_of_the_suit():
    state = played(START, "J1R", "Q1S")
    assert laid(Visitor(Table(state))) == ["Face-down card, Rock", "Face-down card"]
    assert laid(Visitor(Table(state, ["casual"] * 3))) == ["Face-down card"] * 2


def test_the_next_person_on_a_shared_screen_is_sent_the_same_whatever_was_laid():
    sent = []
    for card in ("Jack 1 of Rock", "Jack 2 of Paper"):
        visitor = Visitor(Table(START, ["person"] * 3))
        visitor.click("I am Player 1")
        visitor.click(card)
        covered = visitor.description
        visitor.click("I am Player 2")
        sent.append((covered, visitor.description))
    assert sent[0] == sent[1]


def test_the_reveal_shows_the_points_and_marks_their_line_in_the_table():
    visitor = Visitor(Table(played(START, "J1R", "Q1P", "K1P")))
    assert laid(visitor) == ["Jack 1 of Rock, −4", "Queen 1 of Paper, +2", "King 1 of Paper, +2"]
    assert visitor.text("cl-result") == "You lost 4. Paper beats Rock, so the others gained 2 each."
    lit = [n for n in visitor.nodes("cl-triad-points") if "data-lit" in n.get("attributes", {})]
    assert ["Two beat one" in text_of(line) for line in lit] == [True]


def test_the_end_adds_up_the_tricks_and_three_winners_are_no_draw():
    state = START
    for trick in range(9):
        for seat in range(3):
            state = state.play(START.position.hands[seat][(trick + 3 * seat) % 9])
    visitor = Visitor(Table(state))
    assert f"You {'+1 ' * 9}+9" in visitor.text("cl-sheet")
    assert visitor.text("cl-verdict") == "All three finished above zero, so everyone won!"
