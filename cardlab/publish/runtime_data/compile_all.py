"""Run by Pyodide: compile each source that sources.json lists, with lines but no columns."""

import json
import marshal
import warnings
from importlib.util import MAGIC_NUMBER, source_hash
from pathlib import Path
from zipfile import ZipFile

UNCHECKED = (1).to_bytes(4, "little")  # so that a file's date does not matter

warnings.simplefilter("ignore")
with ZipFile("result", "w") as result:
    for key, name in json.loads(Path("sources.json").read_bytes()).items():
        source = Path(key).read_bytes()
        # The standard library's docstrings are a quarter of it. Pyodide reads its own.
        keep_docs = "site-packages" in name or "pyodide" in name
        try:
            code = compile(source, name, "exec", dont_inherit=True, optimize=0 if keep_docs else 2)
        except (SyntaxError, ValueError):
            result.writestr(key, b"")  # importing it will say what is wrong
        else:
            result.writestr(
                key, MAGIC_NUMBER + UNCHECKED + source_hash(source) + marshal.dumps(code)
            )
