from django.http import FileResponse

from warledger.access import Actor
from warledger.hosting import services
from warledger.pictures.zips.responses import BLOCK

# Not `application/gzip`, which some browsers unpack as they save it.
BACKUP_TYPE = "application/octet-stream"


def backup_response(actor: Actor) -> FileResponse:
    """Sends the last backup from disk, a block at a time."""
    response = FileResponse(
        services.last_backup_file(actor=actor).open("rb"),
        as_attachment=True,
        content_type=BACKUP_TYPE,
        headers={"Cache-Control": "private, no-store"},
    )
    response.block_size = BLOCK
    return response
