"""Small photos, and sending them as a user does."""

import struct
import zlib
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from tests.clients import ApiError
from warledger.pictures import services
from warledger.pictures.photos import Photo


def saved(image, image_format="JPEG", **options):
    file = BytesIO()
    image.save(file, image_format, **options)
    return file.getvalue()


def png_that_claims(width, height):
    content = bytearray(saved(Image.new("1", (8, 8)), "PNG"))
    content[16:24] = struct.pack(">II", width, height)
    content[29:33] = struct.pack(">I", zlib.crc32(content[12:29]))
    return bytes(content)


JPEG = saved(Image.new("RGB", (60, 40), "red"))
PHOTO = Photo(JPEG, JPEG, "image/jpeg", 60, 40)


def upload(api, path, content=JPEG, key=None, **fields):
    """Add a picture to the resource at an API path."""
    body = {"file": SimpleUploadedFile("photo.jpg", content), **fields}
    headers = {"Idempotency-Key": key} if key else {}
    response = api.client.post(f"/api/v1/{path}pictures/", body, "multipart", headers=headers)
    if response.status_code >= 400:
        raise ApiError(response)
    return response.json()


def give_picture(campaign, kind, subject_id, seat=None, caption=""):
    """Store a picture without running the converter."""
    campaign.refresh_from_db()
    return services.store(campaign, kind, subject_id, PHOTO, seat=seat, caption=caption)
