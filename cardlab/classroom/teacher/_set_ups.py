"""The set-ups of the kinds of activity that do not draw their own."""

from functools import partial

from cardlab.classroom.menus import Menus
from cardlab.classroom.store import Json
from cardlab.course import LESSONS, title_of
from cardlab.games import GAMES
from cardlab.pages.menus import experiment_pages
from cardlab.pages.reader import experiments_in
from cardlab.screens.explorers.question_builder import QuestionBuilder
from cardlab.ui.nodes import Child, el

_DEALS = {str(number): str(number) for number in (10, 20, 50, 100)}
_SHARING = {"no": "A different deal for each student", "yes": "The same deal for everyone"}


def experiment(menus: Menus) -> tuple[Json | None, Child]:
    notebook, lessons = menus.menu("notebook", "From", experiment_pages(menus.room.notebooks))
    path = menus.room.notebooks / f"{notebook}.ipynb"
    found = menus.slowly(("experiments", notebook), partial(experiments_in, path))
    if not found:
        return None, [lessons, found is not None and el("p", "That has no experiment to start.")]
    titles = {name: asked.title for name, asked in found.items()}
    chosen, questions = menus.menu("id", "Question", titles)
    deals, each = menus.menu("deals", "Deals for each student", _DEALS)
    plan = {"kind": "experiment", "notebook": notebook, "id": chosen, "deals": int(deals)}
    return plan, [lessons, questions, each]


def question(menus: Menus) -> tuple[Json, Child]:
    builder = menus.own("question builder", QuestionBuilder)
    deals, each = menus.menu("deals", "Deals for each student", _DEALS)
    plan = {"kind": "experiment", "choices": builder.choices, "deals": int(deals)}
    return plan, [el(".cl-class-wide", builder.draw()), each]


def game(menus: Menus) -> tuple[Json, Child]:
    name, games = menus.menu("game", "Game", {name: g.title for name, g in GAMES.items()})
    options, nodes = {}, []
    for option, offer in GAMES[name].offers.items():
        # One round comes first: a lesson is short.
        choices = offer.choices[::-1] if option == "rounds" else offer.choices
        offered = {str(choice): offer.show(choice) for choice in choices}
        options[option], menu = menus.menu(f"{name} {option}", offer.label, offered)
        nodes.append(menu)
    same, sharing = menus.menu("same", "Deals", _SHARING)
    plan = {"kind": "game", "game": name, "options": options, "same": same == "yes"}
    return plan, [games, nodes, sharing]


def exercises(menus: Menus) -> tuple[Json, Child]:
    lesson, lessons = menus.menu("lesson", "Lesson", {name: title_of(name) for name in LESSONS})
    return {"kind": "exercises", "lesson": lesson}, lessons
