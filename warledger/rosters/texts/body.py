"""Cutting the body of a list into entries, by the grammar that all builders share."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from warledger import datasheets
from warledger.datasheets.catalogue import catalogue
from warledger.rosters.lines import Line
from warledger.rosters.roster import MAX_UNITS, RosterError
from warledger.rosters.texts import labels, limits, syntax
from warledger.rosters.texts.draft import Draft, Entry, Gear, Item
from warledger.rosters.texts.fields import field
from warledger.rosters.texts.labels import Label
from warledger.rosters.texts.models import (
    DEAREST_WARGEAR,
    is_equipment,
    is_model_of,
    is_plainly_a_model,
    things_in,
)
from warledger.rosters.texts.titles import SAMPLE, Habit, Title, habit_of, read_title

_WITH = re.compile(r"([1-9]\d{0,2}) with (.+)")
_GRANT = re.compile(r".+ Keywords?: ([\w ]{1,40})|[^,]+ (Character)")
_FOOTNOTE = re.compile(r"This Datasheet also has the ([\w ]{1,40}) keyword\.?", re.IGNORECASE)
_CHAT_STAMP = re.compile(r".{0,70}\b\d{1,2}:\d\d(?: [AP]M)?\]?")
_PLAIN_LABEL = re.compile(r"[^\d:]+: [^\d…]+")
_SEVERAL = re.compile(r"(?: ?[,;·|+&]| and) (?=\d)")
_HOLDS = re.compile(
    r"(?P<model>[^,:]+?)(?: - | \(|(?P<prose> with | w/ )(?=.*(?:,| and )))(?P<gear>[^:]+?)\)?"
)
_LARGEST_SIZE = 20


def unit_title(line: Line) -> Entry | None:
    """The entry that a line opens if it is plainly a unit's: `Char1: 5x Name (100 pts)`."""
    title = read_title(line.text)
    if not title or title.marker or title.style != syntax.IN_BRACKETS:
        return None
    return _entry(line, title)


def _entry(line: Line, title: Title) -> Entry:
    return Entry(
        line=line,
        name=title.name,
        points=title.points,
        size=title.size,
        keywords=title.keywords or (),
        has_role=title.keywords is not None,
        linked=title.linked,
        notes=[", ".join(title.remarks)] if title.remarks else [],
    )


def _take_keyword(entry: Entry, text: str) -> bool:
    """A detachment can give a unit a keyword that its datasheet lacks."""
    if grant := _GRANT.fullmatch(text):
        entry.granted.append((grant[1] or grant[2]).upper())
    return grant is not None


def _may_count_models(entry: Entry, text: str) -> bool:
    """`4 Troopers` may, and `2 magma cutters` is the name of an option."""
    head = re.split(r":| with | \(| - ", text, maxsplit=1)[0]
    is_gear = "," in head or catalogue().sounds_like_wargear(head)
    return is_model_of(head, entry.name) or not is_gear


def _arms_a_model(entry: Entry, match: re.Match[str]) -> bool:
    """As in `4x Immortal (Gauss blaster)`, or `4 Troopers with Lasgun and Knife`."""
    if match["prose"] and not catalogue().sounds_like_wargear(match["model"]):
        return True
    return not syntax.size(match["gear"]) and is_model_of(match["model"], entry.name)


def _substitute_bullets(lines: Sequence[Line]) -> set[str]:
    """Chat apps swap the bullets, but a dash under the last of several units is a remark."""
    if any(line.bullet == "•" for line in lines):
        return set()
    sample = lines[:SAMPLE]
    found = [
        below.bullet
        for line, below in pairwise([*sample, *sample[-1:]])
        if (title := read_title(line.text)) and (title.is_known or title.size or title.keywords)
    ]
    return set(found[:-1] or found) - {"", "#"}


