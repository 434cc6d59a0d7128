"""Every screen of every shipped notebook comes back as it was left, and survives damage."""

import copy
import json
import random
from dataclasses import replace
from pathlib import Path

import pytest

import cardlab as cl
from cardlab.course.browsing.chooser import Chooser
from cardlab.course.browsing.page import BankPage
from cardlab.engine.registry import built_in
from cardlab.games.walkthroughs import walkthrough
from cardlab.lessons.contents import NOTEBOOKS
from cardlab.lessons.reader import read
from cardlab.results.pooling.pool_page import Pooling, Source
from cardlab.screens.explorers.asked import ask
from cardlab.screens.explorers.experiment import Experiment
from cardlab.screens.explorers.question_builder import QuestionBuilder
from cardlab.screens.handling.line_up import LineUp
from cardlab.screens.handling.send_down import SendDown
from cardlab.screens.handling.sort_cards import SortCards
from cardlab.screens.printing.worksheet import Worksheet
from cardlab.screens.questions.exercises import Exercises
from cardlab.screens.table.table import Table
from cardlab.screens.tutorial.tutorial import Tutorial
from tests.results.pooling.old_codes import code_of
from tests.results.pooling.test_pooling import uploaded
from tests.results.pooling.test_sheets import EXPECTED, QUESTIONS, SHEETS
from tests.screens.support import Visitor, attribute, name_of
from tests.screens.tutorial.learner import Learner

PAGES = sorted(path.relative_to(NOTEBOOKS).as_posix() for path in NOTEBOOKS.rglob("[!.]*.*"))
SAMPLE = Path(__file__).with_name("kept-version-1.json")
QUICK = ("explore/", "lessons/probability-1-", "games/top-that")
SLOW_OR_PASSING = ("Hint", "Review", "Deal 100,000", "Download", "Save")
JUNK = [None, True, -1, 0, 7, 10**30, 1.5, "", "x", "1/0", "nan nan nan nan", [], [[]], {}]


def use(screen, chance, actions=25):
    visitor = Visitor(screen)
    for _ in range(actions):
        offered = [
            (node, event)
            for node in visitor.nodes()
            for event in node.get("on", ())
            if event in ("click", "submit", "timer") or node["tag"] == "select"
            if not name_of(node).startswith(SLOW_OR_PASSING)
        ]
        if not offered:
            break
        node, event = chance.choice(offered)
        value = {"prediction": "1/3", "answer": "1", "version": "4", "pick": "0"}
        if event == "change":
            value = chance.choice([attribute(each, "value") for each in node["children"]])
        visitor.send(node, event, value)


def forget_what_passes(screen):
    """Messages, cards half picked and the like last only until the next click, and are not kept."""
    screen.problem = ""
    if isinstance(screen, Table):
        screen.viewer.seat = None  # a shared device is covered again
        screen._start_turn()
    elif isinstance(screen, Tutorial):
        if attempt := screen.attempt:
            attempt._said, attempt._picked = "", []
        if table := (attempt or screen).table:
            forget_what_passes(table)
    elif isinstance(screen, Experiment):
        screen._counted = 0.0  # a count that was under way begins again
    elif isinstance(screen, SortCards):  # the thing in hand, and what was said of the last
        screen._start(screen._placed)
    elif isinstance(screen, LineUp):  # the card in hand
        screen._held = None
    elif isinstance(screen, SendDown):  # the deals that are still on their way
        screen._moving = []
    elif isinstance(screen, Worksheet):
        screen._key_shown = False
    elif isinstance(screen, Pooling):
        screen._typing = screen._clearing.asking = False
        if screen.collection:
            screen.collection.forget_messages()
    elif isinstance(screen, BankPage):  # a search, a sample or a trial of what is ticked
        screen._chooser = Chooser(screen._chooser.ticked, screen._among)
        screen._open("")
    elif isinstance(screen, Exercises):  # its reply to an unclear answer
        screen._said, screen._currents = {}, {}


