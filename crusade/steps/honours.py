"""Gaining a Battle Honour inside a step, where a rule gives one of a certain kind."""

from collections.abc import Collection, Sequence

from crusade.engine import facts, picks
from crusade.engine.held_weapons import WeaponIndex
from crusade.engine.state import Card, Force, Honour
from crusade.engine.tables import DIE_FACES, Award, Relic, TraitTable
from crusade.steps import checks, units
from crusade.steps.ask import Ask, NotAllowed
from crusade.steps.handles import Holder, Records
from crusade.steps.verbs import Effects, give_honour, owe_honours, remind, take_honour


def gain(card: Card, pick: facts.AnyPick, ask: Ask, why: str, takes_slot: bool = True) -> Effects:
    """A unit that holds all the honours that it can first drops one, or goes without."""
    takes_slot = takes_slot and picks.takes_slot(card.rules, pick)
    if takes_slot and len(card.honours) >= card.most_honours:
        label = f"{card.name} has no room. Which honour does it give up, if any?"
        dropped = ask.one_or_none("dropped", label, card.losable_honours, card)
        if dropped is None:
            yield remind(f"{why}: no room for another honour", card)
            return
        yield take_honour(card, dropped, "to make room")
    yield give_honour(card, pick, why, takes_slot)


def make_room(card: Card, ask: Ask, award_id: str, keeping: Collection[Honour] = ()) -> Effects:
    """For an award that the unit cannot go without."""
    if len(card.honours) >= card.most_honours:
        others = [honour for honour in card.losable_honours if honour not in keeping]
        label = f"Which honour does {card.name} give up for {card.rules.award[award_id].name}?"
        yield take_honour(card, ask.one("dropped", label, others, card), "to make room")


def take_back(card: Card, lent: Records, why: str) -> Effects:
    """The honours outside its slots that are named in one of its trackers."""
    names = [record.name for record in lent.of(card)]
    for honour in list(card.abilities):
        if honour.name in names:
            yield take_honour(card, honour, why)


def gain_trait(force: Force, card: Card, ask: Ask, why: str, takes_slot: bool = True) -> Effects:
    yield from gain(card, pick_trait(force, card, ask), ask, why, takes_slot)


def pick_trait(
    force: Force,
    card: Card,
    ask: Ask,
    tables: Sequence[TraitTable] | None = None,
    must_roll: bool = False,
    by_choice: bool = False,
) -> facts.Trait:
    """From one of its tables: rolled, or chosen `by_choice` or where the campaign allows that."""
    label = f"A Battle Trait for {card.name}"
    table = ask.entry("trait-table", label, open_tables(force, card, tables), card)
    held = picks.traits_held(card, table)
    if by_choice or (force.rules.honours.may_choose and not must_roll):
        faces = {trait.id: face for face, trait in enumerate(table.faces, 1) if face not in held}
        trait = ask.entry("trait", label, [one for one in table.traits if one.id in faces], card)
        return facts.Trait(table=table.id, roll=faces[trait.id])
    faces_left = set(range(1, DIE_FACES + 1)) - held
    roll = ask.roll_among("trait-roll", f"{label}, on {table.name}", faces_left, card)
    return facts.Trait(table=table.id, roll=roll)


def open_tables(
    force: Force, card: Card, tables: Sequence[TraitTable] | None = None
) -> list[TraitTable]:
    """Those that still have a trait for it."""
    usable = picks.tables_for(force, card) if tables is None else tables
    return [table for table in usable if len(picks.traits_held(card, table)) < DIE_FACES]


def open_tables_of(force: Force, card: Card, prefix: str) -> list[TraitTable]:
    """The same, of the tables whose ids begin with a pack's prefix."""
    return [table for table in open_tables(force, card) if table.id.startswith(prefix)]


def pick_modification(card: Card, ask: Ask) -> facts.WeaponModification:
    weapon = pick_weapon(card, ask)
    label = f"Modifications for the {weapon} of {card.name}"
    return facts.WeaponModification(weapon=weapon, rolls=roll_modifications(ask, label, card))


