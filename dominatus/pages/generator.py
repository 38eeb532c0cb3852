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

from dominatus import setup_options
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
# Any other question is labelled with its own name.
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
    "mission": setup_options.ATTEMPT_AGENDA,
    "disposition": "take-and-hold",
    "opponent_alliance": "oppressors",
    "opponent_mission": setup_options.ATTEMPT_AGENDA,
    "opponent_disposition": "take-and-hold",
    **Battlefield().model_dump(),
}


class MissionForm(ActionForm):
    side_titles = ["The first player", "The second player"]

    def __init__(self, data: Any, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.add_questions(setup_options.BATTLEFIELD)

    def add_questions(self, questions: Mapping[str, Mapping[str, str]], prefix: str = "") -> None:
        for name, answers in questions.items():
            self.fields[prefix + name] = forms.ChoiceField(
                label=LABELS.get(name, name.capitalize()),
                choices=answers.items(),
                required="" not in answers,
            )

    @property
    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        """The form's fieldsets, each with its title."""
        groups = []
        if campaign := self._present("phase", "location"):
            groups.append(("Dominatus", campaign))
        for prefix, title in zip(setup_options.SIDES, self.side_titles, strict=True):
            names = [prefix + name for name in ("name", *setup_options.SIDE)]
            groups.append((title, self._present(*names)))
        groups.append(("The battlefield", self._present(*setup_options.BATTLEFIELD)))
        return groups

    def _present(self, *names: str) -> list[forms.BoundField]:
        return [self[name] for name in names if name in self.fields]


class OneOffForm(MissionForm):
    phase = forms.TypedChoiceField(
        label="Campaign phase",
        choices=[
            ("", "None: Chapter Approved only"),
            *((number, number) for number in range(1, len(deck().numbers.phases) + 1)),
        ],
        coerce=int,
        required=False,
    )

    def __init__(self, query: QueryDict) -> None:
        """A query that leaves a question out has its first answer."""
        data = FIRST_VISIT | query.dict() if query else None
        super().__init__(data, FIRST_VISIT)
        self.add_questions({"location": setup_options.LOCATIONS})
        for prefix in setup_options.SIDES:
            self.fields[f"{prefix}name"] = name_field(label="Name", required=False)
            self.add_questions(setup_options.SIDE, prefix)


class GameForm(MissionForm):
    """Two phones may have it open, so each saves only what was changed on it."""

    def __init__(self, data: Any, setup: Setup) -> None:
        self.twist_in_play = setup.twist.id if setup.twist else ""
        battlefield = setup.battlefield or Battlefield()
        super().__init__(data, battlefield.model_dump() | {"twist": self.twist_in_play})
        self.side_titles = [side.name for side in setup.sides]

        dispositions = {"": "Not known yet", **setup_options.SIDE["disposition"]}
        for prefix, side in zip(setup_options.SIDES, setup.sides, strict=True):
            self.add_questions(
                {"disposition": dispositions, "mission": setup_options.MISSIONS}, prefix
            )
            self.initial[f"{prefix}disposition"] = side.disposition
            self.initial[f"{prefix}mission"] = setup_options.mission_of(side)

        first, second = self.side_titles
        attackers = {RANDOM: "Roll off", "first": first, "second": second}
        self.add_questions({"attacker": attackers})
        for field in self.fields.values():
            field.show_hidden_initial = isinstance(field, forms.ChoiceField)

    def plan_changes(self, prefix: str) -> dict[str, Any]:
        changes = {}
        if f"{prefix}disposition" in self.changed_data:
            changes["disposition"] = self.cleaned_data[f"{prefix}disposition"] or None
        if f"{prefix}mission" in self.changed_data:
            changes |= setup_options.plan_for(self.cleaned_data[f"{prefix}mission"])
        return changes

    def battlefield_changes(self) -> dict[str, str]:
        changed = [part for part in setup_options.BATTLEFIELD if part in self.changed_data]
        changes = {part: self.cleaned_data[part] for part in changed}
        # A Twist that is on screen is asked for again, so that a new Agenda refuses it openly.
        if self.twist_in_play and self.twist_in_play == self.cleaned_data["twist"]:
            changes["twist"] = self.twist_in_play
        return changes


@login_not_required
def for_anyone(request: HttpRequest) -> HttpResponse:
    """The address holds the choices and a seed for the rolls, so it can be reloaded and shared."""
    is_playing = "play" in request.POST
    query = _choices_on_screen(request) if is_playing else request.POST or request.GET
    form = OneOffForm(query)
    seed = query.get("seed", "")[:SEED_LENGTH]
    setup = None
    if form.is_valid():
        try:
            setup = one_offs.generate(setup_options.setup_from(form.cleaned_data), seed)
            if is_playing:
                Allowance("one-off-games").spend(request)
                return redirect(one_offs.begin(setup).row)
            if request.method == "POST" or not seed:
                seeded = urlencode(form.answers | {"seed": get_random_string(SEED_LENGTH)})
                return redirect(f"{request.path}?{seeded}#mission")
        except Refused as refusal:
            form.refuse(refusal, None)
    context = {
        "form": form,
        "setup": setup,
        "map": maps.map_of(setup) if setup else None,
        "numbers": deck().numbers,
        "credit": True,
    }
    return render(request, "dominatus/generator.html", context)


def _choices_on_screen(request: HttpRequest) -> QueryDict:
    """The choices in the address gave the mission on screen. Of later typing, only names count."""
    shown = (request.GET or request.POST).copy()
    for prefix in setup_options.SIDES:
        name = f"{prefix}name"
        shown[name] = request.POST.get(name, shown.get(name, ""))
    return shown


@lookups.unless_called_off
def for_game(request: HttpRequest, pk: UUID) -> HttpResponse:
    game, role = lookups.get_game(request, pk)
    games.require_taking_part(role, game)
    form = GameForm(posted(request), plans.setup_of(game))

    def save() -> Done:
        prefixes = zip(game.seat_ids, setup_options.SIDES, strict=True)
        plans.set_mission(
            actor=Actor.of(request),
            game=game,
            plans={seat: form.plan_changes(prefix) for seat, prefix in prefixes},
            battlefield=form.battlefield_changes(),
        )
        return Done(game.get_absolute_url())

    lead = (
        f"{game.phase} at {game.phase.location_card.name}. "
        "The Force Dispositions give each side its mission."
    )
    return submit(request, form, save) or page(
        request,
        "dominatus/game_mission.html",
        role,
        form=form,
        back=game,
        title="The mission",
        lead=lead,
        submit="Show the mission",
    )
