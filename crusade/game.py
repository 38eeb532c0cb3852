from collections.abc import Collection, Mapping, Sequence
from typing import Any
from uuid import UUID

from django.db.models import Q

from crusade import sample
from crusade.engine import facts, rules
from crusade.engine.fold import fold
from crusade.engine.state import Crusade
from crusade.models import Battle, BattleSide, OrderOfBattle
from crusade.projection import Books
from crusade.services import waiting
from warledger.campaigns.games import Game, Subjects, Summons, Waivers
from warledger.campaigns.models import Campaign, Seat

RECENT_BATTLES = 6


class CrusadeGame(Game[Crusade, Books]):
    slug = app = "crusade"
    name = "Crusade"
    officer_title = "Crusade officer"

    def default_rules(self) -> dict[str, Any]:
        return rules.book().model_dump(mode="json")

    def parse(self, payload: Mapping[str, Any]) -> facts.CrusadeFact:
        return facts.FACTS.validate_python(payload)

    def entries_about(self, subjects: Collection[UUID]) -> Q:
        battles = BattleSide.objects.filter(force__in=subjects).values("battle")
        return Q(subject__in=subjects) | Q(fact__in=battles)

    def fold(self, campaign: Campaign, story: Sequence[facts.CrusadeFact]) -> Crusade:
        return fold(rules.from_copy(campaign.rules), story)

    def project(
        self, campaign: Campaign, state: Crusade, subjects: Subjects, waivers: Waivers
    ) -> Books:
        return Books(campaign, state, subjects, waivers)

    def waiting_on(self, seats: Sequence[Seat]) -> list[Summons]:
        return waiting.waiting_on(seats)

    def overview(self, campaign: Campaign) -> dict[str, Any]:
        forces = OrderOfBattle.objects.filter(campaign=campaign, void=False)
        battles = Battle.objects.filter(campaign=campaign, void=False)
        return {
            "forces": forces.select_related("seat")
            .defer("history", "flags")
            .order_by("-wins", "-draws", "name"),
            "battles": battles.listed()[:RECENT_BATTLES],
        }

    def load_sample(self) -> Campaign:
        return sample.play()
