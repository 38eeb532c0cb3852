"""Sections, as BattleScribe's text and New Recruit's Markdown share them."""

import re
from collections.abc import Sequence

from warledger.datasheets.names import normalise
from warledger.rosters.lines import Line
from warledger.rosters.roster import MAX_NAME
from warledger.rosters.texts import labels, syntax
from warledger.rosters.texts.body import Body
from warledger.rosters.texts.draft import Entry
from warledger.rosters.texts.labels import Label
from warledger.rosters.texts.titles import read_title

_WITHOUT_UNITS = {"configuration", "stratagems"}
_SETTINGS = ("battlesize", "showhide", "gametype", "forcedisposition", "detachmentcommandcost")
_POWER = re.compile(r"\[\d{1,4} ?PL\b[^\[\]]*")
_OTHER_COST = re.compile(r", (\d{1,2}[,.]\d{3}|\d{1,4}) ?(?!CP\b)[^\W\d]+\.?(?=,|$)")


def _points_beside(costs: str) -> int:
    """The points in `[6 PL, 1CP, 110 poeng`, whatever the word for them is."""
    return max((syntax.total_in(cost) or 0 for cost in _OTHER_COST.findall(costs)), default=0)


def _has_few_prices(line: Line) -> bool:
    """A setting has its own price and its choice's. More means that units have run into it."""
    return len(syntax.worded_prices(line.text)) <= 2


class SectionedBody(Body):
    holds_units = True
    _setting = ""

    def open_section(self, title: str) -> None:
        name = syntax.without_tags(title)
        self._setting = ""
        self.holds_units = normalise(name) not in _WITHOUT_UNITS
        self.keywords = labels.heading_keywords(name) or ()

    def heading(self, line: Line, below: Sequence[Line]) -> bool:
        if self._setting and self._take_choice(line):
            return True
        label, _, value = syntax.without_costs(line.content).partition(":")
        key = normalise(label)
        is_reference = not self.holds_units and key.endswith("reference")
        names_detachments = labels.meaning(key) is Label.DETACHMENT
        is_setting = names_detachments or key.startswith(_SETTINGS) or is_reference
        is_setting = is_setting and _has_few_prices(line)
        self._setting = key if is_setting else ""
        if names_detachments:
            self.draft.add_detachments(value)
        return is_setting

    def _take_choice(self, line: Line) -> bool:
        """Fuller styles write a setting's choice, and then its rules, on the lines beneath it."""
        text = syntax.undecorated(line.text)
        label, value = labels.labelled(text)
        if label not in (Label.WARGEAR, Label.RULES) and line.bullet not in (".", "•"):
            return False
        is_a_rule = label is Label.RULES or line.text.startswith(". .")
        is_a_detachment = labels.meaning(self._setting) is Label.DETACHMENT and not is_a_rule
        if is_a_detachment and not self.draft.detachments:
            self.draft.add_detachments(syntax.counted(value.partition(":")[0])[1])
        return label is Label.WARGEAR or not syntax.priced(text)

    def title(self, line: Line) -> Entry | None:
        if not self.holds_units:
            if not ((title := read_title(line.text)) and title.is_credible):
                if _has_few_prices(line) and not line.bullet:
                    self.draft.no_units.add(line)
                return None
            self.open_section("")  # the heading over the first units is missing
        if line.bullet == ".":
            return None
        power = _POWER.search(line.text)
        if power:
            self.draft.has_enhancements = False
        if not power or syntax.POINTS.search(line.text):
            return super().title(line)
        # Crusade lists of the 9th edition may give only a Power Rating.
        name, _, gear = syntax.without_costs(line.text).partition(":")
        if not 0 < len(name) <= MAX_NAME or line.bullet:
            return None
        entry = Entry(line, name, _points_beside(power[0]))
        self.add_gear(entry, line, gear)
        return entry
