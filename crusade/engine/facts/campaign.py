"""Facts about the whole campaign."""

from typing import Literal

from pydantic import NonNegativeInt

from crusade.engine.house_rules import Pack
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
