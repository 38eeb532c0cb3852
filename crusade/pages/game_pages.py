from collections.abc import Hashable, Sequence
from typing import Any
from uuid import UUID

from django.urls import reverse

from crusade.engine import facts
from crusade.models import Battle
from crusade.pages import desk, desk_battles, tasks
from crusade.services import standings
from crusade.services.corrections import battle_of
from warledger.access import Role
from warledger.campaigns.game_pages import GamePages
from warledger.campaigns.prompts import DeskItem, PlayerTask
from warledger.models import Campaign, Seat

RECENT_BATTLES = 6


class CrusadePages(GamePages):
    flags_summed_up = (desk.CHOICE_PENDING,)

    def overview(self, role: Role) -> dict[str, Any]:
        campaign = role.campaign
        battles = Battle.objects.filter(campaign=campaign, void=False)
        return {
            "forces": standings.table(campaign),
            "chapter": campaign.chapters.filter(void=False).last(),
            "battles": battles.newest(RECENT_BATTLES),
        }

    def tasks(self, seats: Sequence[Seat]) -> list[PlayerTask]:
        return tasks.for_seats(seats)

    def desk(self, campaign: Campaign) -> list[DeskItem]:
        return desk.items(campaign)

    def desk_drafts(self, campaign: Campaign) -> Hashable:
        return desk_battles.drafts(campaign)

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
            case facts.StepTaken() if fact.answers:
                return reverse("step-again", args=[fact.force, fact.id])
            case facts.UnitAdded():
                return reverse("card-edit", args=[fact.id])
        return ""
