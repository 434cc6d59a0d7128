"""Find the files and packages that a teacher's code needs, by reading it."""

import ast
import os
import re
import sys
import warnings
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import packages_distributions
from pathlib import Path

from IPython.core.inputtransformer2 import TransformerManager

from cardlab.cli._errors import CommandError
from cardlab.cli._files import visible_files

_INSTALLS = re.compile(r"(?m)^\s*[%!]\s*(?:\S+ -m )?(?:pip3?|conda|mamba|uv pip) install\b")
_providers = cache(packages_distributions)


@dataclass
class Needs:
    folder: Path  # the notebook's, where its code runs
    files: set[Path] = field(default_factory=set)
    packages: set[str] = field(default_factory=set)

    def read(self, code: str, where: str) -> None:
        """Note each file that the code names and each module that it imports."""
        if _INSTALLS.search(code):
            raise CommandError(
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
        elif path not in self.files:
            self.files.add(path)
            if path.suffix == ".py":
                self.read(path.read_text(encoding="utf-8-sig", errors="replace"), path.name)

    def _name(self, text: str, where: str) -> None:
        if not text.startswith("~/") and not Path(text).is_absolute():
            if path := file_at(self.folder, text):
                self.add(path)
        # Unlike Path's methods, these never raise, whatever the text is.
        elif len(Path(text).parts) > 1 and os.path.exists(os.path.expanduser(text)):  # noqa: PTH110, PTH111
            raise CommandError(
                f"{where} uses {text}, which is only on this computer. "
                "Put the file beside the notebook, and use just its name."
            )

    def _import(self, module: str) -> None:
        top = module.partition(".")[0]
        if (self.folder / f"{top}.py").is_file():
            self.add(self.folder / f"{top}.py")
        elif top in _providers():
            self.packages.update(_providers()[top][:1])
        elif top not in sys.stdlib_module_names and top != "cardlab":
            for path in sorted((self.folder / top).rglob("*.py")):
                self.add(path)


def file_at(folder: Path, name: str) -> Path | None:
    """The file that a relative name leads to. Hidden files are private, and are never found."""
    parts = Path(name).parts
    if Path(name).anchor or any(part.startswith(".") and part != ".." for part in parts):
        return None
    path = Path(os.path.normpath(folder / name))
    return path if os.path.isfile(path) else None  # noqa: PTH113


def _parsed(code: str) -> ast.AST:
    with warnings.catch_warnings(action="ignore"):
        try:
            # The Python inside a %%time cell would otherwise be one long string.
            code = re.sub(r"\A\s*%%(?:time|timeit|capture)\b.*", "", code)
            return ast.parse(TransformerManager().transform_cell(code))  # type: ignore[no-untyped-call]
        except (SyntaxError, ValueError):
            return ast.Module([], [])  # running the notebook will say what is wrong
