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
    name = profile.datasheet
    keywords = profile.keywords
    if datasheet := datasheets.find_for_unit(name, faction, profile.faction_keywords):
        name = datasheet.name
        # An older list's keywords may lack some that the restrictions name.
        keywords += datasheet.keywords
    detachments = catalogue().detachments
    allowed = detachments.enhancements_for(army.name, name, keywords, profile.faction_keywords)
    return [Listing(enhancement, _bearers(force, enhancement.name)) for enhancement in allowed]


def _bearers(force: Force, name: str) -> list[Card]:
    return [
        card
        for card in force.serving
        if card.enhancement and normalise(card.enhancement.name) == normalise(name)
    ]
