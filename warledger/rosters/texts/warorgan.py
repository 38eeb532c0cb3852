"""WarOrgan's text: `Battle Size:` under the title, and wargear in running prose."""

import re
from collections.abc import Sequence

from warledger import datasheets
from warledger.datasheets.names import split_series
from warledger.rosters.armies import named_faction
from warledger.rosters.lines import Line
from warledger.rosters.texts import labels, syntax
from warledger.rosters.texts.body import Body, unit_title
from warledger.rosters.texts.draft import Draft, Entry, Gear, faction_in_path, refuse_a_second_list
from warledger.rosters.texts.models import Models, is_wargear

_SIZE = re.compile(r"Battle Size: ", re.IGNORECASE)
_FOOTER = re.compile(r"Created with WarOrgan", re.IGNORECASE)
_SETTING = re.compile(r"(Battle Size|Detachment|Force Disposition)s?: ?(.*)", re.IGNORECASE)
_COUNTED = re.compile(r"([1-9]\d{0,8})x? (.+)")
_SEPARATOR = re.compile(r"( ?, | and | AND )")


class _WarOrganBody(Body):
    def heading(self, line: Line, below: Sequence[Line]) -> bool:
        if setting := _SETTING.fullmatch(line.text):
            if setting[1].lower() == "detachment":
                self.draft.add_detachments(setting[2])
            return True
        # Groups have invented names, so only its place tells a heading.
        above_a_unit = len(below) == 2 and unit_title(below[0]) and below[1].bullet
        if line.bullet or not above_a_unit or syntax.priced(line.text) or ":" in line.text:
            return super().heading(line, below)
        self.keywords = labels.heading_keywords(line.text) or ()
        return True

    def detail(self, entry: Entry, line: Line) -> bool:
        listed = line.content
        each = 1
        match = _COUNTED.fullmatch(listed)
        name, gear = _model_and_gear(match[2]) if match else ("", "")
        is_armed = is_wargear(_SEPARATOR.split(gear)[0])
        if not is_armed and not self.is_contents(entry, line):
            return False
        if match and _is_model(entry, name, armed=bool(gear), faction=self.draft.faction):
            listed = gear
            each = int(match[1])
            entry.models.append(Gear(line, each, name))
        for written in filter(None, split_series(listed, _SEPARATOR, _is_one_name)):
            match = _COUNTED.fullmatch(written)
            count, name = (int(match[1]), match[2]) if match else (1, written)
            entry.gear.append(Gear(line, each * count, name))
        return True


def read(lines: Sequence[Line]) -> Draft | None:
    sizes = [index for index, line in enumerate(lines) if _SIZE.match(line.text)]
    footers = [line for line in lines if _FOOTER.match(line.text)]
    if not footers and not (sizes and _has_its_prices(lines)):
        return None
    refuse_a_second_list(sizes)
    settings = (i for i, line in enumerate(lines) if _SETTING.fullmatch(line.text))
    start = sizes[0] if sizes else next(settings, 0)

    draft = Draft(unread=list(lines[:start]))
    _take_header(draft)
    _WarOrganBody(draft).read(lines[start:])
    return draft


def _has_its_prices(lines: Sequence[Line]) -> bool:
    return any(line.text.lower().endswith(" points]") and not line.bullet for line in lines)


def _take_header(draft: Draft) -> None:
    """The title and then the faction are the last lines above the battle size."""
    above = draft.unread
    while above and named_faction(above[-1].text) and not syntax.priced(above[-1].text):
        path = above.pop().text
        draft.faction = draft.faction or faction_in_path(path)
    if not draft.faction and len(above) > 1 and syntax.priced(above[-2].text):
        draft.faction = "" if syntax.priced(above[-1].text) else faction_in_path(above.pop().text)
    if above and (title := syntax.priced(above[-1].text)):
        above.pop()
        draft.name = title.name
        draft.points = title.points


def _model_and_gear(text: str) -> tuple[str, str]:
    """Names have a capital `With`. If all is in capitals, the last one must be the joint."""
    name, joint, gear = text.partition(" with ")
    if not joint and " WITH " in text:
        name, _, gear = text.rpartition(" WITH ")
    return name, gear


def _is_model(entry: Entry, name: str, *, armed: bool, faction: str) -> bool:
    if armed and "," not in name and not is_wargear(name):
        return True
    return Models(entry.name, datasheets.find(entry.name, faction)).is_own(name)


def _is_one_name(text: str) -> bool:
    return is_wargear(text) or datasheets.find_enhancement(text) is not None
