import cardlab as cl
from cardlab.screens.table.table import Table
from tests.games.crossword_solitaire.gestures import key, make, put, squares
from tests.screens.support import Visitor, attribute, text_of

START = cl.game("crossword-solitaire").deal(shuffles=["H A V Z S N T E ..."])
SECOND = START.play("H@0,0 A@0,1 V@0,2")


def formed(visitor):
    labels = [attribute(node, "aria-label") for node in visitor.nodes("cl-crossword-formed")]
    return list(filter(None, labels))


def on_grid(visitor):
    return "".join(map(text_of, squares(visitor).values()))


def test_each_run_shows_its_word_or_that_it_has_none():
    visitor = Visitor(Table(SECOND))
    put(visitor, "s", (0, -1))
    assert formed(visitor) == ["shave"]
    put(visitor, "t", (0, 3))
    assert "S-H-A-V-T is no word" in visitor.text("cl-crossword-formed")


def test_a_card_is_taken_back_from_the_grid_from_the_hand_or_with_the_rest():
    visitor = Visitor(Table(START))
    for column, letter in enumerate("havz"):
        put(visitor, letter, (0, column))
    visitor.click(squares(visitor)[key((0, 3))])
    assert on_grid(visitor) == "HAV"
    visitor.click("Letter A")
    assert on_grid(visitor) == "HV"
    visitor.click("Take back")
    assert on_grid(visitor) == ""


def test_a_refused_turn_stays_on_the_grid():
    visitor = Visitor(Table(START))
    put(visitor, "h", (0, 0))
    visitor.click("Lay cards")
    assert "three or four" in visitor.text("cl-refusal")
    assert on_grid(visitor) == "H"


def test_clicks_that_do_nothing_say_why():
    visitor = Visitor(Table(SECOND))
    visitor.click("Empty")
    assert "Pick one of your cards" in visitor.text("cl-refusal")
    visitor.click("Letter H, laid")
    assert "stays put" in visitor.text("cl-refusal")
    visitor.click("Lay cards")
    assert "on the grid first" in visitor.text("cl-refusal")


def test_the_grid_is_one_tab_stop_and_the_focus_goes_between_it_and_the_hand():
    def focus():
        return [
            node["key"] for node in visitor.nodes() if "data-focus" in node.get("attributes", {})
        ]

    visitor = Visitor(Table(START))
    assert [attribute(node, "tabindex") for node in squares(visitor).values()].count("0") == 1
    visitor.click("Letter H")
    assert focus() == [key((0, 0))]
    visitor.click(squares(visitor)[key((0, 0))])
    assert focus() == ["card J1R"]


def test_the_grid_grows_and_offers_bigger_squares():
    visitor = Visitor(Table(START))
    assert len(squares(visitor)) == 9 * 9
    for column, letter in enumerate("havz", 4):
        put(visitor, letter, (0, column))
    assert len(squares(visitor)) == 9 * 13
    visitor.click("Bigger squares")
    assert "data-zoomed" in visitor.nodes("cl-crossword")[0]["attributes"]


def test_a_turn_is_told_with_its_words_and_the_card_kept_back():
    visitor = Visitor(Table(START))
    make(visitor, START.view(0), "H@0,0 A@0,1 V@0,2")
    assert visitor.text("cl-result") == "That made “have”. The Z went under the stock."
    assert "Under the stock, in this order:Z" in visitor.text("cl-reminder")


def test_a_game_opens_after_its_word_is_banned():
    cl.WORDS.ban("have heave")
    try:
        visitor = Visitor(Table(START))
        visitor.upload(cl.dumps(SECOND).encode())
        assert visitor.text("cl-result").startswith("That made H-A-V.")
    finally:
        cl.WORDS.reset()
