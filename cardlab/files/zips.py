"""Zips whose bytes depend only on the files in them."""

import io
import zipfile
from collections.abc import Mapping


def zipped(files: Mapping[str, bytes], method: int = zipfile.ZIP_DEFLATED) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, even on Windows
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, files[name], method)
    return packed.getvalue()


def unzipped(packed: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        return {e.filename: archive.read(e) for e in archive.infolist() if not e.is_dir()}
