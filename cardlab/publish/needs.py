"""Find the files and packages that a teacher's code needs, by reading it."""

import ast
import os
import re
import sys
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from IPython.core.inputtransformer2 import TransformerManager

from cardlab.lessons.folders import visible_files
from cardlab.publish.links import PICTURES, links_in
from cardlab.publish.packages import providers
from cardlab.text.refusal import Refusal

_INSTALLS = re.compile(r"(?m)^\s*[%!]\s*(?:\S+ -m )?(?:pip3?|conda|mamba|uv pip) install\b")
_LONGEST_PATH = 500


@dataclass
class Needs:
    folder: Path  # the notebook's, where its code runs
    # By spelling: Windows takes two paths that differ in case for one, and a server does not.
    files: dict[str, Path] = field(default_factory=dict)
    packages: set[str] = field(default_factory=set)
    libraries: list[Path] = field(default_factory=list)  # more folders that it imports from

    def take(self, names: Iterable[str]) -> None:
        """Take files that a run asked for. Where there is one module, there may be others."""
        paths = [path for name in sorted(names) if (path := file_at(self.folder, name))]
        modules = [p.parent if p.name == "__init__.py" else p for p in paths if p.suffix == ".py"]
        self.libraries += [module.parent for module in modules]
        for path in paths:
            self.add(path)
        for module in modules:
            self._import(module.stem)

    def read(self, code: str, where: str) -> None:
        """Note each file that the code names and each module that it imports."""
        if _INSTALLS.search(code):
            raise Refusal(
                f"{where} installs a package, which would happen again for every visitor. "
                "Remove that line: the packages that a notebook imports are installed for it."
            )
        for node in ast.walk(_parsed(code)):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                self._name(node.value, where)
            elif isinstance(node, ast.Import):
                for alias in node.names:
                    self._import(alias.name)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                self._import(node.module)

    def add(self, path: Path) -> None:
        """Take a file, or all that is in a folder."""
        if path.is_dir():
            for name in visible_files(path):
                self.add(path / name)
        elif str(path) not in self.files:
            self.files[str(path)] = path
            if path.suffix == ".py":
                file = as_on_disk(path) or path
                self.read(file.read_text(encoding="utf-8-sig", errors="replace"), path.name)

    def _name(self, text: str, where: str) -> None:
        if "<img" in text or "![" in text:
            links = links_in(text, markdown="![" in text)
            self.take(link for link, _ in links if link.lower().endswith(PICTURES))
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
            # The Python inside a %%time cell would otherwise be one long string.
            code = re.sub(r"\A\s*%%(?:time|timeit|capture)\b.*", "", code)
            return ast.parse(TransformerManager().transform_cell(code))  # type: ignore[no-untyped-call]
        except (SyntaxError, ValueError):
            return ast.Module([], [])  # running the notebook will say what is wrong
