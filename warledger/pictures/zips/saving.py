from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from warledger.access import Actor
from warledger.ledger import archives
from warledger.models import Campaign, Picture, PictureFile
from warledger.pictures.zips.manifest import DOCUMENT, FOLDER, MANIFEST, ArchivedPicture, Manifest

EXTENSIONS = {"image/jpeg": "jpg", "image/webp": "webp"}


def save(*, actor: Actor, campaign: Campaign) -> IO[bytes]:
    """A temporary file, which is deleted when the caller closes it."""
    actor.role_in(campaign).require_officer()
    # Listed first, so that the document has everything that they show.
    pictures = list(campaign.pictures.all())
    with ExitStack() as on_failure:
        file = on_failure.enter_context(TemporaryFile())
        with ZipFile(file, "w") as zip_file:
            document = archives.save(actor=actor, campaign=campaign, ensure_ascii=False)
            zip_file.writestr(DOCUMENT, document, ZIP_DEFLATED)
            manifest = Manifest(pictures=_write_pictures(zip_file, pictures))
            zip_file.writestr(MANIFEST, manifest.model_dump_json(indent=1), ZIP_DEFLATED)
        on_failure.pop_all()
    file.seek(0)
    return file


def _write_pictures(zip_file: ZipFile, pictures: list[Picture]) -> list[ArchivedPicture]:
    written = []
    for number, picture in enumerate(pictures, 1):
        stored = PictureFile.objects.filter(picture=picture).first()
        if stored is None:
            # Someone has removed it meanwhile.
            continue
        name = f"{number:04}-{picture.kind}.{EXTENSIONS[picture.content_type]}"
        archived = ArchivedPicture(
            file=f"{FOLDER}/{name}",
            small_file=f"{FOLDER}/small/{name}",
            kind=Picture.Kind(picture.kind),
            subject=None if picture.subject == picture.campaign_id else picture.subject,
            seat_id=picture.seat_id,
            caption=picture.caption,
            created=picture.created,
        )
        zip_file.writestr(archived.file, bytes(stored.display))
        zip_file.writestr(archived.small_file, bytes(stored.small))
        written.append(archived)
    return written
