"""A phase's page, which explains every score, and the war's rules in words."""

from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse

from crusade.pages import lookups
from crusade.services.war import decisions, declarations, phase_accounts
from warledger.web.rendering import page


@login_not_required
def show(request: HttpRequest, pk: UUID, number: int) -> HttpResponse:
    role = lookups.get_role(request, pk)
    account = phase_accounts.read(role, number)
    is_under_way = account.phase.ending is None
    return page(
        request,
        "crusade/war/phase.html",
        role,
        tab="war",
        account=account,
        phase=account.phase,
        war=account.secrecy.war,
        phase_numbers=range(1, len(account.war.rules.phases) + 1),
        alliance_decisions=[
            (
                alliance,
                [seen for seen in account.decisions if seen.decision.alliance == alliance.id],
            )
            for alliance in account.war.alliances
        ],
        may_decide=is_under_way and role.may_write and decisions.open_to(account.secrecy),
    )


@login_not_required
def rules(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.get_role(request, pk)
    rules = declarations.require_rules(role.campaign)
    lists = {
        "Alliances": rules.alliances,
        "Scores": rules.scores,
        "Sites": rules.sites,
        "Goals": rules.goals,
        "Upgrades": rules.upgrades,
    }
    return page(request, "crusade/war/rules.html", role, tab="war", rules=rules, lists=lists)
