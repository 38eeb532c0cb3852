"""A program that turns the photo on its standard input into the sizes that are stored.

It runs in a process of its own. A web worker therefore never loads Pillow, keeps none of the
memory that decoding takes, and outlives a decoder that crashes.
"""

import json
import math
import sys
from io import BytesIO
from pathlib import Path
from typing import IO, Any

from PIL import ExifTags, Image, ImageCms

from warledger.pictures import limits
from warledger.pictures.formats import STORED_TYPES

QUALITY = 82
STRIP_PIXELS = limits.MEGAPIXEL
WEBP_BYTES_A_PIXEL = 16
BYTES_A_SAMPLE = 2
# By the value of EXIF's orientation tag.
UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


class TooManyPixels(Exception):
    pass


def convert(source: IO[bytes], source_format: str, folder: Path) -> dict[str, Any]:
    """Write the files `display` and `small`, and describe them."""
    try:
        picture = _decoded(source, source_format)
    except (OSError, RuntimeError):
        # A decoder that runs out of memory raises what it does for a damaged file.
        _require_memory(_decoding_bytes(source, source_format))
        raise

    stored_format = "WEBP" if _has_transparent_pixels(picture) else "JPEG"
    if stored_format == "JPEG":
        picture = picture.convert("RGB")
    # Pillow would write some of this back, such as a JPEG's comment.
    picture.info = {}
    small = picture.resize(_fitted(picture.size, limits.SMALL_SIDE), Image.Resampling.LANCZOS)
    picture.save(folder / "display", stored_format, quality=QUALITY, optimize=True)
    small.save(folder / "small", stored_format, quality=QUALITY, optimize=True)
    return {
        "content_type": STORED_TYPES[stored_format],
        "width": picture.width,
        "height": picture.height,
    }


def _decoded(source: IO[bytes], source_format: str) -> Image.Image:
    """The photo at the display size, upright and in sRGB."""
    if source_format == "WEBP":
        _require_within_limits(*_webp_size(source))
    with Image.open(source, formats=[source_format]) as photo:
        _require_within_limits(*photo.size)
        picture = _resized(photo)
        picture = _in_srgb(picture, photo.info.get("icc_profile"))
        return _upright(picture, photo)


def _decoding_bytes(source: IO[bytes], source_format: str) -> int:
    """About how much memory the format's own library takes, besides Pillow's."""
    source.seek(0)
    if source_format == "WEBP":
        return math.prod(_webp_size(source)) * WEBP_BYTES_A_PIXEL
    with Image.open(source, formats=[source_format]) as photo:
        is_held_whole = source_format == "HEIF" or photo.info.get("progressive")
        samples = math.prod(photo.size) * len(photo.getbands())
    return samples * BYTES_A_SAMPLE if is_held_whole else 0


def _require_memory(size: int) -> None:
    """Raises `MemoryError` unless that many bytes can be reserved."""
    bytes(size)


def _require_within_limits(width: int, height: int) -> None:
    if width * height > limits.MAX_PIXELS or max(width, height) > limits.MAX_SIDE:
        raise TooManyPixels(f"{width:,} by {height:,}")


def _webp_size(source: IO[bytes]) -> tuple[int, int]:
    """From the header, because Pillow reserves a WebP's whole canvas as it opens the file."""
    header = source.read(30)
    source.seek(0)
    match header[12:16]:
        case b"VP8X":
            sides = int.from_bytes(header[24:30], "little")
            return (sides & 0xFFFFFF) + 1, (sides >> 24) + 1
        case b"VP8L":
            sides = int.from_bytes(header[21:25], "little")
            return (sides & 0x3FFF) + 1, (sides >> 14 & 0x3FFF) + 1
        case _:
            sides = int.from_bytes(header[26:30], "little")
            return sides & 0x3FFF, sides >> 16 & 0x3FFF


def _fitted(size: tuple[int, int], longer_side: int) -> tuple[int, int]:
    width, height = size
    scale = min(1, longer_side / max(size))
    return max(1, round(width * scale)), max(1, round(height * scale))


def _resized(photo: Image.Image) -> Image.Image:
    """The first frame at the display size. It is reduced in strips, to make no whole copy."""
    size = _fitted(photo.size, limits.DISPLAY_SIDE)
    photo.draft(None, size)
    photo.load()

    factor = max(1, max(photo.size) // limits.DISPLAY_SIDE)
    strip_height = factor * math.ceil(STRIP_PIXELS / photo.width / factor)
    mode = _working_mode(photo)
    reduced = Image.new(mode, (math.ceil(photo.width / factor), math.ceil(photo.height / factor)))
    for top in range(0, photo.height, strip_height):
        strip = photo.crop((0, top, photo.width, min(top + strip_height, photo.height)))
        reduced.paste(_in_eight_bits(strip).convert(mode).reduce(factor), (0, top // factor))
    return reduced.resize(size, Image.Resampling.LANCZOS)


def _working_mode(photo: Image.Image) -> str:
    """A mode that can be resized, and that the photo's colour profile still describes."""
    if photo.has_transparency_data:
        return "RGBA"
    if photo.mode == "CMYK":
        return "CMYK"
    return "L" if Image.getmodebase(photo.mode) == "L" and photo.mode != "P" else "RGB"


def _in_eight_bits(strip: Image.Image) -> Image.Image:
    """Pillow's own conversion clips 16-bit grey to white, instead of scaling it."""
    if not strip.mode.startswith("I"):
        return strip
    deep = strip.convert("I")
    grey = deep.point(lambda level: level / 257).convert("L")
    if (transparent_level := strip.info.get("transparency")) is not None:
        opacities = [255] * 2**16
        opacities[transparent_level] = 0
        grey.putalpha(deep.point(opacities, "L"))
    grey.info = {}
    return grey


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    mode = "RGBA" if picture.mode == "RGBA" else "RGB"
    if not profile:
        return picture.convert(mode)
    try:
        converted = ImageCms.profileToProfile(
            picture, BytesIO(profile), ImageCms.createProfile("sRGB"), outputMode=mode
        )
    except ImageCms.PyCMSError:
        # Browsers also ignore a profile that is damaged, or is for another mode.
        converted = None
    return converted or picture.convert(mode)


def _upright(picture: Image.Image, photo: Image.Image) -> Image.Image:
    try:
        turn = UPRIGHT.get(photo.getexif().get(ExifTags.Base.Orientation, 1))
    except (SyntaxError, ValueError):
        # Damaged metadata is no reason to refuse the pixels.
        turn = None
    return picture if turn is None else picture.transpose(turn)


def _has_transparent_pixels(picture: Image.Image) -> bool:
    return picture.mode == "RGBA" and picture.getchannel("A").getextrema() != (255, 255)


def main(source_format: str, folder: str) -> None:
    # `convert` has a lower limit of its own, and its refusal gives the size.
    Image.MAX_IMAGE_PIXELS = None
    if source_format == "HEIF":
        import pillow_heif

        pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    try:
        answer = convert(sys.stdin.buffer, source_format, Path(folder))
    except TooManyPixels as error:
        answer = {"fault": "pixels", "size": str(error)}
    except MemoryError:
        answer = {"fault": "memory"}
    except Exception:
        # Decoders raise errors of many kinds for a damaged file.
        answer = {"fault": "damaged"}
    json.dump(answer, sys.stdout)


if __name__ == "__main__":
    main(*sys.argv[1:])
