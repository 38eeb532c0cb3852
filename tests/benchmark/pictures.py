"""The photos that cost most to read, and some that must be refused."""

import re
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

from PIL import Image

from tests.benchmark.refusals import as_upload
from tests.photos import png_that_claims, saved

LARGEST = (8660, 5773)
HEADS = ["Photo", "MB", "Status", "Seconds", "Worker's peak, MB", "Converter's peak, MB"]


def photos():
    def largest(mode, image_format, **options):
        return saved(Image.new(mode, LARGEST), image_format, **options)

    noisy = saved(Image.effect_noise((866 * 4, 577 * 4), 60).resize(LARGEST).convert("RGB"))
    yield "A 50-megapixel JPEG, padded to the limit", noisy.ljust(25_000_000, b"\0")
    yield "A 50-megapixel progressive CMYK JPEG", largest("CMYK", "JPEG", progressive=True)
    yield "A 50-megapixel transparent PNG", largest("RGBA", "PNG", compress_level=1)
    yield "A 50-megapixel WebP", largest("RGB", "WEBP", method=0)
    yield "That JPEG, cut short", noisy[: len(noisy) // 2]
    yield "A PNG that claims 900 megapixels", png_that_claims(30_000, 30_000)
    yield "Not a picture", bytes(25_000_000)
    yield "Too large a file", bytes(25_000_001)


def converter_megabytes(worker):
    """The peak so far of the converter that a worker is running, or 0."""
    # Either process may end while it is being read.
    with suppress(OSError):
        for children in Path(f"/proc/{worker}/task").glob("*/children"):
            for child in children.read_text().split():
                has_started = "converter" in Path(f"/proc/{child}/cmdline").read_text()
                peak = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{child}/status").read_text())
                if has_started and peak:
                    return round(int(peak[1]) * 1024 / 1e6)
    return 0


def measure(site, campaign_id):
    path = f"/api/v1/campaigns/{campaign_id}/pictures/"
    for name, content in photos():
        site.forget_peak()
        converter = 0
        with ThreadPoolExecutor(1) as pool:
            sending = pool.submit(site.send, "POST", path, *as_upload(content))
            while wait([sending], timeout=0.005).not_done:
                converter = max(converter, converter_megabytes(site.worker))
        answer, seconds = sending.result()
        assert answer.status < 500, answer.text
        yield name, len(content) / 1e6, answer.status, seconds, site.megabytes(), converter
