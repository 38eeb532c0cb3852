"""Finding a tree in a file or a paste."""

import re

from warledger.rosters.roster import RosterError
from warledger.rosters.trees import from_json, from_xml
from warledger.rosters.trees.archive import shared_json
from warledger.rosters.trees.tree import TWO_LISTS, Found

_LEAD_IN = re.compile(r"[\s\ufeff]*+(?:(?:```|~~~)\w*+\s*+)?")
_QUOTING = re.compile(r"^(?:> ?)++", re.MULTILINE)
_GAME_DATA = (
    "This is a BattleScribe catalogue or game system, not an army list. "
    "Use the roster that you saved (.ros or .rosz)."
)
_OTHER_XML = {
    re.compile(r"(?:<\?xml[^>]*+>\s*+)?<(?:catalogue|gameSystem|dataIndex)\b"): _GAME_DATA,
    re.compile(
        r"<\?xml(?![^>]*+>\s*+<(?i:(?:!doctype )?html))|<!DOCTYPE (?!(?i:html))"
    ): "This XML holds no BattleScribe roster, or is cut short.",
}
_OTHER_JSON = {
    re.compile(r'\{\s*+"(?:catalogue|gameSystem)"\s*+:'): _GAME_DATA,
    re.compile(r'(?:\[\s*+)*+\{\s*+"[^"\n]*+"\s*+:|\[{4}'): from_json.NO_ROSTER,
}


def find(text: str) -> Found | None:
    """The tree, or None for text that is neither XML nor JSON."""
    text = shared_json(text) or text
    text = text.replace("\xa0", " ").replace("\u202f", " ")
    xml = from_xml.MARK.search(text)
    # Notes in one format may quote the other, so the earlier mark decides.
    json = from_json.MARK.search(text, 0, xml.start() if xml else len(text))
    mark = json or xml
    if mark is None:
        _refuse(text, _OTHER_XML | _OTHER_JSON)
        return None
    if text.startswith(">", text.rfind("\n", 0, mark.start()) + 1):
        text = _QUOTING.sub("", text)
    return _alone(from_json.parse(text) if json else from_xml.parse(text))


def find_xml(text: str) -> Found | None:
    if found := _alone(from_xml.parse(text)):
        return found
    _refuse(text, _OTHER_XML)
    return None


def _alone(found: Found | None) -> Found | None:
    if found and (from_xml.MARK.search(found.below) or from_json.MARK.search(found.below)):
        raise RosterError(TWO_LISTS)
    return found


def _refuse(text: str, causes: dict[re.Pattern[str], str]) -> None:
    lead_in = _LEAD_IN.match(text)
    for opening, cause in causes.items():
        if opening.match(text, lead_in.end() if lead_in else 0):
            raise RosterError(cause)
