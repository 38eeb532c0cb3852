import csv
import io
import zipfile

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given
from hypothesis import strategies as st

from crusade.services.spreadsheets import columns
from tests.clients import ApiError, refused
from tests.crusade.club import CHARACTER, Club
from warledger import spreadsheets

SHEET = """\
Player,Force,Faction,Unit,Datasheet,Points,XP,Kills,Battles,Honours,Scars,RP,Supply Limit,Wins,Losses
Player 1,The Watch,Space Marines,Première,Intercessor Squad,80,17,7,6,"Resolute Veterans, Rifle: Brutal, Heirloom",Fatigued,4,1200,4,2
,,,The Warden,Captain,90,6,2,6,Master-crafted armour,,,,,
Player 2,Reavers,Orks,Boyz,,85,3,1,3,,,6,1000,1,2
"""  # noqa: E501
TOTALS = ("requisition_points", "supply_limit", "supply_used", "wins", "losses", "crusade_points")
CARD = (
    "name",
    "points",
    "models",
    "xp",
    "kills",
    "keywords",
    "pending_honours",
    "enhancement",
    "lore",
)


def upload(club, data, query="", path=None, **more):
    body = {
        "file": SimpleUploadedFile("club", data.encode() if isinstance(data, str) else data),
        **more,
    }
    response = club.api.client.post(
        f"/api/v1/{path or club.path + 'sheets/'}{query}", body, format="multipart"
    )
    if response.status_code >= 400:
        raise ApiError(response)
    return response.json()


def totals(club):
    return [
        [force[key] for key in TOTALS]
        + [
            [card[key] for key in CARD] + [held["name"] for held in card["honours"] + card["scars"]]
            for card in force["cards"]
        ]
        for force in club.api.all("forces/", campaign=club.id)
    ]


def test_a_sheet_gives_opening_balances_once(club):
    assert (len(upload(club, SHEET, "?dry_run=true")["cards"]), totals(club)) == (3, [])
    upload(club, SHEET)
    first = totals(club)
    assert first[0][:6] == [4, 1200, 170, 4, 2, 2]
    assert first[0][6][-3:] == ["Resolute Veterans", "Rifle: Brutal and Heirloom", "Fatigued"]
    assert (upload(club, SHEET)["cards"], totals(club), club.differences()) == ([], first, [])

    watch = club.api.all("forces/")[0]
    side = {
        "force": watch["id"],
        "result": "win",
        "units": [{"card": watch["cards"][0]["id"], "kills": 2}],
    }
    club.record(side, {"guest": "A guest", "result": "loss"})
    assert club.api.get(f"cards/{watch['cards'][0]['id']}/")["xp"] == 19


def test_the_whole_import_is_undone(club):
    upload(club, SHEET)
    action = club.api.all(f"{club.path}entries/")[0]["action"]
    club.api.post(f"{club.path}chapters/", name="Later")
    club.api.post(f"{club.path}undo/", action=action)
    assert totals(club) == []
    upload(club, SHEET)
    assert (len(totals(club)), len(club.api.all(f"{club.path}seats/"))) == (2, 3)


def rewritten(separator=",", change=lambda rows: rows):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(change(list(csv.reader(io.StringIO(SHEET)))))
    return text.getvalue()


@pytest.mark.parametrize(
    "variant",
    [
        rewritten(";"),
        rewritten("\t").encode("utf-16"),
        "sep=;\n" + rewritten(";").replace("1200", "1.200"),
        SHEET.encode("utf-8-sig"),
        f"```csv\n{SHEET}```\n",
        SHEET.replace("1200", '"1,200"').replace(",80,", ",80.0,").replace(",90,", ", 90 pts ,"),
        rewritten(
            change=lambda rows: [
                ["Our club, week 7"],
                [],
                [h.upper() for h in rows[0]],
                [],
                *rows[1:],
                [""] * 5,
            ]
        ),
        rewritten(change=lambda rows: [row[::-1] for row in rows]),
        spreadsheets.as_xlsx([["Title"], [], *csv.reader(io.StringIO(SHEET))]),
    ],
    ids=["semicolons", "utf-16", "european", "bom", "chat", "numbers", "title", "order", "xlsx"],
)
def test_a_sheet_as_people_save_it_reads_as_the_clean_one(club, variant):
    clean = Club()
    upload(clean, SHEET)
    upload(club, variant)
    assert totals(club) == totals(clean)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (",17,", ",17.5,", "Row 2: XP is “17.5”"),
        ("Fatigued", "Sleepy", "Row 2: No scar is called “sleepy”"),
        ("armour,,,", "armour,,9,", "Row 3: RP is 9, but 4 for the same force at Row 2"),
        ("Boyz,,85", "Gitz,,", "Row 4: Give the points for Gitz"),
        ("Kills", "Experience", "“XP” and “Experience” would both be"),
        ("1,2\n", "1,2,3\n", "Row 4 has more cells than the header"),
    ],
)
def test_what_is_ambiguous_names_its_row_and_cause(club, old, new, said):
    with refused(400) as caught:
        upload(club, SHEET.replace(old, new))
    assert said in str(caught.value)
    assert (totals(club), len(club.api.all(f"{club.path}seats/"))) == ([], 1)


