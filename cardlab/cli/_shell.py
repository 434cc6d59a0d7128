"""Write advice that can be pasted into this computer's terminal."""

import re
import shlex
import sys


def quoted(word: str) -> str:
    """One word of a command. cmd.exe takes single quotes for part of the word."""
    if sys.platform != "win32":
        return shlex.quote(word)
    return word if re.fullmatch(r"[\w./\\:-]+", word) else f'"{word}"'
