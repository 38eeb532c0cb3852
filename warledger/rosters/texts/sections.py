"""Sections, as BattleScribe's text and New Recruit's Markdown share them."""

import re
from collections.abc import Sequence

from warledger.rosters.lines import Line
from warledger.rosters.names import fold
from warledger.rosters.roster import MAX_NAME
from warledger.rosters.texts import syntax
from warledger.rosters.texts.body import Body, heading_keywords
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
        self.keywords = heading_keywords(name) or ()

    def heading(self, line: Line, below: Sequence[Line]) -> bool:
        label, _, value = syntax.without_costs(line.content).partition(":")
        key = fold(label)
        if key in _DETACHMENT:
            self.draft.add_detachments(value)
            return True
        return key.startswith(_SETTINGS) or (not self.holds_units and key.endswith("reference"))

    def title(self, line: Line) -> Entry | None:
        if line.bullet or not self.holds_units:
            return None
        power = _POWER.search(line.text)
        if power:
            self.draft.has_enhancements = False
        if syntax.priced(line.text):
            return super().title(line)
        # Crusade lists of the 9th edition may give only a Power Rating.
        name, _, gear = syntax.without_costs(line.text).partition(":")
        if not 0 < len(name) <= MAX_NAME or not power:
            return None
        entry = Entry(line, name, 0)
        self.add_gear(entry, line, gear)
        return entry
