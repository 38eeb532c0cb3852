from collections import defaultdict
from typing import Any
from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from crusade import limits
from crusade.engine import orders
from crusade.engine.rules import Rules
from crusade.models import BattleSide, CrusadeCard, rules_of
from crusade.pages import lookups, tasks
from crusade.pages.report_form import QueriedForm
from crusade.services.battles import arrangements, duplicates, reports, results
from crusade.services.battles.orders import odds_for
from crusade.services.battles.sides import takes_part
from crusade.services.secrecy import Secrecy
from warledger.access import Actor, Role
from warledger.web.fields import ProseField, Suggesting, day, name_field, number, reason_field
from warledger.web.forms import ActionForm, EditForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, submit, submit_button

BATTLES_A_PAGE = 40


class ArrangeForm(QueriedForm):
    usual = ("force", "opponent", "guest", "size", "custom", "mission", "played_on")

    def __init__(self, data: Any, role: Role, chosen: str | None) -> None:
        super().__init__(data)
        forces = role.campaign.forces.filter(void=False, seat__removed=False).only(
            "name", "campaign", "seat"
        )
        own = [force for force in forces if role.acts_for(force.seat_id)]
        mine = [force for force in own if str(force.pk) == chosen or role.holds(force.seat_id)]
        self.own = sorted(mine, key=lambda force: str(force.pk) != chosen) or own
        rules = rules_of(role.campaign)
        sizes = rules.army.sizes
        others = forces if len(own) != 1 else forces.exclude(pk=own[0].pk)
        self.fields |= {
            "force": forms.ModelChoiceField(
                forces.filter(pk__in=[force.pk for force in own]),
                label="Your force",
                initial=self.own[0] if self.own else None,
                empty_label=None,
                widget=forms.Select if len(own) > 1 else forms.HiddenInput,
            ),
            "opponent": forms.ModelChoiceField(
                others,
                required=False,
                empty_label="A guest",
            ),
            "guest": name_field(required=False, label="If a guest: their name or army"),
            "size": forms.TypedChoiceField(
                choices=[(size.points, f"{size.name}: {size.points:,} points") for size in sizes],
                initial=sizes[0].points,
                coerce=int,
                widget=forms.RadioSelect,
            ),
            "custom": number(1, limits.POINTS, required=False, label="Or another size, in points"),
            "mission": name_field(
                required=False, widget=Suggesting(m.name for m in rules.missions)
            ),
            "played_on": day(label="Date", initial=role.campaign.today),
            "ally": forms.ModelChoiceField(
                others, required=False, empty_label="Nobody", label="Your ally, for doubles"
            ),
            "second_opponent": forms.ModelChoiceField(
                others,
                required=False,
                empty_label="Nobody",
                help_text="Without an ally, that makes a three-way battle.",
            ),
        }

    @property
    def answers(self) -> dict[str, Any]:
        answers = super().answers
        if answers["opponent"] and not (answers["ally"] or answers["second_opponent"]):
            answers["guest"] = ""
        size, custom = answers.pop("size"), answers.pop("custom")
        return answers | {"points_limit": custom or size}


class StoryForm(EditForm):
    story = ProseField(help_text="Markdown works. It goes in the chronicle.")


class AnswerForm(ActionForm):
    note = reason_field(label="What was the result, as you saw it?")