def drawing(screen):
    forget_what_passes(screen)
    description = json.dumps(screen.describe()["root"], indent=0)
    assert "Something went wrong" not in description
    return description


def damaged(kept, chance):
    holder = [copy.deepcopy(kept)]
    parent, key = holder, 0
    while isinstance(inside := parent[key], dict | list) and inside and chance.random() < 0.9:
        parent, key = (
            inside,
            chance.choice([*inside] if isinstance(inside, dict) else range(len(inside))),
        )
    if parent is not holder and chance.random() < 0.2:
        del parent[key]
    else:
        parent[key] = chance.choice(JUNK)
    return holder[0]


@pytest.mark.parametrize(
    "page", [pytest.param(p, marks=[] if p.startswith(QUICK) else pytest.mark.full) for p in PAGES]
)
def test_each_screen_comes_back(page):
    for name, recipe in read(NOTEBOOKS / page).screens.items():
        chance, screen = random.Random(name), recipe(1)
        assert (screen.keep() is None) == (recipe.kind != "exercises")
        use(screen, chance)
        if (kept := screen.keep()) is None:
            continue
        kept, fresh = json.loads(json.dumps(kept, allow_nan=False)), recipe(2)
        fresh.restore(kept)
        assert drawing(fresh) == drawing(screen), name
        assert (fresh.keep(), fresh.progress()) == (kept, screen.progress()), name

        for _ in range(12):
            before = fresh.keep()
            try:
                fresh.restore(damaged(kept, chance))
            except Exception:
                assert fresh.keep() == before, name
            drawing(fresh)


def test_what_version_1_kept_still_comes_back():
    for page, screens in json.loads(SAMPLE.read_text("utf-8")).items():
        recipes = read(NOTEBOOKS / page).screens
        for name, kept in screens.items():
            (screen := recipes[name]()).restore(kept)
            if isinstance(screen, Experiment):  # a hand-in takes the place of its result code
                del kept["student"], kept["code shown"]
                kept["hand in"] = None
            assert screen.keep() == kept, name


def reloaded(screen, fresh):
    fresh.restore(json.loads(json.dumps(screen.keep(), allow_nan=False)))
    return Visitor(fresh)


def dealt(question, *sizes, **how):
    visitor = Visitor(Experiment(question, **how))
    visitor.send(visitor.offering("submit")[0], "submit", {"prediction": "1/3", "pick": "0"})
    for size in sizes:
        visitor.click(f"Deal {size:,}")
        visitor.settle()
    return visitor


HAND, (CARD,) = cl.random_hand(cl.CUBE, 3), cl.random_cards(cl.STANDARD, 1)
TOTAL = HAND.sum("number")


@pytest.mark.parametrize(
    "question",
    [
        TOTAL >= 7,
        TOTAL / 3,
        TOTAL * 0.1,
        TOTAL * 10**20,
        HAND.pattern("suit"),
        CARD.suit,
        CARD.map(lambda card: card),
        TOTAL.map(lambda total: frozenset([total % 2])),
    ],
)
def test_deals_of_any_kind_come_back_and_add_to_new_ones(question):
    before = dealt(question, 1000)
    after = reloaded(before.screen, Experiment(question))
    assert after.screen.totals.times == before.screen.totals.times
    assert after.description["root"] == before.description["root"]
    after.click("Deal 1,000")
    after.settle()
    counts = after.screen.result().counts
    assert (sum(counts.values()), len(counts)) == (2000, len(after.screen.totals.times))


def test_restoring_deals_nothing_and_dealing_goes_on_afresh():
    before = dealt(TOTAL, 1000, seed=1).screen
    after = reloaded(before, Experiment(TOTAL, seed=1))
    after.click("Deal 1,000")
    after.settle()
    assert after.screen.totals.times != before.totals.times + before.totals.times

    kept = before.keep()
    kept["deals"] |= {"trials": 10**12, "kept": 10**12, "times": [[6, 10**12]]}
    after.screen.restore(kept)
    assert after.screen.totals.trials == 10**12


