"""Cutting the body of a list into units, by the grammar that all list builders share."""

import re
from collections.abc import Sequence
from dataclasses import replace

from warledger import datasheets
from warledger.rosters.lines import TextLine
from warledger.rosters.roster import MAX_UNITS, TOO_MANY_UNITS, RosterError
from warledger.rosters.texts import contents, counts, labels, layout, limits, prices
from warledger.rosters.texts.fields import read_field
from warledger.rosters.texts.labels import Label
from warledger.rosters.texts.models import DEAREST_WARGEAR, is_equipment, is_model_of
from warledger.rosters.texts.parsed_list import WARLORD, ParsedList, ParsedUnit, Part
from warledger.rosters.texts.punctuation import has_letters, is_only_punctuation, undecorated
from warledger.rosters.texts.titles import Title, read_title

_ROUND_BULLETS = ("•", "◦")
# Up to this, a number with no word for points is a size.
_LARGEST_SIZE = 20

_FOOTNOTE = re.compile(
    r"This Datasheet also has the (?P<keyword>[\w ]{1,40}) keyword\.?", re.IGNORECASE
)
# `Sam — Today at 9:41 PM` or `[21:41]`, where a chat has cut a long list into messages.
_CHAT_TIMESTAMP = re.compile(r".{0,70}\b\d{1,2}:\d\d(?: [AP]M)?\]?")
# `Painted by: Sam (mostly)`, with no number.
_PLAIN_LABEL = re.compile(r"[^\d:]+: [^\d…]+")
_END_OF_FIRST_NAME = re.compile(r"[,:]| and ")


def is_plain_title(line: TextLine) -> bool:
    """Whether a line is written as `Char1: 5x Name (100 pts)`, with no bullet."""
    title = read_title(line.text)
    return title is not None and not title.marker and title.style == prices.IN_BRACKETS


