"""Oathsworn Campaigns, from their beginning to their end.

A chapter's pack adds its campaigns as options of `CAMPAIGN`, and its rules at the events below.
"""

from crusade.packs.events import Event
from crusade.steps import (
    Ask,
    Battle,
    Choice,
    Choices,
    Effects,
    Flag,
    Force,
    Holder,
    Number,
    gain_xp,
    purchases,
    units,
)

HONOUR = Number("honour-points")
CAMPAIGN = Choice("oathsworn-campaign")
BATTLES_LEFT = Number("oathsworn-battles-left")
COMPLETED = Number("oathsworn-campaigns-completed")
PROMOTIONS_OPEN = Flag("promotions-open")
BOUGHT = Choices("bought-this-campaign")

# At each of these three, `CAMPAIGN` names the campaign and `HONOUR` still holds its points.
BEGUN = Event()
ENDED = Event()
ABANDONED = Event()

BATTLES_IN_A_CAMPAIGN = 3
HONOUR_FOR_AN_XP = 5
# By the battle size.
HONOUR_FOR_A_WIN = {"incursion": 2, "strike-force": 3, "onslaught": 5}


def name(force: Holder) -> str:
    return CAMPAIGN.options(force).get(CAMPAIGN.of(force), "the Oathsworn Campaign")


def is_under_way(force: Holder) -> bool:
    return CAMPAIGN.is_set(force) and BATTLES_LEFT.of(force) > 0


def is_fought_out(force: Holder) -> bool:
    return CAMPAIGN.is_set(force) and BATTLES_LEFT.of(force) == 0


def begin(force: Force, ask: Ask, campaign_id: str) -> Effects:
    yield CAMPAIGN.set(force, campaign_id, "sworn")
    yield BATTLES_LEFT.set(force, BATTLES_IN_A_CAMPAIGN, f"Began {name(force)}")
    yield from BEGUN.announce(force, ask)


def begin_the_next(force: Force, ask: Ask) -> Effects:
    campaign_id = ask.choice("campaign", "Which Oathsworn Campaign?", CAMPAIGN.open_to(force))
    if PROMOTIONS_OPEN.is_set(force):
        yield from _close_promotions(force, ask)
    yield from begin(force, ask, campaign_id)


def count_a_battle(force: Force, battle: Battle) -> Effects:
    if not is_under_way(force):
        return
    if battle.won:
        yield HONOUR.add(force, HONOUR_FOR_A_WIN[battle.size], "Won a battle")
    yield BATTLES_LEFT.add(force, -1, f"Fought in {name(force)}")


def use_once(force: Force, requisition_id: str) -> Effects:
    """For a requisition that is an option of `BOUGHT`."""
    period = "in each Oathsworn Campaign"
    yield from purchases.use_once(force, BOUGHT, requisition_id, period, name(force))


def end(force: Force, ask: Ask) -> Effects:
    yield COMPLETED.add(force, 1, name(force))
    yield from ENDED.announce(force, ask)
    yield from _leave(force, f"{name(force)} has ended")
    yield PROMOTIONS_OPEN.set(force, "until the next campaign begins")


def abandon(force: Force, ask: Ask) -> Effects:
    why = f"Abandoned {name(force)}"
    yield from ABANDONED.announce(force, ask)
    yield HONOUR.set(force, 0, why)
    yield from _leave(force, why)


def _leave(force: Force, why: str) -> Effects:
    yield BATTLES_LEFT.set(force, 0, why)
    yield BOUGHT.clear(force, why)
    yield CAMPAIGN.clear(force, why)


def _close_promotions(force: Force, ask: Ask) -> Effects:
    xp = HONOUR.of(force) // HONOUR_FOR_AN_XP
    takers = units.that_progress(force.serving)
    chosen = []
    if takers:
        with ask.together():
            for point in range(1, xp + 1):
                label = f"Unspent Honour points: who gains XP {point} of {xp}?"
                chosen.append(ask.one("unspent", label, takers))
    for card in chosen:
        yield gain_xp(card, 1, "Unspent Honour points")
    yield HONOUR.set(force, 0, "Unspent when promotions closed")
    yield PROMOTIONS_OPEN.clear(force, "the next campaign begins")
