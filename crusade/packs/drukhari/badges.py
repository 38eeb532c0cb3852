"""The Crusade Badges."""

from crusade.packs.drukhari import commorragh
from crusade.packs.drukhari.claims import DEEDS, TAKEOVERS_WON
from crusade.steps import Choices, Effects, Force

BADGES = Choices("drukhari-badges")

ELITE_TRAITS = ("kabalite-trueborn", "hekatrix-bloodbrides", "haemoxytes")


def earn_badges(force: Force) -> Effects:
    if any(card.holds(trait_id) for card in force.serving for trait_id in ELITE_TRAITS):
        yield DEEDS.add(force, "elite", "a Battle Trait")
    deeds = DEEDS.of(force)
    wins = force.results.count("win")
    power = commorragh.power_of(force, commorragh.YOU)
    is_feared = TAKEOVERS_WON.of(force) >= 2 and "elite" in deeds
    is_overlord = wins >= 10 and power >= 6 and "recruit" in deeds
    goals = {
        "dark-star-rising": wins >= 3 and power >= 2 and "disappointment" in deeds,
        "malevolent-master": wins >= 6 and power >= 4 and is_feared,
        "commorrite-overlord": is_overlord or "price-of-success" in deeds,
    }
    yield from BADGES.earn(force, goals)
