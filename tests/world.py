"""A private campaign with one of everything, and every URL of the site filled in from it."""

import re

from django.urls import URLResolver, get_resolver

from tests.clients import Api, signed_in
from tests.crusade.club import CHARACTER, Club
from tests.dominatus.event import TWO, Event
from tests.factories import AccountFactory, SeatFactory

SECRET = "Hushhush"
ANY_MISSION = {"disposition": "disruption", "opponent_disposition": "disruption"}


def routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern)


class World:
    def __init__(self):
        self.club = club = Club(name=f"{SECRET} campaign")
        self.force, self.rival = force, rival = club.force(name=f"{SECRET} force"), club.force()
        hero = force.add(name=f"{SECRET} hero", xp=5, keywords=CHARACTER)
        battle = club.record(force.side(hero.falls()), rival.side(rival.add(), result="loss"))
        force.buy("increase-supply-limit")
        side, _ = club.plan(force, rival)
        force.api.put(f"{side}muster/", units=[hero.does()])
        owner = force.row.seat.account
        self.clients = {}
        self.people = {
            "officer": club.officer.account,
            "owner": owner,
            "member": club.force().row.seat.account,
            "outsider": AccountFactory(),
            "visitor": None,
        }
        join = club.api.get(f"{club.path}join-link/")["join_url"]
        claim = Api(AccountFactory()).post("claims/", join_url=join, name=f"{SECRET} newcomer")
        asked = force.api.post(
            "correction-requests/", campaign=club.id, fact=battle["id"], note=SECRET
        )
        removed = club.force().row.seat
        self.people["removed"] = removed.account
        club.api.delete(f"seats/{removed.pk}/")
        club.api.post(f"{club.path}chapters/", name=f"{SECRET} chapter")
        self.values = {
            "claims": claim["id"],
            "claim": claim["id"],
            "notice": (notice := force.row.seat.notices.create(text=SECRET).pk),
            "notices": notice,
            "correction-requests": asked["id"],
            "fact": battle["id"],
            "action": 1,
            "side": 0,
            "rule": "warlord",
            "step": "remove",
            "extension": "csv",
            "shelf": "agendas",
            "uidb64": "MQ",
            "campaigns": club.id,
            "seats": force.row.seat_id,
            "forces": force.id,
            "cards": hero.id,
            "battles": battle["id"],
            "sides": side.split("/")[1],
            "tokens": Api(owner).post("tokens/", name=f"{SECRET} token")["id"],
            "username": owner.username,
            "kind": "fresh-recruits",
            "rival": rival.id,
            "token": Api().post("one-off-games/", ANY_MISSION)["id"],
        }
        self.add_a_dominatus_event()
        self.add_vehicles(Api(owner))
        self.hand_out_links()

    def hand_out_links(self):
        """Browsers with no account: one holds a seat here, one did, and one holds one elsewhere."""
        here = (self.club, self.event)
        for person, clubs in (("linked", here), ("unlinked", here), ("linked elsewhere", [Club()])):
            self.people[person] = None
            for club in clubs:
                seat = club.api.post(f"{club.path}seats/", name=person)
                self.client(person, api=False).post(seat["invitation_url"], {"open": ""})
                if person == "unlinked":
                    club.api.post(f"seats/{seat['id']}/new-link/")
            assert self.client(person, api=False).session["seat_links"]

    def add_vehicles(self, api):
        roster = api.post("vehicle-rosters/", name=f"{SECRET} column")["id"]
        rhino = api.post(f"vehicle-rosters/{roster}/vehicles/", vehicle="rhino", name=SECRET)["id"]
        self.values |= {
            "vehicle-rosters": roster,
            "roster-vehicles": rhino,
            "weapon": 0,
            "resolver": "ram",
        }

    def add_a_dominatus_event(self):
        self.event = event = Event(0, officer=self.people["officer"], name=f"{SECRET} event")
        owner, _ = (
            event.seat(a, account=self.people["owner"] if a == "liberators" else None) for a in TWO
        )
        SeatFactory(campaign=event.campaign, account=self.people["member"])
        removed = SeatFactory(campaign=event.campaign, account=self.people["removed"])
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
        }

    def client(self, person, api):
        if (person, api) not in self.clients:
            account = self.people[person]
            self.clients[person, api] = Api(account).client if api else signed_in(account)
        return self.clients[person, api]

    def publish(self, published=True):
        for club in (self.club, self.event):
            club.api.patch(club.path, published=published)

    def urls(self):
        """Each route filled in. One under a campaign is given for both games."""
        for route in routes():
            yield route, (url := self.url(route))
            if self.club.id in url:
                yield route, url.replace(self.club.id, self.event.id)

    def url(self, route):
        """An id is that of the thing named before it. Any other value goes by its own name."""

        route = re.sub(r"([\w-]+)/<\w+:pk>", lambda m: f"{m[1]}/{self.values[m[1]]}", route)
        return "/" + re.sub(r"<\w+:(\w+)>", lambda m: str(self.values[m[1]]), route)
