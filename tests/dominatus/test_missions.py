import html
import re
from datetime import timedelta
from math import dist

import pytest
from django.utils import timezone

from dominatus import terrain
from dominatus.engine.battlefields import mission_deck
from dominatus.models import ScoreSheet
from tests.clients import Api, refused, text_of

pytestmark = pytest.mark.django_db
PAIR = {"disposition": "take-and-hold", "opponent_disposition": "disruption"}
CAMPAIGN = {"phase": 1, "alliance": "liberators", "opponent_alliance": "oppressors"}


def generate(**asked):
    return Api().post("missions/generate/", PAIR, **asked)


def test_primaries_come_by_pairing_or_by_choice():
    assert generate()["missions"] == ["determined-acquisition", "death-trap"]
    assert generate(opponent_mission="sabotage")["missions"][1] == "sabotage"


def test_a_player_who_declines_keeps_the_primary():
    agenda = Api().get("missions/primary/", PAIR, alliance="liberators", phase=1)["agenda"]
    assert generate(**CAMPAIGN, opponent_mission="primary")["missions"] == [agenda, "death-trap"]


def test_two_twists_change_the_primaries():
    assert generate(twist="scrambled-communications")["missions"] == [
        "death-trap",
        "determined-acquisition",
    ]
    assert (
        generate(twist="mirrored-world", shared_primary="sabotage")["missions"] == ["sabotage"] * 2
    )
    one, other = generate(twist="mirrored-world")["missions"]
    assert (
        one
        == other
        in {"battlefield-dominance", "meatgrinder", "outmanoeuvre", "gather-intel", "sabotage"}
    )


def test_those_twists_are_left_out_with_an_agenda():
    with refused("twist-with-agenda"):
        generate(**CAMPAIGN, twist="mirrored-world")
    drawn = {generate(**CAMPAIGN, twist="random")["twist"] for _ in range(30)}
    assert drawn <= {"nowhere-to-hide", "martial-pride", "ruinscape", "night-fighting"}


def test_a_location_belongs_to_its_phase():
    assert generate(phase=3, location="random")["location"] in (
        "eyes-of-the-emperor-observatory", "titangrave", "hive-acheron-subsprawl",
    )  # fmt: skip
    with refused("wrong-phase"):
        generate(phase=1, location="titangrave")


def test_a_layout_follows_from_the_pair_in_either_order():
    turned = {"disposition": "disruption", "opponent_disposition": "take-and-hold"}
    assert {generate(layout="B", **pair)["deployment"] for pair in (PAIR, turned)} == {
        "crucible-of-battle"
    }


@pytest.mark.parametrize(
    ("central", "places"), [("one", [(22, 30)]), ("two", [(22, 36), (22, 24)])]
)
def test_a_deployment_card_places_its_objectives(central, places):
    objectives = generate(layout="dawn-of-war", central=central)["objectives"]
    assert [(one["x"], one["y"]) for one in objectives] == [
        (10, 30),
        (34, 30),
        (25, 10),
        (19, 50),
        *places,
    ]


def test_every_layouts_terrain_lies_under_its_objectives():
    cards = mission_deck()
    layouts = [(pair, *one) for pair, three in cards.layouts.items() for one in three.items()]
    assert len(layouts) == 45
    for pair, letter, layout in layouts:
        outlines = [piece.outline for piece in terrain.pieces(pair, letter) if piece.kind == "area"]
        spans = [[(min(axis), max(axis)) for axis in zip(*line, strict=True)] for line in outlines]
        middles = [[sum(span) / 2 for span in box] for box in spans]
        for kind, place in cards.placed(layout.objectives):
            if kind != "central":
                assert min(dist(place, middle) for middle in middles) < 2.5, (pair, letter, kind)


def test_what_the_page_rolls_survives_a_reload(client):
    address = client.get("/missions/", PAIR | {"twist": "random"})["Location"]
    assert client.get(address).context["setup"] == client.get(address).context["setup"]
    again = (client.post("/missions/", PAIR | {"seed": "same"}, follow=True) for _ in range(12))
    assert len({page.context["setup"].model_dump_json() for page in again}) > 1
    page = text_of(client.get(address))
    assert "Twist: " in page
    assert 'class="dense"' in page
    assert "Attacker: Player" in page


def test_play_begins_the_mission_on_screen_with_the_names_typed_since(client):
    shown = client.get("/missions/", PAIR | {"twist": "random"}, follow=True)
    play = html.unescape(re.search(r'name="play" formaction="(.+?)"', text_of(shown))[1])
    changed = PAIR | {"disposition": "reconnaissance", "name": "Ines", "play": ""}
    played = client.post(f"/missions/{play}", changed, follow=True).context["setup"]
    for part in ("missions", "battlefield", "location"):
        assert getattr(played, part) == getattr(shown.context["setup"], part)
    assert played.sides[0].name == "Ines"


def test_a_seed_plays_the_mission_that_it_generated():
    wish = {"twist": "random", "layout": "random-deployment", "seed": "tuesday"}
    assert Api().post("one-off-games/", PAIR | wish)["mission"] == generate(**wish)


def test_a_one_off_game_is_shared_by_its_link_and_expires(client):
    game = Api().post("one-off-games/", PAIR, name="<b>Visitor</b>")
    path = f"one-off-games/{game['id']}/"
    Api().post(f"{path}taps/", taps=[{"cell": "1.0.ready"}])
    assert Api().get(path)["verdict"] == "Player 2 wins, 10–0"
    assert "&lt;b&gt;Visitor" in text_of(client.get(game["page_url"]))

    ScoreSheet.objects.update(expires=timezone.now() - timedelta(seconds=1))
    assert client.get(game["page_url"]).status_code == 404
    Api().post("one-off-games/", PAIR)
    assert ScoreSheet.objects.count() == 1


def test_one_off_games_are_rate_limited(client):
    for _ in range(30):
        Api().post("one-off-games/", PAIR)
    with refused(429):
        Api().post("one-off-games/", PAIR)
    assert (
        client.post(
            "/missions/", PAIR | {"play": ""}, headers={"X-Forwarded-For": "192.0.2.1"}
        ).status_code
        == 429
    )


@pytest.mark.parametrize(
    ("location", "allowed"), [("titangrave", True), ("hive-acheron-subsprawl", False)]
)
def test_a_visitor_gives_four_upgrades_only_at_titangrave(location, allowed):
    game = Api().post("one-off-games/", PAIR, phase=3, location=location)
    path = f"one-off-games/{game['id']}/upgrades/"
    cards = ["high-strategy", "kingslayer", "undying-duty", "tempered-in-battle"]
    upgrades = [{"card": card, "unit": f"Bearer of {card}"} for card in cards]
    if allowed:
        assert Api().put(path, side=1, upgrades=upgrades)["scores"][1]["cp"] == 1
    else:
        with refused("too-many-upgrades"):
            Api().put(path, side=1, upgrades=upgrades)
