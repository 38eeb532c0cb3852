"""Lists under a fenced header: New Recruit's GW, WTC and WTC-compact texts, and ListForge's."""

import re
from collections.abc import Sequence

from warledger.datasheets.names import normalise
from warledger.rosters.lines import Line
from warledger.rosters.texts import general, listforge, official_app, syntax
from warledger.rosters.texts.body import Body
from warledger.rosters.texts.draft import Draft, refuse_a_further_list
from warledger.rosters.texts.fields import field
from warledger.rosters.texts.labels import Label

_FENCE = re.compile(r"[+=_*-]{5,}|\+")


def read(lines: Sequence[Line]) -> Draft | None:
    marks = [index for index, line in enumerate(lines) if _names_the_faction(line)]
    if not marks:
        return None
    from_new_recruit = [index for index in marks if _is_new_recruits(lines[index])]
    if not from_new_recruit and not any(_FENCE.fullmatch(line.text) for line in lines):
        return None
    start = marks[0] + general.start_of_units(lines[marks[0] :])
    refuse_a_further_list(index for index in from_new_recruit if index > start)
    # Players also put such a header on top of the official app's export.
    if not syntax.mostly_abbreviated(lines[start:]) and (draft := official_app.read(lines)):
        return draft

    from_listforge = listforge.has_its_headings(lines[start:])
    draft = Draft(
        counts_every_model=bool(from_new_recruit) and not from_listforge,
        lists_models=bool(from_new_recruit) or from_listforge,
    )
    body = listforge.ListForgeBody(draft) if from_listforge else Body(draft)
    body.read(lines[start:])
    draft.unread[:0] = [line for line in lines[: marks[0]] if not listforge.take_title(draft, line)]
    header = [line for line in lines[marks[0] : start] if not listforge.take_title(draft, line)]
    general.take_header(draft, header)
    return draft


def _names_the_faction(line: Line) -> bool:
    return ":" in line.text and field(line)[0] is Label.FACTION


def _is_new_recruits(line: Line) -> bool:
    return normalise(line.text).startswith("factionkeyword")
