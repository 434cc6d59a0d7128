"""A question's words and pictures, as nodes.

The words are Markdown with maths, read a line at a time. So each line break is kept, there are no
headings or lists, and whatever is not clearly a mark stays as it was typed.
"""

import re
from collections.abc import Iterator, Sequence
from contextvars import ContextVar
from functools import cache, lru_cache, partial
from html import unescape
from itertools import pairwise
from typing import Any, Protocol, TypeAlias

from cardlab.files.pictures import data_address
from cardlab.text.maths import UNREAD, display_pattern, formula_pattern, formula_tree
from cardlab.text.wording import quoted
from cardlab.ui.nodes import Child, Node, el, fixed
from cardlab.ui.pieces import sheet
from cardlab.ui.plots import scrolling

Run: TypeAlias = Sequence[Node | str]

# Set while a version of an exercise is made: a working is then not worked out until it is shown.
deferring = ContextVar("deferring", default=False)

_MOST_KEPT = 4096  # texts
_MOST_UNBROKEN = 8  # signs and numbers, in a formula
_BACKSLASH = r"\\"
_RULE = r"(?=.*\|)[ |:]*-[ |:-]*$"  # under a table's headings
_BLOCK = re.compile(
    rf"(?m)(?P<table>^.*\|.*\n{_RULE}(?:\n.*\|.*)*)|^(?:{display_pattern(_BACKSLASH)}|.)*"
)
_MONEY = r"\$(?=[^$]+\$\d|\s[^$\\^_=]*\$|[^$\\^_=]*\s\$|\d[^$\\]* [a-z]{2,} )"
FORMULA = f"(?!{_MONEY})(?:{formula_pattern(_BACKSLASH)})"
# Text with none of these is not parsed, so a browser need not fetch the parser.
_MARKS = re.compile(rf"(?m)\*\S.*\*|\b_.*_\b|`.*`|{FORMULA}|\]\(|\\\S|^{_RULE}")
_CELL = re.compile(rf"((?:{FORMULA}|\\.|[^|])*)\|")
_LESSON = r"[^/\\:()\s][^\\:()\s]*\.(?:md|ipynb)"
# Signs for times, blanks to fill in, and brackets that start no link to the web or a lesson.
_AS_TYPED = (
    rf"(?<=[\w)!%])\*+(?=[\w(√])(?!th\b)|_{{3,}}|<|\[(?![^\]]*\]\((?:https?://|{_LESSON}\)))"
)
_TAGS = {"strong": "b", "emphasis": "i", "codespan": "code"}
_MATHML = """
    math menclose merror mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts mroot mrow
    mspace msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder munderover
"""
_MATHML_ATTRIBUTES = """
    accent accentunder columnalign columnspan display displaystyle fence form largeop linethickness
    lspace mathvariant maxsize minsize movablelimits rowspan rspace scriptlevel stretchy width
"""
# As they would be typed. The space keeps 1½ from becoming 11/2.
_SHAPES = {"mfrac": " {}/{}", "msup": "{}^{}", "msub": "{}_{}", "msqrt": "√{}", "mroot": "{1}√{0}"}
_SHAPES |= dict.fromkeys(("msubsup", "munderover"), "{}_{}^{} ")
_ONE_TERM = re.compile(r".?|[\d.]+!?|\w?\([^()]*\)")


class Worked(Protocol):
    """What `cl.explain` gives."""

    def _node(self) -> Node: ...


def paragraphs(text: str | Worked, lead: Child = None) -> list[Node]:
    """A `lead` starts the first."""
    blocks = [*_drawn(text)] if isinstance(text, str) else [text._node()]
    if lead:
        first = blocks.pop(0) if blocks and not isinstance(blocks[0], Node) else None
        blocks.insert(0, [lead, first])
    return [each if isinstance(each, Node) else el("p", each) for each in blocks]


def inline(text: str) -> Child:
    """For a choice, a response or a hint. Never for anything that a student typed."""
    if not _MARKS.search(text):
        return text
    return [["\n" * bool(at), each] for at, each in enumerate(_drawn(text))]


@lru_cache(_MOST_KEPT)
def plain_words(text: str) -> str:
    """Without its marks, for a list, a label or a spreadsheet.

    >>> plain_words(r"**Two** are taken. Is $P(A \\cap B) = \\frac{n - 1}{8}$?")
    'Two are taken. Is P(A ∩ B) = (n − 1)/8?'
    """
    if not _MARKS.search(text):
        return text
    return "\n".join(words_in(el("p", each)).strip() for each in _blocks(text))


def spoken(text: str) -> str | None:
    """The label of a button that has this in it, if it needs one: maths gives a button no name."""
    return None if (plain := plain_words(text)) == text else plain


def words_in(node: Node | str) -> str:
    """What it says, with tables in rows and formulas as they would be typed."""
    if isinstance(node, str):
        return node.replace("\xa0", " ")
    inner = [words_in(each) for each in node.children]
    if node.tag in _SHAPES:
        terms = [
            each if _ONE_TERM.fullmatch(each) else f"({each})" for each in map(str.strip, inner)
        ]
        choice = node.attributes.get("linethickness") == "0"
        return ("{}C{}" if choice else _SHAPES[node.tag]).format(*terms, "", "", "")
    said = {"tr": " | ", "mtr": " ", "mtable": "; "}.get(node.tag, "").join(inner)
    if node.tag in ("mo", "mi") and re.fullmatch("[-−+×÷=≠≈<>≤≥∩∪∣]", said):
        return f" {said} "
    if node.tag == "img":
        return f"[{node.attributes['alt']}]"
    if node.attributes.get("class") == "cl-formula":
        return " ".join(said.split()).replace("( ", "(")
    return said + "\n" * (node.tag == "tr")


