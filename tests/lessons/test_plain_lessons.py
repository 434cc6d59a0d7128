"""Lessons written as plain text."""

import re
from base64 import b64encode
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

from cardlab.lessons.plain.blocks import BLOCKS
from cardlab.lessons.plain.parsing import parse
from cardlab.lessons.plain.reading import faults, lesson_from
from cardlab.lessons.reader import read
from cardlab.questions.problem import digest_of, parts_of
from cardlab.text.refusal import Refusal
from cardlab.ui.nodes import el
from cardlab.ui.prose import paragraphs

MANUAL = (Path(__file__).parents[2] / "docs/plain-lessons.md").read_text(encoding="utf-8")
COUNTERS, BUS, *_ = re.findall(r"(?s)````markdown\n(.*?)````", MANUAL)
FRENCH = "French = 18; Spanish = 14; neither = 5|total: 30"
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1"


def block(lines, name="question"):
    return f"```{name}\n{lines.replace('|', chr(10))}\n```\n"


def versions(text, count=1):
    exercises = lesson_from(text).shown_screens[0].exercises
    return [exercises.version(0, seed) for seed in range(count)]


def problem(lines):
    assert faults(block(lines)) == []
    return versions(block(lines))[0]


def test_a_file_is_read_as_a_notebook_is_and_nothing_is_run(tmp_path, monkeypatch):
    monkeypatch.setattr("cardlab.lessons.reader.Reading._run_and_plot", None)
    (file := tmp_path / "two.md").write_text(COUNTERS, encoding="utf-8")
    lesson = read(file)
    assert (lesson.name, lesson.title) == ("two", "Two counters")
    assert [step.title for step in lesson.parts().steps] == ["Without putting back"]
    assert [each.kind for each in lesson.shown_screens] == ["exercises", "ask", "play"]
    assert [*lesson.screens] == [*lesson_from(COUNTERS).screens]
    assert all(each().describe() for each in lesson.shown_screens)


def test_each_version_is_marked_by_its_own_numbers():
    every = versions(COUNTERS, 30)
    assert len({each.text for each in every}) > 10
    for each in every:
        r, b = map(int, re.findall(r"\d+", each.text))
        assert each.mark(f"{r * (r - 1)}/{(r + b) * (r + b - 1)}").verdict == "right"
        assert each.mark(f"{r * r}/{(r + b) ** 2}").response == "That puts the first counter back."


def test_ids_and_a_seeds_numbers_never_change():
    assert [*lesson_from(COUNTERS).screens][:2] == ["plain-ea708c143c", "plain-ba5d2415f8"]
    assert versions(COUNTERS, 4)[3].text.startswith("A bag holds 3 red and 5 blue")


@pytest.mark.parametrize(
    ("lines", "texts"),
    [
        ("let: x = 0.1 to 0.3", {"0.1", "0.2", "0.3"}),
        ("let: x = 10 to 25, step 10", {"10", "20"}),
        ("let: x = -1 to 1|where: x ≠ 0", {"−1", "1"}),
        ("let: x = one of 1/3, 25%, 4", {"1/3", "0.25", "4"}),
        (
            "let: y = Asha, Ben; x = Asha or Ben or Cy|where: x != y and y = x or x = y",
            {"Asha", "Ben"},
        ),
        ("let: y = 1 to 3, x = y to 3|if: 1 < y < x", {"3"}),
        ("let: y = 0 to 3; x = 6/y|where: y > 0; x is even", {"6", "2"}),
    ],
)
def test_the_values_that_a_name_takes(lines, texts):
    text = block(f"{lines}|text: @x|answer: 1")
    assert faults(text) == []
    assert {each.text for each in versions(text, 40)} == texts


def test_values_go_into_any_text():
    made = problem(
        r"let: r = 3|text: $\frac{@r}{@(2(r + 1))}$ a@b.org @@r|  Note: more|answer: @r|hint: @R"
    )
    assert (made.text, made.hint) == ("$\\frac{3}{8}$ a@b.org @r\nNote: more", "3")


@pytest.mark.parametrize(
    ("lines", "right", "wrong"),
    [
        ("answer: 2/8|form: simplest|wrong: 3/4 → No.", "1/4", "3/4"),
        (
            "choices: Red; Blue, or green|answer: blue, or green|wrong: red => No.",
            "Blue, or green",
            "Red",
        ),
        ("choices:|- a|- b|- c|tick: a|wrong: b -> No.", ["a"], ["a", "b"]),
        ("choice: a|choice: b|choice: c|answer: a, c|wrong: c -> No.", ["a", "c"], ["a"]),
        ("let: r = 3|letters: x|answer: 2r/(x + r)|wrong: r/x -> No.", "6/(3+x)", "3/x"),
        (
            f"venn: {FRENCH}|shade: not French|wrong: neither -> No.",
            ["Spanish only", "neither"],
            ["neither"],
        ),
        (
            "venn: tea; milk|shade: tea ∩ milk′|wrong: tea -> No.",
            ["tea only"],
            ["tea only", "tea and milk"],
        ),
        ("venn: A; B; C|shade: A and B and C|wrong: none -> No.", ["all three"], ["none"]),
    ],
)
def test_kinds_of_answer(lines, right, wrong):
    made = problem(f"text: Which?|{lines}")
    assert made.mark(right).verdict == "right"
    assert made.mark(wrong)[:2] == ("wrong", "No.")


