"""A pause, and the teacher's look at a student's screen, with no network."""

import json

import pytest

from cardlab.classroom._connections import Page, Pages
from cardlab.classroom.room import Room
from cardlab.results.store import Store
from cardlab.ui.nodes import Node


def within(node):
    yield node
    for child in node.children:
        if isinstance(child, Node):
            yield from within(child)


class Seat:
    def __init__(self, folder):
        self.room = room = Room(Store(folder / "class.sqlite3"), folder, "http://here/")
        self.pages, self.page = Pages(room), Page()
        self.student = room.join("t" * 20, "Ada")
        plan = {"kind": "game", "game": "cubic-battle", "options": {}, "same": True}
        room.start(room.prepared(plan))
        self.say(page="a", token="t" * 20)

    def say(self, **message):
        self.pages.hear(self.page, message)
        return self.reply()

    def reply(self):
        return json.loads(dict(self.pages.release())[self.page])

    def odds_button(self):
        desk = self.page.screen
        (key,) = [key for key in desk._offered if "odds" in key]
        return {"number": 1, "turn": desk.turn, "key": key, "event": "click"}


@pytest.fixture
def seat(tmp_path):
    seat = Seat(tmp_path)
    yield seat
    seat.room.store.close()


def test_a_message_in_a_pause_is_held_and_counts_after_it(seat):
    room, click = seat.room, seat.odds_button()
    room.activity.pause(True)
    assert "Your teacher has paused" in json.dumps(seat.reply())
    reply = seat.say(**click)
    assert (reply["failed"], reply["again"], room.work) == (1, True, {})
    assert "heard" not in reply

    room.activity.pause(False)
    assert "Your teacher has paused" not in json.dumps(seat.reply())
    assert seat.say(**click)["heard"] == 1
    assert room.work[seat.student]["kept"]["odds"] is True


def test_a_timer_in_a_pause_is_dropped(seat):
    click = seat.odds_button()
    seat.room.activity.pause(True)
    reply = seat.say(**click | {"key": "timer", "event": "timer"})
    assert (reply["heard"], reply.get("again"), seat.room.work) == (1, None, {})


def test_time_in_a_pause_is_not_idle(seat):
    seat.room.activity.pause(True)
    seat.room.active[seat.student] = 1
    seat.room.activity.pause(False)
    assert seat.room.active[seat.student] > 1


@pytest.mark.parametrize("online", [True, False])
def test_a_students_screen_can_be_seen_and_not_used(seat, online):
    click = seat.odds_button()
    if not online:
        seat.pages.leave(seat.page)
    seen = seat.room.screen_of(seat.student)
    assert "Duel 1" in seen._repr_html_()
    assert not any(node.actions or node.key for node in within(seen))
    assert seat.odds_button() == click
