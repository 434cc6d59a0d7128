"""Every screen of every shipped notebook comes back as it was left, and survives damage."""

import copy
import json
import random

import pytest

from cardlab.pages.contents import NOTEBOOKS
from cardlab.pages.reader import read
from cardlab.screens.pooling.pool_page import Pooling
from cardlab.screens.printing.worksheet import Worksheet
from cardlab.screens.table.table import Table
from cardlab.screens.tutorial.tutorial import Tutorial
from tests.screens.support import Visitor, attribute, name_of

PAGES = sorted(path.relative_to(NOTEBOOKS).as_posix() for path in NOTEBOOKS.rglob("[!.]*.ipynb"))
QUICK = ("explore/", "lessons/probability-1-", "games/top-that")
SLOW_OR_PASSING = ("Hint", "Review", "Deal 100,000", "Download", "Save", "Apply")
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
        screen._setup._options = {}
        screen.viewer._holder = None  # a shared device is covered again
        screen._start_turn()
    elif isinstance(screen, Tutorial):
        if attempt := screen.attempt:
            attempt._said, attempt._picked = "", []
        if table := (attempt or screen).table:
            forget_what_passes(table)
    elif isinstance(screen, Worksheet):
        screen._key_shown = False
    elif isinstance(screen, Pooling):
        screen._typing = False
        screen._forget_messages()
    for work in getattr(screen, "work", {}).values():  # an exercise's reply to an unclear answer
        if work.mark and not work.right:
            work.mark = work.problem.mark(work.wrong[-1]) if work.wrong else None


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
        assert screen.keep() is None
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
