"""Real play, all the way through the sender to Discord's stand-in and to a JSON webhook."""

import pytest

from tests.clients import text_of
from tests.crusade.club import Club
from tests.dominatus.event import Event
from tests.tabs import Tab
from warledger import posts
from warledger.posts import deliveries, sender

pytestmark = pytest.mark.django_db
LOUD_NAME = "@everyone **Host**"


def connect(club, stand_in):
    club.api.post(f"{club.path}webhooks/", kind="discord", url=stand_in.discord_url)
    club.api.post(f"{club.path}webhooks/", kind="json", url=stand_in.json_url)


def send():
    for webhook_id in sender.due_webhooks():
        deliveries.send_due(webhook_id)


def json_posts(stand_in):
    return [request.body for request in stand_in.requests if request.path.startswith("/hooks/")]


def test_a_battle_and_its_correction_each_arrive_once_and_ping_nobody(stand_in):
    club = Club()
    host = club.force(name=LOUD_NAME)
    squad = host.add()
    connect(club, stand_in)
    battle = host.fight(squad)
    send()
    club.correct(battle, host.against_guest(squad, result="loss"))
    send()

    result, correction = stand_in.messages.values()
    assert "@\u200beveryone \\*\\*Host\\*\\* won." in result["embeds"][0]["description"]
    assert result["allowed_mentions"] == {"parse": []}
    assert correction["embeds"][0]["title"].startswith("Correction: ")
    result, correction = json_posts(stand_in)
    assert f"{LOUD_NAME} won." in result["lines"]
    assert correction["correction"]


def test_a_round_that_waits_goes_out_once_though_frozen_and_imported(stand_in):
    event = Event(2)
    event.begin("the-mannheim-gap")
    connect(event, stand_in)
    event.pair()
    event.api.post("archives/", event.api.get(f"{event.path}archive/"))
    event.api.patch(event.path, frozen=True)
    assert event.api.get(event.path)["frozen"]
    send()
    assert len(stand_in.messages) == 1
    assert [post["type"] for post in json_posts(stand_in)] == ["pairings"]


@pytest.mark.parametrize(("tables", "ending"), [(64, "Table 64: "), (200, "… and ")])
def test_pairings_use_all_the_room_that_discord_gives(stand_in, tables, ending):
    club = Club(system="dominatus")
    connect(club, stand_in)
    club.campaign.refresh_from_db()
    players = "Alexandra Smith (Adeptus Mechanicus) v Jonathan Brown (Astra Militarum)"
    lines = [f"Table {number}: {players}" for number in range(1, tables + 1)]
    posts.queue(club.campaign, posts.News(topic=posts.Topic.PAIRINGS, title="Round 1", lines=lines))
    send()

    (message,) = stand_in.messages.values()
    text = "\n".join(embed["description"] for embed in message["embeds"])
    *whole_lines, last_line, _link = text.splitlines()
    assert whole_lines == lines[: len(whole_lines)]
    assert last_line.startswith(ending)


@pytest.mark.parametrize(
    ("system", "own", "foreign"),
    [("crusade", "fixtures", "pairings"), ("dominatus", "pairings", "fixtures")],
)
def test_a_game_offers_only_the_topics_that_it_posts(stand_in, system, own, foreign):
    club = Club(system=system)
    webhook = club.api.post(f"{club.path}webhooks/", kind="json", url=stand_in.json_url)
    assert own in webhook["topics"]
    assert foreign not in webhook["topics"]
    for address in (f"/{club.path}webhooks/", webhook["page_url"]):
        page = text_of(club.browser.get(address))
        assert f'value="{own}"' in page
        assert f'value="{foreign}"' not in page


def test_a_stale_tab_does_not_tick_a_topic_again(stand_in):
    club = Club()
    webhook = club.api.post(f"{club.path}webhooks/", kind="json", url=stand_in.json_url)
    path = f"webhooks/{webhook['id']}/"
    stale = Tab(club.browser, f"/{path}")
    Tab(club.browser, f"/{path}").press("Save", topics=["results"])
    stale.press("Save")
    assert club.api.get(path)["topics"] == ["results"]
