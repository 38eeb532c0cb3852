"""Choosing the territory that a battle is fought for."""

from collections.abc import Collection
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from crusade.models import Battle, OrderOfBattle, Territory
from crusade.pages import lookups
from crusade.services.battles import territories as battle_territories
from crusade.services.battles.sides import require_taking_part, takes_part
from crusade.services.war import holdings
from warledger.access import Actor, Role
from warledger.models import Campaign
from warledger.web.forms import ChangesForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, submit


def territory_fields(
    campaign: Campaign, forces: Collection[OrderOfBattle] = (), current: UUID | None = None
) -> dict[str, forms.Field]:
    """None for a campaign with no map. `current` is offered even if it has left the map.

    What is out of the reach of these forces is listed apart, since an opponent may reach it.
    """
    on_the_map = holdings.open_to(campaign)
    gone = []
    if current and all(territory.pk != current for territory in on_the_map):
        name = campaign.territories.filter(pk=current).values_list("name", flat=True).first()
        gone = [(current, f"{name or 'A territory'} (off the map)")]
    if not (on_the_map or gone):
        return {}

    force_names = dict(campaign.forces.values_list("pk", "name"))

    def options(listed: Collection[Territory]) -> list[tuple[Any, Any]]:
        by_name = sorted(listed, key=lambda territory: territory.name.casefold())
        return [(territory.pk, _label(territory, force_names)) for territory in by_name]

    within_reach = holdings.open_to(campaign, forces) if forces else on_the_map
    choices = options(within_reach)
    if too_far := set(on_the_map).difference(within_reach):
        whom = " and ".join(map(str, forces))
        choices.append((f"Out of reach for {whom}", options(too_far)))
    field = forms.TypedChoiceField(
        label="Fought for",
        choices=[("", "No territory"), *gone, *choices],
        coerce=UUID,
        empty_value=None,
        required=False,
        error_messages={"invalid_choice": "That territory has left the map. Choose again."},
    )
    return {"territory": field}


def _label(territory: Territory, force_names: dict[UUID, str]) -> str:
    if territory.holder_id is None:
        return f"{territory} (unclaimed)"
    holder = force_names[territory.holder_id]
    if territory.home_of_id == territory.holder_id:
        return f"{territory} (home ground of {holder})"
    return f"{territory} (held by {holder})"


def change(request: HttpRequest, pk: UUID) -> HttpResponse:
    battle, role = lookups.get_battle(request, pk)
    require_taking_part(role, battle)
    forces = [side.force for side in battle.armies if side.force]
    fields = territory_fields(role.campaign, forces, battle.territory_id)
    if not fields or (battle.recorded and request.method == "GET"):
        return redirect(battle)
    form = ChangesForm(posted(request), initial={"territory": str(battle.territory_id or "")})
    form.fields |= fields

    def save() -> Done:
        if form.changes:
            battle_territories.choose(actor=Actor.of(request), battle=battle, **form.changes)
        return Done(battle.get_absolute_url(), "Saved.")

    return submit(request, form, save) or page(
        request,
        "forms/page.html",
        role,
        form=form,
        back=battle,
        title="The territory",
        submit="Save",
    )


def territory_context(role: Role, battle: Battle) -> dict[str, Any]:
    """What `crusade/parts/territory_of_battle.html` needs."""
    stake = battle_territories.stake_of(role.campaign, battle)
    is_playing = not battle.recorded and role.may_write and takes_part(role, battle)
    may_pick = is_playing and (stake or role.campaign.territories.on_the_map().exists())
    return {"stake": stake, "may_pick_territory": may_pick}
