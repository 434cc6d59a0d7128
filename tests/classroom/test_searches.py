"""Searches run away from the class's messages, and end in an answer or a reason."""

import subprocess
import sys
import threading
import time
from functools import partial

import psutil
import pytest

import cardlab as cl
from cardlab.bots import key_odds
from cardlab.classroom.searches import queue
from cardlab.engine import View
from cardlab.lessons.reader import read
from cardlab.screens.explorers.question_builder import QuestionBuilder
from cardlab.screens.table.session import Session
from cardlab.screens.table.table import Table
from tests.cli.servers import PATIENCE, write_notebook
from tests.screens.support import Visitor

pytestmark = pytest.mark.slow

NOTEBOOK = """
import cardlab as cl
from cardlab.engine import FaceDown, FaceUp, Hands, Position, card_moves, deal_hands, taken

class Piles(Position):
    hands: Hands
    stock: FaceDown
    played: FaceUp = ()

class LastCard(cl.Game):
    def start(self, shuffle):
        hands, stock = deal_hands(shuffle(self.deck), players=2, each=2)
        return Piles(hands=hands, stock=stock, scores=(0, 0))

    def moves(self, now):
        return card_moves(now.hands[now.seat])

    def play(self, now, move, shuffle):
        now = now.but(hands=taken(now.hands, now.seat, move.cards), player=1 - now.seat)
        now = now.but(played=now.played + move.cards)
        return now if any(now.hands) else now.but(player=None, scores=(move.card.number, 2))

def endless(view):
    while True:
        pass
"""


class Room:
    """As much of a room as searches use, with a clock that the test turns."""

    def __init__(self):
        self.behind, self.tasks = set(), []
        self.searches = queue.Searches(self.later, self.behind.add)

    def later(self, seconds, task):
        self.tasks.append((seconds, task))

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline
            seconds, task = self.tasks.pop(0)
            time.sleep(seconds)
            task()

    def settle(self, *pages):
        while self.tasks or any(page.offering("timer") for page in pages):
            self.until(lambda: not self.tasks)
            for page in pages:
                page.look()
                page.wait()

    def result(self, work):
        search = self.searches.search(1, work)
        self.until(search.done)
        return search.result()

    def seat(self, screen):
        self.searches.attend(screen, 1)
        return Visitor(screen)

    @property
    def workers(self):
        return [each._process for each in self.searches._workers._runners if each._process]


@pytest.fixture
def room():
    yield (room := Room())
    for worker in room.searches._workers._runners:
        worker.stop()


@pytest.fixture
def notebook():
    exec(NOTEBOOK, names := {"__name__": "__main__"})
    return names


def alone(screen, *clicks):
    page = Visitor(screen)
    for label in clicks:
        page.click(label)
        page.settle()
    return page


def test_the_odds_and_a_hint_come_from_a_worker_and_are_the_same_as_at_home(room):
    state = cl.game("rummage").deal(3)
    page = room.seat(Table(state))
    page.click("Show the odds")
    page.click("Hint")
    assert page.text("cl-thinking") == "The coach is thinking… Working out the odds…"
    room.settle(page)
    assert room.workers
    assert room.behind == {1}
    at_home = alone(Table(state), "Show the odds", "Hint")
    assert page.text("cl-coach-area") == at_home.text("cl-coach-area")


def test_a_game_from_a_notebook_has_its_expert_and_review_in_slices(room, notebook):
    state = notebook["LastCard"]().deal(1)
    tables = [Table(state, ["expert", "expert"]) for _ in range(2)]
    page = room.seat(tables[0])
    room.settle(page)
    Visitor(tables[1]).settle()
    assert tables[0].state.over
    assert tables[0].state == tables[1].state
    page.click("Review the game")
    assert page.text("cl-thinking") == "The coach has looked at 0 of 2 moves…"
    room.settle(page)
    assert page.text("cl-replay-game") == alone(tables[1], "Review the game").text("cl-replay-game")
    assert not room.workers


def test_every_search_is_given_one_seats_view_and_no_state(room):
    given, table = [], Table(cl.game("triads").deal(3), ["person", "expert", "casual"])
    table.search_with(lambda work: given.append(work) or room.searches.search(1, work))
    page = Visitor(table)
    page.click("Show the odds")
    while not table.state.over:
        page.click("Hint")
        table.session.carry_on([0]) if table.session.paused else table.play(table.state.moves()[0])
        page.look()
        room.settle(page)
    page.click("Review the game")
    room.settle(page)
    seats = {(getattr(work.func, "__name__", "bot"), work.args[0].seat) for work in given}
    assert seats == {("advise", 0), ("key_odds", 0), ("judged", 0), ("bot", 1)}
    assert all(isinstance(work.args[0], View) for work in given)
    assert not any(isinstance(each, cl.State) for work in given for each in work.args)


def test_odds_for_a_position_that_has_passed_are_never_shown(room):
    table = Table(cl.game("five-jacks").deal(3))
    page = room.seat(table)
    page.click("Show the odds")
    room.tasks.pop()[1]()  # the search is under way
    table.play(table.state.moves()[0])
    page.look()
    room.settle(page)
    assert page.text("cl-key-odds") == alone(Table(table.state), "Show the odds").text(
        "cl-key-odds"
    )


def test_a_bots_move_is_dropped_if_the_table_has_moved_on(room):
    state, told = cl.game("triads").deal(3), []
    moved_on, waiting = (Session(state, ["expert"] * 3) for _ in range(2))
    for session in (moved_on, waiting):
        room.searches.play_unaided(session, partial(told.append, session))
    moved_on.play(state.moves()[-1])
    room.settle()
    assert told == [waiting]
    assert len(moved_on.steps) == len(waiting.steps) == 1


