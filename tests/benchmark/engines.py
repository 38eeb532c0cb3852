"""The work that needs no database: pairing, and reading army lists."""

from collections import Counter
from functools import partial
from random import Random
from uuid import uuid4

from crusade.engine import pairing as crusade
from dominatus.engine.pairing import Entrant, pair
from tests.benchmark.timing import measure, table
from tests.rosters import exports
from tests.rosters import tree_exports as trees
from warledger.rosters import read_roster


def entrants(players=64, rounds_played=4):
    dice = Random(1)
    seats = [uuid4() for _ in range(players)]
    met = {seat: Counter() for seat in seats}
    record = Counter()

    def standing():
        return [
            Entrant(seat, "ABC"[n % 3], net_wins=record[seat], met=met[seat])
            for n, seat in enumerate(seats)
        ]

    for _ in range(rounds_played):
        for game in pair(standing())[0]:
            winner, loser = dice.sample(game, 2)
            record.update({winner: 1, loser: -1})
            met[winner][loser] += 1
            met[loser][winner] += 1
    return standing()


def crusade_night(forces=64, nights_played=4):
    """The work of pairing the next night."""
    dice = Random(1)
    club = [crusade.Entrant(uuid4(), uuid4(), "", dice.randrange(30)) for _ in range(forces)]
    played = crusade.pair_season([club] * nights_played, crusade.History(), dice.randrange)
    return partial(crusade.pair_season, [club], crusade.History().after(*played), dice.randrange)


def lists(units):
    """Squads of 80 points, so 25 make a 2,000-point list."""
    squad = exports.IOS.partition("BATTLELINE\n")[2].partition("OTHER DATASHEETS")[0]
    yield "app text", exports.export(squad * units, "Space Marines").encode()
    rifle = trees.weapon("Bolt rifle", number=4)
    fist = trees.weapon("Power fist")
    models = trees.model("Intercessor Sergeant", fist), trees.model("Intercessor", rifle, number=4)
    picked = trees.pick("Intercessor Squad", *models, type="unit", pts=80)
    tree = trees.roster(trees.force(*[picked] * units, catalogue="Imperium - Space Marines"))
    yield "XML", trees.as_xml(tree)
    yield "JSON", trees.as_json(tree)


def rows():
    yield "Pairing round 5 of 64 players", *measure(partial(pair, entrants()), 10)
    yield "Pairing night 5 of 64 Crusade forces", *measure(crusade_night(), 10)
    for units in (25, 250, 1000):
        for kind, data in lists(units):
            assert len(read_roster(data).units) == units
            yield f"Reading {units:,} units as {kind}", *measure(partial(read_roster, data), 10)


def report():
    table(["Work", "Median, ms", "95th, ms"], rows())
