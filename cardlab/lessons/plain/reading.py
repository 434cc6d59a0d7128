"""A Lesson from plain text, and what is wrong with the text."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Any
from urllib.parse import parse_qsl

from cardlab.files.pictures import pixels_in
from cardlab.files.spreadsheets import text_of_file
from cardlab.lessons.cells import Cell
from cardlab.lessons.contents import NOTEBOOKS
from cardlab.lessons.hosting import Recipe, current_host
from cardlab.lessons.lesson import Lesson
from cardlab.lessons.plain import prose
from cardlab.lessons.plain.blocks import BLOCKS
from cardlab.lessons.plain.parsing import (
    Block,
    Fault,
    Mistake,
    Prose,
    is_yes,
    items,
    parse,
    plain_text,
    step_lines,
    whole,
)
from cardlab.lessons.plain.question import DIAGRAMS, Noting, exercise, folded, tried
from cardlab.questions.problem import MOST_MARKS
from cardlab.text.ids import digest, numbered
from cardlab.text.refusal import Refusal
from cardlab.text.wording import unknown
from cardlab.ui.prose import words_in
from cardlab.ui.screen import Upload

MOST_CHARACTERS = 50_000  # without the pictures
LONGEST_PASSAGE = 3000  # characters: a paragraph, or a key's value
MOST_PIXELS = 60_000_000  # in all its pictures: a small file can unpack to a vast one
MOST_BLOCKS, MOST_PLAYED, MOST_EXERCISES, MOST_DIAGRAMS = 60, 10, 100, 40
_PLAYED = ("experiment", "game", "walk-through")
_HOW_SHOWN = ("predict", "set", "test", "simple")  # keys that are no part of an id
GIVEN_ID = re.compile(r"q-([0-9a-f]{10}(?:-[0-9]{1,3})?)")  # it holds the name itself
_TO_A_LESSON = re.compile(r"\]\([^():\n]+\.(?:md|ipynb)\)")  # a file's name may have spaces
# All that a kernel is given to run. The id is a digest, so no word of the lesson is in it.
_SOURCE = """from cardlab.hosts.jupyter.notebook import show_block

show_block("{1}")  # as cl.{0}(), from the text in this cell's metadata"""


def lesson_from(text: str, name: str = "lesson") -> Lesson:
    """With its screens, as if it had been run. It tries only enough versions to find one of each.

    A `Refusal` names the first faults that stop it, a line for each. `faults` finds them all.
    """
    reader = _Reader(text, thorough=False)
    if reader.stopped:
        raise Refusal("\n".join(str(each) for each in sorted(reader.faults) if each.stops))
    screens = {str(c.recipe.id): c.recipe for c in reader.cells if c.recipe}
    cells = (replace(c, outputs=(c.recipe,)) if c.recipe else c for c in reader.cells)
    titles = (words_in(n) for c in reader.cells for n in c.nodes or () if n.tag == "h1")
    return Lesson(name, tuple(cells), {"steps": True}, next(titles, ""), screens=screens)


def faults(text: str) -> list[Fault]:
    """Every mistake and warning, in order, after trying many versions of each question."""
    return sorted(set(_Reader(text, thorough=True).faults))


def ids_to_give(text: str) -> dict[Block, str]:
    """For each question with no id, one that keeps the name that its words gave."""
    reader = _Reader(text, thorough=False)
    return {} if reader.stopped else reader.ids_to_give


def screen_of(text: str) -> Recipe:
    """Of one block, or of the blocks of one set."""
    screens = lesson_from(text).screens
    if len({id.split("-")[1] for id in screens}) != 1:
        raise Refusal("Give one block, or the blocks of one set. Each other needs its own cell.")
    return [*screens.values()][-1]


def built_in_exercises(lesson: str) -> list[Any]:
    """Those in its set called Exercises."""
    screens = lesson_from(text_in(NOTEBOOKS / "lessons" / f"{lesson}.md")).screens
    return list(screens[f"plain-{digest('exercises')}"].exercises or ())


def has_blocks(file: Path) -> bool:
    with suppress(Refusal):
        return any(isinstance(each, Block) for each in parse(text_in(file)).pieces)
    return False


