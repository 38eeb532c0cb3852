"""The people who try each address, and what each of them should meet.

An audience maps people to answers. A row changes one with `|`, as in `OFFICERS | {OWNER: HIDDEN}`.
"""

from enum import Enum

# Those with a seat in both campaigns.
CHIEF = "the chief officer"
DEPUTY = "a deputy"
OWNER = "the owner"
OPPONENT = "the owner’s opponent"
MEMBER = "another member"

# Those with none.
REMOVED = "a removed member"
STRANGER = "the officer of another campaign"
VISITOR = "a visitor"
HOST = "the host"
NEWCOMER = "someone who has claimed a seat"

# These two ask after the campaigns have been published.
READER = "a stranger to a published campaign"
PASSER_BY = "a visitor to a published campaign"

# Browsers that have opened a seat's private link. They have no token, so they try only pages.
OWNERS_LINK = "the owner, by link"
MEMBERS_LINK = "another member, by link"
REPLACED_LINK = "a link that has been replaced"
TAKEN_LINK = "a link whose seat an account has taken"
FOREIGN_LINK = "a link to another campaign"
LINKS = (OWNERS_LINK, MEMBERS_LINK, REPLACED_LINK, TAKEN_LINK, FOREIGN_LINK)

# Every row of the API is tried again with a read-only token of someone whom it allows. That token
# is forbidden every write. It may make every read, unless the row's audience says otherwise.
READ_ONLY = "a read-only token"

SEATED = (CHIEF, DEPUTY, OWNER, OPPONENT, MEMBER, OWNERS_LINK, MEMBERS_LINK)
AFTER_PUBLISHING = (READER, PASSER_BY)


class Answer(Enum):
    """Only `YES` may change the database. An audience can also give the API's code for a 400."""

    YES = "it works"
    OMITTED = "a 200, without what the row shows to others"
    IGNORED = "a page or a redirect, with nothing done"
    SIGN_IN = "a 401, or a redirect to sign in"
    FORBIDDEN = "a 403"
    HIDDEN = "a 404"


YES, OMITTED, IGNORED, SIGN_IN, FORBIDDEN, HIDDEN = Answer


def each(answer, *people):
    return dict.fromkeys(people, answer)


# In a campaign. Each audience is the one before it, and someone more.
# The chief officer is tried only where a deputy may do less.
OUTSIDERS = (REMOVED, STRANGER, REPLACED_LINK, FOREIGN_LINK)
NOBODY = {
    **each(FORBIDDEN, DEPUTY, OWNER, MEMBER, OWNERS_LINK, MEMBERS_LINK, READER),
    **each(HIDDEN, *OUTSIDERS),
    **each(SIGN_IN, VISITOR, PASSER_BY),
}
OFFICERS = NOBODY | {DEPUTY: YES}
OWNER_OR_OFFICERS = OFFICERS | each(YES, OWNER, OWNERS_LINK)
MEMBERS = OWNER_OR_OFFICERS | each(YES, MEMBER, MEMBERS_LINK)
READERS = MEMBERS | {READER: YES}
PUBLIC = READERS | {VISITOR: HIDDEN, PASSER_BY: YES}
CHIEF_ONLY = NOBODY | {CHIEF: YES}

# In a battle or a game.
ONE_SIDE = OWNER_OR_OFFICERS | {OPPONENT: FORBIDDEN}
BOTH_SIDES = OWNER_OR_OFFICERS | {OPPONENT: YES}

# Outside any campaign.
WITH_ACCOUNTS = (OWNER, MEMBER, DEPUTY, REMOVED, STRANGER)
ACCOUNTS = each(YES, *WITH_ACCOUNTS) | {OWNERS_LINK: FORBIDDEN, VISITOR: SIGN_IN}
ANYONE = each(YES, OWNER, OWNERS_LINK, VISITOR)
OWN_ACCOUNT = ACCOUNTS | each(HIDDEN, *WITH_ACCOUNTS, HOST) | {OWNER: YES}

# For a row that varies the body of another, which has already turned the outsiders away.
NOT_PLAYERS = {DEPUTY: YES, OWNER: FORBIDDEN}
NOT_OTHERS = {OWNER: YES, MEMBER: FORBIDDEN}


def seen_by(*people):
    """For an answer that everyone with an account gets, and that shows something to only some."""
    return each(OMITTED, *WITH_ACCOUNTS, READER) | {VISITOR: SIGN_IN} | each(YES, *people)
