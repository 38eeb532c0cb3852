"""A force as its shared link shows it, and the page that gives and revokes the link."""

from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import pluralize
from django.templatetags.static import static
from django.urls import path, reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from crusade.models import OrderOfBattle
from crusade.pages import lookups
from crusade.services import shared_links
from crusade.services.shared_links import SharedForce
from warledger.access import Actor
from warledger.models import Picture
from warledger.pictures.responses import picture_response
from warledger.web.addresses import absolute_url
from warledger.web.rendering import page
from warledger.web.submission import Done, submit_button


@never_cache
def share(request: HttpRequest, pk: UUID) -> HttpResponse:
    force, role = lookups.require_own_force(request, pk)
    actor = Actor.of(request)

    def act() -> Done:
        if "revoke" in request.POST:
            shared_links.revoke(actor=actor, force=force)
            return Done(request.path, "The link is revoked.")
        shared_links.share(actor=actor, force=force)
        return Done(request.path)

    if request.method == "POST":
        return submit_button(request, act, request.path)
    link = shared_links.link_of(actor=actor, force=force)
    return page(
        request,
        "crusade/shared_link.html",
        role,
        back=force,
        title="Share the force",
        address=_address(request, link) if link else "",
    )


@login_not_required
@require_safe
@never_cache
def shared_force(request: HttpRequest, link: str) -> HttpResponse:
    shared = shared_links.shared_force(link)
    preview = _preview_picture(shared)
    context = {
        "shared": shared,
        "force": shared.force,
        "rules": shared.force.rules,
        "address": _address(request, link),
        "description": _description(shared.force),
        "preview": preview,
        "preview_url": absolute_url(request, _preview_path(link, preview)),
    }
    return _unindexed(render(request, "crusade/shared_force.html", context))


@login_not_required
@require_safe
@never_cache
def picture(request: HttpRequest, link: str, pk: UUID, small: bool) -> HttpResponse:
    return _unindexed(picture_response(request, shared_links.shared_picture(link, pk), small=small))


def _address(request: HttpRequest, link: str) -> str:
    return absolute_url(request, reverse("shared-force", args=[link]))


def _preview_path(link: str, preview: Picture | None) -> str:
    if preview is None:
        return static("icon-512.png")
    return reverse("shared-picture", args=[link, preview.pk])


def _unindexed(response: HttpResponse) -> HttpResponse:
    response["X-Robots-Tag"] = "noindex"
    return response


def _preview_picture(shared: SharedForce) -> Picture | None:
    """The force's newest, or else that of its first unit to have one."""
    of_units = [picture for unit in shared.serving + shared.fallen for picture in unit.pictures]
    return next(iter(shared.pictures + of_units), None)


def _description(force: OrderOfBattle) -> str:
    units = len(force.serving)
    parts = [force.faction] if force.faction else []
    parts.append(f"{units} unit{pluralize(units)}, {force.supply_used:,} points")
    if force.battle_tally:
        parts.append(f"{force.wins}\xa0won, {force.draws}\xa0drawn, {force.losses}\xa0lost")
    return " · ".join(parts)


PICTURE = "shared-forces/<str:link>/pictures/<uuid:pk>/"
urlpatterns = [
    path("forces/<uuid:pk>/share/", share, name="force-share"),
    # Not `token`, which counts misses: a dead link's pictures would use up a whole club's tries.
    path("shared-forces/<str:link>/", shared_force, name="shared-force"),
    path(PICTURE, picture, {"small": False}, name="shared-picture"),
    path(f"{PICTURE}small/", picture, {"small": True}, name="shared-picture-small"),
]
