"""A tournament, used through its screens. Here the test keeps the time, and there is no network."""

import csv
import io
from functools import partial

import pytest

from cardlab.classroom.games import first_player
from cardlab.classroom.room import Room
from cardlab.results.store import Store
from cardlab.text.refusal import Refusal
from cardlab.ui.nodes import el
from cardlab.ui.screen import Screen
from tests.screens.support import Visitor, attribute, text_of

NAMES = ("Ada", "Bea", "Cy", "Di", "Eve", "Flo", "Gus")


class Drawn(Screen):
    def __init__(self, draw):
        super().__init__()
        self._draw = draw

    def draw(self):
        return el("div", self._draw())


def words(visitor):
    assert visitor.text("cl-problem") == ""
    return " ".join(text_of(visitor.description["root"]).split())


def marks_of(cup):
    return {s: marks for s, done in cup.work.items() if (marks := dict(cup.reported(done)))}


class Hall:
    def __init__(self, folder, students, game="cubic-battle", rounds=2):
        self.folder = folder
        self.open()
        for name in NAMES[:students]:
            self.join(name)
        plan = {"kind": "tournament", "game": game, "options": {}, "rounds": rounds}
        self.room.start(self.room.prepared(plan))

    def open(self):
        self.room = Room(Store(self.folder / "class.sqlite3"), self.folder, "http://here/")
        self.room.online = set(self.room.students)
        self.room.searches.play_unaided = lambda session, then: (session.play_unaided(), then())

    def restart(self):
        self.room.store.commit()
        self.room.store.close()
        self.open()

    @property
    def cup(self):
        return self.room.activity

    def join(self, name):
        self.room.online.add(student := self.room.join(name * 10, name))
        return student

    def teacher(self):
        return Visitor(Drawn(self.cup.controls))

    def board(self):
        return Visitor(Drawn(self.cup.board))

    def phone(self, student):
        return Visitor(self.cup.screen(student, {}))

    def wait(self):
        while self.room.timers:
            self.room.timers.pop(0)[1]()

    def play(self, *tables):
        for table in tables or self.cup.so_far.playing:
            phones = [self.phone(student) for student in self.cup.people(table).values()]
            while self.cup.in_play(table):
                for phone in phones:
                    self.wait()
                    phone.look()
                    if choices := phone.enabled():
                        phone.click(choices[0])

    def facts(self, name):
        rows = csv.reader(io.StringIO(self.room.as_csv()))
        return {item: value for *_, student, item, value in rows if student == name}


@pytest.fixture
def hall(tmp_path):
    halls = []

    def make(*given, **named):
        halls.append(Hall(tmp_path, *given, **named))
        return halls[0]

    yield make
    halls[0].room.store.close()


def test_an_odd_number_play_to_final_standings_that_agree_everywhere(hall):
    hall = hall(5, rounds=3)
    assert "5 ready to play" in words(hall.board())
    assert "5 students ready, and 1 bot to fill the tables" in words(hall.teacher())
    for number in (1, 2, 3):
        hall.teacher().click(f"Start round {number} of 3")
        assert f"Round {number} of 3: 3 tables playing" in words(hall.board())
        hall.play()
    assert "Final standings" in words(hall.board())
    rungs = [text_of(node) for node in hall.board().nodes("cl-cup-ladder") if node["tag"] == "li"]
    against_bots = []
    for student, name in hall.room.students.items():
        outcomes = [outcome for outcome, _ in hall.cup.results_of(student)]
        points = 2 * outcomes.count("win") + outcomes.count("draw")
        marks, facts = marks_of(hall.cup)[student], hall.facts(name)
        assert (marks["Played"], marks["Won"]) == (3, outcomes.count("win"))
        assert marks["Tournament points"] == int(facts["points"]) == points
        assert [facts[f"round {number} result"] for number in (1, 2, 3)] == outcomes
        assert f"of 5, with {points} point" in words(hall.phone(student))
        assert [f"{points} point" in rung for rung in rungs if name in rung] == [True]
        progress = hall.cup.progress(hall.room.work[student])
        assert progress.finished
        assert list(progress.cells) == [column.key for column in hall.cup.columns()]
        assert sum(int(cell.sign) for cell in progress.cells.values()) == points
        against_bots.append(list(facts.values()).count("a bot"))
    assert sorted(against_bots) == [0, 0, 1, 1, 1]


def test_a_round_is_started_once_from_two_pages_and_needs_two_students(hall):
    hall = hall(1)
    alone = hall.teacher()
    alone.click("Start round 1")
    assert "needs two students" in alone.text("cl-problem")
    hall.join("Bea")
    laptop, tablet = hall.teacher(), hall.teacher()
    laptop.click("Start round 1")
    hall.play()
    tablet.click("Start round 1")
    assert (hall.cup.round, hall.cup.so_far.playing) == (1, [])


def test_an_absentee_holds_nobody_up_and_latecomers_get_a_table(hall):
    hall = hall(3)
    hall.room.online.remove(3)
    assert "left out of this round: Cy" in words(hall.teacher())
    hall.teacher().click("Start round 1")
    assert hall.cup.so_far.playing == [1]
    hall.room.online.add(3)
    late = hall.join("Di")
    assert "Round 1 began without you" in words(hall.phone(late))
    assert "Waiting for a table: Cy and Di" in words(hall.teacher())
    hall.teacher().click("Seat the latecomers")
    assert sorted(hall.cup.tables[2].students) == [3, late]
    hall.play()
    later = hall.join("Eve")
    assert "You missed round 1" in words(hall.phone(later))
    hall.teacher().click("Start round 2")
    hall.play()
    assert [marks_of(hall.cup)[each]["Played"] for each in (1, late, later)] == [2, 2, 1]
    assert list(hall.cup.progress(hall.room.work[later]).cells) == ["2"]


