"""Adeptus Mechanicus: The Search for Archeotech."""

from collections.abc import Iterator

from crusade.engine import facts
from crusade.engine.tables import DIE_FACES
from crusade.packs.adeptus_mechanicus import treasures
from crusade.packs.adeptus_mechanicus.treasures import ASSEMBLED, PARTS, POWER_SOURCES
from crusade.steps import (
    Ask,
    Battle,
    Card,
    Choice,
    Choices,
    Effects,
    Force,
    Holder,
    NotAllowed,
    Number,
    Record,
    Records,
    System,
    casualties,
    give_honour,
    honours,
    owe_honours,
    remind,
    take_honour,
)

system = System()

LOCATION_DATA = Number("location-data")
SEARCH = Choice("archeotech-search")
LEGENDARY = Choices("legendary-archeotech")
DEPLOYED = Records("archeotech-deployed")
RESTING = Records("archeotech-resting")
BADGES = Choices("mechanicus-badges")

SCAN_SUCCEEDS_ON = 10
DATA_FOR_A_CLAIM = 10
# What the bearer of each honour must roll for a part, after a win.
FINDS_A_PART_ON = {"holy-acquisitor": 6, "augur-of-the-first-reclamation": 4}


@system.outlook
def what_comes_next(force: Holder) -> Iterator[str]:
    if not POWER_SOURCES.of(force):
        yield "The next Treasure needs a Power Source. A win finds a part on a 5+."
    elif any(parts.of(force) for parts in PARTS.values()):
        yield "You have the parts to Assemble Archeotech."
    else:
        yield "The next Treasure needs a Weapon, Force Field or Techno-Arcana Part."
    if SEARCH.is_set(force) or len(LEGENDARY.of(force)) == len(LEGENDARY.options(force)):
        return
    needed = SCAN_SUCCEEDS_ON - LOCATION_DATA.of(force)
    if needed > DIE_FACES:
        yield f"Collect {needed - DIE_FACES} more Location Data before a scan can succeed."
    else:
        yield f"A scan for Legendary Archeotech would succeed on {max(needed, 1)}+."


@system.failed_test
def mend_a_machine(force: Force, battle: Battle, card: Card, ask: Ask) -> Effects:
    if card.has("ADEPTUS MECHANICUS") and card.has("VEHICLE"):
        yield from casualties.spare_by_survivor(battle, card, ask, "machine-savant")


@system.agenda("claim-legendary-archeotech")
def claim_a_piece(force: Force, battle: Battle, ask: Ask) -> Effects:
    why = "Claim Legendary Archeotech"
    options = {"nobody": "No CHARACTER", "enemy": "An enemy CHARACTER"}
    if any(card.has("ADEPTUS MECHANICUS") and card.has("CHARACTER") for card in battle.survivors):
        options["own"] = "One of your ADEPTUS MECHANICUS CHARACTERS"
    match ask.choice("marker", "Who controls the Legendary Archeotech marker?", options):
        case "own":
            yield from _roll_for_a_piece(force, ask, why)
        case "enemy":
            yield remind(f"{why}: your opponent reports 3 Bonus XP for their CHARACTER")
    yield LOCATION_DATA.add(force, -DATA_FOR_A_CLAIM, why)


