"""What the ledger and the shared pages need from Crusade."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AbstractContextManager
from copy import deepcopy
from typing import Any
from uuid import UUID

from django.db.models import Q

from crusade import fold_cache, sample
from crusade.engine import facts, rules, upgrades
from crusade.engine.fold import Story, fold
from crusade.engine.state import Crusade
from crusade.models import book_of, plays_codexes, rules_of
from crusade.packs import contents
from crusade.projection import CrusadeProjection
from crusade.services import archives, packs, picture_subjects, prices, seasons, stat_blocks
from crusade.services.corrections import CrusadeCorrections
from crusade.services.ledger import Writer
from crusade.services.news.writes import posting
from crusade.services.war import exchange
from crusade.subjects import THE_WAR, entries_about, folded_for, of_the_forces, of_the_war
from warledger.access import Actor
from warledger.core.facts import Payload, Problem
from warledger.ledger.game_facts import Subjects, Waivers
from warledger.ledger.games import BookChoice, Game, PictureSubject
from warledger.models import Campaign, Seat, Topic


class CrusadeGame(Game[Crusade, CrusadeProjection]):
    slug = "crusade"
    corrections = CrusadeCorrections()
    words = archives.Words
    carries_over = True
    shares_forces = True
    topics = (
        Topic.RESULTS,
        Topic.PROMOTIONS,
        Topic.FALLEN,
        Topic.TERRITORY,
        Topic.FIXTURES,
        Topic.PHASES,
    )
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
        return entries_about(subjects)

    def folded_for(self, fact: facts.CrusadeFact) -> Subjects:
        return folded_for(fact)

    def work_out(self, writer: Writer) -> None:
        exchange.work_out(writer)

    def follow_up(self, writer: Writer, state: Crusade) -> bool:
        stat_blocks.store_for_new_units(writer, state)
        withdrawn = prices.withdraw_overtaken(writer, state)
        return prices.query_low_prices(writer, state) or withdrawn

    def fold(self, campaign: Campaign, story: Story, subjects: Subjects) -> Crusade:
        book = rules.from_copy(campaign.rules_copy)
        # An archive's folds are used once, and would only crowd out the recent ones.
        fold_forces = fold if campaign.restoring_since else fold_cache.state_of
        state = fold_forces(book, of_the_forces(story, subjects))
        has_the_war = subjects is None or THE_WAR in subjects
        state.war = fold_cache.war_of(of_the_war(story)) if has_the_war else None
        return state

    def posting(self, writer: Writer, state: Crusade) -> AbstractContextManager[None]:
        return posting(writer, state)

    def project(
        self,
        campaign: Campaign,
        state: Crusade,
        subjects: Subjects,
        waivers: Waivers,
        before: Crusade | None = None,
    ) -> CrusadeProjection:
        return CrusadeProjection(campaign, state, subjects, waivers, before)

    def picture_subjects(self, campaign: Campaign, ids: Collection[UUID]) -> list[PictureSubject]:
        return list(picture_subjects.with_ids(campaign, ids))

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

    def note_download(self, actor: Actor, campaign: Campaign) -> None:
        archives.note_download(actor, campaign)

    def archive_words(self, campaign: Campaign) -> dict[str, Any]:
        return archives.words_of(campaign)

    def restore_words(
        self, campaign: Campaign, words: Mapping[str, Any], make_rows: Callable[[], None]
    ) -> None:
        archives.restore(campaign, words, make_rows)

    def samples(self, present: Sequence[Campaign]) -> list[Campaign]:
        """A newcomer is shown the first, so it is the one with a war and a map."""
        by_having_a_book = {bool(book_of(campaign)): campaign for campaign in present}
        return [
            by_having_a_book.get(True) or sample.play(sample.WITH_CODEXES),
            by_having_a_book.get(False) or sample.play(sample.ON_THE_CLUB_TABLES),
        ]
