"""BattleScribe's XML as a tree, streamed so that the rules text is never held."""

import re
from xml.sax import SAXException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl

from defusedxml.expatreader import create_parser

from warledger.rosters.roster import MAX_DEPTH, MAX_SELECTIONS, RosterError
from warledger.rosters.trees.profiles import LONGEST_VALUE, Profile
from warledger.rosters.trees.tree import (
    GAME_DATA,
    TOO_DEEP,
    TOO_MANY_SELECTIONS,
    Document,
    Node,
    NodeMaker,
)

# `<roster id=` or `<roster><`, perhaps with a namespace.
MARK = re.compile(r"<(?:\w++:)?roster(?:\s++[\w:]++\s*+=|>\s*+<)")

# `<?xml version="1.0"?><catalogue`
_GAME_DATA_START = re.compile(r"(?:<\?xml[^>]*+>\s*+)?<(?:catalogue|gameSystem|dataIndex)\b")
# An XML declaration or a document type, unless it is a web page's.
_OTHER_XML_START = re.compile(
    r"<\?xml(?![^>]*+>\s*+<(?i:(?:!doctype )?html))|<!DOCTYPE (?!(?i:html))"
)
LOOKALIKES = {
    _GAME_DATA_START: GAME_DATA,
    _OTHER_XML_START: "This XML holds no BattleScribe roster, or is cut short.",
}

# A unit has a few hundred tags with its rules text. Counting them is quicker than parsing them.
_MAX_TAGS = 1_500_000
# Each level is two elements, and a selection's profiles take a few more.
_MAX_ELEMENT_DEPTH = 2 * MAX_DEPTH + 10

_CLOSING_TAG = re.compile(r"</(?:\w++:)?roster\s*+>")
_DECLARATION_OR_COMMENT = re.compile(r"<\?xml[^<>]*+>|<!--[^<>]*+>")
_NOT_ALLOWED_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def parse(text: str, mark_at: int) -> Document:
    above = text[:mark_at]
    if "<!DOCTYPE" in above or "<!ENTITY" in text:
        raise RosterError("The XML declares a document type or entities, which no army list does.")
    closing_tag = _CLOSING_TAG.search(text, mark_at)
    if closing_tag is None:
        raise RosterError("The list is cut short: its end is missing. Export or copy it again.")
    if text.count("<") > _MAX_TAGS:
        raise RosterError(f"The list has more than the limit of {_MAX_TAGS:,} XML tags.")
    if text.count("<selection ") > MAX_SELECTIONS:
        raise RosterError(TOO_MANY_SELECTIONS)

    # The declaration is left out, because in a re-saved file it still names the old encoding.
    end = closing_tag.end()
    maker = NodeMaker()
    tree = _parse_roster(maker, text[mark_at:end], lines_above=above.count("\n"))
    return Document(
        tree,
        above=_DECLARATION_OR_COMMENT.sub("", above),
        below=text[end:],
        has_too_many_profiles=maker.has_too_many_profiles,
    )


def _parse_roster(maker: NodeMaker, xml: str, lines_above: int) -> Node:
    handler = _Handler(maker)
    parser = create_parser(forbid_dtd=True)
    parser.setContentHandler(handler)
    try:
        parser.feed(_NOT_ALLOWED_IN_XML.sub("", xml))
        parser.close()
    except (SAXException, ValueError):
        line = lines_above + (parser.getLineNumber() or 1)
        raise RosterError(f"The XML is damaged at line {line:,}. Export the list again.") from None
    return handler.roster


class _Handler(ContentHandler):
    roster: Node

    def __init__(self, maker: NodeMaker) -> None:
        super().__init__()
        self._maker = maker
        # For each open element, the node that its children describe. None if they are ignored.
        self._owners: list[Node | None] = []
        # The text so far, while a `customNotes` element is open.
        self._notes: list[str] | None = None
        # The profile that is open, and the heading and the text so far of its open characteristic.
        self._profile: Profile | None = None
        self._heading = ""
        self._value = ""

    def startElement(self, name: str, attrs: AttributesImpl) -> None:  # noqa: N802
        if not self._owners:
            self.roster = self._maker.make(dict(attrs.items()))
            self._owners.append(self.roster)
            return
        if len(self._owners) > _MAX_ELEMENT_DEPTH:
            raise RosterError(TOO_DEEP)
        owner = self._owners[-1]
        _, _, tag = name.rpartition(":")
        if self._profile and tag == "characteristic":
            self._heading = attrs.get("name", "")
            # Older files have the value as an attribute.
            self._value = attrs.get("value", "")
        self._owners.append(self._add_element(owner, tag, attrs) if owner else None)

    def _add_element(self, owner: Node, tag: str, attrs: AttributesImpl) -> Node | None:
        """Returns the owner of the element's own children."""
        fields = dict(attrs.items())
        match tag:
            case "forces" | "selections" | "costs" | "categories" | "profiles" | "rules":
                return owner
            case "force":
                owner.forces.append(self._maker.make(fields, owner))
                return owner.forces[-1]
            case "selection":
                owner.selections.append(self._maker.make(fields, owner))
                return owner.selections[-1]
            case "cost":
                owner.add_cost(fields)
            case "category":
                owner.add_category(fields)
            case "profile":
                self._profile = self._maker.add_profile(owner, fields)
            case "rule":
                self._maker.add_rule(owner, fields)
            case "customNotes":
                self._notes = []
        return None

    def characters(self, content: str) -> None:
        if self._notes is not None:
            self._notes.append(content)
        elif self._heading and len(self._value) < LONGEST_VALUE:
            self._value += content

    def endElement(self, name: str) -> None:  # noqa: N802
        self._owners.pop()
        if self._profile and self._heading:
            self._profile.add_characteristic(self._heading, self._value)
            self._heading = ""
        elif self._profile and self._owners[-1]:
            self._profile = None
        if self._notes is not None and (owner := self._owners[-1]):
            owner.set_notes("".join(self._notes))
            self._notes = None
