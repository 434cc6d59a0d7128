from fractions import Fraction

import pytest

import cardlab as cl
from cardlab.course import exercises_of
from cardlab.course.released_exercises import RELEASED_EXERCISES
from cardlab.publish.needs import Needs
from cardlab.text.refusal import Refusal
from cardlab.ui.figures import described, figure
from cardlab.ui.nodes import el
from cardlab.ui.prose import inline, paragraphs, plain_words


def html(text):
    return "".join(each._repr_html_() for each in paragraphs(text))


def as_typed(text):
    return "".join(el("p", line)._repr_html_() for line in text.splitlines())


@pytest.mark.parametrize(
    "text",
    [
        "Win $5 or $2, or $5-$10.",
        "Answer in $. It costs $5, or 5$ or 2$.",
        "3*n*k, (1/2)*(1/3)*(1/4), 2**3 + 2**4 and 3 * 4 * 5",
        "a_1 … b_2, (____) and (____)",
        "<b>Hi</b> <script>alert(1)</script> &amp; <a@b.org> x<y",
        "# One\n\n- two\n1. three\n    four\n> five\n---",
        r"P(A | B), A \ B, [1](1/2) and [me](javascript:alert(1))",
    ],
)
def test_what_is_not_clearly_a_mark_stays_as_typed(text):
    assert html(text) == as_typed(text)
    assert html(f"**So**\n{text}") == f"<p><b>So</b></p>{as_typed(text)}"
    assert plain_words(text) == text


@pytest.mark.parametrize("lesson", RELEASED_EXERCISES)
def test_the_released_exercises_stay_as_typed_and_need_no_parser(lesson, monkeypatch):
    monkeypatch.delattr("cardlab.ui.prose._blocks")
    exercises = exercises_of(lesson, RELEASED_EXERCISES[lesson])
    for problem in (exercises.version(at, seed) for at in range(len(exercises)) for seed in (1, 2)):
        said = [problem.text, problem.hint, problem.solution, *problem.slips.values()]
        for text in (*said, *map(str, problem.choices)):
            assert html(text) == as_typed(text)


def test_marks():
    assert html("**Two** *are* `x*y` \\*[here](https://example.org/?a=1&b=2)") == (
        '<p><b>Two</b> <i>are</i> <code>x*y</code> *<a href="https://example.org/?a=1&amp;b=2" '
        'target="_blank" rel="noopener">here</a><span class="cl-fine"> (example.org)</span></p>'
    )
    assert html("So\n$$\n- x^2\n$$\nthere").count("<p>") == 3
    assert "<mfrac>" in el("p", inline(r"**Not $\frac{1}{2}$**"))._repr_html_()
    assert html(r"$\nonsense$") == r'<p><code class="cl-unread-formula">$\nonsense$</code></p>'


def test_a_formula_brings_no_markup_link_or_style():
    drawn = html(r"$\text{<b>} \href{javascript:alert(1)}{x} \style{position:fixed}{y}$")
    assert "&lt;b&gt;" in drawn
    assert not any(each in drawn for each in ("<b>", "href=", "style="))


def test_formulas_in_plain_words_keep_their_meaning():
    assert plain_words(r"$P(A' \cup B)$ for the *n*th") == "P(A′ ∪ B) for the nth"
    said = plain_words(r"$1\frac12$, $\frac{1}{2n}$, $(a+b)^2$, $\binom{n}{2}$, $\sqrt{x+1}$")
    assert said == "1 1/2, 1/(2n), (a + b)^2, (nC2), √(x + 1)"


def test_a_long_formula_can_be_broken_between_lines():
    working = r"$\frac58 \times \frac47 + \frac38 \times \frac27 = \frac{26}{56}$"
    assert html(working).count("<math") == 3
    assert plain_words(working) == "5/8 × 4/7 + 3/8 × 2/7 = 26/56"


def test_a_table():
    text = "Look:\n| x | $P(A|B)$ |\n|---|--:|\n| 1 | **0.2** |\nWell?"
    assert "<td><b>0.2</b></td>" in html(text)
    assert plain_words(text) == "Look:\nx | P(A|B)\n1 | 0.2\nWell?"


def test_pictures_are_put_in_the_page_or_say_why_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "![A spinner](my%20spinner.png)"
    assert "is not beside the notebook" in html(text)
    (tmp_path / "my spinner.png").write_bytes(b"abc")
    assert 'src="data:image/png;base64,YWJj" alt="A spinner"' in html(text)
    assert figure("my spinner.png").attributes["src"] == "data:image/png;base64,YWJj"
    assert plain_words(text) == "[A spinner]"
    assert "on the web" in html("![A](https://example.org/a.png)")
    assert "<img" not in html("![A](test.py)")


def test_a_site_carries_a_picture_whose_words_vary(tmp_path):
    (tmp_path / "bag.png").write_bytes(b"abc")
    needs = Needs(tmp_path / "lesson.ipynb")
    needs.read('f"Look:\\n\\n    ![A bag of {n} counters](bag.png)"', "Cell 1")
    assert [*needs.files] == ["bag.png"]


def test_a_diagram_is_shown_without_its_working():
    tree = cl.tree(*cl.random_cards({"red": 5, "blue": 3}, 2))
    for said in (figure(tree)._repr_html_(), described(tree)):
        assert "4/7" in said
        assert not any(end in said for end in ("20/56", "5/14"))


def test_shows_takes_rows_a_frame_or_a_plot():
    from matplotlib.figure import Figure
    from pandas import DataFrame

    assert described([["x", "p"], [1, Fraction(1, 3)]]) == "x | p\n1 | 1/3"
    assert described(DataFrame({"x": [1], "p": [0.5]})) == "x | p\n1 | 0.5"
    assert described(DataFrame({"cat": [3]}, index=["boys"])) == "| cat\nboys | 3"
    plots = [Figure((1, 1)), Figure((1, 1))]
    for height, plot in enumerate(plots, 1):
        plot.add_subplot(title="Rolls").bar([1], [height])
    assert figure(plots[0]).attributes["alt"] == "A chart, Rolls"
    assert described(plots[0]) != described(plots[1])
    with pytest.raises(Refusal, match="a list of rows"):
        cl.Problem("How many?", 3, shows=object())
