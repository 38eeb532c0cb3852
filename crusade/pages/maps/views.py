"""The map's page, which steps through its history, and the officer's page to generate one."""

from secrets import randbelow
from typing import Any
from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from crusade.engine.tables.territories import MOST_TERRITORIES, MapSettings
from crusade.engine.war.map_generator import FEWEST_TERRITORIES
from crusade.models import OrderOfBattle, war_of
from crusade.pages import lookups
from crusade.pages.maps.drawings import Drawing
from crusade.services.war import generated_maps, map_history, maps
from crusade.services.war.generated_maps import LAST_SEED
from crusade.services.war.map_history import Step
from crusade.services.war.maps import Map
from warledger.access import Actor
from warledger.ledger.writes import WriteOptions, WriteResult
from warledger.web.fields import number
from warledger.web.forms import ActionForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, preview_then_submit

# The turns of a step that show without a tap.
FIRST_TURNS = 2


class GeneratorForm(ActionForm):
    previews = True
    kind = forms.ChoiceField(
        choices=[("hexes", "Hexes"), ("stars", "A star system")],
        initial="hexes",
        label="Drawn as",
        widget=forms.RadioSelect,
    )
    size = number(
        FEWEST_TERRITORIES,
        MOST_TERRITORIES,
        label="Territories",
        help_text="About three for each force works well. Up to 60 read well on a phone.",
    )
    held_by = forms.ChoiceField(
        choices=[("forces", "Forces"), ("teams", "Teams")], widget=forms.RadioSelect
    )
    home_ground = forms.BooleanField(
        required=False, label="Give each of them home ground, far from the others"
    )
    seed = forms.IntegerField(min_value=0, max_value=LAST_SEED, widget=forms.HiddenInput)


@login_not_required
def territory_map(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.get_role(request, pk)
    campaign = role.campaign
    steps = map_history.steps_of(campaign)
    step = _asked_for(request, steps)
    if step:
        shown = maps.after_step(campaign, step.number)
        changed = {str(turn.territory) for turn in step.turns}
    else:
        shown = maps.current(campaign, war_of(campaign))
        changed = set()
    described = step or next(reversed(steps), None)
    turns = described.turns if described else []
    return page(
        request,
        "crusade/map.html",
        role,
        tab="war",
        drawing=Drawing(campaign, shown, changed) if shown.sites else None,
        is_past=step is not None,
        step=described,
        steps=len(steps),
        first_turns=turns[:FIRST_TURNS],
        more_turns=turns[FIRST_TURNS:],
    )


def _asked_for(request: HttpRequest, steps: list[Step]) -> Step | None:
    asked = request.GET.get("step")
    if not asked:
        return None
    by_number = {str(step.number): step for step in steps}
    if asked not in by_number:
        raise Http404
    return by_number[asked]


def generate(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.require_officer(request, pk)
    campaign = role.campaign
    war = war_of(campaign)
    forces = campaign.forces.filter(void=False).count()
    initial = {
        "size": min(max(3 * forces, 12), 60),
        "held_by": (war.settings if war else MapSettings()).held_by,
        "seed": randbelow(LAST_SEED),
    }
    form = GeneratorForm(_with_another_seed(posted(request)), initial=initial)

    def act(options: WriteOptions) -> WriteResult[Map]:
        return generated_maps.generate(
            actor=Actor.of(request),
            campaign=campaign,
            replace_map=True,
            options=options,
            **form.answers,
        )

    def done(_: Map) -> Done:
        return Done(reverse("map", args=[pk]), "The map is ready. The log can undo it.")

    if response := preview_then_submit(request, form, act, done, role):
        return response
    preview = form.preview
    changes = preview.changes if preview else []
    return page(
        request,
        "crusade/map_generator.html",
        role,
        tab="war",
        form=form,
        title="Generate a map",
        submit="Use this map",
        old_map=maps.current(campaign, war),
        drawing=Drawing(campaign, preview.row, has_links=False) if preview else None,
        force_changes=[change for change in changes if isinstance(change.row, OrderOfBattle)],
    )


def _with_another_seed(data: Any) -> Any:
    """If "Try another" was pressed."""
    if data and "another" in data:
        data = data.copy()
        data["seed"] = randbelow(LAST_SEED)
    return data
