"""Puts the plans and the work in a class's file of version 1 or 2 into the form of version 3.

No notebook is needed, and no mark is worked out again. A file of version 2 may hold work that is
still as version 1 wrote it, which had nothing "kept".
"""

import json
import sqlite3
from contextlib import suppress
from hashlib import sha256
from typing import Any

from cardlab.course import LESSONS, exercises_of
from cardlab.course.released_exercises import RELEASED_EXERCISES
from cardlab.engine.saved import loads
from cardlab.files.records import shaped
from cardlab.questions.attempt import Attempt, Version
from cardlab.questions.problem import digest_of
from cardlab.questions.scoring import (
    Grade,
    Outcome,
    as_seen,
    grade_of_right,
    mistakes,
    overridden,
    score,
)
from cardlab.results.migrations.kept_work import TriedVersion, upgraded
from cardlab.results.migrations.released_experiments import released_experiments
from cardlab.screens.explorers.asked import Asked
from cardlab.screens.explorers.choices import build
from cardlab.screens.explorers.experiment import Experiment
from cardlab.screens.table.seats import PERSON, USUAL_BOT
from cardlab.screens.table.table import Table
from cardlab.text.ids import digest
from cardlab.text.refusal import Refusal

Json = dict[str, Any]


def to_attempts(db: sqlite3.Connection) -> None:
    for number, text in db.execute("SELECT id, plan FROM activities").fetchall():
        plan, begun = _plan(json.loads(text)), set[str]()
        db.execute("UPDATE activities SET plan = ? WHERE id = ?", (json.dumps(plan), number))
        work = db.execute("SELECT rowid, student, done FROM work WHERE activity = ?", (number,))
        for row, student, stored in work.fetchall():
            done = _done(plan, student, json.loads(stored), plan.get("lesson", ""))
            db.execute("UPDATE work SET done = ? WHERE rowid = ?", (json.dumps(done), row))
            begun.update(done.get("parts", ()))
        for name in begun:  # a set counted once anybody had begun it
            db.execute("INSERT INTO records VALUES (?, ?, 'true')", (number, f"part {name}/opened"))


def _plan(plan: Json) -> Json:
    for part in plan.get("parts", {}).values():
        _plan(part)
    if plan["kind"] == "exercises":
        count = plan.pop("count")
        if "ids" not in plan:
            plan["ids"] = list(RELEASED_EXERCISES[plan["lesson"]])
        plan.setdefault("texts", [""] * count)
    elif plan["kind"] == "experiment" and "digest" not in plan:
        asked = _asked(plan)
        plan.update(digest=asked.id, given="" if asked.given is None else str(asked.given))
        if "number" in plan:
            plan["id"] = asked.id
    return plan


def _asked(plan: Json) -> Asked:
    if "choices" in plan:
        built = build(plan["choices"])
        return Asked(built.event, built.given, plan["title"])
    return released_experiments()[plan["notebook"]][int(plan["number"])]


def _done(plan: Json, student: int, done: Json, name: str) -> Json:
    """`name` is a part's, or a built-in lesson's."""
    seed = int.from_bytes(sha256(f"{plan['seed']}/{student}".encode()).digest()[:6])
    done["student"] = student
    match plan["kind"]:
        case "lesson":
            for each, share in done.get("parts", {}).items():
                _done(plan["parts"][each], student, share, each)
        case "exercises":
            if "kept" not in done:
                _exercises_of_version_1(plan, seed, done)
            _exercises(plan, done, name)
        case "ask":
            kept = upgraded("ask", (done["kept"] or {}).get("typed"))
            done.update(kept=kept, writing=bool(done.pop("answer")))
        case "experiment" if "kept" not in done:
            done["kept"] = {"on screen": _dealt_again(plan, seed, done), "on paper": done["paper"]}
        case "game":
            done.setdefault("shared", plan["same"])
            if "kept" not in done:
                state = loads(done.pop("saved"))
                table = Table(state, [PERSON, *[USUAL_BOT] * (state.game.players - 1)])
                table.session.open(state, unread=bool(done.pop("paused", False)))
                done["kept"] = table.keep()
    return done


def _dealt_again(plan: Json, seed: int, done: Json) -> Any:
    """The same seed and the same clicks give the same deals."""
    question, given, title = _asked(plan)[:3]
    screen = Experiment(question, given, title=title, seed=seed, withhold=True)
    if done["prediction"] is not None:
        screen._set_prediction(done["prediction"], done["pick"])
    for deals in done["asks"]:
        screen.dealing.step(deals)
        while screen.dealing.waiting:
            screen.dealing.step()
    return screen.keep()


