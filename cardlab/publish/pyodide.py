"""Fetch Pyodide, the Python that runs in browsers, and use it here under Node."""

import json
import re
import subprocess
import zipfile
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from cardlab.files.zips import unzipped, zipped
from cardlab.publish import cache, progress
from cardlab.publish.fetching import node_and_npm, npm_files
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted

VERSION = "314.0.8"
INTEGRITY = (
    "sha512-74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05d"
    "YB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
)
PYTHON = "3.14"
CACHE_TAG = "cpython-314"
PLATFORM = "pyemscripten_2026_0_wasm32"
STDLIB = "python_stdlib.zip"
DATA = Path(__file__).with_name("runtime_data")

_NEEDED = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", STDLIB)
_EXPORT = re.compile(r'(\w+)=Module\["\1"\]=wasmExports\["\w+"\];')
_FOR_SNAPSHOTS = ("_sbrk", "_emscripten_stack_get_base", "_emscripten_stack_get_end")


def as_released() -> dict[str, bytes]:
    files = npm_files("pyodide", VERSION, INTEGRITY)
    return {name: files[name] for name in _NEEDED}


def trimmed(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Without two things that slow its start, and that nothing uses.

    They are a variable for each function of Python's C API, and an address for each of OpenGL's.
    """
    script = files["pyodide.asm.mjs"].decode()
    uses = Counter(re.findall(r"[\w$]+", script + files["pyodide.mjs"].decode()))
    # Each is named once where it is declared, and twice where it is set.
    unused = {name for name in _EXPORT.findall(script) if uses[name] == 3} - {*_FOR_SNAPSHOTS}
    script = _EXPORT.sub(lambda found: "" if found[1] in unused else found[0], script)
    script = re.sub(r"\b(_\w+),", lambda found: "" if found[1] in unused else found[0], script)
    every = "of Object.entries(GOT)){if("
    script = script.replace(every, every + "!/^(emscripten_)?(gl|egl|alc?)[A-Z]/.test(symName)&&")
    return {**files, "pyodide.asm.mjs": script.encode()}


def command() -> list[str]:
    """Run among the `job_files`, it runs the job's main.py among the job's other files."""
    return [*node_and_npm()[0], "job.mjs"]


def job_files(runtime: Mapping[str, bytes], job: Mapping[str, bytes]) -> dict[str, bytes]:
    ours = {"job.zip": zipped(job, zipfile.ZIP_STORED), "job.mjs": (DATA / "job.mjs").read_bytes()}
    return {name: runtime[name] for name in _NEEDED} | ours


def run(runtime: Mapping[str, bytes], job: Mapping[str, bytes], *settings: str) -> bytes:
    """Run a job, and return the file `result` that it writes."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as bench:
        for name, content in job_files(runtime, job).items():
            Path(bench, name).write_bytes(content)
        done = subprocess.run([*command(), *settings], cwd=bench, capture_output=True, check=False)
        if done.returncode:
            said = (done.stdout + done.stderr).decode(errors="replace").strip()[-2000:]
            raise Refusal(
                f"The browser's Python stopped while {command()[0]} was running it. If that Node "
                f"is old, install a newer one. It said:\n{said}"
            )
        return Path(bench, "result").read_bytes()


def compiled(files: Mapping[str, bytes], place: str) -> dict[str, bytes]:
    """The .pyc of each module that has no syntax error. `place` is their folder in a browser."""
    script = (DATA / "compile_all.py").read_bytes()
    keys = {
        name: cache.key_of(INTEGRITY.encode(), script, (place + name).encode(), source)[:32]
        for name, source in files.items()
        if name.endswith(".py")
    }
    known = {key: code for key in keys.values() if (code := cache.read(f"pyc/{key}")) is not None}
    if new := {key: name for name, key in keys.items() if key not in known}:
        progress.announce(f"Compiling {counted(len(new), 'file')} for browsers.")
        paths = json.dumps({key: place + name for key, name in new.items()}).encode()
        job = {key: files[name] for key, name in new.items()}
        job |= {"main.py": script, "sources.json": paths}
        # Columns only underline a part of a line in a traceback, and are a fifth of the bytes.
        known |= unzipped(run(as_released(), job, "PYTHONNODEBUGRANGES=1"))
        for key in new:
            cache.write(f"pyc/{key}", known[key])
    return {name: known[key] for name, key in keys.items() if known[key]}