def test_students_take_turns_however_many_searches_one_asks_for(room):
    begun = []

    def note(name):
        begun.append(name)
        time.sleep(0.03)

    room.searches._slices._runners = room.searches._slices._runners[:1]
    room.searches._slices._took[("note",)] = 0
    for student in (1, 1, 1, 2, 3, 2):
        room.searches.search(student, partial(note, student))
    room.settle()
    assert begun == [1, 2, 3, 1, 2, 1]


def test_a_quick_search_does_not_wait_for_endless_ones(room, notebook):
    view, threads = notebook["LastCard"]().deal(1).view(0), threading.active_count()
    stuck = [room.searches.search(n, partial(notebook["endless"], view)) for n in range(10)]
    quick = room.searches.search(10, partial(cl.bot("random"), view))
    room.until(quick.done)
    assert quick.result() in view.moves()
    assert all(search.cancel() for search in stuck)
    room.settle()
    deadline = time.monotonic() + PATIENCE
    while threading.active_count() > threads:
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_an_endless_bot_is_stopped_and_can_be_asked_again(room, notebook, monkeypatch):
    monkeypatch.setattr(queue, "LONGEST_SEARCH", 0.05)
    page = room.seat(Table(notebook["LastCard"]().deal(1), [notebook["endless"], "person"]))
    for _ in range(2):
        room.settle(page)
        assert "gave no move. The search took too long" in page.text("cl-problem")
        page.click("Ask the bot again")
        assert page.text("cl-problem") == ""
    room.settle(page)


def test_an_endless_worker_is_ended(room, monkeypatch):
    monkeypatch.setattr(queue, "LONGEST_SEARCH", 0.2)
    search = room.searches.search(1, partial(time.sleep, 600))
    room.until(lambda: room.workers)
    (worker,) = room.workers
    room.until(search.done)
    assert "took too long" in str(search.exception())
    assert worker.wait(PATIENCE) != 0


def test_after_a_worker_dies_the_student_is_told_and_can_try_again(room):
    page = room.seat(Table(cl.game("triads").deal(3)))
    page.click("Hint")
    room.until(lambda: room.workers)
    room.workers[0].kill()
    room.settle(page)
    assert "There is no hint. The search stopped unexpectedly." in page.text("cl-coach-area")
    page.click("Try again")
    room.settle(page)
    assert page.text("cl-hint")


def test_a_full_queue_says_so_and_one_student_cannot_fill_it(room, monkeypatch):
    monkeypatch.setattr(queue, "MOST_SEARCHES", queue.MOST_EACH + 1)
    state = cl.game("triads").deal(3)
    work = partial(key_odds, state.view(0))
    greedy = [room.searches.search(2, work) for _ in range(20)]
    assert sum(not search.done() for search in greedy) == queue.MOST_EACH
    assert not room.searches.search(3, work).done()
    page = room.seat(Table(state))
    page.click("Show the odds")
    assert "too much to work out just now" in page.text("cl-coach-area")
    room.settle(page)
    page.click("Try again")
    room.settle(page)
    assert page.text("cl-key-odds")


def test_workers_follow_a_lessons_changes_to_the_word_list(room, tmp_path):
    def played():
        view = cl.game("words").deal(shuffles=["Z H A V ..."]).view(0)
        move = room.result(partial(cl.bot("expert"), view))
        assert move == cl.bot("expert")(view)
        return str(move)

    assert "haze" in played()
    write_notebook(tmp_path / "mine.ipynb", "import cardlab as cl\ncl.WORDS.ban('haze')")
    try:
        read(tmp_path / "mine.ipynb")
        assert "haze" not in played()
        for worker in room.searches._workers._runners:
            worker.stop()
        assert "haze" not in played()
        assert room.workers
    finally:
        cl.WORDS.reset()
    assert "haze" in played()


@pytest.mark.parametrize(
    "code",
    [
        "import numpy.linalg, sqlite3, ssl, zmq",
        "import sys; assert sys.stdin.read() == ''",
        "import os; os.write(1, b'a stray word')",
    ],
)
def test_a_search_may_load_compiled_modules_and_use_the_standard_streams(room, code):
    assert room.result(partial(exec, code)) is None
    assert room.workers


def test_the_question_builder_counts_elsewhere(room):
    page = room.seat(QuestionBuilder(seed=1))
    assert page.text("cl-lab-answer") == "Counting every deal…"
    room.settle(page)
    assert page.description == Visitor(QuestionBuilder(seed=1)).description


def test_a_worker_in_mid_search_ends_when_its_server_is_killed():
    server = """
import functools, time
from cardlab.classroom.searches.worker import Worker
worker = Worker()
worker.start(int)
while not worker.carry_on():
    time.sleep(0.01)
worker.start(functools.partial(exec, "import os; os.write(2, b'!')\\nwhile True: pass"))
time.sleep(600)
"""
    with subprocess.Popen([sys.executable, "-c", server], stderr=subprocess.PIPE) as process:
        try:
            assert process.stderr.read(1) == b"!"
            (worker,) = psutil.Process(process.pid).children()
        finally:
            process.kill()
        deadline = time.monotonic() + PATIENCE
        try:
            while worker.status() != psutil.STATUS_ZOMBIE and time.monotonic() < deadline:
                time.sleep(0.01)
            worker.kill()
        except psutil.NoSuchProcess:
            pass
        assert time.monotonic() < deadline
