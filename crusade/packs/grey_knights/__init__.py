"""Grey Knights: Visions from the Augurium."""

from collections.abc import Iterator

from crusade.packs.grey_knights import augurium, gifts
from crusade.packs.grey_knights.augurium import (
    BANISHMENT,
    BANISHMENT_TOTAL,
    GRID,
    INCURSIONS_ENDED,
    MALEFIC,
    PURGATION,
    UNSEALED,
    VISIONS,
)
from crusade.steps import (
    Ask,
    Battle,
    Card,
    Choices,
    Effects,
    Flag,
    Force,
    Holder,
    Muster,
    NotAllowed,
    Perk,
    System,
    battle_fought_by,
    blessings,
    checks,
    gain_rp,
    gain_xp,
    grant_perk,
    honours,
    last_battle,
    marks,
    units,
)

system = System()

BADGES = Choices("grey-knights-badges")
DEEDS = Choices("grey-knights-deeds")
MASTER = Flag("master-among-masters")
RAIMENT = Flag("armoured-raiment")

XP_FOR_A_MASTER = 71
MOST_MARKERS = 12
# The kind of Vision that each Agenda's roll can make Sanctic.
KINDS = {
    "purge-corruption": augurium.RITUAL,
    "empyric-interdiction": augurium.INTERVENTION,
    "unmake-omens": augurium.PORTENT,
}


@system.outlook
def what_comes_next(force: Holder) -> Iterator[str]:
    if augurium.is_in_an_incursion(force):
        wanted = max(0, BANISHMENT_TOTAL.of(force) - BANISHMENT.of(force))
        yield f"Banishment points to end the Chaos Incursion: {wanted}."
        yield f"Purgation points due: {augurium.purgation_due(force)}."
        return
    if PURGATION.of(force):
        yield "Spend your Purgation points on Gifts before the next battle."
    foresees_two = augurium.visions_to_foresee(force) == 2
    count = "two Visions become" if foresees_two else "one Vision becomes"
    yield f"Before the next battle with a CHARACTER, {count} Malefic."
    if threats := augurium.threats(force):
        yield f"{' or '.join(vision.name for vision in threats)} would bring a Chaos Incursion."


@system.founding
def open_the_augurium(force: Force, ask: Ask) -> Effects:
    if not GRID.is_set(force):
        yield from augurium.start_afresh(force)


@system.before_battle
def consult_the_prognosticars(force: Force, muster: Muster, ask: Ask) -> Effects:
    has_a_character = any(card.has("GREY KNIGHTS") for card in muster.having("CHARACTER"))
    if has_a_character and not augurium.is_in_an_incursion(force):
        yield from augurium.consult(force, ask)


@system.before_battle
def read_the_scrolls(force: Force, muster: Muster, ask: Ask) -> Effects:
    yield from blessings.one_for_the_underdog(muster, ask, "underdog", "scrolls-of-prophecy")


