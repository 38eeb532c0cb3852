"""Two private campaigns with one of everything, and a client for each person in `audiences.py`."""

import re
from contextlib import contextmanager
from urllib.parse import urlsplit

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client
from django.utils import timezone

from tests.access import audiences as people
from tests.access.audiences import CHIEF, DEPUTY, HOST, MEMBER, NEWCOMER, OPPONENT, OWNER, STRANGER
from tests.access.table import Upload
from tests.clients import Api, read_only_api, signed_in
from tests.factories import AccountFactory
from tests.world import ANY_MISSION, SECRET
from warledger.models import Campaign, Seat
from warledger.people.links import first_account_link

# The host comes first, as the first account is the host's.
USERNAMES = {
    HOST: "host",
    CHIEF: "chief",
    DEPUTY: "deputy",
    OWNER: "owner",
    OPPONENT: "opponent",
    MEMBER: "member",
    people.REMOVED: "removed",
    STRANGER: "stranger",
    NEWCOMER: "newcomer",
}
SEAT_OF_LINK = {people.OWNERS_LINK: OWNER, people.MEMBERS_LINK: MEMBER}
PLACEHOLDER = re.compile(r"\{(\w+)\}")
REASON = {"reason": "A slip"}


class World:
    def __init__(self):
        self.ids = {
            "today": str(timezone.localdate()),
            "first_account_link": path_of(first_account_link()),
        }
        self.accounts = {
            person: AccountFactory(username=name, may_create_campaigns=person in (CHIEF, STRANGER))
            for person, name in USERNAMES.items()
        }
        self.accounts[people.READER] = self.accounts[STRANGER]
        everyone = (*self.accounts, people.VISITOR, people.PASSER_BY)
        self.browsers = {person: signed_in(self.accounts.get(person)) for person in everyone}
        self.browsers |= {person: Client() for person in people.LINKS}
        self.apis = {person: Api(self.accounts.get(person)) for person in everyone}
        self.read_only_clients = {
            person: read_only_api(account).client for person, account in self.accounts.items()
        }

        self._start("club", "crusade")
        self._start("event", "dominatus")
        self._start_elsewhere()
        self._muster_forces()
        self._fight_battles()
        self._leave_work_for_the_officer()
        self._play_dominatus()
        self._give_the_owner_things()

    def fill(self, value):
        """The value with an id in the place of each `{name}`."""
        match value:
            case Upload(name, bytes(content)):
                return SimpleUploadedFile(name, content)
            case Upload(name, text):
                return SimpleUploadedFile(name, self.fill(text).encode())
            case dict():
                return {self.fill(key): self.fill(item) for key, item in value.items()}
            case list():
                return [self.fill(item) for item in value]
            case str() if whole := PLACEHOLDER.fullmatch(value):
                return self.ids[whole[1]]
            case str():
                return PLACEHOLDER.sub(lambda found: str(self.ids[found[1]]), value)
        return value

    def call(self, person, method, path, body=None, **fields):
        return self.apis[person].call(method, self.fill(path), self.fill((body or {}) | fields))

    def get(self, person, path, **query):
        return self.call(person, "get", path, query)

    def post(self, person, path, body=None, **fields):
        return self.call(person, "post", path, body, **fields)

    def make(self, key, person, path, body=None, /, **fields):
        """Post, and keep the id of what that made."""
        made = self.post(person, path, body, **fields)
        self.ids[key] = made["id"]
        return made

    def note_last_entry(self, key, campaign="club"):
        entry = Campaign.objects.get(pk=self.ids[campaign]).entries.last()
        self.ids[key] = str(entry.fact)
        self.ids[f"{key}_action"] = entry.action

    @contextmanager
    def rolled_back(self):
        ids = dict(self.ids)
        try:
            with transaction.atomic():
                yield
                transaction.set_rollback(True)
        finally:
            self.ids = ids

    def prepare_for(self, person):
        """Some people exist only in a slightly different world. Call this inside `rolled_back`."""
        if person in people.AFTER_PUBLISHING:
            Campaign.objects.update(published=True)
        if person in SEAT_OF_LINK:
            Seat.objects.filter(account=self.accounts[SEAT_OF_LINK[person]]).update(account=None)

    def _start(self, key, system):
        """A campaign with everyone seated. The seats' ids are such as `club_owner`."""
        campaign = self.make(key, CHIEF, "campaigns/", name=f"{SECRET} {key}", system=system)
        seats = f"campaigns/{campaign['id']}/seats/"
        (chief,) = self.get(CHIEF, seats)["results"]
        self.ids[f"{key}_chief"] = chief["id"]

        for person in (DEPUTY, OWNER, OPPONENT, MEMBER, people.REMOVED):
            name = USERNAMES[person]
            link = self.make(f"{key}_{name}", CHIEF, seats, name=name.title())["invitation_url"]
            self.ids[f"{key}_{name}_link"] = path_of(link)
            if person == OWNER:
                self._open(link, people.OWNERS_LINK, people.TAKEN_LINK)
            if person == MEMBER:
                self._open(link, people.MEMBERS_LINK)
            self.post(person, "seats/accept/", invitation_url=link)
        self.post(CHIEF, f"seats/{self.ids[f'{key}_deputy']}/appoint/", is_officer=True)
        self.call(CHIEF, "delete", f"seats/{self.ids[f'{key}_removed']}/")

        vacant = self.make(f"{key}_vacant", CHIEF, seats, name="Vacant")
        self._open(vacant["invitation_url"], people.REPLACED_LINK)
        renewed = self.post(CHIEF, f"seats/{vacant['id']}/new-link/")
        self.ids[f"{key}_replaced_link"] = path_of(vacant["invitation_url"])
        self.ids[f"{key}_invitation"] = path_of(renewed["invitation_url"])

    def _open(self, link, *browsers):
        for person in browsers:
            assert self.browsers[person].post(link, {"open": ""}).status_code == 302

    def _start_elsewhere(self):
        """The stranger's own campaign, which is published so that its ids are no secret."""
        settings = {"name": "Elsewhere", "system": "crusade", "published": True}
        self.make("elsewhere", STRANGER, "campaigns/", settings)
        seat = self.make("foreign_seat", STRANGER, "campaigns/{elsewhere}/seats/", name="Foreign")
        self._open(seat["invitation_url"], people.FOREIGN_LINK)
        self.make("foreign_force", STRANGER, "forces/", seat="{foreign_seat}", name="Foreigners")
        self._add_unit("foreign_card", STRANGER, "foreign_force")

    def _add_unit(self, key, person, force, **profile):
        unit = {"name": key.title(), "points": 50, "keywords": ["INFANTRY"]} | profile
        self.make(key, person, f"forces/{self.ids[force]}/cards/", unit)

    def _muster_forces(self):
        marines = {"seat": "{club_owner}", "faction": "Space Marines"}
        self.make("force", OWNER, "forces/", marines, name=f"{SECRET} force")
        self.make("reserve", OWNER, "forces/", marines, name="Reserve")
        self.make("rival", OPPONENT, "forces/", seat="{club_opponent}", name="Rivals")
        self.make("bystanders", MEMBER, "forces/", seat="{club_member}", name="Bystanders")

        character = {"keywords": ["CHARACTER", "INFANTRY"], "weapons": ["Sword"]}
        self._add_unit("hero", OWNER, "force", name=f"{SECRET} hero", **character)
        self._add_unit("squad", OWNER, "force", datasheet="Intercessor Squad", models=5, points=200)
        for key in ("veteran", "scarred", "wounded", "hasty"):
            self._add_unit(key, OWNER, "force")
        self._add_unit("cheap", OWNER, "reserve", datasheet="Intercessor Squad", points=10)
        self._add_unit("enemy", OPPONENT, "rival", **character)

        self.post(CHIEF, "cards/{veteran}/adjustments/", REASON, xp=30)
        self.post(CHIEF, "cards/{hero}/adjustments/", REASON, xp=6)
        self.note_last_entry("card_adjustment")
        self.post(CHIEF, "forces/{force}/adjustments/", REASON, requisition_points=3)
        self.note_last_entry("force_adjustment")
        self.make("chapter", CHIEF, "campaigns/{club}/chapters/", name=f"{SECRET} chapter")

    def _fight_battles(self):
        """One is over, one waits for the owner's answer, and one is under way."""
        failed = {"destroyed": True, "out_of_action": {"roll": 1}}
        units = [{"card": "{scarred}"} | failed, {"card": "{wounded}"} | failed]
        sides = [
            {"force": "{force}", "result": "win", "units": units},
            {"force": "{rival}", "result": "loss", "units": [{"card": "{enemy}"}]},
        ]
        fought = self.make("battle", CHIEF, "battles/", battle_of(sides, points=1000))
        self.ids["reported_side"] = fought["sides"][0]["id"]
        self.post(OWNER, "cards/{scarred}/out-of-action/", scar="fatigued")
        self.note_last_entry("scar_choice")

        sides = [
            {"force": "{force}", "result": "loss"},
            {"force": "{rival}", "result": "win", "units": [{"card": "{enemy}"}]},
        ]
        claimed = self.make("claimed", OPPONENT, "battles/", battle_of(sides, points=500))
        self.ids["unanswered_side"] = claimed["sides"][0]["id"]

        pairing = {"force": "{force}", "opponent": "{rival}", "points_limit": 2000}
        planned = self.make("planned", OWNER, "battles/planned/", pairing)
        self.ids["side"] = planned["sides"][0]["id"]
        self.call(OWNER, "put", "sides/{side}/muster/", units=[{"card": "{squad}"}])
        self.call(OWNER, "put", "sides/{side}/orders/", agendas=["headhunters"])

    def _leave_work_for_the_officer(self):
        self.post(CHIEF, "cards/{hasty}/adjustments/", REASON, xp=6)
        self.note_last_entry("voided")
        self.post(OWNER, "cards/{hasty}/honours/", kind="trait", table="infantry", roll=1)
        self.note_last_entry("flagged")
        self.post(CHIEF, "campaigns/{club}/facts/{voided}/void/", REASON)

        cheaper = {"kind": "rearm-and-resupply", "weapons": ["Knife"], "points": 10}
        self.make("purchase", OWNER, "forces/{force}/requisitions/", cheaper, card="{wounded}")
        (proposal,) = self.get(OWNER, "forces/{force}/")["proposals"]
        self.ids["proposal"] = proposal["id"]

        about = {"campaign": "{club}", "fact": "{battle}"}
        self.make("request", OWNER, "correction-requests/", about, note=f"{SECRET} request")
        join_link = self.get(CHIEF, "campaigns/{club}/join-link/")["join_url"]
        self.ids["join_link"] = path_of(join_link)
        self.make("claim", NEWCOMER, "claims/", join_url=join_link, name="Vacant")

        self._add_unit("recruit", OWNER, "force")
        self.note_last_entry("latest")

    def _play_dominatus(self):
        """The owner has beaten the opponent once, has a draw open, and is to play them again."""
        self.call(CHIEF, "patch", "campaigns/{event}/set-up/", schedule=[{"battles": 3}, {}, {}])
        self.call(CHIEF, "patch", "players/{event_opponent}/", alliance="oppressors")
        self.call(CHIEF, "patch", "players/{event_owner}/", alliance="liberators")
        self.note_last_entry("enlistment", "event")
        self.post(CHIEF, "players/{event_owner}/hand/", REASON, add=["shadow-stalker"])
        self.make("phase", CHIEF, "campaigns/{event}/phases/", location="the-mannheim-gap")

        self.ids["played"] = self.post(CHIEF, "phases/{phase}/rounds/")["games"][0]["id"]
        self.post(CHIEF, "games/{played}/result/", won_by("{event_owner}", "{event_opponent}"))
        (draw,) = self.get(OWNER, "draws/", seat="{event_owner}", open="true")["results"]
        self.ids["draw"] = draw["id"]
        self.ids["offered"] = draw["offered"][0]

        self.ids["game"] = self.make("round", CHIEF, "phases/{phase}/rounds/")["games"][0]["id"]
        for seat in ("{event_owner}", "{event_opponent}"):
            plan = {"seat": seat, "disposition": "take-and-hold"}
            self.call(CHIEF, "put", "games/{game}/disposition/", plan)
        self.call(CHIEF, "patch", "players/{event_member}/", alliance="oppressors")

    def _give_the_owner_things(self):
        self.make("token", OWNER, "tokens/", name=f"{SECRET} token")
        self.ids["reset_link"] = path_of(self.get(HOST, "accounts/owner/reset-link/")["reset_url"])
        seat = Seat.objects.get(pk=self.ids["club_owner"])
        self.ids["notice"] = str(seat.notices.create(text=f"{SECRET} notice").pk)
        self.make("roster", OWNER, "vehicle-rosters/", name=f"{SECRET} column")
        self.make("tank", OWNER, "vehicle-rosters/{roster}/vehicles/", vehicle="rhino", name=SECRET)
        self.make("one_off", people.VISITOR, "one-off-games/", ANY_MISSION)


def frozen_campaigns(world):
    Campaign.objects.update(frozen=True)


def path_of(url):
    """As a row gives it, without the first slash."""
    return urlsplit(url).path.removeprefix("/")


def battle_of(sides, points=1000):
    return {"campaign": "{club}", "points_limit": points, "sides": sides}


def won_by(winner, loser):
    return {"sides": [{"seat": winner, "result": "win"}, {"seat": loser, "result": "loss"}]}
