"""Emperor's Children: Combat Elixirs."""

from collections.abc import Iterator

from crusade.packs.boons import Boons
from crusade.packs.emperors_children import elixirs, ingredients
from crusade.packs.emperors_children.ingredients import (
    COMMON,
    FALSE_HOPE,
    FEAR,
    HATRED,
    RARE,
    SOULS,
    TRAITORS_BLOOD,
    XENO_MATTER,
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
    Muster,
    NotAllowed,
    Number,
    Perk,
    System,
    checks,
    grant_perk,
    honours,
    mark,
    perks,
    take_scar,
    units,
)

system = System()

INDULGENCES = Choices("indulgences")
PERFECTED = Flag("perfected")
BADGES = Choices("emperors-children-badges")

PERFECT_XP = 71
HIGHEST_LIMIT = 99
SPACE_MARINES = "ADEPTUS ASTARTES, DEATHWATCH or GREY KNIGHTS"
# What Feeding the Addiction can harvest from each kind of victim.
HARVESTS = {
    TRAITORS_BLOOD: "a CHAOS unit that is no DAEMON",
    FALSE_HOPE: "an IMPERIUM unit",
    XENO_MATTER: "a unit that is neither IMPERIUM nor CHAOS",
}
# By the honour's id: the ingredient that it gives, and the deed of its bearer that earns it.
TROPHIES = {
    "betentacled-limbs": (TRAITORS_BLOOD, "destroy a CHAOS unit in melee"),
    "razor-claws": (XENO_MATTER, "destroy a unit that is neither IMPERIUM nor CHAOS in melee"),
    "endless-grin": (FEAR, "have a unit fail a Battle-shock test while engaged with it"),
    "blissgiver": (FALSE_HOPE, "or its unit slay an IMPERIUM CHARACTER, in melee or by the relic"),
}


def _record_spawndom(force: Force, card: Card, ask: Ask) -> Effects:
    yield INDULGENCES.add(force, "patronage-or-spawndom", card.name)


BOONS = Boons("boons-of-slaanesh", not_for=("DAEMON",), after_spawndom=_record_spawndom)


@system.outlook
def what_comes_next(force: Holder) -> Iterator[str]:
    if ready := elixirs.ready(force):
        yield f"For the next battle you can equip {', '.join(ready.values())}."
    else:
        yield "With no fresh elixir, your units start the next battle Battle-shocked."
    if craftable := elixirs.craftable(force):
        yield f"You can craft {' or '.join(craftable.values())}."


@system.founding
def take_the_first_dose(force: Force, ask: Ask) -> Effects:
    if units.having(force, "EMPEROR’S CHILDREN") and "first-dose" not in INDULGENCES.of(force):
        yield INDULGENCES.add(force, "first-dose", "with its first unit")
        yield from elixirs.change_doses(force, "anfrak-silk", 1, "the first dose")


@system.new_unit
def welcome_a_unit(force: Force, card: Card, ask: Ask) -> Effects:
    yield from take_the_first_dose(force, ask)


@system.before_battle
def prepare(force: Force, muster: Muster, ask: Ask) -> Effects:
    yield from elixirs.equip(force, muster, ask)
    if muster.warlord and muster.warlord.holds("covetous-paragon"):
        yield perks.extra_agendas(1, "Covetous Paragon")


@system.agenda("draught-of-despair")
def draw_despair(force: Force, battle: Battle, ask: Ask) -> Effects:
    why = "Draught of Despair"
    shocked = ask.number("shocked", "Enemy units that failed a Battle-shock test", MOST_KILLS)
    if shocked >= 1:
        yield from ingredients.gain(force, COMMON, why)
    if shocked >= 3:
        yield from ingredients.gain(force, RARE, why)
    label = "Was an enemy AELDARI unit destroyed while Battle-shocked?"
    if shocked >= 6 or ask.yes_no("aeldari-shocked", label):
        yield from ingredients.gain(force, FEAR, why)


@system.agenda("symphony-of-pain-and-hate")
def play_the_symphony(force: Force, battle: Battle, ask: Ask) -> Effects:
    why = "Symphony of Pain and Hate"
    avenged = battle.count("symphony-of-pain-and-hate", "avenged")
    if avenged >= 3:
        yield from ingredients.gain(force, RARE, why)
    if avenged and ask.yes_no("hated", f"{why}: was any of those units {SPACE_MARINES}?"):
        yield from ingredients.gain(force, HATRED, why)


@system.agenda("feeding-the-addiction")
def feed_the_addiction(force: Force, battle: Battle, ask: Ask) -> Effects:
    why = "Feeding the Addiction"
    for exotic, victim in HARVESTS.items():
        label = f"If you killed {victim}, take one of these"
        options = ingredients.names(force, RARE, exotic)
        for chosen in ask.choices(f"harvest-{exotic.id}", label, options, most=1):
            yield from ingredients.gain(force, Number(chosen), why)
    kills = sum(battle.report(card).kills for card in battle.army)
    if kills >= 6 or ask.yes_no("six-killed", "Were six or more enemy units killed?"):
        yield from ingredients.gain_d3_common(force, ask, "glut", why)


