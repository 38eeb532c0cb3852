from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.views.decorators.http import require_POST

from warledger.access import Actor
from warledger.campaigns import tasks
from warledger.models import Account, Campaign
from warledger.people.services import notices
from warledger.web.rendering import enter

PUBLISHED_SHOWN = 30


@login_not_required
def home(request: HttpRequest) -> HttpResponse:
    actor = Actor.of(request)
    seats = list(
        actor.seats.select_related("campaign").defer("campaign__rules").order_by("-created")
    )
    published = Campaign.objects.filter(published=True).defer("rules")
    context = {
        "seats": seats,
        "waiting": tasks.for_seats(seats),
        "published": published.exclude(pk__in=[s.campaign_id for s in seats])[:PUBLISHED_SHOWN],
        "claims": actor.account.claims.select_related("campaign") if actor.account else [],
        "unclaimed": actor.account is None and not Account.objects.exists(),
    }
    return render(request, "campaigns/home.html", context)


@require_POST
def read_notice(request: HttpRequest, pk: UUID, notice: UUID) -> HttpResponse:
    role = enter(request, pk)
    notices.dismiss(actor=Actor.of(request), notice_id=notice)
    return redirect(role.campaign)


@login_not_required
def healthz(request: HttpRequest) -> HttpResponse:
    connection.ensure_connection()
    return HttpResponse("ok\n", content_type="text/plain")


@login_not_required
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    app = {"name": "Warledger", "start_url": "/", "display": "standalone", "icons": icons}
    colours = {"background_color": "#14191e", "theme_color": "#0e1216"}
    return JsonResponse(app | colours, content_type="application/manifest+json")
