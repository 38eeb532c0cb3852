"""What is made of an uploaded file. No database."""

import resource
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from io import BytesIO

import pytest
from PIL import ExifTags, Image, ImageCms, PngImagePlugin

from tests.photos import JPEG, png_that_claims, saved
from warledger.core.facts import Refused
from warledger.pictures import limits, photos

RED = (255, 0, 0)
BLUE = (0, 0, 255)
PLACE = "Hushhush Lane"


def read(content):
    return photos.read_photo(BytesIO(content))


def shown(content):
    return Image.open(BytesIO(read(content).display))


def refusal_of(content):
    with pytest.raises(Refused) as caught:
        read(content)
    (problem,) = caught.value.problems
    return problem


def near(colour):
    return pytest.approx(colour, abs=6)


def red_then_blue():
    image = Image.new("RGB", (80, 40), RED)
    image.paste(BLUE, (40, 0, 80, 40))
    return image


@pytest.mark.parametrize("image_format", ["JPEG", "PNG", "WEBP"])
def test_a_photo_is_turned_upright_and_loses_its_metadata(image_format):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSAreaInformation] = PLACE
    text = PngImagePlugin.PngInfo()
    text.add_text("Where", PLACE)
    metadata = {"exif": exif, "xmp": PLACE.encode(), "comment": PLACE, "pnginfo": text}
    photo = read(saved(red_then_blue(), image_format, **metadata) + PLACE.encode())

    for content in (photo.display, photo.small):
        image = Image.open(BytesIO(content))
        assert image.size == (photo.width, photo.height) == (40, 80)
        assert image.getpixel((20, 10)) == near(RED)
        assert PLACE.encode() not in content
        assert not image.getexif()


def test_a_large_photo_is_resized_without_seams():
    photo = read(saved(Image.new("RGB", (4801, 2403), RED), "PNG"))
    display = Image.open(BytesIO(photo.display))
    assert display.size == (1600, 801)
    assert Image.open(BytesIO(photo.small)).size == (720, 360)
    assert display.getchannel("R").getextrema() == near((255, 255))


def frames(image_format):
    later = [Image.new("RGB", (40, 40), BLUE)]
    return saved(Image.new("RGB", (40, 40), RED), image_format, save_all=True, append_images=later)


@pytest.mark.parametrize(
    ("content", "colour"),
    [
        pytest.param(saved(Image.new("CMYK", (9, 9), (0, 255, 255, 0))), RED, id="CMYK"),
        pytest.param(saved(Image.new("I;16", (9, 9), 0x8080), "PNG"), (128,) * 3, id="16-bit"),
        pytest.param(saved(Image.new("RGB", (9, 9), RED).quantize(), "PNG"), RED, id="palette"),
        pytest.param(saved(Image.new("RGBA", (9, 9), (*RED, 255)), "PNG"), RED, id="opaque"),
        pytest.param(saved(Image.new("RGB", (9, 9), RED), icc_profile=b"?"), RED, id="bad profile"),
        pytest.param(saved(Image.new("RGB", (9, 9), RED), exif=b"Exif\0\0?"), RED, id="bad EXIF"),
        *(pytest.param(frames(name), RED, id=f"{name} frames") for name in ("MPO", "PNG", "WEBP")),
    ],
)
def test_colours_come_out_right(content, colour):
    image = shown(content)
    assert (image.format, image.mode) == ("JPEG", "RGB")
    assert image.getpixel((4, 4)) == near(colour)


def test_a_colour_profile_is_applied_and_dropped():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    red_and_blue_swapped = profile.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ")
    red_and_blue_swapped = red_and_blue_swapped.replace(b"?XYZ", b"bXYZ")
    image = shown(saved(Image.new("RGB", (9, 9), RED), icc_profile=red_and_blue_swapped))
    assert image.getpixel((4, 4)) == near(BLUE)
    assert "icc_profile" not in image.info


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P", "I;16"])
def test_transparency_is_kept(mode):
    options = {} if mode.endswith("A") else {"transparency": 0}
    image = shown(saved(Image.new(mode, (9, 9)), "PNG", **options))
    assert (image.format, image.getchannel("A").getextrema()) == ("WEBP", (0, 0))