@system.after_battle
def take_trophies(force: Force, battle: Battle, ask: Ask) -> Effects:
    for honour_id, (ingredient, deed) in TROPHIES.items():
        for card in battle.army:
            honour = card.honour(honour_id)
            if honour and ask.yes_no(honour_id, f"Did {card.name} {deed}?", card):
                yield from ingredients.gain(force, ingredient, honour.name)

    label = f"Did a model with Unbound Hubris destroy an {SPACE_MARINES} unit in melee?"
    if battle.bearers("unbound-hubris") and ask.yes_no("unbound-hubris", label):
        yield from ingredients.gain(force, HATRED, "Unbound Hubris")
    label = "Did a unit that is Favoured of Slaanesh destroy an AELDARI or DAEMON unit in melee?"
    if battle.bearers("favoured-of-slaanesh") and ask.yes_no("favoured-of-slaanesh", label):
        yield from ingredients.gain(force, SOULS, "Favoured of Slaanesh")


@system.bearer("favoured-of-slaanesh")
def mark_the_favoured(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    if battle.report(card).kills and battle.can_mark(card):
        yield mark(card, "Favoured of Slaanesh")


@system.bearer("dark-majesty")
def hold_court(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    label = f"Did {card.name} end in range of an objective that you held in the enemy zone?"
    if battle.survived(card) and ask.yes_no("dark-majesty", label, card):
        yield from ingredients.gain(force, RARE, "Dark Majesty")


@system.bearer("master-of-elixirs")
def harvest(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    if battle.survived(card):
        roll = ask.roll("master-of-elixirs", f"Master of Elixirs: {card.name}", about=card)
        if roll >= 3:
            yield from ingredients.gain(force, RARE if roll == 6 else COMMON, "Master of Elixirs")


@system.after_battle
def gather(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield elixirs.BEARERS.clear(force, "the battle is over")
    if ingredients.can_gather(force):
        yield from ingredients.gather(force, battle, ask)
    yield from earn_badges(force, ask)


@system.purchase("craft-an-elixir")
def craft(force: Force, ask: Ask) -> Effects:
    yield from elixirs.craft(force, ask)


@system.purchase("set-the-stash-limits")
def set_the_limits(force: Force, ask: Ask) -> Effects:
    for limit in ingredients.LIMITS:
        label = f"{limit.name(force)}, or 0 for none"
        yield limit.set(force, ask.number(limit.id, label, HIGHEST_LIMIT), "From the book")


@system.purchase("soul-barter")
def barter(force: Force, ask: Ask) -> Effects:
    if not ingredients.can_gather(force):
        raise NotAllowed("With no CHARACTER, the force gathers no ingredients.")
    yield from ingredients.barter(force, ask)


@system.purchase_for_unit("roll-for-a-boon-of-slaanesh")
def roll_for_a_boon(force: Force, card: Card, ask: Ask) -> Effects:
    yield from BOONS.roll_for_rank(force, card, ask)


@system.purchase_for_unit("excess-of-boons")
def court_excess(force: Force, card: Card, ask: Ask) -> Effects:
    why = "Excess of Boons"
    new_scars = checks.has_new_scars(force, card)
    BOONS.check(card)
    scar = ask.entry("scar", "Which scar?", new_scars, card)
    if ask.roll("excess", f"{why} brings Spawndom on a 1") == 1:
        yield from BOONS.spawndom(force, card, ask)
    else:
        yield take_scar(card, scar.id, why)
        yield from BOONS.roll(force, card, ask, why)


@system.purchase_for_unit("perfect-ascension")
def ascend(force: Force, card: Card, ask: Ask) -> Effects:
    yield from BOONS.ascend(force, card, ask, "Perfect Ascension")
    yield INDULGENCES.add(force, "ascension", card.name)


@system.purchase_for_unit("dark-patronage")
def find_a_patron(force: Force, card: Card, ask: Ask) -> Effects:
    why = "Dark Patronage"
    blades = units.datasheets_named(force, "Flawless Blades")
    yield from units.change_datasheet(force, card, ask, blades, why, keeps_honours=False)
    yield from honours.gain_trait(force, card, ask, why)
    yield grant_perk(Perk(number="price", only="legendary-veterans", to=1, uses=1), why, card)
    yield INDULGENCES.add(force, "patronage-or-spawndom", card.name)


@system.purchase_for_unit("perfection-personified")
def reach_perfection(force: Force, card: Card, ask: Ask) -> Effects:
    why = "Perfection Personified"
    checks.has_xp(card, PERFECT_XP)
    yield from honours.gain_trait(force, card, ask, why, takes_slot=False)
    yield PERFECTED.set(card, why)


@system.purchase("craft-an-elixir")
@system.purchase("roll-for-a-boon-of-slaanesh")
@system.purchase("excess-of-boons")
@system.purchase("perfect-ascension")
@system.purchase("dark-patronage")
def earn_badges(force: Force, ask: Ask) -> Effects:
    wins = force.results.count("win")
    crafted = elixirs.crafted(force)
    personal = len(crafted & elixirs.PERSONAL_ELIXIRS.keys())
    characters = units.having(force, "EMPEROR’S CHILDREN", "CHARACTER")
    boons = max(map(BOONS.count, characters), default=0)
    has_dabbled = len(crafted) >= 3 and personal >= 1
    has_mastered = len(crafted) >= 6 and personal >= 3
    has_crafted_all = crafted == elixirs.RECIPES.keys()
    has_transformed = "patronage-or-spawndom" in INDULGENCES.of(force)
    has_ascended = "ascension" in INDULGENCES.of(force)
    goals = {
        "seeker-of-sensation": wins >= 3 and has_dabbled and boons >= 1,
        "arch-hedonist": wins >= 6 and has_mastered and has_transformed and boons >= 2,
        "favoured-of-the-dark-prince": wins >= 10 and has_crafted_all and has_ascended,
    }
    yield from BADGES.earn(force, goals)
