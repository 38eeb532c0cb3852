from typing import Any
from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from warledger.access import Actor
from warledger.apps import GameConfig
from warledger.campaigns import desk, tasks
from warledger.campaigns.game_pages import pages_of
from warledger.campaigns.pages import log
from warledger.campaigns.services import campaigns
from warledger.ledger.games import GAMES, BookChoice, game_of
from warledger.web.fields import ProseField, name_field
from warledger.web.forms import ActionForm, ChangesForm, EditForm
from warledger.web.rendering import enter, page
from warledger.web.submission import Done, posted, submit, submit_button

RECENT_ENTRIES = 8
PUBLISHING = (
    "Anyone who can reach this site can then read the players’ names, forces, battles, standings "
    "and log. Reasons, requests and disputes stay with the members."
)


def time_zone_field(**options: Any) -> forms.ChoiceField:
    def choices() -> list[tuple[str, str]]:
        site_zone = ("", f"As this site: {timezone.get_default_timezone_name()}")
        return [site_zone, *((name, name.replace("_", " ")) for name in campaigns.time_zones())]

    help_text = "It decides the day of a battle, and the times in the log."
    return forms.ChoiceField(choices=choices, required=False, help_text=help_text, **options)


def _books() -> list[BookChoice]:
    return [book for game in GAMES.values() for book in game.books()]


class NewCampaignForm(ActionForm):
    name = name_field()
    system = forms.ChoiceField(
        label="Game",
        choices=lambda: [(system, GameConfig.of(system).verbose_name) for system in GAMES],
        initial="crusade",
        widget=forms.RadioSelect,
    )
    book = forms.ChoiceField(
        label="Campaign book",
        choices=_books,
        initial=lambda: _books()[0].slug,
        required=False,
        help_text="For a Crusade. It gives the traits, relics, Agendas, Blessings and missions.",
    )
    codexes = forms.BooleanField(
        label="Play with codexes",
        initial=True,
        required=False,
        help_text="For a Crusade. Each force also gets its faction’s own rules, if it has a pack.",
    )
    time_zone = time_zone_field(widget=forms.Select({"data-browser-zone": True}))

    def clean(self) -> None:
        """The suggested book and codexes are dropped for a game that has none."""
        game = GAMES.get(self.cleaned_data.get("system", ""))
        if game and not game.books():
            self.cleaned_data.update(book="", codexes=False)


class SettingsForm(EditForm):
    name = name_field()
    briefing = ProseField(help_text="Shown at the top of the campaign’s page. Markdown works.")
    published = forms.BooleanField(required=False, help_text=PUBLISHING)
    shared_links = forms.BooleanField(
        required=False,
        label="Allow shared links",
        help_text=(
            "A player can show their own force to anyone by a link, even if the campaign is "
            "private. Switching this off revokes every such link."
        ),
    )
    app_dice_only = forms.BooleanField(
        required=False, help_text="Players cannot type in dice from the table."
    )
    time_zone = time_zone_field()


class FreezeForm(ChangesForm):
    published = forms.BooleanField(required=False, label="Publish it", help_text=PUBLISHING)


class NextSeasonForm(ActionForm):
    name = name_field(label="Name of the new campaign")
    carry_over = forms.BooleanField(
        required=False,
        label="Carry the forces over",
        help_text=(
            "With their units, XP, honours, scars, RP and supply. Otherwise everyone starts afresh."
        ),
    )


class DeleteForm(ActionForm):
    sure = forms.BooleanField(label="Delete every force, battle and record in it, for good")


def new(request: HttpRequest) -> HttpResponse:
    actor = Actor.of(request)
    form = NewCampaignForm(posted(request))
    actor.require_campaign_creator()

    def start() -> Done:
        return Done(campaigns.start(actor=actor, **form.answers).get_absolute_url())

    context = {
        "form": form,
        "title": "Start a campaign",
        "lead": "You will be its officer. It is private until you publish it.",
        "submit": "Start campaign",
    }
    return submit(request, form, start) or render(request, "campaigns/new.html", context)


@login_not_required
def overview(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = enter(request, pk)
    campaign = role.campaign
    seats = list(campaign.seats.only("campaign", "name", "is_officer", "is_chief", "removed"))
    return page(
        request,
        f"{campaign.system}/overview.html",
        role,
        tab="campaign",
        waiting=tasks.for_seats([role.seat] if role.seat else []),
        seats=[seat for seat in seats if not seat.removed],
        entries=log.lines(role, log.activity(role)[:RECENT_ENTRIES], seats),
        **pages_of(campaign).overview(role),
    )


def settings(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = enter(request, pk)
    role.require_officer()
    form = SettingsForm(posted(request), role.campaign)
    if not game_of(role.campaign).shares_forces:
        del form.fields["shared_links"]

    def save() -> Done:
        campaigns.edit(actor=Actor.of(request), campaign=role.campaign, **form.changes)
        return Done(role.campaign.get_absolute_url(), "Settings saved.")

    return submit(request, form, save, role) or page(
        request, "campaigns/settings.html", role, form=form, title="Settings", submit="Save"
    )


def delete(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = enter(request, pk)
    role.require_chief()
    form = DeleteForm(posted(request))

    def act() -> Done:
        campaigns.delete(actor=Actor.of(request), campaign=role.campaign)
        return Done(reverse("home"), f"{role.campaign} is deleted.")

    title = f"Delete {role.campaign}"
    return submit(request, form, act) or page(
        request, "forms/page.html", role, form=form, title=title, submit="Delete campaign"
    )


def freeze(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = enter(request, pk)
    role.require_officer()
    campaign = role.campaign
    form = FreezeForm(posted(request), initial={"published": campaign.published})

    def act() -> Done:
        campaigns.edit(
            actor=Actor.of(request), campaign=campaign, version=None, frozen=True, **form.changes
        )
        return Done(campaign.get_absolute_url())

    lead = (
        "Nothing can be changed until you reopen it. "
        f"Things still waiting on your desk: {desk.count(desk.rows(role))}."
    )
    words = {"title": "Finish the campaign", "lead": lead, "submit": "Freeze"}
    return submit(request, form, act) or page(
        request, "forms/page.html", role, form=form, back=campaign, **words
    )


@require_POST
def reopen(request: HttpRequest, pk: UUID) -> HttpResponse:
    campaign = enter(request, pk).campaign

    def act() -> Done:
        campaigns.edit(actor=Actor.of(request), campaign=campaign, version=None, frozen=False)
        return Done(campaign.get_absolute_url(), f"{campaign} is open again.")

    return submit_button(request, act, campaign.get_absolute_url())


def next_season(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = enter(request, pk)
    campaigns.require_may_continue(role)
    form = NextSeasonForm(posted(request))
    if not game_of(role.campaign).carries_over:
        del form.fields["carry_over"]

    def act() -> Done:
        started = campaigns.next_season(
            actor=Actor.of(request),
            campaign=role.campaign,
            override=form.write_options.override,
            **form.answers,
        )
        return Done(started.get_absolute_url(), "Players without accounts need their new links.")

    lead = "A new campaign with the same rules, seats and roles. This one stays as it is."
    words = {"title": "Start the next season", "lead": lead, "submit": "Start season"}
    return submit(request, form, act, role) or page(
        request, "forms/page.html", role, form=form, back=role.campaign, **words
    )


@login_not_required
def war(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = enter(request, pk)
    return pages_of(role.campaign).war_page(request, role)
