"""Makes a folder look, to Python, as though packages of games were installed in it."""

import os
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]
EXAMPLE = ROOT / "examples/fifteen"


def installed(folder, **others):
    """The environment in which the example and these other entry points are found."""
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    points = project["entry-points"]["cardlab.games"] | others
    info = folder / "games-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: games\nVersion: 1.0\n")
    lines = [f"{name} = {target}" for name, target in points.items()]
    (info / "entry_points.txt").write_text("\n".join(["[cardlab.games]", *lines]))
    return {"PYTHONPATH": os.pathsep.join(map(str, [ROOT, EXAMPLE, folder]))}
