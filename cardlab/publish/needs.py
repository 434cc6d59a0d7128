"""Find the files and packages that a teacher's code needs, by reading it."""

import ast
import os
import re
import sys
import warnings
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from importlib.util import find_spec
from pathlib import Path

from IPython.core.inputtransformer2 import TransformerManager

from cardlab.lessons.contents import visible_files
from cardlab.lessons.lesson import Lesson
from cardlab.lessons.notebook import is_lesson
from cardlab.lessons.plain.reading import text_in
from cardlab.publish.links import is_relative, links_in
from cardlab.publish.packages import providers
from cardlab.text.markdown import prose_html
from cardlab.text.refusal import Refusal

_INSTALLS = re.compile(r"(?m)^\s*[%!]\s*(?:\S+ -m )?(?:pip3?|conda|mamba|uv pip) install\b")
_LONGEST_PATH = 500


@dataclass
class Needs:
    source: Path  # the notebook
    # By the way from its folder, as the code spells it: a server minds the case of each letter.
    files: dict[str, bytes] = field(default_factory=dict)
    taken: list[Path] = field(default_factory=list)
    packages: set[str] = field(default_factory=set)
    libraries: list[Path] = field(default_factory=list)  # more folders that it imports from

    @property
    def folder(self) -> Path:
        return self.source.parent

    def take(self, names: Iterable[str]) -> None:
        """Take files that a run asked for. Where there is one module, there may be others."""
        paths = [path for name in sorted(names) if (path := file_at(self.folder, name))]
        modules = [p.parent if p.name == "__init__.py" else p for p in paths if p.suffix == ".py"]
        self.libraries += [module.parent for module in modules]
        for path in paths:
            self.add(path)
        for module in modules:
            self._import(module.stem)

    def read_lesson(self, lesson: Lesson) -> Lesson:
        """Note what its code needs. Returns it fit for any computer, and for anyone to read."""
        sources = {n: "" for n, cell in enumerate(lesson.cells) if cell.has("remove-cell")}
        for index, cell in enumerate(lesson.cells):
            if cell.kind == "code":
                where = f"Cell {index + 1} of {self.source.name}"
                sources[index] = self.read(_with_inline_plots(cell.source), where)
        return lesson.with_sources(sources)

    def read(self, code: str, where: str) -> str:
        """Note the files and modules that the code names. Returns it with paths for any system."""
        if _INSTALLS.search(code):
            raise Refusal(
                f"{where} installs a package, which would happen again for every visitor. "
                "Remove that line: the packages that a notebook imports are installed for it."
            )
        for node in ast.walk(_parsed(code)):
            if isinstance(node, ast.Constant) and isinstance(text := node.value, str):
                if self._is_windows_path(text):
                    code, text = _with_slashes(code, text), text.replace("\\", "/")
                self._name(text, where)
            elif isinstance(node, ast.JoinedStr):  # a picture's words may have a number in them
                whole = "".join(str(p.value) for p in node.values if isinstance(p, ast.Constant))
                if "![" in whole:
                    self._name(whole, where)
            elif isinstance(node, ast.Import):
                for alias in node.names:
                    self._import(alias.name)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                self._import(node.module)
        return code

    def add(self, path: Path) -> None:
        """Take a file, or all that is in a folder."""
        name, file = Path(os.path.relpath(path, self.folder)).as_posix(), as_on_disk(path) or path
        if path.is_dir():
            for inner in visible_files(path):
                self.add(path / inner)
        elif name not in self.files and path != self.source:
            self.files[name] = file.read_bytes()
            self.taken.append(file)
            if path.suffix == ".md" and is_lesson(file):  # for `cl.lesson`, with its pictures
                self.files[name] = text_in(file).encode()
            elif path.suffix == ".py":
                code = self.files[name].decode("utf-8-sig", "surrogateescape")
                self.files[name] = self.read(code, path.name).encode(errors="surrogateescape")

    def _is_windows_path(self, text: str) -> bool:
        """Whether it has backslashes, and is a path from the notebook's folder or starts one."""
        folder, _, start = text.replace("\\", "/").rpartition("/")
        if "\\" not in text or not folder or not is_relative(folder) or len(text) > _LONGEST_PATH:
            return False
        with suppress(OSError, ValueError):
            inside = (as_on_disk(self.folder / folder) or self.folder / folder).iterdir()
            return any(fnmatchcase(each.name.casefold(), f"{start.casefold()}*") for each in inside)
        return False

    def _name(self, text: str, where: str) -> None:
        if "<img" in text or "![" in text:  # a click may show it
            html = prose_html(re.sub(r"(?m)^[ \t]+", "", text))  # a question may indent its lines
            self.take(link for link, embedded in links_in(html) if embedded)
        elif not text.startswith("~/") and not Path(text).is_absolute():
            if path := file_at(self.folder, text):
                self.add(path)
        # Unlike Path's methods, these never raise, whatever the text is.
        elif len(Path(text).parts) > 1 and os.path.exists(os.path.expanduser(text)):  # noqa: PTH110, PTH111
            raise Refusal(
                f"{where} uses {text}, which is only on this computer. "
                "Put the file beside the notebook, and use just its name."
            )

    def _import(self, module: str) -> None:
        top = module.partition(".")[0]
        places = [self.folder, *self.libraries]
        for place in places:
            if (place / f"{top}.py").is_file():
                self.add(place / f"{top}.py")
                return
        if top in providers():
            self.packages.update(providers()[top][:1])
        elif top not in sys.stdlib_module_names and top != "cardlab":
            for place in places:
                for path in sorted((place / top).rglob("*.py")):
                    self.add(path)


