"""The rules as a reference: as written, or as a campaign plays them."""

from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from crusade.engine.rules import book
from crusade.models import rules_of
from crusade.pages import lookups
from crusade.services import house_rules
from warledger.web.rendering import page


@login_not_required
def as_written(request: HttpRequest) -> HttpResponse:
    return render(request, "crusade/rules.html", {"rules": book()})


@login_not_required
def of_campaign(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.get_role(request, pk)
    return page(
        request,
        "crusade/rules.html",
        role,
        tab="rules",
        rules=rules_of(role.campaign),
        differences=house_rules.differences(role.campaign),
        added=house_rules.additions(role.campaign),
    )
