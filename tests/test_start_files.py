"""The files to double-click. Nothing is really installed here."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from scripts import start

ROOT = Path(__file__).parents[1]


def test_each_has_its_own_systems_line_ends():
    windows = (ROOT / "start-windows.bat").read_bytes()
    assert windows.isascii()
    assert windows.count(b"\n") == windows.count(b"\r\n") > 0
    assert b"\r" not in (ROOT / "start-mac.command").read_bytes()


@pytest.mark.skipif(os.name == "nt", reason="It is a shell script.")
def test_the_macs_waits_after_an_error(tmp_path):
    (folder := tmp_path / "Mme Noël (1)" / "scripts").mkdir(parents=True)
    (folder / "start.py").write_text("raise SystemExit('It broke.')")
    file = shutil.copy(ROOT / "start-mac.command", folder.parent)
    path = {"PATH": f"{Path(start.sys.executable).parent}:{os.defpath}"}
    done = subprocess.run([file], input="\n", capture_output=True, text=True, env=path, check=False)
    assert (done.returncode, done.stderr) == (1, "It broke.\n")
    assert "Press Return" in done.stdout


def test_it_sets_up_at_first_after_an_update_and_after_being_cut_short(tmp_path, monkeypatch):
    done, python = [], tmp_path / "python"
    (tmp_path / "cardlab").mkdir()
    (tmp_path / "pyproject.toml").touch()
    for name, path in {"SOURCE": tmp_path, "PYTHON": python, "STAMP": tmp_path / "done"}.items():
        monkeypatch.setattr(start, name, path)
    monkeypatch.setattr(start.venv, "create", lambda *_, **__: (python.touch(), done.append("new")))

    def steps(pip=lambda *_, **__: done.append("pip")):
        monkeypatch.setattr(start.subprocess, "run", pip)
        done.clear()
        start.set_up()
        return done

    assert steps() == ["new", "pip"]
    assert steps() == []
    (tmp_path / "cardlab/a.py").write_text("1")
    assert steps() == ["pip"]
    (tmp_path / "cardlab/a.py").write_text("2")
    with pytest.raises(ZeroDivisionError):
        steps(lambda *_, **__: 1 / 0)
    assert steps() == ["new", "pip"]
