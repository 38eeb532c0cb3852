"""ListForge's text, whose headings end in a colon.

My list - Necrons - Awakened Dynasty (155 Points)
Battleline:
Immortals (70 pts)
  • 5x Immortal
"""

import re
from collections.abc import Sequence

from warledger.datasheets.names import normalise
from warledger.rosters.armies import named_faction
from warledger.rosters.lines import TextLine
from warledger.rosters.roster import RosterError
from warledger.rosters.texts import header, labels, layout, limits, prices
from warledger.rosters.texts.body import BodyReader, is_plain_title
from warledger.rosters.texts.parsed_list import ParsedList, faction_in_path
from warledger.rosters.texts.punctuation import plain_dashes

_SHARE_LINK = re.compile(r"https?://(?:[\w-]+\.)?list-?forge\S*", re.IGNORECASE)


def read(lines: Sequence[TextLine]) -> ParsedList | None:
    first_heading = next((index for index, line in enumerate(lines) if _is_heading(line)), None)
    if first_heading is None:
        return None
    list_titles = [index for index, line in enumerate(lines) if _list_title(line)]
    if not (list_titles or prices.mostly_abbreviated(lines[first_heading:])):
        return None
    titles_above = [index for index in list_titles if index < first_heading]
    titles_below = [index for index in list_titles if index >= first_heading]
    if any(has_its_headings(lines[index : index + 3]) for index in titles_below):
        raise RosterError(limits.TWO_LISTS)

    start = titles_above[-1] + 1 if titles_above else layout.first_known_unit(lines, first_heading)
    parsed = ParsedList()
    ListForgeReader(parsed).read(lines[start:])

    header_lines = [line for line in lines[:start] if not _SHARE_LINK.fullmatch(line.text)]
    if titles_above and take_list_title(parsed, header_lines[-1]):
        parsed.add_unread_header(header_lines[:-1])
    else:
        header.take_header(parsed, header_lines)
    return parsed


def has_its_headings(lines: Sequence[TextLine]) -> bool:
    return any(map(_is_heading, lines))


def _is_heading(line: TextLine) -> bool:
    return line.text.endswith(":") and not line.bullet and labels.is_heading(line.text)


def _list_title(line: TextLine) -> prices.Price | None:
    price = prices.bracketed(plain_dashes(line.text))
    if price and not price.is_abbreviated and price.before.count(" - ") > 1:
        return price
    return None


def take_list_title(parsed: ParsedList, line: TextLine) -> bool:
    """Take `name - faction - disposition - detachments (N Points)`, if the line is that."""
    price = _list_title(line)
    if price is None:
        return False
    *parts, detachments = price.before.split(" - ")
    if len(parts) > 2 and normalise(parts[-1]) in labels.DISPOSITIONS:
        parts.pop()
    faction_at = _index_of_faction(parts)
    parsed.name = " - ".join(parts[:faction_at])
    parsed.faction = faction_in_path(parts[faction_at])
    parsed.points = price.points
    parsed.add_detachments(detachments)
    return True


def _index_of_faction(parts: Sequence[str]) -> int:
    """Sought from the right, because the list's name may hold dashes or a faction's name."""
    last = len(parts) - 1
    for index in range(last, 0, -1):
        if named_faction(parts[index]):
            return index
    return last


class ListForgeReader(BodyReader):
    def take_heading(self, line: TextLine) -> bool:
        if _SHARE_LINK.fullmatch(line.text) or super().take_heading(line):
            return True
        # A heading that we have no word for.
        is_shaped_like_one = line.text.endswith(":") and not line.bullet
        if is_shaped_like_one and self.is_above_a_bulleted_unit() and not is_plain_title(line):
            self.heading_keywords = ()
            return True
        return False
