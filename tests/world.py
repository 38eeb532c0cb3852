"""A private campaign with one of everything, and every URL of the site filled in from it."""

import re
from datetime import UTC, datetime, timedelta

from django.urls import URLResolver, get_resolver

from tests.clients import Api, signed_in
from tests.crusade.club import CHARACTER, Club
from tests.dominatus.event import Event
from tests.factories import AccountFactory, CampaignFactory, SeatFactory
from tests.photos import give_picture
from warledger.hosting import backup_folder
from warledger.people.links import token_of

SECRET = "Hushhush"
BACKUP_CONTENT = "Every secret of the site"
ANY_MISSION = {"disposition": "disruption", "opponent_disposition": "disruption"}
# The parts of a URL that name nothing stored.
PLAIN_VALUES = {
    "action": 1,
    "extension": "csv",
    "kind": "fresh-recruits",
    "number": 1,
    "of": "card",
    "resolver": "ram",
    "rule": "warlord",
    "shelf": "agendas",
    "side": 0,
    "slug": "orks",
    "step": "remove",
    "uidb64": "MQ",
    "weapon": 0,
}


def routes(patterns=None, prefix=""):
    if patterns is None:
        patterns = get_resolver().url_patterns
    for pattern in patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        else:
            yield route


def store_a_backup():
    folder = backup_folder.path()
    folder.mkdir(exist_ok=True)
    (folder / backup_folder.name_at(datetime(2020, 1, 1, tzinfo=UTC))).write_text(BACKUP_CONTENT)


def stand_in_for_the_crusade_samples():
    """The real ones take seconds to play, which `tests/campaigns/test_first_run.py` sees done."""
    for campaign in (CampaignFactory(), CampaignFactory(book="tyrannic-war")):
        campaign.is_sample = True
        campaign.save(update_fields=["is_sample"])


