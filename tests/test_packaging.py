"""cardlab installs and runs away from its checkout, and its environment files agree."""

import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
import yaml

from tests.cli.servers import ANY_PORT, Server, fetch

ROOT = Path(__file__).parents[1]
SOURCES = ["cardlab", "notebooks", "pyproject.toml", "README.md", "LICENSE", ".gitignore"]


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize(
    ("file", "tools", "install"),
    [("environment.yml", ["nodejs>=22"], "-e ."), ("binder/environment.yml", [], "-e ..")],
)
def test_conda_environments_match_the_package(file, tools, install):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    listed = yaml.safe_load((ROOT / file).read_text(encoding="utf-8"))["dependencies"]
    assert listed == ["python=3.12", *project["dependencies"], *tools, "pip", {"pip": [install]}]
    assert not (ROOT / file).is_symlink()


@pytest.mark.skipif(not shutil.which("make"), reason="make is not installed.")
def test_make_says_when_python_will_not_do(tmp_path):
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    done = subprocess.run(
        ["make", "run", "PYTHON=false"], cwd=tmp_path, capture_output=True, text=True, check=False
    )
    assert done.returncode != 0
    assert "cardlab needs Python 3.11 or newer" in done.stdout
    assert not (tmp_path / ".venv").exists()


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A copy of the sources as they are now, committed or not."""
    folder = tmp_path_factory.mktemp("checkout")
    litter = shutil.ignore_patterns("__pycache__", ".*")
    for name in SOURCES:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, folder / name, ignore=litter)
        else:
            shutil.copy(ROOT / name, folder)
    return folder


@pytest.fixture(scope="module")
def wheel(checkout, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", folder, checkout)  # by way of the sdist
    (path,) = folder.glob("*.whl")
    return path


@pytest.fixture
def git_url(checkout, tmp_path):
    folder = shutil.copytree(checkout, tmp_path / "repository")
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@localhost"]
    run(*git, "init", cwd=folder)
    run(*git, "add", ".", cwd=folder)
    run(*git, "commit", "--no-gpg-sign", "--message", "Test", cwd=folder)
    return f"git+{folder.as_uri()}"


@pytest.mark.full
def test_the_wheel_holds_the_package_and_the_notebooks(checkout, wheel):
    def files(name):
        paths = (checkout / name).rglob("*")
        return {path.relative_to(checkout).as_posix() for path in paths if path.is_file()}

    with zipfile.ZipFile(wheel) as archive:
        shipped = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert shipped == files("cardlab") | {f"cardlab/{name}" for name in files("notebooks")}


@pytest.mark.full
@pytest.mark.parametrize("source", ["wheel", "git_url"])
def test_it_runs_once_installed(source, request, tmp_path):
    venv = tmp_path / ".venv"  # hidden, as most are, and Jupyter is wary of hidden folders
    scripts = venv / ("Scripts" if os.name == "nt" else "bin")
    run(sys.executable, "-m", "venv", venv)
    run(scripts / "python", "-m", "pip", "install", request.getfixturevalue(source))

    with Server([scripts / "cardlab", *ANY_PORT], tmp_path) as app:
        assert "games/cubic-battle.ipynb" in fetch(app.address)
        assert "widget-view+json" in fetch(app.page_url("games/cubic-battle.ipynb"))
        assert "cl-site" in fetch(f"{app.url}/voila/templates/cardlab/static/cardlab.css")
    with Server([scripts / "cardlab", "lab", *ANY_PORT], tmp_path) as lab:
        assert "JupyterLab" in fetch(lab.address)
    assert (tmp_path / "cardlab-notebooks/games/cubic-battle.ipynb").is_file()
    shutil.rmtree(venv)  # it is large, and pytest keeps its last few temporary folders


@pytest.mark.full
def test_an_installed_wheel_publishes_a_wheel_like_itself(wheel, tmp_path):
    def install(path, place):
        run(sys.executable, "-m", "pip", "install", "--no-index", "--no-deps", "-t", place, path)

    install(wheel, tmp_path / "first")
    # Python looks in the working folder first, so this is the installed copy.
    run(sys.executable, "-m", "cardlab", "publish", "../site", "--games=1", cwd=tmp_path / "first")
    published = tmp_path / "site" / wheel.name
    with zipfile.ZipFile(wheel) as built, zipfile.ZipFile(published) as packed:
        assert sorted(packed.namelist()) == sorted(built.namelist())
        differing = {Path(n).name for n in built.namelist() if built.read(n) != packed.read(n)}
    assert differing == {"RECORD", "WHEEL"}
    install(published, tmp_path / "second")
    assert (tmp_path / "second/cardlab/notebooks/index.ipynb").is_file()

    ours = yaml.safe_load((ROOT / "binder/environment.yml").read_text(encoding="utf-8"))
    theirs = yaml.safe_load((tmp_path / "site/environment.yml").read_text(encoding="utf-8"))
    assert theirs["dependencies"][:-1] == ours["dependencies"][:-1]
