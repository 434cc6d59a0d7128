"""Prose and outputs as HTML."""

import re

import pytest
from nbconvert.filters.markdown_mistune import markdown2html_mistune

from cardlab.lessons.cells import Displayed, Printed
from cardlab.lessons.outputs import richest
from cardlab.text.markdown import prose_html
from cardlab.text.maths import UNREAD


def drawn(kind, text):
    return richest(Displayed({kind: text, "text/plain": "plain"})).content()


def test_headings_have_jupyters_ids():
    text = "## What’s $P(A)$?\n\n### *Größe* & `size` < 3\n\n#Tight"
    ids = re.compile(r'id="(.*?)"').findall
    assert ids(prose_html(text)) == ids(markdown2html_mistune(text))


@pytest.mark.parametrize("kind", ["text/markdown", "text/latex", "text/html"])
@pytest.mark.parametrize(
    ("text", "display"),
    [
        ("So $a_1 * b_1 * c$.", "inline"),
        ("$2 + 2$", "inline"),
        (r"$$\binom{52}{5}$$", "block"),
        (r"\begin{equation}x=1\end{equation}", "block"),
        (r"$$\begin{aligned} a &= 1 \\ b &= 2 \end{aligned}$$", "block"),
        ("Then\n$$\na\n- b\n=\nc\n$$\nholds.", "block"),
        ("- so $$\n  a\n  + b\n  $$\n- too", "block"),
    ],
)
def test_formulas_are_drawn(kind, text, display):
    html = drawn(kind, text)
    assert re.findall(r'<math [^>]*display="(\w+)"', html) == [display]
    assert not re.search(r"[$\\]|&(?!#)", re.sub(r"<[^>]*>", "", html))


@pytest.mark.parametrize("kind", ["text/markdown", "text/latex", "text/html"])
@pytest.mark.parametrize("text", ["Win $5 or lose $2.", "From $5-$10.", "$1, $2 or $3"])
def test_money_is_not_a_formula(kind, text):
    assert text in drawn(kind, text)


@pytest.mark.parametrize("formula", ["$a^$", r"$\nonsense{1}$"])
def test_a_formula_that_cannot_be_read_is_shown_as_typed(formula):
    assert f'<code class="{UNREAD}">{formula}</code>' in drawn("text/markdown", formula)


def test_words_in_a_formula_stay_words():
    assert "<b>" not in prose_html(r"$\text{<b>}$")


@pytest.mark.parametrize("kind", ["text/markdown", "text/html"])
def test_a_script_is_never_edited(kind):
    script = """<script>$("a").html('<a href="x">$b$</a>'); $.go(1 < 2, "\\(")</script>"""
    assert script in drawn(kind, script)


def test_code_has_no_formulas():
    assert "<math" not in prose_html("`$a$` and `$$`\n\n```\n$$b$$\n```\n\n\\$c\\$")


def test_printed_text_is_as_a_terminal_leaves_it():
    assert richest(Printed("1%\r\x1b[1m100% <b>\n")).content() == "<pre>100% &lt;b&gt;</pre>"
