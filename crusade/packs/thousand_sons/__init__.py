"""Thousand Sons: Brotherhood of Sorcerers."""

from collections.abc import Iterator

from crusade.packs.thousand_sons import cults, insights, mutations, plots, rituals
from crusade.packs.thousand_sons.cults import ARCANA, BROTHERHOOD, CULT_RANK, LORE
from crusade.packs.thousand_sons.mutations import BOONS, TRANSFORMATIONS
from crusade.steps import (
    MOST_KILLS,
    Ask,
    Battle,
    Card,
    Choices,
    Effects,
    Force,
    Holder,
    Muster,
    NotAllowed,
    Number,
    Perk,
    System,
    battle_fought_by,
    casualties,
    gain_xp,
    grant_perk,
    last_battle,
    units,
)

system = System()

BADGES = Choices("thousand-sons-badges")

FREE_RITUAL = Perk(number="price", only="diabolic-ritual", to=0, uses=1, battles=1)
INVOCATION_POINTS = 3


@system.outlook
def what_comes_next(force: Holder) -> Iterator[str]:
    if not BROTHERHOOD.is_set(force):
        yield "Add a CHARACTER to join a Great Cult."
    yield from dict.fromkeys(cults.next_prices(force))


@system.founding
def gather_the_cults(force: Force, ask: Ask) -> Effects:
    yield from cults.join(force, ask)
    yield from cults.draw_up(force)


@system.new_unit
@system.unit_removed
def change_the_brotherhood(force: Force, card: Card, ask: Ask) -> Effects:
    yield from gather_the_cults(force, ask)


@system.before_battle
def foresee(force: Force, muster: Muster, ask: Ask) -> Effects:
    yield from cults.join(force, ask)
    for card in muster.bearers("fickle-revelation"):
        yield from insights.reveal_a_trait(force, card, ask)
    yield from insights.foresee(muster, ask)


@system.battle_ends
def mirror_the_victor(force: Force, battle: Battle, ask: Ask) -> Effects:
    if not battle.won:
        yield from insights.mirror_the_victor(battle, ask)


