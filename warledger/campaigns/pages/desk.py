from uuid import UUID

from django.http import HttpRequest, HttpResponse

from warledger.campaigns.pages.rendering import enter, page
from warledger.campaigns.services.desk import matters


def desk(request: HttpRequest, pk: UUID) -> HttpResponse:
    role = enter(request, pk)
    return page(request, "campaigns/desk.html", role, tab="campaign", matters=matters(role))
