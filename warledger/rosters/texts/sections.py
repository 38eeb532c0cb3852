"""A body in sections, as BattleScribe's text and New Recruit's Markdown both have it."""

import re
from collections.abc import Iterable

from warledger.datasheets.names import normalise
from warledger.rosters.lines import TextLine
from warledger.rosters.roster import MAX_NAME
from warledger.rosters.texts import contents, counts, labels, prices
from warledger.rosters.texts.body import BodyReader
from warledger.rosters.texts.labels import Label
from warledger.rosters.texts.parsed_list import ParsedUnit
from warledger.rosters.texts.punctuation import undecorated, without_costs, without_tags
from warledger.rosters.texts.titles import is_credible_title

# These two hold normalised names.
_SECTIONS_WITHOUT_UNITS = {"configuration", "stratagems"}
_SETTINGS = ("battlesize", "showhide", "gametype", "forcedisposition", "detachmentcommandcost")
# The costs of the 9th edition, from the Power Level on: `[6 PL, 1CP, 110 poeng`.
_POWER_LEVEL = re.compile(r"\[\d{1,4} ?PL\b[^\[\]]*")
# `, 110 poeng` among those: a number, and any word but CP.
_COST_IN_ANY_LANGUAGE = re.compile(
    r", (?P<number>\d{1,2}[,.]\d{3}|\d{1,4}) ?(?!CP\b)[^\W\d]+\.?(?=,|$)"
)


class SectionReader(BodyReader):
    _section_has_units = True
    # The normalised label of the setting above, whose choice may follow.
    _setting = ""

    def open_section(self, title: str) -> None:
        name = without_tags(title)
        self._setting = ""
        self._section_has_units = normalise(name) not in _SECTIONS_WITHOUT_UNITS
        self.heading_keywords = labels.heading_keywords(name) or ()

    def take_heading(self, line: TextLine) -> bool:
        """A setting, such as `Battle Size: Strike Force`. A subclass takes its sections first."""
        if self._setting and self._take_choice(line):
            return True
        label, _, value = without_costs(line.content).partition(":")
        key = normalise(label)
        names_detachments = labels.meaning(key) is Label.DETACHMENT
        if names_detachments:
            self.parsed.add_detachments(value)

        is_a_reference = key.endswith("reference") and not self._section_has_units
        has_its_label = names_detachments or key.startswith(_SETTINGS) or is_a_reference
        is_a_setting = has_its_label and _has_few_prices(line)
        self._setting = key if is_a_setting else ""
        return is_a_setting

    def _take_choice(self, line: TextLine) -> bool:
        """Fuller exports write a setting's choice, and then its rules, on the lines beneath it."""
        text = undecorated(line.text)
        label, value = labels.labelled(text)
        if label not in (Label.WARGEAR, Label.RULES) and line.bullet not in (".", "•"):
            return False
        is_a_rule = label is Label.RULES or line.text.startswith(". .")
        is_a_detachment = labels.meaning(self._setting) is Label.DETACHMENT and not is_a_rule
        if is_a_detachment and not self.parsed.detachments:
            choice, _, _ = value.partition(":")
            self.parsed.add_detachments(counts.counted(choice).name)
        return label is Label.WARGEAR or not prices.bracketed(text)

    def read_unit(self, line: TextLine) -> ParsedUnit | None:
        if not self._section_has_units:
            if not is_credible_title(line.text):
                if _has_few_prices(line) and not line.bullet:
                    self.parsed.not_units.add(line)
                return None
            self.open_section("")  # the heading over the first units is missing
        if line.bullet == ".":
            return None

        if costs := _POWER_LEVEL.search(line.text):
            self.parsed.has_enhancements = False
            if not prices.has_points(line.text):
                return _unit_with_power_level(line, costs[0])
        return super().read_unit(line)


def total_of_forces(headings: Iterable[TextLine]) -> int | None:
    """The list's total, from the heading of each force."""
    return sum(prices.points_in(heading.text) or 0 for heading in headings) or None


def _unit_with_power_level(line: TextLine, costs: str) -> ParsedUnit | None:
    """A unit of the 9th edition, whose points are missing or have a word that we do not know."""
    name, _, gear = without_costs(line.text).partition(":")
    if not 0 < len(name) <= MAX_NAME or line.bullet:
        return None
    numbers = [prices.total_in(number) or 0 for number in _COST_IN_ANY_LANGUAGE.findall(costs)]
    unit = ParsedUnit(line, name, points=max(numbers, default=0))
    contents.add_gear(unit, line, gear)
    return unit


def _has_few_prices(line: TextLine) -> bool:
    """A setting has its own price and its choice's. More means that units have run into it."""
    return len(prices.worded(line.text)) <= 2
