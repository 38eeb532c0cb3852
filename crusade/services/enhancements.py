"""The Enhancements that Renowned Heroes lists for a unit."""

from dataclasses import dataclass

from crusade.engine.state import Card, Force
from warledger import datasheets
from warledger.datasheets.catalogue import catalogue
from warledger.datasheets.detachments import DetachmentEnhancement
from warledger.datasheets.names import normalise


@dataclass(frozen=True)
class Listing:
    enhancement: DetachmentEnhancement
    # The units of the force that already have it.
    held_by: list[Card]


def listed_for(faction: str, force: Force, card: Card) -> list[Listing]:
    """The faction's Enhancements that the unit's keywords allow, by detachment."""
    army = datasheets.find_faction(faction)
    if army is None:
        return []
    profile = card.profile
    datasheet = datasheets.find(profile.datasheet, faction)
    # An older list's keywords may lack some that the restrictions name.
    keywords = [*profile.keywords, *(datasheet.keywords if datasheet else ())]
    allowed = catalogue().detachments.enhancements_for(
        army.name,
        datasheet.name if datasheet else profile.datasheet,
        keywords,
        profile.faction_keywords,
    )
    return [Listing(enhancement, _bearers(force, enhancement.name)) for enhancement in allowed]


def _bearers(force: Force, name: str) -> list[Card]:
    return [
        card
        for card in force.serving
        if card.enhancement and normalise(card.enhancement.name) == normalise(name)
    ]
