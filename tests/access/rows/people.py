"""Accounts, seats, links and claims."""

from tests.access.audiences import (
    ACCOUNTS,
    ANYONE,
    CHIEF,
    CHIEF_ONLY,
    DEPUTY,
    FORBIDDEN,
    HIDDEN,
    HOST,
    IGNORED,
    MEMBER,
    MEMBERS,
    MEMBERS_LINK,
    NEWCOMER,
    NOT_PLAYERS,
    OFFICERS,
    OMITTED,
    OPPONENT,
    OWN_ACCOUNT,
    OWNER,
    OWNER_OR_OFFICERS,
    OWNERS_LINK,
    READ_ONLY,
    READER,
    READERS,
    SIGN_IN,
    STRANGER,
    VISITOR,
    WITH_ACCOUNTS,
    YES,
    each,
    seen_by,
)
from tests.access.table import tables
from tests.factories import PASSWORD
from tests.world import SECRET

page, api = tables()

NEW_PASSWORD = "another-horse-7"
NEW_ACCOUNT = {"username": "fresh", "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
NEW_PASSWORDS = {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}
NOT_THERE = each(HIDDEN, *ACCOUNTS)
HOST_ONLY = OWN_ACCOUNT | {HOST: YES, OWNER: FORBIDDEN, OWNERS_LINK: HIDDEN}


def a_new_join_link(world):
    world.post(CHIEF, "campaigns/{club}/join-link/")


def a_second_deputy(world):
    world.post(CHIEF, "seats/{club_opponent}/appoint/", is_officer=True)


# Signing in. Signing up is closed, and the site has its first account.
page.get("accounts/login/", each(IGNORED, *WITH_ACCOUNTS) | {VISITOR: YES})
page.post(
    "accounts/login/",
    each(IGNORED, *WITH_ACCOUNTS) | {VISITOR: YES},
    {"login": "owner", "password": PASSWORD},
)
page.get("accounts/logout/", ACCOUNTS | {OWNERS_LINK: YES, VISITOR: IGNORED})
page.post("accounts/logout/", ANYONE, stores=False)
page.form("accounts/signup/", NOT_THERE, NEW_ACCOUNT)
page.form("{first_account_link}", NOT_THERE, NEW_ACCOUNT)
page.get("{reset_link}", ANYONE, redirects=True)
page.form("accounts/reset/MQ/guess/", NOT_THERE, NEW_PASSWORDS)

# One's own account.
page.form("account/", ACCOUNTS, {"name": "A script"})
page.get("account/", seen_by(OWNER), shows=f"{SECRET} token")
page.get("account/", seen_by(HOST), shows="newcomer")
page.form(
    "account/password/",
    ACCOUNTS | {OWNERS_LINK: SIGN_IN},
    {"old_password": PASSWORD} | NEW_PASSWORDS,
)
page.form("account/delete/", ACCOUNTS | {STRANGER: IGNORED}, {"password": PASSWORD})
page.post("account/tokens/{token}/revoke/", OWN_ACCOUNT)
api.get("accounts/", seen_by(OWNER, HOST), shows='"owner"')
api.get("accounts/owner/", OWN_ACCOUNT | {HOST: YES})
api.post("accounts/owner/deletion/", OWN_ACCOUNT | {HOST: FORBIDDEN}, {"password": PASSWORD})
api.post("accounts/owner/deletion/", {OWNER: "wrong-password"}, {"password": "A guess"})
api.get("tokens/", seen_by(OWNER) | {HOST: OMITTED}, shows="{token}")
api.post("tokens/", ACCOUNTS, {"name": "A script"})
api.delete("tokens/{token}/", OWN_ACCOUNT)

# The host's say over other accounts.
page.post("account/others/owner/", HOST_ONLY, {"allow": ""})
page.post("account/others/chief/", {HOST: YES, CHIEF: FORBIDDEN, OWNER: HIDDEN})
page.get("account/others/owner/reset/", HOST_ONLY)
api.patch("accounts/owner/", HOST_ONLY, {"may_create_campaigns": True})
api.get("accounts/owner/reset-link/", HOST_ONLY | {READ_ONLY: FORBIDDEN})

# A seat's private link works for whoever has it, unless they have a seat already.
INVITED = each(YES, *ACCOUNTS) | each(IGNORED, OWNER, MEMBER, DEPUTY)
ALREADY_SEATED = each("already-seated", OWNER, MEMBER, DEPUTY)
page.get("{club_invitation}", each(YES, *ACCOUNTS), shows=SECRET)
page.post("{club_invitation}", INVITED, NEW_ACCOUNT)
page.post("{club_invitation}", {VISITOR: YES}, {"open": ""}, stores=False)
page.form("{club_replaced_link}", NOT_THERE, {"open": ""})
page.form("{club_removed_link}", NOT_THERE, {"open": ""})
page.form("{club_owner_link}", NOT_THERE | {OWNER: IGNORED, OWNERS_LINK: IGNORED}, {"open": ""})
page.get("invitations/guess/", NOT_THERE)
api.post("seats/accept/", ACCOUNTS | ALREADY_SEATED, {"invitation_url": "/{club_invitation}"})
api.post("seats/accept/", {STRANGER: HIDDEN}, {"invitation_url": "/{club_replaced_link}"})
api.post("seats/accept/", {STRANGER: "seat-taken"}, {"invitation_url": "/{club_owner_link}"})

# The join link, and the claims that come by it.
CLAIM = {"join_url": "/{join_link}", "name": "Late"}
# A claim is shown to the officers, and to whoever made it.
CLAIM_SETTLERS = OFFICERS | each(HIDDEN, OWNER, MEMBER, READER)
page.get("{join_link}", INVITED, shows=SECRET)
page.post("{join_link}", INVITED, NEW_ACCOUNT | {"name": "Late"})
page.form("{join_link}", NOT_THERE, {"name": "Late"}, given=a_new_join_link)
page.post("campaigns/{club}/new-join-link/", OFFICERS, even_frozen=True)
page.post("claims/{claim}/approve/", OFFICERS | {NEWCOMER: HIDDEN})
page.post("claims/{claim}/decline/", OFFICERS | {NEWCOMER: HIDDEN}, even_frozen=True)
page.post("claims/{claim}/withdraw/", ACCOUNTS | each(IGNORED, *WITH_ACCOUNTS) | {NEWCOMER: YES})
api.get("campaigns/{club}/join-link/", OFFICERS | {READ_ONLY: FORBIDDEN})
api.post("campaigns/{club}/join-link/", OFFICERS, even_frozen=True)
api.get("claims/?campaign={club}", seen_by(DEPUTY, NEWCOMER), shows="{claim}")
api.post("claims/", ACCOUNTS | ALREADY_SEATED, CLAIM)
api.post("claims/", {STRANGER: HIDDEN}, CLAIM, given=a_new_join_link)
api.post("claims/{claim}/approve/", CLAIM_SETTLERS | {NEWCOMER: HIDDEN})
api.delete("claims/{claim}/", CLAIM_SETTLERS | {NEWCOMER: YES}, even_frozen=True)

# Seats.
page.form("campaigns/{club}/players/", OFFICERS, {"names": "One\nTwo"})
page.get("campaigns/{club}/players/print/", OFFICERS)
page.form("seats/{club_owner}/", OWNER_OR_OFFICERS, {"name": "Renamed"}, even_frozen=True)
api.get("campaigns/{club}/seats/", READERS)
api.get(
    "campaigns/{club}/seats/",
    NOT_PLAYERS | each(OMITTED, OWNER, READER, READ_ONLY),
    shows="{club_invitation}",
)
api.post("campaigns/{club}/seats/", OFFICERS, {"name": "Late"})
api.post("campaigns/{club}/seats/", NOT_PLAYERS, {"name": "Late", "account": "stranger"})
api.post("campaigns/{event}/seats/", NOT_PLAYERS, {"name": "Late", "alliance": "raiders"})
api.post("campaigns/{club}/seats/bulk/", OFFICERS, {"names": ["One", "Two"]})
api.get("seats/{club_owner}/", READERS)
api.get(
    "seats/{club_owner}/", each(YES, OWNER, DEPUTY) | each(OMITTED, MEMBER, READER), shows='"owner"'
)
api.patch("seats/{club_owner}/", OWNER_OR_OFFICERS, {"name": "Renamed"}, even_frozen=True)

# What can be done to a seat. A deputy appoints nobody, and a player may leave.
page.post("seats/{club_owner}/new-link/", OFFICERS, even_frozen=True)
page.post("seats/{club_owner}/appoint/", CHIEF_ONLY, even_frozen=True)
page.post("seats/{club_deputy}/dismiss/", CHIEF_ONLY, even_frozen=True)
page.post("seats/{club_owner}/hand-over/", CHIEF_ONLY, even_frozen=True)
page.post("seats/{club_owner}/remove/", OWNER_OR_OFFICERS, even_frozen=True)
page.post("seats/{club_owner}/reopen/", OWNER_OR_OFFICERS, even_frozen=True)
page.post("seats/{club_removed}/reopen/", OFFICERS, even_frozen=True)
api.post("seats/{club_owner}/new-link/", OFFICERS, even_frozen=True)
api.post("seats/{club_owner}/appoint/", CHIEF_ONLY, {"is_officer": True}, even_frozen=True)
api.post("seats/{club_owner}/hand-over/", CHIEF_ONLY, even_frozen=True)
api.post("seats/{club_owner}/reopen/", OWNER_OR_OFFICERS, even_frozen=True)
api.delete("seats/{club_owner}/", OWNER_OR_OFFICERS, even_frozen=True)
api.delete(
    "seats/{club_opponent}/", {CHIEF: YES, OPPONENT: YES, DEPUTY: FORBIDDEN}, given=a_second_deputy
)
api.delete("seats/{club_chief}/", each("last-officer", CHIEF, DEPUTY) | {OWNER: FORBIDDEN})


# Notices are for the seat that they were sent to.
NOT_THEIR_NOTICE = each(IGNORED, CHIEF, DEPUTY, MEMBER, MEMBERS_LINK, READER)
page.post("campaigns/{club}/notices/{notice}/read/", MEMBERS | NOT_THEIR_NOTICE, even_frozen=True)
api.get("notices/", seen_by(OWNER), shows="{notice}")
api.delete("notices/{notice}/", OWN_ACCOUNT)
