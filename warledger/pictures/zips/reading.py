"""Finds a campaign's files in a zip, however it was zipped, and unpacks them within limits."""

import json
import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from django.conf import settings
from pydantic import ValidationError

from warledger.core.bounds import load_json
from warledger.ledger import archives
from warledger.ledger.archives.document import bad, damaged, first_faults
from warledger.models import Picture
from warledger.pictures import limits, services
from warledger.pictures.zips.manifest import (
    DOCUMENT,
    FOLDER,
    MANIFEST,
    MAX_MANIFEST_BYTES,
    ArchivedPicture,
    Manifest,
)

# Two sizes of each picture, macOS's shadow of each, and room to spare.
MAX_FILES = 5 * limits.MAX_IN_A_CAMPAIGN
MAX_DIRECTORY_BYTES = 8 * limits.MB
DIRECTORY_ENTRY = b"PK\x01\x02"
ENCRYPTED_FLAG = 0x1
# What zipfile raises for a damaged file.
DAMAGE = (BadZipFile, EOFError, NotImplementedError, OverflowError, ValueError, zlib.error)


class CampaignZip:
    """Names are only looked up in it. None is ever used as a path on disk."""

    def __init__(self, file: IO[bytes]) -> None:
        with _naming_the_damage():
            self._zip = ZipFile(_BoundedDirectory(file))
        self._members = _members_by_name(self._zip.infolist())
        self._document = _document_name(self._members)
        folder, slash, _ = self._document.rpartition("/")
        self._top_folder = folder + slash

    def unpack_document(self, target: IO[bytes]) -> None:
        name = self._document.removeprefix(self._top_folder)
        self.unpack(name, target, archives.MAX_BYTES)

    def unpack(self, name: str, target: IO[bytes], most_bytes: int) -> None:
        member = self._member(name)
        # zipfile stops at the stated size, and then fails the checksum if that was false.
        if member.file_size > most_bytes:
            raise bad(f"Unpacked, “{name}” is over its limit of {most_bytes // limits.MB} MB.")
        with _naming_the_damage(), self._zip.open(member) as source:
            shutil.copyfileobj(source, target)
        target.seek(0)

    def list_pictures(self) -> list[ArchivedPicture]:
        """Refuses the zip if any is missing, or if they would not fit in a campaign."""
        parts = (self._top_folder + MANIFEST, f"{self._top_folder}{FOLDER}/")
        if not any(name.startswith(parts) for name in self._members):
            return []
        pictures = self._read_manifest().pictures
        names = [name for picture in pictures for name in (picture.file, picture.small_file)]
        require_within_quota(sum(self._member(name).file_size for name in names))
        _require_possible_subjects(pictures)
        return pictures

    def _read_manifest(self) -> Manifest:
        file = BytesIO()
        self.unpack(MANIFEST, file, MAX_MANIFEST_BYTES)
        content = file.getvalue()
        try:
            return Manifest.model_validate(load_json(content.decode(json.detect_encoding(content))))
        except ValidationError as error:
            raise damaged(f"In {MANIFEST}: {first_faults(error)}") from error
        except (ValueError, RecursionError) as error:
            raise damaged(f"{MANIFEST} cannot be read as JSON: {error}.") from error

    def _member(self, name: str) -> ZipInfo:
        member = self._members.get(self._top_folder + _plain(name))
        if member is None:
            raise bad(f"The zip lacks “{name}”. Put it back, or download the campaign again.")
        if member.flag_bits & ENCRYPTED_FLAG:
            raise bad("The zip is encrypted. Zip it again without a password.")
        # zipfile puts no bound on what the other methods unpack at once.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise bad("The zip is packed in an unusual way. Zip it again with Deflate.")
        return member


def require_within_quota(size: int) -> None:
    if size > services.quota():
        raise bad(
            f"The zip’s pictures take more than this site’s quota of {settings.PICTURE_QUOTA_MB:,} "
            f"MB. Ask the host to raise it, or restore {DOCUMENT} alone, without the pictures."
        )


def _require_possible_subjects(pictures: list[ArchivedPicture]) -> None:
    """One subject may have more than an upload allows, because merging battles adds theirs up."""
    for picture in pictures:
        shows_the_campaign = picture.kind in (Picture.Kind.CAMPAIGN, Picture.Kind.MAP)
        if shows_the_campaign != (picture.subject is None):
            raise damaged(f"The subject of “{picture.file}” does not fit its kind.")
    if sum(picture.kind == Picture.Kind.MAP for picture in pictures) > 1:
        raise damaged("It has more than one picture of the map.")


def _plain(name: str) -> str:
    """Windows may write backslashes, and cares nothing for case."""
    return name.replace("\\", "/").lower()


def _members_by_name(members: list[ZipInfo]) -> dict[str, ZipInfo]:
    by_name = {_plain(member.filename): member for member in members}
    # macOS adds a shadow of every file that it zips.
    return {name: member for name, member in by_name.items() if "/._" not in f"/{name}"}


def _document_name(members: dict[str, ZipInfo]) -> str:
    """The archive document, in any folder. If it has been renamed, it is the only other JSON."""
    json_files = [name for name in members if name.endswith(".json")]
    documents = [name for name in json_files if f"/{name}".endswith(f"/{DOCUMENT}")]
    documents = documents or [name for name in json_files if not name.endswith(MANIFEST)]
    if not documents:
        raise bad(f"This zip is not a Warledger campaign archive: it holds no {DOCUMENT}.")
    if len(documents) > 1:
        raise bad(f"This zip holds several JSON files, and must hold exactly one {DOCUMENT}.")
    return documents[0]


@contextmanager
def _naming_the_damage() -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        raise bad("The zip is cut short or damaged. Download the campaign again.") from error


class _BoundedDirectory:
    """A file for zipfile, which reads a whole directory at once and makes an object of each entry.

    It reads everything else in small blocks, so a bound on one read is a bound on the directory.
    """

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._size = file.seek(0, os.SEEK_END)

    def read(self, size: int = -1) -> bytes:
        if size <= MAX_DIRECTORY_BYTES:
            block = self._file.read(size)
            if block.count(DIRECTORY_ENTRY) <= MAX_FILES:
                return block
        raise bad(f"This zip lists more than any campaign’s does. The most is {MAX_FILES:,} files.")

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        if whence == os.SEEK_SET and not 0 <= offset <= self._size:
            raise BadZipFile("An offset points outside the file.")
        return self._file.seek(offset, whence)

    def tell(self) -> int:
        return self._file.tell()

    def seekable(self) -> bool:
        return True
