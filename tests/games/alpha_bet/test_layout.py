import cardlab as cl
from cardlab.screens.table.table import Table
from tests.screens.support import Visitor, name_of, text_of


def visit(letters, seats=None, **options):
    return Visitor(Table(cl.game("alpha-bet", **options).deal(shuffles=[f"{letters} ..."]), seats))


def marked(visitor, mark):
    nodes = visitor.nodes("cl-alphabet")
    return "".join(text_of(node) for node in nodes if f"data-{mark}" in node.get("attributes", {}))


def test_a_bet_is_revealed_in_its_own_gap_before_the_next_two_cards_are_shown():
    visitor = visit("H D F C J")
    assert (marked(visitor, "end"), marked(visitor, "gap")) == ("DH", "EFG")
    visitor.click("Outside")
    assert (marked(visitor, "end"), marked(visitor, "drawn")) == ("DH", "F")
    assert visitor.text("cl-result") == (
        "You said “outside” and lost the triple to Computer. "
        "The letter F fell between D and H. The chance of “outside” was 22 in 25."
    )


def test_seen_letters_are_struck_out_and_left_out_for_a_screen_reader():
    visitor = visit("H D F C J")
    visitor.click("Between")
    visitor.click("Continue")
    assert (marked(visitor, "end"), marked(visitor, "seen")) == ("CJ", "DFH")
    assert "in the gap: E, G and I." in name_of(visitor.nodes("cl-alphabet")[0])


def test_outside_says_why_it_cannot_be_used_with_the_literal_bet():
    visitor = visit("H D F", bet="between")
    visitor.click("Outside")
    assert "the only bet" in visitor.text("cl-refusal")


def test_two_people_need_no_cover():
    visitor = visit("H D F C J E", ["person"] * 2)
    for label in ("Between", "Continue", "Between"):
        visitor.click(label)
    assert visitor.screen.state.scores == (1, 1)
