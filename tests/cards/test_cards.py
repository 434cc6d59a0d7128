import copy
import pickle
from collections import Counter

import pytest

import cardlab as cl
from cardlab.cards import Hidden


def test_a_cube_card_has_a_face_number_suit_and_letter():
    card = cl.CUBE.card("Q1P")
    assert (card.face, card.number, card.suit, card.letter) == ("Q", 1, "P", "M")
    assert (str(card), card.label) == ("Q1P", "Queen 1 of Paper")


def test_the_letters_run_by_face_then_suit_then_number():
    assert len(set(cl.CUBE)) == 27
    for card in cl.CUBE:
        place = 9 * "JQK".index(card.face) + 3 * "RPS".index(card.suit) + card.number - 1
        assert card.letter == "ABCDEFGHIJKLMNOPQRSTUVWXYZθ"[place]


@pytest.mark.parametrize(
    ("deck", "name", "spellings"),
    [
        (cl.CUBE, "Q1P", ["q1p", " Q1p ", "M", "m"]),
        (cl.CUBE, "K3S", ["θ", "Θ", "th"]),
        (cl.STANDARD, "10H", ["10h", "10♥"]),
    ],
)
def test_other_ways_to_write_a_card(deck, name, spellings):
    assert {deck.card(spelling).name for spelling in spellings} == {name}


def test_every_cube_card_has_six_neighbours():
    assert {sum(cl.adjacent(a, b) for b in cl.CUBE) for a in cl.CUBE} == {6}
    near = {card for card in cl.CUBE if cl.adjacent(cl.Card("Q1P"), card)}
    assert near == set(cl.CUBE.cards("J1P K1P Q2P Q3P Q1R Q1S"))


def test_the_ordinary_deck_is_ace_low():
    assert Counter((card.rank, card.suit) for card in cl.STANDARD) == {
        (rank, suit): 1 for rank in range(1, 14) for suit in "CDHS"
    }
    assert [card.rank for card in cl.STANDARD.cards("AS 10H JC QD KD")] == [1, 10, 11, 12, 13]
    assert cl.Card("AS").label == "Ace of Spades"


def test_cards_are_equal_when_their_names_and_attributes_are():
    card = cl.Card("Red 5", colour="red", value=5)
    assert card == cl.Card("Red 5", value=5, colour="red")
    assert card != cl.Card("Red 5", colour="red", value=6)


@pytest.mark.parametrize("card", [cl.Card("Q1P"), cl.Card("10H"), cl.Card("Red 5", value=5)])
def test_a_card_survives_repr_copy_and_pickle(card):
    assert eval(repr(card), {"Card": cl.Card}) is card
    assert copy.deepcopy(card) is pickle.loads(pickle.dumps(card)) is card


def test_a_card_cannot_be_changed():
    card = cl.Card("Fixed", value=1)
    with pytest.raises(AttributeError, match="cannot be changed"):
        card.value = 2
    with pytest.raises(AttributeError, match="cannot be changed"):
        del card.value


def test_a_misspelt_attribute_gets_the_nearest():
    with pytest.raises(AttributeError, match=r'"numbr". Did you mean "number"'):
        _ = cl.Card("Q1P").numbr


@pytest.mark.parametrize(
    ("name", "attributes", "error", "message"),
    [
        (" ", {}, ValueError, "needs a name"),
        (5, {}, ValueError, "needs a name"),
        ("Red", {"label": "x"}, ValueError, 'uses "label" already'),
        ("Red", {"spots": [1]}, TypeError, '"spots" must be'),
    ],
)
def test_a_bad_card_is_refused(name, attributes, error, message):
    with pytest.raises(error, match=message):
        cl.Card(name, **attributes)


def test_a_face_down_card_knows_only_its_back():
    assert dict(Hidden.showing("pink").attributes) == {"back": "pink"}
    assert Hidden.showing("pink").label == "Face-down pink card"


def test_cards_hands_and_decks_draw_themselves():
    hand = cl.Hand(cl.CUBE.cards("Q1P K2R"))
    assert (str(hand), repr(hand)) == ("Q1P K2R", "Hand([Card('Q1P'), Card('K2R')])")
    pictures = [thing._repr_html_().count('role="img"') for thing in (hand[0], hand, cl.CUBE)]
    assert pictures == [1, 2, 27]
    assert "No cards" in cl.Hand()._repr_html_()
    assert "and 80 more" in cl.Deck(range(200))._repr_html_()


def test_a_cards_name_is_not_taken_for_html():
    assert "<b>" not in cl.Card("<b>", note="<b>")._repr_html_()
