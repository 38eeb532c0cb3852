"""Pictures on a real server: in from a zip, through a backup, and out again."""

import json
from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.campaigns.test_archive_zips import image, unzipped, zipped
from tests.hosting.conftest import POSTGRES, new_database
from tests.hosting.test_restoring import ARCHIVE, count

# The webhook is switched off, so nothing is ever sent to it.
QUEUE_A_POST = """
from warledger.models import Campaign
webhook = Campaign.objects.get().webhooks.create(kind="json", active=False)
webhook.posts.create(news={"title": "A victory"})
"""


def download(server, token, campaign):
    """The files in a campaign's zip."""
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        path = f"/api/v1/campaigns/{campaign}/archive/zip/"
        connection.request("GET", path, headers={"Authorization": f"Bearer {token}"})
        return unzipped(connection.getresponse().read())


def test_a_backup_holds_pictures_and_no_posts(elsewhere, tmp_path):
    picture = {"file": "a.png", "small_file": "a.png", "kind": "map", "caption": ""}
    picture |= {"subject": None, "seat_id": None, "created": "2027-01-01T12:00:00Z"}
    files = {
        "archive.json": ARCHIVE.read_bytes(),
        "pictures.json": json.dumps({"pictures": [picture]}),
        # Large enough that the server asks who is sending it.
        "a.png": image("PNG", size=(2000, 1500)),
    }
    site = elsewhere(**new_database())
    token = site.run("account", "host").stdout.split()[-1]
    with site.serving() as server:
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/zip"}
        campaign = server.ask("POST", "/api/v1/archives/", zipped(files), headers).json()["id"]
        before = download(server, token, campaign)
    assert before["pictures/0001-map.jpg"].startswith(b"\xff\xd8")
    site.run("shell", "-c", QUEUE_A_POST)
    assert count(site, "campaigns_post") == 1

    # Through SQLite and back.
    for settings in [{}, new_database()] if POSTGRES else [{}]:
        site.run("backup", backup := tmp_path / "site.warledger")
        site = elsewhere(**settings)
        site.run("restore", backup)
    assert (count(site, "campaigns_webhook"), count(site, "campaigns_post")) == (1, 0)
    with site.serving() as server:
        assert download(server, token, campaign) == before


@pytest.mark.parametrize("path", ["/archives/", "/api/v1/archives/"])
def test_a_strangers_zip_is_refused_before_it_is_sent(api, path):
    headers = {"Content-Length": "200000000", "Authorization": "Bearer wrong"}
    answer = api.server.ask("POST", path, None, headers | {"Cookie": "sessionid=wrong"})
    assert (answer.status, "sign in" in answer.text) == (413, True)
