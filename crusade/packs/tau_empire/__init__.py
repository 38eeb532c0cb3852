"""T’au Empire: Expanding the Empire."""

from collections.abc import Iterator

from crusade.packs.tau_empire import assimilation, planets
from crusade.packs.tau_empire.planets import DIPLOMAT_POINTS, MILITARY_POINTS, STAR_SYSTEM
from crusade.steps import (
    Ask,
    Battle,
    Card,
    Choices,
    Effects,
    Force,
    Holder,
    NotAllowed,
    System,
    battle_fought_by,
    casualties,
    checks,
    gain_xp,
    honours,
    mark,
    owe_honours,
    units,
)

system = System()

BADGES = Choices("tau-badges")


@system.outlook
def what_comes_next(force: Holder) -> Iterator[str]:
    if not planets.intact(force):
        yield "Generate a star system."
    elif not planets.unconquered(force):
        yield "The Core World is yours. Buy Set Up Supply Lines to move on."
    elif takeovers := assimilation.affordable(force):
        cheapest = min(takeovers, key=lambda takeover: takeover.price)
        yield f"After a win, you can take {assimilation.describe(force, cheapest)}."
    else:
        yield "Win battles and earn points from Agendas to take a planet."


@system.founding
def find_a_first_system(force: Force, ask: Ask) -> Effects:
    if not STAR_SYSTEM.is_set(force):
        yield from planets.generate(force, ask)


@system.failed_test
def heal(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    if card.has("T’AU EMPIRE"):
        yield from casualties.spare_by_survivor(battle, card, ask, "the-healers-hands")


@system.agenda("protect-the-leadership")
def protect_the_leadership(force: Force, battle: Battle, ask: Ask) -> Effects:
    why = "Protect the Leadership"
    dignitaries = ask.number("dignitaries", "Dignitary markers left at the end", most=2)
    yield DIPLOMAT_POINTS.add(force, 2 * dignitaries, why)
    if dignitaries == 2:
        label = f"{why}: Mark one more for Greatness"
        if card := ask.one_or_none("marked", label, battle.markable):
            yield mark(card, why)


@system.agenda("hit-their-supply-lines")
def hit_their_supply_lines(force: Force, battle: Battle, ask: Ask) -> Effects:
    why = "Hit Their Supply Lines"
    if not battle.count("hit-their-supply-lines", "damaged"):
        return
    if ask.yes_no("all-damaged", "Did you damage every objective marker?"):
        yield MILITARY_POINTS.add(force, 3, why)
    elif ask.yes_no("half-damaged", "If not, did you damage at least half of them?"):
        yield MILITARY_POINTS.add(force, ask.roll("supply-lines", f"Points for {why}", "D3"), why)


@system.agenda("secret-meeting")
def meet_in_secret(force: Force, battle: Battle, ask: Ask) -> Effects:
    if meetings := battle.count("secret-meeting", "late"):
        dice = "D3" if meetings == 1 else f"{meetings}D3"
        points = ask.roll("secret-meeting", "Diplomat points for Secret Meeting", dice)
        yield DIPLOMAT_POINTS.add(force, points, "Secret Meeting")


@system.agenda("outflank-and-encircle")
def outflank(force: Force, battle: Battle, ask: Ask) -> Effects:
    for card in battle.having("KROOT"):
        if battle.agenda_xp("outflank-and-encircle", card):
            yield gain_xp(card, 1, "Outflank and Encircle")


@system.bearer("heralds-of-the-tauva")
def spread_the_word(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    why = "Heralds of the T’au’va"
    if battle.survived(card) and ask.roll("heralds", f"{why}: {card.name}", about=card) >= 5:
        yield DIPLOMAT_POINTS.add(force, 1, why)


@system.after_battle
def count_success(force: Force, battle: Battle, ask: Ask) -> Effects:
    if battle.won:
        yield MILITARY_POINTS.add(force, 1, "Won a battle")
    yield from earn_badges(force)


@system.new_rank("heroic")
@system.new_rank("legendary")
def check_the_badges(force: Force, card: Card, ask: Ask) -> Effects:
    yield from earn_badges(force)


@system.purchase("generate-a-star-system")
def find_a_system(force: Force, ask: Ask) -> Effects:
    if planets.intact(force):
        raise NotAllowed("The force has a star system already.")
    yield from planets.generate(force, ask)


@system.purchase("take-over-a-planet")
def take_over(force: Force, ask: Ask) -> Effects:
    yield from assimilation.take_over(force, ask)
    yield from earn_badges(force)


@system.purchase("set-up-supply-lines")
def set_up_supply_lines(force: Force, ask: Ask) -> Effects:
    yield from assimilation.set_up_supply_lines(force, ask)
    yield from earn_badges(force)


@system.purchase("show-of-force")
def show_force(force: Force, ask: Ask) -> Effects:
    if planets.TEMPERAMENT.of(force) == "prideful":
        raise NotAllowed("It cannot be used in a Prideful system.")
    yield from ()


@system.purchase_for_unit("totemic-infusions")
def infuse(force: Force, card: Card, ask: Ask) -> Effects:
    battle_fought_by(force, card)
    yield from honours.gain_award(force, card, ask, "totemic-infusions", replacing=True)


@system.purchase_for_unit("the-heros-mantle")
def change_battlesuits(force: Force, card: Card, ask: Ask) -> Effects:
    suits = units.datasheets_where(force, lambda new: new.has("CRISIS", "GHOSTKEEL", "RIPTIDE"))
    yield from units.change_datasheet(force, card, ask, suits, "The Hero’s Mantle")


@system.purchase_for_unit("prototype-system")
def fit_a_prototype(force: Force, card: Card, ask: Ask) -> Effects:
    why = "Prototype System"
    checks.is_new(force, card, "prototype-system")
    tables = [force.rules.table["tau-battlesuit"]]
    trait = honours.pick_trait(force, card, ask, tables, by_choice=True)
    yield from honours.gain(card, trait, ask, why)
    yield owe_honours(card, -1, why)


def earn_badges(force: Force) -> Effects:
    wins = force.results.count("win")
    taken = assimilation.PLANETS_TAKEN.of(force)
    has_a_supply_line = assimilation.SUPPLY_LINES.of(force) > 0
    characters = units.having(force, "CHARACTER")
    has_a_hero = units.any_of_rank(characters, "heroic")
    has_a_legend = units.any_of_rank(characters, "legendary")
    goals = {
        "devotee-of-the-tauva": taken >= 4 and has_a_supply_line and wins >= 2,
        "champion-of-the-tauva": taken >= 12 and wins >= 6 and has_a_hero,
        "hero-of-the-tauva": taken >= 20 and wins >= 10 and has_a_legend,
    }
    yield from BADGES.earn(force, goals)