@pytest.mark.parametrize(
    ("diagram", "place", "value", "event", "chance"),
    [
        ("let: r = 5|bag: @r red, @(r - 2) blue", "red after red", "4/7", "red then red", "5/14"),
        ("bag: red = 5; blue = 3|put back: Yes", "red after red", "5/8", "red then blue", "15/64"),
        (
            "bag: 5 red; 3 blue|take: 3|blank: ends",
            "red then red then red",
            "5/28",
            "red then red then blue",
            "5/28",
        ),
        ("tree: six = 1/6|then: six = 1/6", "not six after six", "5/6", "six then six", "1/36"),
        (f"venn: {FRENCH}", "French only", "11", "French given Spanish", "1/2"),
        (f"table: {FRENCH}", "French and Spanish", "7", "French or Spanish", "5/6"),
        ("venn: A = 0.5; B = 40%; A or B = 0.7", "neither", "0.3", "not A", "1/2"),
        ("distribution: 0 = 0.2; 1 = 0.5; 2|blank: 2", "2", "0.3", "2", "3/10"),
    ],
)
def test_diagrams_to_fill_in_or_to_show(diagram, place, value, event, chance):
    made = problem(f"part: Fill it in.|{diagram}|part: Find it.|answer: P({event})")
    assert parts_of(made)["a"].blanks[place] == Fraction(value)
    assert made.mark({"a": parts_of(made)["a"].blanks, "b": chance}).verdict == "right"
    shown = problem(f"text: Look.|{diagram}|answer: P({event})")
    assert shown.shows is not None
    assert shown.mark(chance).verdict == "right"


def test_parts_follow_through():
    assert faults(BUS) == []
    made = versions(BUS.replace("0.2 to 0.4", "0.3"))[0]
    tree = parts_of(made)["a"].blanks
    assert made.mark({"a": tree, "b": "0.25", "c": "0.75"}).points == made.marks == 4
    slip = made.mark({"a": tree | {"late after dry": "0.6"}, "b": "0.6", "c": "0.4"})
    assert "That is for when it rains." in slip.response
    assert 3 < slip.points < 4
    made = problem(
        "part a: One?|letters: n|answer: 1/n|part b: Two?|letters: n|answer: 1 - part (a)|"
        "part: Why?|answer: Written|marks: 3"
    )
    assert made.mark({"a": "2/n", "b": "1 - 2/n"}).points == 1
    assert (made.marks, parts_of(made)["c"].mark("Because.").verdict) == (5, "written")


def test_sets_tests_and_predictions():
    text = "".join(
        [
            block("text: A?|answer: 1|test: End"),
            block("text: B?|choices: x; y|predict: yes", "poll"),
            "Hidden.\n",
            block("ids: two-dice; probability-1|test: end", "exercises"),
            block(
                "link: https://example.org/build?deck=dice&size=3&event=sum+number", "experiment"
            ),
        ]
    )
    lesson = lesson_from(text)
    test, poll, experiment = lesson.shown_screens
    assert test().test
    assert test.exercises.ids[1] == "bank/two-dice"
    assert "total" in experiment.title
    assert [gate.screens for gate in lesson.parts().gates] == [[poll.id]]
    assert [bool(each.cover) for each in lesson.parts().steps[0].blocks] == [
        False,
        False,
        True,
        True,
    ]


