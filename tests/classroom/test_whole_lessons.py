"""A notebook as a class's steps: how it is cut, paced, covered, recorded and carried on."""

import json
import time
from contextlib import closing
from csv import DictReader
from pathlib import Path

import pytest

from cardlab.classroom import marks
from cardlab.classroom._student_session import StudentSession
from cardlab.classroom.lessons.shelf import Shelf
from cardlab.classroom.lessons.steps import TaughtLesson
from cardlab.classroom.room import Room
from cardlab.files.pictures import LARGEST_PICTURE
from cardlab.lessons.contents import NOTEBOOKS, TEACHERS_PAGES
from cardlab.lessons.reader import read
from cardlab.results.store import Store
from cardlab.text.refusal import Refusal
from cardlab.ui.nodes import el
from cardlab.ui.screen import Screen
from tests.classroom.own_lesson import CELLS, SECRET, class_with, code, prose, write
from tests.classroom.questioning import opened_as_version_2
from tests.screens.support import Visitor, attribute

pytestmark = pytest.mark.slow


class Seat:
    """Passes messages to a desk, as a class's server does."""

    def __init__(self, room, name):
        self.id = room.join(f"{name:-<20}", name)
        self.desk, self.count, self.received = StudentSession(room, self.id), 0, []

    def describe(self):
        self.received.append(self.desk.describe())
        return self.received[-1]

    def handle(self, message):
        self.count += 1
        return self.desk.take(message, f"page {id(self)}", self.count)


class Drawn(Screen):
    def __init__(self, draw):
        super().__init__()
        self._draw = draw

    def draw(self):
        return el("div", self._draw())


class User(Visitor):
    def sees(self):
        self.look()
        assert "Something went wrong" not in self.text("cl-problem")
        return json.dumps(self.description, ensure_ascii=False)

    def click(self, target):
        self.look()
        return super().click(target)

    def submit(self, place=0, **fields):
        self.look()
        self.send(self.offering("submit", "cl-lesson")[place], "submit", fields)

    def predict_and_deal(self):
        self.look()
        (box,) = [n for n in self.nodes("cl-lesson") if n["tag"] == "input"]
        self.submit(**{attribute(box, "name"): "1/2"})
        self.click("Deal 10")
        self.click("Deal 10")

    @property
    def step(self):
        self.look()
        return int(self.text("cl-lesson-bar").split()[1])


class Taught:
    def __init__(self, store, file=None):
        self.room = room = Room(store, NOTEBOOKS, "http://127.0.0.1/")
        if file:
            room.start(room.prepared({"kind": "lesson", "notebook": str(file.with_suffix(""))}))
        if lesson := room.activity:
            self.lesson = lesson
            self.teacher, self.board = User(Drawn(lesson.controls)), User(Drawn(lesson.board))

    def student(self, name):
        return User(Seat(self.room, name))

    def progress(self, student):
        return self.lesson.progress(self.room.work.get(student.screen.id, {}))


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "class.sqlite3")) as store:
        yield store


@pytest.fixture
def file(tmp_path):
    return write(tmp_path / "mine" / "kings.ipynb")


@pytest.fixture
def taught(store, file):
    return Taught(store, file)


def cut(tmp_path, *cells, **settings):
    return TaughtLesson(read(write(tmp_path / "cut.ipynb", cells, **settings)), tmp_path)


def html_of(lesson):
    return "".join(block.html for step in lesson.steps for block in step.blocks)


def test_it_is_cut_at_second_level_headings(tmp_path):
    cells = [
        prose("# Title\n\nFirst.\n\n## One\n\n```\n## code\n```\n\n### Small\n\nTwo\n---\n\nLast."),
        prose("## Hidden", "notebook-only"),
        prose("[Home](../index.ipynb)", "navigation"),
    ]
    lesson = cut(tmp_path, *cells)
    assert [step.title for step in lesson.steps] == ["One", "Two"]
    assert lesson.steps[0].blocks[0].html == "<p>First.</p>"
    assert not any(word in html_of(lesson) for word in ("Title", "Hidden", "Home", "¶"))
    assert [step.title for step in cut(tmp_path, *cells, steps=False).steps] == ["Title"]


