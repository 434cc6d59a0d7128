"""Released seeds, class files and codes outlast a rewriting of the lessons.

The digests in released_questions.json were taken from the released package.
"""

import json
import re
from pathlib import Path

import pytest

import cardlab as cl
from cardlab.classroom.room import Room
from cardlab.course import exercises_of
from cardlab.course.probability_1_outcomes import exercises as outcomes
from cardlab.course.released_exercises import RELEASED_EXERCISES
from cardlab.lessons.contents import NOTEBOOKS
from cardlab.lessons.notebook import load
from cardlab.lessons.reader import experiments_in, read
from cardlab.results.migrations.released_experiments import released_experiments
from cardlab.results.store import Store
from cardlab.text.ids import digest
from tests.classroom.questioning import opened_as_version_2
from tests.lessons.support import notebook

PINNED = json.loads(Path(__file__).with_name("released_questions.json").read_text())
LESSON = "probability-1-outcomes"
CARD = "import cardlab as cl\n[card] = cl.random_cards(cl.CUBE, 1)"
KING, JACK = (f"cl.experiment(card.face == '{face}', title='Will it?')" for face in "KJ")


@pytest.mark.parametrize("lesson", PINNED["exercises"])
def test_a_released_seed_gives_the_released_exercises(lesson):
    exercises = exercises_of(lesson, RELEASED_EXERCISES[lesson])
    problems = [exercises.version(place, 3) for place in range(len(exercises))]
    assert [digest([p.text, p.answer]) for p in problems] == PINNED["exercises"][lesson].split()


def test_every_released_experiment_is_kept_word_for_word():
    assert PINNED["experiments"] == {
        path: " ".join(digest([a.fingerprint, a.title, str(a.question), str(a.given)]) for a in row)
        for path, row in released_experiments().items()
    }


SHIPPED = [
    path for part in ("lessons", "games", "explore") for path in NOTEBOOKS.glob(f"{part}/*.ipynb")
]


def test_every_built_in_question_has_an_id_of_its_own():
    ids = []
    for path in SHIPPED:
        code = "\n".join(cell.source for cell in load(path).cells if cell.kind == "code")
        found = re.findall(r'id="(cardlab/[\w-]+)"', code)
        kinds = r'ask|experiment|tap|recap|sort_cards|line_up|send_down|slider|exercises(?!\(")'
        assert len(found) == len(re.findall(rf"cl\.(?:{kinds})\(", code)), path.name
        ids += found
    assert len(set(ids)) == len(ids) > 80


def test_a_reworded_question_keeps_its_released_ids_and_a_new_one_has_its_own(tmp_path):
    path = notebook(
        tmp_path / "reworded.ipynb",
        CARD,
        'cl.ask("In other words?", id="cardlab/no-ladder")',
        'cl.experiment(card.face == "K", title="In other words?", id="cardlab/same-number")',
        'cl.exercises([cl.Problem("A?", 1), cl.Problem("B?", 2)], id="cardlab/jack-or-queen")',
        'cl.exercises([cl.Problem("A?", 1), cl.Problem("B?", 2)], id="cardlab/new")',
    )
    screens = read(path).screens
    released = ["ask-5ecff6c2e7", "experiment-b0529c4d49", "exercises-71bf0f293c"]
    assert list(screens) == [*released, "cardlab/new"]
    assert screens[released[2]].exercises.ids == ["9b7cded3b1", "cardlab/jack-or-queen"]
    assert screens["cardlab/new"].exercises.ids == ["cardlab/new", "cardlab/new-2"]


def released_room(folder, plan):
    return Room(opened_as_version_2(folder / "old.sqlite3", plan, None, {}), folder, "")


@pytest.fixture
def room(tmp_path):
    store = Store(tmp_path / "class.sqlite3")
    yield Room(store, tmp_path, "")
    store.close()


@pytest.mark.parametrize("cells", [None, [], [CARD, KING, JACK]])
def test_a_released_plan_finds_its_experiment_whatever_the_notebook_has(tmp_path, cells):
    path, title = "lessons/probability-8-distributions", "Which draw brings the first Jack?"
    if cells is not None:
        notebook(tmp_path / f"{path}.ipynb", *cells)
    plan = {"kind": "experiment", "notebook": path, "number": 1, "deals": 10, "title": title}
    room = released_room(tmp_path, plan)
    assert room.activity.asked.title == title
    assert room.activity.plan["chances"]["1"] == "1/3"


def test_a_new_plan_follows_its_experiment_and_never_takes_another(room, tmp_path):
    path = notebook(tmp_path / "mine.ipynb", CARD, KING, JACK)
    king, _ = experiments_in(path)
    room.start(room.prepared({"kind": "experiment", "notebook": "mine", "id": king, "deals": 10}))
    notebook(path, CARD, JACK, KING)
    room.load()
    assert "K" in str(room.activity.asked.question)
    notebook(path, CARD, JACK.replace("title=", f"id='{king}', title="))
    room.load()
    assert room.activity is None


@pytest.mark.parametrize("released", [True, False])
def test_exercises_in_progress_outlast_a_rewritten_lesson(room, monkeypatch, released):
    def asked():
        room.load()
        return [room.activity.exercises.version(place, 3).text for place in range(6)]

    if released:
        plan = {"kind": "exercises", "lesson": LESSON, "count": 6, "title": "Old"}
        room = released_room(room.notebooks, plan)
    else:
        room.start(room.prepared({"kind": "exercises", "lesson": LESSON}))
    before = asked()
    rewritten = [cl.Problem("New?", 1), *outcomes.EXERCISES[5:0:-1], *outcomes.EXERCISES[6:]]
    monkeypatch.setattr(outcomes, "EXERCISES", rewritten)
    assert asked() == before
    assert exercises_of(LESSON).version(1, 3).text == before[-1]