def test_a_question_keeps_its_id_and_says_nothing_of_its_answer():
    def known(text):
        sets = [each for each in lesson_from(text).shown_screens if each.exercises]
        return {(each.id, name) for each in sets for name in each.exercises.ids}

    first, other = block("text: A?|answer: 1|set: s"), block("text: B?|answer: 1|set: s")
    assert known(first) < known(other + COUNTERS + first.replace(": 1", ": 2"))
    assert known(block("id: a|text: A?|answer: 1")) == known(block("id: a|text: B?|answer: 1"))
    assert len(known(first + first)) == 2
    assert known(block("id: cardlab/ten-or-more|text: A?|answer: 1")).pop()[0].startswith("plain-")
    assert digest_of(problem("text: A?|answer: 1")) == digest_of(problem("text: A?|answer: 2"))


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("# T\n" + block("text: A?", "qestion"), 2, 'Did you mean "question"?'),
        (block("text: A?|anser: 1"), 3, 'Did you mean "answer:"?'),
        ("```ask\ntext: A?\n" + block("text: B?", "ask"), 1, "not closed"),
        (block("let: red = 1|text: @rde|answer: 1"), 3, 'Did you mean "@red"?'),
        (block("text: A?"), 1, "no answer"),
        (block("text: A?|answer: 1|answer: 2"), 4, "twice"),
        (block("let: r = 3-7|text: A?|answer: r"), 2, '"r = 3 to 7"'),
        (block("let: r = 2,3|text: A?|answer: r"), 2, "space after each comma"),
        (block("let: r = 1 to 10^9|text: A?|answer: r"), 2, "1,000,000"),
        (block("let: r = 1 to 9|where: r > 9|text: A?|answer: r"), 3, "0 of 9"),
        (block("text: A?|answer: 1/0"), 3, "divides by 0"),
        (block("text: Find it.|answer: 3/2|kind: chance"), 3, "from 0 to 1"),
        (block("text: A?|choices: a; b|answer: c"), 4, "a or b"),
        (block("text: A?|answer: 1|wrong: 2"), 4, "arrow"),
        (block("text: A?|tree: a = 0.5; b = 0.6"), 3, "these make 1.1"),
        (block("text: A?|bag: 2 a; 2 b; 2 c|take: 4"), 3, "27 paths"),
        (block("part: A?|answer: part b|part: B?|answer: 1"), 3, "no earlier part"),
        (block("text: A?|answer: 1") + block("text: A?|answer: 2"), 5, "id of its own"),
        (block("name: alpha-bat", "game"), 2, '"alpha-bet"'),
        (block("deck: dyce", "experiment"), 2, '"dice"'),
        (block("deck: dice|size: 99", "experiment"), 3, "99"),
        (block("text: A?|link: ?deck=dyce", "experiment"), 3, '"dice"'),
        (block("skill: tree", "exercises"), 2, "trees"),
        (block("skill: trees|level: 4", "exercises"), 3, "1 to 3"),
        (block("set: A|ids: not-thta", "exercises"), 3, "not-that"),
        (block("text: A?|marks: two", "ask"), 3, "whole number"),
        (block("text: A?|choices: Yes", "ask"), 3, "choices"),
        (block("text: A?", "ask") * 61, 1, "60 blocks"),
        ("a\n\n" * 20_000, 1, "50,000"),
        (block("part: A?|bag: 1 a; 1 b|" * 41), 1, "40 diagrams"),
        ("", 1, "empty"),
    ],
    ids=lambda each: str(each)[:20],
)
def test_a_mistake_is_named_with_its_line(text, line, said):
    [fault] = [each for each in faults(text) if said in each.message]
    assert (fault.line, fault.stops) == (line, True)
    with pytest.raises(Refusal, match=re.escape(str(fault))):
        lesson_from(text)


def test_blocks_above_the_first_heading_are_a_step_of_their_own():
    one, two = block("text: A?", "ask"), block("text: B?", "ask")
    steps = lesson_from(f"# T\n{one}## Explain\n{two}").parts().steps
    assert [each.title for each in steps] == ["Start", "Explain"]
    assert len(lesson_from(f"# T\nWords\n## Explain\n{one}{two}").parts().steps) == 1


def test_all_mistakes_are_given_at_once():
    text = block("text: @x|hint: @y|marks: two|colour: red") + block("name: no", "game")
    assert [each.line for each in faults(text)] == [1, 2, 3, 4, 5, 8]


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("answer: 1/(r - 2)^2", "With r = 2: That divides by 0."),
        ("answer: r/39", "With r = 40: The answer is 40/39"),
        ("answer: 1/r|wrong: r/49 -> No.", "With r = 7: This wrong answer equals the right one"),
        ("answer: 1/r|where: r = 7", "The conditions held in 1 of 40"),
    ],
)
def test_bad_numbers_warn_the_author_and_never_reach_a_student(lines, said):
    text = block(f"let: r = 1 to 40|text: With @r, find the chance.|{lines}")
    [fault] = faults(text)
    assert fault.message.startswith(said)
    assert not fault.stops
    for each in versions(text, 100):
        assert 0 <= each.answer <= 1
        assert each.mark(str(each.answer)).verdict == "right"


@pytest.mark.parametrize("words", ["Find the chance.", "¿Qué probabilidad hay?"])
def test_a_chance_is_known_by_its_answers_and_not_its_words(words):
    def made(answer):
        return versions(block(f"let: r = 1 to 8|text: @r. {words}|answer: {answer}"), 40)

    certain = next(each for each in made("r/8") if each.answer == 1)
    assert certain.mark("100%").verdict == "right"
    assert max(each.answer for each in made("r/2")) > 1


