"""What a user's own rules file gets from the engine."""

import pickle

import pytest

import cardlab as cl
from cardlab.engine import Move, Position
from tests.engine.toys import COLOURS, HighCard, Stash, Tokens
from tests.games.support import played

START = HighCard().deal(shuffles=["J1R J2R J3R Q3R Q3P Q3S ..."])
END = played(START, "J1R", "Q3R", "J2R", "Q3P", "J3R", "Q3S")


def test_a_game_is_named_after_its_class():
    assert (HighCard.name, HighCard.title) == ("high-card", "High Card")


def test_a_game_plays_to_the_end_and_the_highest_score_wins():
    assert (END.over, END.player, END.scores, END.winners) == (True, None, (6, 9), (1,))
    assert END.history[:2] == ((0, "J1R"), (1, "Q3R"))
    assert repr(END) == "<High Card: won by [1], scores [6, 9]>"


def test_undo_is_keeping_the_old_state():
    assert START.play("J1R").previous is START
    assert (START.previous, START.history, START.scores) == (None, (), (0, 0))


@pytest.mark.parametrize("move", ["J2R", " j2r ", "B", cl.Card("J2R"), Move(cl.Card("J2R"))])
def test_a_move_may_be_text_a_card_or_a_move(move):
    assert START.play(move).history == ((0, "J2R"),)


def test_the_cards_of_a_move_may_come_in_any_order():
    class Pairs(HighCard):
        def moves(self, now):
            return [Move.of("pair", *now.hands[now.seat][:2])]

    state = Pairs().deal(shuffles=[cl.CUBE])
    assert state.play("PAIR j2r, j1r").history == ((0, "pair J1R J2R"),)


def test_a_card_with_a_space_in_its_name_reads_in_any_case():
    assert Stash().deal(shuffles=[COLOURS]).play("STASH  red 2").history == ((0, "stash Red 2"),)


def test_copies_of_a_card_are_one_move():
    state = Tokens().deal(shuffles=["1 3 1 ..."])
    assert state.moves() == ("1", "3")
    assert "do not hold that many of 3" in state.view(0).why_not("3 3")


@pytest.mark.parametrize(
    ("state", "move", "reason"),
    [
        (START, 0, r'one of moves\(\), or its text such as "J1R", not 0'),
        (START, None, "not None"),
        (START, "x" * 1000, '^"x{40}…" is not one of your moves'),
        (END, "J1R", "The game is over"),
    ],
    ids=["number", "none", "long", "over"],
)
def test_something_that_is_no_move_is_refused(state, move, reason):
    with pytest.raises(cl.IllegalMove, match=reason):
        state.play(move)


def test_a_move_knows_its_parts_and_cannot_be_changed():
    card = cl.Card("Q1P")
    move = pickle.loads(pickle.dumps(Move(2, card, "at", 5)))
    assert (move, move.card, move.words, move.verb) == ("2 Q1P at 5", card, (2, "at", 5), "at")
    with pytest.raises(AttributeError, match="cannot be changed"):
        move.verb = "to"


def test_options_default_to_the_first_choice_and_may_be_given_as_text():
    assert HighCard().options == {"players": 2, "doubled": False}
    assert HighCard(players="3", doubled="yes").options == {"players": 3, "doubled": True}
    assert len({HighCard(), HighCard(players=2), HighCard(players=3), Tokens()}) == 3


@pytest.mark.parametrize(
    ("rules", "options", "message"),
    [
        (HighCard, {"players": 9}, '"players" cannot be "9". Choose from 2 or 3'),
        (HighCard, {"doubled": "tru"}, 'cannot be "tru". Did you mean "True"'),
        (HighCard, {"player": 2}, '"player". Did you mean "players"'),
        (Stash, {"players": 2}, "It has no options"),
    ],
)
def test_a_bad_option_is_explained(rules, options, message):
    with pytest.raises(ValueError, match=message):
        rules(**options)


def test_a_game_cannot_be_changed():
    with pytest.raises(AttributeError, match="with_options"):
        HighCard().players = 3


def test_a_field_must_say_who_can_see_it():
    with pytest.raises(TypeError, match=r"Say who can see Careless\.secret"):

        class Careless(Position):
            secret: int


def test_a_misspelt_field_gets_the_nearest():
    with pytest.raises(TypeError, match=r'"stok". Did you mean "stock"'):
        START.position.but(stok=())


class Endless(HighCard):
    def play(self, now, move, shuffle):
        return now


def test_a_very_long_game_can_be_pickled():
    state = Endless().deal(shuffles=[cl.CUBE])
    state = played(state, *["J1R"] * 3_000)
    assert pickle.loads(pickle.dumps(state)) == state


def test_a_move_may_name_its_cards_in_words():
    game = cl.game("short-zoot-suit")
    assert game.parse("play Ace of Spades, Th").cards == tuple(cl.STANDARD.cards("AS 10H"))
