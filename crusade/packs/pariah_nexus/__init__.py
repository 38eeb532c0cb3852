"""Pariah Nexus: Strategic Footing, Blackstone Fragments, victor bonuses and the war's rewards."""

from collections.abc import Iterator

from crusade.packs.pariah_nexus import badges, blackstone, upgrades
from crusade.packs.pariah_nexus.badges import ADVANTAGES, FRAGMENTS_GAINED
from crusade.packs.pariah_nexus.blackstone import FRAGMENTS
from crusade.steps import (
    MOST_KILLS,
    Ask,
    Battle,
    Card,
    Choice,
    Effects,
    Flag,
    Force,
    Holder,
    Muster,
    Perk,
    System,
    gain_xp,
    give_keyword,
    grant_perk,
    strategy,
    take_keyword,
    units,
    victor_bonuses,
)

system = System()

FOOTING = Choice("strategic-footing")
ADVANTAGE = Flag("advantage")
CAMPAIGN_BADGE = Flag("pariah-nexus-campaign-badge")
TECHNOMANDRITE_ABILITY = Choice("technomandrite-ability")

# A bound for the Fragments that an army carries off in Dig Site Raid.
MOST_CARRIED = 20


@system.outlook
def what_comes_next(force: Holder) -> Iterator[str]:
    yield from blackstone.what_it_buys(force)
    yield from upgrades.in_force(force)
    yield from badges.what_comes_next(force)


system.spoil("might-of-antiquity")(upgrades.give_a_relic)
system.spoil("excellence-through-adversity")(upgrades.train_infantry)
system.spoil("hoarded-noctilith")(upgrades.count_the_hoard)


# It comes first so that its questions share the Footing's page.
@system.before_battle
def change_blessings(force: Force, muster: Muster, ask: Ask) -> Effects:
    yield from upgrades.change_blessings(force, ask)


@system.before_battle
def take_a_footing(force: Force, muster: Muster, ask: Ask) -> Effects:
    with ask.together():
        footing = ask.choice("footing", "Your Strategic Footing", FOOTING.options(force))
        label = "Your role, by the book’s Footing grid"
        role = ask.choice("role", label, strategy.ROLE.options(force))
        has_advantage = ask.yes_no("advantage", "Does the grid give you Advantage?")
    yield FOOTING.set(force, footing, "for this battle")
    yield strategy.ROLE.set(force, role, "for this battle")
    if has_advantage:
        yield ADVANTAGE.set(force, "for this battle")
    else:
        yield ADVANTAGE.clear(force, "for this battle")
    yield from upgrades.remind_of_ability(force, has_advantage)


@system.battle_ends
def seek_blackstone(force: Force, battle: Battle, ask: Ask) -> Effects:
    """It is rolled before the paperwork, in which a Devastating Blow may take the honour."""
    if not (battle.warlord and battle.warlord.holds("single-minded-seeker")):
        return
    needed = 4 if battle.won else 6
    if ask.roll("seeker", f"Single-Minded Seeker, which finds Fragments on {needed}+") >= needed:
        yield FRAGMENTS.add(force, 3, "Single-Minded Seeker")


