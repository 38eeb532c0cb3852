"""The mission generator: open to anyone, or filled in from a campaign game."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.crypto import get_random_string

from dominatus import choices
from dominatus.engine.cards import deck
from dominatus.engine.missions import RANDOM, Battlefield, Setup
from dominatus.pages import lookups, maps
from dominatus.services import games, one_offs, plans
from warledger.access import Actor
from warledger.core.facts import Refused
from warledger.web.fields import name_field
from warledger.web.forms import ActionForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, submit
from warledger.web.throttles import Allowance

SEED_LENGTH = 8
LABELS = {
    "layout": "Battlefield",
    "central": "Central objectives",
    "shared_primary": "Shared Primary",
    "disposition": "Force Disposition",
}
FIRST_VISIT = {
    "phase": 1,
    "location": RANDOM,
    "alliance": "liberators",
    "opponent_alliance": "oppressors",
    **{f"{side}mission": choices.AGENDA for side in choices.SIDES},
    **{f"{side}disposition": "take-and-hold" for side in choices.SIDES},
    **Battlefield().model_dump(),
}


class MissionForm(ActionForm):
    titles = ["The first player", "The second player"]

    def __init__(self, data: Any, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.ask("", choices.BATTLEFIELD)

    def ask(self, prefix: str, questions: Mapping[str, Mapping[str, str]], **options: Any) -> None:
        for name, answers in questions.items():
            self.fields[prefix + name] = forms.ChoiceField(
                label=LABELS.get(name, name.capitalize()),
                choices=answers.items(),
                required="" not in answers,
                **options,
            )

    def among(self, *names: str) -> list[forms.BoundField]:
        return [self[name] for name in names if name in self.fields]

    @property
    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        sides = [
            (title, self.among(*(side + name for name in ("name", *choices.SIDE))))
            for side, title in zip(choices.SIDES, self.titles, strict=True)
        ]
        campaign = self.among("phase", "location")
        shared = ("The battlefield", self.among(*choices.BATTLEFIELD))
        return [*([("Dominatus", campaign)] if campaign else []), *sides, shared]


class OpenForm(MissionForm):
    phase = forms.TypedChoiceField(
        label="Campaign phase",
        choices=[
            ("", "None: Chapter Approved only"),
            *((n, n) for n in range(1, len(deck().numbers.phases) + 1)),
        ],
        coerce=int,
        required=False,
    )

    def __init__(self, data: Any) -> None:
        super().__init__(FIRST_VISIT | data.dict() if data else None, FIRST_VISIT)
        self.ask("", {"location": choices.LOCATIONS})
        for side in choices.SIDES:
            self.fields[f"{side}name"] = name_field(label="Name", required=False)
            self.ask(side, choices.SIDE)


class GameForm(MissionForm):
    """Two phones may have it open, so each saves only what was changed on it."""

    def __init__(self, data: Any, setup: Setup) -> None:
        in_play = {"twist": setup.twist.id if setup.twist else ""}
        super().__init__(data, (setup.battlefield or Battlefield()).model_dump() | in_play)
        self.titles = [side.name for side in setup.sides]
        dispositions = {"": "Not known yet", **choices.SIDE["disposition"]}
        for prefix, side in zip(choices.SIDES, setup.sides, strict=True):
            self.ask(prefix, {"disposition": dispositions, "mission": choices.MISSIONS})
            self.initial[f"{prefix}disposition"] = side.disposition
            self.initial[f"{prefix}mission"] = choices.mission_of(side)
        for field in self.fields.values():
            field.show_hidden_initial = isinstance(field, forms.ChoiceField)
        attacker = forms.ChoiceField(
            choices=[(RANDOM, "Roll off"), *zip(("first", "second"), self.titles, strict=True)]
        )
        self.fields["attacker"].widget = attacker.widget


def _on_screen(request: HttpRequest) -> QueryDict:
    """The choices in the address gave the mission shown. Of later typing, only names count."""
    shown = (request.GET or request.POST).copy()
    for name in (f"{side}name" for side in choices.SIDES):
        shown[name] = request.POST.get(name, shown.get(name, ""))
    return shown


@login_not_required
def for_anyone(request: HttpRequest) -> HttpResponse:
    """The address holds the choices and a seed for the rolls, so it can be reloaded and shared."""
    asked = _on_screen(request) if "play" in request.POST else posted(request) or request.GET
    form = OpenForm(asked)
    seed = asked.get("seed", "")[:SEED_LENGTH]
    setup = None
    if form.is_valid():
        try:
            setup = one_offs.generate(choices.setup_from(form.cleaned_data), seed)
            if "play" in request.POST:
                Allowance("one-off-games").spend(request)
                return redirect(one_offs.begin(setup).row)
            if request.method == "POST" or not seed:
                query = urlencode(form.answers | {"seed": get_random_string(SEED_LENGTH)})
                return redirect(f"{request.path}?{query}#mission")
        except Refused as refusal:
            form.refuse(refusal, None)
    context = {
        "form": form,
        "setup": setup,
        "numbers": deck().numbers,
        "credit": True,
    }
    return render(
        request, "dominatus/generator.html", context | {"map": setup and maps.chart(setup)}
    )


@lookups.unless_called_off
def for_game(request: HttpRequest, pk: UUID) -> HttpResponse:
    game, role = lookups.game(request, pk)
    games.require_taking_part(role, game)
    setup = plans.setup_of(game)
    form = GameForm(posted(request), setup)

    def save() -> Done:
        changes: list[dict[str, Any]] = [{}, {}]
        for plan, side in zip(changes, choices.SIDES, strict=True):
            if f"{side}disposition" in form.changed_data:
                plan["disposition"] = form.cleaned_data[f"{side}disposition"] or None
            if f"{side}mission" in form.changed_data:
                plan |= choices.plan_for(form.cleaned_data[f"{side}mission"])
        wishes = {
            part: form.cleaned_data[part]
            for part in choices.BATTLEFIELD
            if part in form.changed_data
        }
        # A Twist that is on screen and no longer allowed is refused, not dropped.
        if setup.twist and setup.twist.id == form.cleaned_data["twist"]:
            wishes["twist"] = setup.twist.id
        plans.set_mission(
            actor=Actor.of(request),
            game=game,
            plans=dict(zip(game.seat_ids, changes, strict=True)),
            battlefield=wishes,
        )
        return Done(game.get_absolute_url())

    lead = (
        f"{game.phase} at {game.phase.location_card.name}. "
        "The Force Dispositions give each side its mission."
    )
    words = {"title": "The mission", "lead": lead, "submit": "Show the mission"}
    return submit(request, form, save) or page(
        request, "dominatus/game_mission.html", role, form=form, back=game, **words
    )
