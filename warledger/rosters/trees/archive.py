"""The roster inside a `.rosz`, which is a zip file."""

import io
import zlib
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from warledger.rosters.roster import MAX_UNPACKED, RosterError
from warledger.rosters.trees.tree import TWO_LISTS

_ENCRYPTED = 0x1


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def unpack(data: bytes) -> bytes:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            member = _roster(archive.infolist())
            # The header's size may be false, and zipfile would stop there: measure instead.
            member.file_size = 2 * MAX_UNPACKED
            with archive.open(member) as file:
                unpacked = file.read(MAX_UNPACKED + 1)
    except (BadZipFile, EOFError, NotImplementedError, OverflowError, ValueError, zlib.error):
        raise RosterError("The zip file is cut short or damaged. Export the list again.") from None
    if len(unpacked) > MAX_UNPACKED:
        raise RosterError(
            f"Unpacked, the list is larger than the limit of {MAX_UNPACKED // 1_000_000} MB."
        )
    return unpacked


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
