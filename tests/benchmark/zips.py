"""A full quota of pictures: in and out as a zip, and through a backup. And zips past the limits."""

import json
import re
import resource
import subprocess
import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from io import BytesIO
from pathlib import Path
from time import perf_counter
from uuid import uuid4
from zipfile import ZIP_DEFLATED, ZipFile

from PIL import Image

from tests.servers import WARLEDGER, Installation
from warledger.pictures import limits, services
from warledger.pictures.photos import read_photo

RESTORE = ("POST", "/api/v1/archives/")
ZIP = "application/zip"
SECONDS_STALLED = 3


def noise(size):
    Image.effect_noise(size, 12).convert("RGB").save(file := BytesIO(), "PNG")
    return read_photo(file)


def illustrated(archive, photo, count):
    pictures = []
    with ZipFile(file := BytesIO(), "w") as zip_file:
        zip_file.writestr("archive.json", json.dumps(archive))
        for number in range(count):
            names = {"file": f"pictures/{number}.jpg", "small_file": f"pictures/small/{number}.jpg"}
            zip_file.writestr(names["file"], photo.display)
            zip_file.writestr(names["small_file"], photo.small)
            shows = {"kind": "card", "subject": str(uuid4()), "seat_id": None, "caption": ""}
            pictures.append(names | shows | {"created": "2027-01-01T12:00:00Z"})
        zip_file.writestr("pictures.json", json.dumps({"pictures": pictures}))
    return file.getvalue()


def bomb():
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as zip_file, zip_file.open("archive.json", "w") as text:
        for _ in range(1000):
            text.write(b" " * limits.MB)
    return file.getvalue()


def a_million_files():
    with ZipFile(file := BytesIO(), "w") as zip_file:
        for number in range(1_000_000):
            zip_file.writestr(str(number), b"")
    return file.getvalue()


def restore(site, name, content):
    """Gives the answer, and a row of figures."""
    site.forget_peak()
    answer, seconds = site.send(*RESTORE, content, ZIP)
    return answer, (name, len(content) / limits.MB, answer.status, seconds, site.megabytes())


def download(site, campaign):
    """The reader stalls at first, as a phone does, so that any buffering shows in the peak."""
    site.forget_peak()
    start = perf_counter()
    with closing(HTTPConnection("127.0.0.1", site.server.port)) as connection:
        connection.request("GET", f"/api/v1/campaigns/{campaign}/archive/zip/", None, site.headers)
        response = connection.getresponse()
        time.sleep(SECONDS_STALLED)
        content = response.read()
    seconds = perf_counter() - start - SECONDS_STALLED
    row = ("Downloading it", len(content) / limits.MB, response.status, seconds, site.megabytes())
    return content, row


def round_trips(site, archive):
    photo = noise((1600, 1200))
    count = services.quota() // photo.size
    name = f"Restoring a full quota of {count} pictures"
    answer, row = restore(site, name, illustrated(archive, photo, count))
    yield row
    content, row = download(site, answer.json()["id"])
    yield row
    yield restore(site, "Restoring that download", content)[1]
    refused = {
        "A picture past the quota": illustrated(archive, photo, count + 1),
        "A full quota, cut short": content[:-1000],
        "A document of 1 GB unpacked": bomb(),
        "A million files": a_million_files(),
    }
    for name, content in refused.items():
        yield restore(site, name, content)[1]
    many = illustrated(archive, noise((160, 120)), limits.MAX_IN_A_CAMPAIGN)
    yield restore(site, f"Restoring {limits.MAX_IN_A_CAMPAIGN:,} small pictures", many)[1]


def run_capped(installation, memory_cap, *arguments):
    """Gives a command's seconds, and its peak in megabytes."""
    start = perf_counter()
    process = subprocess.Popen(
        [*WARLEDGER, *arguments], env=installation.environment, stdout=subprocess.DEVNULL
    )
    resource.prlimit(process.pid, resource.RLIMIT_AS, (memory_cap, memory_cap))
    kilobytes = 0
    while process.poll() is None:
        with suppress(OSError):
            if peak := re.search(
                r"VmHWM:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text()
            ):
                kilobytes = int(peak[1])
        time.sleep(0.05)
    assert process.returncode == 0
    return perf_counter() - start, round(kilobytes * 1024 / limits.MB)


def backups(installation, memory_cap):
    backup = installation.folder / "pictures.warledger"
    figures = run_capped(installation, memory_cap, "backup", backup)
    megabytes = backup.stat().st_size / limits.MB
    yield "Backing up those campaigns", megabytes, *figures
    elsewhere = Installation(installation.folder / "elsewhere")
    yield (
        "Restoring that to SQLite",
        megabytes,
        *run_capped(elsewhere, memory_cap, "restore", backup),
    )