@pytest.mark.parametrize(
    "text",
    [
        "Read [the rules](https://example.org/index.html) first.",
        "[the rules](index.html)",
        "For homework, do [the rules](../index.ipynb).",
    ],
)
def test_a_link_hides_nothing(tmp_path, text):
    hand_in = [prose("## Hand in"), code("import cardlab as cl\ncl.hand_in()")]
    for cells in ([prose(text), *hand_in], [prose("Hello."), *hand_in, prose(text)]):
        assert "the rules" in html_of(cut(tmp_path, *cells))


@pytest.mark.parametrize(
    ("ending", "stays"),
    [
        (["## Hands of five", "Deal five cards."], True),
        (["## Last\n\nDeal five cards."], True),
        (["## Last", "![](venn.svg)"], True),
        (["## Abgeben"], False),
    ],
)
def test_a_step_goes_only_if_it_does_nothing_but_hand_in(tmp_path, ending, stays):
    onward = prose("[← Back](one.ipynb) · [Home](../index.ipynb)")  # untagged, as in old copies
    hand_in = code("import cardlab as cl\ncl.hand_in()")
    lesson = cut(tmp_path, prose("## One\n\nHello."), *map(prose, ending), hand_in, onward)
    assert len(lesson.steps) == 1 + stays
    assert "Home" not in html_of(lesson)


def test_a_lesson_that_was_begun_without_its_last_step_carries_on(taught, store, file):
    solve_one(taught)
    write(file, [*CELLS[:-1], prose("Press the button."), CELLS[-1]])
    assert "Step 4 of 5" in Taught(store).student("Ann").sees()


def test_what_cannot_be_shown_is_named(tmp_path):
    (tmp_path / "huge.png").write_bytes(bytes(LARGEST_PICTURE + 1))
    lesson = cut(
        tmp_path,
        prose("![a](gone.png) ![b](huge.png) ![c](https://example.org/c.png) ![d](cut.ipynb)"),
        prose(r"$\nosuch{x}$ [Next](other.ipynb) <script>alert(1)</script>"),
        code("import cardlab as cl\nprint('<b>')\ncl.pool()"),
    )
    reasons = ("be found", "over 3 MB", "on the web", "does not end", "as it was typed", "cl.pool")
    for reason, note in zip(reasons, lesson.notes, strict=True):
        assert reason in note
    assert not any(each in html_of(lesson) for each in ("<img", "<script", "<b>", "other.ipynb"))
    assert not lesson.recipes


def test_a_questions_picture_is_found_beside_its_notebook(store, file):
    file.with_name("bag.png").write_bytes(b"abc")
    asking = "import cardlab as cl\ncl.exercises(cl.Problem('![A bag](bag.png) How many?', 3))"
    taught = Taught(store, write(file, [code(asking)]))
    for user in (taught.student("Ann"), taught.board):
        assert "data:image/png;base64,YWJj" in user.sees()


def test_a_pasted_picture_is_shown(tmp_path):
    pasted = prose("![](attachment:a.png)") | {"attachments": {"a.png": {"image/png": "AAAA"}}}
    assert 'src="data:image/png;base64,AAAA"' in html_of(cut(tmp_path, pasted))


def test_a_notebook_with_nothing_to_show_is_refused(tmp_path):
    with pytest.raises(Refusal, match="nothing for students to see"):
        cut(tmp_path, code("x = 1"))


def test_a_step_has_formulas_and_pictures_and_nothing_private(taught):
    seen = taught.student("Ann").sees()
    assert all(each in seen for each in ("Step 1 of 5", "<math", "data:image/svg+xml;base64,"))
    assert "two thirds" not in seen