def test_paper_may_win(club):
    sheet = SHEET.replace(",17,", ",34,")
    assert (
        "34 XP, where the rules allow 30" in upload(club, sheet, "?dry_run=true")["differences"][0]
    )
    with refused("paper-differs"):
        upload(club, sheet)
    assert (upload(club, sheet, override="As played")["cards"][0]["xp"], club.flags) == (34, [])


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_an_exported_force_reads_back_the_same_and_holds_no_formula(club, force, extension):
    hero = force.add(name="=SUM(1)", xp=31, owed=True, keywords=CHARACTER, weapons=["Blade, long"])
    force.buy("renowned-heroes", hero, enhancement="@Crown", points=15)
    hero.take("relic", relic="sigil-of-sol")
    force.api.patch(hero.path, lore="-First line\n\n'+second")
    force.fight(
        hero.falls(scar="fatigued") | {"kills": 4}, force.add(name="'=quoted", xp=30, traits=[1, 2])
    )
    file = force.browser.get(f"/{force.path}export.{extension}").content
    if extension == "csv":
        assert b",=SUM" not in file
        assert b",@Crown" not in file
    else:
        assert {
            cell.data_type
            for row in openpyxl.load_workbook(io.BytesIO(file)).active
            for cell in row
        } <= {"s", "inlineStr", "n"}

    whole = Club()
    single = Club()
    upload(whole, file)
    upload(single, file, path=f"{single.force().path}imports/")
    assert totals(whole) == totals(single) == totals(club)


def test_a_force_leaves_as_text_and_json(force):
    force.add(name="Squad", xp=6, traits=[1])
    assert (
        "Honours: Battle-Scarred Resistance"
        in force.browser.get(f"/{force.path}export.txt").content.decode()
    )
    assert force.api.get(f"{force.path}export/json/")["cards"][0]["xp"] == 6


def test_a_forces_json_keeps_the_officers_reasons_from_strangers(db, client):
    club = Club(published=True)
    force = club.force()
    force.adjust(requisition_points=1)
    assert "Set up" in str(force.api.get(f"{force.path}export/json/")["history"])
    url = f"/{force.path}export.json"
    assert [b"Set up" in reader.get(url).content for reader in (force.browser, client)] == [
        True,
        False,
    ]


def test_a_forces_own_sheet_has_a_limit(club, force):
    with refused("bad-row") as caught:
        upload(club, "Unit,Points\n" + "Boyz,0\n" * 1001, path=f"{force.path}imports/")
    assert "at most 1,000 rows" in str(caught.value)


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_the_template_moves_in(club, client, extension):
    report = upload(club, client.get(f"/sheets/template.{extension}").content)
    assert (report["notes"], report["cards"][0]["crusade_points"]) == ([], 1)


def test_a_workbook_that_unpacks_past_the_limit_is_refused():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sheet.xml", b" " * 50_000_001)
    with pytest.raises(spreadsheets.SpreadsheetError, match="50 MB"):
        columns.read_table(file.getvalue())


WORKBOOK = spreadsheets.as_xlsx(csv.reader(io.StringIO(SHEET)))


@given(
    st.sampled_from([SHEET.encode(), WORKBOOK]),
    st.integers(0, 5000),
    st.binary(max_size=20),
    st.booleans(),
)
def test_a_damaged_file_gives_a_table_or_a_sheet_error(file, at, noise, cut):
    at %= len(file)
    try:
        assert columns.read_table(file[:at] + noise + (b"" if cut else file[at:])).rows is not None
    except spreadsheets.SpreadsheetError as error:
        assert str(error).endswith((".", "?"))  # noqa: PT017
