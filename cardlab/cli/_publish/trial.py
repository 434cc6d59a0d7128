"""Run a site's notebooks, as a visit would, and say which fail."""

import asyncio
import os
import re
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

from cardlab.cli._jupyter import ThisPython

CELL_SECONDS = 120
_AT_ONCE = min(4, os.cpu_count() or 1)
_ADVICE = {
    "FileNotFoundError": "If the file is beside the notebook, add it or its folder with --files.",
    "ModuleNotFoundError": "Install it in the Python that runs cardlab.",
    "StdinNotImplementedError": "A web page cannot answer input(). Use a widget.",
}


def failures(files: Mapping[str, bytes], pages: list[str]) -> dict[str, str]:
    """What went wrong in each page that fails. They run in a copy, which is thrown away."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        for name, content in files.items():
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, name).write_bytes(content)
        problems = asyncio.run(_run_all([Path(scratch, page) for page in pages]))
    return {page: problem for page, problem in zip(pages, problems, strict=True) if problem}


async def _run_all(paths: list[Path]) -> list[str]:
    room = asyncio.Semaphore(_AT_ONCE)

    async def run(path: Path) -> str:
        async with room:
            return await _problem(path)

    return await asyncio.gather(*map(run, paths))


async def _problem(path: Path) -> str:
    kernel = AsyncKernelManager(kernel_spec_manager=ThisPython())
    book = nbformat.read(path, as_version=4)  # type: ignore[no-untyped-call]
    client = NotebookClient(book, km=kernel, timeout=CELL_SECONDS)
    where = ""
    try:
        quiet: dict[str, Any] = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        await client.async_start_new_kernel(cwd=str(path.parent), **quiet)
        await client.async_start_new_kernel_client()
        client.reset_execution_trackers()
        for index, cell in enumerate(book.cells):
            where = f"cell {index + 1}"
            await client.async_execute_cell(cell, index)
    except CellExecutionError as error:
        said = re.sub(r"\x1b\[[\d;]*m", "", error.evalue).strip()
        return f"{where}: {error.ename}: {said} {_ADVICE.get(error.ename, '')}".strip()
    except CellTimeoutError:
        return f"{where} was still running after {CELL_SECONDS} seconds."
    except DeadKernelError:
        return f"{where} stopped Python."
    finally:
        if client.kc:
            client.kc.stop_channels()
        if kernel.has_kernel:
            await kernel.shutdown_kernel(now=True)
    return ""
