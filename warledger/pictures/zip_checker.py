"""A program that says which files in a folder are pictures as the converter writes them.

Such a picture has nothing to strip, turn or resize, so a zip's copy is stored as it is and loses no
quality. Like the converter, this decodes in a process of its own.
"""

import json
import re
import sys
from io import BytesIO
from pathlib import Path
from typing import Any

from PIL import Image

from warledger.pictures import limits
from warledger.pictures.formats import STORED_TYPES, format_of

# Above what the converter makes of pure noise.
MAX_BYTES = 8 * limits.MB
# The start of the image, and a JFIF header with no resolution or thumbnail.
JPEG_START = b"\xff\xd8\xff\xe0\x00\x10JFIF\x00\x01\x01\x00\x00\x01\x00\x01\x00\x00"
# The markers of quantisation tables, a baseline frame and Huffman tables.
JPEG_TABLES = (b"\xff\xdb", b"\xff\xc0", b"\xff\xc4")
JPEG_SCAN = b"\xff\xda"
JPEG_END = b"\xff\xd9"
JPEG_MARKER = re.compile(rb"\xff[^\x00]")
RIFF_HEADER_BYTES = 12
WEBP_SIDES_AT = (24, 27)
# The canvas, its transparency and its colours.
WEBP_CHUNKS = (b"VP8X", b"ALPH", b"VP8 ")


def describe(path: Path) -> dict[str, Any] | None:
    """None for a file that has to go through the converter."""
    if path.stat().st_size > MAX_BYTES:
        return None
    content = path.read_bytes()
    stored_format = format_of(content)
    if stored_format not in STORED_TYPES:
        return None
    is_bare = _is_bare_jpeg if stored_format == "JPEG" else _is_bare_webp
    if not is_bare(content):
        return None
    try:
        with Image.open(BytesIO(content), formats=[stored_format]) as picture:
            if max(picture.size) > limits.DISPLAY_SIDE or picture.mode not in ("RGB", "RGBA"):
                return None
            picture.load()
    except Exception:
        # Decoders raise errors of many kinds. The converter will say what is wrong.
        return None
    content_type = STORED_TYPES[stored_format]
    return {"content_type": content_type, "width": picture.width, "height": picture.height}


def _is_bare_jpeg(content: bytes) -> bool:
    """Whether it is tables and one scan, with nothing before, between or after them."""
    if not content.startswith(JPEG_START):
        return False
    position = len(JPEG_START)
    while content.startswith(JPEG_TABLES, position):
        position += 2 + int.from_bytes(content[position + 2 : position + 4], "big")
    if not content.startswith(JPEG_SCAN, position):
        return False
    next_marker = JPEG_MARKER.search(content, position + len(JPEG_SCAN))
    return next_marker is not None and content[next_marker.start() :] == JPEG_END


def _is_bare_webp(content: bytes) -> bool:
    # Pillow reserves the whole canvas as it opens the file. The header gives each side less one.
    sides = (int.from_bytes(content[start : start + 3], "little") + 1 for start in WEBP_SIDES_AT)
    if max(sides) > limits.DISPLAY_SIDE:
        return False
    position = RIFF_HEADER_BYTES
    for name in WEBP_CHUNKS:
        if not content.startswith(name, position):
            return False
        length = int.from_bytes(content[position + 4 : position + 8], "little")
        position += 8 + length + length % 2
    return position == len(content)


if __name__ == "__main__":
    json.dump({path.name: describe(path) for path in Path(sys.argv[1]).iterdir()}, sys.stdout)
