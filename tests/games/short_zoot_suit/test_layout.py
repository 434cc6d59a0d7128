import cardlab as cl
from cardlab.cards import Hidden
from cardlab.screens.table.layout import layout_for
from cardlab.screens.table.table import Table
from tests.cards.test_art import assert_only_drawing
from tests.games.short_zoot_suit.test_rules import NO_DRAWS, dealt, play_tricks, stashed
from tests.games.support import played
from tests.screens.support import Visitor, name_of

FIVE = ["Ace of Spades", *(f"{rank} of Spades" for rank in range(2, 6))]


def visit(state, *clicks, seat=0):
    seats = ["person" if each == seat else "casual" for each in range(3)]
    visitor = Visitor(Table(state, seats))
    for label in clicks:
        visitor.click(label)
    return visitor


def test_cards_can_be_picked_and_put_back_before_the_five_are_stashed():
    visitor = visit(dealt(), "2 of Clubs", "2 of Clubs", *FIVE)
    assert visitor.screen.state.history == ()
    visitor.click("2 of Clubs")
    assert "exactly five" in visitor.text("cl-refusal")
    visitor.click("Stash 5 cards")
    assert visitor.screen.state.position.stashes[0] == cl.STANDARD.cards("AS 2S 3S 4S 5S")
    assert "Spades" not in visitor.text("cl-log")


def test_stashing_nothing_says_what_to_do():
    assert "First pick" in visit(dealt(), "Stash").text("cl-refusal")


def test_the_hand_is_sorted_and_a_drawn_card_is_marked():
    visitor = visit(stashed(), "Draw a card")
    names = [name_of(node) for node in visitor.offering("click", "cl-hand")]
    assert names[:3] == ["Ace of Diamonds", "2 of Diamonds", "Ace of Clubs"]
    assert names[-1] == "Ace of Spades, New"


def test_a_card_clicked_before_the_draw_gives_the_rule():
    assert "whether to draw" in visit(stashed(), "2 of Clubs").text("cl-refusal")


def test_a_short_is_offered_told_and_counted():
    visitor = visit(played(stashed(), *NO_DRAWS, "2C", "7C"), seat=2)
    assert "You have no Clubs" in visitor.text("cl-prompt")
    visitor.click("Queen of Hearts")
    assert "Computer 2 won the trick" in visitor.text("cl-result")
    assert "You got a short" in visitor.text("cl-result")
    assert "0 tricks 1 short Would score 0" in visitor.text("cl-near")
    assert "Another trick would make it 6" in visitor.text("cl-reminder")


def test_the_end_of_a_round_says_who_ended_it_and_shows_the_sums():
    state = play_tricks(stashed(rounds=1), 11)
    visitor = visit(played(state, "draw", "draw", "pass"), seat=(state.player + 2) % 3)
    assert visitor.text("cl-result") == "Round 1 ended. You had an empty hand."
    for seat, points in enumerate(visitor.screen.state.scores):
        tally = state.position.tally(seat)
        assert f"{tally.pairs}×{tally.per_pair} = {points}" in visitor.text("cl-round-end")


def test_every_bear_is_different_and_safe_to_inline():
    layout = layout_for(cl.game("short-zoot-suit"))
    pictures = {layout.art(card) for card in [*cl.STANDARD, Hidden.showing()]}
    assert len(pictures) == 53
    for markup in pictures:
        assert_only_drawing(markup)
