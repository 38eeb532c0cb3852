"""What every campaign has, whatever its game: settings, the log, corrections and archives."""

import json

from tests.access.audiences import (
    ACCOUNTS,
    ANYONE,
    CHIEF,
    CHIEF_ONLY,
    DEPUTY,
    FORBIDDEN,
    HIDDEN,
    HOST,
    MEMBER,
    MEMBERS,
    MEMBERS_LINK,
    NEWCOMER,
    NOT_PLAYERS,
    OFFICERS,
    OMITTED,
    OUTSIDERS,
    OWNER,
    OWNER_OR_OFFICERS,
    OWNERS_LINK,
    PASSER_BY,
    PUBLIC,
    READER,
    READERS,
    STRANGER,
    TAKEN_LINK,
    VISITOR,
    WITH_ACCOUNTS,
    YES,
    each,
    seen_by,
)
from tests.access.table import Upload, tables
from tests.access.world import REASON, frozen_campaigns
from tests.world import SECRET, stand_in_for_the_crusade_samples

page, api = tables()

# Those whom the host has allowed to start campaigns.
FOUNDERS = ACCOUNTS | each(FORBIDDEN, *WITH_ACCOUNTS) | each(YES, STRANGER, HOST)
SAMPLE_LOADERS = FOUNDERS | {STRANGER: FORBIDDEN}
NO_SEAT = each(HIDDEN, HOST, NEWCOMER, TAKEN_LINK)


def only_one_sample_missing(world):
    stand_in_for_the_crusade_samples()


def a_rolled_honour(world):
    world.post(OWNER, "cards/{hero}/honours/", kind="trait", table="infantry")
    world.note_last_entry("roll")


def an_archive(world):
    world.ids["archive"] = world.get(STRANGER, "campaigns/{elsewhere}/archive/")
    world.ids["archive_text"] = json.dumps(world.ids["archive"])


def a_chief_who_may_not_start_campaigns(world):
    world.call(HOST, "patch", "accounts/chief/", may_create_campaigns=False)


def a_player_who_may_start_campaigns(world):
    world.call(HOST, "patch", "accounts/owner/", may_create_campaigns=True)


# The site.
page.get("", ANYONE)
page.get(
    "",
    each(OMITTED, *OUTSIDERS, VISITOR, HOST, TAKEN_LINK)
    | each(YES, MEMBER, OWNERS_LINK, PASSER_BY),
    shows="{event}",
)
page.get("healthz", ANYONE)
page.get("manifest.webmanifest", ANYONE)
page.get("offline-worker.js", ANYONE)
api.get("docs/", ANYONE)
api.get("schema/", {VISITOR: YES})
page.post("samples/", SAMPLE_LOADERS, given=only_one_sample_missing)
api.post("samples/", SAMPLE_LOADERS, given=only_one_sample_missing)
api.get("campaigns/", seen_by(OWNER, MEMBER, DEPUTY, READER) | {HOST: OMITTED}, shows="{club}")
api.get("waiting/", seen_by(OWNER), shows="{hero}")

# Starting, restoring and deleting.
NEW_CAMPAIGN = {"name": "Another", "system": "crusade"}
page.form("campaigns/new/", FOUNDERS, NEW_CAMPAIGN)
page.form("archives/", FOUNDERS, {"file": Upload("old.json", "{archive_text}")}, given=an_archive)
page.form("campaigns/{club}/delete/", CHIEF_ONLY | NO_SEAT, {"sure": "on"}, even_frozen=True)
api.post("campaigns/", FOUNDERS, NEW_CAMPAIGN)
api.post("archives/", FOUNDERS, "{archive}", given=an_archive)
api.delete("campaigns/{club}/", CHIEF_ONLY | NO_SEAT, even_frozen=True)
api.post("archives/", {OWNER: FORBIDDEN, STRANGER: "bad-archive"}, {"not": "an archive"})

# Reading a campaign, of either game.
for campaign in ("campaigns/{club}/", "campaigns/{event}/"):
    page.get(campaign, PUBLIC | NO_SEAT, shows=SECRET)
    page.get(campaign + "log/", PUBLIC)
    page.get(campaign + "war/", PUBLIC)
    page.get(campaign + "desk/", OFFICERS)
    page.get(campaign + "desk/count/", OFFICERS)
    page.get(campaign + "archive/", OFFICERS)
    page.get(campaign + "archive/zip/", OFFICERS)
    api.get(campaign, READERS | NO_SEAT)
    api.get(campaign + "entries/", READERS)
    api.get(campaign + "log/?since=1", READERS)
    api.get(campaign + "rules/", READERS)
    api.get(campaign + "flags/", READERS)
    api.get(campaign + "desk/", OFFICERS)
    api.get(campaign + "archive/", OFFICERS)
    api.get(campaign + "archive/zip/", OFFICERS)

