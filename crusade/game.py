"""What the ledger and the shared pages need from Crusade."""

from collections.abc import Callable, Collection, Mapping, Sequence
from copy import deepcopy
from typing import Any, get_args
from uuid import UUID

from django.db.models import Q

from crusade import fold_cache, sample
from crusade.engine import facts, rules, upgrades
from crusade.engine.fold import fold
from crusade.engine.state import Crusade
from crusade.models import BattleSide, book_of, plays_codexes, rules_of
from crusade.packs import contents
from crusade.projection import CrusadeProjection
from crusade.services import archives, packs, prices, seasons, stat_blocks, steps
from crusade.services.corrections import CrusadeCorrections
from crusade.services.ledger import Writer
from warledger.access import Actor
from warledger.core.facts import Payload, Problem
from warledger.ledger.game_facts import Subjects, Waivers
from warledger.ledger.games import BookChoice, Game
from warledger.models import Campaign, Seat

CAMPAIGN_WIDE = [shape.model_fields["kind"].default for shape in get_args(facts.CampaignWide)]


class CrusadeGame(Game[Crusade, CrusadeProjection]):
    slug = "crusade"
    corrections = CrusadeCorrections()
    words = archives.Words
    carries_over = True
    upgrades = upgrades.UPGRADES

    def default_rules(self) -> dict[str, Any]:
        return deepcopy(rules.book_as_json())

    def rules_in_force(self, campaign: Campaign) -> rules.Rules:
        return rules_of(campaign)

    def rules_as_json(self, campaign: Campaign) -> dict[str, Any]:
        as_json = super().rules_as_json(campaign)
        # The API gives a question's id under both names.
        for agenda in as_json["agendas"]:
            for question in agenda["tallies"]:
                question["slug"] = question["id"]
        return as_json

    def books(self) -> list[BookChoice]:
        return [BookChoice(pack.id, pack.name) for pack in contents.books()]

    def book_of(self, campaign: Campaign) -> str:
        return packs.book_id(campaign)

    def plays_codexes(self, campaign: Campaign) -> bool:
        return plays_codexes(campaign)

    def choose_packs(self, actor: Actor, campaign: Campaign, book: str, codexes: bool) -> None:
        packs.change(actor=actor, campaign=campaign, book=book, codexes=codexes)

    def parse(self, payload: Payload) -> facts.CrusadeFact:
        return facts.FACTS.validate_python(payload)

    def entries_about(self, subjects: Collection[UUID]) -> Q:
        battles = BattleSide.objects.filter(force__in=subjects).values("battle")
        return Q(subject__in=subjects) | Q(fact__in=battles) | Q(kind__in=CAMPAIGN_WIDE)

    def folded_for(self, fact: facts.CrusadeFact) -> Subjects:
        if isinstance(fact, facts.BattleFought):
            return {side.force for side in fact.sides if side.force}
        return None if fact.subject is None else {fact.subject}

    def work_out(self, writer: Writer) -> None:
        steps.work_out(writer)

    def follow_up(self, writer: Writer, state: Crusade) -> bool:
        stat_blocks.store_for_new_units(writer, state)
        withdrawn = prices.withdraw_overtaken(writer, state)
        return prices.query_low_prices(writer, state) or withdrawn

    def fold(self, campaign: Campaign, story: Sequence[facts.CrusadeFact]) -> Crusade:
        book = rules.from_copy(campaign.rules)
        # An archive's folds are used once, and would only crowd out the recent ones.
        if campaign.restoring_since:
            return fold(book, story)
        return fold_cache.state_of(book, story)

    def project(
        self,
        campaign: Campaign,
        state: Crusade,
        subjects: Subjects,
        waivers: Waivers,
        before: Crusade | None = None,
    ) -> CrusadeProjection:
        return CrusadeProjection(campaign, state, subjects, waivers, before)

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

    def archive_words(self, campaign: Campaign) -> dict[str, Any]:
        return archives.words_of(campaign)

    def restore_words(
        self, campaign: Campaign, words: Mapping[str, Any], make_rows: Callable[[], None]
    ) -> None:
        archives.restore(campaign, words, make_rows)

    def samples(self, present: Sequence[Campaign]) -> list[Campaign]:
        by_having_a_book = {bool(book_of(campaign)): campaign for campaign in present}
        return [
            by_having_a_book.get(False) or sample.play(sample.ON_THE_CLUB_TABLES),
            by_having_a_book.get(True) or sample.play(sample.WITH_CODEXES),
        ]
