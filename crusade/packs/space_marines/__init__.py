"""Space Marines: Oathsworn Campaigns."""

from collections.abc import Iterator

from crusade.packs.space_marines import campaigns, promotions
from crusade.packs.space_marines.campaigns import (
    BATTLES_LEFT,
    CAMPAIGN,
    COMPLETED,
    HONOUR,
    PROMOTIONS_OPEN,
)
from crusade.packs.space_marines.promotions import ASSIGNMENTS, COMMANDERS, VETERANS
from crusade.steps import (
    Ask,
    Battle,
    Card,
    Choices,
    Effects,
    Force,
    Holder,
    Muster,
    NotAllowed,
    System,
    battle_fought_by,
    casualties,
    checks,
    gain_xp,
    marks,
    remind,
    remove_unit,
    take_scar,
    units,
)

system = System()

BADGES = Choices("space-marine-badges")

SHAMEFUL_SCARS = ("battle-weary", "disgraced", "mark-of-shame")


@system.outlook
def what_comes_next(force: Holder) -> Iterator[str]:
    if campaigns.is_under_way(force):
        left = BATTLES_LEFT.of(force)
        battles = "the last battle" if left == 1 else f"each of the next {left} battles"
        yield f"Take a Bonus Agenda of {campaigns.name(force)} in {battles}."
    elif campaigns.is_fought_out(force):
        yield f"End {campaigns.name(force)} to spend its Honour points."
    elif PROMOTIONS_OPEN.is_set(force):
        yield f"Spend {HONOUR.of(force)} Honour points on promotions, then begin the next campaign."
    else:
        yield "Begin an Oathsworn Campaign to earn Honour points."


@system.founding
def swear_the_first_oath(force: Force, ask: Ask) -> Effects:
    if CAMPAIGN.is_set(force) or PROMOTIONS_OPEN.is_set(force):
        return
    options = CAMPAIGN.open_to(force) | {"none": "None for now"}
    chosen = ask.choice("campaign", "Which Oathsworn Campaign?", options)
    if chosen != "none":
        yield from campaigns.begin(force, ask, chosen)


@system.before_battle
def offer_the_next_campaign(force: Force, muster: Muster, ask: Ask) -> Effects:
    if not (campaigns.is_fought_out(force) or PROMOTIONS_OPEN.is_set(force)):
        return
    label = "Begin the next Oathsworn Campaign with this battle, and make no more promotions?"
    if ask.yes_no("next-campaign", label):
        if campaigns.is_fought_out(force):
            yield from end_a_campaign(force, ask)
        yield from campaigns.begin_the_next(force, ask)


@system.battle_ends
def recover_the_relic(force: Force, battle: Battle, ask: Ask) -> Effects:
    """It is asked before the paperwork, in which a Devastating Blow may take the relic."""
    if any(not battle.survived(card) for card in battle.bearers("relic-of-the-primarch")):
        label = 'Recover the Relic: if you hold its marker, which unit within 3" gains 3 XP?'
        if card := ask.one_or_none("recovered-by", label, units.that_progress(battle.survivors)):
            yield gain_xp(card, 3, "Recover the Relic")


