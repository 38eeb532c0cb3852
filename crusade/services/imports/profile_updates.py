"""Bringing a card's stats and weapon profiles up to those of its unit in an imported file."""

from collections.abc import Iterable
from dataclasses import dataclass
from uuid import uuid4

from crusade.engine import facts
from crusade.models import OrderOfBattle
from crusade.services import stat_blocks
from crusade.services.imports.offers import PROFILES, Offer
from crusade.services.imports.unit_plans import UnitPlan
from crusade.services.ledger import Writer
from warledger.core.stats import MOST_WEAPONS, StatBlock
from warledger.datasheets.names import stem


@dataclass(frozen=True)
class ProfileUpdate:
    unit: UnitPlan
    on_the_card: StatBlock
    in_the_file: StatBlock

    @property
    def is_needed(self) -> bool:
        """What the file leaves out is no difference."""
        card = self.on_the_card
        file = self.in_the_file
        return not (
            file.edition == card.edition
            and file.stats in ((), card.stats)
            and set(file.weapon_profiles).issubset(card.weapon_profiles)
            and set(file.abilities) == set(card.abilities)
        )

    @property
    def offer(self) -> Offer:
        edition = self.in_the_file.edition
        whose = f"the file’s {edition} edition" if edition else "the file’s"
        text = f"Take {whose} stats and weapon profiles"
        if self.on_the_card.source == "player":
            text += ", in place of those that were typed"
        return Offer(PROFILES, text)

    def stage(self, writer: Writer, force: OrderOfBattle) -> None:
        card = self.unit.card
        block = stat_blocks.filled(self._with_what_the_file_lacks(), card.profile, force.faction)
        fact = facts.StatsEdited(id=uuid4(), force=force.pk, card=card.id, stat_block=block)
        writer.write(fact, f"{card.name} took its stats from an army list")

    def _with_what_the_file_lacks(self) -> StatBlock:
        """Within one edition, the card's own profiles are better than the library's."""
        card = self.on_the_card
        file = self.in_the_file
        if card.edition != file.edition:
            return file
        in_the_file = {stem(profile.weapon) for profile in file.weapon_profiles}
        others = [row for row in card.weapon_profiles if stem(row.weapon) not in in_the_file]
        whole = {
            "stats": file.stats or card.stats,
            "weapon_profiles": (*file.weapon_profiles, *others)[:MOST_WEAPONS],
        }
        return file.model_copy(update=whole)


def needed(force: OrderOfBattle, known_units: Iterable[UnitPlan]) -> list[ProfileUpdate]:
    """For the cards that show something other than the file does."""
    units = [unit for unit in known_units if unit.listed.unit.stat_block and not unit.waits]
    if not units:
        return []
    rows = force.cards.filter(pk__in=[unit.card.id for unit in units])
    shown = stat_blocks.shown(list(rows))
    updates = [
        ProfileUpdate(unit, shown[unit.card.id], unit.listed.unit.stat_block)
        for unit in units
        if unit.listed.unit.stat_block
    ]
    return [update for update in updates if update.is_needed]
