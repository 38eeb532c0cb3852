"""Reads an uploaded photo. That can take seconds, so it is done before any lock or transaction."""

import json
import logging
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from django.conf import settings
from filelock import FileLock, Timeout

from warledger.core.facts import Refused
from warledger.pictures import limits
from warledger.pictures.formats import SIGNATURE_BYTES, format_of

logger = logging.getLogger(__name__)

SEND_SMALLER = "Send a smaller copy, or a JPEG."
REFUSALS = {
    "bytes": f"A picture is at most {limits.MAX_BYTES // limits.MB} MB. Send a smaller copy.",
    "pixels": (
        "This picture is {size} pixels. A picture is at most "
        f"{limits.MAX_PIXELS // limits.MEGAPIXEL} megapixels, "
        f"and {limits.MAX_SIDE:,} pixels on a side. Send a smaller copy."
    ),
    "format": "This file is not a JPEG, PNG or WebP picture.",
    "heic": (
        "This is a HEIC photo, and this site is installed without its HEIC extra. "
        "Send it as a JPEG, or ask the host to add the extra."
    ),
    "damaged": "This picture is damaged or cut short. Save it again, and send the new copy.",
    "memory": f"This server has too little memory to read this picture. {SEND_SMALLER}",
    "time": f"This picture took more than {limits.MAX_SECONDS} seconds to read. {SEND_SMALLER}",
    "busy": "The server is busy with other pictures. Send this one again in a moment.",
}


@dataclass(frozen=True)
class Photo:
    """A picture's bytes as they are stored: upright, in sRGB and with no metadata."""

    display: bytes
    small: bytes
    content_type: str
    width: int
    height: int

    @property
    def size(self) -> int:
        return len(self.display) + len(self.small)


def read_photo(upload: IO[bytes]) -> Photo:
    source_format = _checked_format(upload)
    # On Windows, a virus scanner may still have one of the files open.
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder_name:
        folder = Path(folder_name)
        with (folder / "source").open("wb") as source:
            shutil.copyfileobj(upload, source)
        upload.seek(0)
        answer = _convert(folder, source_format)
        if fault := answer.pop("fault", None):
            raise _refusal(fault, **answer)
        return Photo((folder / "display").read_bytes(), (folder / "small").read_bytes(), **answer)


def _checked_format(upload: IO[bytes]) -> str:
    upload.seek(0, os.SEEK_END)
    if upload.tell() > limits.MAX_BYTES:
        raise _refusal("bytes")
    upload.seek(0)
    source_format = format_of(upload.read(SIGNATURE_BYTES))
    upload.seek(0)
    if source_format is None:
        raise _refusal("format")
    if source_format == "HEIF" and not find_spec("pillow_heif"):
        raise _refusal("heic")
    return source_format


def _convert(folder: Path, source_format: str) -> dict[str, Any]:
    """The converter's answer. All the workers of one server take turns to run it."""
    command = [sys.executable, "-Pm", "warledger.pictures.converter", source_format, str(folder)]
    turn = FileLock(settings.DATA_DIR / "pictures.lock", timeout=limits.MAX_SECONDS)
    try:
        with turn, (folder / "source").open("rb") as source:
            finished = subprocess.run(
                command, stdin=source, capture_output=True, timeout=limits.MAX_SECONDS, check=True
            )
    except Timeout:
        return {"fault": "busy"}
    except subprocess.TimeoutExpired:
        return {"fault": "time"}
    except subprocess.CalledProcessError as error:
        # Most often the system has killed it for its memory.
        logger.error("The picture converter ended with %s: %s", error.returncode, error.stderr)
        return {"fault": "memory"}
    return dict(json.loads(finished.stdout))


def _refusal(fault: str, **details: str) -> Refused:
    return Refused.outright(f"picture-{fault}", REFUSALS[fault].format(**details), "file")