def as_python(code: str) -> str:
    """A cell without the magics that only watch it, and with calls to IPython for the others."""
    code = re.sub(r"\A\s*%%(?:time|capture)\b.*|(?<![^\n])%time ", "", code)
    code = re.sub(r"(?m)^%(?:matplotlib|config|load_ext autoreload|autoreload)\b.*", "", code)
    return str(TransformerManager().transform_cell(code))  # type: ignore[no-untyped-call]


def _with_inline_plots(code: str) -> str:
    """Have Matplotlib draw in the page, and not in a window or with the old notebook's scripts."""
    working = "inline|agg" + ("|widget|ipympl" if find_spec("ipympl") else "")
    magic = r"""^[ \t]*%(?:matplotlib|pylab)[ \t]+|run_line_magic\(["']matplotlib["'], *["']"""
    code = re.sub(rf"(?mi)({magic})(?!(?:{working})\b)\w+", r"\1inline", code)
    return re.sub(
        r"""(?i)(\b(?:matplotlib|mpl)\.use\(["'])(?:nbagg|notebook|macosx|(?:tk|qt|wx|gtk)\w*)""",
        r"\1module://matplotlib_inline.backend_inline",
        code,
    )


def _with_slashes(code: str, path: str) -> str:
    """The code may have each of the path's backslashes once or twice."""
    pattern = r"\\{1,2}".join(map(re.escape, path.split("\\")))
    return re.sub(rf"(?<=['\"]){pattern}", lambda _: path.replace("\\", "/"), code)


def file_at(folder: Path, name: str) -> Path | None:
    """The file that a relative name leads to, spelt as in the name. Hidden files stay private."""
    parts = Path(name).parts
    if (
        len(name) > _LONGEST_PATH
        or Path(name).anchor
        or any(part.startswith(".") and part != ".." for part in parts)
    ):
        return None
    path = Path(os.path.normpath(folder / name))
    return path if os.path.isfile(as_on_disk(path) or path) else None  # noqa: PTH113


def as_on_disk(path: Path) -> Path | None:
    """What the path finds on a Mac or on Windows, where the case of its letters does not matter."""
    if os.path.exists(path):  # noqa: PTH110
        return path
    folder = path.parent != path and as_on_disk(path.parent)
    if not folder or not os.path.isdir(folder):  # noqa: PTH112
        return None
    alike = [each for each in folder.glob("*") if each.name.casefold() == path.name.casefold()]
    return alike[0] if len(alike) == 1 else None


def _parsed(code: str) -> ast.AST:
    with warnings.catch_warnings(action="ignore"):
        try:
            return ast.parse(as_python(re.sub(r"\A\s*%%timeit\b.*", "", code)))
        except (SyntaxError, ValueError):
            return ast.Module([], [])  # running the notebook will say what is wrong