def test_a_bot_stands_in_only_for_whoever_is_offline(hall):
    hall = hall(4)
    hall.teacher().click("Start round 1")
    hall.room.online.remove(2)
    assert "Offline in mid-game: Bea." in words(hall.teacher())
    hall.teacher().click("Let bots stand in")
    hall.play()
    assert [hall.facts(name)["round 1 a bot stood in"] for name in NAMES[:4]] == list("0100")


def test_a_removed_student_leaves_a_bot_and_can_be_put_back(hall):
    hall = hall(4)
    hall.teacher().click("Start round 1")
    stays, goes = hall.cup.tables[1].students
    name = hall.room.students[goes]
    for student in (goes, *hall.cup.tables[2].students):
        hall.room.remove(student)
    assert hall.cup.so_far.playing == [1]
    assert name not in words(hall.board()) + words(hall.teacher())
    hall.play()
    assert list(marks_of(hall.cup)) == [stays]
    assert hall.facts(hall.room.students[stays])["round 1 against"] == "someone who has left"
    hall.room.put_back(goes)
    assert hall.facts(name)["round 1 a bot stood in"] == "1"


def test_stopped_games_are_draws_and_finished_ones_stand(hall):
    hall = hall(4)
    hall.teacher().click("Start round 1")
    hall.play(1)
    finished, stopped = (hall.cup.tables[number].students[0] for number in (1, 2))
    before = marks_of(hall.cup)[finished]["Tournament points"]
    hall.teacher().click("Call them draws")
    assert [marks_of(hall.cup)[each]["Tournament points"] for each in (finished, stopped)] == [
        before,
        1,
    ]
    assert "Your game was stopped" in words(hall.phone(stopped))
    assert hall.facts(hall.room.students[stopped])["round 1 stopped early"] == "1"
    assert len(hall.cup.games) == 1
    hall.teacher().click("Make these standings final")
    assert "The tournament is over" in words(hall.phone(stopped))
    assert len(hall.cup.columns()) == 1
    hall.teacher().click("Play one more round")
    assert "Round 2 of 2" in words(hall.phone(stopped))


def test_bots_play_out_a_round_of_three_seats_even_through_a_restart(hall):
    hall = hall(7, "triads")
    hall.teacher().click("Start round 1")
    assert sorted(each.students.count(None) for each in hall.cup.tables.values()) == [0, 1, 1]
    hall.teacher().click("Bots play them out now")
    phone = hall.phone(1)
    phone.click("Take my seat back")
    assert "cut short" in phone.text("cl-problem")
    hall.restart()
    hall.teacher()
    assert max(seconds for seconds, _ in hall.room.timers) < 0.3
    hall.wait()
    assert len(hall.cup.games) == 3
    hall.teacher().click("Start round 2")
    assert hall.cup.live(1).session.pace == 1
    assert "A bot is playing for you" not in words(hall.phone(1))


def test_a_restart_changes_no_page_and_results_outlast_the_game(hall):
    hall = hall(4)
    hall.teacher().click("Start round 1")
    hall.play()
    hall.teacher().click("Start round 2")
    hall.play(1)
    phone = hall.phone(hall.cup.tables[2].students[0])
    phone.click(phone.enabled()[0])

    def pages():
        return [words(page) for page in (hall.board(), hall.teacher(), *map(hall.phone, (1, 4)))]

    before = pages()
    hall.restart()
    assert pages() == before
    hall.play()
    marks = marks_of(hall.cup)
    hall.room.end()
    (ended,) = hall.room.activities()
    assert marks_of(ended) == marks
    assert "Does it help to go first?" in words(Visitor(Drawn(partial(ended.summary, []))))


def test_hidden_names_are_on_no_slide_and_no_phone_has_them_beside_points(hall):
    hall = hall(7)
    hall.room.hide_names(True)
    hall.teacher().click("Start round 1")
    hall.play(1, 2)
    seen = [words(hall.teacher())]
    for label in ("Project table 3", "Pairings", "Standings", "Luck", "Going first"):
        hall.teacher().click(label)
        seen.append(words(hall.board()))
    assert len(set(seen)) == 6
    seen.append(hall.phone(hall.cup.tables[1].students[0]).text("cl-cup-ladder"))
    assert "You" in seen[-1]
    assert not set(NAMES) & set(" ".join(seen).split())


def test_the_rooms_first_players_stand_beside_the_simulated_ones(hall, monkeypatch):
    monkeypatch.setattr(first_player, "simulated", partial(first_player.simulated, games=20))
    hall = hall(7)
    hall.teacher().click("Start round 1")
    hall.play()
    (job,) = hall.room.jobs
    job.then(job.work())
    hall.teacher().click("Going first")
    decided = [game for game in hall.cup.games if not game.bots and len(game.winners) == 1]
    won = sum(game.winners == [0] for game in decided)
    shown = words(hall.board())
    assert not decided or f"In this room: the first player won {won} of {len(decided)}," in shown
    assert "Bots, simulated: the first player won" in shown
    assert "1 game with a bot" in shown
    pressed = [node for node in hall.teacher().nodes() if attribute(node, "aria-pressed") == "true"]
    assert list(map(text_of, pressed)) == ["Going first"]


def test_a_game_for_one_is_refused(hall):
    plan = {"kind": "tournament", "game": "crossword-solitaire", "options": {}, "rounds": 3}
    with pytest.raises(Refusal, match="two or more"):
        hall(2).room.prepared(plan)
