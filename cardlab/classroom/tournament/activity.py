"""A tournament as one of a class's activities: its pages and its records."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from cardlab.classroom.games.steering import table_list
from cardlab.classroom.progress import Column, GridCell, Progress
from cardlab.classroom.tournament.luck import luck_picture, sentence, spreads
from cardlab.classroom.tournament.rounds import MOST_ROUNDS, Rounds, Sitting
from cardlab.classroom.tournament.standings import SCORING, VERBS, Meeting, in_order, ladder
from cardlab.results.store import Json
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted, listed
from cardlab.ui.nodes import Action, Child, Node, button, el

_SLIDES = {"tables": "Pairings", "standings": "Standings", "luck": "Luck", "first": "Going first"}
_READY = "You are in. Keep this page open, and you will get a table."
_MOST_TABLES = 30
_MOST_NAMES = 8


class ClassTournament(Rounds):
    def prepare(self, notebooks: Path) -> None:
        super().prepare(notebooks)
        if self.game.players < 2:
            raise Refusal(f"{self.game.title} is for one player. Choose a game for two or more.")
        if not 1 <= self.plan["rounds"] <= MOST_ROUNDS:
            raise Refusal(f"A tournament has from 1 to {MOST_ROUNDS} rounds.")
        self.plan.setdefault("title", f"{self.game.title} tournament")

    # The pages.

    def above_table(self, student: int) -> Child:
        points = counted(self.so_far.standings[student].points, "point")
        where = f"Round {self.round} of {self.last_round} · Table {self.table_of(student)}"
        return el("p", el("b", where), f" · {points}")

    def after_game(self, student: int) -> Node:
        """The standings are folded away between rounds, so that the last move can be seen."""
        result = f"You {VERBS[self.sittings(student)[self.round].result]}."
        fold = el("details", el("summary", "Standings"), _ladder(self, student), open=self.over)
        return el(".cl-cup-note", _news(self, student, result), fold, key=f"over {self.over}")

    def without_table(self, student: int) -> Node:
        title = el("h2", self.title)
        if not self.round:
            ready = el("p", _READY, role="status")
            rules = el("p", f"You play {counted(self.last_round, 'game')}. {SCORING}")
            return el(".cl-cup-note", title, ready, rules)
        if self.round in self.sittings(student):
            why = "Your game was stopped, and counts as a draw."
        elif self.so_far.playing:
            why = f"Round {self.round} began without you. Ask your teacher for a table."
        else:
            why = "" if self.over else f"You missed round {self.round}."
        return el(".cl-cup-note", title, _news(self, student, why), _ladder(self, student))

    def board(self) -> Node:
        """One slide at a time, large enough for the back of the room."""
        slide = _slide_of(self)
        body = _slide(self, slide) if self.round else _before_the_start(self)
        return el(".cl-cup-board", body, key=slide, data_slide=slide)

    def controls(self) -> Node:
        """Two short rows, with the rest folded away, so that the grid stays in sight."""
        first, second = (_during_a_round if self.so_far.playing else _between_rounds)(self)
        slides = [
            button(label, partial(self.project, slide), aria_pressed=slide == _slide_of(self))
            for slide, label in _SLIDES.items()
        ]
        projector = self.round > 0 and el(".cl-cup-row", "On the projector:", slides, key="slides")
        return el(
            ".cl-cup-controls",
            el(".cl-cup-row.cl-cup-apart", el(".cl-cup-row", first), projector),
            el(".cl-cup-row.cl-cup-folds", second),
        )

    def summary(self, everyone: Sequence[Json]) -> Child:
        if not self.games:
            return el("p", "No game has finished yet.")
        luck = luck_picture(self.so_far.rounds, self.room.students)
        return el(".cl-cup-data", luck, self.going_first())

    # The records.

    def columns(self) -> list[Column]:
        return [Column(str(n), f"R{n}", f"Round {n}") for n in range(1, self.last_round + 1)]

    def progress(self, done: Json) -> Progress:
        sittings = self.sittings(student := done["student"])
        cells = {str(number): _cell(sitting) for number, sitting in sittings.items()}
        if (standing := self.so_far.standings.get(student)) is None:
            return Progress(False, "has not played" if self.round else "ready", waiting=True)
        words, now = counted(standing.points, "point"), sittings.get(self.round)
        if now is None or now.over:
            return Progress(self.over, f"{words}, {standing.place_in_words}", "", cells, True)
        words, waiting = f"{words}, at table {now.table}", super().progress(done).waiting
        return Progress(False, words, str(self.round), cells, waiting)

    def facts(self, done: Json) -> Iterator[tuple[str, object]]:
        for number, sitting in self.sittings(student := done["student"]).items():
            facts: Json = {"against": self.opponents(student, sitting.seats)}
            facts["result"] = sitting.result
            facts["points"] = sitting.points
            if game := sitting.game:
                facts["score"] = game.scores[sitting.seat]
                facts["moved first"] = int(game.first == sitting.seat)
                facts["a bot stood in"] = int(sitting.seat in game.bots)
            elif sitting.over:
                facts["stopped early"] = 1
            yield from ((f"round {number} {name}", value) for name, value in facts.items())
        if standing := self.so_far.standings.get(student):
            yield from (("points", standing.points), ("place", standing.place))

    def reported(self, done: Json) -> Iterator[tuple[str, int]]:
        if standing := self.so_far.standings.get(student := done["student"]):
            results = Counter(each.result for each in self.sittings(student).values() if each.over)
            yield from (("Place", standing.place), ("Tournament points", standing.points))
            yield from (("Played", results.total()), ("Won", results["win"]))
            yield "Drawn", results["draw"] + results["shared win"]


def _cell(sitting: Sitting) -> GridCell:
    """A lost game is not a wrong answer, so it makes nobody look stuck."""
    if not sitting.over:
        return GridCell("seen", words=f"playing at table {sitting.table}")
    words = VERBS[sitting.result] if sitting.game else "stopped, so a draw"
    return GridCell("done", words=words, sign=str(sitting.points))


# Around a student's own table.


def _news(cup: Rounds, student: int, first: str) -> Node:
    standings, playing = cup.so_far.standings, len(cup.so_far.playing)
    place = ""
    if standing := standings.get(student):
        place = (
            f"You {'finished' if cup.over else 'are'} {standing.place_in_words} of "
            f"{len(standings)}, with {counted(standing.points, 'point')}."
        )
    if playing:
        then = f"Waiting for {counted(playing, 'table')} to finish."
    elif cup.over:
        then = "The tournament is over."
    else:
        then = f"Keep this page open for round {cup.round + 1}."
    return el("p", el("b", first), f" {place} {then}", role="status")


def _ladder(cup: Rounds, student: int) -> Node:
    # Names beside points would tell a student who is who on a projector that hides them.
    name_of = None if cup.room.names_hidden else cup.room.students.__getitem__
    return ladder(cup.so_far.standings, name_of, student)


# The projector.


def _slide_of(cup: Rounds) -> str:
    if cup.shown:
        return "one table"
    return str(cup.records.get("slide", "tables" if cup.so_far.playing else "standings"))


def _slide(cup: Rounds, slide: str) -> Child:
    if table := cup.shown:
        return el("h2", f"Round {cup.round}, table {table}"), cup.spectate(table)
    if slide == "luck":
        return luck_picture(cup.so_far.rounds, cup.room.students)
    if slide == "first":
        return cup.going_first()
    return _pairings(cup) if slide == "tables" else _standings(cup)


def _before_the_start(cup: Rounds) -> list[Child]:
    return [
        el("p.cl-cup-ready", el("b", len(cup.present())), " ready to play"),
        el("p", f"Everyone plays {counted(cup.last_round, 'game')}. Nobody is knocked out."),
        el("p", SCORING),
        el("p", "How far could luck alone take you?"),
    ]


def _pairings(cup: Rounds) -> list[Child]:
    tables, playing = list(enumerate(cup.so_far.rounds[-1], 1)), cup.so_far.playing
    if len(tables) > _MOST_TABLES:  # then those that the room is waiting for come first
        tables.sort(key=lambda each: each[1].winners is not None)
    stage = f"{counted(len(playing), 'table')} playing" if playing else "finished"
    cards = [_table(cup, number, meeting) for number, meeting in tables[:_MOST_TABLES]]
    return [
        el("h2", f"Round {cup.round} of {cup.last_round}: {stage}"),
        el("ul.cl-cup-tables", cards, aria_label="Pairings", data_few=len(cards) <= 6),
        len(tables) > len(cards) and el("p", f"And {len(tables) - len(cards)} more."),
    ]


def _table(cup: Rounds, number: int, meeting: Meeting) -> Node:
    def sitter(seat: int, student: int | None) -> Node:
        earned = None if meeting.winners is None else meeting.points(seat)
        here = student is not None and student in cup.room.students
        name = el("bdi", cup.room.name_of(student)) if student and here else el("i", "Bot")
        return el("p", name, earned is not None and el("b", f" +{earned}"), data_won=bool(earned))

    seats = [sitter(seat, student) for seat, student in enumerate(meeting.seats)]
    return el("li", el("span", number), el("div", seats), data_over=meeting.winners is not None)


def _standings(cup: Rounds) -> list[Child]:
    when = "during" if cup.so_far.playing else "after"
    title = f"Standings {when} round {cup.round} of {cup.last_round}"
    room, luck = spreads(cup.so_far.rounds, cup.room.students)
    return [
        el("h2", "Final standings" if cup.over else title),
        ladder(cup.so_far.standings, cup.room.name_of),
        cup.over and any(room) and el("p.cl-luck-sentence", sentence(room, luck)),
    ]


# The teacher's controls.


def _between_rounds(cup: Rounds) -> tuple[Child, Child]:
    number, here = cup.round + 1, cup.present()
    start = partial(cup.start_round, number)
    standings = cup.round > 0 and _fold("Standings", ladder(cup.so_far.standings, cup.room.name_of))
    if cup.over:
        more = number <= MOST_ROUNDS and button("Play one more round", start, key=f"add {number}")
        return [el("b", "The standings are final."), more], standings
    away = [student for student in cup.room.students if student not in cup.room.online]
    bots = -len(here) % cup.game.players if len(here) > 1 else 0
    ready = el(
        "p",
        f"{counted(len(here), 'student')} ready",
        f", and {counted(bots, 'bot')} to fill the tables." if bots else ".",
        bool(away) and f" Offline, and so left out of this round: {_some(cup, away)}.",
    )
    buttons = [
        button(f"Start round {number} of {cup.last_round}", start, main=True),
        cup.round > 0 and button("Make these standings final", cup.stop_here),
    ]
    return buttons, [ready, standings]


def _during_a_round(cup: Rounds) -> tuple[Child, Child]:
    number, late, gone = cup.round, [] if cup.hurried else cup.latecomers(), cup.dropped_out()
    doing = "being finished by bots" if cup.hurried else "playing"
    stage = f"Round {number} of {cup.last_round}: {counted(len(cup.so_far.playing), 'table')}"
    cuts = el(
        ".cl-cup-row",
        "Games that are not over:",
        button("Bots play them out now", cup.hurry, key=f"hurry {number}"),
        button("Call them draws", cup.call_draws, key=f"draws {number}"),
    )
    return el("b", f"{stage} {doing}."), [
        _fold("Cut this round short", cuts),
        _fold("Tables and seats", table_list(cup)),
        _offer(cup, "Seat the latecomers", cup.seat_latecomers, "Waiting for a table", late),
        _offer(cup, "Let bots stand in", cup.stand_in, "Offline in mid-game", gone),
    ]


def _fold(label: str, content: Child) -> Node:
    return el("details", el("summary", label), content, key=label)


def _offer(cup: Rounds, label: str, action: Action, why: str, students: list[int]) -> Child:
    return bool(students) and el(
        ".cl-cup-row.cl-cup-offer",
        button(label, action, main=True),
        el("p", f"{why}: {_some(cup, students)}."),
        key=why,
    )


def _some(cup: Rounds, students: list[int]) -> str:
    names = sorted(map(cup.room.name_of, students), key=in_order)
    more = len(names) - _MOST_NAMES
    return listed(names[:_MOST_NAMES] + [f"{more} more"] * (more > 0))
