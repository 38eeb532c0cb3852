"""The pages that the whole room reads."""

from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from dominatus.models import Round
from dominatus.pages import lookups
from dominatus.pages.room import Room
from warledger.access import Actor
from warledger.web.rendering import page


@login_not_required
def phase(request: HttpRequest, pk: UUID) -> HttpResponse:
    shown, role = lookups.phase(request, pk)
    outcomes = shown.outcomes(hidden_too=role.is_officer)
    return page(request, "dominatus/phase.html", role, room=Room(role, shown), outcomes=outcomes)


@login_not_required
def screen(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.dominatus(request, pk)
    if (
        request.GET.get("seen") == str(role.campaign.last_sequence)
        and "HX-Request" in request.headers
    ):
        return HttpResponse(status=204)
    return page(
        request,
        f"dominatus/screen.html{'#board' if 'HX-Request' in request.headers else ''}",
        role,
        room=Room(role),
    )


@login_not_required
def chronicle(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = lookups.dominatus(request, pk)
    room = Room(role)
    players = sorted(
        (p for p in room.players if p.alliance), key=lambda p: (-p.wins, -p.draws, p.losses)
    )
    return page(
        request, "dominatus/chronicle.html", role, tab="chronicle", room=room, players=players
    )


@login_not_required
def slips(request: HttpRequest, pk: UUID) -> HttpResponse:
    paired = get_object_or_404(Round.objects.select_related("phase__campaign"), pk=pk, void=False)
    role = Actor.of(request).role_in(paired.phase.campaign)
    shown = next(one for one in Room(role, paired.phase).rounds if one["round"] == paired)
    return page(request, "dominatus/slips.html", role, back=paired.phase, **shown)
