"""Copies of an Attempt merge in any order, and score as docs/reference/marking.md says."""

import json
from functools import reduce
from itertools import combinations
from pathlib import Path
from random import Random

import pytest

from cardlab import Problem
from cardlab.questions.attempt import MOST_EVENTS, Attempt, Version, attempts_from
from cardlab.questions.exercise_set import ExerciseSet
from cardlab.questions.scoring import Grade, Outcome, overridden, score
from cardlab.results.migrations.kept_work import upgraded
from cardlab.screens.questions.asking import LONGEST_ANSWER, Asking
from cardlab.screens.questions.exercises import Exercises


def doubled(rng):
    n = rng.randrange(100, 10**6)
    return Problem(f"Twice {n}?", 2 * n, hint="Add it to itself.")


def picked(rng):
    n = rng.randrange(100, 104)  # so few that the same question comes round again
    return Problem(f"Twice {n}?", 2 * n, choices=[1, 2, 3, 2 * n])


def play(screen, rng, moves, right=0.25):
    """Does what the screen offers. Gives each act that counts, beside the question's text."""
    acts = []
    for _ in range(moves):
        now = screen.current(0)
        problem, typed = now.problem, str(rng.randint(1, 3))
        if now.done:
            screen._another()
        elif rng.random() < right:
            acts.append(("right", problem.text))
            screen._answer(str(problem.answer))
        elif rng.random() < 0.4 and (now.wrong or not now.hinted()):
            acts.append(("solution" if now.hinted() else "hint", problem.text))
            screen._help()
        elif typed not in now.wrong:
            acts.append(("pick" if problem.choices else "wrong", problem.text))
            acts += [("hint", problem.text)] * bool(now.wrong and not now.hinted())
            screen._answer(typed)
    return acts


def by_the_manual(acts):
    """The table in docs/reference/marking.md, row by row."""
    kinds = [kind for kind, _ in acts]
    if "right" not in kinds:
        return ("not solved" if acts else "not tried"), 0
    *before, (_, question) = acts[: kinds.index("right") + 1]
    story = " ".join(kind.replace("pick", "wrong") for kind, _ in before)
    helped = "hint" in story or "solution" in story
    outcome = "right after help" if helped else "right later" if story else "right first time"
    if {("pick", question), ("solution", question)} & set(before):
        return outcome, 0
    points = {"": 1, "wrong": 0.5, "hint": 0.5}
    points |= dict.fromkeys(["wrong wrong", "wrong wrong hint", "hint wrong", "wrong hint"], 0.25)
    if "solution" in story and story.count("wrong") == 1:
        return outcome, 0.25
    return outcome, points.get(story, 0)


def stored(value):
    return json.loads(json.dumps(value))


def joined(older, newer):
    """As a browser merges them."""
    if not (isinstance(older, dict) and isinstance(newer, dict)):
        return newer
    return older | {key: joined(older.get(key), value) for key, value in newer.items()}


@pytest.mark.parametrize("exercise", [doubled, picked])
def test_one_devices_history_scores_as_the_manual_says(exercise):
    seen = set()
    for seed in range(150):
        screen, rng = Exercises([exercise], seed), Random(seed)
        acts = play(screen, rng, rng.randrange(10))
        if seed % 30 == 0:  # far past the cap
            acts += play(screen, rng, 200, right=0.02)
        assert screen.grade(0)[:2] == by_the_manual(acts), acts
        assert len(screen.attempt(0).events) <= MOST_EVENTS
        seen.add(screen.grade(0).points)
    assert seen == {0, 0.25, 1} | ({0.5} if exercise is doubled else set())


def copies(seed):
    """What three devices held at various times. Now and then, one hears from another."""
    rng, exercise = Random(seed), (doubled, picked)[seed % 2]
    devices, held = [Exercises([exercise], number) for number in range(3)], []
    for _ in range(6):
        device, other = rng.sample(devices, 2)
        if rng.random() < 0.4:
            device.restore(stored(other.keep()))
        play(device, rng, 130 if rng.random() < 0.02 else rng.randrange(4))
        held.append(device.attempt(0))
    return held


def written_copies(seed):
    rng, devices, held = Random(seed), [Asking("Why?") for _ in range(3)], []
    for _ in range(6):
        device, other = rng.sample(devices, 2)
        if other.keep() and rng.random() < 0.4:
            device.restore(stored(other.keep()))
        for _ in range(rng.randrange(4)):
            device._type(device.answer[: rng.randrange(9)] + rng.choice("abc"))
        held.append(device.attempt)
    return held


