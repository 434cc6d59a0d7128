"""What a student is told around their own table: the round, their points and the standings."""

from cardlab.classroom.tournament.ladder import ladder
from cardlab.classroom.tournament.rounds import Rounds
from cardlab.classroom.tournament.standings import SCORING, VERBS
from cardlab.text.wording import counted
from cardlab.ui.nodes import Child, Node, el


def heading(cup: Rounds, student: int) -> Child:
    points = counted(cup.so_far.standings[student].points, "point")
    where = f"Round {cup.round} of {cup.last_round} · Table {cup.table_of(student)}"
    return el("p", el("b", where), f" · {points}")


def after_game(cup: Rounds, student: int) -> Node:
    """The standings are folded away between rounds, so that the last move can be seen."""
    result = f"You {VERBS[cup.sittings(student)[cup.round].result]}."
    standings = el("details", el("summary", "Standings"), _ladder(cup, student), open=cup.over)
    return el(".cl-cup-note", _news(cup, student, result), standings, key=f"over {cup.over}")


def waiting(cup: Rounds, student: int) -> Node:
    title = el("h2", cup.title)
    if not cup.round:
        ready = el("p", "You are in. Keep this page open, and you will get a table.", role="status")
        rules = el("p", f"You play {counted(cup.last_round, 'game')}. {SCORING}")
        return el(".cl-cup-note", title, ready, rules)
    if cup.round in cup.sittings(student):
        why = "Your game was stopped, and counts as a draw."
    elif cup.so_far.playing:
        why = f"Round {cup.round} began without you. Ask your teacher for a table."
    else:
        why = "" if cup.over else f"You missed round {cup.round}."
    return el(".cl-cup-note", title, _news(cup, student, why), _ladder(cup, student))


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
