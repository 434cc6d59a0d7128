"""A tournament on the projector: one slide at a time, large enough for the back of the room."""

from collections.abc import Callable

from cardlab.classroom.tournament.ladder import ladder
from cardlab.classroom.tournament.luck import luck_picture, sentence, spreads
from cardlab.classroom.tournament.rounds import Rounds
from cardlab.classroom.tournament.standings import SCORING, Meeting
from cardlab.text.wording import counted
from cardlab.ui.nodes import Child, Node, el

SLIDES = {"tables": "Pairings", "standings": "Standings", "luck": "Luck", "first": "Going first"}
_MOST_TABLES = 30


def slide_of(cup: Rounds) -> str:
    if cup.shown:
        return "one table"
    return str(cup.records.get("slide", "tables" if cup.so_far.playing else "standings"))


def draw(cup: Rounds, name_of: Callable[[int], str]) -> Node:
    slide, body = slide_of(cup), list[Child]()
    if not cup.round:
        body += _before_the_start(cup)
    elif table := cup.shown:
        body += [el("h2", f"Round {cup.round}, table {table}"), cup.spectate(table, name_of)]
    elif slide == "tables":
        body += _pairings(cup, name_of)
    elif slide == "standings":
        body += _standings(cup, name_of)
    elif slide == "luck":
        body += [luck_picture(cup.so_far.rounds, cup.room.students)]
    else:
        body += [cup.going_first()]
    return el(".cl-cup-board", body, key=slide, data_slide=slide)


def _before_the_start(cup: Rounds) -> list[Child]:
    return [
        el("p.cl-cup-ready", el("b", len(cup.present())), " ready to play"),
        el("p", f"Everyone plays {counted(cup.last_round, 'game')}. Nobody is knocked out."),
        el("p", SCORING),
        el("p", "How far could luck alone take you?"),
    ]


def _pairings(cup: Rounds, name_of: Callable[[int], str]) -> list[Child]:
    tables, playing = list(enumerate(cup.so_far.rounds[-1], 1)), cup.so_far.playing
    if len(tables) > _MOST_TABLES:  # then those that the room is waiting for come first
        tables.sort(key=lambda each: each[1].winners is not None)
    stage = f"{counted(len(playing), 'table')} playing" if playing else "finished"
    cards = [_table(cup, number, meeting, name_of) for number, meeting in tables[:_MOST_TABLES]]
    return [
        el("h2", f"Round {cup.round} of {cup.last_round}: {stage}"),
        el("ul.cl-cup-tables", cards, aria_label="Pairings", data_few=len(cards) <= 6),
        len(tables) > len(cards) and el("p", f"And {len(tables) - len(cards)} more."),
    ]


def _table(cup: Rounds, number: int, meeting: Meeting, name_of: Callable[[int], str]) -> Node:
    def sitter(seat: int, student: int | None) -> Node:
        earned = None if meeting.winners is None else meeting.points(seat)
        here = student is not None and student in cup.room.students
        name = el("bdi", name_of(student)) if student and here else el("i", "Bot")
        return el("p", name, earned is not None and el("b", f" +{earned}"), data_won=bool(earned))

    seats = [sitter(seat, student) for seat, student in enumerate(meeting.seats)]
    return el("li", el("span", number), el("div", seats), data_over=meeting.winners is not None)


def _standings(cup: Rounds, name_of: Callable[[int], str]) -> list[Child]:
    when = "during" if cup.so_far.playing else "after"
    title = f"Standings {when} round {cup.round} of {cup.last_round}"
    room, luck = spreads(cup.so_far.rounds, cup.room.students)
    return [
        el("h2", "Final standings" if cup.over else title),
        ladder(cup.so_far.standings, name_of),
        cup.over and any(room) and el("p.cl-luck-sentence", sentence(room, luck)),
    ]
