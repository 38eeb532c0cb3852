"""Pilots, with their Masteries and Burdens.

The force's records are the pilots themselves. Saving them copies each to its Knight's card.
"""

from collections.abc import Sequence
from typing import NamedTuple

from crusade.engine import facts
from crusade.engine.tables import DIE_FACES
from crusade.steps import (
    Ask,
    Card,
    Choice,
    Effects,
    Flag,
    Force,
    Holder,
    Number,
    Record,
    Records,
    give_honour,
    give_scar,
    honours,
    take_honour,
    take_scar,
)

PILOTS = Records("pilots")
GENERATED = Number("pilots-generated")
LEVEL = Choice("level-of-honour")
AUTONOMY = Flag("autonomy-in-exile")

KNIGHTS = "IMPERIAL KNIGHTS"
MASTERIES = "masteries"
CLARION = "mastery-of-clarion"
ALIGNMENTS = {
    "questor-imperialis": "Questor Imperialis",
    "questor-mechanicus": "Questor Mechanicus",
    "freeblade": "Freeblade",
}
ALIGNMENT_NEEDED = {
    "mastery-of-joust": "questor-imperialis",
    "mastery-of-mechanisms": "questor-mechanicus",
    "mastery-of-execution": "freeblade",
}
# In the order of the die, two faces each.
BURDENS = ("stain-of-dishonour", "bonded-in-shame", "desperate-for-redemption")
# The Chivalric points at which each Level of Honour begins.
LEVELS = {"aspiring": 1, "esteemed": 4, "virtuous": 7}
ASPIRING = 1
ESTEEMED = 2
VIRTUOUS = 3
MOST_IN_AN_ARMIGER = 6


class Pilot(NamedTuple):
    position: int
    record: Record
    knight: Card | None

    @property
    def label(self) -> str:
        return f"{self.record.name} ({self.knight.name if self.knight else 'unseated'})"

    @property
    def alignment(self) -> str:
        return self.record.option("alignment")

    @property
    def mastery(self) -> str:
        return self.record.option("mastery")

    @property
    def points(self) -> int:
        return self.record.number("points")

    @property
    def level(self) -> int:
        """0 before its first point, and then `ASPIRING`, `ESTEEMED` or `VIRTUOUS`."""
        return sum(self.points >= least for least in LEVELS.values())

    @property
    def burdens(self) -> list[str]:
        return [burden for burden in BURDENS if self.record.flag(burden)]

    @property
    def is_in_an_armiger(self) -> bool:
        return self.knight is not None and self.knight.has("ARMIGER")

    def can_take(self, knight: Card) -> bool:
        return not (knight.has("ARMIGER") and (self.level == VIRTUOUS or self.mastery == CLARION))

    def changed(self, column: str, value: bool | int | str) -> "Pilot":
        return self._replace(record=self.record.changed(column, value))

    def seated_in(self, knight: Card | None) -> "Pilot":
        record = self.record.model_copy(update={"unit": knight.id if knight else None})
        return self._replace(record=record, knight=knight)


NOBODY = Pilot(0, Record(name=""), None)


def every(force: Force) -> list[Pilot]:
    found = []
    for position, record in enumerate(PILOTS.of(force)):
        knight = force.cards.get(record.unit) if record.unit else None
        whole = _with_what_it_shows(record, knight) if knight else record
        found.append(Pilot(position, whole, None if knight and knight.removed else knight))
    return found


def _with_what_it_shows(record: Record, knight: Card) -> Record:
    """A Mastery or a Burden that came with an imported card is its pilot's."""
    for mastery in honours.of_family(knight, MASTERIES):
        if not record.option("mastery"):
            record = record.changed("mastery", mastery.slugs[0])
            record = record.changed("points", max(1, record.number("points")))
    for burden in filter(knight.holds, BURDENS):
        record = record.changed(burden, True)
    return record


def of(force: Force, knight: Card) -> Pilot | None:
    return next((pilot for pilot in every(force) if pilot.record.unit == knight.id), None)


def count_unseated(force: Holder) -> int:
    return sum(record.unit is None for record in PILOTS.of(force))


def needs_one(card: Card) -> bool:
    return card.has(KNIGHTS) and not card.has("EPIC HERO")


def is_vacant(force: Force, card: Card) -> bool:
    return needs_one(card) and of(force, card) is None


def choose(ask: Ask, label: str, among: Sequence[Pilot]) -> Pilot:
    by_key = {_key(pilot): pilot for pilot in among}
    return by_key[ask.choice("pilot", label, {key: one.label for key, one in by_key.items()})]


def _key(pilot: Pilot) -> str:
    return f"pilot-{pilot.position + 1}"


def save(force: Force, pilot: Pilot, why: str) -> Effects:
    lance = every(force)
    lance[pilot.position] = pilot
    yield from save_all(force, lance, why)


