"""What keeps a large class quick: nothing is drawn or sent twice, and clicks go first."""

import json
import time
from types import SimpleNamespace

import pytest

from cardlab.classroom import server as server_module
from cardlab.classroom._connections import Page, Pages
from cardlab.classroom._student_session import StudentSession
from cardlab.classroom.lessons.shelf import Shelf
from cardlab.classroom.room import Room
from cardlab.lessons.contents import NOTEBOOKS
from cardlab.results.store import Store
from tests.ui.test_changes import restored


@pytest.fixture
def room(tmp_path):
    room = Room(Store(tmp_path / "class.sqlite3"), NOTEBOOKS, "http://here/")
    room.shelf = Shelf(NOTEBOOKS, ())
    yield room
    room.store.close()


def opened(pages, **hello):
    pages.hear(page := Page(), {"page": "a", **hello})
    return page


def at_tables(room):
    """Four students, each with a page that takes changes."""
    pages, seated = Pages(room), {}
    for name in "ABCD":
        student = room.join(name * 20, name)
        seated[student] = opened(pages, token=name * 20, changes=True)
    plan = {"kind": "tables", "game": "cubic-battle", "options": {}, "seating": "random"}
    room.start(room.prepared(plan))
    room.activity.welcome()
    return pages, seated


def move(room, pages, seated, number):
    state = room.activity.live(1).session.state
    page = seated[room.activity.tables[1].students[state.player]]
    click = {"turn": page.screen.turn, "key": f"card {state.moves()[0]}", "event": "click"}
    pages.hear(page, {"number": number, **click})
    return {page: json.loads(text) for page, text in pages.release()}


def test_a_move_draws_each_screen_at_its_table_once_and_no_other(room, monkeypatch):
    pages, seated = at_tables(room)
    pages.release()
    drawn, draw = [], StudentSession.draw
    monkeypatch.setattr(
        StudentSession, "draw", lambda desk: drawn.append(desk._student) or draw(desk)
    )
    replies = move(room, pages, seated, 1)
    assert sorted(drawn) == sorted(page.student for page in replies)
    assert sorted(drawn) == sorted(room.activity.tables[1].students)


def test_changes_give_back_what_a_second_tab_is_sent_whole(room):
    pages, seated = at_tables(room)
    page = seated[room.activity.tables[1].students[0]]
    whole = opened(pages, token=page.token)
    root = json.loads(dict(pages.release())[page])["description"]["root"]
    sent = in_all = 0
    for number in range(1, 15):
        replies = move(room, pages, seated, number)
        root = restored(root, replies[page]["changes"]["root"])
        assert root == replies[whole]["description"]["root"]
        sent, in_all = sent + len(str(replies[page]["changes"]["root"])), in_all + len(str(root))
    assert sent < in_all / 2
    assert room.activity.games


def test_a_board_rests_between_drawings_and_then_catches_up(room):
    pages = Pages(room)
    board = opened(pages, role="projector", secret=room.store.secret)
    began = time.monotonic()
    pages.release()
    assert pages.boards_due is None
    room.join("t" * 20, "Ada")
    pages.tell_the_boards()
    assert pages.release(boards_due_by=began) == []
    assert "1 joined" in dict(pages.release(boards_due_by=pages.boards_due))[board]


def test_slow_timers_wait_behind_a_click_and_none_is_lost(room, monkeypatch):
    server, heard = server_module.Server(room, 1000), []
    page = opened(server.pages, token="t" * 20)
    server.sockets[page] = SimpleNamespace(tell=lambda text: None)
    # Each message takes a second.
    monkeypatch.setattr(server_module, "time", SimpleNamespace(monotonic=lambda: len(heard)))
    monkeypatch.setattr(server.pages, "hear", lambda page, message: heard.append(message["key"]))
    for key, event in [("one", "timer"), ("two", "timer"), ("card", "click")]:
        server.hear(page, {"key": key, "event": event})
    server._do(server._tasks)
    assert heard == ["card", "one"]
    server._do([])
    assert heard == ["card", "one", "two"]
