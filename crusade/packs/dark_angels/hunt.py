"""Hunt the Fallen: three Bonus Agendas in a fixed order, which ends at the first failure."""

from crusade.packs.space_marines.campaigns import BATTLES_LEFT, CAMPAIGN, COMPLETED, HONOUR
from crusade.steps import (
    Ask,
    Battle,
    Choice,
    Effects,
    Flag,
    Force,
    NotAllowed,
    Number,
    Perk,
    gain_xp,
    grant_perk,
    last_battle,
)

# The next Bonus Agenda, or `CAPTURED`. It is not set once the trail is lost.
TRAIL = Choice("the-hunt")
SUSPENDED = Flag("hunt-suspended")
KNOWS_THE_SECRETS = Flag("secrets-of-the-unforgiven-completed")
CAMPAIGNS_TO_WAIT = Number("campaigns-before-another-hunt")
BATTLES_TO_WAIT = Number("battles-before-another-penitents-hope")
CAPTURES = Number("fallen-captured")
SAW_A_CAPTURE = Flag("saw-a-capture")

HUNT = "hunt-the-fallen"
UNCOVER = "a-trail-uncovered"
PURSUE = "pursuit-across-worlds"
CAPTURE = "capture-the-fallen"
CAPTURED = "captured"

CAMPAIGNS_BETWEEN_HUNTS = 2
BATTLES_BETWEEN_HOPES = 10
CLUES_NEEDED = 3
# A win is the sixth.
CLUES = {
    "objective": "Scored VP for holding an objective marker in your Command phase",
    "enemy-zone": "Your Warlord ended one of your turns in the enemy deployment zone",
    "warlord": "One of your models destroyed the enemy Warlord",
    "characters": "Destroyed at least three CHARACTER units",
    "battle-shock": "An enemy CHARACTER’s unit failed a Battle-shock test",
}


def begin(force: Force) -> Effects:
    yield TRAIL.set(force, UNCOVER, "the hunt begins")
    yield CAMPAIGNS_TO_WAIT.set(force, CAMPAIGNS_BETWEEN_HUNTS, "Began Hunt the Fallen")


def follow(force: Force, battle: Battle, ask: Ask) -> Effects:
    """After any battle, once the Space Marines system has counted it."""
    stage = TRAIL.of(force)
    if stage == UNCOVER:
        yield from _uncover(force, battle, ask)
    elif stage == PURSUE:
        yield from _pursue(force, ask)
    elif stage == CAPTURE and CAPTURE in battle.agendas:
        yield from _capture(force, battle, ask)
    elif stage == CAPTURE:
        yield from _resume(force)


def _uncover(force: Force, battle: Battle, ask: Ask) -> Effects:
    found = ask.choices("clues", "A Trail Uncovered: which did you achieve?", CLUES, len(CLUES))
    if len(found) + battle.won >= CLUES_NEEDED:
        yield HONOUR.add(force, 4, "A Trail Uncovered")
        yield TRAIL.set(force, PURSUE, "the trail is uncovered")
    else:
        yield from _lose_the_trail(force)


def _pursue(force: Force, ask: Ask) -> Effects:
    if ask.yes_no("pursued", "Pursuit Across Worlds: did you end with units in three quarters?"):
        yield HONOUR.add(force, 5, "Pursuit Across Worlds")
        yield TRAIL.set(force, CAPTURE, "the Quarry is at bay")
    else:
        yield from _lose_the_trail(force)


def _capture(force: Force, battle: Battle, ask: Ask) -> Effects:
    why = "Capture the Fallen"
    if battle.won:
        yield grant_perk(Perk(number="price", only="rite-of-honour", to=0, uses=1, battles=1), why)
    if not ask.yes_no("captured", f"{why}: did an ADEPTUS ASTARTES unit destroy the Quarry?"):
        yield from _lose_the_trail(force)
        return
    if battle.warlord:
        yield gain_xp(battle.warlord, 3, why)
    yield HONOUR.add(force, 10, why)
    yield CAPTURES.add(force, 1, why)
    yield TRAIL.set(force, CAPTURED, "the hunt has succeeded")
    for chaplain in battle.having("CHAPLAIN"):
        yield SAW_A_CAPTURE.set(chaplain, why)


def _lose_the_trail(force: Force) -> Effects:
    yield TRAIL.clear(force, "the trail is lost")
    yield BATTLES_LEFT.set(force, 0, "Lost the trail of the Fallen")


def suspend(force: Force, ask: Ask) -> Effects:
    """The force is sworn to another campaign for one battle, which opens its Bonus Agendas."""
    others = {key: name for key, name in CAMPAIGN.open_to(force).items() if key != HUNT}
    campaign_id = ask.choice("campaign", "Whose Bonus Agendas for the next battle?", others)
    yield CAMPAIGN.set(force, campaign_id, "while the hunt is suspended")
    yield SUSPENDED.set(force, "for the next battle")


def _resume(force: Force) -> Effects:
    yield CAMPAIGN.set(force, HUNT, "resumed")
    yield SUSPENDED.clear(force, "the battle is over")
    yield BATTLES_LEFT.set(force, 1, "The Quarry is still to be faced")


def try_again(force: Force) -> Effects:
    battle = last_battle(force)
    if not (battle and CAPTURE in battle.agendas):
        raise NotAllowed("It is bought after a battle in which Capture the Fallen failed.")
    yield TRAIL.set(force, CAPTURE, "Penitent’s Hope")
    yield BATTLES_LEFT.set(force, 1, "Penitent’s Hope")
    yield BATTLES_TO_WAIT.set(force, BATTLES_BETWEEN_HOPES, "Penitent’s Hope")


def count_a_campaign(force: Force) -> Effects:
    """As any campaign ends."""
    campaign_id = CAMPAIGN.of(force)
    if campaign_id == "secrets-of-the-unforgiven":
        yield KNOWS_THE_SECRETS.set(force, "the campaign has ended")
    if campaign_id != HUNT:
        yield CAMPAIGNS_TO_WAIT.add(force, -1, "Completed another campaign")
    elif TRAIL.of(force) != CAPTURED:
        yield COMPLETED.add(force, -1, "A hunt that failed is not completed")
    yield from close(force)


def close(force: Force) -> Effects:
    yield TRAIL.clear(force, "the hunt is over")
    yield SUSPENDED.clear(force, "the hunt is over")
