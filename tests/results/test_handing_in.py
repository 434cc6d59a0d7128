"""Asking, and handing in what is on the open page."""

import gc
import json
import weakref
from types import SimpleNamespace

import pytest

import cardlab as cl
from cardlab.hosts.jupyter import notebook
from cardlab.hosts.pyodide.host import Host
from cardlab.lessons import open_page
from cardlab.lessons.reader import read as read_notebook
from cardlab.results.hand_in import read
from cardlab.results.migrations.ids import _RELEASED
from cardlab.screens.questions.asking import LONGEST_ANSWER, Asking, answer_in
from tests.cli.servers import write_notebook
from tests.screens.support import Visitor


@pytest.fixture(autouse=True)
def blank_page(monkeypatch):
    for name in ("screens", "_cells", "_set_aside"):
        monkeypatch.setattr(open_page, name, {})
    monkeypatch.setattr(notebook, "_hosts", {})


@pytest.fixture
def run_cell(monkeypatch):
    def run(cell, code=lambda: None, deleted=()):
        request = {"metadata": {"cellId": cell, "deletedCells": deleted}}
        monkeypatch.setattr(notebook, "_request", lambda: request)
        notebook._before_cell(SimpleNamespace(cell_id=cell))
        return code()

    return run


def use(widget, event, value):
    visitor = Visitor(widget._screen)
    reply = visitor.send(visitor.offering(event)[0], event, value)
    widget._redraw()
    return reply


def shown(widget):
    return json.dumps(widget.description["root"], ensure_ascii=False)


def handed_in(widget, name="Student A"):
    return read(use(widget, "submit", {"name": name}).text)


def test_it_holds_every_question_touched_or_not():
    lesson = cl.exercises("probability-1-outcomes")
    guess = cl.exercises(cl.Problem("Half of 8?", 4), predict=True, id="guess")
    why, _ = cl.ask("Why?"), cl.ask("Switch?", ["Yes", "No"], id="poll")
    total = cl.random_hand(cl.CUBE, 2).sum("number")
    dealt, _ = cl.experiment(total > 4), cl.experiment(total)
    end = cl.hand_in()
    assert "0 of 6 done" in shown(end)
    use(guess, "submit", {"answer": "3"})
    use(why, "input", "=1+1 <b>\nso")
    use(dealt, "submit", {"prediction": "0"})
    use(dealt, "click", None)
    assert "3 of 6 done" in shown(end)
    got = handed_in(end, "  Student\u200b  A ")
    assert got.name == "Student A"
    exercises = got.of_kind("exercise", "prediction")
    assert [(e.screen, e.kind, len(e.attempt.events)) for e in exercises] == [
        *[("probability-1-outcomes", "exercise", 0)] * lesson._screen.progress()[1],
        ("guess", "prediction", 1),
    ]
    assert exercises[0].seen.text == lesson._screen.current(0).problem.text
    assert [each.text for each in exercises[-1].attempt.counted] == ["3"]
    asks = [(each.seen.choices, answer_in(each.attempt)) for each in got.of_kind("ask")]
    assert asks == [((), "=1+1 <b>\nso"), (("Yes", "No"), "")]
    deals = [each.deals for each in got.of_kind("experiment")]
    assert [(sum(each.counts.values()), each.prediction) for each in deals] == [(1, "0"), (0, "")]


@pytest.mark.parametrize("name", ["", "  ", "\u200b\u3164", "x" * 81])
def test_a_name_must_be_seen(name):
    cl.ask("Why?")
    end = cl.hand_in()
    assert use(end, "submit", {"name": name}) is None
    assert "Type your name" in shown(end)


def test_it_says_when_the_work_has_changed_even_after_coming_back():
    why, end = cl.ask("Why?"), cl.hand_in()
    first = handed_in(end)
    later = cl.hand_in()
    later._screen.restore(json.loads(json.dumps(end._screen.keep())))
    later._redraw()
    assert "up to date" in shown(later)
    assert "Student A" in shown(later)
    use(why, "input", "Because.")
    assert "Your work has changed" in shown(later)
    assert handed_in(later).work == first.work != handed_in(cl.hand_in()).work


