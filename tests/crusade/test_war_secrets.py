"""An alliance's secrets reach only its own players and an officer who does not play."""

import io
import re
import zipfile

import openpyxl
import pytest
from django.test import Client

from tests.clients import Api, refused, signed_in
from tests.crusade.war import WarClub
from tests.factories import AccountFactory
from tests.tabs import Tab
from warledger.spreadsheets import FORMATS

GOAL = "decisive-first-strike"
# An allocation of this size, and its reason, could come from nowhere else.
ALLOCATION = {"alliance": "guardians", "score": "tower-sap", "amount": 737, "reason": "Hushhush"}
DOWNLOADED = "Downloaded the archive"


@pytest.fixture
def club(db):
    club = WarClub("nachmund-gauntlet")
    club.guardian, club.rival, club.deputy = club.enlist("Guardians", "Despoilers", "Marauders")
    club.appoint(club.deputy)
    club.declare()
    club.battle(club.guardian, club.rival)
    club.api.patch(club.path, published=True)
    club.war_path = f"{club.path}war/"
    return club


def pick_the_goal(club):
    decisions = f"{club.war_path}decisions/"
    asked = club.guardian.api.get(decisions)["results"]
    club.goal = next(one["id"] for one in asked if one["name"] == "goal")
    club.guardian.api.post(decisions, choices=[{"decision": club.goal, "option": GOAL}])


def keep_secrets(club):
    pick_the_goal(club)
    club.api.post(f"{club.war_path}adjustments/", ALLOCATION)


def secrets_in(text):
    """A goal is also among the options of every alliance, so only an answer counts."""
    marks = (
        f'"answer":"{GOAL}"',
        f'"option":"{GOAL}"',
        ">737<",
        "+737",
        ":737,",
        "[737]",
        "Hushhush",
    )
    return [mark for mark in marks if mark in text]


def everything_read_by(club, account):
    """The text of each page and answer that the war bears on, by its address."""
    facts = club.campaign.entries.filter(kind__in=["decided", "score-adjusted"])
    fact_ids = list(facts.values_list("fact", flat=True))
    pages = [
        "",
        "log/",
        "desk/",
        "chronicle/",
        "standings/",
        "war/",
        "screen/",
        "war/phases/1/",
    ]
    pages += [f"screen/?turn={turn}" for turn in range(1, 8)]
    pages += ["war/phases/1/end/", "war/phases/1/reveal/", "war/adjust/"]
    pages += [f"records/{fact}/{step}" for fact in fact_ids for step in ("", "void/")]
    calls = ["", "log/", "desk/", "chronicle/", "standings/", "war/", "war/phases/1/"]
    calls += [f"facts/{fact}/" for fact in fact_ids]
    force = club.guardian.path
    urls = [f"/{club.path}{page}" for page in pages]
    urls += [f"/{force}", f"/{force}accounts/"]

    browser = signed_in(account) if account else Client()
    texts = {url: browser.get(url, follow=True).content.decode() for url in urls}
    api = Api(account).client
    for url in [*(f"/api/v1/{club.path}{call}" for call in calls), f"/api/v1/{force}"]:
        texts[url] = api.get(url).content.decode()

    dry_runs = {
        "war/phases/1/count/": {},
        "war/phases/1/end/?dry_run=true": {"override": "Early"},
        "war/phases/1/reveal/?dry_run=true": {"override": "Early"},
        "war/adjustments/?dry_run=true": ALLOCATION | {"amount": 1, "reason": "A peek"},
        "war/decisions/?dry_run=true": {"choices": [{"decision": club.goal, "option": "none"}]},
        **{f"facts/{fact}/void/?dry_run=true": {"reason": "A peek"} for fact in fact_ids},
    }
    for call, body in dry_runs.items():
        url = f"/api/v1/{club.path}{call}"
        texts[url] = api.post(url, body, format="json").content.decode()
    return texts


def leaks_to(club, account):
    found = {}
    for url, text in everything_read_by(club, account).items():
        names_the_goal = "decisive first strike" in text.lower() and '"options"' not in text
        if secrets_in(text) or names_the_goal or "738" in text.split():
            found[url.removeprefix("/").replace(club.path, "")] = secrets_in(text)
    return found


def account_of(force):
    return force.row.seat.account


def test_secrets_reach_no_rival_stranger_or_officer_who_plays(club):
    keep_secrets(club)
    for account in (account_of(club.rival), account_of(club.deputy), AccountFactory(), None):
        assert leaks_to(club, account) == {}
    assert (
        " checked" not in Tab(club.deputy.browser, f"/{club.war_path}decisions/{club.goal}/").html
    )
    with refused("reveal-first"):
        club.deputy.api.post(f"{club.war_path}phases/1/count/")

    for account in (account_of(club.guardian), club.officer.account):
        seen = leaks_to(club, account)
        assert {"war/", "war/phases/1/", "api/v1/war/", "api/v1/war/phases/1/"} <= seen.keys()
        assert not any("screen" in url for url in seen)

    club.deputy.api.post(f"{club.war_path}phases/1/reveal/", override="Early")
    revealed = leaks_to(club, None)
    assert {"war/", "war/phases/1/"} <= revealed.keys()
    assert any("screen" in url for url in revealed)
    assert "Hushhush" not in Tab(Client(), f"/{club.war_path}phases/1/").text


