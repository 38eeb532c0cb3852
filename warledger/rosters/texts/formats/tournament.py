"""Lists under a fenced header: New Recruit's GW, WTC and WTC-compact texts, and ListForge's.

+++++++++++++++++++++++++++++++++++++++++++++++
+ FACTION KEYWORD: Xenos - Necrons
+ TOTAL ARMY POINTS: 155pts
+++++++++++++++++++++++++++++++++++++++++++++++
Char1: 1x Overlord (85 pts): Warlord, Voidscythe
"""

import re
from collections.abc import Sequence

from warledger.datasheets.names import normalise
from warledger.rosters.lines import TextLine
from warledger.rosters.roster import RosterError
from warledger.rosters.texts import header, layout, limits, prices
from warledger.rosters.texts.body import BodyReader
from warledger.rosters.texts.fields import names_the_faction
from warledger.rosters.texts.formats import listforge, official_app
from warledger.rosters.texts.parsed_list import ParsedList

_FENCE = re.compile(r"[+=_*-]{5,}|\+")


def read(lines: Sequence[TextLine]) -> ParsedList | None:
    faction_fields = [
        index for index, line in enumerate(lines) if ":" in line.text and names_the_faction(line)
    ]
    if not faction_fields:
        return None
    new_recruit_fields = [index for index in faction_fields if _is_new_recruits(lines[index])]
    if not (new_recruit_fields or layout.indexes_matching(_FENCE, lines)):
        return None

    header_start = faction_fields[0]
    start = header_start + layout.start_of_units(lines[header_start:])
    if any(index > start for index in new_recruit_fields):
        raise RosterError(limits.TWO_LISTS)
    # Players also put such a header on top of the official app's export.
    if not prices.mostly_abbreviated(lines[start:]) and (parsed := official_app.read(lines)):
        return parsed

    parsed = _read_body(lines[start:], is_new_recruits=bool(new_recruit_fields))
    parsed.add_unread_header(_take_any_list_title(parsed, lines[:header_start]))
    header.take_header(parsed, _take_any_list_title(parsed, lines[header_start:start]))
    return parsed


def _is_new_recruits(faction_field: TextLine) -> bool:
    return normalise(faction_field.text).startswith("factionkeyword")


def _read_body(lines: Sequence[TextLine], *, is_new_recruits: bool) -> ParsedList:
    if listforge.has_its_headings(lines):
        parsed = ParsedList()
        listforge.ListForgeReader(parsed).read(lines)
    else:
        parsed = ParsedList(counts_every_model=is_new_recruits, lists_models=is_new_recruits)
        BodyReader(parsed).read(lines)
    return parsed


def _take_any_list_title(parsed: ParsedList, lines: Sequence[TextLine]) -> list[TextLine]:
    """Take ListForge's title from among these lines, and return the others."""
    others = []
    for line in lines:
        if not listforge.take_list_title(parsed, line):
            others.append(line)
    return others
