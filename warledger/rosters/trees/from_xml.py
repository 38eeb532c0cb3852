"""BattleScribe's XML as a tree, streamed so that the rules text is never held."""

import re
from xml.sax import SAXException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl

from defusedxml.expatreader import create_parser

from warledger.rosters.roster import MAX_DEPTH, MAX_SELECTIONS, RosterError
from warledger.rosters.trees.tree import TOO_DEEP, TOO_MANY_SELECTIONS, Builder, Found, Node

MARK = re.compile(r"<(?:\w++:)?roster(?:\s++[\w:]++\s*+=|>\s*+<)")

# A unit has a few hundred tags with its rules text. Counting them is quicker than parsing them.
_MAX_TAGS = 1_500_000
# Each level is two elements, and a selection's profiles take a few more.
_MAX_ELEMENT_DEPTH = 2 * MAX_DEPTH + 10

_END = re.compile(r"</(?:\w++:)?roster\s*+>")
_PROLOG = re.compile(r"<\?xml[^<>]*+>|<!--[^<>]*+>")
_FORBIDDEN = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def parse(text: str) -> Found | None:
    start = MARK.search(text)
    if start is None:
        return None
    above = text[: start.start()]
    if "<!DOCTYPE" in above or "<!ENTITY" in text:
        raise RosterError("The XML declares a document type or entities, which no army list does.")
    end = _END.search(text, start.start())
    if end is None:
        raise RosterError("The list is cut short: its end is missing. Export or copy it again.")
    if text.count("<") > _MAX_TAGS:
        raise RosterError(f"The list has more than the limit of {_MAX_TAGS:,} XML tags.")
    if text.count("<selection ") > MAX_SELECTIONS:
        raise RosterError(TOO_MANY_SELECTIONS)

    handler = _Handler()
    parser = create_parser(forbid_dtd=True)
    parser.setContentHandler(handler)
    try:
        # Without its declaration, which still names the old encoding in a re-saved file.
        parser.feed(_FORBIDDEN.sub("", text[start.start() : end.end()]))
        parser.close()
    except (SAXException, ValueError):
        line = above.count("\n") + (parser.getLineNumber() or 1)
        raise RosterError(f"The XML is damaged at line {line:,}. Export the list again.") from None
    return Found(handler.roster, _PROLOG.sub("", above), text[end.end() :])


class _Handler(ContentHandler):
    roster: Node

    def __init__(self) -> None:
        super().__init__()
        self._builder = Builder()
        # For each open element, the node that its children describe, if any.
        self._open: list[Node | None] = []
        self._notes: list[str] | None = None

    def startElement(self, name: str, attrs: AttributesImpl) -> None:  # noqa: N802
        if not self._open:
            self.roster = self._builder.node(dict(attrs.items()))
            self._open.append(self.roster)
        elif len(self._open) > _MAX_ELEMENT_DEPTH:
            raise RosterError(TOO_DEEP)
        else:
            owner = self._open[-1]
            self._open.append(owner and self._enter(owner, name.rpartition(":")[2], attrs))

    def _enter(self, owner: Node, tag: str, attrs: AttributesImpl) -> Node | None:
        match tag:
            case "forces" | "selections" | "costs" | "categories" | "profiles":
                return owner
            case "force" | "selection":
                node = self._builder.node(dict(attrs.items()), owner)
                (owner.forces if tag == "force" else owner.selections).append(node)
                return node
            case "cost":
                owner.add_cost(dict(attrs.items()))
            case "category":
                owner.add_category(dict(attrs.items()))
            case "profile":
                owner.add_profile(dict(attrs.items()))
            case "customNotes":
                self._notes = []
        return None

    def characters(self, content: str) -> None:
        if self._notes is not None:
            self._notes.append(content)

    def endElement(self, name: str) -> None:  # noqa: N802
        self._open.pop()
        if self._notes is not None and (owner := self._open[-1]):
            owner.set_notes("".join(self._notes))
            self._notes = None
