"""Everything that a Crusade ledger can hold: what happened and what was chosen, never a total.

A fact refers to an entry of the rules by its id. A new field needs a default, and any other change
to a stored shape needs an upgrade in `upgrades.py`.
"""

from typing import Annotated

from pydantic import Field, TypeAdapter

from crusade.engine.facts.base import RESULT_NAMES, CardFact, Die, ForceFact, Result
from crusade.engine.facts.battles import (
    BattleCalledOff,
    BattleFought,
    BattleScar,
    Consequence,
    ConsequenceChosen,
    DevastatingBlow,
    Fielded,
    HalfReported,
    Orders,
    OutOfActionTest,
    Plan,
    ResultAnswered,
    Side,
    UnitReport,
)
from crusade.engine.facts.campaign import ChapterBegun, HouseRulesSet
from crusade.engine.facts.honours import (
    HonourDeclined,
    HonourTaken,
    Pick,
    RelicChoice,
    Trait,
    WeaponModification,
)
from crusade.engine.facts.opening_balances import (
    CAREER_TOTALS,
    CardOpened,
    ForceOpened,
    HeldHonour,
    HeldScar,
    Proposal,
    Proposed,
)
from crusade.engine.facts.order_of_battle import (
    RULE_KEYWORDS,
    Adjustment,
    ForceFounded,
    PriceQueried,
    Profile,
    StatsEdited,
    UnitAdded,
    UnitCorrected,
    UnitRemoved,
    UnitRenamed,
    UnitRepriced,
)
from crusade.engine.facts.requisitions import (
    CARD_PURCHASES,
    CardPurchase,
    Enhancement,
    FreshRecruits,
    HousePurchase,
    IncreaseSupplyLimit,
    LegendaryVeterans,
    Purchase,
    RearmAndResupply,
    RenownedHeroes,
    RepairAndRecuperate,
    RequisitionBought,
)

# The facts that change one force between its battles.
BetweenBattles = (
    Adjustment
    | CardOpened
    | ForceOpened
    | HonourDeclined
    | HonourTaken
    | PriceQueried
    | Proposal
    | RequisitionBought
    | ResultAnswered
    | UnitAdded
    | UnitCorrected
    | StatsEdited
    | UnitRemoved
    | UnitRenamed
    | UnitRepriced
)
# The facts that change every force.
CampaignWide = ChapterBegun | HouseRulesSet
CrusadeFact = (
    BetweenBattles
    | CampaignWide
    | BattleCalledOff
    | BattleFought
    | ConsequenceChosen
    | ForceFounded
    | HalfReported
)
FACTS: TypeAdapter[CrusadeFact] = TypeAdapter(Annotated[CrusadeFact, Field(discriminator="kind")])

__all__ = [
    "CARD_PURCHASES",
    "CAREER_TOTALS",
    "FACTS",
    "RESULT_NAMES",
    "RULE_KEYWORDS",
    "Adjustment",
    "BattleCalledOff",
    "BattleFought",
    "BattleScar",
    "BetweenBattles",
    "CampaignWide",
    "CardFact",
    "CardOpened",
    "CardPurchase",
    "ChapterBegun",
    "Consequence",
    "ConsequenceChosen",
    "CrusadeFact",
    "DevastatingBlow",
    "Die",
    "Enhancement",
    "Fielded",
    "ForceFact",
    "ForceFounded",
    "ForceOpened",
    "FreshRecruits",
    "HalfReported",
    "HeldHonour",
    "HeldScar",
    "HonourDeclined",
    "HonourTaken",
    "HousePurchase",
    "HouseRulesSet",
    "IncreaseSupplyLimit",
    "LegendaryVeterans",
    "Orders",
    "OutOfActionTest",
    "Pick",
    "Plan",
    "PriceQueried",
    "Profile",
    "Proposal",
    "Proposed",
    "Purchase",
    "RearmAndResupply",
    "RelicChoice",
    "RenownedHeroes",
    "RepairAndRecuperate",
    "RequisitionBought",
    "Result",
    "ResultAnswered",
    "Side",
    "StatsEdited",
    "Trait",
    "UnitAdded",
    "UnitCorrected",
    "UnitRemoved",
    "UnitRenamed",
    "UnitReport",
    "UnitRepriced",
    "WeaponModification",
]  # fmt: skip
