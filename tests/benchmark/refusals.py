"""One request past each limit that the docs state."""

import json
from io import BytesIO
from urllib.parse import urlencode
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from openpyxl import Workbook

from tests.benchmark.pages import FORM
from tests.clients import Api
from tests.world import ANY_MISSION

JSON = "application/json"
MB = 1_000_000
TEXT_LIST = "Host (2000 points)\n\nOrks\nStrike Force (2000 points)\nWar Horde\n\nBATTLELINE\n\n"
BOYZ = "Boyz (80 points)\n  • {}x Boy\n\n"
XML_LIST = (
    '<roster name="Host" gameSystemName="Warhammer 40,000 10th Edition" '
    'xmlns="http://www.battlescribe.net/schema/rosterSchema">'
    '<forces><force name="Army Roster" catalogueName="Xenos - Orks">'
    "<selections>{}</selections></force></forces></roster>"
)
SELECTION = '<selection name="Boyz" type="unit" number="1"><selections>{}</selections></selection>'


def as_json(**body):
    return json.dumps(body, separators=(",", ":")).encode(), JSON


def as_upload(content):
    file = SimpleUploadedFile("upload", content.encode() if isinstance(content, str) else content)
    return encode_multipart(BOUNDARY, {"file": file}), MULTIPART_CONTENT


def zipped(content):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("host.ros", content)
    return file.getvalue()


def workbook(rows):
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in [("Player", "Force", "Unit", "Points"), *[("Ann", "Host", "Boyz", 80)] * rows]:
        sheet.append(row)
    book.save(file := BytesIO())
    return file.getvalue()


def nested(levels):
    return SELECTION.format(nested(levels - 1)) if levels else ""


def archives(whole):
    def changed(**parts):
        return as_json(**whole | parts)

    entry = whole["entries"][-1]
    yield "An archive of 300,000 empty entries", changed(entries=[{}] * 300_000)
    yield "An archive of 16 million empty entries", changed(entries=[{}] * 16 * MB)
    yield "An archive of 16 million empty seats", changed(seats=[{}] * 16 * MB)
    yield "An archive of 16 million empty forces", changed(words={"forces": [{}] * 16 * MB})
    yield "An archive of 140,000 empty seats", changed(seats=[{}] * 140_000)
    units = entry | {"payload": entry["payload"] | {"units": [{}] * 140_000}}
    yield "An archived report of 140,000 empty units", changed(entries=[units])
    yield "An archive of one text", changed(entries=[entry | {"summary": "x" * 49 * MB}])
    yield "An archive over 50 MB", (b" " * (50 * MB + 1), JSON)


def lists():
    yield "A list over 10 MB", "x" * (10 * MB + 1)
    yield "A list over 50 MB unpacked", zipped(XML_LIST.format(" " * 50 * MB))
    yield "1,001 units", TEXT_LIST + BOYZ.format(10) * 1_001
    yield "30,000 units", TEXT_LIST + BOYZ.format(10) * 30_000
    yield "1,000 models in a unit", TEXT_LIST + BOYZ.format(1_000)
    yield "A text of 1,000,001 characters", TEXT_LIST + "Boy " * 250_000
    yield "20,001 lines that are not blank", TEXT_LIST + "  • 1x Boy\n" * 20_001
    yield "1,001 unread lines", TEXT_LIST + "Hello there\n\n" * 1_001 + BOYZ.format(10)
    yield "200,001 HTML tags", "<html><body>" + "<br>" * 200_001
    yield "100,001 lines", TEXT_LIST + "Boy\n" * 100_001
    yield "9 million lines", TEXT_LIST + "\n" * 9 * MB + "Boy"
    yield "100,001 selections", XML_LIST.format(SELECTION.format(nested(1) * 100_000))
    yield "31 levels of nesting", XML_LIST.format(nested(31))
    yield "1,500,001 XML tags", XML_LIST.format("<a/>" * 1_500_001)
    yield "A JSON list of 3 million empty forces", as_json(roster={"forces": [{}] * 3 * MB})[0]


def requests(season):
    """Each one's name, path, body and content type."""
    campaign = f"/api/v1/{season.club.path}"
    imports = f"/api/v1/{season.force.path}imports/"
    whole = season.club.api.get(f"{season.club.path}archive/")
    for name, body in archives(whole | {"entries": whole["entries"][-1:]}):
        yield name, "/api/v1/archives/", *body
    for name, content in lists():
        yield name, imports, *as_upload(content)
    yield "A body of 6 million empty lists", imports, *as_json(units=[[]] * 6 * MB)

    rows = "Player,Force,Unit,Points\n" + "Ann,Host,Boyz,80\n" * 500_000
    yield "500,000 rows of CSV", f"{campaign}sheets/", *as_upload(rows)
    yield "5,001 rows of XLSX", f"{campaign}sheets/", *as_upload(workbook(5_001))
    yield "9 million columns", f"{campaign}sheets/", *as_upload("Unit" + "," * 9 * MB)

    forces = "".join(f"Player {number},Host {number},Boyz,80\n" for number in range(501))
    yield "501 new forces", f"{campaign}sheets/", *as_upload(f"Player,Force,Unit,Points\n{forces}")
    yield "501 new seats", f"{campaign}seats/bulk/", *as_json(names=[*map(str, range(501))])

    rules = f"{campaign}house-rules/"
    yield "A pack of 150,000 empty counters", rules, *as_json(pack={"counters": [{}] * 150_000})
    yield "A pack of 90,000 unknown names", rules, *as_json(pack=dict.fromkeys(range(90_000)))
    unknown = {"settings": dict.fromkeys(range(90_000))}
    yield "A pack of 90,000 unknown settings", rules, *as_json(pack=unknown)
    yield "A pack over 1 MB", f"/{season.club.path}house-rules/load/", *as_upload(" " * 19 * MB)

    for units in (1_000, 24_000):
        battle = as_json(campaign=season.club.id, sides=[{"units": [{}] * units}] * 8)
        yield f"A battle of {8 * units:,} empty units", "/api/v1/battles/", *battle
    taps = f"/api/v1/one-off-games/{Api().post('one-off-games/', ANY_MISSION)['id']}/taps/"
    yield "30,000 empty taps", taps, *as_json(taps=[{}] * 30_000)
    yield "A request over 2 MB", "/api/v1/campaigns/", *as_json(name="x" * 2 * MB)

    card = f"/{season.force.path}cards/new/"
    yield "A form of 20,001 fields", card, urlencode(dict.fromkeys(range(20_001), "")), FORM
    yield (
        "A field sent 19,000 times",
        card,
        urlencode({"keywords": ["WALKER"] * 19_000}, True),
        FORM,
    )
    yield (
        "A paste of 6 million escapes",
        f"/{season.force.path}import/",
        "text=" + "%C3%A9" * 3_300_000,
        FORM,
    )


def measure(site, season):
    site.send("GET", "/api/v1/datasheets/?search=Boyz")
    for name, path, body, kind in requests(season):
        site.forget_peak()
        answer, seconds = site.send("POST", path, body, kind)
        # A page shows its refusal on the form.
        assert 400 <= answer.status < 500 or "error" in answer.text, (name, answer.status)
        yield (
            name,
            len(body) / MB,
            answer.status,
            f"{seconds:.2f}",
            len(answer.text) / 1000,
            site.megabytes(),
        )