def text_in(file: Path) -> str:
    """A file's text, with the pictures that are beside it inside it."""
    try:
        with file.open("rb") as opened:
            content = opened.read(prose.MOST_BYTES + 1)
        return prose.with_pictures(text_of_file(content), file.parent)
    except OSError as error:
        raise Refusal(f"{file} cannot be opened: {error.strerror}.") from None
    except Refusal:
        raise Refusal(f"{file} is not text. Save it as plain text, ending in .md.") from None


def check_upload(file: Upload) -> None:
    if not file.name.lower().endswith((".md", ".txt", ".markdown")) or len(file) > prose.MOST_BYTES:
        raise Refusal(f"Choose a file that ends in .md, of up to {prose.MOST_BYTES // 10**6} MB.")


def load_plain(file: Path) -> Lesson:
    """As a notebook is before it has run."""
    text = text_in(file)
    try:
        lesson = lesson_from(text, file.stem)
    except Refusal as error:
        raise Refusal(f"{file.name} cannot be used yet.\n{error}") from None
    return replace(lesson, cells=tuple(replace(c, outputs=()) for c in lesson.cells), screens={})


def _recipe(call: str, *given: Any, **more: Any) -> Recipe:
    """What `cl.exercises` or a sibling would hand to a host. They are a layer above this one."""
    host = current_host.set(lambda recipe: recipe)
    try:
        recipe: Recipe = resolve_name(f"cardlab.api:{call}")(*given, **more)
        return recipe
    finally:
        current_host.reset(host)


