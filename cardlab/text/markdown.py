"""Markdown as the app draws it, with formulas as MathML, which needs no script or font."""

import html
import re

from latex2mathml.converter import convert
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

UNREAD = "cl-unread-formula"
# Formulas are marked first and converted last, because a heading's id is made from their TeX.
_MARKED = re.compile(r"(?s)<tex-(inline|block)>(.*?)</tex-\1>")
_IN_HTML = re.compile(
    r"(?s)<(script|style|code|pre)\b.*?</\1>|<[^>]*>|(\$\$[^<]+?\$\$)|(\$[^\s$<][^$<]*(?<=\S)\$)"
)


class _Marking(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        text = super().inline_math(body)
        is_money = re.fullmatch(r"(?s)\d.*\s", body)  # as in "win $5 or lose $2"
        return text if is_money else _marked("inline", text)

    def block_math(self, body: str) -> str:
        return _marked("block", super().block_math(body))

    def latex_environment(self, name: str, body: str) -> str:
        return _marked("block", super().latex_environment(name, body))

    def block_html(self, html: str) -> str:
        def mark(found: re.Match[str]) -> str:
            kind = "block" if found[2] else "inline"
            return _marked(kind, found[0]) if found[2] or found[3] else found[0]

        return _IN_HTML.sub(mark, super().block_html(html))


def prose_html(markdown: str) -> str:
    return _MARKED.sub(_mathml, MarkdownWithMath(renderer=_Marking(escape=False)).render(markdown))


def _marked(kind: str, text: str) -> str:
    return f"<tex-{kind}>{text}</tex-{kind}>"


def _mathml(found: re.Match[str]) -> str:
    tex = html.unescape(found[2]).strip("$")
    # The converter knows only the starred form, and the app numbers no equations either.
    tex = re.sub(r"\\(begin|end)\{(?:align|aligned|eqnarray)\*?\}", r"\\\1{align*}", tex)
    tex = re.sub(r"\\(?:begin|end)\{equation\*?\}", "", tex)
    try:
        mathml = convert(tex, display=found[1])
    except Exception:  # its errors share no other base
        mathml = ""
    if not mathml or re.search(r"<mi>\\[a-zA-Z]", mathml):  # a command that it does not know
        return f'<code class="{UNREAD}">{found[2]}</code>'
    return mathml