def test_a_paths_chance_does_not_depend_on_its_names():
    lines = "text: Find it.|tree: now and then = 1/4; never|then: late = 1/2|"
    [made] = versions(block(f"{lines}answer: P(now and then then late)"), 1)
    assert made.mark("1/8").verdict == "right"


def test_only_a_question_with_numbers_offers_another_like_it():
    assert callable(lesson_from(COUNTERS).shown_screens[0].exercises[0])
    assert not callable(lesson_from(block("text: A?|answer: 1")).shown_screens[0].exercises[0])


def test_prose_is_cleaned():
    assert lesson_from("# On $x^2$").title == "On x^2"
    prose = (
        "# A <i>\n- **b**\n- c\n\n3. d\n> e\n\n<script>x</script> [f](javascript:x) "
        r"$\href{javascript:x}{g}\text{<b>}$ [h](https://example.org)"
    )
    html = lesson_from(prose).cells[0].html()
    assert html.startswith(
        '<h1>A &lt;i&gt;</h1>\n<ul><li><b>b</b></li><li>c</li></ul>\n<ol start="3">'
    )
    assert "<blockquote><p>e</p></blockquote>" in html
    assert "<script" not in html
    assert "<math" in html
    assert re.findall('href="(.*?)"', html) == ["https://example.org"]


def test_pictures_are_raster_and_from_beside_the_file(tmp_path):
    (folder := tmp_path / "lesson").mkdir()
    for name in ("lesson/a.png", "lesson/a.svg", "outside.png"):
        (tmp_path / name).write_bytes(PNG)
    links = ["a.png", "a.svg", "../outside.png", "data:image/svg+xml;base64,AA", "a.svg '('"]
    words = " ".join(f"![x]({each})" for each in links)
    (file := folder / "x.md").write_text(f"{words}\n{block(f'text: {words}|answer: 1')}")
    lesson = read(file)
    asked = el("p", paragraphs(lesson.shown_screens[0].exercises.version(0, 0).text))
    for html in (lesson.cells[0].html(), asked._repr_html_()):
        assert re.findall('src="(.*?)"', html) == [
            f"data:image/png;base64,{b64encode(PNG).decode()}"
        ]
    assert {(each.line, each.stops) for each in faults(words)} == {(1, False)}


@pytest.mark.parametrize(
    "retyped",
    [
        lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode(),
        lambda text: text.replace("−", "–").replace("->", "–>").encode("cp1252"),
        lambda text: text.replace(" ", "\xa0").replace("->", "→").encode("utf-16"),
        lambda text: re.sub(r"(?m)^(\w+):", lambda key: f"{key[1].title()} :", text).encode(),
        lambda text: text.replace("```", "~~~").replace("r = 3", "R = 3").encode(),
        lambda text: re.sub("(?m)^", "\t", text).replace("```q", "‘‘‘ Q").encode(),
    ],
)
def test_a_file_as_people_save_it(tmp_path, retyped):
    (file := tmp_path / "x.md").write_bytes(retyped(COUNTERS))
    lesson, clean = read(file), lesson_from(COUNTERS)
    assert (lesson.title, [*lesson.screens]) == (clean.title, [*clean.screens])
    assert lesson.shown_screens[0].exercises.version(0, 0) == versions(COUNTERS)[0]


@pytest.mark.parametrize("name", BLOCKS)
def test_each_blocks_example_works(name):
    text = f"```{name}\n{BLOCKS[name].example}\n```\n"
    assert faults(text) == []
    assert parse(text).pieces[0][:3] == (1, text.count("\n"), name)
    assert lesson_from(text).shown_screens[0]().describe()


def mangled(rng):
    keys = [f"\n{name}: {key.example}\n" for b in BLOCKS.values() for name, key in b.keys.items()]
    odd = [
        "@",
        "@(",
        "```",
        "\n",
        "0",
        "-1",
        "9^999",
        "99!",
        " to ",
        ";",
        "=",
        "$",
        "![",
        "P(",
        "é",
    ]
    text = rng.choice(
        [COUNTERS, BUS, block(f"text: A?|venn: {FRENCH}"), block("text: A?|bag: 2 a; 3 b")]
    )
    for _ in range(rng.randint(1, 3)):
        at, piece = rng.randrange(len(text)), rng.choice(rng.choice([keys, odd]))
        at = text.find("\n", at) if piece in keys else at
        text = text[:at] + piece + text[at + rng.choice([0, 0, 1, 5]) * (piece in odd) :]
    return text


def test_any_text_gives_a_lesson_that_works_or_a_refusal():
    rng, opened = Random(1), 0
    for text in (mangled(rng) for _ in range(80)):
        try:
            lesson = lesson_from(text)
        except Refusal:
            assert any(each.stops for each in faults(text)), text
            continue
        opened += 1
        assert all(each(1).describe() for each in lesson.shown_screens if each.exercises), text
    assert 10 < opened < 70
