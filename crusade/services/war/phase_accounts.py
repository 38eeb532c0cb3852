"""A phase of a book's war as one reader may see it, with the lines behind each score."""

from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from typing import NamedTuple
from uuid import UUID

from django.http import Http404

from crusade.engine.tables.wars import Explained, Score
from crusade.engine.war.alliances import Alliance, BookWar, Chosen, Phase, ScoreLine
from crusade.engine.war.board import Table
from crusade.engine.war.phases import verdict
from crusade.models import book_of, war_of
from crusade.services import secrecy as crusade_secrecy
from crusade.services.war import decisions
from crusade.services.war.ledger import read_war
from crusade.services.war.secrecy import WarSecrecy
from warledger.access import Role
from warledger.ledger import discretion
from warledger.models import Campaign


class ScoreAccount(NamedTuple):
    score: Score
    total: int
    lines: list[ScoreLine]

    @property
    def brought_forward(self) -> int:
        return self.total - sum(line.amount for line in self.lines)


class AllianceAccount(NamedTuple):
    alliance: Explained
    # Without those that are secret from the reader.
    scores: list[ScoreAccount]
    has_hidden_scores: bool


class Ending(NamedTuple):
    phase: Phase
    # The chapter that it closed.
    chapter_id: UUID | None
    verdict: str


@dataclass(frozen=True)
class PhaseAccount:
    war: BookWar
    phase: Phase
    secrecy: WarSecrecy

    @property
    def ended_on(self) -> date | None:
        return self.phase.ending.ended_on if self.phase.ending else None

    @property
    def has_secrets(self) -> bool:
        return self.war.rules.has_secrets and not self.phase.revealed

    @property
    def verdict(self) -> str:
        return verdict_of(self.war, self.phase)

    @property
    def choices(self) -> list[Chosen]:
        return self.phase.choices

    @property
    def decisions(self) -> list[decisions.Seen]:
        return [decisions.as_seen(self.secrecy, asked) for asked in self.phase.decisions]

    @property
    def tables(self) -> list[Table]:
        return self.phase.final_tables if self.phase.ending else self.secrecy.tables()

    @property
    def alliances(self) -> list[AllianceAccount]:
        lines = self._lines()
        return [self._account_of(alliance, lines) for alliance in self.war.alliances]

    def _lines(self) -> list[ScoreLine]:
        withheld = discretion.lines_withheld(self.secrecy.role, "score-adjusted")
        lines = []
        for line in self.secrecy.lines(self.war, self.phase):
            is_withheld = str(line.fact) in withheld
            lines.append(line._replace(text=crusade_secrecy.AN_ADJUSTMENT) if is_withheld else line)
        return lines

    def _account_of(self, alliance: Alliance, lines: list[ScoreLine]) -> AllianceAccount:
        rules = self.war.rules
        totals = self.phase.final_scores.get(alliance.id, alliance.scores)
        is_hidden = self.has_secrets and self.secrecy.hides(alliance.id, self.phase.number)
        own_lines = [line for line in lines if line.alliance == alliance.id]
        scores = []
        for score in rules.scores:
            if not (score.secret and is_hidden):
                score_lines = [line for line in own_lines if line.score == score.id]
                scores.append(ScoreAccount(score, totals.get(score.id, 0), score_lines))
        return AllianceAccount(rules.alliance[alliance.id], scores, is_hidden)


def require_war(campaign: Campaign) -> BookWar:
    war = read_war(campaign).book
    if war is None:
        raise Http404
    return war


def read(role: Role, number: int) -> PhaseAccount:
    war = require_war(role.campaign)
    if not 1 <= number <= len(war.phases):
        raise Http404
    return PhaseAccount(war, war.phases[number - 1], WarSecrecy.of(role))


def endings(campaign: Campaign) -> list[Ending]:
    """The phases that have ended, for the chronicle."""
    row = war_of(campaign) if book_of(campaign) else None
    if row is None or not (row.phase > 1 or row.verdict):
        return []
    war = require_war(campaign)
    chapter_ids = campaign.chapters.filter(void=False).values_list("pk", flat=True)
    chapter_before = {later: earlier for earlier, later in pairwise(chapter_ids)}
    return [
        Ending(phase, chapter_before.get(phase.ending.chapter), verdict_of(war, phase))
        for phase in war.phases
        if phase.ending
    ]


def verdict_of(war: BookWar, phase: Phase) -> str:
    """Empty unless the phase ended the war."""
    return verdict(war) if phase is war.phase else ""
