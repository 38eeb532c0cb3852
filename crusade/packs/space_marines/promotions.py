"""What Honour points buy when a campaign has ended: Battle Honours, and new datasheets."""

from collections.abc import Sequence

from crusade.engine import facts, rewards
from crusade.engine.tables import Award
from crusade.packs.space_marines.campaigns import PROMOTIONS_OPEN
from crusade.steps import Ask, Card, Effects, Force, NotAllowed, Number, checks, honours, units
from warledger import datasheets
from warledger.datasheets import Datasheet

COMMANDERS = Number("chapter-command-promotions")
ASSIGNMENTS = Number("company-assignments")
VETERANS = Number("1st-company-promotions")

BATTLE_COMPANY = (
    "Aggressor Squad",
    "Assault Intercessor Squad",
    "Assault Intercessors with Jump Packs",
    "Desolation Squad",
    "Eradicator Squad",
    "Heavy Intercessor Squad",
    "Hellblaster Squad",
    "Inceptor Squad",
    "Infernus Squad",
    "Intercessor Squad",
)
FIRST_COMPANY = (
    "Bladeguard Veteran Squad",
    "Company Heroes",
    "Sternguard Veteran Squad",
    "Terminator Assault Squad",
    "Terminator Squad",
)


def bestow(force: Force, card: Card, ask: Ask) -> Effects:
    """Every award that needs promotions to be open is on sale, at its `price`."""
    on_sale = []
    for family in force.rules.families:
        awards = honours.awards_for(force, card, family.id)
        on_sale += [award for award in awards if PROMOTIONS_OPEN.id in award.needs.trackers]
    award = choose_award(force, card, ask, on_sale)
    yield from buy_award(force, card, ask, honours.pick_award(card, ask, [award]))
    if card.honour(award.id) and award.family == "chapter-command" and card.has("CHARACTER"):
        yield COMMANDERS.add(force, 1, card.name)


def choose_award(force: Force, card: Card, ask: Ask, on_sale: Sequence[Award]) -> Award:
    awards = {award.id: award for award in _affordable(force, card, on_sale)}
    options = {award.id: f"{award.name}, {_price_of(force, award)}" for award in awards.values()}
    return awards[ask.choice("award", f"Which does {card.name} take?", options, card)]


def buy_award(
    force: Force, card: Card, ask: Ask, pick: facts.AwardChoice, takes_slot: bool = True
) -> Effects:
    """A unit that makes no room for it pays nothing."""
    award = force.rules.award[pick.award]
    yield from honours.gain(card, pick, ask, force.rules.family[award.family].name, takes_slot)
    if not card.honour(award.id):
        return
    for counter_id, amount in award.price.items():
        holder = card if force.rules.counter[counter_id].on == "unit" else force
        yield Number(counter_id).add(holder, -amount, f"{award.name} for {card.name}")


def _affordable(force: Force, card: Card, on_sale: Sequence[Award]) -> list[Award]:
    checks.gains_honours(card)
    if not on_sale:
        raise NotAllowed(f"There is none that {card.name} can take.")
    affordable = [
        award for award in on_sale if not any(rewards.price_problems(force, card, award.price))
    ]
    if not affordable:
        cheapest = min(on_sale, key=lambda award: sum(award.price.values()))
        raise NotAllowed(f"It takes {_price_of(force, cheapest)}.")
    return affordable


def _price_of(force: Force, award: Award) -> str:
    parts = [f"{amount} {force.rules.counter_name(key)}" for key, amount in award.price.items()]
    return " and ".join(parts) or "free"


def join_the_first_company(force: Force, card: Card, ask: Ask) -> Effects:
    squads = units.datasheets_named(force, *FIRST_COMPANY)
    yield from replace(force, card, ask, squads, "1st Company Promotion")
    yield VETERANS.add(force, 1, card.name)


def replace(force: Force, card: Card, ask: Ask, among: Sequence[Datasheet], why: str) -> Effects:
    """The unit takes another datasheet. It keeps its XP, and chooses the honours of its rank."""
    others = [datasheet for datasheet in among if datasheet.name != card.profile.datasheet]
    profile = units.pick_profile(force, ask, others, replacing=card)
    yield from units.replace(card, profile, why, keeps_honours=False, keeps_scars=False)
    yield from units.owe_the_honours_of_its_rank(card, why)


def chapter_datasheets(force: Force, keyword: str, *excluded: str) -> list[Datasheet]:
    """Those with a keyword, leaving out EPIC HEROES and the units of other chapters."""
    own = {*force.rules.faction_keywords}
    if faction := datasheets.find_faction(force.faction or ""):
        own.update(map(str.upper, faction.keywords))
    for card in force.serving:
        own.update(card.profile.faction_keywords)

    def fits(card: Card) -> bool:
        is_of_the_chapter = own.issuperset(card.profile.faction_keywords)
        return is_of_the_chapter and card.has(keyword) and not card.has("EPIC HERO", *excluded)

    return units.datasheets_where(force, fits)
