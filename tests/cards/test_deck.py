from itertools import repeat

import pytest

import cardlab as cl
from cardlab.engine.registry import built_in


def test_text_and_numbers_become_cards_and_may_repeat():
    assert [card.name for card in cl.Deck(["Red", "Red", "Blue"])] == ["Red", "Red", "Blue"]
    assert cl.Deck(range(1, 7)).card(4).number == 4
    assert cl.Deck(["Q1P"])[0].letter == "M"


@pytest.mark.parametrize("names", ["J1R Q1P", "j1r, q1p", ["A", cl.Card("Q1P")]])
def test_several_cards_can_be_named_at_once(names):
    assert cl.CUBE.cards(names) == (cl.Card("J1R"), cl.Card("Q1P"))


def test_a_name_may_hold_a_space():
    assert cl.Deck(["Red 5", "Red"]).cards("red 5") == (cl.Card("Red 5"),)


def test_names_that_differ_only_in_case_stay_apart():
    deck = cl.Deck(["a", "A"])
    assert (deck.card("a").name, deck.card("A").name) == ("a", "A")


def test_without_leaves_the_rest_in_order():
    rest = cl.CUBE.without(cl.CUBE[0])
    assert list(rest) == list(cl.CUBE)[1:]
    assert (rest.find("A"), rest.find("B")) == (None, cl.Card("J2R"))


def test_without_takes_one_copy_for_each_mention():
    deck = cl.Deck(["Red", "Red", "Blue"])
    assert deck.without("Red") == cl.Deck(["Red", "Blue"])
    with pytest.raises(ValueError, match="only 2 copies of Red"):
        deck.without("Red Red Red")


def test_equal_decks_hash_alike():
    assert len({cl.CUBE, cl.Deck(cl.CUBE), cl.STANDARD}) == 2


@pytest.mark.parametrize(
    ("deck", "name", "message"),
    [
        (cl.CUBE, "Q1PP", '"Q1PP". Did you mean "Q1P"'),
        (cl.STANDARD, "10HH", '"10HH". Did you mean "10H"'),
        (cl.CUBE, cl.Card("10H"), '"10H".* written like J1R'),
        (cl.Deck(["Red", "Blue"]), "blu", '"blu". Did you mean "Blue". Choose from Red or Blue'),
    ],
)
def test_an_unknown_card_gets_the_nearest(deck, name, message):
    with pytest.raises(ValueError, match=message):
        deck.card(name)


@pytest.mark.parametrize(
    ("cards", "error", "message"),
    [
        ("Red Blue", TypeError, "list of cards"),
        (6, TypeError, "list of cards"),
        ([None], TypeError, "None is not a card"),
        ([cl.Card("X", value=1), cl.Card("X", value=2)], ValueError, 'cards are called "X"'),
    ],
)
def test_a_bad_deck_is_refused(cards, error, message):
    with pytest.raises(error, match=message):
        cl.Deck(cards)


@pytest.mark.parametrize(
    "typed", ["Th", "T♥", "10♥\ufe0f", "♡10", "ten of hearts", "10  Of Hearts"]
)
def test_an_ordinary_card_is_found_as_people_type_it(typed):
    assert cl.STANDARD.card(typed) is cl.Deck(["10H", "AS"]).card(typed) is cl.Card("10H")


def test_labels_may_stand_among_other_names():
    typed = "A♠\ufe0f Queen of Hearts, 2c ten of clubs"
    assert [card.name for card in cl.STANDARD.cards(typed)] == ["AS", "QH", "2C", "10C"]


@pytest.mark.parametrize("name", built_in())
def test_every_label_names_its_card(name):
    deck = cl.game(name).deck
    assert [deck.card(card.label) for card in deck] == list(deck)


@pytest.mark.parametrize(
    ("cards", "limit"), [(range(10**9), "100,000 different"), (repeat("Red"), "5,000,000 cards")]
)
def test_a_vast_deck_is_refused(cards, limit):
    with pytest.raises(ValueError, match=limit):
        cl.Deck(cards)