@system.failed_test
def show_resolve(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    if card.holds("aquila-imperialis"):
        yield from casualties.reroll_test(force, card, ask, "Aquila Imperialis")


@system.failed_test
def tend_the_wounded(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    if card.has("INFANTRY"):
        yield from casualties.spare_by_survivor(battle, card, ask, "battlefield-chirurgy", each=2)


@system.agenda("angels-of-death")
def leave_none_standing(force: Force, battle: Battle, ask: Ask) -> Effects:
    if ask.yes_no("enemy-gone", "Angels of Death: was the battlefield clear of enemy units?"):
        for card in battle.surviving("ADEPTUS ASTARTES"):
            yield gain_xp(card, 2, "Angels of Death")
        yield HONOUR.add(force, 2, "Angels of Death")


@system.agenda("armoured-assault")
def honour_the_vehicles(force: Force, battle: Battle, ask: Ask) -> Effects:
    for card in battle.having("VEHICLE"):
        if battle.survived(card) or battle.report(card).kills >= 2:
            yield gain_xp(card, 1, "Armoured Assault")


@system.agenda("a-show-of-dominion")
def show_dominion(force: Force, battle: Battle, ask: Ask) -> Effects:
    label = "A Show of Dominion: where did your Warlord’s unit control a marker, if at all?"
    places = {"no-mans-land": "No Man’s Land", "enemy-zone": "The enemy deployment zone"}
    for place in ask.choices("dominion", label, places, most=1):
        yield HONOUR.add(force, 3 if place == "enemy-zone" else 1, "A Show of Dominion")


@system.agenda("quest-of-atonement")
def atone(force: Force, battle: Battle, ask: Ask) -> Effects:
    penitents = [card for card in battle.having("ADEPTUS ASTARTES") if _old_shames(battle, card)]
    label = "Quest of Atonement: who destroyed a CHARACTER, MONSTER or VEHICLE in melee, if any?"
    if card := ask.one_or_none("atoned", label, penitents):
        scar_id = ask.choice("scar", "Which scar does it lose?", _old_shames(battle, card))
        yield take_scar(card, scar_id, "Quest of Atonement")
        yield gain_xp(card, 5, "Quest of Atonement")


def _old_shames(battle: Battle, card: Card) -> dict[str, str]:
    return {scar.id: scar.name for scar in battle.old_scars(card) if scar.id in SHAMEFUL_SCARS}


@system.bearer("service-studs")
def serve_on(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    if battle.survived(card):
        yield gain_xp(card, 1, "Service Studs")


@system.after_battle
def keep_the_oath(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield from campaigns.count_a_battle(force, battle)
    yield from earn_badges(force)


@system.purchase("begin-an-oathsworn-campaign")
def begin_a_campaign(force: Force, ask: Ask) -> Effects:
    yield from campaigns.begin_the_next(force, ask)


@system.purchase("end-the-oathsworn-campaign")
def end_a_campaign(force: Force, ask: Ask) -> Effects:
    yield from campaigns.end(force, ask)
    yield from earn_badges(force)


@system.purchase("abandon-the-oathsworn-campaign")
def abandon_a_campaign(force: Force, ask: Ask) -> Effects:
    yield from campaigns.abandon(force, ask)


@system.purchase("enduring-duty")
def fight_on(force: Force, ask: Ask) -> Effects:
    yield from campaigns.use_once(force, "enduring-duty")


@system.purchase("fortification-network")
def dig_in(force: Force, ask: Ask) -> Effects:
    yield remind("Fortification Network: you are the Defender in the coming battle")


@system.purchase("storm-swift-destruction")
def strike_first(force: Force, ask: Ask) -> Effects:
    yield remind("Storm-Swift Destruction: you are the Attacker in the coming battle")


@system.purchase_for_unit("the-esteem-of-the-chapter")
def win_esteem(force: Force, card: Card, ask: Ask) -> Effects:
    battle = battle_fought_by(force, card)
    checks.gains_xp(card)
    if not battle.survived(battle.warlord):
        raise NotAllowed("It needs a Warlord who survived the last battle.")
    if card is battle.warlord:
        raise NotAllowed("It is not for the Warlord.")
    yield gain_xp(card, 5, "The Esteem of the Chapter")


@system.purchase_for_unit("vaunted-triumph")
def mark_a_second_unit(force: Force, card: Card, ask: Ask) -> Effects:
    yield from marks.mark_as_well(battle_fought_by(force, card), card, "Vaunted Triumph")
    yield from campaigns.use_once(force, "vaunted-triumph")


@system.purchase_for_unit("a-legacy-preserved")
def preserve_a_legacy(force: Force, card: Card, ask: Ask) -> Effects:
    checks.has_new_scars(force, card)
    checks.force_has(force, "APOTHECARY")
    yield remove_unit(card, "Its gene-seed lives on (A Legacy Preserved)")


@system.purchase_for_unit("even-in-death-i-still-serve")
def inter(force: Force, card: Card, ask: Ask) -> Effects:
    checks.has_new_scars(force, card)
    if len(card.scars) < 2:
        raise NotAllowed(f"{card.name} has only one Battle Scar.")
    walkers = promotions.chapter_datasheets(force, "WALKER", "INVICTOR TACTICAL WARSUIT")
    yield from promotions.replace(force, card, ask, walkers, "Even in Death I Still Serve")


@system.purchase_for_unit("bestow-a-battle-honour")
def bestow_an_honour(force: Force, card: Card, ask: Ask) -> Effects:
    yield from promotions.bestow(force, card, ask)
    yield from earn_badges(force)


@system.purchase_for_unit("reserve-and-battle-company-assignment")
def assign_to_a_company(force: Force, card: Card, ask: Ask) -> Effects:
    squads = units.datasheets_named(force, *promotions.BATTLE_COMPANY)
    yield from promotions.replace(force, card, ask, squads, "Reserve and Battle Company Assignment")
    yield ASSIGNMENTS.add(force, 1, card.name)
    yield from earn_badges(force)


@system.purchase_for_unit("1st-company-promotion")
def promote_veterans(force: Force, card: Card, ask: Ask) -> Effects:
    if card.holds("terminator-honours"):
        raise NotAllowed(f"{card.name} has Terminator Honours, and is promoted by those for free.")
    yield from promotions.join_the_first_company(force, card, ask)
    yield from earn_badges(force)


@system.purchase_for_unit("1st-company-promotion-by-terminator-honours")
def promote_honoured_veterans(force: Force, card: Card, ask: Ask) -> Effects:
    if not card.holds("terminator-honours"):
        raise NotAllowed(f"{card.name} lacks Terminator Honours.")
    yield from promotions.join_the_first_company(force, card, ask)
    yield from earn_badges(force)


@system.purchase_for_unit("company-command-promotion")
def promote_a_lieutenant(force: Force, card: Card, ask: Ask) -> Effects:
    captains = promotions.chapter_datasheets(force, "CAPTAIN")
    yield from promotions.replace(force, card, ask, captains, "Company Command Promotion")


def earn_badges(force: Force) -> Effects:
    completed = COMPLETED.of(force)
    commanders = COMMANDERS.of(force)
    wins = force.results.count("win")
    assigned = ASSIGNMENTS.of(force)
    replaced = assigned + VETERANS.of(force)
    goals = {
        "oathsworn-crusaders": completed >= 1 and commanders >= 1 and wins >= 2,
        "oathsworn-victors": completed >= 3 and commanders >= 2 and wins >= 6 and assigned >= 1,
        "oathsworn-veterans": completed >= 5 and commanders >= 5 and wins >= 10 and replaced >= 3,
    }
    yield from BADGES.earn(force, goals)