def test_nothing_is_restored_to_a_changed_question():
    with pytest.raises(ValueError, match="has changed"):
        reloaded(dealt(TOTAL >= 7, 10, title="High?").screen, Experiment(TOTAL >= 8, title="High?"))


@pytest.mark.parametrize(("files", "question", "people", "deals"), EXPECTED)
def test_a_pool_comes_back_and_still_knows_its_sheets(files, question, people, deals):
    contents = [(SHEETS / name).read_bytes() for name in files.split()]
    before = uploaded(*contents, question=QUESTIONS[question])
    after = reloaded(before.screen, Pooling(ask(QUESTIONS[question])))
    assert after.screen.collection.results == before.screen.collection.results != []
    for teacher in (before, after):
        teacher.upload(contents[-1])
    assert after.screen.collection.results == before.screen.collection.results


def test_a_pool_keeps_codes_typed_tallies_and_ticks_for_each_lesson():
    menu = {name: Source(lambda: [ask(TOTAL >= 7)], []) for name in ("one", "two")}
    (before := Pooling(menu))._choose_source("one")
    student = dealt(TOTAL >= 7, 10)
    pool = before.collection
    before._paste(pool, {"codes": code_of(student)})
    before._paste(pool, {"codes": "name,yes,no\nTable 1,3,17\nTable 2,5,15"})
    pool.type_in(["Table 3", "1/4", "2", "5"])
    pool.tick(pool.batches[1].lines[0], False)
    before._choose_source("two")
    after = reloaded(reloaded(before, Pooling(menu)).screen, Pooling(menu)).screen
    assert after.deals == 0
    after._choose_source("one")
    assert (after.collection.results, after.deals) == (pool.results, 37)


def test_a_large_pool_is_kept():
    rows = "".join(f"Table {n},3,17,{'word ' * 100}\n" for n in range(700))
    teacher = uploaded(f"name,yes,no,notes\n{rows}".encode(), question=TOTAL >= 7)
    assert reloaded(teacher.screen, Pooling(ask(TOTAL >= 7))).screen.people == 700


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[] if n == "top-that" else pytest.mark.full) for n in built_in()]
)
def test_a_walk_through_comes_back_at_each_step(name):
    learner = Learner(name)
    while learner.attempt:
        done, tasks = learner.screen.progress()
        assert done < tasks
        learner.get_it_right()
        back = reloaded(learner.screen, Tutorial(walkthrough(name)))
        assert back.description["root"] == learner.description["root"]
        learner.onward()
    back = reloaded(learner.screen, Tutorial(walkthrough(name))).screen
    assert (back.progress(), back.table.state) == ((tasks, tasks), learner.screen.table.state)


def test_marks_stay_with_their_steps_when_a_walk_through_changes():
    learner, steps = Learner("top-that"), walkthrough("top-that")
    learner.get_it_right()
    new = replace(steps.steps[0], title="New")
    back = reloaded(learner.screen, Tutorial(replace(steps, steps=[new, *steps.steps])))
    assert (back.screen.place, set(back.screen._done)) == (1, {1})


def test_a_built_question_has_a_link():
    def opened(query):
        visitor = Visitor(QuestionBuilder())
        page = json.dumps({"here": "http://localhost/ask", "query": query})
        visitor.send(visitor.offering("visit")[0], "visit", page)
        return visitor

    author = opened("")
    use(author.screen, random.Random(1))
    author.look()
    (link,) = [attribute(n, "value") for n in author.nodes("cl-share") if n["tag"] == "input"]
    reader = opened(link.removeprefix("http://localhost/ask?") + "&utm_source=mail")
    assert reader.screen.choices == author.screen.choices != QuestionBuilder().choices
    assert not reader.text("cl-problem")
    assert "has a mistake" in opened("deck=tarot").text("cl-problem")
