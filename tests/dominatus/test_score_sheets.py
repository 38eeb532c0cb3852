import pytest

from tests.clients import Api, refused, signed_in, text_of
from tests.dominatus.event import Event


class Playing:
    def __init__(self):
        self.event = event = Event(4)
        event.begin("the-mannheim-gap")
        self.game = event.pair()["games"][0]
        self.path = f"games/{self.game['id']}/"
        self.seats = [side["seat"] for side in self.game["sides"]]
        self.one, self.other = map(event.as_player, self.seats)
        for seat in self.seats:
            self.one.put(f"{self.path}disposition/", seat=seat, disposition="take-and-hold")

    def tap(self, api, *taps):
        return api.post(f"{self.path}taps/", taps=list(taps))

    def browser(self, side=0):
        return signed_in(self.event.accounts[self.seats[side]])


@pytest.fixture
def playing(db):
    return Playing()


def add(tap_id, value=1):
    return {"id": tap_id, "cell": "0.1.primary", "op": "add", "value": value}


def test_a_tap_sent_again_counts_once_and_two_phones_add_up(playing):
    playing.tap(playing.one, add("a"), add("b"))
    playing.tap(playing.other, add("c"))
    assert playing.tap(playing.one, add("b"), add("d"))["cells"] == {"0.1.primary": 4}


def test_a_refused_tap_is_named_and_holds_up_no_other(playing):
    for _ in range(2):
        answer = playing.tap(playing.one, {"id": "x", "cell": "0.9.primary"}, add("a"))
        assert (list(answer["refused"]), answer["cells"]) == (["x"], {"0.1.primary": 1})


def test_only_its_players_and_the_warmaster_tap(playing):
    onlooker = next(seat for seat in playing.event.seats if seat not in playing.seats)
    with refused(403):
        playing.tap(playing.event.as_player(onlooker), add("a"))
    assert playing.tap(playing.event.api, add("a"))["scores"][0]["total"] == 1
    with refused(404):
        Api().get(f"one-off-games/{playing.game['id']}/")


def test_putting_cards_back_draws_the_same_ones(playing):
    drawn = playing.tap(playing.one, {"cell": "0.1.draw"})["cells"]
    assert playing.tap(playing.one, *({"cell": cell, "value": 0} for cell in drawn))["cells"] == {}
    assert playing.tap(playing.other, {"cell": "0.1.draw"})["cells"] == drawn


def test_a_rolled_battlefield_stands(playing):
    wish = {"layout": "random-deployment", "twist": "random", "attacker": "random"}
    rolled = playing.one.put(f"{playing.path}battlefield/", wish)
    assert playing.one.put(f"{playing.path}battlefield/", layout="A")["twist"] == rolled["twist"]
    assert playing.other.put(f"{playing.path}battlefield/", wish) == rolled


def test_finishing_files_the_result_and_opens_the_draws(playing):
    with refused("empty-sheet"):
        playing.one.post(f"{playing.path}finish/")
    playing.tap(playing.one, {"cell": "1.6.primary", "value": 35}, {"cell": "0.0.ready"})
    for api in (playing.one, playing.other):
        sides = api.post(f"{playing.path}finish/")["sides"]
    results = [(side["result"], side["victory_points"], side["agenda_achieved"]) for side in sides]
    assert results == [("loss", 10, 0), ("win", 35, 1)]
    draws = [playing.event.draws(seat)[0] for seat in playing.seats]
    assert [(draw["kind"], len(draw["offered"])) for draw in draws] == [
        ("battle-skill", 1),
        ("battle-honour", 2),
    ]


def test_a_sheet_can_be_edited_afterwards_and_the_warmaster_files_it_again(playing):
    playing.tap(playing.one, add("a"))
    playing.one.post(f"{playing.path}finish/")
    playing.tap(playing.other, {"cell": "1.0.ready"})
    assert "differs from the result" in text_of(playing.browser().get(f"/{playing.path}sheet/"))
    with refused("already-reported"):
        playing.other.post(f"{playing.path}finish/")
    sides = playing.event.api.post(f"{playing.path}finish/", reason="Battle Ready")["sides"]
    assert [side["result"] for side in sides] == ["loss", "win"]
    assert playing.event.differences() == []


def test_a_sheet_that_has_changed_unseen_is_not_filed(playing):
    seen = playing.tap(playing.one, add("a"))["revision"].partition(".")[0]
    playing.tap(playing.other, add("b"))
    page = playing.browser().post(f"/{playing.path}sheet/finish/", {"revision": seen}, follow=True)
    assert "just changed" in text_of(page)
    assert playing.one.get(playing.path)["result"] is None


def test_secret_upgrades_do_not_show_through_the_sheet(playing):
    first, second = playing.seats
    playing.event.give(first, "high-strategy")
    given = [{"card": "high-strategy", "unit": "Captain"}]
    playing.one.put(f"{playing.path}upgrades/", seat=first, upgrades=given)
    sheet = playing.other.get(f"{playing.path}sheet/")
    page = playing.browser(1).get(f"/{playing.path}sheet/")
    assert sheet["scores"][0]["cp"] == 0
    assert "Captain" not in str(sheet) + text_of(page)
    playing.other.put(f"{playing.path}upgrades/", seat=second, upgrades=[])
    assert playing.other.get(f"{playing.path}sheet/")["scores"][0]["cp"] == 1


def test_a_poll_is_empty_until_something_changes(playing):
    browser = playing.browser()
    url = f"/{playing.path}sheet/taps/"
    first = browser.get(url).json()
    assert browser.get(url, {"seen": first["revision"]}).status_code == 204
    playing.other.put(
        f"{playing.path}disposition/", seat=playing.seats[0], disposition="disruption"
    )
    assert browser.get(url, {"seen": first["revision"]}).json()["shape"] != first["shape"]


def test_the_sheet_works_without_script(playing):
    form = {"request_key": "once", "tap": "add 1 0.3.primary", "page": 3, "player": 1}
    for _ in range(2):
        response = playing.browser().post(f"/{playing.path}sheet/taps/", form)
    assert response["Location"] == f"/{playing.path}sheet/?page=3&player=1"
    assert playing.one.get(f"{playing.path}sheet/")["cells"] == {"0.3.primary": 1}


def test_a_frozen_campaign_takes_no_tap(playing):
    playing.event.api.patch(playing.event.path, frozen=True)
    with refused("campaign-frozen"):
        playing.tap(playing.one, add("a"))


def test_the_mission_page_does_not_drop_a_twist_that_it_shows(playing):
    for seat in playing.seats:
        playing.one.put(
            f"{playing.path}disposition/",
            seat=seat,
            disposition="disruption",
            attempts_agenda=False,
        )
    playing.one.put(f"{playing.path}battlefield/", twist="mirrored-world")
    browser = playing.browser()
    url = f"/{playing.path}mission/"
    shown = browser.get(url).context["form"].initial
    hidden = {f"initial-{name}": value for name, value in shown.items()}
    page = browser.post(url, shown | hidden | {"mission": "agenda"})
    assert "Mirrored World is left out" in text_of(page)
    assert playing.one.get(f"{playing.path}sheet/")["mission"]["twist"] == "mirrored-world"
