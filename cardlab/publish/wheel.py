"""Pack the cardlab that is running into a wheel, with no build tool and no network."""

import base64
import hashlib
import io
import zipfile
from importlib.metadata import distribution

from cardlab.lessons.folders import PACKAGE, shipped_notebooks, visible_files

_WHEEL = b"Wheel-Version: 1.0\nGenerator: cardlab\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def wheel() -> tuple[str, bytes]:
    """Its file name and its content, which is the same each time."""
    installed = distribution("cardlab")
    stem = f"cardlab-{installed.version}"
    files = {
        f"{place}/{name.as_posix()}": (folder / name).read_bytes()
        for place, folder in (("cardlab", PACKAGE), ("cardlab/notebooks", shipped_notebooks()))
        for name in visible_files(folder)
    }
    # The installer's other records are left out, because they say where cardlab came from.
    licences = [f"licenses/{name}" for name in installed.metadata.get_all("License-File", [])]
    for name in ("METADATA", "entry_points.txt", *licences):
        files[f"{stem}.dist-info/{name}"] = (installed.read_text(name) or "").encode()
    files[f"{stem}.dist-info/WHEEL"] = _WHEEL
    record = f"{stem}.dist-info/RECORD"
    rows = [f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in files.items()]
    files[record] = "".join([*rows, f"{record},,\n"]).encode()

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return f"{stem}-py3-none-any.whl", packed.getvalue()


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