def roll_modifications(ask: Ask, label: str, card: Card | None = None) -> tuple[int, int]:
    """Two different faces."""
    roll = ask.dice("modifications", label, "2D6", card)
    while roll.is_double:
        roll = ask.dice("modifications", f"{label}, rolled again for a double", "2D6", card)
    first, second = roll.dice
    return first, second


def choose_modification(card: Card, ask: Ask) -> facts.WeaponModification:
    weapon = pick_weapon(card, ask)
    table = card.rules.weapon_modifications
    options = {str(face): modification.name for face, modification in enumerate(table, 1)}
    label = f"Two modifications for the {weapon} of {card.name}"
    first, second = ask.choices("chosen-modifications", label, options, 2, least=2, about=card)
    return facts.WeaponModification(weapon=weapon, rolls=(int(first), int(second)))


def gain_trait_or_modification(
    force: Force, card: Card, ask: Ask, why: str, by_choice: bool = False
) -> Effects:
    """Its player chooses the kind, and `by_choice` the honour too."""
    kinds = {"trait": "A Battle Trait"} if open_tables(force, card) else {}
    if picks.free_weapons(card):
        kinds["modification"] = "A Weapon Modification"
    if not kinds:
        yield remind(f"{why}: there is no honour that it could gain", card)
    elif ask.choice("honour-kind", f"{why}: what does {card.name} gain?", kinds, card) == "trait":
        yield from gain(card, pick_trait(force, card, ask, by_choice=by_choice), ask, why)
    else:
        modify = choose_modification if by_choice else pick_modification
        yield from gain(card, modify(card, ask), ask, why)


def gain_any_by_choice(force: Force, card: Card, ask: Ask, why: str) -> Effects:
    """A Battle Honour of its player's choice, even in a campaign that rolls for them."""
    when = "later"
    if not force.rules.honours.may_choose:
        options = {
            "now": "A Battle Trait or a Weapon Modification, with no roll",
            "later": "Another kind of honour, taken from its card",
        }
        when = ask.choice("chosen-honour", f"{why}: what does {card.name} choose?", options, card)
    if when == "now":
        yield from gain_trait_or_modification(force, card, ask, why, by_choice=True)
    else:
        yield owe_honours(card, 1, why)


def add_third_modification(force: Force, card: Card, ask: Ask, why: str) -> Effects:
    """To a pair that the unit has gained since its force's last battle began."""
    start = force.last_battle.lines_before if force.last_battle else 0
    texts = [line.text for line in force.lines[start:] if line.card == card.id]
    new_pairs = []
    for honour in of_kind(card, "weapon-modification"):
        is_new = any(text.startswith(f"Gained {honour.name} (") for text in texts)
        if is_new and len(honour.slugs) == 2:
            new_pairs.append(honour)
    if not new_pairs:
        raise NotAllowed(f"{card.name} has no new pair of Weapon Modifications.")

    pair = ask.one("modified", "Which weapon gains a third modification?", new_pairs, card)
    faces = {result.id: face for face, result in enumerate(force.rules.weapon_modifications, 1)}
    first, second = (faces[slug] for slug in pair.slugs)
    faces_left = set(faces.values()) - {first, second}
    third = ask.roll_among("third-modification", f"A third for {pair.name}", faces_left, card)
    pick = facts.WeaponModification(weapon=pair.weapon, rolls=(first, second))
    takes_slot = pair in card.honours
    yield take_honour(card, pair, why)
    yield give_honour(card, pick, why, takes_slot).model_copy(update={"third_roll": third})


def pick_weapon(card: Card, ask: Ask) -> str:
    """One that carries no honour yet."""
    return ask.name("weapon", f"A weapon of {card.name}", picks.free_weapons(card), card)


def pick_weapon_for(card: Card, entry: Relic | Award, ask: Ask) -> str:
    """Nothing, unless the entry is given to one weapon."""
    if not entry.is_weapon:
        return ""
    return ask.name("weapon", f"A weapon of {card.name}", _weapons_for(card, entry), card)