def files_of(club):
    """The address of everything that can be downloaded or printed, but the archive."""
    force = club.guardian
    urls = [
        f"/{club.path}house-rules/download/",
        f"/{force.path}print/",
        f"/{force.path}print/cards/",
    ]
    urls += [f"/sheets/template.{extension}" for extension in FORMATS]
    for extension in ("txt", "json", *FORMATS):
        urls += [f"/{force.path}export.{extension}", f"/api/v1/{force.path}export/{extension}/"]
    club.api.patch(club.path, shared_links=True)
    club.api.post(f"{club.path}fixtures/", date=str(club.campaign.today()))
    urls.append(force.api.post(f"{force.path}shared-link/")["shared_url"])
    urls.append(force.api.post(f"seats/{force.row.seat_id}/calendar/")["calendar_url"])
    return urls


def contents_of(url, reader):
    response = (reader.api.client if url.startswith("/api/") else reader.browser).get(url)
    assert response.status_code == 200, url
    if "xlsx" in url:
        workbook = openpyxl.load_workbook(io.BytesIO(response.content))
        return [list(worksheet.values) for worksheet in workbook]
    # A page's forms have new keys each time.
    return re.sub(r"<input [^>]*>", "", response.text)


def test_no_secret_changes_any_spreadsheet_or_export(club):
    force = club.guardian
    club.battle(force, club.rival, mission="Saboteurs")
    while force.open_steps:
        force.answer(**({"role": "defender"} if "role" in force.asked else {}))
    urls = files_of(club)

    def every_file():
        readers = {"own": force, "rival": club.rival}
        return {(who, url): contents_of(url, readers[who]) for who in readers for url in urls}

    before = every_file()

    keep_secrets(club)
    decisions = f"{club.war_path}decisions/"
    allocations = [one["id"] for one in force.api.all(decisions) if one["name"] == "sap"]
    assert allocations
    force.api.post(decisions, choices=[{"decision": pk, "option": "tower"} for pk in allocations])
    assert every_file() == before


def downloads_logged(club):
    return Tab(club.rival.browser, f"/{club.path}log/").text.count(DOWNLOADED)


def is_warned(club):
    return "The log will tell everyone" in Tab(club.browser, f"/{club.path}desk/").text


def test_an_archive_leaves_a_line_only_while_the_wars_secrets_are_open(club):
    archive = f"{club.path}archive/"
    club.api.get(archive)
    assert (is_warned(club), downloads_logged(club)) == (False, 0)

    pick_the_goal(club)
    assert GOAL in club.browser.get(f"/{archive}").text
    club.api.patch(club.path, frozen=True)
    club.api.get(archive)
    assert (is_warned(club), downloads_logged(club)) == (True, 2)

    club.api.patch(club.path, frozen=False)
    club.api.post(f"{club.war_path}phases/1/reveal/", override="Early")
    club.api.get(archive)
    assert (is_warned(club), downloads_logged(club)) == (False, 2)


@pytest.mark.parametrize("root", ["/", "/api/v1/"])
def test_a_zip_is_for_officers_and_leaves_the_same_line(club, root):
    pick_the_goal(club)
    url = f"{root}{club.path}archive/zip/"

    def download(force):
        return (force.browser if root == "/" else force.api.client).get(url)

    assert (download(club.rival).status_code, downloads_logged(club)) == (403, 0)
    with zipfile.ZipFile(io.BytesIO(download(club.deputy).getvalue())) as zipped:
        assert GOAL.encode() in zipped.read("archive.json")
    assert downloads_logged(club) == 1


def test_an_archive_leaves_a_line_while_agendas_are_secret(db):
    club = WarClub()
    force, club.rival = club.enlist("", "")
    own_side = force.side(force.squad) | {"agendas": ["headhunters"]}
    sides = [own_side, {"force": club.rival.id, "result": "loss"}]
    force.api.post("battles/", campaign=club.id, points_limit=1000, sides=sides)
    club.api.get(f"{club.path}archive/")
    assert (is_warned(club), downloads_logged(club)) == (True, 1)


def test_an_officer_who_plays_cannot_preview_bringing_back_a_void_reveal(club):
    club.api.post(f"{club.war_path}phases/1/reveal/", override="Early")
    revealed = club.campaign.entries.get(kind="secrets-revealed")
    fact_path = f"{club.path}facts/{revealed.fact}/"
    club.deputy.api.post(f"{fact_path}void/", reason="Too early")
    with refused("reveal-first"):
        club.deputy.api.post(f"{club.path}undo/?dry_run=true")
    with refused("reveal-first"):
        club.deputy.api.post(
            f"{fact_path}restore/?dry_run=true", action=revealed.action, reason="Peek"
        )
