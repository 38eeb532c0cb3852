"""The list of a campaign's battles, the page of one, and each side's narrative of it."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from crusade.engine import facts, orders
from crusade.engine.rules import Rules
from crusade.engine.tables import Agenda, Blessing
from crusade.models import Battle, BattleSide, CrusadeCard, rules_of
from crusade.pages import battle_territories, lookups, missions, tasks
from crusade.services.battles import duplicates, reports
from crusade.services.battles.orders import Odds, odds_for, rules_of_side
from crusade.services.battles.sides import takes_part
from crusade.services.secrecy import Secrecy
from warledger.access import Actor, Role
from warledger.campaigns.prompts import PlayerTask
from warledger.web.fields import ProseField
from warledger.web.forms import EditForm
from warledger.web.rendering import page
from warledger.web.submission import Done, posted, submit

BATTLES_A_PAGE = 40
# The totals whose lines are shown under a unit. A line with none is a note.
UNIT_TOTALS = ("xp", "crusade_points", None)

Lines = list[dict[str, Any]]


class NarrativeForm(EditForm):
    story = ProseField(help_text="Markdown works. It goes in the chronicle.")


@dataclass(frozen=True)
class UnitRow:
    card: CrusadeCard
    # As mustered. Once its side has reported, it is the unit's whole report.
    fielded: facts.Fielded
    bodyguard: CrusadeCard | None
    xp: int
    lines: Lines


@dataclass(frozen=True)
class ArmyPanel:
    """One side of a battle, as its reader may see it."""

    side: BattleSide
    rules: Rules
    # Whether the reader may act for it, as its player or as an officer.
    own: bool
    # Whether the reader is its player.
    mine: bool
    muster: facts.Plan | facts.HalfReported | None
    orders: facts.Orders | None
    odds: Odds | None
    secret: bool
    dispute: str
    agendas: list[Agenda]
    blessings: list[Blessing]
    # Those about the force, and not about one of its units.
    lines: Lines
    units: list[UnitRow]


@login_not_required
def index(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.get_role(request, pk)
    paginator = Paginator(role.campaign.battles.listed(), BATTLES_A_PAGE)
    battles = paginator.get_page(request.GET.get("page"))
    return page(request, "crusade/battles.html", role, tab="battles", battles=battles)


@login_not_required
def battle(request: HttpRequest, pk: UUID) -> HttpResponse:
    battle, role = lookups.get_battle(request, pk)
    rules = rules_of(role.campaign)
    force_ids = [side.force_id for side in battle.armies]
    cards = CrusadeCard.objects.filter(force__in=force_ids).in_bulk()
    secrecy = Secrecy(role)
    asking = [side for side in battle.armies if side.calls_off and not battle.recorded]
    return page(
        request,
        "crusade/battle.html",
        role,
        tab="battles",
        battle=battle,
        rules=rules,
        armies=[_army_panel(side, secrecy, cards) for side in battle.armies],
        waiting=_choices_to_make(role, battle, cards),
        takes_part=role.may_write and takes_part(role, battle),
        twin=duplicates.twin_of(battle),
        asking=asking,
        has_asked=any(role.holds(side.seat_id) for side in asking),
        **missions.mission_context(role, battle),
        **battle_territories.territory_context(role, battle),
    )


def narrative(request: HttpRequest, pk: UUID) -> HttpResponse:
    side, _, role = lookups.require_own_side(request, pk)
    form = NarrativeForm(posted(request), side)

    def save() -> Done:
        reports.save_narrative(
            actor=Actor.of(request),
            side=side,
            narrative=form.cleaned_data["story"],
            version=form.cleaned_data["version"],
        )
        return Done(side.battle.get_absolute_url(), "Saved.")

    return submit(request, form, save) or page(
        request,
        "forms/page.html",
        role,
        form=form,
        back=side.battle,
        title=f"The story of the battle, by {side}",
        submit="Save",
    )


def _choices_to_make(
    role: Role, battle: Battle, cards: dict[UUID, CrusadeCard]
) -> list[PlayerTask]:
    """What the reader's own units have to choose, once their half is reported."""
    if role.seat is None:
        return []
    reported = [side for side in battle.armies if side.reported and role.holds(side.seat_id)]
    force_ids = {side.force_id for side in reported}
    own_cards = [card for card in cards.values() if card.force_id in force_ids and not card.void]
    return tasks.for_cards(role.seat, own_cards)


def _army_panel(side: BattleSide, secrecy: Secrecy, cards: dict[UUID, CrusadeCard]) -> ArmyPanel:
    role = secrecy.role
    rules = rules_of_side(side)
    army = None if side.battle.void else side.muster
    chosen = army.orders if army else None
    secret = secrecy.hides(side)

    lines_by_card: dict[str | None, Lines] = defaultdict(list)
    for line in secrecy.lines(side.history):
        lines_by_card[line["card"]].append(line)
    fielded = army.units if army else ()
    units = [
        _unit_row(unit, cards, lines_by_card[str(unit.card)])
        for unit in fielded
        if unit.card in cards
    ]

    return ArmyPanel(
        side=side,
        rules=rules,
        own=side.force is not None and role.may_change(side.seat_id) and not side.battle.void,
        mine=role.holds(side.seat_id),
        muster=army,
        orders=chosen,
        odds=odds_for(side) if army else None,
        secret=secret,
        dispute=secrecy.dispute(side),
        agendas=orders.agendas_of(rules, chosen.agendas) if chosen and not secret else [],
        blessings=orders.blessings_of(rules, chosen.blessings) if chosen else [],
        lines=lines_by_card[None],
        units=units,
    )


def _unit_row(unit: facts.Fielded, cards: dict[UUID, CrusadeCard], lines: Lines) -> UnitRow:
    return UnitRow(
        card=cards[unit.card],
        fielded=unit,
        bodyguard=cards.get(unit.attached_to) if unit.attached_to else None,
        xp=sum(line["amount"] for line in lines if line["total"] == "xp"),
        lines=[line for line in lines if line["total"] in UNIT_TOTALS],
    )
