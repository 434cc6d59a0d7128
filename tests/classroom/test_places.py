"""A student gets their place back, nobody else can take it, and nobody scouts a deal."""

import re
import time
from contextlib import closing

import pytest

from cardlab.classroom import places
from cardlab.classroom.room import Room
from cardlab.lessons.contents import NOTEBOOKS
from cardlab.results.store import Store
from cardlab.text.refusal import Refusal
from tests.classroom.support import Class

pytestmark = pytest.mark.slow

WRONG = "AAAA AAAA"


def personal_code(page):
    page.click("My code")
    code = page.text("cl-class-code")
    page.click("Hide it")
    assert re.fullmatch("[A-Z]{4} [A-Z]{4}", code)
    return code


def claiming(room, name):
    """A new device, on which someone has typed a nickname that is taken."""
    page = room.visitor()
    page.submit("join", code=room.code, name=name)
    return page


def asking(room, name):
    (page := claiming(room, name)).click("That’s me")
    return page, page.text("cl-place-number")


def test_a_personal_code_moves_a_place_with_its_game_and_signs_the_old_device_out(room):
    (teacher := room.teacher()).start(kind="game")
    old, other = room.student("Sam"), room.student("Other")
    old.click(old.enabled()[0])
    old.settle()
    code, game = personal_code(old), old.text("cl-felt")
    move = old.message(old.enabled()[0], "click")

    new = claiming(room, "sam")
    for wrong in (WRONG, personal_code(other), room.code, ""):
        new.submit("come back", personal=wrong)
        assert new.text("cl-problem")
    assert "cl-felt" not in new.screen.everything()
    new.submit("come back", personal=code.lower().replace(" ", "-"))
    assert (new.text("cl-class-name"), new.text("cl-felt")) == ("You are Sam", game)

    old.until("your personal code was used on another device")
    assert "did not count" in old.screen.handle(move)["notice"]
    assert "Join the class" in room.visitor(old.token).words()
    assert room.visitor(new.token).text("cl-felt") == game
    for onlooker in (other, room.teacher(), room.projector()):
        assert code not in onlooker.screen.everything()
    assert code[:4] not in teacher.csv()


def test_the_teacher_lets_in_only_the_device_whose_number_they_checked(room):
    teacher, old = room.teacher(), room.student("Sam")
    code = personal_code(old)
    teacher.click("Stop more from joining")
    (impostor, theirs), (sam, number) = asking(room, "Sam"), asking(room, "Sam")
    assert theirs != number
    teacher = room.teacher()
    assert "In use now" in teacher.text("cl-place-requests")
    assert "You are" not in room.visitor(sam.token).words()

    approval = teacher.message(teacher.find(f"Let in {theirs}"), "click")
    impostor.screen.handle(approval)
    teacher.click(f"Let in {number}")
    teacher.screen.handle(approval)  # too late: it was refused with the other's approval
    sam.until("You are Sam")
    impostor.until("did not let this device in")
    old.until("your teacher moved your place")

    (thief := claiming(room, "Sam")).submit("come back", personal=code)
    assert "not the code" in thief.text("cl-problem")
    assert personal_code(sam) != code


def test_a_shared_device_changes_hands_and_the_teacher_can_see_that(room):
    page = room.student("First")
    code = personal_code(page)
    page.click("Not you?")
    page.click("Leave")
    page.until("You have left")
    page.submit("join", code=room.code, name="Second")
    assert page.text("cl-class-name") == "You are Second"
    assert "First, Second" in room.teacher().text("cl-place-doubles")
    (back := claiming(room, "First")).submit("come back", personal=code)
    assert back.text("cl-class-name") == "You are First"


def test_new_pages_and_a_restart_give_no_more_guesses(tmp_path):
    with Class(tmp_path) as room:
        code = personal_code(room.student("Sam"))
        for _ in range(places.GUESSES):
            claiming(room, "Sam").submit("come back", personal=WRONG)
        room.crash()
    with Class(tmp_path) as room:
        (page := claiming(room, "Sam")).submit("come back", personal=code)
        assert "Wait 5 minutes, or ask your teacher" in page.text("cl-problem")
        page.click("That’s me")
        room.teacher().click("Let in")
        page.until("You are Sam")


@pytest.fixture
def quiet(tmp_path):
    """A room with no server."""
    with closing(Store(tmp_path / "class.sqlite3")) as store:
        yield Room(store, NOTEBOOKS, "")


