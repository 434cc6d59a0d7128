"""Students who play each other: seating, invitations, dropping out, and a killed server."""

import pytest

from tests.classroom.at_tables import HASTY, NO_WAITS, STILL, fresh, play_until, seated, stored
from tests.classroom.support import Class, cardlab_after
from tests.cli.servers import wait_for, write_notebook
from tests.screens.support import attribute

pytestmark = pytest.mark.slow


@pytest.fixture
def room(tmp_path):
    with Class(tmp_path, cardlab=HASTY) as server:
        yield server
    assert "Traceback" not in server.output


def test_bots_fill_empty_seats_until_latecomers_take_them(room):
    teacher, pages = seated(room, ["Ana", "Ben", "Cy"])
    (alone,) = [page for page in pages if "Computer" in page.words()]
    late = room.student("Late")
    late.until(alone.text("cl-tables-top"))
    assert "Late" in fresh(alone).words()
    later = room.student("Later")
    later.until("Table 3")
    play_until("Play again", later)
    room.projector().until("1 game finished. 2 tables in play.")
    fresh(teacher).click("Deal the room again")
    assert "That drops 2 games in progress." in teacher.words()
    teacher.click("Drop and deal")
    later.until("Moves so far")
    assert stored(room)[1]["deals"] == 6
    assert "Later,game 1 against,a bot" in teacher.csv()


def test_friends_invite_each_other_and_swap_seats_for_another_game(room):
    ana, ben, cy = (room.student(name) for name in ("Ana", "Ben", "Cy"))
    room.teacher().start(kind="tables", seating="invite", hints="yes", reviews="yes")
    fresh(ana).click("Open a table")
    fresh(ben).click("Open a table")
    for guest in ("Ben", "Cy"):
        fresh(ana).click(f"Invite {guest}")
    cy.until("Ana invites you")
    fresh(ben).click("Join Ana")
    cy.click("Join Ana")  # too late
    assert "Open a table" in cy.words()
    assert "Join Ana" not in cy.words()
    seats = stored(room)[1]["table 1"]["students"]
    assert "Hint" in fresh(ana).words()
    ana.click("Show the odds")
    play_until("Play again", ana, ben)
    assert "Review the game" in ana.words()
    ana.click("Play again")
    assert "Waiting for Ben" in ana.words()
    fresh(ben).click("Play again")
    ana.until("Moves so far (0)")
    (odds,) = [node for node in ana.nodes() if node.get("children") == ["Show the odds"]]
    assert attribute(odds, "aria-pressed") == "true"
    assert stored(room)[1]["table 1"]["students"] == seats[::-1]
    cy.click("Open a table")
    cy.click("Start with 1 bot")
    assert "Table 2" in cy.words()


@pytest.mark.full
def test_a_game_keeps_the_name_of_someone_who_leaves_after_it(room):
    _, (ana, ben) = seated(room, ["Ana", "Ben"], bot="expert")
    play_until("Play again", ben, ana)
    ben.click("Find another table")
    ana.until("Left the table: Ben")
    assert "Computer" not in ana.words()
    ben.until("Table 2")
    play_until("Duel 2", ben)


def test_another_table_has_other_people_or_is_waited_for(room):
    _, (ana, ben) = seated(room, ["Ana", "Ben"])
    play_until("Play again", ana, ben)
    ana.click("Play again")
    fresh(ben).click("Find another table")
    ben.until("Table 2")
    assert "Ana" not in ben.words()
    play_until("Play again", ben)
    ben.click("Find another table")
    ben.until("No other table has a free seat yet")
    ben.click("Play the computer again")
    play_until("Play again", ben)
    ben.click("Find another table")
    play_until("Play again", ana)
    ana.click("Find another table")
    ben.until("Table 3")
    assert "Ana" in ben.words()


def test_a_projected_table_follows_the_switch_that_hides_names(room):
    teacher, pages = seated(room, ["Anaïs", "Benedict"])
    play_until("Moves so far (2)", *pages)
    fresh(teacher).click("Project table 1")
    assert "Anaïs" in room.projector().text("cl-felt")
    teacher.click("Hide names")
    board = room.projector()
    assert "won the pair" in board.text("cl-felt")
    assert not any(name in board.screen.everything() for name in ("Anaïs", "Benedict"))


