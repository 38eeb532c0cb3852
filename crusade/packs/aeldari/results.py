"""The results of Guiding Fate: RP and the Aeldari Paths, or scars."""

from typing import NamedTuple
from uuid import UUID

from crusade.engine.tables import TraitTable
from crusade.steps import (
    Ask,
    Card,
    Effects,
    Force,
    casualties,
    gain_rp,
    give_keyword,
    honours,
    units,
)
from warledger.core.names import slugify

SEER = "PATH OF THE SEER"
COMMAND = "PATH OF COMMAND"
WARRIOR = "PATH OF THE WARRIOR"
PATHS = (SEER, COMMAND, WARRIOR)


class Result(NamedTuple):
    # None is 1 RP.
    rp_dice: str | None
    # One unit may take a Path of each group.
    leaders: tuple[tuple[str, ...], ...]
    warriors: int
    traits: int


# By the stage of the final Threat. The last stage has none.
RESULTS = {
    "brief-respite": Result("D3+2", ((SEER,), (COMMAND,)), warriors=3, traits=6),
    "watchful": Result("D3", ((SEER, COMMAND),), warriors=2, traits=4),
    "beset": Result(None, ((COMMAND,),), warriors=1, traits=2),
}


def reward(force: Force, ask: Ask, result: Result, why: str) -> Effects:
    new_paths = []
    with ask.together():
        for paths in result.leaders:
            new_paths += _choose_paths(force, ask, paths, 1, why)
        new_paths += _choose_paths(force, ask, (WARRIOR,), result.warriors, why)
        rp = ask.roll("results-rp", f"{why}: RP", result.rp_dice) if result.rp_dice else 1
    yield gain_rp(rp, why)
    for card, path in new_paths:
        yield give_keyword(card, path, why)

    asuryani = units.that_progress(units.having(force, "ASURYANI"))
    learners = [card for card in asuryani if _path_tables(force, card)]
    with ask.together():
        label = f"{why}: which units gain a Path trait?"
        chosen = ask.some("path-traits", label, learners, result.traits)
    for card in chosen:
        trait = honours.pick_trait(force, card, ask, _path_tables(force, card))
        yield from honours.gain(card, trait, ask, why)


def endure(force: Force, ask: Ask, why: str) -> Effects:
    cards = units.that_progress(force.serving)
    if not cards:
        return
    worst_hit = ask.one("twice-scarred", f"{why}: which unit gains two scars?", cards)
    others = [card for card in cards if card is not worst_hit]
    scarred = ask.some("scarred", f"{why}: which units gain one scar?", others, 2, least=2)
    for card in [worst_hit, worst_hit, *scarred]:
        yield from casualties.gain_scar(force, card, ask, why)


def _choose_paths(
    force: Force, ask: Ask, paths: tuple[str, ...], most: int, why: str
) -> list[tuple[Card, str]]:
    cards = units.that_progress(force.serving)
    path_by_card: dict[UUID, str] = {}
    for path in paths:
        path_by_card |= {card.id: path for card in cards if _may_take(card, path)}
    among = [card for card in cards if card.id in path_by_card]
    name = slugify(" or ".join(paths))
    chosen = ask.some(name, f"{why}: who gains {' or '.join(paths)}?", among, most)
    return [(card, path_by_card[card.id]) for card in chosen]


def _may_take(card: Card, path: str) -> bool:
    if card.has(path):
        return False
    if path == COMMAND:
        return card.has("AUTARCH", "AUTARCH WAYLEAPER")
    return card.has("ASURYANI") and card.has("PSYKER" if path == SEER else "INFANTRY")


def _path_tables(force: Force, card: Card) -> list[TraitTable]:
    return honours.open_tables_of(force, card, "aeldari-path-")
