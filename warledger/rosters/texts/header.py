"""The lines above the units, for a format that puts them in no fixed order."""

import re
from collections.abc import Sequence

from warledger import datasheets
from warledger.datasheets.catalogue import Faction
from warledger.datasheets.names import normalise
from warledger.rosters.armies import is_known_detachment, named_faction, named_factions
from warledger.rosters.lines import TextLine
from warledger.rosters.texts import labels, prices
from warledger.rosters.texts.fields import take_fields
from warledger.rosters.texts.parsed_list import ParsedList
from warledger.rosters.texts.punctuation import plain_dashes, undecorated, without_tags
from warledger.rosters.texts.titles import read_title

LONGEST_HEADER = 40

# `My list - Necrons (Awakened Dynasty), 2000 pts` has two parts, and four segments.
_PART_SEPARATOR = re.compile(r" [-·•|] ")
_SEGMENT_SEPARATOR = re.compile(r" [-·•|/+] |[()\[\]:]|, | and ")
_BORDER = "+=*#─ "
# `Player: Sam`, `Vs Orks` or `Nom du joueur`.
_ABOUT_A_PERSON = re.compile(r"\W*(?:Player|Team|Opponent|Vs\b|Nom d)", re.IGNORECASE)


def take_header(parsed: ParsedList, lines: Sequence[TextLine]) -> None:
    """Read the lines by their labels, and then by what they name. Call it after reading the units.

    Numbers count only once an army is named, since any other text may have a price in it.
    """
    parsed.add_unread_header(list(lines))
    take_fields(parsed)
    unread = set(parsed.unread)
    unlabelled = [line for line in lines[-LONGEST_HEADER:] if line in unread]

    taken = set()
    needs_detachments = not parsed.detachments
    for line in unlabelled:
        if _take_army(parsed, line, needs_detachments=needs_detachments):
            taken.add(line)
    if parsed.faction or parsed.detachments:
        for line in unlabelled:
            if _is_a_setting(line) or _take_total(parsed, line):
                taken.add(line)
    parsed.unread = [line for line in parsed.unread if line not in taken]


def split_segments(text: str) -> list[str]:
    pieces = _SEGMENT_SEPARATOR.split(plain_dashes(text))
    segments = [undecorated(piece).strip(_BORDER) for piece in pieces]
    return [segment for segment in segments if segment]


def _take_army(parsed: ParsedList, line: TextLine, *, needs_detachments: bool) -> bool:
    """Take any faction and detachments that the line names, and the list's name before them."""
    if _ABOUT_A_PERSON.match(line.text):
        return False
    segments = split_segments(line.text)
    factions = [faction for faction in named_factions(segments) if _could_field(faction, parsed)]
    for faction in factions:
        earlier = named_faction(parsed.faction)
        if earlier is None or faction.parent is earlier:
            parsed.faction = faction.name
    if factions and not named_faction(segments[0]) and not is_known_detachment(segments[0]):
        parsed.name = parsed.name or segments[0]

    detachments = _detachments(line.text, has_faction=bool(factions)) if needs_detachments else []
    for series in detachments:
        parsed.add_detachments(series)
    return bool(factions or detachments)


def _could_field(faction: Faction, parsed: ParsedList) -> bool:
    """Whether any of the units is the faction's. An opponent's may be named above a list too."""
    names = [unit.name for unit in parsed.units if unit.is_known]
    return not names or any(datasheets.find(name, faction.name) for name in names)


def _detachments(text: str, *, has_faction: bool) -> list[str]:
    """Known names, and any name that has Detachment Points."""
    found = []
    for part in _PART_SEPARATOR.split(plain_dashes(text)):
        name = undecorated(without_tags(part)).strip(_BORDER)
        if not is_known_detachment(name):
            name = name.removesuffix(" Detachment")

        has_detachment_points = labels.DETACHMENT_POINTS.search(part) and not named_faction(name)
        if has_detachment_points or is_known_detachment(name):
            _, _, unlabelled = name.rpartition(": ")
            found.append(unlabelled)
            continue

        known = [segment for segment in split_segments(part) if is_known_detachment(segment)]
        names_nothing_else = len(known) == len(split_segments(name))
        if has_faction or names_nothing_else:
            found += known
    return found


def _is_a_setting(line: TextLine) -> bool:
    """A battle size or a disposition. With a slash, as in `1995/2000`, it has the total too."""
    segments = split_segments(line.text)
    if not segments or "/" in line.text:
        return False
    return normalise(segments[0]) in labels.BATTLE_SIZES | labels.DISPOSITIONS


def _take_total(parsed: ParsedList, line: TextLine) -> bool:
    """Take the total, and the list's name if the line is like `My list (1995 pts)`."""
    title = read_title(line.text)
    total = prices.total_in(line.text) if prices.has_points(line.text) else None
    if total is None and title and title.points == parsed.unit_points:
        total = title.points
    if total is None:
        return False

    if parsed.points is None or total == parsed.unit_points:
        parsed.points = total
    if title and title.name[0].isalpha() and len(split_segments(line.text)) <= 2:
        parsed.name = parsed.name or title.name
    return True
