import pytest

import cardlab as cl
from cardlab.cards import Hidden
from cardlab.games.of_whats_left._melds import ORDINARY, WILD, WILD_AS
from cardlab.screens.table.layout import layout_for
from cardlab.screens.table.table import Table
from tests.cards.test_art import assert_only_drawing
from tests.games.of_whats_left.test_rules import ALL_PASS, mixed, suit_each, with_two_wilds
from tests.games.support import played
from tests.screens.support import Visitor, name_of, text_of


def visit(state, *clicks):
    seats = ["person" if seat == state.player else "casual" for seat in range(4)]
    visitor = Visitor(Table(state, seats))
    for label in clicks:
        visitor.click(label)
    return visitor


def last_move(visitor):
    return visitor.screen.state.history[-1].move


def test_the_hand_is_sorted_by_rank_with_the_wilds_last():
    state = cl.game("of-whats-left").deal(seed=1)
    ranks = {card.label: card.rank or 99 for card in state.view(0).hand}
    shown = [ranks[name_of(node)] for node in visit(state).offering("click", "cl-hand")]
    assert (shown, len(shown)) == (sorted(shown), 14)


def test_a_wild_that_can_be_only_one_rank_needs_no_choice():
    visitor = visit(mixed(), "5 of Hearts", "7 of Hearts", "Wild card", "Play 5 6 7")
    assert last_move(visitor) == "5H *6 7H"


def test_an_ambiguous_wild_offers_each_rank_it_could_be():
    visitor = visit(mixed(), "7 of Hearts", "Wild card")
    assert [text_of(node) for node in visitor.enabled("cl-owl-choices")] == ["6", "7", "8"]
    visitor.click("Wild as 8")
    assert last_move(visitor) == "7H *8"


def test_a_card_can_be_put_back():
    visitor = visit(mixed(), "5 of Hearts", "5 of Clubs", "5 of Hearts", "Play")
    assert last_move(visitor) == "5C"


def test_against_a_single_card_a_new_pick_replaces_the_old():
    assert last_move(visit(mixed().play("9D"), "10 of Hearts", "King of D", "Play")) == "KD"


@pytest.mark.parametrize(
    ("state", "clicks", "rule"),
    [
        (mixed(), ["Play"], "First pick"),
        (mixed(), ["Pass"], "cannot pass"),
        (mixed(), ["2 of Clubs", "9 of Diamonds", "Wild card", "Play"], "not a meld"),
        (mixed().play("9D"), ["8 of Clubs"], "higher single card"),
        (mixed().play("2C 3C"), ["6 of Clubs", "6 of Hearts", "Play"], "not a set of 2"),
        (with_two_wilds().play("QC"), ["Pass"], "must play"),
    ],
)
def test_whatever_cannot_be_played_says_why(state, clicks, rule):
    assert rule in visit(state, *clicks).text("cl-refusal")


def test_going_out_is_warned_of_and_then_scored():
    state = played(with_two_wilds(), "3C", "*K", *ALL_PASS)
    visitor = visit(state, "3 of Diamonds", "4 of Diamonds", "5 of Diamonds", "Wild card")
    assert "4 cards 1 wild Would score 2" in visitor.text("cl-near")
    assert visitor.text("cl-prompt").startswith("Careful")
    visitor.click("Wild as 6")
    assert "You ran out of cards and scored 0" in visitor.text("cl-result")
    assert "You 0 Out: 0" in visitor.text("cl-round-end")


def test_a_forced_pass_plays_itself_unless_that_would_tell_another_person_something():
    state = mixed().play("5C 5D 5H 5S *5 *5")
    assert visit(state).screen.session.only_move == "pass"
    assert Table(state, ["person"] * 4).session.only_move is None
    assert Table(suit_each().play("KC"), ["person"] * 4).session.only_move == "pass"


def test_every_owl_is_different_and_safe_to_inline():
    layout = layout_for(cl.game("of-whats-left"))
    cards = [*ORDINARY, WILD, *WILD_AS.values(), Hidden.showing()]
    pictures = set(map(layout.art, cards))
    assert len(pictures) == len(cards)
    for markup in pictures:
        assert_only_drawing(markup)
