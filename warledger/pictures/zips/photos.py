"""Takes the pictures out of a zip. None is trusted, whoever made the zip."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from warledger.core.bounds import batches
from warledger.core.facts import Refused
from warledger.ledger.archives.document import bad
from warledger.pictures import limits
from warledger.pictures.photos import Photo, read_photo
from warledger.pictures.zips.manifest import ArchivedPicture
from warledger.pictures.zips.reading import CampaignZip

# Starting the checker takes as long as checking ten pictures.
CHECKED_AT_ONCE = 100
# Each takes as long as an upload.
MAX_CONVERTED = 100


def read_photos(campaign_zip: CampaignZip, pictures: list[ArchivedPicture]) -> Iterator[Photo]:
    """A photo for each picture, in order. Only one is in memory at a time."""
    converted = 0
    for batch in batches(pictures, CHECKED_AT_ONCE):
        # On Windows, a virus scanner may still have one of the files open.
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder_name:
            folder = Path(folder_name)
            for number, picture in enumerate(batch):
                _unpack(campaign_zip, picture.file, folder / f"{number}.display")
                _unpack(campaign_zip, picture.small_file, folder / f"{number}.small")
            descriptions = _check(folder)
            for number, picture in enumerate(batch):
                display = folder / f"{number}.display"
                photo = _as_stored(display, folder / f"{number}.small", descriptions)
                if photo is None:
                    converted += 1
                    _require_few(converted)
                    photo = _convert(display, picture.file)
                yield photo


def _unpack(campaign_zip: CampaignZip, name: str, path: Path) -> None:
    with path.open("wb") as file:
        campaign_zip.unpack(name, file, limits.MAX_BYTES)


def _check(folder: Path) -> dict[str, Any]:
    command = [sys.executable, "-Pm", "warledger.pictures.zip_checker", str(folder)]
    try:
        answer = subprocess.check_output(command, timeout=2 * limits.MAX_SECONDS)
    except subprocess.SubprocessError as error:
        raise bad("This server ran out of time or memory reading the zip’s pictures.") from error
    return dict(json.loads(answer))


def _as_stored(display: Path, small: Path, descriptions: dict[str, Any]) -> Photo | None:
    """The two files as they are, if the converter could have written them."""
    of_display = descriptions[display.name]
    of_small = descriptions[small.name]
    if not (of_display and of_small) or of_display["content_type"] != of_small["content_type"]:
        return None
    if max(of_small["width"], of_small["height"]) > limits.SMALL_SIDE:
        return None
    return Photo(display.read_bytes(), small.read_bytes(), **of_display)


def _require_few(converted: int) -> None:
    if converted > MAX_CONVERTED:
        raise bad(
            f"More than {MAX_CONVERTED} of the zip’s pictures were changed after it was "
            "downloaded. Restore it as it was, and add the changed pictures afterwards."
        )


def _convert(path: Path, name: str) -> Photo:
    try:
        with path.open("rb") as file:
            return read_photo(file)
    except Refused as refusal:
        raise bad(f"The zip’s “{name}” cannot be used. {refusal}") from refusal
