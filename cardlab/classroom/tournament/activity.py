"""A tournament as one of a class's activities: its set-up, its pages and its records."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from cardlab.classroom.games.choices import game_choices
from cardlab.classroom.menus import Menus
from cardlab.classroom.progress import Column, GridCell, Progress
from cardlab.classroom.tournament import pages
from cardlab.classroom.tournament.luck import luck_picture
from cardlab.classroom.tournament.rounds import MOST_ROUNDS, Rounds, Sitting
from cardlab.classroom.tournament.standings import VERBS
from cardlab.results.store import Json
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted
from cardlab.ui.nodes import Child, el

_ROUNDS = {str(number): str(number) for number in (3, 4, 5, 6, 1, 2)}


class ClassTournament(Rounds):
    @classmethod
    def choose(cls, menus: Menus) -> tuple[Json, Child]:
        plan, (games, *others) = game_choices(menus, together=True)
        rounds, menu = menus.menu("tournament rounds", "Games each", _ROUNDS)
        return plan | {"kind": "tournament", "rounds": int(rounds)}, [games, menu, others]

    def prepare(self, notebooks: Path) -> None:
        super().prepare(notebooks)
        if self.game.players < 2:
            raise Refusal(f"{self.game.title} is for one player. Choose a game for two or more.")
        if not 1 <= self.plan["rounds"] <= MOST_ROUNDS:
            raise Refusal(f"A tournament has from 1 to {MOST_ROUNDS} rounds.")
        self.plan.setdefault("title", f"{self.game.title} tournament")

    # The pages.

    without_table = pages.waiting
    above_table = pages.heading
    after_game = pages.after_game
    controls = pages.controls
    board = pages.board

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
            facts: Json = {"against": self.opponents(student, sitting.meeting.seats)}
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