@system.bearer("mighty-destiny")
def fulfil_a_destiny(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    if card.holds("mighty-destiny") and battle.survived(card) and battle.was_marked(card):
        yield gain_xp(card, 2, "Mighty Destiny")


@system.after_battle
def slay_in_armour(force: Force, battle: Battle, ask: Ask) -> Effects:
    for card in battle.army:
        if RAIMENT.is_set(card) and battle.xp(card, "Dealers of Death"):
            label = f"Armoured Raiment: did {card.name} destroy a MONSTER or VEHICLE?"
            if ask.yes_no("slew-a-giant", label, card):
                yield gain_xp(card, 1, "Armoured Raiment")


@system.agenda("no-witnesses")
def leave_no_witnesses(force: Force, battle: Battle, ask: Ask) -> Effects:
    why = "No Witnesses"
    if not ask.yes_no("no-witnesses", f"{why}: was the battlefield clear of enemy units?"):
        return
    for card in battle.surviving("GREY KNIGHTS"):
        yield gain_xp(card, 2, why)
    yield DEEDS.add(force, "no-witnesses", why)
    if augurium.is_in_an_incursion(force):
        yield BANISHMENT.add(force, 1, why)
        yield gain_rp(1, why)


@system.after_battle
def heed_the_visions(force: Force, battle: Battle, ask: Ask) -> Effects:
    achieved = _roll_for_agendas(force, battle, ask)
    if augurium.is_in_an_incursion(force):
        for agenda_id in achieved:
            yield BANISHMENT.add(force, 1, force.rules.agenda[agenda_id].name)
    elif achieved:
        kinds = [KINDS[agenda_id] for agenda_id in achieved]
        among = [vision for vision in VISIONS if vision.kind in kinds]
        why = " and ".join(force.rules.agenda[agenda_id].name for agenda_id in achieved)
        yield from augurium.sanctify(force, ask, among, why)


def _roll_for_agendas(force: Force, battle: Battle, ask: Ask) -> list[str]:
    """Those whose roll reaches 7. One with nothing to add cannot, and is not rolled."""
    bonuses = {}
    if "purge-corruption" in battle.agendas:
        bonuses["purge-corruption"] = battle.count("purge-corruption", "purged")
    if "empyric-interdiction" in battle.agendas:
        bonuses["empyric-interdiction"] = _units_that_scored(battle, "empyric-interdiction")
    rolled = [agenda_id for agenda_id, bonus in bonuses.items() if bonus]
    if "unmake-omens" in battle.agendas:
        rolled.append("unmake-omens")
    if not rolled:
        return []

    rolls = {}
    with ask.together():
        if "unmake-omens" in rolled:
            label = "Unmake Omens: objective markers that you controlled at the end"
            least = battle.count("unmake-omens", "held")
            bonuses["unmake-omens"] = ask.number("markers", label, MOST_MARKERS, least)
        for agenda_id in rolled:
            rolls[agenda_id] = ask.roll(agenda_id, force.rules.agenda[agenda_id].name)
    return [agenda_id for agenda_id in rolled if rolls[agenda_id] + bonuses[agenda_id] >= 7]


def _units_that_scored(battle: Battle, agenda_id: str) -> int:
    return sum(battle.agenda_xp(agenda_id, card) > 0 for card in battle.army)


@system.agenda("destroy-the-infernal")
def destroy_the_infernal(force: Force, battle: Battle, ask: Ask) -> Effects:
    why = "Destroy the Infernal"
    slayers = _units_that_scored(battle, "destroy-the-infernal")
    if augurium.is_in_an_incursion(force) and slayers >= 3:
        yield BANISHMENT.add(force, ask.roll("infernal", f"{why}: Banishment points", "D3"), why)


@system.bearer("domina-liber-daemonica")
def read_from_the_tome(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    why = "Domina Liber Daemonica"
    label = f"{why}: did {card.name} end wholly within the enemy deployment zone?"
    if not (battle.survived(card) and ask.yes_no("tome-in-place", label)):
        return
    if ask.roll("tome", why) < 5:
        return
    if augurium.is_in_an_incursion(force):
        yield BANISHMENT.add(force, 1, why)
    else:
        yield from augurium.sanctify(force, ask, VISIONS, why)


@system.after_battle
def take_stock(force: Force, battle: Battle, ask: Ask) -> Effects:
    if not augurium.is_in_an_incursion(force):
        yield from augurium.begin_any_incursion(force, ask)
    elif battle.won:
        perk = Perk(number="price", only="deeds-of-legend", by=-1, uses=1, battles=1)
        yield grant_perk(perk, "Won in a Chaos Incursion")
    if augurium.is_banished(force):
        yield from augurium.end_the_incursion(force)
    yield from earn_badges(force)


@system.purchase("unseal-the-scrolls")
def unseal(force: Force, ask: Ask) -> Effects:
    yield UNSEALED.set(force, "until the Prognosticars are consulted")


@system.purchase("rites-of-banishment")
def banish(force: Force, ask: Ask) -> Effects:
    why = "Rites of Banishment"
    battle = last_battle(force)
    if battle is None or battle.change_in(BANISHMENT_TOTAL.id) > 0:
        raise NotAllowed("It is bought after a battle that was fought during the Incursion.")
    if ask.roll("rites", why) + (2 if battle.won else 0) >= 4:
        yield BANISHMENT.add(force, 1, why)
    if augurium.is_banished(force):
        malefic = augurium.in_state(force, MALEFIC)
        among = [vision for vision in VISIONS if vision.number in malefic]
        yield from augurium.sanctify(force, ask, among, why)
        yield from augurium.end_the_incursion(force)
        yield from earn_badges(force)


@system.purchase_for_unit("deeds-of-legend")
def mark_a_second_unit(force: Force, card: Card, ask: Ask) -> Effects:
    battle = battle_fought_by(force, card)
    yield from marks.mark_as_well(battle, card, "Deeds of Legend")
    yield from fulfil_a_destiny(force, battle, card, ask)


@system.purchase_for_unit("master-among-masters")
def master_another_art(force: Force, card: Card, ask: Ask) -> Effects:
    checks.has_xp(card, XP_FOR_A_MASTER)
    trait = gifts.pick_trait(force, card, ask)
    yield from honours.gain(card, trait, ask, "Master Among Masters", takes_slot=False)
    yield MASTER.set(card, "once for each unit")
    yield DEEDS.add(force, "master-among-masters", card.name)
    yield from earn_badges(force)


@system.purchase_for_unit("armoured-raiment")
def don_the_raiment(force: Force, card: Card, ask: Ask) -> Effects:
    names = []
    if card.has("BROTHER-CAPTAIN"):
        names += ["Grand Master", "Grand Master in Nemesis Dreadknight"]
    if card.scars:
        names.append("Venerable Dreadnought")
    if not names:
        raise NotAllowed(f"{card.name} is not a BROTHER-CAPTAIN, and has no Battle Scar.")
    datasheets = units.datasheets_named(force, *names)
    yield from units.change_datasheet(force, card, ask, datasheets, "Armoured Raiment")
    yield RAIMENT.set(card, "for as long as it serves")
    yield DEEDS.add(force, "armoured-raiment", card.name)
    yield from earn_badges(force)


@system.purchase_for_unit("psycho-reconditioning")
def recondition(force: Force, card: Card, ask: Ask) -> Effects:
    yield from gifts.recondition(force, card, ask)


@system.purchase_for_unit("bestow-a-gift-of-the-prescient")
def bestow_a_gift(force: Force, card: Card, ask: Ask) -> Effects:
    yield from gifts.bestow(force, card, ask)
    yield from earn_badges(force)


def earn_badges(force: Force) -> Effects:
    wins = force.results.count("win")
    ended = INCURSIONS_ENDED.of(force)
    held = gifts.count(force)
    deeds = DEEDS.of(force)
    has_purged = "no-witnesses" in deeds or "daemon-primarch" in deeds
    is_proven = has_purged and "master-among-masters" in deeds
    goals = {
        "exemplar-of-the-chapter": wins >= 3 and ended >= 1 and held >= 1,
        "champion-of-titan": wins >= 6 and ended >= 2 and held >= 3 and "armoured-raiment" in deeds,
        "bane-of-chaos": wins >= 10 and ended >= 3 and held >= 5 and is_proven,
    }
    yield from BADGES.earn(force, goals)
