from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from warledger.campaigns.access import Actor, Role
from warledger.campaigns.games import GAMES
from warledger.campaigns.models import Campaign, Entry
from warledger.campaigns.pages.rendering import page
from warledger.campaigns.pages.submitting import (
    ActionForm,
    Done,
    EditForm,
    ProseField,
    name_field,
    posted,
    submit,
)
from warledger.campaigns.services import campaigns

RECENT_ENTRIES = 8
LOG_PAGE = 50


class NewCampaignForm(ActionForm):
    name = name_field()
    system = forms.ChoiceField(
        label="Game",
        choices=lambda: [(game.slug, game.name) for game in GAMES.values()],
        initial="crusade",
        widget=forms.RadioSelect,
    )


class SettingsForm(EditForm):
    name = name_field()
    briefing = ProseField(help_text="Shown at the top of the campaign’s page.")
    published = forms.BooleanField(
        required=False, help_text="Anyone who can reach this site can then read the campaign."
    )
    app_dice_only = forms.BooleanField(
        required=False, help_text="Players cannot type in dice from the table."
    )


class DeleteForm(ActionForm):
    sure = forms.BooleanField(label="Delete every force, battle and record in it, for good")


def enter(request: HttpRequest, campaign_id: UUID) -> Role:
    return Actor.of(request).role_in(get_object_or_404(Campaign, pk=campaign_id))


def activity(campaign: Campaign) -> QuerySet[Entry]:
    told = campaign.entries.exclude(summary="").select_related("seat").defer("payload")
    return told.order_by("-sequence")


def new(request: HttpRequest) -> HttpResponse:
    actor, form = Actor.of(request), NewCampaignForm(posted(request))
    actor.require_campaign_creator()

    def start() -> Done:
        return Done(campaigns.start(actor=actor, **form.answers).get_absolute_url())

    context = {
        "form": form,
        "title": "Start a campaign",
        "lead": "You will be its officer. It is private until you publish it.",
        "submit": "Start campaign",
    }
    return submit(request, form, start) or render(request, "forms/page.html", context)


@login_not_required
def overview(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = enter(request, pk)
    campaign = role.campaign
    return page(
        request,
        f"{campaign.game.app}/overview.html",
        role,
        tab="campaign",
        waiting=campaigns.waiting_on([role.seat] if role.seat else []),
        seats=campaign.seats.all(),
        entries=activity(campaign)[:RECENT_ENTRIES],
        **campaign.game.overview(campaign),
    )


@login_not_required
def log(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = enter(request, pk)
    entries = Paginator(activity(role.campaign), LOG_PAGE).get_page(request.GET.get("page"))
    return page(request, "campaigns/log.html", role, tab="log", entries=entries)


def settings(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = enter(request, pk)
    role.require_officer()
    form = SettingsForm(posted(request), role.campaign)

    def save() -> Done:
        campaigns.edit(actor=Actor.of(request), campaign=role.campaign, **form.answers)
        return Done(role.campaign.get_absolute_url(), "Settings saved.")

    return submit(request, form, save, role) or page(
        request, "campaigns/settings.html", role, form=form, title="Settings", submit="Save"
    )


def delete(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = enter(request, pk)
    role.require_officer()
    form = DeleteForm(posted(request))

    def act() -> Done:
        campaigns.delete(actor=Actor.of(request), campaign=role.campaign)
        return Done(reverse("home"), f"{role.campaign} is deleted.")

    title = f"Delete {role.campaign}"
    return submit(request, form, act) or page(
        request, "forms/page.html", role, form=form, title=title, submit="Delete campaign"
    )
