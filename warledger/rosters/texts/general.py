"""Any other builder's text, and lists typed by hand: the datasheets show which lines are units."""

import re
from collections.abc import Sequence

from warledger import datasheets
from warledger.datasheets.catalogue import Faction, catalogue
from warledger.datasheets.names import normalise
from warledger.rosters.armies import is_known_detachment, named_faction
from warledger.rosters.lines import Line
from warledger.rosters.texts import labels, limits, syntax
from warledger.rosters.texts.body import Body
from warledger.rosters.texts.draft import Draft, Entry, refuse_a_further_list
from warledger.rosters.texts.fields import field, take_fields
from warledger.rosters.texts.labels import Label
from warledger.rosters.texts.models import is_wargear
from warledger.rosters.texts.titles import DEAREST_UNKNOWN_UNIT, Title, habit_of, read_title

_SEGMENT = re.compile(r" [-·•|/+] |[()\[\]:]|, | and ")
_PART = re.compile(r" [-·•|] ")
_RULES = "+=*#─ "
_PERSON = re.compile(r"\W*(?:Player|Team|Opponent|Vs\b|Nom d)", re.IGNORECASE)
_SMALLEST_ARMY = 900  # that no single unit is mistaken for
_CHEAPEST_UNIT = 20
_LONGEST_HEADER = 40


def read(lines: Sequence[Line]) -> Draft | None:
    start = start_of_units(lines)
    if start == len(lines):
        return None
    draft = Draft(lists_models=False)
    Body(draft).read(lines[start:])
    refuse_a_further_list(x for x in draft.unread if _repeats_the_faction(x, lines[:start]))
    take_header(draft, lines[:start])
    # Something must vouch for the text: a shopping list has prices too.
    known = sum(datasheets.is_known(entry.name) for entry in draft.entries)
    return (
        draft if known or draft.faction or any(map(_is_written_as_a_unit, draft.entries)) else None
    )


def _is_written_as_a_unit(entry: Entry) -> bool:
    is_armed = any(is_wargear(thing.name) for thing in entry.gear)
    return bool(entry.size or entry.has_role or is_armed) and entry.points >= _CHEAPEST_UNIT


def _repeats_the_faction(line: Line, header: Sequence[Line]) -> bool:
    labelled = (field(above)[0] for above in header[-_LONGEST_HEADER:])
    return field(line)[0] is Label.FACTION and Label.FACTION in labelled


def start_of_units(lines: Sequence[Line]) -> int:
    """Where the first unit, or the heading over it, stands."""
    styles = (habit_of(lines).style, syntax.IN_BRACKETS)
    titles = [
        (index, title)
        for index, line in enumerate(lines[: limits.MAX_UNREAD])
        if (title := read_title(line.text)) and title.style in styles and not _is_header(line)
    ]
    credible = [title.points for _, title in titles if title.is_credible]
    is_translated = len(credible) * 3 < len(titles)
    army = sum(title.points for _, title in titles[1:]) if is_translated else sum(credible)
    fields = map(field, lines[: limits.MAX_UNREAD])
    totals = {syntax.total_in(value) for label, value in fields if label is Label.TOTAL}
    for index, title in titles:
        is_counted_in = index == titles[-1][0] or army + title.points in totals
        has_contents = any(map(_is_contents, lines[index + 1 : index + 2]))
        if is_counted_in or has_contents or not _is_the_lists_own(title, army):
            while index and _is_heading(lines[index - 1]):
                index -= 1
            return index
    return len(lines)


def first_known_unit(lines: Sequence[Line], heading: int) -> int:
    """A paste that starts in the middle of a list has units above its first heading."""
    above = lines[: min(heading, limits.MAX_UNREAD)]
    titles = ((index, read_title(line.text)) for index, line in enumerate(above))
    found = (i for i, title in titles if title and (title.is_credible or _is_armed(title)))
    return next(found, heading)


def _is_armed(title: Title) -> bool:
    names = (name for listed in title.gear for _, name in syntax.series(listed))
    return any(labels.is_warlord(name) or catalogue().sounds_like_wargear(name) for name in names)