def after(seconds, monkeypatch):
    for clock in ("time", "monotonic"):
        monkeypatch.setattr(time, clock, lambda now=getattr(time, clock)(): now + seconds)  # noqa: B008


def test_the_wait_after_wrong_codes_ends_and_a_changed_code_is_dead(quiet, monkeypatch):
    sam = quiet.join("old", "Sam")
    quiet.places.renew_code(sam)
    first = quiet.places.code_of(sam)
    quiet.places.renew_code(sam)
    for _ in range(places.GUESSES):
        with pytest.raises(Refusal, match="not the code"):
            quiet.places.enter_with_code(sam, "new", first)
    with pytest.raises(Refusal, match="too many"):
        quiet.places.enter_with_code(sam, "new", quiet.places.code_of(sam))
    after(places.WAIT_SECONDS, monkeypatch)
    quiet.places.enter_with_code(sam, "new", quiet.places.code_of(sam))
    assert [quiet.store.student_with(token) for token in ("old", "new")] == [None, sam]


def test_guesses_at_the_class_code_are_limited_for_all_pages_together(quiet, monkeypatch):
    for _ in range(places.WRONG_CLASS_CODES_A_MINUTE):
        assert not quiet.places.is_the_class_code("AAAAA")
    with pytest.raises(Refusal, match="Wait a minute"):
        quiet.places.is_the_class_code(quiet.store.code)
    after(60, monkeypatch)
    assert quiet.places.is_the_class_code(quiet.store.code)


def test_requests_are_few_and_lapse(quiet, monkeypatch):
    sam = quiet.join("old", "Sam")
    for number in range(places.REQUESTS_FOR_A_PLACE):
        quiet.places.ask(sam, f"new {number}")
    with pytest.raises(Refusal, match="Too many"):
        quiet.places.ask(sam, "one more")
    request = quiet.places.waiting()[0]
    after(places.REQUEST_SECONDS + 1, monkeypatch)
    quiet.places.approve(request)
    assert (quiet.places.waiting(), quiet.store.student_with("old")) == ([], sam)


def test_a_double_click_lets_in_one_student(quiet, monkeypatch):
    for name in "AB":
        quiet.places.ask(quiet.join(f"old {name}", name), f"new {name}")
    first, second = quiet.places.waiting()
    after(0, monkeypatch)
    quiet.places.approve(first)
    quiet.places.approve(second)
    assert quiet.places.waiting() == [second]
    after(1, monkeypatch)
    quiet.places.approve(second)
    assert quiet.store.student_with("new B") == second.student


def shared_game(room):
    plan = {"kind": "game", "game": "top-that", "options": {}, "same": True}
    room.start(room.prepared(plan))


def deal_of(room, student):
    return room.activity.screen(student, {}).state.seed


def test_a_nickname_made_after_play_began_gets_a_deal_of_its_own(quiet):
    scout = quiet.join("a", "Scout")
    shared_game(quiet)
    prompt = quiet.join("b", "Just in time")
    screen = quiet.activity.screen(scout, {})
    quiet.keep(quiet.activity, scout, quiet.activity.done(scout, screen, {}))
    again = quiet.join("c", "Scout again")
    assert deal_of(quiet, scout) == deal_of(quiet, prompt) != deal_of(quiet, again)


@pytest.mark.parametrize("link", ["browser", "address"])
def test_of_two_nicknames_on_one_device_only_one_gets_the_shared_deal(link, quiet):
    honest, first = quiet.join("a", "Honest"), quiet.join("b", "First")
    if link == "browser":
        quiet.places.leave(first)
    second = quiet.join("b" if link == "browser" else "private window", "Second")
    if link == "address":
        for student, last in ((honest, 1), (first, 2), (second, 2)):
            quiet.places.seen_at(student, f"192.0.2.{last}")
    assert quiet.places.doubles() == [[first, second]]
    shared_game(quiet)
    shared = deal_of(quiet, second)
    quiet.remove(second)
    assert deal_of(quiet, honest) == shared != deal_of(quiet, first)


def test_a_room_behind_one_router_still_shares_a_deal(quiet):
    students = [quiet.join(str(number), f"Student {number}") for number in range(10)]
    for student in students:
        quiet.places.seen_at(student, "192.0.2.1")
    shared_game(quiet)
    assert len({deal_of(quiet, student) for student in students}) == 1