@system.agenda("king-slayer")
def slay_kings(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield FRAGMENTS.add(force, min(battle.count("king-slayer", "characters"), 4), "King Slayer")


@system.agenda("recover-blackstone-data")
def recover_data(force: Force, battle: Battle, ask: Ask) -> Effects:
    rolls = sum(battle.count("recover-blackstone-data", face) for face in ("four-or-five", "six"))
    yield FRAGMENTS.add(force, min(rolls, 3), "Recover Blackstone Data")


@system.agenda("central-position")
def hold_the_centre(force: Force, battle: Battle, ask: Ask) -> Effects:
    if battle.agenda_xp("central-position") >= 4:
        yield FRAGMENTS.add(force, 4, "Central Position")


@system.agenda("reap-a-tally")
def reap_a_tally(force: Force, battle: Battle, ask: Ask) -> Effects:
    kills = battle.kills
    if not kills:
        return
    label = f"Reap a Tally: enemy units destroyed, besides the {kills} in your report"
    picks = (kills + ask.number("other-kills", label, most=MOST_KILLS)) // 3
    yield FRAGMENTS.add(force, min(picks, 2), "Reap a Tally")
    if not battle.killers:
        return
    with ask.together():
        label = "Reap a Tally: which unit gains 2 XP?"
        reapers = [ask.one("reaper", label, battle.killers) for _ in range(picks)]
    for card in reapers:
        yield gain_xp(card, 2, "Reap a Tally")


@system.agenda("psychic-beacons")
def light_the_beacons(force: Force, battle: Battle, ask: Ask) -> Effects:
    beacons = battle.that_counted("psychic-beacons", "quarter")
    if len(beacons) >= 2:
        for card in beacons:
            yield gain_xp(card, 2, "Psychic Beacons")
        yield FRAGMENTS.add(force, 4, "Psychic Beacons")


@system.agenda("hold-steady")
def hold_steady(force: Force, battle: Battle, ask: Ask) -> Effects:
    if 2 * len(battle.survivors) < len(battle.card_ids):
        return
    survivors = units.that_progress(battle.survivors)
    for card in ask.some("steady", "Hold Steady: which three gain 2 XP?", survivors, 3, least=3):
        yield gain_xp(card, 2, "Hold Steady")
    yield FRAGMENTS.add(force, 3, "Hold Steady")


@system.blessing("blackstone-bounty")
def claim_the_bounty(force: Force, battle: Battle, ask: Ask) -> Effects:
    if battle.won:
        yield FRAGMENTS.add(force, 1, "Blackstone Bounty, for the win")


@system.blessing("defend-the-dig-site")
def defend_the_dig_site(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield FRAGMENTS.add(force, min(len(battle.survivors), 3), "Defend the Dig Site")


@system.victor_bonus("dig-site-raid")
def reward_a_collector(force: Force, battle: Battle, ask: Ask) -> Effects:
    characters = units.that_progress(battle.having("CHARACTER"))
    label = "Victor bonus: D3+3 XP for a unit that collected a Fragment"
    if card := ask.one_or_none("victor-unit", label, characters):
        yield gain_xp(card, ask.roll("victor-xp", f"XP for {card.name}", "D3+3"), "Dig Site Raid")


@system.after_battle
def extract_blackstone(force: Force, battle: Battle, ask: Ask) -> Effects:
    if battle.mission == "dig-site-raid":
        label = "Blackstone Fragments that your CHARACTERS carried at the end"
        yield FRAGMENTS.add(force, ask.number("carried", label, MOST_CARRIED), "Dig Site Raid")


@system.victory("outflank")
def outflank(force: Force, battle: Battle, ask: Ask) -> Effects:
    if strategy.ROLE.of(force) == "defender":
        recruits = battle.fought.victor_bonuses
        yield grant_perk(Perk(number="starting-xp", to=6, uses=recruits), "Outflank")
    else:
        yield from victor_bonuses.xp_for_each(battle, ask, "in range of an objective", xp=2)


@system.victory("unstable-archeotech")
def secure_the_archeotech(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield from victor_bonuses.xp_for_each(battle, ask, "in range of an objective that you hold")


@system.victory("interdimensional-clash")
def grip_reality(force: Force, battle: Battle, ask: Ask) -> Effects:
    place = "in range of an objective in the Defender’s deployment zone"
    yield from victor_bonuses.xp_for_each(battle, ask, place, xp=3)


@system.victor_bonus("false-intel")
def learn_from_the_intel(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield from victor_bonuses.trait_for_one(battle, ask, battle.survivors, "survived")


@system.victor_bonus("tortured-worldscape")
def outlast_the_fissures(force: Force, battle: Battle, ask: Ask) -> Effects:
    survivors = units.that_progress(battle.survivors)
    card = ask.one("victor-unit", "Victor bonus: which unit gains 5 XP?", survivors)
    yield gain_xp(card, 5, "Tortured Worldscape")


@system.victor_bonus("into-the-tomb")
def take_the_tomb(force: Force, battle: Battle, ask: Ask) -> Effects:
    survivors = units.that_progress(battle.survivors)
    card = ask.one("victor-unit", "Victor bonus: which unit gains D3+3 XP?", survivors)
    yield gain_xp(card, ask.roll("victor-xp", f"XP for {card.name}", "D3+3"), "Into the Tomb")


@system.bearer("blackstone-compass")
def follow_the_compass(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    if battle.won and battle.survived(card):
        yield FRAGMENTS.add(force, 2, "Blackstone Compass")


# It must follow every rule that gives Fragments.
@system.after_battle
def keep_the_campaigns_counts(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield FRAGMENTS_GAINED.add(force, battle.change_in(FRAGMENTS.id), "Gained in this battle")
    if ADVANTAGE.is_set(force):
        yield ADVANTAGES.add(force, 1, "Had Advantage")


@system.after_battle
def use_up_the_upgrade(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield from upgrades.use_up_ability(force)


@system.after_battle
def earn_alliance_badges(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield from badges.earn(force)


@system.after_battle
def earn_campaign_badges(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield from strategy.give_campaign_badges(battle, CAMPAIGN_BADGE)


@system.after_battle
def withdraw_grenades(force: Force, battle: Battle, ask: Ask) -> Effects:
    for card in force.serving:
        if card.keyword_changes.get("GRENADES") and not card.holds("purgators"):
            yield take_keyword(card, "GRENADES", "Purgators is gone")


@system.after_battle
def forget_a_lost_treasure(force: Force, battle: Battle, ask: Ask) -> Effects:
    for card in filter(TECHNOMANDRITE_ABILITY.is_set, force.serving):
        if not card.holds("treasure-of-the-technomandrites"):
            yield TECHNOMANDRITE_ABILITY.clear(card, "the relic is gone")


@system.new_honour("purgators")
def issue_grenades(force: Force, card: Card, ask: Ask) -> Effects:
    if not card.has("GRENADES"):
        yield give_keyword(card, "GRENADES", "Purgators")


@system.new_honour("treasure-of-the-technomandrites")
def choose_the_treasure(force: Force, card: Card, ask: Ask) -> Effects:
    abilities = TECHNOMANDRITE_ABILITY.options(force)
    ability = ask.choice("ability", "Which ability does its weapon gain?", abilities)
    yield TECHNOMANDRITE_ABILITY.set(card, ability, "chosen")


@system.purchase_for_unit("buy-nodal-map")
def buy_nodal_map(force: Force, card: Card, ask: Ask) -> Effects:
    yield from blackstone.buy_honour(force, card, ask, "nodal-map")


@system.purchase_for_unit("buy-single-minded-seeker")
def buy_single_minded_seeker(force: Force, card: Card, ask: Ask) -> Effects:
    yield from blackstone.buy_honour(force, card, ask, "single-minded-seeker")


@system.purchase_for_unit("buy-acquisitive-opportunist")
def buy_acquisitive_opportunist(force: Force, card: Card, ask: Ask) -> Effects:
    yield from blackstone.buy_honour(force, card, ask, "acquisitive-opportunist")


@system.purchase("buy-empathic-disinclinator")
def buy_empathic_disinclinator(force: Force, ask: Ask) -> Effects:
    yield from blackstone.buy_relic(force, "empathic-disinclinator")


@system.purchase("buy-noctilith-armament")
def buy_noctilith_armament(force: Force, ask: Ask) -> Effects:
    yield from blackstone.buy_relic(force, "noctilith-armament")


@system.purchase("buy-blackstone-amulet")
def buy_blackstone_amulet(force: Force, ask: Ask) -> Effects:
    yield from blackstone.buy_relic(force, "blackstone-amulet")


@system.spoil()
@system.purchase("salvage-blackstone")
def earn_badges(force: Force, ask: Ask) -> Effects:
    yield from badges.earn(force)