def _is_header(line: Line) -> bool:
    label = field(line)[0]
    if label is Label.WARLORD:
        return bool(line.bullet)  # a fenced header names a unit that is listed below
    if label not in (None, Label.LINK):
        return True
    segments = _segments(line.text)
    title = read_title(line.text)
    if (segments and datasheets.is_known(segments[0])) or (title and _is_armed(title)):
        return False
    return any(named_faction(text) or is_known_detachment(text) for text in segments)


def _is_the_lists_own(title: Title, army: int) -> bool:
    if title.size or title.keywords is not None or _is_armed(title):
        return False
    if title.is_credible:  # a list may be named after its favourite unit
        return title.points * 2 == army and title.points >= _SMALLEST_ARMY
    return title.points > DEAREST_UNKNOWN_UNIT or 0 < army <= title.points


def _is_contents(line: Line) -> bool:
    return syntax.counted(line.content)[0] is not None and read_title(line.text) is None


def _is_heading(line: Line) -> bool:
    price = syntax.priced(line.text)
    return labels.heading_keywords(price.name if price else line.text) is not None


def take_header(draft: Draft, lines: Sequence[Line]) -> None:
    """Read lines by their labels, then by what they name. With no army named, all is chatter."""
    draft.unread[:0] = lines
    take_fields(draft)
    unread = set(draft.unread)
    unlabelled = [line for line in lines[-_LONGEST_HEADER:] if line in unread]
    has_detachments = bool(draft.detachments)
    taken = {line for line in unlabelled if _take_army(draft, line, has_detachments)}
    if draft.faction or draft.detachments:
        taken |= {line for line in unlabelled if _take_figures(draft, line)}
    draft.unread = [line for line in draft.unread if line not in taken]


def _segments(text: str) -> list[str]:
    parts = _SEGMENT.split(syntax.plain_dashes(text))
    return list(filter(None, (syntax.undecorated(part).strip(_RULES) for part in parts)))


def _take_army(draft: Draft, line: Line, has_detachments: bool) -> bool:
    if _PERSON.match(line.text):
        return False
    segments = _segments(line.text)
    factions = [f for f in map(named_faction, segments) if f and _could_field(f, draft)]
    for faction in factions:
        earlier = named_faction(draft.faction)
        if earlier is None or faction.parent is earlier:
            draft.faction = faction.name
    if factions and not named_faction(segments[0]) and not is_known_detachment(segments[0]):
        draft.name = draft.name or segments[0]

    detachments = [] if has_detachments else _detachments(line.text, has_faction=bool(factions))
    for listed in detachments:
        draft.add_detachments(listed)
    return bool(factions or detachments)


def _detachments(text: str, *, has_faction: bool) -> list[str]:
    """Known names, and any name that has Detachment Points."""
    found = []
    for part in _PART.split(syntax.plain_dashes(text)):
        name = syntax.undecorated(syntax.without_tags(part)).strip(_RULES)
        name = name.removesuffix(" Detachment") if not is_known_detachment(name) else name
        is_costed = labels.DETACHMENT_POINTS.search(part) and not named_faction(name)
        if is_costed or is_known_detachment(name):
            found.append(name.rpartition(": ")[2])
        else:
            known = [segment for segment in _segments(part) if is_known_detachment(segment)]
            is_all = len(known) == len(_segments(name))
            found += known if has_faction or is_all else []
    return found


def _could_field(faction: Faction, draft: Draft) -> bool:
    """An opponent's faction may be named above a list too."""
    names = [entry.name for entry in draft.entries if datasheets.is_known(entry.name)]
    return not names or any(datasheets.find(name, faction.name) for name in names)


def _is_a_setting(text: str) -> bool:
    return normalise(text) in labels.BATTLE_SIZES | labels.DISPOSITIONS


def _take_figures(draft: Draft, line: Line) -> bool:
    segments = _segments(line.text)
    if segments and _is_a_setting(segments[0]) and "/" not in line.text:
        return True
    total = syntax.total_in(line.text) if syntax.POINTS.search(line.text) else None
    title = read_title(line.text)
    if total is None and title and title.points == draft.listed:
        total = title.points
    if total is None:
        return False
    if draft.points is None or total == draft.listed:
        draft.points = total
    if title and not draft.name and title.name[0].isalpha() and len(segments) <= 2:
        draft.name = title.name
    return True
