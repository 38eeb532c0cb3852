"""Any other builder's text, and lists typed by hand: the datasheets show which lines are units."""

import re
from collections.abc import Sequence
from itertools import islice

from warledger.rosters import datasheets
from warledger.rosters.armies import is_known_detachment, named_faction
from warledger.rosters.catalogue import Faction
from warledger.rosters.lines import Line
from warledger.rosters.names import fold
from warledger.rosters.roster import MAX_UNITS
from warledger.rosters.texts import labels, syntax
from warledger.rosters.texts.body import Body
from warledger.rosters.texts.draft import Draft, refuse_a_second_list
from warledger.rosters.texts.fields import field
from warledger.rosters.texts.labels import Label
from warledger.rosters.texts.titles import Title, read_title, usual_style

_SEGMENT = re.compile(r" [-·•|/+] |[()\[\]:]|, | and ")
_UNIT_COUNT = re.compile(r"\d+ units?", re.IGNORECASE)
# Dearer than this, a line above the units that names no datasheet is the list's own title.
_DEAREST_UNKNOWN_UNIT = 450
_LONGEST_HEADER = 40


def read(lines: Sequence[Line]) -> Draft | None:
    start = start_of_units(lines)
    if start == len(lines):
        return None
    draft = Draft()
    Body(draft).read(lines[start:])
    labelled = [field(line)[0] for line in lines[:start][-_LONGEST_HEADER:]]
    has_fields = Label.FACTION in labelled or Label.DETACHMENT in labelled
    refuse_a_second_list([0, *(x for x in draft.unread if field(x)[0] is Label.FACTION)])
    take_header(draft, lines[:start], has_fields=has_fields)
    # Something must vouch for the text: a shopping list has prices too.
    known = sum(datasheets.is_known(entry.name) for entry in draft.entries)
    is_counted = any(entry.size and entry.points for entry in draft.entries)
    return draft if known or is_counted or has_fields or draft.faction else None


def start_of_units(lines: Sequence[Line]) -> int:
    """Where the first unit, or the heading over it, stands."""
    styles = (usual_style(lines), syntax.IN_BRACKETS)
    found = (
        (index, title)
        for index, line in enumerate(lines)
        if (title := read_title(line.text)) and title.style in styles and not _is_header(line)
    )
    titles = list(islice(found, MAX_UNITS))
    below = sum(title.points for _, title in titles if title.is_known)
    for index, title in titles:
        if not _is_the_lists_own(title, below, is_last=index == titles[-1][0]):
            while index and _is_heading(lines[index - 1]):
                index -= 1
            return index
    return len(lines)


def _is_header(line: Line) -> bool:
    if field(line)[0] not in (None, Label.LINK):
        return True
    segments = _segments(line.text)
    if segments and datasheets.is_known(segments[0]):
        return False
    return any(named_faction(text) or is_known_detachment(text) for text in segments)


def _is_the_lists_own(title: Title, known_points: int, *, is_last: bool) -> bool:
    if title.is_known or title.size or title.keywords is not None or is_last:
        return False
    return title.points > _DEAREST_UNKNOWN_UNIT or 0 < known_points <= title.points


def _is_heading(line: Line) -> bool:
    price = syntax.priced(line.text)
    return labels.heading_keywords(price.name if price else line.text) is not None


def take_header(draft: Draft, lines: Sequence[Line], *, has_fields: bool) -> None:
    """Read unlabelled lines by what they name. With no army named, they are only chatter."""
    unlabelled = [line for line in lines[-_LONGEST_HEADER:] if field(line)[0] is None]
    taken = {line for line in unlabelled if _take_army(draft, line)}
    if taken or has_fields:
        taken |= {line for line in unlabelled if _take_figures(draft, line)}
    draft.unread[:0] = [line for line in lines if line not in taken]


def _segments(text: str) -> list[str]:
    parts = _SEGMENT.split(syntax.plain_dashes(text))
    return list(filter(None, (syntax.undecorated(part).strip("+=*#─ ") for part in parts)))


def _take_army(draft: Draft, line: Line) -> bool:
    segments = _segments(line.text)
    factions = [f for f in map(named_faction, segments) if f and _could_field(f, draft)]
    for faction in factions:
        earlier = named_faction(draft.faction)
        if not (earlier and earlier.parent is faction):
            draft.faction = faction.name

    whole = syntax.without_tags(syntax.undecorated(line.text))
    if len(segments) > 1 and is_known_detachment(whole):
        segments = [whole]
    detachments = [text for text in segments if is_known_detachment(text)]
    if labels.DETACHMENT_POINTS.search(line.text) and not factions:
        detachments = [whole]
    if not factions and not draft.faction and detachments != [whole]:
        return False  # a sentence that mentions one
    for listed in detachments:
        draft.add_detachments(listed)
    if factions and not named_faction(segments[0]) and segments[0] not in detachments:
        draft.name = segments[0]
    return bool(factions or detachments)


def _could_field(faction: Faction, draft: Draft) -> bool:
    """An opponent's faction may be named above a list too."""
    names = [entry.name for entry in draft.entries if datasheets.is_known(entry.name)]
    return not names or any(datasheets.find(name, faction.name) for name in names)


def _take_figures(draft: Draft, line: Line) -> bool:
    segments = _segments(line.text)
    is_setting = [
        fold(text) in labels.BATTLE_SIZES | labels.DISPOSITIONS or _UNIT_COUNT.fullmatch(text)
        for text in segments
    ]
    total = syntax.total_in(line.text) if syntax.POINTS.search(line.text) else None
    title = read_title(line.text)
    if segments and is_setting[0] and "/" not in line.text:
        return True
    if total is None and title and title.points == sum(entry.points for entry in draft.entries):
        total = title.points
    if total is None:
        return False
    if draft.shortfall != 0:
        draft.points = total
    if title and not draft.name and not segments[0][0].isdecimal():
        draft.name = title.name
    return True
