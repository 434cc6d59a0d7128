"""What the two files to double-click run: it sets cardlab up if need be, and then starts it."""

import hashlib
import os
import signal
import sqlite3
import subprocess
import sys
import venv
from contextlib import closing
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1]
# Not beside the source, which may be synced to a cloud, or too deep for Windows' longest path.
HOME = Path.home() / ".cardlab-python"
PYTHON = HOME / "env" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = HOME / "finished.txt"


def edition() -> str:
    """A digest of all that is installed from here."""
    digest = hashlib.sha256((SOURCE / "pyproject.toml").read_bytes())
    for path in sorted([*SOURCE.glob("cardlab/**/*.*"), *SOURCE.glob("notebooks/**/*.*")]):
        if path.is_file() and path.suffix != ".pyc" and not path.name.startswith("."):
            digest.update(os.fsencode(path.relative_to(SOURCE)) + path.read_bytes())
    return digest.hexdigest()


def set_up() -> None:
    wanted = [ascii([sys.base_prefix, sys.version]), edition()]
    done = STAMP.read_text("ascii").splitlines() if STAMP.exists() and PYTHON.exists() else []
    if done == wanted:
        return
    print("Setting cardlab up. This needs the internet, and takes a few minutes.", flush=True)
    STAMP.unlink(missing_ok=True)
    if done[:1] != wanted[:1]:  # it is new, was cut short, or was made by another Python
        venv.create(HOME / "env", clear=True, symlinks=os.name != "nt", with_pip=True)
    pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--prefer-binary"]
    subprocess.run([PYTHON, *pip, ".[static]"], cwd=SOURCE, check=True)
    STAMP.write_text("\n".join(wanted), "ascii")


def main() -> int | str:
    try:
        HOME.mkdir(exist_ok=True)
        # A second double-click waits here. The lock ends with its process, however that ends.
        with closing(sqlite3.connect(HOME / "lock", timeout=3600)) as lock:
            print("Starting cardlab. Keep this window open while you use it.", flush=True)
            lock.execute("BEGIN EXCLUSIVE")
            set_up()
    except (OSError, sqlite3.Error, subprocess.CalledProcessError, KeyboardInterrupt) as error:
        return f"{error}\n\nThe set-up did not finish. Check that you are online, and start again."
    signal.signal(signal.SIGINT, lambda *_: None)  # cardlab hears Ctrl-C too, and stops in order
    return subprocess.call([PYTHON, "-P", "-m", "cardlab", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
