"""The table, with no browser."""

import json

import pytest

import cardlab as cl
from cardlab.engine import FaceDown, FaceUp, Hands, Position, card_moves, deal_hands, taken
from cardlab.screens.table.table import Table
from tests.screens.support import Visitor, attribute, name_of
from tests.screens.table.menus import pick, picked

MINE = "Q3P J1R J2R J3R K1R K2R K3R"
THEIRS = "Q1R J1S J2S J3S K1S K2S K3S"


def first_card(view):
    return view.moves()[0]


def sit(seats=("person", first_card), game="cubic-battle", top="", **options):
    state = cl.game(game, **options).deal(seed=5, shuffles=[f"{MINE} {THEIRS} {top} ..."])
    return Visitor(Table(state, seats))


def hand(visitor):
    return [name_of(node) for node in visitor.offering("click", "cl-hand")]


def finish(visitor):
    visitor.settle()
    while not visitor.screen.state.over:
        visitor.click(visitor.enabled()[0])
        visitor.settle()


def test_a_duel_is_explained():
    visitor = sit()
    visitor.click("Queen 3 of Paper")
    assert visitor.text("cl-news") == "You led Queen 3 of Paper. first_card is thinking…"
    visitor.wait()
    assert visitor.text("cl-result") == (
        "You won the pair. 3 beats 1, Paper beats Rock: two orders to none."
    )
    assert "You 1 pair" in visitor.text("cl-near")
    assert "first_card answered with Queen 1 of Rock." in visitor.text("cl-log")


def test_the_computer_waits_longer_after_a_result_and_the_result_stays_up():
    def pause():
        return int(attribute(visitor.offering("timer")[0], "data-wait"))

    visitor = sit()
    visitor.click("Queen 3 of Paper")
    short = pause()
    visitor.wait()
    assert pause() > 2 * short > 0
    visitor.wait()
    assert "You won the pair." in visitor.text("cl-news")
    assert "led Jack 1 of Scissors" in visitor.text("cl-news")


def test_a_whole_game_ends_with_a_verdict_and_another_deal():
    visitor = sit(order="suit")
    finish(visitor)
    assert visitor.screen.state.scores == (7, 0)
    assert visitor.text("cl-verdict") == "You won the game!"
    visitor.click("Play again")
    assert len(hand(visitor)) == 7
    assert visitor.screen.state.game == cl.game("cubic-battle", order="suit")


def test_a_card_that_may_not_be_played_says_which_rule_forbids_it():
    visitor = sit(game="top-that", top="Q2P", order="number")
    assert attribute(visitor.find("Jack 2 of Rock"), "aria-disabled") == "true"
    visitor.click("Jack 2 of Rock")
    assert "2 ties with 2, and a tie is not enough" in visitor.text("cl-refusal")
    visitor.click("Draw a card")
    assert "You may draw only when" in visitor.text("cl-refusal")
    assert visitor.screen.state.history == ()
    visitor.click("Jack 3 of Rock")
    assert visitor.text("cl-refusal") == ""


def test_a_click_out_of_turn_plays_nothing():
    visitor = sit()
    visitor.click("Queen 3 of Paper")
    visitor.click("Jack 1 of Rock")
    assert visitor.text("cl-refusal") == "Wait for your turn."
    assert len(visitor.screen.state.history) == 1


def test_a_stale_click_plays_nothing():
    visitor = sit()
    late = visitor.message(visitor.find("Jack 1 of Rock"), "click")
    visitor.click("Queen 3 of Paper")
    visitor.settle()
    visitor.screen.handle(late)
    assert len(visitor.screen.state.history) == 3


def test_undo_returns_to_the_players_last_choice_and_rerolls_nothing():
    visitor = sit(["person", "random"])
    start = visitor.screen.state
    ends = []
    for _ in range(5):
        visitor.click("Queen 3 of Paper")
        visitor.settle()
        ends.append(visitor.screen.state)
        visitor.screen.session.undo()
        visitor.look()
        assert visitor.screen.state == start
    assert all(end == ends[0] for end in ends)
    assert not visitor.screen.session.can_undo


def test_people_sharing_a_screen_pass_the_device():
    visitor = sit(["person", "person"])
    assert hand(visitor) == ["I am Player 1: show my cards"]
    visitor.click("I am Player 1")
    visitor.click("Queen 3 of Paper")
    assert "Pass the device to Player 2." in visitor.text("cl-news")
    sent = json.dumps(visitor.description)
    assert "Jack 1 of Rock" not in sent
    assert "Jack 1 of Scissors" not in sent
    visitor.click("I am Player 2")
    visitor.click("Jack 1 of Scissors")
    assert "Jack 2 of Scissors" in hand(visitor)  # the same player leads, so no cover
    visitor.screen.session.undo()
    visitor.screen.session.undo()
    visitor.look()
    assert hand(visitor) == ["I am Player 1: show my cards"]


def test_two_bots_play_by_themselves():
    visitor = sit(["random", "random"])
    visitor.settle()
    assert visitor.screen.state.over
    assert "Computer 1 led" in visitor.text("cl-log")


