"""The rules as a reference: as written, as a campaign plays them, or one pack at a time."""

from typing import Any, NamedTuple
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from crusade.engine.published import PublishedPack
from crusade.engine.rules import book
from crusade.models import plays_codexes, rules_of
from crusade.packs import contents
from crusade.packs.contents import Contents
from crusade.pages import lookups
from crusade.pages.rule_lists import Section, sections_of
from crusade.services import house_rules, packs
from warledger.access import Role
from warledger.models import Campaign
from warledger.web.rendering import page

LONGEST_SEARCH = 100


class ShownPack(NamedTuple):
    pack: PublishedPack
    sections: list[Section]


@login_not_required
def as_written(request: HttpRequest) -> HttpResponse:
    club_tables = Contents(contents.CLUB_TABLES, book())
    return _show(request, None, [club_tables], title="Crusade rules", rules=book())


@login_not_required
def of_campaign(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.get_role(request, pk)
    campaign = role.campaign
    rules = rules_of(campaign)
    return _show(
        request,
        role,
        [Contents(packs.book_in_force(campaign), rules), *_codexes_in_play(campaign)],
        title="Crusade rules",
        rules=rules,
        in_force=True,
        differences=house_rules.differences(campaign),
        added=house_rules.additions(campaign),
    )


@login_not_required
def of_pack(request: HttpRequest, slug: str, pk: UUID | None = None) -> HttpResponse:
    role = lookups.get_role(request, pk) if pk else None
    found = contents.of_pack(slug)
    if found is None:
        raise Http404
    return _show(request, role, [found], title=found.pack.name)


def _codexes_in_play(campaign: Campaign) -> list[Contents]:
    """Of forces that hold different copies of a codex, the newest force's is shown."""
    if not plays_codexes(campaign):
        return []
    by_id = {}
    for force in campaign.forces.filter(void=False).only("campaign", "codex_digest"):
        if codex := packs.codex_of(force):
            by_id[codex.id] = Contents(codex, force.rules)
    return [by_id[codex_id] for codex_id in sorted(by_id)]


def _show(
    request: HttpRequest, role: Role | None, shown: list[Contents], **context: Any
) -> HttpResponse:
    search = request.GET.get("q", "")[:LONGEST_SEARCH].strip()
    laid_out = [ShownPack(each.pack, sections_of(each, search)) for each in shown]
    context["q"] = search
    context["packs"] = [each for each in laid_out if each.sections]
    context["library"] = [(pack.name, _url_of(pack.id, role)) for pack in contents.every_pack()]

    template = "crusade/rules.html"
    if request.headers.get("HX-Request"):
        template += "#found"
    if role:
        return page(request, template, role, tab="rules", **context)
    return render(request, template, context)


def _url_of(pack_id: str, role: Role | None) -> str:
    if role:
        return reverse("campaign-pack-rules", args=[role.campaign.pk, pack_id])
    return reverse("pack-rules", args=[pack_id])