class _Reader(Noting):
    def __init__(self, text: str, *, thorough: bool) -> None:
        super().__init__()
        self.cells: list[Cell] = []
        self.ids_to_give: dict[Block, str] = {}
        self._thorough, self._pictures = thorough, list[str]()
        self._cleaned: Callable[[str], str] = partial(prose.cleaned, self._pictures)
        self._named: dict[str, list[Block]] = {}
        self._sets: dict[str, list[Any]] = {}  # the exercises of each screen, by its id
        with self.at(1):
            self._read(self._without_pictures(text))

    def _without_pictures(self, text: str) -> str:
        """With a number for each, so that nothing else has to read them."""
        room = MOST_PIXELS

        def lifted(found: re.Match[str]) -> str:
            nonlocal room
            pixels = pixels_in(found[2]) if prose.RASTER.fullmatch(found[2]) else 0
            self._pictures.append(found[2] if 0 < pixels <= room else "")
            room -= pixels * (pixels <= room)
            if not self._pictures[-1]:
                said = (
                    "This picture cannot be shown. Use a PNG, JPEG, GIF or WebP file: add it in "
                    "the editor, or keep it beside the lesson’s file."
                )
                said = said if not pixels else "This picture is too large. Use a smaller copy."
                self.faults.append(
                    Fault(found.string.count("\n", 0, found.start()) + 1, said, False)
                )
            words = re.sub(r"[\\`$<]", "", found[1])
            return f"![{words}](\ue000{len(self._pictures) - 1})"

        if len(text) > prose.MOST_BYTES or len(prose.RASTER.sub("", text)) > MOST_CHARACTERS:
            raise Refusal(
                f"A lesson has up to {MOST_CHARACTERS:,} characters, and up to "
                f"{prose.MOST_BYTES // 10**6} MB with its pictures. Split it, or shrink them."
            )
        return prose.PICTURE.sub(lifted, plain_text(text).replace("\ue000", ""))

    def _read(self, text: str) -> None:
        pieces, found = parse(text)
        self.faults += found
        blocks = [each for each in pieces if isinstance(each, Block)]
        if not (pieces or found):
            raise Refusal('The lesson is empty. Start with its title, as in "# Two counters".')
        if len(blocks) > MOST_BLOCKS or sum(b.name in _PLAYED for b in blocks) > MOST_PLAYED:
            raise Refusal(
                f"A lesson has up to {MOST_BLOCKS} blocks, of which {MOST_PLAYED} may be games "
                "and experiments. Split it in two."
            )
        if sum(each.key in DIAGRAMS for block in blocks for each in block.pairs) > MOST_DIAGRAMS:
            raise Refusal(f"A lesson has up to {MOST_DIAGRAMS} diagrams. Split it in two.")
        self._haste = 1 + len(blocks) // 20
        # First, since a set is shown where its first question is.
        ids = {block.line: self._enter(block) for block in blocks}
        locks: tuple[str, ...] = ()
        for first in (each for each in blocks[:1] if each.line in step_lines(pieces)):
            pieces.insert(pieces.index(first), Prose(first.line, first.line, "## Start"))
        for piece in pieces:
            with self.at(piece.line):
                if not isinstance(piece, Block):
                    _check_lengths(re.split(r"\n\s*\n", piece.text))
                    source = self._cleaned(prose.unwrapped(piece.text)).strip("\n")
                    source = _TO_A_LESSON.sub(lambda link: link[0].replace(" ", "%20"), source)
                    self.cells.append(
                        Cell("markdown", source, locks, nodes=(*prose.nodes_of(source),))
                    )
                elif (id := ids[piece.line]) and self._sets.get(id) != []:
                    tags = locks + ("predict",) * is_yes(piece.get("predict"))
                    recipe = replace(self._screen(piece, id), id=id)
                    # With any earlier block that is just the same, since that gave it its number.
                    own = [b for b in blocks if ids[b.line] and id.startswith(ids[b.line][:16])]
                    own = [b for b in own if b.line < piece.line or ids[b.line] == id]
                    source, plain = _SOURCE.format(recipe.kind, id), self._text_of(own, text)
                    self.cells.append(Cell("code", source, tags, recipe=recipe, plain=plain))
                    locks = ("reveal",) * bool(tags)

    def _text_of(self, blocks: list[Block], text: str) -> str:
        lines = text.split("\n")
        own = "\n\n".join("\n".join(lines[each.line - 1 : each.end]) for each in blocks)
        return re.sub("\ue000([0-9]+)", lambda found: self._pictures[int(found[1])], own)

    def _enter(self, block: Block) -> str:
        """The id of its screen, or "" if that cannot be made."""
        before = len(self.faults)
        for pair in block.pairs:
            with self.at(pair.line):
                _check_lengths([pair.value])
                if pair.key == "predict" and is_yes(pair.value) and _set_of(block):
                    raise Refusal("A prediction stands alone. Take out its set: or test: line.")
        if self.faults[before:] or (self.stopped and not self._thorough):
            return ""
        with self.at(block.line_of("id")):
            name = self._name(block)
            if block.name in ("question", "ask") and not block.get("id"):
                self.ids_to_give[block] = f"q-{name}"
            id = f"plain-{digest(folded(_set_of(block))) if _set_of(block) else name}"
            if block.name == "question":
                self._sets.setdefault(id, []).extend(self._question(block, name))
            elif block.name == "exercises":
                self._sets.setdefault(id, []).extend(_from_the_bank(block))
            if sum(map(len, self._sets.values())) > MOST_EXERCISES:
                raise Refusal(f"A lesson has up to {MOST_EXERCISES} exercises. Choose fewer.")
            return id
        return ""

    def _name(self, block: Block) -> str:
        """From its id or its words: never its place, its numbers or its answer."""
        keys = ("text", "part", "choices") if block.name in ("question", "ask") else None
        asked = [each for each in block.pairs if each.key in (keys or {*BLOCKS[block.name].keys})]
        words = [folded(each.value) for each in asked if each.key not in _HOW_SHOWN]
        words = [re.sub("\ue000[0-9]+", "", each) for each in words]
        given = GIVEN_ID.fullmatch(id := folded(block.get("id")))
        name = given[1] if given else digest([block.name, id or words])
        alike = self._named.setdefault(name, [])
        if alike and (
            block.get("id") or [p[1:] for p in alike[0].pairs] != [p[1:] for p in block.pairs]
        ):
            raise Refusal(
                f"This has the same {'id' if block.get('id') else 'words'} as the block at line "
                f'{alike[0].line}. Give it an id of its own, as in "id: second-go".'
            )
        alike.append(block)
        return numbered([name] * len(alike))[-1]

    def _question(self, block: Block, name: str) -> list[Any]:
        question = exercise(block, f"question_{name.replace('-', '_')}", self._cleaned)
        if self._thorough or not question:
            pairs = tuple(each._replace(line=each.line - block.line) for each in block.pairs)
            found = tried(Block(0, 0, block.name, pairs), self._haste)
            found = [each._replace(line=each.line + block.line) for each in found]
            if question or not any(each.stops for each in found):
                found = [each._replace(stops=not question) for each in found]
            said = 'Too few of its versions work. Check its "let:" and "where:" lines.'
            self.faults += found or [Fault(block.line, said)] * (not question)
        return [question] if question else []

    def _screen(self, block: Block, id: str) -> Recipe:
        if id in self._sets:
            exercises, self._sets[id] = self._sets[id], []
            alike = [b for named in self._named.values() for b in named if _set_of(b)]
            test = any(folded(b.get("test")) == folded(_set_of(block)) != "" for b in alike)
            return _recipe("exercises", exercises, predict=is_yes(block.get("predict")), test=test)
        if block.name in ("experiment", "tap"):
            return _experiment(block)
        if block.name == "send-down":
            return _send_down(block)
        if block.name == "sort":
            from cardlab.lessons.plain.diagrams import sets_in  # here, as it loads numpy

            into = folded(block.get("into")) or "venn"
            return _recipe("sort_cards", *sets_in(block), into=into, title=block.get("text"))
        key = "text" if block.name in ("ask", "recap") else "name"
        if not block.get(key):
            raise Mistake(block.line, f'Add a line such as "{BLOCKS[block.name].example}".', key)
        if block.name == "recap":
            with block.reading(key) as text:
                return _recipe("recap", self._cleaned(text))
        if block.name != "ask":
            with block.reading(key) as name:
                return _recipe("play" if block.name == "game" else "tutorial", folded(name))
        with block.reading("marks") as typed:
            marks = whole(typed, MOST_MARKS) if typed else 0
        with block.reading("choices") as typed:
            choices = [*map(self._cleaned, items(typed))] or None
            return _recipe("ask", self._cleaned(block.get(key)), choices, marks=marks)


