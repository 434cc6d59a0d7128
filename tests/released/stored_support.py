"""Opens what a release stored, and says in plain data what came of it.

All that the tests of stored work know of cardlab's insides and of its screens' words is here. So
when those change, this file follows them, and the samples and the tests stay as they are.
"""

import base64
import csv
import io
import json
import re
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from openpyxl import load_workbook

from cardlab.classroom.lessons.steps import TaughtLesson
from cardlab.cli import main
from cardlab.hosts.pyodide.host import Host
from cardlab.lessons import open_page
from cardlab.lessons.contents import NOTEBOOKS
from cardlab.lessons.reader import read_once
from cardlab.questions.problem import digest_of
from cardlab.results.scorm import School
from tests.classroom.support import Class, cardlab_after
from tests.screens.support import Visitor, attribute, text_of

STORED = Path(__file__).parent / "stored" / "0.2.0"
OWN = STORED / "own"  # the teacher's notebooks
LESSONS = NOTEBOOKS / "lessons"
_OWN_THEN = "/home/teacher/lessons/"  # where the class's file says that they are


def cardlab(*words):
    assert main(list(map(str, words))) == 0


def notebook_of(name):
    return (OWN if name == "kings" else LESSONS) / f"{name}.ipynb"


# Marks, as rows of text by the name of their sheet.


def rows_in(text):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"), newline="")))


def sheets_in(workbook):
    def text(cell):
        return "" if cell is None else str(cell)

    book = load_workbook(io.BytesIO(workbook))
    return {sheet.title: [list(map(text, row)) for row in sheet.values] for sheet in book}


def marks_of(hand_in, folder):
    """What `cardlab marks` writes."""
    for name in ("marks.csv", "marks.xlsx"):
        cardlab("marks", hand_in, "--notebooks", OWN / "kings.ipynb", "--out", folder / name)
    sheets = sheets_in((folder / "marks.xlsx").read_bytes())
    return {"CSV": rows_in((folder / "marks.csv").read_bytes().decode()), **sheets}


# Screens.


def signs_of_work(visitor):
    """What tells that a screen shows a student's own work, and outlasts a change of wording."""
    nodes, words = visitor.nodes(), text_of(visitor.description["root"])
    cells = [node for node in visitor.nodes("cl-tally") if node["tag"] == "td"]
    signs = {
        "problem": visitor.text("cl-problem"),
        "numbers asked": re.findall(r"\d+", visitor.text("cl-asked")),
        "solved": sum("✓" in text_of(n) for n in visitor.offering("click", "cl-exercise-tabs")),
        "written": [text_of(n) for n in nodes if n["tag"] == "textarea"],
        "voted": [
            text_of(n) for n in visitor.nodes("cl-asking") if attribute(n, "aria-pressed") == "true"
        ],
        "predicted": re.findall(r"You predicted\D*([\d./]*\d)", words),
        "moves": re.findall(r"Moves so far \((\d+)\)", words),
        "cards": ", ".join(filter(None, map(_card, visitor.nodes("cl-felt")))),
        "tallied": " ".join(re.findall(r"\b\d+\b(?![.%/])", " ".join(map(text_of, cells)))),
        "chosen": [attribute(n, "value") for n in nodes if "selected" in n.get("attributes", ())],
    }
    return {name: sign for name, sign in signs.items() if sign}


def _card(node):
    is_card = "cl-card" in attribute(node, "class").split()
    return is_card and attribute(node, "aria-label").partition(",")[0]


class RestoredPage:
    """A notebook in the host of a static site, given back its kept work as a browser would."""

    def __init__(self, host, notebook, facts):
        self._host, self._described = host, {}
        for index, cell in enumerate(json.loads(notebook.read_bytes())["cells"]):
            if cell["cell_type"] == "code":
                for output in self._ask(cell=index, showing=[])["outputs"]:
                    if "description" in output:
                        self._described[output["name"]] = output["description"]
        self.unclaimed = {name for name in facts if name.startswith("screen ")}
        for screen in self._described:
            if (name := f"screen {screen}") in facts:
                self.unclaimed.remove(name)
                self._ask(screen=screen, message={"restore": facts[name], "request": 1})

    def _ask(self, **request):
        return json.loads(self._host.answer(json.dumps(request)))

    def _visitor(self, screen):
        def handle(message):
            return self._ask(screen=screen, message=message)

        describe = self._host._keepers[screen].describe
        return Visitor(SimpleNamespace(describe=describe, handle=handle))

    def screens(self):
        """By the id that its work is kept under: how much is done, of what, and the signs of it."""
        found = {}
        for screen in self._described:
            visitor = self._visitor(screen)
            work = visitor.description["work"]
            found[screen] = {"done": [work["done"], work["tasks"]], **signs_of_work(visitor)}
            if work["answered"] is None:  # nothing was kept, so any cards are a new deal
                found[screen].pop("cards", None)
        return found

    def hand_in(self):
        """The text of the file, under the name that is in the box."""
        visitor = self._visitor(next(each for each in self._described if "hand_in" in each))
        (box,) = visitor.offering("input")
        fields = {"name": attribute(box, "value")}
        return visitor.send(visitor.offering("submit")[0], "submit", fields)["download"]["text"]

    def standings(self):
        """What it tells a school's system of each exercise."""
        return {name: [*each[:2]] for name, each in School("", {}).standings().items()}