class BodyReader:
    """Reads the lines from the first unit or heading on, into a parsed list.

    A format overrides the public methods in which it differs. Each `take` method puts a line in
    the parsed list if it is of that kind, and says whether it was.
    """

    def __init__(self, parsed: ParsedList) -> None:
        self.parsed = parsed
        self.bullets = set(_ROUND_BULLETS)  # those that mark a unit's contents
        self.heading_keywords: tuple[str, ...] = ()  # of the last heading
        self.below: Sequence[TextLine] = ()  # the two lines after the one being read
        self._unit: ParsedUnit | None = None  # the one that further lines may belong to
        self._style = layout.TitleStyle()
        self._awaiting_footnote: list[ParsedUnit] = []

    def read(self, lines: Sequence[TextLine]) -> None:
        self.bullets |= layout.substitute_bullets(lines)
        self._style = layout.usual_title_style(lines)
        has_ended = False
        for index, line in enumerate(lines):
            self.below = lines[index + 1 : index + 3]
            if self.take_footer(line):
                has_ended = True
            elif has_ended:
                self.parsed.unread.append(line)
            else:
                self._read_line(line)

    def _read_line(self, line: TextLine) -> None:
        if is_only_punctuation(line.text):
            self._take_divider(line)
        elif self.take_heading(line):
            self._unit = None
        elif unit := self.read_unit(line):
            self._add_unit(unit)
        elif footnote := _FOOTNOTE.fullmatch(undecorated(line.text)):
            self._grant_by_footnote(footnote["keyword"])
        elif self._unit and self.take_detail(self._unit, line):
            self._unit.details.append(line)
            self._report_if_cut_short(line)
        else:
            self._leave_unread(line)

    def take_footer(self, line: TextLine) -> bool:
        """A line that ends the list."""
        return bool(labels.FOOTER.fullmatch(line.text))

    def take_heading(self, line: TextLine) -> bool:
        """A line that belongs to no unit, such as `CHARACTERS`, with or without a subtotal."""
        if not self.below:
            return False
        has_bullet = line.bullet in self.bullets
        if has_bullet and not read_title(self.below[0].text):
            return False
        subtotal = next(iter(prices.worded(line.text)), None)
        if subtotal and has_letters(subtotal.after):
            return False
        # `• Character` is said of the unit above it.
        if has_bullet and self._unit and not (subtotal or line.after_gap):
            return False

        name = subtotal.before if subtotal else line.text
        keywords = labels.heading_keywords(name)
        if keywords is None or datasheets.is_known(name):
            return False
        self.heading_keywords = keywords
        return True

    def read_unit(self, line: TextLine) -> ParsedUnit | None:
        """The unit that a line opens, if it is a title."""
        title = read_title(line.text)
        if not title or not self._is_priced_as_a_unit(title) or self._is_a_part(line, title):
            return None
        unit = ParsedUnit(
            line=line,
            name=title.name,
            points=title.points,
            size=title.size,
            keywords=title.role_keywords or (),
            has_role=title.has_role,
            is_linked=title.is_linked,
            notes=[", ".join(title.remarks)] if title.remarks else [],
        )
        for series in title.gear:
            contents.add_gear(unit, line, series)
        if title.has_footnote:
            self._awaiting_footnote.append(unit)
        return unit

    def take_detail(self, unit: ParsedUnit, line: TextLine) -> bool:
        """Any line that belongs to the unit above it."""
        text = undecorated(line.text)
        label, value = labels.labelled(text)
        if labels.is_warlord(text) or (label is Label.WARLORD and value.lower() in ("", "yes")):
            unit.gear.append(Part(line, 1, WARLORD))
        elif label is Label.ENHANCEMENT:
            unit.enhancements.append(Part(line, 1, value))
        elif label is Label.NOTE and not line.after_gap:
            unit.notes.append(value)
        elif label is Label.ROLE:
            _, _, role = value.removesuffix(")").partition("(")  # `Leader (Character)`
            unit.keywords = labels.heading_keywords(role) or unit.keywords
        elif label is Label.WARGEAR:
            contents.add_gear(unit, line, value)
            contents.arm_items_above(unit, line)
        elif label in (None, Label.MODELS) and (size := counts.size(value)):
            return _take_size(unit, line, size)
        elif label is Label.MODELS:
            return not value or self.take_contents(unit, replace(line, text=f"• {value}"))
        elif line.bullet and (keyword := contents.granted_keyword(text)):
            unit.granted.append(keyword)
        elif label not in (Label.LINK, Label.RULES):
            return read_field(line).label is None and self.take_contents(unit, line)
        return True

    def take_contents(self, unit: ParsedUnit, line: TextLine) -> bool:
        """A line of models or wargear, which has no label."""
        text = undecorated(line.text)
        if contents.MODELS_WITH_GEAR.fullmatch(text):
            contents.add_gear(unit, line, text)
            return True
        if not self.looks_like_contents(unit, line):
            return False
        contents.add_items(unit, line, text, counts_every_model=self.parsed.counts_every_model)
        return True

    def looks_like_contents(self, unit: ParsedUnit, line: TextLine) -> bool:
        """A line without the list's bullet could be a remark, so its words have to show it."""
        if line.bullet in self.bullets:
            return True
        text = undecorated(line.text)
        is_set_off = line.indent > unit.line.indent or text != line.text
        count, name = counts.loosely_counted(text) if is_set_off else counts.counted(text)
        if count and not name[0].islower():
            return True
        first_name = _END_OF_FIRST_NAME.split(text, maxsplit=1)[0]
        if not text[:1].isdecimal() and datasheets.is_known(first_name):
            return False
        return is_equipment(first_name, unit.name) or is_equipment(text, unit.name)

    def is_above_a_bulleted_unit(self) -> bool:
        if len(self.below) < 2:
            return False
        title, first_detail = self.below
        return is_plain_title(title) and bool(first_detail.bullet)

    def _is_priced_as_a_unit(self, title: Title) -> bool:
        if title.style == self._style.price:
            return title.points > _LARGEST_SIZE or title.style in prices.WORDED
        if title.style == prices.IN_WORDS:
            return title.is_known
        return title.style == prices.IN_BRACKETS

    def _is_a_part(self, line: TextLine, title: Title) -> bool:
        """Whether a priced line is a unit's wargear or models, and not a unit."""
        if title.is_linked or title.has_role:
            return False
        above = self._unit
        has_usual_marker = title.marker in ("", self._style.marker)
        if above is None or not above.is_surely_a_unit:
            return not (title.is_known or has_usual_marker)

        is_nested = line.indent > above.line.indent or line.bullet not in ("", above.line.bullet)
        is_its_model = is_model_of(title.name, above.name)
        if is_nested and is_its_model:
            return True
        if title.is_credible:
            return bool(title.size) and line.bullet in _ROUND_BULLETS and is_nested

        is_cheap = title.points <= DEAREST_WARGEAR and not line.after_gap
        stands_alone = bool(title.gear) or title.name.endswith("[Legends]")
        is_gear = is_equipment(title.name, above.name) and not (is_its_model or stands_alone)
        if is_cheap and not title.is_known and (is_nested or is_gear):
            return True
        return not has_usual_marker or (bool(line.bullet) and is_nested)

    def _add_unit(self, unit: ParsedUnit) -> None:
        if not unit.is_linked:
            unit.keywords = unit.keywords or self.heading_keywords
        self._unit = unit
        self.parsed.units.append(unit)
        if len(self.parsed.units) > MAX_UNITS:
            raise RosterError(TOO_MANY_UNITS)
        self._report_if_cut_short(unit.line)

    def _take_divider(self, line: TextLine) -> None:
        """A divider ends a unit, unless it underlines the title or is an empty bullet."""
        if self._unit and self._unit.details and len(line.text) > 2:
            self._unit = None

    def _grant_by_footnote(self, keyword: str) -> None:
        for unit in self._awaiting_footnote:
            unit.granted.append(keyword.upper())
        self._awaiting_footnote.clear()

    def _leave_unread(self, line: TextLine) -> None:
        """A remark typed inside a unit does not end it, but a heading or a damaged title does."""
        self.parsed.unread.append(line)
        if len(self.parsed.unread) > limits.MAX_UNREAD:
            raise RosterError(limits.TOO_MUCH_UNREAD)

        is_a_remark = line.bullet and not prices.bracketed(line.text)
        if is_a_remark or _CHAT_TIMESTAMP.fullmatch(line.text):
            return
        is_a_heading = line.text.isupper()
        if is_a_heading:
            self.heading_keywords = ()
        if line.after_gap or is_a_heading or _looks_like_a_title(line):
            self._unit = None

    def _report_if_cut_short(self, line: TextLine) -> None:
        if line.text.endswith("…"):
            self.parsed.unread.append(line)


def _take_size(unit: ParsedUnit, line: TextLine, size: int) -> bool:
    is_a_page_number = line.text.isdecimal()
    if is_a_page_number:
        return False
    # Under some models, a size is the name of an option.
    if not (unit.items or unit.models):
        unit.size = unit.size or size
    return True


def _looks_like_a_title(line: TextLine) -> bool:
    ends_like_one = line.text.endswith((")", "]", "…")) and not _PLAIN_LABEL.fullmatch(line.text)
    return ends_like_one or datasheets.is_known(line.text)