def remove(force: Force, pilot: Pilot, why: str) -> Effects:
    others = [other for other in every(force) if other.position != pilot.position]
    yield from save_all(force, others, why)


def save_all(force: Force, lance: Sequence[Pilot], why: str) -> Effects:
    yield PILOTS.set(force, [pilot.record for pilot in lance], why)
    by_knight = {pilot.record.unit: pilot for pilot in lance}
    for knight in filter(needs_one, force.serving):
        yield from _show_on(knight, by_knight.get(knight.id, NOBODY))


def _show_on(knight: Card, pilot: Pilot) -> Effects:
    why = "its pilot"
    for mastery in honours.of_family(knight, MASTERIES):
        if mastery.slugs != (pilot.mastery,):
            yield take_honour(knight, mastery, why)
    if pilot.mastery and not knight.holds(pilot.mastery):
        yield give_honour(knight, facts.AwardChoice(award=pilot.mastery), why)
    for burden in BURDENS:
        if burden not in pilot.burdens:
            yield take_scar(knight, burden, why)
        elif not knight.holds(burden):
            yield give_scar(knight, burden, why)
    if pilot.level:
        yield LEVEL.set(knight, list(LEVELS)[pilot.level - 1], why)
    else:
        yield LEVEL.clear(knight, why)


def seat(force: Force, knight: Card, ask: Ask) -> Effects:
    """A vacant Knight takes an unseated pilot, or a new one."""
    unseated = [pilot for pilot in every(force) if pilot.knight is None]
    able = {_key(pilot): pilot for pilot in unseated if pilot.can_take(knight)}
    options = {key: pilot.label for key, pilot in able.items()}
    options |= {key: f"A new {name} pilot" for key, name in ALIGNMENTS.items()}
    chosen = ask.choice("new-pilot", f"Who pilots {knight.name}?", options, knight)
    if pilot := able.get(chosen):
        yield from save(force, pilot.seated_in(knight), f"{pilot.record.name} takes {knight.name}")
    else:
        yield from generate(force, knight, chosen)


def ask_alignment(ask: Ask, knight: Card | None) -> str:
    whose = f"the new pilot of {knight.name}" if knight else "the new pilot"
    return ask.choice("new-pilot", f"The Sworn Alignment of {whose}", ALIGNMENTS, knight)


def generate(force: Force, knight: Card | None, alignment: str) -> Effects:
    yield GENERATED.add(force, 1, "A new pilot")
    name = f"Pilot {GENERATED.of(force)}"
    record = Record(name=name, values={"alignment": alignment}, unit=knight.id if knight else None)
    yield PILOTS.set(force, [*PILOTS.of(force), record], f"{name} joins, {ALIGNMENTS[alignment]}")


def masteries_for(force: Force, pilot: Pilot) -> dict[str, str]:
    """The name of each Mastery that it could select, by its id."""
    taken = {other.mastery for other in every(force)}
    if not (pilot.knight and pilot.knight.has("TITANIC")):
        taken.add(CLARION)
    if not (pilot.alignment == "freeblade" and AUTONOMY.is_set(force)):
        taken |= {key for key, needed in ALIGNMENT_NEEDED.items() if needed != pilot.alignment}
    masteries = honours.table_of(force, MASTERIES)
    return {award.id: award.name for award in masteries if award.id not in taken}


def give_mastery(force: Force, pilot: Pilot, mastery_id: str) -> Effects:
    why = f"{pilot.label} selects the {force.rules.award[mastery_id].name}"
    yield from save(force, pilot.changed("mastery", mastery_id), why)
    if pilot.alignment == "freeblade":
        yield AUTONOMY.clear(force, why)


def can_gain_a_point(force: Force, pilot: Pilot) -> bool:
    is_full = pilot.is_in_an_armiger and pilot.points >= MOST_IN_AN_ARMIGER
    return not is_full and bool(pilot.mastery or masteries_for(force, pilot))


def gain_burden(force: Force, pilot: Pilot, ask: Ask) -> Effects:
    by_face = {face: BURDENS[(face - 1) // 2] for face in range(1, DIE_FACES + 1)}
    faces = [face for face, burden in by_face.items() if burden not in pilot.burdens]
    if len(pilot.burdens) < len(BURDENS) - 1:
        burden = by_face[ask.roll_among("burden", f"A Burden for {pilot.label}", faces)]
        why = f"{pilot.label} gains {force.rules.scar[burden].name}"
        yield from save(force, pilot.changed(burden, True), why)
        return
    yield from remove(force, pilot, f"{pilot.label} gains a third Burden, and is killed")
    yield from generate(force, pilot.knight, ask_alignment(ask, pilot.knight))
