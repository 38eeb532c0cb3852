"""Lists under a fenced header: New Recruit's GW, WTC and WTC-compact texts, and ListForge's."""

import re
from collections.abc import Sequence

from warledger.rosters import official_app
from warledger.rosters.lines import Line
from warledger.rosters.names import fold
from warledger.rosters.roster import Roster
from warledger.rosters.texts import listforge, syntax
from warledger.rosters.texts.body import Body, heading_keywords, is_surely_a_unit, unit_title
from warledger.rosters.texts.draft import Draft, Entry, Gear, faction_in_path, refuse_a_second_list
from warledger.rosters.texts.units import finish

_FENCE = re.compile(r"[+=_*-]{5,}|\+")
_FIELD = re.compile(r"(?:\+ ?)?([A-Za-z][A-Za-z ()]{0,40}): ?(.*)")
_BEARER = re.compile(r"(.+?) \(on ([^()]*)\)")
_FACTION = {"factionkeyword", "factionkeywords", "faction", "factions", "factionsused", "army"}
_DETACHMENT = {"detachment", "detachments", "detachmentused", "detachmentsused", "detachmentrule"}
_POINTS = {"totalarmypoints", "armypoints", "totalpoints", "points"}
_ENHANCEMENT = {"enhancement", "enhancements", "armyenhancements"}
_SUMMARIES = {"numberofunits", "secondary", "forcedisposition", "disposition", "pointslimit"}


def read(lines: Sequence[Line]) -> Roster | None:
    fields = [_field(line) for line in lines]
    fenced = any(_FENCE.fullmatch(line.text) for line in lines)
    marks = [
        index
        for index, (label, _) in enumerate(fields)
        if label.startswith("factionkeyword")
        or (label in _FACTION and (fenced or lines[index].text.startswith("+")))
    ]
    if not marks:
        return None
    start = _start_of_body(lines, marks[0])
    refuse_a_second_list([0, *(i for i in marks if i > start and fields[i][0] == "factionkeyword")])
    # Players also put such a header on top of the official app's export.
    if not syntax.mostly_abbreviated(lines[start:]) and (roster := official_app.read(lines)):
        return roster

    from_listforge = listforge.has_its_headings(lines[start:])
    draft = Draft(counts_every_model=not from_listforge)
    (listforge.ListForgeBody if from_listforge else Body)(draft).read(lines[start:])
    claims = _Claims(draft.entries)
    for line, (label, value) in zip(lines[:start], fields, strict=False):
        if not (_FENCE.fullmatch(line.text) or _take_field(draft, claims, line, label, value)):
            draft.unread.append(line)
    return finish(draft)


def _field(line: Line) -> tuple[str, str]:
    if line.bullet == "&":
        return "enhancement", line.content
    match = _FIELD.fullmatch(line.text)
    return (fold(match[1]), match[2]) if match else ("", "")


def _has_details(below: Sequence[Line]) -> bool:
    return any(line.bullet in ("•", "-", "*") or line.text[0].isdecimal() for line in below)


def _start_of_body(lines: Sequence[Line], mark: int) -> int:
    start = None
    for index in range(mark + 1, len(lines)):
        line = lines[index]
        entry = unit_title(line)
        if entry and not (
            is_surely_a_unit(entry)
            or "): " in line.text
            or _has_details(lines[index + 1 : index + 2])
        ):
            continue  # a title with its total
        if _FENCE.fullmatch(line.text):
            start = None  # what looked like the body was a remark inside the header
        elif start is None and (entry or heading_keywords(line.text) is not None):
            start = None if line.bullet else index
        if entry and is_surely_a_unit(entry):
            break
    return len(lines) if start is None else start


def _take_field(draft: Draft, claims: "_Claims", line: Line, label: str, value: str) -> bool:
    if label in _FACTION:
        draft.faction = faction_in_path(value) or draft.faction
    elif label in _DETACHMENT:
        draft.add_detachments(value)
    elif label in _POINTS:
        draft.points = syntax.points_in(f"{value} pts")
    elif label in ("listname", "armyname"):
        draft.name = value
    elif label == "warlord":
        return not value or claims.settle(Gear(line, 1, "Warlord"), value)
    elif label in _ENHANCEMENT:
        match = _BEARER.fullmatch(value)
        name, bearer = match.groups() if match else (value, "")
        return not value or claims.settle(Gear(line, 1, name), bearer)
    else:
        return label in _SUMMARIES or listforge.take_title(draft, line)
    return True


class _Claims:
    """Checks the header's Warlord and Enhancements against the body, which has the last word."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._said = {
            fold(name)
            for entry in entries
            for things in (entry.gear, entry.enhancements, entry.items)
            for written in {thing.name for thing in things}
            for name in (written, *written.split(", "))
        }
        self._named: dict[str, list[Entry]] = {}
        for entry in entries:
            self._named.setdefault(fold(entry.name), []).append(entry)

    def settle(self, claim: Gear, bearer: str) -> bool:
        if fold(claim.name) in self._said:
            return True
        # The header's `Char2` can disagree with the body, so only a unique name will do.
        meant = self._named.get(fold(bearer.rpartition(": ")[2]), [])
        if len(meant) == 1:
            (meant[0].gear if claim.name == "Warlord" else meant[0].enhancements).append(claim)
        return len(meant) == 1
