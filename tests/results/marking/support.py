"""Students who work through a notebook's real screens, and hand the work in."""

import io
import json
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

from cardlab.files.records import named
from cardlab.lessons.hosting import Recipe
from cardlab.odds.simulation import Simulation
from cardlab.questions.attempt import Attempt, Version
from cardlab.results.hand_in import Deals, HandIn, Item, write_code
from cardlab.results.packing import items_of
from cardlab.screens.explorers.asked import ask, glance
from cardlab.text.numbers import shown

TIME = "2026-03-02T16:00:00+00:00"
HABITS = [
    *[["right"]] * 5,
    *[["slip", "right"]] * 2,
    ["help", "right"],
    ["slip", "1/97", "right"],
    ["slip", "help", "help", "another", "right"],
    ["slip", "2/97"],
    [],
]


def notebook(path, title, code):
    cells = [
        {"cell_type": "markdown", "source": f"# {title}"},
        {"cell_type": "code", "source": f"import cardlab as cl\n{code}"},
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"cells": cells}))
    return path


def zipped(files):
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def act(screen, step):
    """A step is "right", "slip", "help", "another", or what to type."""
    problem = screen.current(screen.place).problem
    if problem.parts and step != "another":
        for name, right in problem._kind.right.items():
            if step == "help":
                screen._help(name)
            else:
                screen._answer(right if step == "right" else "97", name)
    elif step == "help":
        screen._help()
    elif step == "another":
        screen._another()
    elif step == "slip":
        others = [each for each in (*problem.slips, *problem.choices) if each != problem.answer]
        screen._answer(str(Random(screen.seed).choice(others or ["1/97"])))
    else:
        screen._answer(str(problem.answer) if step == "right" else step)


def hand_in(page, name, steps, seed=1, file="", more=(), **about):
    """`steps` gives the steps to take for an exercise, from its id."""
    exercises = []
    for recipe in (each for each in page.screens.values() if each.exercises):
        screen = recipe(seed)
        for place, exercise in enumerate(recipe.exercises.ids):
            screen.open(place)
            for step in steps(exercise):
                if step == "another" or not screen.current(place).done:
                    act(screen, step)
        exercises += items_of(recipe.id, recipe, screen)
    items = (*exercises, *more)
    return HandIn(name, TIME, f"work-{seed}", page.title, file, (), items)._replace(**about)


def written(screen, name, kind, version, text):
    return Item(screen, name, kind, Attempt().then("write", version, text))


def hand_in_of(experiment):
    """The code for this screen's deals."""
    asked = ask(experiment.question, experiment.given)
    items = items_of("e", Recipe(lambda: experiment, asked=asked), experiment)
    return write_code(HandIn("Ann", TIME, "work", "", "", (), (*items,)))


def experiments(page):
    """Gives a function that deals for each of the page's experiments, from a seed."""
    recipes = [each for each in page.screens.values() if each.asked]
    about = [(r.id, r.own_id, r.asked.title, str(r.asked.fingerprint.number)) for r in recipes]
    kinds = [glance(each.asked.question, each.asked.given)[0] for each in recipes]

    def deal(seed):
        for recipe, asked, kind in zip(recipes, about, kinds, strict=True):
            simulation = Simulation(recipe.asked.question, recipe.asked.given, seed=seed)
            simulation.run(20)
            counts = {shown(value): n for value, n in simulation.totals.times.items()}
            prediction = "" if kind == "category" else f"{Random(seed).randint(2, 7)}/10"
            screen, name, title, number = asked
            deals = json.dumps(named(Deals(counts, prediction)))
            yield written(screen, name, "experiment", Version("", 0, number, title), deals)

    return lambda seed: tuple(deal(seed))


def a_class(page, size, file=""):
    """Different students, with different numbers and different habits."""
    deal = experiments(page)
    for seed in range(1, size + 1):
        rng = Random(seed)
        work = hand_in(page, f"Student {seed}", lambda _, rng=rng: rng.choice(HABITS), seed, file)
        yield work._replace(items=work.items + deal(seed))