@contextmanager
def restored(notebook, facts):
    """`facts` are one page's kept values, by name."""
    with (
        patch.dict(open_page.screens, clear=True),
        patch.object(open_page, "find_notebook"),
        Host(str(notebook)) as host,
    ):
        yield RestoredPage(host, notebook, facts)


# A class.


class RestoredClass:
    """`cardlab class`, used through its pages."""

    def __init__(self, server):
        self._server, self._teacher = server, server.teacher()

    def _caught_up(self, page):
        page.screen.handle({})
        page.look()
        return page

    def _press(self, key):
        teacher = self._caught_up(self._teacher)
        teacher.click(teacher.keyed(key))
        return teacher.text("cl-problem")

    def _student(self, number):
        return self._server.visitor(f"{number:032x}")  # the token on their device

    def marks(self):
        teacher = self._caught_up(self._teacher)
        workbook = teacher.download("Download the term’s marks")["base64"]
        teacher.send(teacher.keyed("marks form"), "change", "csv")
        term = teacher.download("Download the term’s marks")["text"]
        teacher.send(teacher.keyed("marks form"), "change", "xlsx")
        sheets = sheets_in(base64.b64decode(workbook))
        return {"CSV": rows_in(term), "Everything": rows_in(teacher.csv()), **sheets}

    def seen_by(self, number):
        page = self._student(number)
        with closing(page.screen.socket):
            return {"name": re.search(r"You are (\S+)", page.words())[1], **signs_of_work(page)}

    def reopen(self, activity):
        """What the teacher and the first student then see."""
        signs = {"problem": self._press(f"reopen {activity}")}
        signs["first player"] = re.findall(
            r"player won (\d[\d,]* of \d+(?:,\d+)?)", self._teacher.words()
        )
        return {name: sign for name, sign in signs.items() if sign} | self.seen_by(1)

    def turn_to(self, step):
        self._press(f"step {step}")


@contextmanager
def restored_class(sample, home):
    file = home / "kept" / "classes" / sample.name
    file.parent.mkdir(parents=True)
    shutil.copyfile(sample, file)
    with closing(sqlite3.connect(file)) as database, database:
        here = json.dumps(str(OWN / "kings")).strip('"')
        query = "UPDATE activities SET plan = replace(plan, ?, ?)"
        database.execute(query, [f"{_OWN_THEN}kings", here])
    given = f"import sys; sys.argv += ['--notebooks', {str(OWN / 'kings.ipynb')!r}]"
    with Class(home, sample.stem, cardlab=cardlab_after(given)) as server:
        yield RestoredClass(server)
    assert "Traceback" not in server.output, server.output


# What stored work is found by.


def pins_of(notebook, seeds):
    page = read_once(notebook)
    return {
        "title": page.title,
        "steps": [f"#{each.slug} {each.title}" for each in page.parts().steps],
        "steps in a class": [
            " | ".join([step.title, *step.screens])
            for step in TaughtLesson(page, notebook.parent).steps
        ],
        "kept as": {f"screen {name}": _pins(each, seeds) for name, each in page.screens.items()},
    }


def _pins(recipe, seeds):
    pins = {"kind": recipe.kind}
    if exercises := recipe.exercises:
        pins["prediction"] = recipe(0).predict
        pins["exercises"] = {
            name: {f"seed {seed}": _version(exercises.version(place, seed)) for seed in seeds}
            for place, name in enumerate(exercises.ids)
        }
    elif asked := recipe.asked:
        pins |= {"text": asked.title, "fingerprint": str(asked.fingerprint.number)}
    elif recipe.kind == "ask":
        pins |= {"text": recipe().text, "digest": recipe().digest}
    return pins


def _version(problem):
    key = sorted(map(str, problem.answer)) if isinstance(problem.answer, set) else problem.answer
    return {"text": problem.text, "key": str(key), "digest": digest_of(problem)}
