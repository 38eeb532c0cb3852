"""The Penitent Crusade, which stakes the next Oathsworn Campaign on its Honour points."""

from crusade.packs.black_templars.champion import WARGEAR_LOST
from crusade.packs.black_templars.oaths import FRAGMENTS
from crusade.packs.space_marines import SHAMEFUL_SCARS
from crusade.packs.space_marines.campaigns import HONOUR
from crusade.steps import Ask, Choice, Effects, Force, NotAllowed, Number, gain_xp, take_scar, units

PENANCE = Choice("penitent-crusade")
WINS_LESS_LOSSES = Number("wins-less-losses")

NAME = "Penitent Crusade"
HONOUR_TO_ATONE = 10


def vow(force: Force) -> Effects:
    characters = units.having(force, "ADEPTUS ASTARTES", "CHARACTER")
    is_shamed = any(card.holds(scar_id) for card in characters for scar_id in SHAMEFUL_SCARS)
    if not (is_shamed or WINS_LESS_LOSSES.of(force) < 0 or WARGEAR_LOST.is_set(force)):
        raise NotAllowed("The force has nothing to atone for.")
    yield PENANCE.set(force, "next", "vowed")


def begin(force: Force) -> Effects:
    why = "A new Oathsworn Campaign"
    yield WINS_LESS_LOSSES.set(force, 0, why)
    yield WARGEAR_LOST.clear(force, why)
    if PENANCE.is_set(force):
        yield PENANCE.set(force, "under-way", why)


def settle(force: Force, ask: Ask) -> Effects:
    if not PENANCE.is_set(force):
        return
    if HONOUR.of(force) >= HONOUR_TO_ATONE:
        yield from _atone(force, ask)
    else:
        yield HONOUR.add(force, -(HONOUR.of(force) // 2), f"The {NAME} failed")
    yield PENANCE.clear(force, "its campaign has ended")


def _atone(force: Force, ask: Ask) -> Effects:
    brothers = units.having(force, "ADEPTUS ASTARTES")
    for card in brothers:
        yield gain_xp(card, 1, NAME)
    rewards = {
        "honour": "10 Honour points",
        "fragments": "5 Relic Fragments",
        "scars": "Remove every Battle-Weary, Disgraced and Mark of Shame",
    }
    match ask.choice("atonement", f"{NAME}: which reward?", rewards):
        case "honour":
            yield HONOUR.add(force, 10, NAME)
        case "fragments":
            yield FRAGMENTS.add(force, 5, NAME)
        case _:
            for card in brothers:
                for scar_id in SHAMEFUL_SCARS:
                    yield take_scar(card, scar_id, NAME)
