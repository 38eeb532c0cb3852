from collections.abc import Hashable, Sequence
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from crusade.engine import facts
from crusade.models import Battle, CrusadeCard, OrderOfBattle
from crusade.pages import desk, desk_battles, prizes, screen, tasks
from crusade.pages.war import overview as war_overview
from crusade.services import standings
from crusade.services.corrections import battle_of
from crusade.services.secrecy import Secrecy
from crusade.services.war import decisions
from warledger.access import Role
from warledger.campaigns.game_pages import GamePages
from warledger.campaigns.prompts import DeskItem, PlayerTask
from warledger.campaigns.screen_sections import Section
from warledger.campaigns.suggested_prizes import SuggestedPrize
from warledger.models import Campaign, Seat

RECENT_BATTLES = 6
# Each one makes a start longer.
CODEXES_LOADED_AHEAD = 6


class CrusadePages(GamePages):
    flags_summed_up = (desk.CHOICE_PENDING,)

    def overview(self, role: Role) -> dict[str, Any]:
        campaign = role.campaign
        battles = Battle.objects.filter(campaign=campaign, void=False)
        return {
            "forces": [_in_brief(force) for _, force in standings.table(campaign)],
            "chapter": campaign.chapters.filter(void=False).last(),
            "battles": battles.newest(RECENT_BATTLES),
        }

    def war_page(self, request: HttpRequest, role: Role) -> HttpResponse:
        return war_overview.show(request, role)

    def screen_sections(self, onlooker: Role) -> list[Section]:
        return screen.sections(onlooker)

    def suggested_prizes(self, campaign: Campaign) -> list[SuggestedPrize]:
        return prizes.suggested(campaign)

    def tasks(self, seats: Sequence[Seat]) -> list[PlayerTask]:
        return tasks.for_seats(seats)

    def desk(self, campaign: Campaign) -> list[DeskItem]:
        return desk.items(campaign)

    def desk_drafts(self, campaign: Campaign) -> Hashable:
        return desk_battles.drafts(campaign)

    def busiest_paths(self, campaign: Campaign) -> list[str]:
        """An Order of Battle for each codex in play, and a card."""
        forces = campaign.forces.filter(void=False).only("campaign", "codex_digest")
        one_of_each_codex = list({force.codex_digest: force for force in forces}.values())
        cards = CrusadeCard.objects.filter(force__in=one_of_each_codex, void=False)
        paths = [force.get_absolute_url() for force in one_of_each_codex[:CODEXES_LOADED_AHEAD]]
        return paths + [card.get_absolute_url() for card in cards[:1]]

    def archive_holds_secrets(self, campaign: Campaign) -> bool:
        return Secrecy(Role(campaign, seat=None)).hides_anything_in_the_ledger()

    def edit_url(self, campaign: Campaign, fact: facts.CrusadeFact) -> str:
        def form(name: str, *arguments: object) -> str:
            return f"{reverse(name, args=arguments)}?corrects={fact.id}"

        match fact:
            case facts.BattleFought() | facts.HalfReported():
                return reverse("battle-edit", args=[battle_of(fact)])
            case facts.HonourTaken() | facts.HonourDeclined():
                return form("card-honour", fact.card)
            case facts.ConsequenceChosen():
                return form("card-consequence", fact.card)
            case facts.RequisitionBought(card=UUID()):
                return form("card-requisition", fact.card, fact.requisition)
            case facts.Adjustment():
                return (
                    form("card-adjust", fact.card)
                    if fact.card
                    else form("force-adjust", fact.force)
                )
            case facts.ChapterBegun():
                return form("chapter-new", campaign.pk)
            case facts.PhaseEnded():
                return form("war-phase-end", campaign.pk, fact.phase)
            case facts.Decided():
                return reverse("war-decision", args=[campaign.pk, decisions.id_of(campaign, fact)])
            case facts.StepTaken() if fact.answers:
                return reverse("step-again", args=[fact.force, fact.id])
            case facts.UnitAdded():
                return reverse("card-edit", args=[fact.id])
        return ""


def _in_brief(force: OrderOfBattle) -> dict[str, object]:
    return {
        "url": force.get_absolute_url(),
        "colour": force.colour,
        "name": force.name,
        "player": force.seat.name,
        "faction": force.faction,
        "record": force.record,
        "supply_used": force.supply_used,
        "supply_limit": force.supply_limit,
        "requisition_points": force.requisition_points,
        "campaign_points": force.campaign_points,
    }
