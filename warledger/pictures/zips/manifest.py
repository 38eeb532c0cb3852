"""The list that says what each picture in a zip shows."""

from typing import Annotated, Literal
from uuid import UUID

from pydantic import AwareDatetime, Field

from warledger.core.facts import Value
from warledger.models import Picture
from warledger.models.pictures import CAPTION_LENGTH
from warledger.pictures import limits

DOCUMENT = "archive.json"
MANIFEST = "pictures.json"
FOLDER = "pictures"
MAX_MANIFEST_BYTES = 10 * limits.MB

FileName = Annotated[str, Field(max_length=200)]


class ArchivedPicture(Value):
    file: FileName
    # Both sizes travel, so that a restored campaign takes exactly as much of its quota.
    small_file: FileName
    kind: Picture.Kind
    # An id in the archive document. None for the campaign and its map.
    subject: UUID | None
    seat_id: UUID | None
    caption: Annotated[str, Field(max_length=CAPTION_LENGTH, pattern=r"^[^\x00]*$")]
    created: AwareDatetime


class Manifest(Value):
    version: Literal[1] = 1
    pictures: Annotated[list[ArchivedPicture], Field(max_length=limits.MAX_IN_A_CAMPAIGN)]
