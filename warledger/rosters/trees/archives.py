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

NO_ROSTER_IN_ZIP = (
    "The zip file holds no BattleScribe roster (.ros). Unzip it, and upload the list itself."
)

# The first bytes of a zip file, and of an empty one.
_ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
_ENCRYPTED_FLAG = 0x1
# Microsoft Office and OpenDocument files are zips that hold one of these.
_OFFICE_FILES = ("[Content_Types].xml", "mimetype")
# What Finder and Explorer leave in a folder. macOS also adds a `._` shadow of every file.
_CLUTTER = re.compile(r"\._.*|\.DS_Store|Thumbs\.db|desktop\.ini", re.IGNORECASE)
# `https://listforge.club/#/listforge/H4sIAAAA`. Gzip's first bytes are `H4sIA` in Base64.
_SHARE_LINK = re.compile(r"\s*+(?:https?://\S{0,200}?/)?(?P<packed>H4sIA[\w+/=%-]++)\s*+")


def is_zip(data: bytes) -> bool:
    return data.startswith(_ZIP_STARTS)


def unzip(data: bytes) -> bytes:
    """The roster file inside a zip."""
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            member = _roster_member(archive.infolist())
            # The header's size may be false, and zipfile would stop there: measure instead.
            member.file_size = 2 * MAX_UNPACKED_BYTES
            with archive.open(member) as file:
                unpacked = file.read(MAX_UNPACKED_BYTES + 1)
    except (BadZipFile, EOFError, NotImplementedError, OverflowError, ValueError, zlib.error):
        raise RosterError("The zip file is cut short or damaged. Export the list again.") from None
    if len(unpacked) > MAX_UNPACKED_BYTES:
        megabytes = MAX_UNPACKED_BYTES // 1_000_000
        raise RosterError(f"Unpacked, the list is larger than the limit of {megabytes} MB.")
    if is_zip(unpacked):
        raise RosterError("The zip file holds another. Unzip it, and upload the .rosz file itself.")
    return unpacked


def _roster_member(members: list[ZipInfo]) -> ZipInfo:
    """The one `.ros` file, or else the only file."""
    files = [member for member in members if _is_users_file(member.filename)]
    if any(file.filename in _OFFICE_FILES for file in files):
        raise RosterError("The file is a spreadsheet or an office document, not an army list.")
    rosters = [file for file in files if file.filename.lower().endswith(".ros")]
    if len(rosters) > 1:
        raise RosterError(TWO_LISTS)
    if not rosters and len(files) != 1:
        raise RosterError(NO_ROSTER_IN_ZIP)

    (member,) = rosters or files
    if member.flag_bits & _ENCRYPTED_FLAG:
        raise RosterError("The zip file is encrypted. Export the list without a password.")
    # zipfile puts no bound on what the other methods unpack at once.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise RosterError("The zip file is packed in an unusual way. Use the .ros file inside it.")
    return member


def _is_users_file(path: str) -> bool:
    # Windows may write backslashes. A folder's path ends with its slash.
    name = path.replace("\\", "/").rpartition("/")[2]
    return bool(name) and not _CLUTTER.fullmatch(name)


def json_in_share_link(text: str) -> str | None:
    """None for text that is not a share link."""
    link = _SHARE_LINK.fullmatch(text)
    if link is None:
        return None
    try:
        # The link leaves off the padding, and too much of it does no harm.
        packed = base64.urlsafe_b64decode(unquote(link["packed"]) + "==")
        with gzip.open(io.BytesIO(packed)) as file:
            unpacked = file.read(MAX_FILE_BYTES + 1)
    except (EOFError, OSError, ValueError, zlib.error):
        raise RosterError("The link is cut short or damaged. Copy it again.") from None
    if len(unpacked) > MAX_FILE_BYTES:
        megabytes = MAX_FILE_BYTES // 1_000_000
        raise RosterError(f"The link holds more than the limit of {megabytes} MB.")
    return unpacked.decode(errors="replace")