def _exercises(plan: Json, done: Json, lesson: str) -> None:
    """Version 2 had each try without its verdict, and beside them the wrong ones and the grades."""
    (seed, showing, tried), ids = done["kept"], plan["ids"]
    wrong, solved, grades = done.pop("wrong"), done.pop("solved"), done.pop("tries")
    attempts = {}
    for name, versions in tried.items():
        place, attempt = ids.index(name), Attempt()
        said = [(typed, response) for at, typed, response in wrong if at == place]
        outcome, points, stumbles, *_ = grades.get(str(place), [Outcome.UNTRIED, 0, 0])
        for number, words, steps, unlisted in (shaped(TriedVersion, each) for each in versions):
            version = _as_seen(plan, lesson, place, Version(str(seed), number, words))
            if number:
                attempt = attempt.then("another", version)
            for at, (kind, typed) in enumerate(steps, 1):
                may_be_right = at == len(steps) and place in solved
                # What was right in one version may have been typed again, wrongly, in the next.
                first = not score(attempt).solved and len(mistakes(attempt)) == stumbles
                if kind != "try":
                    attempt = attempt.then(kind, version)
                elif said and said[0][0] == typed and not (may_be_right and first):
                    attempt = attempt.then(kind, version, typed, "wrong", said.pop(0)[1])
                else:
                    attempt = attempt.then(
                        kind, version, typed, "right" if may_be_right else "wrong"
                    )
                if at == len(steps) - 1:  # any that were too many to list came before the ending
                    for typed_too, response in said[:unlisted]:
                        attempt = attempt.then("try", version, typed_too, "wrong", response)
                    del said[:unlisted]
        if (grade := Grade(Outcome(outcome), points)).solved and attempt.versions:
            attempt = overridden(attempt, version, grade)
        attempts[name] = attempt.to_json()
    done.pop("place")
    done["seen"] = sorted({*attempts, *(ids[int(place)] for place in grades)})
    done["kept"] = {"attempts": attempts, "seed": str(seed), "showing": showing}


def _as_seen(plan: Json, lesson: str, place: int, version: Version) -> Version:
    """With its words, where those can be told from its digest."""
    if digest([text := plan["texts"][place], [], []]) == version.digest:
        return version._replace(text=text)
    if lesson in LESSONS:
        with suppress(Refusal):
            problem = exercises_of(lesson, plan["ids"]).version(place, version.seed, version.number)
            if digest_of(problem) == version.digest:
                return as_seen(problem, version.seed, version.number)
    return version


def _exercises_of_version_1(plan: Json, seed: int, done: Json) -> None:
    """Into the form of version 2.

    It had every wrong answer, but only the latest version of an exercise with the help taken on
    it, and not the right answer as it was typed. Earlier tries are put on the first version.
    """
    exercises, tried, done["tries"] = exercises_of(plan["lesson"], plan["ids"]), {}, {}
    for key, (number, latest, mark, had_hint, shown_how) in done.pop("opened").items():
        place, hinted = int(key), had_hint
        first, last = (exercises.version(place, seed, each) for each in (0, number))
        wrong = [typed for at, typed, _ in done["wrong"] if at == place]
        earlier = [["try", typed] for typed in wrong[: len(wrong) - len(latest)]]
        steps = [["try", typed] for typed in latest]
        steps += [["hint", ""]] * bool(hinted and last.hint) + [["solution", ""]] * shown_how
        if place in done["solved"]:
            right_now, stumbles = bool(mark and mark[0] == "right"), len(wrong)
            # A solution is earned by a wrong try, so an earlier version with none was solved.
            if number and not (earlier and right_now):
                stumbles, hinted = len(earlier), False
                earlier.append(["try", str(first.answer)])
            steps += [["try", str(last.answer)]] * right_now
            asked, spoilt = hinted and stumbles < 2, bool(stumbles and first.choices)
            grade = grade_of_right(
                stumbles, hinted=hinted, asked=asked, shown_how=False, spoilt=spoilt
            )
            done["tries"][key] = [grade.outcome, grade.points, stumbles]
        versions = [[0, digest_of(first), earlier, 0], [number, digest_of(last), steps, 0]]
        tried[plan["ids"][place]] = versions
    done["kept"] = [seed, plan["ids"][done["place"]], tried]