@login_not_required
def index(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.get_role(request, pk)
    battles = Paginator(role.campaign.battles.listed(), BATTLES_A_PAGE)
    shown = battles.get_page(request.GET.get("page"))
    return page(request, "crusade/battles.html", role, tab="battles", battles=shown)


def new(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.get_role(request, pk)
    role.require_seat()
    form = ArrangeForm(posted(request), role, request.GET.get("force"))
    if not form.own:
        return redirect("force-new", pk)

    def arrange() -> Done:
        battle = arrangements.arrange(actor=Actor.of(request), **form.answers)
        side = battle.sides.get(force=form.cleaned_data["force"])
        return Done(reverse("muster", args=[side.pk]))

    unfinished = role.campaign.battles.filter(
        void=False,
        sides__in=BattleSide.objects.filter(force__seat=role.seat, reported=False, void=False),
    )
    words = {"title": "A new battle", "submit": "Muster the army", "tab": "battles"}
    return submit(request, form, arrange) or page(
        request,
        "crusade/battle_new.html",
        role,
        form=form,
        battles=unfinished.distinct().listed(),
        **words,
    )


@login_not_required
def battle(request: HttpRequest, pk: UUID) -> HttpResponse:
    battle, role = lookups.get_battle(request, pk)
    rules = rules_of(role.campaign)
    forces = [side.force_id for side in battle.armies]
    mine = [side.force_id for side in battle.armies if side.reported and role.holds(side.seat_id)]
    cards = CrusadeCard.objects.filter(force__in=forces).in_bulk()
    secrecy = Secrecy(role)
    asking = [side for side in battle.armies if side.calls_off and not battle.recorded]
    return page(
        request,
        "crusade/battle.html",
        role,
        tab="battles",
        battle=battle,
        rules=rules,
        armies=[_army(side, secrecy, rules, cards) for side in battle.armies],
        waiting=[
            summons
            for card in cards.values()
            if role.seat and card.force_id in mine and not card.void
            for summons in tasks.for_card(role.seat, card)
        ],
        takes_part=role.may_write and takes_part(role, battle),
        twin=duplicates.twin_of(battle),
        asking=asking,
        has_asked=any(role.holds(side.seat_id) for side in asking),
    )


def _army(
    side: BattleSide, secrecy: Secrecy, rules: Rules, cards: dict[UUID, CrusadeCard]
) -> dict[str, Any]:
    role = secrecy.role
    army = None if side.battle.void else side.muster
    chosen = army.orders if army else None
    lines = defaultdict(list)
    for line in secrecy.lines(side.history):
        lines[line["card"]].append(line)
    secret = secrecy.hides(side)
    return {
        "side": side,
        "own": side.force is not None and role.may_change(side.seat_id) and not side.battle.void,
        "mine": role.holds(side.seat_id),
        "muster": army,
        "orders": chosen,
        "odds": odds_for(side) if army else None,
        "secret": secret,
        "dispute": secrecy.dispute(side),
        "agendas": orders.agendas_of(rules, chosen.agendas) if chosen and not secret else [],
        "blessings": orders.blessings_of(rules, chosen.blessings) if chosen else [],
        "lines": lines[None],
        "units": [
            {
                "card": cards[unit.card],
                "told": unit,
                "bodyguard": cards.get(unit.attached_to) if unit.attached_to else None,
                "xp": sum(
                    line["amount"] for line in lines[str(unit.card)] if line["total"] == "xp"
                ),
                "lines": [
                    line
                    for line in lines[str(unit.card)]
                    if line["total"] in ("xp", "crusade_points", None)
                ],
            }
            for unit in (army.units if army else ())
            if unit.card in cards
        ],
    }


@require_POST
def confirm(request: HttpRequest, pk: UUID) -> HttpResponse:
    side, _, _ = lookups.require_own_side(request, pk)
    url = side.battle.get_absolute_url()
    verdict = request.POST.get("verdict", "")

    def act() -> Done:
        results.answer(actor=Actor.of(request), side=side, agrees=True, verdict=verdict)
        return Done(url, "Result confirmed.")

    return submit_button(request, act, url)


def dispute(request: HttpRequest, pk: UUID) -> HttpResponse:
    side, _, role = lookups.require_own_side(request, pk)
    form = AnswerForm(posted(request))

    def act() -> Done:
        results.answer(actor=Actor.of(request), side=side, agrees=False, **form.answers)
        return Done(side.battle.get_absolute_url(), "The Crusade officer will see your dispute.")

    lead = (
        "The result stands until the Crusade officer rules on it. You can still report your half."
    )
    words = {"title": "Dispute the result", "lead": lead, "submit": "Dispute"}
    return submit(request, form, act) or page(
        request, "forms/page.html", role, form=form, back=side.battle, **words
    )


def story(request: HttpRequest, pk: UUID) -> HttpResponse:
    side, _, role = lookups.require_own_side(request, pk)
    form = StoryForm(posted(request), side)

    def save() -> Done:
        reports.save_narrative(
            actor=Actor.of(request),
            side=side,
            narrative=form.cleaned_data["story"],
            version=form.cleaned_data["version"],
        )
        return Done(side.battle.get_absolute_url(), "Saved.")

    words = {"title": f"The battle, as {side} tells it", "submit": "Save"}
    return submit(request, form, save) or page(
        request, "forms/page.html", role, form=form, back=side.battle, **words
    )