class Body:
    """Reads lines into a draft. A format overrides the steps in which it differs."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.keywords: tuple[str, ...] = ()
        self.bullets = {"•", "◦"}
        self.current: Entry | None = None
        self._habit = Habit()
        self._footnoted: list[Entry] = []

    def read(self, lines: Sequence[Line]) -> None:
        self.bullets |= _substitute_bullets(lines)
        self._habit = habit_of(lines)
        for index, line in enumerate(lines):
            if self.is_footer(line):
                self.draft.unread += [x for x in lines[index + 1 :] if not self.is_footer(x)]
                return
            if not any(map(str.isalnum, line.text)):
                self._take_rule(line)
            elif self.heading(line, lines[index + 1 : index + 3]):
                self.current = None
            elif entry := self.title(line):
                self._open(entry)
            elif self._take_footnote(line):
                pass
            elif self.current and self.take(self.current, line):
                self.current.details.append(line)
                self._show_if_cut(line)
            else:
                self._leave(line)

    def is_footer(self, line: Line) -> bool:
        return bool(labels.FOOTER.fullmatch(line.text))

    def heading(self, line: Line, below: Sequence[Line]) -> bool:
        """Take a line that belongs to no unit: a heading, with or without a subtotal."""
        if not below or (line.bullet in self.bullets and not read_title(below[0].text)):
            return False
        prices = syntax.worded_prices(line.text)
        if prices and any(map(str.isalpha, prices[0].rest)):
            return False
        name = prices[0].name if prices else line.text
        keywords = labels.heading_keywords(name)
        if keywords is None or datasheets.is_known(name) or self._is_a_tag(line, prices):
            return False
        self.keywords = keywords
        return True

    def title(self, line: Line) -> Entry | None:
        title = read_title(line.text)
        if not title or not self._is_priced_as_a_unit(title) or self._is_a_part(line, title):
            return None
        entry = _entry(line, title)
        if title.footnoted:
            self._footnoted.append(entry)
        for listed in title.gear:
            self.add_gear(entry, line, listed)
        return entry

    def detail(self, entry: Entry, line: Line) -> bool:
        """Take a line of models or wargear, if this is one."""
        text = syntax.undecorated(line.text)
        if _WITH.fullmatch(text):
            self.add_gear(entry, line, text)
            return True
        if not self.is_contents(entry, line):
            return False
        for part in self._parts(entry, text):
            self._add_item(entry, line, part)
        return True

    def add_gear(self, entry: Entry, line: Line, listed: str, each: int = 1) -> None:
        if match := _WITH.fullmatch(listed):
            each = int(match[1])
            listed = match[2]
        for count, name in things_in(listed):
            if not _take_keyword(entry, name):
                entry.gear.append(Gear(line, each * count, name))

    def _is_a_tag(self, line: Line, prices: Sequence[syntax.Priced]) -> bool:
        """`• Character` is said of the unit above it."""
        return bool(self.current and line.bullet in self.bullets and not (prices or line.after_gap))

    def _is_priced_as_a_unit(self, title: Title) -> bool:
        if title.style == self._habit.style:
            return title.points > _LARGEST_SIZE or title.style in syntax.WORDED
        if title.style == syntax.IN_WORDS:
            return title.is_known
        return title.style == syntax.IN_BRACKETS

    def _is_a_part(self, line: Line, title: Title) -> bool:
        """Whether a priced line is a unit's wargear or models, and not a unit."""
        if title.linked or title.keywords is not None:
            return False
        above = self.current
        is_marked_as_usual = title.marker in ("", self._habit.marker)
        if above is None or not above.is_surely_a_unit:
            return not (title.is_known or is_marked_as_usual)
        is_beneath = line.indent > above.line.indent or line.bullet not in ("", above.line.bullet)
        is_own_model = is_model_of(title.name, above.name)
        if is_beneath and is_own_model:
            return True
        if title.is_credible:
            return bool(title.size) and line.bullet in ("•", "◦") and is_beneath
        is_cheap = title.points <= DEAREST_WARGEAR and not line.after_gap
        stands_alone = bool(title.gear) or title.name.endswith("[Legends]")
        is_gear = is_equipment(title.name, above.name) and not (is_own_model or stands_alone)
        if is_cheap and not title.is_known and (is_beneath or is_gear):
            return True
        return not is_marked_as_usual or bool(line.bullet and is_beneath)

    def _open(self, entry: Entry) -> None:
        if not entry.linked:
            entry.keywords = entry.keywords or self.keywords
        self.current = entry
        self.draft.entries.append(entry)
        if len(self.draft.entries) > MAX_UNITS:
            raise RosterError(limits.TOO_MANY_UNITS)
        self._show_if_cut(entry.line)

    def _take_rule(self, line: Line) -> None:
        """A rule ends a unit, unless it underlines the title or is an empty bullet."""
        if self.current and self.current.details and len(line.text) > 2:
            self.current = None

    def _take_footnote(self, line: Line) -> bool:
        if not (match := _FOOTNOTE.fullmatch(syntax.undecorated(line.text))):
            return False
        while self._footnoted:
            self._footnoted.pop().granted.append(match[1].upper())
        return True

    def take(self, entry: Entry, line: Line) -> bool:
        """Take any line that belongs to the unit above it."""
        text = syntax.undecorated(line.text)
        label, value = labels.labelled(text)
        if labels.is_warlord(text) or (label is Label.WARLORD and value.lower() in ("", "yes")):
            entry.gear.append(Gear(line, 1, "Warlord"))
        elif label is Label.ENHANCEMENT:
            entry.enhancements.append(Gear(line, 1, value))
        elif label is Label.NOTE and not line.after_gap:
            entry.notes.append(value)
        elif label is Label.ROLE:
            role = value.partition("(")[2].removesuffix(")")
            entry.keywords = labels.heading_keywords(role) or entry.keywords
        elif label is Label.WARGEAR:
            self._arm(entry, line, value)
        elif size := syntax.size(value if label in (None, Label.MODELS) else ""):
            return self._take_size(entry, line, size)
        elif label is Label.MODELS:
            return not value or self.detail(entry, replace(line, text=f"• {value}"))
        elif line.bullet and _take_keyword(entry, text):
            pass
        elif label not in (Label.LINK, Label.RULES):
            return field(line)[0] is None and self.detail(entry, line)
        return True

    def _take_size(self, entry: Entry, line: Line, size: int) -> bool:
        """A number alone is a page number, and a size under some models is an option's name."""
        if line.text.isdecimal():
            return False
        if not (entry.items or entry.models):
            entry.size = entry.size or size
        return True

    def _arm(self, entry: Entry, line: Line, listed: str) -> None:
        """A line of weapons belongs to the models that are listed right above it."""
        self.add_gear(entry, line, listed)
        for back in range(1, len(entry.items) + 1):
            item = entry.items[-back]
            if item.line.number != line.number - back or (back > 1 and not item.count):
                break
            entry.items[-back] = replace(item, armed=True)

    def is_contents(self, entry: Entry, line: Line) -> bool:
        """A line without the list's bullet could as well be a remark."""
        if line.bullet in self.bullets:
            return True
        text = syntax.undecorated(line.text)
        is_set_off = line.indent > entry.line.indent or text != line.text
        count, name = syntax.plainly_counted(text) if is_set_off else syntax.counted(text)
        if count and not name[0].islower():
            return True
        first = re.split("[,:]| and ", text, maxsplit=1)[0]
        if not text[:1].isdecimal() and datasheets.is_known(first):
            return False
        return is_equipment(first, entry.name) or is_equipment(text, entry.name)

    def _parts(self, entry: Entry, text: str) -> list[str]:
        """`1x Sergeant, 4x Marine` is two kinds of model, and other lines are one item."""
        parts = _SEVERAL.split(text)
        if ":" in text or not all(is_model_of(part, entry.name) for part in parts):
            return [text]
        return parts

    def _add_item(self, entry: Entry, line: Line, text: str) -> None:
        count, name = syntax.counted(text)
        if count is None and not self.draft.counts_every_model and _may_count_models(entry, text):
            count, name = syntax.plainly_counted(text)
        if (match := _HOLDS.fullmatch(name)) and _arms_a_model(entry, match):
            name = f"{match['model']}: {match['gear'].replace(' and ', ', ')}"
        holder, colon, gear = name.partition(":")
        if count and colon and is_plainly_a_model(holder, entry.name):
            entry.models.append(Gear(line, count, holder))
            self.add_gear(entry, line, gear.strip(), each=count)
        elif colon and (count or is_model_of(holder, entry.name)):
            entry.items.append(Item(line, count, holder, line.indent, armed=True))
            self.add_gear(entry, line, gear.strip(), each=count or 1)
        else:
            entry.items.append(Item(line, count, name, line.indent + (line.bullet == "◦")))

    def _leave(self, line: Line) -> None:
        """A remark typed inside a unit does not end it, but a heading or a damaged title does."""
        self.draft.unread.append(line)
        if len(self.draft.unread) > limits.MAX_UNREAD:
            raise RosterError(limits.TOO_MUCH_UNREAD)
        if (line.bullet and not syntax.priced(line.text)) or _CHAT_STAMP.fullmatch(line.text):
            return
        is_a_heading = line.text.isupper()
        is_closed = line.text.endswith((")", "]", "…")) and not _PLAIN_LABEL.fullmatch(line.text)
        is_a_title = is_closed or datasheets.is_known(line.text)
        if line.after_gap or is_a_heading or is_a_title:
            self.current = None
        if is_a_heading:
            self.keywords = ()

    def _show_if_cut(self, line: Line) -> None:
        if line.text.endswith("…"):
            self.draft.unread.append(line)
