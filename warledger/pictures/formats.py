"""The formats that a picture may come in, known by their first bytes."""

import re

SIGNATURE_BYTES = 12
# By Pillow's name for each.
SIGNATURES = {
    "JPEG": re.compile(rb"\xff\xd8\xff"),
    "PNG": re.compile(rb"\x89PNG\r\n\x1a\n"),
    "WEBP": re.compile(rb"RIFF.{4}WEBP", re.DOTALL),
    "HEIF": re.compile(rb".{4}ftyp(hei[cxms]|hev[cxms]|mif1|msf1)", re.DOTALL),
}
# A picture is stored as a JPEG, unless part of it is transparent.
STORED_TYPES = {"JPEG": "image/jpeg", "WEBP": "image/webp"}


def format_of(content: bytes) -> str | None:
    return next((name for name, pattern in SIGNATURES.items() if pattern.match(content)), None)
