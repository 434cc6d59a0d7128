"""A lesson's text, cut into the pieces and fields of a form. Typing in one changes no other."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, groupby, pairwise

from cardlab.lessons.plain.parsing import Block, parse, plain_text
from cardlab.lessons.plain.prose import RASTER
from cardlab.lessons.plain.reading import ids_to_give
from cardlab.text.ids import digest

_ids = count()  # so that typing which arrives late still finds its own field
_LINES = {
    "title": re.compile(r"( *# )(.*)()"),
    "step": re.compile(r"( *## )(.*)()"),
    "picture": re.compile(r"(!\[)([^][]*)(\]\(picture-\w+\))"),
}
_MOST_UNDONE = 200


@dataclass(eq=False)
class Field:
    key: str  # of a block, or a kind of prose, or "fence", or "" if it is not understood
    value: str
    before: str = ""
    after: str = ""
    as_found: str | None = None  # until it is changed
    id: int = field(default_factory=_ids.__next__)

    @property
    def text(self) -> str:
        indent = " " * (len(self.before) - len(self.before.lstrip()) + 2) * (":" in self.before)
        written = self.before + self.value.replace("\n", f"\n{indent}") + self.after
        return written if self.as_found is None else self.as_found


@dataclass(eq=False)
class Piece:
    name: str  # of a block, or a kind of prose, or "text" for the whole of it
    fields: list[Field]
    id: int = field(default_factory=_ids.__next__)

    @property
    def text(self) -> str:
        return "\n".join(each.text for each in self.fields)


def cut(text: str) -> Iterator[Piece]:
    """Only the blank lines between pieces are left out."""
    lines, done = text.split("\n"), 0
    # The reader passes over a key that has no value.
    parsed = parse(re.sub(r"(?m)[:：] *$", ": x", text))
    for block in (each for each in parsed.pieces if isinstance(each, Block)):
        yield from _prose(lines[done : block.line - 1])
        keys = {each.line: "" for each in parsed.faults if block.line < each.line <= block.end}
        keys |= {each.line: each.key for each in block.pairs} | {block.line: "fence"}
        if not any(each.line == block.line for each in parsed.faults):  # it is closed
            keys[block.end] = "fence"
        spans = pairwise([*sorted(keys), block.end + 1])
        yield Piece(block.name, [_field(keys[a], lines[a - 1 : b - 1]) for a, b in spans])
        done = block.end
    yield from _prose(lines[done:])


def _field(key: str, lines: list[str]) -> Field:
    text = "\n".join(lines)
    if key in ("", "fence"):
        return Field(key, text)
    name, value = re.split("[:：]", text, maxsplit=1)
    return Field(key, re.sub("\n +", "\n", value.strip()), f"{name}: ", as_found=text)


def _prose(lines: list[str]) -> Iterator[Piece]:
    def kind(line: str) -> str:
        return next((name for name, shape in _LINES.items() if shape.fullmatch(line)), "words")

    is_odd = any("``" in line or "~~" in line for line in lines)  # a block with no known name
    for name, group in groupby(lines, (lambda _: "words") if is_odd else kind):
        if name != "words":
            for found in filter(None, map(_LINES[name].fullmatch, group)):
                yield Piece(name, [Field(name, found[2], found[1], found[3])])
        elif (text := "\n".join(group).strip("\n")).strip():
            yield Piece(name, [Field(name, text)])


class Draft:
    def __init__(self, text: str) -> None:
        self.pictures: dict[str, str] = {}  # by the short name that stands for each in the text
        self.past: list[str] = []
        self.future: list[str] = []
        self.show(self.shortened(plain_text(text)), as_text=False)

    def shortened(self, text: str) -> str:
        def name(found: re.Match[str]) -> str:
            self.pictures[short := f"picture-{digest(found[1])[:8]}"] = found[1]
            return f"]({short})"

        return re.sub(rf"\]\(({RASTER.pattern})\)", name, text)

    @property
    def text(self) -> str:
        return "\n\n".join(each.text for each in self.pieces)

    @property
    def whole(self) -> str:
        """With its pictures inside it."""
        return re.sub(r"(?<=\]\()picture-\w+", lambda n: self.pictures.get(n[0], n[0]), self.text)

    def show(self, text: str, as_text: bool) -> None:
        self.as_text, self._typed_in = as_text, 0
        self.pieces = (
            [Piece("text", [Field("text", text)])] if as_text else [*cut(plain_text(text))]
        )

    def give_ids(self) -> None:
        """So that a question which students may have can be reworded, and keep their work."""
        if ids := ids_to_give(self.whole):
            lines = plain_text(self.text).split("\n")
            for block, id in reversed(ids.items()):
                inside = slice(block.line, block.end - 1)
                own = [line for line in lines[inside] if not re.fullmatch("(?i) *id *: *", line)]
                lines[inside] = [*own, f"id: {id}"]
            self.show("\n".join(lines), self.as_text)

    def lines(self) -> Iterator[tuple[int, Piece, Field]]:
        """Each field, with the line that it starts on."""
        line = 1
        for piece in self.pieces:
            for each in piece.fields:
                yield line, piece, each
                line += each.text.count("\n") + 1
            line += 1

    def remember(self) -> None:
        """Call before a change."""
        self.past, self.future, self._typed_in = [*self.past[-_MOST_UNDONE:], self.text], [], 0

    def type(self, into: Field, value: str) -> None:
        """A run of typing in one field is undone at once."""
        if value != into.value:
            if self._typed_in != into.id + 1:
                self.remember()
            into.value, into.as_found, self._typed_in = value, None, into.id + 1

    def undo(self, again: bool = False) -> None:
        source, target = (self.future, self.past) if again else (self.past, self.future)
        if source:
            target.append(self.text)
            self.show(source.pop(), self.as_text)
