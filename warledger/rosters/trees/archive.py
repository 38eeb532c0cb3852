"""Packed rosters: a `.rosz`, which is a zip file, and the end of a ListForge share link."""

import base64
import gzip
import io
import re
import zlib
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from warledger.core.bounds import MAX_FILE_BYTES, MAX_UNPACKED_BYTES
from warledger.rosters.roster import RosterError
from warledger.rosters.trees.tree import TWO_LISTS

_ENCRYPTED = 0x1
# Gzip's first bytes are `H4sIA` in Base64.
_SHARED = re.compile(r"\s*+(?:https?://\S{0,200}?/)?(H4sIA[\w+/=%-]++)\s*+")


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def unpack(data: bytes) -> bytes:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            member = _roster(archive.infolist())
            # The header's size may be false, and zipfile would stop there: measure instead.
            member.file_size = 2 * MAX_UNPACKED_BYTES
            with archive.open(member) as file:
                unpacked = file.read(MAX_UNPACKED_BYTES + 1)
    except (BadZipFile, EOFError, NotImplementedError, OverflowError, ValueError, zlib.error):
        raise RosterError("The zip file is cut short or damaged. Export the list again.") from None
    if len(unpacked) > MAX_UNPACKED_BYTES:
        raise RosterError(
            f"Unpacked, the list is larger than the limit of {MAX_UNPACKED_BYTES // 1_000_000} MB."
        )
    return unpacked


def shared_json(text: str) -> str | None:
    """The JSON in a share link, or None for other text."""
    if not (link := _SHARED.fullmatch(text)):
        return None
    try:
        packed = base64.urlsafe_b64decode(unquote(link[1]) + "==")
        with gzip.open(io.BytesIO(packed)) as file:
            unpacked = file.read(MAX_FILE_BYTES + 1)
    except (EOFError, OSError, ValueError, zlib.error):
        raise RosterError("The link is cut short or damaged. Copy it again.") from None
    if len(unpacked) > MAX_FILE_BYTES:
        raise RosterError(
            f"The link holds more than the limit of {MAX_FILE_BYTES // 1_000_000} MB."
        )
    return unpacked.decode(errors="replace")


def _roster(members: list[ZipInfo]) -> ZipInfo:
    # macOS adds a shadow of every file that it zips.
    files = [m for m in members if not m.filename.startswith("__MACOSX/")]
    if any(m.filename in ("[Content_Types].xml", "mimetype") for m in files):
        raise RosterError("The file is a spreadsheet or an office document, not an army list.")
    rosters = [m for m in files if m.filename.lower().endswith(".ros")]
    if len(rosters) > 1:
        raise RosterError(TWO_LISTS)
    if not rosters and len(files) != 1:
        raise RosterError("The zip file holds no BattleScribe roster (.ros).")
    member = (rosters or files)[0]
    if member.flag_bits & _ENCRYPTED:
        raise RosterError("The zip file is encrypted. Export the list without a password.")
    # zipfile puts no bound on what the other methods unpack in one step.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise RosterError("The zip file is packed in an unusual way. Use the .ros file inside it.")
    return member
