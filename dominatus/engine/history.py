"""A player's history. Its lines are stored, so they hold the ids of rule entries and no names."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from dominatus.engine.cards import alliance_name, deck


@dataclass(frozen=True)
class Phrase:
    """Some words, followed by the name of at most one Upgrade, Location bonus or Alliance."""

    words: str = ""
    upgrade: str = ""
    bonus: str = ""
    alliance: str = ""

    def __str__(self) -> str:
        if self.upgrade:
            return self.words + deck().upgrade[self.upgrade].name
        if self.bonus:
            return self.words + deck().bonus[self.bonus].name
        return self.words + alliance_name(self.alliance)

    def to_json(self) -> dict[str, str]:
        return {part: value for part, value in vars(self).items() if value}


@dataclass(frozen=True)
class HistoryLine:
    fact: UUID
    what: Phrase
    why: Phrase | None = None

    def __str__(self) -> str:
        return str(self.what) if self.why is None else f"{self.what}: {self.why}"

    def to_json(self) -> dict[str, Any]:
        why = None if self.why is None else self.why.to_json()
        return {"fact": str(self.fact), "what": self.what.to_json(), "why": why}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "HistoryLine":
        why = None if stored["why"] is None else Phrase(**stored["why"])
        return cls(UUID(stored["fact"]), Phrase(**stored["what"]), why)
