"""The board: who has each territory, and the districts and Power that follow from that.

A lord is named by its seat: `YOU`, or the numeral of a rival.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from crusade.steps import Choices, Effects, Force, Holder, Number, Post, Record, Records

LORD = Post("ascendant-lord")
TERRITORIES = Choices("territories")
RIVAL_TERRITORIES = Records("rival-territories")
RIVALS = Records("rival-lords")
BEATEN = Records("beaten-rivals")
# `recount` works these three out from the others.
POWER = Number("power")
DISTRICTS = Choices("districts")
TALLY = Records("commorragh")

YOU = "you"
RIVAL_SEATS = ("i", "ii", "iii")
PER_DISTRICT = 6


class Territory(NamedTuple):
    id: str
    name: str
    district: str
    district_name: str

    def __str__(self) -> str:
        return f"{self.name} ({self.district_name})"


def territories(force: Holder) -> list[Territory]:
    """In the order of the dice."""
    districts = list(DISTRICTS.options(force).items())
    return [
        Territory(territory_id, name, *districts[place // PER_DISTRICT])
        for place, (territory_id, name) in enumerate(TERRITORIES.options(force).items())
    ]


def seat_of(record: Record) -> str:
    return record.option("rival")


def rivals(force: Holder) -> dict[str, Record]:
    """By their seats."""
    return {seat_of(rival): rival for rival in RIVALS.of(force) if seat_of(rival)}


def name_of(force: Holder, seat: str) -> str:
    return "Your lord" if seat == YOU else rivals(force)[seat].name


def owners(force: Holder) -> dict[Territory, str]:
    """The seat that has each claimed territory."""
    seats = rivals(force)
    by_name = {record.name: seat_of(record) for record in RIVAL_TERRITORIES.of(force)}
    yours = TERRITORIES.of(force)
    found = {}
    for territory in territories(force):
        if territory.id in yours:
            found[territory] = YOU
        elif by_name.get(territory.name) in seats:
            found[territory] = by_name[territory.name]
    return found


def held_by(force: Holder, seat: str) -> list[Territory]:
    return [territory for territory, owner in owners(force).items() if owner == seat]


def not_held_by(force: Holder, seat: str) -> list[Territory]:
    held = held_by(force, seat)
    return [territory for territory in territories(force) if territory not in held]


def unclaimed(force: Holder) -> list[Territory]:
    claimed = owners(force)
    return [territory for territory in territories(force) if territory not in claimed]


def districts_of(force: Holder, seat: str) -> list[str]:
    if seat == YOU and not LORD.is_set(force):
        return []
    controlled = []
    for district, counts in _counts(force).items():
        others = [count for other, count in counts.items() if other != seat]
        if counts[seat] > max(others, default=0):
            controlled.append(district)
    return controlled


def you_control(force: Holder, district: str) -> bool:
    return district in districts_of(force, YOU)


def power_of(force: Holder, seat: str) -> int:
    rival = rivals(force).get(seat)
    is_machinator = rival is not None and rival.option("trait") == "ruthless-machinator"
    return len(districts_of(force, seat)) + int(is_machinator)


def _counts(force: Holder) -> dict[str, Counter[str]]:
    """How many territories each seat has, by the district."""
    counts: dict[str, Counter[str]] = {district: Counter() for district in DISTRICTS.options(force)}
    for territory, seat in owners(force).items():
        counts[territory.district][seat] += 1
    return counts


def hand_over(force: Force, changes: Mapping[Territory, str | None], why: str) -> Effects:
    """Give each territory to a seat, or to nobody. A rival that is left with none is defeated."""
    before = owners(force)
    after = {territory: seat for territory, seat in {**before, **changes}.items() if seat}
    yours = [territory.id for territory in territories(force) if after.get(territory) == YOU]
    theirs = [
        Record(name=territory.name, values={"rival": after[territory]})
        for territory in territories(force)
        if after.get(territory) in RIVAL_SEATS
    ]
    yield TERRITORIES.set(force, yours, why)
    yield RIVAL_TERRITORIES.set(force, theirs, why)
    for seat, rival in rivals(force).items():
        if seat in before.values() and seat not in after.values():
            yield from _defeat(force, rival)


def note_beaten(force: Force, rival: Record, is_defeated: bool) -> Effects:
    """Serve Me or Die can be bought against it until the next battle."""
    beaten = Record(name=rival.name, values={"type": rival.option("type"), "defeated": is_defeated})
    others = [one for one in BEATEN.of(force) if one.name != rival.name or one.flag("defeated")]
    yield BEATEN.set(force, [*others, beaten], rival.name)


def _defeat(force: Force, rival: Record) -> Effects:
    others = [other for other in RIVALS.of(force) if other != rival]
    yield RIVALS.set(force, others, f"{rival.name} is defeated")
    yield from note_beaten(force, rival, is_defeated=True)


def recount(force: Force) -> Effects:
    """Bring the picture, and the districts that perks read, into line with the territories."""
    for seat, rival in rivals(force).items():
        if not held_by(force, seat):
            yield from _defeat(force, rival)
    districts = districts_of(force, YOU)
    yield DISTRICTS.set(force, districts, "by territories")
    yield POWER.set(force, len(districts), "Districts controlled")

    counted = [
        rival.changed("power", power_of(force, seat)) for seat, rival in rivals(force).items()
    ]
    powers = ", ".join(f"{rival.name} has {rival.number('power')} Power" for rival in counted)
    yield RIVALS.set(force, counted, powers)
    if owners(force) or TALLY.is_set(force):
        yield TALLY.set(force, _tally(force), f"{len(unclaimed(force))} territories are unclaimed")


def _tally(force: Force) -> Iterator[Record]:
    names = DISTRICTS.options(force)
    for district, counts in _counts(force).items():
        yield Record(name=names[district], values=dict(counts))
