from operator import attrgetter
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.views.decorators.http import require_POST

from warledger.access import Actor
from warledger.campaigns import tasks
from warledger.campaigns.services import samples
from warledger.models import Account, Campaign
from warledger.people.services import notices
from warledger.web.rendering import enter

PUBLISHED_SHOWN = 30


@login_not_required
def home(request: HttpRequest) -> HttpResponse:
    """Samples are listed apart, and their tasks stay on their own pages."""
    actor = Actor.of(request)
    seats = actor.seats.select_related("campaign").order_by("-created")
    seated_in = {seat.campaign_id: seat.campaign for seat in seats}
    others = Campaign.objects.filter(published=True).exclude(pk__in=seated_in)
    published = others.order_by("-is_sample", "-created")[:PUBLISHED_SHOWN]

    real_seats = [seat for seat in seats if not seat.campaign.is_sample]
    real_published = [campaign for campaign in published if not campaign.is_sample]
    readable = [*seated_in.values(), *published]
    listed_samples = [campaign for campaign in readable if campaign.is_sample]
    claims = actor.account.claims.select_related("campaign") if actor.account else []
    # A visitor to a site with published campaigns has come to read those.
    has_somewhere_to_go = real_seats or claims or (real_published and not actor.account)
    context = {
        "is_new_here": not has_somewhere_to_go,
        "seats": real_seats,
        "waiting": tasks.for_seats(real_seats),
        "published": real_published,
        "samples": sorted(listed_samples, key=attrgetter("system", "created")),
        "claims": claims,
        "unclaimed": actor.account is None and not Account.objects.exists(),
    }
    return render(request, "campaigns/home.html", context)


@require_POST
def load_samples(request: HttpRequest) -> HttpResponse:
    first, *_ = samples.load(actor=Actor.of(request))
    return redirect(first)


@require_POST
def read_notice(request: HttpRequest, pk: UUID, notice: UUID) -> HttpResponse:
    role = enter(request, pk)
    notices.dismiss(actor=Actor.of(request), notice_id=notice)
    return redirect(role.campaign)


@login_not_required
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    app = {"name": "Warledger", "start_url": "/", "display": "standalone", "icons": icons}
    colours = {"background_color": "#14191e", "theme_color": "#0e1216"}
    return JsonResponse(app | colours, content_type="application/manifest+json")
