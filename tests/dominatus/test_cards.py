import pytest

from tests.clients import Api, refused, text_of


def test_anyone_can_look_up_a_mission(db):
    pair = {"disposition": "take-and-hold", "opponent_disposition": "disruption"}
    found = Api().get("missions/primary/", pair, alliance="liberators", phase=1)
    assert (found["primary"], found["agenda"]) == ("determined-acquisition", "vital-strongpoint")
    with refused(400):
        Api().get("missions/primary/", pair, alliance="liberators")


@pytest.mark.parametrize(
    ("query", "found", "absent"),
    [
        ("FEEL no pain", "Born Survivor", "Kingslayer"),
        ("raiders relic", "Cloak of Shadows", "Ruinator"),
    ],
)
def test_the_library_is_searched(db, client, query, found, absent):
    page = text_of(client.get("/dominatus/cards/", {"q": query}))
    assert found in page
    assert absent not in page
