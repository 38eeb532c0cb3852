"""What the facts of every subject share."""

from typing import Annotated, Literal
from uuid import UUID

from pydantic import Field

from crusade.engine.tables import DIE_FACES
from warledger.core.facts import Fact

Die = Annotated[int, Field(ge=1, le=DIE_FACES)]


Result = Literal["win", "draw", "loss"]


RESULT_NAMES: dict[Result, str] = {"win": "Victory", "draw": "Draw", "loss": "Defeat"}


class ForceFact(Fact):
    force: UUID

    @property
    def subject(self) -> UUID:
        return self.force


class CardFact(ForceFact):
    card: UUID
