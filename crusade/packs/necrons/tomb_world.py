"""The tomb world's three Systems, and the Awakening points that power their bonuses."""

from collections.abc import Iterable

from crusade.steps import Ask, Choices, Effects, Flag, Force, Holder, NotAllowed, Number

AWAKENING = Number("awakening-points")
MASTER_USES = Number("master-system-uses")
POWER_RESERVES = Flag("power-reserves")
COMMAND = Choices("command-system")
REANIMATION = Choices("reanimation-system")
TRANSLOCATION = Choices("translocation-system")

POINTS = 3
MASTER_ABILITIES = {
    COMMAND: "Directive Override",
    REANIMATION: "Contra-Mortis Protocol",
    TRANSLOCATION: "Spectral Relocation",
}
SYSTEMS = tuple(MASTER_ABILITIES)


def active_bonuses(force: Holder, systems: Iterable[Choices] = SYSTEMS) -> dict[str, str]:
    """The name of each, by its id."""
    bonuses: dict[str, str] = {}
    for system in systems:
        bonuses |= system.held(force)
    return bonuses


def unallocated(force: Holder) -> int:
    return max(0, POINTS - len(active_bonuses(force)))


def master_abilities(force: Holder) -> dict[str, str]:
    """The name of each that can be used, by the id of its System."""
    if unallocated(force):
        return {}
    return {system.id: name for system, name in MASTER_ABILITIES.items() if system.is_set(force)}


def count_points(force: Force, why: str) -> Effects:
    """The counter follows the bonuses, which a player may also have changed by hand."""
    movable = int(POWER_RESERVES.is_set(force))
    yield AWAKENING.set(force, unallocated(force) or movable, why)


def awaken(force: Force, ask: Ask, system: Choices, why: str) -> Effects:
    """Offer the System's bonuses, once its Awakening Agenda is complete."""
    active = active_bonuses(force)
    dormant = {bonus: name for bonus, name in system.options(force).items() if bonus not in active}
    can_move = POWER_RESERVES.is_set(force) and bool(active)
    if not (dormant and (unallocated(force) or can_move)):
        return
    label = f"{why}: which bonus do you activate?"
    bonus = ask.choice(system.id, label, dormant | {"none": "None"})
    if bonus == "none":
        return
    if can_move:
        yield from _move_a_point(force, ask, dormant[bonus])
    yield system.add(force, bonus, why)
    yield from count_points(force, dormant[bonus])


def _move_a_point(force: Force, ask: Ask, bonus_name: str) -> Effects:
    sources = active_bonuses(force)
    if unallocated(force):
        sources["unallocated"] = "An unallocated point"
    source = ask.choice("moved-point", f"Which point goes to {bonus_name}?", sources)
    if source != "unallocated":
        yield from _deactivate(force, source, "Power Reserves Reallocated")
        yield POWER_RESERVES.clear(force, "a point has moved")


def use_master_ability(force: Force, ask: Ask) -> Effects:
    abilities = master_abilities(force)
    if not abilities:
        raise NotAllowed(f"All {POINTS} Awakening points must be allocated.")
    with ask.together():
        system_id = ask.choice("master-system", "Which Master System ability?", abilities)
        drained = ask.roll("drained", "Awakening points removed", "D3")
    ability = abilities[system_id]
    yield MASTER_USES.add(force, 1, ability)

    lost = list(active_bonuses(force))
    if drained < len(lost):
        lost = _pick_lost_bonuses(force, ask, Choices(system_id), drained)
    for bonus in lost:
        yield from _deactivate(force, bonus, ability)
    yield from count_points(force, ability)


def _pick_lost_bonuses(force: Force, ask: Ask, system: Choices, count: int) -> list[str]:
    first = ask.choice("first-lost", "Which bonus ends first?", active_bonuses(force, [system]))
    others = {bonus: name for bonus, name in active_bonuses(force).items() if bonus != first}
    more = count - 1
    return [first, *ask.choices("also-lost", "Which bonus also ends?", others, more, least=more)]


def _deactivate(force: Force, bonus: str, why: str) -> Effects:
    for system in SYSTEMS:
        if bonus in system.of(force):
            yield system.remove(force, bonus, why)
