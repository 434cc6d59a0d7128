"""Fetch Pyodide, the Python that runs in browsers, and use it here under Node."""

import json
import subprocess
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path

from tqdm import tqdm

from cardlab.files.zips import unzipped, zipped
from cardlab.publish import cache
from cardlab.publish.fetching import node_and_npm, npm_files
from cardlab.text.refusal import Refusal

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

_SIZE = 6_487_361
_NEEDED = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", STDLIB)


def as_released() -> dict[str, bytes]:
    files = npm_files("pyodide", VERSION, INTEGRITY, _SIZE)
    return {name: files[name] for name in _NEEDED}


def command() -> list[str]:
    """Run among the `job_files`, it runs the job's main.py among the job's other files."""
    return [*node_and_npm()[0], "job.mjs"]


def job_files(runtime: Mapping[str, bytes], job: Mapping[str, bytes]) -> dict[str, bytes]:
    ours = {"job.zip": zipped(job, zipfile.ZIP_STORED), "job.mjs": (DATA / "job.mjs").read_bytes()}
    return {name: runtime[name] for name in _NEEDED} | ours


def run(
    runtime: Mapping[str, bytes], job: Mapping[str, bytes], on_line: Callable[[], object] = str
) -> bytes:
    """Run a job, and return the file `result` that it writes."""
    with cache.workbench() as bench:
        for name, content in job_files(runtime, job).items():
            (bench / name).write_bytes(content)
        said = []
        with subprocess.Popen(
            command(), cwd=bench, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        ) as process:
            try:
                for line in process.stdout or ():
                    said.append(line.decode(errors="replace"))
                    on_line()
                process.wait()
            finally:
                process.kill()
        if process.returncode:
            raise Refusal(
                f"The browser's Python stopped while {command()[0]} was running it. If that Node "
                f"is old, install a newer one. It said:\n{''.join(said).strip()[-2000:]}"
            )
        return (bench / "result").read_bytes()


def compiled(
    sources: Mapping[str, bytes], runtime: Callable[[], Mapping[str, bytes]]
) -> dict[str, bytes]:
    """The .pyc of each source, by its path in the browser. One with a syntax error gets b""."""
    script = (DATA / "compile_all.py").read_bytes()
    keys = {
        path: cache.key_of(INTEGRITY.encode(), script, path.encode(), source)[:32]
        for path, source in sources.items()
    }
    known = {key: code for key in keys.values() if (code := cache.read(f"pyc/{key}")) is not None}
    if new := {key: path for path, key in keys.items() if key not in known}:
        job = {key: sources[path] for key, path in new.items()}
        job |= {"main.py": script, "sources.json": json.dumps(new).encode()}
        files = runtime()
        with tqdm(
            desc="Compiling for browsers", total=len(new), unit=" files", leave=False, disable=None
        ) as bar:
            known |= unzipped(run(files, job, bar.update))
        for key in new:
            cache.write(f"pyc/{key}", known[key])
    return {path: known[key] for path, key in keys.items()}