def _roll_for_a_piece(force: Force, ask: Ask, why: str) -> Effects:
    pieces = list(LEGENDARY.options(force))
    by_face = {face: pieces[(face - 1) // 2] for face in range(1, DIE_FACES + 1)}
    if faces := [face for face, piece in by_face.items() if piece not in LEGENDARY.of(force)]:
        face = ask.roll_among("piece", "Legendary Archeotech", faces)
        yield LEGENDARY.add(force, by_face[face], why)


@system.after_battle
def search_the_field(force: Force, battle: Battle, ask: Ask) -> Effects:
    if SEARCH.of(force) == "collecting":
        yield LOCATION_DATA.add(force, 1, "Collect Location Data")
    else:
        for source in _parts_found(battle, ask):
            yield from treasures.acquire_a_part(force, ask, source)
    yield SEARCH.clear(force, "the battle is over")
    yield from _recall_the_piece(force)
    yield from earn_badges(force)


def _parts_found(battle: Battle, ask: Ask) -> list[str]:
    """Where each came from."""
    sources = []
    if "break-the-seals" in battle.agendas:
        sources += ["Break the Seals"] * battle.count("break-the-seals", "sixes")
    with ask.together():
        label = 'Tech Scavengers: did one of your units end within 3" of the wreck?'
        if "tech-scavengers" in battle.agendas and ask.yes_no("scavenged", label):
            sources.append("Tech Scavengers")
        if battle.won:
            sources += _roll_for_parts(battle, ask)
    return sources


def _roll_for_parts(battle: Battle, ask: Ask) -> Iterator[str]:
    if ask.roll("search", "An Archeotech Part, found on 5+") >= 5:
        yield "Won a battle"
    for card in battle.army:
        for entry_id, needed in FINDS_A_PART_ON.items():
            if honour := card.honour(entry_id):
                label = f"{honour.name}: {card.name} finds a part on {needed}+"
                if ask.roll(entry_id, label, about=card) >= needed:
                    yield honour.name


def _recall_the_piece(force: Force) -> Effects:
    for card in force.serving:
        for piece in honours.of_family(card, "legendary-archeotech"):
            yield take_honour(card, piece, "the battle is over")
    deployed = DEPLOYED.of(force)
    yield RESTING.set(force, deployed, ", ".join(piece.name for piece in deployed) or "none")
    yield DEPLOYED.clear(force, "the battle is over")


@system.purchase("scan-for-legendary-archeotech")
def scan(force: Force, ask: Ask) -> Effects:
    needed = max(1, SCAN_SUCCEEDS_ON - LOCATION_DATA.of(force))
    if ask.roll("scan", f"The scan, which succeeds on {needed}+") >= needed:
        yield SEARCH.set(force, "located", "a scan")
    else:
        yield SEARCH.set(force, "scan-failed", "a scan")
        yield LOCATION_DATA.add(force, -1, "The scan failed")


@system.purchase_for_unit("auto-sermon-of-deployment")
def deploy_a_piece(force: Force, card: Card, ask: Ask) -> Effects:
    resting = [piece.name for piece in RESTING.of(force)]
    claimed = [force.rules.award[piece] for piece in LEGENDARY.of(force)]
    ready = [piece for piece in claimed if piece.name not in resting]
    if not ready:
        raise NotAllowed("No piece can be deployed two battles in a row.")
    piece = ask.entry("piece", f"Which piece does {card.name} carry?", ready)
    yield give_honour(card, facts.AwardChoice(award=piece.id), "Auto-Sermon of Deployment")
    yield DEPLOYED.set(force, [Record(name=piece.name, unit=card.id)], piece.name)


@system.purchase_for_unit("assemble-archeotech")
def assemble(force: Force, card: Card, ask: Ask) -> Effects:
    yield from treasures.assemble(force, card, ask)
    yield from earn_badges(force)


@system.purchase_for_unit("consecrated-remodulation")
def remodulate(force: Force, card: Card, ask: Ask) -> Effects:
    yield from treasures.remodulate(force, card, ask)
    yield from earn_badges(force)


system.purchase_for_unit("equip-an-archeotech-treasure")(treasures.equip)


@system.purchase_for_unit("battleware-reprogramming")
def reprogram(force: Force, card: Card, ask: Ask) -> Effects:
    held = list(card.honours)
    if not held:
        raise NotAllowed(f"{card.name} has no Battle Honours.")
    for honour in held:
        yield take_honour(card, honour, "Battleware Reprogramming")
    yield owe_honours(card, len(held), "Battleware Reprogramming")


def earn_badges(force: Force) -> Effects:
    wins = force.results.count("win")
    assembled = ASSEMBLED.of(force)
    pieces = len(LEGENDARY.of(force))
    goals = {
        "archeotech-questors": assembled >= 1 and wins >= 1,
        "archeotech-disciples": assembled >= 5 and pieces >= 1 and wins >= 6,
        "archeotech-masters": assembled >= 8 and pieces == 3 and wins >= 10,
    }
    yield from BADGES.earn(force, goals)
