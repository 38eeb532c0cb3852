"""Sections, as BattleScribe's text and New Recruit's Markdown share them."""

import re
from collections.abc import Sequence

from warledger.rosters import datasheets
from warledger.rosters.lines import Line
from warledger.rosters.names import fold
from warledger.rosters.roster import MAX_NAME
from warledger.rosters.texts import labels, syntax
from warledger.rosters.texts.body import Body
from warledger.rosters.texts.draft import Entry

_WITHOUT_UNITS = {"configuration", "stratagems"}
_DETACHMENT = {"detachment", "detachments", "detachmentchoice"}
_SETTINGS = ("battlesize", "showhide", "gametype", "forcedisposition", "detachmentcommandcost")
_POWER = re.compile(r"\[\d{1,4} ?PL\b")


class SectionedBody(Body):
    holds_units = True

    def open_section(self, title: str) -> None:
        name = syntax.without_tags(title)
        self.holds_units = fold(name) not in _WITHOUT_UNITS
        self.keywords = labels.heading_keywords(name) or ()

    def heading(self, line: Line, below: Sequence[Line]) -> bool:
        label, _, value = syntax.without_costs(line.content).partition(":")
        key = fold(label)
        if key in _DETACHMENT:
            self.draft.add_detachments(value)
            return True
        return key.startswith(_SETTINGS) or (not self.holds_units and key.endswith("reference"))

    def title(self, line: Line) -> Entry | None:
        if not self.holds_units:
            if not datasheets.is_known(syntax.without_costs(line.text).partition(":")[0]):
                self.draft.no_units.add(line)
                return None
            self.open_section("")  # the heading over the first units is missing
        if line.bullet == ".":
            return None
        power = _POWER.search(line.text)
        if power:
            self.draft.has_enhancements = False
        if syntax.priced(line.text):
            return super().title(line)
        # Crusade lists of the 9th edition may give only a Power Rating.
        name, _, gear = syntax.without_costs(line.text).partition(":")
        if not 0 < len(name) <= MAX_NAME or not power or line.bullet:
            return None
        entry = Entry(line, name, 0)
        self.add_gear(entry, line, gear)
        return entry