def table_of(rows: Sequence[Sequence[Child]]) -> Node:
    """The first row, and the first cell of each other row, are headings."""
    return scrolling("Table", sheet("", rows[0], rows[1:]))


def image(source: str, alt: str) -> Node:
    """From a data address or a file beside the notebook, or else words that say why not."""
    try:
        return el("img.cl-picture", src=data_address(source), alt=alt)
    except (OSError, ValueError) as error:
        why = str(error) if type(error) is ValueError else "it is not beside the notebook"
        name = "" if source.startswith("data:") else f" {quoted(source)}"
        return el("i", f"[{alt}. The picture{name} is not shown: {why}.]")


def _drawn(text: str) -> Sequence[Any]:
    if not _MARKS.search(text):
        return text.splitlines()
    # Pictures are found afresh: the same name may mean another file.
    return [_with_pictures(each) for each in _blocks(text)] if "![" in text else _blocks(text)


def _with_pictures(part: Any) -> Any:
    if not isinstance(part, Node):
        return part if isinstance(part, str) else [*map(_with_pictures, part)]
    if part.tag == "img":
        return image(part.attributes["src"], part.attributes["alt"])
    return Node(part.tag, part.attributes, _with_pictures(part.children))


@lru_cache(_MOST_KEPT)
def _blocks(text: str) -> list[Node | Run]:
    """Each table, and what is in each other line."""
    return [
        fixed(table_of([*_rows(found[0])])) if found["table"] else _run(found[0])
        for found in _BLOCK.finditer("\n".join(text.splitlines()))
    ]


def _rows(table: str) -> Iterator[list[Run]]:
    top, _, *rest = table.splitlines()
    for line in (top, *rest):
        cells = re.sub(r"^\||(?<!\\)\|$", "", line.strip()) + "|"
        yield [_run(found[1].strip()) for found in _CELL.finditer(cells)]


@lru_cache(_MOST_KEPT)  # versions of a question share most of their lines
def _run(line: str) -> Run:
    if not _MARKS.search(line) and "\n" not in line:
        return [line]
    return fixed(el("p", map(_node, _parser()(line, {})))).children


@cache
def _parser() -> Any:
    from mistune import InlineParser  # a browser fetches it only if it must

    def token(kind: str, _: Any, found: re.Match[str], state: Any) -> int:
        state.append_token({"type": kind, "raw": found[0]})
        return found.end()

    parser: Any = InlineParser()
    for kind, pattern in (("formula", FORMULA), ("typed", _AS_TYPED)):
        parser.register(kind, pattern, partial(token, kind), before="escape")
    return parser


def _node(token: dict[str, Any]) -> Child:
    kind, url = token["type"], token.get("attrs", {}).get("url", "")
    inner: Child = token["raw"] if "raw" in token else [*map(_node, token.get("children", ()))]
    if kind == "formula":
        tree = formula_tree(token["raw"])
        return el(f"code.{UNREAD}", inner) if tree is None else _breakable(_maths(tree))
    if kind == "image":
        return el("img", src=unescape(url), alt=words_in(el("p", inner)) or "A picture")
    if kind == "link" and re.match("https?://", url):
        link = el("a", inner, href=unescape(url), target="_blank", rel="noopener")
        # Its words may claim anything. This is the host as a browser reads it.
        host = re.split(r"[/\\?#]+", link.attributes["href"])[1].rpartition("@")[2]
        return [link, el("span.cl-fine", f" ({host.encode('ascii', 'replace').decode()})")]
    if kind == "link" and re.fullmatch(_LESSON, url):  # it leads nowhere until a site says so
        return el("a", inner, data_page=url)
    return el(_TAGS[kind], inner) if kind in _TAGS else inner


def _breakable(math: Node) -> Node:
    """A long formula in pieces, since a browser will not break one at the end of a line."""
    terms: Any = math.children[0].children  # type: ignore[union-attr]
    if math.attributes["display"] == "block" or len(terms) <= _MOST_UNBROKEN:
        return el("span.cl-formula", math)
    ends = [at for at, term in enumerate(terms, 1) if term.children in (["="], ["≈"], ["+"])]
    pieces = [el("math", terms[start:end]) for start, end in pairwise([0, *ends, len(terms)])]
    return el("span.cl-formula", pieces)


def _maths(element: Any) -> Node:
    """Only what is known to be harmless: the converter passes on links and styles."""
    allowed = {k: v for k, v in element.attrib.items() if k in _MATHML_ATTRIBUTES.split()}
    if (side := allowed.get("columnalign")) in ("left", "right"):  # Chromium goes only by this
        allowed["style"] = f"text-align: -webkit-{side}"
    text = re.sub(r"&#x\w+;", lambda sign: unescape(sign[0]), element.text or "")
    tag = element.tag if element.tag in _MATHML.split() else "mrow"
    if tag == "msup" and re.fullmatch("&#x0?203[23];", element[-1].text or ""):
        # The dash of A′ is raised already, and a maths font makes it too faint to notice.
        dash = el("mtext.cl-dash", _maths(element[-1]).children)
        return el("mrow", _maths(element[0]), dash)
    return Node(tag, allowed, [*filter(None, [text]), *map(_maths, element)])