def test_nothing_of_a_test_depends_on_the_key_until_handing_in_ends_it():
    seen = []
    for key in (4, 5):
        open_page.screens.clear()
        notebook._hosts.clear()
        test = cl.exercises(cl.Problem("Half of 8?", key, marks=2), seed=1, test=True)
        test._screen._sitting, end = "one", cl.hand_in()
        use(test, "input", "4")
        seen.append((test.description, end.description))
        assert not {"current", "as_ended"} & {*dir(test)}
        assert (test.solved, test.grade(0).points) == (set(), 0)
        assert "ends your test" in shown(end)
        Visitor(end._screen).click("Save my file")  # with no name
        use(end, "input", "Ann")
        use(end, "submit", {"name": "Ann"})  # as Enter does
        assert test.testing

        student = Visitor(end._screen)
        end._receive(end, student.message(student.find("Save my file"), "click"), [])
        assert '"kind":"end"' in test.description["kept"]
        assert f"You have {2 * (key == 4)} of 2 marks." in shown(end)
        assert "up to date" in shown(end)
    assert seen[0] == seen[1]


def test_an_ask_shows_its_marks_and_is_known_without_them():
    plain, why, end = Asking("Why?"), cl.ask("Why?", marks=2), cl.hand_in()
    assert why._screen.digest == plain.digest
    assert "2 marks, marked by your teacher" in shown(why)
    assert "You have 0 of 2 marks." in shown(end)
    use(why, "input", "Because.")
    assert "You have 2 marks for your teacher to mark." in shown(end)
    for bad in ({"marks": -1}, {"marks": "2"}, {"marks": 2, "choices": ["Yes", "No"]}):
        with pytest.raises(ValueError, match="marks"):
            cl.ask("Why?", **bad)


def ticked(widget):
    return '"data-done": "1"' in shown(widget)


def test_its_step_is_ticked_only_while_it_is_up_to_date():
    why, end = cl.ask("Why?"), cl.hand_in()
    assert not ticked(end)
    handed_in(end)
    assert ticked(end)
    use(why, "input", "Because.")
    assert not ticked(end)


def deal(experiment):
    use(experiment, "submit", {"prediction": "1/2"})
    use(experiment, "click", None)


def test_an_experiment_has_its_own_hand_in_only_where_the_page_has_none():
    high = cl.random_hand(cl.CUBE, 2).sum("number") > 4
    first, pool = cl.experiment(high), cl.pool(high)
    assert "Hand in" not in shown(first)
    deal(first)
    pool.add(use(first, "submit", {"name": "Ann"}).text)
    reloaded = cl.experiment(high)
    reloaded._screen.restore(json.loads(json.dumps(first._screen.keep())))
    use(reloaded, "click", None)
    pool.add(use(reloaded, "submit", {"name": "Ann"}).text)
    assert (pool.people, pool.deals) == (1, 2)
    cl.hand_in()
    use(first, "click", None)
    assert "Hand in" not in shown(first)


def test_on_a_static_page_its_own_hand_in_goes_when_a_later_cell_makes_one(tmp_path, monkeypatch):
    high = "cl.experiment(cl.random_hand(cl.CUBE, 2).sum('number') > 4, id='e')"
    write_notebook(file := tmp_path / "a.ipynb", f"import cardlab as cl\n{high}", "cl.hand_in()")
    deal(before := cl.experiment(cl.random_hand(cl.CUBE, 2).sum("number") > 4))
    monkeypatch.setattr(open_page, "screens", {})
    monkeypatch.setattr(open_page, "find_notebook", None)
    restore = {"restore": json.dumps(before._screen.keep()), "request": 1}
    with Host(str(file)) as host:
        host.answer(json.dumps({"cell": 1, "showing": []}))
        assert "Hand in" in host.answer(json.dumps({"screen": "e", "message": restore}))
        assert "e" in json.loads(host.answer(json.dumps({"cell": 2, "showing": []})))["screens"]
        assert "Hand in" not in json.dumps(host._sent["e"])


