"""The Pass Pass table."""

import cardlab as cl
from cardlab.screens.table.table import Table
from tests.games.support import played, playout
from tests.screens.support import Visitor, attribute

GAME = cl.game("pass-pass")
HANDS = (
    "P9 Y1 Y3 Y4 Y6 Y7 Y8 Y9",
    "P12 P1 P2 G1 G2 G3 B1 B2",
    "G5 G6 G7 G8 G9 G10 G11 G12",
    "B5 B6 B7 B8 B9 B10 B11 B12",
)
TRICK = ("P9", "P12", "G5", "B5")


def table(*moves):
    return Visitor(Table(played(GAME.deal(shuffles=[" ".join(HANDS) + " ..."]), *moves)))


def labels(visitor):
    return [attribute(node, "aria-label") for node in visitor.nodes()]


def test_other_hands_show_their_colours():
    assert "Computer 2’s hand: 3 pink, 3 green and 2 blue" in labels(table())


def test_the_sums_run_as_cards_are_played():
    visitor = table("P9", "G3", "G7")
    assert visitor.text("cl-pass-sums") == "pink: 9 yellow: 0 green: 10 top blue: 0"
    assert "Green 7, 1 diamond, 1st" in labels(visitor)


def test_a_tie_between_colours_is_explained():
    news = table("P9", "G3", "G6", "B5").text("cl-result")
    assert "Pink was top with 9. Pink 9 broke the tie with green by being higher." in news


def test_two_cards_are_picked_from_the_trick_one_at_a_time():
    visitor = table("Y9", "P1", "G9", "B9", "take Y9")
    visitor.screen.session.reseat(["casual", "casual", "person", "casual"])
    visitor.look()
    visitor.click("Green 9")
    assert attribute(visitor.find("Green 9"), "aria-pressed") == "true"
    visitor.click("Blue 9")
    assert "Their numbers are 1 and 9" in visitor.text("cl-refusal")
    visitor.click("Green 9")
    visitor.click("Blue 9")
    visitor.click("Pink 1")
    assert visitor.screen.state.history[-1].move == "take P1 B9"


def test_a_take_with_no_choice_plays_itself_and_shows_in_the_progress():
    visitor = table(*TRICK, "take P12")
    assert visitor.wait()
    assert (
        "Your collection: 0 pink, 0 yellow, 1 green and 1 blue, worth 6 points. "
        "0 of 3 pass passes. The next needs pink and yellow."
    ) in labels(visitor)


def test_the_end_shows_how_the_game_was_won():
    ends = [playout(GAME, seed)[-1] for seed in range(20)]
    at_once = next(end for end in ends if any(end.position.hands))
    assert "made a third pass pass!" in Visitor(Table(at_once)).text("cl-result")
    on_points = next(end for end in ends if not end.position.trick)
    cards = on_points.position.collected[0]
    diamonds = sum(card.diamonds for card in cards)
    line = f"You {len(cards)} {diamonds} +{len(cards) + diamonds} {on_points.scores[0]}"
    assert line in Visitor(Table(on_points)).text("cl-pass-sheet")
