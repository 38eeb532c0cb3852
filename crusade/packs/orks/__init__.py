"""Orks: Launching the Waaagh!"""

from collections.abc import Iterator

from crusade.packs.orks import ructions
from crusade.packs.orks.waaagh import (
    BOSS,
    STOMPIN,
    add_battle_points,
    add_points,
    stage_at,
    stage_fought_at,
)
from crusade.steps import (
    MOST_KILLS,
    Ask,
    Battle,
    Card,
    Choices,
    Effects,
    Flag,
    Force,
    Holder,
    NotAllowed,
    Number,
    Record,
    Records,
    System,
    casualties,
    checks,
    gain_xp,
    honours,
    last_battle,
    purchases,
    remove_unit,
    take_scar,
    units,
)

system = System()

DOKS_ORDERS = Records("doks-orders")
BORN_LEGENDARY = Flag("born-legendary")
BOSSPOLE_BATTLES = Number("bosspole-battles")
KUSTOM_JOBS_GIVEN = Number("kustom-jobs-given")
HAD_A_KUSTOM_JOB = Flag("had-a-kustom-job")
BADGES = Choices("ork-badges")

# By the stage.
POINTS_FOR_A_BATTLE = {1: 1, 2: 1, 3: 2, 4: 0}


@system.outlook
def what_comes_next(force: Holder) -> Iterator[str]:
    if not BOSS.is_set(force):
        yield "Add a WARBOSS to lead the Waaagh!"
    points = STOMPIN.of(force)
    ahead = [stage for stage in force.rules.counter[STOMPIN.id].stages if stage.at > points]
    if ahead:
        yield f"{ahead[0].at - points} more Stompin’ points reach {ahead[0].name}."


@system.founding
def find_a_boss(force: Force, ask: Ask) -> Effects:
    warbosses = units.having(force, "WARBOSS")
    if warbosses and not BOSS.of(force):
        boss = ask.one("waaagh-boss", "Who is your Waaagh!boss?", warbosses)
        yield BOSS.set(force, boss, "He leads the Waaagh!")


@system.new_unit
def welcome_a_boss(force: Force, card: Card, ask: Ask) -> Effects:
    yield from find_a_boss(force, ask)


@system.unit_removed
def lose_the_boss(force: Force, card: Card, ask: Ask) -> Effects:
    if BOSS.is_held_by(card, force):
        yield from add_points(force, -20, "Lost the Waaagh!boss")
        yield BOSS.clear(force, f"{card.name} is gone")
        yield from find_a_boss(force, ask)