def test_an_experiment_that_is_started_again_is_not_done():
    experiment = cl.experiment(cl.random_hand(cl.CUBE, 2).sum("number") > 4)
    deal(experiment)
    assert experiment._screen.progress() == (1, 1)
    experiment._screen._start_again()
    assert experiment._screen.progress() == (0, 1)


def test_a_built_in_question_is_reworded_with_no_loss(monkeypatch):
    def page(words, choices, *ids):
        open_page.screens.clear()
        notebook._hosts.clear()
        high = cl.random_hand(cl.CUBE, 2).sum("number") > 4
        return [
            cl.ask(words, id=ids[0]),
            cl.exercises(cl.Problem(words, choices[0], choices=choices), predict=True, id=ids[1]),
            cl.experiment(high, title=words, id=ids[2]),
        ]

    why, guess, dealt = page("High?", ["Yes", "No"], None, None, None)
    use(why, "input", "Because.")
    use(guess, "click", None)
    deal(dealt)
    kept = {name: each.screen.keep() for name, each in open_page.screens.items()}
    ids = [f"cardlab/{each}" for each in "abc"]
    for name, released in zip(ids, kept, strict=True):
        monkeypatch.setitem(_RELEASED, name, (released, *open_page.screens[released].screen.parts))
    page("Over 4?", ["It is", "It is not"], *ids)
    for name, each in open_page.screens.items():
        each.screen.restore(kept[name])
        assert each.screen.progress() == (1, 1)
    assert [each.attempt.counted[0].text for each in handed_in(cl.hand_in()).items[:2]] == [
        "Because.",
        "Yes",
    ]


def test_cells_are_run_again_edited_and_deleted(run_cell):
    use(run_cell("a", lambda: cl.ask("Why?")), "input", "First")
    use(run_cell("b", lambda: cl.ask("Why?")), "input", "Second")
    run_cell("c", lambda: cl.ask("How?"))
    end = run_cell("d", cl.hand_in)
    before = handed_in(end)
    run_cell("a", lambda: cl.ask("Why?"))
    end = run_cell("d", cl.hand_in)
    assert (handed_in(end).items, handed_in(end).work) == (before.items, before.work)
    run_cell("a", deleted=["c"])
    assert "1 of 1 done" in shown(end)
    assert handed_in(end).items == before.items[1:2]


def test_two_screens_cannot_share_an_id(run_cell):
    run_cell("a", lambda: cl.ask("Why?", id="why"))
    with pytest.raises(cl.Refusal, match="Give each its own"):
        run_cell("b", lambda: cl.ask("How?", id="why"))


def test_a_closed_widget_leaves_the_page():
    why = cl.ask("Why?")
    screen = weakref.ref(why._screen)
    why.close()
    del why
    gc.collect()
    assert screen() is None


def test_another_notebooks_screens_stay_off_the_page(tmp_path):
    write_notebook(tmp_path / "a.ipynb", 'import cardlab as cl\ncl.ask("Why?").answer')
    assert len(read_notebook(tmp_path / "a.ipynb").screens) == 1
    assert open_page.screens == {}


def test_an_answer_to_a_changed_question_is_shown_and_not_credited():
    why = cl.ask("Why?")
    use(why, "input", "x" * 5000)
    kept = why._screen.keep()
    same, changed = Asking("Why?"), Asking("How?")
    same.restore(kept)
    changed.restore(kept)
    assert (same.answer, changed.answer) == ("x" * LONGEST_ANSWER, "")
    assert "has changed since you answered “xxx" in Visitor(changed).text("cl-asking")
    same = Asking("Why?")
    same.restore(changed.keep())
    assert same.answer == "x" * LONGEST_ANSWER


@pytest.mark.parametrize("choices", ["Yes, No", 3, [], ["Yes"], ["Yes", "Yes "], range(10**12)])
def test_bad_choices_are_refused(choices):
    with pytest.raises(cl.Refusal, match="choices"):
        cl.ask("Well?", choices)