def test_the_teacher_sets_the_pace(taught):
    ann, teacher = taught.student("Ann"), taught.teacher
    assert "Next:" not in ann.sees()
    teacher.click("Next step")
    teacher.screen.handle(teacher.sent[-1])  # a double click
    assert ann.step == 2
    teacher.click("A range")
    assert ann.step == 2
    ann.click("Back")
    assert ann.step == 1
    teacher.send(teacher.offering("change")[0], "change", "3")
    assert ann.step == 4
    teacher.click("Run free")
    assert (ann.step, taught.student("Late").step) == (4, 4)
    ann.click("5: Play")
    stale = ann.message(ann.find("1: Warm up"), "click")
    teacher.click("All on one step")
    ann.screen.handle(stale)
    assert ann.step == 4


def test_an_answer_is_sent_only_once_it_is_earned(taught):
    ann, bob, teacher = taught.student("Ann"), taught.student("Bob"), taught.teacher
    teacher.click("Next step")
    ann.predict_and_deal()
    assert "20 deals from 1 person" in taught.board.sees()
    assert "5/9" not in ann.sees()
    teacher.click("Next step")
    assert SECRET in ann.sees()
    assert "Predict first" in bob.sees()
    for secret in (SECRET, "5/9", "It is "):
        assert secret not in json.dumps(bob.screen.received) + taught.board.sees()
    assert (taught.progress(ann).waiting, taught.progress(bob).waiting) == (True, False)
    bob.predict_and_deal()  # though the class has left that step
    assert SECRET in bob.sees()
    assert "40 deals from 2 people" in taught.board.sees()
    teacher.click("Show the exact answer")
    assert all(each in taught.board.sees() for each in (SECRET, "40 deals"))
    assert SECRET in taught.student("Late").sees()


def test_running_free_needs_no_teacher(taught):
    ann = taught.student("Ann")
    taught.teacher.click("Run free")
    ann.click("3: Step 3")
    ann.click("Go to Predict")
    ann.predict_and_deal()
    assert "5/9" in ann.sees()
    ann.click("Next: It is")
    assert SECRET in ann.sees()


def test_two_screens_on_a_step_keep_apart(taught):
    ann, bob = taught.student("Ann"), taught.student("Bob")
    taught.teacher.click("4 Practise")
    ann.submit(answer="41")
    ann.submit(answer="42")
    assert "prime" not in ann.sees()
    ann.submit(answer="5")
    assert "prime" in ann.sees()
    assert "prime" not in bob.sees() + taught.board.sees()
    taught.teacher.click("Uncover it")
    assert "prime" in bob.sees()
    assert "my eyes" not in bob.sees()
    columns, progress = taught.lesson.columns(), taught.progress(ann)
    cells = [progress.cells.get(c.key) for c in columns if c.group == "4. Practise"]
    assert [cell and cell[:2] for cell in cells] == [("right", 1), None, ("done", 0)]
    assert progress.at in [column.key for column in columns]
    assert not progress.waiting


def test_someone_held_with_nothing_to_do_is_waiting(taught):
    ann = taught.student("Ann")
    assert not taught.progress(ann).waiting
    ann.click("Yes")
    assert taught.progress(ann).waiting
    taught.teacher.click("Run free")
    assert not taught.progress(ann).waiting


def test_nobody_is_busy_with_nothing_to_press(store, tmp_path):
    cells = [
        prose("## Look"),
        code("import cardlab as cl\n[card] = cl.random_cards(cl.CUBE, 1)"),
        code('t = cl.Tally("Ends", lambda a, b: None)\ncl.play("cubic-battle", tally=t);'),
        code("cl.tally(t)"),
        prose("## Predict"),
        code('cl.experiment(card.face == "K")', "predict"),
        code('cl.exercises(cl.Problem("Two cubed?", 8, solution="2 × 2 × 2"))', "reveal"),
    ]
    taught = Taught(store, write(tmp_path / "look.ipynb", cells))
    ann = taught.student("Ann")
    assert taught.progress(ann).waiting
    taught.teacher.click("Next step")
    assert not taught.progress(ann).waiting
    ann.predict_and_deal()
    assert taught.progress(ann).waiting  # the exercise is still covered
    taught.teacher.click("Show the exact answer")
    assert not taught.progress(ann).waiting
    ann.look()
    ann.send(ann.offering("submit", "cl-exercises")[0], "submit", {"answer": "6"})
    ann.click("Show me how")
    assert taught.progress(ann).waiting


