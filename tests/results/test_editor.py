"""The editor's forms and text, used through its screen."""

import json
import re
from base64 import b64encode
from pathlib import Path

import pytest

from cardlab.lessons.plain.reading import faults, lesson_from
from cardlab.results.editor import page
from cardlab.results.editor.draft import Draft
from cardlab.results.linked.link import link_to, read_link

EXAMPLES = sorted((Path(page.__file__).parent / "examples").glob("*.md"))
ODD = """# Odd

``` Question
  Let : r = 1 to 3
colour: green
  and blue
Text:Find @r.
    Go on.
hint:
Answer :r
```

```quiz
## not a step
```

```ask
text: never closed"""


class Teacher:
    def __init__(self, text):
        self.screen = page.Editor()
        self.tell("visit", "https://example.org/open.html", key="open.ipynb")
        self.tell("visit", text, key="drafts")

    def nodes(self, node=None):
        yield (node := node or self.screen.describe()["root"])
        for child in node.get("children", ()):
            if isinstance(child, dict):
                yield from self.nodes(child)

    def tell(self, event, value=None, key="", place=0):
        found = [n for n in self.nodes() if event in n.get("on", ()) and n["key"].startswith(key)]
        message = {"turn": self.screen.turn, "key": found[place]["key"], "event": event}
        file = self.screen.handle(message | {"value": value})
        if any(n.get("key", "").startswith("check ") for n in self.nodes()):
            self.tell("timer", key="check ")
        return file

    def press(self, key, place=0):
        return self.tell("click", key=key, place=place)

    def part(self, name):
        found = next(n for n in self.nodes() if name in n.get("attributes", {}).get("class", ""))
        words = (c for n in self.nodes(found) for c in n.get("children", ()) if isinstance(c, str))
        return " ".join(words)

    @property
    def text(self):
        return self.press("Save as a file").text.removesuffix("\n")


def names_in(text):
    """What work is kept under: each screen's id, and its exercises' ids."""
    return [(id, [*recipe().parts]) for id, recipe in lesson_from(text).screens.items()]


@pytest.mark.parametrize("way", ["sent", "from a link", "a draft"])
def test_a_reworded_question_keeps_its_work(way):
    asked = "```question\ntext: Halve 62.\nanswer: 31\n```"
    in_parts = "```question\nset: A\npart: Halve 8.\nanswer: 4\nid:\n```"
    text = "\n\n".join(["# T", asked, asked, in_parts, "```ask\ntext: Halve it how?\n```"])
    teacher = Teacher(text if way == "a draft" else "# T")
    if way == "sent":
        teacher.press("Text")
        teacher.tell("input", text, key="field")
        teacher.press("Send to students")
    elif way == "from a link":
        teacher.press("← My lessons")
        teacher.tell("submit", {"link": link_to("https://example.org/open.html", text)}, key="link")
    teacher.press("Text")
    [before] = filter(None, (n.get("attributes", {}).get("data-draft") for n in teacher.nodes()))
    teacher.tell("input", before.replace("Halve", "Share"), key="field")
    assert "Halve" not in teacher.text
    assert names_in(teacher.text) == names_in(text) != names_in(text.replace("Halve", "Share"))
    teacher.press("Forms")
    teacher.press("open ", 1)
    teacher.press("Copy")
    assert len(dict(names_in(teacher.text))) == 5


@pytest.mark.parametrize("file", EXAMPLES, ids=lambda file: file.stem)
def test_an_example_has_no_fault_and_is_sent_with_only_ids_added(file):
    text = file.read_text("utf-8")
    assert faults(text) == []
    (teacher := Teacher(text)).press("Send to students")
    [link] = [
        n["attributes"]["value"] for n in teacher.nodes() if "#v1." in str(n.get("attributes"))
    ]
    assert link.startswith("https://example.org/open.html#")
    assert re.sub("id: q-.*\n", "", sent := read_link(link).text) == text.strip()
    assert names_in(sent) == names_in(text)
    assert json.loads(teacher.press("Save as a notebook").text)["cells"]


