"""Formulas in TeX as MathML, which needs no script or font."""

import re
from html import escape, unescape
from typing import Any

UNREAD = "cl-unread-formula"  # the class of one that is shown as it was typed


def display_pattern(backslash: str) -> str:
    """Finds a formula that has a line to itself. Markdown doubles a bracket's backslash."""
    return (
        r"(?s:(?<!\\)\$\$.+?(?<!\\)\$\$"
        rf"|(?<!\\){backslash}\[.+?{backslash}\]"
        r"|\\begin\{(?P<environment>[a-z]+\*?)\}.*?\\end\{(?P=environment)\})"
    )


def formula_pattern(backslash: str) -> str:
    """Finds a formula of either kind, but not the middle of "$5 or $2" or "$5-$10"."""
    money = r"\d[^$]*(?:\s\$|\$\d)"
    return (
        rf"{display_pattern(backslash)}|(?s:(?<!\\){backslash}\(.+?{backslash}\))"
        rf"|(?<!\\)\$(?!{money})(?:[^$\\]|\\[\s\S])+\$"
    )


_FORMULA = re.compile(formula_pattern(r"\\"))
_DELIMITED = re.compile(r"(?s)(\$\$?|\\+[([])(.*?)(?:\$\$?|\\+[])])")
# A browser reads no tags inside the first few elements, and no formulas are wanted in the others.
_NOT_WORDS = re.compile(
    r"""(?is)(<(script|style|textarea|code|pre|svg|math)\b.*?</\2\s*>|<!--.*?-->"""
    r"""|</?[a-z](?:"[^"]*"|'[^']*'|[^>"'])*>)"""
)


def with_formulas(html: str) -> str:
    """The same HTML, with the formulas between its tags drawn."""
    if not re.search(r"[$\\]", html):
        return html
    parts = _NOT_WORDS.split(html)
    return "".join(
        _FORMULA.sub(lambda found: mathml(unescape(found[0])), words) + markup
        for words, markup in zip(parts[::3], [*parts[1::3], ""], strict=True)
    )


def mathml(formula: str) -> str:
    """`formula` is as it was typed, with its dollar signs, and stays so in `data-tex`."""
    from xml.etree.ElementTree import tostring  # a browser fetches it only if it must

    if (math := formula_tree(formula)) is None:
        return f'<code class="{UNREAD}">{escape(formula, quote=False)}</code>'
    for cell in math.iterfind(".//mtd[@columnalign]"):  # Chromium goes only by the style
        cell.set("style", f"text-align: -webkit-{cell.get('columnalign')}")
    math.set("data-tex", formula)
    return tostring(math, encoding="unicode").replace("&amp;#", "&#")  # it writes signs as entities


def formula_tree(formula: str) -> Any:
    """Its `<math>` element, or None if it cannot be read."""
    from latex2mathml.converter import convert_to_element  # likewise

    delimited = _DELIMITED.fullmatch(formula)
    opening, tex = delimited.groups() if delimited else ("", formula)
    # The converter knows only the starred form, and Jupyter numbers no equations either.
    tex = re.sub(r"\\(begin|end)\{(?:align|aligned|eqnarray)\*?\}", r"\\\1{align*}", tex)
    tex = re.sub(r"\\(?:begin|end)\{equation\*?\}", "", tex)
    inline = opening == "$" or opening.endswith("(")
    try:
        math = convert_to_element(tex, display="inline" if inline else "block")
    except Exception:  # its errors share no other base
        return None
    # It passes on a command that it does not know, and the & of an environment that it does not.
    unread = any(re.match(r"\\[a-zA-Z]|&$", each.text or "") for each in math.iter("mi"))
    return None if unread else math