def test_someone_who_looks_back_over_finished_work_is_not_busy(taught):
    ann = taught.student("Ann")
    ann.click("Yes")
    for label in ("A range", "Next step"):
        taught.teacher.click(label)
    ann.click("Next: Predict")
    ann.predict_and_deal()
    ann.click("Back")
    assert taught.progress(ann).waiting


def unsent(student, place, **fields):
    student.look()
    return student.message(student.offering("submit", "cl-lesson")[place], "submit", fields)


@pytest.mark.parametrize("moved_on", [False, True])
def test_a_prediction_counts_only_if_it_was_made_before_the_answer_was_shown(taught, moved_on):
    early, late = taught.student("Early"), taught.student("Late")
    taught.teacher.click("4 Practise")
    messages = [unsent(each, 1, answer="617") for each in (early, late)]
    before = time.time() - 1
    taught.teacher.click("Uncover it")
    assert "predictions are closed" in late.sees()
    assert len(late.offering("submit", "cl-lesson")) == 1
    if moved_on:
        taught.teacher.click("Next step")
    for student, message, made in zip((early, late), messages, (before, before + 60), strict=True):
        student.look()
        outcome = student.screen.handle(message | {"made": made, "waited": True})
        assert ("did not count" in outcome.notice) == (student is late)
    taught.teacher.click("4 Practise")
    assert "1 person has begun" in taught.board.sees()
    assert "predicted" in [cell.words for cell in taught.progress(early).cells.values()]
    assert "predicted" not in [cell.words for cell in taught.progress(late).cells.values()]
    rows = DictReader(marks.download(taught.room, "csv", taught.lesson.id).text.splitlines())
    assert [row["Prediction: Guess my number."] for row in rows] == ["617", ""]


def test_an_experiments_prediction_may_arrive_after_its_answer(taught):
    early, late = taught.student("Early"), taught.student("Late")
    taught.teacher.click("Next step")
    messages = [unsent(each, 0, prediction="5/9") for each in (early, late)]
    before = time.time() - 1
    taught.teacher.click("Show the exact answer")
    for student, message, made in zip((early, late), messages, (before, before + 60), strict=True):
        student.look()
        student.screen.handle(message | {"made": made})
        assert ("You predicted" in student.sees()) == (student is early)
        assert "55.6%" in student.sees()
    assert "Predictions (1)" in taught.board.sees()


def test_a_second_guess_is_no_prediction(store, tmp_path):
    varies = 'cl.exercises(lambda rng: cl.Problem(f"Guess {rng.random()}.", 7), predict=True)'
    taught = Taught(
        store, write(tmp_path / "guess.ipynb", [code(f"import cardlab as cl\n{varies}")])
    )
    ann = taught.student("Ann")
    ann.submit(answer="6")
    ann.click("Try another like it")
    ann.submit(answer="7")
    assert "0 (0%)" in taught.board.sees()


def test_the_grid_shows_what_was_only_read(taught):
    ann, away = taught.student("Ann"), taught.student("Away")
    taught.room.online = {ann.screen.id}
    for step in ("3 It is", "4 Practise"):
        taught.teacher.click(step)
    assert "step 3" in taught.progress(ann).cells
    assert "step 3" not in taught.progress(away).cells


def test_the_teachers_own_game_has_its_style_sheet(taught):
    ann = taught.student("Ann")
    taught.teacher.click("5 Play")
    assert "font-size: 48px" in ann.sees()
    assert "Open a saved game" not in ann.sees()
    ann.click(ann.enabled()[0])
    assert "Moves so far (1)" in ann.sees()


