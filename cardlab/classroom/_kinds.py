"""The kinds of activity, by the name that a stored plan has."""

from pkgutil import resolve_name

from cardlab.classroom.activity import Activity
from cardlab.results.store import Json

_KINDS = {
    "experiment": "questions.experiment:ClassExperiment",
    "exercises": "questions.exercises:ClassExercises",
    "ask": "questions.ask:ClassAsk",
    "game": "games.against_bots:ClassGame",
    "tables": "games.tables:ClassTables",
    "tournament": "tournament.activity:ClassTournament",
    "lesson": "lessons.activity:ClassLesson",
}


def activity_for(plan: Json) -> Activity:
    activity: Activity = resolve_name(f"cardlab.classroom.{_KINDS[plan['kind']]}")(plan)
    return activity
