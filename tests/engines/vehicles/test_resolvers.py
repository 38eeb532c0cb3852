import pytest

from tests.engines.ledger import refused
from vehicles.engine.resolvers import RESOLVERS
from warledger.core.facts import parsed


def move(vehicle="rhino", second=None, **first):
    return {"vehicle": vehicle, "first": first, **({"second": second} if second else {})}


def contest(own, theirs, **more):
    return {"vehicle": "rhino", "melee": "OOO", "rolled": own, "their_rolled": theirs, **more}


EXAMPLES = [
    ("move", move(forward=6, turns=[45, 50]), {"cost": 12, "left": 2}),
    ("move", move(reverse=6.5), {"cost": 13, "left": 1}),
    ("move", move(forward=2, small=4, normal=1, heavy=1, big=1), {"cost": 8, "left": 6}),
    ("move", move(forward=12, rams=1), {"cost": 14, "left": 0}),
    (
        "move",
        move(forward=3, rams=1, breaks_through=True, after_the_ram=4),
        {"cost": 12, "left": 2},
    ),
    (
        "move",
        move("landspeeder", forward=8, second={"forward": 5, "turns": [30]}),
        {"cost": 15, "left": 1},
    ),
    (
        "shoot",
        {"weapon": "thunderer", "armour": 2, "range": 25, "rolled": "2 1"},
        {"hits": 1, "failed": 0},
    ),
    ("shoot", {"weapon": "storm-bolter", "armour": 3, "rolled": "3, 2"}, {"hits": 2, "failed": 1}),
    ("shoot", {"weapon": "twin-lascannon", "armour": 2, "rolled": "330"}, {"hits": 5, "failed": 0}),
    (
        "shoot",
        {"weapon": "multilauncher", "armour": 2, "rolled": "31 00 22"},
        {"hits": 4, "failed": 0},
    ),
    (
        "shoot",
        {"dice": "oo", "armour": 2, "boarded": True, "rolled": "2 0"},
        {"hits": 1, "failed": 0},
    ),
    (
        "ram",
        {"vehicle": "land-raider", "target": "trukk", "rolled": "1 2", "their_rolled": "3 0"},
        {"dealt": 4, "taken": 1},
    ),
    (
        "ram",
        {
            "vehicle": "rhino",
            "target": "building",
            "armour": 3,
            "rolled": "0 0",
            "their_rolled": "2",
        },
        {"dealt": 0, "taken": 3},
    ),
    (
        "ram",
        {
            "vehicle": "rhino",
            "target": "raptor",
            "wrecked": True,
            "rolled": "3 0",
            "their_rolled": "1",
        },
        {"dealt": 2, "taken": 1},
    ),
    ("over-run", contest("2 1", "1 0 0"), {"dealt": 3, "taken": 0}),
    ("over-run", contest("0 0", "3 1 0"), {"dealt": 0, "taken": 1}),
    ("rush", contest("0 0", "3 0 0"), {"dealt": 0, "taken": 0}),
    ("rush", contest("0 0", "3 0 0", boarded=True), {"dealt": 0, "taken": 1}),
    (
        "jump",
        {"vehicle": "trukk", "run_up": 11, "gap": 4, "rolled": "1 2"},
        {"distance": 3, "cleared": 0},
    ),
    (
        "jump",
        {"vehicle": "vyper", "run_up": 8, "gap": 4, "rolled": "2 0", "rerolled": "2"},
        {"distance": 4, "cleared": 1},
    ),
    ("fall", {"vehicle": "rhino", "height": 8, "rolled": "3 1"}, {"hits": 3}),
    ("board", {"vehicle": "trukk", "jump": "OO", "rolled": "2 0"}, {"boarded": 0}),
    (
        "board",
        {"vehicle": "trukk", "jump": "OO", "rolled": "1 0", "from_a_vehicle": True},
        {"boarded": 1},
    ),
    ("board", {"vehicle": "trukk", "flying": True}, {"boarded": 1}),
    ("explosion", {"width": 3, "distance": 3, "armour": 1, "rolled": "2 2"}, {"hits": 3}),
    ("explosion", {"width": 3, "distance": 3.5}, {"hits": 0}),
    (
        "drop-pod",
        {
            "rolled": "4 5",
            "direction": 3,
            "lands_on": "troops",
            "armour": 2,
            "blast_rolled": "1 2 3",
        },
        {"deviation": 9, "direction": 3, "hits": 4},
    ),
]
ILLEGAL = [
    ("move", move(forward=13, turns=[1]), "too-far"),
    ("move", move(forward=1, reverse=1), "one-direction"),
    ("move", move("raptor", reverse=1), "flyer-reverses"),
    ("move", move("raptor") | {"reveals_a_blip": True}, "flyer-blips"),
    ("move", move("doomwing", forward=1, second={"reverse": 1}), "one-direction"),
    ("move", move(second={"forward": 1}), "no-split-move"),
    ("move", move("drop-pod", forward=1), "drop-pod"),
    ("move", move(rams=1, after_the_ram=1), "ram-stops"),
    ("move", move(rams=1, rams_a_flyer=True), "flyer-rammed"),
    ("move", move() | {"indoors": True}, "indoors"),
    ("shoot", {"weapon": "lash-arms", "range": 7}, "out-of-range"),
    ("shoot", {"weapon": "storm-bolter", "rolled": "2 3"}, "no-such-face"),
    ("shoot", {"weapon": "storm-bolter", "rolled": "2"}, "dice-count"),
    ("ram", {"vehicle": "rhino", "target": "vyper"}, "flyer-rammed"),
    ("rush", {"vehicle": "vyper", "melee": "OO"}, "flyer-rushed"),
    ("board", {"vehicle": "rhino", "jump": "OO"}, "not-open"),
    ("board", {"vehicle": "raptor", "jump": "OO"}, "flyer-boarded"),
    ("jump", {"vehicle": "trukk", "run_up": 4, "gap": 1, "rerolled": "1"}, "no-reroll"),
    ("drop-pod", {"turn": 1}, "pod-turn"),
]


def resolve(resolver, asked):
    return parsed(RESOLVERS[resolver], asked).resolve(max)


@pytest.mark.parametrize(("resolver", "asked", "figures"), EXAMPLES)
def test_worked_examples(resolver, asked, figures):
    assert resolve(resolver, asked).figures == figures


@pytest.mark.parametrize(("resolver", "asked", "rule"), ILLEGAL)
def test_what_is_illegal_names_its_rule(resolver, asked, rule):
    with refused(rule):
        resolve(resolver, asked)


def test_the_app_rolls_what_is_not_typed():
    highest = RESOLVERS["drop-pod"](lands_on="troops").resolve(max)
    assert highest.figures == {"deviation": 12, "direction": 12, "hits": 9}
    faces = iter([0, 1, 3])
    jump = RESOLVERS["jump"](vehicle="vyper", run_up=8, gap=4).resolve(lambda die: next(faces))
    assert jump.figures == {"distance": 4, "cleared": 1}
