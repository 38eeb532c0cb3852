"""Who may have an entry. `crusade.engine.eligibility` checks it."""

from functools import cached_property

from pydantic import Field

from crusade.engine.tables.base import MOST_PARTS, Keyworded, Keywords, Reference, Shift
from warledger.core.names import Name, RuleId


class Needs(Keyworded):
    """Every part that is given must hold. Where a whole army is asked, one of its units will do."""

    all_of: Keywords = Field((), title="All of these keywords", max_length=MOST_PARTS)
    any_of: Keywords = Field((), title="Any of these keywords", max_length=MOST_PARTS)
    none_of: Keywords = Field((), title="None of these keywords", max_length=MOST_PARTS)
    datasheets: tuple[Name, ...] = Field((), title="One of these datasheets", max_length=MOST_PARTS)
    # The id of the lowest rank.
    rank: Reference | None = Field(None, title="This rank or higher")
    factions: tuple[Name, ...] = Field((), title="One of these factions", max_length=MOST_PARTS)
    # For an Agenda or a Blessing: some unit of the army has one of these keywords, or none has.
    army_with: Keywords = Field((), max_length=MOST_PARTS)
    army_without: Keywords = Field((), max_length=MOST_PARTS)
    # For an Agenda or a Blessing: every unit of the army has one of these keywords.
    army_only: Keywords = Field((), title="Every unit has one of these", max_length=MOST_PARTS)
    # By the counter's id.
    at_least: dict[RuleId, Shift] = Field({}, max_length=MOST_PARTS)
    below: dict[RuleId, Shift] = Field({}, max_length=MOST_PARTS)
    # By the tracker's id: options, one of which it must hold. With none, it need only be set.
    trackers: dict[RuleId, tuple[RuleId, ...]] = Field({}, max_length=MOST_PARTS)
    # The ids of trackers that must not be set.
    unset: tuple[RuleId, ...] = Field((), max_length=MOST_PARTS)

    @cached_property
    def is_empty(self) -> bool:
        return not any(getattr(self, name) for name in type(self).model_fields)

    @property
    def asks_of_a_unit(self) -> bool:
        return any([self.all_of, self.any_of, self.none_of, self.datasheets, self.rank])


NO_NEEDS = Needs()
