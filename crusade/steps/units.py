"""Units inside a step: what their datasheets say, and adding or replacing one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from uuid import UUID

from crusade.engine import facts, wargear
from crusade.engine.facts.effects import AddUnit, ReplaceUnit
from crusade.engine.stat_changes import improved
from crusade.engine.state import Card, Force
from crusade.steps.ask import Ask, NotAllowed
from crusade.steps.verbs import Effects, gain_xp, owe_honours, remove_unit, take_honour, take_scar
from warledger import datasheets
from warledger.core.names import slugify
from warledger.core.stats import StatBlock
from warledger.datasheets import Datasheet, pricing
from warledger.datasheets.loadouts import Loadouts

# The Leadership of any unit, as the number before its plus sign.
BEST_LEADERSHIP = 4
WORST_LEADERSHIP = 9


def having(force: Force, *keywords: str) -> list[Card]:
    """The units in the Order of Battle that have all of these keywords."""
    return [card for card in force.serving if all(map(card.has, keywords))]


def that_progress(cards: Iterable[Card]) -> list[Card]:
    """Those that can gain XP, honours and scars."""
    return [card for card in cards if card.progresses]


def any_of_rank(cards: Iterable[Card], rank_id: str) -> bool:
    """Whether any has this rank or a higher one."""
    return any(card.xp >= card.rules.rank[rank_id].xp for card in cards)


def free_supply(force: Force) -> int:
    return max(0, force.supply_limit - force.supply_used)


def least_experienced(
    ask: Ask, name: str, label: str, among: Sequence[Card], count: int = 1
) -> list[Card]:
    """So many with the least XP. The player settles a tie."""
    if len(among) <= count:
        return list(among)
    last_xp = sorted(card.xp for card in among)[count - 1]
    certain = [card for card in among if card.xp < last_xp]
    tied = [card for card in among if card.xp == last_xp]
    places = count - len(certain)
    return certain + ask.some(name, label, tied, places, least=places)


def roll_off(
    ask: Ask, why: str, rivals: Sequence[Card], bonuses: Mapping[UUID, int] | None = None
) -> tuple[Card, Card]:
    """The winner and the loser, of two units that roll a D6 each until they differ."""
    scores = {card.id: 0 for card in rivals}
    while len(set(scores.values())) == 1:
        with ask.together():
            for card in rivals:
                roll = ask.roll("roll-off", f"{why}: {card.name}", about=card)
                scores[card.id] = roll + (bonuses or {}).get(card.id, 0)
    loser, winner = sorted(rivals, key=lambda card: scores[card.id])
    return winner, loser


def stat_block_of(card: Card, faction: str = "") -> StatBlock:
    """As its player has edited it, or else as the library has it."""
    profile = card.profile
    return card.edited_stats or datasheets.stat_block(
        profile.datasheet, faction, profile.faction_keywords
    )


def leadership(force: Force, card: Card, ask: Ask) -> int:
    """What it must roll, with its honours and scars. It is asked for if its card has no stats."""
    block = stat_block_of(card, force.faction or "")
    entries = [*map(card.entry_of, card.honours + card.abilities), *card.scars]
    changes = [entry.changes for entry in entries if entry]
    steps = sum(change.Ld for change in changes)
    replacements = [change.set_to("Ld") for change in changes if change.leadership]
    unmodified = replacements or [model.Ld for model in block.stats]
    bounds = force.rules.characteristics["Ld"]
    printed = [improved(value, steps, bounds).rstrip("+") for value in unmodified]
    if known := [int(value) for value in printed if value.isdecimal()]:
        return min(known)
    values = range(BEST_LEADERSHIP, WORST_LEADERSHIP + 1)
    options = {str(value): f"{value}+" for value in values}
    return int(ask.choice("leadership", f"The Leadership of {card.name}", options, card))


def datasheets_named(force: Force, *names: str) -> list[Datasheet]:
    """Those that the library has."""
    found = (datasheets.find(name, force.faction or "") for name in names)
    return [datasheet for datasheet in found if datasheet]


def datasheets_where(force: Force, fits: Callable[[Card], bool]) -> list[Datasheet]:
    """Those of the force's codex whose new card would fit."""
    faction = datasheets.find_faction(force.faction or "")
    if faction is None:
        return []
    found = []
    for datasheet in faction.codex.datasheets:
        profile = facts.Profile(
            datasheet=datasheet.name,
            points=0,
            keywords=datasheet.keywords,
            faction_keywords=datasheet.faction_keywords,
        )
        if fits(Card(force.id, datasheet.name, profile, force.rules)):
            found.append(datasheet)
    return found