@pytest.mark.parametrize("make", [copies, written_copies])
def test_merging_gives_one_result_and_never_lowers_a_mark(make):
    for seed in range(60):
        held = make(seed)
        for one, other in combinations(held, 2):
            both = one.merged(other)
            assert both.to_json() == other.merged(one).to_json()
            assert list(both.events) == list(other.merged(one).events)
            assert both.merged(one) == both.merged(both) == both
            assert score(both).points == max(score(one).points, score(other).points)
            in_a_browser = Attempt.from_json(stored(joined(one.to_json(), other.to_json())))
            assert (score(in_a_browser), in_a_browser.written) == (score(both), both.written)
        assert reduce(Attempt.merged, held) == reduce(Attempt.merged, Random(seed).sample(held, 6))


def test_typing_is_one_event_and_what_two_devices_wrote_is_all_kept():
    phone, laptop = Asking("Why?"), Asking("Why?")
    for length in range(1, 8):
        phone._type("Because"[:length])
    assert len(phone.attempt.events) == 1
    laptop.restore(early := phone.keep())
    laptop._type("b" * LONGEST_ANSWER)
    assert "Because" not in json.dumps(laptop.keep())
    laptop.restore(early)
    assert laptop.answer == "b" * LONGEST_ANSWER
    phone._type("Because one has gone.")
    laptop.restore(phone.keep())
    assert laptop.answer == "Because one has gone.\n\n" + "b" * LONGEST_ANSWER
    laptop._type(both := laptop.answer.replace("one", "two"))
    phone.restore(laptop.keep())
    assert phone.answer == both


def test_two_copies_of_version_1_merge_as_one_history():
    screen = Exercises([doubled], 1)
    now, steps = screen.current(0), [["try", "1"]]
    for each in (steps, [*steps, ["try", str(now.problem.answer)]], steps):
        kept = [1, "doubled", {"doubled": [[0, now.version.digest, each, 0]]}]
        screen.restore(upgraded("exercises", kept))
    assert (len(screen.attempt(0).events), screen.grade(0)[:2]) == (2, ("right later", 0.5))


def test_kept_work_of_version_2_opens_whole():
    kept = json.loads((Path(__file__).parents[1] / "results/saved/kept-work-2.json").read_bytes())
    exercises, ask = Exercises([doubled], 1), Asking("Why?")
    exercises.restore(kept["exercises"])
    ask.restore(kept["ask"])
    assert (exercises.grade(0)[:2], ask.answer) == (("right later", 0.5), "So it is.")


def test_a_browser_cannot_give_a_verdict_or_a_mark():
    screen = Exercises([doubled], 1)
    version = screen.current(0).version
    claimed = Attempt().then("try", version, "1", "right")
    claimed = overridden(claimed, version, Grade(Outcome.LATER, 0.5))
    kept = screen.keep() | {"attempts": {"doubled": claimed.to_json()}}
    assert score(attempts_from(kept)["doubled"])[:2] == ("right later", 0.5)
    screen.restore(kept)
    assert screen.grade(0)[:2] == ("not solved", 0)


@pytest.mark.parametrize(
    ("text", "answer", "name", "outcome"),
    [
        ("What is twice 4?", 8, "", "right first time"),  # a mended typo
        ("Waht is twice 4?", 9, "", "not solved"),  # another key
        ("What is half of 4?", 2, "", "not marked"),
        ("What is 2 × 4?", 8, "", "not marked"),
        ("What is 2 × 4?", 8, "built-in", "right first time"),
    ],
)
def test_what_counts_after_a_question_changes(text, answer, name, outcome):
    first = ExerciseSet([Problem("Waht is twice 4?", 8)])
    screen = Exercises(first, 1)
    screen._answer("8")
    marked = ExerciseSet([Problem(text, answer)], name).marked(0, screen.attempt(0))
    assert score(marked).outcome == outcome
    assert [each.text for each in marked.versions.values()] == ["Waht is twice 4?"]
    assert first.marked(0, marked) == screen.attempt(0)  # nothing was thrown away


def test_fields_may_be_added_and_words_left_out():
    event = {"kind": "hint", "version": "1/0/abc", "later": [1]}
    attempt = Attempt.from_json({"events": {"a": event}, "comments": {}})
    assert attempt.versions == {"1/0/abc": Version("1", 0, "abc")}
    assert score(attempt).outcome == "not solved"
