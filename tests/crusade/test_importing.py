from functools import reduce

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.clients import refused, text_of
from tests.rosters.exports import ANDROID, IOS


def send(force, **body):
    return force.api.post(f"{force.path}imports/", **body)


def test_a_list_adds_its_units_with_their_datasheets(force):
    cards = send(force, text=IOS)["cards"]
    assert [(card["name"], card["points"], card["models"]) for card in cards[1:3]] == [
        ("Intercessor Squad", 80, 5),
        ("Lantern Guard", 120, 3),
    ]
    assert {"INFANTRY", "BATTLELINE"} <= set(cards[1]["keywords"])


def test_an_upload_reads_as_the_paste_does(force):
    upload = {"file": SimpleUploadedFile("list.txt", ANDROID.encode("utf-16"))}
    response = force.api.client.post(f"/api/v1/{force.path}imports/", upload, format="multipart")
    assert (response.status_code, len(force.cards)) == (201, 4)


def test_an_enhancement_is_left_off_with_its_points_unless_bought(club, force):
    answer = {"index": 0, "enhancement_points": 15}
    added = send(force, text=IOS, units=[0], answers=[answer])
    assert added["enhancements_left_off"][0]["name"] == "Heirloom of the Watch"
    assert (force.supply_used, force.requisition_points) == (75, 5)

    buyer = club.force()
    send(buyer, text=IOS, units=[0], answers=[answer | {"buy_enhancement": True}])
    assert (buyer.supply_used, buyer.requisition_points) == (90, 4)


def test_a_list_over_the_supply_adds_nothing_until_units_are_left_out(force):
    force.add(points=800)
    with refused("over-supply") as caught:
        send(force, text=IOS)
    assert (len(caught.value.errors), len(force.cards)) == (1, 1)
    assert len(send(force, text=IOS, units=[1, 2])["cards"]) == 2


def test_unreadable_text_changes_nothing_and_keeps_the_typing(force):
    with refused("unreadable-list"):
        send(force, text="Bring dice on Tuesday")
    page = force.browser.post(f"/{force.path}import/", {"text": "Bring dice on Tuesday"})
    assert "Bring dice on Tuesday" in text_of(page)
    assert (page.context["form"].errors.keys(), force.cards) == ({"text"}, [])


def test_the_preview_asks_for_an_unknown_datasheets_keywords(force):
    preview = force.browser.post(f"/{force.path}import/", {"text": IOS})
    assert "keywords-2" in preview.context["form"].fields
    assert "Powered by 40kdc-data" in text_of(preview)
    assert force.cards == []
    answers = {"carried": preview.context["carried"], "take-2": "on", "keywords-2": ["MOUNTED"]}
    force.browser.post(f"/{force.path}import/", answers)
    assert [card["keywords"] for card in force.cards] == [["MOUNTED"]]


def test_what_is_sent_wins_over_the_datasheet(force):
    path = f"{force.path}cards/"
    listed = force.api.post(path, datasheet="Intercessor Squad")
    given = force.api.post(path, datasheet="Intercessor Squad", points=7, keywords=["BEAST"])
    assert listed["models"] == 5
    assert "BATTLELINE" in listed["keywords"]
    assert (given["points"], given["keywords"]) == (7, ["BEAST"])


def test_importing_again_keeps_history_and_duplicates_nothing(force):
    first = send(force, text=IOS)["cards"]
    force.api.patch(f"cards/{first[1]['id']}/", name="The Renamed")
    force.fight({"card": first[1]["id"], "kills": 3})
    again = send(force, text=ANDROID)
    assert again["cards"] == []
    assert [m["card"] for m in again["matched"]] == [card["id"] for card in first]
    assert (again["declared_points"], again["listed_points"]) == (1015, 400)
    assert ([m["offers"] for m in again["matched"]], force.cards[1]["xp"]) == ([[]] * 4, 2)
    assert len(send(force, text=IOS, units=[1], answers=[{"index": 1, "card": None}])["cards"]) == 1


@pytest.mark.parametrize(
    ("edits", "kind", "rp", "after"),
    [
        ({"4x": "9x", "(80 P": "(160 P"}, "fresh-recruits", 5, {"models": 10, "points": 160}),
        (
            {"1x Power fist\n  • 4x": "1x Thunder hammer\n  • 4x"},
            "rearm-and-resupply",
            5,
            {"points": 80},
        ),
        ({"(80 P": "(85 P"}, "reprice", 6, {"points": 85}),
    ],
)
def test_a_changed_veteran_is_offered_what_the_change_needs(club, force, edits, kind, rp, after):
    (squad,) = send(force, text=IOS, units=[1])["cards"]
    force.fight({"card": squad["id"]})
    text = reduce(lambda text, edit: text.replace(*edit), edits.items(), IOS)
    (matched,) = send(force, text=text, units=[1])["matched"]
    assert ([offer["kind"] for offer in matched["offers"]], force.supply_used) == ([kind], 80)
    club.api.post(
        f"{force.path}imports/", text=text, units=[1], answers=[{"index": 1, "accept": [kind]}]
    )
    assert after.items() <= force.cards[0].items()
    assert force.requisition_points == rp
    assert send(force, text=text, units=[1])["matched"][0]["offers"] == []


def test_a_list_is_a_muster(club, force):
    captain, squad = send(force, text=IOS, units=[0, 1])["cards"]
    force.add()
    side, _ = club.plan(force, "A guest")
    mustered = force.api.put(f"{side}muster/list/", text=IOS)
    assert [unit["card"] for unit in mustered["side"]["muster"]] == [captain["id"], squad["id"]]
    assert mustered["side"]["warlord"] == captain["id"]
    assert mustered["unmatched"] == ["Lantern Guard", "Vindicare Assassin"]


def test_an_oversized_request_is_refused_unread(force):
    response = force.api.client.post(f"/api/v1/{force.path}imports/", {}, CONTENT_LENGTH="30000000")
    assert (response.status_code, response.json()["errors"][0]["code"]) == (413, "too_large")