@system.failed_test
def reshape_the_hull(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    if card.holds("mutated-hull"):
        yield from casualties.reroll_test(force, card, ask, "Mutated Hull")


@system.bearer("divine-the-future")
def divine_the_future(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    yield from insights.count_lore(card, ask, "divined", "Divine the Future")


@system.bearer("seeded-strategy")
def seed_a_strategy(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    yield from insights.count_lore(card, ask, "seeded", "Seeded Strategy")


@system.bearer("perfidious-tome")
def read_the_tome(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    yield from insights.count_lore(card, ask, "read", "Perfidious Tome")


@system.bearer("enthralling-soul-mark")
def claim_a_soul(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    yield from insights.claim_the_soul(battle, card, ask)


@system.agenda("arcana-long-buried")
def unearth_arcana(force: Force, battle: Battle, ask: Ask) -> Effects:
    for card in cults.sorcerers_in(battle):
        for _ in range(battle.count("arcana-long-buried", "searched", card)):
            yield from insights.roll_for_a_point(card, ask, ARCANA, 3, "Arcana Long Buried")


@system.bearer("athenaean-scrolls")
def unroll_the_scrolls(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    """It follows the rules that give points during a battle, since those can be discarded too."""
    for points in (LORE, ARCANA):
        name = points.name(force)
        label = f"Athenaean Scrolls: {name} that {card.name} discarded"
        discarded = ask.number(f"discarded-{points.id}", label, MOST_KILLS, about=card)
        yield points.add(card, -discarded, "Athenaean Scrolls")


@system.bearer("malevolence")
def profit_by_the_enemy(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    yield from insights.profit_by_the_enemy(card, ask)


@system.bearer("warp-strider")
def stride_the_warp(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    label = f"Did {card.name} end wholly in the enemy deployment zone?"
    if cults.is_sorcerer(card) and battle.survived(card) and ask.yes_no("strode", label, card):
        yield from insights.roll_for_a_point(card, ask, ARCANA, 4, "Warp Strider")


@system.bearer("forewarned-by-fate")
def heed_fate(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    label = f"Did {card.name} end in range of an objective that you held outside your zone?"
    if cults.is_sorcerer(card) and battle.survived(card) and ask.yes_no("forewarned", label, card):
        yield from insights.roll_for_a_point(card, ask, LORE, 4, "Forewarned by Fate")


@system.agenda("pursuit-of-knowledge")
def pursue_knowledge(force: Force, battle: Battle, ask: Ask) -> Effects:
    for card in cults.sorcerers_in(battle):
        if battle.count("pursuit-of-knowledge", "chosen", card):
            yield from insights.roll_for_a_point(card, ask, LORE, 2, "Pursuit of Knowledge")


@system.bearer("ardent-scholar")
def study(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    if battle.was_marked(card):
        yield from insights.study(card, ask)


@system.after_battle
def plot_and_scheme(force: Force, battle: Battle, ask: Ask) -> Effects:
    yield from plots.take_test(force, battle, ask)
    for card in battle.army:
        yield from insights.forget_the_trait(card)
    yield from take_stock(force, ask)


@system.agenda("sorcerous-prowess")
def show_prowess(force: Force, battle: Battle, ask: Ask) -> Effects:
    """It follows the test, so that a failure adds nothing to a free ritual."""
    for card in cults.sorcerers_in(battle):
        if battle.agenda_xp("sorcerous-prowess", card) >= 2:
            yield grant_perk(FREE_RITUAL, "Sorcerous Prowess", card)


@system.purchase_for_unit("diabolic-ritual")
def perform_a_ritual(force: Force, card: Card, ask: Ask) -> Effects:
    yield from rituals.perform(force, battle_fought_by(force, card), card, ask)


@system.purchase_for_unit("invoke-the-architect-of-fate")
def invoke_the_architect(force: Force, card: Card, ask: Ask) -> Effects:
    why = "Invoke the Architect of Fate"
    battle_fought_by(force, card)
    offerings = {
        points.id: f"{INVOCATION_POINTS} {points.name(force)}"
        for points in (LORE, ARCANA)
        if points.of(card) >= INVOCATION_POINTS
    }
    if not offerings:
        raise NotAllowed(f"{card.name} has neither 3 Lore points nor 3 Arcana points.")
    offered = Number(ask.choice("offered", "What does it give up?", offerings))
    yield offered.add(card, -INVOCATION_POINTS, why)

    roll = ask.roll("invocation", why)
    if roll == 1:
        yield from casualties.gain_scar(force, card, ask, why)
        yield gain_xp(card, 3, why)
    elif roll == 6:
        yield from BOONS.roll(force, card, ask, why)
        yield gain_xp(card, 1, why)
    else:
        gained = ARCANA if roll <= 3 else LORE
        with ask.together():
            points = ask.roll("points", gained.name(force), "D3")
            xp = ask.roll("xp", "XP", "D3")
        yield gained.add(card, points, why)
        yield gain_xp(card, xp, why)


@system.purchase("ruthless-politicking")
def play_politics(force: Force, ask: Ask) -> Effects:
    if battle := last_battle(force):
        yield from plots.play_politics(force, battle, ask)


@system.purchase_for_unit("roll-for-a-boon-of-tzeentch")
def roll_for_a_boon(force: Force, card: Card, ask: Ask) -> Effects:
    yield from BOONS.roll_for_rank(force, card, ask)


@system.purchase_for_unit("flesh-change")
def change_flesh(force: Force, card: Card, ask: Ask) -> Effects:
    yield from mutations.change_flesh(force, card, ask)


@system.purchase_for_unit("destined-ascension")
def ascend(force: Force, card: Card, ask: Ask) -> Effects:
    yield from BOONS.ascend(force, card, ask, "Destined Ascension")
    yield TRANSFORMATIONS.add(force, "ascension", card.name)


@system.purchase_for_unit("path-to-enlightenment")
def enlighten(force: Force, card: Card, ask: Ask) -> Effects:
    why = "Path to Enlightenment"
    enlightened = units.datasheets_where(force, lambda unit: unit.has("TZAANGOR ENLIGHTENED"))
    yield from units.change_datasheet(force, card, ask, enlightened, why, keeps_honours=False)
    yield grant_perk(Perk(number="mark-xp", by=2), why, card)


@system.purchase("diabolic-ritual")
@system.purchase("invoke-the-architect-of-fate")
@system.purchase("ruthless-politicking")
@system.purchase("roll-for-a-boon-of-tzeentch")
@system.purchase("flesh-change")
@system.purchase("destined-ascension")
def take_stock(force: Force, ask: Ask) -> Effects:
    yield from cults.draw_up(force)
    yield from earn_badges(force)


def earn_badges(force: Force) -> Effects:
    wins = force.results.count("win")
    ranks = sorted((CULT_RANK.of(card) for card in cults.members(force)), reverse=True)
    third_highest = ranks[2] if len(ranks) >= 3 else 0
    boons = max(map(BOONS.count, units.having(force, "THOUSAND SONS", "CHARACTER")), default=0)
    has_spawned = "spawn" in TRANSFORMATIONS.of(force)
    has_ascended = "ascension" in TRANSFORMATIONS.of(force)
    goals = {
        "aspiring-conspirator": wins >= 3 and third_highest >= 1 and boons >= 1,
        "high-acolyte": wins >= 6 and third_highest >= 2 and boons >= 2 and has_spawned,
        "arch-magister": wins >= 10 and third_highest >= 3 and has_ascended,
    }
    yield from BADGES.earn(force, goals)