@pytest.mark.parametrize(
    ("content", "rule"),
    [
        pytest.param(b"", "picture-format", id="empty"),
        pytest.param(b'<svg xmlns="http://www.w3.org/2000/svg"/>', "picture-format", id="SVG"),
        pytest.param(saved(red_then_blue(), "GIF"), "picture-format", id="GIF"),
        pytest.param(JPEG[:3] + b"<html>", "picture-damaged", id="false"),
        pytest.param(JPEG[:-20], "picture-damaged", id="cut short"),
        pytest.param(png_that_claims(30_001, 1), "picture-pixels", id="too long"),
        pytest.param(png_that_claims(2**31 - 1, 2**31 - 1), "picture-pixels", id="huge"),
    ],
)
def test_a_bad_file_is_refused(content, rule):
    assert refusal_of(content).rule == rule


@pytest.mark.parametrize("header", [b"VP8X" + bytes(8), b"VP8L" + bytes(5), b"VP8 " + bytes(10)])
def test_a_huge_webp_is_refused_by_its_header(header):
    assert refusal_of(b"RIFF\0\0\0\0WEBP" + header + b"\xff" * 6).rule == "picture-pixels"


def test_the_limits_are_exact():
    assert read(saved(Image.new("1", (10_000, 5_000)), "PNG")).width == 1600
    assert "10,000 by 5,001" in refusal_of(png_that_claims(10_000, 5_001)).message
    assert read(JPEG.ljust(25_000_000, b"\0")).width == 60
    assert refusal_of(JPEG.ljust(25_000_001, b"\0")).rule == "picture-bytes"


def test_heic_without_its_extra_names_the_cause(monkeypatch):
    monkeypatch.setattr(photos, "find_spec", lambda name: None)
    assert "HEIC extra" in refusal_of(b"\0\0\0\x18ftypheic" + bytes(20)).message


def test_a_slow_photo_is_given_up(monkeypatch):
    monkeypatch.setattr(limits, "MAX_SECONDS", 0)
    assert refusal_of(JPEG).rule == "picture-time"


def test_a_worker_does_not_load_pillow():
    program = (
        "import django, sys; django.setup(); import warledger.urls; print('PIL' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"


def cap_the_converter(monkeypatch, megabytes):
    cap = partial(resource.setrlimit, resource.RLIMIT_AS, (megabytes * limits.MB,) * 2)
    monkeypatch.setattr(subprocess, "run", partial(subprocess.run, preexec_fn=cap))


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap")
@pytest.mark.parametrize(
    ("image_format", "options"),
    [
        ("JPEG", {"progressive": True, "subsampling": 0}),
        ("WEBP", {"method": 0}),
        ("PNG", {"compress_level": 1}),
    ],
)
def test_a_sound_photo_that_memory_cannot_hold_is_not_called_damaged(
    monkeypatch, image_format, options
):
    content = saved(Image.new("RGB", (6000, 6000), RED), image_format, **options)
    cap_the_converter(monkeypatch, megabytes=150)
    assert refusal_of(content).rule == "picture-memory"
    assert refusal_of(JPEG[:-100]).rule == "picture-damaged"


def test_photos_sent_at_once_are_decoded_one_after_another(monkeypatch):
    events = []
    run = subprocess.run

    def logged_run(*arguments, **options):
        events.append("began")
        finished = run(*arguments, **options)
        events.append("ended")
        return finished

    monkeypatch.setattr(subprocess, "run", logged_run)
    with ThreadPoolExecutor(3) as threads:
        assert [photo.width for photo in threads.map(read, [JPEG] * 3)] == [60] * 3
    assert events == ["began", "ended"] * 3
