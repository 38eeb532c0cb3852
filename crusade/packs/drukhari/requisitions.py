"""What an Ascendant Lord can buy."""

from crusade.engine import facts, picks
from crusade.packs.drukhari import claims, commorragh, rivals
from crusade.packs.drukhari.badges import earn_badges
from crusade.packs.drukhari.claims import DEEDS
from crusade.packs.drukhari.commorragh import BEATEN, LORD, YOU
from crusade.steps import (
    Ask,
    Battle,
    Card,
    Effects,
    Force,
    NotAllowed,
    Record,
    System,
    gain_xp,
    give_honour,
    honours,
    last_battle,
    marks,
    purchases,
    remind,
    remove_unit,
    take_honour,
    units,
)

RECRUIT_XP = 16


def add_rules(system: System) -> None:
    system.purchase_for_unit("name-the-ascendant-lord")(name_the_lord)
    system.purchase("expansionist-plot")(expand)
    system.purchase("serve-me-or-die")(recruit_a_rival)
    system.purchase_for_unit("source-of-disappointment")(make_an_example)
    system.sold_in_a_step(
        "master-schemer", "It is offered after a battle, as each Rival Lord rolls."
    )
    system.purchase_for_unit("involuntary-procedures")(operate)
    system.purchase_for_unit("patron-of-the-killing-arts")(favour)


def name_the_lord(force: Force, card: Card, ask: Ask) -> Effects:
    yield from purchases.name_the_leader(force, LORD, card)


def expand(force: Force, ask: Ask) -> Effects:
    yield from claims.claim(force, ask, YOU)
    yield from claims.pay_for_success(force, ask)
    yield from commorragh.recount(force)
    yield from earn_badges(force)


def recruit_a_rival(force: Force, ask: Ask) -> Effects:
    why = "Serve Me or Die"
    beaten = _pick_beaten(force, ask)
    yield BEATEN.set(force, [one for one in BEATEN.of(force) if one is not beaten], why)
    if not beaten.flag("defeated") and ask.roll("submission", f"{why}: it serves on a 4+") < 4:
        yield remind(f"{beaten.name} will not serve")
        return

    for seat, rival in commorragh.rivals(force).items():
        if rival.name == beaten.name and not beaten.flag("defeated"):
            still_beaten = BEATEN.of(force)
            freed = dict.fromkeys(commorragh.held_by(force, seat))
            yield from commorragh.hand_over(force, freed, f"{rival.name} gives up its territories")
            # That defeats it, but it cannot be recruited twice.
            yield BEATEN.set(force, still_beaten, why)
    yield units.add(_profiles_for(force, beaten)[0], why)
    recruit = force.serving[-1]
    yield gain_xp(recruit, RECRUIT_XP - recruit.xp, why)
    yield rivals.FORMER_RIVAL.set(recruit, why)
    yield DEEDS.add(force, "recruit", why)
    yield from claims.pay_for_success(force, ask)
    yield from commorragh.recount(force)
    yield from earn_badges(force)


def _pick_beaten(force: Force, ask: Ask) -> Record:
    if not BEATEN.of(force):
        raise NotAllowed("No rival has just been defeated, or lost a takeover to you at 0 Power.")
    fitting = [beaten for beaten in BEATEN.of(force) if _profiles_for(force, beaten)]
    if not fitting:
        raise NotAllowed("The rival would not fit in the Supply Limit.")
    name = ask.name("rival", "Which rival?", [beaten.name for beaten in fitting])
    return next(beaten for beaten in fitting if beaten.name == name)


def _profiles_for(force: Force, beaten: Record) -> list[facts.Profile]:
    """Those that fit in the Supply Limit."""
    profiles = []
    for datasheet in units.datasheets_named(force, beaten.option("type")):
        profiles += units.profiles_of(force, datasheet)
    return [one for one in profiles if force.supply_used + one.points <= force.supply_limit]


def make_an_example(force: Force, card: Card, ask: Ask) -> Effects:
    why = "Source of Disappointment"
    battle = last_battle(force)
    if not (battle and battle.new_scars(card)):
        raise NotAllowed("It is for a unit that has just gained a Battle Scar.")
    if _xp_when_scarred(battle, card) < force.rules.rank["blooded"].xp:
        raise NotAllowed(f"{card.name} was not yet Blooded when it gained the scar.")
    yield remove_unit(card, f"Made an example of ({why})")
    for witness in units.having(force, "DRUKHARI"):
        yield gain_xp(witness, 1, why)
    yield DEEDS.add(force, "disappointment", why)
    yield from earn_badges(force)


def _xp_when_scarred(battle: Battle, card: Card) -> int:
    """The scar of a battle's own test comes before its XP. Any other comes after."""
    is_from_the_test = battle.failed_test(card) and not battle.took_a_blow(card)
    if is_from_the_test and len(battle.new_scars(card)) == 1:
        return card.xp - battle.xp(card)
    return card.xp


def operate(force: Force, card: Card, ask: Ask) -> Effects:
    why = "Involuntary Procedures"
    if not rivals.has_the_ways_of(force, "haemonculus"):
        raise NotAllowed("It needs a HAEMONCULUS as your lord, or the Flesh Market.")
    held = [honour for honour in card.honours if honour.kind == "trait"]
    new_traits = _new_traits(force, card)
    if not (held and new_traits):
        raise NotAllowed("It is for a unit that has a Battle Trait, and could take another.")

    label = f"Which traits does {card.name} lose?"
    removed = ask.some("removed", label, held, len(new_traits), least=1)
    options = {trait_id: force.rules.trait[trait_id].name for trait_id in new_traits}
    count = len(removed)
    chosen = ask.choices("traits", f"The new traits of {card.name}", options, count, least=count)
    for honour in removed:
        yield take_honour(card, honour, why)
    for trait_id in chosen:
        yield give_honour(card, new_traits[trait_id], why)


def _new_traits(force: Force, card: Card) -> dict[str, facts.Trait]:
    """The Drukhari traits that it could gain, by their ids."""
    traits: dict[str, facts.Trait] = {}
    for table in honours.open_tables_of(force, card, "drukhari-"):
        held = picks.traits_held(card, table)
        for face, trait in enumerate(table.faces, 1):
            if face not in held:
                traits.setdefault(trait.id, facts.Trait(table=table.id, roll=face))
    return traits


def favour(force: Force, card: Card, ask: Ask) -> Effects:
    battle = last_battle(force)
    if not rivals.has_the_ways_of(force, "succubus"):
        raise NotAllowed("It needs a SUCCUBUS as your lord, or the Arena.")
    if not (battle and battle.report(card).kills):
        raise NotAllowed("It is for a unit that destroyed a unit in melee in the last battle.")
    yield from marks.mark_as_well(battle, card, "Patron of the Killing Arts")
