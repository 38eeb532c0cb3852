from collections.abc import Callable, Collection, Mapping, Sequence
from copy import deepcopy
from typing import Any
from uuid import UUID

from django.db.models import Q

from crusade import folds, sample
from crusade.engine import facts, rules
from crusade.engine.fold import fold
from crusade.engine.state import Crusade
from crusade.models import Battle, BattleSide, rules_of
from crusade.projection import Books
from crusade.services import archives, desk, prices, seasons, standings, waiting
from crusade.services.ledger import Writer
from crusade.services.past import CrusadePast
from warledger.campaigns.access import Actor, Role
from warledger.campaigns.games import Game, Matter, Subjects, Summons, Waivers
from warledger.campaigns.models import Campaign, Seat
from warledger.facts import Problem

RECENT_BATTLES = 6
CAMPAIGN_WIDE = ("house-rules-set", "chapter-begun")


class CrusadeGame(Game[Crusade, Books]):
    slug = app = "crusade"
    name = "Crusade"
    officer_title = "Crusade officer"
    past = CrusadePast()
    words = archives.Words
    flags_summed_up = (desk.CHOICE_PENDING,)
    carries_over = True

    def default_rules(self) -> dict[str, Any]:
        return deepcopy(rules.book_as_json())

    def rules_in_force(self, campaign: Campaign) -> rules.Rules:
        return rules_of(campaign)

    def parse(self, payload: Mapping[str, Any]) -> facts.CrusadeFact:
        return facts.FACTS.validate_python(payload)

    def entries_about(self, subjects: Collection[UUID]) -> Q:
        battles = BattleSide.objects.filter(force__in=subjects).values("battle")
        return Q(subject__in=subjects) | Q(fact__in=battles) | Q(kind__in=CAMPAIGN_WIDE)

    def folded_for(self, fact: facts.CrusadeFact) -> Subjects:
        if isinstance(fact, facts.BattleFought):
            return {side.force for side in fact.sides if side.force}
        return None if fact.subject is None else {fact.subject}

    def follow_up(self, writer: Writer, state: Crusade) -> bool:
        withdrawn = prices.withdraw_overtaken(writer, state)
        return prices.query_low_ones(writer, state) or withdrawn

    def fold(self, campaign: Campaign, story: Sequence[facts.CrusadeFact]) -> Crusade:
        book = rules.from_copy(campaign.rules)
        # An archive's folds are used once, and would only crowd out the recent ones.
        return fold(book, story) if campaign.restoring_since else folds.state_of(book, story)

    def project(
        self,
        campaign: Campaign,
        state: Crusade,
        subjects: Subjects,
        waivers: Waivers,
        before: Crusade | None = None,
    ) -> Books:
        return Books(campaign, state, subjects, waivers, before)

    def waiting_on(self, seats: Sequence[Seat]) -> list[Summons]:
        return waiting.waiting_on(seats)

    def overview(self, role: Role) -> dict[str, Any]:
        campaign = role.campaign
        battles = Battle.objects.filter(campaign=campaign, void=False)
        return {
            "forces": standings.table(campaign),
            "chapter": campaign.chapters.filter(void=False).last(),
            "battles": battles.newest(RECENT_BATTLES),
        }

    def desk(self, campaign: Campaign) -> list[Matter]:
        return desk.matters(campaign)

    def lost_by_carrying_over(self, campaign: Campaign) -> list[Problem]:
        return list(seasons.unsettled(campaign))

    def next_season(
        self,
        actor: Actor,
        old: Campaign,
        new: Campaign,
        seats: Mapping[UUID, Seat],
        carry_over: bool,
    ) -> None:
        seasons.set_up(actor, old, new, seats, carry_over)

    def describe(self, campaign: Campaign) -> dict[str, Any]:
        return archives.describe(campaign)

    def restore(
        self, campaign: Campaign, words: Mapping[str, Any], project: Callable[[], None]
    ) -> None:
        archives.restore(campaign, words, project)

    def load_sample(self) -> Campaign:
        return sample.play()
