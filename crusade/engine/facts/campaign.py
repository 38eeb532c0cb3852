"""Facts about the whole campaign."""

from typing import Literal

from pydantic import NonNegativeInt

from crusade.engine.house_rules import Pack
from crusade.engine.published import PackCopy
from warledger.core.facts import Fact


class HouseRulesSet(Fact):
    """The whole pack in force from here on."""

    kind: Literal["house-rules-set"] = "house-rules-set"
    pack: Pack


class ChapterBegun(Fact):
    kind: Literal["chapter-begun"] = "chapter-begun"
    name: str
    base_supply: NonNegativeInt = 0
    briefing: str = ""


class BookChosen(Fact):
    """The campaign book in force from here on."""

    kind: Literal["book-chosen"] = "book-chosen"
    book: PackCopy


class CodexesSwitched(Fact):
    """Whether a force gets a codex with its faction. Each force's own is in its `FactionSet`."""

    kind: Literal["codexes-switched"] = "codexes-switched"
    on: bool
