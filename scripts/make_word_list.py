"""Make the word list from Debian's `scowl` package: python scripts/make_word_list.py"""

import re
import sys
import tomllib
import unicodedata
from fnmatch import translate
from itertools import product
from pathlib import Path

from cardlab.games._wordlist import FILE, LAST_RESORT, consonants

SCOWL = Path("/usr/share/dict/scowl")
NOTICES = Path("/usr/share/doc/scowl/copyright")
FILTER = Path(__file__).with_name("word_filter.toml")
SIZES = (10, 20, 35, 40, 50)
# SCOWL keeps names, abbreviations and contractions in other files than these.
SPELLINGS = ("english", "american", "british", "british_z", "variant_1", "british_variant_1")
PREFACE = """\
words.txt is a modified version of SCOWL: a filtered subset of its word lists up to size 50, with
accents removed and some sizes changed. It is made by cardlab's scripts/make_word_list.py.
SCOWL's notices follow, as Debian's scowl package gives them.

"""


def scowl_words() -> dict[str, int]:
    """Each plain word, with the smallest size that holds it."""
    sizes: dict[str, int] = {}
    for size, spelling in product(SIZES, SPELLINGS):
        for entry in (SCOWL / f"{spelling}-words.{size}").read_text(encoding="utf-8").split():
            word = unicodedata.normalize("NFD", entry).encode("ascii", "ignore").decode()
            if re.fullmatch("a|i|[a-z]{2,}", word):
                sizes.setdefault(word, size)
    return sizes


def with_endings(word: str) -> list[str]:
    stems = (word, word.removesuffix("e"), word + word[-1])
    return [word, f"{word}s", f"{word}es", *(a + b for a, b in product(stems, ("ed", "ing")))]


def matcher(groups: dict[str, str]) -> re.Pattern[str]:
    patterns = []
    for entry in " ".join(groups.values()).split():
        patterns += with_endings(entry[:-1]) if entry.endswith("+") else [entry]
    return re.compile("|".join(map(translate, patterns)))


def word_list() -> str:
    labels = tomllib.loads(FILTER.read_text(encoding="utf-8"))
    left_out, last_resort = matcher(labels["left_out"]), matcher(labels["last_resort"])
    # In order of their consonants, which is how the games look words up.
    entries = sorted(
        (consonants(word), LAST_RESORT if last_resort.match(word) else size, len(word), word)
        for word, size in scowl_words().items()
        if not left_out.match(word)
    )
    return "".join(f"{word} {size}\n" for _, size, _, word in entries)


if __name__ == "__main__":
    if not SCOWL.is_dir():
        sys.exit("Install SCOWL first: apt-get install scowl")
    FILE.write_text(word_list(), encoding="utf-8", newline="\n")
    notices = PREFACE + NOTICES.read_text(encoding="utf-8")
    FILE.with_name("NOTICE").write_text(notices, encoding="utf-8", newline="\n")
