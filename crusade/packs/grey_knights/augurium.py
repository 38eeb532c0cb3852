"""The Augurium's nine Visions, and the Chaos Incursions that they foretell."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from crusade.steps import Ask, Effects, Flag, Force, Holder, Number, Record, Records, remind

GRID = Records("augurium")
BANISHMENT = Number("banishment-points")
# It is 0 unless an Incursion is being combated.
BANISHMENT_TOTAL = Number("banishment-total")
PURGATION = Number("purgation-points")
INCURSIONS_ENDED = Number("chaos-incursions-ended")
UNSEALED = Flag("scrolls-unsealed")

BLANK = "blank"
MALEFIC = "malefic"
SANCTIC = "sanctic"

RITUAL = "purifying-ritual"
INTERVENTION = "prophetic-intervention"
PORTENT = "portent-of-doom"


class Vision(NamedTuple):
    # Its row and then its column, as a D33 gives them.
    number: int
    name: str
    kind: str

    @property
    def label(self) -> str:
        return f"{self.number} {self.name}"


VISIONS = (
    Vision(11, "Prevent Possession", INTERVENTION),
    Vision(12, "Investigate Omen", PORTENT),
    Vision(13, "Rites of Exorcism", RITUAL),
    Vision(21, "Hallowed Interrogation", PORTENT),
    Vision(22, "Purge and Cleanse", RITUAL),
    Vision(23, "No Witnesses", INTERVENTION),
    Vision(31, "Sanctify Site", RITUAL),
    Vision(32, "Recover Fell Artefact", INTERVENTION),
    Vision(33, "Uncover True Name", PORTENT),
)
ROWS = ({11, 12, 13}, {21, 22, 23}, {31, 32, 33})
COLUMNS = ({11, 21, 31}, {12, 22, 32}, {13, 23, 33})
DIAGONALS = ({11, 22, 33}, {13, 22, 31})
LINES = ROWS + COLUMNS + DIAGONALS

SANCTIC_FOR_TWO_VISIONS = 4


def in_state(force: Holder, state: str) -> set[int]:
    """The numbers of those Visions. A grid that was changed by hand may not have nine records."""
    cells = zip(VISIONS, GRID.of(force), strict=False)
    return {vision.number for vision, record in cells if record.option("state") == state}


def is_in_an_incursion(force: Holder) -> bool:
    return BANISHMENT_TOTAL.of(force) > 0


def visions_to_foresee(force: Holder) -> int:
    is_calm = not in_state(force, MALEFIC)
    return 2 if is_calm or len(in_state(force, SANCTIC)) >= SANCTIC_FOR_TWO_VISIONS else 1


def threats(force: Holder) -> list[Vision]:
    """Those that would complete a Malefic line."""
    malefic = in_state(force, MALEFIC)
    gaps = [line - malefic for line in LINES]
    return [vision for vision in VISIONS if {vision.number} in gaps]


def purgation_due(force: Holder) -> int:
    sanctic = in_state(force, SANCTIC)
    return len(sanctic) + any(line <= sanctic for line in ROWS + COLUMNS)


def start_afresh(force: Force) -> Effects:
    yield GRID.set(force, [_record(vision, BLANK) for vision in VISIONS], "every Vision is blank")


def consult(force: Force, ask: Ask) -> Effects:
    yield PURGATION.set(force, 0, "Unspent when the Prognosticars were consulted")
    for _ in range(visions_to_foresee(force)):
        malefic = in_state(force, MALEFIC)
        others = {vision.number: vision for vision in VISIONS if vision.number not in malefic}
        if not others:
            return
        if UNSEALED.is_set(force):
            label = "Unseal the Scrolls: which Vision becomes Malefic?"
            number = int(ask.choice("unsealed", label, _options(force, list(others.values()))))
            yield UNSEALED.clear(force, "the Prognosticars are consulted")
        else:
            number = _roll_among(ask, others)
        yield from _change(force, others[number], MALEFIC, "the Prognosticars")


def _roll_among(ask: Ask, numbers: Collection[int]) -> int:
    label = "Consult the Prognosticars: a D33, tens first"
    while True:
        row, column = ask.dice("vision", label, "2D3").dice
        if (number := 10 * row + column) in numbers:
            return number
        label = "That Vision is already Malefic: another D33, tens first"


def sanctify(force: Force, ask: Ask, among: Sequence[Vision], why: str) -> Effects:
    """One of some Visions becomes Sanctic, if the player wishes."""
    sanctic = in_state(force, SANCTIC)
    options = _options(force, [vision for vision in among if vision.number not in sanctic])
    label = f"{why}: which Vision becomes Sanctic?"
    chosen = ask.choice("sanctified", label, options | {"none": "None"})
    for vision in among:
        if str(vision.number) == chosen:
            yield from _change(force, vision, SANCTIC, why)


def _options(force: Force, visions: Sequence[Vision]) -> dict[str, str]:
    states = _states(force)
    return {str(one.number): f"{one.label} ({states[one.number].title()})" for one in visions}


def _states(force: Force) -> dict[int, str]:
    states = {vision.number: BLANK for vision in VISIONS}
    for state in (MALEFIC, SANCTIC):
        states |= dict.fromkeys(in_state(force, state), state)
    return states


def _change(force: Force, changed: Vision, state: str, why: str) -> Effects:
    states = _states(force) | {changed.number: state}
    records = [_record(vision, states[vision.number]) for vision in VISIONS]
    yield GRID.set(force, records, f"{changed.name} is {state.title()} ({why})")


def _record(vision: Vision, state: str) -> Record:
    return Record(name=vision.label, values={"state": state, "kind": vision.kind})


def begin_any_incursion(force: Force, ask: Ask) -> Effects:
    malefic = in_state(force, MALEFIC)
    if any(line <= malefic for line in LINES):
        roll = ask.roll("incursion", "A Chaos Incursion: roll for its Banishment total", "D3")
        why = f"A Chaos Incursion: {len(malefic)} Malefic Visions, and a roll of {roll}"
        yield BANISHMENT_TOTAL.set(force, len(malefic) + roll, why)


def is_banished(force: Holder) -> bool:
    return is_in_an_incursion(force) and BANISHMENT.of(force) >= BANISHMENT_TOTAL.of(force)


def end_the_incursion(force: Force) -> Effects:
    why = "Ended a Chaos Incursion"
    yield remind("The Chaos Incursion is banished")
    yield BANISHMENT.set(force, 0, why)
    yield BANISHMENT_TOTAL.set(force, 0, why)
    yield INCURSIONS_ENDED.add(force, 1, why)
    yield PURGATION.add(force, purgation_due(force), why)
    yield from start_afresh(force)
