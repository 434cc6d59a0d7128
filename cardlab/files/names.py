"""Which names a file can have on Windows, the strictest of the systems."""

import re

_FORBIDDEN = r"""[<>:"/\\|?*\x00-\x1f]"""
_DEVICE = re.compile(r"(CON|PRN|AUX|NUL|CON(IN|OUT)\$|(COM|LPT)[0-9¹²³]) *(\.|$)", re.IGNORECASE)


def is_reserved(name: str) -> bool:
    """Whether Windows would refuse this name, alter it, or take it for a device.

    >>> [is_reserved(name) for name in ("Aux .csv", "9:30.csv", "Year 9.", "Auxiliary.csv")]
    [True, True, True, False]
    """
    return bool(_DEVICE.match(name) or re.search(_FORBIDDEN, name) or name.endswith((".", " ")))


def hyphenated(title: str) -> str:
    """Its words, for a file's name."""
    return "-".join(re.findall(r"\w+", title))