def test_a_form_changes_only_the_field_that_is_typed_in():
    assert Draft(ODD).text == ODD
    (teacher := Teacher(ODD)).press("open ", 1)
    teacher.tell("input", "One\nThen: two", key="field", place=3)
    assert teacher.text == (changed := ODD.replace("hint:", "hint: One\n  Then: two"))
    for key in ("Text", "Forms", "Delete", "Undo"):
        teacher.press(key)
    assert teacher.text == changed
    teacher.press("Undo")
    assert teacher.text == ODD
    teacher.press("Redo")
    assert teacher.text == changed


def test_blocks_are_moved_copied_and_given_parts():
    (teacher := Teacher("# T\n\nWords\n\n```question\ntext: Q\nanswer: 1\n```")).press("open ", 2)
    for key in ("Add a part", "Add a part", "Move up", "Copy"):
        teacher.press(key)
    block = "```question\ntext: Q\npart: \nanswer: 1\npart: \nanswer: \n```"
    assert re.sub("id: q-.*\n", "", teacher.text) == f"# T\n\n{block}\n\n{block}\n\nWords"
    for _ in range(4):
        teacher.press("Delete")
    assert (teacher.text, teacher.screen.problem) == ("", "")


def test_a_mistake_is_shown_by_its_field_and_the_last_good_view_stays():
    (teacher := Teacher("# T\n\n```question\ntext: Halve 62.\nanswer: 31\n```")).press("open ", 1)
    teacher.tell("input", "1/0", key="field", place=1)
    boxes = [n["attributes"] for n in teacher.nodes() if n["tag"] == "textarea"]
    assert [each["aria-invalid"] for each in boxes] == ["false", "true", "false"]  # and its id
    assert "31" in teacher.part("cl-key")
    teacher.press("Send to students")
    assert "Mend the mistakes" in teacher.screen.problem
    assert "#v1." not in str(teacher.screen.describe())
    teacher.press("Text")
    assert "Line 5" in teacher.part("cl-faults")


def test_a_new_blocks_empty_boxes_are_mistakes_only_once_it_is_left_or_sent():
    (teacher := Teacher("# T")).tell("change", "question", key="add")
    assert teacher.part("cl-faults") == ""
    teacher.tell("input", "Halve 62.", key="field", place=1)
    assert teacher.part("cl-faults") == ""
    teacher.press("open ", 0)
    assert "Fill in “Answer”." in teacher.part("cl-faults")
    teacher.press("open ", 1)
    teacher.press("Send to students")
    boxes = [n["attributes"] for n in teacher.nodes() if n["tag"] == "textarea"]
    assert [each["aria-invalid"] for each in boxes] == ["false", "false", "true"]
    assert "#v1." not in str(teacher.screen.describe())


def test_the_view_follows_a_step_that_has_no_heading():
    teacher = Teacher("# T\n```ask\ntext: One\n```\n## B\n```ask\ntext: Two\n```")
    for place, words in ((3, "Two"), (1, "One")):
        teacher.press("open ", place)
        assert words in teacher.part("cl-whole-step")


def test_the_view_follows_the_editor_past_a_prediction_and_into_a_set():
    asked = "```question\nlet: n = 1 to 999\ntext: {} @n\nanswer: n\n{}\n```\n".format
    text = f"## A\n{asked('Guess', 'predict: yes')}## B\n"
    text += asked("One", "set: S") + asked("Two", "set: S")
    (teacher := Teacher(text)).press("open ", 4)
    before = teacher.part("cl-asked")
    teacher.press("Other numbers")
    assert before.split()[0] == teacher.part("cl-asked").split()[0] == "Two"
    assert teacher.part("cl-asked") != before
    assert teacher.part("cl-asked").split()[1] in teacher.part("cl-key")


@pytest.mark.parametrize(("name", "content"), [("a.docx", b"# T"), ("a.md", bytes(range(256)))])
def test_a_file_that_is_no_lesson_is_refused(name, content):
    (teacher := Teacher("# T")).press("← My lessons")
    teacher.tell("file", {"name": name, "content": b64encode(content).decode()})
    assert "Choose a" in teacher.screen.problem
