"""People's names, as they are typed."""

import re
import unicodedata

# Unicode counts these as letters and symbols, but they are drawn as nothing.
_BLANKS = re.compile("[\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159]")


def visible(typed: str) -> str:
    """The name without what cannot be seen, or "" if that leaves nothing."""
    # Control characters could hide a name, or turn the text around it backwards.
    kept = (c for c in typed if c.isspace() or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    name = " ".join(unicodedata.normalize("NFC", _BLANKS.sub(" ", "".join(kept))).split())
    return name if any(unicodedata.category(c)[0] in "LNPS" for c in name) else ""
