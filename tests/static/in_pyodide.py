"""Run Python in the very runtime that a site carries, under Node."""

import json

from cardlab.publish import pyodide
from cardlab.publish.runtime import cardlab_zip, runtime_files

FOR_LESSONS = ("numpy.zip", "tqdm.zip", "multiprocessing.zip", "mistune.zip", "latex2mathml.zip")
UNPACK = """
import pathlib, site, sys, zipfile
for packed in pathlib.Path("zips").iterdir():
    zipfile.ZipFile(packed).extractall(site.getsitepackages()[0])
sys.path.insert(0, "/job")
"""


def in_pyodide(code, files=None, zips=FOR_LESSONS):
    """The code runs among the files, with cardlab and the zips, and writes JSON to `result`."""
    runtime = runtime_files()
    job = {f"zips/{name}": runtime[name] for name in zips} | {"zips/cardlab.zip": cardlab_zip()}
    job |= {"main.py": (UNPACK + code).encode(), **(files or {})}
    return json.loads(pyodide.run(runtime, job))
