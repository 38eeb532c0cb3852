"""The page of one territory, and the officer's pages that change the map."""

from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from crusade.engine.tables.territories import MapSettings
from crusade.models import Territory, War, rules_of, war_of
from crusade.pages import lookups
from crusade.pages.territory_forms import MapSettingsForm, TerritoryForm, TerritoryListForm
from crusade.services.war import map_history, territories, territory_lists
from crusade.services.war.descriptions import income_in_words
from warledger.access import Actor, Role
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.web.forms import ActionForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, preview_then_submit, submit


def _get_territory(request: HttpRequest, pk: UUID) -> tuple[Territory, Role]:
    rows = Territory.objects.select_related("campaign")
    territory = get_object_or_404(rows, pk=pk, void=False)
    return territory, Actor.of(request).role_in(territory.campaign)


def _map_url(role: Role) -> str:
    return reverse("map", args=[role.campaign.pk])


@login_not_required
def territory(request: HttpRequest, pk: UUID) -> HttpResponse:
    territory, role = _get_territory(request, pk)
    campaign = role.campaign
    war = war_of(campaign)
    settings = war.settings if war else MapSettings()
    forces = campaign.forces.only("campaign", "name", "colour", "team").in_bulk()
    force_names = {force.pk: force.name for force in forces.values()}
    neighbours = campaign.territories.filter(pk__in=territory.neighbour_ids).only(
        "campaign", "name", "holder"
    )
    return page(
        request,
        "crusade/territory.html",
        role,
        tab="war",
        map_url=_map_url(role),
        territory=territory,
        settings=settings,
        holder=forces.get(territory.holder_id),
        home_of=forces.get(territory.home_of_id),
        neighbours=[(neighbour, forces.get(neighbour.holder_id)) for neighbour in neighbours],
        worth=territory.worth(settings),
        pays=income_in_words(rules_of(campaign), territory.details.income or settings.income),
        turns=list(map_history.turns_of(territory, force_names)),
        battles=territory.battles.filter(void=False).listed(),
    )


def new(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.require_officer(request, pk)
    form = TerritoryForm(posted(request), role.campaign, None)

    def add() -> Done:
        details = form.changes | {"name": form.cleaned_data["name"]}
        added = territories.add(
            actor=Actor.of(request), campaign=role.campaign, options=form.write_options, **details
        )
        return Done(_map_url(role), f"{added.row} is on the map.")

    return submit(request, form, add, role) or page(
        request,
        "crusade/territory_form.html",
        role,
        form=form,
        layout=form.layout,
        map_url=_map_url(role),
        title="A new territory",
        submit="Add it",
    )


def new_from_list(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.require_officer(request, pk)
    form = TerritoryListForm(posted(request))

    def act(options: WriteOptions) -> WriteResult[list[str]]:
        return territory_lists.add(
            actor=Actor.of(request), campaign=role.campaign, options=options, **form.answers
        )

    def done(_: list[str]) -> Done:
        return Done(_map_url(role), "They are on the map.")

    return preview_then_submit(request, form, act, done, role) or page(
        request,
        "crusade/territory_list.html",
        role,
        form=form,
        map_url=_map_url(role),
        title="Name many places",
        lead="A place that is on the map already keeps all that it has, and gains the new links.",
        submit="Add them",
    )


def edit(request: HttpRequest, pk: UUID) -> HttpResponse:
    territory, role = _get_territory(request, pk)
    role.require_officer()
    if territory.removed:
        return redirect(territory)
    form = TerritoryForm(posted(request), role.campaign, territory)

    def act(options: WriteOptions) -> WriteResult[Territory]:
        return territories.change(
            actor=Actor.of(request),
            territory=territory,
            changes=form.changes,
            from_the_start=form.from_the_start,
            options=options,
        )

    def done(_: Territory) -> Done:
        return Done(territory.get_absolute_url(), "Saved.")

    return preview_then_submit(request, form, act, done, role) or page(
        request,
        "crusade/territory_form.html",
        role,
        form=form,
        layout=form.layout,
        back=territory,
        territory=territory,
        title=f"Edit {territory}",
        submit="Save",
    )


def remove(request: HttpRequest, pk: UUID) -> HttpResponse:
    territory, role = _get_territory(request, pk)
    role.require_officer()
    if territory.removed:
        return redirect(territory)
    form = ActionForm(posted(request))

    def take_off() -> Done:
        territories.remove(actor=Actor.of(request), territory=territory, options=form.write_options)
        return Done(_map_url(role), f"{territory} is off the map.")

    return submit(request, form, take_off, role) or page(
        request,
        "forms/page.html",
        role,
        form=form,
        back=territory,
        title=f"Take {territory} off the map?",
        lead=(
            "Its holder loses it, and any campaign points for it. Its battles and what it has "
            "paid are kept. You can undo this from the log."
        ),
        submit="Take it off the map",
    )


def change_settings(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.require_officer(request, pk)
    form = MapSettingsForm(posted(request), role.campaign)

    def act(options: WriteOptions) -> WriteResult[War]:
        return territories.change_settings(
            actor=Actor.of(request),
            campaign=role.campaign,
            changes=form.changes,
            from_the_start=form.from_the_start,
            options=options,
        )

    def done(_: War) -> Done:
        return Done(_map_url(role), "The map’s settings are saved.")

    return preview_then_submit(request, form, act, done, role) or page(
        request,
        "crusade/territory_form.html",
        role,
        form=form,
        layout=form.layout,
        map_url=_map_url(role),
        title="The map’s settings",
        lead="A battle’s winner takes its territory, unless one of these says otherwise.",
        submit="Save",
    )