def _weapons_for(card: Card, entry: Relic | Award) -> list[str]:
    """Those that carry no honour, and are ranged or melee as the entry needs."""
    index = WeaponIndex(units.stat_block_of(card))
    return [weapon for weapon in picks.free_weapons(card) if index.may_take(weapon, entry.changes)]


def relics_for(
    force: Force, card: Card, tiers: Collection[str] = (), any_rank: bool = False
) -> dict[str, str]:
    """The name of each relic that it could bear, by its id. With no `tiers`, of any."""
    waived = {"relic-rank"} if any_rank else set()
    relics = {}
    for tier, relic in force.rules.relic.values():
        broken = {problem.rule for problem in picks.relic_problems(force, card, tier, relic)}
        lacks_a_weapon = relic.is_weapon and not _weapons_for(card, relic)
        if broken <= waived and not lacks_a_weapon and (tier.id in tiers or not tiers):
            relics[relic.id] = f"{relic.name} ({tier.name})"
    return relics


def pick_relic(
    force: Force, card: Card, ask: Ask, tiers: Collection[str] = (), any_rank: bool = False
) -> facts.RelicChoice:
    relics = relics_for(force, card, tiers, any_rank)
    relic_id = ask.choice("relic", f"A Crusade Relic for {card.name}", relics, card)
    return with_its_weapon(card, relic_id, ask)


def with_its_weapon(card: Card, relic_id: str, ask: Ask) -> facts.RelicChoice:
    relic = card.rules.relic[relic_id].relic
    return facts.RelicChoice(relic=relic_id, weapon=pick_weapon_for(card, relic, ask))


def prizes_for(force: Force, card: Card) -> dict[str, str]:
    """The options of a choice between a relic and a modification, of those that it could gain."""
    prizes = {"relic": "A Crusade Relic"} if relics_for(force, card) else {}
    if picks.free_weapons(card):
        prizes["modification"] = "A Weapon Modification"
    return prizes


def gain_prize(force: Force, card: Card, ask: Ask, prize: str, why: str) -> Effects:
    """One of `prizes_for`."""
    if prize == "relic":
        yield from gain(card, pick_relic(force, card, ask), ask, why)
    else:
        yield from gain(card, pick_modification(card, ask), ask, why)


def table_of(holder: Holder, family_id: str) -> list[Award]:
    """Every award of a family, in die order."""
    return [award for award in holder.rules.awards if award.family == family_id]


def awards_for(force: Force, card: Card, family_id: str, replacing: bool = False) -> list[Award]:
    """Those of a family that it could gain. If `replacing`, the family's limit does not count."""
    waived = {"family-limit"} if replacing else set()
    awards = []
    for award in table_of(force, family_id):
        if award.is_weapon and not _weapons_for(card, award):
            continue
        if {problem.rule for problem in picks.award_problems(force, card, award)} <= waived:
            awards.append(award)
    return awards


def pick_award(card: Card, ask: Ask, awards: Sequence[Award]) -> facts.AwardChoice:
    if not awards:
        raise NotAllowed(f"There is none that {card.name} can take.")
    award = ask.entry("award", f"Which does {card.name} take?", awards, card)
    return facts.AwardChoice(award=award.id, weapon=pick_weapon_for(card, award, ask))


def gain_award(
    force: Force, card: Card, ask: Ask, family_id: str, replacing: bool = False
) -> Effects:
    """One of a family, of its player's choice. If `replacing`, it gives up those that it has."""
    family = force.rules.family[family_id]
    checks.gains_honours(card)
    pick = pick_award(card, ask, awards_for(force, card, family_id, replacing))
    if replacing:
        for honour in of_family(card, family_id):
            yield take_honour(card, honour, family.name)
    yield from gain(card, pick, ask, family.name)


def of_family(card: Card, family_id: str) -> list[Honour]:
    return picks.of_family(card, family_id)


def of_kind(card: Card, kind: str) -> list[Honour]:
    """Its traits or its relics, with the awards that count as such."""
    families = [family.id for family in card.rules.families if family.counts_as == kind]
    alike = [honour for family in families for honour in picks.of_family(card, family)]
    return [honour for honour in card.honours + card.abilities if honour.kind == kind] + alike