def _set_of(block: Block) -> str:
    return block.get("test") or block.get("set")


def _check_lengths(passages: list[str]) -> None:
    if max(map(len, passages)) > LONGEST_PASSAGE:
        raise Refusal(
            f"A paragraph or a key has up to {LONGEST_PASSAGE:,} characters. Break this one up."
        )


def _from_the_bank(block: Block) -> list[Any]:
    from cardlab.course.bank import mixed, selected

    with block.reading("level") as typed:
        level = whole(typed, 3) if typed else None
    with block.reading("ids") as ids:
        found = mixed([folded(each) for each in items(ids)[: MOST_EXERCISES + 1]])
    with block.reading("skill") as skill:
        found += selected(skill, level) if skill else []
    if not found:
        raise Refusal('That chooses no exercise. Give "ids:", or "skill:" and another "level:".')
    return found


def _send_down(block: Block) -> Recipe:
    from cardlab.lessons.plain.diagrams import Drawing  # here, as it loads numpy

    if bool(block.get("bag")) == bool(block.get("tree")):
        raise Mistake(block.line, 'Give either "bag:" or "tree:", as in "bag: 5 red; 3 blue".')
    with block.reading(key := "bag" if block.get("bag") else "tree"):
        return _recipe("send_down", Drawing(key, block, {}).made, title=block.get("text"))


def _experiment(block: Block) -> Recipe:
    from cardlab.screens.explorers.choices import Menus  # here, as it loads numpy

    wanted = dict(parse_qsl(block.get("link").partition("?")[2].partition("#")[0].strip("<> ")))
    own = [each for each in block.pairs if each.key not in ("link", "text", "id", *_HOW_SHOWN)]
    signs = {"=": "==", "≥": ">=", "≤": "<=", "≠": "!="}
    wanted |= {key.replace(" ", "_"): signs.get(value, value) for _, key, value in own}
    if "deck" not in wanted:
        said = 'Add "link:", and paste the link that the question builder shares.'
        raise Mistake(block.line_of("link"), said)
    for name in [*wanted]:  # a word processor may have given each a capital
        options = {folded(each): each for each in getattr(Menus(wanted).get(name), "options", ())}
        wanted[name] = options.get(folded(wanted[name]), wanted[name])
    menus = Menus(wanted)
    for name, menu in menus.items():
        if wanted.get(name, menu.chosen) != menu.chosen:
            key = name.replace("_", " ")
            line = block.line_of(key if block.get(key) else "link")
            raise Mistake(line, unknown(key, wanted[name], menu.options))
    event, given, _ = menus.built()
    if block.name == "tap":
        return _recipe("tap", event, given, title=block.get("text"))
    title, simple = block.get("text") or None, is_yes(block.get("simple"))
    return _recipe("experiment", event, given, title=title, simple=simple)
