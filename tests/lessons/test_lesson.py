"""A lesson's title, steps and locks come from its cells, with nothing run."""

import json

import pytest

from cardlab.lessons.cells import Cell
from cardlab.lessons.lesson import Lesson
from cardlab.lessons.notebook import as_json, from_json, load

CODE = Cell("code", "import cardlab")


def prose(text, *tags):
    return Cell("markdown", text, tags)


def lesson_of(*cells, **settings):
    return Lesson("file", tuple(prose(c) if isinstance(c, str) else c for c in cells), settings)


@pytest.mark.parametrize(
    ("cells", "title"),
    [
        (["# **Two** dice"], "Two dice"),
        (["Two\n`dice` &amp; [more](a.html)\n==="], "Two dice & more"),
        (["```\n# code\n```\n<!--\n# note\n-->", "#Dice"], "Dice"),
        (["<h1 align=center>Dice</h1>"], "Dice"),
        ([prose("# Draft", "remove-cell"), "# Finding $P(A)$"], "Finding P(A)"),
        (["## Dice\n### One\n### Two"], "Dice"),
        (["## Predict\n## Count"], "file"),
        ([], "file"),
    ],
)
def test_the_title_is_plain_text(cells, title):
    assert lesson_of(*cells).title == title


def test_a_title_in_the_metadata_comes_first(tmp_path):
    saved = as_json(lesson_of("# One"))
    saved["metadata"]["title"] = "Two"
    (tmp_path / "a.ipynb").write_text(json.dumps(saved))
    assert load(tmp_path / "a.ipynb").title == "Two"


def test_a_lesson_survives_being_saved():
    pasted = Cell("markdown", "![](attachment:a)", ("reveal",), {"a": {"image/png": "AAAA"}})
    lesson = lesson_of(pasted, CODE, steps="tabs")
    assert from_json(as_json(lesson), "file") == lesson


def test_steps_start_at_second_level_headings():
    first = "# Bayes’ rule\nHi\n```\n## code\n```\n## Try it\nGo\n\n> ## Quoted\n\n### Try it"
    inside = "<details>\n\n## Hint\n\n</details>\n\n<br>\n<h2>It’s raw</h2>"
    parts = lesson_of(first, CODE, prose("## Gone", "notebook-only"), "## Try it", inside).parts()
    assert [step.slug for step in parts.steps] == ["try-it", "try-it-3", "its-raw"]
    assert [block.cell for block in parts.steps[0].blocks] == [0, 0, 1]
    assert [block.html for block in parts.banner] == [
        '<h1 id="Bayes%E2%80%99-rule">Bayes’ rule</h1>'
    ]


@pytest.mark.parametrize(
    ("headings", "code", "steps", "layout"),
    [
        (3, "import cardlab", None, "steps"),
        (2, "import cardlab", None, "whole"),
        (3, "import math", None, "whole"),
        (2, "import math", True, "steps"),
        (2, "", "tabs", "tabs"),
        (1, "", True, "whole"),
        (3, "import cardlab", False, "whole"),
    ],
)
def test_the_layout(headings, code, steps, layout):
    assert lesson_of(*["## A"] * headings, Cell("code", code), steps=steps).layout() == layout


def test_a_prediction_covers_what_is_revealed_after_it():
    parts = lesson_of(
        prose("## Free", "reveal"),
        Cell("code", "1", ("predict",)),
        prose("## Answer", "reveal"),
        Cell("code", "2", ("predict", "reveal")),
        "## Open",
        prose("More", "reveal"),
    ).parts()
    first, second = parts.gates
    assert (first.step, first.cover, second.step, second.cover) == (0, None, 1, first)
    assert [(step.cover, step.covers) for step in parts.steps] == [
        (None, []),
        (first, [first]),
        (None, [second]),
    ]


def test_a_footer_is_known_by_its_tag():
    links = "[Home](index.ipynb)"
    assert not lesson_of("## A", links).parts().footer
    lesson = lesson_of(prose(links, "navigation"), "## A", prose(links, "navigation"))
    assert [block.cell for block in lesson.parts().footer] == [2]


@pytest.mark.parametrize(
    ("last", "is_footer"),
    [
        ("[← Waiting](probability-11-waiting.ipynb) · [Home](../index.ipynb)", True),
        ('[Home](../index.ipynb) · Next game: [Triads](triads.ipynb)<span class="a"></span>', True),
        ("For homework, do [these](../index.ipynb).", False),
    ],
)
def test_a_copy_of_a_released_notebook_keeps_its_footer(last, is_footer):
    assert bool(from_json(as_json(lesson_of("## A", last))).parts().footer) == is_footer
