"""Draws a draft's pieces as forms, from the reader's table of blocks and keys."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from cardlab.course.bank import LEVELS, SKILLS
from cardlab.engine.registry import built_in
from cardlab.lessons.plain.blocks import BLOCKS, PART_KEYS, REPEATS, Key
from cardlab.lessons.plain.parsing import Fault
from cardlab.lessons.plain.reading import GIVEN_ID
from cardlab.results.editor.draft import Draft, Field, Piece, cut
from cardlab.text.ids import digest
from cardlab.ui.controls import select
from cardlab.ui.nodes import Action, Child, Node, button, el

_PROSE = {
    "step": Key("Step", "Students see one step at a time.", "Your turn"),
    "words": Key("Words", "Type **bold** like this, and maths like $1/2$.", "Roll two dice."),
    "title": Key("Title", "", "Two counters"),
    "picture": Key("Picture", "Say what it shows, for those who cannot see it.", "A spinner"),
    "text": Key("The whole lesson", "", "# Its title"),
    "": Key("Not understood", "It is kept as it was typed.", ""),
}
_NEW = {"step": "## New step", "words": "", "title": "# My lesson"}
_NEW |= {name: f"```{name}\n{each.example}\n```" for name, each in BLOCKS.items()}
_NEW["question"] = "```question\nlet: \ntext: \nanswer: \n```"
_NEW["ask"] = "```ask\ntext: \nmarks: \n```"
_NAMES = {name: each.label for name, each in (_PROSE | BLOCKS).items()}


def press(label: str, action: Action, **more: Any) -> Node:
    """It works in any turn, since the student's view may have moved on meanwhile."""
    return button(label, action, data_any_turn=True, **more)


def said(fault: Fault) -> list[Child]:
    return [el("b", "Mistake: " if fault.stops else "Warning: "), fault.message]