def test_a_saved_game_opens_where_it_was_left_with_its_log():
    visitor = sit(order="suit")
    visitor.click("Queen 3 of Paper")
    visitor.settle()
    file = visitor.click("Save game")
    assert file.name == "cubic-battle-5.json"

    other = sit(game="top-that")
    other.upload(b"\xef\xbb\xbf" + file.text.replace("\n", "\r\n").encode())
    assert other.screen.state == visitor.screen.state
    assert other.text("cl-log") == visitor.text("cl-log")
    assert other.screen.session.can_undo


@pytest.mark.parametrize(
    ("content", "reason"),
    [(b'{"format": 1,', "damaged"), (b'{"format": 99}', "newer"), (b" " * 1_000_001, "1 MB")],
    ids=["damaged", "newer", "large"],
)
def test_a_bad_file_is_refused_and_the_game_is_kept(content, reason):
    visitor = sit()
    visitor.click("Queen 3 of Paper")
    before = visitor.screen.state
    visitor.upload(content)
    assert visitor.screen.state is before
    visitor.wait()
    assert reason in visitor.text("cl-problem")


def test_a_game_with_a_python_order_says_that_it_cannot_be_saved():
    visitor = sit(order=cl.Order("mine", lambda a, b: a.number - b.number))
    assert visitor.click("Save game") is None
    assert "Python function" in visitor.text("cl-problem")


@pytest.mark.parametrize(
    ("bot", "fault"),
    [
        (lambda view: 1 / 0, "ZeroDivisionError"),
        (lambda view: "Q2P", "do not hold Queen 2 of Paper"),
    ],
)
def test_a_faulty_bot_stops_the_table_and_says_how_to_repeat_it(bot, fault):
    visitor = sit(["person", bot])
    visitor.click("Queen 3 of Paper")
    visitor.settle()
    assert fault in visitor.text("cl-problem")
    assert "deal number 5, after 1 move: Q3P" in visitor.text("cl-problem")
    assert "K3S" not in visitor.text("cl-problem")
    assert name_of(visitor.enabled()[0]) == "Ask the bot again"


@pytest.mark.parametrize(
    ("seats", "message"),
    [(["person"], "has 2 seats"), (["person", "randm"], 'Did you mean "random"'), ("ab", "List")],
)
def test_bad_seats_are_explained(seats, message):
    with pytest.raises((ValueError, TypeError), match=message):
        sit(seats)


def test_the_rules_mark_house_rulings_and_give_credit():
    rules = sit().text("cl-rules")
    assert "A tied pair goes to nobody. House ruling" in rules
    assert "seven cards each. House ruling" not in rules
    assert "Paradox Point" in rules


class Discards(Position):
    hands: Hands
    stock: FaceDown
    thrown_away: FaceUp = ()


class Shed(cl.Game):
    def start(self, shuffle):
        hands, stock = deal_hands(shuffle(self.deck), 2, 2)
        return Discards(hands=hands, stock=stock, scores=(0, 0))

    def moves(self, now):
        return (*card_moves(now.hands[now.seat]), cl.Move("resign"))

    def play(self, now, move, shuffle):
        hands = taken(now.hands, now.seat, move.cards)
        now = now.but(hands=hands, thrown_away=now.thrown_away + move.cards, player=1 - now.seat)
        return now.but(player=None, scores=(0, 1)) if move == "resign" else now


def test_a_game_with_no_layout_gets_a_plain_table():
    visitor = Visitor(Table(Shed().deal(shuffles=["J1R J2R K1S K2S ..."]), ["person", first_card]))
    visitor.click("Jack 1 of Rock")
    visitor.settle()
    on_table = [name_of(node) for node in visitor.nodes("cl-middle")]
    assert {"Jack 1 of Rock", "King 1 of Scissors", "Stock: 23"} <= set(on_table)
    visitor.click("Resign")
    assert visitor.text("cl-verdict") == "first_card won the game!"


@pytest.mark.parametrize("reload", [False, True])
@pytest.mark.parametrize("label", ["Play again", "Apply: new game"])
def test_the_next_game_has_the_options_that_were_chosen_in_this_one(label, reload):
    visitor = sit()
    visitor.click("Queen 3 of Paper")
    pick(visitor, "Order", "Suit")
    if reload:
        kept, visitor = json.loads(json.dumps(visitor.screen.keep())), sit()
        visitor.screen.restore(kept)
        visitor.look()
    finish(visitor)
    assert visitor.screen.state.game == cl.game("cubic-battle")
    visitor.click(label)
    assert visitor.screen.state.game == cl.game("cubic-battle", order="suit")
    assert picked(visitor, "Order") == "Suit"


def test_play_again_seats_as_many_as_were_chosen():
    visitor = Visitor(Table(cl.game("bludgeon", players=2).deal(1), ["person", "casual"]))
    visitor.settle()
    visitor.click(visitor.enabled()[0])
    assert not visitor.screen.state.over
    pick(visitor, "Players", "4")
    pick(visitor, "Seat 2", "Random bot")
    finish(visitor)
    visitor.click("Play again")
    assert visitor.screen.state.game.players == 4
    assert visitor.screen.session.seats[:2] == ("person", "random")


def test_a_newcomers_fresh_deal_has_the_options_that_are_shown():
    visitor = sit()
    visitor.click("Queen 3 of Paper")
    pick(visitor, "Order", "Suit")
    visitor.click("Undo")
    pick(visitor, "Seat 2", "A person")
    assert visitor.screen.state.game == cl.game("cubic-battle", order="suit")
