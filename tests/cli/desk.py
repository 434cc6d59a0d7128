"""Plain `cardlab`, on a folder whose desk has just the class and the build."""

import sys

from tests.cli.servers import ANY_PORT, Server, write_notebook

CELL = "import cardlab as cl\ncl.class_and_site()"
HAS_TOKEN = "import os\nprint('Has the token:', bool(os.environ['HTTP_CARDLAB_TOKEN']))"
LESSON = """# Two counters

## One

```question
let: r = 3 to 7
text: A bag holds @r red and 2 blue counters. What is the chance of red?
answer: r/(r + 2)
```
"""


def plain_cardlab(home, **env):
    """Its temporary files are in `home`/tmp, and its classes in `home`/kept."""
    for name in ("desk", "other"):
        write_notebook(home / f"{name}.ipynb", CELL, HAS_TOKEN, heading="The desk")
    (home / "tmp").mkdir()
    script = (
        "from pathlib import Path; from cardlab.cli import _serve, main; "
        f"_serve.NOTEBOOKS = Path.cwd(); main({ANY_PORT!r})"
    )
    env |= {"TMPDIR": str(home / "tmp"), "CARDLAB_DATA": str(home / "kept")}
    return Server([sys.executable, "-c", script], home, env)
