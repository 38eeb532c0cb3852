"""New Recruit's short text: a line a unit, with no header."""

from collections.abc import Sequence

from warledger.rosters import datasheets
from warledger.rosters.lines import Line
from warledger.rosters.official_app import labels
from warledger.rosters.roster import Roster
from warledger.rosters.texts import syntax
from warledger.rosters.texts.body import Body, heading_keywords, is_surely_a_unit, unit_title
from warledger.rosters.texts.draft import Draft
from warledger.rosters.texts.units import finish


def read(lines: Sequence[Line]) -> Roster | None:
    if any(labels.FOOTER.fullmatch(line.text) for line in lines):
        return None
    titles = [
        (index, entry, price)
        for index, line in enumerate(lines)
        if (entry := unit_title(line)) and (price := syntax.priced(line.text))
    ]
    units = [(i, price) for i, entry, price in titles if price.rest or is_surely_a_unit(entry)]
    if sum(price.abbreviated for _, price in units) * 2 <= len(units):
        return None
    start = units[0][0]
    if start and heading_keywords(lines[start - 1].text) is not None:
        start -= 1

    draft = Draft(unread=list(lines[:start]), counts_every_model=True)
    Body(draft).read(lines[start:])
    # With no header to vouch for it, the text must name a unit: a shopping list has prices too.
    if not any(entry.size or datasheets.is_known(entry.name) for entry in draft.entries):
        return None
    return finish(draft)
