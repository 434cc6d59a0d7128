"""Markdown as HTML, read as Jupyter reads it. Every host shows this, so none can differ."""

import re
from functools import cache, lru_cache
from html import escape, unescape
from html.parser import HTMLParser
from typing import Any, NamedTuple
from urllib.parse import quote

from cardlab.text.maths import display_pattern, formula_pattern, mathml, with_formulas

_MATH = re.compile(r'(?s)<math [^>]*?data-tex="([^"]*)".*?</math>')
_UNSEEN = re.compile(r"(?is)<!--.*?-->|<(script|style)\b.*?</\1>|<[^>]*>")
_DOUBLED = r"\\\\"
_NEVER_CLOSED = {"p", "br", "hr", "img", "input", "col", "wbr", "source", "embed", "link", "meta"}


class Passage(NamedTuple):
    """A heading, and the HTML up to the next. What comes before any heading has level 0."""

    level: int
    heading: str
    rest: str


@lru_cache(maxsize=4096)
def prose_html(markdown: str) -> str:
    return str(_parser()(markdown))


def words_of(html: str) -> str:
    """Its text alone, with each formula as TeX."""
    return " ".join(_text(_MATH.sub(lambda found: found[1].strip("$"), html)).split())


@lru_cache(maxsize=4096)
def passages(html: str) -> tuple[Passage, ...]:
    """Cut at each heading, unless it is inside something, such as a quotation."""
    finder = _Headings(html)
    starts = [*(start for _, start, _ in finder.found), len(html)]
    headed = [
        Passage(level, html[start:end], html[end:following])
        for (level, start, end), following in zip(finder.found, starts[1:], strict=True)
    ]
    return (Passage(0, "", html[: starts[0]]), *headed)


class _Headings(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.found: list[tuple[int, int, int]] = []  # level, start and end
        self._html, self._start = html, 0
        self._lines = [0, *(each.end() for each in re.finditer("\n", html))]
        self._open: list[str] = []
        self.feed(html)

    def _place(self) -> int:
        line, column = self.getpos()
        return self._lines[line - 1] + column

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if set(self._open) <= _NEVER_CLOSED:
            self._open, self._start = self._open if tag in _NEVER_CLOSED else [], self._place()
        self._open.append(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag in self._open:
            while self._open.pop() != tag:
                pass
            if not self._open and re.fullmatch("h[1-6]", tag):
                end = self._html.index(">", self._place()) + 1
                self.found.append((int(tag[1]), self._start, end))


def _text(html: str) -> str:
    return unescape(_UNSEEN.sub("", html))


@cache
def _parser() -> Any:
    from mistune import HTMLRenderer, create_markdown  # a browser fetches it only if it must

    plugins = ["strikethrough", "table", "url", "task_lists", "def_list"]
    # A lesson may hold any HTML, so no address is worse than that.
    renderer: Any = HTMLRenderer(escape=False, allow_harmful_protocols=True)
    parser: Any = create_markdown(renderer=renderer, plugins=plugins)
    block, inline = parser.block, parser.inline
    block.specification["atx_heading"] = r"^ {0,3}(?P<atx_1>#{1,6})(?!#)(?P<atx_2>.*)$"  # or "#Hi"
    block.register("formula_lines", rf"^[^\n`]*?{display_pattern(_DOUBLED)}.*\n?", _formula_lines)
    for rules in (block.list_rules, block.block_quote_rules):
        rules.append("formula_lines")
    inline.register("formula", formula_pattern(_DOUBLED), _formula, before="escape")
    renderer.formula, renderer.heading = mathml, _heading
    renderer.block_html = lambda html: with_formulas(html) + "\n"
    return parser


def _formula_lines(parser: Any, found: re.Match[str], state: Any) -> int:
    """Keep a formula in one paragraph: a line of it that starts with a minus is not a list."""
    state.add_paragraph(found[0])
    return found.end()


def _formula(parser: Any, found: re.Match[str], state: Any) -> int:
    state.append_token({"type": "formula", "raw": found[0]})
    return found.end()


def _heading(text: str, level: int, **_: object) -> str:
    """It has the id that Jupyter gives it, so that one link works there and in every host."""
    name = quote(_text(_MATH.sub(r"\1", text)).replace(" ", "-"), safe="?/:@!$&'()*+,;=")
    return f'<h{level} id="{escape(name, quote=False)}">{text}</h{level}>\n'
