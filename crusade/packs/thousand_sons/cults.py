"""The nine Great Cults: their ranks, their members, and the points that those gather."""

from collections.abc import Iterator
from typing import NamedTuple

from crusade.steps import (
    Ask,
    Battle,
    Card,
    Choice,
    Effects,
    Force,
    Holder,
    Number,
    Record,
    Records,
    units,
)
from warledger.core.names import slugify

LORE = Number("lore-points")
ARCANA = Number("arcana-points")
CULT = Choice("great-cult")
CULT_RANK = Number("cult-rank")
BROTHERHOOD = Records("brotherhood")


class Rank(NamedTuple):
    # The id of an award, or of an instant reward.
    reward: str
    lore: int
    arcana: int


RANKS: dict[str, tuple[Rank, ...]] = {
    "cult-of-mutation": (
        Rank("exalted-mutation", lore=1, arcana=2),
        Rank("touch-of-vicissitude", lore=2, arcana=2),
        Rank("warp-reality", lore=3, arcana=5),
    ),
    "cult-of-prophecy": (
        Rank("empyric-portents", lore=2, arcana=1),
        Rank("divine-the-future", lore=2, arcana=2),
        Rank("guided-by-the-whispers", lore=4, arcana=4),
    ),
    "cult-of-time": (
        Rank("time-flux", lore=1, arcana=2),
        Rank("psyncopation", lore=1, arcana=3),
        Rank("immaterial-echo", lore=3, arcana=5),
    ),
    "cult-of-scheming": (
        Rank("grand-schemer", lore=2, arcana=1),
        Rank("seeded-strategy", lore=2, arcana=2),
        Rank("ulterior-ruse", lore=4, arcana=4),
    ),
    "cult-of-magic": (
        Rank("opus-arcana", lore=0, arcana=3),
        Rank("occult-fixation", lore=0, arcana=4),
        Rank("kaleidoscopic-blast", lore=0, arcana=8),
    ),
    "cult-of-knowledge": (
        Rank("ardent-scholar", lore=3, arcana=0),
        Rank("sacrificial-grimoire", lore=4, arcana=0),
        Rank("thief-of-enigmas", lore=8, arcana=0),
    ),
    "cult-of-change": (
        Rank("destinys-aberration", lore=1, arcana=2),
        Rank("arch-instigator", lore=3, arcana=1),
        Rank("fickle-revelation", lore=4, arcana=4),
    ),
    "cult-of-duplicity": (
        Rank("artful-dualism", lore=2, arcana=1),
        Rank("misinformator", lore=2, arcana=2),
        Rank("sorcerous-facade", lore=3, arcana=5),
    ),
    "cult-of-manipulation": (
        Rank("malevolence", lore=2, arcana=1),
        Rank("mirrored-machinator", lore=4, arcana=0),
        Rank("shadow-puppeteer", lore=6, arcana=2),
    ),
}


def is_sorcerer(card: Card) -> bool:
    """Whether it can gain Lore and Arcana points."""
    return card.has("THOUSAND SONS") and card.has("CHARACTER")


def sorcerers_in(battle: Battle) -> list[Card]:
    return [card for card in battle.army if is_sorcerer(card)]


def members(force: Force) -> list[Card]:
    return [card for card in force.serving if CULT.of(card) in RANKS]


def next_rank(card: Card) -> Rank | None:
    ranks = RANKS.get(CULT.of(card), ())
    if card.has("TZAANGOR SHAMAN"):
        ranks = ranks[:1]
    return next(iter(ranks[CULT_RANK.of(card) :]), None)


def join(force: Force, ask: Ask) -> Effects:
    """Each CHARACTER that has no Cult chooses one."""
    characters = units.having(force, "THOUSAND SONS", "CHARACTER")
    for card in characters:
        if not (card.has("EPIC HERO") or CULT.is_set(card)):
            cult = ask.choice("cult", f"The Great Cult of {card.name}", CULT.options(card), card)
            yield CULT.set(card, cult, "chosen")


def gain_either(card: Card, ask: Ask, why: str) -> Effects:
    options = {LORE.id: "1 Lore point", ARCANA.id: "1 Arcana point"}
    points = Number(ask.choice("point", f"{why}: what does {card.name} gain?", options, card))
    yield points.add(card, 1, why)


def draw_up(force: Force) -> Effects:
    """Copy the members' cards to the force's page, which cannot read them."""
    rows = [
        Record(
            name=CULT.options(card)[CULT.of(card)],
            unit=card.id,
            values={"rank": CULT_RANK.of(card), "lore": LORE.of(card), "arcana": ARCANA.of(card)},
        )
        for card in members(force)
    ]
    yield BROTHERHOOD.set(force, rows, "brought up to date")


def next_prices(force: Holder) -> Iterator[str]:
    """A sentence for each rank that some member may buy next."""
    titles = force.rules.counter[CULT_RANK.id].stages
    for row in BROTHERHOOD.of(force):
        held = row.number("rank")
        ranks = RANKS.get(slugify(row.name), ())
        if 0 <= held < len(ranks):
            price = f"{ranks[held].lore} Lore and {ranks[held].arcana} Arcana"
            yield f"{titles[held + 1].name} of the {row.name} costs {price}."
