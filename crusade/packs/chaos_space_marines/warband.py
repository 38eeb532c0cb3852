"""The warband: its Champion, and its three kinds of Glory."""

from dataclasses import dataclass

from crusade.packs.boons import SPAWNDOM, Boons
from crusade.steps import (
    Ask,
    Card,
    Choices,
    Effects,
    Flag,
    Force,
    Holder,
    Number,
    Post,
    take_honour,
    units,
)

CHAMPION = Post("warband-champion")
CHAOS_POINTS = Number("chaos-points")
TRIBUTE_POINTS = Number("tribute-points")
DARK_DESTINY = Number("dark-destiny-honours")
EVER_FAVOURED = Choices("ever-favoured")
GLORY_AGENDA_DONE = Flag("glory-agenda-completed")
BADGES = Choices("chaos-space-marines-badges")

DESTINED_LEADERSHIP = "dark-destiny-leadership"
FIRST_LEVEL = 4
FORSAKEN_LEVELS = (1, 2)
FAVOURED_FROM = 7
HIGHEST_LEVEL = 8


@dataclass(frozen=True)
class Glory(Number):
    """It is 0 until the warband is formed."""

    # Set once its discount has been used after a battle.
    discount_used: Flag
    requisitions: tuple[str, ...]

    def is_favoured(self, holder: Holder) -> bool:
        return self.of(holder) >= FAVOURED_FROM

    def is_forsaken(self, holder: Holder) -> bool:
        return self.of(holder) in FORSAKEN_LEVELS

    def exists(self, holder: Holder) -> bool:
        return self.of(holder) > 0

    def lower(self, force: Force, levels: int, why: str) -> Effects:
        if self.of(force) > 1:
            yield self.set(force, max(1, self.of(force) - levels), why)


PERSONAL = Glory(
    "personal-glory", Flag("blessed-champion-used"), ("renowned-heroes", "ascension-to-daemonhood")
)
DARK_GOD = Glory(
    "dark-god-glory",
    Flag("worthy-offerings-used"),
    ("sacrifice-to-the-dark-gods", "mortal-empowerment"),
)
WARFLEET = Glory(
    "warfleet-glory",
    Flag("feared-and-respected-used"),
    ("increase-supply-limit", "legendary-veterans", "repair-and-recuperate"),
)
GLORIES = (PERSONAL, DARK_GOD, WARFLEET)


def characters(force: Force) -> list[Card]:
    """Those that could be the Champion."""
    return units.that_progress(units.having(force, "HERETIC ASTARTES", "CHARACTER"))


def find_a_champion(force: Force, ask: Ask) -> Effects:
    if CHAMPION.of(force) or not characters(force):
        return
    champion = ask.one("warband-champion", "Who is your Warband Champion?", characters(force))
    yield CHAMPION.set(force, champion, "It leads the warband")
    for glory in GLORIES:
        if not glory.exists(force):
            yield glory.set(force, FIRST_LEVEL, "Formed a Chaos Warband")


def lose_the_champion(force: Force, card: Card, ask: Ask) -> Effects:
    if CHAMPION.is_held_by(card, force):
        yield CHAOS_POINTS.set(force, 0, "Lost the Warband Champion")
        yield TRIBUTE_POINTS.set(force, 0, "Lost the Warband Champion")
        yield CHAMPION.clear(force, f"{card.name} leads no more")
        yield from find_a_champion(force, ask)


def lose_all_standing(force: Force, spawn: Card, ask: Ask) -> Effects:
    if not spawn.removed and (leadership := spawn.honour(DESTINED_LEADERSHIP)):
        yield take_honour(spawn, leadership, SPAWNDOM)
        yield DARK_DESTINY.set(spawn, 0, SPAWNDOM)
    yield from lose_the_champion(force, spawn, ask)


BOONS = Boons(
    "chaos-boons", not_for=("DAEMON",), spawn_keeps_record=False, after_spawndom=lose_all_standing
)


def earn_badges(force: Force) -> Effects:
    yield from EVER_FAVOURED.earn(force, {glory.id: glory.is_favoured(force) for glory in GLORIES})
    favoured = len(EVER_FAVOURED.of(force))
    is_favoured = any(glory.is_favoured(force) for glory in GLORIES)
    wins = force.results.count("win")
    with_boons = sum(BOONS.count(card) > 0 for card in force.serving)
    champion = CHAMPION.of(force)
    is_legendary = champion is not None and champion.rank.id == "legendary"
    is_proven = is_legendary and GLORY_AGENDA_DONE.is_set(force)
    goals = {
        "infernal-warrior": is_favoured and wins >= 2,
        "champion-of-chaos": favoured >= 2 and wins >= 6 and with_boons >= 2,
        "chosen-of-the-dark-gods": favoured == 3 and wins >= 10 and is_proven,
    }
    yield from BADGES.earn(force, goals)
