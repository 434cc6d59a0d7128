"""A static site holds compiled modules, and none of their source."""

import compileall
import shutil
import subprocess
import sys
from pathlib import Path

import cardlab as cl


def test_the_bank_is_whole_without_its_source(tmp_path):
    shutil.copytree(Path(cl.__file__).parent, tmp_path / "cardlab")
    folder = tmp_path / "cardlab/course/bank"
    compileall.compile_dir(folder, legacy=True, quiet=1)
    for source in folder.glob("*.py"):
        source.unlink()
    code = "import cardlab as cl; print(len(cl.bank()), cl.course.bank.__file__[-4:])"
    said = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert said.split() == [str(len(cl.bank())), ".pyc"]