def test_a_walk_through_carries_on_after_a_restart(store, tmp_path):
    cells = [code('import cardlab as cl\ncl.tutorial("top-that")')]
    taught = Taught(store, write(tmp_path / "learn.ipynb", cells))
    ann = taught.student("Ann")
    ann.click("Skip")
    ann.screen.handle(ann.sent[-1])  # a double click
    unsent = ann.message(ann.find("Skip"), "click")
    assert taught.progress(ann).cells["step 1"].words.startswith("0 of ")
    store.commit()
    ann = Taught(store).student("Ann")
    assert ann.text("cl-progress").startswith("Step 2 of")
    ann.screen.handle(unsent)
    ann.look()
    assert ann.text("cl-progress").startswith("Step 3 of")


def solve_one(taught):
    taught.teacher.click("4 Practise")
    taught.student("Ann").submit(answer="42")
    taught.room.store.commit()


def records(room):
    (lesson,) = room.activities()
    work = list(room.store.work(lesson.id).values())
    summaries = el("div", lesson.summary(work), lesson.private_summary(work))._repr_html_()
    grid = lesson.columns(), [lesson.progress(done) for done in work]
    return grid, summaries, room.as_csv(), marks.download(room, "csv", lesson.id).text


@pytest.mark.parametrize("change", ["gone", "broken", "another question"])
def test_records_outlast_their_notebook(taught, store, file, change):
    solve_one(taught)
    before = records(taught.room)
    assert '"Step 4, part 1. Exercises: exercise 1 solved",1' in before[2]
    if change == "gone":
        file.unlink()
    else:
        edit = (
            ("Six times seven", "What is the answer")
            if "question" in change
            else ("import cardlab", "1/0#")
        )
        file.write_text(file.read_text().replace(*edit))
    later = Taught(store).room
    assert later.activity is None
    assert "cannot be carried on" in later.stopped
    assert records(later) == before


def test_a_class_keeps_its_steps_when_the_lesson_is_rearranged(store, tmp_path):
    start = code("import cardlab as cl")
    ask = [prose("## Why"), code('cl.ask("Why?")')]
    guess = code('cl.exercises(cl.Problem("Guess", 1), predict=True)', "predict")
    sums = [prose("## Sums"), guess, prose("It was one.", "reveal")]
    file = write(tmp_path / "a.ipynb", [start, *ask, *sums, prose("## Gone\n\nWords.")])
    taught = Taught(store, file)
    taught.teacher.click("Next step")
    taught.student("Ann").submit(answer="1")
    store.commit()
    before = records(taught.room)
    new = [prose("## New"), code('cl.ask("And this?", ["a", "b"])', "predict")]
    write(file, [start, *new, prose("## Adding", "reveal"), *sums[1:], *ask])
    later = Taught(store)
    assert records(later.room) == before
    assert [step.screens for step in later.lesson.lesson.steps] == [
        step.screens for step in taught.lesson.lesson.steps
    ]
    seen = later.student("Ann").sees()
    assert "It was one." in seen
    assert "Predict first" not in seen
    write(file, [start, *sums])
    assert "lost a question" in Taught(store).room.stopped


def test_a_lesson_carries_on_after_its_words_are_mended(taught, store, file):
    solve_one(taught)
    write(file, [*CELLS[:8], prose("Take your time."), *CELLS[8:]])
    later = Taught(store)
    seen = later.student("Ann").sees()
    assert "1 person has begun" in later.board.sees()
    assert "Take your time." in seen
    assert "1 of 2 solved" in seen


def test_a_lesson_that_version_2_stored_is_read(tmp_path):
    sample = json.loads((Path(__file__).parent / "saved" / "lesson-1.json").read_text("utf-8"))
    stored = sample["plan"], sample["done"], sample["records"]
    with closing(opened_as_version_2(tmp_path / "old.sqlite3", *stored)) as store:
        (_, [progress]), summaries, csv, gradebook = records(Taught(store).room)
    assert progress.words == "step 4, 2 of 5 done"
    assert "20 deals from 1 person" in summaries
    assert 'Exercises: exercise 1 solved",1' in csv
    assert next(DictReader(gradebook.splitlines()))["Exercise 1"] == "right first time"


