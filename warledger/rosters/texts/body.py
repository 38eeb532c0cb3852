"""Cutting the body of a list into entries, by the grammar that most builders share."""

import re
from collections.abc import Sequence

from warledger.rosters import datasheets
from warledger.rosters.catalogue import catalogue
from warledger.rosters.lines import Line
from warledger.rosters.names import fold
from warledger.rosters.official_app import labels
from warledger.rosters.roster import MAX_NAME, MAX_POINTS, MAX_UNITS, RosterError
from warledger.rosters.texts import syntax
from warledger.rosters.texts.draft import Draft, Entry, Gear, Item

# Every few characters may be another name to look up, so this bounds the work.
MAX_UNIT_TEXT = 1_000_000

_FOOTER = re.compile(
    r"(?:Created|Exported|Generated|Made|Built) (?:with|by|using) "
    r"(?:\[?BattleScribe|New ?Recruit|WarOrgan|List ?Forge|App Version).*",
    re.IGNORECASE,
)
_SLOT = re.compile(r"[A-Za-z]{2,5}\d{1,3}: ")
_WITH = re.compile(r"([1-9]\d{0,2}) with (.+)")
_ENHANCEMENT = re.compile(r"(?:E|Enhancements?): ?(.+)", re.IGNORECASE)
_NOTE = re.compile(r"(?:Custom )?Notes?: ?(.+)", re.IGNORECASE)
_LINK = re.compile(r"(?:Leading|Supporting|Attached to|Led by|Supported by):? [A-Z].*[^.?!]")
_KEYWORD_HEADINGS = {
    "epichero": ("EPIC HERO", "CHARACTER"),
    "hq": ("CHARACTER",),
    **{
        fold(word): (word,)
        for word in (
            *("INFANTRY", "MOUNTED", "BEAST", "SWARM", "MONSTER"),
            *("VEHICLE", "AIRCRAFT", "FORTIFICATION"),
        )
    },
    "other": (),
}


def heading_keywords(text: str) -> tuple[str, ...] | None:
    """What a known heading says of its units, or None for other text."""
    if len(text) > MAX_NAME or "(" in text:
        return None
    if (keyword := labels.heading_keyword(text)) is not None:
        return (keyword,) if keyword else ()
    key = fold(text).replace("heroes", "hero")
    return _KEYWORD_HEADINGS.get(key, _KEYWORD_HEADINGS.get(key.removesuffix("s")))


def unit_title(line: Line) -> Entry | None:
    """The entry that `Char1: 5x Name (100 pts): wargear` opens, less its wargear."""
    title = None if line.bullet else syntax.priced(line.text)
    if not title or title.added or title.rest[:1] not in ("", ":"):
        return None
    if _ENHANCEMENT.fullmatch(line.text) or _WITH.fullmatch(line.text):
        return None
    slot = _SLOT.match(title.name)
    size, name = syntax.counted(title.name[slot.end() if slot else 0 :])
    if not 0 < len(name) <= MAX_NAME or title.points > MAX_POINTS:
        return None
    return Entry(line, name, title.points, size)


def is_surely_a_unit(entry: Entry) -> bool:
    """`Might add a tank (150 pts)` is shaped like a unit, and has nothing else of one."""
    return bool(
        entry.size or entry.models or entry.items or entry.gear or entry.enhancements
    ) or datasheets.is_known(entry.name)


def _substitute_bullet(lines: Sequence[Line]) -> set[str]:
    """Chat apps swap the bullets, but a dash under the last of several units is a remark."""
    if not lines or any(line.bullet == "•" for line in lines):
        return set()
    first = [
        below.bullet
        for line, below in zip(lines, [*lines[1:], lines[-1]], strict=True)
        if (entry := unit_title(line)) and is_surely_a_unit(entry)
    ]
    return set(first[:-1] or first) - {"", "#", "+"}


class Body:
    """Reads lines into a draft. A format overrides the steps in which it differs."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.keywords: tuple[str, ...] = ()
        self.bullets = {"•", "◦"}
        self._characters = 0

    def read(self, lines: Sequence[Line]) -> None:
        self.bullets |= _substitute_bullet(lines)
        current = None
        for index, line in enumerate(lines):
            if self.is_footer(line):
                self.draft.unread += [x for x in lines[index + 1 :] if not self.is_footer(x)]
                return
            if self.heading(line, lines[index + 1 : index + 3]):
                current = None
            elif entry := self.title(line):
                current = self._open(entry)
            elif current and self._continue(current, line):
                current.details.append(line)
                self._measure(line)
            else:
                self.draft.unread.append(line)
                if line.after_gap or (not line.bullet and line.text.endswith((")", "]", "…"))):
                    current = None
        entries = self.draft.entries
        while len(entries) > 1 and not is_surely_a_unit(entries[-1]):
            remark = entries.pop()
            self.draft.unread += [remark.line, *remark.details]

    def is_footer(self, line: Line) -> bool:
        return bool(_FOOTER.fullmatch(line.text))

    def heading(self, line: Line, below: Sequence[Line]) -> bool:
        """Take a line that belongs to no unit, if it is one that the format writes."""
        if line.bullet or not below or (keywords := heading_keywords(line.text)) is None:
            return False
        self.keywords = keywords
        return True

    def title(self, line: Line) -> Entry | None:
        entry = unit_title(line)
        if entry and (title := syntax.priced(line.text)):
            self.add_gear(entry, line, title.rest.lstrip(": "))
        return entry

    def detail(self, entry: Entry, line: Line) -> bool:
        """Take a line of models or wargear, if this is one."""
        text = line.content
        if _WITH.fullmatch(text) or fold(text) in labels.WARLORD:
            self.add_gear(entry, line, text)
            return True
        count, name = syntax.counted(text)
        if not line.bullet and (count is None or not catalogue().sounds_like_wargear(name)):
            return False
        model, colon, gear = name.partition(":")
        if count and colon:
            entry.models.append(Gear(line, count, model))
            self.add_gear(entry, line, gear.strip(), each=count)
        else:
            entry.items.append(Item(line, count, name, line.indent + (line.bullet == "◦")))
        return True

    def add_gear(self, entry: Entry, line: Line, listed: str, each: int = 1) -> None:
        if match := _WITH.fullmatch(listed):
            each, listed = int(match[1]), match[2]
        entry.gear += [Gear(line, each * count, name) for count, name in syntax.series(listed)]

    def _open(self, entry: Entry) -> Entry:
        entry.keywords = self.keywords
        self.draft.entries.append(entry)
        if len(self.draft.entries) > MAX_UNITS:
            raise RosterError(f"The list has more than the limit of {MAX_UNITS:,} units.")
        self._measure(entry.line)
        return entry

    def _continue(self, entry: Entry, line: Line) -> bool:
        if line.bullet and line.bullet not in self.bullets:
            return False
        text = line.content
        if match := _ENHANCEMENT.fullmatch(text):
            entry.enhancements.append(Gear(line, 1, match[1]))
        elif (match := _NOTE.fullmatch(text)) and not line.after_gap:
            entry.notes.append(match[1])
        elif match := labels.ATTACHED_AS.fullmatch(text):
            entry.keywords = heading_keywords(match["role"] or "") or entry.keywords
        elif not _LINK.fullmatch(text):
            return self.detail(entry, line)
        return True

    def _measure(self, line: Line) -> None:
        self._characters += len(line.text)
        if self._characters > MAX_UNIT_TEXT:
            raise RosterError(
                f"The units take more than the limit of {MAX_UNIT_TEXT:,} characters."
            )
        if line.text.endswith("…"):  # cut short, so not all of it was read
            self.draft.unread.append(line)
