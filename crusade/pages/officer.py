"""The officer's smaller jobs: chapters, teams, catch-ups, repricing and settling battles."""

from collections import defaultdict
from typing import Any
from uuid import UUID

from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from crusade import limits
from crusade.engine import facts
from crusade.models import Chapter, CrusadeCard, OrderOfBattle
from crusade.pages import lookups
from crusade.services import cards, forces, house_rules
from crusade.services.battles import duplicates
from crusade.services.battles.sides import require_taking_part
from warledger.access import Actor
from warledger.campaigns.pages.corrections import being_corrected, preview_page
from warledger.core.names import slugify
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.models import Campaign
from warledger.web.fields import ProseField, Suggesting, name_field, number
from warledger.web.forms import ActionForm, ChangesForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, preview_then_submit, submit


class ChapterForm(ChangesForm):
    previews = True
    name = name_field()
    base_supply = number(
        0,
        limits.POINTS,
        required=False,
        help_text="Raises every Supply Limit by the difference. Empty: as it is.",
    )
    briefing = ProseField(help_text="Markdown works.")


class CatchUpForm(ActionForm):
    previews = True
    battles = number(1, limits.BATTLES_MISSED, label="Battles missed")
    requisition_points = number(
        0, limits.COUNT, required=False, label="RP", help_text="Empty: those battles’ RP."
    )
    xp = number(
        0,
        limits.COUNT,
        required=False,
        label="XP for each unit",
        help_text="Empty: the XP for fighting in them.",
    )
    supply_limit = number(0, limits.POINTS, initial=0, label="Supply")


class RepricingForm(ActionForm):
    """One price for each datasheet, size and old price in the campaign. Enhancements go on top."""

    previews = True

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        serving = CrusadeCard.objects.filter(force__campaign=campaign, void=False, fate="")
        self.alike: dict[str, list[CrusadeCard]] = defaultdict(list)
        owners = Prefetch(
            "force", OrderOfBattle.objects.only("campaign", "seat", "name", "faction")
        )
        for card in serving.prefetch_related(owners).order_by("datasheet", "model_count"):
            old = card.points - card.enhancement_points
            name = f"{card.datasheet} × {card.model_count}, now {old}"
            self.alike[name].append(card)
            if name not in self.fields:
                listed = cards.listed_price(card)
                hint = f"Its datasheet says {listed}." if listed not in (None, old) else ""
                self.fields[name] = number(
                    0, limits.POINTS, label=name, required=False, help_text=hint
                )

    def prices(self) -> dict[CrusadeCard, int]:
        return {
            card: price + card.enhancement_points
            for name, alike in self.alike.items()
            if (price := self.cleaned_data[name]) is not None
            for card in alike
        }

    def add_prefix(self, field_name: str) -> str:
        return slugify(field_name)


def _back_to_desk(campaign_id: UUID, message: str) -> Done:
    return Done(reverse("desk", args=[campaign_id]), message)


def chapter(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.require_officer(request, pk)
    earlier = being_corrected(request, role, facts.ChapterBegun)
    form = ChapterForm(posted(request), initial=dict(earlier) if earlier else None)
    if earlier:
        form.change_the_past(earlier.id)

    def begin(options: WriteOptions) -> WriteResult[Chapter]:
        stored = {name: getattr(earlier, name, None) for name in form.answers}
        given = {name: value for name, value in (stored | form.changes).items() if value}
        return house_rules.begin_chapter(
            actor=Actor.of(request), campaign=role.campaign, options=options, **given
        )

    done = Done(role.campaign.get_absolute_url())
    return preview_then_submit(request, form, begin, lambda _: done, role) or page(
        request,
        "forms/page.html",
        role,
        form=form,
        title="Edit the chapter" if earlier else "A new chapter",
        submit="Apply",
    )


def teams(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.require_officer(request, pk)
    form = ChangesForm(posted(request))
    playing = {
        str(force.pk): force for force in role.campaign.forces.filter(void=False).defer("history")
    }
    names = sorted({force.team for force in playing.values()} - {""})
    for key, force in playing.items():
        form.fields[key] = name_field(
            label=force.name, initial=force.team, required=False, widget=Suggesting(names)
        )

    def save() -> Done:
        for key, team in form.changes.items():
            forces.edit(actor=Actor.of(request), force=playing[key], version=None, team=team)
        return Done(reverse("standings", args=[pk]), "Teams saved.")

    words = {
        "title": "Teams",
        "lead": "Forces with the same team name add up their campaign points.",
        "submit": "Save",
    }
    return submit(request, form, save) or page(request, "forms/page.html", role, form=form, **words)


def catch_up(request: HttpRequest, pk: UUID) -> HttpResponse:
    force, role = lookups.get_force(request, pk)
    role.require_officer()
    behind = forces.battles_behind(
        force, role.campaign.forces.filter(void=False, seat__removed=False).defer("history")
    )
    form = CatchUpForm(posted(request), initial={"battles": behind or 1})
    return preview_then_submit(
        request,
        form,
        lambda options: forces.catch_up(
            actor=Actor.of(request), force=force, options=options, **form.answers
        ),
        lambda _: _back_to_desk(force.campaign_id, f"{force} has caught up."),
        role,
    ) or page(
        request,
        "forms/page.html",
        role,
        form=form,
        back=force,
        title="A catch-up grant",
        submit="Grant it",
    )


def reprice(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.require_officer(request, pk)
    form = RepricingForm(posted(request), role.campaign)
    lead = (
        "Type each new price, without any Enhancement, and leave the rest empty. "
        "Past battles keep the prices that they were fought at."
    )
    return preview_then_submit(
        request,
        form,
        lambda options: cards.reprice(
            actor=Actor.of(request), campaign=role.campaign, prices=form.prices(), options=options
        ),
        lambda repriced: _back_to_desk(pk, f"Units repriced: {len(repriced)}."),
        role,
    ) or page(
        request,
        "forms/page.html",
        role,
        form=form,
        title="A points update",
        lead=lead,
        submit="Reprice",
        credit=True,
    )


def merge(request: HttpRequest, pk: UUID) -> HttpResponse:
    battle, role = lookups.get_battle(request, pk)
    require_taking_part(role, battle)
    return preview_page(
        request,
        role,
        ActionForm(posted(request)),
        lambda options: duplicates.merge(actor=Actor.of(request), battle=battle, options=options),
        lambda kept: Done(kept.get_absolute_url(), "Merged."),
        title="Merge the reports",
        lead="The two become one battle, and each side keeps its half as it told it.",
        submit="Merge",
    )
