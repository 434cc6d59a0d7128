"""The site's icon as a PNG, which is what a phone's home screen needs."""

import zlib

import numpy as np

GREEN = (0x17, 0x79, 0x5E)
_GOLD, _WHITE = (0xE9, 0xA8, 0x20), (0xFF, 0xFF, 0xFF)
_SQUARE = 48  # the header's icon is 32 units wide, and a phone may crop this one to a circle


def icon(size: int) -> bytes:
    """The two cards of the header's icon, on white."""
    unit = _SQUARE / size
    along = (np.arange(size) + 0.5) * unit - (_SQUARE - 32) / 2
    points = along + 1j * along[:, None]

    def around(centre: complex, degrees: float) -> tuple[np.ndarray, np.ndarray]:
        turned = (points - centre) * np.exp(-1j * np.radians(degrees))
        return abs(turned.real), abs(turned.imag)

    def outside_card(x: np.ndarray, y: np.ndarray) -> np.ndarray:
        return np.asarray(np.hypot(np.maximum(x - 5, 0), np.maximum(y - 8.3, 0)) - 3)

    x, y = around(20 + 15.5j, 10)
    shapes = [
        (outside_card(*around(12 + 17j, -14)), _GOLD),
        (outside_card(x, y), GREEN),
        ((x / 4 + y / 5.5 - 1) * 3.2, _WHITE),
    ]
    pixels = np.full((size, size, 3), 255.0)
    for distance, colour in shapes:
        pixels += np.clip(0.5 - distance / unit, 0, 1)[..., None] * (colour - pixels)
    rows = b"".join(b"\0" + row.tobytes() for row in pixels.round().astype(np.uint8))
    header = size.to_bytes(4) * 2 + bytes([8, 2, 0, 0, 0])  # 8 bits each of red, green and blue
    chunks = [b"IHDR" + header, b"IDAT" + zlib.compress(rows, 9), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks
    )