def test_a_screen_that_cannot_be_drawn_is_named_beforehand(file):
    (file.parent / "eleven.css").unlink()
    shelf = Shelf(NOTEBOOKS, [file])
    with pytest.raises(Refusal, match=r"(?s)kings\.ipynb .*eleven\.css"):
        shelf.lesson(*shelf.own())
    assert shelf.failures.keys() == shelf.own().keys()


def test_a_published_folder_offers_its_lessons(tmp_path):
    for name in ("index", "play", "marks", "lessons/kings"):
        write(tmp_path / "site" / "notebooks" / f"{name}.ipynb")
    assert len(Shelf(NOTEBOOKS, [tmp_path / "site"]).own()) == 4  # they are the teacher's own
    (tmp_path / "site" / "cardlab-site.json").write_text("{}")
    for given in (tmp_path / "site", tmp_path / "site" / "notebooks"):
        assert list(Shelf(NOTEBOOKS, [given]).own().values()) == ["Kings and threes"]
    with pytest.raises(Refusal, match='Did you mean "site"'):
        Shelf(NOTEBOOKS, [tmp_path / "sit"])


def test_a_failure_is_named_and_a_killed_class_carries_on(tmp_path, file):
    broken = write(file.with_name("a-slip.ipynb"), [prose("# Slip"), code("1 / 0")])
    with class_with(tmp_path, file.parent) as room:
        assert "a-slip.ipynb stopped at cell 2" in room.output
        teacher, ann = room.teacher(), room.student("Ann")
        teacher.choose(kind="lesson")
        teacher.until("a-slip.ipynb stopped at cell 2")
        teacher.ready()
        assert "start" not in [node["key"] for node in teacher.offering("click")]
        write(broken, [prose("# Slip\n\n## Mended")])
        teacher.click("I have saved it")
        teacher.until("Mended")
        teacher.start(**{"whole lesson": str(file.with_suffix(""))})
        teacher.click("5 Play")
        ann.until("Step 5 of 5")
        ann.click(ann.enabled()[0])
        while not ann.enabled():
            if not ann.wait():
                ann.screen.read()
                ann.look()
        unsent = ann.message(ann.enabled()[0], "click")
        room.crash()
    with class_with(tmp_path, file.parent) as room:
        ann = room.visitor(ann.token)
        assert "Moves so far (2)" in ann.words()
        ann.screen.handle(unsent)
        ann.look()
        assert "Moves so far (3)" in ann.words()
    assert "Traceback" not in room.output


SHIPPED = [
    name
    for file in sorted([*NOTEBOOKS.rglob("*.ipynb"), *NOTEBOOKS.rglob("*.md")])
    if (name := file.relative_to(NOTEBOOKS).with_suffix("").as_posix())
    not in ("index", "open", "practise", *TEACHERS_PAGES)
    and ".ipynb_checkpoints" not in name
]


@pytest.mark.full
@pytest.mark.parametrize("name", SHIPPED)
def test_every_shipped_notebook_runs_in_a_class(store, name, caplog):
    taught = Taught(store, NOTEBOOKS / f"{name}.ipynb")
    ann, lesson, teacher = taught.student("Ann"), taught.lesson.lesson, taught.teacher
    assert not [note for note in lesson.notes if "for teachers" not in note]
    for number in range(1, len(lesson.steps) + 1):
        if number > 1:
            teacher.click("Next step")
        while taught.lesson.gates_in_the_way():
            assert "cl-lesson-lock" in ann.sees()
            teacher.click("Show the exact" if "Show the exact" in teacher.sees() else "Uncover it")
        assert "cl-lesson-lock" not in ann.sees() + taught.board.sees()
        shown = [n for n in ann.nodes() if attribute(n, "class") == "cl-lesson-screen"]
        assert len(shown) >= len(lesson.steps[number - 1].screens)
        # Not a prediction's choices, which would open the next step for her.
        for choice in [n for n in ann.enabled("cl-lesson-screen") if "/choice" not in n["key"]][:1]:
            ann.click(choice)
        ann.sees()
    store.commit()
    assert records(Taught(store).room) == records(taught.room)
    assert not caplog.records
