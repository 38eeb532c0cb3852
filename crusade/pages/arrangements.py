"""The page that sets up a new battle."""

from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from crusade import limits
from crusade.models import BattleSide, OrderOfBattle, rules_of
from crusade.pages import lookups, missions
from crusade.pages.battle_territories import territory_fields
from crusade.pages.fields import ForceChoiceField
from crusade.pages.insist_form import InsistForm
from crusade.services.battles import arrangements
from warledger.access import Actor, Role
from warledger.web.fields import day, name_field, number
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, submit


class ArrangeForm(InsistForm):
    # The page folds the other fields away.
    usual = (
        "force",
        "opponent",
        "guest",
        "size",
        "custom",
        "listed_mission",
        "mission",
        "played_on",
        "territory",
    )

    def __init__(self, data: Any, role: Role, asked_for: str | None) -> None:
        super().__init__(data)
        rules = rules_of(role.campaign)
        sizes = rules.army.sizes
        playing = role.campaign.forces.filter(void=False, seat__removed=False)
        playing = playing.select_related("seat").only("name", "faction", "campaign", "seat__name")
        self.own_forces = [force for force in playing if role.acts_for(force.seat_id)]
        own = playing.filter(pk__in=[force.pk for force in self.own_forces])
        others = playing
        if len(self.own_forces) == 1:
            others = playing.exclude(pk=self.own_forces[0].pk)

        # Reach is known only for a user who has one force to set it up for.
        attackers = self.own_forces if len(self.own_forces) == 1 else []

        self.fields |= {
            "force": ForceChoiceField(
                own,
                label="Your force",
                initial=self._likeliest_force(role, asked_for),
                empty_label=None,
                widget=forms.Select if len(self.own_forces) > 1 else forms.HiddenInput,
            ),
            "opponent": ForceChoiceField(others, required=False, empty_label="A guest"),
            "guest": name_field(
                required=False, label="Guest’s name or army, if you chose “A guest”"
            ),
            "size": forms.TypedChoiceField(
                choices=[(size.points, f"{size.name}: {size.points:,} points") for size in sizes],
                initial=sizes[0].points,
                coerce=int,
                widget=forms.RadioSelect,
            ),
            "custom": number(1, limits.POINTS, required=False, label="Or another size, in points"),
            **territory_fields(role.campaign, attackers),
            **missions.mission_fields(rules),
            "played_on": day(
                label="Date",
                initial=role.campaign.today,
                help_text="With a later date it is scheduled, and both sides can muster ahead.",
            ),
            "ally": ForceChoiceField(
                others, required=False, empty_label="Nobody", label="Your ally, for doubles"
            ),
            "second_opponent": ForceChoiceField(
                others,
                required=False,
                empty_label="Nobody",
                help_text="With no ally, a second opponent makes it a three-way battle.",
            ),
        }

    def _likeliest_force(self, role: Role, asked_for: str | None) -> OrderOfBattle | None:
        """The one that the URL names, or else the user's own, or else any that they act for."""
        named = [force for force in self.own_forces if str(force.pk) == asked_for]
        commanded = [force for force in self.own_forces if role.holds(force.seat_id)]
        return next(iter(named + commanded + self.own_forces), None)

    @property
    def answers(self) -> dict[str, Any]:
        answers = missions.with_mission(super().answers)
        has_more_sides = answers["ally"] or answers["second_opponent"]
        if answers["opponent"] and not has_more_sides:
            answers["guest"] = ""
        size = answers.pop("size")
        custom_size = answers.pop("custom")
        return answers | {"points_limit": custom_size or size}


def new(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.get_role(request, pk)
    role.require_seat()
    form = ArrangeForm(posted(request), role, request.GET.get("force"))
    form.initial["territory"] = request.GET.get("territory")
    if not form.own_forces:
        return redirect("force-new", pk)

    def arrange() -> Done:
        battle = arrangements.arrange(actor=Actor.of(request), **form.answers)
        side = battle.sides.get(force=form.cleaned_data["force"])
        used_the_list = form.cleaned_data.get("listed_mission")
        message = missions.announcement(battle) if used_the_list else ""
        if form.cleaned_data.get("territory") not in (None, battle.territory_id):
            message += f" This battle was already set up, for {battle.territory}."
        return Done(reverse("muster", args=[side.pk]), message.strip())

    unreported = BattleSide.objects.filter(force__seat=role.seat, reported=False, void=False)
    unfinished = role.campaign.battles.filter(void=False, sides__in=unreported)
    return submit(request, form, arrange) or page(
        request,
        "crusade/battle_new.html",
        role,
        tab="battles",
        form=form,
        battles=unfinished.distinct().listed(),
        title="A new battle",
        submit="Muster the army",
    )