class World:
    def __init__(self):
        self.clients = {}
        self.values = dict(PLAIN_VALUES)
        self._play_a_crusade()
        self._set_fixtures()
        self._leave_work_for_the_officer()
        self._play_a_dominatus_event()
        self._give_the_owner_things()
        self._add_a_webhook()
        self._share_the_force()
        self._hold_an_event_day()

    def client(self, person, api):
        if (person, api) not in self.clients:
            account = self.people[person]
            self.clients[person, api] = Api(account).client if api else signed_in(account)
        return self.clients[person, api]

    def publish(self):
        for club in (self.club, self.event):
            club.api.patch(club.path, published=True)

    def urls(self):
        """Each route filled in. One under a campaign is given for both games."""
        for route in routes():
            url = self.url(route)
            yield route, url
            if self.club.id in url:
                yield route, url.replace(self.club.id, self.event.id)

    def url(self, route):
        """An id is that of the thing named before it. Any other value goes by its own name."""
        route = re.sub(r"([\w-]+)/<\w+:pk>", r"\1/<id:\1>", route)
        return "/" + re.sub(r"<\w+:([\w-]+)>", lambda part: str(self.values[part[1]]), route)

    def _play_a_crusade(self):
        club = self.club = Club(name=f"{SECRET} campaign")
        force = self.force = club.force(name=f"{SECRET} force")
        rival = self.rival = club.force()
        self.people = {
            "officer": club.officer.account,
            "owner": force.row.seat.account,
            "member": club.force().row.seat.account,
            "outsider": AccountFactory(),
            "visitor": None,
        }

        hero = force.add(name=f"{SECRET} hero", xp=5, keywords=CHARACTER)
        battle = club.record(force.side(hero.falls()), rival.side(rival.add(), result="loss"))
        force.buy("increase-supply-limit")
        side, _ = club.plan(force, rival)
        force.api.put(f"{side}muster/", units=[hero.does()])
        club.api.delete(f"seats/{club.force().row.seat_id}/")
        club.api.post(f"{club.path}chapters/", name=f"{SECRET} chapter")
        hive = club.api.post(f"{club.path}territories/", name=f"{SECRET} hive", holder=force.id)
        prize = club.api.post(
            "prizes/", campaign=club.id, seat=force.row.seat_id, title=SECRET, announced=True
        )
        self.values |= {
            "prizes": prize["id"],
            "prize_id": prize["id"],
            "territories": hive["id"],
            "pictures": give_picture(club.campaign, "card", hero.id).pk,
            "subject": hero.id,
            "campaigns": club.id,
            "seats": force.row.seat_id,
            "forces": force.id,
            "rival": rival.id,
            "cards": hero.id,
            "battles": battle["id"],
            "fact": battle["id"],
            "honour": battle["id"],
            "decision": battle["id"],
            "sides": side.split("/")[1],
            "steps": self._open_a_step(),
        }

    def _hold_an_event_day(self):
        for club in (self.event, self.club):
            day = f"{club.path}event-day/"
            club.api.put(f"{day}tables/", names=[f"{SECRET} table"])
            club.api.post(f"{day}clock/start/", minutes=60)
            posted = club.api.post(f"{day}announcements/", text=f"{SECRET} announcement")
        self.values |= {"announcement_id": posted["id"], "seat_id": self.force.row.seat_id}

    def _open_a_step(self):
        """In a campaign of its own, so that the other one stays on the club tables."""
        club = Club(codexes=True, officer=self.people["officer"])
        seat = SeatFactory(campaign=club.campaign, account=self.people["owner"])
        force = club.force(seat, faction="Orks")
        force.fight(force.recruit("Warboss"))
        return force.open_steps[0]["id"]

    def _set_fixtures(self):
        day = str(self.club.campaign.today() + timedelta(days=7))
        challenge = self.rival.api.post(
            "challenges/", force=self.rival.id, opponent=self.force.id, date=day
        )
        paired = self.club.api.post(f"{self.club.path}fixtures/", date=day, nights=3)
        self.values |= {
            "challenges": challenge["id"],
            "fixtures": paired["fixtures"][0]["id"],
            "fixture_id": paired["fixtures"][0]["id"],
        }

    def _leave_work_for_the_officer(self):
        link = self.club.api.get(f"{self.club.path}join-link/")["join_url"]
        claim = Api(AccountFactory()).post("claims/", join_url=link, name=f"{SECRET} newcomer")
        request = self.force.api.post(
            "correction-requests/", campaign=self.club.id, fact=self.values["fact"], note=SECRET
        )
        self.values |= {
            "claims": claim["id"],
            "claim": claim["id"],
            "correction-requests": request["id"],
        }

    def _play_a_dominatus_event(self):
        event = self.event = Event(0, officer=self.people["officer"], name=f"{SECRET} event")
        owner = event.seat("liberators", account=self.people["owner"])
        event.seat("oppressors")
        SeatFactory(campaign=event.campaign, account=self.people["member"])
        removed = SeatFactory(campaign=event.campaign)
        event.api.delete(f"seats/{removed.pk}/")

        event.begin("the-mannheim-gap")
        event.play_round(keep=False)
        paired = event.pair()
        self.values |= {
            "players": owner,
            "seat": owner,
            "phases": event.phase,
            "rounds": paired["id"],
            "games": paired["games"][0]["id"],
            "draws": event.draws(owner)[0]["id"],
            "token": Api().post("one-off-games/", ANY_MISSION)["id"],
        }

    def _share_the_force(self):
        self.club.api.patch(self.club.path, shared_links=True)
        shared = self.club.api.post(f"{self.force.path}shared-link/")
        self.values["link"] = token_of(shared["shared_url"])

    def _add_a_webhook(self):
        body = {"kind": "discord", "url": "https://discord.com/api/webhooks/1/token"}
        self.values["webhooks"] = self.club.api.post(f"{self.club.path}webhooks/", body)["id"]

    def _give_the_owner_things(self):
        owner = self.people["owner"]
        api = Api(owner)
        notice = self.force.row.seat.notices.create(text=SECRET)
        roster = api.post("vehicle-rosters/", name=f"{SECRET} column")
        rhino = api.post(f"vehicle-rosters/{roster['id']}/vehicles/", vehicle="rhino", name=SECRET)
        self.values |= {
            "username": owner.username,
            "tokens": api.post("tokens/", name=f"{SECRET} token")["id"],
            "notice": notice.pk,
            "notices": notice.pk,
            "vehicle-rosters": roster["id"],
            "roster-vehicles": rhino["id"],
        }