@system.failed_test
def patch_up(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    if card.has("ORKS"):
        trait_id = "boss-mek" if card.has("VEHICLE") else "recykler"
        yield from casualties.spare_by_survivor(battle, card, ask, trait_id)


@system.agenda("scrap-em")
def scrap_em(force: Force, battle: Battle, ask: Ask) -> Effects:
    if any(battle.agenda_xp("scrap-em", mek) for mek in battle.having("MEK")):
        yield from add_battle_points(battle, 2, "Scrap ’Em")


@system.agenda("show-em-how-its-done")
def show_em(force: Force, battle: Battle, ask: Ask) -> Effects:
    warlord = battle.warlord
    if warlord and warlord.progresses:
        label = f"CHARACTER, MONSTER or VEHICLE units that {warlord.name} destroyed"
        kills = ask.number("big-kills", label, most=MOST_KILLS)
        each = 3 if warlord.has("WAAAGH!BOSS") else 2
        yield gain_xp(warlord, kills * each, "Show ’Em How It’s Done")


@system.agenda("skrag-da-killiest-gitz")
def skrag_da_gitz(force: Force, battle: Battle, ask: Ask) -> Effects:
    counted = battle.count("skrag-da-killiest-gitz", "destroyed")
    if counted or ask.yes_no("gitz-destroyed", "Did Da Killiest Gitz end the battle destroyed?"):
        yield from add_battle_points(battle, 3, "Skrag da Killiest Gitz")


@system.agenda("overwhelming-aggression")
def overwhelm(force: Force, battle: Battle, ask: Ask) -> Effects:
    if battle.count("overwhelming-aggression", "quarter") >= 4:
        yield from add_battle_points(battle, 2, "Overwhelming Aggression")


@system.bearer("bosspole")
def collect_helmets(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    label = f"Did the unit of {card.name} destroy an ADEPTUS ASTARTES unit?"
    if BOSSPOLE_BATTLES.of(card) < 3 and ask.yes_no("bosspole", label, card):
        yield BOSSPOLE_BATTLES.add(card, 1, "Bosspole")


@system.after_battle
def follow_doks_orders(force: Force, battle: Battle, ask: Ask) -> Effects:
    boss = BOSS.of(force)
    orders = DOKS_ORDERS.of(force)
    if not (orders and boss and battle.fielded(boss)):
        return
    yield DOKS_ORDERS.clear(force, "carried out")
    label = f"Did the unit of {boss.name} destroy a unit?"
    killed = battle.report(boss).kills or ask.yes_no("doks-kill", label)
    label = f"Did the unit of {boss.name} destroy a MONSTER or VEHICLE?"
    killed_big = killed and ask.yes_no("doks-big-kill", label)
    for order in orders:
        if killed and order.unit == boss.id:
            yield gain_xp(boss, 4 if killed_big else 2, "Dok’s Orders")
            if killed_big and battle.won:
                yield from _heal_or_learn(boss, order, ask)


def _heal_or_learn(boss: Card, order: Record, ask: Ask) -> Effects:
    options = {scar.id: f"Lose {scar.name}" for scar in boss.scars if scar.name == order.name}
    chosen = ask.choice("doks-reward", "Dok’s Orders", options | {"xp": "Gain 5 XP"})
    if chosen == "xp":
        yield gain_xp(boss, 5, "Dok’s Orders")
    else:
        yield take_scar(boss, chosen, "Dok’s Orders")


@system.after_battle
def stomp(force: Force, battle: Battle, ask: Ask) -> Effects:
    stage = stage_fought_at(battle)
    yield from ructions.settle(force, battle)
    if stage < 4:
        if battle.won:
            yield from add_battle_points(battle, 2, "Won a battle")
        if ask.yes_no("warlord-slain", "Did you destroy the enemy Warlord?"):
            yield from add_battle_points(battle, 2, "Destroyed the enemy Warlord")
        yield from add_battle_points(battle, POINTS_FOR_A_BATTLE[stage], f"Fought at stage {stage}")
    yield from earn_badges(force)
    if stage >= 2:
        yield from ructions.take_test(force, battle, ask, stage)


@system.new_rank("legendary")
def become_legendary(force: Force, card: Card, ask: Ask) -> Effects:
    if card.has("ORKS") and card.has("CHARACTER") and not BORN_LEGENDARY.is_set(card):
        yield from add_points(force, 5, f"{card.name} became Legendary")
    yield from earn_badges(force)


@system.purchase_for_unit("name-the-waaagh-boss")
def name_the_boss(force: Force, card: Card, ask: Ask) -> Effects:
    yield from purchases.name_the_leader(force, BOSS, card)


@system.purchase("increase-supply-limit")
def grow_the_horde(force: Force, ask: Ask) -> Effects:
    yield from add_points(force, 1, "Raised the Supply Limit")
    yield from earn_badges(force)


@system.purchase("doks-orders")
def give_doks_orders(force: Force, ask: Ask) -> Effects:
    boss = BOSS.of(force)
    battle = last_battle(force)
    ordered = [order.name for order in DOKS_ORDERS.of(force)]
    new_scars = battle.new_scars(boss) if battle and boss else []
    scars = [scar for scar in new_scars if scar.name not in ordered]
    if not (boss and scars):
        raise NotAllowed("The Waaagh!boss has no new Battle Scar.")
    scar = ask.entry("scar", "Which scar?", scars)
    orders = [*DOKS_ORDERS.of(force), Record(name=scar.name, unit=boss.id)]
    yield DOKS_ORDERS.set(force, orders, f"{boss.name} is to fight off {scar.name}")


@system.purchase_for_unit("time-for-new-gear")
def hand_over(force: Force, card: Card, ask: Ask) -> Effects:
    old_boss = BOSS.of(force)
    if card.has_fought or old_boss is None:
        raise NotAllowed("It is for a WARBOSS who has just joined a force with a Waaagh!boss.")
    if old_boss.rank.id == "legendary":
        yield BORN_LEGENDARY.set(card, "Time for New Gear")
    yield BOSS.set(force, card, "Time for New Gear")
    yield gain_xp(card, old_boss.xp - card.xp, "Time for New Gear")
    yield remove_unit(old_boss, f"Became {card.name} (Time for New Gear)")


@system.purchase_for_unit("kustom-job")
def fit_a_kustom_job(force: Force, card: Card, ask: Ask) -> Effects:
    is_full = len(card.honours) >= card.most_honours
    yield from _have_the_mek_build(force, card, ask, "kustom-jobs", replacing=is_full)
    if honours.of_family(card, "kustom-jobs") and not HAD_A_KUSTOM_JOB.is_set(card):
        yield HAD_A_KUSTOM_JOB.set(card, "Kustom Job")
        yield KUSTOM_JOBS_GIVEN.add(force, 1, card.name)
        yield from earn_badges(force)


@system.purchase("bestest-bossloot")
def build_bossloot(force: Force, ask: Ask) -> Effects:
    if boss := BOSS.of(force):
        yield from _have_the_mek_build(force, boss, ask, "bestest-bossloot", replacing=True)


def _have_the_mek_build(
    force: Force, card: Card, ask: Ask, family_id: str, replacing: bool
) -> Effects:
    checks.force_has(force, "MEK")
    yield from honours.gain_award(force, card, ask, family_id, replacing)


def earn_badges(force: Force) -> Effects:
    stage = stage_at(force, STOMPIN.of(force))
    wins = force.results.count("win")
    boss = BOSS.of(force)
    is_legendary = boss is not None and boss.rank.id == "legendary"
    has_kustom_fleet = KUSTOM_JOBS_GIVEN.of(force) >= 5
    goals = {
        "ambitious-boss": stage >= 2 and wins >= 2,
        "rampaging-bigboss": stage >= 3 and wins >= 6,
        "grand-warlord": stage == 4 and wins >= 10 and has_kustom_fleet and is_legendary,
    }
    yield from BADGES.earn(force, goals)
