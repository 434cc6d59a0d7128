"""Cuts a lesson's text into prose and blocks, each with its line. The first line is 1."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from cardlab.lessons.plain.blocks import BLOCKS, OTHER_NAMES, PART_KEYS, REPEATS
from cardlab.text.refusal import Refusal
from cardlab.text.wording import nearest, quoted, unknown

_FENCE = re.compile(r"\s*(?:[`‘’'´]{3,}|~{3,})[\s{.]*([\w -]*)(.*)")
_PAIR = re.compile(r"(\s*)([^\W\d][\w-]*(?: [\w()]+)?) *[:：](?!//)(.*)")


class Fault(NamedTuple):
    line: int
    message: str
    stops: bool = True  # the lesson from opening. Otherwise it is a warning.
    lacks: str = ""  # the key that must be given, if that is all that is wrong

    def __str__(self) -> str:
        return f"Line {self.line}: {self.message}"


class Mistake(Refusal):
    """A refusal that knows its own line."""

    def __init__(self, line: int, message: str, lacks: str = "") -> None:
        super().__init__(message)
        self.fault = Fault(line, message, lacks=lacks)


class Pair(NamedTuple):
    line: int
    key: str  # as `BLOCKS` spells it
    value: str  # with any lines that carry it on


class Prose(NamedTuple):
    line: int
    end: int  # its last line
    text: str


class Block(NamedTuple):
    line: int  # of its opening fence
    end: int  # of its closing one
    name: str
    pairs: tuple[Pair, ...]

    def every(self, key: str) -> list[Pair]:
        return [each for each in self.pairs if each.key == key]

    def get(self, key: str) -> str:
        return "\n".join(each.value for each in self.every(key))

    def line_of(self, key: str) -> int:
        return next((each.line for each in self.every(key)), self.line)

    @contextmanager
    def reading(self, key: str) -> Iterator[str]:
        """Gives a key's value. What is refused meanwhile is a mistake on that key's line."""
        try:
            yield self.get(key)
        except (ValueError, TypeError) as error:
            raise Mistake(self.line_of(key), str(error)) from None

    def sections(self) -> list["Block"]:
        """What comes before any part, and then each part."""
        starts = [0, *(at for at, each in enumerate(self.pairs) if each.key == "part")]
        cut = [self.pairs[a:b] for a, b in zip(starts, [*starts[1:], None], strict=True)]
        lines = [self.line, *(each.line for each in self.every("part"))]
        return [self._replace(line=n, pairs=own) for n, own in zip(lines, cut, strict=True)]


class Parsed(NamedTuple):
    pieces: list[Prose | Block]
    faults: list[Fault]  # of layout alone: see `reading.faults`


def plain_text(text: str) -> str:
    """With ordinary line ends and spaces, and nothing that cannot be seen."""
    text = re.sub("\r\n?|[\v\f\x85\u2028\u2029]", "\n", text)
    text = re.sub("[\0-\b\x0e-\x1f\xad\u200b\u2060\ufeff\ud800-\udfff]", "", text)
    return re.sub("[\xa0\u2000-\u200a\u202f\u3000]", " ", text).replace("\t", "    ")


def parse(text: str) -> Parsed:
    """It refuses nothing. A block with no known name is left out, as is a key."""
    lines, found = plain_text(text).split("\n"), Parsed([], [])
    fences = [(n, fence) for n, line in enumerate(lines, 1) if (fence := _FENCE.match(line))]
    done = 0
    for (line, fence), (end, closing) in zip(fences, [*fences[1:], (0, None)], strict=False):
        if line <= done:
            continue
        found.pieces.extend(_prose(lines, done, line - 1))
        done = end or len(lines)
        if not closing or closing[1].strip():
            done -= bool(closing)
            said = "This block is not closed. Type ``` on a line of its own after its last key."
            found.faults.append(Fault(line, said))
        typed = "-".join(fence[1].lower().split())
        if (name := typed if typed in BLOCKS else OTHER_NAMES.get(typed, "")) not in BLOCKS:
            said = "Name this block, as in ```question, or delete this line."
            found.faults.append(Fault(line, unknown("block", typed, BLOCKS) if typed else said))
            continue
        inside = lines[line : end - 1 if end else None]
        found.pieces.append(Block(line, done, name, _pairs(name, inside, line, found.faults)))
    found.pieces.extend(_prose(lines, done, len(lines)))
    return found


def step_lines(pieces: Sequence[Prose | Block]) -> list[int]:
    """Where each step starts. Blocks that come before the first heading are a step too."""
    lines = (
        n for p in pieces if isinstance(p, Prose) for n in enumerate(p.text.split("\n"), p.line)
    )
    starts = [n for n, line in lines if re.match(r" *##(?![#\d]) *\S", line)]
    early = [p.line for p in pieces if isinstance(p, Block) and starts and p.line < starts[0]]
    return early[:1] + starts


def _prose(lines: Sequence[str], after: int, end: int) -> Iterator[Prose]:
    if (text := "\n".join(lines[after:end])).strip():
        yield Prose(after + 1, end, text)


def _pairs(name: str, lines: Sequence[str], fence: int, faults: list[Fault]) -> tuple[Pair, ...]:
    keys, pairs, given, margin = BLOCKS[name].keys, list[Pair](), set[str](), 0
    for line, text in enumerate(lines, fence + 1):
        indent, typed, value = found.groups() if (found := _PAIR.match(text)) else ("", "", text)
        key = re.sub(r"^part \(?\w\)?$", "part", re.sub("[_-]", " ", typed.lower()))
        key = "ids" if (name, key) == ("exercises", "id") else OTHER_NAMES.get(key, key)
        if key in keys:
            given -= set(PART_KEYS) if key == "part" else set()
            if key in given and key not in REPEATS:
                faults.append(Fault(line, f"{key}: is given twice. Delete one of them."))
            given.add(key)
            margin = len(indent)
        elif pairs and (not typed or len(indent) > margin):
            pairs[-1] = pairs[-1]._replace(value=f"{pairs[-1].value}\n{text.strip()}")
            continue
        elif typed:
            said = (
                f"A {name} block has no key called {quoted(typed)}. "
                f'Did you mean "{nearest(key, keys) or next(iter(keys))}:"? '
                "If this carries on the line above, start it with two spaces."
            )
            faults.append(Fault(line, said))
        elif text.strip():
            example = BLOCKS[name].example.partition("\n")[0]
            faults.append(Fault(line, f'Start this line with a key, as in "{example}".'))
        else:
            continue
        pairs.append(Pair(line, key, value))
    kept = (each._replace(value=each.value.strip()) for each in pairs if each.key in keys)
    return tuple(each for each in kept if each.value or each.key == "part")


def items(text: str) -> list[str]:
    """Of a list: by lines if it has several, or else by semicolons, or else by commas."""
    for between in (r"(?:^|\n)(?:[-–•*] )?", r"(?<!\\);", r", (?![^()]*\))"):
        if len(found := [each.strip() for each in re.split(between, text) if each.strip()]) > 1:
            break
    return found


def is_yes(text: str) -> bool:
    if (word := text.lower().rstrip(".")) not in ("yes", "true", "no", "false", ""):
        raise Refusal(f"Type yes or no, not {quoted(text)}.")
    return word in ("yes", "true")


def whole(text: str, most: int) -> int:
    if not (re.fullmatch("[0-9]{1,9}", text) and 1 <= int(text) <= most):
        raise Refusal(f"Type a whole number from 1 to {most}, not {quoted(text)}.")
    return int(text)
