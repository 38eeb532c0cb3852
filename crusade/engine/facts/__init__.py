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
from crusade.engine.facts.campaign import BookChosen, ChapterBegun, CodexesSwitched, HouseRulesSet
from crusade.engine.facts.honours import (
    AnyPick,
    AwardChoice,
    HonourDeclined,
    HonourTaken,
    OwnHonour,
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
    HonourLinked,
    Proposal,
    Proposed,
)
from crusade.engine.facts.order_of_battle import (
    RULE_KEYWORDS,
    Adjustment,
    FactionSet,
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
from crusade.engine.facts.steps import (
    Answer,
    ChangedByHand,
    Choosable,
    Moment,
    MomentKind,
    Mustered,
    Question,
    StepTaken,
    TrackersCarried,
)
from crusade.engine.facts.territories import (
    MapSet,
    TerritoryAdded,
    TerritoryChanged,
    TerritoryGiven,
    TerritoryRemoved,
)
from crusade.engine.facts.war import (
    ArchiveDownloaded,
    Decided,
    PhaseEnded,
    PointsCounted,
    ScoreAdjusted,
    SecretsRevealed,
    SpoilsGiven,
    TeamJoined,
    WarDeclared,
)

# The facts that change one force between its battles.
BetweenBattles = (
    Adjustment
    | CardOpened
    | ChangedByHand
    | ForceOpened
    | HonourDeclined
    | HonourLinked
    | HonourTaken
    | PriceQueried
    | Proposal
    | RequisitionBought
    | ResultAnswered
    | TrackersCarried
    | UnitAdded
    | UnitCorrected
    | StatsEdited
    | UnitRemoved
    | UnitRenamed
    | UnitRepriced
)
# The facts that change every force.
CampaignWide = (
    BookChosen | ChapterBegun | CodexesSwitched | HouseRulesSet | PhaseEnded | WarDeclared
)
MapFact = MapSet | TerritoryAdded | TerritoryChanged | TerritoryGiven | TerritoryRemoved
# The facts that only the war folds.
WarOnly = MapFact | Decided | PointsCounted | ScoreAdjusted | SecretsRevealed
# Every fact that the war folds.
WarFact = (
    WarOnly | BattleFought | ChapterBegun | ForceFounded | PhaseEnded | TeamJoined | WarDeclared
)
CrusadeFact = (
    BetweenBattles
    | CampaignWide
    | WarOnly
    | ArchiveDownloaded
    | BattleCalledOff
    | BattleFought
    | ConsequenceChosen
    | FactionSet
    | ForceFounded
    | HalfReported
    | Mustered
    | SpoilsGiven
    | StepTaken
    | TeamJoined
)
FACTS: TypeAdapter[CrusadeFact] = TypeAdapter(Annotated[CrusadeFact, Field(discriminator="kind")])

__all__ = [
    "CARD_PURCHASES",
    "CAREER_TOTALS",
    "FACTS",
    "RESULT_NAMES",
    "RULE_KEYWORDS",
    "Adjustment",
    "Answer",
    "AnyPick",
    "ArchiveDownloaded",
    "AwardChoice",
    "BattleCalledOff",
    "BattleFought",
    "BattleScar",
    "BetweenBattles",
    "BookChosen",
    "CampaignWide",
    "CardFact",
    "CardOpened",
    "CardPurchase",
    "ChangedByHand",
    "ChapterBegun",
    "Choosable",
    "CodexesSwitched",
    "Consequence",
    "ConsequenceChosen",
    "CrusadeFact",
    "Decided",
    "DevastatingBlow",
    "Die",
    "Enhancement",
    "FactionSet",
    "Fielded",
    "ForceFact",
    "ForceFounded",
    "ForceOpened",
    "FreshRecruits",
    "HalfReported",
    "HeldHonour",
    "HeldScar",
    "HonourDeclined",
    "HonourLinked",
    "HonourTaken",
    "HousePurchase",
    "HouseRulesSet",
    "IncreaseSupplyLimit",
    "LegendaryVeterans",
    "MapFact",
    "MapSet",
    "Moment",
    "MomentKind",
    "Mustered",
    "Orders",
    "OutOfActionTest",
    "OwnHonour",
    "PhaseEnded",
    "Pick",
    "Plan",
    "PointsCounted",
    "PriceQueried",
    "Profile",
    "Proposal",
    "Proposed",
    "Purchase",
    "Question",
    "RearmAndResupply",
    "RelicChoice",
    "RenownedHeroes",
    "RepairAndRecuperate",
    "RequisitionBought",
    "Result",
    "ResultAnswered",
    "ScoreAdjusted",
    "SecretsRevealed",
    "Side",
    "SpoilsGiven",
    "StatsEdited",
    "StepTaken",
    "TeamJoined",
    "TerritoryAdded",
    "TerritoryChanged",
    "TerritoryGiven",
    "TerritoryRemoved",
    "TrackersCarried",
    "Trait",
    "UnitAdded",
    "UnitCorrected",
    "UnitRemoved",
    "UnitRenamed",
    "UnitReport",
    "UnitRepriced",
    "WarDeclared",
    "WarFact",
    "WarOnly",
    "WeaponModification",
]