def test_a_bot_holds_the_seat_of_a_player_who_drops_out(room):
    teacher, (ana, ben) = seated(room, ["Ana", "Ben"])
    assert "Hint" not in ana.words()
    ben.screen.socket.close()
    teacher.until("Ben offline")
    teacher.click("Hand to a bot: Ben")
    for _ in range(3):  # the bot is too quick for any one duel's number to be sure to show
        while not (cards := fresh(ana).enabled("cl-hand")):
            ana.screen.read()
        ana.click(cards[0])
    ben = room.visitor(ben.token)
    assert not ben.enabled("cl-hand")
    ben.click("Take my seat back")
    play_until("Play again", ben, ana)
    assert "Review the game" not in ben.words()
    rows = teacher.csv()
    assert "Ben,game 1 a bot stood in,1" in rows
    assert "Ana,game 1 a bot stood in,0" in rows


@pytest.mark.full
def test_the_server_makes_a_forced_move(tmp_path):
    last_card_is_forced = (
        "from cardlab.screens.table.layout import Layout; Layout.plays_itself = lambda *_: True"
    )
    with Class(tmp_path, cardlab=cardlab_after(f"{NO_WAITS}; {last_card_is_forced}")) as room:
        _, pages = seated(room, ["Ana", "Ben"])
        moves = 0
        while "Play again" not in fresh(pages[0]).words():
            for page in pages:
                if len(choices := fresh(page).enabled("cl-hand")) > 1:
                    page.click(choices[0])
                    moves += 1
        assert moves < len(stored(room)[1]["moves 1"]["moves"].splitlines())
        assert not any('"timer"' in page.screen.everything() for page in pages)


def test_a_game_goes_on_after_the_server_is_killed(tmp_path):
    with Class(tmp_path, cardlab=STILL) as room:
        _, pages = seated(room, ["Ana", "Ben"])
        play_until("Moves so far (4)", *pages)
        before = [fresh(page).text("cl-table") for page in pages]
        (mover,) = [page for page in pages if page.enabled("cl-near")]
        unsent = mover.message(mover.enabled("cl-near")[0], "click") | {"number": 9999}
        room.crash()
    with Class(tmp_path, cardlab=HASTY) as room:
        back = [room.visitor(page.token, page=page.screen.hello["page"]) for page in pages]
        assert [page.text("cl-table") for page in back] == before
        for _ in range(2):
            back[pages.index(mover)].screen.handle(unsent)
        assert "Moves so far (5)" in fresh(back[0]).words()
        back = [room.visitor(page.token) for page in pages]
        play_until("Play again", *back)
    assert "Traceback" not in room.output


@pytest.mark.full
def test_a_removed_student_holds_nobody_up(room):
    teacher, (ana, _) = seated(room, ["Ana", "Ben"])
    teacher.remove("Ben")
    play_until("Play again", ana)
    ana.click("Play again")
    wait_for(lambda: stored(room)[1]["deals"] == 2, "another game")
    assert "Ben" not in fresh(ana).words()


@pytest.mark.full
@pytest.mark.parametrize("registered", ["cl.register(Mine)", ""])
def test_a_notebooks_own_game_is_played_and_outlasts_a_restart(tmp_path, registered):
    rules = "class Mine(type(cl.game('cubic-battle'))):\n    name, title = 'mine', 'My Duel'"
    write_notebook(
        tmp_path / "own.ipynb", "import cardlab as cl", rules, registered, "cl.play(Mine)"
    )
    own = cardlab_after(f"import sys; sys.argv += ['--notebooks', {str(tmp_path / 'own.ipynb')!r}]")
    with Class(tmp_path, cardlab=own) as room:
        _, pages = seated(room, ["Ana", "Ben"], game="mine" if registered else "own mine")
        play_until("Moves so far (2)", *pages)
        room.crash()
    with Class(tmp_path, cardlab=own) as room:
        back = [room.visitor(page.token) for page in pages]
        assert "My Duel, against each other" in back[0].words()
        play_until("Moves so far (4)", *back)