def pick_profile(
    force: Force,
    ask: Ask,
    among: Sequence[Datasheet],
    replacing: Card | None = None,
    supply: int | None = None,
) -> facts.Profile:
    """A datasheet at one of its sizes, with its default wargear.

    It must fit in the `supply`. That is by default what is free, and what the replaced unit frees.
    """
    if supply is None:
        supply = free_supply(force) + (replacing.points if replacing else 0)
    profiles = {}
    for datasheet in among:
        for profile in profiles_of(force, datasheet):
            if profile.points <= supply:
                profiles[f"{slugify(profile.datasheet)}-{profile.models}"] = profile
    if not profiles:
        raise NotAllowed("No datasheet for it fits in the Supply Limit.")
    options = {
        key: f"{profile.datasheet}, {pricing.count_models(profile.models)}, {profile.points} points"
        for key, profile in profiles.items()
    }
    return profiles[ask.choice("datasheet", "Its datasheet", options, replacing)]


def profiles_of(force: Force, datasheet: Datasheet) -> list[facts.Profile]:
    """One for the largest size at each of its prices, smallest first."""
    copy = 1 + sum(card.profile.datasheet == datasheet.name for card in force.serving)
    return list(_default_profiles(datasheet, force.faction or "", copy))


def smallest_profile(force: Force, datasheet: Datasheet) -> facts.Profile:
    return profiles_of(force, datasheet)[0]


@lru_cache(maxsize=128)
def _default_profiles(datasheet: Datasheet, faction: str, copy: int) -> tuple[facts.Profile, ...]:
    """Cached, because the shop asks again for each unit that could be replaced."""
    by_points = {}
    for models in pricing.sizes(datasheet):
        carried = +Loadouts(datasheet, models).carried({})
        if quote := pricing.price(datasheet, models, faction, copy, carried):
            armoury = datasheet.armoury
            weapons = {
                name: count
                for name, count in carried.items()
                if armoury.name_of(name) in armoury.weapons
            }
            by_points[datasheet.points_for(models)] = facts.Profile(
                datasheet=datasheet.name,
                points=quote.total,
                models=models,
                max_models=datasheet.max_models,
                keywords=datasheet.keywords,
                faction_keywords=datasheet.faction_keywords,
                weapons=tuple(weapons),
                weapon_counts=weapons,
                wargear=wargear.other_lines(carried, weapons),
            )
    return tuple(by_points.values())


def add(profile: facts.Profile, why: str, name: str = "") -> AddUnit:
    """Once it is yielded, the new card is the last of `force.serving`."""
    return AddUnit(why=why, name=name or profile.datasheet, profile=profile)


def succeed(force: Force, card: Card, profile: facts.Profile, why: str) -> Effects:
    """A new unit takes the card's place and its XP, and is then the last of `force.serving`."""
    yield remove_unit(card, f"Became {profile.datasheet} ({why})")
    yield add(profile, why).model_copy(update={"legendary_veterans": card.legendary_veterans})
    successor = force.serving[-1]
    yield gain_xp(successor, card.xp - successor.xp, why)


def replace(
    card: Card, profile: facts.Profile, why: str, *, keeps_honours: bool, keeps_scars: bool
) -> Effects:
    """The card keeps its name and XP. Each honour that it does not keep is chosen again.

    An honour on a weapon that the new datasheet lacks is never kept.
    """
    lost = [
        honour
        for honour in card.honours
        if not keeps_honours
        or (honour.weapon and not wargear.includes(profile.weapons, honour.weapon))
    ]
    for honour in lost:
        yield take_honour(card, honour, why)
    if not keeps_scars:
        yield from lose_all_scars(card, why)
    yield ReplaceUnit(why=why, card=card.id, profile=profile, keeps_enhancement=keeps_honours)
    yield owe_honours(card, len(lost), why)


def change_datasheet(
    force: Force,
    card: Card,
    ask: Ask,
    among: Sequence[Datasheet],
    why: str,
    *,
    keeps_honours: bool = True,
) -> Effects:
    """To one of its player's choice. The card keeps its XP and its scars."""
    profile = pick_profile(force, ask, among, replacing=card)
    yield from replace(card, profile, why, keeps_honours=keeps_honours, keeps_scars=True)


def owe_the_honours_of_its_rank(card: Card, why: str) -> Effects:
    """For a card that has lost its honours with its datasheet."""
    due = card.rules.experience.ranks_gained(card.xp)
    yield owe_honours(card, due - card.pending_honours, why)


def lose_all_scars(card: Card, why: str) -> Effects:
    for scar in list(card.scars):
        yield take_scar(card, scar.id, why)
