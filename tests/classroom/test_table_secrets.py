"""What crosses the network while students play each other, in every game."""

from random import Random

import pytest

from cardlab.classroom.activity import activity_for
from cardlab.engine.registry import built_in, game
from cardlab.screens.table.seats import PERSON
from cardlab.screens.table.session import Session
from cardlab.screens.table.table import Table
from cardlab.screens.table.viewers import Features, Viewer
from tests.classroom.at_tables import STILL, fresh, seated, stored
from tests.classroom.support import Class
from tests.games import gestures
from tests.screens.support import Visitor, attribute

pytestmark = pytest.mark.slow

TOGETHER = [name for name, rules in built_in().items() if rules.players > 1]


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    with Class(tmp_path_factory.mktemp("class"), cardlab=STILL) as server:
        yield server
    assert "Traceback" not in server.output


def parted(node):
    """The tables in a drawing, and the drawing without them."""
    if isinstance(node, str):
        return [], node
    if attribute(node, "class") == "cl-table":
        return [node], None
    parts = [parted(child) for child in node.get("children", ())]
    return [t for tables, _ in parts for t in tables], node | {"children": [p for _, p in parts]}


def in_another_world(session, seat):
    """The same past, but with every card that the seat cannot see dealt afresh."""
    viewer = Viewer(seat)
    features = Features() if seat is None else Features(notes=True, odds=True)
    real, table = session.state, Table(session, viewer=viewer, features=features)
    session.state = real.view(seat).sample(Random(0))
    try:
        return Visitor(table).description
    finally:
        session.state = real


def play_and_listen(room, name, most_moves):
    names = [f"{TOGETHER.index(name)}-{most_moves}-{n}" for n in range(game(name).players)]
    teacher, pages = seated(room, names, game=name)
    fresh(teacher).click("Project table 1")
    plan, records = stored(room)
    students = records["table 1"]["students"]
    order = [sorted(students).index(student) for student in students]
    listeners = {seat: pages[n] for seat, n in enumerate(order)} | {None: room.projector()}
    seed, chooser = activity_for(plan).long_seed("table", 1), Random(1)
    twin = Session(
        game(name, **plan["options"]).deal(seed),
        [PERSON] * len(names),
        called={seat: names[n] for seat, n in enumerate(order)},
        host=lambda: None,
    )
    surroundings = {seat: parted(fresh(p).description["root"])[1] for seat, p in listeners.items()}
    pictures, mover = {seat: set() for seat in listeners}, None
    for page in listeners.values():
        page.screen.checked = len(page.screen.received)
    while not twin.state.over and len(twin.steps) < most_moves:
        for seat, page in listeners.items():
            other = in_another_world(twin, seat)
            pictures[seat] |= other["art"].keys()
            line = fresh(page).screen
            # A mover is also sent their own half-made move, and the projector may lag.
            replies = line.received[-1:] if seat in (mover, None) else line.received[line.checked :]
            for reply in replies:
                assert reply.keys() <= {"heard", "description"}
                tables, rest = parted(reply["description"]["root"])
                assert tables == parted(other["root"])[0]
                assert rest == surroundings[seat]
                assert reply["description"]["art"].keys() <= pictures[seat]
            line.checked = len(line.received)
        if twin.paused:
            listeners[mover := min(twin.reading)].click("Continue")
            twin.carry_on([mover])
            continue
        state, page = twin.state, listeners[mover := twin.state.player]
        if twin.only_move:
            page.click("Your only move")
        else:
            gestures.make(page, state.view(mover), chooser.choice(state.moves()))
        moves = stored(room)[1]["moves 1"]["moves"].splitlines()[len(twin.steps) :]
        assert moves
        for move in moves:
            twin.play(move)
        if len(moves) > 1:
            for page in pages:
                page.screen.checked = len(fresh(page).screen.received)
    assert seed.bit_length() >= 128
    for page in (teacher, *listeners.values()):
        sent = fresh(page).screen.everything()
        assert not any(
            secret in sent for secret in (plan["seed"], str(seed)[:12], f"{seed:x}"[:12])
        )
        page.screen.socket.close()


@pytest.mark.parametrize("name", TOGETHER)
def test_a_device_is_sent_nothing_that_depends_on_a_card_it_cannot_see(room, name):
    play_and_listen(room, name, 5)


@pytest.mark.full
@pytest.mark.parametrize("name", TOGETHER)
def test_nor_at_any_later_moment(room, name):
    play_and_listen(room, name, 150)


def test_a_game_against_the_computer_has_a_long_secret_seed(room):
    room.teacher().start(kind="game", same="yes")
    page = room.student("Alone")  # not before, or they would be shown the last test's table
    page.until("Moves so far")
    plan, _ = stored(room)
    seed = activity_for(plan).long_seed("everyone", 0)
    assert seed.bit_length() >= 128
    hand = [card.label for card in game(plan["game"]).deal(seed).view(0).hand]
    assert [attribute(card, "aria-label") for card in page.offering("click", "cl-hand")] == hand
    assert str(seed)[:12] not in page.screen.everything()
    page.screen.socket.close()
