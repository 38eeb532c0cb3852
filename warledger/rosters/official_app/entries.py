"""The body of an export, cut into one entry a unit."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from warledger.rosters import datasheets
from warledger.rosters.catalogue import catalogue
from warledger.rosters.lines import Line
from warledger.rosters.names import fold
from warledger.rosters.official_app import labels
from warledger.rosters.roster import MAX_NAME, MAX_POINTS, MAX_UNITS, RosterError


@dataclass
class Entry:
    line: Line
    title: labels.Priced
    keyword: str  # from the heading above
    details: list[Line] = field(default_factory=list)

    @property
    def has_unbulleted_items(self) -> bool:
        items = [line for line in self.details if labels.COUNTED.fullmatch(line.content)]
        return any(above.bullet and not below.bullet for above, below in pairwise(items))


def split_entries(lines: Sequence[Line]) -> tuple[list[Entry], list[Line]]:
    """The entries, and the lines that belong to none."""
    footer = next((i for i, line in enumerate(lines) if labels.FOOTER.fullmatch(line.text)), None)
    _refuse_a_second_list(lines)
    entries: list[Entry] = []
    unread: list[Line] = []
    current = None
    keyword = ""

    for line in lines[:footer]:
        title = None if line.bullet else labels.priced(line.text)
        if title and 0 < len(title.name) <= MAX_NAME and title.points <= MAX_POINTS:
            current = Entry(line, title, keyword)
            entries.append(current)
            if len(entries) > MAX_UNITS:
                raise RosterError(f"The list has more than the limit of {MAX_UNITS:,} units.")
        elif not line.bullet and (heading := labels.heading_keyword(line.text)) is not None:
            current, keyword = None, heading
        elif current and not title and _continues(current, line):
            current.details.append(line)
        else:
            unread.append(line)
            current = None
            if line.text.isupper():  # a heading that we do not know
                keyword = ""

    if footer is not None:
        return entries, [*unread, *lines[footer + 1 :]]
    while len(entries) > 1 and _is_remark(entries[-1]):
        remark = entries.pop()
        unread += [remark.line, *remark.details]
    # A remark such as `2x wins so far`, typed straight under the last unit.
    last = entries[-1].details if entries else []
    while last and _is_chatter(last[-1]):
        unread.append(last.pop())
    return entries, unread


def _is_chatter(line: Line) -> bool:
    if match := labels.COUNTED.fullmatch(line.text):
        return not line.indent and not catalogue().sounds_like_wargear(match["name"])
    return not (_is_detail(line) or (line.bullet and ": " in line.text))


def _refuse_a_second_list(lines: Sequence[Line]) -> None:
    titles = (labels.priced(line.text) for line in lines)
    if any(title and title.is_battle_size for title in titles):
        raise RosterError("The text holds more than one army list. Import them one at a time.")


def _continues(entry: Entry, line: Line) -> bool:
    single_spaced = entry.details and not entry.details[0].after_gap
    if single_spaced and line.after_gap:
        return line.bullet in ("•", "◦")
    return bool(line.bullet) or _is_detail(line) or _is_aside(line)


def _is_detail(line: Line) -> bool:
    patterns = (labels.COUNTED, labels.ENHANCEMENT, labels.ATTACHED_AS)
    return any(p.fullmatch(line.content) for p in patterns) or fold(line.text) in labels.WARLORD


def _is_aside(line: Line) -> bool:
    """A note typed inside an entry, as opposed to a heading or a damaged title that ends it."""
    return not (line.after_gap or line.text.isupper() or line.text.endswith((")", "…")))


def _is_remark(entry: Entry) -> bool:
    """With no footer to end the list, `Might add a tank (150 points)` is shaped like a unit."""
    return not any(map(_is_detail, entry.details)) and not datasheets.is_known(entry.title.name)