# Settings, freezing and the next season.
SEASON = {"name": "The next"}
page.form(
    "campaigns/{club}/settings/", OFFICERS, {"name": "Renamed", "version": 1}, even_frozen=True
)
page.get("campaigns/{club}/freeze/", OFFICERS)
page.get("campaigns/{event}/screen/", PUBLIC)
page.post("campaigns/{club}/freeze/", OFFICERS, {"published": "on"}, even_frozen=True)
page.post("campaigns/{club}/reopen/", OFFICERS, given=frozen_campaigns, even_frozen=True)
page.form("campaigns/{club}/next-season/", OFFICERS, SEASON, even_frozen=True)
api.patch("campaigns/{club}/", OFFICERS, {"name": "Renamed"}, even_frozen=True)
api.patch("campaigns/{club}/", NOT_PLAYERS, {"published": True})
api.patch("campaigns/{club}/", NOT_PLAYERS, {"frozen": False}, given=frozen_campaigns)
api.post("campaigns/{club}/next-season/", OFFICERS, SEASON, even_frozen=True)
api.post(
    "campaigns/{event}/next-season/", NOT_PLAYERS, SEASON, given=a_player_who_may_start_campaigns
)
api.post(
    "campaigns/{club}/next-season/",
    each(FORBIDDEN, CHIEF, DEPUTY),
    SEASON,
    given=a_chief_who_may_not_start_campaigns,
)

# Changing the past.
EARLY_HONOUR = REASON | {"rule": "no-honour-owed"}
page.get("campaigns/{club}/records/{battle}/", PUBLIC)
page.get(
    "campaigns/{club}/records/{battle}/",
    {MEMBER: YES} | each(OMITTED, READER, PASSER_BY),
    shows=f"{SECRET} request",
)
page.get("campaigns/{club}/records/{foreign_card}/", {DEPUTY: HIDDEN})
page.form("campaigns/{club}/records/{recruit}/void/", OFFICERS, REASON)
page.form("campaigns/{club}/records/{voided}/restore/{voided_action}/", OFFICERS, REASON)
page.form("campaigns/{club}/records/{flagged}/keep/no-honour-owed/", OFFICERS, REASON)
page.form("campaigns/{club}/records/{flagged}/again/no-honour-owed/", OFFICERS, REASON)
api.post("campaigns/{club}/facts/{recruit}/void/", OFFICERS, REASON)
api.post("campaigns/{club}/facts/{recruit}/void/?dry_run=true", NOT_PLAYERS, REASON, stores=False)
api.post("campaigns/{event}/facts/{game}/void/", NOT_PLAYERS, REASON)
api.post("campaigns/{elsewhere}/facts/{recruit}/void/", {STRANGER: HIDDEN}, REASON)
api.post(
    "campaigns/{club}/facts/{voided}/restore/", OFFICERS, REASON | {"action": "{voided_action}"}
)
api.post("campaigns/{club}/facts/{flagged}/keep/", OFFICERS, EARLY_HONOUR)
api.post("campaigns/{club}/facts/{flagged}/choose-again/", OFFICERS, EARLY_HONOUR)
page.get("campaigns/{club}/records/{recruit}/void/", NOT_PLAYERS, given=frozen_campaigns)

# A player undoes their own latest action, and an officer anyone's.
page.form(
    "campaigns/{club}/undo/{latest_action}/", OWNER_OR_OFFICERS | each(HIDDEN, MEMBER, MEMBERS_LINK)
)
api.post(
    "campaigns/{club}/undo/",
    OWNER_OR_OFFICERS | {MEMBER: "nothing-to-undo"},
    {"action": "{latest_action}"},
)
api.post(
    "campaigns/{club}/undo/",
    {DEPUTY: YES, OWNER: "escapes-a-roll"},
    {"action": "{roll_action}"},
    given=a_rolled_honour,
)

# Asking for a correction.
ASKING = {"campaign": "{club}", "fact": "{battle}", "note": "We drew"}
page.form("campaigns/{club}/records/{battle}/ask/", MEMBERS, {"note": "We drew"})
page.form("correction-requests/{request}/close/", OFFICERS, {"answer": "No"}, even_frozen=True)
api.get("correction-requests/?campaign={club}", seen_by(OWNER, MEMBER, DEPUTY), shows="{request}")
api.post("correction-requests/", MEMBERS, ASKING)
api.post("correction-requests/", {STRANGER: HIDDEN}, ASKING | {"campaign": "{elsewhere}"})
api.post("correction-requests/{request}/close/", OFFICERS | {READER: HIDDEN}, even_frozen=True)
