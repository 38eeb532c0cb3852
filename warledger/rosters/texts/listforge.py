"""ListForge's text: `name - faction - detachment (N Points)`, and headings that end in a colon."""

import re
from collections.abc import Sequence

from warledger.datasheets.names import normalise
from warledger.rosters.armies import named_faction
from warledger.rosters.lines import Line
from warledger.rosters.texts import general, labels, syntax
from warledger.rosters.texts.body import Body, unit_title
from warledger.rosters.texts.draft import Draft, faction_in_path, refuse_a_further_list

_LINK = re.compile(r"https?://(?:[\w-]+\.)?list-?forge\S*", re.IGNORECASE)


class ListForgeBody(Body):
    def heading(self, line: Line, below: Sequence[Line]) -> bool:
        if _LINK.fullmatch(line.text):
            return True
        if super().heading(line, below):
            return True
        above_a_unit = len(below) == 2 and unit_title(below[0]) and below[1].bullet
        if line.bullet or not above_a_unit or not line.text.endswith(":") or unit_title(line):
            return False
        self.keywords = ()
        return True


def has_its_headings(lines: Sequence[Line]) -> bool:
    return any(map(_is_heading, lines))


def read(lines: Sequence[Line]) -> Draft | None:
    titles = [index for index, line in enumerate(lines) if _title(line)]
    heading = next((i for i, line in enumerate(lines) if _is_heading(line)), None)
    if heading is None or not (titles or syntax.mostly_abbreviated(lines[heading:])):
        return None
    above = [index for index in titles if index < heading]
    refuse_a_further_list(i for i in titles[len(above) :] if has_its_headings(lines[i : i + 3]))
    start = above[-1] + 1 if above else general.first_known_unit(lines, heading)

    header = [line for line in lines[:start] if not _LINK.fullmatch(line.text)]
    draft = Draft()
    ListForgeBody(draft).read(lines[start:])
    if above and take_title(draft, header[-1]):
        draft.unread[:0] = header[:-1]
    else:
        general.take_header(draft, header)
    return draft


def _is_heading(line: Line) -> bool:
    return (
        line.text.endswith(":")
        and not line.bullet
        and labels.heading_keywords(line.text) is not None
    )


def _title(line: Line) -> syntax.Priced | None:
    title = syntax.priced(syntax.plain_dashes(line.text))
    return title if title and not title.abbreviated and title.name.count(" - ") > 1 else None


def take_title(draft: Draft, line: Line) -> bool:
    if not (title := _title(line)):
        return False
    *parts, detachments = title.name.split(" - ")
    if len(parts) > 2 and normalise(parts[-1]) in labels.DISPOSITIONS:
        parts.pop()
    # The name may hold dashes or a faction's name, so the faction is sought from the right.
    last = len(parts) - 1
    at = next((index for index in range(last, 0, -1) if named_faction(parts[index])), last)
    draft.name = " - ".join(parts[:at])
    draft.faction = faction_in_path(parts[at])
    draft.points = title.points
    draft.add_detachments(detachments)
    return True