class Forms:
    def __init__(self, draft: Draft, typed: Callable[[], None]) -> None:
        self.draft, self._typed = draft, typed
        self.at = 0  # the place of the piece that is open
        self.focus: Field | None = None
        self.found: list[tuple[Fault, Piece, Field]] = []
        self.is_finished = False  # the teacher has tried to send it since adding a block

    def place(self, faults: list[Fault]) -> None:
        """Finds each one's field. A key that is lacking may have an empty box."""
        lines, self.found = [*self.draft.lines()], []
        for fault in faults:
            _, piece, field = [each for each in lines if each[0] <= fault.line][-1]
            below = piece.fields[piece.fields.index(field) :]
            box = next((f for f in below if f.key == fault.lacks and not f.value.strip()), None)
            if box and fault.lacks and piece.name in BLOCKS:
                said = f"Fill in “{BLOCKS[piece.name].keys[box.key].label}”."
                self.found.append((fault._replace(message=said), piece, box))
            else:
                self.found.append((fault, piece, field))

    @property
    def faults(self) -> list[tuple[Fault, Piece, Field]]:
        """An empty box is no mistake while its block is being filled in."""
        filling = [] if self.is_finished else self.draft.pieces[self.at : self.at + 1]
        return [
            (fault, piece, field)
            for fault, piece, field in self.found
            if not (piece in filling and piece.name in BLOCKS and fault.lacks == field.key != "")
        ]

    def go(self, piece: Piece, field: Field | None = None) -> None:
        self.at = self.draft.pieces.index(piece)
        self.focus = field or next((f for f in piece.fields if f.key != "fence"), None)

    def add(self, text: str) -> None:
        """Below the piece that is open, or at the end of the text."""
        self.draft.remember()
        self.is_finished = False
        if self.draft.as_text:
            self.draft.show(f"{self.draft.text.rstrip()}\n\n{text}\n", as_text=True)
            new = self.draft.pieces
        else:
            new = [*cut(text)] or [Piece("words", [Field("words", "")])]
            self.draft.pieces[self.at + 1 : self.at + 1] = new
        self.go(new[0])

    def _move(self, piece: Piece, by: int | None) -> None:
        """With None, out of the lesson."""
        self.draft.remember()
        pieces = self.draft.pieces
        pieces.pop(at := pieces.index(piece))
        if by is not None:
            pieces.insert(max(at + by, 0), piece)
            self.at = pieces.index(piece)
        elif pieces:
            self.go(pieces[max(at - 1, 0)])

    def _insert(self, piece: Piece, before: Field | None, key: str) -> None:
        self.draft.remember()
        fields, new = piece.fields, [Field(key, "", f"{key}: ")]
        at = fields.index(before) if before else len(fields) - (fields[-1].key == "fence")
        answers = [n for n, each in enumerate(fields) if each.key in ("answer", "choices")]
        if key == "part" and answers and all(each.key != "part" for each in fields):
            at = answers[0]  # the answer that it has becomes the first part's
        elif key == "part":
            new.append(Field("answer", "", "answer: "))
        fields[max(at, 1) : max(at, 1)] = new
        self.focus = new[0]

    def _remove(self, piece: Piece, field: Field) -> None:
        self.draft.remember()
        self.focus = piece.fields[max(piece.fields.index(field) - 1, 0)]
        piece.fields.remove(field)

    def _type(self, field: Field, value: str) -> None:
        self.draft.type(field, value)
        self._typed()

    def _field(self, piece: Piece, field: Field) -> Node:
        is_block, id = piece.name in BLOCKS, f"field-{field.id}"
        about = (BLOCKS[piece.name].keys if is_block else {}).get(field.key) or _PROSE[field.key]
        faults = [each for each, _, where in self.faults if where is field and piece.name != "text"]
        typed, value = partial(self._type, field), field.value
        more: dict[str, Any] = {"key": id, "id": id, "aria_describedby": f"{id}-help"}
        more |= {"data_any_turn": True, "data_focus": field is self.focus and "show"}
        more |= {"aria_invalid": any(each.stops for each in faults)}
        if options := _options(piece, field.key):
            box = select({value: value or "Choose…"} | options, value, typed, **more)
        elif field.key in ("title", "step", "picture"):
            box = el("input", type="text", value=value, on_input=typed, **more)
        else:
            rows = sum(1 + len(line) // 48 for line in value.split("\n"))
            hint = about.example and f"e.g. {about.example}"
            box = el("textarea", value, rows=rows, placeholder=hint, on_input=typed, **more)
        remove, away = partial(self._remove, piece, field), f"Remove {about.label}"
        notes = [not options and el("p.cl-fine", about.help)]
        notes += [el("p.cl-fault", said(f), data_stops=f.stops) for f in faults]
        return el(
            ".cl-field",
            el("label", about.label, for_=id),
            is_block and field.key and el("code", f"{field.key}:"),
            box,
            is_block and press("×", remove, key=f"remove {id}", aria_label=away, title=away),
            el("div", notes, id=f"{id}-help"),
            key=f"row {id}",
            data_kind=field.key,
        )

    def _more(self, piece: Piece, section: list[Field], before: Field | None) -> Child:
        """A menu of the keys that may be added to a block, or to one of its parts."""
        keys, has = BLOCKS[piece.name].keys, {each.key for each in section}
        names = [*PART_KEYS][1:] if "part" in has else [key for key in keys if key != "part"]
        free = {n: keys[n].label for n in names if n in REPEATS or n not in has}
        words = "Add to this part…" if "part" in has else "Add to this block…"
        insert = partial(self._insert, piece, before)
        return bool(free) and _menu(words, f"more {section[0].id}", free, insert)

    def _form(self, piece: Piece) -> Iterator[Child]:
        section: list[Field] = []
        for field in piece.fields:
            if field.key == "part":
                yield self._more(piece, section, field)
                section = []
            section.append(field)
            if field.key != "fence":
                yield self._field(piece, field)
            for fault, _, where in self.faults:
                if where is field and field.key == "fence":
                    yield el("p.cl-fault", said(fault), data_stops=fault.stops)
        ways: dict[str, Action] = {
            "Move up": partial(self._move, piece, -1),
            "Move down": partial(self._move, piece, 1),
            "Copy": lambda: self.add(GIVEN_ID.sub(f"q-{digest(self.draft.text)}", piece.text)),
            "Delete": partial(self._move, piece, None),
        }
        part = partial(self._insert, piece, None, "part")
        yield piece.name in BLOCKS and el(
            ".cl-lab-buttons",
            self._more(piece, section, None),
            piece.name == "question" and press("Add a part", part),
        )
        buttons = [press(words, way, key=f"{words} {piece.id}") for words, way in ways.items()]
        yield el(".cl-lab-buttons.cl-piece-tools", buttons)

    def draw(self, adding_picture: Node) -> Iterator[Child]:
        pieces = [] if self.draft.as_text else self.draft.pieces
        names = {
            name: _NAMES[name]
            for name in _NEW
            if name != "title" or "\n# " not in f"\n{self.draft.text}"
        }
        menu = _menu("Add a block…", "add", names, lambda name: self.add(_NEW[name]))
        adding = el(".cl-lab-buttons.cl-adding", menu, adding_picture, key="adding")
        if self.draft.as_text:
            yield self._field(whole := self.draft.pieces[0], whole.fields[0])
        for at, piece in enumerate(pieces):
            values = {each.key: each.value for each in piece.fields[::-1] if each.key != "fence"}
            gist = values.get("text") or ", ".join(filter(None, [*values.values()][::-1]))
            head = el(
                "button",
                el("b", _NAMES[piece.name]),
                any(where is piece for _, where, _ in self.faults) and el("i", "Check this"),
                at != self.at and el("span", gist[:120]),
                type="button",
                key=f"open {piece.id}",
                on_click=partial(self.go, piece),
                aria_expanded=at == self.at,
                data_any_turn=True,
            )
            form = at == self.at and el(".cl-lab-stack", self._form(piece))
            yield el(".cl-piece", head, form, key=f"piece {piece.id}", data_kind=piece.name)
            yield at == self.at and adding
        yield not pieces and adding


def _menu(words: str, key: str, choices: dict[str, str], choose: Action) -> Node:
    more = {"aria_label": words.rstrip("…"), "data_any_turn": True, "data_adds": True}
    return select(choices, None, choose, prompt=words, key=key, **more)


def _options(piece: Piece, key: str) -> dict[str, str]:
    """What a key may be, if that can be listed."""
    if piece.name == "experiment":
        from cardlab.screens.explorers.choices import Menus  # here, as it loads numpy

        menus = Menus({each.key.replace(" ", "_"): each.value for each in piece.fields})
        if menu := menus.get(key.replace(" ", "_")):
            return menu.options
    return {
        "name": {name: game.title for name, game in built_in().items()},
        "skill": {name: skill.title for name, skill in SKILLS.items()},
        "level": {str(level): f"{level}: {words}" for level, words in LEVELS.items()},
        **{name: {"yes": "yes", "no": "no"} for name in ("predict", "put back")},
    }.get(key, {})
