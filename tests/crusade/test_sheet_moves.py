"""What a sheet stores, for an officer and for a player."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from crusade.models import CrusadeCard
from tests.clients import refused
from tests.crusade.club import Club
from tests.crusade.test_sheet_files import workbook
from tests.crusade.test_sheets import totals, upload
from tests.tabs import Tab
from warledger import datasheets

VETERANS = """\
Unit,Points,Keywords,XP,Honours,Enhancement,Enhancement points,RP,Supply Limit,Wins,Lore
Marshal,320,CHARACTER,8,,Old blade,20,9,1500,6,First in.
Shields,600,INFANTRY,7,Headhunters,,,,,,
Walker,400,VEHICLE,2,,,,,,,Last in.
"""
COUNTERS = [{"name": "Zeal", "on": "force"}, {"name": "Taint", "on": "unit"}]


def dry_run(club, sheet):
    return upload(club, sheet, "?dry_run=true")


def sent_by_page(browser, url, sheet):
    return Tab(browser, url).press("Preview", file=SimpleUploadedFile("club.csv", sheet.encode()))


def test_an_enhancement_is_added_to_the_datasheets_price_only(club):
    listed = datasheets.find("Warboss", "Orks").points_for(1)
    sheet = (
        "Force,Faction,Unit,Datasheet,Unit points value,Enhancement,Enhancement points\n"
        "Mob,Orks,Grak,Warboss,,Big hat,15\n"
        ",,Urg,Warboss,41,Bigger hat,20\n"
    )
    assert [card["points"] for card in upload(club, sheet)["cards"]] == [listed + 15, 41]


@pytest.mark.parametrize(
    ("cells", "said"),
    [(",Big hat,", "No price is known for Big hat"), ("10,Big hat,15", "must include the Enh")],
)
def test_an_enhancement_that_cannot_be_priced_is_named(club, cells, said):
    sheet = f"Force,Unit,Points,Enhancement,Enhancement points\nMob,Warboss,{cells}\n"
    (error,) = dry_run(club, sheet)["errors"]
    assert said in error


def test_names_that_read_the_same_are_one(club):
    club.api.post(f"{club.path}seats/", name="Zoé B")
    sheet = (
        "Player,Force,Unit,Points\n"
        "Zoe\u0301 B,Ash’s Own,Khan’s Guard,10\n"
        "Other,Reavers,Boyz,10\n"
        "zoé b.,Ash's  own,Riders,10\n"
        "Other.,,Nobz,10\n"
    )
    forces = upload(club, sheet)["forces"]
    assert [(f["name"], f["player"], f["seat_is_new"], f["supply_used"]) for f in forces] == [
        ("Ash’s Own", "Zoé B", False, 20),
        ("Reavers", "Other", True, 20),
    ]
    assert upload(club, sheet.replace("’", "'"))["cards"] == []


@pytest.mark.parametrize("column", ["Counters", "Force counters"])
def test_a_forces_counter_is_taken_once(club, column):
    club.house(counters=COUNTERS)
    sheet = f"Force,Unit,Points,{column}\nHost,A,10,Zeal 3\n,B,10,Zeal 3\n,C,10,zeal: 3\n"
    assert dry_run(club, sheet.replace(": 3", ": 4"))["errors"] == [
        "Row 4: Zeal is 4, but 3 for the same force at Row 2."
    ]
    assert upload(club, sheet)["forces"][0]["counters"] == {"zeal": 3}


def test_a_formula_with_no_value_is_an_error_only_where_it_would_be_read(club):
    rows = [["Force", "Unit", "Points"], ["Mob", "Boyz", "=80+5"], ["", "Total", "=SUM(C2)"]]
    (error,) = dry_run(club, workbook(Units=rows))["errors"]
    assert error.startswith("Units, row 2: Points is a formula with no stored value")


def test_errors_are_capped(club):
    errors = dry_run(club, "Force,Unit,Points\n" + "Mob,Boyz,lots\n" * 300)["errors"]
    assert (len(errors), errors[-1]) == (100, "More are not listed.")


def test_stored_lore_that_xml_cannot_hold_still_exports(club, force):
    CrusadeCard.objects.filter(pk=force.add().id).update(lore="Old\uffff words")
    file = force.browser.get(f"/{force.path}export.xlsx").content
    assert upload(Club(), file)["cards"][0]["lore"] == "Old words"


def test_honours_and_scars_that_the_rules_lack_read_back(club):
    sheet = (
        "Force,Unit,Points,Keywords,XP,Honours,Scars\n"
        "Host,Hero,90,CHARACTER,20,Sun disc [relic +3],Haunted [scar -1]\n"
    )
    report = upload(club, sheet)
    assert report["cards"][0]["crusade_points"] == 2
    other = Club()
    upload(other, club.browser.get(f"/forces/{report['forces'][0]['id']}/export.csv").content)
    assert totals(other) == totals(club)


def test_the_dry_run_shows_all_that_it_will_store(club):
    club.house(counters=COUNTERS)
    sheet = (
        "Player,Force,Faction,Unit,Points,Survived,Wargear,Counters,Enhancement,Lore\n"
        "Ana,Host,Necrons,Lord,95,4,Orb,Zeal 2; Taint 1,Veil,Woke late.\n"
    )
    text = sent_by_page(club.browser, f"/{club.path}sheet/", sheet).text
    said = ["Ana new seat", "Necrons", "zeal 2", "taint 1", "Survived: 4", "Orb", "Veil", "Woke"]
    assert [words for words in said if words not in text] == []

    previewed = dry_run(club, sheet)
    stored = upload(club, sheet)
    for answer in (previewed, stored):
        for row in (*answer["forces"], *answer["cards"]):
            for key in ("id", "page_url", "force"):
                row.pop(key, None)
    assert (previewed["forces"], previewed["cards"]) == (stored["forces"], stored["cards"])


def test_a_sheet_moves_in_only_as_it_was_previewed(club):
    sheet = "Force,Unit,Points\nHost,Lord,95\n"
    tab = sent_by_page(club.browser, f"/{club.path}sheet/", sheet)
    digest = dry_run(club, sheet)["preview"]
    club.api.post(f"{club.path}chapters/", name="Escalation", base_supply=1250)
    with refused("preview-changed"):
        upload(club, sheet, f"?preview={digest}")
    assert "Check the new preview" in tab.press("Import").text
    assert "Supply Limit: 1250" in tab.text
    assert totals(club) == []
    assert "Units imported: 1." in tab.press("Import").text

    more = sheet + ",Guard,80\n"
    assert len(upload(club, more, f"?preview={dry_run(club, more)['preview']}")["cards"]) == 1


def standing(force):
    now = force.read()
    cards = [(card["name"], card["points"], card["xp"], card["lore"]) for card in now["cards"]]
    return now["requisition_points"], now["supply_limit"], now["wins"], cards


def test_a_players_own_record_waits_for_the_officer(club, force):
    answer = force.api.post(f"{force.path}imports/", text=VETERANS)
    fresh = (5, 1000, 0, [("Marshal", 300, 0, "First in."), ("Shields", 600, 0, "")])
    assert (standing(force), answer["waiting"][1]) == (fresh, "Walker, which does not fit yet")

    assert force.api.post(f"{force.path}imports/", text=VETERANS)["cards"] == []
    (proposal,) = force.proposals
    assert standing(force) == fresh

    club.api.post(f"{force.path}proposals/{proposal['id']}/", approved=True)
    veterans = [
        ("Marshal", 320, 8, "First in."),
        ("Shields", 600, 7, ""),
        ("Walker", 400, 2, "Last in."),
    ]
    assert (standing(force), club.differences()) == ((9, 1500, 6, veterans), [])


def test_a_player_sees_what_joins_now_and_what_waits(force):
    tab = sent_by_page(force.browser, f"/{force.path}sheet/", VETERANS.replace(",7,", ",44,"))
    now, later = tab.text.split("What will be stored")[1].split("Once the Crusade officer approves")
    assert "Walker" not in now
    assert "RP: 5" in now
    assert "Walker" in later
    assert "RP: 9" in later
    assert "XP: 44" in later
    assert "need the officer’s approval" in tab.press("Import").text
